"""Runs the walker in C, and says beforehand how much work that is.

A :class:`Walk` is a game as C sees it: steps that deal cards, read a hand, choose or pay.
csrc/api/walk.h explains the terms.
"""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from enum import IntEnum
from functools import lru_cache, partial
from itertools import accumulate, count as counter, pairwise
from math import comb, gcd, lcm
from typing import Any, NamedTuple

from pokerrules._native.library import ffi, lib, owned
from pokerrules._native.rankings import (
    MOST_CARDS,
    RANK_BITS,
    RANK_COUNT,
    NativeRule,
    band_of_grade,
    band_of_rank,
    card_set,
    deck_size,
)
from pokerrules._native.sharing import shared_counts
from pokerrules._native.threads import Progress, accumulate_chunks

GRID: int = lib.PR_WALK_GRID  # the places in the 13 by 13 chart of starting hands
PLAIN_CARDS = 7  # the most that are ranked in one look-up
NONE = -1

# Work is counted in hands ranked. These are the rough costs of other things in that measure.
_LAYOUT_WORK = 8
_ROW_WORK = 3
_LISTED_WORK = 10
_TABLE_WORK = 15  # for each class of sets in a subset table, and each card that can join it
_CHUNK_WORK = 10**7
_LEAST_CHUNKS = 32
_MORE_TO_COME = 20  # a table that would have served n times expects so many times n more
_SMALL_HAND = 5  # the most cards for which a subset table takes under 10 MB
_SMALL_TABLES = 16
_MOST_SHARED = 10**5  # a walk's steps and payoffs, times its bands of holes
_BYTES_SHARED = 200  # for each of those, at most
_WORKSPACE_BYTES = 300 * 10**6  # for all threads, so that with two tables it is under 1 GB


# Takes the C walk and walker, and some holes with their number. Within the context that it
# returns, the walker makes the player's choices for those holes.
WalkPlayer = Callable[[Any, Any, Any, int], AbstractContextManager[None]]


class Kind(IntEnum):
    PAY = lib.PR_STEP_PAY  # ends the round with one payoff
    READ = lib.PR_STEP_READ  # ranks a complete hand, and goes on by its band
    CHOICE = lib.PR_STEP_CHOICE
    DEAL = lib.PR_STEP_DEAL
    DISCARD = lib.PR_STEP_DISCARD
    FINISH = lib.PR_STEP_FINISH  # counts every way to complete the last hand, and pays each band


class Reader(NamedTuple):
    """Turns some piles of cards into a band."""

    # None reads two cards on each side, by their places in the grid; or nothing, with one band.
    rule: NativeRule | None
    hole: tuple[int, ...]  # piles
    board: tuple[int, ...]
    sizes: tuple[int, int]  # of the hole and the board
    bands: tuple[int, ...]  # the lowest grade of each band; or else the band of each grid value
    # Gives an array with a row for each ``pr_listed_hand``. It is called as late as possible, so
    # that a walk which is too large anyway is refused without the wait.
    listed: Callable[[], Any] | None = None
    listed_bands: int = 0  # how many more bands there are, which only those hands have

    @property
    def band_count(self) -> int:
        return (max(self.bands) + 1 if self.rule is None else len(self.bands)) + self.listed_bands

    @property
    def traits(self) -> int:
        """If some band is more than a run of ranks, all the traits that fit in a value."""
        return 0xFFFF & ~RANK_BITS if self.rule is not None and self.bands[-1] > RANK_BITS else 0

    @property
    def is_plain(self) -> bool:
        if self.rule is None or sum(self.sizes) > PLAIN_CARDS:
            return False
        return not (self.rule.from_hole and self.sizes[1])


class Step(NamedTuple):
    kind: Kind
    following: tuple[int, ...] = ()
    reader: int = NONE
    pile: int = NONE
    cards: int = 0  # to deal; for a discard, the size of the hole
    source: int = NONE
    unseen: int = 0  # how many cards a deal is made from
    # Deals that have the same mark follow the same cards, and so can be made once for them all.
    mark: object = None


def grid_place(cards: Sequence[int]) -> int:
    """The place of two cards in the chart of starting hands, or 0 for no cards."""
    if not cards:
        return 0
    low, high = sorted(card // 4 for card in cards)
    return 13 * high + low if cards[0] % 4 == cards[1] % 4 else 13 * low + high


class Walk:
    """Steps and readers. Each step comes after those that follow it, so the root is last."""

    def __init__(self, deck: int, steps: Sequence[Step], readers: Sequence[Reader]) -> None:
        self.deck, self.steps, self.readers = deck, tuple(steps), tuple(readers)
        #: For each step, how many equally likely deals follow it. Its value is a sum over them.
        self.ways: list[int] = []
        for step in steps:
            deals = comb(step.unseen, step.cards) if step.kind in (Kind.DEAL, Kind.FINISH) else 1
            self.ways.append(deals * lcm(*(self.ways[each] for each in step.following)))
        #: For each step, the deals that are made together with it, itself included.
        self.twins = [[number] for number in range(len(steps))]
        rings: dict[object, list[int]] = defaultdict(list)
        for number, step in enumerate(steps):
            if step.mark is not None:
                rings[step.mark].append(number)
                self.twins[number] = rings[step.mark]

    def payoff_count(self, step: Step) -> int:
        if step.kind != Kind.FINISH:
            return int(step.kind == Kind.PAY)
        return self.readers[step.reader].band_count * (1 if step.source == NONE else 3)

    def prepared(self, payoffs: Sequence[int]) -> tuple[Any, list[Any]]:
        """A ``pr_walk *``, and the arrays that must live as long as it does.

        ``payoffs`` holds those of the steps that pay, in the steps' order.
        """
        if not (
            0 < self.deck < 1 << 14
            and 0 < self.ways[-1] < 2**63
            and sum(map(self.payoff_count, self.steps)) == len(payoffs)
            and all(map(_can_read, self.readers))
            and all(self._is_sound(*numbered) for numbered in enumerate(self.steps))
        ):
            raise ValueError("the walk is malformed")
        next_twin: dict[int, int] = {}
        for ring in {ring[0]: ring for ring in self.twins}.values():
            next_twin |= dict(pairwise([*ring, ring[0]]))
        rows, paid = [], 0
        edges: list[tuple[int, int]] = []
        for number, step in enumerate(self.steps):
            first, count = len(edges) if step.following else paid, len(step.following)
            fields = step.reader, step.pile, step.cards, step.source
            rows.append((step.kind, first, count, *fields, next_twin[number]))
            ways = lcm(*(self.ways[each] for each in step.following))
            edges += [(each, ways // self.ways[each]) for each in step.following]
            paid += self.payoff_count(step)
        readers = list(map(_reader_fields, self.readers))
        arrays = {
            "steps": ffi.new("pr_step[]", rows),
            "edges": ffi.new("pr_edge[]", edges),
            "payoffs": ffi.new("int64_t[]", list(payoffs)),
            "readers": ffi.new("pr_reader[]", readers),
        }
        figures = {"deck": self.deck, "step_count": len(rows)}
        return ffi.new("pr_walk *", arrays | figures), [arrays, readers]

    def finished(self) -> list[Reader]:
        """The readers of the FINISH steps that add cards."""
        numbers = {step.reader for step in self.steps if step.kind == Kind.FINISH and step.cards}
        return [self.readers[number] for number in sorted(numbers)]

    def is_one_draw(self, payoffs: Sequence[int]) -> bool:
        """Whether it is a draw and then a payoff by the hand alone, as csrc/api/holds.h asks."""
        *ends, root = self.steps
        if root.kind != Kind.DISCARD or len(self.readers) != 1:
            return False
        reader, holes = self.readers[0], comb(deck_size(self.deck), root.cards)
        return (
            all(end.kind == Kind.FINISH and end.source == NONE for end in ends)
            and (root.source, reader.hole, reader.board) == (0, (root.pile,), ())
            and reader.is_plain
            and reader.listed is None
            and len(root.following) - 1 <= root.cards <= lib.PR_HOLDS_MOST_CARDS
            and reader.band_count <= lib.PR_HOLDS_MOST_BANDS
            and list(payoffs) == list(payoffs[: reader.band_count]) * len(ends)
            and max(map(abs, payoffs)) * max(self.ways[-1], holes) < 2**57
        )

    def bands_of_holes(self, payoffs: Sequence[int]) -> tuple[int, list[Hashable]]:
        """The number of a reader of the first hole, and a key to share each band's counts by.

        A hole meets only the payoffs of its own band, so a change to the pay for a flush changes
        nothing for a pair. There are no bands if no reader will serve.
        """
        read = {step.reader for step in self.steps if step.kind == Kind.READ}
        counts = {
            number: reader.band_count
            for number, reader in enumerate(self.readers)
            if number in read and (reader.hole, reader.board) == ((0,), ())
        }
        number = max(counts, key=counts.__getitem__, default=NONE)
        size = counts.get(number, 0) * (len(self.steps) + len(payoffs))
        if not 0 < size <= _MOST_SHARED or any(reader.listed for reader in self.readers):
            return NONE, []
        shape = self.deck, self.readers, tuple(step._replace(mark=None) for step in self.steps)
        firsts = [0, *accumulate(map(self.payoff_count, self.steps))]

        def met_by(band: int) -> tuple[int, ...]:
            reached, met = {len(self.steps) - 1}, list[int]()
            for place, step in reversed(list(enumerate(self.steps))):
                if place in reached:
                    is_known = (step.kind, step.reader) == (Kind.READ, number)
                    reached.update([step.following[band]] if is_known else step.following)
                    met += payoffs[firsts[place] : firsts[place + 1]]
            unit = gcd(*met) or 1  # only their proportions decide a choice
            return tuple(payoff // unit for payoff in met)

        return number, [(shape, band, met_by(band)) for band in range(counts[number])]

    def _is_sound(self, number: int, step: Step) -> bool:
        count, dealt = (
            len(step.following),
            0 <= step.pile < lib.PR_WALK_PILES and step.cards <= MOST_CARDS,
        )
        bands = self.readers[step.reader].band_count if step.reader != NONE else 0
        fits = {
            Kind.PAY: count == 0,
            Kind.READ: count == bands > 0,
            Kind.CHOICE: 0 < count <= lib.PR_WALK_MOST_CHOICES,
            Kind.DEAL: count == 1 and dealt and step.cards > 0,
            Kind.DISCARD: count > 0 and dealt and 0 <= step.source < lib.PR_WALK_PILES,
            Kind.FINISH: count == 0 < bands
            and dealt
            and step.source < len(self.readers)
            and self.ways[number] < 2**32,
        }
        return fits[step.kind] and all(0 <= each < number for each in step.following)


def _can_read(reader: Reader) -> bool:
    if reader.rule is None:
        is_grid = len(reader.bands) == GRID * GRID and set(reader.sizes) <= {0, 2}
        return is_grid or len(reader.bands) == 1
    if reader.traits and not reader.rule.table:
        return False
    return reader.rule.fits(*reader.sizes) and reader.bands[0] == 1


def _reader_fields(reader: Reader) -> dict[str, Any]:
    fields: dict[str, Any] = {
        "hole_piles": sum(1 << pile for pile in reader.hole),
        "board_piles": sum(1 << pile for pile in reader.board),
        "band_count": reader.band_count,
    }
    if reader.listed is not None:
        rows = reader.listed()
        fields |= {"listed": ffi.from_buffer("pr_listed_hand[]", rows), "listed_count": len(rows)}
    if reader.rule is None:
        kind = lib.PR_READER_GRID if len(reader.bands) > 1 else lib.PR_READER_UNRANKED
        grid = ffi.from_buffer("uint16_t[]", array("H", reader.bands))
        return fields | {"kind": kind, "band_of": grid}
    reader.rule.prepared()
    bands, ends = reader.bands, [RANK_COUNT + 1] * (1 + reader.listed_bands)
    return fields | {
        "kind": lib.PR_READER_PLAIN if reader.is_plain else lib.PR_READER_RULE,
        "rule": reader.rule,
        "band_starts": ffi.new("uint16_t[]", [*bands, *ends]),
        "band_of": band_of_grade(bands) if reader.traits else band_of_rank("uint16_t[]", bands),
        "traits": reader.traits,
    }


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
    """Solves a walk. It makes a subset table if that would save time over ``starts`` holes.

    It also makes one later, once the walkers that could share that table have been weighed often
    enough to expect a saving.

    :meth:`weigh` finds what each choice is worth. :meth:`follow` follows the best choices from
    every hole, and counts the deals that end at each payoff.
    """

    def __init__(self, walk: Walk, starts: int) -> None:
        self.walk = walk
        self._table: tuple[int, NativeRule, int, int] | None = None
        #: Roughly how many hands' worth of work one start takes.
        self.work = _work(walk, by_subsets=False)
        self._consider_table(starts)

    def pay(self, payoffs: Sequence[int]) -> None:
        """Sets the payoffs, which must be done before any solving."""
        self._payoffs, self._payoff_count = payoffs, len(payoffs)
        self._pointer, self._arrays = self.walk.prepared(payoffs)
        self._is_one_draw = self.walk.is_one_draw(payoffs)

    def weigh(
        self,
        piles: Sequence[Iterable[int]],
        dead: Iterable[int] = (),
        player: WalkPlayer | None = None,
    ) -> Weighed:
        """Values the first choices, given the cards in the first piles and any others seen.

        With a player, the only cards must be the hole.
        """
        if self._table is None and (table := _table_for(self.walk)):
            self._consider_table(_MORE_TO_COME * next(_weighings(table)))
        workspace, totals = self._new_workspace(), ffi.new("pr_total[]", lib.PR_WALK_MOST_CHOICES)
        with self._played_by(workspace, player, ffi.new("uint64_t[]", [card_set(piles[0])]), 1):
            _start(workspace, piles, dead)
            return Weighed(lib.pr_walker_weigh(workspace.walker, totals), totals)

    def follow_one(self, piles: Sequence[Iterable[int]], dead: Iterable[int] = ()) -> list[int]:
        """How many of the root's ways end at each payoff, given cards as for :meth:`weigh`."""
        _start(workspace := self._new_workspace(), piles, dead)
        lib.pr_walker_follow(workspace.walker, 1, workspace.deals)
        return list(workspace.deals)

    def follow(
        self,
        hole_size: int,
        *,
        threads: int,
        progress: Progress | None,
        player: WalkPlayer | None = None,
    ) -> list[int]:
        """How many deals end at each payoff: each hole in pile 0, with each of the root's ways."""
        if player is None and self._is_one_draw and hole_size == self.walk.steps[-1].cards:
            return self._follow_holds(hole_size, progress)
        count = lib.pr_sets_up_to_suits(self.walk.deck, hole_size, ffi.NULL)
        holes = ffi.new("uint64_t[]", count)
        lib.pr_sets_up_to_suits(self.walk.deck, hole_size, holes)
        size = max(1, min(_CHUNK_WORK // self.work, count // _LEAST_CHUNKS))
        shared, reader, keys, known = shared_counts(), NONE, list[Hashable](), []
        if shared is not None and player is None:
            reader, keys = self.walk.bands_of_holes(self._payoffs)
            known = [shared.get(key) for key in keys]
        width = self._payoff_count

        def follow_chunk(start: int, workspace: _Workspace) -> None:
            chunk = holes + start, min(size, count - start)
            if keys:
                rows = [ffi.NULL if k else workspace.deals + n * width for n, k in enumerate(known)]
                by = self._pointer.readers + reader
                lib.pr_walker_follow_bands(workspace.walker, *chunk, by, rows)
                return
            with self._played_by(workspace, player, *chunk):
                lib.pr_walker_follow_holes(workspace.walker, *chunk, workspace.deals)

        room = _WORKSPACE_BYTES // self._workspace_bytes()
        workspaces = accumulate_chunks(
            follow_chunk,
            range(0, count, size),
            partial(self._new_workspace, len(keys) or 1),
            threads=max(1, min(threads, room)),
            progress=progress,
        )
        deals = _added(each.deals for each in workspaces)
        if shared is None or not keys:
            return deals
        by_band = [kept or deals[n * width : (n + 1) * width] for n, kept in enumerate(known)]
        for key, row in zip(keys, by_band, strict=True):
            shared.keep(key, row, _BYTES_SHARED * (len(self.walk.steps) + width))
        return _added(by_band)

    def _follow_holds(self, hole_size: int, progress: Progress | None) -> list[int]:
        deals = ffi.new("uint64_t[]", self._payoff_count)
        if not lib.pr_holds_follow(_holds(self.walk.deck, hole_size), self._pointer, deals):
            raise MemoryError("there is not enough memory for this work")
        if progress is not None:
            progress(1, 1)
        return list(deals)

    def _consider_table(self, starts: int) -> None:
        if self._table is None and starts and (table := _table_for(self.walk)):
            deck, _, _, size = table
            making = _TABLE_WORK * about_classes(deck, size - 1) * deck_size(deck)
            if (work := _work(self.walk, by_subsets=True)) * starts + making < self.work * starts:
                self._table, self.work = table, work

    def _workspace_bytes(self) -> int:
        bands = self.walk.finished()[0].band_count if self._table else 0
        cached_rows = 2**16 * (36 + 4 * bands)
        return cached_rows + 32 * len(self.walk.steps) + 8 * self._payoff_count

    def _new_workspace(self, rows: int = 1) -> _Workspace:
        table = ffi.NULL if self._table is None else _subset_table(*self._table)
        walker = owned(lib.pr_walker_new(self._pointer, table), lib.pr_walker_free)
        return _Workspace(walker, table, ffi.new("uint64_t[]", rows * self._payoff_count))

    def _played_by(
        self, workspace: _Workspace, player: WalkPlayer | None, holes: Any, count: int
    ) -> AbstractContextManager[None]:
        return (
            nullcontext()
            if player is None
            else player(self._pointer, workspace.walker, holes, count)
        )


def _added(rows: Iterable[Iterable[int]]) -> list[int]:
    return list(map(sum, zip(*rows, strict=True)))


def _start(workspace: _Workspace, piles: Sequence[Iterable[int]], dead: Iterable[int]) -> None:
    lib.pr_walker_start(workspace.walker, list(map(card_set, piles)), len(piles), card_set(dead))


def about_classes(deck: int, size: int) -> int:
    """Roughly how many sets of ``size`` cards a deck has, up to suits."""
    return comb(deck_size(deck), size) // 20 + deck_size(deck)


def _subset_table(deck: int, rule: NativeRule, traits: int, hand_size: int) -> Any:
    """Games that rank the same hands share a table."""
    kept = _small_table if hand_size <= _SMALL_HAND else _large_table
    return kept(deck, rule, traits, hand_size)


def _new_table(deck: int, rule: NativeRule, traits: int, hand_size: int) -> Any:
    table = lib.pr_subsets_new(deck, rule.prepared(), traits, hand_size)
    return owned(table, lib.pr_subsets_free)


# A server that advises on several games in turn needs all their tables at once.
_small_table = lru_cache(maxsize=_SMALL_TABLES)(_new_table)
_large_table = lru_cache(maxsize=2)(_new_table)  # one for seven cards takes about 300 MB


@lru_cache(maxsize=_SMALL_TABLES)
def _weighings(table: object) -> Iterator[int]:
    """Counts the weighings that a table could have served, at any stakes and with any paytable."""
    return counter()


@lru_cache(maxsize=2)  # each takes 15 MB at most
def _holds(deck: int, hole_size: int) -> Any:
    return owned(lib.pr_holds_new(deck, hole_size), lib.pr_holds_free)


def _table_for(walk: Walk) -> tuple[int, NativeRule, int, int] | None:
    """The arguments of the subset table that serves all the walk's last steps, if one does."""
    readers = walk.finished()
    if len({(each.rule, sum(each.sizes), each.bands, each.band_count) for each in readers}) != 1:
        return None
    reader = readers[0]
    has_dealer = any(step.kind == Kind.FINISH and step.source != NONE for step in walk.steps)
    # A table's totals compare two hands only if they go by rank alone.
    if reader.rule is None or not reader.is_plain or (reader.traits and has_dealer):
        return None
    return walk.deck, reader.rule._replace(from_hole=0), reader.traits, sum(reader.sizes)


def _work(walk: Walk, *, by_subsets: bool) -> int:
    """Choices on the same cards share their deals and counts, so only the slowest one counts."""

    def finishing(step: Step) -> int:
        reader = walk.readers[step.reader]
        others = deck_size(walk.deck) - step.unseen - (sum(reader.sizes) - step.cards)
        if not (by_subsets and step.cards) or others > lib.PR_WALK_MOST_EXCLUDED:
            return comb(step.unseen, step.cards) * _reading_work(reader) + reader.band_count
        rows = sum(comb(others, size) for size in range(step.cards + 1))
        listed = 0 if reader.listed is None else len(reader.listed()) // 2
        return rows * (_ROW_WORK + reader.band_count // 8) + reader.band_count + listed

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
    if reader.listed is not None:
        return _LISTED_WORK + _reading_work(reader._replace(listed=None))
    if reader.is_plain:
        return 1
    if reader.rule is None:
        return 2
    hole, board = reader.sizes
    if not reader.rule.from_hole:
        return 10 + comb(hole + board, PLAIN_CARDS)
    return 10 + comb(hole, reader.rule.from_hole) * comb(board, board // 2)
