"""Which side bets can change the best play, and the price of those that cannot."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from itertools import pairwise, product

from pokerrules._native.solver import count_ranks
from pokerrules.analysis.pricing.planning import early_side_bets, rank_bands
from pokerrules.analysis.pricing.report import WagerReport
from pokerrules.analysis.pricing.tallies import Settlements, wager_report
from pokerrules.core.decks import rank_mask
from pokerrules.house.felt import board_at, may_fold
from pokerrules.house.flow import most_play
from pokerrules.house.game import HouseGame
from pokerrules.house.settlement import CAP, Outcome, net, rule, settle
from pokerrules.house.stakes import on_the_felt
from pokerrules.house.wagers import RESULTS, SideBet

_count_ranks = lru_cache(maxsize=16)(count_ranks)


def stakes_in_play(game: HouseGame, stakes: Mapping[str, int]) -> dict[str, int]:
    """The stakes to solve together. A side bet is left out if no fold or cap can affect it."""
    if _cap_may_bite(game, stakes):
        return dict(stakes)
    apart = {bet.name for bet in game.side_bets if bet.survives_fold or not may_fold(game)}
    return {name: stake for name, stake in stakes.items() if name not in apart}


def price_alone(game: HouseGame, bet: SideBet, stake: int) -> WagerReport:
    """Price a side bet by itself, from the number of hands that meet each line of its table."""
    counts = _count_ranks(rank_mask(game.deck), game.hole_cards + board_at(game, bet.street))
    settlements: Settlements = Counter()
    for low, high in pairwise([*rank_bands(game, {bet.name: stake}), len(counts)]):
        ruling = rule(bet, Outcome("tie", True, low, {bet.name: low}))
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
        bet.name: max(bands, key=lambda rank: net(stakes[bet.name], bet.paytable.odds(rank), "up"))
        for bet in early_side_bets(game, stakes)
    }
    stakes = on_the_felt(game, stakes, most_play(game))
    return any(
        CAP in settle(game, stakes, Outcome(*cards, dict.fromkeys(stakes, cards[2]) | early))
        for cards in product(RESULTS, (True, False), bands)
    )
