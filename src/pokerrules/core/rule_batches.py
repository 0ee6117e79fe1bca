"""Ranking arrays of holes and boards by a hand rule. Importing this module loads NumPy."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokerrules._native.batches import rank_rows_by_rule
from pokerrules._native.rankings import NativeRule
from pokerrules.core.batches import card_array, in_row, is_listed
from pokerrules.core.errors import CardError
from pokerrules.core.threads import count_threads


def rank_many(
    rule: NativeRule,
    rank: Callable[[Any, Any], int | None],
    holes: object,
    boards: object,
    threads: int | None,
) -> NDArray[np.uint16]:
    """``HandRule.rank_many``. ``rank`` ranks one row, or says what is wrong with it."""
    workers = count_threads(threads)
    hole_rows = _rows("holes", holes)
    if boards is None:
        count = len(hole_rows)
        boards = [()] * count if is_listed(holes) else np.empty((count, 0), np.uint8)
    board_rows = _rows("boards", boards)
    if len(hole_rows) != len(board_rows):
        raise CardError(f"there are {len(hole_rows)} holes, but {len(board_rows)} boards")

    def rank_row(index: int) -> int:
        try:
            return rank(hole_rows[index], board_rows[index]) or 0
        except (CardError, TypeError) as error:
            raise in_row(index, error) from None

    ranks = np.empty(len(hole_rows), np.uint16)
    if isinstance(hole_rows, Sequence) or isinstance(board_rows, Sequence) or not len(ranks):
        ranks[:] = [rank_row(index) for index in range(len(ranks))]
        return ranks

    fits = rule.fits(hole_rows.shape[1], board_rows.shape[1])
    bad_row = rank_rows_by_rule(rule, hole_rows, board_rows, ranks, workers) if fits else 0
    if bad_row is not None:
        rank_row(bad_row)
        raise CardError(f"row {bad_row} changed while it was being ranked")
    return ranks


def _rows(name: str, rows: object) -> Sequence[Any] | NDArray[np.integer[Any]]:
    if is_listed(rows):
        return rows
    cards = card_array(name, rows)
    if cards.ndim != 2 and cards.shape != (0,):
        raise CardError(f"{name} must have the shape (n, cards), not {cards.shape}")
    return cards
