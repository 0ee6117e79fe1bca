"""What one seat may know of a house round."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from decimal import Decimal
from typing import TYPE_CHECKING, cast

from pokerrules.core import wire
from pokerrules.core.cards import Card
from pokerrules.core.shuffle import Stream
from pokerrules.core.state import LegalActions, View
from pokerrules.house.legal import NO_CHOICES
from pokerrules.house.wire import RoundEvent, RoundViewWire

if TYPE_CHECKING:
    from pokerrules.house.game import HouseGame
    from pokerrules.house.round import Round


class RoundView(View):
    """One seat's knowledge of a :class:`Round`, made by :meth:`Round.view`."""

    __slots__ = ()
    _state: Round

    def __init__(self, state: Round, seat: int | None, since: int) -> None:
        super().__init__(state, seat, since)
        self._state._runout = state._board
        if not state.is_over:
            self._state._dealer = ()

    @property
    def game(self) -> HouseGame:
        """The rules in force."""
        return self._state.game

    @property
    def street(self) -> str:
        """The name of the current street."""
        return self._state.street

    @property
    def dealer(self) -> tuple[Card, ...]:
        """The dealer's cards; empty until the end."""
        return self._state._dealer

    @property
    def stakes(self) -> tuple[Mapping[str, Decimal], ...]:
        """What each seat has on each wager, bets included."""
        return self._state.stakes

    @property
    def payoffs(self) -> tuple[Decimal, ...]:
        return self._state.payoffs

    def legal_actions(self) -> LegalActions:
        return self._state.legal_actions() if self._seat == self.to_act else NO_CHOICES

    def sample(self, *, seed: int | None = None) -> Round:
        round_ = self._state.copy()
        round_._deal_cards(Stream(seed), round_._holes, round_._dealer, round_._runout)
        return round_

    def _start(self) -> Hashable:
        return self.game, self._state._funds

    def to_json(self) -> str:
        return wire.encode(
            RoundViewWire(
                version=1,
                game=self.game.name,
                seat=self.seat,
                seats=self.seats,
                hole=self.hole,
                board=self.board,
                dealer=self.dealer,
                street=self.street,
                stakes=tuple(map(dict, self.stakes)),
                to_act=self.to_act,
                legal_actions=tuple(self.legal_actions()),
                payoffs=self._state._payoffs,
                events=cast("tuple[RoundEvent, ...]", self.events),
            )
        )
