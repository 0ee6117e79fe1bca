"""Which line of a hole table each hole meets, for all holes at once."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations

from pokerrules._native.walks import GRID, grid_place
from pokerrules.cards.cards import CARDS, Card
from pokerrules.cards.shuffle import Cards
from pokerrules.house.paytables import HoleTable, hole_lines, line_ranges


@lru_cache(maxsize=16)
def _lines_met(table: HoleTable, side: int) -> dict[Cards, int]:
    """For each hole of the seat (side 0) or dealer (1), a bit for each rank that it allows.

    A deal's rank is the highest that both sides allow. Every hole allows rank 1, which is no line.
    """
    met: dict[Cards, int] = dict.fromkeys(combinations(CARDS, 2), 1)
    for rank, ranges in zip(hole_lines(table).lowest, line_ranges(table), strict=True):
        for hole in ranges[side] if side < len(ranges) else list(met):
            met[tuple(sorted(hole))] |= 1 << rank - 1
    return met


def grid_bands(table: HoleTable) -> tuple[int, ...]:
    """The rank less 1 for each pairing of starting hands. The table must treat suits alike."""
    seat, dealer = [1] * GRID, [1] * GRID
    for side, by_place in enumerate((seat, dealer)):
        for hole, met in _lines_met(table, side).items():
            by_place[grid_place(hole)] = met
    return tuple((ours & theirs).bit_length() - 1 for ours in seat for theirs in dealer)


def count_hole_ranks(
    table: HoleTable, unseen: Sequence[Card], hole: Cards, dealer_up: Cards
) -> Counter[int]:
    """How many pairs of holes have each rank. ``hole`` is empty if it is yet to be dealt."""
    seat, dealer = _lines_met(table, 0), _lines_met(table, 1)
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
