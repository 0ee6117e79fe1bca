"""The events of a tournament, and the log that numbers them. None of them holds a secret."""

from __future__ import annotations

from collections.abc import Callable
from decimal import Decimal
from typing import Concatenate, ParamSpec

import msgspec

from pokerrules.play.events import Event

P = ParamSpec("P")


class Standing(msgspec.Struct, frozen=True, gc=False):
    """Where a player finished.

    :ivar place: from 1. Players who tie all have the best of the places that they share.
    :ivar prize: the money for that place.
    """

    place: int
    player: str
    prize: Decimal


class LevelStarted(Event, frozen=True, tag="level-started"):
    """A level began, which also ends a break. It applies from each table's next hand.

    :ivar level: counted from 1.
    """

    level: int


class BreakStarted(Event, frozen=True, tag="break-started"):
    """A break began. Hands in play go on, but no new one is dealt until the next level.

    :ivar minutes: how long it lasts.
    """

    minutes: float


class DayEnded(Event, frozen=True, tag="day-ended"):
    """The levels' clock stopped, and no hand is dealt until :meth:`Tournament.resume`.

    :ivar day: the day that ended, counted from 1.
    """

    day: int


class DayStarted(Event, frozen=True, tag="day-started"):
    """Play resumed.

    :ivar day: the day that began, counted from 1.
    """

    day: int


class Moved(Event, frozen=True, tag="moved"):
    """A player changed tables, to balance them or because their own was broken.

    :ivar from_table: the number of the table that they left.
    :ivar from_seat: their seat there.
    :ivar to_table: the number of the table that they joined.
    :ivar to_seat: their seat at that table.
    """

    player: str
    from_table: int
    from_seat: int
    to_table: int
    to_seat: int


class Entered(Event, frozen=True, tag="entered"):
    """A player entered late, or entered again, and took a seat.

    :ivar table: the number of their table.
    """

    player: str
    table: int
    seat: int


class TableOpened(Event, frozen=True, tag="table-opened"):
    """A table was added for a late entry, because every seat was taken.

    :ivar table: the table's number.
    """

    table: int


class TableBroken(Event, frozen=True, tag="table-broken"):
    """A table closed for good. Its players' moves follow.

    :ivar table: the table's number.
    """

    table: int


class HandForHandStarted(Event, frozen=True, tag="hand-for-hand-started"):
    """The bubble began: each table now waits for the others after every hand."""


class HandForHandEnded(Event, frozen=True, tag="hand-for-hand-ended"):
    """The bubble burst, and the tables play at their own pace again."""


class RebuyOffered(Event, frozen=True, tag="rebuy-offered"):
    """A player lost their last chip, and their table waits to hear whether they re-buy."""

    player: str


class Rebought(Event, frozen=True, tag="rebought"):
    """A player paid the buy-in again, for a new stack."""

    player: str


class AddedOn(Event, frozen=True, tag="added-on"):
    """A player bought the add-on."""

    player: str


class BountyWon(Event, frozen=True, tag="bounty-won"):
    """A player won a bounty, or their share of one.

    :ivar on: whose bounty it was. Players who are still in at the end collect their own.
    :ivar amount: the money that they were paid.
    """

    player: str
    on: str
    amount: Decimal


class Eliminated(Event, frozen=True, tag="eliminated"):
    """A player is out. :attr:`Tournament.standings` has the prize.

    :ivar place: the place as it stands now. Players who tie all have the best of the places that
        they share. A late entry lowers it, and it rises if somebody who busted earlier then
        declines a re-buy.
    """

    player: str
    place: int


class EndedByDeal(Event, frozen=True, tag="ended-by-deal"):
    """The remaining players divided the prizes that were left.

    :ivar standings: their places, which go by chips, and what each of them takes.
    """

    standings: tuple[Standing, ...]


class TournamentEnded(Event, frozen=True, tag="tournament-ended"):
    """One player has all the chips, or a deal was made. This is the last event.

    :ivar winner: after a deal, the player with the most chips, or the first of several.
    """

    winner: str


class Log(list[Event]):
    def add(
        self, kind: Callable[Concatenate[int, P], Event], *args: P.args, **kw: P.kwargs
    ) -> None:
        """Append an event of this kind, with the next number."""
        self.append(kind(len(self) + 1, *args, **kw))
