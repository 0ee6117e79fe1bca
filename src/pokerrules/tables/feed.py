"""A table's feed: its latest events in order, and the form in which snapshots keep them."""

from __future__ import annotations

import zlib
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from itertools import islice, pairwise
from typing import Any, Concatenate, ParamSpec, Protocol, cast

from msgspec import structs

from pokerrules.cards.shuffle import Stream
from pokerrules.checks import whole
from pokerrules.errors import FormatError, RulesError
from pokerrules.play import wire
from pokerrules.play.actions import Action
from pokerrules.play.events import Event
from pokerrules.tables.events import (
    Overview,
    Played,
    SeatChanged,
    SeatOverview,
    TableChanged,
    TableEvent,
)

P = ParamSpec("P")

MAX_EVENTS = 1000
# A thousand events are 200 KB of JSON, which a server would read and write on every request. So a
# snapshot that keeps more than _MOST_PLAIN holds the older ones in compressed blocks. Each block is
# packed once, and is opened only for a client that is so far behind.
_MOST_PLAIN = 100
_BLOCK = 50  # events 1 to 50 make a block, then 51 to 100, and so on
_LARGEST_BLOCK = 2**24  # bytes of JSON
_MOVES_THAT_FILL = MAX_EVENTS // 2  # a move makes at least a Played and a TableChanged
_LONGEST_BACKLOG = 800


def read_saved_events(count: int) -> int:
    return whole("saved_events", count, 0, MAX_EVENTS)


class EventBlock(wire.Wire, frozen=True, gc=False):
    """The events numbered ``first`` to ``last``, as a JSON array that zlib has compressed.

    ``check`` is the CRC-32 of ``packed``, so that damage is found without unpacking it.
    """

    first: int
    last: int
    packed: bytes
    check: int

    @classmethod
    def of(cls, events: Sequence[Event]) -> EventBlock:
        packed = zlib.compress(wire.to_bytes(events))
        return cls(events[0].number, events[-1].number, packed, zlib.crc32(packed))

    def unpack(self) -> list[Event]:
        try:
            text = zlib.decompressobj().decompress(self.packed, _LARGEST_BLOCK)
        except zlib.error:
            raise FormatError("the table's saved events are damaged") from None
        with wire.restoring("table"):
            events: list[Event] = wire.parse(text, list[TableEvent])
            _check_numbers(events, self.first, self.last)
        return events


class Still(Protocol):
    """A copy of a table at one moment, which the feed may play on."""

    def report_to(self, feed: Feed) -> None:
        """Call :meth:`Feed.update` with what the table looks like."""

    def replay_to(self, feed: Feed, move: Action) -> None:
        """Play a move after which the next player is to act, and tell the feed what changed."""


class Feed:
    """Finds its events by comparing what the table looks like with what it last looked like.

    That costs more than the play itself, so it waits until the events are read or saved. Until
    then it keeps a *backlog*: a still of the table after each deal, payout or change of seats, and
    the moves between those. A feed that no snapshot is to hold starts only when it is first read.

    :param saved: how many of the latest events a snapshot holds.
    """

    def __init__(self, saved: int) -> None:
        self.saved = read_saved_events(saved)
        self.is_on = saved > 0
        self.number = 0  # of the latest event
        self._backlog: list[Still | Action | Event] = []
        self._still: Still | None = None  # the latest that has left the backlog
        self._next_move = 0  # the place in its deal of the move that can follow; 0 if none can
        # What a client that has had every event now shows.
        self.seats: list[SeatOverview | None] = []
        self.middle: Any = None  # a TableChanged, once the feed has started
        # The spare room keeps the oldest block whole until it is no longer wanted.
        self._events: deque[Event] = deque(maxlen=MAX_EVENTS + _BLOCK)
        self._blocks: list[EventBlock] = []  # oldest first. After a restore, _events follows them
        self._played = 0  # how many of the latest deal's events have been passed on
        self._lost_events = False

    def add(
        self, kind: Callable[Concatenate[int, P], Event], *args: P.args, **kw: P.kwargs
    ) -> None:
        if self.is_on:
            self._backlog.append(kind(0, *args, **kw))

    def add_still(self, still: Still, moves: int) -> None:
        """Note the table as it is now, when its latest deal has had so many moves."""
        self._backlog.append(still)
        self._next_move = moves + 1
        if len(self._backlog) > _LONGEST_BACKLOG:
            self._shorten_backlog()

    def add_move(self, moves: Sequence[Action]) -> bool:
        """Note the last of a deal's moves. False if the backlog does not lead up to it."""
        if not len(moves) == self._next_move > 0:
            return False
        self._backlog.append(moves[-1])
        self._next_move += 1
        return True

    def catch_up(self) -> None:
        """Turn the backlog into events."""
        backlog, self._backlog = self._backlog, []
        for entry in backlog:
            if isinstance(entry, Action):
                assert self._still is not None
                self._still.replay_to(self, entry)
            elif isinstance(entry, Event):
                self.number += 1
                self._events.append(structs.replace(entry, number=self.number))
            else:
                self._still = entry
                entry.report_to(self)

    def update(self, new: Overview, played: Sequence[Event]) -> None:
        """Log whatever has changed.

        :param new: the table as it is now, with any number.
        :param played: the latest deal's events, as a spectator sees them.
        """
        if self.middle is None:
            # A client may still hold a number from before a restore. No new event may reuse it.
            self.number = 2**50 + Stream().below(2**50) if self._lost_events else 1
            self._events.append(structs.replace(new, number=self.number))
            self.is_on = True
            return self._go_on_from(new, len(played))
        if new.deals != self.middle.deals:
            self._played = 0
        self.pass_on(played)
        for seat, now in enumerate(new.seats):
            self.change_seat(seat, now)
        if (middle := structs.astuple(new)[1:-1]) != structs.astuple(self.middle)[1:]:
            self.change_middle(TableChanged(self.number + 1, *middle))

    def pass_on(self, played: Sequence[Any]) -> Sequence[Event]:
        """Log and return those of the latest deal's events that are new."""
        news, self._played = played[self._played :], len(played)
        for event in news:
            self.number += 1
            self._events.append(Played(self.number, event))
        return news

    def change_seat(self, seat: int, now: SeatOverview | None) -> None:
        if now != self.seats[seat]:
            self.seats[seat] = now
            self.number += 1
            self._events.append(SeatChanged(self.number, seat, now))

    def change_middle(self, event: TableChanged) -> None:
        """The event must have the next number."""
        self.number, self.middle = event.number, event
        self._events.append(event)

    def since(self, number: int) -> tuple[Event, ...] | None:
        """The events after this one; None if the log does not hold them all."""
        self.catch_up()
        at_hand = self._events[0].number
        oldest = min(at_hand, self._blocks[0].first) if self._blocks else at_hand
        if not max(oldest - 1, self.number - MAX_EVENTS) <= number <= self.number:
            return None
        wanted = [block for block in self._blocks if number < block.last < at_hand]
        older = [event for block in wanted for event in block.unpack() if event.number > number]
        after = wanted[-1].last if wanted else number
        return (*older, *self._between(after + 1, self.number))

    def to_wire(self) -> tuple[tuple[EventBlock, ...], tuple[TableEvent, ...]]:
        """The blocks that a snapshot holds, and the plain events that follow them."""
        if not self.saved:
            return (), ()
        self.catch_up()
        first = max(self.number - self.saved + 1, 1)
        if self.saved > _MOST_PLAIN:
            self._pack(first)
            first = self._blocks[-1].last + 1 if self._blocks else first
        return tuple(self._blocks), cast(
            "tuple[TableEvent, ...]", self._between(first, self.number)
        )

    def restore(
        self,
        blocks: Sequence[EventBlock],
        events: Sequence[Event],
        overview: Callable[[], Overview],
        played: int,
    ) -> None:
        """Go on from the saved events, if there are any. ``overview`` shows the table."""
        is_too_many = len(events) > self.saved or len(blocks) * _BLOCK > self.saved + _BLOCK
        if is_too_many or (self.saved and not events) or (blocks and self.saved <= _MOST_PLAIN):
            raise RulesError("its table's events are not as many as saved_events says")
        self._backlog, self._next_move, self._lost_events = [], 0, not events
        if not events:
            return
        first = whole("an event's number", events[0].number, 1)
        self.number = first + len(events) - 1
        _check_numbers(events, first, self.number)
        starts = [*(block.first for block in blocks), first]
        for block, (start, following) in zip(blocks, pairwise(starts), strict=True):
            is_in_place = 0 < start <= block.last == following - 1 == _end_of_block(start)
            if not is_in_place or zlib.crc32(block.packed) != block.check:
                raise RulesError("its table's earlier events are damaged")
        self._events += events
        self._blocks = list(blocks)
        self._go_on_from(overview(), played)

    def _shorten_backlog(self) -> None:
        """Forget whatever the log would drop anyway, since enough moves follow to fill it."""
        moves = 0
        for place in range(len(self._backlog) - 1, 0, -1):
            entry = self._backlog[place]
            if isinstance(entry, Action):
                moves += 1
            elif moves >= _MOVES_THAT_FILL and not isinstance(entry, Event):
                del self._backlog[:place]
                return
        self.catch_up()

    def __getstate__(self) -> dict[str, object]:
        self.catch_up()  # so that a pickle holds events, and no cards of earlier deals
        return self.__dict__ | {"_still": None, "_next_move": 0}

    def _go_on_from(self, overview: Overview, played: int) -> None:
        self.seats = list(overview.seats)
        self.middle = TableChanged(*structs.astuple(overview)[:-1])
        self._played = played

    def _between(self, first: int, last: int) -> tuple[Event, ...]:
        """Those of these events that are at hand, and not only in a block."""
        oldest = self._events[0].number
        return tuple(islice(self._events, max(first - oldest, 0), last + 1 - oldest))

    def _pack(self, first: int) -> None:
        """Keep a block for each event from this one on, but for those in the latest event's."""
        self._blocks = blocks = [block for block in self._blocks if block.last >= first]
        start = blocks[-1].last + 1 if blocks else _end_of_block(first) - _BLOCK + 1
        start = max(start, self._events[0].number)
        while (end := _end_of_block(start)) < self.number:
            blocks.append(EventBlock.of(self._between(start, end)))
            start = end + 1


def _end_of_block(number: int) -> int:
    """The last event of this one's block: 50 for any from 1 to 50."""
    return number + -number % _BLOCK


def _check_numbers(events: Iterable[Event], first: int, last: int) -> None:
    if [event.number for event in events] != list(range(first, last + 1)):
        raise RulesError("its table's events are not numbered in order")
