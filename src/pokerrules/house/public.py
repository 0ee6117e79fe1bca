"""All that a spectator may know of a house round. Money is in whole units of the game.

A seat's menu in a house round.
"""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from decimal import Decimal
from typing import TYPE_CHECKING, NamedTuple, Self

from pokerrules.cards.shuffle import Cards
from pokerrules.house.events import Staked
from pokerrules.house.flow import Position, menu, needs_at, opening
from pokerrules.house.layout import rank_hand
from pokerrules.house.prizes import Hit
from pokerrules.house.stakes import on_the_felt
from pokerrules.play.actions import (
    Action,
    Bet,
    Call,
    DiscardMenu,
    LegalActions,
    RaiseTo,
    refusal,
    without_cards,
)
from pokerrules.play.engine import Public, quick_to_change
from pokerrules.play.money import to_money

if TYPE_CHECKING:
    from pokerrules.house.game import HouseGame


class Choices(NamedTuple):
    """A street's choices, and those of them that the seat can pay for and has the hand for."""

    offered: tuple[Action, ...]
    payable: tuple[Action, ...]
    unmet: tuple[tuple[Action, str], ...] = ()  # each with the hand that it needs

    def actions(self) -> tuple[Action, ...]:
        return self.payable

    def resolve(self, action: Action) -> Action:
        if action in self.payable:
            return action
        if isinstance(action, Call):
            bets = [choice for choice in self.payable if isinstance(choice, Bet)]
            if len(bets) == 1:
                return bets[0]
            reason = f"call means the one bet on offer, and there are {len(bets)}"
        elif hand := dict(self.unmet).get(action):
            reason = f"to {action}, the seat needs {hand} or better"
        elif action in self.offered:
            reason = f"the seat's bankroll cannot pay to {action}"
        elif isinstance(action, RaiseTo):
            reason = "a bet here is a multiple of the first wager, not an amount"
        else:
            reason = f"{without_cards(action)} is not on offer"
        raise refusal(reason, LegalActions(self))

    def words(self) -> str:
        return ", ".join(map(str, self.payable))


NO_CHOICES = LegalActions(Choices((), ()))


@quick_to_change
class PublicRound(Public, kw_only=True):
    game: HouseGame
    stakes: tuple[Mapping[str, int], ...]  # made before the deal
    spare: tuple[int | None, ...]  # what each bankroll had left after those; None for no limit
    meters: Mapping[str, int]  # as the round began
    positions: list[Position]
    drawn: tuple[int, ...]  # how many new cards each seat has had
    owed: tuple[int, int] | None = None  # a seat that has discarded, and how many cards it awaits
    is_dealt: bool = False  # whether the hole cards are out
    street: int = -1
    dealer: Cards = ()  # those that are face up
    extra: Cards = ()  # once they are dealt
    jackpots: tuple[Hit, ...] = ()  # once they are paid

    @classmethod
    def staked(
        cls,
        game: HouseGame,
        stakes: tuple[Mapping[str, int], ...],
        spare: tuple[int | None, ...],
        meters: Mapping[str, int],
    ) -> Self:
        """A round whose stakes are down, and whose cards are yet to be dealt."""
        public = cls(
            seats=tuple(seat for seat, staked in enumerate(stakes) if staked),
            log=[],
            game=game,
            stakes=stakes,
            spare=spare,
            meters=meters,
            positions=[opening(game)] * len(stakes),
            drawn=(0,) * len(stakes),
        )
        for seat in public.seats:
            for name, stake in stakes[seat].items():
                public.log.append(Staked(len(public.log) + 1, seat, name, public.money(stake)))
        return public

    def before_the_deal(self) -> Self:
        return self.staked(self.game, self.stakes, self.spare, self.meters)

    def copy(self) -> Self:
        twin = self.__copy__()
        twin.log = self.log.copy()
        twin.positions = self.positions.copy()
        return twin

    def table_size(self) -> int:
        return len(self.stakes)

    def start(self) -> Hashable:
        return self.game, self.spare, tuple(self.meters.items())

    def legal_actions(self, seat: int | None, hole: Cards = ()) -> LegalActions:
        """Without the seat's hole, the choices that need a hand are left out."""
        if seat is None or seat != self.to_act:
            return NO_CHOICES
        return LegalActions(self.choices(seat, hole))

    def choices(self, seat: int, hole: Cards) -> Choices | DiscardMenu:
        game, position = self.game, self.positions[seat]
        street = game.streets[self.street]
        if street.draw:
            return DiscardMenu(game.hole_cards, 0, street.draw)
        if not street.needs:
            return Choices(street.choices, menu(game, position, self.funds(seat)))
        rank = rank_hand(game.hand, hole, self.board) if hole else 0
        lowest = needs_at(game, self.street)
        unmet = tuple(need for need in street.needs if rank < lowest[need[0]])
        return Choices(street.choices, menu(game, position, self.funds(seat), rank), unmet)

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
