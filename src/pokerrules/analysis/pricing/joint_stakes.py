"""Which side bets must be solved jointly with the main wagers, and which can be priced apart."""

from __future__ import annotations

from itertools import product

from pokerrules.analysis.pricing.staked_game import StakedGame
from pokerrules.house.felt import all_wagers, may_fold
from pokerrules.house.flow import most_play
from pokerrules.house.game import HouseGame
from pokerrules.house.readings import cuts, finished_hand, reading_of, tables_of
from pokerrules.house.settlement import CAP, Outcome, net, settle
from pokerrules.house.stakes import on_the_felt
from pokerrules.house.wagers import RESULTS, SideBet


def side_bets_apart(staked: StakedGame) -> list[SideBet]:
    """The side bets that are not staked, or that no fold, cap or draw can touch."""
    game, stakes, _ = staked
    may_be_cut = len(stakes) > len(game.wagers) and cap_may_bite(staked)

    def is_touched(bet: SideBet) -> bool:
        return (
            (may_fold(game) and not bet.survives_fold)
            or (may_be_cut and bet.capped)
            or reading_of(game, bet).draws > 0
        )

    return [bet for bet in game.side_bets if not (bet.name in stakes and is_touched(bet))]


def needs_a_solve(game: HouseGame, bet: SideBet) -> bool:
    """Whether the hand that a bet reads depends on a draw or on a showdown."""
    reading = reading_of(game, bet)
    return reading.whose == "loser" or reading.draws > 0


def cap_may_bite(staked: StakedGame) -> bool:
    """Whether some round might win more than the maximum payout.

    It may say yes needlessly, since it assumes the largest bets and :func:`best_outcomes`.
    """
    game, stakes, meters = staked
    if game.max_payout is None:
        return False
    felt = on_the_felt(game, stakes, most_play(game))
    return any(CAP in settle(game, felt, each, meters) for each in best_outcomes(staked))


def best_outcomes(staked: StakedGame) -> list[Outcome]:
    """Each result with each finished hand. A side bet on any other hand gets its best line."""
    game, meters = staked.game, staked.meters
    stakes = on_the_felt(game, staked.stakes, most_play(game))
    bands, best = set[int](), {}
    for name in stakes:
        wager = all_wagers(game)[name]
        if reading_of(game, wager) == finished_hand(game):
            bands.update(cuts(game, wager))
        else:
            table, meter = tables_of(game, wager)[0], meters.get(name, 0)
            wins = {r: net(stakes[name], table.met(r)[1], "up", meter) for r in cuts(game, wager)}
            best[name] = max(wins, key=wins.__getitem__)
    return [
        Outcome(result, qualifies, rank, dict.fromkeys(stakes, rank) | best)
        for result, qualifies, rank in product(RESULTS, (True, False), bands)
    ]
