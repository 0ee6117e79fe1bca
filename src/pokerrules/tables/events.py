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
    """A taken seat. Amounts are chips, or at a house table money.

    :ivar stack: what the player has, less what they have put into the deal in play; None with an
        outside wallet.
    :ivar bet: what they have bet on this street, or at a house table the total of their stakes.
    :ivar status: as from :meth:`Table.status_of`. At a house table, whoever has no stakes to play
        sits out.
    :ivar has_cards: whether they are in the deal in play, and have not folded.
    :ivar stakes: at a house table, what is on each wager.
    :ivar up_cards: the cards that they were dealt face up in the latest hand, even if they have
        folded.
    :ivar discards: how many cards they gave up at each of their turns to discard in the latest
        hand.
    """

    player: str
    stack: Amount | None
    bet: Amount
    status: Status
    has_cards: bool
    stakes: dict[str, Decimal] = {}
    up_cards: tuple[Card, ...] = ()
    discards: tuple[int, ...] = ()


class ShownHand(msgspec.Struct, frozen=True):
    """Cards that were shown in the latest deal, at the showdown or by choice.

    :ivar seat: None for the dealer of a house game.
    :ivar player: who held them, even if that player has since left.
    :ivar description: the hand in words, for people to read; None if there are too few cards to
        make one.
    """

    seat: int | None
    player: str | None
    cards: tuple[Card, ...]
    description: str | None


class _Middle(Event, frozen=True):
    """All of an overview but its seats. :class:`Overview` describes the fields."""

    game: str
    next_game: str
    deals: int
    turn: int
    in_play: bool
    to_act: int | None
    wants: Wanted | None
    board: tuple[Card, ...]
    other_boards: tuple[tuple[Card, ...], ...]
    shown: tuple[ShownHand, ...]
    pots: tuple[Pot, ...]
    button: int | None
    next_small_blind: int | None
    next_big_blind: int | None
    dealer: tuple[Card, ...]
    meters: dict[str, Decimal]


class Overview(_Middle, frozen=True, tag="overview"):
    """All that a spectator needs to draw a table. Its ``number`` is that of the latest event.

    It is also an event, which replaces whatever the client had.

    :ivar game: the name of the latest deal's game, or of the first if there has been no deal.
    :ivar next_game: the name of the next deal's game. It differs only in a :class:`Rotation`.
    :ivar deals: how many hands or rounds have been dealt.
    :ivar turn: what to send back with an action.
    :ivar in_play: whether the latest deal is still being played.
    :ivar to_act: the seat whose turn it is; None if it is nobody's.
    :ivar wants: where the next card goes, while a live deal waits for one.
    :ivar board: the latest deal's board, which stays until the next deal, as ``shown`` does.
    :ivar other_boards: its boards after the first: a double board's second, and then those of each
        further run.
    :ivar shown: the hands that were shown in the latest deal.
    :ivar pots: the pots of the hand in play, with this street's bets counted in.
    :ivar button: the seat that has the button; None if no seat has it.
    :ivar next_small_blind: as ``next_big_blind``, for the small blind.
    :ivar next_big_blind: the seat due to post it in the next hand, if nobody comes or goes; None if
        nobody is. A blind on the button counts as the big blind.
    :ivar dealer: at a house table, the dealer's cards that are face up.
    :ivar meters: at a house table, what each jackpot's meter shows.
    :ivar seats: clockwise; None for an empty seat.
    """

    seats: tuple[SeatOverview | None, ...]


class TableChanged(_Middle, frozen=True, tag="table-changed"):
    """These values replace the :class:`Overview`'s own. At least one of them is new."""


class SeatChanged(Event, frozen=True, tag="seat-changed"):
    """One of the overview's seats is replaced.

    :ivar now: the seat as it stands; None if it is empty.
    """

    seat: int
    now: SeatOverview | None


class Played(Event, frozen=True, tag="played"):
    """Something happened in the latest hand or round.

    :ivar event: that deal's own event, as a spectator sees it.
    """

    event: HandEvent | RoundEvent


class SatDown(Event, frozen=True, tag="sat-down"):
    """A player bought in at a cash or house table.

    :ivar amount: None for a player with an outside wallet.
    """

    seat: int
    player: str
    amount: Amount | None


class ToppedUp(Event, frozen=True, tag="topped-up"):
    """A player added to their stack or bankroll.

    :ivar amount: what they added.
    """

    seat: int
    player: str
    amount: Amount


class Left(Event, frozen=True, tag="left"):
    """A player left a cash or house table. A deal that they are in holds the seat until it ends."""

    seat: int
    player: str


TableEvent: TypeAlias = Overview | TableChanged | SeatChanged | Played | SatDown | ToppedUp | Left
