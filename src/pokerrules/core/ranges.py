"""Ranges: the hands that a player may hold, each with a weight."""

from __future__ import annotations

from array import array
from collections.abc import Iterator
from itertools import compress
from typing import final

from pokerrules.core.cards import Card, CardsLike, parse_cards
from pokerrules.core.checks import wrong_type
from pokerrules.core.errors import CardError, LimitError, quoted
from pokerrules.core.exports import exported
from pokerrules.core.range_notation import FULL_WEIGHT, HANDS, hand_index, read_range, write_range


@exported
@final
class Range:
    """The two-card hands that a player may hold, each with a weight above 0 and at most 1.

    The text lists terms such as ``AsKs``, ``QQ+``, ``22-66``, ``AK``, ``ATs+``, ``A2s-A5s``,
    ``KQo`` and ``random``, in any case, with commas or spaces between them. ``QQ:0.5`` gives a
    weight, and a later term overrides an earlier one. :doc:`/guides/equity` lists every term,
    with the spellings that other tools export.

    A range is immutable, and equal to any other with the same weights. It has a length, iterates
    over its hands as pairs of cards, highest first, and answers ``hand in range`` for two cards.
    ``str()`` gives short text that reads back as the same range.

    :raises CardError: for text that it cannot read, with the position, or that holds no hands.

    >>> premium = Range("aa, kk, qq, AKs, AKo, jj:0.5")
    >>> str(premium), len(premium), "Jh Jd" in premium
    ('QQ+,AK,JJ:0.5', 40, True)
    """

    __slots__ = ("_packed",)
    _packed: bytes  # the weights of HANDS, as the 64-bit integers that the C code reads

    def __new__(cls, text: str | Range) -> Range:
        if isinstance(text, Range):
            return text
        if not isinstance(text, str):
            raise wrong_type("a range", "text such as 'QQ+,AKs'", text)
        made = object.__new__(cls)
        object.__setattr__(made, "_packed", array("Q", read_range(text)).tobytes())
        return made

    @property
    def _weights(self) -> memoryview:
        return memoryview(self._packed).cast("Q")

    def weight(self, hand: CardsLike) -> float:
        """The weight of two cards, in any form that :func:`parse_cards` takes; 0 if left out.

        >>> Range("QQ:0.5").weight("Qs Qh")
        0.5
        """
        return self._weights[_index_of(hand)] / FULL_WEIGHT

    def __contains__(self, hand: CardsLike) -> bool:
        return self.weight(hand) > 0

    def __len__(self) -> int:
        return len(HANDS) - self._weights.tolist().count(0)

    def __iter__(self) -> Iterator[tuple[Card, Card]]:
        return compress(reversed(HANDS), self._weights[::-1])

    def __eq__(self, other: object) -> bool:
        return self._packed == other._packed if isinstance(other, Range) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._packed)

    def __bytes__(self) -> bytes:
        return self._packed  # for packed_weights; the layout is private, and may change

    def __str__(self) -> str:
        return write_range(self._weights.tolist())

    def __repr__(self) -> str:
        return f"Range({str(self)!r})"

    def __reduce__(self) -> tuple[type[Range], tuple[str]]:
        return Range, (str(self),)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a Range cannot be changed")

    def __delattr__(self, name: str) -> None:
        raise AttributeError("a Range cannot be changed")


def packed_weights(held: Range | CardsLike) -> bytes:
    """The weights of a range, or of one known hand, in the form that the C code reads."""
    if isinstance(held, Range):
        return bytes(held)
    weights = array("Q", [0]) * len(HANDS)
    weights[_index_of(held)] = FULL_WEIGHT
    return weights.tobytes()


def _index_of(hand: CardsLike) -> int:
    if isinstance(hand, Range):
        raise wrong_type("a hand", "two cards such as 'AsKs'", hand)
    try:
        cards = parse_cards(hand)
    except CardError:
        if isinstance(hand, str) and (example := _a_hand_in(hand)):
            raise CardError(
                f"{quoted(hand)} is a range, not one hand; give two cards, such as '{example}'"
            ) from None
        raise
    if len(cards) != 2:
        raise CardError(f"a hand has two cards, not {len(cards)}")
    return hand_index(*cards)


def _a_hand_in(text: str) -> str | None:
    """The highest hand of a range, or None if the text is not a range."""
    try:
        high, low = next(iter(Range(text)))
    except (CardError, LimitError):
        return None
    return f"{high}{low}"
