"""Cards, and reading them as people type them."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator
from typing import SupportsIndex, TypeAlias, final

from pokerrules._native.library import card_reader
from pokerrules.errors import CardError, is_integer, lookalike, plain_spaces, quoted

RANKS = "23456789TJQKA"
SUITS = "cdhs"
SYMBOLS = "♣♦♥♠"
CARD_PATTERN = f"(?:(?:10|[{RANKS}])[{SUITS}{SYMBOLS}]\ufe0f?|jk|joker)"  # in either case

CardLike: TypeAlias = str | SupportsIndex
CardsLike: TypeAlias = str | Iterable[CardLike]


@final
class Card(int):
    """One of the 52 cards or the joker, made from its text or its number.

    A card is the int ``4 * rank + suit``, from 0 for ``2c`` to 51 for ``As``. The joker is
    ``Jk``, and its number is 52. Note that ``bool(Card("2c"))`` is ``True``, although its number
    is 0.

    >>> Card("10h"), int(Card("As")), str(Card(0))
    (Card('Th'), 51, '2c')
    """

    __slots__ = ()

    def __new__(cls, card: CardLike) -> Card:
        if type(card) is Card:
            return card
        return _card_from_text(card) if isinstance(card, str) else _card_from_number(card)

    @property
    def rank(self) -> int:
        """From 0 for a deuce to 12 for an ace, or 13 for the joker."""
        return self >> 2

    @property
    def suit(self) -> int:
        """0 for clubs, 1 for diamonds, 2 for hearts and 3 for spades. The joker has 4."""
        return self & 3 if self < 52 else 4

    def __bool__(self) -> bool:
        return True

    def __str__(self) -> str:
        return CARD_TEXTS[self]

    def __repr__(self) -> str:
        return f"Card('{self}')"

    def __format__(self, spec: str) -> str:
        as_number = spec.endswith(("b", "d", "n", "o", "x", "X"))
        return format(int(self) if as_number else str(self), spec)

    def __reduce__(self) -> tuple[type[Card], tuple[int]]:
        return Card, (int(self),)


CARD_TEXTS = (*(rank + suit for rank in RANKS for suit in SUITS), "Jk")
CARDS = tuple(int.__new__(Card, number) for number in range(52))
JOKER = int.__new__(Card, 52)
CARDS_AND_JOKER = (*CARDS, JOKER)

read_quickly = card_reader(CARDS)
"""What :func:`parse_cards` gives for valid cards in the usual forms, and otherwise None."""

RANK_SPELLINGS = {"10": 8} | {
    spelling: rank for rank, name in enumerate(RANKS) for spelling in (name, name.lower())
}
_SUIT_SPELLINGS = ("cC♣♧", "dD♦♢", "hH♥♡", "sS♠♤")
_BY_SPELLING = {
    rank_text + suit_text: CARDS[4 * rank + suit]
    for rank_text, rank in RANK_SPELLINGS.items()
    for suit, spellings in enumerate(_SUIT_SPELLINGS)
    for suit_text in spellings
} | dict.fromkeys(("Jk", "jk", "JK", "jK"), JOKER)
# Phones put one of these after a suit symbol, to have it drawn as text or as an emoji.
_VARIATION_SELECTORS = "\ufe0e\ufe0f"
# Hand histories put cards in brackets, and a printed list has quotes as well.
_SEPARATORS = str.maketrans(dict.fromkeys(",;[]{}()'\"", " "))


def with_symbol(card: Card) -> str:
    """The card's text, with a symbol for its suit if it has one."""
    return RANKS[card.rank] + SYMBOLS[card.suit] if card != JOKER else str(card)


def parse_cards(cards: CardsLike) -> tuple[Card, ...]:
    """Reads any number of distinct cards, and keeps their order.

    :param cards: text such as ``"As Ks"``, ``"AsKs"``, ``"as,10h"``, ``"[As Ks]"`` or
        ``"A♠ K♠"``, or an iterable of cards, each a :class:`Card`, its text or its number.
    :raises CardError: if something is not a card, or a card comes twice.

    >>> parse_cards("as, 10♥") == parse_cards(["As", 34])
    True
    """
    if (usual := read_quickly(cards)) is not None:
        return usual
    found: list[Card] = []
    for card in _each_card(cards):
        if card in found:  # an endless iterable must repeat a card, so this ends it too
            raise CardError(f"{card} appears twice")
        found.append(card)
    return tuple(found)


def _each_card(cards: CardsLike) -> Iterator[Card]:
    if isinstance(cards, str):
        return _cards_in_text(cards)
    # Bytes are refused, because they could mean either text or card numbers.
    if isinstance(cards, bytes | bytearray) or not isinstance(cards, Iterable):
        raise TypeError(f"cards must be text or an iterable of cards, not {type(cards).__name__}")
    return map(Card, cards)


def _cards_in_text(text: str) -> Iterator[Card]:
    # Any word after the 53rd is a repeat or is no card, so the rest of a long text is not split.
    for word in plain_spaces(text).translate(_SEPARATORS).split(maxsplit=len(CARDS) + 2):
        if word.lower() == "joker":
            yield JOKER
            continue
        start = 0
        while start < len(word):
            end = start + (3 if word[start] == "1" else 2)
            card = _BY_SPELLING.get(word[start:end])
            if card is None:
                raise _not_a_card(word[start:end], text)
            yield card
            start = end + (end < len(word) and word[end] in _VARIATION_SELECTORS)


def _card_from_text(text: str) -> Card:
    spelling = plain_spaces(text).strip().removeprefix("[").removesuffix("]")
    if spelling.endswith(tuple(_VARIATION_SELECTORS)):
        spelling = spelling[:-1]
    if spelling.lower() == "joker":
        return JOKER
    if spelling not in _BY_SPELLING:
        raise _not_a_card(text, text)
    return _BY_SPELLING[spelling]


def _not_a_card(part: str, text: str) -> CardError:
    where = "" if part == text else f" in {quoted(text)}"
    return CardError(
        f"{quoted(part)}{where} is not a card{lookalike(part)}: "
        f"write a rank ({RANKS}) and a suit ({SUITS})"
    )


def _card_from_number(value: SupportsIndex) -> Card:
    if not is_integer(value):
        raise TypeError(f"a card must be text or an int, not {type(value).__name__}")
    number = operator.index(value)
    if not 0 <= number <= JOKER:
        raise CardError(
            f"{quoted(number)} is not a card: cards are numbered from 0 to 51, and the joker is 52"
        )
    return CARDS_AND_JOKER[number]
