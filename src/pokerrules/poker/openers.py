"""Who acts first on a street that the up cards open."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from pokerrules.core.shuffle import Cards
from pokerrules.poker.streets import Opener


def aces_low(card: int) -> int:
    """A card's place in the order from the ace of clubs to the king of spades."""
    return (card + 4) % 52


@lru_cache(maxsize=2**15)  # enough for every order of four up cards
def _showing(*ranks: int) -> tuple[Sequence[int], Sequence[int]]:
    """The strength of some up cards, in which straights and flushes do not count."""
    distinct = set(ranks)
    groups = sorted(zip(map(ranks.count, distinct), distinct, strict=True), reverse=True)
    return [count for count, _ in groups], [rank for _, rank in groups]


# How to score a seat's up cards, and which score opens.
_RULES: dict[Opener, tuple[Callable[[Cards], Any], Callable[[list[Any]], Any]]] = {
    "low card": (min, min),
    "high card": (lambda cards: max(map(aces_low, cards)), max),
    "high hand": (lambda cards: _showing(*[card >> 2 for card in cards]), max),
    "low hand": (lambda cards: _showing(*[aces_low(card) >> 2 for card in cards]), min),
}


def openers(
    opener: Opener, seats: Sequence[int], up_cards: Sequence[Cards], size: int
) -> list[int]:
    """Those of the seats that have an equal claim to open, in the order given.

    If a history lacks any of a seat's ``size`` up cards, it could be any of them.
    """
    score, pick = _RULES[opener]
    scores = [score(up_cards[seat]) for seat in seats if len(up_cards[seat]) == size]
    if len(scores) < len(seats):
        return list(seats)
    best = pick(scores)
    return [seat for seat, each in zip(seats, scores, strict=True) if each == best]
