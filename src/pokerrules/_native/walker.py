"""Runs the C walker, for one deal or for every hole, and says beforehand how much work that is."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import lru_cache
from math import comb
from typing import Any, NamedTuple

from pokerrules._native.card_sets import card_set
from pokerrules._native.library import ffi, lib, owned
from pokerrules._native.threads import Progress, accumulate_chunks
from pokerrules._native.walks import PLAIN_CARDS, Kind, Reader, Step, Walk

# Work is counted in hands ranked. These are the rough costs of other things in that measure.
_LAYOUT_WORK = 8
_ROW_WORK = 3
_TABLE_WORK = 15  # for each class of sets in a subset table, and each card that can join it
_CHUNK_WORK = 10**7
_LEAST_CHUNKS = 32
_WORKSPACE_BYTES = 300 * 10**6  # for all threads, so that with two tables it is under 1 GB


# Takes the C walk and walker, and some holes with their number. Within the context that it
# returns, the walker makes the guide's choices for those holes.
Guide = Callable[[Any, Any, Any, int], AbstractContextManager[None]]


class _Workspace(NamedTuple):
    walker: Any
    table: Any  # it must live as long as the walker does
    deals: Any


class Weighed(NamedTuple):
    step: int  # the first that is no reading
    totals: Any  # as pr_walker_weigh leaves them

    def total(self, choice: int) -> int:
        """The sum of the payoffs of best play after this choice, over the step's ways."""
        total = self.totals[choice]
        return int((total.high << 64) + total.low)


class Walker:
    """Solves a walk. It makes a subset table if that would save time over ``starts`` starts."""

    def __init__(self, walk: Walk, starts: int) -> None:
        self.walk = walk
        self._table = None
        #: Roughly how many hands' worth of work one start takes.
        self.work = _work(walk, by_subsets=False)
        if table := _table_for(walk):
            deck, _, size = table
            making = _TABLE_WORK * about_classes(deck, size - 1) * 4 * deck.bit_count()
            if (work := _work(walk, by_subsets=True)) * starts + making < self.work * starts:
                self._table, self.work = table, work

    def pay(self, payoffs: Sequence[int]) -> None:
        """Sets the payoffs, which must be done before any solving."""
        self._payoff_count = len(payoffs)
        self._pointer, self._arrays = self.walk.prepared(payoffs)

    def weigh(
        self, lots: Sequence[Iterable[int]], dead: Iterable[int] = (), guide: Guide | None = None
    ) -> Weighed:
        """Values the first choices, given the cards in the first lots and any others seen.

        With a guide, the only cards must be the hole.
        """
        workspace, totals = self._new_workspace(), ffi.new("pr_total[]", lib.PR_WALK_MOST_CHOICES)
        with self._guided(workspace, guide, ffi.new("uint64_t[]", [card_set(lots[0])]), 1):
            _start(workspace, lots, dead)
            return Weighed(lib.pr_walker_weigh(workspace.walker, totals), totals)

    def follow_one(self, lots: Sequence[Iterable[int]], dead: Iterable[int] = ()) -> list[int]:
        """How many of the root's ways end at each payoff, given cards as for :meth:`weigh`."""
        _start(workspace := self._new_workspace(), lots, dead)
        lib.pr_walker_follow(workspace.walker, 1, workspace.deals)
        return list(workspace.deals)

    def follow(
        self, hole_size: int, *, threads: int, progress: Progress | None, guide: Guide | None = None
    ) -> list[int]:
        """How many deals end at each payoff: each hole in lot 0, with each of the root's ways."""
        count = lib.pr_sets_up_to_suits(self.walk.deck, hole_size, ffi.NULL)
        holes = ffi.new("uint64_t[]", count)
        lib.pr_sets_up_to_suits(self.walk.deck, hole_size, holes)
        size = max(1, min(_CHUNK_WORK // self.work, count // _LEAST_CHUNKS))

        def follow_chunk(start: int, workspace: _Workspace) -> None:
            chunk = holes + start, min(size, count - start)
            with self._guided(workspace, guide, *chunk):
                lib.pr_walker_follow_holes(workspace.walker, *chunk, workspace.deals)

        room = _WORKSPACE_BYTES // self._workspace_bytes()
        workspaces = accumulate_chunks(
            follow_chunk,
            range(0, count, size),
            self._new_workspace,
            threads=max(1, min(threads, room)),
            progress=progress,
        )
        return [sum(each) for each in zip(*(each.deals for each in workspaces), strict=True)]

    def _workspace_bytes(self) -> int:
        bands = self.walk.finished()[0].band_count if self._table else 0
        cached_rows = 2**16 * (36 + 4 * bands)
        return cached_rows + 32 * len(self.walk.steps) + 8 * self._payoff_count

    def _new_workspace(self) -> _Workspace:
        table = ffi.NULL if self._table is None else _subset_table(*self._table)
        walker = owned(lib.pr_walker_new(self._pointer, table), lib.pr_walker_free)
        return _Workspace(walker, table, ffi.new("uint64_t[]", self._payoff_count))

    def _guided(
        self, workspace: _Workspace, guide: Guide | None, holes: Any, count: int
    ) -> AbstractContextManager[None]:
        return (
            nullcontext() if guide is None else guide(self._pointer, workspace.walker, holes, count)
        )


def _start(workspace: _Workspace, lots: Sequence[Iterable[int]], dead: Iterable[int]) -> None:
    lib.pr_walker_start(workspace.walker, list(map(card_set, lots)), len(lots), card_set(dead))


def about_classes(deck: int, size: int) -> int:
    """Roughly how many sets of ``size`` cards a deck has, up to suits."""
    return comb(4 * deck.bit_count(), size) // 20 + 4 * deck.bit_count()


# Games that rank the same hands share a table. One for seven cards takes about 300 MB.
@lru_cache(maxsize=2)
def _subset_table(deck: int, ranking: int, hand_size: int) -> Any:
    return owned(lib.pr_subsets_new(deck, ranking, hand_size), lib.pr_subsets_free)


def _table_for(walk: Walk) -> tuple[int, int, int] | None:
    """The arguments of the subset table that serves all the walk's last steps, if one does."""
    readers = walk.finished()
    if len({(each.rule, sum(each.sizes), each.bands) for each in readers}) != 1:
        return None
    rule, size = readers[0].rule, sum(readers[0].sizes)
    return (walk.deck, rule.ranking, size) if rule and readers[0].is_plain else None


def _work(walk: Walk, *, by_subsets: bool) -> int:
    """Choices on the same cards share their deals and counts, so only the slowest one counts."""

    def finishing(step: Step) -> int:
        reader = walk.readers[step.reader]
        others = 4 * walk.deck.bit_count() - step.unseen - (sum(reader.sizes) - step.cards)
        if not by_subsets or others > lib.PR_WALK_MOST_EXCLUDED:
            return comb(step.unseen, step.cards) * _reading_work(reader) + reader.band_count
        rows = sum(comb(others, size) for size in range(step.cards + 1))
        return rows * (_ROW_WORK + reader.band_count // 8) + reader.band_count

    works: list[int] = []
    for number, step in enumerate(walk.steps):
        after = [works[each] for each in step.following]
        if step.kind == Kind.FINISH:
            work = finishing(step)
        elif step.kind == Kind.DEAL:
            layout = _LAYOUT_WORK * len(walk.twins[number]) + after[0]
            work = comb(step.unseen, step.cards) * layout
        elif step.kind == Kind.DISCARD:
            work = sum(comb(step.cards, n) * (_LAYOUT_WORK + each) for n, each in enumerate(after))
        elif step.kind == Kind.READ:
            work = _reading_work(walk.readers[step.reader]) + max(after)
        else:
            work = 1 + 2 * len(after) + max(after, default=0)
        works.append(work)
    return works[-1]


def _reading_work(reader: Reader) -> int:
    if reader.is_plain:
        return 1
    if reader.rule is None:
        return 2
    hole, board = reader.sizes
    if not reader.rule.from_hole:
        return 10 + comb(hole + board, PLAIN_CARDS)
    return 10 + comb(hole, reader.rule.from_hole) * comb(board, board // 2)
