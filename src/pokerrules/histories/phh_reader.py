"""Reading PHH: finding the hands of a file, and parsing the TOML and the actions of each."""

from __future__ import annotations

import os
import re
import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import chain, takewhile
from typing import Any, NamedTuple, TypeAlias

from pokerrules.cards.cards import parse_cards
from pokerrules.cards.shuffle import Cards
from pokerrules.checks import MAX_SEATS, seat_number, whole
from pokerrules.errors import FormatError, LimitError, PokerError, quoted
from pokerrules.histories.amounts import (
    CENT,
    FLOAT_STEP,
    RESULT_PLACES,
    amount,
    described,
    is_endless,
    read_unit,
    unit_of,
    without_noise,
)
from pokerrules.histories.phh_fields import (
    MARK,
    UNKNOWN_CARD,
    Opening,
    by_player,
    private_unit,
    read_opening,
    read_private,
    read_standard,
    required,
)
from pokerrules.histories.records import Record, Section, cut, read_file, top_and_hands, whole_file
from pokerrules.histories.replay import Script, Start, Step, place, reseat
from pokerrules.histories.results import Result, chips_by_seat, rake_by_pot
from pokerrules.play.card_sources import Pile
from pokerrules.poker.betting import BettingStructure, Parts, read_parts
from pokerrules.poker.events import Won
from pokerrules.poker.hand import Hand
from pokerrules.poker.lineup import Lineup, clockwise

_MAX_KEY_DEPTH = 32  # tomllib's time and memory grow with the square of a dotted key's depth
_SIGNS_OF_A_HAND = ("variant", "actions", "starting_stacks")
_WITHOUT_CENTS = ("JPY", "KRW", "VND", "₩", "₫")

# Strings and comments, inside which a bracket or a dot means nothing. None of these patterns
# backtracks, so the time of a scan is linear in the length of the text.
_PROSE = r"""
      \\.
    | \#[^\n]*+
    | '{3} (?: [^']++ | '(?!'') )*+ '{3,5}
    | "{3} (?: [^"\\]++ | \\[\s\S] | "(?!"") )*+ "{3,5}
    | ' [^'\n]*+ '?
    | " (?: [^"\\\n]++ | \\. )*+ "?
"""
_SPACE = r"[ \t\xc2\xa0]"  # with the bytes of a no-break space, in UTF-8 or Windows-1252
_HEADER = rf"""
    ^{_SPACE}*+ \[ {_SPACE}*+ (?P<name> [\w-]++ | "[^"\n]*+" | '[^'\n]*+' ) {_SPACE}*+ \] {_SPACE}*+
    (?= \# | $ )
    (?! (?: [\s\xc2\xa0]++ | \#[^\n]*+ )*+ [,\]] )  # that would be an array within an array
"""
# A malformed or unusual header, recognised by the variant field after it. If the file were not cut
# there, the hand before it would become unreadable, or the hand after it would be lost.
_ODD_HEADER = rf"""
    ^{_SPACE}*+ (?P<odd> \[ [^\n,]{{0,80}}+ ) (?= [\s\xc2\xa0]*+ variant {_SPACE}*+ = )
"""
_HEADERS = re.compile(f"{_HEADER} | {_ODD_HEADER}".encode(), re.VERBOSE | re.MULTILINE)
_TOKENS = re.compile(f"{_HEADER} | {_ODD_HEADER} | {_PROSE}".encode(), _HEADERS.flags)
_PROSE_ONLY = re.compile(_PROSE, re.VERBOSE)
_PASTED_SPACE = re.compile(rf"( {_PROSE} ) | \xa0", re.VERBOSE)
_DEEP_KEY = re.compile(rf"(?:\.[^.,=\n]*+){{{_MAX_KEY_DEPTH}}}")
_LINE_NUMBER = re.compile(r"(?<=\(at line )\d+")

_PLAYER = re.compile(r"p([1-9][0-9]?)")
_NUMBER = re.compile(r"([0-9]++(\.[0-9]*+)?|\.[0-9]++)([eE][+-]?[0-9]{1,3})?")
_FORMS = "d dh p1 AcKd, d db Jc3d5c, p1 f, p1 cc, p1 cbr 300, p1 pb, p1 sd Ac or p1 sm AcKd"

_Clean: TypeAlias = Callable[[Decimal], Decimal]


def loads(
    text: str | bytes,
    *,
    parts: Iterable[type[BettingStructure]] = (),
    unit: int | str | Decimal | None = None,
) -> list[Record]:
    """The hands in the text of a ``.phh`` or ``.phhs`` file, in order.

    A faulty hand is listed like any other, and raises when it is replayed.

    :param parts: the classes of your own betting structures.
    :param unit: what a chip is worth, such as ``"0.01"`` for cents. Without it, each hand has its
        own: 1 if its amounts and results are whole, else 0.01 or finer. One that has a currency
        with cents and no results is in cents. A hand that :func:`dumps` wrote always keeps the
        unit that it was played in.
    :raises FormatError: if the text has no table and is not TOML.
    :raises LimitError: if it has over 256 MiB or two million hands.
    """
    reader = _PhhReader(read_parts(parts), None if unit is None else read_unit(unit))
    return [Record(section, reader) for section in _split(text)]


def load(
    path: str | os.PathLike[str],
    *,
    parts: Iterable[type[BettingStructure]] = (),
    unit: int | str | Decimal | None = None,
) -> list[Record]:
    """The hands in a ``.phh`` or ``.phhs`` file. See :func:`loads`."""
    return loads(read_file(path), parts=parts, unit=unit)


class _PhhReader(NamedTuple):
    parts: Parts
    unit: Decimal | None  # as the caller gave it

    def fields(self, section: Section) -> dict[str, Any]:
        return _parse(section)

    def read(self, section: Section) -> _PhhScript:
        fields = _parse(section)
        # Other programs count in floats. Our own amounts, and those in a very fine unit, are exact.
        is_exact = MARK in fields or (self.unit is not None and self.unit < FLOAT_STEP)
        clean: _Clean = Decimal if is_exact else without_noise
        fields = {name: _cleaned(value, clean) for name, value in fields.items()}
        opening = read_opening(fields)
        players = len(opening.starting_stacks)
        steps = _read_steps(required(fields, "actions"), players, clean)
        if MARK in fields:
            unit = private_unit(fields)
        else:
            totals = [step.total for step in steps if step.total]
            unit = self.unit or unit_of(
                opening.amounts() + totals + _signs_of_the_unit(fields, players)
            )
        return _PhhScript(fields, opening, steps, unit, self.parts)


@dataclass
class _PhhScript(Script):
    fields: dict[str, Any]
    opening: Opening
    steps: Sequence[Step]
    unit: Decimal
    parts: Parts

    def start(self) -> Start:
        if MARK in self.fields:
            game, lineup, rake = read_private(self.fields, self.opening, self.unit, self.parts)
            return Start(game, lineup, tuple(rake), is_rake_certain=True)
        return Start(*read_standard(self.opening, self.steps, self.unit))

    def at_original_seats(self, lineup: Lineup) -> Lineup:
        fields = self.fields
        numbers = required(fields, "seats")
        if not isinstance(numbers, list) or len(numbers) != len(lineup.stacks):
            raise FormatError("seats must be an array with a number for each player")
        seats = tuple(whole("each of seats", number, 1, MAX_SEATS) - 1 for number in numbers)
        fewest = max(seats) + 1
        size = whole("seat_count", fields.get("seat_count", fewest), fewest, MAX_SEATS)
        button = (
            seat_number("_button", fields["_button"] - 1, size) if MARK in fields else seats[-1]
        )
        if clockwise(sorted(set(seats)), button) != seats:
            raise FormatError("seats must differ, and go clockwise from the left of the button")
        return reseat(lineup, dict(enumerate(seats)), size, button)

    def rake_by_pot(self, hand: Hand) -> list[int]:
        """The rake that ``finishing_stacks`` imply: what the winners, and only they, lack."""
        recorded = _results(self.fields, "finishing_stacks", len(hand.stacks))
        if not recorded or not hand.is_over:
            return []
        won = chips_by_seat(hand, Won)
        lacking = [
            chips - Fraction(stack) / Fraction(self.unit)
            if chips is not None and stack.is_finite()
            else Fraction(0)
            for chips, stack in zip(hand.stacks, recorded, strict=True)
        ]
        rake = round(sum(lacking))
        is_plausible = all(
            -1 < lack < max(chips, 1) for lack, chips in zip(lacking, won, strict=True)
        )
        if not is_plausible or not 0 < rake <= hand.pot // 2:  # no house takes most of a pot
            return []
        paid = [chips - round(lack) for chips, lack in zip(won, lacking, strict=True)]
        return rake_by_pot(hand, rake, (), paid)

    def result(self) -> Result:
        fields, players = self.fields, len(self.opening.starting_stacks)
        stacks = []
        if "finishing_stacks" in fields:
            stacks = by_player(
                fields, "finishing_stacks", players, unknown=True, places=RESULT_PLACES
            )
        return Result(stacks, "finishing_stacks has {}", _results(fields, "winnings", players))


def _cleaned(value: object, clean: _Clean) -> object:
    if isinstance(value, list):
        return [clean(each) if isinstance(each, Decimal) else each for each in value]
    return clean(value) if isinstance(value, Decimal) else value


def _results(fields: Mapping[str, Any], name: str, players: int) -> list[Decimal]:
    """A recorded result, or nothing if it is missing or malformed. The play does not need it."""
    try:
        return by_player(fields, name, players, signed=True, unknown=True, places=RESULT_PLACES)
    except PokerError:
        return []


def _signs_of_the_unit(fields: Mapping[str, Any], players: int) -> list[Decimal]:
    """Amounts that show how finely pots were split: the results, or else the currency's cent."""
    results = _results(fields, "finishing_stacks", players) + _results(fields, "winnings", players)
    if any(results):
        return [CENT if is_endless(result) else result for result in results]
    currency = fields.get("currency") or fields.get("currency_symbol")
    return [CENT] if currency and currency not in _WITHOUT_CENTS else []


def _read_steps(actions: object, players: int, clean: _Clean) -> list[Step]:
    """The steps of a hand. Each amount goes through ``clean`` before it is checked."""
    if not isinstance(actions, list):
        raise FormatError(f"actions must be an array, not {described(actions)}")
    steps = []
    for number, text in enumerate(actions, 1):
        if not isinstance(text, str):
            raise FormatError(f"action {number} must be text, not {described(text)}")
        if words := text.partition("#")[0].split():
            try:
                steps.append(_read_step(number, text, words, players, clean))
            except PokerError as error:
                raise FormatError(f"{place(number, text)}: {error}") from None
    return steps


def _read_step(number: int, text: str, words: list[str], players: int, clean: _Clean) -> Step:
    match words:
        case [player, "f" | "cc" | "pb" | "sd" as verb]:
            return Step(number, text, verb, _player(player, players))
        case [player, "cbr", total]:
            return Step(number, text, "cbr", _player(player, players), _total(total, clean))
        case [player, "sm"]:
            return Step(number, text, "muck", _player(player, players))
        case [player, "sm", "-"]:
            return Step(number, text, "sm", _player(player, players))
        case ["d", "dh" as verb, player, cards] | [player, "sm" | "sd" as verb, cards]:
            return Step(number, text, verb, _player(player, players), Decimal(0), *_cards(cards))
        case ["d", "db", cards]:
            return Step(number, text, "db", -1, Decimal(0), *_cards(cards))
    raise FormatError(f"this is not an action such as {_FORMS}")


def _player(word: str, players: int) -> int:
    named = _PLAYER.fullmatch(word)
    if named is None or int(named[1]) > players:
        raise FormatError(f"{quoted(word)} is not one of the players p1 to p{players}")
    return int(named[1]) - 1


def _total(word: str, clean: _Clean) -> Decimal:
    if not _NUMBER.fullmatch(word):
        raise FormatError(f"{quoted(word)} is not an amount such as 300 or 7.50")
    return amount("a raise", clean(Decimal(word)))


def _cards(word: str) -> tuple[Cards, int, Pile]:
    known = parse_cards(word.replace(UNKNOWN_CARD, " "))
    if UNKNOWN_CARD not in word:
        return known, len(known), ()
    _, *in_order = (card for run in word.split(UNKNOWN_CARD) for card in (None, *parse_cards(run)))
    return known, len(in_order), tuple(in_order)


def _split(history: str | bytes) -> list[Section]:
    """A section for each hand in a file."""
    sections = _cut_at(_TOKENS, whole_file(history))
    top, tables = top_and_hands(chain.from_iterable(map(_with_hidden_hands, sections)))
    if not tables:
        return [top] if _parse(top) else []
    if not _may_be_a_hand(top):
        return tables
    # A hand with no header may have TOML tables among its fields, and other hands may follow it.
    own = list(takewhile(_is_a_field, tables))
    whole = top._replace(data=b"".join(section.data for section in (top, *own)))
    if _is_readable(whole):
        top, tables = whole, tables[len(own) :]
    return [top, *(table for table in tables if not (_is_a_field(table) and _is_readable(table)))]


def _is_a_field(table: Section) -> bool:
    return (table.name or "").startswith("_") or not _may_be_a_hand(table)


def _may_be_a_hand(section: Section) -> bool:
    try:
        return not _parse(section).keys().isdisjoint(_SIGNS_OF_A_HAND)
    except PokerError:
        return True


def _with_hidden_hands(section: Section) -> Iterable[Section]:
    """The section, cut again if an unclosed string has swallowed the hands after it.

    Where the TOML is broken, a header counts even if it seems to be inside a string.
    """
    has_long_string = b'"""' in section.data or b"'''" in section.data
    if has_long_string and _HEADERS.search(section.data, 1) and not _is_readable(section):
        return _cut_at(_HEADERS, section)
    return (section,)


def _cut_at(tokens: re.Pattern[bytes], whole: Section) -> Iterator[Section]:
    return cut(whole, _headers(tokens, whole))


def _headers(tokens: re.Pattern[bytes], whole: Section) -> Iterator[tuple[str, int]]:
    """The name and place of each table's header, apart from the section's own."""
    name = whole.name
    for token in tokens.finditer(whole.data, 0 if name is None else 1):
        if not token.lastgroup:
            continue
        header = token[token.lastgroup].decode(errors="replace").strip("[] \t\xa0\"'")
        if token["odd"] and header.partition("._")[0] == name != header:
            continue  # a private table of this hand, as in [1._source]
        name = header
        yield name, token.start()


def _parse(section: Section) -> dict[str, Any]:
    """The fields, with decimals exact."""
    text = section.text()
    if "\xa0" in text:  # text from a web page has no-break spaces, which only strings may keep
        text = _PASTED_SPACE.sub(lambda found: found[1] or " ", text)
    if _DEEP_KEY.search(_PROSE_ONLY.sub("", text)):
        raise LimitError(f"a dotted key may have at most {_MAX_KEY_DEPTH} parts")
    try:
        fields = tomllib.loads(text, parse_float=Decimal)
    except RecursionError:
        raise LimitError("the TOML is nested too deeply") from None
    except tomllib.TOMLDecodeError as error:
        cause = _LINE_NUMBER.sub(lambda at: str(int(at[0]) + section.line - 1), str(error)[:200])
        cause = cause.replace("at end of document", "at the end of the hand")
        raise FormatError(f"cannot read the TOML: {cause}") from None
    except (ValueError, ArithmeticError):
        raise LimitError("a number is too large to read") from None
    table = fields if section.name is None else next(iter(fields.values()))
    if not isinstance(table, dict):
        raise FormatError("a hand's header has single brackets, as in [1]")
    return table


def _is_readable(section: Section) -> bool:
    try:
        _parse(section)
    except PokerError:
        return False
    return True
