"""Paytables that can be played, but are probably mistakes."""

import subprocess
import sys

import pytest

import pokerrules as pr
from pokerrules.house import Paytable

pytestmark = pytest.mark.filterwarnings("error")
TRIPS = 'base = "ultimate-holdem"\n[paytables.trips]\n'


def python(*arguments):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True)


@pytest.mark.parametrize("odds", ["9", '"none"'])
@pytest.mark.parametrize(
    ("words", "line"),
    [("twos full", "full house"), ("7-high flush", "flush"), ("five high straight", "straight")],
)
def test_a_categorys_weakest_hand_may_not_replace_its_line(load, words, line, odds):
    with pytest.raises(pr.FormatError, match=f"paytables.trips.*'{words}'.*write '{line}'"):
        load(f'{TRIPS}"{words}" = {odds}')


@pytest.mark.parametrize(
    ("text", "line", "odds"),
    [
        ("quads = 35", "four of a kind", 35),
        ('"A Full_House" = 9', "full house", 9),
        ('"four deuces or better" = 35', "four of a kind", 35),
        ('"ace high straight flush" = 60', "royal flush", 60),
        ('"four aces" = 35', "four aces", 35),
        ('"pair of 2s" = 1', "pair", 1),
        ('lines = {"twos full" = 35}', "full house", 35),
    ],
)
def test_a_synonym_or_a_new_line_does_not_warn(load, text, line, odds):
    assert dict(load(TRIPS + text).side_bets[0].paytable.lines)[line] == odds


@pytest.mark.parametrize(
    ("lines", "otherwise", "cause"),
    [
        ({"flush": 4, "pair": 7}, "lose", "flush gets 4:1, but pair gets 7:1"),
        ({"flush": 4, "pair of aces": 1, "pair": 7}, "lose", "flush gets 4:1, but pair gets 7:1"),
        ({"flush": "push", "pair": "1:2"}, "lose", "flush gets push, but pair gets 1:2"),
        ({"flush": "lose"}, "push", "flush gets lose, but otherwise gets push"),
    ],
)
def test_a_better_hand_that_pays_less_warns(lines, otherwise, cause):
    with pytest.warns(pr.RulesWarning, match=cause) as caught:
        Paytable(lines, otherwise=otherwise)
    assert [warning.filename for warning in caught] == [__file__]


def test_equal_odds_and_an_unreachable_otherwise_do_not_warn():
    assert Paytable({"flush": 1, "straight": 1}, otherwise=1).otherwise == 1
    assert Paytable({"high card": "lose"}, otherwise=1).otherwise == 1


def test_a_part_of_a_category_may_pay_more_than_a_better_hand():
    table = Paytable({"straight flush": 50, "four aces": 80, "quads": 25}, pays="for")
    assert table.odds(pr.evaluate("As Ah Ad Ac 2s")) == 79


def test_no_built_in_game_warns():
    ended = python("-W", "error::UserWarning", "-c", "from pokerrules.variants import *")
    assert (ended.returncode, ended.stderr) == (0, "")


@pytest.mark.parametrize(
    ("action", "status", "levels"), [("default", 0, ["warning"]), ("error", 1, ["error"])]
)
def test_the_command_prints_each_warning_on_one_line(tmp_path, action, status, levels):
    path = tmp_path / "game.toml"
    path.write_text(f'deck = "royal"\n{TRIPS}quads = 200')
    ended = python("-W", f"{action}::UserWarning", "-m", "pokerrules", "analyze", path)
    lines = ended.stderr.splitlines()
    assert ended.returncode == status
    assert [line.split(": ")[:2] for line in lines] == [["pokerrules", level] for level in levels]
    assert "four of a kind gets 200:1" in lines[0]
