"""The flags for a given strategy, and for advice with seen cards."""

from fractions import Fraction

import pytest

import pokerrules as pr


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
