"""Finds paytables that give a wanted house edge.

While the play stays the same, the edge is a sum over a table's lines. So one solve gives a close
estimate of every table near it. The most promising table is solved in turn, which gives its exact
edge and a better estimate of the others. Once an estimate proves right, only the others' edges are
needed, and one solve may give several.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from math import inf, isfinite
from typing import Any, NamedTuple

import numpy as np

from pokerrules._native.sharing import sharing_counts
from pokerrules._native.threads import Progress
from pokerrules.analysis.pricing.edge import analyze, report_alone
from pokerrules.analysis.pricing.report import PayLine, Report
from pokerrules.analysis.pricing.round_odds import (
    Bounds,
    Line,
    Table,
    TableToFit,
    distance,
    nearest_tables,
)
from pokerrules.analysis.progress import phases
from pokerrules.analysis.solver.count import HandCounter
from pokerrules.analysis.solver.plan import Plan
from pokerrules.analysis.solver.stakes import (
    StakedGame,
    in_money,
    needs_a_solve,
    side_bets_apart,
    stakes_or_default,
)
from pokerrules.analysis.solver.sweep import best_nets
from pokerrules.cards.hands import Hands
from pokerrules.checks import (
    already_accepted,
    check_progress,
    count_threads,
    decimal,
    instance,
    whole,
    wrong_type,
)
from pokerrules.errors import LimitError, RulesError, quoted, warn
from pokerrules.house.betting import read_meters
from pokerrules.house.game import HouseGame, all_wagers, cap_in_units, tables_of
from pokerrules.house.paytables import HoleTable, Paytable, written_names
from pokerrules.house.prizes import Jackpot, Prize, Terms, odds_text
from pokerrules.house.settlement import NO_LOSER
from pokerrules.house.wagers import Result, SideBet
from pokerrules.play.money import Money

MAX_RESULTS = 100
_MAX_EDGE = 1000
_SPARE_SOLVES = 9  # beyond one for each result
_MOST_AT_ONCE = 8  # tables in one solve
_SHORTLIST = 50  # tables that every solve so far is asked about
# How far a line may move from its present odds. The next is tried only if no table comes near.
_FACTORS = (2, 4, 16, inf)
_EXACTLY, _NEAR, _FAR = 0.00005, 0.001, 0.005  # differences in edge


@dataclass(frozen=True, kw_only=True, repr=False)
class Fit:
    """One paytable that :func:`~pokerrules.fit` found.

    :ivar game: the game with this paytable in place.
    :ivar paytable: the table that was found.
    :ivar lines: the table's ``lines``, in the order in which a report on this wager lists them.
    :ivar house_edge: the exact edge of the side bet, or of the main wagers together, as a report
        gives it.
    """

    game: HouseGame
    paytable: Paytable | HoleTable
    lines: tuple[tuple[str | Hands, Prize], ...]
    house_edge: Fraction

    def __repr__(self) -> str:
        pays, names = self.paytable.pays, written_names(self.paytable)
        odds = (_line_text(names[hand], prize, pays) for hand, prize in self.lines)
        return f"<Fit with a house edge of {float(self.house_edge):.4%}: {', '.join(odds)}>"


def _line_text(hand: str, prize: Prize, pays: Terms) -> str:
    if pays == "for" and not isinstance(prize, Jackpot):
        return f"{hand} {odds_text(prize, pays)}"
    return f"{hand} {prize}"


def fit(
    game: HouseGame,
    wager: str,
    *,
    edge: str | Fraction | Decimal | float,
    lines: Mapping[Any, Bounds] | None = None,
    on: Result | None = None,
    results: int = 5,
    stakes: Mapping[str, Money] | None = None,
    meters: Mapping[str, Money] | None = None,
    threads: int | None = 1,
    progress: Callable[[int, int], object] | None = None,
) -> tuple[Fit, ...]:
    """Paytables with round odds, the nearest to a house edge first.

    The pays keep their order, so a line that pays more than another still does. Edges within 0.005
    points count as equally near, and of those the table most like the present one comes first.

    The table keeps its hands, its ``otherwise`` and its jackpots. Each line stays between half and
    twice its present odds, unless no such table comes within 0.1 points of the edge. Main wagers
    that pay by the same lines all change together. Only lines that you fix may be out of order.

    :param wager: the name of a side bet, a main wager, or a bonus such as ``"ante bonus"``.
    :param edge: such as ``"5%"``, or a share such as ``Fraction(1, 20)``. It is a side bet's own
        edge, or else that of all the main wagers together.
    :param lines: odds that are fixed, as in ``{"flush": 7}``, or bounded, as in
        ``{"quads": (20, 40)}``. None leaves one end open. A line that pushes stays so unless named.
        For a table that pays "for 1", spell the odds out, as in ``"6 for 1"``.
    :param on: which result of a main wager the table is for. By default, the first that has one.
    :param results: the most paytables to give.
    :param stakes: as for :func:`analyze`, and so are the arguments after it.
    :raises RulesError: if the edge is beyond every such table's. The message gives the nearest.
        An edge that falls between tables, over half a point from each, is a :class:`RulesWarning`.
    """
    table = TableToFit(instance("the game", game, HouseGame), wager, on, lines)
    wanted, results = _read_edge(edge), whole("results", results, 1, MAX_RESULTS)
    check_progress(progress)
    if (widest := table.lines()) is None:
        raise RulesError(
            "no table with round odds keeps both the order of its pays and these lines"
        )
    pricer = _Pricer(table, stakes, meters, count_threads(threads))
    with sharing_counts():
        edges = _search(table, widest, pricer, float(wanted), results, progress)
    if progress is not None:
        progress(1, 1)
    nearest = sorted(edges, key=lambda odds: _miss(table, odds, edges[odds] - wanted))[:results]
    if abs(edges[nearest[0]] - wanted) > _FAR:
        warn(
            f"no table with round odds gives an edge close to {float(wanted):.4%}; "
            f"the nearest gives {float(edges[nearest[0]]):.4%}"
        )
    fits = []
    for odds in nearest:
        pays, new = table.with_odds(odds)
        standard = {name: hand for hand, name in written_names(pays).items()}
        in_order = tuple((standard[name], prize) for name, prize in table.best_first(pays))
        fits.append(Fit(game=new, paytable=pays, lines=in_order, house_edge=edges[odds]))
    return tuple(fits)


def _miss(table: TableToFit, odds: Table, gap: Fraction | float) -> tuple[float, float]:
    """Sorts tables by how far their edges are from the wanted one, and then by their changes."""
    return max(abs(float(gap)), _EXACTLY), distance(odds, table.present)


def _read_edge(edge: object) -> Fraction:
    if isinstance(edge, str):
        text = edge.strip()
        if not text.endswith("%"):
            raise RulesError(f"the edge must be a percentage such as '5%', not {quoted(edge)}")
        size = Fraction(decimal("the edge", text[:-1].removeprefix("-"))) / 100
        edge = -size if text.startswith("-") else size
    if isinstance(edge, bool) or not isinstance(edge, Fraction | Decimal | float | int):
        raise wrong_type("the edge", "a percentage such as '5%', or a number", edge)
    if isinstance(edge, Decimal | float) and not isfinite(edge := float(edge)):
        raise RulesError(f"the edge must be a finite number, not {edge}")
    if not -_MAX_EDGE <= edge <= _MAX_EDGE:
        raise LimitError(f"the edge must be within {_MAX_EDGE:,.0%} of zero")
    return Fraction(edge)


class _Priced(NamedTuple):
    """One table's exact edge, and the figures that estimate other tables under the same play."""

    edge: Fraction
    unpaid: float  # the edge if every line pushed
    weights: tuple[float, ...]  # how much the edge falls when a line pays 1 more
    ceiling: float  # about the odds beyond which the cap takes all

    def estimate(self, odds: Table) -> float:
        return self.unpaid - _worth(odds, self.weights, self.ceiling)

    def nearest(self, lines: list[Line], wanted: float, count: int) -> list[Table]:
        worths = [
            weight * np.minimum(np.array(line.options, dtype=float), self.ceiling)
            for weight, line in zip(self.weights, lines, strict=True)
        ]
        return nearest_tables(lines, worths, self.unpaid - wanted, _EXACTLY, count)


def _worth(odds: Table, weights: Iterable[float], ceiling: float) -> float:
    return sum(weight * min(float(x), ceiling) for weight, x in zip(weights, odds, strict=True))


class _Pricer:
    """Prices the table at any odds, as :func:`analyze` would."""

    def __init__(
        self,
        table: TableToFit,
        stakes: Mapping[str, Money] | None,
        meters: Mapping[str, Money] | None,
        threads: int,
    ) -> None:
        self._table, self._stakes, self._threads = table, stakes, threads
        self._units = stakes_or_default(table.game, stakes)
        self._meters = read_meters(table.game, meters, [*self._units, table.wager.name])
        self._progress: Progress | None = None

    def price(self, odds: Table, progress: Progress | None) -> _Priced:
        self._progress = progress
        table, game = self._table, self._table.with_odds(odds)[1]
        wager, stake = all_wagers(game)[table.wager.name], self._units.get(table.wager.name)
        if not isinstance(wager, SideBet):
            report = self._analyze(game, self._stakes)
            lines = [
                line
                for name, each in report.wagers.items()
                for line in each.lines
                if table.paid_by(name, line.cause)
            ]
            stake = stake or self._units[game.wagers[0].name]
            return self._priced(odds, report.house_edge, lines, stake)
        if wager in side_bets_apart(staked := StakedGame(game, self._units, self._meters)):
            bet = report_alone(staked, wager, self._hands)
        else:
            bet = self._analyze(game, self._stakes).side_bets[wager.name]
        return self._priced(odds, bet.house_edge, bet.lines, stake if wager.capped else None)

    def edges(self, tables: Sequence[Table], progress: Progress | None) -> dict[Table, Fraction]:
        """The edges of these tables, if they come far sooner together than by :meth:`price`."""
        if isinstance(self._table.wager, SideBet):
            return {}
        games = (self._table.with_odds(odds)[1] for odds in tables)
        staked = (StakedGame(g, stakes_or_default(g, self._stakes), self._meters) for g in games)
        plans = [Plan(each.without(side_bets_apart(each))) for each in staked]
        nets = best_nets(plans, self._threads, progress)
        return {odds: -net for odds, net in zip(tables, nets, strict=False)}

    def _priced(
        self, odds: Table, edge: Fraction, lines: Sequence[PayLine], capped_stake: int | None
    ) -> _Priced:
        weights = dict.fromkeys(self._table.hands, 0.0)
        for line in lines:
            # Another wager's copy of the table may spell a line in its own way.
            if line.hand and (hand := self._table.line_called(line.hand)) in weights:
                # A main wager's contribution counts the size of the bet too.
                weight = line.probability
                if isinstance(line.odds, Fraction) and not isinstance(self._table.wager, SideBet):
                    weight = line.contribution / line.odds
                weights[hand] += float(weight)
        cap = cap_in_units(self._table.game)
        ceiling = cap / capped_stake if cap and capped_stake else inf
        unpaid = float(edge) + _worth(odds, weights.values(), ceiling)
        return _Priced(edge, unpaid, tuple(weights.values()), ceiling)

    def _analyze(self, game: HouseGame, stakes: Mapping[str, Money] | None) -> Report:
        """Side bets that are neither staked nor being fitted are left out, to save their time."""
        names = {*self._units, self._table.wager.name}
        with already_accepted():
            game = game.replace(side_bets=[bet for bet in game.side_bets if bet.name in names])
        return analyze(
            game,
            stakes=stakes,
            meters=in_money(game, {n: meter for n, meter in self._meters.items() if n in names}),
            threads=self._threads,
            progress=self._progress,
        )

    @cached_property
    def _hands(self) -> Mapping[int, int]:
        """How many deals give each of a side bet's hands. Its odds do not change that."""
        game, bet = self._table.game, self._table.wager
        assert isinstance(bet, SideBet)
        if not needs_a_solve(game, bet):
            return HandCounter(game, bet).count(self._threads, self._progress)
        others = {name: stake for name, stake in self._units.items() if name != bet.name}
        report = self._analyze(game, in_money(game, others))
        if bet.name not in report.side_bets:
            raise LimitError(f"{bet.name} cannot be fitted: the game is too large to solve with it")
        table, hands = tables_of(game, bet)[0], Counter[int]()
        for line in report.side_bets[bet.name].lines:
            rank = NO_LOSER if line.cause == "tie" else table.grade_of(line.hand)
            hands[rank] += int(line.probability * report.deals)
        return hands


def _search(
    table: TableToFit,
    widest: list[Line],
    pricer: _Pricer,
    wanted: float,
    results: int,
    progress: Progress | None,
) -> dict[Table, Fraction]:
    """The exact edges of the most promising tables."""
    least, most = (tuple(line.options[end] for line in widest) for end in (0, -1))
    solves = 1 + results + _SPARE_SOLVES
    steps = phases(progress, solves)
    priced = {table.present: pricer.price(table.present, next(steps))}
    plays = {each.weights: each for each in priced.values()}  # the latest solve of each
    exact = {table.present: priced[table.present].edge}
    edges: dict[Table, Fraction] = {}
    shortlists: dict[tuple[float, ...], list[Table]] = {}
    was_right = False  # whether the latest estimate was

    def estimate(odds: Table) -> float:
        """Best play does at least as well as any play that has been solved for."""
        if odds in exact:
            return float(exact[odds])
        return min(each.estimate(odds) for each in plays.values())

    def is_slow() -> bool:
        """Whether the play may change with the table, so that each costs a solve."""
        return len(plays) > 1 or len(exact) > len(priced)

    def promising() -> list[Table]:
        if estimate(least) < wanted - _NEAR or estimate(most) > wanted + _NEAR:
            return [least if estimate(least) < wanted else most]
        best = min(priced.values(), key=lambda each: abs(each.edge - wanted))
        if (play := best.weights) not in shortlists:
            for lines in filter(None, map(table.lines, _FACTORS)):
                shortlists[play] = best.nearest(lines, wanted, results + _SHORTLIST)
                if abs(best.estimate(shortlists[play][0]) - wanted) <= _NEAR:
                    break
        if not is_slow():
            return shortlists[play][:results]
        misses = {odds: _miss(table, odds, estimate(odds) - wanted) for odds in shortlists[play]}
        return sorted(misses, key=misses.__getitem__)[:results]

    while waiting := [each for each in promising() if each not in edges]:
        if (odds := waiting[0]) not in exact:
            if len(exact) >= solves:
                break
            step, guess = next(steps), estimate(odds)
            if was_right:
                exact |= pricer.edges([t for t in waiting if t not in exact][:_MOST_AT_ONCE], step)
            if odds not in exact:
                priced[odds] = pricer.price(odds, step)
                plays[priced[odds].weights], exact[odds] = priced[odds], priced[odds].edge
            was_right = abs(exact[odds] - guess) < _EXACTLY / 10
        edges[odds] = edge = exact[odds]
        if (odds == least and edge < wanted - _NEAR) or (odds == most and edge > wanted + _NEAR):
            raise _out_of_reach(table, odds, edge, wanted)
        if is_slow() and sum(abs(each - wanted) < _EXACTLY for each in edges.values()) >= results:
            break
    return edges


def _out_of_reach(table: TableToFit, odds: Table, edge: Fraction, wanted: float) -> RulesError:
    pairs = zip(table.hands[::-1], odds[::-1], strict=True)
    lines = ", ".join(_line_text(hand, prize, table.pays) for hand, prize in pairs)
    tables = "a rising table" if table.rises else "a table in this order"
    return RulesError(
        f"an edge of {wanted:.4%} cannot be reached: the {'most' if edge < wanted else 'least'} "
        f"that {tables} gives is {float(edge):.4%}, with {lines}"
    )
