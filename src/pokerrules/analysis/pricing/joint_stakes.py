"""Which side bets must be solved jointly with the main wagers, and which can be priced apart."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import product

from pokerrules.house.felt import all_wagers, may_fold
from pokerrules.house.flow import most_play
from pokerrules.house.game import HouseGame
from pokerrules.house.readings import cuts, finished_hand, reading_of, tables_of
from pokerrules.house.settlement import CAP, Outcome, net, settle
from pokerrules.house.stakes import on_the_felt
from pokerrules.house.wagers import RESULTS, SideBet


def touched_side_bets(
    game: HouseGame, stakes: Mapping[str, int], meters: Mapping[str, int]
) -> list[str]:
    """The staked side bets that a fold can forfeit, the cap can cut, or a draw can change."""
    if not (staked := [bet for bet in game.side_bets if bet.name in stakes]):
        return []
    may_be_cut = cap_may_bite(game, stakes, meters)
    return [
        bet.name
        for bet in staked
        if (may_fold(game) and not bet.survives_fold)
        or (may_be_cut and bet.capped)
        or reading_of(game, bet).draws
    ]


def needs_a_solve(game: HouseGame, bet: SideBet) -> bool:
    """Whether the hand that a bet reads depends on a draw or on a showdown."""
    reading = reading_of(game, bet)
    return reading.whose == "loser" or reading.draws > 0


def without(stakes: Mapping[str, int], bets: list[SideBet]) -> dict[str, int]:
    names = {bet.name for bet in bets}
    return {name: stake for name, stake in stakes.items() if name not in names}


def cap_may_bite(game: HouseGame, stakes: Mapping[str, int], meters: Mapping[str, int]) -> bool:
    """Whether some round might win more than the maximum payout.

    It may say yes needlessly, since it assumes the largest bets and :func:`best_outcomes`.
    """
    if game.max_payout is None:
        return False
    felt = on_the_felt(game, stakes, most_play(game))
    return any(
        CAP in settle(game, felt, each, meters) for each in best_outcomes(game, stakes, meters)
    )


def best_outcomes(
    game: HouseGame, stakes: Mapping[str, int], meters: Mapping[str, int]
) -> list[Outcome]:
    """Each result with each finished hand, and the best line of every bet that reads another."""
    stakes = on_the_felt(game, stakes, most_play(game))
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
