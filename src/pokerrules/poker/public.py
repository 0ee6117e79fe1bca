"""All that a spectator may know of a poker hand."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from typing import TYPE_CHECKING, Self

from pokerrules.core.engine import Public
from pokerrules.core.events import Shown
from pokerrules.core.ranks import HandRank
from pokerrules.core.shuffle import Cards
from pokerrules.poker.betting_round import BettingRound
from pokerrules.poker.dealing import LAST_STREET
from pokerrules.poker.events import TurnedUp
from pokerrules.poker.legal import NO_BETS, BetMenu, LegalBets
from pokerrules.poker.lineup import Lineup

if TYPE_CHECKING:
    from pokerrules.poker.game import PokerGame


class PublicHand(Public, kw_only=True):
    game: PokerGame
    lineup: Lineup
    betting: BettingRound
    is_history: bool  # whether a record, and not the game's rules, says who shows and who mucks
    is_turned_up: bool = False  # whether an all-in has turned the hands up
    tabled: Mapping[int, HandRank | None] | None = None  # the showdown, once there has been one
    menu: BetMenu | None = None  # of the seat to act, once somebody has asked for it
    # The seats whose players left in mid-hand, and the chips that they took. Only a table knows
    # these, and it tells them to the views that it hands out.
    withdrawn: tuple[tuple[int, int], ...] = ()

    def copy(self) -> Self:
        twin = self.__copy__()
        twin.log = self.log.copy()
        betting = twin.betting = self.betting.__copy__()
        betting.stacks = betting.stacks.copy()
        betting.paid = betting.paid.copy()
        betting.bets = betting.bets.copy()
        return twin

    def table_size(self) -> int:
        return len(self.lineup.stacks)

    def start(self) -> Hashable:
        return self.game, self.lineup, self.withdrawn

    def legal_actions(self, seat: int | None) -> LegalBets:
        if seat is None or seat != self.to_act:
            return NO_BETS
        return LegalBets(self.menu or self.open_menu(seat))

    def open_menu(self, seat: int) -> BetMenu:
        menu = self.menu = self.betting.menu(seat, self.game.betting)
        return menu

    def stacks(self) -> tuple[int | None, ...]:
        chips = self.betting.stacks.copy()
        for seat, taken in self.withdrawn:
            chips[seat] -= taken
        return self.lineup.where_known(chips)

    def is_betting_over(self) -> bool:
        """Whether no decision is left, even if a history lacks the cards to finish the hand."""
        betting = self.betting
        return self.to_act is None and (betting.street == LAST_STREET or len(betting.able) < 2)

    def holes_seen(self, seat: int | None, own: Cards) -> list[Cards]:
        """By seat, the hole cards that one seat has seen: its own, and those turned face up."""
        holes: list[Cards] = [()] * self.table_size()
        if self.to_act is None:
            for event in self.log:
                if isinstance(event, Shown | TurnedUp):
                    holes[event.seat] = event.cards
        if seat is not None:
            holes[seat] = own
        return holes
