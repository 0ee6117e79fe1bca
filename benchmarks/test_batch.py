"""A batch of six-handed no-limit hands of 100 big blinds, beside OpenSpiel.

Both sides play the policy of test_hands.py, and the time of choosing the actions is included, as
are the deals and the showdowns.
"""

import subprocess
import sys
from random import Random

import numpy as np
import pytest

from benchmarks.test_hands import FOLD_BELOW, GAME, PLAYERS, RAISE_FROM, STACK, play_open_spiel
from pokerrules.batch import HandBatch

SPIEL_HANDS = 300


def stepper(size, steps, *, observe=False):
    """A function that plays `steps` more steps of one batch, and counts the hands that end."""
    batch = HandBatch(GAME, size, stacks=[STACK] * PLAYERS, seed=1)
    out, rng = batch.observe(), np.random.default_rng(1)

    def run():
        hands = 0
        for _ in range(steps):
            if observe:
                batch.observe(out)
            draws = rng.random(size, np.float32)
            folds = (draws < FOLD_BELOW) & (batch.to_call > 0)
            batch.step(batch.min_raise_to * (draws >= RAISE_FROM) - folds)
            hands += np.count_nonzero(batch.done)
        assert not batch.payoffs.sum(axis=1).any()
        return hands

    return run


def spiel_decisions(observe):
    rng = Random(1)
    return sum(play_open_spiel(rng, observe)[0] for _ in range(SPIEL_HANDS))


@pytest.mark.parametrize(
    ("work", "observe", "goal"), [("batch step", False, 40), ("batch step and observe", True, 25)]
)
def test_decisions(compare, work, observe, goal):
    size, steps, decisions = 4096, 100, spiel_decisions(observe)
    ours = stepper(size, steps, observe=observe)
    ours()  # so that the rows are no longer all at the start of a hand
    hands = compare(
        work,
        ours,
        lambda: spiel_decisions(observe),
        peer_name="OpenSpiel",
        goal=goal,
        count=size * steps,
        peer_count=decisions,
        unit="decisions",
        rounds=15,
    )
    assert size * steps / hands == pytest.approx(decisions / SPIEL_HANDS, rel=0.1)


@pytest.mark.parametrize(("size", "other"), [(100_000, 1000), (1000, 100_000)])
def test_the_cost_of_a_decision_is_flat(compare, size, other):
    decisions = 1_000_000
    ours, peer = stepper(size, decisions // size), stepper(other, decisions // other)
    for _ in range(7):  # until the batch has used all of its memory
        ours(), peer()
    hands = compare(
        f"batch step, {size:,} rows",
        ours,
        peer,
        peer_name=f"{other:,} rows",
        goal=0.5,
        count=decisions,
        unit="decisions",
    )
    assert hands == pytest.approx(peer(), rel=0.05)


MEASURE_MEMORY = """
import os
from pokerrules import variants
from pokerrules.batch import HandBatch

def resident():
    with open("/proc/self/statm") as sizes:
        return int(sizes.read().split()[1]) * os.sysconf("SC_PAGE_SIZE")

HandBatch(variants.TEXAS_HOLDEM, 1, stacks=[200] * 10)
before = resident()
batch = HandBatch(variants.TEXAS_HOLDEM, 100_000, stacks=[200] * 10, seed=1)
for _ in range(130):
    batch.step(batch.min_raise_to)
    batch.to_act, batch.to_call, batch.max_raise_to, batch.done, batch.payoffs
print((resident() - before) // len(batch))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_a_hand_takes_at_most_2_kb(capsys):
    """Ten players make the smallest raise until all are all in, which is a very long hand."""
    run = subprocess.run([sys.executable, "-c", MEASURE_MEMORY], capture_output=True, check=True)
    with capsys.disabled():
        print(f"\nA batch of ten-handed hands takes {int(run.stdout):,} bytes a hand.")
    assert int(run.stdout) <= 2000
