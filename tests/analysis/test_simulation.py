import math
import os
import pickle
import re
import threading
from concurrent.futures import CancelledError, ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from decimal import Decimal
from hashlib import shake_256
from multiprocessing import get_context

import pytest

import pokerrules as pr
from pokerrules.house import HouseGame, Paytable, Qualifier, Street, Wager
from pokerrules.variants import CASINO_HOLDEM, ROYAL_HOLDEM, TEXAS_HOLDEM
from tests.analysis.policies import DiesOnce, at_random, first_choice


def royal(policy=at_random, **options):
    return pr.simulate(ROYAL_HOLDEM, [policy] * 2, rounds=3500, stacks=20, seed=1, **options)


@pytest.fixture(scope="module")
def alone():
    return royal()


def test_always_folding_loses_exactly_the_stakes():
    stakes = [{"ante": "2.50"}, {"ante": 1, "aa": 3}]
    result = pr.simulate(CASINO_HOLDEM, [first_choice] * 2, rounds=10, stakes=stakes)
    assert [(s.total, s.mean, s.interval) for s in result.seats] == [
        (Decimal(-25), -2.5, (-2.5, -2.5)),
        (Decimal(-40), -4, (-4, -4)),
    ]


def test_a_stack_is_100_big_blinds_by_default():
    def play(**options):
        return pr.simulate(TEXAS_HOLDEM, [at_random] * 2, rounds=40, seed=1, **options)

    assert play() == play(stacks=200) != play(stacks=199)


def test_the_button_moves_and_the_interval_is_the_normal_one():
    # The button folds its small blind, so seat 0 gets -1, +1, -1, +1, -1.
    result = pr.simulate(TEXAS_HOLDEM, [first_choice] * 2, rounds=5, stacks=[50, 70])
    first, second = result.seats
    deviation = math.sqrt((3 * 0.8**2 + 2 * 1.2**2) / 4)
    margin = 1.959964 * deviation / math.sqrt(5)
    assert (first.total, second.total, first.mean) == (-1, 1, -0.2)
    assert first.standard_deviation == pytest.approx(deviation)
    assert first.interval == pytest.approx((-0.2 - margin, -0.2 + margin))
    assert "seat 1: +0.2000" in str(result)
    assert pickle.loads(pickle.dumps(result)) == result


def test_best_play_lands_on_the_exact_value_and_a_wrong_policy_does_not():
    game = HouseGame(
        deck=pr.ROYAL_DECK,
        qualifier=Qualifier("aces up"),
        wagers=[Wager("ante", on_win=Paytable({"four of a kind": 2}, otherwise=1))],
        play=Wager("call", unqualified="push"),
        streets=[Street("flop", board=3, choices=["fold", "bet 2x"]), Street("river", board=2)],
    )
    exact = pr.analyze(game, stakes={"ante": 1}).ev
    options = {"rounds": 12_000, "stakes": {"ante": 1}, "seed": 1, "confidence": 0.999}
    low, high = pr.simulate(game, pr.BestPlay(game), **options).seats[0].interval
    assert low < exact < high
    assert pr.simulate(game, at_random, **options).seats[0].interval[1] < exact


def test_an_unseeded_run_can_be_repeated_from_its_seed():
    options = {"rounds": 200, "stakes": {"ante": 1}}
    first = pr.simulate(CASINO_HOLDEM, at_random, **options)
    assert pr.simulate(CASINO_HOLDEM, at_random, seed=first.seed, **options) == first
    assert pr.simulate(CASINO_HOLDEM, at_random, **options).seed != first.seed


def test_a_seed_keeps_its_deals_and_shards_do_not_repeat_them():
    def draw(seed, number):  # a number below 2**256, as the manual defines the stream
        block = shake_256(f"pokerrules/1/{seed}/{number}".encode()).digest(41)
        return int.from_bytes(block, "big") % 2**256

    deals = []

    def watch(view, rng):
        deals.append(view.hole + view.board)
        return "fold"

    pr.simulate(CASINO_HOLDEM, watch, rounds=2500, stakes={"ante": 1}, seed=1)
    assert len(set(deals)) == 2500
    # Round 2,005 is in shard 2, whose stream first seeds the one policy.
    view = CASINO_HOLDEM.deal({"ante": 1}, seed=draw(draw(1, 2), 1 + 5)).view(0)
    assert deals[2005] == view.hole + view.board


def test_one_seed_gives_one_result_on_threads_and_processes(alone):
    with ThreadPoolExecutor(3) as threads:
        assert royal(executor=threads) == alone
    with ProcessPoolExecutor(2, get_context("spawn")) as processes:
        assert royal(executor=processes) == alone


@pytest.mark.skipif(
    os.name == "nt" and "WINEPREFIX" in os.environ,
    reason="Dask waits for ever for the coarse clock of Windows, and Wine's clock is finer",
)
def test_dask_gives_the_same_result_though_a_worker_is_lost(alone, tmp_path):
    distributed = pytest.importorskip("distributed", reason="Dask is an optional extra")
    marker = tmp_path / "died"
    cluster = distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        local_directory=tmp_path,
    )
    with cluster, distributed.Client(cluster) as client:
        assert royal(DiesOnce(marker), executor=client.get_executor()) == alone
        assert marker.exists()
        assert royal(executor=client.get_executor()) == alone


def test_a_process_pool_that_loses_a_worker_fails_and_reports_no_partial_result(tmp_path):
    with ProcessPoolExecutor(1, get_context("spawn")) as pool, pytest.raises(BrokenProcessPool):
        royal(DiesOnce(tmp_path / "died"), executor=pool)


def test_progress_counts_rounds_and_an_interrupt_cancels_the_rest():
    seen, calls = [], []

    def counted(view, rng):
        calls.append(1)
        return "fold"

    def interrupt(done, total):
        seen.append((done, total))
        raise KeyboardInterrupt

    with ThreadPoolExecutor(1) as pool, pytest.raises(KeyboardInterrupt):
        pr.simulate(
            TEXAS_HOLDEM, [counted] * 2, rounds=10**9, stacks=9, executor=pool, progress=interrupt
        )
    assert seen == [(1000, 10**9)]
    assert len(calls) < 100_000


@pytest.mark.parametrize("rounds", [20_000, 10**9], ids=["all submitted", "more to submit"])
@pytest.mark.parametrize("kind", ["threads", "processes"])
def test_a_pool_that_shuts_down_and_cancels_ends_the_run(kind, rounds):
    spawn = get_context("spawn")
    pool = ThreadPoolExecutor(1) if kind == "threads" else ProcessPoolExecutor(1, spawn)
    errors = []

    def shut_down(done, total):
        pool.shutdown(wait=False, cancel_futures=True)

    def run():
        options = {"rounds": rounds, "stacks": 9, "executor": pool, "progress": shut_down}
        try:
            pr.simulate(TEXAS_HOLDEM, [first_choice] * 2, **options)
        except Exception as error:
            errors.append(type(error))

    thread = threading.Thread(target=run, daemon=True)  # so that a hang fails the test
    thread.start()
    thread.join(30)
    assert errors == [CancelledError]


def test_a_pool_that_is_already_shut_down_gives_its_own_error():
    pool = ThreadPoolExecutor(1)
    pool.shutdown()
    with pytest.raises(RuntimeError, match="after shutdown"):
        royal(executor=pool)


def test_an_error_in_an_unseeded_run_gives_the_seed_that_repeats_it():
    def dislikes_pairs(view, rng):
        if view.hole[0].rank == view.hole[1].rank:
            raise LookupError(view.hole + view.board)
        return "fold"

    options = {"rounds": 1000, "stakes": {"ante": 1}}
    with pytest.raises(LookupError) as first:
        pr.simulate(CASINO_HOLDEM, dislikes_pairs, **options)
    place, advice = first.value.__notes__
    seed = int(re.search(r"seed=(\d+)", advice)[1])
    with pytest.raises(LookupError) as again:
        pr.simulate(CASINO_HOLDEM, dislikes_pairs, seed=seed, **options)
    assert (again.value.args, again.value.__notes__) == (first.value.args, [place])


def test_an_illegal_choice_names_the_seat_and_the_round():
    with pytest.raises(pr.IllegalAction) as error:
        royal(lambda view, rng: "check")
    assert error.value.__notes__ == ["from seat 0's policy, in round 1"]


@pytest.mark.parametrize(
    ("changes", "error", "reason"),
    [
        ({"game": CASINO_HOLDEM, "stacks": None}, pr.RulesError, "stakes= for a house game"),
        ({"stakes": {"ante": 1}}, pr.RulesError, "not both"),
        ({"stacks": [10]}, pr.RulesError, "each of the 2 policies"),
        ({"stacks": 10.5}, TypeError, "a stack"),
        ({"policies": [at_random] * 7}, pr.RulesError, "at most 6 players"),
        ({"policies": ["fold"] * 2}, TypeError, "callable"),
        ({"rounds": 1}, pr.RulesError, "at least 2"),
        ({"confidence": 95.0}, pr.RulesError, "between 0 and 1"),
        ({"executor": 4}, TypeError, "Executor"),
        ({"game": "royal-holdem"}, TypeError, "PokerGame"),
    ],
)
def test_bad_arguments_are_refused(changes, error, reason):
    arguments = {"game": ROYAL_HOLDEM, "policies": [at_random] * 2, "rounds": 10, "stacks": 10}
    with pytest.raises(error, match=reason):
        pr.simulate(**arguments | changes)
