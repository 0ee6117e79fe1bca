"""Cards from outside: a whole deck in a given order, or one card at a time from a live dealer."""

from __future__ import annotations

from collections.abc import Container, Mapping, Set
from typing import Literal

from pokerrules.core.cards import Card, CardsLike, parse_cards
from pokerrules.core.checks import instance, wrong_type
from pokerrules.core.decks import Deck, check_in_deck
from pokerrules.core.errors import CardError, RulesError
from pokerrules.core.exports import exported
from pokerrules.core.shuffle import Cards
from pokerrules.core.wire import Wire


@exported
class Wanted(Wire, frozen=True):
    """Where the next card of a live deal goes. Anybody may see it."""

    to: Literal["seat", "dealer", "board", "extra"]
    """Who gets the card. ``"extra"`` is a card that only a house game's side bets read."""
    seat: int | None
    """The seat that gets it, or None if no seat does."""
    board: int | None
    """The board that gets it, as an index of ``boards``, or None if no board does."""
    face_up: bool
    """Whether it is dealt face up."""
    burn: bool
    """Whether the dealer first burns a card, if one is left. A burnt card is not supplied."""
    reshuffle: bool
    """Whether the deck has run out, so that the dealer reshuffles, after any burn."""

    def __str__(self) -> str:
        place = {
            "seat": f"seat {self.seat}",
            "dealer": "the dealer",
            "board": f"board {self.board}" if self.board else "the board",
            "extra": "the extra cards",
        }[self.to]
        first = "burn, then " * self.burn + "reshuffle, then " * self.reshuffle
        return f"{first}a card face {'up' if self.face_up else 'down'} to {place}"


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
