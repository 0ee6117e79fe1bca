"""A C solver's numbers for one node, board by board. csrc/api/solver.h says when each is valid."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokerrules._native.library import ffi, lib

PLAY_BEST: int = lib.PR_PLAY_BEST


def real_boards(solver: Any, node: int) -> tuple[NDArray[np.intp], NDArray[np.uint64]]:
    """The places of the node's boards that can be dealt with the seat's cards, and their cards."""
    boards = np.empty(lib.pr_solver_width(solver, node), np.uint64)
    lib.pr_solver_real_boards(solver, node, ffi.from_buffer("uint64_t[]", boards.data))
    places = np.flatnonzero(boards != np.uint64(lib.PR_NO_BOARD))
    return places, boards[places]


def impose(solver: Any, node: int, places: NDArray[np.intp], children: NDArray[np.int32]) -> None:
    every = np.full(lib.pr_solver_width(solver, node), PLAY_BEST, np.int32)
    every[places] = children
    lib.pr_solver_impose(solver, node, ffi.from_buffer("int32_t[]", every.data))


def means(solver: Any, node: int) -> NDArray[np.float64]:
    column = np.empty(lib.pr_solver_width(solver, node))
    lib.pr_solver_means(solver, node, ffi.from_buffer("double[]", column.data))
    return column


def ways(solver: Any, node: int) -> NDArray[np.float64]:
    column = np.empty(lib.pr_solver_width(solver, node), np.uint32)
    ffi.memmove(column.data, lib.pr_solver_ways(solver, node), column.nbytes)
    return column.astype(np.float64)
