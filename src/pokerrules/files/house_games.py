"""A house game, to and from the plain data of a game file."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from decimal import Decimal
from typing import Any, TypeVar

from pokerrules.core.actions import Action
from pokerrules.files.fields import Field, Reader, assemble, optional, read_values, suggest
from pokerrules.files.paytables import PAYS_KEYS, read_pays, write_odds, write_paytable
from pokerrules.house import HouseGame, Paytable, Qualifier, SideBet, Street, Wager
from pokerrules.house.felt import all_wagers
from pokerrules.house.game import _MAX_PARTS
from pokerrules.house.streets import parse_choice
from pokerrules.house.wagers import Pays

N = TypeVar("N", Wager, SideBet, Street)

_LIMITS: dict[str, Reader] = {"minimum": optional(Field.number), "limit": optional(Field.number)}
_PLAIN_WAGER = Wager("plain")


def _read_qualifier(field: Field) -> Qualifier:
    with field.blamed():
        return Qualifier(field.text())


_SETTINGS: dict[str, Reader] = {
    "name": Field.name,
    "deck": Field.deck,
    "hole_cards": Field.whole,
    "qualifier": optional(_read_qualifier),
    "max_bets": optional(Field.whole),
    "max_payout": optional(Field.number),
    "max_players": Field.whole,
    "unit": Field.number,
    "rounding": lambda field: field.choice(("down", "up"), "a way to round"),
}
KEYS = (*_SETTINGS, "wagers", "play", "streets", "side_bets", "paytables")


def read_house_game(root: Field, base: HouseGame | None) -> HouseGame:
    given = root.table()
    values = {key: read(given[key]) for key, read in _SETTINGS.items() if key in given}
    streets = _read_parts(given.get("streets"), base.streets if base else (), _read_street)
    spots = _Spots(given.get("paytables"), [street.name for street in streets])
    values["streets"] = streets
    values["wagers"] = _read_parts(given.get("wagers"), base.wagers if base else (), spots.wager)
    values["play"] = spots.play(given.get("play"), base.play if base else None)
    values["side_bets"] = _read_parts(
        given.get("side_bets"), base.side_bets if base else (), spots.side_bet
    )
    spots.check_all_tables_used()
    return assemble(root, HouseGame, base, values)


def _read_parts(
    field: Field | None, bases: Sequence[N], read: Callable[[Field, N | None], N]
) -> list[N]:
    """A list gives all the parts in order; a table changes some of the base's, by name."""
    by_name = {part.name: part for part in bases}
    if field is not None and isinstance(field.value, dict) and not bases:
        raise field.fault(f"there are none to change; list new ones, each under [[{field.path}]]")
    if field is not None and not isinstance(field.value, dict):
        return [] if field.is_none() else _read_list(field, by_name, read)
    changes = {} if field is None else field.table()
    for name, change in changes.items():
        if field is not None and name not in by_name:
            raise change.fault(
                f"unknown name; {suggest(name, by_name)} "
                f"(to add one, list them all, each under [[{field.path}]])"
            )
    pairs = [(changes.get(name, Field({})), part) for name, part in by_name.items()]
    return [read(change, part) for change, part in pairs if not change.is_none()]


def _read_list(
    field: Field, bases: Mapping[str, N], read: Callable[[Field, N | None], N]
) -> list[N]:
    """Whoever copies one ``[[wagers]]`` entry to edit it does not mean to drop the others."""
    parts, removed = [], []
    entries = field.entries()
    # Counted first, since every entry may read the same long paytable.
    if sum("remove" not in entry.table() for entry in entries) > _MAX_PARTS:
        raise field.fault(f"this list may hold at most {_MAX_PARTS} entries")
    for entry in entries:
        if "remove" in entry.table():
            removed.append(_read_removal(entry, bases))
        else:
            parts.append(read(entry, bases.get(_name_of(entry))))
    kept = [part.name for part in parts]
    for name in bases:
        if name in kept and name in removed:
            raise field.fault(f"{name!r} is both kept and removed")
        if field.value and name not in kept + removed:
            raise field.fault(
                f"this list replaces the base's and leaves out {name!r}; give it an entry with "
                f'name = "{name}" to keep it, and with remove = true as well to take it out'
            )
    return parts


def _read_removal(entry: Field, bases: Collection[str]) -> str:
    given = entry.table()
    if given.keys() != {"name", "remove"} or not given["remove"].flag():
        raise entry.fault("to take a part out, give its name and remove = true, and no other key")
    if (name := given["name"].text()) not in bases:
        raise given["name"].fault(f"the base has no such part; {suggest(name, bases)}")
    return name


def _name_of(field: Field, base: Wager | SideBet | None = None) -> str:
    """Empty if there is none: that is reported after any unknown key, which may be the cause."""
    given = field.table()
    return given["name"].name() if "name" in given else base.name if base else ""


def _read_street(field: Field, base: Street | None) -> Street:
    readers: dict[str, Reader] = {
        "name": Field.name,
        "board": Field.whole,
        "choices": lambda menu: [] if menu.is_none() else list(map(_read_choice, menu.entries())),
    }
    return assemble(field, Street, base, read_values(field, readers))


def _read_choice(field: Field) -> Action:
    with field.blamed():
        return parse_choice(field.text())


def _reference(names: Sequence[str], noun: str) -> Reader:
    """Reads a part's name. "none" clears it, unless a part is called that."""

    def read(field: Field) -> str | None:
        if field.value not in names and field.is_none():
            return None
        if field.text() not in names:
            raise field.fault(f"this is not {noun}; {suggest(field.text(), names)}")
        return field.text()

    return read


class _Spots:
    """Reads wagers and side bets in order, each with its share of ``[paytables]``."""

    def __init__(self, paytables: Field | None, streets: list[str]) -> None:
        self._paytables = paytables or Field({})
        self._tables = self._paytables.table()
        self._streets = streets
        self._names: list[str] = []

    def wager(self, field: Field, base: Wager | None) -> Wager:
        readers: dict[str, Reader] = {
            "name": Field.name,
            **dict.fromkeys(PAYS_KEYS, lambda pays: pays),
            "unqualified": optional(lambda word: word.choice(("push", "win"), "a result")),
            "matches": _reference(self._names, "an earlier wager"),
            **_LIMITS,
        }
        values = self._with_tables(read_values(field, readers), _name_of(field, base), PAYS_KEYS)
        for key in PAYS_KEYS:
            if key in values:
                values[key] = read_pays(values[key], _before(base, key))
        return assemble(field, Wager, base, values)

    def play(self, field: Field | None, base: Wager | None) -> Wager | None:
        if field is None:
            return base and self.wager(Field({}), base)
        return None if field.is_none() else self.wager(field, base)

    def side_bet(self, field: Field, base: SideBet | None) -> SideBet:
        readers: dict[str, Reader] = {
            "name": Field.name,
            "paytable": lambda pays: pays,
            "street": _reference(self._streets, "a street"),
            "survives_fold": Field.flag,
            **_LIMITS,
        }
        values = self._with_tables(read_values(field, readers), _name_of(field, base), ["paytable"])
        if (table := values.get("paytable")) is not None:
            values["paytable"] = read_pays(table, base.paytable if base else "lose")
            if not isinstance(values["paytable"], Paytable):
                raise table.fault("a side bet needs a table of at least one line")
        elif base is None and "name" in values:
            raise field.fault(f"it needs a table under paytables, named {values['name']!r}")
        return assemble(field, SideBet, base, values)

    def check_all_tables_used(self) -> None:
        self._paytables.table(self._names, "wager")

    def _with_tables(
        self, values: dict[str, Any], name: str, keys: Sequence[str]
    ) -> dict[str, Any]:
        """Adds the fields of ``[paytables.NAME]``. Its own lines are for the first key."""
        self._names.append(name)
        if name not in self._tables:
            return values
        whole = self._tables[name]
        lines = whole.table()
        tables = [(key, lines.pop(key)) for key in keys if key in lines]
        if lines:
            tables.append((keys[0], Field({k: v.value for k, v in lines.items()}, whole.path)))
        for key, table in tables:
            if key in values:
                raise table.fault(f"{values[key].path} also says what this pays; keep one")
            values[key] = table
        return values


def _before(base: Wager | None, key: str) -> Pays | None:
    """What a table's lines are laid over."""
    pays: Pays = getattr(base or _PLAIN_WAGER, key)
    # On a new wager's win or tie, a paytable's default and the wager's differ, so neither is taken.
    return pays if base or pays == "lose" else None


def write_house_game(game: HouseGame) -> dict[str, object]:
    tables = {name: _write_tables(spot) for name, spot in all_wagers(game).items()}
    data = {
        "name": game.name,
        "deck": game.deck.ranks,
        "hole_cards": game.hole_cards,
        "qualifier": game.qualifier.hand if game.qualifier else "none",
        "max_bets": game.max_bets or "none",
        "max_payout": game.max_payout or "none",
        "max_players": game.max_players,
        "unit": game.unit,
        "rounding": game.rounding,
        "wagers": [_write_wager(wager) for wager in game.wagers],
        "play": game.play and _write_wager(game.play),
        "streets": [
            {"name": street.name, "board": street.board, "choices": list(map(str, street.choices))}
            for street in game.streets
        ],
        "side_bets": [_write_side_bet(bet) for bet in game.side_bets],
        "paytables": {name: table for name, table in tables.items() if table},
    }
    return {key: value for key, value in data.items() if value}


def _write_wager(wager: Wager) -> dict[str, object]:
    data: dict[str, object] = {"name": wager.name}
    for key in PAYS_KEYS:
        pays = getattr(wager, key)
        # Odds on a win are always there to edit; the other results only where they are unusual.
        if not isinstance(pays, Paytable) and (
            key == "on_win" or pays != getattr(_PLAIN_WAGER, key)
        ):
            data[key] = write_odds(pays)
    return data | _present(wager, "unqualified", "matches", *_LIMITS)


def _write_side_bet(bet: SideBet) -> dict[str, object]:
    return _present(bet, "name", "street", "survives_fold", *_LIMITS)


def _present(spot: Wager | SideBet, *keys: str) -> dict[str, object]:
    values: dict[str, str | bool | Decimal | None] = {key: getattr(spot, key) for key in keys}
    return {key: value for key, value in values.items() if value is not None}


def _write_tables(spot: Wager | SideBet) -> dict[str, object]:
    if isinstance(spot, SideBet):
        return write_paytable(spot.paytable)
    pays = {key: getattr(spot, key) for key in PAYS_KEYS}
    tables = {key: write_paytable(each) for key, each in pays.items() if isinstance(each, Paytable)}
    return {**tables.pop("on_win", {}), **tables}
