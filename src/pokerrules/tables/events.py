"""What a table tells its clients: an overview, and the events that keep it up to date.

None of them holds a secret.
"""

from __future__ import annotations

from decimal import Decimal
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

import msgspec

from pokerrules.cards.cards import Card
from pokerrules.house.round import RoundEvent
from pokerrules.play.card_sources import Wanted
from pokerrules.play.events import Event
from pokerrules.poker.pots import Pot
from pokerrules.poker.snapshots import HandEvent

Status: TypeAlias = Literal["playing", "waiting", "sitting out", "leaving"]
if TYPE_CHECKING:
    Amount: TypeAlias = Any  # one table has only one of the two types, so a sum needs no cast
else:
    Amount = int | Decimal


class SeatOverview(msgspec.Struct, frozen=True, gc=False):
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
