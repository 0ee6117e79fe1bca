"""The events of a tournament. None of them holds a secret."""

from __future__ import annotations

from pokerrules.core.events import Event
from pokerrules.core.exports import exported


@exported
class LevelStarted(Event, frozen=True, tag="level-started"):
    """A level began, which also ends a break. It applies from each table's next hand."""

    level: int
    """Counted from 1."""


@exported
class BreakStarted(Event, frozen=True, tag="break-started"):
    """A break began. Hands in play go on, but no new one is dealt until the next level."""

    minutes: float


@exported
class DayEnded(Event, frozen=True, tag="day-ended"):
    """The levels' clock stopped, and no hand is dealt until :meth:`Tournament.resume`."""

    day: int


@exported
class DayStarted(Event, frozen=True, tag="day-started"):
    """Play resumed."""

    day: int


@exported
class Moved(Event, frozen=True, tag="moved"):
    """A player changed tables, to balance them or because their own was broken."""

    player: str
    from_table: int
    from_seat: int
    to_table: int
    to_seat: int


@exported
class TableBroken(Event, frozen=True, tag="table-broken"):
    """A table closed for good. Its players' moves follow."""

    table: int


@exported
class HandForHandStarted(Event, frozen=True, tag="hand-for-hand-started"):
    """The bubble began: each table now waits for the others after every hand."""


@exported
class HandForHandEnded(Event, frozen=True, tag="hand-for-hand-ended"):
    """The bubble burst, and the tables play at their own pace again."""


@exported
class RebuyOffered(Event, frozen=True, tag="rebuy-offered"):
    """A player lost their last chip, and their table waits to hear whether they re-buy."""

    player: str


@exported
class Rebought(Event, frozen=True, tag="rebought"):
    """A player paid the buy-in again, for a new stack."""

    player: str


@exported
class Eliminated(Event, frozen=True, tag="eliminated"):
    """A player is out. :attr:`Tournament.standings` has the prize."""

    player: str
    place: int
    """Players who tie all have the best of the places that they share."""


@exported
class TournamentEnded(Event, frozen=True, tag="tournament-ended"):
    """One player has all the chips. This is the last event."""

    winner: str
