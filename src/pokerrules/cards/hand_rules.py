"""Hand rules, which say what cards may play and how the hands that they make are ranked."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, TypeAlias

from pokerrules._native.rankings import (
    MOST_BOARD,
    MOST_CARDS,
    MOST_HOLE,
    RANK_COUNT,
    NativeRule,
    rule_table,
)
from pokerrules.cards.cards import (
    CARDS,
    CARDS_AND_JOKER,
    JOKER,
    RANKS,
    Card,
    CardLike,
    CardsLike,
    parse_cards,
)
from pokerrules.cards.decks import Deck
from pokerrules.cards.phrases import spell_phrase, threshold
from pokerrules.cards.rankings import (
    KEPT_ORDERS,
    HandOrder,
    all_ranks,
    hand_size,
    lowest_card_rank,
    native_number,
    packed_in_order,
    read_order,
    usual_ranks,
)
from pokerrules.cards.ranks import RANK_NAMES, HandRank, Ranking, plural
from pokerrules.checks import instance, is_newly_defined, ordered, whole
from pokerrules.errors import CardError, RulesError, lookalike, plain_spaces, quoted
from pokerrules.parts import Converted, Part, checked, derived, or_none, part

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

Ranker: TypeAlias = Callable[[CardsLike, CardsLike], HandRank | None]
Picker: TypeAlias = Callable[[CardsLike, CardsLike], tuple[Card, ...]]
SortKey: TypeAlias = Callable[[HandRank], Any]

_WILD_NAMES = (*RANKS, "joker")  # by card rank
_WILD_SPELLINGS = {
    "10": 8,
    "10s": 8,
    "deuce": 0,
    "deuces": 0,
    "jk": 13,
    "joker": 13,
    "jokers": 13,
} | {
    spelling: rank
    for rank, face in enumerate(RANKS.lower())
    for spelling in (face, RANK_NAMES[rank], plural(rank))
}


def _read_wild(what: str, text: str, rule: HandRule) -> str:
    words = plain_spaces(instance(what, text, str)).lower().replace(",", " ").split()
    ranks = {_WILD_SPELLINGS.get(word) for word in words if word not in ("and", "+")}
    if None in ranks or not ranks:
        # "2s" is left out on purpose: it could be every deuce, or the deuce of spades.
        raise RulesError(
            f"wild is {quoted(text)}{lookalike(text)}, but only whole ranks and the joker can be "
            "wild; write one such as '2', 'joker' or '2 joker', or None for no wild cards"
        )
    if ranks & set(range(lowest_card_rank(rule.ranking))):
        raise RulesError(f"wild is {quoted(text)}, but a short deck has no card below a six")
    return " ".join(name for rank, name in enumerate(_WILD_NAMES) if rank in ranks)


def _read_order(
    what: str, order: SortKey | Sequence[str], rule: HandRule
) -> tuple[str, ...] | None:
    if not callable(order):
        runs = ordered(f"{what}, unless it is a function,", order, RANK_COUNT)
        order = [instance(f"each of {what}", run, str) for run in runs]
    return read_order(rule.ranking, rule.wild is not None, order)


def _read_qualifier(_: str, phrase: str, rule: HandRule) -> str:
    threshold(hand_order(rule), phrase)  # refuses a hand that the ranking lacks
    return spell_phrase(phrase)


@part
class HandRule(Part):
    """Which cards may play, and how the hands that they make are ranked.

    :param ranking: the order of hands.
    :param from_hole: exactly how many hole cards play, such as 2 in Omaha. The rest of the hand
        comes from the board. By default, any cards may play.
    :param qualifier: the weakest hand that counts, such as ``"eight low"``.
    :param wild: the ranks that are wild, or the joker, as in ``"2"``, ``"joker"`` or ``"2 joker"``.
        Each wild card stands for whatever card makes the best hand.
    :param order: another order for the ranking's hands, under which the best hand is then chosen.
        It is a sort key, which is called once with each :class:`HandRank` and gives the stronger
        hand the higher key. The rule keeps only the result, as a list of hands from the strongest,
        which may also be given. :doc:`/guides/rankings` has examples.

    >>> HandRule(from_hole=2).rank("As 2h 3d 4c", "Ks Qs Js Ts 9d").describe()
    'high card, ace-king-queen-jack-four'
    """

    ranking: Ranking = checked(instance, Ranking, default=Ranking.HIGH, kw_only=False)
    from_hole: int | None = checked(or_none(whole), 1, default=None)
    wild: str | None = checked(or_none(_read_wild), takes_self=True, default=None)
    order: Converted[SortKey | Sequence[str] | None, tuple[str, ...] | None] = checked(
        or_none(_read_order), takes_self=True, default=None
    )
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

        Among cards that serve equally, the earlier play, and the hole comes before the board. As
        few wild cards play as can, and each takes the place of the card that it stands for.

        >>> " ".join(map(str, HandRule(Ranking.BADUGI).best("As 2h 3d 3c")))
        '3d 2h As'
        """
        pick: Picker = self.__dict__.get("_picker") or picker(self)
        return pick(hole, board)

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
def hand_order(rule: HandRule) -> HandOrder:
    return HandOrder(rule.ranking, rule.wild is not None, rule.order)


@derived
def wild_cards(rule: HandRule) -> frozenset[int]:
    """The cards' numbers. A rule may keep no Card, since a view holds its game's rules."""
    names = (rule.wild or "").split()
    return frozenset(int(card) for card in CARDS_AND_JOKER if _WILD_NAMES[card.rank] in names)


@derived
def any_cards(rule: HandRule) -> HandRule:
    """The rule with the same ranks, under which any cards may play and every hand counts."""
    return rule.replace(from_hole=None, qualifier=None)


def check_deck_fits(rule: HandRule, deck: Deck, what: str) -> None:
    """Refuses a game whose deck and hand rule disagree about the joker."""
    is_wild = JOKER in wild_cards(rule)
    if deck.jokers and not is_wild:
        wild = f"{rule.wild or ''} joker".strip()
        raise RulesError(
            f"the deck has a joker, so {what} must make it wild; give it wild={wild!r}"
        )
    if is_wild and not deck.jokers and is_newly_defined():
        raise RulesError(
            f"{what} makes the joker wild, but the deck has none; give the game a deck such as "
            "Deck(jokers=1), or 'standard with joker' in a game file"
        )


@derived
def native_rule(rule: HandRule) -> NativeRule:
    """The rule as C knows it. Its ``prepared()`` is the pointer to pass to C."""
    lowest = 1 if rule.qualifier is None else threshold(hand_order(rule), rule.qualifier).rank
    native = NativeRule(native_number(rule.ranking), rule.from_hole or 0, lowest)
    if rule.wild is None and rule.order is None:
        return native
    return native._replace(table=_table(hand_order(rule), wild_cards(rule)))


@lru_cache(maxsize=KEPT_ORDERS)
def _table(order: HandOrder, wild: frozenset[int]) -> object:
    return rule_table(native_number(order.ranking), wild, usual_ranks(order))


@derived
def ranker(rule: HandRule) -> Ranker:
    """``rule.rank`` as a built-in function, which needs both the hole and the board."""
    return shared_ranker(rule)


@lru_cache(maxsize=2 * KEPT_ORDERS)
def shared_ranker(rule: HandRule) -> Ranker:
    """The same, but not kept in the rule. It refers to all 52 cards, and views hold the rule."""

    def read_then_rank(hole: CardsLike, board: CardsLike) -> HandRank | None:
        return built_in(*_read(rule, hole, board))

    ranks = all_ranks(hand_order(rule))
    built_in: Ranker = native_rule(rule).new_ranker(ranks, read_then_rank, CARDS)
    return built_in


@derived
def picker(rule: HandRule) -> Picker:
    """``rule.best`` as a built-in function, which needs both the hole and the board."""
    return _shared_picker(rule)


@lru_cache(maxsize=2 * KEPT_ORDERS)
def _shared_picker(rule: HandRule) -> Picker:
    """Equal rules share it, since making one takes far longer than using it."""

    def read_then_pick(hole: CardsLike, board: CardsLike) -> tuple[Card, ...]:
        return built_in(*_read(rule, hole, board))

    hands = packed_in_order(hand_order(rule))
    built_in: Picker = native_rule(rule).new_picker(hands, read_then_pick, CARDS_AND_JOKER)
    return built_in


def misfit(rule: HandRule, hole_size: int, board_size: int) -> str | None:
    """Why the rule cannot rank a hole and a board of these sizes, or None if it can."""
    # This needs no table, so a game can be defined without computing one.
    if NativeRule(native_number(rule.ranking), rule.from_hole or 0, 1).fits(hole_size, board_size):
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
    if JOKER in cards and JOKER not in wild_cards(rule):
        raise CardError("Jk has no rank unless it is wild; use HandRule(wild='joker')")
    return hole, board
