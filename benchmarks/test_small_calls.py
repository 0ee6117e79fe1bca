"""Calls that do so little work that reading their arguments is most of their time."""

from itertools import combinations, starmap
from random import Random

import numpy as np
import pkrbot
import poker_equity
import pytest
import xiapl.range

import pokerrules as pr
from benchmarks.test_batch import SPIEL_HANDS, spiel_decisions
from benchmarks.test_evaluator import as_lists, call_on_each
from benchmarks.test_hands import FOLD_BELOW, GAME, PLAYERS, RAISE_FROM, STACK
from pokerrules.batch import HandBatch
from pokerrules.cards.range_notation import _hands_of_word

HANDS = 5000
RANGES = {
    "narrow": ["QQ+", "AKs", "AKo", "AQs", "76s", "A5s", "KQs", "JTs", "88"],
    "wide": ["22+", "A2s+", "K9s+", "QTs+", "JTs", "T9s", "ATo+", "KJo+", "QJo"],
    "weighted": ["AA:0.1", "KK:0.2", "QQ:0.3", "JJ", "TT:0.5", "AKs:0.6", "AKo:0.75", "AQs", "76s"],
}


@pytest.fixture(scope="module")
def deals():
    decks = np.tile(np.arange(52, dtype=np.uint8), (HANDS, 1))
    return np.random.default_rng(1).permuted(decks, axis=1)[:, :9]


@pytest.fixture
def compare_in_calls(compare, deals):
    """Compares with one ``pkrbot.evaluate``. Each of ``inputs`` may take ``calls`` of those."""

    def run(work, function, inputs, calls):
        compare(
            work,
            call_on_each(function, inputs),
            call_on_each(pkrbot.evaluate, as_lists(deals[:, :7], pkrbot.Card)),
            peer_name="pkrbot",
            goal=1 / calls,
            count=len(inputs),
            peer_count=HANDS,
            rounds=50,
        )

    return run


@pytest.mark.parametrize("dtype", ["uint8", "int64"])
def test_evaluate_on_a_numpy_row(compare_in_calls, deals, dtype):
    rows = list(deals[:, :7].astype(dtype))
    compare_in_calls(f"evaluate, a NumPy row of {dtype}", pr.evaluate, rows, 2)
    assert list(map(pr.evaluate, rows)) == [pr.evaluate(row.tolist()) for row in rows]


def test_evaluate_on_a_list_of_numpy_integers(compare_in_calls, deals):
    rows = list(map(list, deals[:, :7]))
    compare_in_calls("evaluate, a list of NumPy integers", pr.evaluate, rows, 5)
    assert list(map(pr.evaluate, rows)) == pr.evaluate_many(deals[:, :7]).tolist()


@pytest.mark.parametrize("dtype", ["uint8", "int64"])
def test_evaluate_many_on_100_rows(compare_in_calls, deals, dtype):
    arrays = np.split(deals[:, :7].astype(dtype), HANDS // 100) * 4
    compare_in_calls(f"evaluate_many, 100 rows of {dtype}", pr.evaluate_many, arrays, 25)
    assert pr.evaluate_many(arrays[0]).tolist() == list(map(pr.evaluate, arrays[0].tolist()))


def test_rank_many_on_ten_rows(compare, deals):
    rule, arrays = pr.HandRule(wild="2"), np.split(deals[:, :7].copy(), HANDS // 10)
    compare(
        "rank_many, ten rows",
        call_on_each(rule.rank_many, arrays),
        call_on_each(pr.evaluate_many, arrays),
        peer_name="evaluate_many",
        goal=1 / 5,
        count=len(arrays),
        rounds=50,
    )
    assert rule.rank_many(arrays[0]).tolist() == list(map(rule.rank, arrays[0]))


@pytest.mark.parametrize(("street", "size"), [("flop", 3), ("turn", 4), ("river", 5)])
def test_equity_of_two_known_hands(compare, deals, street, size):
    def text(cards):
        return "".join(map(str, pr.parse_cards(cards)))

    spots = [([text(row[:2]), text(row[2:4])], text(row[4 : 4 + size])) for row in deals[:100]]

    def peer():
        return [poker_equity.exact_from_text("holdem", players, board) for players, board in spots]

    results = compare(
        f"equity of two known hands, {street}",
        lambda: [pr.equity(players, board=board) for players, board in spots],
        peer,
        peer_name="poker-equity",
        goal=2,
        count=len(spots),
        rounds=20,
    )
    expected = [each["players"][0]["equity"] for each in peer()]
    assert [each.equities[0] for each in results] == pytest.approx(expected)


def range_texts(name):
    """More different texts than ``Range`` remembers, so that each is read afresh."""
    return [",".join(terms) for terms in combinations(RANGES[name], 5)]


def read_with_new_terms(text):
    _hands_of_word.cache_clear()
    return pr.Range(text)


@pytest.mark.parametrize("terms", ["known", "new"])
@pytest.mark.parametrize("name", RANGES)
def test_parsing_a_range(compare, name, terms):
    """``Range`` remembers each term, such as ``ATs+``, so only its first reading is slow."""
    texts = range_texts(name)
    compare(
        f"parsing a range, {name}, of {terms} terms",
        call_on_each(pr.Range if terms == "known" else read_with_new_terms, texts),
        call_on_each(xiapl.range.Range.from_string, texts),
        peer_name="xiapl",
        goal=0.5,
        count=len(texts),
        rounds=50,
    )
    assert len(pr.Range(texts[-1])) == xiapl.range.Range.from_string(texts[-1]).size()


@pytest.mark.parametrize("name", RANGES)
def test_the_union_of_two_ranges(compare, name):
    def unions(read):
        ranges = list(map(read, range_texts(name)))
        pairs = list(zip(ranges, reversed(ranges), strict=True))[:50] * 4

        def run():
            for first, second in pairs:
                union = first | second
            return union

        return run

    peer = unions(xiapl.range.Range.from_string)
    union = compare(
        f"a union of ranges, {name}",
        unions(pr.Range),
        peer,
        peer_name="xiapl",
        goal=1,
        count=200,
        rounds=50,
    )
    assert len(union) == peer().size()


@pytest.mark.parametrize(
    ("name", "rule", "hole_size", "board_size"),
    [
        ("hold'em", pr.HandRule(), 2, 5),
        ("Omaha", pr.HandRule(from_hole=2), 4, 5),
        ("razz", pr.HandRule(pr.Ranking.ACE_TO_FIVE), 7, 0),
        ("badugi", pr.HandRule(pr.Ranking.BADUGI), 4, 0),
        ("deuces wild", pr.HandRule(wild="2"), 5, 0),
    ],
)
def test_the_cards_that_play(compare, deals, name, rule, hole_size, board_size):
    cards = map(pr.parse_cards, deals[:, : hole_size + board_size])
    hands = [(each[:hole_size], each[hole_size:]) for each in cards]
    best = compare(
        f"HandRule.best, {name}",
        lambda: list(starmap(rule.best, hands)),
        lambda: list(starmap(rule.rank, hands)),
        peer_name="HandRule.rank",
        goal=1 / 10,
        count=HANDS,
        rounds=20,
    )
    assert all(
        set(each) <= {*hole, *board} for each, (hole, board) in zip(best, hands, strict=True)
    )


def test_a_batch_of_one_row(compare):
    """The policy is that of test_hands.py, and the time of choosing the actions is included."""
    batch, rng = HandBatch(GAME, 1, stacks=[STACK] * PLAYERS, seed=1), Random(1)
    actions, decisions = np.zeros(1, np.int64), spiel_decisions(False)

    def ours():
        hands = 0
        for _ in range(decisions):
            draw = rng.random()
            if draw >= RAISE_FROM:
                actions[0] = batch.min_raise_to[0]
            else:
                actions[0] = -1 if draw < FOLD_BELOW and batch.to_call[0] else 0
            batch.step(actions)
            if batch.done[0]:
                hands += 1
        return hands

    hands = compare(
        "batch step, 1 row",
        ours,
        lambda: spiel_decisions(False),
        peer_name="OpenSpiel",
        goal=1.5,
        count=decisions,
        unit="decisions",
    )
    assert hands == pytest.approx(SPIEL_HANDS, rel=0.15)
