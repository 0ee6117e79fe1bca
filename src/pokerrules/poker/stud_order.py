"""Stud's order of cards and suits, which says who opens a street and who gets an odd chip."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from functools import lru_cache

from pokerrules.cards.hand_rules import HandRule, wild_cards
from pokerrules.cards.shuffle import Cards
from pokerrules.poker.streets import Opener


def claims_to_open(opener: Opener, rule: HandRule, up_cards: list[Cards]) -> list[int]:
    """Each seat's claim to open, given their up cards. The highest claim opens."""
    if rule.wild:
        return [_wild_claim(opener, cards, wild_cards(rule)) for cards in up_cards]
    return _CLAIMS[opener](up_cards)


def odd_chip_key(rule: HandRule, hole: Cards, board: Cards) -> list[int]:
    """Stud's order among tied hands: the highest card that plays, by suit, or a low's lowest."""

    def key(card: int) -> int:
        if card in wild_cards(rule):
            return 64 + card  # it has no suit of its own, so it comes after every natural card
        if rule.ranking.aces_low:
            return _aces_low(card)
        return card if rule.ranking.lowest_wins else -card

    # Of two cards that serve equally the earlier plays, so the better suit is put first.
    if rule.from_hole is None:
        hole, board = hole + board, ()
    return sorted(map(key, rule.best(sorted(hole, key=key), sorted(board, key=key))))


def _aces_low(card: int) -> int:
    """A card's place in the order from the ace of clubs to the king of spades."""
    return (card + 4) % 52


# A tally counts the cards of each rank, with one digit in base 5 for each. These give one card's.
_tally_aces_high = [5 ** (card >> 2) for card in range(52)].__getitem__
_tally_aces_low = [5 ** (_aces_low(card) >> 2) for card in range(52)].__getitem__


@lru_cache(maxsize=2**12)  # enough for every tally of up to four cards
def _strength(tally: int) -> int:
    """Orders the tallies of equally many up cards. Straights and flushes do not count."""
    return _by_groups(lambda rank: tally // 5**rank % 5)


def _by_groups(count_of: Callable[[int], int]) -> int:
    groups = sorted([(count_of(rank), rank) for rank in range(13)], reverse=True)
    counts, ranks = zip(*groups, strict=True)
    return int.from_bytes(counts + ranks, "big")


# Where no card is wild, these give the same order as _wild_claim, and are quicker.
_CLAIMS: dict[Opener, Callable[[list[Cards]], list[int]]] = {
    "low card": lambda seats: [-min(cards) for cards in seats],
    "high card": lambda seats: [max(map(_aces_low, cards)) for cards in seats],
    "high hand": lambda seats: [_strength(sum(map(_tally_aces_high, cards))) for cards in seats],
    "low hand": lambda seats: [-_strength(sum(map(_tally_aces_low, cards))) for cards in seats],
}


def _wild_claim(opener: Opener, cards: Cards, wild: frozenset[int]) -> int:
    """A seat's claim in a game with wild cards, which stand for the best cards that they can.

    So a wild card brings in only if every up card is wild.
    """
    naturals = [int(card) for card in cards if card not in wild]
    wilds = wild.intersection(cards)
    if opener == "low card":
        return -min(naturals or [card + 64 for card in wilds])
    if opener == "high card":
        return max([*map(_aces_low, naturals)] or [card - 64 for card in wilds])
    is_low = opener == "low hand"
    counts = Counter((_aces_low(card) if is_low else card) >> 2 for card in naturals)
    for _ in wilds:
        # A low takes its lowest missing rank. A high hand adds to its best group, or makes aces.
        counts[(min if is_low else max)(range(13), key=lambda rank: (counts[rank], rank))] += 1
    return _by_groups(counts.__getitem__) * (-1 if is_low else 1)
