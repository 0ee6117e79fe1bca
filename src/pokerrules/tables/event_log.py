"""A table's latest events in order, and the form in which snapshots keep them.

An event is 200 bytes of JSON, which a server would parse and write again on every request. So a
snapshot holds a long log as text, mostly compressed. That passes from one snapshot to the next
unread, unless a client asks for its events.
"""

from __future__ import annotations

import math
import zlib
from base64 import b64decode, b64encode
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from pokerrules.checks import whole
from pokerrules.errors import FormatError, RulesError
from pokerrules.play import wire
from pokerrules.play.events import Event
from pokerrules.tables.events import TableEvent

MAX_EVENTS = 1000
_MOST_PLAIN = 100  # a snapshot that keeps no more events than this does not pack them
_BLOCK = 50  # events 1 to 50 make a block, then 51 to 100, and so on
_LARGEST_BLOCK = 2**24  # bytes of JSON


def read_saved_events(count: int | None) -> int | None:
    return None if count is None else whole("saved_events", count, 0, MAX_EVENTS)


class PackedEvents(wire.Wire, frozen=True):
    """The events numbered ``first`` to ``last``, as lines of JSON.

    A block ends at each multiple of 50, and is compressed with zlib and written in base64. ``rest``
    has the lines after the last block. ``check`` is the CRC-32 of ``first``, the blocks and
    ``rest``, joined by spaces.
    """

    first: int
    last: int
    blocks: tuple[str, ...]
    rest: str
    check: int


class EventLog:
    """Events that are numbered in order.

    :param saved: how many of the latest a snapshot holds.
    """

    def __init__(self, saved: int) -> None:
        self.saved = saved
        self.number = 0  # of the latest event
        self._events: list[Event] = []  # the latest. After a restore, the others are only packed
        self._packed: PackedEvents | None = None  # as the latest snapshot has them

    def since(self, number: int) -> tuple[Event, ...] | None:
        """The events after this one; None if the log does not hold them all."""
        wanted, events, packed = self.number - number, self._events, self._packed
        if not 0 <= wanted <= MAX_EVENTS:
            return None
        if wanted <= len(events):
            return tuple(events[len(events) - wanted :])
        if packed is None or number + 1 < packed.first:
            return None
        return (*_unpack(packed, number + 1)[: wanted - len(events)], *events)

    def to_wire(self) -> tuple[PackedEvents | None, tuple[Any, ...]]:
        """What a snapshot holds: either packed events or plain ones."""
        if self.saved <= _MOST_PLAIN:
            return None, tuple(self._events[-self.saved :] if self.saved else ())
        self._pack()
        return self._packed, ()

    def load(self, packed: PackedEvents | None, events: Sequence[Event]) -> None:
        """Replace the log with what :meth:`to_wire` gave, unless that is damaged."""
        if packed is None:
            if len(events) > self.saved or (self.saved and not events):
                raise RulesError("its table's events are not as many as saved_events says")
            first = events[0].number if events else 1
            last = first + len(events) - 1
            _check_numbers(events, first, last)
        else:
            first, last = packed.first, packed.last
            if events or self.saved <= _MOST_PLAIN or last - first >= self.saved + 2 * _BLOCK:
                raise RulesError("its table's events are not as many as saved_events says")
            _check_packed(packed)
        whole("an event's number", first, 1)
        self.number, self._events, self._packed = last, list(events), packed

    def _drop_oldest(self) -> None:
        del self._events[: -MAX_EVENTS - _BLOCK]  # the spare ones keep the oldest block whole

    def _pack(self) -> None:
        """Pack the new events, and drop the blocks that a snapshot does not need."""
        old, oldest = self._packed, self.number - len(self._events) + 1
        if old is None or old.last + 1 < oldest:  # there is nothing to go on from
            old = PackedEvents(oldest, oldest - 1, (), "", _checksum(oldest, (), ""))
        first, blocks, rest, check = old.first, old.blocks, old.rest, old.check
        for event in self._events[old.last + 1 - oldest :]:
            line = wire.to_bytes(event) + b"\n"
            rest, check = rest + line.decode(), zlib.crc32(line, check)
            if not event.number % _BLOCK:
                blocks, rest = (*blocks, b64encode(zlib.compress(rest.encode())).decode()), ""
                blocks = blocks[-math.ceil(self.saved / _BLOCK) :]
                first = max(first, event.number - len(blocks) * _BLOCK + 1)
                check = _checksum(first, blocks, rest)
        self._packed = PackedEvents(first, self.number, blocks, rest, check)


def _block_of(number: int) -> int:
    """Which block an event is in: 0 for any from 1 to 50."""
    return (number - 1) // _BLOCK


def _checksum(first: int, blocks: Sequence[str], rest: str) -> int:
    return zlib.crc32(" ".join([str(first), *blocks, rest]).encode())


def _open(block: str) -> bytes:
    reader = zlib.decompressobj()
    with suppress(zlib.error, ValueError):
        text = reader.decompress(b64decode(block), _LARGEST_BLOCK)
        if reader.eof:  # or else it is cut short, or too large
            return text
    raise FormatError("the table's saved events are damaged")


def _unpack(packed: PackedEvents, first: int) -> list[Event]:
    """The events from this one to the last. Only their own lines are parsed."""
    blocks = packed.blocks[_block_of(first) - _block_of(packed.first) :]
    text = b"".join([*map(_open, blocks), packed.rest.encode()])
    count = packed.last - first + 1
    wanted = text.removesuffix(b"\n").rsplit(b"\n", count)[-count:]
    with wire.restoring("table"):
        events: list[Event] = wire.parse(b"[%b]" % b",".join(wanted), list[TableEvent])
        _check_numbers(events, first, packed.last)
    return events


def _check_packed(packed: PackedEvents) -> None:
    first, last, blocks = packed.first, packed.last, packed.blocks
    lines = last - max(first - 1, last - last % _BLOCK)  # those after the last block
    if (
        first > last
        or (len(blocks), packed.rest.count("\n")) != (last // _BLOCK - _block_of(first), lines)
        or packed.check != _checksum(first, blocks, packed.rest)
    ):
        raise RulesError("its table's saved events are damaged")


def _check_numbers(events: Sequence[Event], first: int, last: int) -> None:
    if [event.number for event in events] != list(range(first, last + 1)):
        raise RulesError("its table's events are not numbered in order")
