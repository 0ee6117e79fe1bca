"""Sets of cards as C holds them: 16 bits for each suit, with a bit for each face."""

from __future__ import annotations

from collections.abc import Iterable

_BITS = tuple(1 << 16 * (card % 4) + card // 4 for card in range(52))


def card_set(cards: Iterable[int]) -> int:
    """The cards must all be different."""
    return sum(map(_BITS.__getitem__, cards))
