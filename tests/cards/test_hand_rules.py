"""Hand rules. tests/csrc/check_rankings.c compares their fast paths at every size."""

import pickle
import random
import subprocess
import sys
from itertools import combinations

import jsonschema
import numpy as np
import pytest

import pokerrules as pr
from pokerrules import HandRule, Ranking
from pokerrules.cards.rankings import hand_size, lowest_card_rank
from pokerrules.play import wire
from pokerrules.play.codecs import HandRuleWire

OMAHA = HandRule(from_hole=2)
HOLE, BOARD = "As Ah Ks Kh", "Qs Js Ts 2d 3d"


def test_exactly_two_hole_cards_play_in_omaha():
    assert OMAHA.rank(HOLE, BOARD) is pr.HandRank(7462)
    assert OMAHA.best(HOLE, BOARD) == pr.parse_cards("As Ks Qs Js Ts")
    assert OMAHA.rank("As 2h 3d 4c", "Ks Qs Js Ts 9d").category is pr.Category.HIGH_CARD
    assert OMAHA.rank(iter(HOLE.split()), "Q♠ J♠ T♠") == 7462


def test_a_hand_that_does_not_qualify_has_no_rank_and_no_cards():
    low = HandRule(Ranking.ACE_TO_FIVE, from_hole=2, qualifier="8 or better")
    assert (low.qualifier, low.rank(HOLE, BOARD), low.best(HOLE, BOARD)) == ("eight low", None, ())


@pytest.mark.parametrize("ranking", Ranking)
@pytest.mark.parametrize(("from_hole", "hole_size"), [(None, 2), (None, 3), (2, 4), (2, 6), (1, 2)])
def test_every_call_gives_the_best_of_the_subsets(ranking, from_hole, hole_size):
    rule, alone = HandRule(ranking, from_hole=from_hole), HandRule(ranking)
    rng, deck = random.Random(1), range(4 * lowest_card_rank(ranking), 52)
    deals = np.array([rng.sample(deck, hole_size + 5) for _ in range(70)])
    holes, boards = deals[:, :hole_size], deals[:, hole_size:]
    ranks = rule.rank_many(holes, boards).tolist()
    assert rule.rank_many(holes.tolist(), boards).tolist() == ranks
    too_many_to_copy = (np.tile(cards, (15, 1)) for cards in (holes, boards))
    assert rule.rank_many(*too_many_to_copy).tolist() == 15 * ranks
    for hole, board, rank in zip(holes.tolist(), boards.tolist(), ranks, strict=True):
        hands = [
            hand
            for hand in combinations(hole + board, hand_size(ranking))
            if from_hole in (None, len(set(hand) & set(hole)))
        ]
        assert rule.rank(hole, board) == rank == max(map(alone.rank, hands))
        best = rule.best(hole, board)
        equals = [set(hand) for hand in hands if alone.rank(hand) == rank]
        assert any(hand.issuperset(best) for hand in equals)
        assert ranking is Ranking.BADUGI or set(best) == equals[0]
        assert "".join(str(card)[0] for card in best) == rule.rank(hole, board).faces


def test_only_the_cards_that_count_play_in_badugi():
    assert HandRule(Ranking.BADUGI).best("2s As 2h Kh") == pr.parse_cards("2h As")


@pytest.mark.parametrize(
    ("rule", "hole", "board", "message"),
    [
        (OMAHA, HOLE, "Qs Js", "3 to 5 board cards, not 4 and 2"),
        (OMAHA, f"{HOLE} 5c 6c 7c", BOARD, "2 to 6 hole cards"),
        (OMAHA, HOLE, "As Js Ts", "As appears twice"),
        (HandRule(), HOLE, "", "needs 5 to 11 cards, not 4"),
        (HandRule(), range(12), "", "needs 5 to 11 cards, not 12"),
        (HandRule(Ranking.SHORT_DECK), HOLE, "5d", "5d is not in a short deck"),
    ],
)
def test_bad_cards_are_refused(rule, hole, board, message):
    for call in (rule.rank, rule.best):
        with pytest.raises(pr.CardError, match=message):
            call(hole, board)
    rows = [np.array([pr.parse_cards(cards)] * 100) for cards in (hole, board)]
    with pytest.raises(pr.CardError, match=f"row 0: .*{message}"):
        rule.rank_many(*rows)


@pytest.mark.parametrize("threads", [1, 2])
def test_the_first_bad_row_is_named(threads):
    holes, boards = (np.tile(pr.parse_cards(cards), (70_000, 1)) for cards in (HOLE, BOARD))
    assert set(OMAHA.rank_many(holes, boards, threads=threads).tolist()) == {7462}
    holes[[40_000, 69_000], 0] = 256
    with pytest.raises(pr.CardError, match="row 40000: 256 is not a card"):
        OMAHA.rank_many(holes, boards, threads=threads)


def test_shapes_of_batches():
    assert OMAHA.rank_many(np.array([]), []).shape == (0,)
    with pytest.raises(pr.CardError, match="2 holes, but 1 boards"):
        OMAHA.rank_many([HOLE, HOLE], [BOARD])
    with pytest.raises(pr.CardError, match="1 holes, but 2 boards"):
        OMAHA.rank_many(np.array([range(4)]), np.array([range(4, 9)] * 2))
    with pytest.raises(pr.CardError, match="holes must have the shape"):
        OMAHA.rank_many(np.arange(4))
    with pytest.raises(TypeError, match="boards must hold integers"):
        OMAHA.rank_many([HOLE], np.ones((1, 5)))


@pytest.mark.parametrize(
    ("changes", "error", "message"),
    [
        ({"ranking": "high"}, TypeError, "must be a Ranking"),
        ({"from_hole": 0}, pr.RulesError, "at least 1"),
        ({"from_hole": 4, "ranking": Ranking.THREE_CARD}, pr.RulesError, "has 3 cards"),
        ({"qualifier": "eight low"}, pr.RulesError, "belongs to Ranking.ACE_TO_FIVE"),
        ({"qualifier": "xyz", "ranking": Ranking.BADUGI}, pr.RulesError, "such as 'badugi'"),
    ],
)
def test_impossible_rules_are_refused(changes, error, message):
    with pytest.raises(error, match=message):
        OMAHA.replace(**changes)


@pytest.mark.parametrize("ranking", Ranking)
def test_rules_and_ranks_survive_pickling_and_json(ranking):
    rule = HandRule(ranking)
    rank = rule.rank("As Kd 9c 9d 6h")
    assert isinstance(rank, pr.HandRank)
    assert rank.ranking is ranking
    assert pickle.loads(pickle.dumps(rule)) == rule
    assert pickle.loads(pickle.dumps(rank)) is rank

    event = pr.Shown(1, 0, (), rank)
    text = wire.encode(event)
    plain = wire.parse(text, dict)
    is_high = ranking is Ranking.HIGH
    assert plain["rank"] == (rank if is_high else {"ranking": ranking.value, "rank": rank})
    assert wire.parse(text, pr.Shown).rank is rank
    jsonschema.validate(plain, wire.schema(pr.Shown))


@pytest.mark.parametrize(
    "text", ["0", "true", "{}", '{"ranking":"badugi","rank":1093}', '{"ranking":"x","rank":1}']
)
def test_an_impossible_rank_in_json_is_refused(text):
    with pytest.raises(pr.FormatError):
        wire.parse(text, pr.HandRank)


def test_threads_may_be_the_first_to_use_the_rankings():
    program = """
from concurrent.futures import ThreadPoolExecutor
import numpy as np
from pokerrules import HandRule, Ranking

holes, boards = np.tile([51, 46, 20, 17], (99, 1)), np.tile([43, 39, 35, 24, 29], (99, 1))
def work(ranking):
    return int(HandRule(ranking, from_hole=2).rank_many(holes, boards)[0])
print(list(ThreadPoolExecutor(16).map(work, list(Ranking) * 2)))
"""
    printed = subprocess.check_output([sys.executable, "-c", program], text=True)
    hole, board = [51, 46, 20, 17], [43, 39, 35, 24, 29]
    expected = [int(HandRule(ranking, from_hole=2).rank(hole, board)) for ranking in Ranking]
    assert printed == f"{expected * 2}\n"


def test_a_rule_survives_json():
    low = HandRule(Ranking.ACE_TO_FIVE, from_hole=2, qualifier="eight low")
    text = '{"ranking":"ace to five","from_hole":2,"qualifier":"eight low"}'
    assert wire.encode(HandRuleWire.of(low)) == text
    assert wire.parse(text, HandRuleWire).build() == low
    assert wire.encode(HandRuleWire.of(HandRule())) == "{}"
