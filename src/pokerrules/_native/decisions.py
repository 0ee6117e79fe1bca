"""A seat's decisions as NumPy arrays: their features, and the way to make them for a solver.

The terms are explained in features.h, sweep.h and walk.h, in csrc/api/.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pokerrules._native.library import ffi, lib, owned
from pokerrules._native.rankings import NativeRule, card_set

PLAY_BEST: int = lib.PR_PLAY_BEST
RECORDED: int = lib.PR_RECORDED
MOST_QUESTIONS: int = lib.PR_MOST_QUESTIONS
NO_BOARD = np.uint64(lib.PR_NO_BOARD)

_QUESTION = np.dtype(
    [("hole", "u8"), ("board", "u8"), ("dealer", "u8"), ("step", "u4"), ("answer", "i4")]
)

Sets: TypeAlias = NDArray[np.uint64]


class Feature(IntEnum):
    HAND = lib.PR_FEATURE_HAND
    REPEATS = lib.PR_FEATURE_REPEATS
    PAIR = lib.PR_FEATURE_PAIR
    SUITED = lib.PR_FEATURE_SUITED
    FLUSH_CARD = lib.PR_FEATURE_FLUSH_CARD
    CONNECTED = lib.PR_FEATURE_CONNECTED
    FILLERS = lib.PR_FEATURE_FILLERS
    PLAIN_BOARD = lib.PR_FEATURE_PLAIN_BOARD
    OUTS = lib.PR_FEATURE_OUTS


class Piles(NamedTuple):
    """What the seat sees at each of some decisions. The sets of one array have the same size."""

    holes: Sets
    boards: Sets
    dealers: Sets


def read_feature(
    feature: Feature, piles: Piles, rule: NativeRule, deck: int, to_come: int
) -> NDArray[np.int16]:
    answers = np.empty(len(piles.holes), np.int16)
    arrays = [ffi.from_buffer("uint64_t[]", np.ascontiguousarray(each).data) for each in piles]
    rule.prepared()
    spots = ffi.new("pr_spots *", [rule, deck, to_come, len(answers), *arrays])
    lib.pr_spots_feature(spots, feature, ffi.from_buffer("int16_t[]", answers.data))
    return answers


def grade_sets(rule: NativeRule, traits: int, holes: Sets, boards: Sets) -> NDArray[np.int32]:
    """The grade of each hole on its own board."""
    grades, sides = np.empty(len(holes), np.int32), np.stack([holes, boards])
    given = (ffi.from_buffer("uint64_t[]", side.data) for side in sides)
    found = ffi.from_buffer("uint32_t[]", grades.data)
    lib.pr_grade_batch(rule.prepared(), traits, *given, len(grades), found)
    return grades


def exchange_suits(sets: Sets, suits: ArrayLike) -> Sets:
    """The same cards in other suits. The last axis of ``suits`` says what the four become."""
    shifts, faces = 16 * np.asarray(suits, np.uint64), np.uint64(card_set(range(0, 52, 4)))
    exchanged = sets & ~np.uint64(card_set(range(52)))  # a card that has no suit stays as it is
    for suit in range(4):
        exchanged |= (sets >> np.uint64(16 * suit) & faces) << shifts[..., suit]
    return exchanged


def list_sets(sets: Sets, size: int) -> NDArray[np.uint8]:
    """A row of cards for each set, the highest card first."""
    cards = np.empty((len(sets), size), np.uint8)
    given = ffi.from_buffer("uint64_t[]", np.ascontiguousarray(sets).data)
    lib.pr_list_sets(given, len(sets), size, ffi.from_buffer("uint8_t[]", cards.data))
    return cards


class Bins:
    """A table of bins, with a row for each decision and a column for each of its features."""

    def __init__(self, bins: NDArray[np.int16], count: int) -> None:
        if not 0 <= bins.min(initial=0) <= bins.max(initial=0) < count:
            raise ValueError("no such bin")
        self._bins, self._count = np.ascontiguousarray(bins, np.int16), count

    def histograms(
        self, rows: NDArray[np.intp], groups: NDArray[np.intp], amounts: ArrayLike, group_count: int
    ) -> NDArray[np.float64]:
        """Adds each row's amount to all its bins, in the histogram of the row's group."""
        totals, (height, width) = np.zeros((group_count, self._count)), self._bins.shape
        amounts = np.ascontiguousarray(amounts, np.float64)
        if not len(rows) == len(groups) == len(amounts):
            raise ValueError("each row needs a group and an amount")
        places = (np.ascontiguousarray(each, np.intp) for each in (rows, groups))
        if not lib.pr_add_to_bins(
            [ffi.from_buffer("int16_t[]", self._bins.data), height, width, self._count],
            len(rows),
            *(ffi.from_buffer("size_t[]", each.data) for each in places),
            ffi.from_buffer("double[]", amounts.data),
            group_count,
            ffi.from_buffer("double[]", totals.data),
        ):
            raise ValueError("no such row or group")
        return totals


class SweptNodes:
    """A sweeper's numbers for a node, board by board. sweep.h says when each is valid."""

    def __init__(self, sweeper: Any) -> None:
        self._sweeper = sweeper

    def real_boards(self, node: int) -> Sets:
        """The cards of each board, or ``NO_BOARD`` if it cannot be dealt with the seat's."""
        boards = np.empty(self._width(node), np.uint64)
        lib.pr_sweeper_real_boards(self._sweeper, node, ffi.from_buffer("uint64_t[]", boards.data))
        return boards

    def impose(self, node: int, places: NDArray[np.intp], children: NDArray[np.int32]) -> None:
        """Makes a choice take these children on the boards at these places."""
        every = np.full(self._width(node), PLAY_BEST, np.int32)
        every[places] = children
        lib.pr_sweeper_impose(self._sweeper, node, ffi.from_buffer("int32_t[]", every.data))

    def means(self, node: int) -> NDArray[np.float64]:
        """The node's mean payoff on each board."""
        column = np.empty(self._width(node))
        lib.pr_sweeper_means(self._sweeper, node, ffi.from_buffer("double[]", column.data))
        return column

    def ways(self, node: int) -> NDArray[np.float64]:
        """How many orders of each board's cards reach the node."""
        column = np.empty(self._width(node), np.uint32)
        ffi.memmove(column.data, lib.pr_sweeper_ways(self._sweeper, node), column.nbytes)
        return column.astype(np.float64)

    def _width(self, node: int) -> int:
        return int(lib.pr_sweeper_width(self._sweeper, node))


class Questions:
    """The decisions that a walker leaves to its caller. It points into this, so keep it alive."""

    def __init__(
        self, walk: Any, walker: Any, hole_piles: Sequence[int], board: Iterable[int], dealer: int
    ) -> None:
        self._walker, self._hole_piles = walker, ffi.new("int32_t[]", list(hole_piles))
        board_piles = sum(1 << pile for pile in board)
        table = lib.pr_questions_new(walk, self._hole_piles, board_piles, 1 << dealer)
        self._table = owned(table, lib.pr_questions_free)
        lib.pr_walker_take(walker, self._table)

    def ask(self, holes: Any, count: int) -> NDArray[np.void] | None:
        """The new questions, to be answered in place before the next call; None if too many."""
        before = lib.pr_questions_count(self._table)
        if not lib.pr_walker_ask(self._walker, holes, count):
            return None
        return self.so_far()[before:]

    def so_far(self) -> NDArray[np.void]:
        size = lib.pr_questions_count(self._table) * _QUESTION.itemsize
        memory: Any = ffi.buffer(lib.pr_questions_list(self._table), size)
        return np.frombuffer(memory, _QUESTION)

    def record(self, choices: int) -> NDArray[np.float64]:
        """A row for each question, in which following the holes adds up a weight and the values."""
        self._totals = np.zeros((lib.pr_questions_count(self._table), 1 + choices))
        totals = ffi.from_buffer("double[]", self._totals.data)
        lib.pr_questions_record(self._table, totals, 1 + choices)
        return self._totals
