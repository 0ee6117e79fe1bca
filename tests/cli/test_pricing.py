"""The ``analyze``, ``advise``, ``card``, ``fit`` and ``risk`` commands."""

import json
import re
from fractions import Fraction
from pathlib import Path

import pytest

import pokerrules as pr
from pokerrules import variants


def test_advise_matches_holdumb(run):
    result = run("advise", "ultimate-holdem", "As", "7c", "--board", "Kd 9h 5c 3s 2d", "--json")
    choices = [(each["action"], each["net"]["exact"]) for each in result.json["choices"]]
    assert choices == [("bet 1x", "-1663/990"), ("fold", "-2")]


def test_analyze_prints_the_exact_edge_of_a_file(run):
    result = run("analyze", "small.toml", "--stake", "10", "--stake", "trips=5", "--json").json
    assert Fraction(result["house_edge"]["exact"]) == Fraction(-381157363, 105814800)
    assert result["stakes"] == {"ante": "10.00", "blind": "10.00", "trips": "5.00"}


def test_seen_dealers_cards_need_no_quotes(run):
    words = "advise", "ultimate-holdem", "Ah7c", "--board", "7d Ks 2c", "--json", "--dealer"
    assert run(*words, "Qh", "Kd").json == run(*words, "Qh Kd").json


@pytest.mark.parametrize("base", ["let-it-ride", "mississippi-stud", "jacks-or-better"])
def test_nothing_mentions_a_dealer_where_there_is_none(run, base):
    Path("game.toml").write_text(f'base = "{base}"\ndeck = "royal"\n')
    status, out, _ = run("analyze", "game.toml", "--html", "par.html", "--csv", "returns.csv")
    # The definition at the end of the sheet must say that there is none.
    sheet = re.sub(r"<pre>.*</pre>", "", Path("par.html").read_text("utf-8"), flags=re.DOTALL)
    assert status == 0
    assert "Return table" in out
    assert "dealer" not in (out + sheet + Path("returns.csv").read_text()).lower()


def test_advice_takes_the_dealers_up_card(run):
    status, out, _ = run("advise", "caribbean-stud", "As Kd 9h 5c 2d", "--dealer", "9c")
    assert (status, out.splitlines()[1].split()[:2]) == (0, ["bet", "2x"])
    status, _, error = run("advise", "caribbean-stud", "As Kd 9h 5c 2d")
    assert status != 0
    assert "face up" in error


def test_advice_on_a_draw_names_the_cards(run):
    _, out, _ = run("advise", "jacks-or-better", "Ks 2s As Qs Js")
    assert out.splitlines()[1].split() == ["discard", "2s", "+17.425532", "best"]


def test_choices_and_ranges_make_a_strategy(run):
    rules = ["preflop=bet 4x:QQ+,AK", "preflop=check", "river=bet 1x"]
    flags = [f"--strategy={rule}" for rule in rules]
    printed = run("analyze", "small.toml", *flags, "--ties", "larger", "--json")
    strategy = {"preflop": {"bet 4x": "QQ+,AK", "check": "random"}, "river": "bet 1x"}
    report = pr.analyze(pr.load_game("small.toml"), strategy=strategy, ties="larger")
    assert printed.out.strip() == report.to_json()


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--strategy", "check"], "names no street"),
        (["--strategy", "flop=bet 4x"], "not on offer on flop"),
        (["--strategy", "flop=check:AA", "--strategy", "flop=check:KK"], "given twice"),
        (["--strategy", "flop=check", "--strategy", "flop=bet 2x:AA"], "for every hole"),
        (["--strategy", "flop=check", "--html", "par.html"], "describes best play"),
    ],
)
def test_a_bad_strategy_is_one_line_of_error(run, flags, message):
    status, out, err = run("analyze", "small.toml", *flags)
    assert status != 0
    assert (out, err.count("\n")) == ("", 1)
    assert message in err


def test_advice_with_seen_and_dead_cards(run):
    cards = ["Ah", "Qc", "--board", "Qd Ks Tc", "--dealer", "Kd", "--dead", "As", "Jc"]
    choices = run("advise", "small.toml", *cards, "--json").json["choices"]
    game = pr.load_game("small.toml")
    values = pr.advise(game, hole="Ah Qc", board="Qd Ks Tc", dealer="Kd", dead="As Jc")
    assert [Fraction(each["net"]["exact"]) for each in choices] == list(values.values())


def test_card_prints_what_the_library_finds(run):
    assert run("card", "three-card-poker").out == f"{pr.strategy_card(variants.THREE_CARD_POKER)}\n"


def test_card_takes_lines_and_stakes_and_gives_json(run):
    out = run("card", "three-card-poker", "--lines", "1", "--stake", "10", "--json").out
    data = json.loads(out)
    assert (data["lines"], data["stakes"]) == ({"deal": ["Always bet 1x."]}, {"ante": "10.00"})
    # The Wizard of Odds gives a house edge of 7.65% for a seat that never folds.
    assert f"{data['house_edge']['value']:.2%}" == "7.65%"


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
