"""A game as the C walker sees it: steps that deal, read, choose and pay. See csrc/api/walk.h."""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Sequence
from enum import IntEnum
from itertools import pairwise
from math import comb, lcm
from typing import Any, NamedTuple

from pokerrules._native.library import ffi, lib
from pokerrules._native.rankings import MOST_CARDS, NativeRule, band_of_rank

LOTS: int = lib.PR_WALK_LOTS
GRID: int = lib.PR_WALK_GRID
PLAIN_CARDS = 7  # the most that are ranked in one look-up
NONE = -1


class Kind(IntEnum):
    PAY = lib.PR_STEP_PAY
    READ = lib.PR_STEP_READ
    CHOICE = lib.PR_STEP_CHOICE
    DEAL = lib.PR_STEP_DEAL
    DISCARD = lib.PR_STEP_DISCARD
    FINISH = lib.PR_STEP_FINISH


class Reader(NamedTuple):
    """Turns some lots of cards into a band."""

    rule: NativeRule | None  # None reads two cards on each side, by their places in the grid
    hole: tuple[int, ...]  # lots
    board: tuple[int, ...]
    sizes: tuple[int, int]  # of the hole and the board
    bands: tuple[int, ...]  # the lowest rank of each band; or else the band of each grid value

    @property
    def band_count(self) -> int:
        return max(self.bands) + 1 if self.rule is None else len(self.bands)

    @property
    def is_plain(self) -> bool:
        if self.rule is None or sum(self.sizes) > PLAIN_CARDS:
            return False
        return not (self.rule.from_hole and self.sizes[1])


class Step(NamedTuple):
    kind: Kind
    following: tuple[int, ...] = ()
    reader: int = NONE
    lot: int = NONE
    cards: int = 0  # to deal; for a discard, the size of the hole
    source: int = NONE
    unseen: int = 0  # how many cards a deal is made from
    # Deals that have the same mark follow the same cards, and so can be made once for them all.
    mark: object = None


def grid_place(cards: Sequence[int]) -> int:
    """The class of two cards, or 0 for none."""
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
            0 < self.deck < 1 << 13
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
            fields = step.reader, step.lot, step.cards, step.source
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
        """The readers of the hands that the walk finishes."""
        numbers = {step.reader for step in self.steps if step.kind == Kind.FINISH}
        return [self.readers[number] for number in sorted(numbers)]

    def _is_sound(self, number: int, step: Step) -> bool:
        count, dealt = len(step.following), 0 <= step.lot < LOTS and step.cards <= MOST_CARDS
        bands = self.readers[step.reader].band_count if step.reader != NONE else 0
        fits = {
            Kind.PAY: count == 0,
            Kind.READ: count == bands > 0,
            Kind.CHOICE: 0 < count <= lib.PR_WALK_MOST_CHOICES,
            Kind.DEAL: count == 1 and dealt and step.cards > 0,
            Kind.DISCARD: count > 0 and dealt and 0 <= step.source < LOTS,
            Kind.FINISH: count == 0 < bands
            and dealt
            and step.source < len(self.readers)
            and self.ways[number] < 2**32,
        }
        return fits[step.kind] and all(0 <= each < number for each in step.following)


def _can_read(reader: Reader) -> bool:
    if reader.rule is None:
        return len(reader.bands) == GRID * GRID and set(reader.sizes) <= {0, 2}
    return reader.rule.fits(*reader.sizes) and reader.bands[0] == 1


def _reader_fields(reader: Reader) -> dict[str, Any]:
    fields: dict[str, Any] = {
        "hole_lots": sum(1 << lot for lot in reader.hole),
        "board_lots": sum(1 << lot for lot in reader.board),
        "band_count": reader.band_count,
    }
    if reader.rule is None:
        grid = ffi.from_buffer("uint16_t[]", array("H", reader.bands))
        return fields | {"kind": lib.PR_READER_GRID, "band_of": grid}
    ranks = lib.pr_ranking_count(reader.rule.prepared().ranking)
    return fields | {
        "kind": lib.PR_READER_PLAIN if reader.is_plain else lib.PR_READER_RULE,
        "rule": reader.rule,
        "band_starts": ffi.new("uint16_t[]", [*reader.bands, ranks + 1]),
        "band_of": band_of_rank("uint16_t[]", reader.bands),
    }
