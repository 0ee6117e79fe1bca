"""The fingerprint of a game: a hash of its rules, which records keep for years.

It reads the fields that equality compares, and not the JSON, which keeps each author's spelling
and changes shape between versions. A field at its default is left out, so adding a field changes
no earlier fingerprint. Renaming a part or a field, or changing a default, would change them.
tests/play/test_fingerprints.py pins their values, so such a change cannot pass unseen.
"""

from __future__ import annotations

import dataclasses
import inspect
import json
from decimal import Decimal
from fractions import Fraction
from functools import singledispatch
from hashlib import sha256
from typing import Any

import attrs
import msgspec

from pokerrules.cards.decks import Deck
from pokerrules.parts import Part, derived
from pokerrules.play.actions import Action

_HEX_DIGITS = 20  # 80 bits: short enough to print on a receipt, and never equal by chance


@derived
def fingerprint_of(game: Part) -> str:
    rules = _fields(game)
    rules.pop("name", None)  # what a casino calls a game is not one of its rules
    return sha256(_text([type(game).__name__, rules]).encode()).hexdigest()[:_HEX_DIGITS]


@singledispatch
def meaning(value: Any) -> object:
    """Plain JSON data that is the same for any two values that mean the same."""
    if dataclasses.is_dataclass(value):  # a user's own betting structure
        return [type(value).__name__, _fields(value)]
    return msgspec.to_builtins(value)


@meaning.register
def _(value: Part) -> object:
    return [type(value).__name__, _fields(value)]


@meaning.register
def _(value: int | float | Decimal | Fraction) -> object:
    return str(Fraction(value))  # 5, "5.00" and "10:2" are one number


@meaning.register
def _(value: Action) -> object:
    return str(value)


@meaning.register
def _(value: Deck) -> object:
    return " ".join(map(str, value))


@meaning.register(tuple)
def _(value: tuple[object, ...]) -> object:
    return [meaning(each) for each in value]


@meaning.register(frozenset)
def _(value: frozenset[object]) -> object:
    return sorted(map(meaning, value), key=_text)


def _fields(part: Any) -> dict[str, object]:
    if isinstance(part, Part):
        names = [field.name for field in attrs.fields(type(part)) if field.eq]
    else:
        names = [field.name for field in dataclasses.fields(part) if field.compare]
    arguments = inspect.signature(type(part)).parameters
    return {
        name.lstrip("_"): meaning(getattr(part, name))
        for name in names
        if name not in arguments or getattr(part, name) != arguments[name].default
    }


def _text(data: object) -> str:
    return json.dumps(data, sort_keys=True, separators=(",", ":"))
