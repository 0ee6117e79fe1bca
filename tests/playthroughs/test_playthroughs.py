import json

import pytest

import pokerrules as pr
from tests.playthroughs.record import GOLDEN, SCRIPTS


def golden(name):
    return (GOLDEN / f"{name}.txt").read_text(encoding="utf-8").splitlines()


def documents(label):
    """The JSON of every line with this label, with its game put back."""
    for name in SCRIPTS:
        game = ""
        for line in golden(name):
            found, _, text = line.partition(": ")
            if found == "game":
                game = text
            elif found == label and text.startswith('{"') and name != "schemas":
                yield text.replace("GAME", game)


@pytest.mark.parametrize("name", SCRIPTS)
def test_it_goes_as_recorded(name):
    assert list(SCRIPTS[name]()) == golden(name)


def test_every_golden_file_has_its_script():
    assert {path.stem for path in GOLDEN.iterdir()} == set(SCRIPTS)


def test_every_kind_of_event_is_recorded():
    shapes = pr.json_schema("event")["$defs"].values()
    kinds = {shape["properties"].get("type", {}).get("enum", [None])[0] for shape in shapes}
    assert {json.loads(text)["type"] for text in documents("event")} == kinds - {None}


def test_every_recorded_snapshot_loads_whole():
    snapshots = list(documents("snapshot"))
    assert [pr.from_json(text).to_json() for text in snapshots] == snapshots != []
