"""Solves plans, for one hole or for them all."""

from __future__ import annotations

import threading
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple

from pokerrules._native.library import ffi, lib
from pokerrules._native.plans import RANK_COUNT, Layout, Plan
from pokerrules._native.threads import Progress, accumulate_chunks, map_chunks

Hole = tuple[int, int]

_TABLE_PARTS = 16
_NODES_A_STEP = 32  # a node takes a few milliseconds at most, so Ctrl-C is soon heard


class Solution(NamedTuple):
    """Totals are sums of payoffs over all of :meth:`Layout.endings`."""

    totals: dict[Hole, tuple[int, ...]]  # of each choice at the root, or else of the root itself
    deals: list[int]  # how many end at each of the plan's payoffs, the board's order counted


def count_ranks(deck: int, size: int) -> list[int]:
    """How many of a deck's hands of five to seven cards have each rank."""
    if not (0 < deck < 1 << 13 and 5 <= size <= 7):
        raise ValueError("no such hands")
    counts = ffi.new("uint64_t[]", RANK_COUNT + 1)
    lib.pr_count_ranks(deck, size, counts)
    return list(counts)


def solve_hole(plan: Plan, hole: Hole, board: Sequence[int]) -> tuple[int, ...]:
    """The total of each choice at the root, or else of the root itself."""
    _check_cards(plan, hole, board)
    spare_suits = _spare_suits(*hole, *board)
    if board:
        tree = _new_tree(plan.layout, spare_suits, board)
    else:
        tree = _whole_tree(plan.layout, spare_suits)
    return _Solver(plan, tree, ffi.NULL).value(hole, lambda: False)


def solve_holes(
    plan: Plan, weights: dict[Hole, int], *, threads: int, progress: Progress | None = None
) -> Solution:
    """Solves each hole from before the board, counting its deals ``weights[hole]`` times."""
    for hole in weights:
        _check_cards(plan, hole, ())

    def report(before: int, done: int, _: int) -> None:
        if progress is not None:
            progress(before + done, len(chores) + len(weights))

    table = _owned(
        lib.pr_showdown_table_new(*plan.layout, plan.qualifier), lib.pr_showdown_table_free
    )
    shapes = sorted({_spare_suits(*hole) for hole in weights})
    chores = [partial(_whole_tree, plan.layout, shape) for shape in shapes]
    chores += [
        partial(lib.pr_showdown_table_fill, table, part, _TABLE_PARTS)
        for part in range(_TABLE_PARTS)
    ]
    made = map_chunks(lambda chore: chore(), chores, threads=threads, progress=partial(report, 0))
    trees = dict(zip(shapes, made, strict=False))
    totals: dict[Hole, tuple[int, ...]] = {}
    stop = threading.Event()

    def solve(hole: Hole, solvers: dict[int, _Solver]) -> None:
        shape = _spare_suits(*hole)
        if shape not in solvers:
            solvers[shape] = _Solver(plan, trees[shape], table)
        totals[hole] = solvers[shape].value(hole, stop.is_set)
        if weights[hole]:
            solvers[shape].follow(weights[hole], stop.is_set)

    workers = accumulate_chunks(
        solve,
        list(weights),
        dict,
        threads=threads,
        progress=partial(report, len(chores)),
        stop=stop,
    )
    counts = (solver.deals for solvers in workers for solver in solvers.values())
    return Solution(totals, [sum(each) for each in zip(*counts, strict=True)])


class _Solver:
    """One thread's workspace. Once ``stopped()`` is true, its results mean nothing."""

    def __init__(self, plan: Plan, tree: Any, table: Any) -> None:
        self._plan, self._borrowed = plan, (tree, table)
        self._solver = _owned(lib.pr_solver_new(plan.pointer, tree, table), lib.pr_solver_free)
        self.deals = ffi.new("uint64_t[]", plan.payoff_count)
        count = len(plan.nodes)
        self._steps = [(n, min(n + _NODES_A_STEP, count)) for n in range(0, count, _NODES_A_STEP)]

    def value(self, hole: Hole, stopped: Callable[[], bool]) -> tuple[int, ...]:
        totals = ffi.new("pr_total[]", len(self._plan.nodes))
        lib.pr_solver_start(self._solver, *hole)
        for step in self._steps:
            if not stopped():
                lib.pr_solver_value(self._solver, *step, totals)
        return tuple((totals[n].high << 64) + totals[n].low for n in self._plan.answers)

    def follow(self, weight: int, stopped: Callable[[], bool]) -> None:
        for step in reversed(self._steps):
            if not stopped():
                lib.pr_solver_follow(self._solver, *step, weight, self.deals)


def _check_cards(plan: Plan, hole: Hole, board: Sequence[int]) -> None:
    cards = {card for card in (*hole, *board) if card >= 0 and plan.layout.deck >> card // 4 & 1}
    if not len(cards) - 2 == len(board) == plan.nodes[-1].board_size:
        raise ValueError("the cards do not fit the plan")


def _spare_suits(*cards: int) -> int:
    return sum(1 << suit for suit in {0, 1, 2, 3} - {card % 4 for card in cards})


def _new_tree(layout: Layout, spare_suits: int, board: Sequence[int] = ()) -> Any:
    known = sum(1 << 16 * (card % 4) + card // 4 for card in board)
    return _owned(lib.pr_board_tree_new(*layout, known, spare_suits), lib.pr_board_tree_free)


# One for suited holes and one for the rest. They know no game, and take 20 MB at most.
_whole_tree = lru_cache(maxsize=2)(_new_tree)


def _owned(pointer: Any, free: Any) -> Any:
    if pointer == ffi.NULL:
        raise MemoryError("there is not enough memory to solve this game")
    return ffi.gc(pointer, free)
