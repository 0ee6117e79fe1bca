"""A table's feed: its latest events in order, and the form in which snapshots keep them."""

from __future__ import annotations

import zlib
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import Any, Concatenate, ParamSpec, Protocol, cast

from msgspec import structs

from pokerrules.cards.shuffle import Cards, Stream
from pokerrules.checks import whole
from pokerrules.errors import FormatError, RulesError
from pokerrules.play import wire
from pokerrules.play.actions import Action
from pokerrules.play.engine import Public
from pokerrules.play.events import Event
from pokerrules.poker.pots import Pot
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
# An event is 200 bytes of JSON, which a server would read and write on every request. So a snapshot
# that keeps more than _MOST_PLAIN holds compressed blocks, which are opened only for a client.
_MOST_PLAIN = 100
_BLOCK = 50  # events 1 to 50 make a block, then 51 to 100, and so on
_STEP = 10  # the latest block grows by so many, so that most saves compress nothing
_LARGEST_BLOCK = 2**24  # bytes of JSON
_MOVES_THAT_FILL = MAX_EVENTS // 2  # a move makes at least a Played and a TableChanged
_LONGEST_BACKLOG = 800


def read_saved_events(count: int | None) -> int | None:
    return None if count is None else whole("saved_events", count, 0, MAX_EVENTS)


class EventBlock(wire.Wire, frozen=True, gc=False):
    """The events numbered ``first`` to ``last``, as a JSON array that zlib has compressed.

    ``check`` is the CRC-32 of ``packed``, so that damage is found without unpacking it.
    """

    first: int
    last: int
    packed: bytes
    check: int

    @classmethod
    def of(cls, events: Sequence[Event], earlier: EventBlock | None) -> EventBlock:
        """A block of these events, after those of an unfinished block if there is one."""
        first, text = events[0].number, wire.to_bytes(events)
        if earlier is not None:
            first, text = earlier.first, b"%b,%b" % (earlier.text()[:-1], text[1:])
        # An unfinished block is soon packed again, so it takes the quickest level.
        packed = zlib.compress(text, 1 if events[-1].number % _BLOCK else 6)
        return cls(first, events[-1].number, packed, zlib.crc32(packed))

    def text(self) -> bytes:
        try:
            return zlib.decompressobj().decompress(self.packed, _LARGEST_BLOCK)
        except zlib.error:
            raise FormatError("the table's saved events are damaged") from None

    def unpack(self) -> list[Event]:
        with wire.restoring("table"):
            events: list[Event] = wire.parse(self.text(), list[TableEvent])
            _check_numbers(events, self.first, self.last)
        return events


class Watched(Protocol):
    """A table, as its feed sees it."""

    def report_to(self, feed: Feed) -> None:
        """Call :meth:`Feed.update` with what the table looks like."""

    def report_move_to(self, feed: Feed) -> None:
        """Tell the feed what the latest move changed. The next player is to act."""

    def still(self) -> Watched:
        """A copy whose overview nothing that happens at the table can change."""

    def replay(self, move: Action) -> None:
        """Play a move on a still."""


class Feed:
    """Finds its events by comparing what the table looks like with what it last looked like.

    That costs nearly as much as the play itself, so a feed that nobody reads or saves puts it off.
    It then keeps a *backlog*: a still of the table after each deal, payout or change of seats, and
    the moves between those.

    :param saved_events: as for ``Table``.
    :param is_one_of_many: whether the table is a tournament's. A large field has no room for
        backlogs, so by default such a feed starts when it is first read or saved. No client can
        have had an event before then.
    """

    def __init__(self, saved_events: int | None, is_one_of_many: bool) -> None:
        self.saved_events = count = read_saved_events(saved_events)
        self.saved = MAX_EVENTS if count is None else count  # how many a snapshot holds
        self.is_on = not is_one_of_many if count is None else count > 0
        self.number = 0  # of the latest event
        self._events: list[Event] = []  # the latest, with some to spare
        # What a client that has had every event now shows.
        self.seats: list[SeatOverview | None] = []
        self._middle: Any = None  # a TableChanged, once the feed has started
        self._played = 0  # how many of the latest deal's events have been passed on
        self._blocks: list[EventBlock] = []  # oldest first. After a restore, _events follows them
        self._lost_events = False
        self._may_put_off = not is_one_of_many
        self._last_read = -MAX_EVENTS  # the latest event's number, when it was last read or saved
        self._backlog: list[Watched | Action | Event] = []
        self._next_move = 0  # the place in its deal of the move that can follow the backlog

    def add(
        self, kind: Callable[Concatenate[int, P], Event], *args: P.args, **kw: P.kwargs
    ) -> None:
        if self._backlog:
            self._backlog.append(kind(0, *args, **kw))
        elif self.is_on:
            self.number += 1
            self._events.append(kind(self.number, *args, **kw))

    def note(self, table: Watched, moves: int) -> None:
        """Note the table as it is now, when its latest deal has had so many moves."""
        if self._backlog or (self._may_put_off and self.number > self._last_read + MAX_EVENTS):
            self._next_move = moves + 1
            self._put_off(table.still())
        else:
            table.report_to(self)

    def note_seat(self, seat: int, now: SeatOverview) -> None:
        """Like :meth:`note`, when only one seat has changed. With a backlog, it is in no deal."""
        if self._backlog:
            self._put_off(SeatChanged(0, seat, now))
        else:
            self.change_seat(seat, now)
            self._drop_oldest()

    def note_move(self, table: Watched, moves: Sequence[Action]) -> None:
        """Like :meth:`note`, when only the deal has changed and it awaits an action."""
        if not self._backlog:
            table.report_move_to(self)
        elif len(moves) == self._next_move:
            self._backlog.append(moves[-1])
            self._next_move += 1
        else:  # it was a live dealer's card
            self.note(table, len(moves))

    def catch_up(self) -> None:
        """Turn any backlog into events. Call this before the feed is read or saved."""
        backlog, self._backlog = self._backlog, []
        still: Any = None  # a backlog begins with one
        for entry in backlog:
            if isinstance(entry, Action):
                still.replay(entry)
                still.report_move_to(self)
            elif isinstance(entry, SeatChanged):
                self.change_seat(entry.seat, entry.now)
            elif isinstance(entry, Event):
                self.number += 1
                self._events.append(structs.replace(entry, number=self.number))
            else:
                still = entry
                still.report_to(self)
        self._last_read = self.number
        self._drop_oldest()

    def update(self, new: Overview, played: Sequence[Event]) -> None:
        """Log whatever has changed.

        :param new: the table as it is now, with any number.
        :param played: the latest deal's events, as a spectator sees them.
        """
        if self._middle is None:
            # A client may still hold a number from before a restore. No new event may reuse it.
            self.number = 2**50 + Stream().below(2**50) if self._lost_events else 1
            self._events.append(structs.replace(new, number=self.number))
            self.is_on = True
            return self._go_on_from(new, len(played))
        if new.deals != self._middle.deals:
            self._played = 0
        self.pass_on(played)
        for seat, now in enumerate(new.seats):
            self.change_seat(seat, now)
        if (middle := structs.astuple(new)[1:-1]) != structs.astuple(self._middle)[1:]:
            self.number += 1
            self._middle = TableChanged(self.number, *middle)
            self._events.append(self._middle)
        self._drop_oldest()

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

    def pass_turn(
        self,
        turn: int,
        deal: Public,
        other_boards: tuple[Cards, ...],
        pots: tuple[Pot, ...],
        dealer: Cards,
    ) -> None:
        """Log who is to act after a move, and the other fields that a move can change."""
        self.number += 1
        self._middle = structs.replace(
            self._middle,
            number=self.number,
            turn=turn,
            to_act=deal.to_act,
            wants=None,
            board=deal.board,
            other_boards=other_boards,
            pots=pots,
            dealer=dealer,
        )
        self._events.append(self._middle)

    def since(self, number: int) -> tuple[Event, ...] | None:
        """The events after this one; None if the log does not hold them all."""
        if self._backlog:
            self.catch_up()
        self._last_read = self.number
        wanted, events = self.number - number, self._events
        if not 0 <= wanted <= MAX_EVENTS:
            return None
        if wanted <= len(events):
            return tuple(events[len(events) - wanted :])
        blocks, at_hand = self._blocks, self.number - len(events) + 1
        if not blocks or number + 1 < blocks[0].first:
            return None
        older = [
            block.unpack() for block in blocks if number < block.last and block.first < at_hand
        ]
        return (*(e for block in older for e in block if number < e.number < at_hand), *events)

    def to_wire(self) -> tuple[tuple[EventBlock, ...], tuple[TableEvent, ...]]:
        """What a snapshot holds: blocks, and the plain events after them. Catch up first."""
        plain = self.saved
        if plain > _MOST_PLAIN:
            plain = self.number % _STEP
            self._pack(self.number - plain)
        return tuple(self._blocks), cast("Any", tuple(self._events[-plain:] if plain else ()))

    def restore(
        self,
        blocks: Sequence[EventBlock],
        events: Sequence[Event],
        overview: Callable[[], Overview],
        played: int,
    ) -> None:
        """Go on from the saved events, if there are any. ``overview`` shows the table."""
        is_too_many = len(events) > self.saved or len(blocks) * _BLOCK > self.saved + 2 * _BLOCK
        is_empty = not events and not blocks
        if is_too_many or (self.saved and is_empty) or (blocks and self.saved <= _MOST_PLAIN):
            raise RulesError("its table's events are not as many as saved_events says")
        self._backlog, self._lost_events = [], is_empty
        if is_empty:
            return
        for block in blocks:
            is_in_place = 0 < block.first <= block.last <= _end_of_block(block.first)
            if not is_in_place or zlib.crc32(block.packed) != block.check:
                raise RulesError("its table's earlier events are damaged")
        if any(not a.last == b.first - 1 == _end_of_block(a.last) for a, b in pairwise(blocks)):
            raise RulesError("its table's earlier events are damaged")
        first = whole("an event's number", blocks[-1].last + 1 if blocks else events[0].number, 1)
        self.number = self._last_read = first + len(events) - 1
        _check_numbers(events, first, self.number)
        self._events, self._blocks, self.is_on = list(events), list(blocks), True
        self._go_on_from(overview(), played)

    def _drop_oldest(self) -> None:
        del self._events[: -MAX_EVENTS - _BLOCK]  # the spare ones keep the oldest block whole

    def _put_off(self, entry: Watched | Event) -> None:
        """Add to the backlog. A long one forgets whatever the log would drop anyway."""
        self._backlog.append(entry)
        if len(self._backlog) <= _LONGEST_BACKLOG:
            return
        moves = 0
        for place in range(len(self._backlog) - 1, 0, -1):
            if isinstance(earlier := self._backlog[place], Action):
                moves += 1
            elif moves >= _MOVES_THAT_FILL and not isinstance(earlier, Event):
                del self._backlog[:place]
                return
        self.catch_up()

    def _go_on_from(self, overview: Overview, played: int) -> None:
        self.seats = list(overview.seats)
        self._middle = TableChanged(*structs.astuple(overview)[:-1])
        self._played = played

    def _pack(self, last: int) -> None:
        """Bring the blocks up to this event, and drop those that a snapshot does not need."""
        start = _end_of_block(self.number - self.saved + 1) - _BLOCK + 1
        self._blocks = blocks = [block for block in self._blocks if block.last >= start]
        at_hand = self.number - len(self._events) + 1
        start = blocks[-1].last + 1 if blocks else max(start, at_hand)
        while start <= last:
            end = min(_end_of_block(start), last)
            unfinished = blocks.pop() if blocks and blocks[-1].last % _BLOCK else None
            blocks.append(
                EventBlock.of(self._events[start - at_hand : end + 1 - at_hand], unfinished)
            )
            start = end + 1


def _end_of_block(number: int) -> int:
    """The last event of this one's block: 50 for any from 1 to 50."""
    return number + -number % _BLOCK


def _check_numbers(events: Iterable[Event], first: int, last: int) -> None:
    if [event.number for event in events] != list(range(first, last + 1)):
        raise RulesError("its table's events are not numbered in order")
