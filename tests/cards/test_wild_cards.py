"""Wild cards and orders of a rule's own, against a reference that tries every substitution."""

import pickle
import random
from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement

import numpy as np
import pytest

import pokerrules as pr
from pokerrules import Card, CardError, Category, Deck, HandRule, Ranking, RulesError
from pokerrules._native.rankings import ONE_WILD
from pokerrules.cards.hands import grade_hand

JOKER = Card("Jk")
FACES = "23456789TJQKA"
SIZES = {Ranking.THREE_CARD: 3, Ranking.FOUR_CARD: 4, Ranking.BADUGI: 4}
SHORT = (Ranking.SHORT_DECK, Ranking.SHORT_DECK_TRIPS)


def dj_wild(hand):
    return hand.faces == "WWWWW", hand.category is Category.ROYAL_FLUSH, hand


def backwards(hand):
    return -hand


def scrambled(hand):
    return hand * 7919 % 7477  # 7477 is prime, so no two ranks share a key


class Five(int):
    """Five of a kind or five wilds, numbered on from the ranking's royal flush."""

    category = Category.FIVE_OF_A_KIND


def five(ranking, face):
    lowest = 4 if ranking in SHORT else 0
    hand = Five(HandRule(ranking).rank("As Ks Qs Js Ts") + 1 + face - lowest)
    hand.faces = (FACES + "W")[face] * 5
    return hand


@cache
def substitutions(ranking, naturals, wilds):
    """Every hand that a hand's worth of cards can stand for, ranked by a rule with no wilds."""
    plain, lowest = HandRule(ranking), 4 if ranking in SHORT else 0
    has_fives = len(naturals) + wilds == 5 and not ranking.lowest_wins
    if has_fives and not naturals:
        return {five(ranking, 13)}
    found = set()
    if has_fives and len({card // 4 for card in naturals}) == 1:
        found.add(five(ranking, naturals[0] // 4))
    spare = [card for card in range(4 * lowest, 52) if card not in naturals]
    if wilds < 3 or ranking is Ranking.BADUGI:
        return found | {plain.rank(naturals + more) for more in combinations(spare, wilds)}
    # Suits matter only for a flush, so it is enough to try each set of faces in and out of one.
    for faces in combinations_with_replacement(range(lowest, 13), wilds):
        suit = naturals[0] % 4 if naturals else 0
        for suits in ([0] * wilds, *([*range(n, n + wilds)] for n in range(4)), [1, *[0] * wilds]):
            cards = {4 * f + (suit + s) % 4 for f, s in zip(faces, suits, strict=False)}
            if len(cards | set(naturals)) == len(naturals) + wilds:
                found.add(plain.rank([*naturals, *cards]))
    return found


def naive(rule, key, hole, board=()):
    size, wild = SIZES.get(rule.ranking, 5), (rule.wild or "").split()
    if rule.from_hole is None:
        hands = combinations((*hole, *board), size)
    else:
        own, shared = rule.from_hole, size - rule.from_hole
        hands = (a + b for a in combinations(hole, own) for b in combinations(board, shared))
    found = set()
    for hand in hands:
        naturals = sorted(int(c) for c in hand if [*FACES, "joker"][c // 4] not in wild)
        found |= substitutions(rule.ranking, tuple(naturals), size - len(naturals))
    best = max(found, key=key)
    return best.category, best.faces


def deals(rule, size, count):
    """Random cards, of which many are wild or of one suit."""
    rng, wild = random.Random(size), (rule.wild or "").split()
    deck = Deck("6789TJQKA" if rule.ranking in SHORT else FACES, jokers=int("joker" in wild))
    for _ in range(count):
        eager = rng.choice([1, 1, 4, 12] if rule.ranking is not Ranking.BADUGI else [1]), 6
        weights = {
            card: eager[0] if [*FACES, "joker"][card.rank] in wild else eager[1] if card.suit else 1
            for card in deck
        }
        if rng.random() < 0.5:
            weights = {c: w * (1 if c.suit in (1, 2) else 8) for c, w in weights.items()}
        yield sorted(deck, key=lambda card: rng.expovariate(weights[card]))[:size]


CASES = [
    *[(Ranking.HIGH, "2 joker", key) for key in (None, dj_wild, backwards, scrambled)],
    (Ranking.HIGH, None, scrambled),
    (Ranking.HIGH, "3 J A", None),
    (Ranking.SHORT_DECK, "6 joker", None),
    (Ranking.ACE_TO_FIVE, "joker", None),
    (Ranking.DEUCE_TO_SEVEN, "K joker", None),
    (Ranking.THREE_CARD, "2", None),
    (Ranking.THREE_CARD, "joker", scrambled),
    (Ranking.FOUR_CARD, "A joker", backwards),
    (Ranking.BADUGI, "joker", None),
]


@pytest.mark.parametrize(("ranking", "wild", "key"), CASES)
def test_the_best_hand_is_that_of_every_substitution_in_every_choice_of_cards(ranking, wild, key):
    rule, size = HandRule(ranking, wild=wild, order=key), SIZES.get(ranking, 5)
    for cards, count in ((size, 25), (7, 5), (8, 1)):
        rows = list(deals(rule, cards, count))
        for row in rows:
            rank = rule.rank(row)
            assert (rank.category, rank.faces) == naive(rule, key, row), row
            best = rule.best(row)
            assert set(best) <= set(row)
            assert len(best) == len(rank.faces)
            assert len(best) < size or rule.rank(best) == rank
        array = np.array(rows)
        assert rule.rank_many(array).tolist() == list(map(rule.rank, rows))
        assert rule.rank_many(array[:, :2], array[:, 2:]).tolist() == list(map(rule.rank, rows))


def test_only_two_hole_cards_play_in_omaha_even_if_more_are_wild():
    rule = HandRule(from_hole=2, wild="2")
    assert rule.rank("2c 2d 2h 2s", "As Kd 8h 7c 3d").faces == "AAAK8"
    for row in deals(rule, 9, 3):
        rank = rule.rank(row[:4], row[4:])
        assert (rank.category, rank.faces) == naive(rule, None, row[:4], row[4:])


def test_five_cards_as_dealt_have_the_published_counts_in_dj_wild():
    # Counted by a separate solver, from five wilds down to high card.
    expected = [1, 1004, 1400, 3648, 51688, 15048, 18956, 84000, 458040, 95040, 1341180, 799680]
    rule, rows = HandRule(wild="2 joker", order=dj_wild), np.arange(53, dtype=np.uint8)[:, None]
    for _ in range(4):
        rows = np.vstack(
            [np.insert(rows[rows[:, 0] > c], 0, c, axis=1) for c in range(53)], dtype=np.uint8
        )
    ranks = rule.rank_many(rows)
    found, firsts, counts = np.unique(ranks, return_index=True, return_counts=True)
    totals = Counter()
    for first, count in zip(firsts[::-1], counts[::-1], strict=True):
        hand = rule.rank(rows[first].tolist())
        totals[hand.category, hand.faces == "WWWWW"] += count
    assert found[-1] == 7476
    assert list(totals.values()) == expected


def test_equal_hands_tie_however_many_wild_cards_they_use():
    rule = HandRule(wild="2")
    assert rule.rank("As Ks Qs 2d 2c") == rule.rank("Ah Kh Qh Jh Th") == pr.evaluate("AsKsQsJsTs")
    assert rule.rank("2c 2d As Ah Ad").describe() == "five of a kind, aces"
    assert rule.rank("As Ks 9s 4s 2d").faces == "AKQ94"  # it may not be a second ace of spades


def test_a_hand_is_natural_if_its_best_five_cards_need_no_wild_card():
    rule = HandRule(wild="2")

    def count(text):
        return grade_hand(rule, pr.parse_cards(text), ()) // ONE_WILD

    assert count("As Ks Qs Js Ts 2d 2c") == 0
    assert count("As Ks Qs Js 9s 2d 2c") == 2
    assert rule.best("2d 2c As Ks Qs Js Ts") == pr.parse_cards("As Ks Qs Js Ts")
    assert rule.best("2d 2c As Ks 3d Js Ts") == pr.parse_cards("As Ks 2d Js Ts")


def test_an_order_runs_once_and_is_kept_as_data():
    seen = []

    def trips_on_top(hand):
        seen.append(hand)
        return hand.category is Category.THREE_OF_A_KIND, hand

    rule = HandRule(Ranking.THREE_CARD, order=trips_on_top)
    words = ("three of a kind", "straight flush", "straight", "flush", "pair", "high card")
    assert rule.order == words
    assert rule == HandRule(Ranking.THREE_CARD, order=[each.title() for each in words])
    assert pickle.loads(pickle.dumps(rule)) == rule == rule.replace()
    rank = rule.rank("2c 2d 2h")
    assert rank > rule.rank("As Ks Qs")
    assert pickle.loads(pickle.dumps(rank)).describe() == "three of a kind, twos"
    assert len(seen) == 741  # 12 straight flushes, 13 trips, 12 straights, 274 + 156 + 274 others


@pytest.mark.parametrize("key", [backwards, scrambled, lambda hand: (hand.faces[0] == "7", hand)])
def test_any_order_reads_back_from_its_words(key):
    rule = HandRule(Ranking.FOUR_CARD, order=key)
    assert HandRule(Ranking.FOUR_CARD, order=rule.order) == rule
    plain, rows = HandRule(Ranking.FOUR_CARD), list(deals(rule, 4, 50))
    by_key = sorted(rows, key=lambda row: key(plain.rank(row)))
    assert sorted(rows, key=rule.rank) == by_key


def test_the_usual_order_is_no_order():
    assert HandRule(order=lambda hand: hand) == HandRule()


def test_a_qualifier_is_read_in_the_rules_order():
    rule = HandRule(order=lambda hand: (hand.category is Category.PAIR, hand), qualifier="pair")
    assert rule.rank("As Ks Qs Js Ts") is None
    assert rule.rank("2c 2d 5h 4s 3c").category is Category.PAIR


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"order": lambda hand: hand.category}, "cannot tie"),
        ({"order": lambda hand: float("nan")}, "cannot tie"),
        ({"order": ["flush", "pair"]}, "leaves out 'royal flush'"),
        ({"order": ["flush", "flush AKQJ9"]}, "twice"),
        ({"order": ["flsh"]}, "names no hands"),
        ({"wild": "2s"}, "only whole ranks"),
        ({"wild": ""}, "only whole ranks"),
        ({"wild": "2", "ranking": Ranking.SHORT_DECK}, "no card below a six"),
    ],
)
def test_a_rule_that_is_unclear_is_refused(arguments, message):
    with pytest.raises(RulesError, match=message):
        HandRule(**arguments)


def test_wild_cards_are_read_as_people_write_them():
    assert {HandRule(wild=w).wild for w in ("Joker, 2", "deuces and jokers", "2 Jk")} == {"2 joker"}


def test_the_joker_is_a_card_that_only_a_wild_rule_ranks():
    assert (int(JOKER), str(JOKER)) == (52, "Jk")
    assert pr.parse_cards("joker, AsKd") == pr.parse_cards("JKAsKd") == (52, 51, 45)
    deck = Deck(jokers=1)
    assert deck.cards == (*pr.STANDARD_DECK, JOKER)
    assert pickle.loads(pickle.dumps(deck)) == deck != pr.STANDARD_DECK
    row = [52, 51, 47, 43, 39]
    for call in (
        lambda: pr.evaluate(row),
        lambda: pr.evaluate(row, deck=deck),
        lambda: pr.evaluate_many(np.array([row] * 99)),
        lambda: HandRule(wild="2").rank(row),
        lambda: HandRule(wild="2").rank_many(np.array([row])),
        lambda: HandRule(wild="joker").rank_many(np.array([[52] * 7])),
        lambda: HandRule(wild="joker").rank_many(np.array([[53, *row[1:]]])),
        lambda: Deck(jokers=2),
    ):
        with pytest.raises(CardError):
            call()
