"""Hand rules, which say what cards may play and how the hands that they make are ranked."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import combinations
from typing import TYPE_CHECKING, TypeAlias

from pokerrules._native.rankings import MOST_BOARD, MOST_CARDS, MOST_HOLE, NativeRule
from pokerrules.cards.cards import CARDS, Card, CardLike, CardsLike, parse_cards
from pokerrules.cards.phrases import spell_phrase, threshold
from pokerrules.cards.rankings import (
    all_ranks,
    hand_size,
    lowest_card_rank,
    native_number,
    ranked_hand,
)
from pokerrules.cards.ranks import HandRank, Ranking
from pokerrules.checks import instance, whole
from pokerrules.errors import CardError, RulesError
from pokerrules.parts import Part, checked, derived, or_none, part

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

Ranker: TypeAlias = Callable[[CardsLike, CardsLike], HandRank | None]


def _read_qualifier(_: str, phrase: str, rule: HandRule) -> str:
    threshold(rule.ranking, phrase)  # refuses a hand that the ranking lacks
    return spell_phrase(phrase)


@part
class HandRule(Part):
    """Which cards may play, and how the hands that they make are ranked.

    :param ranking: the order of hands.
    :param from_hole: exactly how many hole cards play, such as 2 in Omaha. The rest of the hand
        comes from the board. By default, any cards may play.
    :param qualifier: the weakest hand that counts, such as ``"eight low"``.

    >>> HandRule(from_hole=2).rank("As 2h 3d 4c", "Ks Qs Js Ts 9d").describe()
    'high card, ace-king-queen-jack-four'
    """

    ranking: Ranking = checked(instance, Ranking, default=Ranking.HIGH, kw_only=False)
    from_hole: int | None = checked(or_none(whole), 1, default=None)
    qualifier: str | None = checked(or_none(_read_qualifier), takes_self=True, default=None)

    def __attrs_post_init__(self) -> None:
        size = hand_size(self.ranking)
        if self.from_hole is not None and self.from_hole > size:
            raise RulesError(
                f"from_hole is {self.from_hole}, "
                f"but a hand of the {self.ranking} ranking has {size} cards"
            )

    def rank(self, hole: CardsLike, board: CardsLike = ()) -> HandRank | None:
        """The rank of the best hand, or None if it does not qualify. The higher rank always wins.

        :raises CardError: if there are too few or too many cards, or one is unreadable, repeated
            or not in the ranking's deck.
        """
        # This reads what `ranker` keeps, since calling it would take as long as ranking the hand.
        rank_hand: Ranker = self.__dict__.get("_ranker") or ranker(self)
        return rank_hand(hole, board)

    def best(self, hole: CardsLike, board: CardsLike = ()) -> tuple[Card, ...]:
        """The cards that play, most significant first. It is empty if the hand does not qualify.

        Among cards that serve equally, the earlier play, and the hole comes before the board.

        >>> " ".join(map(str, HandRule(Ranking.BADUGI).best("As 2h 3d 3c")))
        '3d 2h As'
        """
        hole, board = _read(self, hole, board)
        rank = self.rank(hole, board)
        if rank is None:
            return ()
        rank_alone = ranker(HandRule(self.ranking))
        hand = next(each for each in _hands(self, hole, board) if rank_alone(each, ()) == rank)
        order = ranked_hand(self.ranking, rank).card_ranks
        if self.ranking is Ranking.BADUGI:
            hand = next(
                each
                for each in combinations(hand, len(order))
                if {card.rank for card in each} == set(order)
                and len({card.suit for card in each}) == len(order)
            )
        return tuple(sorted(hand, key=lambda card: order.index(card.rank)))

    def rank_many(
        self,
        holes: ArrayLike | Sequence[Sequence[CardLike]],
        boards: ArrayLike | Sequence[Sequence[CardLike]] | None = None,
        *,
        threads: int | None = 1,
    ) -> NDArray[np.uint16]:
        """The rank of each hole on its own board, or 0 where the hand does not qualify.

        :param holes: card numbers with one hole in each row, such as ``(n, 4)`` for Omaha: an
            array of any integer type and layout, or a list of rows.
        :param boards: the same number of rows, or None if there is no board.
        :param threads: how many threads share an array; ``None`` for every core.
        :raises CardError: for a wrong shape, or for the first row that :meth:`rank` would refuse.
        """
        from pokerrules.cards.arrays import rank_many

        return rank_many(native_rule(self), self.rank, holes, boards, threads)


@derived
def native_rule(rule: HandRule) -> NativeRule:
    """The rule as C knows it. Its ``prepared()`` is the pointer to pass to C."""
    lowest = 1 if rule.qualifier is None else threshold(rule.ranking, rule.qualifier).rank
    return NativeRule(native_number(rule.ranking), rule.from_hole or 0, lowest)


@derived
def ranker(rule: HandRule) -> Ranker:
    """``rule.rank`` as a built-in function, which needs both the hole and the board."""
    return _shared_ranker(rule)


@cache
def _shared_ranker(rule: HandRule) -> Ranker:
    def read_then_rank(hole: CardsLike, board: CardsLike) -> HandRank | None:
        return built_in(*_read(rule, hole, board))

    built_in: Ranker = native_rule(rule).new_ranker(all_ranks(rule.ranking), read_then_rank, CARDS)
    return built_in


def misfit(rule: HandRule, hole_size: int, board_size: int) -> str | None:
    """Why the rule cannot rank a hole and a board of these sizes, or None if it can."""
    if native_rule(rule).fits(hole_size, board_size):
        return None
    size = hand_size(rule.ranking)
    if rule.from_hole is None:
        total = hole_size + board_size
        return f"the {rule.ranking} ranking needs {size} to {MOST_CARDS} cards, not {total}"
    return (
        f"a hand with {rule.from_hole} from the hole needs {rule.from_hole} to {MOST_HOLE} hole "
        f"cards and {size - rule.from_hole} to {MOST_BOARD} board cards, "
        f"not {hole_size} and {board_size}"
    )


def _read(
    rule: HandRule, hole: CardsLike, board: CardsLike
) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
    """A hole and a board that the rule can rank, or the error that says why not."""
    hole, board = parse_cards(hole), parse_cards(board)
    cards = parse_cards(hole + board)
    if reason := misfit(rule, len(hole), len(board)):
        raise CardError(reason)
    lowest = lowest_card_rank(rule.ranking)
    for card in cards:
        if card.rank < lowest:
            raise CardError(f"{card} is not in a short deck, which has sixes to aces")
    return hole, board


def _hands(
    rule: HandRule, hole: tuple[Card, ...], board: tuple[Card, ...]
) -> Iterable[tuple[Card, ...]]:
    """Each choice of cards that the rule allows."""
    size = hand_size(rule.ranking)
    if rule.from_hole is None:
        return combinations(hole + board, size)
    return (
        own + shared
        for own in combinations(hole, rule.from_hole)
        for shared in combinations(board, size - rule.from_hole)
    )
