"""Many decisions of one street as arrays, with the features that players' rules speak of."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pokerrules._native.decisions import (
    Feature,
    Piles,
    Sets,
    exchange_suits,
    grade_sets,
    list_sets,
    read_feature,
)
from pokerrules.analysis.solver.strategies import all_choices
from pokerrules.cards.decks import rank_mask
from pokerrules.cards.hand_rules import HandRule, hand_order, misfit, native_rule, wild_cards
from pokerrules.cards.hands import Hands, Members, as_hands, each_case, members, refuse_suits
from pokerrules.cards.rankings import (
    KEPT_ORDERS,
    HandOrder,
    category_runs,
    hand_size,
    lowest_ranks,
    rank_count,
)
from pokerrules.cards.ranks import Category
from pokerrules.errors import RulesError
from pokerrules.house.game import HouseGame, board_at, board_size, needs_at
from pokerrules.play.actions import Action

Numbers: TypeAlias = NDArray[np.int16]
Flags: TypeAlias = NDArray[np.bool_]
Cards: TypeAlias = NDArray[np.uint8]


class Spots:
    """Many decisions of one street, as :func:`.analyze` passes them to a strategy's function.

    Each array is read-only, has a row for each decision, and is worked out when first asked for.
    ``len(spots)`` counts the decisions, and ``spots[mask]`` selects some. A card's rank runs from
    0 for a two to 12 for an ace, and -1 stands for no card. Unless it says otherwise, a feature
    reads the hole and the board together.

    Wild cards stand for others in :attr:`hand` and in all that is read from it. The other features
    read the cards as they are printed, and a joker has the rank 13 and no suit.

    :ivar game: the game that is being played.
    :ivar street: the name of the street.
    :ivar choices: all the street's choices. In a draw, each :class:`.Discard` names places in
        :attr:`hole`.
    :ivar to_come: how many more cards the seat may get, on the board or by drawing.
    """

    game: HouseGame
    street: str
    choices: tuple[Action, ...]
    to_come: int

    def __init__(
        self,
        game: HouseGame,
        street: int,
        piles: Piles,
        bets: Numbers,
        before_board: Callable[[], None] | None = None,
        before_suits: Callable[[], None] | None = None,
    ) -> None:
        self.game, self.street = game, game.streets[street].name
        self.choices = all_choices(game, street)
        self._board_size = board_at(game, self.street)
        draws = sum(each.draw for each in game.streets[street:])
        self.to_come = board_size(game) - self._board_size + draws
        self._street, self._piles, self._bets = street, piles, bets
        self._before_board, self._before_suits = before_board, before_suits
        self._hand_size = hand_size(game.hand.ranking)

    def __len__(self) -> int:
        return len(self._piles.holes)

    def __getitem__(self, rows: ArrayLike | slice) -> Spots:
        chosen = np.arange(len(self))[rows].reshape(-1)  # type: ignore[index]
        piles = Piles(*(each[chosen] for each in self._piles))
        hooks = self._before_board, self._before_suits
        return Spots(self.game, self._street, piles, self._bets[chosen], *hooks)

    def __repr__(self) -> str:
        return f"<Spots: {len(self):,} decisions on {self.street!r} of {self.game.name!r}>"

    @cached_property
    def hole(self) -> Cards:
        """The seat's cards, the highest first."""
        return self._cards(self._piles.holes, self.game.hole_cards)

    @cached_property
    def board(self) -> Cards:
        """The board so far, the highest card first.

        Reading this on a turn or river that the dealer shares makes the solve several times slower.
        :attr:`board_ranks` and the features do not.
        """
        if self._before_board is not None:
            self._before_board()
        return self._cards(self._piles.boards, self._board_size)

    @cached_property
    def dealer(self) -> Cards:
        """The dealer's cards that are face up, the highest first."""
        return self._cards(self._piles.dealers, self.game.dealer_up)

    @property
    def bets(self) -> Numbers:
        """What the seat bet on each earlier street, in Antes; 0 where it made no bet."""
        return _frozen(self._bets)

    @cached_property
    def offered(self) -> Flags:
        """For each of :attr:`choices`, whether the seat has the hand that it needs."""
        needs = needs_at(self.game, self._street)
        if not needs:
            return np.broadcast_to(True, (len(self), len(self.choices)))
        every = np.ones(len(self), bool)
        offered = [self._is_in(needs[c]) if c in needs else every for c in self.choices]
        return _frozen(np.stack(offered, axis=1))

    @cached_property
    def hole_ranks(self) -> Numbers:
        """The rank of each card in :attr:`hole`."""
        return _ranks(list_sets(self._piles.holes, self.game.hole_cards))

    @cached_property
    def board_ranks(self) -> Numbers:
        """The rank of each card in :attr:`board`."""
        return _ranks(list_sets(self._piles.boards, self._board_size))

    @property
    def high_card(self) -> Numbers:
        """The rank of the highest hole card."""
        return self.hole_ranks[:, 0]

    @property
    def low_card(self) -> Numbers:
        """The rank of the lowest hole card."""
        return self.hole_ranks[:, -1]

    @cached_property
    def up_card(self) -> Numbers:
        """The rank of the dealer's highest face-up card."""
        cards = list_sets(self._piles.dealers, self.game.dealer_up)
        return _frozen(_ranks(cards).max(axis=1, initial=-1))

    @cached_property
    def overcards(self) -> Numbers:
        """How many hole cards rank above every card of the board."""
        top = self.board_ranks[:, :1] if self._board_size else -1
        return _frozen((self.hole_ranks > top).sum(axis=1, dtype=np.int16))

    @property
    def can_rank(self) -> bool:
        """Whether there are enough cards for :attr:`hand` and :meth:`has`."""
        return misfit(self.game.hand, self.game.hole_cards, self._board_size) is None

    @cached_property
    def hand(self) -> Numbers:
        """The rank of the seat's hand under the game's rule. The higher wins."""
        self._check_fit("the seat's hand", self.game.hand, self.game.hole_cards, self._board_size)
        return self._read(Feature.HAND)

    @cached_property
    def board_hand(self) -> Numbers:
        """The rank of the board's own hand."""
        self._check_fit("the board", HandRule(self.game.hand.ranking), self._board_size, 0)
        return self._read_board(Feature.HAND)

    def has(self, hand: str | Hands) -> Flags:
        """Whether the seat has one of these hands. ``"pair of fours"`` means that or better."""
        refuse_suits("the hand that a strategy asks for", hands := as_hands(hand))
        return self._is_in(members(hands, hand_order(self.game.hand)))

    def _is_in(self, hands: Members) -> Flags:
        found: Flags = hands.flags()[self.hand]
        if traits := hands.traits:
            grades = grade_sets(native_rule(self.game.hand), traits, *self._piles[:2])
            found &= np.isin(grades & traits, [*filter(hands.ranks_with, each_case(traits))])
        return found

    @cached_property
    def category(self) -> Numbers:
        """The value of the hand's :class:`.Category`. It also compares with a category itself.

        With too few cards for a hand, only cards of the same rank count.
        """
        if self.can_rank:
            return self._categories(self.hand)
        return self._read(Feature.REPEATS).view(_Categories)

    @cached_property
    def board_category(self) -> Numbers:
        """The :attr:`category` of the board by itself."""
        if self._board_size >= self._hand_size:
            return self._categories(self.board_hand)
        return self._read_board(Feature.REPEATS).view(_Categories)

    @cached_property
    def hidden_pair(self) -> Flags:
        """Whether the seat's hand is of a better category than the board's own.

        That usually takes a pair or better. The order of the categories is the game's own, as it is
        on a strategy card.
        """
        return _frozen(strength(self, self.category) > strength(self, self.board_category))

    @cached_property
    def pocket_pair(self) -> Flags:
        """Whether two of the hole cards have the same rank."""
        return _frozen((self.hole_ranks[:, 1:] == self.hole_ranks[:, :-1]).any(axis=1))

    @cached_property
    def wilds(self) -> Numbers:
        """How many of the cards are wild."""
        cards = list_sets(
            self._piles.holes | self._piles.boards, self.game.hole_cards + self._board_size
        )
        return _frozen(np.isin(cards, list(wild_cards(self.game.hand))).sum(axis=1, dtype=np.int16))

    @cached_property
    def pair_rank(self) -> Numbers:
        """The highest rank that appears twice or more."""
        return self._read(Feature.PAIR)

    @cached_property
    def suited(self) -> Numbers:
        """The length of the longest suit that has a hole card and can still make a flush, or 0."""
        return self._read(Feature.SUITED)

    @cached_property
    def flush_card(self) -> Numbers:
        """The rank of the highest hole card in the suit that :attr:`suited` counts."""
        return self._read(Feature.FLUSH_CARD)

    @cached_property
    def flush_draw(self) -> Flags:
        """Whether a hole card's suit is one card short of a flush, with cards to come."""
        return _frozen(self.suited == self._hand_size - 1)

    @cached_property
    def connected(self) -> Numbers:
        """How many ranks of one straight the seat has, at most. An ace is high or low."""
        return self._read(Feature.CONNECTED)

    @cached_property
    def straight_draw(self) -> Flags:
        """Whether the seat is one card short of a straight, with cards to come."""
        return _frozen((self.connected == self._hand_size - 1) & (self.to_come > 0))

    @cached_property
    def open_ended(self) -> Flags:
        """Whether there is a :attr:`straight_draw` that two ranks or more would complete."""
        return _frozen(self.straight_draw & (self._read(Feature.FILLERS) > 1))

    @property
    def has_outs(self) -> bool:
        """Whether there are enough cards for :attr:`outs`."""
        dealer = misfit(self.game.hand, self.game.dealer_up + 1, self._board_size)
        return self.can_rank and dealer is None

    @cached_property
    def outs(self) -> Numbers:
        """The dealer's outs: the unseen cards that would each beat the seat's hand so far.

        Each is tried alone with the board and the dealer's face-up cards.
        """
        game, size = self.game, self._board_size
        self._check_fit("the seat's hand", game.hand, game.hole_cards, size)
        self._check_fit("the dealer's hand with one out", game.hand, game.dealer_up + 1, size)
        return self._read(Feature.OUTS)

    def _showing(
        self, change: Callable[[Sets], Sets], before_suits: Callable[[], None] | None
    ) -> Spots:
        piles = Piles(*map(change, self._piles))
        return Spots(self.game, self._street, piles, self._bets, self._before_board, before_suits)

    def _cards(self, sets: Sets, size: int) -> Cards:
        if self._before_suits is not None and size:
            self._before_suits()
        return _frozen(list_sets(sets, size))

    def _check_fit(self, what: str, rule: HandRule, hole: int, board: int) -> None:
        if reason := misfit(rule, hole, board):
            raise RulesError(f"{what} cannot be ranked on {self.street}: {reason}")

    def _read(self, feature: Feature) -> Numbers:
        rule, deck = native_rule(self.game.hand), rank_mask(self.game.deck)
        return _frozen(read_feature(feature, self._piles, rule, deck, self.to_come))

    def _read_board(self, feature: Feature) -> Numbers:
        rule, none = native_rule(self.game.hand)._replace(from_hole=0), np.zeros(len(self), "u8")
        piles = Piles(self._piles.boards, none, none)
        return _frozen(read_feature(feature, piles, rule, rank_mask(self.game.deck), 0))

    def _categories(self, hands: Numbers) -> Numbers:
        return _frozen(_category_by_rank(hand_order(self.game.hand)).take(hands).view(_Categories))


def strength(spots: Spots, categories: Numbers) -> Numbers:
    """The place of each category in the game's own order, from the weakest."""
    order = [category.value for category in lowest_ranks(hand_order(spots.game.hand))]
    places = np.zeros(len(Category), np.int16)
    places[order] = range(len(order))
    return places.take(np.asarray(categories))


def watching_suits(spots: Spots, before_suits: Callable[[], None]) -> Spots:
    """The same decisions, which call a function before they show any card's suit."""
    return spots._showing(lambda sets: sets, before_suits)  # noqa: SLF001


def with_suits_exchanged(spots: Spots, suits: NDArray[np.uint64]) -> Spots:
    """The same decisions in other suits. Each row of ``suits`` says what the four become."""
    return spots._showing(lambda sets: exchange_suits(sets, suits), None)  # noqa: SLF001


class _Categories(np.ndarray[Any, np.dtype[np.int16]]):
    """Takes a Category as its value. A plain array would quietly call the two unequal."""

    def __array_ufunc__(self, ufunc: np.ufunc, method: Any, *inputs: Any, **options: Any) -> Any:
        if "out" in options:
            options["out"] = tuple(map(_plain, options["out"]))
        return getattr(ufunc, method)(*map(_plain, inputs), **options)

    def __array_function__(self, function: Any, types: Any, args: Any, options: Any) -> Any:
        return function(*map(_plain, args), **{name: _plain(v) for name, v in options.items()})


def _plain(operand: object) -> object:
    if isinstance(operand, list | tuple):
        return tuple(map(_plain, operand))
    if isinstance(operand, Category):
        return operand.value
    return operand.view(np.ndarray) if isinstance(operand, _Categories) else operand


@lru_cache(maxsize=KEPT_ORDERS)
def _category_by_rank(order: HandOrder) -> Numbers:
    table = np.zeros(rank_count(order) + 1, np.int16)
    for lowest, category in category_runs(order).items():
        table[lowest:] = category.value
    return table


def _ranks(cards: Cards) -> Numbers:
    return _frozen((cards >> 2).astype(np.int16))


def _frozen(array: NDArray[Any]) -> NDArray[Any]:
    array.flags.writeable = False
    return array
