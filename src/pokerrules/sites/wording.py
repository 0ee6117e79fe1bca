"""A shown hand in PokerStars' words, such as ``a full house, Eights full of Nines``."""

from __future__ import annotations

from collections.abc import Sequence

from pokerrules.cards.rankings import ranked_hand
from pokerrules.cards.ranks import RANK_NAMES, Category, HandRank, plural

_WORDING = {
    Category.HIGH_CARD: "high card {top}",
    Category.PAIR: "a pair of {many[0]}",
    Category.TWO_PAIR: "two pair, {many[0]} and {many[1]}",
    Category.THREE_OF_A_KIND: "three of a kind, {many[0]}",
    Category.STRAIGHT: "a straight, {bottom} to {top}",
    Category.FLUSH: "a flush, {top} high",
    Category.FULL_HOUSE: "a full house, {many[0]} full of {many[1]}",
    Category.FOUR_OF_A_KIND: "four of a kind, {many[0]}",
    Category.STRAIGHT_FLUSH: "a straight flush, {bottom} to {top}",
    Category.ROYAL_FLUSH: "a Royal Flush",
}


def in_words(ranks: Sequence[HandRank | None]) -> str:
    """A hand on one board, given its high rank and, in a hi-lo game, its low one."""
    high, *lows = ranks
    assert high is not None  # only a low can fail to qualify
    category, cards = ranked_hand(high.ranking, high)
    words = _WORDING[category].format(
        many=[plural(rank).title() for rank in dict.fromkeys(cards)],
        top=RANK_NAMES[cards[0]].title(),
        bottom=RANK_NAMES[cards[-1]].title(),
    )
    words = words.replace("Two", "Deuce")
    for low in filter(None, lows):
        cards = ranked_hand(low.ranking, low).card_ranks
        words += f"; LO: {','.join('23456789TJQKA'[rank] for rank in cards)}"
    return f"HI: {words}" if lows else words
