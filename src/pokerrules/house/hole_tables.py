"""Tables that pay on two hole cards, by range."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from functools import cache
from itertools import combinations, starmap

from pokerrules.core.cards import CARDS, Card
from pokerrules.core.checks import instance, is_newly_defined
from pokerrules.core.errors import CardError, RulesError, quoted
from pokerrules.core.exports import exported
from pokerrules.core.parts import Part, derived
from pokerrules.core.ranges import Range
from pokerrules.core.shuffle import Cards
from pokerrules.house.jackpots import Prize, parse_prize
from pokerrules.house.odds import Odds, OddsLike, parse_odds
from pokerrules.house.paytables import (
    LeftOut,
    Lines,
    LinesLike,
    arguments_text,
    line_pairs,
)

_VERSUS = re.compile(r" vs? ", re.IGNORECASE)


@exported
@dataclass(frozen=True, init=False, repr=False)
class HoleTable(Part):
    """A side bet's odds by the seat's two hole cards. The first line that matches pays.

    :param lines: the odds of each :class:`~pokerrules.Range`, such as ``{"AA": 30, "22-TT": 3}``.
        A line such as ``"AA v KK+"`` also needs the dealer's hole cards to be in the second range.
    :param otherwise: what any other hole gets: odds, ``"push"`` or ``"lose"``. Left out, it is
        ``"lose"``, or what it was in the table that :meth:`HouseGame.with_paytable` replaces.
    :raises RulesError: if the lines before one leave it no hole to pay.
    """

    lines: tuple[tuple[str, Prize], ...]
    """Pairs of a range and its odds to 1, in the order given."""
    otherwise: Odds
    _left_out: frozenset[LeftOut] = field(init=False, compare=False)

    def __init__(self, lines: LinesLike, *, otherwise: OddsLike | None = None) -> None:
        table: dict[str, Prize] = {}
        for text, prize in line_pairs("a hole table", lines):
            holes = " ".join(instance("a hole table's range", text, str).split())
            if holes in table:
                raise RulesError(f"the hole table has two lines for {quoted(holes)}")
            table[holes] = parse_prize(f"the {quoted(holes)} line", prize)
        self._set(
            lines=tuple(table.items()),
            otherwise="lose" if otherwise is None else parse_odds("otherwise", otherwise),
            _left_out=frozenset({"otherwise"} if otherwise is None else ()),
        )
        line_ranges(self)
        if is_newly_defined():
            _check_every_line_pays(self)

    def __repr__(self) -> str:
        return f"HoleTable({arguments_text(self.lines, self.otherwise)})"


@derived
def line_ranges(table: HoleTable) -> tuple[tuple[Range, ...], ...]:
    """For each line, the seat's range, and then the dealer's if it has one."""
    return tuple(_read_line(holes) for holes, _ in table.lines)


@derived
def hole_lines(table: HoleTable) -> Lines:
    """The table as a paytable of the ranks that :func:`hole_rank` gives."""
    lowest = tuple(range(len(table.lines) + 1, 1, -1))
    return Lines(lowest, table.lines, table.otherwise, "any other hole")


def hole_rank(table: HoleTable, hole: Cards, dealer: Cards) -> int:
    """A number that is highest for the first line, and 1 for a hole that matches none."""
    for rank, ranges in zip(hole_lines(table).lowest, line_ranges(table), strict=True):
        if all(cards in held for cards, held in zip((hole, dealer), ranges, strict=False)):
            return rank
    return 1


def reads_dealer(table: HoleTable) -> bool:
    return any(len(ranges) == 2 for ranges in line_ranges(table))


@derived
def treats_suits_alike(table: HoleTable) -> bool:
    """Whether no line names a suit, as ``"AsKs"`` does."""

    def shape(high: Card, low: Card) -> tuple[int, int, bool]:
        return high.rank, low.rank, high.suit == low.suit

    every_hole = [(high, low) for high in CARDS for low in CARDS[:high]]
    for held in {held for ranges in line_ranges(table) for held in ranges}:
        shapes = set(starmap(shape, held))
        if sum(shape(*hole) in shapes for hole in every_hole) != len(held):
            return False
    return True


def _check_every_line_pays(table: HoleTable) -> None:
    """A set of the dealer's holes is kept as an int, with one bit for each hole."""
    unpaid: dict[tuple[Card, Card], int] = {}  # by the seat's hole, the dealer's that match no line
    for (holes, _), (seat, *dealer) in zip(table.lines, line_ranges(table), strict=True):
        wanted = sum(starmap(_bit, dealer[0])) if dealer else _every_hole()
        can_pay = False
        for hole in seat:
            possible = _every_hole() & ~(_holes_with(hole[0]) | _holes_with(hole[1]))
            left = unpaid.get(hole, possible)
            can_pay |= bool(left & wanted)
            unpaid[hole] = left & ~wanted
        if not can_pay:
            raise RulesError(
                f"the hole table's line {quoted(holes)} could never be paid, since the first line "
                "that matches pays and no deal is left for it; move it up, or take it out"
            )


def _bit(one: Card, other: Card) -> int:
    return 1 << (max(one, other) * len(CARDS) + min(one, other))


@cache
def _every_hole() -> int:
    return sum(starmap(_bit, combinations(CARDS, 2)))


@cache
def _holes_with(card: Card) -> int:
    return sum(_bit(card, other) for other in CARDS if other != card)


def _read_line(holes: str) -> tuple[Range, ...]:
    try:
        ranges = tuple(map(Range, _VERSUS.split(holes, maxsplit=1)))
    except CardError as error:
        raise RulesError(f"the hole table's line {quoted(holes)}: {error}") from None
    if any(held.weight(hand) != 1 for held in ranges for hand in held):
        raise RulesError(f"the hole table's line {quoted(holes)} has a weight, which it cannot use")
    return ranges
