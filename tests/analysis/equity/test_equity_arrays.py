"""Equity as arrays, against a reference that ranks every deal."""

import signal
import threading
import time
from functools import cache
from itertools import combinations
from math import isnan

import numpy as np
import pytest

import pokerrules as pr

HOLES = np.array(list(combinations(range(52), 2)))
HOLDS = np.array([np.isin(HOLES, card).any(axis=1) for card in range(52)])
UNEVEN = pr.Range.from_weights(np.random.default_rng(1).integers(0, 5, 1326) / 4)
RANGES = ["random", "QQ+,AK:0.5,76s:0.25", "AsKs,7h7c:0.5", UNEVEN]
RIVERS = ["2c7d9hKs3h", "2h7h9hKs3d", "2h7h9hKhKd", "5h6h7h8h9h", "9c9d9h9s2c", "7c7d7h2c2d"]
TURNS = ["2c7d9hKs", "As7s9sTd", "5h6h7h8h", "7c7d7h2c"]


@cache
def naive_run_outs(hole, board, against):
    """For each run-out, the weight of its deals and the hole's points, both in quarters."""
    quarters = (4 * pr.Range(against).weights).astype(int)
    known = [*hole, *board]
    found = []
    for rest in combinations(set(range(52)) - set(known), 5 - len(board)):
        free = (quarters > 0) & ~HOLDS[[*known, *rest]].any(axis=0)
        full = np.tile([*board, *rest], (free.sum(), 1))
        mine = int(pr.evaluate([*hole, *board, *rest]))
        theirs = pr.evaluate_many(np.hstack([HOLES[free], full])).astype(int)
        found.append((quarters[free].sum(), quarters[free] @ (1 + np.sign(mine - theirs))))
    return np.array(found).T


def naive_equity(hole, board, against):
    if set(hole) & set(board):
        return np.nan
    deals, points = naive_run_outs(tuple(hole), tuple(board), against).sum(axis=1)
    return points / (2 * deals) if deals else np.nan


def naive_histogram(hole, board, against, bins):
    histogram = np.zeros(bins)
    for deals, points in naive_run_outs(tuple(hole), tuple(board), against).T:
        if deals:
            histogram[min(points * bins // (2 * deals), bins - 1)] += deals
    return histogram / histogram.sum() if histogram.any() else histogram * np.nan


def deal(count, board_size, seed=1):
    cards = np.random.default_rng(seed).permuted(np.tile(np.arange(52), (count, 1)), axis=1)
    return cards[:, :2], cards[:, 2 : 2 + board_size]


def assert_close(found, expected):
    np.testing.assert_allclose(found, expected, rtol=0, atol=1e-12)


@pytest.mark.parametrize("against", RANGES, ids=range(len(RANGES)))
@pytest.mark.parametrize("board", RIVERS + TURNS)
def test_by_hand_equals_the_reference(board, against):
    board = pr.parse_cards(board)
    found = pr.equity_by_hand(against, board=board)
    picked = np.random.default_rng(sum(board)).choice(1326, 30 if len(board) == 5 else 3)
    assert_close(found[picked], [naive_equity(HOLES[each], board, against) for each in picked])


@pytest.mark.parametrize(("board_size", "count"), [(5, 150), (4, 4), (3, 1)])
@pytest.mark.parametrize("against", RANGES, ids=range(len(RANGES)))
def test_many_equals_the_reference(against, board_size, count):
    holes, boards = deal(count, board_size)
    rows = list(zip(holes, boards, strict=True))
    found = pr.equity_many(holes, boards, against=against)
    assert_close(found, [naive_equity(*row, against) for row in rows])
    found = pr.equity_many(holes, boards, against=against, bins=10)
    assert_close(found, [naive_histogram(*row, against, 10) for row in rows])


@pytest.mark.parametrize("bins", [None, 1, 50])
@pytest.mark.parametrize("against", RANGES, ids=range(len(RANGES)))
@pytest.mark.parametrize("board", [*RIVERS, *TURNS, "2c7c9c"])
def test_rows_that_share_a_board_get_what_they_would_get_alone(board, against, bins):
    board = pr.parse_cards(board)
    holes = HOLES[~np.isin(HOLES, board).any(axis=1)].repeat(2, axis=0)
    boards = np.tile(board, (len(holes), 1))
    together = pr.equity_many(holes, boards, against=against, bins=bins)
    # Parts that are too small to be worth playing together.
    for first in range(0, len(holes), {5: 120, 4: 400, 3: 1200}[len(board)]):
        part = slice(first, first + 10, 2)
        alone = pr.equity_many(holes[part], boards[part], against=against, bins=bins)
        np.testing.assert_array_equal(together[part], alone)


def test_shared_boards_and_single_ones_mix_on_any_number_of_threads():
    holes, boards = deal(3000, 4)
    for shared in (boards[0].copy(), boards[1].copy()):
        fits = ~np.isin(holes, shared).any(axis=1) & (np.arange(3000) % 7 == shared[0] % 7)
        boards[fits] = shared
    found = pr.equity_many(holes, boards)
    np.testing.assert_array_equal(found, pr.equity_many(holes, boards, threads=3))
    rows = zip(holes, boards, strict=True)
    assert_close(found, [pr.equity([hole, "random"], board=at).equities[0] for hole, at in rows])


@pytest.mark.parametrize(
    ("against", "board", "dead"),
    [
        ("QQ+,AK", "", ""),
        ("AsKs,AhKh,22:0.3", "2c", "3d"),
        ("QQ+,AK", "2c 7d 9h", ""),
        ("random", "2c 7c 9c", "As Ah"),
        ("AsKs,random:0.000000000001", "2c 7d 9h", ""),
    ],
)
def test_by_hand_agrees_with_equity(against, board, dead):
    found = pr.equity_by_hand(against, board=board, dead=dead, threads=2)
    for index in (300, 777, 1324, 1325):
        hole = HOLES[index]
        if set(hole) & set(pr.parse_cards(board + dead)):
            assert isnan(found[index])
        else:
            expected = pr.equity([hole, against], board=board, dead=dead).equities[0]
            assert_close(found[index], expected)


def test_many_before_the_flop():
    found = pr.equity_many(["AsKs", "7h2d"], against="QQ", threads=2)
    assert_close(found, [pr.equity([hole, "QQ"]).equities[0] for hole in ("AsKs", "7h2d")])


def test_a_hand_with_no_deal_has_no_equity():
    found = pr.equity_by_hand("AsKs", board="2c 7d 9h")
    assert (np.isnan(found) == np.isin(HOLES, pr.parse_cards("AsKs 2c 7d 9h")).any(axis=1)).all()
    assert np.isnan(pr.equity_by_hand("none", board="2c 7d 9h")).all()
    assert np.isnan(pr.equity_by_hand("random", dead=range(44))).all()
    assert np.isnan(pr.equity_many(["AsQd"], ["2c 7d 9h"], against="AsKs", bins=3)).all()


@pytest.mark.parametrize("board_size", [3, 4, 5])
def test_the_short_cut_against_random_gives_the_general_result(board_size):
    holes, boards = deal({3: 4, 4: 40, 5: 200}[board_size], board_size + 6)
    for index, (hole, cards) in enumerate(zip(holes, boards, strict=True)):
        players = [hole, "random"][:: 1 if index % 2 else -1]
        known = {"board": cards[:board_size], "dead": cards[board_size:][: index % 7]}
        general = pr.equity(players, **known, progress=lambda done, total: None)
        assert pr.equity(players, **known) == general


@pytest.mark.parametrize("board", RIVERS)
def test_every_hole_against_random_on_boards_with_flushes_and_pairs(board):
    expected = pr.equity_by_hand("random", board=board)
    live = ~np.isnan(expected)
    found = [pr.equity([hole, "random"], board=board).equities[0] for hole in HOLES[live].tolist()]
    assert_close(found, expected[live])


def test_the_short_cut_leaves_faults_to_be_reported():
    with pytest.raises(pr.CardError, match="As is used twice"):
        pr.equity(["AsKs", "random"], board="As 7d 9h 2c")
    with pytest.raises(pr.CardError, match="only 8 can be dealt"):
        pr.equity(["AsKs", "random"], board="Ah Ad Ac Kh", dead=range(44))


@pytest.mark.parametrize("call", [pr.equity_many, pr.canonical])
@pytest.mark.parametrize(
    ("holes", "boards", "error", "reason"),
    [
        (["AsKs", "AsQs"], ["2c3c4c", "As3c4c"], pr.CardError, "row 1: As appears twice"),
        (["AsKs", "AsXs"], None, pr.CardError, "row 1: .*Xs"),
        (np.array([[0, 1], [2, 256]]), None, pr.CardError, "row 1: .*256"),
        (np.array([[0, 1], [2, -1]], np.int8), None, pr.CardError, "row 1: .*-1"),
        (["AsKs", "As"], None, pr.CardError, "row 1 of holes must have two cards, not 1"),
        (["AsKs"] * 2, ["2c3c4c", "2c3c4c5c"], pr.CardError, "row 1 of boards has 4 cards"),
        (["AsKs"], np.array([[0, 1]]), pr.CardError, r"not the shape \(1, 2\)"),
        (["AsKs"], ["2c3c4c"] * 2, pr.CardError, "1 holes, but 2 boards"),
        (np.zeros((1, 2)), None, TypeError, "holes must hold integers"),
        ("AsKs", None, TypeError, "holes must be an array or a list of rows"),
        ([[0, True]], None, TypeError, "row 0"),
    ],
)
def test_bad_rows_are_named(call, holes, boards, error, reason):
    with pytest.raises(error, match=reason):
        call(holes, boards)


def test_bad_options_are_refused():
    with pytest.raises(pr.RulesError, match="bins must be at least 1"):
        pr.equity_many(["AsKs"], bins=0)
    with pytest.raises(pr.LimitError, match="bins must be at most 1,000"):
        pr.equity_many(["AsKs"], bins=1001)
    with pytest.raises(pr.CardError, match="2c is used twice"):
        pr.equity_by_hand("AA", board="2c 3c 4c", dead="2c")


def test_no_rows_give_no_results():
    assert pr.equity_many([], []).shape == pr.canonical([]).shape == (0,)
    assert pr.equity_many(np.empty((0, 2)), np.empty((0, 5)), bins=7).shape == (0, 7)


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("board_size", [0, 3])
def test_ctrl_c_stops_long_work(board_size, threads):
    holes, boards = deal(20_000, board_size)
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    ctrl_c = threading.Timer(0.1, signal.raise_signal, [signal.SIGINT])
    start = time.process_time()
    ctrl_c.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            pr.equity_many(holes, boards, against=UNEVEN, threads=threads)
    finally:
        ctrl_c.cancel()
        signal.signal(signal.SIGINT, handler)
    assert time.process_time() - start < 3
