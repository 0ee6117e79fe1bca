"""How the library loads, and that Python's own tools work on it."""

import inspect
import pickle
import pydoc
import re
import subprocess
import sys
from pathlib import Path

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


def test_no_module_enters_msgspec_by_one_of_its_modules():
    """That deadlocks with a thread that imports msgspec itself, but only now and then."""
    for source in Path(pr.__file__).parent.rglob("*.py"):
        imports = re.findall(r"^(?:from|import) (msgspec\S*)", source.read_text("utf-8"), re.M)
        assert imports[:1] in ([], ["msgspec"]), source


def public_classes(package):
    for name in package.__all__:
        value = getattr(package, name)
        if inspect.ismodule(value):
            yield from public_classes(value)
        elif inspect.isclass(value):
            yield package.__name__, value


def test_help_and_the_source_work_for_every_public_class():
    for _, kind in public_classes(pr):
        assert f"class {kind.__name__}" in inspect.getsource(kind)
        assert kind.__name__ in pydoc.render_doc(kind)
        assert pickle.loads(pickle.dumps(kind)) is kind


def test_games_events_ranks_and_errors_survive_pickling():
    game = pr.variants.ULTIMATE_HOLDEM
    events = game.deal({"ante": 5}).act("bet 4x")
    rank = pr.HandRule(pr.Ranking.BADUGI).rank("As 2h 3d 3c")
    values = [game, pr.variants.ROYAL_HOLDEM, events, pr.Category.PAIR, rank]
    assert pickle.loads(pickle.dumps(values)) == values
    error = pickle.loads(pickle.dumps(pr.RulesError("no", code="table-full")))
    assert (type(error), str(error), error.code) == (pr.RulesError, "no", "table-full")
