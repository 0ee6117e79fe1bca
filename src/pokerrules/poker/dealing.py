"""Shuffling a poker deal around the cards that are pinned."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain

from pokerrules.core.decks import Deck
from pokerrules.core.shuffle import Cards, Stream, deal_piles
from pokerrules.poker.layout import Layout
from pokerrules.poker.lineup import Lineup


def pile_sizes(layout: Layout, lineup: Lineup) -> list[int]:
    """The most cards that each seat can be dealt."""
    most = layout.most_dealt
    return [0 if stack is None else most for stack in lineup.stacks]


def board_pile_size(layout: Layout, lineup: Lineup) -> int:
    """The most cards that all the boards of all the runs can be dealt."""
    runs = max(lineup.runs) if lineup.runs else 1
    return layout.board_cards * runs + layout.has_common_card


def shuffle(
    deck: Deck,
    layout: Layout,
    lineup: Lineup,
    stream: Stream,
    holes: Sequence[Cards],
    board: Sequence[Cards],
    board_sizes: Sequence[int],
) -> list[Cards]:
    """For a plain game, each seat's pile and then the board's, filled up around the pinned cards.

    The board's first cards are pinned in parts, each of which is filled up to its size. The burnt
    cards are among those left over, and are never drawn.
    """
    rest = max(layout.board_cards - sum(board_sizes), 0)
    sizes = [*pile_sizes(layout, lineup), *board_sizes, rest]
    piles = deal_piles(deck, stream, [*holes, *board, ()], sizes)
    piles[len(holes) :] = [sum(piles[len(holes) :], ())]
    if lineup.runs:  # a second draw, so that a seed deals the first run as it would a single one
        taken = set(chain(*piles))
        pool = [card for card in deck.cards if card not in taken]
        wanted = board_pile_size(layout, lineup) - len(piles[-1])
        piles[-1] += tuple(stream.pick(pool, min(wanted, len(pool))))
    return piles
