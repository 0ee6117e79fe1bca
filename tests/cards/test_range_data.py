"""Ranges as data: weights, algebra, the best hands, and the picture."""

import pickle
import subprocess
import sys
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest

import pokerrules as pr
from pokerrules import Range

HOLES = list(combinations(range(52), 2))


def some_range(seed):
    random = np.random.default_rng(seed)
    return Range.from_weights(random.random(1326) * (random.random(1326) < 0.6))


def test_weights_follow_the_order_of_combinations():
    hands = Range("QQ+,AKs:0.3,7h2c:0.000000000001")
    assert hands.weights.tolist() == [hands.weight(hole) for hole in HOLES]
    hands.weights[:] = 0
    assert hands.weights.any()


@pytest.mark.parametrize("hands", [some_range(1), Range.top(0.15), Range("AA") & Range("KK")])
def test_a_range_comes_back_from_its_weights_its_text_and_its_pickle(hands):
    assert Range.from_weights(hands.weights) == Range.from_weights(list(hands.weights)) == hands
    assert Range(str(hands)) == pickle.loads(pickle.dumps(hands)) == hands


def test_weights_may_be_of_any_real_type():
    for kind in (bool, np.uint8, np.float16, np.float32):
        assert Range.from_weights(Range("AK").weights.astype(kind)) == Range("AK")
    assert not Range.from_weights([1e-13] * 1326)


@pytest.mark.parametrize(
    ("weights", "error", "reason"),
    [
        ([1] * 169, pr.CardError, r"shape \(1326,\), not \(169,\)"),
        ([1] * 1325 + [1.5], pr.CardError, r"weights\[1325\], for AsAh, must be from 0 to 1"),
        ([-0.1] * 1326, pr.CardError, "not -0.1"),
        ([np.nan] * 1326, pr.CardError, "not nan"),
        ("AA", TypeError, "numbers"),
        ([None] * 1326, TypeError, "must hold floats, ints or bools, not object"),
        (np.ma.ones(1326), TypeError, "masked"),
    ],
)
def test_bad_weights_are_refused(weights, error, reason):
    with pytest.raises(error, match=reason):
        Range.from_weights(weights)


def test_algebra():
    a, b = some_range(1), some_range(2)
    assert ((a | b).weights == np.maximum(a.weights, b.weights)).all()
    assert ((a & b).weights == np.minimum(a.weights, b.weights)).all()
    assert (a - b).weights == pytest.approx(np.maximum(a.weights - b.weights, 0), abs=1e-15)
    assert Range("TT+") - Range("QQ,JJ:0.25") == Range("KK+,TT,JJ:0.75")
    with pytest.raises(TypeError, match="unsupported operand"):
        a | "AA"


def test_an_empty_range():
    empty = Range("AA") - Range("KK+")
    assert (str(empty), len(empty), list(empty), bool(empty)) == ("none", 0, [], False)
    with pytest.raises(pr.CardError, match=r"no hand for players\[1\]"):
        pr.equity(["AsKs", empty])
    with pytest.raises(pr.CardError):
        Range("AA").weight("none")


def test_top_takes_hands_in_the_order_of_their_equity_against_a_random_hand():
    equities = pr.equity_by_hand("random", threads=2)
    assert (equities.max(), equities.min()) == pytest.approx((0.852, 0.323), abs=5e-4)  # AA, 32o
    assert len(set(equities)) == 169
    held = 0
    for least in sorted(set(equities), reverse=True):
        expected = equities >= least
        assert ((Range.top((held + 0.5) / 1326).weights == 1) == expected).all()
        held = expected.sum()
        assert len(Range.top(held / 1326)) == held
    assert (Range.top(0), Range.top(1)) == (Range("none"), Range("random"))


@pytest.mark.parametrize(
    ("share", "error"),
    [(15, pr.RulesError), (-0.1, pr.RulesError), (np.nan, pr.RulesError), ("15%", TypeError)],
)
def test_top_refuses_what_is_no_share(share, error):
    with pytest.raises(error, match="share must be"):
        Range.top(share)


def test_a_notebook_shows_the_usual_grid():
    table = ElementTree.fromstring(Range("AA,AKs:0.5,3s2h")._repr_html_())
    grid = [[cell.get("title") for cell in row] for row in table.iter("tr")]
    assert [len(row) for row in grid] == [13] * 13
    assert [row[:2] for row in grid[:2]] == [["AA: 100%", "AKs: 50%"], ["AKo: 0%", "KK: 0%"]]
    assert grid[12][11] == "32o: 8.3%"
    assert table.find("caption").text == "9 of 1,326 hands (0.7%)"


def test_numpy_is_loaded_only_for_an_array():
    program = """
import sys, pokerrules as pr
hands = pr.Range.top(0.1) | pr.Range("76s")
hands._repr_html_(), pr.equity(["AsKs", "random"], board="2c 7d 9h")
print("numpy" in sys.modules, hands.weights.shape)
"""
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert run.stdout == "False (1326,)\n", run.stderr
