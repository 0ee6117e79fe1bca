"""The example that solves push or fold."""

import re
import runpy
from pathlib import Path

import pytest

import pokerrules as pr

EXAMPLE = runpy.run_path(str(Path(__file__).parents[3] / "examples" / "push_or_fold.py"))


def test_the_exploitability_falls_below_the_bound_that_the_guide_states(capsys):
    EXAMPLE["main"](10, lengths=[300])
    printed = capsys.readouterr().out
    assert 0 <= float(re.search(r"exploitability is (\S+)", printed)[1]) < 0.001
    (pushes, push), (calls, call) = re.findall(r"(\d+)% of hands: (\S+)", printed)
    # The well-known equilibrium for ten big blinds pushes 58% of hands, and calls with 37%.
    assert (int(pushes), int(calls)) == pytest.approx((58, 37), abs=2)
    assert not pr.Range("22+,Ax,Kxs,76s") - pr.Range(push)
    assert not pr.Range("76s,72o") & pr.Range(call)


def test_a_player_who_always_folds_loses_both_blinds():
    never = pr.Range("none")
    assert EXAMPLE["exploitability"](10, never, never) == (1 + 0.5) / 2
