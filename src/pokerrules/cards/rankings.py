"""The hands of each ranking, and the ranks of those other than the high one."""

from __future__ import annotations

from functools import cache
from itertools import pairwise
from typing import ClassVar, NamedTuple

from pokerrules._native import rankings as native
from pokerrules.cards.ranks import (
    HAND_RANKS,
    RANK_NAMES,
    Category,
    HandRank,
    Ranking,
    describe_hand,
)
from pokerrules.errors import CardError, quoted

LOWS = (Ranking.ACE_TO_FIVE, Ranking.DEUCE_TO_SEVEN)
BADUGI_NAMES = {1: "one-card badugi", 2: "two-card badugi", 3: "three-card badugi", 4: "badugi"}

_CATEGORIES = tuple(Category)


class RankedHand(NamedTuple):
    """What all the hands of one rank have in common."""

    category: Category
    card_ranks: tuple[int, ...]  # of the cards that play, the most significant first


def native_number(ranking: Ranking) -> int:
    return list(Ranking).index(ranking)


def hand_size(ranking: Ranking) -> int:
    """The number of cards in a hand."""
    return native.hand_size(native_number(ranking))


def lowest_card_rank(ranking: Ranking) -> int:
    """4, which is a six, for Short Deck. Otherwise 0."""
    return native.lowest_face(native_number(ranking))


@cache
def _packed_hands(ranking: Ranking) -> list[int]:
    return native.packed_hands(native_number(ranking))


def rank_count(ranking: Ranking) -> int:
    """Ranks run from 1 to this number."""
    return len(_packed_hands(ranking))


def ranked_hand(ranking: Ranking, rank: int) -> RankedHand:
    category, card_ranks = native.unpack_hand(_packed_hands(ranking)[rank - 1])
    return RankedHand(_CATEGORIES[category], card_ranks)


def leading_ranks(ranking: Ranking) -> list[int]:
    """Some ranks in order, with the weakest of each category and pair of leading card ranks.

    No phrase looks further into a hand than that, and these are far fewer than all the ranks.
    """
    heads = native.heads(_packed_hands(ranking))
    return [rank for rank, (a, b) in enumerate(pairwise([None, *heads]), 1) if a != b]


@cache
def lowest_ranks(ranking: Ranking) -> dict[Category, int]:
    """The weakest rank of each category that the ranking has, the weakest category first."""
    lowest: dict[Category, int] = {}
    for rank in leading_ranks(ranking):
        lowest.setdefault(ranked_hand(ranking, rank).category, rank)
    return lowest


class OtherRank(HandRank):  # type: ignore[misc]  # HandRank is final only for users
    """A rank of any ranking but the high one.

    An int has no room for an attribute, so each ranking has a subclass of its own.
    """

    __slots__ = ()
    _ranking: ClassVar[Ranking]

    @property
    def ranking(self) -> Ranking:
        return self._ranking

    @property
    def category(self) -> Category:
        return ranked_hand(self._ranking, self).category

    def describe(self) -> str:
        category, card_ranks = ranked_hand(self._ranking, self)
        names = [RANK_NAMES[rank] for rank in card_ranks]
        if self._ranking is Ranking.BADUGI:
            return f"{BADUGI_NAMES[len(names)]}, {'-'.join(names)}"
        if self._ranking in LOWS and category is Category.HIGH_CARD:
            return f"{names[0]} low, {'-'.join(names)}"
        return describe_hand(category, card_ranks)

    def __repr__(self) -> str:
        return f"<HandRank {int(self)} of {self._ranking!r}>"

    def __reduce__(self) -> tuple[object, ...]:  # type: ignore[override]
        return rank_of, (self._ranking, int(self))


_ALL_RANKS = {Ranking.HIGH: HAND_RANKS}


def all_ranks(ranking: Ranking) -> tuple[HandRank, ...]:
    """Every rank of a ranking, from the weakest: rank ``n`` is at ``n - 1``."""
    if ranking not in _ALL_RANKS:
        body = {"__module__": HandRank.__module__, "__slots__": (), "_ranking": ranking}
        kind: type[HandRank] = type("HandRank", (OtherRank,), body)
        ranks = [int.__new__(kind, number) for number in range(1, rank_count(ranking) + 1)]
        _ALL_RANKS.setdefault(ranking, tuple(ranks))  # another thread may have come first
    return _ALL_RANKS[ranking]


def rank_of(ranking: Ranking, number: int) -> HandRank:
    """The rank with this number. Pickles name this function, so it must stay where it is."""
    ranks = all_ranks(ranking)
    if not 1 <= number <= len(ranks):
        raise CardError(
            f"{quoted(number)} is not a rank of the {ranking} ranking: "
            f"they run from 1 to {len(ranks)}"
        )
    return ranks[number - 1]
