"""A game as the C solver sees it: nodes that deal, choose and pay. See csrc/api/solver.h."""

from __future__ import annotations

from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import accumulate, chain, pairwise
from math import comb, perm, prod
from typing import Any, NamedTuple

from pokerrules._native.library import ffi, lib, owned
from pokerrules._native.rankings import (
    MOST_CARDS,
    RANK_COUNT,
    NativeRule,
    band_of_rank,
    lowest_face,
)

RESULT_COUNT: int = lib.PR_RESULTS
MAX_PAYOFF = 2**63 - 1
MAX_DEALER_BANDS: int = lib.PR_MOST_DEALER_BANDS
MAX_BOARD = 5
# C goes through one board's hidden deals without a pause, and counts them in 32 bits.
MAX_HIDDEN_DEALS = 200_000_000


class Kind(IntEnum):
    FIXED = lib.PR_NODE_FIXED
    SHOWDOWN = lib.PR_NODE_SHOWDOWN
    DEAL = lib.PR_NODE_DEAL
    CHOICE = lib.PR_NODE_CHOICE
    READING = lib.PR_NODE_READING


class Reader(NamedTuple):
    """Sorts the seat's hands into bands, which are runs of ranks that are treated alike."""

    rule: NativeRule
    bands: tuple[int, ...]  # the lowest rank of each, starting with rank 1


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


class Showdown(NamedTuple):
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
        return len(self.seat.bands) * self.groups * len(self.dealer_bands) * RESULT_COUNT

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

    def hidden_deals(self, showdown: Showdown) -> int:
        """The ways to deal the dealer's face-down cards and the extra cards, on a full board."""
        stops = sorted({0, *(reader.extra for reader in showdown.hidden)})
        left, ways = self.unseen - self.board_size, 1
        for cards in (2 - self.dealer_up, *(high - low for low, high in pairwise(stops))):
            ways *= comb(max(left, 0), cards)
            left -= cards
        return ways


class Plan:
    """A game's nodes and payoffs, checked and copied into the form that C reads.

    Each node comes after its children, so the root is last. ``payoffs`` holds the payoffs of the
    nodes that pay, in the nodes' order.
    """

    def __init__(
        self, layout: Layout, nodes: Sequence[Node], payoffs: Sequence[int], showdown: Showdown
    ) -> None:
        self.layout, self.nodes, self.showdown = layout, tuple(nodes), showdown
        self.payoff_count = len(payoffs)
        sizes = {Kind.FIXED: 1, Kind.SHOWDOWN: showdown.size}
        payoff_starts = [0, *accumulate(sizes.get(node.kind, 0) for node in nodes)]
        child_starts = [0, *accumulate(len(node.children) for node in nodes)]
        if not (self._is_sound() and payoff_starts[-1] == len(payoffs)):
            raise ValueError("the plan is malformed")

        readings = ((node.reader, node.board_size) for node in nodes if node.reader)
        readers = list(dict.fromkeys([(showdown.seat, layout.board_size), *readings]))
        #: Whether boards can be merged that differ only in suits which make no flush.
        self.merged = showdown.by_ranks and all(
            lib.pr_rule_merges(reader.rule.prepared()) for reader, _ in readers
        )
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
            (_ranker(rule, size), band_of_rank("uint16_t[]", bands))
            for (rule, bands), size in readers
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
        }
        self.pointer = ffi.new("pr_plan *", {**self._arrays, **figures})

    @property
    def answers(self) -> tuple[int, ...]:
        """The nodes whose values are wanted: the root's choices, or else the root itself."""
        root = self.nodes[-1]
        return root.children if root.kind == Kind.CHOICE else (len(self.nodes) - 1,)

    @property
    def endings(self) -> int:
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
                    Reader(rule, bands), 2 * (seat and dealer) + board * board_size + extra
                )
                for rule, bands, seat, dealer, board, extra in showdown.hidden
            )
            and all(map(self._node_is_sound, range(len(self.nodes))))
        )

    def _can_read(self, reader: Reader, board_size: int) -> bool:
        faces_below = (1 << lowest_face(reader.rule.ranking)) - 1
        return (
            reader.rule.fits(2, board_size)
            and not self.layout.deck & faces_below
            and _are_bands(reader.bands)
        )

    def _node_is_sound(self, place: int) -> bool:
        kind, size, children, reader = self.nodes[place]
        fits = {
            Kind.FIXED: not children,
            Kind.SHOWDOWN: not children and size == self.layout.board_size,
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


@lru_cache(maxsize=8)  # each takes 5 MB at most
def _ranker(rule: NativeRule, board_size: int) -> Any:
    return owned(lib.pr_ranker_new(rule.prepared(), board_size), lib.pr_ranker_free)
