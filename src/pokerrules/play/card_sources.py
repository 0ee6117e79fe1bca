"""Where a deal's cards come from: a shuffle, a whole deck in a given order, or a live dealer.

An engine asks its source for cards only when the rules call for them. A shuffled deal has them
all ready. A live deal or a hand history may not have reached them yet, and the engine then waits.
"""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping, Set
from typing import Literal, TypeAlias

import msgspec

from pokerrules.cards.cards import Card, CardsLike, parse_cards
from pokerrules.cards.decks import Deck, check_in_deck
from pokerrules.cards.shuffle import Cards
from pokerrules.checks import instance, wrong_type
from pokerrules.errors import CardError, RulesError
from pokerrules.play.wire import Wire

# The cards for one seat, the dealer or the board, in the order in which they come. None stands for
# a card that is dealt but that nobody knows, such as "??" in a hand history.
Pile: TypeAlias = tuple[Card | None, ...]

# A pile's owner is a seat's number or one of these, which count from the end of the piles.
BOARD = -1
DEALER = -2
EXTRA = -3  # the cards that only a house game's side bets read


class Wanted(Wire, frozen=True):
    """Where the next card of a live deal goes. Anybody may see it.

    :ivar to: who gets the card. ``"extra"`` is a card that only a house game's side bets read.
    :ivar seat: the seat that gets it, or None if no seat does.
    :ivar board: the board that gets it, as an index of ``boards``, or None if no board does.
    :ivar face_up: whether it is dealt face up.
    :ivar burn: whether the dealer first burns a card, if one is left. A burnt card is not supplied.
    :ivar reshuffle: whether the deck has run out, so that the dealer reshuffles, after any burn.
    """

    to: Literal["seat", "dealer", "board", "extra"]
    seat: int | None
    board: int | None
    face_up: bool
    burn: bool
    reshuffle: bool

    def __str__(self) -> str:
        place = {
            "seat": f"seat {self.seat}",
            "dealer": "the dealer",
            "board": f"board {self.board}" if self.board else "the board",
            "extra": "the extra cards",
        }[self.to]
        first = "burn, then " * self.burn + "reshuffle, then " * self.reshuffle
        return f"{first}a card face {'up' if self.face_up else 'down'} to {place}"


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

    def without_last(self, owner: int) -> CardSource:
        piles = list(self.piles)
        piles[owner] = piles[owner][:-1]
        return CardSource(tuple(piles))


def known_cards(pile: Iterable[Card | None]) -> Cards:
    return tuple([card for card in pile if card is not None])


def padded(cards: Cards, size: int) -> Pile:
    """A pile of ``size`` cards, of which only these are known."""
    return cards + (None,) * (size - len(cards))


def read_stock(deck: Deck, order: CardsLike | None, live: bool, **others: object) -> Cards:
    """The cards of a deal that has ``order`` or ``live``, top card first. A live deal has none.

    :param others: the deal's other ways to choose cards, which must all be None.
    """
    instance("live", live, bool)
    chosen = {"order": order, "live": live or None, **others}
    first, *rest = [name for name, value in chosen.items() if value is not None]
    if rest:
        raise RulesError(f"{first}= decides every card, so it cannot be given with {rest[0]}=")
    if order is None:
        return ()
    if isinstance(order, Set | Mapping):
        raise wrong_type("order", "text or a list of cards", order)
    cards = parse_cards(order)
    check_in_deck(deck, cards)
    if len(cards) != len(deck):
        raise CardError(f"order must hold all {len(deck)} cards of the deck, not {len(cards)}")
    return cards


def read_supplied(card: Card | str | int, deck: Deck, out: Container[Card]) -> Card:
    """A live dealer's card. No refusal names it, since a server may pass the error on."""
    try:
        card = Card(card)
    except CardError:
        raise CardError("supply takes one card, such as a rank followed by a suit") from None
    if card not in deck.cards:
        raise CardError(f"that card is not in the deck, whose ranks are {deck.ranks}")
    if card in out:
        raise CardError("that card has been dealt already", code="repeated-card")
    return card
