"""Data that a release has written must open, and go on in the same way, in every later release.

No script rewrites these files. Add new ones for a new format or field, and change no old one.
"""

import functools
import json
import re
from pathlib import Path

import jsonschema
import msgspec
import pytest

import pokerrules as pr
from pokerrules import variants
from pokerrules.house import Jackpot, Paytable, SideBet
from pokerrules.play import codecs, wire
from pokerrules.storage.snapshots import _SHAPES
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


def meaning(line):
    """A line of an ``.expected`` file, without what a new format version may change."""
    if not line.startswith('{"kind"'):
        return line
    if wire.kind_of(line).endswith("-game"):
        return pr.from_json(line, parts=PARTS)
    return without_prose(line)


def goes_on_as(path, original):
    assert list(map(meaning, going_on(path))) == list(map(meaning, expected(original)))


@pytest.mark.parametrize("path", FILES, ids=name_of)
def test_a_file_opens_and_goes_on_as_it_did(path):
    goes_on_as(path, path)


@pytest.mark.parametrize("path", SNAPSHOTS, ids=name_of)
def test_a_snapshot_is_saved_again_at_the_current_version_and_goes_on_alike(path, tmp_path):
    assert f"v{json.loads(path.read_bytes())['version']}" == path.parent.name
    text = pr.from_json(path.read_bytes(), parts=PARTS).to_json()
    assert set(re.findall(r'"version":(\d+)', text)) == {"3"}
    jsonschema.validate(json.loads(text), pr.json_schema(json.loads(text)["kind"]))
    assert pr.from_json(text, parts=PARTS).to_json() == text
    (tmp_path / path.name).write_text(text, "utf-8")
    goes_on_as(tmp_path / path.name, path)


@pytest.mark.parametrize("suffix", [".toml", ".json"])
@pytest.mark.parametrize("path", sorted(HERE.glob("v*/file-*[ln]")), ids=name_of)
def test_a_game_file_is_saved_again_as_the_same_game(path, suffix, tmp_path):
    again = tmp_path / f"file-again{suffix}"
    pr.save_game(pr.load_game(path, parts=PARTS), again)
    goes_on_as(again, path)


@pytest.mark.parametrize("path", SNAPSHOTS, ids=name_of)
def test_a_snapshot_from_a_later_release_is_refused(path):
    with pytest.raises(pr.FormatError, match=r"version 4.* up to version 3; upgrade"):
        pr.from_json(json.dumps(json.loads(path.read_bytes()) | {"version": 4}), parts=PARTS)


@pytest.mark.parametrize("name", seeded.SCRIPTS | SEEDED)
def test_a_seed_or_a_given_deck_leads_where_it_did(name):
    assert seeded.SCRIPTS[name]() == SEEDED[name]


def priced():
    """Documents that are only written, by name. The small deck makes them quick and short."""
    game = variants.THREE_CARD_POKER.replace(
        deck=pr.Deck("JQKA"),
        side_bets=[
            SideBet("jackpot", Paytable({"straight flush": Jackpot("10%"), "three of a kind": 5}))
        ],
    )
    terms = {"stakes": {"ante": 10, "jackpot": 1}, "meters": {"jackpot": 100}}
    return {
        "report": lambda: pr.analyze(game, strategy={"deal": "bet 1x"}, **terms),
        "card": lambda: pr.strategy_card(game, lines=2, **terms),
    }


def without_prose(text):
    """A release may reword notes, reasons, and a card's rules, and may raise the version.

    It may also show a hand's cards in another order.
    """

    def blanked(fields):
        fields.pop("version", None)
        if fields.get("type") in ("shown", "turned-up"):
            fields["cards"].sort()
        prose = fields.keys() & {"notes", "reason", "meanings"}
        if fields.get("kind") == "card":
            fields["lines"] = {street: len(lines) for street, lines in fields["lines"].items()}
        return fields | {key: type(fields[key]) for key in prose}

    return json.loads(text, object_hook=blanked)


@pytest.mark.parametrize("name", priced())
def test_a_report_or_a_card_keeps_every_field_that_it_had(name):
    stored = without_prose((HERE / "priced" / f"{name}.json").read_text("utf-8"))
    written = without_prose(priced()[name]().to_json())
    assert {key: written[key] for key in stored} == stored


def structs_in(value):
    if isinstance(value, msgspec.Struct):
        yield value
        value = msgspec.structs.astuple(value)
    if isinstance(value, tuple | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from structs_in(item)


def test_every_field_that_may_be_left_out_is_in_some_file():
    texts = [path.read_text("utf-8") for path in SNAPSHOTS]
    texts += [line for path in SNAPSHOTS for line in going_on(path) if line.startswith('{"kind"')]
    texts += [line for path in FILES if "file-" in path.name for line in expected(path)]
    documents = tuple(wire.decode(text, _SHAPES[wire.kind_of(text)]) for text in texts)
    fields_of = functools.cache(msgspec.structs.fields)
    structs = list(structs_in(documents))
    kinds = set(map(type, structs))
    published = {name for kind in _SHAPES for name in pr.json_schema(kind)["$defs"]}
    assert published - {kind.__name__ for kind in (*kinds, pr.Ranking)} == set()
    optional = {
        (kind, field.name)
        for kind in kinds
        for field in msgspec.structs.fields(kind)
        if not field.required
    }
    used = {
        (type(struct), field.name)
        for struct in structs
        for field in fields_of(type(struct))
        if getattr(struct, field.name) != codecs._default_of(field)
    }
    assert sorted(f"{kind.__name__}.{name}" for kind, name in optional - used) == []


def as_version_2(game):
    """What 1.0's ``to_json()`` wrote, which did not say how a table pays."""
    return game.to_json().replace('"version":3', '"version":2').replace(',"pays":"for"', "")


def test_a_stored_video_poker_machine_pays_for_1():
    files = [HERE / f"v2/file-saved-jacks-or-better.{suffix}" for suffix in ("toml", "json")]
    for game in *map(pr.load_game, files), pr.from_json(as_version_2(variants.JACKS_OR_BETTER)):
        table = game.wagers[0].on_win
        assert (table.pays, table.lines[0]) == ("for", ("royal flush", 799))
        assert table == variants.JACKS_OR_BETTER.wagers[0].on_win


def test_the_stored_progressive_pays_for_1_and_other_tables_do_not(tmp_path):
    game = variants.LET_IT_RIDE.replace(side_bets=[variants.PROGRESSIVE.replace(street=None)])
    pr.save_game(game, path := tmp_path / "game.toml")
    text = path.read_text().replace("version = 3", "version = 2").replace('pays = "for"', "")
    path.write_text(re.sub(r'"(\d+) for 1"', lambda odds: str(int(odds[1]) - 1), text))
    to_1 = re.sub(r"(\d+) for 1", lambda odds: f"{int(odds[1]) - 1}:1", as_version_2(game))
    for stored in pr.load_game(path), pr.from_json(to_1):
        assert stored == game
        assert (stored.side_bets[0].paytable.pays, stored.wagers[0].on_win.pays) == ("for", "to")


@pytest.mark.parametrize(
    ("kind", "name"), [(pr.house.HouseGame, "jacks-or-better"), (pr.poker.PokerGame, "mixture")]
)
def test_from_json_refuses_an_earlier_game_file_which_only_load_game_opens(kind, name):
    with pytest.raises(pr.FormatError, match="cannot read the JSON"):
        kind.from_json((HERE / f"v2/file-saved-{name}.json").read_text("utf-8"))
