"""The forced bets of a poker game."""

from __future__ import annotations

from dataclasses import dataclass

from pokerrules.core.checks import MAX_CHIPS, instance, whole
from pokerrules.core.errors import RulesError
from pokerrules.core.exports import exported
from pokerrules.core.parts import Part


@exported
@dataclass(frozen=True, init=False)
class Blinds(Part):
    """The small and big blind, and any antes and straddle.

    :param small: the small blind. It may be 0, for a game with one blind.
    :param ante: what every player pays before the blinds.
    :param big_blind_ante: dead money that the big blind pays for the table, after the blind.
    :param straddle: whether, with three or more players, the one left of the big blind posts
        twice it and acts last. A player who cannot post it in full does not straddle.
    """

    small: int
    big: int
    ante: int
    big_blind_ante: int
    straddle: bool

    def __init__(
        self,
        small: int,
        big: int,
        *,
        ante: int = 0,
        big_blind_ante: int = 0,
        straddle: bool = False,
    ) -> None:
        self._set(
            small=whole("the small blind", small),
            big=whole("the big blind", big, 1, MAX_CHIPS // 2),
            ante=whole("the ante", ante),
            big_blind_ante=whole("the big-blind ante", big_blind_ante),
            straddle=instance("straddle", straddle, bool),
        )
        if self.small > self.big:
            raise RulesError(f"the small blind, {self.small}, is above the big blind, {self.big}")
