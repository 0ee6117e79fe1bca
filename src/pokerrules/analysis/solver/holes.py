"""Starting hands, grouped where only their suits differ. The standard deck has 169 classes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from pokerrules.cards.cards import RANKS
from pokerrules.cards.decks import Deck


class HoleClass(NamedTuple):
    name: str  # such as "AA", "AKs" or "AKo"
    cards: tuple[int, int]  # one of its holes, the higher card first, in the lowest suits
    holes: int  # how many holes the class has


def hole_classes(deck: Deck) -> list[HoleClass]:
    """From aces down: AA, AKs, AKo, AQs and so on."""
    faces = [RANKS.index(name) for name in reversed(deck.ranks)]
    classes = []
    for place, high in enumerate(faces):
        classes.append(HoleClass(RANKS[high] * 2, (4 * high + 1, 4 * high), 6))
        for low in faces[place + 1 :]:
            name = RANKS[high] + RANKS[low]
            classes.append(HoleClass(f"{name}s", (4 * high, 4 * low), 4))
            classes.append(HoleClass(f"{name}o", (4 * high, 4 * low + 1), 12))
    return classes


def in_lowest_suits(*piles: Sequence[int]) -> list[tuple[int, ...]]:
    """Relabel the suits, so that deals that differ only by suits become the same cards.

    Each pile, such as a hole or a board, comes back with its highest card first.
    """

    def faces(suit: int) -> list[list[int]]:
        return [[card // 4 for card in cards if card % 4 == suit] for cards in in_order]

    in_order = [sorted(cards, reverse=True) for cards in piles]
    suits = sorted(range(4), key=faces, reverse=True)
    return [
        tuple(sorted((card - card % 4 + suits.index(card % 4) for card in cards), reverse=True))
        for cards in piles
    ]
