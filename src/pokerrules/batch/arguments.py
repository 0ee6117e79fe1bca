"""Checks of the arrays and lists that a batch is given."""

from __future__ import annotations

from collections.abc import Iterable
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pokerrules._native.engine import MOST_CHIPS, MOST_SEATS
from pokerrules.core.actions import MAX_RAISE
from pokerrules.core.checks import instance, ordered, wrong_type
from pokerrules.core.errors import LimitError, RulesError, is_integer, quoted

MOST_HISTORY = 1000
_MOST_FRACTIONS = 100
_NEAR_MISS = 1000  # a range that is too long by no more is refused for its shape, like a list
_INT64 = np.iinfo(np.int64)


def read_stacks(stacks: ArrayLike, rows: int) -> NDArray[np.int64]:
    """A row of stacks for each hand. It is a copy, so the caller cannot change it once checked."""
    chips = _integers("stacks", stacks, max(rows, MOST_SEATS))
    if chips.ndim == 0 or chips.shape[:-1] not in ((), (rows,)):
        raise RulesError(
            f"stacks must have the shape (seats,) or ({rows}, seats), not {chips.shape}"
        )
    seats = chips.shape[-1]
    if seats < 2:
        raise RulesError(f"a hand needs at least two players, not {seats}")
    if seats > MOST_SEATS:
        raise LimitError(f"a batch may have at most {MOST_SEATS} seats, not {seats:,}")
    table = np.array(np.broadcast_to(_as_int64(chips), (rows, seats)), order="C")
    if table.min() < 1:
        row, seat = np.argwhere(table < 1)[0]
        raise RulesError(
            f"a stack must be at least 1, not {table[row, seat]} (row {row}, seat {seat})"
        )
    if table.max() > MOST_CHIPS or table.sum(axis=1).max() > MOST_CHIPS:
        raise LimitError(f"a hand in a batch may have at most {MOST_CHIPS:,} chips in all")
    return table


def read_actions(actions: ArrayLike, rows: int) -> NDArray[np.int64]:
    given = _integers("actions", actions, rows)
    if given.shape != (rows,):
        raise RulesError(f"actions must have the shape ({rows},), not {given.shape}")
    return _as_int64(given)


def read_fractions(raises: Iterable[float]) -> list[float]:
    fractions: list[float] = []
    for fraction in ordered("raises", raises, _MOST_FRACTIONS):
        if isinstance(fraction, bool) or not isinstance(fraction, Real):
            raise wrong_type("a fraction of the pot", "a number", fraction)
        if not fraction >= 0:
            raise RulesError(f"a fraction of the pot must be at least 0, not {quoted(fraction)}")
        fractions.append(float(min(fraction, MAX_RAISE)))
    return fractions


def check_out(out: NDArray[np.float32], shape: tuple[int, int]) -> None:
    if instance("out", out, np.ndarray).dtype != np.float32:
        raise TypeError(f"out must be an array of float32, not of {out.dtype}")
    if out.shape != shape:
        raise RulesError(f"out must have the shape {shape}, not {out.shape}")
    if not out.flags.carray:
        raise RulesError("out must be writable, aligned and C-contiguous")


def _check_ranges(what: str, values: object, most: int) -> None:
    """NumPy lists a whole range before its length can be checked, however long it is."""
    if isinstance(values, range) and values[most + _NEAR_MISS :]:
        raise LimitError(f"{what} holds a range of far more numbers than the batch has room for")
    if isinstance(values, list | tuple):
        for each in values:
            if isinstance(each, range):
                _check_ranges(what, each, most)


def _integers(what: str, values: ArrayLike, most: int) -> NDArray[Any]:
    _check_ranges(what, values, most)
    try:
        array = np.asarray(values)
    except ValueError:
        raise RulesError(f"{what} must have rows of equal length") from None
    if array.dtype.kind == "O":  # which is how NumPy holds None, and ints beyond 64 bits
        for value in array.flat:
            if not is_integer(value):
                raise wrong_type(what, "integers", value)
    elif array.dtype.kind not in "iu" and array.size:
        raise TypeError(f"{what} must be integers, not {array.dtype}")
    return array


def _as_int64(array: NDArray[Any]) -> NDArray[np.int64]:
    """A number that does not fit stays too large. It must not wrap around to a legal one."""
    if not np.can_cast(array.dtype, np.int64):
        array = np.clip(array.astype(object), _INT64.min, _INT64.max)
    return np.require(array, np.int64, ["C_CONTIGUOUS", "ALIGNED"])
