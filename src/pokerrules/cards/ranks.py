"""The strength of a hand: its category, and its place among the 7,462 distinct hands."""

from __future__ import annotations

import operator
from bisect import bisect_right
from enum import Enum
from functools import cache
from itertools import combinations, repeat
from typing import SupportsIndex, final

from pokerrules.cards.cards import RANKS
from pokerrules.errors import CardError, is_integer, quoted


class Category(Enum):
    """The kinds of hand, ordered from weakest to strongest. ``str()`` gives the usual words.

    A category is not an int, so comparing one with a :class:`HandRank` is a ``TypeError``.
    Write ``rank.category >= Category.FLUSH``. Only wild cards make five of a kind.
    """

    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8
    ROYAL_FLUSH = 9
    FIVE_OF_A_KIND = 10

    def __str__(self) -> str:
        return self.name.lower().replace("_", " ")

    def __repr__(self) -> str:
        return f"Category.{self.name}"

    # Python asks the category about `rank == category` too, once the rank's int has declined. So
    # ranks need no comparisons of their own, which would make sorting them several times slower.
    def __eq__(self, other: object) -> bool:
        return self is other if type(other) is Category else _decline(other)

    __hash__ = Enum.__hash__

    # `_value_` is several times quicker to read than `value`.
    def __lt__(self, other: Category) -> bool:
        return self._value_ < other._value_ if type(other) is Category else _decline(other)

    def __le__(self, other: Category) -> bool:
        return self._value_ <= other._value_ if type(other) is Category else _decline(other)

    def __gt__(self, other: Category) -> bool:
        return self._value_ > other._value_ if type(other) is Category else _decline(other)

    def __ge__(self, other: Category) -> bool:
        return self._value_ >= other._value_ if type(other) is Category else _decline(other)


def _decline(other: object) -> bool:
    """What a category answers when it is compared with anything but a category."""
    if isinstance(other, HandRank):
        raise TypeError(
            "a hand's rank cannot be compared with a Category; "
            "write rank.category, as in rank.category == Category.FLUSH"
        )
    return NotImplemented  # type: ignore[no-any-return]


class Ranking(Enum):
    """An order of hands, for a :class:`HandRule`. :doc:`/guides/rankings` gives the rules of each.

    ``HIGH`` is the usual order. The higher rank wins under every ranking, in lowball too.
    ``str()`` gives the usual words, which are also the member's value.
    """

    HIGH = "high"
    SHORT_DECK = "short deck"
    SHORT_DECK_TRIPS = "short deck trips"
    ACE_TO_FIVE = "ace to five"
    DEUCE_TO_SEVEN = "deuce to seven"
    BADUGI = "badugi"
    THREE_CARD = "three card"
    FOUR_CARD = "four card"

    __hash__ = object.__hash__  # an Enum's own runs in Python, and rankings are keys to many caches

    @property
    def lowest_wins(self) -> bool:
        """Whether the lower cards make the better hand."""
        return self.aces_low or self is Ranking.DEUCE_TO_SEVEN

    @property
    def aces_low(self) -> bool:
        """Whether an ace is always the lowest card. Straights and flushes then do not count."""
        return self in (Ranking.ACE_TO_FIVE, Ranking.BADUGI)

    def __str__(self) -> str:
        return self.value

    def __repr__(self) -> str:
        return f"Ranking.{self.name}"


_CATEGORIES = tuple(Category)
LOWEST_RANKS = (1, 1278, 4138, 4996, 5854, 5864, 7141, 7297, 7453, 7462)
"""The weakest hand of each category, by the category's value."""


@final
class HandRank(int):
    """The strength of a five-card hand: an int from 1 to 7462, the same on every deck.

    The higher rank wins, and equal ranks tie. ``HandRank(n)`` is always a high hand. A
    :class:`HandRule` also returns ranks of other rankings, each numbered from 1, so compare only
    ranks of the same :attr:`ranking` and the same ``order``. With wild cards, five of a kind and
    five wilds follow the royal flush, up to 7476.

    >>> HandRank(7462).category
    Category.ROYAL_FLUSH
    """

    __slots__ = ()

    def __new__(cls, rank: SupportsIndex) -> HandRank:
        if not is_integer(rank):
            raise TypeError(f"a hand rank must be an int, not {type(rank).__name__}")
        number = operator.index(rank)
        if not 1 <= number <= len(HAND_RANKS):
            raise CardError(f"{quoted(number)} is not a hand rank: they run from 1 to 7462")
        return HAND_RANKS[number - 1]

    @property
    def ranking(self) -> Ranking:
        """The ranking that this rank belongs to."""
        return Ranking.HIGH

    @property
    def category(self) -> Category:
        """The kind of hand."""
        return _CATEGORIES[bisect_right(LOWEST_RANKS, self) - 1]

    @property
    def faces(self) -> str:
        """The faces that play, the most significant first. Five wild cards are ``"WWWWW"``.

        >>> HandRank(4973).faces
        'AAJJK'
        """
        return spell_faces(card_ranks(self))

    def describe(self) -> str:
        """The hand in words, with every card that can decide a showdown.

        >>> HandRank(4973).describe()
        'two pair, aces and jacks, king kicker'
        """
        return describe_hand(self.category, card_ranks(self))

    def __repr__(self) -> str:
        return f"<HandRank {int(self)}: {self.describe()}>"

    def __str__(self) -> str:
        return str(int(self))

    def __reduce__(self) -> tuple[type[HandRank], tuple[int]]:
        return HandRank, (int(self),)


HAND_RANKS = tuple(map(int.__new__, repeat(HandRank), range(1, LOWEST_RANKS[-1] + 1)))
"""Every rank, from the weakest: rank ``n`` is at ``n - 1``."""

WILD = 13  # the card rank of each of five wild cards, which stand for no other
FACES = RANKS + "W"
RANK_NAMES = (
    *("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("jack", "queen", "king", "ace"),
)
# Other words for a category or for five wild cards, wherever one of those is read.
SYNONYMS = {
    **dict.fromkeys(("one pair", "1 pair"), "pair"),
    **dict.fromkeys(("two pairs", "2 pair", "2 pairs"), "two pair"),
    **dict.fromkeys(("trips", "3 of a kind"), "three of a kind"),
    **dict.fromkeys(("quads", "4 of a kind"), "four of a kind"),
    **dict.fromkeys(("royal", "royal straight flush"), "royal flush"),
    "5 of a kind": "five of a kind",
    **dict.fromkeys(("5 wilds", "five wild cards", "5 wild cards"), "five wilds"),
}
_WORDING = {
    Category.HIGH_CARD: "high card, {all}",
    Category.PAIR: "pair, {many[0]}",
    Category.TWO_PAIR: "two pair, {many[0]} and {many[1]}",
    Category.THREE_OF_A_KIND: "three of a kind, {many[0]}",
    Category.STRAIGHT: "straight, {top} high",
    Category.FLUSH: "flush, {all}",
    Category.FULL_HOUSE: "full house, {many[0]} full of {many[1]}",
    Category.FOUR_OF_A_KIND: "four of a kind, {many[0]}",
    Category.STRAIGHT_FLUSH: "straight flush, {top} high",
    Category.ROYAL_FLUSH: "royal flush",
    Category.FIVE_OF_A_KIND: "five of a kind, {many[0]}",
}


def spell_faces(ranks: tuple[int, ...]) -> str:
    return "".join([FACES[rank] for rank in ranks])


def plural(rank: int) -> str:
    return "sixes" if RANK_NAMES[rank] == "six" else f"{RANK_NAMES[rank]}s"


def describe_hand(category: Category, ranks: tuple[int, ...]) -> str:
    """A hand of any size in words, from its card ranks with the most significant first."""
    if ranks[0] == WILD:
        return "five wilds"
    many = [plural(rank) for rank in dict.fromkeys(ranks) if ranks.count(rank) > 1]
    singles = [RANK_NAMES[rank] for rank in ranks if ranks.count(rank) == 1]
    words = _WORDING[category].format(many=many, top=RANK_NAMES[ranks[0]], all="-".join(singles))
    if many and singles:
        words += f", {'-'.join(singles)} kicker{'s' if len(singles) > 1 else ''}"
    return words


# The size of a category's largest groups, how many of those it has, and the same for the rest.
_SHAPES = {
    Category.PAIR: (2, 1, 1, 3),
    Category.TWO_PAIR: (2, 2, 1, 1),
    Category.THREE_OF_A_KIND: (3, 1, 1, 2),
    Category.FULL_HOUSE: (3, 1, 2, 1),
    Category.FOUR_OF_A_KIND: (4, 1, 1, 1),
}
_DESCENDING = range(12, -1, -1)


def card_ranks(rank: HandRank) -> tuple[int, ...]:
    """The ranks of a hand's five cards, the most significant first."""
    category = rank.category
    return _hands_of(category)[rank - LOWEST_RANKS[category.value]]


@cache
def _hands_of(category: Category) -> list[tuple[int, ...]]:
    """The card ranks of each hand in a category, from the weakest hand."""
    if category in _SHAPES:
        size, groups, rest_size, rest_groups = _SHAPES[category]
        return sorted(
            (*sorted(made * size, reverse=True), *rest * rest_size)
            for made in combinations(_DESCENDING, groups)
            for rest in combinations([r for r in _DESCENDING if r not in made], rest_groups)
        )
    straights = [tuple((top - step) % 13 for step in range(5)) for top in range(3, 13)]
    if category in (Category.HIGH_CARD, Category.FLUSH):
        runs = {tuple(sorted(straight, reverse=True)) for straight in straights}
        return sorted(hand for hand in combinations(_DESCENDING, 5) if hand not in runs)
    return straights[-1:] if category is Category.ROYAL_FLUSH else straights
