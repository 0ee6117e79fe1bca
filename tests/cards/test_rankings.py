"""The order of each ranking: against counts from a separate enumeration, and against PokerKit."""

from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement, pairwise
from math import comb, prod

import numpy as np
import pokerkit
import pytest

import pokerrules as pr
from pokerrules import Category, HandRule, Ranking
from pokerrules.cards.phrases import knows, spell_phrase, threshold
from pokerrules.cards.rankings import HandOrder, lowest_ranks, rank_count, rank_of, ranked_hand
from pokerrules.cards.ranks import LOWEST_RANKS


@cache
def every_hand(size, lowest=0):
    """Each choice of cards from `lowest` up. Those among the first n cards come first."""
    count = 52 - lowest
    hands = np.arange(lowest, 52, dtype=np.uint8)[:, None]
    for k in range(1, size):
        tops = range(k, count)
        hands = np.concatenate(
            [np.insert(hands[: comb(top, k)], k, lowest + top, axis=1) for top in tops]
        )
    return hands


def counts_by_rank(ranking, size, lowest=0):
    counts = np.bincount(HandRule(ranking).rank_many(every_hand(size, lowest)))
    return {rank_of(ranking, rank): int(count) for rank, count in enumerate(counts) if count}


def by_category(counts):
    """From high card up, in the high order, with royal flushes among the straight flushes."""
    totals = Counter()
    for rank, count in counts.items():
        totals[min(rank.category, Category.STRAIGHT_FLUSH)] += count
    return [totals[category] for category in sorted(totals)]


def patterns(size, lowest=0):
    """One hand without a flush for each choice of card ranks."""
    for ranks in combinations_with_replacement(range(lowest, 13), size):
        if all(a != b for a, b in zip(ranks, ranks[4:], strict=False)):
            yield [4 * rank + place % 4 for place, rank in enumerate(ranks)]


SEVEN_SHORT = [233100, 2316600, 3157056, 607200, 1169940, 175560, 633024, 44640, 10560]


@pytest.mark.parametrize(
    ("ranking", "size", "lowest", "distinct", "expected"),
    [
        (Ranking.SHORT_DECK, 5, 16, 1404, [122400, 193536, 36288, 16128, 6120, 480, 1728, 288, 24]),
        (Ranking.SHORT_DECK, 7, 16, 752, SEVEN_SHORT),
        (
            Ranking.SHORT_DECK_TRIPS,
            7,
            16,
            762,
            [*SEVEN_SHORT[:3], 637560, 1139580, *SEVEN_SHORT[5:]],
        ),
        (
            Ranking.DEUCE_TO_SEVEN,
            5,
            0,
            7462,
            [1303560, 1098240, 123552, 54912, 9180, 5112, 3744, 624, 36],
        ),
        (Ranking.THREE_CARD, 3, 0, 741, [16440, 3744, 52, 720, 1096, 48]),
        # 11 of the 715 sets of four ranks are straights, and 4 of the 256 choices of suits match.
        (
            Ranking.FOUR_CARD,
            4,
            0,
            2535,
            [704 * 252, 13 * 6 * 66 * 16, 78 * 36, 13 * 4 * 48, 11 * 252, 704 * 4, 13, 11 * 4],
        ),
    ],
)
def test_counts_by_category(ranking, size, lowest, distinct, expected):
    counts = counts_by_rank(ranking, size, lowest)
    assert (len(counts), by_category(counts)) == (distinct, expected)


def test_counts_of_deuce_to_seven_lows():
    tops = [threshold(HandOrder(Ranking.DEUCE_TO_SEVEN), f"{top} low").rank for top in (7, 8, 9)]
    assert [a - b for a, b in pairwise([7463, *tops])] == [4, 14, 34]


def test_counts_of_ace_to_five():
    assert (
        len(counts_by_rank(Ranking.ACE_TO_FIVE, 5))
        == rank_count(HandOrder(Ranking.ACE_TO_FIVE))
        == 6175
    )
    eight = HandRule(Ranking.ACE_TO_FIVE, qualifier="eight low")
    ranks = eight.rank_many(every_hand(5))
    assert (len(set(ranks[ranks > 0].tolist())), np.count_nonzero(ranks)) == (56, 57344)

    sevens = list(patterns(7))
    assert len(set(HandRule(Ranking.ACE_TO_FIVE).rank_many(sevens).tolist())) == 5083
    lows = [Counter(card // 4 for card in hand) for hand in sevens if eight.rank(hand)]
    assert sum(prod(comb(4, held) for held in low.values()) for low in lows) == 24_530_944


def test_counts_of_badugi():
    counts, sizes = counts_by_rank(Ranking.BADUGI, 4), Counter()
    for rank, count in counts.items():
        sizes[len(ranked_hand(HandOrder(Ranking.BADUGI), rank).card_ranks)] += count
    assert (len(counts), sizes) == (1092, {4: 17160, 3: 154440, 2: 96252, 1: 2873})


@pytest.mark.parametrize(
    ("rule", "peer", "lowest"),
    [
        (HandRule(), pokerkit.StandardHighHand, 0),
        (HandRule(Ranking.SHORT_DECK), pokerkit.ShortDeckHoldemHand, 4),
        (HandRule(Ranking.ACE_TO_FIVE), pokerkit.RegularLowHand, 0),
        (HandRule(Ranking.ACE_TO_FIVE, qualifier="8 low"), pokerkit.EightOrBetterLowHand, 0),
        (HandRule(Ranking.DEUCE_TO_SEVEN), pokerkit.StandardLowHand, 0),
        (HandRule(Ranking.BADUGI), pokerkit.BadugiHand, 0),
    ],
)
def test_the_order_equals_pokerkits(rule, peer, lowest):
    size = 4 if rule.ranking is Ranking.BADUGI else 5
    flushes = [[4 * rank for rank in ranks] for ranks in combinations(range(lowest, 13), size)]
    theirs = {}
    for hand in [*patterns(size, lowest), *flushes]:
        text = "".join(map(str, pr.parse_cards(hand)))
        rank, their_hand = rule.rank(hand), peer.from_game_or_none(text)
        assert (rank is None) == (their_hand is None), text
        assert theirs.setdefault(rank, their_hand) == their_hand, text
    theirs.pop(None, None)
    assert len(theirs) == (56 if rule.qualifier else rank_count(HandOrder(rule.ranking)))
    assert [(a, b) for a, b in pairwise(sorted(theirs)) if not theirs[a] < theirs[b]] == []


@pytest.mark.parametrize(
    ("ranking", "weakest_first"),
    [
        (
            Ranking.THREE_CARD,
            "5c3d2c AcKdJc 2c2d3c AcAdKc 5c3c2c AcKcJc Ac2d3c 2c3d4c AcKdQc 2c2d2h Ac2c3c AcKcQc",
        ),
        (
            Ranking.FOUR_CARD,
            "AcKd2c3c 2c2d3c4c 2c2d3c3d Ac2d3c4c 2c3d4c5c AcKdQcJc "
            "6c4c3c2c 2c2d2h3c Ac2c3c4c AcKcQcJc 2c2d2h2s",
        ),
        (
            Ranking.SHORT_DECK_TRIPS,
            "AcAdKcKdQc Ac6d7c8c9c AcKdQcJcTc 6c6d6h7c8c AcAdAhKcKd Jc9c8c7c6c 6c6d6h6s7c",
        ),
    ],
)
def test_orders_that_pokerkit_lacks(ranking, weakest_first):
    ranks = [HandRule(ranking).rank(hand) for hand in weakest_first.split()]
    assert all(a < b for a, b in pairwise(ranks))


def test_lowest_ranks():
    assert list(lowest_ranks(HandOrder(Ranking.HIGH)).values()) == list(LOWEST_RANKS)
    # There are 274 high cards, 156 pairs, 274 flushes, 12 straights and 13 trips.
    assert list(lowest_ranks(HandOrder(Ranking.THREE_CARD)).values()) == [
        1,
        275,
        431,
        705,
        717,
        730,
    ]


@pytest.mark.parametrize(
    ("ranking", "phrase", "weakest", "words"),
    [
        (Ranking.ACE_TO_FIVE, "8 or better", "8c7c6c5c4c", "eight low, eight-seven-six-five-four"),
        (Ranking.DEUCE_TO_SEVEN, "seven low", "7c6d5c4c2c", "seven low, seven-six-five-four-two"),
        (Ranking.THREE_CARD, "queen high", "Qc3d2c", "high card, queen-three-two"),
        (Ranking.THREE_CARD, "mini royal", "AcKcQc", "straight flush, ace high"),
        (Ranking.THREE_CARD, "pair of queens", "QcQd2c", "pair, queens, two kicker"),
        (Ranking.THREE_CARD, "straight", "Ac2d3c", "straight, three high"),
        (Ranking.FOUR_CARD, "king high", "Kc4d3c2c", "high card, king-four-three-two"),
        (Ranking.FOUR_CARD, "four aces", "AcAdAhAs", "four of a kind, aces"),
        (Ranking.SHORT_DECK, "ace-king", "AcKd8c7c6c", "high card, ace-king-eight-seven-six"),
        (Ranking.SHORT_DECK, "straight", "Ac6d7c8c9c", "straight, nine high"),
        (Ranking.BADUGI, "badugi", "KcQdJhTs", "badugi, king-queen-jack-ten"),
        (Ranking.BADUGI, "8-high badugi", "8c7d6h5s", "badugi, eight-seven-six-five"),
        (Ranking.BADUGI, "three-card badugi", "KcQdJhKh", "three-card badugi, king-queen-jack"),
    ],
)
def test_a_phrase_means_its_weakest_hand(ranking, phrase, weakest, words):
    rank = HandRule(ranking, qualifier=phrase).rank(weakest)
    assert (rank, rank.describe()) == (threshold(HandOrder(ranking), phrase).rank, words)


def test_a_spelling_keeps_its_meaning_under_every_ranking():
    assert spell_phrase("7 High") == "seven high"
    assert threshold(HandOrder(Ranking.HIGH), "7 High") == (1, "high card")
    assert threshold(HandOrder(Ranking.THREE_CARD), "7 High").rank > 1
    assert tuple(each for each in Ranking if knows(each, "mini royal")) == (Ranking.THREE_CARD,)
    with pytest.raises(pr.RulesError, match="did you mean 'eight low'"):
        spell_phrase("eigth low")
    with pytest.raises(pr.RulesError, match="is not a hand"):
        spell_phrase("three low")
