"""How the library loads, and what its classes are called."""

import dataclasses
import inspect
import pickle
import re
import subprocess
import sys
import typing

import msgspec

import pokerrules as pr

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


def public_classes(package):
    for name in package.__all__:
        value = getattr(package, name)
        if inspect.ismodule(value):
            yield from public_classes(value)
        elif inspect.isclass(value):
            yield package.__name__, value


def test_every_public_class_goes_by_its_public_name_and_keeps_its_annotations():
    packages = pr.house, pr.poker, pr.analysis
    for package, kind in (pair for each in packages for pair in public_classes(each)):
        assert kind.__module__ == package, f"{kind.__name__} needs @exported"
        if dataclasses.is_dataclass(kind) or issubclass(kind, msgspec.Struct):
            assert typing.get_type_hints(kind).keys() >= kind.__annotations__.keys()


def test_a_rank_of_another_ranking_goes_by_the_public_name_too():
    rank = pr.HandRule(pr.Ranking.BADUGI).rank("As 2h 3d 3c")
    assert repr(type(rank)) == "<class 'pokerrules.HandRank'>"


def test_a_pickled_value_names_no_private_module():
    game = pr.variants.ULTIMATE_HOLDEM
    events = game.deal({"ante": 5}).act("bet 4x")
    values = [game, pr.variants.ROYAL_HOLDEM, events, pr.Category.PAIR, pr.RulesError("no")]
    modules = set(re.findall(rb"pokerrules[\w.]*", pickle.dumps(values, 0)))
    assert modules == {b"pokerrules", b"pokerrules.house", b"pokerrules.poker"}


def test_an_error_pickled_by_the_first_release_still_loads():
    error = pickle.loads(b"cpokerrules.core.errors\nRulesError\n(Vno\ntR.")
    assert (type(error), str(error)) == (pr.RulesError, "no")
