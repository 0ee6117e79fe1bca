"""Passes arrays of deals to C, in short chunks. csrc/api/equity_arrays.h explains the terms."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations, permutations
from math import ceil, comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokerrules._native.library import ffi, lib
from pokerrules._native.rankings import card_set
from pokerrules._native.threads import map_chunks

MAX_BINS: int = lib.PR_MOST_BINS
_MAX_WEIGHT = 10**12

_HOLES = np.array(list(combinations(range(52), 2)))
_LOWS, _HIGHS = _HOLES.T.copy()
_PLACES = np.zeros((52, 52), np.intp)  # where two cards, in either order, stand in _HOLES
_PLACES[_LOWS, _HIGHS] = _PLACES[_HIGHS, _LOWS] = range(len(_HOLES))
_BITS = np.array([card_set([card]) for card in range(52)], np.uint64)

# For each way to relabel the suits: what each suit, each card and each hole becomes.
_NEW_SUITS = np.array(list(permutations(range(4))))
_NEW_CARDS = np.arange(52) // 4 * 4 + np.tile(_NEW_SUITS, 13)
_NEW_HOLES = _PLACES[_NEW_CARDS[:, _LOWS], _NEW_CARDS[:, _HIGHS]]

# Rough times in nanoseconds, which choose the method and size the chunks.
_CHUNK = 20_000_000
_INDEXING = 150
_MEETING_RANDOM = 300
_MEETING_ONE_HOLE = 3
_SWEEP = 2_000  # of one run-out, besides the time for each of the opponent's holes
_SWEEPING_ONE_HOLE = 10
_BINNING = 10_000
_SWEEP_SET_UP = 200_000


class Rows:
    """A private copy of some deals, which no other thread can change after it is checked.

    :param lacking: the cards of the ranks that the deck does not have.
    """

    def __init__(
        self,
        holes: NDArray[np.integer[Any]],
        boards: NDArray[np.integer[Any]],
        lacking: Sequence[int],
    ) -> None:
        if holes.shape[1] != 2 or boards.shape[1] > 5:
            raise ValueError("these cards are not holes and boards")
        self._cards = np.empty((len(holes), 2 + boards.shape[1]), np.uint8)
        for given, copy in ((holes, self._cards[:, :2]), (boards, self._cards[:, 2:])):
            copy[:] = np.where((given >= 0) & (given < 52), given, 52)  # or 256 would become 0
        self.lacking = lacking
        if lacking:
            self._cards[np.isin(self._cards, lacking)] = 52
        reached = lib.pr_first_bad_row(*_as_rows(self._cards))
        self.first_bad: int | None = reached if reached < len(holes) else None

    def checked(self) -> NDArray[np.uint8]:
        if self.first_bad is not None:
            raise ValueError("a row is not a deal")
        return self._cards


def index_rows(rows: Rows, threads: int) -> NDArray[np.int64]:
    """The canonical index of each row."""
    cards, step = rows.checked(), _CHUNK // _INDEXING
    indexes = np.empty(len(cards), np.int64)
    ranks = 13 - len(rows.lacking) // 4
    if rows.lacking:  # the deck's ranks move down to close the gaps, so the indexes have none
        cards = (np.cumsum(~np.isin(range(52), rows.lacking)) - 1).astype(np.uint8)[cards]

    def work(start: int) -> None:
        target = ffi.from_buffer("int64_t[]", indexes[start : start + step].data)
        lib.pr_canonical_rows(*_as_rows(cards[start : start + step]), ranks, target)

    map_chunks(work, range(0, len(cards), step), threads=threads)
    return indexes


class Opponent:
    """A range to play against. Each method gives a line for each hand, or NaN if it has no deal.

    A line is a histogram that adds up to 1. If ``bins`` is 0, it holds the equity alone.
    """

    def __init__(self, weights: NDArray[np.uint64], bins: int) -> None:
        if weights.shape != (len(_HOLES),) or weights.max() > _MAX_WEIGHT:
            raise ValueError("these weights do not make a range")
        if not 0 <= bins <= MAX_BINS:
            raise ValueError("there are too many bins")
        # Small weights keep the totals whole and exact, whichever method adds them up.
        self._weights = weights // np.maximum(np.gcd.reduce(weights), np.uint64(1))
        self._is_random = bool((self._weights == 1).all())
        self._is_unchanged_by = (weights[_NEW_HOLES] == weights).all(axis=1)
        self._bins, self._line_length = bins, bins or 1
        holes = int(np.count_nonzero(weights))
        self._meeting_time = _MEETING_RANDOM if self._is_random else 50 + _MEETING_ONE_HOLE * holes
        self._sweeping_time = _SWEEP + _SWEEPING_ONE_HOLE * holes + _BINNING * bool(bins)

    def meet_every_hole(
        self, board: Sequence[int], dead: Sequence[int], threads: int
    ) -> NDArray[np.float64]:
        """A line for each of the 1,326 holes."""
        known = [*board, *dead]
        if len(board) > 5 or len(set(known) & set(range(52))) != len(known):
            raise ValueError("these cards are not a board and dead cards")
        roles = np.zeros(52, np.uint8)
        roles[list(board)], roles[list(dead)] = 1, 2
        symmetries = self._is_unchanged_by & (roles[_NEW_CARDS] == roles).all(axis=1)
        suit_group = _interchangeable_suits(symmetries)
        blocked = (roles[_LOWS] | roles[_HIGHS]) > 0
        run_outs = _list_run_outs(board, known, suit_group)
        weights = np.where(blocked, np.uint64(0), self._weights)
        totals = self._sweep(run_outs, weights, threads)
        # A run-out stood for all its relabellings, so each hole gathers the totals of its own.
        relabellings = (suit_group[_NEW_SUITS] == suit_group).all(axis=1)
        gathered = np.zeros_like(totals)
        for new_holes in _NEW_HOLES[relabellings]:
            gathered += totals[new_holes]
        # Any two holes that can meet leave the same number of run-outs.
        left = comb(max(48 - len(known), 0), 5 - len(board))
        deals = np.where(blocked, 0.0, _weight_apart(weights)) * left * int(relabellings.sum())
        return _shares(gathered, deals if self._bins else 2 * deals)

    def _sweep(
        self, run_outs: NDArray[np.uint64], weights: NDArray[np.uint64], threads: int
    ) -> NDArray[np.float64]:
        shape, step = (len(_HOLES), self._line_length), _CHUNK // self._sweeping_time

        def work(start: int) -> NDArray[np.float64]:
            chunk = ffi.from_buffer("pr_run_out[]", run_outs[start : start + step].data)
            part = np.zeros(shape)
            deals = (chunk, len(chunk), _as_weights(weights))
            if not (
                lib.pr_bin_every_hole(*deals, self._bins, _as_totals(part))
                if self._bins
                else lib.pr_score_every_hole(*deals, _as_totals(part))
            ):
                raise MemoryError("there is not enough memory for this work")
            return part

        # The chunks are added in order, so that sums are rounded the same on any number of threads.
        # They are run a few at a time, because all their totals together could fill the memory.
        totals, starts, few = np.zeros(shape), range(0, len(run_outs), step), min(4 * threads, 64)
        for first in range(0, len(starts), few):
            for part in map_chunks(work, starts[first : first + few], threads=threads):
                totals += part
        return totals

    def meet_rows(self, rows: Rows, threads: int) -> NDArray[np.float64]:
        """A line for each row. Rows that share a board are played together if that is quicker."""
        cards = rows.checked()
        lines = np.empty((len(cards), self._line_length))
        missing = 7 - cards.shape[1]
        deck_size, dead = 52 - len(rows.lacking), card_set(rows.lacking)
        row_time = self._meeting_time * comb(deck_size - 7 + missing, missing)
        sweep_time = _SWEEP_SET_UP + self._sweeping_time * comb(deck_size - 5 + missing, missing)
        # Before the flop, even one row alone would be too long for a chunk.
        groups, alone = _group_by_board(cards, 1 if missing > 2 else ceil(sweep_time / row_time))

        def play_group(group: NDArray[np.intp]) -> None:
            board = cards[group[0], 2:].tolist()
            every_hole = self.meet_every_hole(
                board, rows.lacking, threads if len(groups) == 1 else 1
            )
            lines[group] = every_hole[_PLACES[cards[group, 0], cards[group, 1]]]

        def play_alone(chunk: NDArray[np.intp]) -> None:
            weights = ffi.NULL if self._is_random else _as_weights(self._weights)
            totals = np.zeros((len(chunk), self._bins or 2))
            lib.pr_total_rows(
                *_as_rows(cards[chunk]), dead, weights, self._bins, _as_totals(totals)
            )
            lines[chunk] = _shares(totals[:, : self._line_length], totals.sum(axis=1))

        step = ceil(_CHUNK / (row_time + 5 * self._line_length))
        chunks = [alone[start : start + step] for start in range(0, len(alone), step)]
        map_chunks(play_group, groups, threads=threads)
        map_chunks(play_alone, chunks, threads=threads)
        return lines


def _group_by_board(
    cards: NDArray[np.uint8], fewest: int
) -> tuple[list[NDArray[np.intp]], NDArray[np.intp]]:
    """The rows of each board that at least ``fewest`` rows have, and all the other rows."""
    boards = np.zeros(len(cards), np.uint64)
    for column in cards.T[2:]:
        boards |= _BITS[column]
    distinct, counts = np.unique(boards, return_counts=True)
    is_shared = np.isin(boards, distinct[counts >= fewest])
    shared = np.flatnonzero(is_shared)
    ends = np.cumsum(counts[counts >= fewest])
    return np.split(shared[np.argsort(boards[shared])], ends)[:-1], np.flatnonzero(~is_shared)


def _interchangeable_suits(symmetries: NDArray[np.bool_]) -> NDArray[np.uint8]:
    """For each suit, the lowest that can be swapped with it while the other two stay put."""
    swaps = symmetries & (np.count_nonzero(_NEW_SUITS - np.arange(4), axis=1) <= 2)
    lowest: NDArray[np.uint8] = _NEW_SUITS[swaps].min(axis=0).astype(np.uint8)
    return lowest


def _list_run_outs(
    board: Sequence[int], known: Sequence[int], suit_group: NDArray[np.uint8]
) -> NDArray[np.uint64]:
    deal = (card_set(board), card_set(set(range(52)).difference(known)), suit_group.tobytes())
    run_outs = np.empty((lib.pr_list_run_outs(*deal, ffi.NULL, 0), 2), np.uint64)
    lib.pr_list_run_outs(*deal, ffi.from_buffer("pr_run_out[]", run_outs.data), len(run_outs))
    return run_outs


def _weight_apart(weights: NDArray[np.uint64]) -> NDArray[np.float64]:
    """For each hole, the weight of the holes that share no card with it."""
    with_card = np.bincount(_HOLES.ravel(), weights.repeat(2).astype(float))
    apart: NDArray[np.float64] = weights.sum() + weights - with_card[_LOWS] - with_card[_HIGHS]
    return apart


def _shares(parts: NDArray[np.float64], wholes: NDArray[np.float64]) -> NDArray[np.float64]:
    # With very uneven weights, rounding could leave a part just above its whole.
    return np.minimum(parts / np.where(wholes > 0, wholes, np.nan)[:, None], 1)


def _as_rows(cards: NDArray[np.uint8]) -> tuple[Any, int, int]:
    return ffi.from_buffer("uint8_t[]", cards.data), len(cards), cards.shape[1]


def _as_weights(weights: NDArray[np.uint64]) -> Any:
    return ffi.from_buffer("uint64_t[]", weights.data)


def _as_totals(totals: NDArray[np.float64]) -> Any:
    return ffi.from_buffer("double[]", totals.data, require_writable=True)
