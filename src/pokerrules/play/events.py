"""The events that house games and poker games share."""

from __future__ import annotations

from decimal import Decimal
from typing import TYPE_CHECKING, Any, TypeAlias

import msgspec

from pokerrules.cards.cards import Card
from pokerrules.cards.ranks import HandRank
from pokerrules.play.actions import Action
from pokerrules.play.wire import encode

if TYPE_CHECKING:
    # It is always an int in poker and a Decimal in a house game, so a sum should need no cast.
    _Amount: TypeAlias = Any
else:
    _Amount = int | Decimal


class Event(msgspec.Struct, frozen=True, gc=False, tag_field="type"):
    """Something that happened. Events are immutable, and later releases may add kinds.

    :ivar number: its place in the order of events, from 1.
    """

    number: int

    def to_json(self) -> str:
        """The event as a JSON object whose ``type`` names its kind."""
        return encode(self)


class HoleDealt(Event, frozen=True, tag="hole-dealt"):
    """A seat got cards face down: its hole cards, a later down card, or those that it drew.

    :ivar cards: the cards. The tuple is empty in the events of anyone who may not see them.
    """

    seat: int
    cards: tuple[Card, ...]


class BoardDealt(
    Event, frozen=True, tag="board-dealt", omit_defaults=True, repr_omit_defaults=True
):
    """A street's cards were added to the board.

    :ivar street: the street's name.
    :ivar board: the board's place in a poker hand's ``boards``.
    """

    street: str
    cards: tuple[Card, ...]
    board: int = 0


class Acted(Event, frozen=True, tag="acted"):
    """A seat took its turn.

    :ivar action: the action as it was played. ``AllIn`` appears as the call or raise that it meant,
        and a house game's ``Call`` as its bet.
    :ivar amount: what it added: an int of chips in a poker game, or a Decimal of money in a house
        game.
    :ivar all_in: whether that was the last of the seat's stack or bankroll.
    """

    seat: int
    action: Action
    amount: _Amount
    all_in: bool


class Discarded(Event, frozen=True, tag="discarded"):
    """A seat took its turn in a draw or a discard. There is no :class:`Acted` for such a turn.

    :ivar count: how many cards went; 0 if the seat stood pat.
    :ivar cards: the cards. The tuple is empty in the events of anyone who may not see them.
    """

    seat: int
    count: int
    cards: tuple[Card, ...] = ()


class Shown(Event, frozen=True, tag="shown", omit_defaults=True, repr_omit_defaults=True):
    """A seat showed its finished hand at the showdown.

    :ivar cards: the cards. In stud and draw games they are sorted, so as not to tell when each one
        came.
    :ivar rank: the hand's rank. If a pot has several shares, this is the first rank in ``ranks``.
    :ivar ranks: if a pot has several shares, the rank under each hand rule on the first board, then
        on the next board, and so on. None does not qualify. With one rule and one board, it is
        empty.
    """

    seat: int
    cards: tuple[Card, ...]
    rank: HandRank
    ranks: tuple[HandRank | None, ...] = ()


class Voided(Event, frozen=True, tag="voided"):
    """The table called the deal off. The events that follow give every stake and bet back.

    :ivar reason: why, as it was given to the table's ``void``.
    """

    reason: str
