"""The exact house edge of any house game."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from itertools import pairwise, product

from pokerrules._native.solver import count_ranks
from pokerrules.analysis.pricing import shared_board
from pokerrules.analysis.pricing.exact_stakes import exact_step, stakes_or_default
from pokerrules.analysis.pricing.planning import (
    check_solvable,
    early_side_bets,
    rank_bands,
)
from pokerrules.analysis.pricing.report import Report, WagerReport
from pokerrules.analysis.pricing.tallies import Settlements, game_report, wager_report
from pokerrules.core.decks import rank_mask
from pokerrules.core.money import Money, to_money
from pokerrules.core.threads import check_progress, count_threads
from pokerrules.house.felt import board_at, may_fold
from pokerrules.house.flow import most_play
from pokerrules.house.game import HouseGame
from pokerrules.house.readings import tables_of
from pokerrules.house.settlement import CAP, Outcome, net, rule, settle
from pokerrules.house.stakes import on_the_felt
from pokerrules.house.wagers import RESULTS, SideBet

_count_ranks = lru_cache(maxsize=16)(count_ranks)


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
    in_play = _stakes_in_play(game, units)
    counted, preflop = shared_board.solve(game, in_play, threads=workers, progress=progress)
    alone = {
        bet.name: _price_alone(game, bet, units.get(bet.name) or exact_step(bet))
        for bet in game.side_bets
        if bet.name not in in_play
    }
    notes = _notes(game, units, in_play, assumed=stakes is None)
    return game_report(game, units, alone, counted, preflop, tuple(notes))


def _stakes_in_play(game: HouseGame, stakes: Mapping[str, int]) -> dict[str, int]:
    """The stakes to solve together. A side bet is left out if no fold or cap can affect it."""
    if _cap_may_bite(game, stakes):
        return dict(stakes)
    apart = {bet.name for bet in game.side_bets if bet.survives_fold or not may_fold(game)}
    return {name: stake for name, stake in stakes.items() if name not in apart}


def _price_alone(game: HouseGame, bet: SideBet, stake: int) -> WagerReport:
    """Price a side bet by itself, from the number of hands that meet each line of its table."""
    counts = _count_ranks(rank_mask(game.deck), game.hole_cards + board_at(game, bet.street))
    settlements: Settlements = Counter()
    for low, high in pairwise([*rank_bands(game, {bet.name: stake}), len(counts)]):
        ruling = rule(game, bet.name, Outcome("tie", True, low, {bet.name: low}))
        settlements[ruling, net(stake, ruling.odds, game.rounding)] += sum(counts[low:high])
    return wager_report(settlements, sum(counts), stake)


def _cap_may_bite(game: HouseGame, stakes: Mapping[str, int]) -> bool:
    """Whether some round might win more than the maximum payout.

    It may say yes needlessly, since it assumes the largest bets, and the best line of each side
    bet that is decided early.
    """
    if game.max_payout is None:
        return False
    bands = rank_bands(game, stakes)
    early = {
        bet.name: max(
            bands,
            key=lambda rank: net(stakes[bet.name], tables_of(game, bet)[0].met(rank)[1], "up"),
        )
        for bet in early_side_bets(game, stakes)
    }
    stakes = on_the_felt(game, stakes, most_play(game))
    return any(
        CAP in settle(game, stakes, Outcome(*cards, dict.fromkeys(stakes, cards[2]) | early))
        for cards in product(RESULTS, (True, False), bands)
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
