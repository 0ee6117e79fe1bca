"""The most that one round can cost the house. Amounts are whole units."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from pokerrules.analysis.pricing.staked_game import StakedGame
from pokerrules.house.flow import most_play
from pokerrules.house.settlement import Outcome, settle
from pokerrules.house.stakes import on_the_felt


def largest_liability(staked: StakedGame, outcomes: Iterable[Outcome], seats: int) -> int:
    """The most that the seats can win with these outcomes, under any way of betting.

    For several seats it is a bound, in which each wins its most but a meter is paid only once.
    """
    game, stakes, meters = staked
    felts = stakes, on_the_felt(game, stakes, most_play(game))
    rounds = [(felt, outcome) for outcome in outcomes for felt in felts]

    def most(meters: Mapping[str, int]) -> int:
        return max(0, *(sum(settle(game, *each, meters).values()) for each in rounds))

    if seats == 1 or not meters:
        return seats * most(meters)
    return min(seats * most(meters), seats * most(dict.fromkeys(meters, 0)) + sum(meters.values()))
