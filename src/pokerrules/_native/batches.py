"""Passes arrays of cards to the C kernels, which rank many hands in one call."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokerrules._native.library import KERNEL, KERNELS, ffi, lib
from pokerrules._native.threads import map_chunks

# Rows that are already contiguous bytes go to C in long chunks, which hides the cost of a call.
# Other rows must be converted first, so their chunks are short enough to stay in the cache.
_ROWS_IN_PLACE = 1 << 19
_ROWS_CONVERTED = 1 << 15


class _BadRow(Exception):
    """Raised at a row that is not a hand, so that no further chunk starts."""


def rank_rows(
    hands: NDArray[np.integer[Any]], ranks: NDArray[np.uint16], deck_mask: int, threads: int
) -> int | None:
    """Fills ``ranks``. Returns the first row that is not a hand of the deck, if there is one."""
    in_place = hands.itemsize == 1 and hands.flags.c_contiguous
    step = _ROWS_IN_PLACE if in_place else _ROWS_CONVERTED
    bad_rows: list[int] = []

    def rank_chunk(start: int) -> None:
        cards = _as_bytes(hands[start : start + step])
        done = _run_kernel(cards, ranks[start : start + step], deck_mask)
        if done < len(cards):
            bad_rows.append(start + done)
            raise _BadRow

    with suppress(_BadRow):
        map_chunks(rank_chunk, range(0, len(hands), step), threads=threads)
    # Chunks start in order, and each that starts is finished, so no earlier bad row was missed.
    return min(bad_rows, default=None)


def _as_bytes(hands: NDArray[np.integer[Any]]) -> NDArray[np.uint8]:
    """The hands as contiguous bytes. A number such as 256 becomes 255, and not the card 0."""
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
