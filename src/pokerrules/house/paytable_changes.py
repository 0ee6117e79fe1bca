"""Changing one of a game's tables, along with its copies in other wagers.

``HouseGame.with_paytable`` and game files both work out the new tables here.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, TypeAlias

from pokerrules.cards.hands import Hands
from pokerrules.checks import instance, one_of, wrong_type
from pokerrules.errors import RulesError, quoted
from pokerrules.house.paytables import (
    HoleTable,
    Paytable,
    check_names_its_line,
    check_not_bare,
    have_same_lines,
    leaves_out,
    line_key,
    line_named,
    line_pairs,
    spelled_out,
    written_lines,
)
from pokerrules.house.prizes import Odds, odds_text
from pokerrules.house.wagers import RESULTS, Result, SideBet, Wager

Table: TypeAlias = Paytable | HoleTable
Wagers: TypeAlias = Mapping[str, Wager | SideBet]  # a game's, by name and in order
_WAGER_FIELDS = (*(f"on_{result}" for result in RESULTS), "bonus")


class Place(NamedTuple):
    """Where a game keeps a table or plain odds, such as the ``on_win`` of ``ante``."""

    wager: str
    field: str


def place_of(lines: Wagers, name: str, on: Result | None) -> Place:
    """The place of a settlement's line. ``lines`` gives the wager that each line pays on."""
    one_of("on", on, None, *RESULTS)
    wager = lines[one_of("the wager", name, *lines)]
    if isinstance(wager, Wager) and name == wager.name:
        return Place(name, f"on_{on or 'win'}")
    kind, field = ("side bet", "paytable") if isinstance(wager, SideBet) else ("bonus", "bonus")
    if on not in (None, "win"):
        raise RulesError(f"{name} is a {kind}, so it has no table for a {on}")
    return Place(wager.name, field)


def pays_at(wagers: Wagers, place: Place) -> Table | Odds | None:
    """None if the game has no such wager, or the wager no bonus."""
    pays: Table | Odds | None = getattr(wagers.get(place.wager), place.field, None)
    return pays


def changed_table(
    wagers: Wagers, place: Place, change: Table | Mapping[Any, Any], *, has_dealer: bool
) -> Table:
    """What a whole table, or a mapping of some lines, makes of the table at a place."""
    old = pays_at(wagers, place)
    if isinstance(old, Paytable | HoleTable):
        otherwise = odds_text(old.otherwise)
    elif old is None or (place.field == "on_win" and not has_dealer):
        otherwise = "lose"  # with no dealer to beat, plain odds would pay every hand
    else:
        otherwise = odds_text(old)
    if isinstance(change, Mapping):
        if isinstance(old, HoleTable):
            return _with_holes(old, change)
        return _with_lines(old if isinstance(old, Paytable) else None, change, otherwise)
    if not isinstance(change, Paytable | HoleTable):
        raise wrong_type("paytable", "a Paytable, a HoleTable or a mapping of lines", change)
    if place.field != "paytable":
        instance("a main wager's table", change, Paytable)
    if isinstance(old, Paytable | HoleTable) and old.pays == "for" and leaves_out(change, "pays"):
        raise RulesError(
            f'{place.wager} pays "for 1", and the new table has bare numbers; give it pays="for" '
            'if they count the stake, or pays="to" if they do not, as in a table\'s own lines'
        )
    if leaves_out(change, "otherwise"):
        return change.replace(otherwise=otherwise)
    return change


def with_copies(
    wagers: Wagers, place: Place, table: Table, *, across_results: bool
) -> dict[Place, Table]:
    """The new table for a place, and for each place that shares its old one.

    A copy whose ``otherwise`` differs keeps it. Crazy 4 Poker's Super Bonus has one such: below
    its lines, it pushes on a win and loses on a loss.
    """
    old, tables = pays_at(wagers, place), {place: table}
    if isinstance(old, Paytable):
        for other in _places_in_reach(wagers, place, across_results):
            copy = pays_at(wagers, other)
            if isinstance(copy, Paytable) and have_same_lines(copy, old):
                tables[other] = table
                if copy.otherwise != old.otherwise:
                    tables[other] = table.replace(otherwise=odds_text(copy.otherwise))
    return tables


def _places_in_reach(wagers: Wagers, place: Place, across_results: bool) -> Iterator[Place]:
    """A side bet is sold on its own, so its table is never a copy of another."""
    if place.field == "paytable":
        return
    main = [wager for wager in wagers.values() if isinstance(wager, Wager)]
    for wager in main:
        if place.wager in (wager.name, main[0].name):
            for field in _WAGER_FIELDS if across_results else [place.field]:
                yield Place(wager.name, field)


def _with_lines(old: Paytable | None, changes: Mapping[Any, Any], otherwise: str) -> Paytable:
    pays = "to" if old is None else old.pays
    lines: dict[str, tuple[str | Hands, Any]]
    lines = {line_key(line[0]): line for line in spelled_out(written_lines(old) if old else ())}
    changed = set()
    for words, odds in line_pairs("a change of lines", changes):
        check_not_bare(f"the odds of {quoted(words)}", odds, pays)
        if words == "otherwise":
            otherwise = odds
            continue
        if (hand := line_key(words := line_named(old, words))) in changed:
            raise RulesError(f"the {hand} line is given twice")
        changed.add(hand)
        if hand in lines:
            check_names_its_line(words)
        if odds is not None:
            lines[hand] = lines[hand][0] if hand in lines else words, odds
        elif lines.pop(hand, None) is None:
            raise RulesError(f"the table has no {hand} line to take out")
    return Paytable(lines.values(), otherwise=otherwise, pays=pays)


def _with_holes(old: HoleTable, changes: Mapping[Any, Any]) -> HoleTable:
    lines = dict(spelled_out([*old.lines, ("otherwise", old.otherwise)]))
    for holes, odds in line_pairs("a change of lines", changes):
        check_not_bare(f"the odds of {quoted(holes)}", odds, old.pays)
        if holes not in lines:
            raise RulesError(
                f"the hole table has no line {quoted(holes)}; the order of its lines is a rule, "
                "so to add one, give a whole HoleTable"
            )
        lines[holes] = odds
    otherwise: Any = lines.pop("otherwise")
    kept = [(holes, odds) for holes, odds in lines.items() if odds is not None]
    return HoleTable(kept, otherwise=otherwise, pays=old.pays)
