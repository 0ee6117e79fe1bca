import io
import json
from typing import NamedTuple

import pytest

from pokerrules.cli.main import main

HANDS = """
[1]
variant = "NT"
antes = [0, 0]
blinds_or_straddles = [0.50, 1]
min_bet = 1
starting_stacks = [100, 100]
actions = ["d dh p1 AsKs", "d dh p2 ????", "p2 cbr 2.50", "p1 f"]
finishing_stacks = [99, 101]

[2]
variant = "NT"
antes = [0, 0, 0]
blinds_or_straddles = [1, 2, 0]
min_bet = 2
starting_stacks = [10, 50, 50]
players = ["[bold]ann :smile:", "bo\\u001b[2J", "cy"]
actions = [
  "d dh p1 AsAh", "d dh p2 KsKh", "d dh p3 QsQh", "p3 cbr 10", "p1 cc", "p2 cc",
  "d db 2c3d7h", "p2 cbr 5", "p3 cc", "d db 8c", "p2 cc", "p3 cc", "d db 9d", "p2 cc", "p3 cc",
]
"""


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert (self.status, self.err) == (0, "")
        return json.loads(self.out)


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Runs the command in a folder that holds hands.phhs and small.toml, a quick game to solve."""
    monkeypatch.chdir(tmp_path)
    for name in ("FORCE_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)
    (tmp_path / "hands.phhs").write_text(HANDS)
    (tmp_path / "small.toml").write_text(
        'base = "ultimate-holdem"\ndeck = "royal"\nmax_payout = "none"\n'
    )

    def run(*argv, typed=()):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in typed)))
        status = main(argv)
        return Result(status, *capsys.readouterr())

    return run
