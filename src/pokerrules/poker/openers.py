"""Who acts first on a street that the up cards open."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache

from pokerrules.core.shuffle import Cards
from pokerrules.poker.streets import Opener


def aces_low(card: int) -> int:
    """A card's place in the order from the ace of clubs to the king of spades."""
    return (card + 4) % 52


# A tally counts the cards of each rank, with one digit in base 5 for each. These give one card's.
_tally_aces_high = [5 ** (card >> 2) for card in range(52)].__getitem__
_tally_aces_low = [5 ** (aces_low(card) >> 2) for card in range(52)].__getitem__


@lru_cache(maxsize=2**12)  # enough for every tally of up to four cards
def _strength(tally: int) -> int:
    """Orders the tallies of equally many up cards. Straights and flushes do not count."""
    groups = sorted([(tally // 5**rank % 5, rank) for rank in range(13)], reverse=True)
    counts, ranks = zip(*groups, strict=True)
    return int.from_bytes(counts + ranks, "big")


# Each seat's claim to open, given their up cards. The highest claim opens.
CLAIMS_TO_OPEN: dict[Opener, Callable[[list[Cards]], list[int]]] = {
    "low card": lambda hands: [-min(cards) for cards in hands],
    "high card": lambda hands: [max(map(aces_low, cards)) for cards in hands],
    "high hand": lambda hands: [_strength(sum(map(_tally_aces_high, cards))) for cards in hands],
    "low hand": lambda hands: [-_strength(sum(map(_tally_aces_low, cards))) for cards in hands],
}
