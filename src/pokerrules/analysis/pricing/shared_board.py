"""The back end for games in which the seat and the dealer share a board."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from math import factorial, prod

from pokerrules._native.solver import Hole, solve_hole, solve_holes
from pokerrules._native.threads import Progress
from pokerrules.analysis.pricing.endings import Solved
from pokerrules.analysis.pricing.holes import hole_classes, in_lowest_suits
from pokerrules.analysis.pricing.planning import (
    GamePlan,
    Situation,
    check_solvable,
    early_side_bets,
    line_rank,
)
from pokerrules.analysis.pricing.report import FrozenMap
from pokerrules.core.actions import Action
from pokerrules.core.evaluation import evaluate
from pokerrules.core.ranks import LOWEST_RANKS
from pokerrules.core.state import public_of
from pokerrules.house.flow import most_play, opening
from pokerrules.house.game import HouseGame
from pokerrules.house.public import PublicRound
from pokerrules.house.round import RoundView

# Solving every hole at once costs about as much as solving this many one at a time.
_HOLES_BEFORE_SOLVING_ALL = 12


def check(game: HouseGame) -> None:
    check_solvable(game)


def solve(
    game: HouseGame,
    stakes: Mapping[str, int],
    meters: Mapping[str, int],
    *,
    threads: int,
    progress: Progress | None,
) -> Solved:
    plan = GamePlan(game, stakes, Situation(opening(game)), cuts=LOWEST_RANKS)
    holes = hole_classes(game.deck)
    weights = {hole.cards: hole.holes for hole in holes}
    solution = solve_holes(plan.plan, weights, threads=threads, progress=progress)

    # The solver counts every order of a street's cards, and a report counts them as one deal.
    orders = prod(factorial(street.board) for street in game.streets)
    counts = zip(plan.endings, solution.deals, strict=True)
    counted = [(ending, count // orders) for ending, count in counts if count]
    preflop = {
        hole.name: FrozenMap(plan.values(solution.totals[hole.cards]))
        for hole in holes
        if plan.choices
    }
    return Solved(counted, preflop)


def choice_values(
    view: RoundView, stakes: Mapping[str, int], *, many: bool
) -> dict[Action, Fraction]:
    """The value of each choice, the best first. ``many`` says that more views will follow."""
    decision = _decision_at(view, stakes)
    return decision.plan.values(decision.totals(view.hole, view.board, many=many))


class _Decision:
    """One decision of a game at some stakes, for any cards."""

    def __init__(
        self, game: HouseGame, stakes: tuple[tuple[str, int], ...], at: Situation, funds: int | None
    ) -> None:
        self.plan = GamePlan(game, dict(stakes), at, funds=funds)
        self._deck = game.deck
        # Before the flop a solve is slow, and there are few distinct cases, so answers are kept.
        self._solved: dict[tuple[Hole, tuple[int, ...]], tuple[int, ...]] = {}

    def totals(
        self, hole: Sequence[int], board: Sequence[int], *, many: bool = False
    ) -> tuple[int, ...]:
        """The solver's total for each choice. ``many`` says that other holes will be asked for."""
        if len(board) >= 3:
            return solve_hole(self.plan.plan, (hole[0], hole[1]), board)
        cards = in_lowest_suits(hole, board)
        if cards not in self._solved:
            if many and not board and len(self._solved) >= _HOLES_BEFORE_SOLVING_ALL:
                uncounted = {each.cards: 0 for each in hole_classes(self._deck)}
                solution = solve_holes(self.plan.plan, uncounted, threads=1)
                self._solved |= {(each, ()): totals for each, totals in solution.totals.items()}
            else:
                self._solved[cards] = solve_hole(self.plan.plan, *cards)
        return self._solved[cards]


_decision = lru_cache(maxsize=128)(_Decision)


def _decision_at(view: RoundView, stakes: Mapping[str, int]) -> _Decision:
    game, seat = view.game, view.seat
    public: PublicRound = public_of(view)
    assert seat is not None
    funds = public.funds(seat)
    readings = tuple(
        (bet.name, line_rank(view.game, bet, evaluate(view.hole + view.board[:size])))
        for bet, size in early_side_bets(game, stakes).items()
        if size <= len(view.board)
    )
    if funds is not None:
        funds = min(funds, most_play(game))
    situation = Situation(public.positions[seat], len(view.board), readings)
    return _decision(game, tuple(stakes.items()), situation, funds)
