"""A game as the C solver sees it: nodes that deal, choose and pay. See csrc/api/solver.h."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from enum import IntEnum
from itertools import accumulate, chain, pairwise
from math import comb, perm
from typing import NamedTuple

from pokerrules._native.library import ffi, lib

RANK_COUNT = 7462
RESULT_COUNT: int = lib.PR_RESULTS
MAX_PAYOFF = 2**63 - 1


class Kind(IntEnum):
    FIXED = lib.PR_NODE_FIXED
    SHOWDOWN = lib.PR_NODE_SHOWDOWN
    DEAL = lib.PR_NODE_DEAL
    CHOICE = lib.PR_NODE_CHOICE
    READING = lib.PR_NODE_READING


class Node(NamedTuple):
    kind: Kind
    board_size: int
    children: tuple[int, ...] = ()


class Layout(NamedTuple):
    """The deck and the size of a full board. ``deck`` has a bit for each face, in all suits."""

    deck: int
    board_size: int

    def endings(self, known: int) -> int:
        """How many ways a deal can end, once the hole and ``known`` board cards are dealt.

        Each order of the remaining board cards counts, with each hole that the dealer may have.
        """
        unseen = 4 * self.deck.bit_count() - 2
        to_come = perm(unseen - known, self.board_size - known)
        return to_come * comb(unseen - self.board_size, 2)


class Plan:
    """A game's nodes and payoffs, checked and copied into the form that C reads.

    Each node comes after its children, so the root is last. ``payoffs`` holds the payoffs of the
    nodes that pay, in the nodes' order. A band is a run of ranks that all pay the same, and
    ``bands`` holds the lowest rank of each, starting with rank 1.
    """

    def __init__(
        self,
        layout: Layout,
        nodes: Sequence[Node],
        payoffs: Sequence[int],
        bands: Sequence[int],
        qualifier: int,
    ) -> None:
        self.layout, self.nodes, self.qualifier = layout, tuple(nodes), qualifier
        self.payoff_count = len(payoffs)
        sizes = {Kind.FIXED: 1, Kind.SHOWDOWN: RESULT_COUNT * len(bands)}
        payoff_starts = [0, *accumulate(sizes.get(node.kind, 0) for node in nodes)]
        child_starts = [0, *accumulate(len(node.children) for node in nodes)]
        band_of_rank = array("H", [0])
        for band, (low, high) in enumerate(pairwise([*bands, RANK_COUNT + 1])):
            band_of_rank += array("H", [band]) * (high - low)
        if not (
            3 <= layout.board_size <= 5
            and 0 < layout.deck < 1 << 13
            and layout.endings(0) > 0
            and payoff_starts[-1] == len(payoffs)
            and len(band_of_rank) == RANK_COUNT + 1
            and all(self._is_sound(place, len(bands)) for place in range(len(nodes)))
        ):
            raise ValueError("the plan is malformed")
        rows = [
            (kind, size, child if children else payoff, len(children))
            for (kind, size, children), child, payoff in zip(
                nodes, child_starts, payoff_starts, strict=False
            )
        ]
        # The struct only points at these, so they must live as long as it does.
        self._arrays = {
            "nodes": ffi.new("pr_node[]", rows),
            "children": ffi.new("uint32_t[]", list(chain(*(node.children for node in nodes)))),
            "payoffs": ffi.new("int64_t[]", list(payoffs)),
            "band_of_rank": ffi.from_buffer("uint16_t[]", band_of_rank),
        }
        figures = {
            "node_count": len(nodes),
            "largest_payoff": max(map(abs, payoffs)),
            "qualifier": qualifier,
        }
        self.pointer = ffi.new("pr_plan *", {**self._arrays, **figures})

    @property
    def answers(self) -> tuple[int, ...]:
        """The nodes whose values are wanted: the root's choices, or else the root itself."""
        root = self.nodes[-1]
        return root.children if root.kind == Kind.CHOICE else (len(self.nodes) - 1,)

    def _is_sound(self, place: int, bands: int) -> bool:
        kind, size, children = self.nodes[place]
        fits = {
            Kind.FIXED: not children,
            Kind.SHOWDOWN: not children and size == self.layout.board_size,
            Kind.DEAL: len(children) == 1,
            Kind.CHOICE: 0 < len(children) < 2**16,
            Kind.READING: len(children) == bands and size >= 3,
        }
        return (
            fits[kind]
            and self.nodes[-1].board_size <= size <= self.layout.board_size
            and all(
                0 <= child < place and self.nodes[child].board_size == size + (kind == Kind.DEAL)
                for child in children
            )
        )
