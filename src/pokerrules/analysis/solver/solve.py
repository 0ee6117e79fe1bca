"""The way into the solver: it makes a game's plan, and hands that to the walker or the sweep.

The walker can solve any game that is small enough. The board sweep gives the same answers far
sooner, and takes every game that it fits. docs/solver.rst explains both.
"""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache, partial
from typing import TYPE_CHECKING, cast

from pokerrules._native.threads import Progress
from pokerrules.analysis.solver.plan import Plan, Solved, suited_bets
from pokerrules.analysis.solver.stakes import StakedGame, side_bets_apart, stake_game
from pokerrules.analysis.solver.strategies import Rule, Strategy, read_strategy, street_number
from pokerrules.analysis.solver.sweep import SweepSolver, sweep_fits
from pokerrules.analysis.solver.walk import WalkSolver
from pokerrules.checks import count_threads, instance
from pokerrules.errors import LimitError
from pokerrules.house.betting import most_play
from pokerrules.house.engine import PublicRound
from pokerrules.house.game import HouseGame
from pokerrules.house.round import RoundView
from pokerrules.play.actions import Action
from pokerrules.play.money import Money
from pokerrules.play.state import public_of

if TYPE_CHECKING:  # it loads NumPy, which best play does not need
    from pokerrules.analysis.solver.decisions import Decisions, Player


def solve(
    staked: StakedGame,
    strategy: Strategy,
    threads: int,
    progress: Progress | None,
    player: Player | None = None,
) -> Solved:
    """Finds best play where the strategy leaves it open, and counts how the deals end.

    A side bet with a stake of 0 changes no value, but each outcome tells what it would read.

    :param player: one that plays by ``strategy``, if the caller wants to see each choice made.
    :raises LimitError: before any solving, if the game is too large.
    """
    # A player makes the rules' choices; without one, C takes the best.
    if player is None and strategy.rules:
        from pokerrules.analysis.solver.decisions import Player

        player = Player(staked.game, strategy)
    if not suited_bets(staked):
        return _solve(Plan(staked, strategy, by_category=True), player, progress, threads)
    from pokerrules.analysis.solver.suits import solve_by_suits

    try:
        return solve_by_suits(staked, strategy, player, progress, partial(_solve, threads=threads))
    except LimitError as error:
        raise _blamed_on_suits(staked, error) from None


def choice_values(
    view: RoundView, staked: StakedGame, *, many: bool, dead: tuple[int, ...] = ()
) -> dict[Action, Fraction]:
    """Each choice's net in Antes, the best first. ``many`` says that more views will follow."""
    public: PublicRound = public_of(view)
    seat = cast("int", view.seat)
    if (funds := public.funds(seat)) is not None:
        funds = min(funds, most_play(staked.game))  # so that ample bankrolls all share one plan
    try:
        return _adviser(staked, funds).choice_values(view, public.positions[seat], dead, many=many)
    except LimitError as error:
        raise _blamed_on_suits(staked, error) from None


def decisions(
    game: HouseGame,
    street: str,
    strategy: Mapping[str, Rule] | None = None,
    *,
    stakes: Mapping[str, Money] | None = None,
    meters: Mapping[str, Money] | None = None,
    most: int = 1_000_000,
    threads: int | None = 1,
    progress: Progress | None = None,
) -> Decisions:
    """A street's decisions, or a sample of ``most``, when the other streets follow ``strategy``.

    The values leave out the side bets that no choice can affect. One row may stand for several
    boards that differ only in suits which can make no flush.
    """
    from pokerrules.analysis.solver.decisions import DecisionLog, Player

    number = street_number(instance("the game", game, HouseGame), street)
    others = {name: rule for name, rule in (strategy or {}).items() if name != street}
    staked = stake_game(game, stakes, meters)
    play = read_strategy(game, others, "smaller")._replace(logged=number)
    log, joint = DecisionLog(game, number, most), staked.without(side_bets_apart(staked))
    solves = solve(joint, play, count_threads(threads), progress, Player(game, play, log)).solves
    found = log.decisions()
    return found._replace(weights=found.weights / solves)


def _solve(plan: Plan, player: Player | None, progress: Progress | None, threads: int) -> Solved:
    return _solver_for(plan).solve(player, threads, progress)


def _blamed_on_suits(staked: StakedGame, error: LimitError) -> LimitError:
    if not (bets := suited_bets(staked)):
        return error
    hint = "Leave it unstaked"
    if set(bets).isdisjoint(side_bets_apart(staked)):  # risk solves even those that are apart
        hint += (
            ", or keep it apart from the choices: give it survives_fold=True, and either "
            "capped=False or stakes that cannot reach max_payout"
        )
    names = " and ".join(bet.name for bet in bets)
    return LimitError(
        f"{error}. The side bet {names} names suits or colours, which adds to the work. {hint}"
    )


def _solver_for(plan: Plan) -> SweepSolver | WalkSolver:
    return SweepSolver(plan) if sweep_fits(plan) else WalkSolver(plan)


@lru_cache(maxsize=128)
def _adviser(staked: StakedGame, funds: int | None) -> SweepSolver | WalkSolver:
    return _solver_for(Plan(staked, funds=funds))
