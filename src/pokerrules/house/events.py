"""The events that only a house round has."""

from __future__ import annotations

from decimal import Decimal

import msgspec

from pokerrules.cards.cards import Card
from pokerrules.cards.ranks import HandRank
from pokerrules.play.events import Event


class Payout(msgspec.Struct, frozen=True):
    """One line of a seat's settlement."""

    wager: str
    """The wager's name, a bonus such as ``"ante bonus"``, or ``"cap"`` for what the maximum payout
    took off. The last two have no stake."""
    stake: Decimal
    net: Decimal
    """What it won, or lost if negative."""
    returned: Decimal
    """What goes back to the player: the stake plus the net."""
    reason: str
    """Why, for people to read. Its wording may change."""


class Staked(Event, frozen=True, tag="staked"):
    """A seat put money on a wager before the deal."""

    seat: int
    wager: str
    amount: Decimal


class DealerDealt(Event, frozen=True, tag="dealer-dealt"):
    """The dealer got their hole cards."""

    cards: tuple[Card, ...]
    """In a view, only those that are face up."""


class DealerShown(Event, frozen=True, tag="dealer-shown"):
    """The dealer's cards were turned face up."""

    cards: tuple[Card, ...]
    rank: HandRank
    qualifies: bool


class ExtraDealt(Event, frozen=True, tag="extra-dealt"):
    """The extra cards that a side bet reads were dealt face up, after the last decision."""

    cards: tuple[Card, ...]


class DrawsShown(Event, frozen=True, tag="draws-shown"):
    """A seat showed the cards that it held before drawing, since a side bet reads them."""

    seat: int
    holes: tuple[tuple[Card, ...], ...]
    """Its hole before each draw."""


class Settled(Event, frozen=True, tag="settled"):
    """A seat's wagers were paid and taken."""

    seat: int
    payouts: tuple[Payout, ...]
    """The lines of :meth:`Round.settlement`."""
    net: Decimal
    """The sum of their nets."""
