"""What a table tells its clients: an overview, and a feed of events that keep it up to date.

None of them holds a secret.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Sequence
from decimal import Decimal
from itertools import islice
from typing import TYPE_CHECKING, Any, Concatenate, Literal, ParamSpec, TypeAlias, cast

import msgspec
from msgspec.structs import astuple, replace

from pokerrules.cards.cards import Card
from pokerrules.cards.shuffle import Stream
from pokerrules.checks import whole
from pokerrules.errors import RulesError
from pokerrules.house.round import RoundEvent
from pokerrules.play.card_sources import Wanted
from pokerrules.play.events import Event
from pokerrules.poker.pots import Pot
from pokerrules.poker.snapshots import HandEvent

MAX_EVENTS = 1000


P = ParamSpec("P")

Status: TypeAlias = Literal["playing", "waiting", "sitting out", "leaving"]
if TYPE_CHECKING:
    Amount: TypeAlias = Any  # one table has only one of the two types, so a sum needs no cast
else:
    Amount = int | Decimal


class SeatOverview(msgspec.Struct, frozen=True):
    """A taken seat. Amounts are chips, or at a house table money."""

    player: str
    stack: Amount | None
    """What the player has, less what they have put into the deal in play; None with an outside
    wallet."""
    bet: Amount
    """What they have bet on this street, or at a house table the total of their stakes."""
    status: Status
    """As from :meth:`Table.status_of`. At a house table, whoever has no stakes to play sits out."""
    has_cards: bool
    """Whether they are in the deal in play, and have not folded."""
    stakes: dict[str, Decimal] = {}
    """At a house table, what is on each wager."""
    up_cards: tuple[Card, ...] = ()
    """The cards that they were dealt face up in the latest hand, even if they have folded."""
    discards: tuple[int, ...] = ()
    """How many cards they gave up at each of their turns to discard in the latest hand."""


class ShownHand(msgspec.Struct, frozen=True):
    """Cards that were shown in the latest deal, at the showdown or by choice."""

    seat: int | None
    """None for the dealer of a house game."""
    player: str | None
    """Who held them, even if that player has since left."""
    cards: tuple[Card, ...]
    description: str | None
    """The hand in words, for people to read; None if there are too few cards to make one."""


class _Middle(Event, frozen=True):
    """All of an overview but its seats."""

    game: str
    """The name of the latest deal's game, or of the first if there has been no deal."""
    next_game: str
    """The name of the next deal's game. It differs only in a :class:`Rotation`."""
    deals: int
    """How many hands or rounds have been dealt."""
    turn: int
    """What to send back with an action."""
    in_play: bool
    """Whether the latest deal is still being played."""
    to_act: int | None
    wants: Wanted | None
    """Where the next card goes, while a live deal waits for one."""
    board: tuple[Card, ...]
    """The latest deal's board, which stays until the next deal, as ``shown`` does."""
    other_boards: tuple[tuple[Card, ...], ...]
    """Its boards after the first: a double board's second, and then those of each further run."""
    shown: tuple[ShownHand, ...]
    pots: tuple[Pot, ...]
    """The pots of the hand in play, with this street's bets counted in."""
    button: int | None
    next_small_blind: int | None
    next_big_blind: int | None
    """The seat due to post it in the next hand, if nobody comes or goes; None if nobody is.

    A blind on the button counts as the big blind.
    """
    dealer: tuple[Card, ...]
    """At a house table, the dealer's cards that are face up."""
    meters: dict[str, Decimal]
    """At a house table, what each jackpot's meter shows."""


class Overview(_Middle, frozen=True, tag="overview"):
    """All that a spectator needs to draw a table. Its ``number`` is that of the latest event.

    It is also an event, which replaces whatever the client had.
    """

    seats: tuple[SeatOverview | None, ...]
    """Clockwise; None for an empty seat."""


class TableChanged(_Middle, frozen=True, tag="table-changed"):
    """These values replace the overview's own. At least one of them is new."""


class SeatChanged(Event, frozen=True, tag="seat-changed"):
    """One of the overview's seats is replaced."""

    seat: int
    now: SeatOverview | None


class Played(Event, frozen=True, tag="played"):
    """Something happened in the latest hand or round."""

    event: HandEvent | RoundEvent
    """That deal's own event, as a spectator sees it."""


class SatDown(Event, frozen=True, tag="sat-down"):
    """A player bought in at a cash or house table."""

    seat: int
    player: str
    amount: Amount | None
    """None for a player with an outside wallet."""


class ToppedUp(Event, frozen=True, tag="topped-up"):
    """A player added to their stack or bankroll."""

    seat: int
    player: str
    amount: Amount


class Left(Event, frozen=True, tag="left"):
    """A player left a cash or house table. A deal that they are in holds the seat until it ends."""

    seat: int
    player: str


TableEvent: TypeAlias = Overview | TableChanged | SeatChanged | Played | SatDown | ToppedUp | Left


def read_saved_events(count: int) -> int:
    return whole("saved_events", count, 0, MAX_EVENTS)


class Feed:
    """Finds its events by comparing each overview with the last, so it can miss no change.

    That costs more than the play itself, so a feed starts only when it is first read, unless
    snapshots are to hold its events.

    :param saved: how many of the latest events a snapshot holds.
    """

    def __init__(self, saved: int) -> None:
        self.saved = read_saved_events(saved)
        self.is_on = saved > 0
        self._events: deque[Event] = deque(maxlen=MAX_EVENTS)
        self._latest: Overview | None = None
        self._played = 0  # how many of the latest deal's events have been passed on
        self._lost_events = False

    def add(
        self, kind: Callable[Concatenate[int, P], Event], *args: P.args, **kw: P.kwargs
    ) -> None:
        if self.is_on:
            self._events.append(kind(self._events[-1].number + 1, *args, **kw))

    def update(self, new: Overview, played: Sequence[Event]) -> Overview:
        """Log whatever has changed, and return the overview.

        :param new: the table as it is now, with any number.
        :param played: the latest deal's events, as a spectator sees them.
        """
        old = self._latest
        if old is None:
            # A client may still hold a number from before a restore. No new event may reuse it.
            first = 2**50 + Stream().below(2**50) if self._lost_events else 1
            self._events.append(replace(new, number=first))
            self.is_on = True
        else:
            for event in played[self._played if new.deals == old.deals else 0 :]:
                self.add(Played, cast("Any", event))
            for seat, (before, now) in enumerate(zip(old.seats, new.seats, strict=True)):
                if before != now:
                    self.add(SeatChanged, seat, now)
            if (middle := astuple(new)[1:-1]) != astuple(old)[1:-1]:
                self.add(TableChanged, *middle)
        self._played = len(played)
        self._latest = replace(new, number=self._events[-1].number)
        return self._latest

    def since(self, number: int) -> tuple[Event, ...] | None:
        """The events after this one; None if the log does not hold them all."""
        start = number + 1 - self._events[0].number
        is_held = 0 <= start <= len(self._events)
        return tuple(islice(self._events, start, None)) if is_held else None

    def to_wire(self) -> tuple[TableEvent, ...]:
        events = tuple(self._events)[-self.saved :] if self.saved else ()
        return cast("tuple[TableEvent, ...]", events)

    def restore(
        self, events: Sequence[Event], overview: Callable[[], Overview], played: int
    ) -> None:
        """Go on from the saved events, if there are any. ``overview`` shows the table."""
        if len(events) > self.saved or (self.saved and not events):
            raise RulesError("its table's events are not as many as saved_events says")
        self._lost_events = not events
        if events:
            first = whole("an event's number", events[0].number, 1)
            if any(event.number != number for number, event in enumerate(events, first)):
                raise RulesError("its table's events are not numbered in order")
            self._events = deque(events, MAX_EVENTS)
            self._latest, self._played = overview(), played
