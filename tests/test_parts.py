"""What every part has in common."""

import pickle

import attrs
import pytest

import pokerrules as pr
from pokerrules.house import HoleTable, Paytable, Qualifier, SideBet, Wager
from pokerrules.poker import NoLimit
from pokerrules.variants import ULTIMATE_HOLDEM as GAME

TABLE = Paytable({"flush": 2})


def test_parts_are_frozen():
    with pytest.raises(AttributeError):
        GAME.wagers[0].limit = 1000
    lines = {"flush": 2}
    table = Paytable(lines)
    lines["flush"] = 200
    assert table == TABLE


@pytest.mark.parametrize("part", [Qualifier, Paytable, HoleTable, pr.HandRule, Wager, NoLimit])
def test_a_part_cannot_be_subclassed(part):
    with pytest.raises(TypeError, match=rf"{part.__name__} cannot be subclassed.*Hands\.where"):
        type("Mine", (part,), {})


def test_checks_hold_though_a_program_switches_off_validators():
    with attrs.validators.disabled(), pytest.raises(pr.RulesError, match="ante's limit"):
        Wager("ante", limit=-5)


def test_a_pickle_leaves_out_what_a_part_has_worked_out():
    rule = pr.HandRule(from_hole=2)
    before = pickle.dumps(rule)
    rule.rank("As Ks 2c 3d", "Qs Js Ts")
    hash(rule)  # text hashes differently in each process
    assert pickle.dumps(rule) == before
    assert pickle.loads(before) == rule


def test_a_warning_from_replace_points_at_the_caller():
    upside_down = Paytable({"flush": 2, "straight": 3})  # in order only where a straight is higher
    side_bets = [SideBet("x", upside_down)]
    with pytest.warns(pr.RulesWarning, match="a better hand pays less") as caught:
        GAME.replace(side_bets=side_bets)
    assert caught[0].filename == __file__
