"""Batched simulations of every built-in house game agree with its exact figures and with Round."""

import os
from math import sqrt

import pytest

import pokerrules as pr
from pokerrules import variants
from pokerrules.house import HouseGame, Jackpot, Paytable, SideBet
from pokerrules.storage.games import BUILT_IN
from tests.analysis.replays import check_against_exact, replay

GAMES = {game.name: game for game in BUILT_IN.values() if isinstance(game, HouseGame)}
SURE = 0.9999


@pytest.mark.parametrize("name", GAMES)
def test_best_play_with_every_side_bet(name):
    game = GAMES[name]
    stakes = {each.name: 2 for each in (*game.wagers, *game.side_bets)}
    for seats in 1, game.capacity:
        options = {"rounds": 2 * 10**6 // seats, "seats": seats, "seed": 1, "confidence": SURE}
        check_against_exact(pr.simulate(game, strategy={}, stakes=stakes, **options))
    replay(game, {}, game.capacity, 200, stakes)


def test_a_cap_and_a_meter_and_the_other_side_bets():
    game = variants.ULTIMATE_HOLDEM.replace(max_payout=4000)
    bets = (
        variants.BAD_BEAT,
        variants.PROGRESSIVE,
        variants.HOLE_CARD_BONUS,
        variants.SIX_CARD_BONUS,
    )
    game = game.replace(side_bets=[*game.side_bets, *(bet.replace(capped=False) for bet in bets)])
    stakes = {"ante": 500, "trips": 100} | {bet.name: 1 for bet in bets}
    money = {"stakes": stakes, "meters": {"progressive": 100_000}}
    result = pr.simulate(game, strategy={}, rounds=10**6, seats=6, seed=1, confidence=SURE, **money)
    assert result.report.cap_cost > 0
    check_against_exact(result)
    replay(game, {}, 6, 500, **money)


def test_an_interval_allows_for_a_jackpot_that_never_came_up():
    bet = SideBet("j", Paytable({"mini royal": Jackpot("100%")}))
    game = variants.THREE_CARD_POKER.replace(side_bets=[bet])
    money = {"stakes": {"ante": 1, "j": 1}, "meters": {"j": 10_000}}
    runs = [
        pr.simulate(game, strategy={"deal": "bet 1x"}, rounds=2000, seats=6, seed=seed, **money)
        for seed in range(10)
    ]
    # A seat meets none of the 4 hands in 22,100 in 70% of these runs.
    seats, exact = [seat for run in runs for seat in run.seats], runs[0].report.ev
    assert sum(seat.standard_deviation < 10 for seat in seats) > 30
    assert sum(seat.interval[0] < exact < seat.interval[1] for seat in seats) >= 57
    least = 10_000 * sqrt(4 / 22_100 / 2000)
    assert min(seat.standard_error for seat in seats) == pytest.approx(least, rel=0.001)


@pytest.mark.skipif(
    os.name == "nt" and "WINEPREFIX" in os.environ,
    reason="Dask waits for ever for the coarse clock of Windows, and Wine's clock is finer",
)
def test_dask_gives_the_same_result(tmp_path):
    distributed = pytest.importorskip("distributed", reason="Dask is an optional extra")
    game = variants.THREE_CARD_POKER
    options = {
        "strategy": pr.strategy_card(game, lines=2),
        "rounds": 500_000,
        "seats": 6,
        "seed": 1,
    }
    cluster = distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=2,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        local_directory=tmp_path,
    )
    with cluster, distributed.Client(cluster) as client:
        shared_out = pr.simulate(game, **options, executor=client.get_executor())
    assert shared_out == pr.simulate(game, **options)
