"""The exact house edge of any house game."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from math import factorial, prod

from pokerrules._native.solver import solve_holes
from pokerrules.analysis.pricing.exact_stakes import exact_step, smallest_exact_stakes
from pokerrules.analysis.pricing.holes import hole_classes
from pokerrules.analysis.pricing.planning import GamePlan, Situation, check_solvable
from pokerrules.analysis.pricing.report import FrozenMap, Report, WagerReport
from pokerrules.analysis.pricing.side_bets import price_alone, stakes_in_play
from pokerrules.analysis.pricing.tallies import (
    Counted,
    Net,
    cap_share,
    main_wagers,
    mean_and_variance,
    net_after_cap,
    return_table,
    settlements_of,
    wager_report,
)
from pokerrules.core.actions import Action
from pokerrules.core.money import Money, to_money
from pokerrules.core.ranks import LOWEST_RANKS
from pokerrules.core.threads import check_progress, count_threads
from pokerrules.house.flow import opening
from pokerrules.house.game import HouseGame
from pokerrules.house.stakes import read_stakes
from pokerrules.house.wagers import SideBet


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
    units = smallest_exact_stakes(game) if stakes is None else read_stakes(game, stakes)
    in_play = stakes_in_play(game, units)
    plan = GamePlan(game, in_play, Situation(opening(game)), cuts=LOWEST_RANKS)
    holes = hole_classes(game.deck)
    weights = {hole.cards: hole.holes for hole in holes}
    solution = solve_holes(plan.plan, weights, threads=workers, progress=progress)

    orders = prod(factorial(street.board) for street in game.streets)
    counts = zip(plan.endings, solution.deals, strict=True)
    counted = [(ending, count // orders) for ending, count in counts if count]
    preflop = {
        hole.name: FrozenMap(plan.values(solution.totals[hole.cards]))
        for hole in holes
        if plan.choices
    }
    notes = _notes(game, units, in_play, assumed=stakes is None)
    return _report(game, units, in_play, counted, preflop, tuple(notes))


def _report(
    game: HouseGame,
    stakes: Mapping[str, int],
    in_play: Mapping[str, int],
    counted: Counted,
    preflop: Mapping[str, Mapping[Action, Fraction]],
    notes: tuple[str, ...],
) -> Report:
    deals, ante = sum(count for _, count in counted), stakes[game.wagers[0].name]
    main = main_wagers(game)
    nets: Counter[Net] = Counter()
    for ending, count in counted:
        nets[net_after_cap(ending, main)] += count
    mean, variance = mean_and_variance(nets, deals, ante)

    def price(bet: SideBet) -> WagerReport:
        if bet.name in in_play:
            return wager_report(settlements_of(bet, counted), deals, stakes[bet.name])
        return price_alone(game, bet, stakes.get(bet.name) or exact_step(bet))

    side_bets = {bet.name: price(bet) for bet in game.side_bets}
    side_loss = sum(bet.house_edge * stakes.get(name, 0) for name, bet in side_bets.items())
    up_front = Fraction(sum(stakes[wager.name] for wager in game.wagers), ante)
    return Report(
        game=game,
        stakes=FrozenMap((name, to_money(stake, game.unit)) for name, stake in stakes.items()),
        deals=deals,
        ev=(mean * ante - side_loss) * Fraction(game.unit),
        house_edge=-mean,
        average_stake=up_front + Fraction(sum(end.play * n for end, n in counted), deals),
        variance=variance,
        hit_frequency=Fraction(sum(count for net, count in nets.items() if net > 0), deals),
        fold_frequency=Fraction(
            sum(n for end, n in counted if end.outcome.result == "fold"), deals
        ),
        wagers=FrozenMap(
            (name, wager_report(settlements_of(spot, counted), deals, ante))
            for name, spot in main.items()
        ),
        cap_cost=Fraction(sum(cap_share(end, main) * n for end, n in counted), deals * ante),
        side_bets=FrozenMap(side_bets),
        return_table=return_table(game, counted, deals, ante),
        preflop=FrozenMap(preflop),
        notes=notes,
    )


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
