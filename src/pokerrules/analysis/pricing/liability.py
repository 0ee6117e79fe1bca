"""The most that one round can cost the house. Amounts are whole units."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from pokerrules._native.threads import Progress
from pokerrules.analysis.solver.solve import back_end
from pokerrules.analysis.solver.stakes import StakedGame, best_outcomes
from pokerrules.analysis.solver.strategies import Strategy
from pokerrules.errors import LimitError, RulesError
from pokerrules.house.flow import least_play, most_play, needs_at, opening
from pokerrules.house.game import HouseGame
from pokerrules.house.layout import may_fold
from pokerrules.house.settlement import Outcome, settle
from pokerrules.house.stakes import on_the_felt
from pokerrules.play.actions import FOLD


def largest_liabilities(
    staked: StakedGame,
    seats: int,
    threads: int,
    progress: Progress | None,
    known: Sequence[Outcome] = (),
) -> tuple[int, int]:
    """The most that one seat can win under any way of betting, and the most for ``seats``.

    The second is a bound, in which each seat wins its most but a meter is paid only once.

    :param known: outcomes that can happen. They save a solve if none could be worth more.
    """
    bound = _most_won(staked, seats, best_outcomes(staked))
    if known and _most_won(staked, seats, known) == bound:
        return bound
    game = staked.game
    try:
        counted = back_end(game).solve(staked, _staying_in(game), threads, progress).counted
    except (LimitError, RulesError):
        return bound  # too many bets to solve together, so their best hands come all at once
    return _most_won(staked, seats, [ending.outcome for ending, count in counted if count])


def _most_won(staked: StakedGame, seats: int, outcomes: Sequence[Outcome]) -> tuple[int, int]:
    game, _, meters = staked
    rounds = list(_rounds(staked, outcomes))

    def most(meters: Mapping[str, int]) -> int:
        return max(0, *(sum(settle(game, *each, meters).values()) for each in rounds))

    one_seat = most(meters)
    if seats == 1 or not meters:
        return one_seat, seats * one_seat
    with_meters_once = seats * most(dict.fromkeys(meters, 0)) + sum(meters.values())
    return one_seat, min(seats * one_seat, with_meters_once)


def _staying_in(game: HouseGame) -> Strategy:
    """Takes a choice other than a fold on each street where every hand may."""
    fixed = {}
    for number, street in enumerate(game.streets):
        free = [each for each in street.choices if each not in (FOLD, *needs_at(game, number))]
        if free:
            fixed[number] = free[0]
    return Strategy(fixed)


def _rounds(
    staked: StakedGame, outcomes: Sequence[Outcome]
) -> Iterator[tuple[Mapping[str, int], Outcome]]:
    """Each outcome, played out or folded, with the least and the most that the seat can bet."""
    game, stakes, _ = staked
    for folds in (False, True) if may_fold(game) else (False,):
        for play in least_play(game, opening(game), may_fold=folds), most_play(game):
            felt = on_the_felt(game, stakes, play)
            for outcome in outcomes:
                yield felt, replace(outcome, result="fold") if folds else outcome
