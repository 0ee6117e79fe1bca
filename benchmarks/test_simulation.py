"""Batched simulation on one thread, with the solve included, in calls of pkrbot for each round."""

import pytest

import pokerrules as pr
from benchmarks.test_solver import forget, peer, within  # noqa: F401
from pokerrules import variants
from pokerrules.house import HouseGame, Jackpot, Paytable, SideBet
from pokerrules.storage.games import BUILT_IN

HOLDEM = variants.ULTIMATE_HOLDEM, variants.CASINO_HOLDEM
OTHERS = {g.name: g for g in BUILT_IN.values() if isinstance(g, HouseGame) and g not in HOLDEM}


def time_rounds(compare, peer, game, way, strategy, rounds, calls):  # noqa: F811
    def simulate():
        forget()
        return pr.simulate(game, strategy=strategy, rounds=rounds, seed=1, confidence=0.9999)

    work = f"simulate, {game.name}, {way}, {rounds // 10**6} M rounds"
    result = compare(work, simulate, peer, count=rounds, unit="rounds", rounds=1, **within(calls))
    low, high = result.seats[0].interval
    assert low < result.report.ev < high


@pytest.mark.parametrize(
    ("game", "strategy"),
    [
        (variants.ULTIMATE_HOLDEM, {"preflop": "check", "flop": "check", "river": "bet 1x"}),
        (variants.CASINO_HOLDEM, {"flop": "bet 2x"}),
    ],
)
def test_fixed_choices(compare, peer, game, strategy):  # noqa: F811
    time_rounds(compare, peer, game, "fixed choices", strategy, 50 * 10**6, 3)


@pytest.mark.parametrize("game", HOLDEM)
def test_best_play_in_holdem(compare, peer, game):  # noqa: F811
    time_rounds(compare, peer, game, "best play", {}, 20 * 10**6, 20)


@pytest.mark.parametrize("name", OTHERS)
def test_best_play_in_other_games(compare, peer, name):  # noqa: F811
    rounds = 10**7 if OTHERS[name].dealer_up else 5 * 10**6  # a face-up card makes the solve slow
    time_rounds(compare, peer, OTHERS[name], "best play", {}, rounds, 40)


@pytest.mark.parametrize("game", [variants.MISSISSIPPI_STUD, variants.JACKS_OR_BETTER])
def test_a_strategy_card(compare, peer, game):  # noqa: F811
    time_rounds(compare, peer, game, "a strategy card", pr.strategy_card(game), 5 * 10**6, 40)


def test_six_seats_that_often_share_a_jackpot(compare, peer):  # noqa: F811
    bet = SideBet("shared", Paytable({"pair": Jackpot("1%")}), reads="dealer")
    game, hands = variants.THREE_CARD_POKER.replace(side_bets=[bet]), 6 * 10**6
    money = {"stakes": {"ante": 1, "shared": 1}, "meters": {"shared": 500}}
    compare(
        "simulate, six seats that often share a jackpot",
        lambda: pr.simulate(game, strategy={}, rounds=hands // 6, seats=6, seed=1, **money),
        peer,
        count=hands,
        unit="hands",
        rounds=1,
        **within(40),
    )
