"""The ``simulate`` command."""

import pytest

import pokerrules as pr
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


def test_a_strategy_is_played_at_a_full_table_beside_its_exact_figures(run):
    command = "simulate", "three-card-poker", "--seats", "6", "--rounds", "22100", "--seed", "1"
    result = run(*command, "--strategy", "deal=bet 1x", "--json").json
    assert [seat["policy"] for seat in result["seats"]] == ["given"] * 6
    best = result["lines"]["ante bonus"][0]
    # 48 of the 22,100 hands are straight flushes.
    assert (best["hand"], best["expected"]["value"]) == ("straight flush", 6 * 48)
    assert best["count"] == pytest.approx(6 * 48, abs=70)
    text = " ".join(run(*command, "--card-lines", "2").out.split())
    assert "5 card" in text
    assert "alone is -0.0337 Antes" in text
    assert "--seats is for a house game with no --policy" in run(*command, "--policy", "call").err


def test_the_sheet_shows_a_simulation_if_it_is_asked_for(run, tmp_path):
    sheet = tmp_path / "par.html"
    command = "analyze", "three-card-poker", "--simulate", "22100", "--seed", "7"
    assert "needs --html" in run(*command).err
    run(*command, "--html", str(sheet), "--card-lines", "0")
    options = {"card_lines": 0, "simulated_rounds": 22100, "seed": 7}
    for page in sheet.read_text("utf-8"), pr.par_sheet(pr.variants.THREE_CARD_POKER, **options):
        check = page.partition("Check by simulation")[2]
        assert "22,100 shuffled rounds at the stakes above, with best play and the seed 7" in check
        assert '<td class="n">48.0</td>' in check


def test_a_bad_seed_for_the_sheet_is_refused_before_any_solving():
    with pytest.raises(TypeError, match="seed must be an int"):
        pr.par_sheet(
            pr.variants.THREE_CARD_POKER,
            simulated_rounds=10,
            seed="7",
            progress=lambda *_: pytest.fail("it began to solve"),
        )


def test_means_are_printed_with_enough_places_to_show_their_error():
    game = pr.variants.THREE_CARD_POKER.replace(unit="0.000001")
    run = pr.simulate(game, strategy={}, rounds=1000, stakes={"ante": "0.0001"}, seed=1)
    assert str(run).endswith("exact:  -0.0000034")  # an edge of 3.4%, and an error of 0.0000052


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
