"""A document's version follows from what it holds."""

import json
from typing import Annotated

import pytest

import pokerrules as pr
from pokerrules.core import wire


class Chip(wire.Wire, frozen=True):
    value: int | Annotated[str, wire.LATER]
    colour: str = "white"


class Rack(wire.Document, frozen=True, tag="rack"):
    chips: tuple[Chip | None, ...]
    by_owner: dict[str, Chip]
    notes: dict[str, str] = {}  # noqa: RUF012 (msgspec copies it)


class Cage(wire.Document, frozen=True, tag="cage"):
    racks: tuple[Rack, ...]


OLD = Rack(1, (None, Chip(5)), {"ann": Chip(1)})
LATER = [
    Rack(1, (None, Chip(5, "red")), {}),
    Rack(1, (Chip("5"),), {}),
    Rack(1, (), {"ann": Chip(5, "red")}),
    Rack(1, (), {}, {"a": "b"}),
]


def test_later_fields_are_left_out_at_their_defaults():
    assert json.loads(wire.encode(OLD)) == {
        "kind": "rack",
        "version": 1,
        "chips": [None, {"value": 5}],
        "by_owner": {"ann": {"value": 1}},
    }
    assert wire.decode(wire.encode(Cage(1, (OLD,))), Cage) == Cage(1, (OLD,))


@pytest.mark.parametrize("rack", LATER)
def test_anything_later_raises_the_version_of_each_document_around_it(rack):
    cage = wire.decode(wire.encode(Cage(1, (OLD, wire.versioned(rack)))), Cage)
    assert [cage.version, *(each.version for each in cage.racks)] == [2, 1, 2]


@pytest.mark.parametrize("rack", LATER)
@pytest.mark.parametrize("kind", ["cage", "rack"])
def test_version_1_may_hold_nothing_later(rack, kind):
    data = json.loads(wire.encode(Cage(1, (wire.versioned(rack),) * 2)))
    (data if kind == "cage" else data["racks"][1])["version"] = 1
    with pytest.raises(pr.FormatError, match=f"the {kind} says .* version 1, .* needs version 2"):
        wire.decode(json.dumps(data), Cage)


def test_a_schema_lists_the_versions_that_its_document_can_have():
    assert wire.schema(Cage)["$defs"]["Cage"]["properties"]["version"] == {"enum": [1, 2]}
