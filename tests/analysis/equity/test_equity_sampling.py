import statistics
from bisect import bisect_right
from collections import Counter
from hashlib import shake_256
from itertools import accumulate
from math import sqrt

import numpy as np
import pytest

import pokerrules as pr
from tests.analysis.equity.naive_equity import as_chances
from tests.analysis.equity.scenarios import HANDS, NARROW, WIDE

RIVER = "2c 5d 7h 8h 9h"


def assert_chance(sampled, exact, trials):
    """A share is from 0 to 1, so its variance is at most that of a coin with the same mean."""
    assert abs(sampled - exact) <= 4.5 * sqrt(exact * (1 - exact) / trials) + 2 / trials


@pytest.mark.parametrize(
    ("players", "options"),
    [
        (HANDS, {}),
        (NARROW, {}),
        (WIDE, {"board": "2c 7d 9h", "dead": "As Ad"}),
        (["random", "AKs,QQ:0.2", "random"], {"deck": pr.ROYAL_DECK, "board": "Ts Jh"}),
        # Redrawing only the later hand would give the first player aces half the time, not 1 in 7.
        (["AA,33", "AA"], {}),
        (["AA,KK:0.1,72s:0.01", "AK,AA:0.3", "KK+,AQs"], {"board": "7s 2s Qh"}),
        # From here on, independent draws almost never fit.
        (["QQ+,AK", "QQ+,AKs:0.3", "KK+,AQ", "QQ+,AK", "AK,KQ,AA", "QQ+,AQo"], {"board": RIVER}),
        (["AsAh,KsKh:1e-9,6c6d:3e-9", "AsAh,QQ:1e-9"], {"board": RIVER}),
        (["AsKs,AhKh:1e-5,T9s:1e-5", "AsKs,AA:1e-5", "AsKs,random:1e-8"], {"board": RIVER}),
        (["22+:1e-6,AA,KQs:2e-6"] * 3 + ["AK,JTs:1e-6"], {"board": RIVER}),
    ],
)
def test_sampling_agrees_with_the_exact_result(players, options):
    exact = pr.equity(players, categories=True, **options)
    sampled = pr.equity(players, categories=True, trials=200_000, seed=1, **options)
    for found, expected in zip(as_chances(sampled), as_chances(exact), strict=True):
        for key in expected:
            assert_chance(found[key], expected[key], sampled.trials)


@pytest.mark.parametrize(
    ("players", "deck"),
    [
        (["random"] * 7, pr.ROYAL_DECK),
        (["random"] * 10, pr.STANDARD_DECK),
        (["random,AA:0.5"] * 7, pr.ROYAL_DECK),
        (["TT+"] * 10, pr.STANDARD_DECK),
        (["TT+,AT+,KT+,QT+,JT"] * 10, pr.STANDARD_DECK),
        (["88+,ATs+,KQs,AQo+"] * 10, pr.STANDARD_DECK),
        (["A9s+,K9s+,Q9s+,J9s+,T9s"] * 10, pr.STANDARD_DECK),
        (["A2+,K2+"] * 8, pr.STANDARD_DECK),
        (["random:1e-9,AsKs"] * 5, pr.STANDARD_DECK),
    ],
)
def test_a_crowded_table_is_dealt_and_no_seat_is_favoured(players, deck):
    result = pr.equity(players, deck=deck, trials=10_000, seed=2)
    for share in result.equities:
        assert_chance(share, 1 / len(players), result.trials)


def test_ranges_that_no_method_can_draw_from_are_refused():
    # Ten players all but insist on nine hands, of more ranks and cards than a guide follows.
    wanted = "random:1e-12, 2c3d 4c5d 6c7d 8c9d TcJd QcKd Ac2h 3h4s 5h6s:0.5"
    with pytest.raises(pr.LimitError, match="no fair deal"):
        pr.equity([wanted] * 10, trials=10)


def test_the_standard_error_is_the_spread_of_repeated_samples():
    players = ["AK", "AK,QQ", "random"]  # many split pots, which narrow the spread
    results = [pr.equity(players, trials=2000, seed=seed) for seed in range(400)]
    for player in range(3):
        spread = statistics.stdev(result.equities[player] for result in results)
        reported = statistics.mean(result.standard_errors[player] for result in results)
        assert reported == pytest.approx(spread, rel=0.12)


def test_without_a_seed_each_sample_is_new():
    assert len({pr.equity(HANDS, trials=10_000) for _ in range(3)}) == 3


class DocumentedStream:
    """The generator of one block, written from the guide, over NumPy's SFC64."""

    def __init__(self, seed, block):
        texts = (b"pokerrules/1/%d/%d" % (seed, draw) for draw in range(2))
        keys = [int.from_bytes(shake_256(text).digest(17), "big") % 2**64 for text in texts]
        self.words = np.random.SFC64()
        state = {"state": np.array([*keys, block, 1], dtype=np.uint64)}
        self.words.state = {**self.words.state, "state": state}
        self.words.random_raw(20)

    def below(self, bound):
        while True:
            number, fraction = divmod((self.words.random_raw() >> 32) * bound, 2**32)
            if fraction >= 2**32 % bound:
                return number

    def pick(self, weights):
        if len(set(weights)) == 1:
            return self.below(len(weights))
        point = (self.words.random_raw() >> 11) / 2**53 * sum(weights)
        return bisect_right(list(accumulate(weights)), point)

    def shuffle(self, stub):
        for top in range(len(stub)):
            place = top + self.below(len(stub) - top)
            stub[top], stub[place] = stub[place], stub[top]
            yield stub[top]


@pytest.mark.parametrize("seed", [0, -7, 2**511])
def test_a_seed_gives_the_documented_deals(seed):
    known, board, trials = pr.parse_cards("7c 6c"), pr.parse_cards("Ac 2d"), 1500
    ranges = [pr.Range("QQ+,AK:0.25"), pr.Range("JJ+")]
    hands = [sorted(hand for hand in each if board[0] not in hand) for each in ranges]
    weights = [
        [4 * each.weight(hand) for hand in its] for each, its in zip(ranges, hands, strict=True)
    ]
    shares = []
    for trial in range(trials):
        if trial % 1024 == 0:
            stream = DocumentedStream(seed, trial // 1024)
            stub = [card for card in pr.STANDARD_DECK if card not in known + board]
        first = second = ()
        while len({*first, *second}) < 4:
            first, second = (hands[i][stream.pick(weights[i])] for i in range(2))
        cards = (card for card in stream.shuffle(stub) if card not in first + second)
        open_hand = (next(cards), next(cards))
        full_board = (*board, next(cards), next(cards), next(cards))
        ranks = [pr.evaluate(hand + full_board) for hand in (open_hand, first, known, second)]
        shares.append([(rank == max(ranks)) / ranks.count(max(ranks)) for rank in ranks])
    result = pr.equity(
        ["random", ranges[0], known, ranges[1]], board=board, trials=trials, seed=seed
    )
    for player, column in enumerate(zip(*shares, strict=True)):
        assert result.wins[player] == Counter(column)[1] / trials
        assert result.equities[player] == pytest.approx(statistics.mean(column), abs=1e-12)
        error = statistics.stdev(column) / sqrt(trials)
        assert result.standard_errors[player] == pytest.approx(error, abs=1e-12)


@pytest.mark.parametrize(
    ("players", "wins"),
    [
        (HANDS[:2], [1386, 1597]),
        (HANDS, [651, 675, 561, 526, 400, 167]),
        ([*WIDE, "random:0.5,AA", "random"], [946, 750, 580, 595]),
        (["88+,ATs+,KQs,AQo+:0.5"] * 10, [271, 279, 249, 299, 265, 278, 279, 275, 284, 265]),
        (["AsKs,AA:1e-7", "random:1e-9,AsKs", "AsKs,QQ+:1e-7"], [1277, 413, 1267]),
    ],
)
def test_seeds_give_what_they_gave_in_release_1_0(players, wins):
    """Recorded from this library, for each way of dealing. These numbers must never change."""
    result = pr.equity(players, trials=3000, seed=2026, threads=2)
    assert [round(chance * 3000) for chance in result.wins] == wins
    assert pr.equity(players, trials=3000, seed=2026, categories=True).wins == result.wins
