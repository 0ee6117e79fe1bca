"""The parts of a game, to and from the plain data of a game file.

The wire structs say which keys a part has, and their codecs say how to read each one. A game file
is more lenient than ``to_json()``: it may leave a key out, and then the part takes the value from
the file's base game, or else from its constructor's default.
"""

from __future__ import annotations

import inspect
import json
import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any, ClassVar, get_type_hints

from pokerrules.cards.decks import is_deck_size, spell_deck
from pokerrules.cards.hands import text_of
from pokerrules.checks import beyond_doubt, is_newly_defined
from pokerrules.errors import quoted
from pokerrules.house import HoleTable, HouseGame, Jackpot, Paytable, SideBet
from pokerrules.house.game import (
    MAX_PARTS,
    all_wagers,
    limit_of,
    staked_on,
    unlimited_under_cap,
    with_tables,
)
from pokerrules.house.paytable_changes import Place, Table, pays_at, with_copies
from pokerrules.house.paytables import (
    check_names_its_line,
    check_not_bare,
    line_key,
    line_named,
    spelled_out,
    written_lines,
)
from pokerrules.house.prizes import Odds, Prize, Terms, odds_text, parse_odds, stated_terms
from pokerrules.house.wagers import Pays, has_jackpot
from pokerrules.house.wire import PAYS, HouseGameWire, PaytableWire, SideBetWire, WagerWire
from pokerrules.play import codecs
from pokerrules.play.codecs import (
    Choice,
    Codec,
    ListOf,
    MapOf,
    Maybe,
    NameOf,
    Nested,
    Structures,
    codec_of,
    fields_of,
)
from pokerrules.play.wire import Document, Wire
from pokerrules.poker import BettingStructure, PokerGame
from pokerrules.poker.betting import BUILT_IN
from pokerrules.poker.game import check_stakes
from pokerrules.poker.wire import (
    STRADDLE,
    BettingWire,
    PokerGameWire,
    build_structure,
    name_of,
    setting_names,
    settings_of,
)
from pokerrules.storage.syntax import Field, parse_json, suggest

_SIMPLE_READERS = {
    codecs.TEXT: Field.text,
    codecs.NAME: Field.name,
    codecs.WHOLE: Field.whole,
    codecs.FLAG: Field.flag,
    codecs.AMOUNT: Field.amount,
    codecs.DECK: Field.deck,
}
_THE_REST = re.compile(r"(?<![a-z])(others?|else|less|lower|below)(?![a-z])")
_RESERVED = ("name", "settings")


class GameFile:
    """Reads or writes one file. A subclass adds what is peculiar to its kind of game."""

    game: ClassVar[type]
    wire: ClassVar[type[Document]]
    # Keys that would only clutter a file while they have their constructor's default.
    left_out_at_default: ClassVar[Collection[str]] = ()

    def __init__(self, structures: codecs.Structures = ()) -> None:
        self.structures = structures
        self.names_read: dict[type, list[str]] = defaultdict(list)

    @classmethod
    def keys_of_game(cls) -> list[str]:
        """The keys that may stand at the top of a file, apart from its header."""
        return cls.keys_of(cls.wire)

    @classmethod
    def keys_of(cls, wire: type[Wire]) -> list[str]:
        """A part's keys, in the order in which they are read and written."""
        return list(fields_of(wire))

    def read_game(self, root: Field, base: Any) -> Any:
        return self.read_part(root, self.wire, self.game, base)

    def read_part(self, field: Field, wire: type[Wire], kind: type, base: Any) -> Any:
        """The base part with the file's changes, or a new part if there is no base."""
        given = self.given_fields(field, wire, base)
        values = {
            key: self.read(fields_of(wire)[key].codec, given[key], self.inherited(kind, base, key))
            for key in self.keys_of(wire)
            if key in given
        }
        if base is None:
            _check_complete(field, kind, values)
        with field.blamed():
            part = kind(**values) if base is None else base.replace(**values)
        if "name" in fields_of(wire):
            self.names_read[kind].append(part.name)
        return part

    def given_fields(self, field: Field, wire: type[Wire], base: Any) -> dict[str, Field]:
        """What the file says about a part, by key."""
        return field.table(self.keys_of(wire))

    def inherited(self, kind: type, base: Any, key: str) -> Any:
        """The value that the file's entry for this key changes, or None."""
        return getattr(base, key, None)

    def read(self, codec: Codec, field: Field, base: Any) -> Any:
        """One argument for a constructor. ``base`` is the value that it changes, or None."""
        match codec:
            case Maybe(NameOf(kind)) if field.value in self.names_read[kind]:
                return field.value  # even if the part is named "none"
            case Maybe(inner):
                return None if field.is_none() else self.read(inner, field, base)
            case NameOf(kind, noun):
                if (name := field.text()) not in self.names_read[kind]:
                    raise field.fault(f"this is not {noun}; {suggest(name, self.names_read[kind])}")
                return name
            case Choice(by_word, noun):
                return by_word[field.choice(by_word, noun)]
            case Nested(wire):
                return self.read_part(field, wire, wire.part, base)
            case ListOf() | MapOf() if field.is_none():
                return {} if isinstance(codec, MapOf) else []
            case ListOf(Nested(wire) as item) if "name" in fields_of(wire):
                read = self._change_by_name if isinstance(field.value, dict) else self._replace_list
                return read(item, field, {part.name: part for part in base or ()})
            case ListOf(item):
                return [self.read(item, entry, None) for entry in field.entries()]
            case MapOf(key, item):
                return {
                    self.read(key, Field(word, entry.path), None): self.read(item, entry, None)
                    for word, entry in field.table().items()
                }
        if codec in _SIMPLE_READERS:
            return _SIMPLE_READERS[codec](field)
        with field.blamed():
            return codec.read(field.text(), self.structures)

    def _change_by_name(self, item: Codec, field: Field, bases: Mapping[str, Any]) -> list[Any]:
        """Reads tables such as ``[wagers.ante]``, each of which changes one part of the base."""
        under = f"each under [[{field.path}]]"
        if not bases:
            raise field.fault(f"there are none to change; list new ones, {under}")
        changes = field.table()
        for name, change in changes.items():
            if name not in bases:
                raise change.fault(
                    f"unknown name; {suggest(name, bases)} (to add one, list them all, {under})"
                )
        pairs = [(changes.get(name, Field({})), part) for name, part in bases.items()]
        return [self.read(item, change, part) for change, part in pairs if not change.is_none()]

    def _replace_list(self, item: Codec, field: Field, bases: Mapping[str, Any]) -> list[Any]:
        """Reads entries such as ``[[wagers]]``, which give all the parts in order.

        Each part of the base must be kept or removed by name, since someone who copies one entry
        in order to edit it does not mean to drop the others.
        """
        parts, removed = [], []
        entries = field.entries()
        # Counted before they are read, since every entry may read the same long paytable.
        if sum("remove" not in entry.table() for entry in entries) > MAX_PARTS:
            raise field.fault(f"this list may hold at most {MAX_PARTS} entries")
        for entry in entries:
            if "remove" in entry.table():
                removed.append(_read_removal(entry, bases))
            else:
                parts.append(self.read(item, entry, bases.get(_name_in(entry))))
        kept = [part.name for part in parts]
        for name in bases:
            if name in kept and name in removed:
                raise field.fault(f"{name!r} is both kept and removed")
            if entries and name not in kept + removed:
                raise field.fault(
                    f"this list replaces the base's and leaves out {name!r}; give it an entry with "
                    f'name = "{name}" to keep it, and with remove = true as well to take it out'
                )
        return parts

    def write_game(self, game: Any) -> dict[str, Any]:
        return self.write_part(self.wire, self.game, game)

    def write_part(self, wire: type[Wire], kind: type, part: Any) -> dict[str, Any]:
        data = {}
        for key in self.keys_of(wire):
            (codec, default), value = fields_of(wire)[key], getattr(part, key)
            is_usual = key in self.left_out_at_default and value == _argument_default(kind, key)
            if not is_usual and codec.write(value) != default:
                data[key] = self.write(codec, value)
        return data

    def write(self, codec: Codec, value: Any) -> Any:
        match codec:
            case Maybe(inner):
                return "none" if value is None else self.write(inner, value)
            case Choice(by_word):
                return next(word for word, choice in by_word.items() if choice == value)
            case Nested(wire):
                return self.write_part(wire, wire.part, value)
            case ListOf(item):
                return [self.write(item, each) for each in value]
            case MapOf(key, item):
                return {self.write(key, k): self.write(item, v) for k, v in dict(value).items()}
            case codecs.DECK if is_deck_size(value.ranks):
                return spell_deck(value).replace(value.ranks, " ".join(value.ranks), 1)
            case codecs.AMOUNT:
                return beyond_doubt(value)
            case codecs.WHOLE | codecs.FLAG:
                return value
        return str(codec.write(value))


@lru_cache(maxsize=64)
def _parameters(kind: type) -> Mapping[str, inspect.Parameter]:
    return inspect.signature(kind).parameters


def _argument_default(kind: type, key: str) -> object:
    return _parameters(kind)[key].default


def _check_complete(field: Field, kind: type, given: Collection[str]) -> None:
    """Refuses a table that lacks one of the constructor's required arguments."""
    for name, parameter in _parameters(kind).items():
        if parameter.default is parameter.empty and name not in given:
            raise field.fault(f"the key {name!r} is missing")


def _name_in(field: Field, base: Any = None) -> str:
    """The name that a table gives its part, or else the base's name, or else ``""``.

    A missing name is reported later, after any unknown key, which may be a misspelt ``name``.
    """
    given = field.table()
    return given["name"].name() if "name" in given else getattr(base, "name", "")


def _read_removal(entry: Field, bases: Collection[str]) -> str:
    given = entry.table()
    if given.keys() != {"name", "remove"} or not given["remove"].flag():
        raise entry.fault("to take a part out, give its name and remove = true, and no other key")
    if (name := given["name"].text()) not in bases:
        raise given["name"].fault(f"the base has no such part; {suggest(name, bases)}")
    return name


class HouseFile(GameFile):
    """A house game's file, with its odds, and its ``[paytables]`` section.

    A paytable is long, so it stands apart from its wager, under ``[paytables.NAME]``. The lines
    there are for a wager's ``on_win`` or a side bet's ``paytable``. A table for another key has a
    heading of its own, such as ``[paytables.blind.on_loss]``. A hole table's lines are a list of
    pairs under the key ``holes``, since their order is a rule and other programs may reorder a
    table's keys.
    """

    game = HouseGame
    wire = HouseGameWire
    left_out_at_default = (
        *("play", "side_bets", "on_loss", "on_tie", "on_fold", "unqualified", "matches"),
        *("street", "minimum", "limit"),
    )

    @classmethod
    def keys_of_game(cls) -> list[str]:
        return [*super().keys_of_game(), "paytables"]

    def read_game(self, root: Field, base: Any) -> Any:
        given = root.table()
        paytables = given.pop("paytables", Field({}))
        self._tables = paytables.table()
        # The places that the file fills, and whether it names the result of each.
        self._stated: dict[Place, bool] = {}
        # The base's parts are read even where the file does not change them, since [paytables]
        # may still give one a table, and another part may refer to one by name.
        keys = ("wagers", "play", "streets", "side_bets")
        unchanged: dict[str, object] = {
            key: {} if getattr(base, key, None) else None for key in keys
        }
        game = super().read_game(Field(unchanged | _values(given)), base)
        paytables.table(staked_on(game), "wager")
        if base is not None:
            _check_limits_are_kept(root, game, base)
        with paytables.blamed():
            return game if base is None else self._with_copies_changed(game, base)

    def _with_copies_changed(self, game: HouseGame, base: HouseGame) -> HouseGame:
        """Changes the base's copies of each table that the file changes, unless it states them."""
        copies: dict[Place, Table] = {}
        for place, names_result in self._stated.items():
            if isinstance(table := pays_at(all_wagers(game), place), Paytable):
                copies |= with_copies(
                    all_wagers(base), place, table, across_results=not names_result
                )
        copies = {place: table for place, table in copies.items() if place not in self._stated}
        return with_tables(game, copies) if copies else game

    def read_part(self, field: Field, wire: type[Wire], kind: type, base: Any) -> Any:
        """A side bet may have a ``base`` of its own, which is a built-in one."""
        if wire is SideBetWire and "base" in (given := field.table(["base", *self.keys_of(wire)])):
            bets = _built_in_side_bets()
            name = given.pop("base").choice(bets, "a built-in side bet")
            field, base = Field(_values(given), field.path), bets[name]
        return super().read_part(field, wire, kind, base)

    def given_fields(self, field: Field, wire: type[Wire], base: Any) -> dict[str, Field]:
        """Adds a wager's or side bet's share of ``[paytables]`` to its own keys."""
        given = super().given_fields(field, wire, base)
        if not (keys := _table_keys(wire)):
            return given
        name = _name_in(field, base)
        section = self._tables.get(name, Field({}))
        lines = section.table()
        tables = [(key, lines.pop(key)) for key in keys if key in lines]
        if lines:
            tables.append((keys[0], Field(_values(lines), section.path)))
        bonus = f"{name} bonus"
        if getattr(base, "bonus", None) and bonus in self._tables:
            tables.append(("bonus", self._tables[bonus]))
        for key, table in tables:
            if key in given:
                raise table.fault(f"{given[key].path} also says what this pays; keep one")
            given[key] = table
        for key in keys:
            if key in given:
                is_plain_heading = key == "bonus" or (key == keys[0] and bool(lines))
                self._stated[Place(name, key)] = not is_plain_heading
        if wire is SideBetWire and base is None and name and "paytable" not in given:
            raise field.fault(f"it needs a table under paytables, named {name!r}")
        return given

    def inherited(self, kind: type, base: Any, key: str) -> Any:
        # A new wager's table takes "otherwise" from the wager's default only if that is "lose",
        # as a Paytable's is. On a win or a tie the two differ, so the file must say which.
        if base is None and _argument_default(kind, key) == "lose":
            return "lose"
        return super().inherited(kind, base, key)

    def read(self, codec: Codec, field: Field, base: Any) -> Any:
        if codec is PAYS:
            return _read_pays(field, base)
        if not _is_table(codec):
            return super().read(codec, field, base)
        if isinstance(field.value, dict) and (
            "holes" in field.value or (isinstance(base, HoleTable) and "lines" not in field.value)
        ):
            return _read_hole_table(field, base)
        table = _read_pays(field, base if isinstance(base, Paytable) else "lose")
        if not isinstance(table, Paytable):
            raise field.fault("a bonus or a side bet needs a table of at least one line")
        return table

    def write_game(self, game: Any) -> dict[str, Any]:
        self._written: dict[str, object] = {}
        data = super().write_game(game)
        return data | {"paytables": self._written} if self._written else data

    def write_part(self, wire: type[Wire], kind: type, part: Any) -> dict[str, Any]:
        """Moves a wager's or side bet's tables to ``[paytables]``."""
        data, keys = super().write_part(wire, kind, part), _table_keys(wire)
        if isinstance(part, SideBet):
            _state_terms(part, data)
        if tables := {key: data.pop(key) for key in keys if isinstance(data.get(key), dict)}:
            self._written[part.name] = {**tables.pop(keys[0], {}), **tables}
        return data

    def write(self, codec: Codec, value: Any) -> Any:
        if isinstance(value, Paytable | HoleTable):
            lines = [(hand, _write_odds(won, value.pays)) for hand, won in written_lines(value)]
            terms = {"pays": "for"} if value.pays == "for" else {}
            body = (
                {"holes": list(map(list, lines))} if isinstance(value, HoleTable) else dict(lines)
            )
            return {**terms, **body, "otherwise": _write_odds(value.otherwise, value.pays)}
        return _write_odds(value) if codec is PAYS else super().write(codec, value)


def _check_limits_are_kept(root: Field, game: HouseGame, base: HouseGame) -> None:
    """Under a cap, taking a limit away does the same harm as raising it past the cap."""
    for name in unlimited_under_cap(game):
        if name in all_wagers(base) and limit_of(base, name) is not None:
            raise root.fault(
                f"the file takes away {name}'s limit while max_payout is {game.max_payout:f}, so a "
                "large stake could win far less than its odds; keep a limit, or write max_payout = "
                '"none" too'
            )


def _state_terms(bet: SideBet, data: dict[str, Any]) -> None:
    """A jackpot bet states its limits and its cap. Any other leaves out limits that it lacks."""
    if has_jackpot(bet.paytable):
        data["capped"] = bet.capped
    else:
        for key in "minimum", "limit":
            if getattr(bet, key) is None:
                del data[key]


def _values(fields: dict[str, Field]) -> dict[str, object]:
    return {key: field.value for key, field in fields.items()}


def _is_table(codec: Codec) -> bool:
    return isinstance(codec, Nested) and codec.wire is PaytableWire


def _table_keys(wire: type[Wire]) -> list[str]:
    """The keys of a part that may hold a paytable."""
    return [
        key
        for key, (codec, _) in fields_of(wire).items()
        if codec is PAYS or _is_table(codec.inner if isinstance(codec, Maybe) else codec)
    ]


_NOT_HANDS = ("otherwise", "pays", "lines", "holes", *_table_keys(WagerWire))


def _read_pays(field: Field, base: Pays | None) -> Pays:
    """Reads plain odds, or a table whose lines are laid over those of ``base``.

    :param base: plain odds here become the table's ``otherwise``. With None, the file must give
        ``otherwise`` itself.
    """
    if not isinstance(field.value, dict):
        return _read_odds(field)
    given = field.table()
    old = base if isinstance(base, Paytable) else None
    lines = {line_key(line[0]): line for line in (written_lines(old) if old else ())}
    otherwise = base.otherwise if isinstance(base, Paytable) else base
    stated_pays, stated_otherwise = given.pop("pays", None), given.pop("otherwise", None)
    hands = list(given.items())
    if "lines" in given:
        lines, hands = {}, [*given.pop("lines").table().items(), *given.items()]
    all_odds = [each for _, each in hands] + ([stated_otherwise] if stated_otherwise else [])
    pays = _read_terms(stated_pays, all_odds, base, keeps_lines=bool(lines))
    if stated_otherwise:
        otherwise = _read_odds(stated_otherwise, pays)
    _change_lines(lines, [(text_of(line_named(old, words)), odds) for words, odds in hands], pays)
    if otherwise is None:
        raise field.fault('say what a hand that meets no line gets, as in otherwise = "push"')
    if not lines:
        return otherwise
    with field.blamed():
        return Paytable(spelled_out(lines.values()), otherwise=odds_text(otherwise), pays=pays)


def _read_terms(
    stated: Field | None, all_odds: list[Field], base: Pays | HoleTable | None, *, keeps_lines: bool
) -> Terms:
    """Whether a table pays "to" or "for". A bare number is refused where it could be either."""
    if stated is not None:
        return "for" if stated.choice(("to", "for"), "a way to state odds") == "for" else "to"
    if not is_newly_defined():
        return "to"
    old = base.pays if isinstance(base, Paytable | HoleTable) else "to"
    written = {stated_terms(each.value) for each in all_odds} - {None}
    for each in all_odds:
        with each.blamed():
            check_not_bare("a payout", each.value, "for" if "for" in written else old)
    if keeps_lines or not written:
        return old
    return "for" if written == {"for"} else "to"


def _read_hole_table(field: Field, base: Paytable | HoleTable | None) -> HoleTable:
    """``holes`` gives all the lines in order. Any other key changes one line, where it stands."""
    given = field.table()
    lines = dict(base.lines) if isinstance(base, HoleTable) else {}
    otherwise = "lose" if base is None else base.otherwise
    stated_pays, listed = given.pop("pays", None), given.pop("holes", None)
    pairs = {} if listed is None else _read_holes(listed)
    all_odds = [*pairs.values(), *given.values()]
    pays = _read_terms(stated_pays, all_odds, base, keeps_lines=listed is None)
    if "otherwise" in given:
        otherwise = _read_odds(given.pop("otherwise"), pays)
    if listed is not None:
        lines = {holes: _read_prize(each, pays) for holes, each in pairs.items()}
    for holes, each in given.items():
        if holes not in lines:
            raise each.fault(
                f"unknown line; {suggest(holes, lines)} (to add one, list them all under holes)"
            )
        if each.is_none():
            del lines[holes]
        else:
            lines[holes] = _read_prize(each, pays)
    with field.blamed():
        return HoleTable(spelled_out(lines.items()), otherwise=odds_text(otherwise), pays=pays)


def _read_holes(field: Field) -> dict[str, Field]:
    """Each range's odds, which are yet to be read."""
    lines: dict[str, Field] = {}
    for entry in field.entries():
        if len(pair := entry.entries()) != 2:
            raise entry.fault('expected a range and its odds, such as ["AA", 30]')
        if (holes := pair[0].text()) in lines:
            raise entry.fault(f"{quoted(holes)} is given twice")
        lines[holes] = pair[1]
    return lines


def _change_lines(
    lines: dict[str, tuple[str, Prize]], hands: list[tuple[str, Field]], pays: Terms
) -> None:
    """``lines`` holds each line as it was written, by its key."""
    spelt: dict[str, str] = {}
    for words, field in hands:
        hand = _read_hand(words, field)
        if hand in spelt:
            raise field.fault(f"this is the same hand as {spelt[hand]}")
        spelt[hand] = field.path
        if hand in lines:
            with field.blamed():
                check_names_its_line(words)
        if not field.is_none():
            lines[hand] = lines[hand][0] if hand in lines else words, _read_prize(field, pays)
        elif lines.pop(hand, None) is None:
            raise field.fault(f"the table has no {hand} line to clear")


def _read_hand(words: str, field: Field) -> str:
    if words in _NOT_HANDS:
        raise field.fault("this key does not belong here")
    is_phrase = not words.endswith("]")  # a list of hands may have any name
    if is_phrase and words.lower().startswith(("other", "on_", "on-", "on ", "line")):
        raise field.fault(f"unknown key; {suggest(words, _NOT_HANDS)}")
    if is_phrase and _THE_REST.search(words.lower()):
        raise field.fault("a line means its hand or better; for all below the lines, use otherwise")
    with field.blamed():
        return line_key(words)


def _read_prize(field: Field, pays: Terms = "to") -> Prize:
    if not (isinstance(field.value, str) and "%" in field.value):
        return _read_odds(field, pays)
    # A bare "5%" could be meant as odds, so a jackpot must say what it is a share of.
    percent, meter, rest = " ".join(field.value.lower().split()).partition(" of the meter")
    if rest or not meter:
        raise field.fault('write odds such as 2 or "3:2", or a jackpot such as "10% of the meter"')
    with field.blamed():
        return Jackpot(percent)


def _read_odds(field: Field, pays: Terms = "to") -> Odds:
    odds = field.exact('odds such as 2 or "3:2"')
    with field.blamed():
        return parse_odds("a payout", odds, pays)


def _write_odds(odds: Prize, pays: Terms = "to") -> int | str:
    if isinstance(odds, Jackpot):
        return str(odds)
    is_whole = isinstance(odds, Fraction) and odds.denominator == 1
    return int(odds) if is_whole and pays == "to" else odds_text(odds, pays)


class PokerFile(GameFile):
    """A poker game's file, with its betting structure and its straddle.

    A structure's settings stand beside its ``name``, as in ``max_raises = 4``. Those that TOML
    cannot hold in that way are written as JSON text, under the one key ``settings``.
    """

    game = PokerGame
    wire = PokerGameWire

    def read_game(self, root: Field, base: Any) -> Any:
        game = super().read_game(root, base)
        with root.blamed():
            check_stakes(game)
        return game

    def read(self, codec: Codec, field: Field, base: Any) -> Any:
        if codec is STRADDLE:
            is_text = isinstance(field.value, str)
            return (
                field.choice(["button"], "true, false or a straddler") if is_text else field.flag()
            )
        return (
            self._read_betting(field, base)
            if _is_betting(codec)
            else super().read(codec, field, base)
        )

    def write(self, codec: Codec, value: Any) -> Any:
        if codec is STRADDLE:
            return value
        if isinstance(codec, MapOf):  # a rake's caps, whose keys are numbers
            return {str(players): cap for players, cap in value}
        return _write_betting(value) if _is_betting(codec) else super().write(codec, value)

    def _read_betting(self, field: Field, base: BettingStructure | None) -> BettingStructure:
        given = {"name": field} if isinstance(field.value, str) else field.table()
        if "name" in given:
            kind = _find_structure(given["name"], self.structures)
        elif base is not None:
            kind = type(base)
        else:
            raise field.fault("the key 'name' is missing")
        known = setting_names(kind)
        if "settings" in given:
            field.table(_RESERVED)
            fields = _embedded(given["settings"]).table(known, "setting")
        else:
            flat = {key: child.value for key, child in given.items() if key != "name"}
            fields = Field(flat, field.path).table(known, f"setting of {name_of(kind)}")
        settings = settings_of(base) if base and type(base) is kind else {}
        for key, child in fields.items():
            if kind in BUILT_IN:
                settings[key] = self.read(codec_of(get_type_hints(kind)[key]), child, None)
            else:
                # A flat key spells None as "none". Under "settings", that word is ordinary text.
                settings[key] = (
                    None if "settings" not in given and child.is_none() else child.plain()
                )
        _check_complete(field, kind, settings)
        with field.blamed():
            return build_structure(name_of(kind), settings, self.structures)


def _is_betting(codec: Codec) -> bool:
    return isinstance(codec, Nested) and codec.wire is BettingWire


def _find_structure(field: Field, structures: Structures) -> type[BettingStructure]:
    kinds = {name_of(kind): kind for kind in (*BUILT_IN, *structures)}
    name = field.text()
    kind = kinds.get(name) or kinds.get("-".join(name.lower().replace("_", " ").split()))
    if kind is None:
        raise field.fault(
            f"{quoted(name)} is not a built-in betting structure, nor one passed in parts=; "
            f"{suggest(name, kinds)}"
        )
    return kind


def _embedded(field: Field) -> Field:
    """The value of ``settings``, which is a table or the JSON text of one."""
    with field.blamed():
        return Field(parse_json(field.value), field.path) if isinstance(field.value, str) else field


def _write_betting(betting: BettingStructure) -> dict[str, object]:
    name, settings = name_of(type(betting)), settings_of(betting)
    if all(
        key not in _RESERVED and (value is None or _is_simple(value))
        for key, value in settings.items()
    ):
        return {"name": name, **{key: _or_none(value) for key, value in settings.items()}}
    return {"name": name, "settings": json.dumps(settings)}


def _is_simple(value: object) -> bool:
    if isinstance(value, str):
        return value.isprintable() and not Field(value).is_none()
    return (
        all(map(_is_simple, value)) if isinstance(value, list) else isinstance(value, int | float)
    )


def _or_none(value: object) -> object:
    return "none" if value is None else value


def _built_in_side_bets() -> dict[str, SideBet]:
    """They are named after their constants, as the games are: BAD_BEAT is "bad-beat"."""
    from pokerrules.variants import house_games  # slow to import, and few files need it

    return {
        name.lower().replace("_", "-"): bet
        for name, bet in vars(house_games).items()
        if isinstance(bet, SideBet) and not name.startswith("_")
    }
