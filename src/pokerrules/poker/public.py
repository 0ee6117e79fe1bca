"""Telling a live dealer where the next card of a poker hand goes.

All that a spectator may know of a poker hand.
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING, Self

from pokerrules.cards.shuffle import Cards
from pokerrules.play.card_sources import BOARD, Wanted
from pokerrules.play.engine import Public, quick_to_change
from pokerrules.play.events import Acted, BoardDealt, Shown
from pokerrules.poker.betting_round import BettingRound
from pokerrules.poker.dealer import BURN, Dealer
from pokerrules.poker.events import Raked, TurnedUp
from pokerrules.poker.layout import Layout
from pokerrules.poker.legal import NO_BETS, BetMenu, HoleMenu, LegalBets
from pokerrules.poker.lineup import Lineup
from pokerrules.poker.showdown import RecordedShowdown, Tabled
from pokerrules.poker.streets import CLAIMS_TO_OPEN

if TYPE_CHECKING:
    from pokerrules.poker.game import PokerGame


@quick_to_change
class PublicHand(Public, kw_only=True):
    game: PokerGame
    layout: Layout
    step: int = 0  # the place in the layout's steps that play has reached
    lineup: Lineup
    betting: BettingRound
    is_history: bool  # whether a record, and not the game's rules, says who shows and who mucks
    is_turned_up: bool = False  # whether an all-in has turned the hands up
    other_boards: tuple[Cards, ...] = ()  # a run's boards are added when they are dealt
    up_cards: tuple[Cards, ...] = ()  # by seat; empty in a plain game
    has_common_card: bool = False
    discarding: tuple[int, ...] = ()  # who has yet to discard on this street
    runs: int = 1
    fork: int = 0  # the first street that each run deals afresh; 0 until the runs are agreed
    tabled: Tabled | None = None  # the showdown, once there has been one
    # The choices of the seat to act. On a betting turn it is None until somebody asks for them.
    menu: BetMenu | HoleMenu | None = None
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
        return LegalBets(self.menu or self.betting.menu(seat))

    def enter(self, street: int) -> None:
        """Move on to a street. The blinds stay live until the first street that has betting."""
        betting, big_bet = self.betting, self.game.streets[street].big_bet
        if street > self.layout.first_bet:
            betting.open_street(street, self.game.blinds.big, big_bet)
        else:
            betting.street, betting.big_bet = street, big_bet

    def claims_to_open(self) -> list[int]:
        """A number for each live seat. The first seat that has the highest opens this street.

        If a history lacks an up card, any seat could open, so the numbers are all equal.
        """
        street, hands = self.betting.street, [self.up_cards[seat] for seat in self.betting.live]
        if self.is_history:
            # The common card takes the place of the last round, so the street before it decides.
            size = self.layout.face_up[street - self.has_common_card]
            if any(len(cards) != size for cards in hands):
                return [0] * len(hands)
        return CLAIMS_TO_OPEN[self.game.streets[street].opener](hands)

    def is_awaiting_opener(self) -> bool:
        """Whether the up cards open this street, and its first bet is still to come."""
        is_first_turn = not self.discarding and type(self.log[-1]) is not Acted
        by_cards = self.game.streets[self.betting.street].opener != "position"
        return self.to_act is not None and is_first_turn and by_cards

    def boards(self) -> tuple[Cards, ...]:
        return self.board, *self.other_boards

    def add_to_other_board(self, board: int, street: str, cards: Cards) -> None:
        others = list(self.other_boards)
        others[board - 1] += cards
        self.other_boards = tuple(others)
        self.log.append(BoardDealt(len(self.log) + 1, street, cards, board))

    def boards_at_the_fork(self) -> tuple[Cards, ...]:
        """The cards of each board that all the runs share."""
        shared = [street.name for street in self.game.streets[: self.fork]]
        boards: list[Cards] = [()] * self.game.boards
        for event in self.log:
            if type(event) is BoardDealt and event.street in shared:
                boards[event.board] += event.cards
        return tuple(boards)

    def cards_of_a_run(self) -> list[int | None]:
        """Where each card of one run goes, the burnt ones included."""
        sizes = [street.board * self.game.boards for street in self.game.streets[self.fork :]]
        return [owner for size in sizes if size for owner in (BURN, *[BOARD] * size)]

    def final_sizes(self) -> tuple[int, int]:
        """How many cards a hole and a board have at the showdown."""
        layout, common = self.layout, self.has_common_card
        return layout.held[-1] - common, layout.board[-1] + common

    def showdown_so_far(self) -> RecordedShowdown:
        """Who has shown or mucked, and any rake but the game's, as a history would record it."""
        tabled = self.tabled or {}
        mucked = tuple(seat for seat in tabled if tabled[seat] is None)
        raked = {each.pot: each.amount for each in self.log if type(each) is Raked}
        pots = max(raked) + 1 if raked and self.game.rake is None else 0
        rake = tuple(raked.get(pot, 0) for pot in range(pots))
        return RecordedShowdown(tuple(tabled), mucked, rake=rake)

    def stacks(self) -> tuple[int | None, ...]:
        chips = self.betting.stacks.copy()
        for seat, taken in self.withdrawn:
            chips[seat] -= taken
        return self.lineup.where_known(chips)

    def is_waiting_to_open(self) -> bool:
        """Whether a live deal waits for cards that come before the first betting."""
        layout = self.layout
        to_come = () if self.wants is None else layout.steps[self.step :]
        return ("take_bets", layout.first_bet) in to_come

    def is_betting_over(self) -> bool:
        """Whether no decision is left, even if a history lacks the cards to finish the hand."""
        if self.to_act is not None or self.payoffs is not None:
            return self.to_act is None
        to_come = {kind for kind, _ in self.layout.steps[self.step :]}
        may_bet = len(self.betting.able) > 1
        return "take_discards" not in to_come and not ("take_bets" in to_come and may_bet)

    def holes_seen(self, seat: int | None, own: Cards) -> list[Cards]:
        """By seat, a plain game's hole cards that one seat has seen: its own, and those shown."""
        holes: list[Cards] = [()] * self.table_size()
        if self.to_act is None:
            for event in self.log:
                if isinstance(event, Shown | TurnedUp):
                    holes[event.seat] = event.cards
        if seat is not None:
            holes[seat] = own
        return holes


def next_card(public: PublicHand, dealer: Dealer, owners: Sequence[int | None]) -> Wanted:
    """The card at which the dealer has stopped, in a round of cards for these owners."""
    *before, owner = owners[: dealer.progress + 1]
    burn, reshuffle = before[-1:] == [BURN], dealer.has_just_reshuffled()
    if owner == BOARD:
        return Wanted("board", None, _boards(public)[before.count(BOARD)], True, burn, reshuffle)
    kind, street = public.layout.steps[public.step]
    face_up = kind == "deal_to_seats" and before.count(owner) >= public.game.streets[street].down
    return Wanted("seat", owner, None, face_up, burn, reshuffle)


def _boards(public: PublicHand) -> list[int]:
    """The board that gets each of the present step's board cards."""
    game, (kind, street) = public.game, public.layout.steps[public.step]
    if kind == "deal_to_seats":  # stud's common card
        return [0]
    first, streets = 0, game.streets[street : street + 1]
    if kind == "deal_other_runs":
        first, streets = len(public.boards()), game.streets[public.fork :]
    boards = range(first, first + game.boards)
    return [board for each in streets for board in boards for _ in range(each.board)]
