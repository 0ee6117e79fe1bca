"""What a tournament tells its caller. None of it is secret."""

from __future__ import annotations

from pokerrules.core.events import Event


class LevelStarted(Event, frozen=True, tag="level-started"):
    """A level began, which also ends a break. It applies from each table's next hand."""

    level: int
    """Counted from 1."""


class BreakStarted(Event, frozen=True, tag="break-started"):
    """No hand is dealt until the next level. Those in play go on."""

    minutes: float


class DayEnded(Event, frozen=True, tag="day-ended"):
    """The levels' clock stopped, and no hand is dealt until :meth:`Tournament.resume`."""

    day: int


class DayStarted(Event, frozen=True, tag="day-started"):
    """Play resumed."""

    day: int


class Moved(Event, frozen=True, tag="moved"):
    """A player changed tables, to balance them or because their own was broken."""

    player: str
    from_table: int
    from_seat: int
    to_table: int
    to_seat: int


class TableBroken(Event, frozen=True, tag="table-broken"):
    """A table closed for good. Its players' moves follow."""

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


class Eliminated(Event, frozen=True, tag="eliminated"):
    """A player is out. :attr:`Tournament.standings` has the prize."""

    player: str
    place: int
    """Players who tie all have the best of the places that they share."""


class TournamentEnded(Event, frozen=True, tag="tournament-ended"):
    """One player has all the chips. This is the last event."""

    winner: str
