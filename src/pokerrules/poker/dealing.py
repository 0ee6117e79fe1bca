"""The shape of a poker deal, and shuffling one."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate, chain, pairwise
from typing import TypeVar

from pokerrules.core.decks import Deck
from pokerrules.core.shuffle import Cards, HolesLike, Stream, deal_piles, pin_holes
from pokerrules.poker.lineup import Lineup

T = TypeVar("T")

HOLE_CARDS = 2
STREETS = ("preflop", "flop", "turn", "river")
NEW_BOARD_CARDS = (3, 1, 1)  # on each street after the first
BOARD_SIZES = (0, *accumulate(NEW_BOARD_CARDS))  # as of each street
LAST_STREET = len(STREETS) - 1


def hole_sizes(lineup: Lineup) -> list[int]:
    return [0 if stack is None else HOLE_CARDS for stack in lineup.stacks]


def by_street(board: tuple[T, ...]) -> list[tuple[T, ...]]:
    """A board's cards for each street that it reaches."""
    return [board[start:end] for start, end in pairwise(BOARD_SIZES) if start < len(board)]


def shuffle(
    deck: Deck, lineup: Lineup, stream: Stream, hole: HolesLike | None, streets: Sequence[Cards]
) -> list[Cards]:
    """Each seat's pile and then the board's, filled up around the pinned cards.

    The burnt cards are among those left over, and are never drawn.
    """
    sizes = hole_sizes(lineup)
    unpinned = [()] * (LAST_STREET - len(streets))
    pinned = [*pin_holes(hole, sizes), *streets, *unpinned]
    piles = deal_piles(deck, stream, pinned, [*sizes, *NEW_BOARD_CARDS])
    return [*piles[: len(sizes)], tuple(chain(*piles[len(sizes) :]))]
