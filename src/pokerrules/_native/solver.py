"""Runs the C solver on a plan, for one hole or for many."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple

from pokerrules._native.library import ffi, lib, owned
from pokerrules._native.plans import RANK_COUNT, Layout, Plan
from pokerrules._native.threads import Progress, accumulate_chunks, map_chunks

Hole = tuple[int, int]

_TABLE_SLICES = 16
_WORKSPACE_BYTES = 700 * 10**6  # for all threads, so that with the table it is under 1 GB
_NODES_A_STEP = 32  # a node takes a few milliseconds at most, so Ctrl-C acts quickly


class Solution(NamedTuple):
    """What solving some holes found."""

    totals: dict[Hole, tuple[int, ...]]
    """Each hole's totals, as :func:`solve_hole` gives them."""
    deals: list[int]
    """How many deals end at each of the plan's payoffs. Each order of a board is its own deal."""


def count_ranks(deck: int, size: int) -> list[int]:
    """How many of a deck's hands of five to seven cards have each rank."""
    if not (0 < deck < 1 << 13 and 5 <= size <= 7):
        raise ValueError("no such hands")
    counts = ffi.new("uint64_t[]", RANK_COUNT + 1)
    lib.pr_count_ranks(deck, size, counts)
    return list(counts)


def solve_hole(plan: Plan, hole: Hole, board: Sequence[int]) -> tuple[int, ...]:
    """A total for each choice at the root, or one total if the root is not a choice.

    A total is the sum of the payoffs of best play, over all of :meth:`Layout.endings`.
    """
    _check_cards(plan, hole, board)
    spare_suits = _spare_suits(*hole, *board)
    if board:
        tree = _new_tree(plan.layout, spare_suits, board)
    else:
        tree = _whole_tree(plan.layout, spare_suits)
    return _Solver(plan).value(tree, hole)


def solve_holes(
    plan: Plan, weights: dict[Hole, int], *, threads: int, progress: Progress | None = None
) -> Solution:
    """Solves each hole with no board dealt yet, and counts its deals ``weights[hole]`` times."""
    for hole in weights:
        _check_cards(plan, hole, ())
    shapes = {hole: _spare_suits(*hole) for hole in weights}

    def report(before: int, done: int, _: int) -> None:
        if progress is not None:
            progress(before + done, _TABLE_SLICES + len(weights))

    table = _showdown_table(plan, threads, partial(report, 0))
    distinct = sorted(set(shapes.values()))
    made = map_chunks(partial(_whole_tree, plan.layout), distinct, threads=threads)
    trees = dict(zip(distinct, made, strict=True))
    threads = min(threads, _threads_that_fit(plan, made))
    totals: dict[Hole, tuple[int, ...]] = {}
    stop = threading.Event()

    def solve(hole: Hole, solver: _Solver) -> None:
        totals[hole] = solver.value(trees[shapes[hole]], hole)
        if weights[hole]:
            solver.follow(weights[hole])

    solvers = accumulate_chunks(
        solve,
        sorted(weights, key=shapes.__getitem__),  # holes that share a tree come together
        lambda: _Solver(plan, table, stop),
        threads=threads,
        progress=partial(report, _TABLE_SLICES),
        stop=stop,
    )
    counts = zip(*(solver.deals for solver in solvers), strict=True)
    return Solution(totals, [sum(each) for each in counts])


def _threads_that_fit(plan: Plan, trees: Sequence[Any]) -> int:
    largest: int = max(lib.pr_solver_bytes(_new_solver(plan, tree)) for tree in trees)
    return max(1, _WORKSPACE_BYTES // largest)


def _new_solver(plan: Plan, tree: Any, table: Any = ffi.NULL) -> Any:
    return owned(lib.pr_solver_new(plan.pointer, tree, table), lib.pr_solver_free)


def _showdown_table(plan: Plan, threads: int, progress: Progress) -> Any:
    table = lib.pr_showdown_table_new(*plan.layout, plan.qualifier)
    table = owned(table, lib.pr_showdown_table_free)
    map_chunks(
        lambda number: lib.pr_showdown_table_fill(table, number, _TABLE_SLICES),
        range(_TABLE_SLICES),
        threads=threads,
        progress=progress,
    )
    return table


class _Solver:
    """One thread's workspace. Once ``stop`` is set, its results mean nothing."""

    def __init__(
        self, plan: Plan, table: Any = ffi.NULL, stop: threading.Event | None = None
    ) -> None:
        self._plan, self._table, self._stop = plan, table, stop
        self._tree: Any = None
        self._solver: Any = None
        self.deals = ffi.new("uint64_t[]", plan.payoff_count)

    def value(self, tree: Any, hole: Hole) -> tuple[int, ...]:
        if tree is not self._tree:
            self._solver = None  # frees the old workspace before the new one is made
            self._tree, self._solver = tree, _new_solver(self._plan, tree, self._table)
        totals = ffi.new("pr_total[]", len(self._plan.nodes))
        lib.pr_solver_start(self._solver, *hole)
        for step in self._steps(iter):
            lib.pr_solver_value(self._solver, *step, totals)
        return tuple((totals[n].high << 64) + totals[n].low for n in self._plan.answers)

    def follow(self, weight: int) -> None:
        """Counts the deals of the hole that was just valued."""
        for step in self._steps(reversed):
            lib.pr_solver_follow(self._solver, *step, weight, self.deals)

    def _steps(self, order: Callable[[range], Iterator[int]]) -> Iterator[tuple[int, int]]:
        count = len(self._plan.nodes)
        for begin in order(range(0, count, _NODES_A_STEP)):
            if self._stop is not None and self._stop.is_set():
                return
            yield begin, min(begin + _NODES_A_STEP, count)


def _check_cards(plan: Plan, hole: Hole, board: Sequence[int]) -> None:
    cards = {card for card in (*hole, *board) if card >= 0 and plan.layout.deck >> card // 4 & 1}
    if not len(cards) - 2 == len(board) == plan.nodes[-1].board_size:
        raise ValueError("the cards do not fit the plan")


def _spare_suits(*cards: int) -> int:
    return sum(1 << suit for suit in {0, 1, 2, 3} - {card % 4 for card in cards})


def _new_tree(layout: Layout, spare_suits: int, board: Sequence[int] = ()) -> Any:
    known = sum(1 << 16 * (card % 4) + card // 4 for card in board)
    return owned(lib.pr_board_tree_new(*layout, known, spare_suits), lib.pr_board_tree_free)


# Keeps two trees, one for suited holes and one for the rest. They depend only on the layout, so
# different games share them. They take 20 MB at most.
_whole_tree = lru_cache(maxsize=2)(_new_tree)
