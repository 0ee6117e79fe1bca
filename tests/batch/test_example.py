import re
import runpy
from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "examples" / "train_policy.py"


def test_the_trained_policy_beats_the_calling_bot_beyond_its_interval(capsys):
    runpy.run_path(str(EXAMPLE), run_name="__main__")
    lines = re.findall(r"^(\w+): (\S+) \+/- (\S+) ", capsys.readouterr().out, re.MULTILINE)
    lowest = {name: float(mean) - float(margin) for name, mean, margin in lines}
    # A policy that ignores its cards cannot beat a bot that never folds.
    assert lowest["untrained"] < 0 < lowest["trained"]
