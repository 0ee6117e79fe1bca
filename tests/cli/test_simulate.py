"""The ``simulate`` command."""

import pytest

from pokerrules.poker import PokerGame
from pokerrules.storage.games import BUILT_IN


def test_simulate_gives_one_result_on_any_number_of_cores(run):
    command = "simulate", "small.toml", "--policy", "call", "--rounds", "1,200", "--seed", "5"
    alone = run(*command, "--stake", "ante=1", "--threads", "1", "--json").json
    assert run(*command, "--stake", "ante=1", "--threads", "2", "--json").json == alone
    assert alone["rounds"] == 1200
    assert alone["seats"][0]["mean"] == pytest.approx(float(alone["seats"][0]["total"]) / 1200)


def test_simulate_plays_duplicate_deals(run):
    command = "simulate", "royal-holdem", *["--policy", "call"] * 3, "--rounds", "10", "--duplicate"
    result = run(*command, "--json").json
    assert (result["rounds"], result["duplicate"]) == (12, True)
    assert [seat["interval"] for seat in result["seats"]] == [[0, 0]] * 3
    assert "12 duplicate rounds" in run(*command).out


def test_best_play_is_simulated_near_its_exact_value(run):
    seat = run(
        "simulate", "small.toml", "--stake", "1", "--rounds", "1000", "--seed", "1", "--json"
    )
    low, high = seat.json["seats"][0]["interval"]
    assert low < 381157363 / 105814800 < high


def test_the_simple_bot_beats_one_that_always_calls(run):
    bot, caller = run("simulate", "texas-holdem", "--rounds", "300", "--seed", "1", "--json").json[
        "seats"
    ]
    assert bot["interval"][0] > 0
    assert int(bot["total"]) == -int(caller["total"])


NAMES = [name for name, game in BUILT_IN.items() if isinstance(game, PokerGame)]


@pytest.mark.parametrize("name", NAMES)
def test_simulate_seats_every_bot_in_every_game(run, name):
    flags = ["--policy", "simple", "--policy", "call", "--policy", "random"]
    seats = run("simulate", name, *flags, "--rounds", "6", "--seed", "1", "--json").json["seats"]
    assert sum(int(seat["total"]) for seat in seats) == 0
