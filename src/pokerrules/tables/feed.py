"""A table's feed, which turns what happens at the table into its log of events.

A feed is in one of three states:

Off
    It logs nothing. It comes on when it is first read, or saved with events, and begins with an
    overview. No client can have had an event before then.

Up to date
    After each change, it logs how the table differs from what its clients show.

Behind
    That comparison costs as much as the play itself, so a feed that nobody is reading or saving
    puts it off. It keeps a *backlog*: a *still*, or copy, of the table after each deal, payout or
    change of seats, and the moves between those. Reading or saving brings it up to date.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Concatenate, ParamSpec, Protocol

from msgspec import structs

from pokerrules.cards.shuffle import Cards, Stream
from pokerrules.play.actions import Action
from pokerrules.play.engine import Public
from pokerrules.play.events import Event
from pokerrules.poker.pots import Pot
from pokerrules.tables.event_log import MAX_EVENTS, EventLog, PackedEvents, read_saved_events
from pokerrules.tables.events import Overview, Played, SeatChanged, SeatOverview, TableChanged

P = ParamSpec("P")

_MOVES_THAT_FILL = MAX_EVENTS // 2  # a move makes at least a Played and a TableChanged
_LONGEST_BACKLOG = 800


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


class Feed(EventLog):
    """A log that a table keeps filled, by calling :meth:`add` and the ``note`` methods.

    :param saved_events: as for ``Table``. With 0 the feed begins off.
    :param is_one_of_many: whether the table is a tournament's. A large field has no room for
        backlogs, so such a feed is never behind, and by default begins off.
    """

    def __init__(self, saved_events: int | None, is_one_of_many: bool) -> None:
        self.saved_events = count = read_saved_events(saved_events)
        super().__init__(MAX_EVENTS if count is None else count)
        self.is_on = not is_one_of_many if count is None else count > 0
        self._lost_events = False  # whether it was restored from a snapshot that had none

        # What a client that has had every event now shows.
        self.seats: list[SeatOverview | None] = []
        self._middle: Any = None  # a TableChanged, once there is an event
        self._played = 0  # how many of the latest deal's events have been passed on

        self._backlog: list[Watched | Action | Event] = []
        self._next_move = 0  # the place in its deal of the move that can follow the backlog
        self._may_put_off = not is_one_of_many
        self._last_read = -MAX_EVENTS  # the latest event's number, when it was last read or saved

    # What the table calls when something has happened.

    def add(
        self, kind: Callable[Concatenate[int, P], Event], *args: P.args, **kw: P.kwargs
    ) -> None:
        """Log an event that no comparison would find, such as a top-up."""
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

    # What the table calls to read, save and restore the log.

    def catch_up(self) -> None:
        """Turn any backlog into events. Call this before the feed is read or saved."""
        if self._backlog:
            self._play_backlog()
        self._last_read = self.number

    def restore(
        self,
        packed: PackedEvents | None,
        events: Sequence[Event],
        overview: Callable[[], Overview],
        played: int,
    ) -> None:
        """Go on from the saved events, if there are any. ``overview`` shows the table."""
        self.load(packed, events)
        self.is_on, self._last_read = self.number > 0, self.number
        self._lost_events = not self.is_on
        if self.is_on:
            self._go_on_from(overview(), played)

    # What a table, or a still of it, calls when it is asked to report.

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

    def _go_on_from(self, overview: Overview, played: int) -> None:
        self.seats = list(overview.seats)
        self._middle = TableChanged(*structs.astuple(overview)[:-1])
        self._played = played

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

    def _play_backlog(self) -> None:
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
        self._drop_oldest()
