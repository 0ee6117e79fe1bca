"""Threads may be the first to touch any part of the library, in any order."""

import subprocess
import sys

PROGRAM = """
import importlib, sys, threading
from concurrent.futures import ThreadPoolExecutor
import pokerrules as pr

sys.setswitchinterval(1e-6)
first_uses = [
    lambda: pr.analyze,
    lambda: pr.tables.Table,
    lambda: pr.load_game,
    lambda: pr.phh.load,
    lambda: pr.variants,
    lambda: pr.house.Round,
    lambda: importlib.import_module("pokerrules.house.wagers"),  # as unpickling may
    lambda: importlib.import_module("pokerrules.poker.hand"),
]
start = threading.Barrier(len(first_uses))
with ThreadPoolExecutor(len(first_uses)) as pool:
    list(pool.map(lambda use: (start.wait(), use()), first_uses))
"""


def test_threads_can_import_at_the_same_time():
    for _ in range(3):
        run = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True)
        assert (run.returncode, run.stderr) == (0, "")
