"""No command replaces a history or a game file unasked."""

from pathlib import Path

import pytest

from tests.histories.site_texts import PLAIN

COMMANDS = [
    "replay site.txt --to-phh",
    "analyze small.toml --csv",
    "analyze small.toml --card-lines 0 --html",
    "fit small.toml trips --edge 5% --results 1 --save",
]


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("name", ["hands.phhs", "game.toml", "game.json", "history.txt"])
def test_a_file_that_exists_is_kept(run, command, name):
    Path("site.txt").write_text(PLAIN)
    Path(name).write_text("the only copy")
    status, _, err = run(*command.split(), name)
    assert (status, Path(name).read_text()) == (1, "the only copy")
    assert "add --force" in err


def test_force_replaces_it(run):
    Path("site.txt").write_text(PLAIN)
    assert run("replay", "site.txt", "--to-phh", "hands.phhs", "--force").status == 0
    assert run("replay", "hands.phhs", "--json").json["statuses"] == {"finished": 1}


def test_a_table_replaces_an_earlier_table(run):
    Path("returns.csv").write_text("earlier")
    assert run("analyze", "small.toml", "--csv", "returns.csv").status == 0
    assert Path("returns.csv").read_text().startswith("play,result")
