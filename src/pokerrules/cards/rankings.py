"""The hands of each ranking, in their usual order or a rule's own, and the ranks that they have."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import groupby, pairwise, starmap
from operator import itemgetter
from typing import Any, ClassVar, NamedTuple

from pokerrules._native import rankings as native
from pokerrules.cards.ranks import (
    HAND_RANKS,
    RANK_NAMES,
    SYNONYMS,
    WILD,
    Category,
    HandRank,
    Ranking,
    describe_hand,
    spell_faces,
)
from pokerrules.errors import CardError, RulesError, plain_spaces, quoted

LOWS = (Ranking.ACE_TO_FIVE, Ranking.DEUCE_TO_SEVEN)
BADUGI_NAMES = {1: "one-card badugi", 2: "two-card badugi", 3: "three-card badugi", 4: "badugi"}

KEPT_ORDERS = 32  # by each cache; all that is kept for one order takes about 5 MB

TWO_RANKS = (Category.TWO_PAIR, Category.FULL_HOUSE)  # the fourth card has their second rank
_CATEGORIES = tuple(Category)


class RankedHand(NamedTuple):
    """What all the hands of one rank have in common."""

    category: Category
    card_ranks: tuple[int, ...]  # of the cards that play, the most significant first


class HandOrder(NamedTuple):
    """Which hands a rule has, and their order."""

    ranking: Ranking
    wild: bool = False
    # Runs of hands from the strongest, such as "flush" or "pair AAKQJ to JJ432"; None if as usual.
    order: tuple[str, ...] | None = None


_HIGH = HandOrder(Ranking.HIGH)


@cache
def native_number(ranking: Ranking) -> int:
    return list(Ranking).index(ranking)


def hand_size(ranking: Ranking) -> int:
    """The number of cards in a hand."""
    return native.hand_size(native_number(ranking))


def lowest_card_rank(ranking: Ranking) -> int:
    """4, which is a six, for Short Deck. Otherwise 0."""
    return native.lowest_face(native_number(ranking))


def has_five_of_a_kind(ranking: Ranking) -> bool:
    """Whether wild cards add five of a kind and five wilds to the ranking's hands."""
    return hand_size(ranking) == 5 and not ranking.lowest_wins


@cache
def _packed_hands(ranking: Ranking) -> list[int]:
    """The hands in their usual order, with any that need wild cards last."""
    faces = range(lowest_card_rank(ranking), WILD + 1) if has_five_of_a_kind(ranking) else ()
    fives = [native.pack_hand(Category.FIVE_OF_A_KIND.value, [face] * 5) for face in faces]
    return native.packed_hands(native_number(ranking)) + fives


def _usual_hand(ranking: Ranking, usual: int) -> RankedHand:
    category, card_ranks = native.unpack_hand(_packed_hands(ranking)[usual - 1])
    return RankedHand(_CATEGORIES[category], card_ranks)


@lru_cache(maxsize=KEPT_ORDERS)
def usual_ranks(order: HandOrder) -> Sequence[int]:
    """For each rank from the weakest, the rank that its hand has with no ``order=``."""
    ranking, wild, runs = order
    if runs is not None:
        return _read_runs(ranking, wild, runs)
    count = len(_packed_hands(ranking))
    if has_five_of_a_kind(ranking) and not wild:
        count -= WILD + 1 - lowest_card_rank(ranking)
    return range(1, count + 1)


def rank_count(order: HandOrder) -> int:
    """Ranks run from 1 to this number."""
    return len(usual_ranks(order))


def packed_in_order(order: HandOrder) -> list[int]:
    """The hand of each rank from the weakest, in the form that C reads."""
    hands = _packed_hands(order.ranking)
    return [hands[usual - 1] for usual in usual_ranks(order)]


def ranked_hand(order: HandOrder, rank: int) -> RankedHand:
    return _usual_hand(order.ranking, usual_ranks(order)[rank - 1])


@lru_cache(maxsize=KEPT_ORDERS)
def listed_hands(order: HandOrder) -> Sequence[RankedHand]:
    """Every hand, from the weakest: that of rank ``n`` is at ``n - 1``."""
    return tuple([_usual_hand(order.ranking, usual) for usual in usual_ranks(order)])


@lru_cache(maxsize=KEPT_ORDERS)
def leading_ranks(order: HandOrder) -> Sequence[int]:
    """The ranks at which the category or one of the leading card ranks changes.

    These are far fewer than all the ranks, and enough to find a phrase such as "ace king high" or
    "aces full of kings".
    """
    heads = native.heads(packed_in_order(order), [each.value for each in TWO_RANKS])
    return tuple([rank for rank, (a, b) in enumerate(pairwise([None, *heads]), 1) if a != b])


@lru_cache(maxsize=KEPT_ORDERS)
def category_runs(order: HandOrder) -> dict[int, Category]:
    """The lowest rank of each run of ranks that have one category, from the weakest.

    An ``order=`` may split a category into several runs.
    """
    runs = groupby(leading_ranks(order), lambda rank: ranked_hand(order, rank).category)
    return {next(ranks): category for category, ranks in runs}


def lowest_ranks(order: HandOrder) -> dict[Category, int]:
    """The weakest rank of each category that there is, the weakest category first."""
    lowest: dict[Category, int] = {}
    for rank, category in category_runs(order).items():
        lowest.setdefault(category, rank)
    return lowest


class OtherRank(HandRank):  # type: ignore[misc]  # HandRank is final only for users
    """A rank of any ranking but the high one, or of a rule's own order, or that needs wild cards.

    An int has no room for an attribute, so each order has a subclass of its own.
    """

    __slots__ = ()
    _order: ClassVar[HandOrder]
    _usual: ClassVar[Sequence[int]]  # kept here, since a cache may drop it

    def _hand(self) -> RankedHand:
        return _usual_hand(self.ranking, self._usual[self - 1])

    @property
    def ranking(self) -> Ranking:
        return self._order.ranking

    @property
    def category(self) -> Category:
        return self._hand().category

    @property
    def faces(self) -> str:
        return spell_faces(self._hand().card_ranks)

    def describe(self) -> str:
        category, card_ranks = self._hand()
        if not self.ranking.lowest_wins or category is not Category.HIGH_CARD:
            return describe_hand(category, card_ranks)
        names = [RANK_NAMES[rank] for rank in card_ranks]
        if self.ranking is Ranking.BADUGI:
            return f"{BADUGI_NAMES[len(names)]}, {'-'.join(names)}"
        return f"{names[0]} low, {'-'.join(names)}"

    def __repr__(self) -> str:
        ranking = f"{self.ranking!r}{', reordered' * bool(self._order.order)}"
        return f"<HandRank {int(self)} of {ranking}: {self.describe()}>"

    def __reduce__(self) -> tuple[object, ...]:  # type: ignore[override]
        return rank_of, (self._order, int(self))


def order_of(rank: HandRank) -> HandOrder:
    """The order that numbers a rank. Wild cards show in it only where they change the number."""
    return rank._order if isinstance(rank, OtherRank) else _HIGH  # noqa: SLF001


def hand_of(rank: HandRank) -> RankedHand:
    return ranked_hand(order_of(rank), rank)


_USUAL_RANKS = {_HIGH: HAND_RANKS}  # at most two entries for each ranking


def all_ranks(order: HandOrder) -> tuple[HandRank, ...]:
    """Every rank, from the weakest: rank ``n`` is at ``n - 1``."""
    if order.order is not None:
        return _reordered_ranks(order)
    if order not in _USUAL_RANKS:
        natural = all_ranks(HandOrder(order.ranking)) if order.wild else ()
        _USUAL_RANKS.setdefault(order, _new_ranks(order, natural))  # another thread may be first
    return _USUAL_RANKS[order]


def _new_ranks(order: HandOrder, known: tuple[HandRank, ...] = ()) -> tuple[HandRank, ...]:
    body = {"__module__": HandRank.__module__, "__slots__": ()}
    kind: type[HandRank] = type(
        "HandRank", (OtherRank,), body | {"_order": order, "_usual": usual_ranks(order)}
    )
    numbers = range(len(known) + 1, rank_count(order) + 1)
    return (*known, *[int.__new__(kind, number) for number in numbers])


_reordered_ranks = lru_cache(maxsize=KEPT_ORDERS)(_new_ranks)


def rank_of(order: HandOrder | Ranking, number: int) -> HandRank:
    """The rank with this number. Pickles name this function, so it must stay where it is."""
    order = HandOrder(order) if isinstance(order, Ranking) else order
    ranks = all_ranks(order)
    if not 1 <= number <= len(ranks):
        raise CardError(
            f"{quoted(number)} is not a rank of the {order.ranking} ranking: "
            f"they run from 1 to {len(ranks)}"
        )
    return ranks[number - 1]


def read_order(
    ranking: Ranking, wild: bool, order: Callable[[HandRank], Any] | Sequence[str]
) -> tuple[str, ...] | None:
    """An ``order=`` as :class:`HandOrder` keeps it. Equal orders get equal answers."""
    usual = HandOrder(ranking, wild)
    if callable(order):
        ranks = _sorted_by(order, all_ranks(usual))
    else:
        ranks = _read_runs(ranking, wild, order)
    return None if ranks == list(usual_ranks(usual)) else spell_runs(ranking, ranks)


def _sorted_by(key: Callable[[HandRank], Any], hands: Sequence[HandRank]) -> list[int]:
    keyed = [(key(hand), hand) for hand in hands]
    try:
        keyed.sort(key=itemgetter(0))
        tied = [(a, b) for (low, a), (high, b) in pairwise(keyed) if not low < high]
    except TypeError as error:
        raise TypeError(f"order must return keys that can be compared: {error}") from None
    if tied:
        raise RulesError(
            f"order ranks {tied[0][0].describe()!r} neither above nor below "
            f"{tied[0][1].describe()!r}, but different hands cannot tie; end the key with the "
            "hand itself, as in lambda hand: (hand.category is Category.FLUSH, hand)"
        )
    return [int(hand) for _, hand in keyed]


def _any_rank(ranking: Ranking, usual: int) -> HandRank:
    return rank_of(HandOrder(ranking, wild=True), usual)


@cache
def _named_runs(ranking: Ranking) -> dict[str, range]:
    """The usual ranks of each category and of five wilds, from the strongest."""
    names = {rank: str(each) for rank, each in category_runs(HandOrder(ranking, wild=True)).items()}
    count = len(_packed_hands(ranking))
    if has_five_of_a_kind(ranking):
        names[count] = "five wilds"
    edges = pairwise([*names, count + 1])
    return {names[low]: range(end - 1, low - 1, -1) for low, end in edges}


@cache
def _ranks_by_faces(ranking: Ranking, name: str) -> dict[str, int]:
    return {_any_rank(ranking, rank).faces: rank for rank in _named_runs(ranking)[name]}


def spell_runs(ranking: Ranking, ranks: Sequence[int]) -> tuple[str, ...]:
    named = _named_runs(ranking)
    name_of = {rank: name for name, run in named.items() for rank in run}
    runs: list[list[int]] = []
    for rank in reversed(ranks):
        # No rank comes twice, so a run cannot turn round.
        if runs and abs(rank - runs[-1][1]) == 1 and name_of[rank] == name_of[runs[-1][1]]:
            runs[-1][1] = rank
        else:
            runs.append([rank, rank])

    def spell(first: int, last: int) -> str:
        name = name_of[first]
        if (first, last) == (named[name][0], named[name][-1]):
            return name
        ends = [_any_rank(ranking, rank).faces for rank in dict.fromkeys((first, last))]
        return f"{name} {' to '.join(ends)}"

    return tuple(starmap(spell, runs))


def read_run(ranking: Ranking, text: str) -> range:
    named = _named_runs(ranking)
    words = " ".join(plain_spaces(text).lower().replace("-", " ").replace("_", " ").split())
    for typed in (*named, *SYNONYMS):
        name = SYNONYMS.get(typed, typed)
        if name in named and words == typed:
            return named[name]
        if name in named and words.startswith(f"{typed} "):
            faces = words.removeprefix(f"{typed} ").upper().split(" TO ", 1)
            first, last = (_ranks_by_faces(ranking, name).get(faces[end]) for end in (0, -1))
            if first and last:
                return range(first, last + 1) if first < last else range(first, last - 1, -1)
    raise RulesError(
        f"{quoted(text)} names no hands of the {ranking} ranking; write one of "
        f"{', '.join(map(repr, named))}, or add faces, as in 'pair AAKQJ to JJ432'"
    )


def _read_runs(ranking: Ranking, wild: bool, runs: Sequence[str]) -> list[int]:
    """The usual ranks, from the weakest. Hands that need wild cards are skipped if none is wild."""
    wanted, found = usual_ranks(HandOrder(ranking, wild)), dict[int, None]()
    for text in runs:
        run = read_run(ranking, text)
        if repeated := found.keys() & run:
            raise RulesError(f"order has {_any_rank(ranking, max(repeated)).describe()!r} twice")
        found |= dict.fromkeys(run)
    if missing := set(wanted).difference(found):
        raise RulesError(
            f"order leaves out {_any_rank(ranking, max(missing)).describe()!r}; it must place "
            "every hand, so give it again if the ranking or the wild cards have changed"
        )
    return [rank for rank in reversed(found) if rank in wanted]
