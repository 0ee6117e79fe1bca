"""``pokerrules replay`` on a site's history."""

import json
from datetime import time

import pytest

from pokerrules import phh
from pokerrules.cli.main import main
from tests.histories.site_texts import PLAIN, SIDE_POT

CANCELLED = PLAIN.replace("#101", "#7").replace("Bö: posts big blind $1", "Hand cancelled")


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def replay(text, *flags):
        (tmp_path / "in.txt").write_text(text, encoding="utf-8")
        return main(["replay", "in.txt", *flags]), *capsys.readouterr()

    return replay


def test_it_checks_and_shows_hands(run):
    text = PLAIN + CANCELLED + SIDE_POT
    assert run(text) == (0, "3 hands: 2 finished, 1 unfinished\n", "")
    assert "Stacks: Ann 28.50, Bo 79.50, Cy 0" in run(text, "--hand", "102")[1]
    assert "the site cancelled it" in run(text, "--hand", "7")[1]
    assert json.loads(run(text, "--json")[1])["hands"][2]["stacks"] == [2850, 7950, 0]


def test_it_converts_only_finished_hands(run):
    wrong = PLAIN.replace("collected $6.20 from", "collected $6 from")
    status, out, err = run(PLAIN + wrong + CANCELLED + SIDE_POT, "--to-phh", "out.phhs")
    assert (status, err) == (1, "pokerrules: error: in.txt: 1 hand failed the check\n")
    assert out.endswith("Wrote 2 finished hands to out.phhs\n")
    first, second = phh.load("out.phhs")
    assert [first.check().status, second.check().status] == ["finished"] * 2
    assert second.replay().stacks == (2850, 7950, 0)
    kept = [first.fields[name] for name in ("hand", "players", "seats", "time", "currency")]
    assert kept == [101, ["Ann", "Bö", "Cy"], [1, 2, 5], time(20, 15), "USD"]


def test_a_conversion_keeps_what_the_play_does_not_show(run):
    text = SIDE_POT.replace("*** SHOW DOWN ***", "Cy: Receives Cashout ($15)\n*** SHOWDOWN ***")
    assert run(text.replace("Vega", "O'Vega"), "--to-phh", "one.phh")[0] == 0
    fields = phh.load("one.phh")[0].fields
    assert (fields["table"], fields["_cash_outs"]) == ("O'Vega", [0, 0, 15])


@pytest.mark.parametrize("name", ["actions=1", "variant = 'NT'"])
def test_a_players_name_does_not_make_the_file_phh(run, name):
    assert run(PLAIN.replace("Ann", name) * 2) == (0, "2 hands: 2 finished\n", "")


def test_one_hand_can_go_to_a_phh_file(run):
    assert run(PLAIN + SIDE_POT, "--hand", "102", "--to-phh", "one.phh")[0] == 0
    assert phh.load("one.phh")[0].check().status == "finished"


@pytest.mark.parametrize(
    ("text", "target", "cause"),
    [
        (PLAIN * 2, "out.phh", "exactly one hand"),
        (PLAIN, "in.txt", "the file that is being read"),
        (f"variant = 'NT'\n_source = '''\n{PLAIN}'''", "out.phhs", "in.txt is PHH"),
        (
            "Winamax Poker - CashGame",
            "out.phhs",
            "'Winamax Poker - CashGame', so it is from another",
        ),
        ("Dear Ann,", "out.phhs", "no PokerStars or GGPoker hand"),
    ],
    ids=range(5),
)
def test_refusals(run, tmp_path, text, target, cause):
    status, _, err = run(text, "--to-phh", target)
    assert status == 1
    assert cause in err
    assert [path.read_text(encoding="utf-8") for path in tmp_path.iterdir()] == [text]


def test_a_hand_that_phh_cannot_hold_stops_no_other(run):
    status, out, _ = run(PLAIN.replace("Ann", "A" * 300) + SIDE_POT, "--to-phh", "out.phhs")
    assert status == 1
    assert "hand 101 cannot be written as PHH" in out
    assert [record.fields["hand"] for record in phh.load("out.phhs")] == [102]
