"""Deals in which a seat's wager reads a hand that a sample of shuffled rounds would miss."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import chain, combinations
from math import inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokerrules.analysis.solver.plan import Counted
from pokerrules.analysis.solver.stakes import StakedGame
from pokerrules.cards.cards import CARDS
from pokerrules.cards.decks import Deck
from pokerrules.cards.hand_rules import HandRule
from pokerrules.cards.rankings import hand_size
from pokerrules.cards.shuffle import Cards
from pokerrules.house.game import HouseGame
from pokerrules.house.layout import (
    all_wagers,
    board_size,
    cuts,
    dealer_size,
    extra_size,
    rank_hand,
    read,
    reading_of,
)
from pokerrules.house.paytables import HoleTable, hole_lines, line_ranges
from pokerrules.house.wagers import SideBet, Wager

_TRIES = 100  # for each deal that is wanted; a hand that must also lose takes the most


class Deal(NamedTuple):
    """One seat's hole, and the cards that all the seats share."""

    hole: Cards
    dealer: Cards
    board: Cards
    extra: Cards


class RareHand(NamedTuple):
    """The ranks from ``lowest`` to below ``beyond``, which one wager pays alike."""

    wager: Wager | SideBet
    lowest: int
    beyond: float
    chance: float


def rare_hands(
    staked: StakedGame, counted: Counted, least_net: float, rarer_than: float
) -> list[RareHand]:
    """The hands with less than this chance that can bring a seat ``least_net`` or more."""
    game, deals = staked.game, sum(count for _, count in counted)
    found: dict[object, RareHand] = {}
    for wager in all_wagers(game).values():
        if isinstance(wager, SideBet) and wager.name not in staked.stakes:
            continue
        bounds, counts, winning = (*cuts(game, wager), inf), Counter[int](), set[int]()
        for ending, count in counted:
            rank = ending.outcome.side_ranks.get(wager.name, ending.outcome.rank)
            counts[band := bisect_right(bounds, rank) - 1] += count
            if count and band >= 0 and ending.net >= least_net:
                winning.add(band)
        reading = reading_of(game, wager)
        for band in sorted(winning):
            if (chance := counts[band] / deals) < rarer_than:
                hand = RareHand(wager, int(bounds[band]), bounds[band + 1], chance)
                # Two wagers that read the same hand need only one set of deals.
                found[reading if reading.rule else wager.name, hand.lowest, hand.beyond] = hand
    return list(found.values())


def deals_with(
    game: HouseGame, hand: RareHand, count: int, rng: np.random.Generator
) -> Iterator[Deal]:
    """Up to ``count`` deals, each chosen evenly from those that have the hand.

    The cards that make the hand are put among those that the wager reads, and the rest are
    shuffled. A deal is passed over if the wager then reads some other hand.
    """
    sizes = game.hole_cards, dealer_size(game), board_size(game), extra_size(game)
    places = np.split(np.arange(sum(sizes)), np.cumsum(sizes)[:-1])
    place = _placing(game, hand, places, rng)
    deck, found = np.array(game.deck.cards), 0
    for _ in range(count * _TRIES):
        placed, where, repeats = place()
        if len(set(placed)) < len(placed):
            continue
        cards = np.full(sum(sizes), -1)
        cards[where] = placed
        others = (card for card in rng.permutation(deck).tolist() if card not in placed)
        cards[cards < 0] = [next(others) for _ in range(len(cards) - len(placed))]
        deal = Deal(*(tuple(CARDS[card] for card in cards[each].tolist()) for each in places))
        if isinstance(hand.wager, SideBet):
            rank = read(game, hand.wager, *deal)
        else:
            rank = rank_hand(game.hand, deal.hole, deal.board)
        if hand.lowest <= rank < hand.beyond and rng.random() * repeats(cards) < 1:
            yield deal
            if (found := found + 1) == count:
                return


class _Placed(NamedTuple):
    cards: list[int]
    places: NDArray[np.intp]
    # In how many ways a finished deal could have come about. Six cards to a straight flush hold
    # two of five cards, so such a deal comes up twice as often as it should.
    repeats: Callable[[NDArray[np.intp]], int] = lambda _: 1


def _placing(
    game: HouseGame, hand: RareHand, places: list[NDArray[np.intp]], rng: np.random.Generator
) -> Callable[[], _Placed]:
    """A function that picks the cards of the hand at random, and their places in a deal."""
    hole, dealer, board, extra = places
    reading = reading_of(game, hand.wager)
    if isinstance(hand.wager, SideBet) and isinstance(table := hand.wager.paytable, HoleTable):
        lines = dict(zip(hole_lines(table).lowest, line_ranges(table), strict=True))
        ranges = [list(each) for each in lines.get(hand.lowest, ())]

        def place_holes() -> _Placed:
            cards = [int(card) for holes in ranges for card in holes[rng.integers(len(holes))]]
            return _Placed(cards, np.concatenate([hole, dealer])[: len(cards)])

        return place_holes

    assert reading.rule is not None
    rule, size = reading.rule.replace(from_hole=None), hand_size(reading.rule.ranking)
    hands, ranks = _every_hand(game.deck, rule)
    hands = hands[(hand.lowest <= ranks) & (ranks < hand.beyond)]
    shared = board[: reading.board], extra[: reading.extra]
    owners = {
        "seat": [[hole]],
        "dealer": [[dealer]],
        "both": [[hole, dealer]],
        "loser": [[hole], [dealer]],
    }[reading.whose]

    def place_hand() -> _Placed:
        where = np.concatenate([*owners[rng.integers(len(owners))], *shared])

        def repeats(cards: NDArray[np.intp]) -> int:
            each = rule.rank_many(np.array(list(combinations(cards[where], size))))
            return int(((hand.lowest <= each) & (each < hand.beyond)).sum())

        cards = hands[rng.integers(len(hands))].tolist()
        return _Placed(cards, rng.permutation(where)[:size], repeats)

    return place_hand


@lru_cache(maxsize=2)
def _every_hand(deck: Deck, rule: HandRule) -> tuple[NDArray[np.uint8], NDArray[np.uint16]]:
    size = hand_size(rule.ranking)
    cards = bytes(chain.from_iterable(combinations(map(int, deck), size)))
    hands = np.frombuffer(cards, np.uint8).reshape(-1, size)
    return hands, rule.rank_many(hands)
