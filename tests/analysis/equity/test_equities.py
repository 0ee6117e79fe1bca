import itertools
import pickle
import random
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from math import comb
from random import Random

import numpy as np
import pytest

import pokerrules as pr
from pokerrules._native.library import lib
from tests.analysis.equity.naive_equity import as_chances, deals, naive_equity
from tests.analysis.equity.scenarios import HANDS, NARROW, SCENARIOS, WIDE


@pytest.mark.parametrize("name", SCENARIOS)
def test_equities_match_ompeval(name):
    players, board, expected = SCENARIOS[name]
    result = pr.equity(players, board=board)
    assert result.equities[: len(expected)] == pytest.approx(expected, abs=1e-11)
    assert sum(result.equities) == pytest.approx(1, abs=1e-14)
    assert (result.trials, set(result.standard_errors), result.categories) == (None, {0}, ())


@pytest.mark.parametrize(
    ("deck", "counts"),
    [
        (
            pr.STANDARD_DECK,
            (23294460, 58627800, 31433400, 6461620, 6180020, 4047644, 3473184, 224848, 37260, 4324),
        ),
        (pr.ROYAL_DECK, (0, 0, 17280, 0, 27740, 0, 29280, 2800, 0, 420)),
    ],
)
def test_a_random_hand_ends_in_the_categories_of_all_seven_card_hands(deck, counts):
    result = pr.equity(["random", "random"], deck=deck, categories=True)
    assert result.equities == (0.5, 0.5)
    for chances in result.categories:
        assert list(chances.values()) == [count / comb(len(deck), 7) for count in (*counts, 0)]


def random_range(rng, ranks, live):
    terms = []
    for _ in range(rng.randint(1, 3)):
        high, low = rng.sample(ranks, 2)
        cards = "{}{}".format(*rng.sample(live, 2))
        term = rng.choice([high + high, high + low + "s", high + low + "o", cards, cards])
        terms.append(term + rng.choice(["", "", ":0.5", ":0.123456789", ":1e-9"]))
    return ",".join(terms)


def random_spot(rng, players):
    """A scenario small enough for the naive count, with every degree of symmetry between suits."""
    while True:
        ranks = rng.sample("23456789TJQKA", rng.randint(4, 7))
        deck = pr.Deck.from_ranks("".join(ranks))
        # Cards from few suits leave the others interchangeable, and make flushes likely.
        suits = rng.sample(range(4), rng.randint(1, 4))
        pool = [card for card in deck if card.suit in suits]
        rng.shuffle(pool)
        board = pool[: rng.randint(0, 5)]
        dead = pool[len(board) : len(board) + rng.choice([0, 0, 1, 2, 4])]
        live = [card for card in deck if card not in board + dead]
        if len(live) + len(board) < 2 * players + 5:
            continue
        ranges = [random_range(rng, ranks, live) for _ in range(players)]
        most = 4000 // comb(len(live) - 2 * players, 5 - len(board))
        found = itertools.islice(deals([pr.Range(each) for each in ranges], set(live)), most + 1)
        if 0 < sum(1 for _ in found) <= most:
            return ranges, {"board": board, "dead": dead, "deck": deck}


def assert_matches_naive(players, **options):
    result = pr.equity(players, categories=True, **options)
    for ours, naive in zip(as_chances(result), naive_equity(players, **options), strict=True):
        assert ours == pytest.approx(naive, rel=1e-9, abs=0)
    assert pr.equity(players, **options).equities == pytest.approx(result.equities, rel=1e-12)


@pytest.mark.parametrize("seed", range(60))
@pytest.mark.parametrize("method", ["match-ups", "sweep"])
def test_both_heads_up_methods_match_a_naive_count(seed, method, monkeypatch):
    class Biased:
        def __getattr__(self, name):
            return getattr(lib, name)

        def pr_deals_seconds(self, scenario):
            return 0.05 if method == "match-ups" else 1

        def pr_duel_seconds(self, scenario):
            return 0.07

    monkeypatch.setattr("pokerrules._native.equity.lib", Biased())
    players, options = random_spot(random.Random(seed), 2)
    assert_matches_naive(players, **options)


@pytest.mark.parametrize("seed", range(60))
def test_multi_way_ranges_match_a_naive_count(seed):
    players, options = random_spot(random.Random(seed), 3 + seed % 3)
    assert_matches_naive(players, **options)


@pytest.mark.parametrize(
    ("players", "options"),
    [
        # Only swapping both pairs of suits at once leaves these alone.
        (["AsKh,AdKc", "QsJh,QdJc"], {"deck": pr.ROYAL_DECK}),
        (["AsKs,AhKh:0.5", "QQ", "JTs"], {"deck": pr.ROYAL_DECK, "dead": "Tc Td"}),
        # Straight flushes, full houses against flushes, and a board that plays.
        (["9s8s", "As2s", "7h7d", "Kh2d"], {"board": "7s6s"}),
        (["2s3d", "AhAd", "JJ"], {"board": "AsKsQs9s"}),
        # All but one part in 10^12 of the weight is blocked.
        (["AsAh,KK:1e-12", "AsAh,QQ:1e-12,AKs:1e-12"], {"board": "2s7s9h"}),
        ([*HANDS, "AhAc", "8d8s", "5h4h", "KK"], {"board": "3h6h"}),
    ],
)
def test_awkward_spots_match_a_naive_count(players, options):
    assert_matches_naive(players, **options)


def test_on_the_royal_deck_a_range_means_the_hands_that_the_deck_has():
    royal = {"deck": pr.ROYAL_DECK, "categories": True}
    assert pr.equity(["22+,A2s+", "K2o+"], **royal) == pr.equity(["TT+,ATs+", "KTo+"], **royal)


def test_a_player_is_a_range_or_its_text_or_two_cards_in_any_form():
    expected = pr.equity(["AsKs", "QQ+"], board="2c 7d 9h")
    for hand in ("as, K♠", ["As", 47], pr.parse_cards("KsAs"), np.array([51, 47]), iter([51, 47])):
        assert pr.equity((hand, pr.Range("QQ+")), board=[0, "7d", pr.Card("9h")]) == expected


def test_a_result_is_an_immutable_value():
    result = pr.equity(HANDS[:2], board="2c 7d 9h", categories=True)
    assert pickle.loads(pickle.dumps(result)) in {result}
    with pytest.raises(AttributeError):
        result.equities = ()
    with pytest.raises(TypeError):
        result.categories[0][pr.Category.PAIR] = 1


@pytest.mark.parametrize("trials", [None, 100])
@pytest.mark.parametrize(
    ("players", "options", "message"),
    [
        (["AsKs", "AsQd"], {}, "As is used twice"),
        (["AsKs", "QQ"], {"board": "Ks 2c 3c"}, "Ks is used twice"),
        (["AA", "QQ"], {"board": "Ks 2c 3c", "dead": "2c"}, "2c is used twice"),
        (["2s2d", "QQ"], {"deck": pr.ROYAL_DECK}, "2s is not in the deck"),
        (["AA", "QQ"], {"board": "2c 3c 4c 5c 6c 7c"}, "at most 5"),
        (["AA", "QQ+,AZ"], {}, "position 5"),
        (["AA", "As"], {}, "position 1"),
        (["AA", ["Ks", "Qs", "Js"]], {}, "two cards, not 3"),
        (["KK", "AA"], {"board": "As Ah", "dead": "Ad"}, r"no hand for players\[1\].*'AA'"),
        (["22-99", "AA"], {"deck": pr.ROYAL_DECK}, r"no hand for players\[0\]"),
        (["AsKs", "AhKh", "AdKd", "AA"], {}, r"no hand for players\[3\]"),
        (["random"] * 8, {"deck": pr.ROYAL_DECK}, "need 21 cards, but only 20"),
        (["AA"] * 3, {}, "cannot be dealt together"),
        (["A2+"] * 5 + ["random"] * 5, {}, "cannot be dealt together"),
        (["A2+,K2+"] * 9 + ["random"], {}, "cannot be dealt together"),
        # Twenty cards for ten players, but each suit has an odd one over.
        (["ATs+,KTs+,QTs+,JTs"] * 9, {}, "cannot be dealt together"),
    ],
)
def test_what_cannot_be_dealt_is_refused(players, options, message, trials):
    with pytest.raises(pr.CardError, match=message):
        pr.equity(players, trials=trials, **options)


def test_ranges_are_refused_just_when_a_search_finds_no_deal():
    rng = random.Random(1)
    outcomes = []
    for _ in range(300):
        count = rng.randint(2, 7)
        cards = rng.sample(pr.STANDARD_DECK.cards[5:], 2 * count + rng.randint(0, 1))
        hands = ["{}{}".format(*hand) for hand in itertools.combinations(cards, 2)]
        players = [pr.Range(",".join(rng.sample(hands, 2 + count // 2))) for _ in range(count)]
        try:
            dealt = bool(pr.equity(players, board=range(5)))
        except pr.CardError:
            dealt = False
        assert dealt == any(deals(players, set(cards)))
        outcomes.append(dealt)
    assert 50 < sum(outcomes) < 250


@pytest.mark.parametrize(
    ("players", "options", "error"),
    [
        ("AsKs", {}, TypeError),
        ({"AA", "KK"}, {}, TypeError),
        (["AA", None], {}, TypeError),
        (["AA", b"KK"], {}, TypeError),
        (["AA"], {}, pr.RulesError),
        (["random"] * 11, {"trials": 1}, pr.LimitError),
        (itertools.repeat("random"), {}, pr.LimitError),
        (NARROW, {"deck": "TJQKA"}, TypeError),
        (NARROW, {"categories": "yes"}, TypeError),
        (NARROW, {"progress": True}, TypeError),
        (NARROW, {"threads": 0}, pr.PokerError),
        (NARROW, {"trials": 1e6}, TypeError),
        (NARROW, {"trials": True}, TypeError),
        (NARROW, {"trials": 0}, pr.RulesError),
        (NARROW, {"trials": 10**12 + 1}, pr.LimitError),
        (NARROW, {"trials": 1, "seed": True}, TypeError),
        (NARROW, {"trials": 1, "seed": 2**512}, pr.LimitError),
    ],
)
def test_bad_arguments_are_refused(players, options, error):
    with pytest.raises(error):
        pr.equity(players, **options)


@pytest.mark.parametrize(
    ("players", "options"),
    [
        (["random"] * 3, {}),
        ([*WIDE, WIDE[0]], {}),
        (["random"] * 10, {"board": "2c 7d 9h 3s 4s"}),
        (["TT+"] * 10, {}),
        (["random"] * 6, {"deck": pr.ROYAL_DECK}),
    ],
)
def test_exact_work_of_minutes_is_refused_before_it_starts(players, options):
    with pytest.raises(pr.LimitError, match="pass trials="):
        pr.equity(players, progress=lambda done, total: pytest.fail("it started"), **options)


def test_identical_ranges_share_equally_however_the_deals_are_sliced():
    result = pr.equity(["JJ+,AK:0.3"] * 4, board="2c 7c 9c", threads=2)
    assert result.equities == pytest.approx([0.25] * 4, abs=1e-12)


@pytest.mark.parametrize(
    ("players", "options"),
    [
        (["22+:0.3,AK", "random:0.7,A2s+"], {"board": "2c 7d"}),
        (["QQ+:0.3,AK", "99-JJ:0.7,AQs", "22+"], {"board": "2c 7d 9h"}),
        (["QQ+:0.3,AK", "random", "7c6c"], {"trials": 1_000_001, "seed": 5}),
    ],
)
def test_threads_change_nothing_and_progress_comes_on_the_calling_thread(players, options):
    calls = []

    def note(done, total):
        calls.append((done, total, threading.get_ident()))

    alone = pr.equity(players, categories=True, **options)
    assert pr.equity(players, categories=True, threads=3, progress=note, **options) == alone
    assert len(calls) > 1
    assert calls == [(done + 1, len(calls), threading.get_ident()) for done in range(len(calls))]


def test_no_call_depends_on_another():
    def run(name):
        players, board, _ = SCENARIOS[name]
        return pr.equity(players, board=board), pr.equity(players, trials=5000, seed=1)

    names = ["heads-up", "six-way", "wide flop"]
    expected = [run(name) for name in names]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(run, names * 8)) == expected * 8


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize(
    ("players", "options"),
    [
        (["random", "random"], {"dead": "2c 3d 4h"}),
        (["AsKs", "22+", "random"], {"dead": "2c 3d"}),
        (HANDS, {"trials": 10**12}),
        (["TT+"] * 10, {"trials": 10**12}),
    ],
)
def test_long_work_stops_at_ctrl_c(players, options, threads):
    ctrl_c = threading.Timer(0.1, signal.raise_signal, [signal.SIGINT])
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    start = time.process_time()
    ctrl_c.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            pr.equity(players, threads=threads, **options)
    finally:
        ctrl_c.cancel()
        signal.signal(signal.SIGINT, handler)
    assert time.process_time() - start < 3


def test_an_array_with_a_row_for_each_player_is_read():
    assert pr.equity(np.array([[51, 47], [41, 42]])) == pr.equity(["AsKs", "QdQh"])
    assert pr.equity(np.array(["AsKs", "QQ"])) == pr.equity(["AsKs", "QQ"])


@pytest.mark.parametrize(
    ("players", "reason"),
    [
        (np.zeros((2, 2, 2), int), "1 or 2 dimensions, not 3"),
        (np.array(5), "1 or 2 dimensions, not 0"),
        (np.array([51, 47]), "each player must be two cards"),
        ([np.array([[51, 47], [41, 42]]), "QQ"], "one row of two cards, not an array of 2"),
        (memoryview(np.array([[51, 47], [41, 42]])), "not memoryview"),
    ],
)
def test_an_array_of_another_shape_is_refused_in_plain_words(players, reason):
    with pytest.raises(TypeError, match=reason):
        pr.equity(players)


@pytest.mark.parametrize("deck", [pr.STANDARD_DECK, pr.ROYAL_DECK])
@pytest.mark.parametrize("board_size", [3, 4, 5])
@pytest.mark.parametrize("count", [2, 3, 6])
def test_known_hands_after_the_flop_match_the_naive_count(deck, board_size, count):
    cards = [str(card) for card in Random(count + board_size).sample(deck.cards, 2 * count + 6)]
    players = ["".join(cards[6 + 2 * seat : 8 + 2 * seat]) for seat in range(count)]
    known = {"board": cards[:board_size], "dead": cards[5:6], "deck": deck}
    result, expected = pr.equity(players, **known), naive_equity(players, **known)
    for key, found in (("equity", result.equities), ("win", result.wins), ("tie", result.ties)):
        assert found == pytest.approx([player[key] for player in expected], abs=1e-12)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"board": "As Jd Td"}, "As is used twice"),
        ({"board": "Js Jd 9d"}, "9d is not in the deck"),
        ({"board": "Js Jd Td", "dead": "Ac Ad Ah Kc Kd Kh Qc Qs Jc Jh Tc Th"}, "need 9 cards"),
    ],
)
def test_known_hands_that_cannot_be_dealt_are_refused(options, message):
    with pytest.raises(pr.CardError, match=message):
        pr.equity(["AsKs", "QdQh"], deck="royal", **options)
