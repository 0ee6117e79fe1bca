"""The tables that ``fit`` chooses among: those with round odds whose pays keep their order.

:class:`TableToFit` says what each line of a game's paytable may pay, and builds the game for any
such odds. :func:`nearest_tables` picks the odds whose worths add up nearest to a wanted sum.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise
from math import inf
from typing import Any, NamedTuple, TypeAlias, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from pokerrules.cards.hand_rules import hand_order
from pokerrules.cards.hands import Hands, as_hands, is_plain, members
from pokerrules.checks import already_accepted, instance, one_of, wrong_type
from pokerrules.errors import LimitError, RulesError, quoted
from pokerrules.house.game import HouseGame, bonuses, reading_of, staked_on
from pokerrules.house.paytables import (
    HoleTable,
    Paytable,
    hands_of,
    have_same_lines,
    line_named,
    resolved,
    spelled_out,
    written_lines,
)
from pokerrules.house.prizes import Jackpot, OddsLike, Prize, Terms, is_bare, parse_odds
from pokerrules.house.wagers import RESULTS, Result, SideBet, Wager

Bounds: TypeAlias = OddsLike | tuple[OddsLike | None, OddsLike | None]

_MAX_FITTED_LINES = 30
_FIELDS = (*(f"on_{result}" for result in RESULTS), "bonus")

Table: TypeAlias = tuple[Fraction, ...]  # each line's odds to 1, the line that pays least first
T = TypeVar("T", bound=Paytable | HoleTable)
_Floats: TypeAlias = NDArray[np.float64]

_TENS = (10, 15, 20, 25, 30, 40, 50, 60, 75, 80)
_ROUND_NUMBERS = frozenset(
    [*range(1, 13), 35, 45, 70, 90, *(n * 10**power for n in _TENS for power in range(5)), 10**6]
)
# The search is exact while no more partial tables than this can still be among the nearest.
_MOST_KEPT = 20_000


class Line(NamedTuple):
    """The odds that one line may take."""

    present: Fraction
    options: tuple[Fraction, ...]  # ascending
    is_fixed: bool
    may_tie: bool  # whether it may pay the same as the line below


class TableToFit:
    """The table of one side bet, or one that main wagers pay by.

    Main wagers whose tables have the same lines, as in Let It Ride, keep sharing them.
    ``hands`` names the lines to be fitted, from the one that pays least. ``pays`` says whether
    the table is written "to" 1 or "for" 1.
    """

    def __init__(
        self, game: HouseGame, name: str, on: Result | None, bounds: Mapping[Any, Bounds] | None
    ) -> None:
        self.game, self.wager = game, staked_on(game)[one_of("the wager", name, *staked_on(game))]
        self._table = _table_of(game, name, one_of("on", on, None, *RESULTS))
        self._order = hand_order(reading_of(game, self.wager).rule or game.hand)
        self.pays = self._table.pays
        given = self._read_bounds({} if bounds is None else bounds)
        prizes = dict(self.best_first(self._table))
        # A line that does not win at odds stays as it is, unless it is given some.
        self.hands = [
            hand for hand in prizes if hand in given or isinstance(prizes[hand], Fraction)
        ]
        if not self.hands:
            raise RulesError(f"no line of {name}'s table pays odds, so there is nothing to fit")
        if len(self.hands) > _MAX_FITTED_LINES:
            raise LimitError(f"a table to fit may have at most {_MAX_FITTED_LINES} lines with odds")
        if jackpot := next((h for h in given if isinstance(prizes[h], Jackpot)), None):
            raise RulesError(f"the {jackpot} line pays a jackpot, which is not fitted")
        present = {hand: _to_one(prizes[hand]) for hand in self.hands}
        self.hands.reverse()
        by_hand = list(self.hands)
        # Lines that pay alike keep the table's direction, which is downward in a lowball table.
        if present[self.hands[0]] > present[self.hands[-1]]:
            self.hands.reverse()
        self.hands.sort(key=present.__getitem__)
        self.rises = self.hands == by_hand
        self.present: Table = tuple(present[hand] for hand in self.hands)
        self._made = {self.present: (self._table, game)}
        self._ranges = [given.get(hand, _Range(None, None)) for hand in self.hands]
        # Video poker's 799 to 1 is a round 800 for 1.
        for_one = sum(odds + 1 in _ROUND_NUMBERS for odds in self.present)
        returned = self.pays == "for" or for_one > sum(
            odds in _ROUND_NUMBERS for odds in self.present
        )
        self._returned = returned
        self._round = [Fraction(n - returned) for n in sorted(_ROUND_NUMBERS) if n > returned]

    def lines(self, factor: float = inf) -> list[Line] | None:
        """What each line may pay while the pays keep their order, or None if they cannot.

        A line with no bound stays within ``factor`` times its present odds.
        """
        otherwise, lines = _to_one(self._table.otherwise), list[Line]()
        # A table whose lines all pay alike is a blank, and is filled in to rise with the hand.
        is_blank = len(set(self.present)) == 1
        for present, (least, most) in zip(self.present, self._ranges, strict=True):
            may_tie = not is_blank and bool(lines) and lines[-1].present == present
            if least is not None and least == most:
                lines.append(Line(present, (least,), is_fixed=True, may_tie=may_tie))
                continue
            centre = float(max(least or 0, present if most is None else min(most, present)))
            low = centre / factor if least is None else least
            high = max(centre, 1) * factor if most is None else most
            known = self._round[bisect_left(self._round, low) : bisect_right(self._round, high)]
            own = (x for x in (present, least, most) if x is not None and low <= x <= high)
            known += {x for x in own if not x or x + self._returned not in _ROUND_NUMBERS}
            known.sort(key=float)
            # Unless it is bounded on that side, a line stays on its side of ``otherwise``.
            if present < otherwise and present and most is None:
                known = known[: bisect_left(known, otherwise)]
            elif (present >= otherwise or not present) and least is None:
                may_equal = present == otherwise > 0 and not is_blank
                known = known[(bisect_left if may_equal else bisect_right)(known, otherwise) :]
            lines.append(Line(present, tuple(known), is_fixed=False, may_tie=may_tie))
        return _rising(lines)

    def with_odds(self, odds: Table) -> tuple[Paytable | HoleTable, HouseGame]:
        """The table at these odds, and the game that pays by it."""
        if odds not in self._made:
            table = self._paytable(odds)
            with already_accepted():
                self._made[odds] = table, self._game_with(table)
        return self._made[odds]

    def best_first(self, table: Paytable | HoleTable) -> tuple[tuple[str, Prize], ...]:
        """A table's lines, named and ordered as this wager reads them."""
        return resolved(table, self._order).lines if isinstance(table, Paytable) else table.lines

    def _paytable(self, odds: Table) -> Paytable | HoleTable:
        with already_accepted():
            return self._at_odds(self._table, dict(zip(self.hands, odds, strict=True)))

    def _at_odds(self, table: T, odds: Mapping[str, Prize]) -> T:
        """The table, or another with the same lines, in its own author's words."""
        lines = [
            (words, odds.get(self.line_called(words), old)) for words, old in written_lines(table)
        ]
        return cast("T", table.replace(lines=spelled_out(lines)))

    def _game_with(self, table: Paytable | HoleTable) -> HouseGame:
        game = self.game
        if isinstance(self.wager, SideBet):
            return game.with_paytable(self.wager.name, table)

        def changed(wager: Wager) -> Wager:
            tables: dict[str, Any] = {
                field: self._at_odds(old, dict(self.best_first(table)))
                for field, old in self._sharing(wager)
            }
            return wager.replace(**tables) if tables else wager

        play = game.play and changed(game.play)
        return game.replace(wagers=map(changed, game.wagers), play=play)

    def paid_by(self, name: str, cause: str) -> bool:
        """Whether this is the table of a report's line, given its main wager's name and cause."""
        field = "on_win" if cause in ("cards", "unqualified") else f"on_{cause}"
        wager = staked_on(self.game)[name]
        assert isinstance(wager, Wager)
        return ("bonus" if name in bonuses(self.game) else field) in dict(self._sharing(wager))

    def _sharing(self, wager: Wager) -> Iterator[tuple[str, Paytable]]:
        assert isinstance(self._table, Paytable)
        for field in _FIELDS:
            table = getattr(wager, field)
            if isinstance(table, Paytable) and have_same_lines(table, self._table):
                yield field, table

    def line_called(self, words: str | Hands) -> str:
        """A line's name as a report gives it, from any spelling of the line."""
        if isinstance(self._table, HoleTable):
            return " ".join(instance("a line's hand", words, str).split())
        wanted = as_hands(line_named(self._table, words))
        for line in hands_of(self._table):
            are_plain = is_plain(line) and is_plain(wanted)
            if line == wanted or (
                are_plain and members(line, self._order) == members(wanted, self._order)
            ):
                return line.name
        return wanted.name

    def _read_bounds(self, bounds: Mapping[Any, Bounds]) -> dict[str, _Range]:
        if not isinstance(bounds, Mapping):
            raise wrong_type("lines", 'a mapping such as {"flush": 7, "quads": (20, 40)}', bounds)
        hands, ranges = [hand for hand, _ in self.best_first(self._table)], {}
        for words, bound in bounds.items():
            if (hand := self.line_called(words)) not in hands:
                raise RulesError(f"the table has no line {quoted(words)}, only {', '.join(hands)}")
            if hand in ranges:
                raise RulesError(f"the {hand} line is given twice")
            ranges[hand] = _read_range(f"the {hand} line", bound, self.pays)
        return ranges


def nearest_tables(
    lines: Sequence[Line], worths: Sequence[_Floats], wanted: float, close: float, count: int
) -> list[Table]:
    """The tables whose lines' worths add up nearest to ``wanted``, the nearest first.

    ``lines`` come from :func:`_rising`, and ``worths`` has a figure for each of their options that
    grows with the odds. Of tables with the same sum, only the one most like the present is given.
    Sums within ``close`` are all as near, so of those the most like the present come first.

    Tables are built from the lowest line up. Each partial table can be finished at the least odds
    or at the greatest, which bounds its sum and rules most of them out.
    """
    odds = [np.array(line.options, dtype=float) for line in lines]
    follows = [
        (low[:, None] <= high if lines[place + 1].may_tie else low[:, None] < high)
        | (lines[place].is_fixed and lines[place + 1].is_fixed)
        for place, (low, high) in enumerate(pairwise(odds))
    ]
    # What the lines above add at least, for each option of each line.
    least = [np.zeros(len(odds[-1]))]
    for place in reversed(range(len(follows))):
        least.insert(0, (worths[place + 1] + least[0])[follows[place].argmax(axis=1)])

    picks, sums, drift = np.zeros((1, 0), dtype=np.intp), np.zeros(1), np.zeros(1)
    for place, line in enumerate(lines):
        allowed = follows[place - 1][picks[:, -1]] if place else np.ones((1, len(odds[0])), bool)
        parents, options = np.nonzero(allowed)
        sums = sums[parents] + worths[place][options]
        drift = drift[parents] + _drift(odds[place][options], float(line.present))
        under = sums + least[place][options] - wanted
        over = sums + sum(worth[-1] for worth in worths[place + 1 :]) - wanted
        gaps = np.maximum(np.maximum(under, -over), close)
        finished = np.maximum(np.unique(np.minimum(abs(under), abs(over))), close)
        hopeful = np.flatnonzero(gaps <= (finished[count] if count < len(finished) else inf))
        kept = hopeful[np.lexsort((drift[hopeful], gaps[hopeful]))[:_MOST_KEPT]]
        picks = np.column_stack([picks[parents[kept]], options[kept]])
        sums, drift = sums[kept], drift[kept]
    distinct = np.sort(np.unique(sums, return_index=True)[1])[:count]
    return [
        tuple(line.options[pick] for line, pick in zip(lines, row, strict=True))
        for row in picks[distinct].tolist()
    ]


def distance(table: Table, present: Table) -> float:
    """How unlike the present table this one is. Doubling any line's return counts the same."""
    return float(_drift(np.array(table, dtype=float), np.array(present, dtype=float)).sum())


class _Range(NamedTuple):
    least: Fraction | None
    most: Fraction | None


def _table_of(game: HouseGame, name: str, on: Result | None) -> Paytable | HoleTable:
    wager = staked_on(game)[name]
    if on is not None and (isinstance(wager, SideBet) or name != wager.name):
        raise RulesError(f"{name} has one table for every result, so it has none for a {on}")
    if isinstance(wager, SideBet):
        return wager.paytable
    for field in ["bonus"] if name != wager.name else _FIELDS if on is None else [f"on_{on}"]:
        if isinstance(table := getattr(wager, field), Paytable):
            return table
    raise RulesError(
        f"{name} has no paytable{f' for a {on}' if on else ''} to fit; "
        "give it one with the hands that should pay, at any odds"
    )


def _to_one(prize: Prize) -> Fraction:
    return prize if isinstance(prize, Fraction) else Fraction(0)


def _read_range(what: str, bound: Bounds, pays: Terms) -> _Range:
    ends = bound if isinstance(bound, tuple | list) else (bound, bound)
    if len(ends) != 2 or bound is None:
        raise wrong_type(what, "odds, or a pair of the least and the most", bound)
    for end in ends:
        if pays == "for" and is_bare(end):
            raise RulesError(
                f'{what} must say which is meant, "{end} for 1" or "{end} to 1", '
                'since the table pays "for 1"'
            )
    # A line is never fitted to lose, so here a 0 can only mean a push.
    odds = [
        None if end is None else parse_odds(what, "push" if end in (0, "0") else end)
        for end in ends
    ]
    if "lose" in odds:
        raise RulesError(f"{what} cannot be fitted to lose; take it out of the table")
    least, most = (None if each is None else _to_one(each) for each in odds)
    if least is not None and most is not None and least > most:
        raise RulesError(f"{what}'s least odds, {least}, are above its most, {most}")
    return _Range(least, most)


def _rising(lines: Sequence[Line]) -> list[Line] | None:
    """The lines without the odds that no rising table has, or None if there is no such table.

    A line that is not fixed pays more than every line below it, and less than every line above.
    Only lines that may tie can pay alike. Fixed lines may be in any order among themselves.
    """
    kept, floor = [], Fraction(-1)
    for line in lines:
        if not line.is_fixed:
            first = (bisect_left if line.may_tie else bisect_right)(line.options, floor)
            line = line._replace(options=line.options[first:])
        if not line.options:
            return None
        kept.append(line)
        floor = max(floor, line.options[0])
    ceiling: Fraction | float = inf
    may_reach = False
    for place, line in reversed(list(enumerate(kept))):
        if not line.is_fixed:
            end = (bisect_right if may_reach else bisect_left)(line.options, ceiling)
            line = line._replace(options=line.options[:end])
        if not line.options:
            return None
        kept[place] = line
        ceiling, may_reach = min(ceiling, line.options[-1]), line.may_tie
    return kept


def _drift(odds: _Floats, present: _Floats | float) -> _Floats:
    return np.log((1 + odds) / (1 + present)) ** 2
