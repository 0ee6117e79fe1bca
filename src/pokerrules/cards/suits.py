"""Grades hands by their suits and colours too, for the side bets that name them.

Settlement, the exact count and simulation all ask :func:`grade_many`, so they cannot disagree.
"""

from __future__ import annotations

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pokerrules.cards.cards import JOKER
from pokerrules.cards.hand_rules import HandRule, hand_order, misfit, wild_cards
from pokerrules.cards.hands import BLACK, CLUBS, ONE_WILD, RED, WILD_BITS, Members, suited_ranks
from pokerrules.cards.shuffle import Cards

Rows: TypeAlias = NDArray[np.integer[Any]]
SUITS_OF = {RED: (1, 2), BLACK: (0, 3)}


def grade_many(rule: HandRule, holes: Rows, boards: Rows) -> NDArray[np.int64]:
    """The whole grade of each hole on its own board. Either may have no columns.

    A hand is in a suit if its cards of that suit, with its wild cards, make a flush of the same
    rank. The joker has no colour. Cards too few to rank have rank 1, since they have colours still.
    """
    cards, split = np.hstack([holes, boards]), holes.shape[1]
    grades = np.ones(len(cards), np.int64)
    if not misfit(rule, split, boards.shape[1]):
        grades[:] = ranks = _ranks(rule, cards, split)
        is_wild = np.isin(np.arange(JOKER + 1), list(wild_cards(rule)))[cards]
        rows = np.flatnonzero(Members(suited_ranks(hand_order(rule))).flags()[ranks])
        for suit in range(4) if len(rows) else ():
            kept = is_wild[rows] | (cards[rows] & 3 == suit)
            grades[rows] += (CLUBS << suit) * (
                _ranks_of(rule, cards[rows], split, kept) == ranks[rows]
            )
        if rule.wild is not None:
            is_natural = _ranks_of(rule, cards, split, ~is_wild) == ranks
            grades += np.minimum(ONE_WILD * is_wild.sum(axis=1), WILD_BITS) * ~is_natural
    for colour, suits in SUITS_OF.items():
        has_colour = np.array([card < JOKER and card % 4 in suits for card in range(JOKER + 1)])
        grades += colour * has_colour[cards].all(axis=1)
    return grades


def grade_one(rule: HandRule, hole: Cards, board: Cards) -> int:
    return int(grade_many(rule, np.array([hole], np.uint8), np.array([board], np.uint8))[0])


def _ranks(rule: HandRule, cards: Rows, split: int) -> NDArray[np.uint16]:
    """The first ``split`` columns are the hole."""
    if rule.from_hole is None or split == cards.shape[1]:
        return rule.rank_many(cards)
    return rule.rank_many(cards[:, :split], cards[:, split:])


def _ranks_of(rule: HandRule, cards: Rows, split: int, kept: NDArray[np.bool_]) -> Rows:
    """The rank of the cards that each row keeps, or 0 if they are too few."""
    width = cards.shape[1] + 1
    shapes = kept[:, :split].sum(axis=1) * width + kept[:, split:].sum(axis=1)
    ranks = np.zeros(len(cards), np.uint16)
    for shape in np.flatnonzero(np.bincount(shapes)).tolist():
        hole, board = divmod(shape, width)
        if not misfit(rule, hole, board):
            rows = shapes == shape
            ranks[rows] = _ranks(rule, cards[rows][kept[rows]].reshape(-1, hole + board), hole)
    return ranks
