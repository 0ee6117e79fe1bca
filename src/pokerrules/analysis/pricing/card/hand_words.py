"""The hands that a strategy card may name as thresholds, and what it calls them."""

from __future__ import annotations

import re
from functools import cache
from typing import NamedTuple

from pokerrules.cards.cards import RANKS
from pokerrules.cards.phrases import all_thresholds
from pokerrules.cards.rankings import LOWS, hand_size, lowest_ranks, rank_count, ranked_hand
from pokerrules.cards.ranks import Category, Ranking

_BY_CARDS = "A hand such as Q-6-4 is the weakest unpaired hand that starts with those cards."


class NamedHand(NamedTuple):
    rank: int  # the weakest that has the name
    name: str
    detail: int  # 0 for a category, 1 for "a pair of fours", and more for so many named cards

    @property
    def meanings(self) -> tuple[str, ...]:
        return (_BY_CARDS,) if self.detail > 1 else ()


def lowest_wins(ranking: Ranking) -> bool:
    return ranking in LOWS or ranking is Ranking.BADUGI


@cache
def named_hands(ranking: Ranking) -> tuple[NamedHand, ...]:
    """From the weakest up, each under its shortest name."""
    categories = lowest_ranks(ranking).values()
    named = {
        rank: NamedHand(rank, with_article(phrase), int(rank not in categories))
        for rank, phrase in all_thresholds(ranking)
    }
    size = hand_size(ranking)
    most_named = size if size < 5 else 3  # five cards would make over a thousand names
    seen: set[tuple[int, ...]] = set()
    for rank in range(1, rank_count(ranking) + 1):
        category, cards = ranked_hand(ranking, rank)
        if category is Category.HIGH_CARD and len(cards) == size:
            for count in range(2, most_named + 1):
                if cards[:count] not in seen:
                    seen.add(cards[:count])
                    name = "-".join(RANKS[card] for card in cards[:count])
                    named.setdefault(rank, NamedHand(rank, name, count))
    return tuple(sorted(named.values()))


def with_article(hand: str) -> str:
    """Such as "a flush" or "an eight low". Others, such as "two pair", take none."""
    if not re.search("^pair|(straight|flush|house|royal|low|badugi)$", hand):
        return hand
    return f"an {hand}" if hand.startswith(("ace", "eight")) else f"a {hand}"
