"""The JSON Schemas, the command's flags and its ``--json`` fields, as lines of golden files."""

import argparse
import contextlib
import io
import json
import shlex
import tempfile
from pathlib import Path

import pokerrules as pr
from pokerrules.cli.main import build_parser, main

KINDS = (
    *("house-game", "poker-game", "round", "hand", "house-table", "table", "tournament"),
    *("round-view", "hand-view", "event", "shared-table"),
)
HISTORY = """
variant = "NT"
antes = [0, 0]
blinds_or_straddles = [1, 2]
min_bet = 2
starting_stacks = [100, 100]
actions = ["d dh p1 AsKs", "d dh p2 ????", "p2 cbr 6", "p1 f"]
"""
SMALL_GAME = 'base = "ultimate-holdem"\ndeck = "royal"\n'
JSON_COMMANDS = (
    "games",
    "games ultimate-holdem",
    "games texas-holdem",
    "eval As Ks Qs Js Ts",
    "equity AsKs QQ --board 2c7d9h",
    "equity AsKs QQ --trials 100 --seed 1",
    "analyze small.toml --threads 1 --stake ante=10 --stake trips=5",
    "advise ultimate-holdem Ah7c --board 7dKs2c",
    "simulate casino-holdem --policy call --rounds 10 --seed 1 --threads 1",
    "simulate three-card-poker --seats 2 --rounds 10 --seed 1 --threads 1",
    "simulate texas-holdem --rounds 10 --seed 1 --threads 1",
    "replay hand.phh",
    "eval As 2h 3d 3c --game badugi",
    "equity As2sKdKh QcQdJcTd --board 3c7d9h --game omaha-hi-lo",
    "advise three-card-poker Qs6h4d",
    "card three.toml --threads 1",
    "fit three-card-poker 'pair plus' --edge 5% --results 1 --threads 1",
    "risk three.toml --rounds 10 --seats 2 --samples 200 --seed 1",
    "risk three.toml --rounds 10 --bankroll 50 --house-bankroll 50",
    "simulate omaha --rounds 10 --seed 1 --threads 1 --duplicate",
)


def in_one_order(shape):
    """The order of ``anyOf`` means nothing, and differs between versions of msgspec."""
    if "anyOf" in shape:
        shape["anyOf"].sort(key=lambda option: json.dumps(option, sort_keys=True))
    return shape


def compact(value):
    return json.dumps(value, separators=(",", ":"))


def without_prose(schema):
    """Descriptions come from docstrings, which a release may reword."""
    return {key: value for key, value in schema.items() if key != "description"}


def schemas():
    """Each kind's root, and then each definition once, with a line for each of its fields."""
    definitions = {}
    for kind in KINDS:
        schema = json.loads(json.dumps(pr.json_schema(kind)), object_hook=in_one_order)
        own = schema.pop("$defs")
        yield f"{kind}: {compact(schema)}"
        yield f"  defines: {' '.join(sorted(own))}"
        definitions |= own
    for name, definition in sorted(definitions.items()):
        fields = definition.pop("properties", {})
        yield f"{name}: {compact(without_prose(definition))}"
        yield from (f"  {field}: {compact(shape)}" for field, shape in fields.items())


def flags():
    parser = build_parser()
    (commands,) = (each for each in parser._actions if isinstance(each, argparse._SubParsersAction))
    for name, command in {"": parser, **commands.choices}.items():
        yield f"pokerrules {name}".strip()
        for each in command._actions:
            if each is not commands:
                spelling = " ".join(each.option_strings) or each.metavar
                yield f"  {spelling}: nargs={each.nargs} default={each.default!r} of={each.choices}"


def field_types(value, path=""):
    """The path and JSON type of every value in a document."""
    if isinstance(value, dict) and not path.endswith(".game"):  # the schemas pin a game's fields
        for key, item in value.items():
            yield from field_types(item, f"{path}.{key}")
    elif isinstance(value, list) and value:
        for item in value:
            yield from field_types(item, f"{path}[]")
    else:
        yield f"  {path}: {type(value).__name__}"


def json_fields():
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        Path("hand.phh").write_text(HISTORY)
        Path("small.toml").write_text(SMALL_GAME)
        Path("three.toml").write_text('base = "three-card-poker"\ndeck = "JQKA"\n')
        lines = []
        for command in JSON_COMMANDS:
            with contextlib.redirect_stdout(io.TextIOWrapper(io.BytesIO(), "utf-8")) as out:
                assert main([*shlex.split(command), "--json"]) == 0, command
            document = json.loads(out.buffer.getvalue())
            lines.append(f"{command} --json: {document['kind']}, version {document['version']}")
            lines += dict.fromkeys(field_types(document))
    return lines
