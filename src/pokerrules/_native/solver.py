"""Runs the C solver on a plan, for one hole or for many."""

from __future__ import annotations

import threading
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import lru_cache, partial
from math import comb, factorial
from operator import add
from typing import Any, NamedTuple, Protocol

from pokerrules._native.card_sets import card_set
from pokerrules._native.library import ffi, lib, owned
from pokerrules._native.plans import Plan
from pokerrules._native.rankings import RANK_COUNT
from pokerrules._native.threads import Progress, accumulate_chunks, map_chunks

# With the merged trees and Python's own memory, these two come to less than 1 GB.
_TABLE_BYTES = 150 * 10**6
_WORKSPACE_BYTES = 600 * 10**6  # for all threads, and for the trees that are not merged

_TABLE_SLICES = 16
_WORK_A_STEP = 4_000_000  # a few hundredths of a second, so that Ctrl-C acts quickly
_MERGED_BOARDS = 150_000  # about the most that a merged tree has
_ALL_SUITS = 0b1111


class NoRoomError(Exception):
    """Solving would take too much memory, even on one thread."""


class MergedBoardsError(BaseException):
    """A guide needs suits that the tree has merged.

    It is a ``BaseException``, so that an ``except Exception`` in a user's rule cannot swallow it.
    """


class Guide(Protocol):
    """The solver calls a guide at each node, which may then use the functions of columns.py."""

    def valued(self, node: int) -> None: ...

    def followed(self, node: int) -> None: ...


class Start(NamedTuple):
    """What the seat sees before the board, and the plan that is played from there."""

    plan: Plan
    cards: tuple[int, ...]  # the hole, the dealer's face-up cards, and then any dead cards
    weight: int = 0  # how many times its deals count
    # The group of each of the dealer's holes, if the plan has groups, at 52 * high card + low card.
    hole_groups: Sequence[int] = ()
    new_guide: Callable[[Start, Any], Guide] | None = None  # given the start and the C solver
    every_board: bool = False  # whether to keep apart boards that the plan could merge

    @property
    def merged(self) -> bool:
        return self.plan.merged and not self.every_board


class Solution(NamedTuple):
    """What solving some starts found."""

    totals: list[tuple[int, ...]]
    """Each start's totals, as :func:`solve_start` gives them."""
    deals: dict[Plan, list[int]]
    """How many deals end at each of a plan's payoffs. Each order of a board is its own deal."""


def count_ranks(deck: int, size: int) -> list[int]:
    """How many of a deck's hands of five to seven cards have each rank."""
    if not (0 < deck < 1 << 13 and 5 <= size <= 7):
        raise ValueError("no such hands")
    counts = ffi.new("uint64_t[]", RANK_COUNT + 1)
    lib.pr_count_ranks(deck, size, counts)
    return list(counts)


def work_of(start: Start, board: Sequence[int] = ()) -> int:
    """A rough measure of the time to solve a start, in hands ranked and values added up."""
    plan = start.plan
    boards = comb(plan.layout.unseen - len(board), plan.layout.board_size - len(board))
    boards = -(-boards // factorial(_spare_suits(*start.cards, *board).bit_count()))
    if start.merged:
        boards = min(boards, _MERGED_BOARDS)
    values = len(plan.nodes) + plan.payoff_count // len(plan.showdown.seat.bands) // 8
    return boards * (values + (0 if _can_use_table(plan) and not board else _board_work(plan)))


def solve_start(start: Start, board: Sequence[int] = ()) -> tuple[int, ...]:
    """A total for each choice at the root, or one total if the root is not a choice.

    A total is the sum of the payoffs of best play, over all of :attr:`Plan.endings`.
    """
    _check_cards(start, board)
    plan = start.plan
    if not board and not plan.merged and _can_use_table(plan):
        return solve_starts([start], threads=1).totals[0]  # sweeping is then the quicker way
    shape = _shape(start, board)
    tree = _new_tree(shape, board) if board else _whole_tree(shape)
    _threads_that_fit([(plan, tree)], 0 if plan.merged else lib.pr_board_tree_bytes(tree))
    return _Solver().value(start, tree)


class _Schedule(NamedTuple):
    trees: dict[_Shape, Any]
    shapes: list[_Shape]  # of each start's tree
    batches: list[list[int]]  # of the starts' places
    most_threads: list[int]  # for each batch


def _schedule(starts: Sequence[Start], threads: int) -> _Schedule:
    for start in starts:
        _check_cards(start, ())
    shapes = [_shape(start) for start in starts]
    swept = (_table_shape(start.plan) for start in starts if _can_use_table(start.plan))
    distinct = sorted({*shapes, *swept})
    trees = dict(zip(distinct, map_chunks(_whole_tree, distinct, threads=threads), strict=True))
    tree_bytes = sum(lib.pr_board_tree_bytes(trees[shape]) for shape in trees if not shape.merged)
    batches = _batches(starts, trees)
    most_threads = [
        _threads_that_fit({(starts[i].plan, trees[shapes[i]]) for i in batch}, tree_bytes)
        for batch in batches
    ]
    return _Schedule(trees, shapes, batches, most_threads)


def check_room(starts: Sequence[Start]) -> None:
    """Raises :class:`NoRoomError` if :func:`solve_starts` would."""
    _schedule(starts, threads=1)


def solve_starts(
    starts: Sequence[Start], *, threads: int, progress: Progress | None = None
) -> Solution:
    """Solves each start with no board dealt yet, and counts its deals."""
    trees, shapes, batches, fitting = _schedule(starts, threads)
    tables = sum(_can_use_table(starts[batch[0]].plan) for batch in batches)
    solution = Solution([()] * len(starts), {})
    finished = 0

    def report(done: int, _: int) -> None:
        if progress is not None:
            progress(finished + done, tables * _TABLE_SLICES + len(starts))

    def solve(place: int, solver: _Solver) -> None:
        solution.totals[place] = solver.value(starts[place], trees[shapes[place]])
        solver.follow(starts[place])

    def solve_batch(batch: list[int], workers: int) -> None:
        nonlocal finished
        plan, table, stop = starts[batch[0]].plan, ffi.NULL, threading.Event()
        if _can_use_table(plan):
            holes = [starts[place].cards for place in batch]
            table = _showdown_table(plan, trees[_table_shape(plan)], holes, threads, report)
            finished += _TABLE_SLICES
        # Starts that share a tree and a plan come together, and so can share a workspace.
        batch.sort(key=lambda place: (shapes[place], id(starts[place].plan)))
        new_solver = partial(_Solver, table, stop)
        for solver in accumulate_chunks(
            solve, batch, new_solver, threads=workers, progress=report, stop=stop
        ):
            solver.add_deals(solution.deals)
        finished += len(batch)

    for batch, most_threads in zip(batches, fitting, strict=True):
        solve_batch(batch, min(threads, most_threads))
    return solution


def _can_use_table(plan: Plan) -> bool:
    return plan.showdown.by_ranks and not plan.layout.dealer_up and not plan.layout.dead


def _board_work(plan: Plan) -> int:
    """The work of counting one board's showdowns without a table."""
    hands = plan.layout.hidden_deals(plan.showdown) * (1 + len(plan.showdown.hidden))
    return 1 + hands // 16 if plan.merged else hands


def _faces(cards: Sequence[int]) -> tuple[int, int]:
    return max(cards[:2]) // 4, min(cards[:2]) // 4


def _batches(starts: Sequence[Start], trees: dict[_Shape, Any]) -> list[list[int]]:
    """Splits the places of the starts into batches, each of which needs one table at most.

    If a table of every hole would be too large, each batch sweeps the boards again for its own.
    """
    batches: dict[object, list[int]] = defaultdict(list)
    order = sorted({_faces(start.cards) for start in starts})
    for place, (plan, cards, *_) in enumerate(starts):
        key: object = plan.merged
        if _can_use_table(plan):
            shape, showdown = _table_shape(plan), plan.showdown
            room = max(1, _TABLE_BYTES // lib.pr_showdown_table_bytes(plan.pointer, trees[shape]))
            key = (
                shape,
                showdown.seat.rule,
                showdown.dealer_bands,
                order.index(_faces(cards)) // room,
            )
        batches[key].append(place)
    return list(batches.values())


def _threads_that_fit(work: Collection[tuple[Plan, Any]], taken: int) -> int:
    """How many threads have room to solve these plans on these trees, beside ``taken`` bytes."""
    largest: int = max(lib.pr_solver_bytes(_new_solver(plan, tree)) for plan, tree in work)
    counts = 8 * sum(plan.payoff_count for plan in {plan for plan, _ in work})
    if taken + largest + counts > _WORKSPACE_BYTES:
        raise NoRoomError
    return (_WORKSPACE_BYTES - taken) // (largest + counts)


def _new_solver(plan: Plan, tree: Any, table: Any = ffi.NULL) -> Any:
    return owned(lib.pr_solver_new(plan.pointer, tree, table), lib.pr_solver_free)


def _showdown_table(
    plan: Plan, tree: Any, holes: Sequence[Sequence[int]], threads: int, progress: Progress
) -> Any:
    wanted = [0] * 13
    for high, low in map(_faces, holes):
        wanted[high] |= 1 << low
    table = owned(lib.pr_showdown_table_new(plan.pointer, tree, wanted), lib.pr_showdown_table_free)
    map_chunks(
        lambda number: lib.pr_showdown_table_fill(table, number, _TABLE_SLICES),
        range(_TABLE_SLICES),
        threads=threads,
        progress=progress,
    )
    return table


class _Solver:
    """One thread's workspace. Once ``stop`` is set, its results mean nothing."""

    def __init__(self, table: Any = ffi.NULL, stop: threading.Event | None = None) -> None:
        self._table, self._stop = table, stop
        self._plan: Plan | None = None
        self._tree: Any = None
        self._solver: Any = None
        self._guide: Guide | None = None
        self._deals: dict[Plan, Any] = {}

    def value(self, start: Start, tree: Any) -> tuple[int, ...]:
        plan, width = start.plan, lib.pr_board_tree_width(tree)
        if tree is not self._tree or plan is not self._plan:
            self._solver = self._guide = None  # frees the old workspace before the new one is made
            self._plan, self._tree, self._solver = plan, tree, _new_solver(plan, tree, self._table)
        groups = ffi.new("uint32_t[]", list(start.hole_groups)) if start.hole_groups else ffi.NULL
        lib.pr_solver_start(self._solver, start.cards, groups)
        for step in self._steps(iter, width, _board_work(plan) if self._table == ffi.NULL else 1):
            lib.pr_solver_count(self._solver, *step)
        totals = ffi.new("pr_total[]", len(plan.nodes))
        self._guide = None if start.new_guide is None else start.new_guide(start, self._solver)
        for step in self._node_steps(iter, plan):
            lib.pr_solver_value(self._solver, *step, totals)
            if self._guide is not None:
                self._guide.valued(step[0])
        return tuple((totals[n].high << 64) + totals[n].low for n in plan.answers)

    def follow(self, start: Start) -> None:
        """Counts the deals of the start that was just valued."""
        plan = start.plan
        if not start.weight:
            return
        if plan not in self._deals:
            self._deals[plan] = ffi.new("uint64_t[]", plan.payoff_count)
        for step in self._node_steps(reversed, plan):
            lib.pr_solver_follow(self._solver, *step, start.weight, self._deals[plan])
            if self._guide is not None:
                self._guide.followed(step[0])

    def add_deals(self, deals: dict[Plan, list[int]]) -> None:
        for plan, counts in self._deals.items():
            deals[plan] = list(map(add, counts, deals[plan])) if plan in deals else list(counts)

    def _node_steps(
        self, order: Callable[[range], Iterator[int]], plan: Plan
    ) -> Iterator[tuple[int, int]]:
        """With a guide, each step is one node."""
        work = lib.pr_board_tree_width(self._tree) if self._guide is None else _WORK_A_STEP
        return self._steps(order, len(plan.nodes), work)

    def _steps(
        self, order: Callable[[range], Iterator[int]], count: int, work_each: int
    ) -> Iterator[tuple[int, int]]:
        size = max(1, _WORK_A_STEP // work_each)
        for begin in order(range(0, count, size)):
            if self._stop is not None and self._stop.is_set():
                return
            yield begin, min(begin + size, count)


def _check_cards(start: Start, board: Sequence[int]) -> None:
    plan, cards, groups = start.plan, start.cards, start.hole_groups
    real = {card for card in (*cards, *board) if card >= 0 and plan.layout.deck >> card // 4 & 1}
    if not (
        len(cards) == 2 + plan.layout.dealer_up + plan.layout.dead
        and len(real) - len(cards) == len(board) == plan.nodes[-1].board_size
        and len(groups) == (52 * 52 if plan.showdown.hole_groups > 1 else 0)
        and max(groups, default=0) < plan.showdown.hole_groups
    ):
        raise ValueError("the cards do not fit the plan")


class _Shape(NamedTuple):
    """All that a tree depends on, other than its known cards."""

    deck: int
    board_size: int
    spare_suits: int
    merged: bool


def _spare_suits(*cards: int) -> int:
    return sum(1 << suit for suit in {0, 1, 2, 3} - {card % 4 for card in cards})


def _shape(start: Start, board: Sequence[int] = ()) -> _Shape:
    spare_suits = _spare_suits(*start.cards, *board)
    return _table_shape(start.plan)._replace(spare_suits=spare_suits, merged=start.merged)


def _table_shape(plan: Plan) -> _Shape:
    return _Shape(plan.layout.deck, plan.layout.board_size, _ALL_SUITS, plan.merged)


def _new_tree(shape: _Shape, board: Sequence[int] = ()) -> Any:
    deck, size, spare_suits, merged = shape
    tree = lib.pr_board_tree_new(deck, size, card_set(board), spare_suits, merged)
    return owned(tree, lib.pr_board_tree_free)


# Keeps the merged trees of one game, which has at most four. Other games that have the same deck
# and size of board share them. They take 80 MB at most.
_merged_tree = lru_cache(maxsize=4)(_new_tree)


def _whole_tree(shape: _Shape) -> Any:
    return _merged_tree(shape) if shape.merged else _new_tree(shape)
