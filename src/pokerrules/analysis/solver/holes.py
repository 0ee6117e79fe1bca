"""Holes of two cards: their classes up to suits, and the lines of a hole table that they meet.

The standard deck has 169 classes, which players call the starting hands.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from pokerrules._native.walk import GRID, grid_place
from pokerrules.cards.cards import CARDS, RANKS, Card
from pokerrules.cards.decks import Deck
from pokerrules.cards.shuffle import Cards
from pokerrules.errors import RulesError
from pokerrules.house.game import HouseGame
from pokerrules.house.paytables import HoleTable, ranges_by_rank


class HoleClass(NamedTuple):
    name: str  # such as "AA", "AKs" or "AKo"
    cards: tuple[int, int]  # one of its holes, the higher card first, in the lowest suits
    holes: int  # how many holes the class has


def has_starting_hands(game: HouseGame) -> bool:
    """Whether every hole is two cards that have suits, and so is in one of the classes."""
    return game.hole_cards == 2 and not game.deck.jokers


def check_ranges_fit(game: HouseGame) -> None:
    """Refuses a choice by range, with the reason, unless :func:`has_starting_hands`."""
    if game.hole_cards != 2:
        raise RulesError(
            f"a choice by range needs two hole cards, and {game.name} deals {game.hole_cards}"
        )
    if game.deck.jokers:
        raise RulesError(f"a range cannot name the joker of {game.name}; choose by a function")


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


def grid_bands(table: HoleTable) -> tuple[int, ...]:
    """The rank less 1 for each pairing of starting hands. The table must treat suits alike."""
    seat, dealer = [1] * GRID, [1] * GRID
    for side, by_place in enumerate((seat, dealer)):
        for hole, met in lines_met(table, side).items():
            by_place[grid_place(hole)] = met
    return tuple((ours & theirs).bit_length() - 1 for ours in seat for theirs in dealer)


def count_hole_ranks(
    table: HoleTable, unseen: Sequence[Card], hole: Cards, dealer_up: Cards
) -> Counter[int]:
    """How many pairs of holes have each rank. ``hole`` is empty if it is yet to be dealt."""
    seat, dealer = lines_met(table, 0), lines_met(table, 1)
    # Dealers that allow the same ranks are counted together, and also by each card that they hold.
    dealers: Counter[int] = Counter()
    holding: Counter[tuple[int, Card]] = Counter()
    for hidden in combinations(unseen, 2 - len(dealer_up)):
        met = dealer[tuple(sorted(dealer_up + hidden))]
        dealers[met] += 1
        holding.update((met, card) for card in hidden)
    counts: Counter[int] = Counter()
    for cards in [tuple(sorted(hole))] if hole else combinations(sorted(unseen), 2):
        for met, count in dealers.items():
            twice = not hole and dealer[cards] == met  # the dealer who would hold both cards
            blocked = sum(holding[met, card] for card in cards) - twice
            counts[(seat[cards] & met).bit_length()] += count - blocked
    return counts


@lru_cache(maxsize=16)
def lines_met(table: HoleTable, side: int) -> dict[Cards, int]:
    """For each hole of the seat (side 0) or dealer (1), a bit for each rank that it allows.

    A deal's rank is the highest that both sides allow. Every hole allows rank 1, which is no line.
    """
    met: dict[Cards, int] = dict.fromkeys(combinations(CARDS, 2), 1)
    for rank, ranges in ranges_by_rank(table).items():
        for hole in ranges[side] if side < len(ranges) else list(met):
            met[tuple(sorted(hole))] |= 1 << rank - 1
    return met
