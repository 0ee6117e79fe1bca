"""A batch in a forked process."""

import os
import subprocess
import sys

import pytest

# It forks in a process of its own, since pytest's may have threads.
SCRIPT = """
import hashlib, os
from pokerrules import variants
from pokerrules.batch import HandBatch

batch = HandBatch(variants.TEXAS_HOLDEM, 20, stacks=[200, 200], seed={seed})
batch.step([6] * 20)
for _ in range(3):
    if os.fork() == 0:
        assert batch.hand(0).bets == (6, 2)
        for _ in range(2):  # the hands in play, and the next
            print(hashlib.sha256(batch.observe()).hexdigest(), flush=True)
            batch.step([-1] * 20)
        os._exit(0)
    os.wait()
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system cannot fork")
@pytest.mark.parametrize(("seed", "different"), [(None, 6), (0, 2)])
def test_each_child_gets_its_own_cards_unless_there_is_a_seed(seed, different):
    command = [sys.executable, "-W", "ignore", "-c", SCRIPT.format(seed=seed)]
    deals = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert (len(deals), len(set(deals))) == (6, different)
