"""The exact house edge of any house game."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping

from pokerrules.analysis.pricing.report import Report
from pokerrules.analysis.pricing.tallies import game_report, report_alone
from pokerrules.analysis.progress import phases
from pokerrules.analysis.solver.count import HandCounter
from pokerrules.analysis.solver.plan import Counted
from pokerrules.analysis.solver.solve import back_end
from pokerrules.analysis.solver.stakes import (
    StakedGame,
    assumed_stake,
    needs_a_solve,
    side_bets_apart,
    stake_game,
)
from pokerrules.analysis.solver.strategies import Rule, Ties, read_strategy
from pokerrules.checks import already_accepted, check_progress, count_threads
from pokerrules.house.game import HouseGame
from pokerrules.house.layout import finished_hand, meter_names, reading_of
from pokerrules.house.wagers import SideBet
from pokerrules.play.money import Money, to_money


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

    The seat plays its best, unless ``strategy`` says otherwise. Best play has the highest expected
    net on all the stakes together. If two choices are worth exactly the same, it takes the smaller
    bet or discard, and checks rather than folds.

    :param stakes: as for :meth:`.HouseGame.deal`. By default, no side bet, and the least Ante at
        which no payout is rounded, from its minimum or else from 1.
    :param meters: as for :meth:`.HouseGame.deal`. A jackpot that is not staked may go without
        one, and is then left out of the report.
    :param strategy: a rule for some streets, by their names. The others are played best, given
        these. A rule is a choice, such as ``"bet 4x"``; or a mapping from choices to ranges of
        holes; or a function that takes :class:`.Spots` and returns a place in ``spots.choices``
        for each. See :doc:`/guides/strategies`.
    :param ties: ``"larger"`` makes best play take the larger of two bets that are worth the same.
    :param threads: None for every core. The answer is the same for any number.
    :param progress: called as ``progress(done, total)`` on the calling thread.
    :raises RulesError: if no solver takes a game of this shape, the game refuses the stakes, or a
        rule picks a choice that is not on offer.
    :raises LimitError: if it is too large to solve, or has payouts beyond 63 bits.
    """
    solver, workers = back_end(game), count_threads(threads)
    check_progress(progress)
    play = read_strategy(game, strategy, ties)
    staked = stake_game(game, stakes, meters)
    unpriced = set(meter_names(game)) - set(staked.meters)
    apart = [bet for bet in side_bets_apart(staked) if bet.name not in unpriced]
    watched = [bet for bet in apart if needs_a_solve(game, bet) or _is_slow_alone(game, bet)]
    counters = {bet.name: HandCounter(game, bet) for bet in apart if bet not in watched}
    steps = phases(progress, 1 + sum(counter.is_slow for counter in counters.values()))

    solved = solver.solve(_watching(staked.without(apart), watched), play, workers, next(steps))
    hands = {bet.name: _hands_read(bet, solved.counted) for bet in watched}
    for name, counter in counters.items():
        hands[name] = counter.count(workers, next(steps) if counter.is_slow else None)
    alone = {bet.name: report_alone(staked, bet, hands[bet.name]) for bet in apart}
    notes = (
        *([_default_stake_note(staked)] if stakes is None else ()),
        *_side_bet_notes(staked, apart),
    )
    given = tuple(game.streets[each].name for each in sorted(play.given))
    return game_report(staked, solved, alone, notes, given)


def _is_slow_alone(game: HouseGame, bet: SideBet) -> bool:
    """Whether the bet reads an Omaha-style hand: slow to rank, but ranked by the solve anyway."""
    return game.hand.from_hole is not None and reading_of(game, bet) == finished_hand(game)


def _watching(staked: StakedGame, bets: list[SideBet]) -> StakedGame:
    """Gives these side bets a stake of 0, and lets them read their hands even after a fold."""
    game, stakes, meters = staked
    if not all(bet.survives_fold for bet in bets):
        with already_accepted():
            changed = [b.replace(survives_fold=True) if b in bets else b for b in game.side_bets]
            game = game.replace(side_bets=changed)
    return StakedGame(game, {**stakes, **{bet.name: 0 for bet in bets}}, meters)


def _hands_read(bet: SideBet, counted: Counted) -> Mapping[int, int]:
    hands: Counter[int] = Counter()
    for ending, count in counted:
        hands[ending.outcome.side_ranks[bet.name]] += count
    return hands


def _default_stake_note(staked: StakedGame) -> str:
    game = staked.game
    return (
        f"No stakes were given, so {game.wagers[0].name} is {to_money(staked.ante, game.unit):f}, "
        "at which no payout is rounded."
    )


def _side_bet_notes(staked: StakedGame, apart: list[SideBet]) -> Iterator[str]:
    game, stakes, meters = staked
    for bet in game.side_bets:
        draws = reading_of(game, bet).draws
        if bet.name in meter_names(game) and bet.name not in meters:
            yield f"The side bet {bet.name} is not priced, since its jackpot was given no meter."
        elif bet not in apart:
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
                yield f"Its stake is taken to be {to_money(assumed_stake(game, bet), game.unit):f}."
