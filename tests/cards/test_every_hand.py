"""The evaluator against the known counts of hands, and against a naive ranker."""

import random
from functools import cache
from itertools import combinations

import numpy as np
import pytest

import pokerrules as pr

# From royal flush down to high card, and then the number of distinct ranks.
TOTALS = {
    (5, 52): ([4, 36, 624, 3744, 5108, 10200, 54912, 123552, 1098240, 1302540], 7462),
    (6, 52): ([188, 1656, 14664, 165984, 205792, 361620, 732160, 2532816, 9730740, 6612900], 6075),
    (7, 52): (
        [4324, 37260, 224848, 3473184, 4047644, 6180020, 6461620, 31433400, 58627800, 23294460],
        4824,
    ),
    (5, 20): ([4, 0, 80, 480, 0, 1020, 1920, 4320, 7680, 0], None),
    (7, 20): ([420, 0, 2800, 29280, 0, 27740, 0, 17280, 0, 0], None),
}
CATEGORY_OF_SHAPE = {
    (2, 1, 1, 1): 1,
    (2, 2, 1): 2,
    (3, 1, 1): 3,
    (3, 2): 6,
    (4, 1): 7,
}


def every_hand(deck, size):
    """Arrays that hold each hand once: the five highest cards vary within an array."""
    fives = np.fromiter(combinations(deck.cards, 5), (np.uint8, 5))
    hands = np.empty((len(fives), size), np.uint8)
    hands[:, :5] = fives
    lowest = fives[:, 0].copy()
    for rest in combinations(deck.cards, size - 5):
        start = lowest.searchsorted(np.uint8(max(rest)), "right") if rest else 0
        for column, card in enumerate(rest, 5):
            hands[start:, column] = card
        yield hands[start:]


@cache
def naive_strength(ranks, suited):
    """A tuple that compares as five cards do: the category, and the ranks that break ties."""
    order = sorted(set(ranks), key=lambda rank: (ranks.count(rank), rank), reverse=True)
    shape = tuple(ranks.count(rank) for rank in order)
    if shape in CATEGORY_OF_SHAPE:
        return (CATEGORY_OF_SHAPE[shape], *order)
    if order == [12, 3, 2, 1, 0]:
        order = [3, 2, 1, 0, -1]
    if order[0] - order[4] != 4:
        return (5 if suited else 0, *order)
    return (4 if not suited else 9 if order[0] == 12 else 8, *order)


def naive(a, b, c, d, e):
    suited = a % 4 == b % 4 == c % 4 == d % 4 == e % 4
    return naive_strength((a // 4, b // 4, c // 4, d // 4, e // 4), suited)


@pytest.mark.parametrize(("size", "cards"), TOTALS)
def test_category_totals_over_every_hand(size, cards):
    deck = pr.STANDARD_DECK if cards == 52 else pr.ROYAL_DECK
    by_rank = sum(
        np.bincount(pr.evaluate_many(hands, deck=deck), minlength=7463)
        for hands in every_hand(deck, size)
    )
    totals = dict.fromkeys(reversed(pr.Category), 0)
    for rank in by_rank.nonzero()[0]:
        totals[pr.HandRank(rank).category] += by_rank[rank]
    expected, distinct = TOTALS[size, cards]
    assert totals.pop(pr.Category.FIVE_OF_A_KIND) == 0
    assert list(totals.values()) == expected
    assert distinct in (None, np.count_nonzero(by_rank))


def test_every_five_card_hand_ranks_as_the_naive_ranker_says():
    seen = {(naive(*hand), pr.evaluate(hand)): hand for hand in combinations(range(52), 5)}
    assert [rank for _, rank in sorted(seen)] == list(range(1, 7463))
    for (strength, rank), hand in seen.items():
        assert rank.category.value == strength[0]
        significance = dict.fromkeys(card.rank for card in pr.best_five(hand))
        assert list(significance) == [card_rank % 13 for card_rank in strength[1:]]


@pytest.mark.parametrize("size", [6, 7])
def test_a_larger_hand_ranks_as_its_best_five(size):
    """Every pattern of ranks, with its suits spread out and with as many clubs as it can have."""
    rng = random.Random(size)
    for picks in combinations(range(12 + size), size):
        ranks = [pick - place for place, pick in enumerate(picks)]
        if any(ranks[i] == ranks[i + 4] for i in range(size - 4)):
            continue
        spread = [4 * rank + place % 4 for place, rank in enumerate(ranks)]
        mostly_clubs = [4 * rank + ranks[:place].count(rank) for place, rank in enumerate(ranks)]
        for hand in (spread, mostly_clubs):
            rng.shuffle(hand)
            assert pr.evaluate(hand) == max(map(pr.evaluate, combinations(hand, 5)))
