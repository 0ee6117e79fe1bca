import json

import pytest

import pokerrules as pr
from pokerrules import variants

TOP = ("--line", "royal=50", "--line", "straight flush=40..", "--line", "quads=..30")


def test_fit_prints_tables_and_saves_the_nearest(run):
    # Pennsylvania's table 50/40/30/8/6/5/3 has an edge of 1.9040%.
    out = run("fit", "ultimate-holdem", "trips", "--edge", "1.904%", *TOP, "--save", "new.toml").out
    rows = [" ".join(line.split()) for line in out.splitlines()]
    assert rows[1].startswith("House edge 1.9040%")
    assert rows[6].startswith("flush 6 to 1")
    saved = pr.load_game("new.toml").side_bets[0].paytable
    assert [odds for _, odds in saved.lines] == [50, 40, 30, 8, 6, 5, 3]


def test_fit_gives_json_in_the_order_of_the_games_ranking(run):
    out = run("fit", "three-card-poker", "pair plus", "--edge", "2.3167%", "--json").out
    first = json.loads(out)["fits"][0]
    assert first["house_edge"]["exact"] == "128/5525"  # 512 of 22,100
    assert list(first["lines"].values()) == ["40:1", "30:1", "6:1", "4:1", "1:1"]
    assert pr.from_json(json.dumps(first["game"])) == variants.THREE_CARD_POKER


def test_fit_takes_a_negative_edge_as_a_word_of_its_own(run):
    words = "fit", "three-card-poker", "pair plus"
    out = run(*words, "--edge", "-2%").out
    assert "nearest to -2%" in out
    assert out == run(*words, "--edge=-2%").out


def test_risk_prints_what_the_library_finds(run):
    words = "risk", "three-card-poker", "--stake", "10", "--rounds", "100", "--bankroll", "200"
    found = pr.risk(variants.THREE_CARD_POKER, stakes={"ante": 10}, rounds=100, bankroll=200)
    document = json.loads(run(*words, "--json").out)
    assert (document["ruin"], document["house_behind"]) == (found.ruin, found.house_behind)
    assert (document["max_liability"], document["house_ruin"]) == ("70.00", None)
    out = " ".join(run(*words, "--seats", "2", "--samples", "200", "--seed", "1").out.split())
    assert f"a given seat is ruined {found.ruin:.2%}" in out
    assert "95% interval" in out


@pytest.mark.parametrize(
    ("words", "error"),
    [
        ("fit ultimate-holdem trips --edge 90%", "cannot be reached"),
        ("fit ultimate-holdem trips --edge 5% --line flush", "such as flush=7"),
        ("fit ultimate-holdem trips --edge 5% --line flush=7 --line flush=6", "twice"),
        ("fit texas-holdem trips --edge 5%", "house"),
        ("risk ultimate-holdem --seats 9", "at most 6"),
    ],
)
def test_a_mistake_gets_one_line(run, words, error):
    result = run(*words.split())
    assert (result.status, result.out) == (1, "")
    assert error in result.err
