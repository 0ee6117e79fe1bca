"""A game together with the money that is on it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from pokerrules.analysis.pricing.exact_stakes import stakes_or_default
from pokerrules.core.money import Money
from pokerrules.house.game import HouseGame
from pokerrules.house.stakes import read_meters
from pokerrules.house.wagers import SideBet


class StakedGame(NamedTuple):
    """A game, one seat's stakes before the deal, and the jackpots' meters. Amounts are units.

    It serves as a key of caches, so its mappings must never be changed.
    """

    game: HouseGame
    stakes: Mapping[str, int]
    meters: Mapping[str, int]

    def __hash__(self) -> int:
        return hash((self.game, frozenset(self.stakes.items()), frozenset(self.meters.items())))

    @property
    def ante(self) -> int:
        return self.stakes[self.game.wagers[0].name]

    def without(self, bets: Iterable[SideBet]) -> StakedGame:
        """Removes these side bets' stakes, and keeps only the meters of those that are left."""
        names = {bet.name for bet in bets}
        stakes = {name: stake for name, stake in self.stakes.items() if name not in names}
        meters = {name: meter for name, meter in self.meters.items() if name in stakes}
        return StakedGame(self.game, stakes, meters)


def stake_game(
    game: HouseGame, stakes: Mapping[str, Money] | None, meters: Mapping[str, Money] | None
) -> StakedGame:
    """Reads the ``stakes=`` and ``meters=`` of a public call."""
    units = stakes_or_default(game, stakes)
    return StakedGame(game, units, read_meters(game, meters, units))
