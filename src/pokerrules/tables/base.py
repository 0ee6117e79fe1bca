"""The public methods that the kinds of table share. A table keeps its state in a ``Seating``."""

from __future__ import annotations

import copy
from typing import Generic, Self

from pokerrules.cards.cards import Card
from pokerrules.checks import instance, whole
from pokerrules.errors import RulesError
from pokerrules.play.actions import Action
from pokerrules.play.card_sources import Wanted
from pokerrules.play.events import Event
from pokerrules.play.state import public_of
from pokerrules.poker import Hand, HandView
from pokerrules.poker.engine import PublicHand
from pokerrules.poker.lineup import MAX_RUNS
from pokerrules.tables.events import Overview, ShownHand
from pokerrules.tables.poker_seating import PokerSeating
from pokerrules.tables.seating import S, Seating


class BaseTable(Generic[S]):
    """Named players in seats, who play one hand or round at a time."""

    _seating: Seating[S]

    @property
    def players(self) -> tuple[str | None, ...]:
        """Who has each seat, clockwise; None for an empty one."""
        return self._seating.players

    @property
    def deals(self) -> int:
        """How many hands or rounds have been dealt here, the one in play included."""
        return self._seating.deals

    @property
    def turn(self) -> int:
        """A number that grows with every deal and action, and that a snapshot keeps.

        Send it to a client, and pass it back to :meth:`act`, so that no request plays twice.
        """
        return self._seating.turn

    @property
    def wants(self) -> Wanted | None:
        """Where the next card goes while a live deal waits for one, and otherwise None."""
        return self._seating.wants

    def supply(self, card: Card | str | int, *, turn: int | None = None) -> tuple[Event, ...]:
        """Give the live deal its next card, as :meth:`pokerrules.State.supply` does.

        :param turn: as for :meth:`act`. A card does not move the turn, so this stops only a card
            that was meant for an earlier deal, or was scanned before the latest action.
        """
        if turn is not None:
            self._seating.check_turn(turn)
        if (state := self._seating.in_play) is None:
            raise RulesError(f"no {self._seating.noun} is in play", code="no-card-wanted")
        return state.supply(card)

    def overview(self) -> Overview:
        """All that a spectator needs to draw the table. It is safe to broadcast."""
        return self._seating.overview()

    def events_since(self, number: int) -> tuple[Event, ...]:
        """The table's events whose number is higher than this. They are safe to broadcast.

        The log holds the latest 1,000. If it cannot go on from ``number``, the answer is one
        event: the :meth:`overview`. Unless the table has ``saved_events``, the log starts at the
        first call of either method, and again after a restore.
        """
        number, overview = whole("number", number), self.overview()
        events = self._seating.feed.since(number)
        return (overview,) if events is None else events

    def seat_of(self, player: str) -> int:
        """A player's seat.

        :raises RulesError: if they are not at this table.
        """
        return self._seating.find(player)[0]

    def act(self, player: str, action: Action | str, *, turn: int) -> tuple[Event, ...]:
        """Take a player's turn, and return the new events as a spectator sees them.

        :param turn: the table's :attr:`turn` when the player chose. If play has moved on since, the
            request is late or is a repeat, and is refused.
        :raises IllegalAction: if it is not their turn, or the action is not allowed.
        """
        self._seating.check_turn(turn)
        seat = self.seat_of(player)
        return self._seating.awaiting_action().act(action, seat=seat)

    def time_out(self, player: str, *, turn: int) -> tuple[Event, ...]:
        """Take the turn of a player who ran out of time: check if that is free, or else fold.

        Where neither is allowed, this posts stud's bring-in, stands pat, discards the first cards
        held if some must go, or makes a house game's smallest bet.

        :param turn: as for :meth:`act`. It stops a late timer from taking the player's next turn.
        :raises IllegalAction: if it is not their turn.
        """
        self._seating.check_turn(turn)
        action = self._seating.passive_action(self._seating.awaiting_action())
        return self.act(player, action, turn=turn)

    def __copy__(self) -> Self:
        return copy.deepcopy(self)  # two tables cannot share one deal

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self._seating.summary()}>"


class PokerTable(BaseTable[Hand]):
    """A table that deals poker hands."""

    _seating: PokerSeating

    @property
    def hand(self) -> Hand | None:
        """The hand in play; None between hands. The table pays it out as soon as it ends."""
        return self._seating.in_play

    @property
    def stacks(self) -> tuple[int | None, ...]:
        """Each seat's chips, less what it has put into the hand in play; None for an empty seat.

        Chips that a player took away on leaving in mid-hand are not counted, here or in a view.
        """
        return self._seating.stacks()

    @property
    def button(self) -> int | None:
        """The button's seat in the latest hand, or else the coming one; None until it is drawn.

        In stud it is the last seat.
        """
        return self._seating.shown_button

    @property
    def button_draw(self) -> tuple[Card | None, ...] | None:
        """The card that each seat drew for the first button; None if there has been no draw."""
        return self._seating.button_cards

    def prefer(self, player: str, *, muck: bool | None = None, runs: int | None = None) -> None:
        """Set a player's standing wishes, which apply from the next hand. None changes nothing.

        :param muck: whether to keep their hand unseen when it is already beaten at the showdown.
            Every hand is still shown after an all-in.
        :param runs: how many times, up to 3, they agree to run the board after an all-in. The least
            among the players still in applies. A tournament allows only 1.
        """
        _, occupant = self._seating.find(player)
        muck = occupant.mucks if muck is None else instance("muck", muck, bool)
        runs = occupant.runs if runs is None else whole("runs", runs, 1, MAX_RUNS)
        if runs > 1 and not self._seating.may_run_twice:
            raise RulesError("a tournament runs the board only once")
        occupant.mucks, occupant.runs = muck, runs

    def show(self, player: str, *, turn: int) -> ShownHand:
        """Show everyone a player's cards from the hand that has just ended, even folded ones.

        They stay in the :meth:`overview` until the next deal. The hand's views do not change.

        :param turn: as for :meth:`act`. It stops a late request from showing the next hand.
        :raises RulesError: if a hand is in play, or the player was not dealt into the last.
        """
        self._seating.check_turn(turn)
        return self._seating.show(player)

    def view(self, player: str | None, *, since: int = 0) -> HandView | None:
        """What a player may know of the hand in play, or else of the last; None before the first.

        Pass None for a spectator's view. A player who was not dealt in gets that view too.

        :param since: keep only the events whose number is higher than this.
        """
        seating = self._seating
        seat = seating.viewer_seat(player)
        if seating.latest is None:
            return None
        view = seating.latest.view(seat, since=since)
        public: PublicHand = public_of(view)
        public.withdrawn = tuple((s, each.taken) for s, each in seating.seated() if each.taken)
        return view
