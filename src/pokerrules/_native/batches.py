"""Passes arrays of cards to the C kernels, which rank many hands in one call."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokerrules._native.library import KERNEL, KERNELS, direct, ffi, lib
from pokerrules._native.rankings import NativeRule
from pokerrules._native.threads import map_chunks

# Rows that are already contiguous bytes go to C in long chunks, which hides the cost of a call.
# Other rows must be converted first, so their chunks are short enough to stay in the cache.
_ROWS_IN_PLACE = 1 << 19
_ROWS_CONVERTED = 1 << 15
_FEW_ROWS = 1024  # as in csrc/python/card_reader.h


class _BadRow(Exception):
    """Raised at a row that is not a hand, so that no further chunk starts."""


def rank_few_rows(hands: NDArray[Any], deck_mask: int) -> NDArray[np.uint16] | None:
    """The ranks of a small array, without the cost of chunks and of cffi.

    It returns None for an array that is large, or that holds anything but hands of the deck.
    """
    if hands.ndim != 2 or len(hands) > _FEW_ROWS:
        return None
    ranks = np.empty(len(hands), np.uint16)
    return ranks if direct.rank_few(hands, ranks, deck_mask, KERNELS.index(KERNEL)) else None


def rank_few_rows_by_rule(
    rule: NativeRule, holes: NDArray[Any], boards: object
) -> NDArray[np.uint16] | None:
    """Like :func:`rank_few_rows`, for holes that each have their own board, or have none."""
    if holes.ndim != 2 or len(holes) > _FEW_ROWS:
        return None
    ranks = np.empty(len(holes), np.uint16)
    return ranks if rule.rank_few(holes, boards, ranks) else None


def rank_rows(
    hands: NDArray[np.integer[Any]], ranks: NDArray[np.uint16], deck_mask: int, threads: int
) -> int | None:
    """Fills ``ranks``. Returns the first row that is not a hand of the deck, if there is one."""

    def rank_chunk(rows: slice) -> int:
        return _run_kernel(_as_bytes(hands[rows]), ranks[rows], deck_mask)

    in_place = hands.itemsize == 1 and hands.flags.c_contiguous
    step = _ROWS_IN_PLACE if in_place else _ROWS_CONVERTED
    return _first_bad_row(rank_chunk, len(hands), step, threads)


def rank_rows_by_rule(
    rule: NativeRule,
    holes: NDArray[np.integer[Any]],
    boards: NDArray[np.integer[Any]],
    ranks: NDArray[np.uint16],
    threads: int,
) -> int | None:
    """Like :func:`rank_rows`, for holes that each have their own board."""
    hole_size, board_size = holes.shape[1], boards.shape[1]
    if not (rule.fits(hole_size, board_size) and len(holes) == len(boards) == len(ranks)):
        raise ValueError("the buffers do not fit each other")
    prepared = rule.prepared()

    def rank_chunk(rows: slice) -> int:
        hole, board = (
            ffi.from_buffer("uint8_t[]", _as_bytes(cards[rows]).data) for cards in (holes, boards)
        )
        target = ffi.from_buffer("uint16_t[]", ranks[rows].data, require_writable=True)
        return int(
            lib.pr_rule_rank_batch(
                prepared, hole, hole_size, board, board_size, len(target), target
            )
        )

    # Some rules take microseconds for a row, so the chunks are always short, for Ctrl-C's sake.
    return _first_bad_row(rank_chunk, len(holes), _ROWS_CONVERTED, threads)


def _first_bad_row(
    rank_chunk: Callable[[slice], int], count: int, step: int, threads: int
) -> int | None:
    """Ranks ``count`` rows in chunks. ``rank_chunk`` returns how many of its rows it could rank."""
    bad_rows: list[int] = []

    def work(start: int) -> None:
        stop = min(start + step, count)
        reached = start + rank_chunk(slice(start, stop))
        if reached < stop:
            bad_rows.append(reached)
            raise _BadRow

    with suppress(_BadRow):
        map_chunks(work, range(0, count, step), threads=threads)
    # Chunks start in order, and each that starts is finished, so no earlier bad row was missed.
    return min(bad_rows, default=None)


def _as_bytes(hands: NDArray[np.integer[Any]]) -> NDArray[np.uint8]:
    """The hands as contiguous bytes. A number such as 256 becomes 255, and not the card 0."""
    if not hands.size:  # an empty array may have any type
        return np.empty(hands.shape, np.uint8)
    if hands.itemsize == 1:
        return np.ascontiguousarray(hands).view(np.uint8)
    unsigned = hands.view(hands.dtype.str.replace("i", "u"))  # negative numbers become large
    if unsigned.max() > 255:
        unsigned = np.minimum(unsigned, 255)
    return unsigned.astype(np.uint8, order="C")


def _run_kernel(cards: NDArray[np.uint8], ranks: NDArray[np.uint16], deck_mask: int) -> int:
    rows, size = cards.shape
    source = ffi.from_buffer("uint8_t[]", cards.data)
    target = ffi.from_buffer("uint16_t[]", ranks.data, require_writable=True)
    if not (5 <= size <= 7 and len(source) == rows * size and len(target) == rows):
        raise ValueError("the buffers do not fit each other")
    return int(lib.pr_rank_batch(KERNELS.index(KERNEL), source, rows, size, deck_mask, target))
