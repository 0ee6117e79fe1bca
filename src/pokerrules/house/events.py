"""The events that only a house round has."""

from __future__ import annotations

from decimal import Decimal

import msgspec

from pokerrules.cards.cards import Card
from pokerrules.cards.ranks import HandRank
from pokerrules.play.events import Event


class Payout(msgspec.Struct, frozen=True):
    """One line of a seat's settlement.

    :ivar wager: the wager's name, a bonus such as ``"ante bonus"``, or ``"cap"`` for what the
        maximum payout took off. The last two have no stake.
    :ivar stake: what was on the wager.
    :ivar net: what it won, or lost if negative.
    :ivar returned: what goes back to the player: the stake plus the net.
    :ivar reason: why, for people to read. Its wording may change.
    """

    wager: str
    stake: Decimal
    net: Decimal
    returned: Decimal
    reason: str


class Staked(Event, frozen=True, tag="staked"):
    """A seat put money on a wager before the deal.

    :ivar wager: the name of the wager or side bet.
    :ivar amount: the stake.
    """

    seat: int
    wager: str
    amount: Decimal


class DealerDealt(Event, frozen=True, tag="dealer-dealt"):
    """The dealer got their hole cards.

    :ivar cards: in a view, only those that are face up.
    """

    cards: tuple[Card, ...]


class DealerShown(Event, frozen=True, tag="dealer-shown"):
    """The dealer's cards were turned face up.

    :ivar rank: the dealer's finished hand.
    :ivar qualifies: whether that hand meets the game's qualifier; True if it has none.
    """

    cards: tuple[Card, ...]
    rank: HandRank
    qualifies: bool


class ExtraDealt(Event, frozen=True, tag="extra-dealt"):
    """The extra cards that a side bet reads were dealt face up, after the last decision."""

    cards: tuple[Card, ...]


class DrawsShown(Event, frozen=True, tag="draws-shown"):
    """A seat showed the cards that it held before drawing, since a side bet reads them.

    :ivar holes: its hole before each draw.
    """

    seat: int
    holes: tuple[tuple[Card, ...], ...]


class Settled(Event, frozen=True, tag="settled"):
    """A seat's wagers were paid and taken.

    :ivar payouts: the lines of :meth:`Round.settlement`.
    :ivar net: the sum of their nets.
    """

    seat: int
    payouts: tuple[Payout, ...]
    net: Decimal
