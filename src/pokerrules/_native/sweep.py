"""Runs the board sweep in C, for one hole or for many. csrc/api/sweep.h explains the terms.

A :class:`BoardGraph` is a game as C sees it: nodes that deal a card, read a hand, choose or pay.

:func:`solve_starts` is the way in for a whole game. It lists the distinct boards as a *tree*, with
a level for each card, and counts every hole's wins, ties and losses on them in a *showdown table*.
Then, for each :class:`Start`, a sweeper values the nodes backwards and counts the deals forwards.
"""

from __future__ import annotations

import threading
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from enum import IntEnum
from functools import lru_cache, partial
from itertools import accumulate, chain, pairwise
from math import comb, factorial, perm, prod
from operator import add
from typing import Any, NamedTuple, Protocol

from pokerrules._native.library import ffi, lib, owned
from pokerrules._native.rankings import (
    MOST_CARDS,
    RANK_COUNT,
    NativeRule,
    band_of_rank,
    card_set,
    lowest_face,
)
from pokerrules._native.sharing import SharedCounts, shared_counts
from pokerrules._native.threads import Progress, accumulate_chunks, map_chunks

_RESULT_COUNT: int = lib.PR_RESULTS
MAX_DEALER_BANDS: int = lib.PR_MOST_DEALER_BANDS
MAX_BOARD = 5
# C goes through one board's hidden deals without a pause, and counts them in 32 bits.
MAX_HIDDEN_DEALS = 200_000_000

# With the merged trees and Python's own memory, these two come to less than 1 GB.
_TABLE_BYTES = 150 * 10**6
_WORKSPACE_BYTES = 600 * 10**6  # for all threads, and for the trees that are not merged

_KEY_BYTES = 1000  # of a start's shared counts
_TABLE_SLICES = 16
_WORK_A_CALL = 4_000_000  # a few hundredths of a second, so that Ctrl-C acts quickly
_MERGED_BOARDS = 150_000  # about the most that a merged tree has
_ALL_SUITS = 0b1111


class Kind(IntEnum):
    FIXED = lib.PR_NODE_FIXED  # pays the same whatever cards are to come, as after most folds
    SHOWDOWN = lib.PR_NODE_SHOWDOWN  # pays by the two hands on a full board
    RUN_OUT = lib.PR_NODE_RUN_OUT  # at the start, deals the whole board and pays as a showdown
    DEAL = lib.PR_NODE_DEAL
    CHOICE = lib.PR_NODE_CHOICE
    READING = lib.PR_NODE_READING  # ranks the seat's hand so far, and goes on by its band


class Reader(NamedTuple):
    """Sorts the seat's hands into bands, which are runs of ranks that are treated alike."""

    rule: NativeRule
    bands: tuple[int, ...]  # the lowest rank of each, starting with rank 1
    board_alone: bool = False  # whether the hand is without the hole
    # If a flush's suit matters: for each suit, the band of each run, by its place in ``bands``.
    # The bands that only some suits have come after the runs, and their numbers are not ranks.
    by_suit: tuple[tuple[int, ...], ...] = ()

    @property
    def runs(self) -> tuple[int, ...]:
        """The lowest rank of each run."""
        return self.bands[: len(self.by_suit[0])] if self.by_suit else self.bands

    def table(self) -> Any:
        """Each rank's band, for one suit after another if they differ."""
        runs = band_of_rank("uint16_t[]", self.runs)
        by_suit = [bands[run] for bands in self.by_suit for run in runs]
        return ffi.new("uint16_t[]", by_suit) if by_suit else runs


class Node(NamedTuple):
    kind: Kind
    board_size: int
    children: tuple[int, ...] = ()
    reader: Reader | None = None  # of a reading, which has a child for each band


class HiddenReader(NamedTuple):
    """Sorts into bands a hand that has cards which the seat cannot see."""

    rule: NativeRule
    bands: tuple[int, ...]
    seat: bool  # whether the hand has the seat's hole
    dealer: bool
    board: bool  # the full board
    extra: int


class PayoffShape(NamedTuple):
    """What a showdown's payoffs depend on.

    There is one for each band of the seat's, band of each hidden reader, group of the dealer's
    holes, band of the dealer's, and result. The last of these changes fastest.
    """

    seat: Reader  # its rule also ranks the dealer's hand
    dealer_bands: tuple[int, ...] = (1,)
    hidden: tuple[HiddenReader, ...] = ()
    hole_groups: int = 1

    @property
    def groups(self) -> int:
        return self.hole_groups * prod(len(reader.bands) for reader in self.hidden)

    @property
    def size(self) -> int:
        """The number of payoffs."""
        return len(self.seat.bands) * self.groups * len(self.dealer_bands) * _RESULT_COUNT

    @property
    def by_ranks(self) -> bool:
        """Whether the ranks of the two hands decide everything."""
        return self.hole_groups == 1 and not self.hidden


class Layout(NamedTuple):
    """The cards of a deal. ``deck`` has a bit for each face, in all suits."""

    deck: int
    board_size: int
    dealer_up: int = 0
    dead: int = 0  # how many other cards the seat knows to be out of the deck

    @property
    def unseen(self) -> int:
        """How many cards the seat has not seen before the board is dealt."""
        return 4 * self.deck.bit_count() - 2 - self.dealer_up - self.dead

    def hidden_deals(self, showdown: PayoffShape) -> int:
        """The ways to deal the dealer's face-down cards and the extra cards, on a full board."""
        stops = sorted({0, *(reader.extra for reader in showdown.hidden)})
        left, ways = self.unseen - self.board_size, 1
        for cards in (2 - self.dealer_up, *(high - low for low, high in pairwise(stops))):
            ways *= comb(max(left, 0), cards)
            left -= cards
        return ways


class BoardGraph:
    """A game's nodes and payoffs, checked and copied into the form that C reads.

    Each node comes after its children, so the root is last. ``payoffs`` holds the payoffs of the
    nodes that pay, in the nodes' order.
    """

    def __init__(
        self, layout: Layout, nodes: Sequence[Node], payoffs: Sequence[int], showdown: PayoffShape
    ) -> None:
        self.layout, self.nodes, self.showdown = layout, tuple(nodes), showdown
        self.payoff_count = len(payoffs)
        sizes = {Kind.FIXED: 1, Kind.SHOWDOWN: showdown.size, Kind.RUN_OUT: showdown.size}
        payoff_starts = [0, *accumulate(sizes.get(node.kind, 0) for node in nodes)]
        child_starts = [0, *accumulate(len(node.children) for node in nodes)]
        if not (self._is_sound() and payoff_starts[-1] == len(payoffs)):
            raise ValueError("the graph is malformed")

        readings = ((node.reader, node.board_size) for node in nodes if node.reader)
        readers = list(dict.fromkeys([(showdown.seat, layout.board_size), *readings]))
        #: Whether boards can be merged that differ only in suits which make no flush.
        self.merged = showdown.by_ranks and all(
            lib.pr_rule_merges(reader.rule.prepared())
            # With two cards to come, merging keeps any suit of which the flop has two cards.
            or (reader.board_alone and (size, layout.board_size) == (3, MAX_BOARD))
            for reader, size in readers
        )
        #: Whether no two suits are interchangeable.
        self.names_suits = any(reader.by_suit for reader, _ in readers)
        rows = [
            (
                kind,
                size,
                child if children else payoff,
                len(children),
                readers.index((reader, size)) if reader else 0,
            )
            for (kind, size, children, reader), child, payoff in zip(
                nodes, child_starts, payoff_starts, strict=False
            )
        ]
        # The struct only points at these, so they must live as long as it does.
        self._readers = [
            (_ranker(r.rule, size), r.table(), r.board_alone, (RANK_COUNT + 1) * bool(r.by_suit))
            for r, size in readers
        ]
        self._hidden, stride = [], showdown.groups
        for rule, bands, *cards in showdown.hidden:
            stride //= len(bands)
            rule.prepared()
            self._hidden.append((rule, *cards, band_of_rank("uint32_t[]", bands, stride)))
        self._arrays = {
            "nodes": ffi.new("pr_node[]", rows),
            "children": ffi.new("uint32_t[]", list(chain(*(node.children for node in nodes)))),
            "payoffs": ffi.new("int64_t[]", list(payoffs)),
            "readers": ffi.new("pr_seat_reader[]", self._readers),
            "dealer_bands": ffi.new("uint16_t[]", showdown.dealer_bands),
            "hidden_readers": ffi.new("pr_hidden_reader[]", self._hidden),
        }
        figures = {
            "node_count": len(nodes),
            "largest_payoff": max(map(abs, payoffs)),
            "dealer_band_count": len(showdown.dealer_bands),
            "hidden_reader_count": len(showdown.hidden),
            "group_count": showdown.groups,
            "dealer_up": layout.dealer_up,
            "dead": layout.dead,
            "hidden_deals": layout.hidden_deals(showdown),
            "seat_band_count": len(showdown.seat.bands),
        }
        self.pointer = ffi.new("pr_graph *", {**self._arrays, **figures})

    @property
    def answers(self) -> tuple[int, ...]:
        """The nodes whose values are wanted: the root's choices, or else the root itself."""
        root = self.nodes[-1]
        return root.children if root.kind == Kind.CHOICE else (len(self.nodes) - 1,)

    @property
    def ways(self) -> int:
        """How many ways a deal can end from the root. Each order of the board's cards counts."""
        known = self.nodes[-1].board_size
        to_come = perm(self.layout.unseen - known, self.layout.board_size - known)
        return to_come * self.layout.hidden_deals(self.showdown)

    def _is_sound(self) -> bool:
        (deck, board_size, dealer_up, dead), showdown = self.layout, self.showdown
        return (
            0 < board_size <= MAX_BOARD
            and 0 < deck < 1 << 13
            and 0 <= dealer_up <= 2
            and dead >= 0
            and 0 < self.layout.hidden_deals(showdown) <= MAX_HIDDEN_DEALS
            and self._can_read(showdown.seat, board_size)
            and _are_bands(showdown.dealer_bands)
            and len(showdown.dealer_bands) <= MAX_DEALER_BANDS
            and showdown.hole_groups > 0
            and all(
                0 <= extra <= MOST_CARDS
                and self._can_read(
                    Reader(rule, bands), 2 * (seat + dealer - 1) + board * board_size + extra
                )
                for rule, bands, seat, dealer, board, extra in showdown.hidden
            )
            and all(map(self._node_is_sound, range(len(self.nodes))))
        )

    def _can_read(self, reader: Reader, board_size: int) -> bool:
        faces_below = (1 << lowest_face(reader.rule.ranking)) - 1
        return (
            reader.rule.fits(0 if reader.board_alone else 2, board_size)
            and not self.layout.deck & faces_below
            and _are_bands(reader.runs)
            and [len(each) for each in reader.by_suit] in ([], [len(reader.runs)] * 4)
            and all(0 <= band < len(reader.bands) for band in chain(*reader.by_suit))
        )

    def _node_is_sound(self, place: int) -> bool:
        kind, size, children, reader = self.nodes[place]
        fits = {
            Kind.FIXED: not children,
            Kind.SHOWDOWN: not children and size == self.layout.board_size,
            Kind.RUN_OUT: not children and size == self.nodes[-1].board_size,
            Kind.DEAL: len(children) == 1,
            Kind.CHOICE: 0 < len(children) < 2**8,
            Kind.READING: reader is not None and len(children) == len(reader.bands),
        }
        return (
            fits[kind]
            and self.nodes[-1].board_size <= size <= self.layout.board_size
            and (reader is None or self._can_read(reader, size))
            and all(
                0 <= child < place and self.nodes[child].board_size == size + (kind == Kind.DEAL)
                for child in children
            )
        )


def _are_bands(bands: Sequence[int]) -> bool:
    edges = [*bands, RANK_COUNT + 1]
    return edges[0] == 1 and all(low < high for low, high in pairwise(edges))


@lru_cache(maxsize=8)  # each takes 7 MB at most
def _ranker(rule: NativeRule, board_size: int) -> Any:
    return owned(lib.pr_ranker_new(rule.prepared(), board_size), lib.pr_ranker_free)


class NoRoomError(Exception):
    """Solving would take too much memory, even on one thread."""


class MergedBoardsError(BaseException):
    """A strategy's rule needs suits that the tree has merged.

    It is a ``BaseException``, so that an ``except Exception`` in a user's rule cannot swallow it.
    """


class SweepPlayer(Protocol):
    """Makes choices in place of best play, by the functions of decisions.py.

    The sweeper calls it just after it has valued each node, and again after it has counted the
    deals that reach the node.
    """

    def valued(self, node: int) -> None: ...

    def followed(self, node: int) -> None: ...

    def follows(self, node: int) -> bool:
        """Whether the deals that reach this node must be counted on from it."""


class Start(NamedTuple):
    """What the seat sees before the board, and the graph that is played from there."""

    graph: BoardGraph
    cards: tuple[int, ...]  # the hole, the dealer's face-up cards, and then any dead cards
    weight: int = 0  # how many times its deals count
    # The group of each of the dealer's holes, if there are groups, at 52 * high card + low card.
    hole_groups: Sequence[int] = ()
    new_player: Callable[[Start, Any], SweepPlayer] | None = None  # given the C sweeper too
    every_board: bool = False  # whether to keep apart boards that the graph could merge

    @property
    def merged(self) -> bool:
        return self.graph.merged and not self.every_board


class Solution(NamedTuple):
    """What solving some starts found."""

    totals: list[tuple[int, ...]]
    """Each start's totals, as :func:`solve_start` gives them."""
    deals: dict[BoardGraph, list[int]]
    """How many deals end at each of a graph's payoffs. Each order of a board is its own deal."""


def count_ranks(deck: int, size: int) -> list[int]:
    """How many of a deck's hands of five to seven cards have each rank."""
    if not (0 < deck < 1 << 13 and 5 <= size <= 7):
        raise ValueError("no such hands")
    counts = ffi.new("uint64_t[]", RANK_COUNT + 1)
    lib.pr_count_ranks(deck, size, counts)
    return list(counts)


def work_of(start: Start, board: Sequence[int] = ()) -> int:
    """A rough measure of the time to solve a start, in hands ranked and values added up."""
    graph = start.graph
    boards = comb(graph.layout.unseen - len(board), graph.layout.board_size - len(board))
    boards = -(-boards // factorial(tree_shape(start, board).spare_suits.bit_count()))
    if start.merged:
        boards = min(boards, _MERGED_BOARDS)
    values = len(graph.nodes) + graph.payoff_count // len(graph.showdown.seat.bands) // 8
    return boards * (values + (0 if _can_use_table(graph) and not board else _board_work(graph)))


def solve_start(start: Start, board: Sequence[int] = ()) -> tuple[int, ...]:
    """A total for each choice at the root, or one total if the root is not a choice.

    A total is the sum of the payoffs of best play, over all of :attr:`BoardGraph.ways`.
    """
    _check_cards(start, board)
    graph = start.graph
    if not board and not graph.merged and _can_use_table(graph):
        return solve_starts([start], threads=1).totals[0]  # sweeping is then the quicker way
    shape = tree_shape(start, board)
    tree = _new_tree(shape, board) if board else _whole_tree(shape)
    _threads_that_fit([(graph, tree)], 0 if graph.merged else lib.pr_board_tree_bytes(tree))
    table = None if board or not _can_use_table(graph) else _LAST_TABLE.find(graph, [start.cards])
    return _Sweeper(table).value(start, tree)


class _Schedule(NamedTuple):
    trees: dict[TreeShape, Any]
    shapes: list[TreeShape]  # of each start's tree
    batches: list[list[int]]  # of the starts' places
    most_threads: list[int]  # for each batch


def _schedule(starts: Sequence[Start], threads: int) -> _Schedule:
    for start in starts:
        _check_cards(start, ())
    shapes = [tree_shape(start) for start in starts]
    swept = (_table_shape(start.graph) for start in starts if _can_use_table(start.graph))
    distinct = sorted({*shapes, *swept})
    trees = dict(zip(distinct, map_chunks(_whole_tree, distinct, threads=threads), strict=True))
    tree_bytes = sum(lib.pr_board_tree_bytes(trees[shape]) for shape in trees if not shape.merged)
    batches = _batches(starts, trees)
    most_threads = [
        _threads_that_fit({(starts[i].graph, trees[shapes[i]]) for i in batch}, tree_bytes)
        for batch in batches
    ]
    return _Schedule(trees, shapes, batches, most_threads)


def trees_of(shapes: Sequence[TreeShape]) -> list[Any]:
    """The trees on which :func:`solve_starts` solves the starts that have these shapes."""
    trees = {shape: _whole_tree(shape) for shape in set(shapes)}
    return [trees[shape] for shape in shapes]


def check_room(starts: Sequence[Start]) -> None:
    """Raises :class:`NoRoomError` if :func:`solve_starts` would."""
    _schedule(starts, threads=1)


def solve_starts(
    starts: Sequence[Start], *, threads: int, progress: Progress | None = None
) -> Solution:
    """Solves each start with no board dealt yet, and counts its deals."""
    trees, shapes, batches, fitting = _schedule(starts, threads)
    tables = sum(_can_use_table(starts[batch[0]].graph) for batch in batches)
    solution = Solution([()] * len(starts), {})
    finished = 0

    def report(done: int, _: int) -> None:
        if progress is not None:
            progress(finished + done, tables * _TABLE_SLICES + len(starts))

    def solve(place: int, sweeper: _Sweeper) -> None:
        solution.totals[place] = sweeper.value(starts[place], trees[shapes[place]])
        sweeper.follow(starts[place])

    def solve_batch(batch: list[int], workers: int) -> None:
        nonlocal finished
        graph, table, stop = starts[batch[0]].graph, None, threading.Event()
        if _can_use_table(graph):
            holes = [starts[place].cards for place in batch]
            tree = trees[_table_shape(graph)]
            table = _LAST_TABLE.get(graph, tree, holes, threads, report)
            finished += _TABLE_SLICES
        # Starts that share a tree and a graph come together, and so can share a workspace.
        batch.sort(key=lambda place: (shapes[place], id(starts[place].graph)))
        new_sweeper = partial(_Sweeper, table, stop, shared_counts())
        for sweeper in accumulate_chunks(
            solve, batch, new_sweeper, threads=workers, progress=report, stop=stop
        ):
            sweeper.add_deals(solution.deals)
        finished += len(batch)

    for batch, most_threads in zip(batches, fitting, strict=True):
        solve_batch(batch, min(threads, most_threads))
    return solution


def _can_use_table(graph: BoardGraph) -> bool:
    return graph.showdown.by_ranks and not graph.layout.dealer_up and not graph.layout.dead


def _board_work(graph: BoardGraph) -> int:
    """The work of counting one board's showdowns without a table."""
    hands = graph.layout.hidden_deals(graph.showdown) * (1 + len(graph.showdown.hidden))
    return 1 + hands // 16 if graph.merged else hands


def _faces(cards: Sequence[int]) -> tuple[int, int]:
    return max(cards[:2]) // 4, min(cards[:2]) // 4


def _batches(starts: Sequence[Start], trees: dict[TreeShape, Any]) -> list[list[int]]:
    """Splits the places of the starts into batches, each of which needs one table at most.

    If a table of every hole would be too large, each batch sweeps the boards again for its own.
    """
    batches: dict[object, list[int]] = defaultdict(list)
    order = sorted({_faces(start.cards) for start in starts})
    for place, (graph, cards, *_) in enumerate(starts):
        key: object = graph.merged
        if _can_use_table(graph):
            tree = trees[_table_shape(graph)]
            room = max(1, _TABLE_BYTES // lib.pr_showdown_table_bytes(graph.pointer, tree))
            key = _table_key(graph), order.index(_faces(cards)) // room
        batches[key].append(place)
    return list(batches.values())


def _threads_that_fit(work: Collection[tuple[BoardGraph, Any]], taken: int) -> int:
    """How many threads have room to solve these graphs on these trees, beside ``taken`` bytes."""
    largest: int = max(lib.pr_sweeper_bytes(_new_sweeper(graph, tree)) for graph, tree in work)
    counts = 8 * sum(graph.payoff_count for graph in {graph for graph, _ in work})
    if taken + largest + counts > _WORKSPACE_BYTES:
        raise NoRoomError
    return (_WORKSPACE_BYTES - taken) // (largest + counts)


def _new_sweeper(graph: BoardGraph, tree: Any, table: _Table | None = None) -> Any:
    tallies = ffi.NULL if table is None else table.pointer
    return owned(lib.pr_sweeper_new(graph.pointer, tree, tallies), lib.pr_sweeper_free)


class _Table(NamedTuple):
    """A filled showdown table. C's points at the graph and the tree, so they are kept with it."""

    pointer: Any
    graph: BoardGraph
    tree: Any


class _LastTable:
    """Keeps the last showdown table of merged boards, which no payoff affects.

    It takes at most ``_TABLE_BYTES``. A filled table never changes, so threads can share it.
    """

    def __init__(self) -> None:
        self._kept: tuple[object, set[tuple[int, int]], _Table] | None = None

    def clear(self) -> None:
        self._kept = None

    def find(self, graph: BoardGraph, holes: Sequence[Sequence[int]]) -> _Table | None:
        """The table that is kept, if it serves these holes."""
        kept = self._kept
        if kept is not None and kept[0] == _table_key(graph) and set(map(_faces, holes)) <= kept[1]:
            return kept[2]
        return None

    def get(
        self,
        graph: BoardGraph,
        tree: Any,
        holes: Sequence[Sequence[int]],
        threads: int,
        progress: Progress,
    ) -> _Table:
        faces, wanted = set(map(_faces, holes)), [0] * 13
        for high, low in faces:
            wanted[high] |= 1 << low
        if (kept := self.find(graph, holes)) is not None:
            for done in range(_TABLE_SLICES):  # so that a caller sees the same progress either way
                progress(done + 1, _TABLE_SLICES)
            return kept
        self._kept = None  # so that the old table is freed before the new one is made
        pointer = lib.pr_showdown_table_new(graph.pointer, tree, wanted)
        table = _Table(owned(pointer, lib.pr_showdown_table_free), graph, tree)
        map_chunks(
            lambda number: lib.pr_showdown_table_fill(table.pointer, number, _TABLE_SLICES),
            range(_TABLE_SLICES),
            threads=threads,
            progress=progress,
        )
        if graph.merged:
            self._kept = _table_key(graph), faces, table
        return table


_LAST_TABLE = _LastTable()


class _Sweeper:
    """One thread's workspace. Once ``stop`` is set, its results mean nothing."""

    def __init__(
        self,
        table: _Table | None = None,
        stop: threading.Event | None = None,
        shared: SharedCounts | None = None,
    ) -> None:
        self._table, self._stop, self._shared = table, stop, shared
        self._graph: BoardGraph | None = None
        self._tree: Any = None
        self._sweeper: Any = None
        self._player: SweepPlayer | None = None
        self._deals: dict[BoardGraph, Any] = {}

    def value(self, start: Start, tree: Any) -> tuple[int, ...]:
        """Counts the showdowns, and values each node. Returns what :func:`solve_start` does."""
        graph = start.graph
        if tree is not self._tree or graph is not self._graph:
            # The old workspace is freed before the new one is made.
            self._sweeper = self._player = None
            self._sweeper = _new_sweeper(graph, tree, self._table)
            self._graph, self._tree = graph, tree
        groups = ffi.new("uint32_t[]", list(start.hole_groups)) if start.hole_groups else ffi.NULL
        lib.pr_sweeper_start(self._sweeper, start.cards, groups)
        self._count(start)
        totals = ffi.new("pr_total[]", len(graph.nodes))
        self._player = None if start.new_player is None else start.new_player(start, self._sweeper)
        for run in self._node_runs(iter, graph):
            lib.pr_sweeper_value(self._sweeper, *run, totals)
            if self._player is not None:
                self._player.valued(run[0])
        return tuple((totals[n].high << 64) + totals[n].low for n in graph.answers)

    def follow(self, start: Start) -> None:
        """Counts the deals of the start that was just valued."""
        graph = start.graph
        if not start.weight:
            return
        if graph not in self._deals:
            self._deals[graph] = ffi.new("uint64_t[]", graph.payoff_count)
        for run in self._node_runs(reversed, graph):
            if self._player is not None and not self._player.follows(run[0]):
                continue
            lib.pr_sweeper_follow(self._sweeper, *run, start.weight, self._deals[graph])
            if self._player is not None:
                self._player.followed(run[0])

    def add_deals(self, deals: dict[BoardGraph, list[int]]) -> None:
        for graph, counts in self._deals.items():
            deals[graph] = list(map(add, counts, deals[graph])) if graph in deals else list(counts)

    def _count(self, start: Start) -> None:
        """Counts the showdowns, which no payoff or choice affects, unless another solve has."""
        graph, shared = start.graph, self._shared if start.merged else None
        key = start.cards, tree_shape(start), graph.layout, graph.showdown
        if shared is not None and (saved := shared.get(key)) is not None:
            lib.pr_sweeper_restore(self._sweeper, saved)
            return
        width = lib.pr_board_tree_width(self._tree)
        for run in self._runs(iter, width, 1 if self._table else _board_work(graph)):
            lib.pr_sweeper_count(self._sweeper, *run)
        if shared is None or (self._stop is not None and self._stop.is_set()):
            return
        if size := lib.pr_sweeper_save(self._sweeper, ffi.NULL):
            lib.pr_sweeper_save(self._sweeper, saved := ffi.new("char[]", size))
            shared.keep(key, saved, _KEY_BYTES + size)

    def _node_runs(
        self, order: Callable[[range], Iterator[int]], graph: BoardGraph
    ) -> Iterator[tuple[int, int]]:
        """With a player, each run is one node."""
        work = lib.pr_board_tree_width(self._tree) if self._player is None else _WORK_A_CALL
        return self._runs(order, len(graph.nodes), work)

    def _runs(
        self, order: Callable[[range], Iterator[int]], count: int, work_each: int
    ) -> Iterator[tuple[int, int]]:
        """Cuts some work into runs that are each short enough for one call to C."""
        size = max(1, _WORK_A_CALL // work_each)
        for begin in order(range(0, count, size)):
            if self._stop is not None and self._stop.is_set():
                return
            yield begin, min(begin + size, count)


def _check_cards(start: Start, board: Sequence[int]) -> None:
    graph, cards, groups = start.graph, start.cards, start.hole_groups
    real = {card for card in (*cards, *board) if card >= 0 and graph.layout.deck >> card // 4 & 1}
    if not (
        len(cards) == 2 + graph.layout.dealer_up + graph.layout.dead
        and len(real) - len(cards) == len(board) == graph.nodes[-1].board_size
        and len(groups) == (52 * 52 if graph.showdown.hole_groups > 1 else 0)
        and max(groups, default=0) < graph.showdown.hole_groups
    ):
        raise ValueError("the cards do not fit the graph")


class TreeShape(NamedTuple):
    """All that a tree depends on, other than its known cards."""

    deck: int
    board_size: int
    spare_suits: int
    weak_suits: int
    merged: bool


def _spare_suits(*cards: int) -> int:
    """A bit for each suit that none of the cards has. Such suits are interchangeable."""
    return sum(1 << suit for suit in {0, 1, 2, 3} - {card % 4 for card in cards})


def _weak_suits(start: Start) -> int:
    """A bit for each suit of which neither hole can have two cards."""
    up = start.cards[2 : 2 + start.graph.layout.dealer_up]
    if not up or start.new_player is not None:  # a rule may ask about three of any suit
        return 0
    first, second = (card % 4 for card in start.cards[:2])
    return _spare_suits(*up) & ~((first == second) << first)


def tree_shape(start: Start, board: Sequence[int] = ()) -> TreeShape:
    deck, size, *_ = start.graph.layout
    weak_suits = _weak_suits(start) if start.merged else 0
    spare_suits = 0 if start.graph.names_suits else _spare_suits(*start.cards, *board)
    return TreeShape(deck, size, spare_suits, weak_suits, start.merged)


def _table_shape(graph: BoardGraph) -> TreeShape:
    return TreeShape(graph.layout.deck, graph.layout.board_size, _ALL_SUITS, 0, graph.merged)


def _table_key(graph: BoardGraph) -> object:
    """All that a showdown table depends on, other than its holes."""
    return _table_shape(graph), graph.showdown.seat.rule, graph.showdown.dealer_bands


def _new_tree(shape: TreeShape, board: Sequence[int] = ()) -> Any:
    deck, size, *suits = shape
    tree = lib.pr_board_tree_new(deck, size, card_set(board), *suits)
    return owned(tree, lib.pr_board_tree_free)


# Keeps the merged trees of one game, which has five if one of the dealer's cards is face up. Other
# games that have the same deck and size of board share them. Each takes 30 MB at most.
_merged_tree = lru_cache(maxsize=5)(_new_tree)


def _whole_tree(shape: TreeShape) -> Any:
    return _merged_tree(shape) if shape.merged else _new_tree(shape)
