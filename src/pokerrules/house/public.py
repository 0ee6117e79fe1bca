"""All that a spectator may know of a house round. Money is in whole units of the game."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from decimal import Decimal
from typing import TYPE_CHECKING, Self

from pokerrules.core.engine import Public
from pokerrules.core.legal import LegalActions
from pokerrules.core.money import to_money
from pokerrules.core.shuffle import Cards
from pokerrules.house.flow import Position, menu
from pokerrules.house.legal import NO_CHOICES, Choices
from pokerrules.house.stakes import on_the_felt

if TYPE_CHECKING:
    from pokerrules.house.game import HouseGame


class PublicRound(Public, kw_only=True):
    game: HouseGame
    stakes: tuple[Mapping[str, int], ...]  # made before the deal
    spare: tuple[int | None, ...]  # what each bankroll had left after those; None for no limit
    positions: list[Position]
    street: int = -1
    dealer: Cards = ()  # the dealer's cards, once they are shown

    def copy(self) -> Self:
        twin = self.__copy__()
        twin.log = self.log.copy()
        twin.positions = self.positions.copy()
        return twin

    def table_size(self) -> int:
        return len(self.stakes)

    def start(self) -> Hashable:
        return self.game, self.spare

    def legal_actions(self, seat: int | None) -> LegalActions:
        if seat is None or seat != self.to_act:
            return NO_CHOICES
        return LegalActions(self.choices(seat))

    def choices(self, seat: int) -> Choices:
        payable = menu(self.game, self.positions[seat], self.funds(seat))
        return Choices(self.game.streets[self.street].choices, payable)

    def ante(self, seat: int) -> int:
        return self.stakes[seat][self.game.wagers[0].name]

    def funds(self, seat: int) -> int | None:
        """How many Antes of bets a seat can pay in all, or None for no limit."""
        spare = self.spare[seat]
        return None if spare is None else spare // self.ante(seat)

    def left(self, seat: int) -> int | None:
        """What a seat's bankroll has left now, or None for no limit."""
        spare = self.spare[seat]
        return None if spare is None else spare - self.positions[seat].play * self.ante(seat)

    def on_the_felt(self, seat: int) -> Mapping[str, int]:
        return on_the_felt(self.game, self.stakes[seat], self.positions[seat].play)

    def money(self, units: int) -> Decimal:
        return to_money(units, self.game.unit)
