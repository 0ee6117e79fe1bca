"""Ranges: the hands that a player may hold, each with a weight, and their grid for notebooks."""

from __future__ import annotations

from array import array
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations, combinations_with_replacement, compress, starmap
from numbers import Real
from typing import TYPE_CHECKING, final

from pokerrules._native.ranges import difference, intersection, union
from pokerrules.cards.cards import CARDS, RANKS, Card, CardsLike, parse_cards
from pokerrules.cards.decks import STANDARD_DECK, Deck, as_holdem_deck, check_in_deck
from pokerrules.cards.range_notation import (
    FULL_WEIGHT,
    HANDS,
    STRONGEST_FIRST,
    hand_index,
    hands_named,
    is_top_share,
    read_range,
    strongest_hands,
    write_range,
)
from pokerrules.checks import wrong_type
from pokerrules.errors import CardError, LimitError, RulesError, quoted

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray


# Notebooks may drop style sheets and have dark themes, so each cell states all its own colours.
_HELD, _LEFT_OUT, _PAIR_LEFT_OUT = "#6cc88a", "#f2f2f2", "#dcdcdc"
_CELL = "width:34px;height:26px;padding:0;border:1px solid #fff;text-align:center;color:#111"


@final
class Range:
    """The two-card hands that a player may hold, each with a weight above 0 and at most 1.

    The text lists terms such as ``AsKs``, ``QQ+``, ``22-66``, ``AK``, ``ATs+``, ``A2s-A5s``,
    ``KQo``, ``15%`` and ``random``, in any case, with commas or spaces between them. ``QQ:0.5``
    gives a weight, and a later term overrides an earlier one. :doc:`/guides/equity` lists every
    term, with the spellings that other tools export.

    A range is immutable, and equal to any other with the same weights. It has a length, iterates
    over its hands as pairs of cards, highest first, and answers ``hand in range`` for two cards.
    ``str()`` gives short text that reads back as the same range, and a notebook shows a grid.

    ``a | b`` gives each hand the larger of its two weights, and ``a & b`` the smaller. ``a - b``
    subtracts the weights, and stops at 0. The result may be empty, which is written ``none``.

    :raises CardError: for text that it cannot read, with the position, or for any text but
        ``none`` that holds no hands.

    >>> premium = Range("aa, kk, qq, AKs, AKo, jj:0.5")
    >>> str(premium), len(premium), "Jh Jd" in premium
    ('QQ+,AK,JJ:0.5', 40, True)
    """

    __slots__ = ("_packed",)
    _packed: bytes  # the weights of HANDS, as the 64-bit integers that the C code reads

    def __new__(cls, text: str | Range) -> Range:
        if type(text) is str:
            return _read(text)
        if isinstance(text, Range):
            return text
        if not isinstance(text, str):
            raise wrong_type("a range", "text such as 'QQ+,AKs'", text)
        return _read(str.__str__(text))

    @staticmethod
    def from_weights(weights: ArrayLike) -> Range:
        """The range with these 1,326 weights, in the order of :attr:`weights`.

        Each is from 0 to 1, or a bool. It is rounded to twelve decimal places.

        :raises CardError: for a wrong shape, or for the first weight that is out of bounds.

        >>> Range.from_weights(Range("QQ+").weights / 2)
        Range('QQ+:0.5')
        """
        import numpy as np

        if isinstance(weights, np.ma.MaskedArray):
            raise TypeError("weights must not be a masked array: the mask would be ignored")
        given = np.array(weights)  # a copy, which no other thread can change once it is checked
        if given.dtype.kind not in "biuf":
            if not given.ndim:
                raise wrong_type("weights", "an array or a list of numbers", weights)
            raise TypeError(f"weights must hold floats, ints or bools, not {given.dtype.name}")
        if given.shape != (len(HANDS),):
            raise CardError(f"weights must have the shape {(len(HANDS),)}, not {given.shape}")
        if len(faulty := np.flatnonzero(~((given >= 0) & (given <= 1)))):
            high, low = HANDS[_array_order()[index := faulty[0]]]
            raise CardError(
                f"weights[{index}], for {high}{low}, must be from 0 to 1, not {given[index]}"
            )
        scaled = np.empty(len(HANDS), np.uint64)
        scaled.put(_array_order(), np.rint(given.astype(float) * FULL_WEIGHT).astype(np.uint64))
        return _with_weights(scaled.tobytes())

    @staticmethod
    def top(share: float, *, deck: Deck | str = STANDARD_DECK) -> Range:
        """The strongest hands, ordered by their all-in equity against one random hand.

        Hands that differ only by suits, such as the four of ``AKs``, come in together. The range is
        the smallest that holds at least ``share`` of the deck's hands.

        :param share: from 0 to 1.
        :param deck: the deck that the hands and the board are dealt from, such as ``"royal"``.

        >>> Range.top(0.05)
        Range('77+,AJs+,AKo')
        """
        if isinstance(share, bool) or not isinstance(share, Real):
            raise wrong_type("share", "a number such as 0.15", share)
        if not 0 <= share <= 1:
            raise RulesError(f"share must be from 0 to 1, as 0.15 is for 15%, not {quoted(share)}")
        weights = array("Q", [0]) * len(HANDS)
        for hand in strongest_hands(float(share), _strongest_first(as_holdem_deck(deck))):
            weights[hand] = FULL_WEIGHT
        return _with_weights(weights.tobytes())

    @property
    def weights(self) -> NDArray[np.float64]:
        """A new array of every hand's weight, in the order of ``combinations(range(52), 2)``.

        >>> Range("2c2h:0.5").weights[:3]
        array([0. , 0.5, 0. ])
        """
        import numpy as np

        return np.frombuffer(self._packed, np.uint64).take(_array_order()) / float(FULL_WEIGHT)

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

    def __or__(self, other: Range) -> Range:
        if not isinstance(other, Range):
            return NotImplemented
        return union(Range, self._packed, other._packed)

    def __and__(self, other: Range) -> Range:
        if not isinstance(other, Range):
            return NotImplemented
        return intersection(Range, self._packed, other._packed)

    def __sub__(self, other: Range) -> Range:
        if not isinstance(other, Range):
            return NotImplemented
        return difference(Range, self._packed, other._packed)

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

    def _repr_html_(self) -> str:
        return _draw_range(self._weights.tolist())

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


def has_weights(held: Range) -> bool:
    """Whether some hand is only partly in the range."""
    return not {0, FULL_WEIGHT}.issuperset(memoryview(packed_weights(held)).cast("Q"))


def _with_weights(packed: bytes) -> Range:
    made = object.__new__(Range)
    object.__setattr__(made, "_packed", packed)
    return made


@lru_cache(maxsize=32)  # reading "random" takes longer than finding an equity against it
def _read(text: str) -> Range:
    return _with_weights(read_range(text).tobytes())


@lru_cache(maxsize=16)
def _strongest_first(deck: Deck) -> str:
    """The deck's shapes, by their equity against a random hand. Of equals, higher cards lead."""
    if deck == STANDARD_DECK:
        return STRONGEST_FIRST
    import numpy as np

    from pokerrules._native.equity_arrays import Opponent

    missing = [card for card in CARDS if card not in deck]
    equities = Opponent(np.ones(len(HANDS), np.uint64), 0).meet_every_hole((), missing, 1)
    equity_of = dict(zip(_array_order(), equities[:, 0].tolist(), strict=True))
    names = [
        high + low + suits
        for high, low in combinations_with_replacement(deck.ranks[::-1], 2)
        for suits in ([""] if high == low else ["s", "o"])
    ]
    return " ".join(sorted(names, key=lambda name: -equity_of[hands_named(name)[0]]))


def refuse_standard_share(text: object, deck: Deck) -> None:
    """Refuses a range such as ``"15%"`` on another deck, where its best hands are not the same."""
    if deck != STANDARD_DECK and isinstance(text, str) and is_top_share(text):
        raise CardError(
            f"{quoted(text)} is a share of the standard deck's hands; on another deck, "
            "list the hands, as in QQ+,AK, or write Range.top(0.15, deck=deck)"
        )


@cache
def _array_order() -> tuple[int, ...]:
    """Where each hand of ``Range.weights`` stands in ``HANDS``."""
    return tuple(starmap(hand_index, combinations(range(52), 2)))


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
    check_in_deck(STANDARD_DECK, cards)
    return hand_index(*cards)


def _a_hand_in(text: str) -> str | None:
    """The highest hand of a range, or None if the text is not a range."""
    try:
        high, low = next(iter(Range(text)))
    except (CardError, LimitError, StopIteration):
        return None
    return f"{high}{low}"


def _draw_range(weights: Sequence[int]) -> str:
    """Pairs lie on the diagonal, with suited hands above it. A cell is filled to its weight."""
    ranks = range(len(RANKS) - 1, -1, -1)
    rows = "".join(
        f"<tr>{''.join(_draw_cell(weights, row, column) for column in ranks)}</tr>" for row in ranks
    )
    hands = sum(weights) / FULL_WEIGHT
    return (
        '<table style="border-collapse:collapse;font:12px sans-serif;color:inherit">'
        f'<caption style="caption-side:bottom">{round(hands, 2):,g} of {len(HANDS):,} hands '
        f"({hands / len(HANDS):.1%})</caption>{rows}</table>"
    )


def _draw_cell(weights: Sequence[int], row: int, column: int) -> str:
    suits = "" if row == column else "s" if row > column else "o"
    name = RANKS[max(row, column)] + RANKS[min(row, column)] + suits
    hands = hands_named(name)
    filled = f"{round(100 * sum(weights[hand] for hand in hands) / len(hands) / FULL_WEIGHT, 1):g}%"
    rest = _LEFT_OUT if suits else _PAIR_LEFT_OUT
    fill = f"linear-gradient(to top,{_HELD} {filled},{rest} {filled}) border-box"
    return f'<td title="{name}: {filled}" style="{_CELL};background:{fill}">{name}</td>'
