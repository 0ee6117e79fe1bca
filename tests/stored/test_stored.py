"""Data that a release has written must open, and go on in the same way, in every later release.

No script rewrites these files. Add new ones for a new format or field, and change no old one.
"""

import json
from pathlib import Path

import msgspec
import pytest

import pokerrules as pr
from pokerrules import variants
from pokerrules.core import wire
from pokerrules.files.snapshots import _SHAPES
from pokerrules.house import Jackpot, Paytable, SideBet
from tests.stored import seeded
from tests.stored.going_on import PARTS, going_on

HERE = Path(__file__).parent
FILES = sorted(path for path in HERE.glob("v*/*") if path.suffix != ".expected")
SNAPSHOTS = [path for path in FILES if path.suffix == ".json" and "file-" not in path.name]
SEEDED = dict(
    line.split(": ", 1) for line in (HERE / "seeded.expected").read_text("utf-8").splitlines()
)


def name_of(path):
    return f"{path.parent.name}/{path.name}"


def expected(path):
    return Path(f"{path}.expected").read_text("utf-8").splitlines()


@pytest.mark.parametrize("path", FILES, ids=name_of)
def test_a_file_opens_and_goes_on_as_it_did(path):
    assert list(going_on(path)) == expected(path)


@pytest.mark.parametrize("path", SNAPSHOTS, ids=name_of)
def test_a_snapshot_is_written_back_as_it_was(path):
    text = path.read_text("utf-8").rstrip()
    assert f"v{json.loads(text)['version']}" == path.parent.name
    assert pr.from_json(text, parts=PARTS).to_json() == text


@pytest.mark.parametrize("path", sorted(HERE.glob("v*/file-saved-*[ln]")), ids=name_of)
def test_a_saved_game_is_written_back_as_it_was(path, tmp_path):
    pr.save_game(pr.load_game(path, parts=PARTS), tmp_path / path.name)
    assert (tmp_path / path.name).read_bytes() == path.read_bytes()


@pytest.mark.parametrize("name", seeded.SCRIPTS | SEEDED)
def test_a_seed_or_a_given_deck_leads_where_it_did(name):
    assert seeded.SCRIPTS[name]() == SEEDED[name]


def priced():
    """Documents that are only written, by name. The small deck makes them quick and short."""
    game = variants.THREE_CARD_POKER.replace(
        deck=pr.Deck("JQKA"),
        side_bets=[SideBet("jackpot", Paytable({"straight flush": Jackpot("10%"), "trips": 5}))],
    )
    terms = {"stakes": {"ante": 10, "jackpot": 1}, "meters": {"jackpot": 100}}
    return {
        "report": lambda: pr.analyze(game, strategy={"deal": "bet 1x"}, **terms),
        "card": lambda: pr.strategy_card(game, lines=2, **terms),
    }


def without_prose(text):
    """A release may reword notes, reasons, and a card's rules."""

    def blanked(fields):
        prose = fields.keys() & {"notes", "reason", "meanings"}
        if fields.get("kind") == "card":
            fields["lines"] = {street: len(lines) for street, lines in fields["lines"].items()}
        return fields | {key: type(fields[key]) for key in prose}

    return json.loads(text, object_hook=blanked)


@pytest.mark.parametrize("name", priced())
def test_a_report_or_a_card_is_written_as_it_was(name):
    stored = (HERE / "priced" / f"{name}.json").read_text("utf-8")
    assert without_prose(priced()[name]().to_json()) == without_prose(stored)


def structs_in(value):
    if isinstance(value, msgspec.Struct):
        yield value
        value = msgspec.structs.astuple(value)
    if isinstance(value, tuple | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from structs_in(item)


def test_every_field_added_after_version_1_is_in_some_file():
    texts = [path.read_text("utf-8") for path in SNAPSHOTS]
    texts += [line for path in SNAPSHOTS for line in expected(path) if line.startswith('{"kind"')]
    documents = tuple(wire.decode(text, _SHAPES[wire.kind_of(text)]) for text in texts)
    structs = list(structs_in(documents))
    kinds = set(map(type, structs))
    published = {name for kind in _SHAPES for name in pr.json_schema(kind)["$defs"]}
    assert published - {kind.__name__ for kind in (*kinds, pr.Ranking)} == set()
    later = {
        (kind, field.name)
        for kind in kinds
        for field in msgspec.structs.fields(kind)
        if not field.required or wire.LATER in repr(field.type)
    }
    used = {
        (type(struct), name)
        for struct in structs
        for name, is_later in wire._field_tests(type(struct))
        if is_later(getattr(struct, name))
    }
    assert sorted(f"{kind.__name__}.{name}" for kind, name in later - used) == []
