"""The exact house edge of any house game."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from math import factorial, prod

from pokerrules._native.solver import solve_holes
from pokerrules.analysis.pricing.exact_stakes import exact_step, stakes_or_default
from pokerrules.analysis.pricing.holes import hole_classes
from pokerrules.analysis.pricing.planning import GamePlan, Situation, check_solvable
from pokerrules.analysis.pricing.report import FrozenMap, Report
from pokerrules.analysis.pricing.side_bets import price_alone, stakes_in_play
from pokerrules.analysis.pricing.tallies import game_report
from pokerrules.core.money import Money, to_money
from pokerrules.core.ranks import LOWEST_RANKS
from pokerrules.core.threads import check_progress, count_threads
from pokerrules.house.flow import opening
from pokerrules.house.game import HouseGame


def analyze(
    game: HouseGame,
    *,
    stakes: Mapping[str, Money] | None = None,
    threads: int | None = 1,
    progress: Callable[[int, int], object] | None = None,
) -> Report:
    """Solves a house game exactly, for one seat that plays its best and can afford any bet.

    Best play makes the most of all the stakes together. Of choices that are worth exactly the
    same it takes the smaller stake, and checks before it folds.

    :param stakes: as for :meth:`.HouseGame.deal`. By default, no side bet, and the smallest Ante
        at which no payout is rounded.
    :param threads: None for every core. The answer is the same for any number.
    :param progress: called as ``progress(done, total)`` on the calling thread.
    :raises RulesError: if the game does not deal two hole cards, or refuses the stakes.
    :raises LimitError: if it has too many positions to solve, or payouts beyond 63 bits.
    """
    check_solvable(game)
    workers = count_threads(threads)
    check_progress(progress)
    units = stakes_or_default(game, stakes)
    in_play = stakes_in_play(game, units)
    plan = GamePlan(game, in_play, Situation(opening(game)), cuts=LOWEST_RANKS)
    holes = hole_classes(game.deck)
    weights = {hole.cards: hole.holes for hole in holes}
    solution = solve_holes(plan.plan, weights, threads=workers, progress=progress)

    # The solver counts every order of a street's cards, and a report counts them as one deal.
    orders = prod(factorial(street.board) for street in game.streets)
    counts = zip(plan.endings, solution.deals, strict=True)
    counted = [(ending, count // orders) for ending, count in counts if count]
    preflop = {
        hole.name: FrozenMap(plan.values(solution.totals[hole.cards]))
        for hole in holes
        if plan.choices
    }
    alone = {
        bet.name: price_alone(game, bet, units.get(bet.name) or exact_step(bet))
        for bet in game.side_bets
        if bet.name not in in_play
    }
    notes = _notes(game, units, in_play, assumed=stakes is None)
    return game_report(game, units, alone, counted, preflop, tuple(notes))


def _notes(
    game: HouseGame, stakes: Mapping[str, int], in_play: Mapping[str, int], *, assumed: bool
) -> Iterator[str]:
    if assumed:
        name = game.wagers[0].name
        yield (
            f"No stakes were given, so {name} is {to_money(stakes[name], game.unit):f}, "
            "the smallest stake at which no payout is rounded."
        )
        if game.max_payout is not None:
            yield f"Larger stakes may lose more to the maximum payout of {game.max_payout:f}."
    for bet in game.side_bets:
        if bet.name not in stakes:
            yield (
                f"The side bet {bet.name} is not staked, so it is priced by itself, "
                "as if never forfeited, rounded or capped."
            )
        elif bet.name in in_play:
            yield (
                f"A fold or the cap can touch the side bet {bet.name}, "
                "so it is solved jointly with the main wagers."
            )
