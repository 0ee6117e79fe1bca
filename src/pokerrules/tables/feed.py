"""A table's bounded log of events, from which a client keeps its overview up to date."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Sequence
from itertools import islice
from typing import Any, Concatenate, ParamSpec, cast

from msgspec.structs import astuple, replace

from pokerrules.core.checks import whole
from pokerrules.core.errors import RulesError
from pokerrules.core.events import Event
from pokerrules.core.shuffle import Stream
from pokerrules.tables.events import Overview, Played, SeatChanged, TableChanged, TableEvent

P = ParamSpec("P")
MAX_EVENTS = 1000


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

    def restore(self, events: Sequence[Event], draw: Callable[[], Overview], played: int) -> None:
        """Go on from the saved events, if there are any. ``draw`` gives the restored table."""
        if len(events) > self.saved or (self.saved and not events):
            raise RulesError("its table's events are not as many as saved_events says")
        self._lost_events = not events
        if events:
            first = whole("an event's number", events[0].number, 1)
            if any(event.number != number for number, event in enumerate(events, first)):
                raise RulesError("its table's events are not numbered in order")
            self._events = deque(events, MAX_EVENTS)
            self._latest, self._played = draw(), played
