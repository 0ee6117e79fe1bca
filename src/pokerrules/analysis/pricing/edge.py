"""The exact house edge of any house game."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from pokerrules.analysis.pricing.back_ends import back_end
from pokerrules.analysis.pricing.exact_stakes import assumed_stake, stakes_or_default
from pokerrules.analysis.pricing.joint_stakes import needs_a_solve, touched_side_bets, without
from pokerrules.analysis.pricing.phases import phase
from pokerrules.analysis.pricing.report import Report
from pokerrules.analysis.pricing.side_bets import HandCounter
from pokerrules.analysis.pricing.strategies import Rule, Ties, read_strategy
from pokerrules.analysis.pricing.tallies import Counted, game_report, report_alone
from pokerrules.core.money import Money, to_money
from pokerrules.core.threads import check_progress, count_threads
from pokerrules.house.felt import meter_names
from pokerrules.house.game import HouseGame
from pokerrules.house.readings import finished_hand, reading_of
from pokerrules.house.stakes import read_meters
from pokerrules.house.wagers import SideBet


def analyze(
    game: HouseGame,
    *,
    stakes: Mapping[str, Money] | None = None,
    meters: Mapping[str, Money] | None = None,
    strategy: Mapping[str, Rule] | None = None,
    ties: Ties = "smaller",
    threads: int | None = 1,
    progress: Callable[[int, int], object] | None = None,
) -> Report:
    """Solves a house game exactly, for one seat that can afford any bet.

    The seat plays its best, unless ``strategy`` says otherwise. Best play makes the most of all
    the stakes together. Of choices that are worth exactly the same it takes the smaller stake,
    checks before it folds, and discards the fewest cards.

    :param stakes: as for :meth:`.HouseGame.deal`. By default, no side bet, and the smallest Ante
        at which no payout is rounded.
    :param meters: as for :meth:`.HouseGame.deal`. A jackpot that is not staked may go without
        one, and is then priced with an empty meter.
    :param strategy: a rule for some streets, by their names. The others are played best, given
        these. A rule is a choice, such as ``"bet 4x"``; or a mapping from choices to ranges of
        holes; or a function that takes :class:`.Spots` and returns a place in ``spots.choices``
        for each. See :doc:`/guides/strategies`.
    :param ties: ``"larger"`` makes best play take the larger of two bets that are worth the same.
    :param threads: None for every core. The answer is the same for any number.
    :param progress: called as ``progress(done, total)`` on the calling thread.
    :raises RulesError: if no solver takes a game of this shape, the game refuses the stakes, or
        a rule picks a choice that is not on offer.
    :raises LimitError: if it is too large to solve, or has payouts beyond 63 bits.
    """
    solver, workers = back_end(game), count_threads(threads)
    check_progress(progress)
    play = read_strategy(game, strategy, ties)
    units = stakes_or_default(game, stakes)
    meter_units = read_meters(game, meters, units)
    touched = touched_side_bets(game, units, meter_units)
    apart = [bet for bet in game.side_bets if bet.name not in touched]
    watched = [bet for bet in apart if needs_a_solve(game, bet) or _is_slow_alone(game, bet)]
    counters = {bet.name: HandCounter(game, bet) for bet in apart if bet not in watched}
    slow = [name for name, counter in counters.items() if counter.is_slow]

    counted, preflop = solver.solve(
        _never_forfeiting(game, watched),
        without(units, apart) | {bet.name: 0 for bet in watched},
        meter_units,
        play,
        threads=workers,
        progress=phase(progress, 0, 1 + len(slow)),
    )
    hands = {bet.name: _hands_read(bet, counted) for bet in watched}
    for name, counter in counters.items():
        told = phase(progress, 1 + slow.index(name), 1 + len(slow)) if name in slow else None
        hands[name] = counter.count(workers, told)
    alone = {
        bet.name: report_alone(
            game, bet, hands[bet.name], units.get(bet.name), meter_units.get(bet.name, 0)
        )
        for bet in apart
    }
    notes = (
        *(_default_stake_notes(game, units) if stakes is None else ()),
        *_side_bet_notes(game, units, meter_units, touched),
    )
    report = game_report(game, units, meter_units, alone, counted, preflop, notes)
    return replace(report, given=tuple(game.streets[each].name for each in sorted(play.given)))


def _is_slow_alone(game: HouseGame, bet: SideBet) -> bool:
    """A hand that takes a fixed number of hole cards is slow to rank, and the solve ranks it."""
    return game.hand.from_hole is not None and reading_of(game, bet) == finished_hand(game)


def _never_forfeiting(game: HouseGame, bets: list[SideBet]) -> HouseGame:
    """The game in which these side bets still read their hands after a fold."""
    if all(bet.survives_fold for bet in bets):
        return game
    return game.replace(
        side_bets=[b.replace(survives_fold=True) if b in bets else b for b in game.side_bets]
    )


def _hands_read(bet: SideBet, counted: Counted) -> Mapping[int, int]:
    hands: Counter[int] = Counter()
    for ending, count in counted:
        hands[ending.outcome.side_ranks[bet.name]] += count
    return hands


def _default_stake_notes(game: HouseGame, stakes: Mapping[str, int]) -> Iterator[str]:
    name = game.wagers[0].name
    yield (
        f"No stakes were given, so {name} is {to_money(stakes[name], game.unit):f}, "
        "the smallest stake at which no payout is rounded."
    )
    if game.max_payout is not None:
        yield f"Larger stakes may lose more to the maximum payout of {game.max_payout:f}."


def _side_bet_notes(
    game: HouseGame, stakes: Mapping[str, int], meters: Mapping[str, int], touched: list[str]
) -> Iterator[str]:
    for bet in game.side_bets:
        draws = reading_of(game, bet).draws
        if bet.name in touched:
            yield (
                f"{'A draw' if draws else 'A fold or the cap'} can touch the side bet {bet.name}, "
                "so it is solved jointly with the main wagers."
            )
        elif bet.name not in stakes:
            yield (
                f"The side bet {bet.name} is not staked, so it is priced by itself, "
                "as if never forfeited, rounded or capped."
            )
            if draws:
                yield "It reads the hands that best play draws to without it."
            if bet.name in meter_names(game):
                stake = to_money(assumed_stake(game, bet), game.unit)
                empty = "" if bet.name in meters else ", and its meter to be empty"
                yield f"Its stake is taken to be {stake:f}{empty}."
