"""Ranking one hand."""

from __future__ import annotations

from itertools import combinations

from pokerrules._native.library import direct_entry
from pokerrules.cards.cards import CARDS, Card, CardsLike, parse_cards
from pokerrules.cards.decks import STANDARD_DECK, Deck, check_deck, check_in_deck
from pokerrules.cards.ranks import HAND_RANKS, HandRank, card_ranks
from pokerrules.errors import CardError


def _read_hand(cards: CardsLike, deck: Deck) -> tuple[Card, ...]:
    """Five to seven distinct cards of the deck, or the error that says why not."""
    check_deck(deck)
    hand = parse_cards(cards)
    if not 5 <= len(hand) <= 7:
        raise CardError(f"a hand has 5 to 7 cards, not {len(hand)}")
    check_in_deck(deck, hand)
    return hand


@direct_entry(CARDS, Deck, "_rank_mask", HAND_RANKS)
def evaluate(cards: CardsLike, *, deck: Deck = STANDARD_DECK) -> HandRank:
    """The rank of the best five-card hand among five to seven cards.

    :param cards: anything that :func:`parse_cards` reads. Quickest are a list or tuple of cards
        or their numbers, and ASCII text.
    :param deck: the cards that may appear, :data:`STANDARD_DECK` unless given. It does not change
        the rank.
    :raises CardError: if there are too few or too many cards, or one is unreadable, repeated or
        not in the deck.

    >>> evaluate("Kh Kd 9c 9s Ah").describe()
    'two pair, kings and nines, ace kicker'
    """
    # The C entry point handles the common forms of input itself, and calls this for the rest. Once
    # the cards have been read into a tuple, it always takes them, so this recursion ends.
    return evaluate(_read_hand(cards, deck))


def best_five(cards: CardsLike, *, deck: Deck = STANDARD_DECK) -> tuple[Card, ...]:
    """The five cards that play, most significant first.

    It takes what :func:`evaluate` takes. Among cards that serve equally, the earlier come first.

    >>> " ".join(map(str, best_five("Ah 8h Jd 7h Jc Kh Ks")))
    'Kh Ks Jd Jc Ah'
    """
    hand = _read_hand(cards, deck)
    five = max(combinations(hand, 5), key=evaluate)
    order = card_ranks(evaluate(five))
    return tuple(sorted(five, key=lambda card: order.index(card.rank)))
