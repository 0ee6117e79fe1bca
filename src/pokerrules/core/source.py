"""Where a deal's cards come from.

An engine asks its source for cards only when the rules call for them. A shuffled deal has them
all ready. A live deal or a hand history may not have reached them yet, and the engine then waits.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypeAlias

import msgspec

from pokerrules.core.cards import Card
from pokerrules.core.shuffle import Cards

# The cards for one seat, the dealer or the board, in the order in which they come. None stands for
# a card that is dealt but that nobody knows, such as "??" in a hand history.
Pile: TypeAlias = tuple[Card | None, ...]

# A pile's owner is a seat's number or one of these, which count from the end of the piles.
BOARD = -1
DEALER = -2
EXTRA = -3  # the cards that only a house game's side bets read


class Waiting(Exception):
    """Play cannot go on until a card of this owner's pile is known."""

    def __init__(self, owner: int) -> None:
        self.owner = owner


class CardSource(msgspec.Struct, frozen=True, gc=False):
    """Every card of one deal, dealt or still to come. It never changes, so copies share it."""

    piles: tuple[Pile, ...]  # each seat's, a house game's EXTRA and DEALER, then the board's

    def take(self, owner: int, start: int, count: int) -> Cards:
        """The known cards among ``count`` of a pile, from the place ``start``.

        :raises Waiting: if the pile does not reach so far.
        """
        cards = self.piles[owner][start : start + count]
        if len(cards) < count:
            raise Waiting(owner)
        return known_cards(cards) if None in cards else cards  # type: ignore[return-value]

    def extended(self, owner: int, cards: Pile) -> CardSource:
        piles = list(self.piles)
        piles[owner] += cards
        return CardSource(tuple(piles))


def known_cards(pile: Iterable[Card | None]) -> Cards:
    return tuple([card for card in pile if card is not None])


def padded(cards: Cards, size: int) -> Pile:
    """A pile of ``size`` cards, of which only these are known."""
    return cards + (None,) * (size - len(cards))
