"""Saving a betting structure, built in or a user's own, as a name and its settings."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

import msgspec

from pokerrules.core.checks import ordered, wrong_type
from pokerrules.core.errors import FormatError, RulesError, quoted
from pokerrules.poker.betting import BettingStructure, FixedLimit, NoLimit, PotLimit, SpreadLimit

# What the public parts= argument holds: the classes of a user's own betting structures.
Parts: TypeAlias = Iterable[type[BettingStructure]]

BUILT_IN: dict[type[BettingStructure], str] = {
    NoLimit: "no-limit",
    PotLimit: "pot-limit",
    FixedLimit: "fixed-limit",
    SpreadLimit: "spread-limit",
}
MAX_SETTINGS = 2**20  # bytes of JSON
_MAX_STRUCTURES = 100


def name_of(kind: type[BettingStructure]) -> str:
    return BUILT_IN.get(kind, kind.__name__)


def setting_names(kind: Any) -> list[str]:
    return [field.name for field in dataclasses.fields(kind) if field.init]


def settings_of(structure: BettingStructure) -> dict[str, Any]:
    """The structure's fields as plain JSON data."""
    kind = type(structure)
    try:
        text = msgspec.json.encode(structure)
        if len(text) > MAX_SETTINGS:
            raise TypeError(f"its settings may have at most {MAX_SETTINGS:,} bytes")
        fields = msgspec.json.decode(text)
        settings = {name: fields[name] for name in setting_names(kind)}
        # A structure that could not be loaded is refused now, while its owner can mend it.
        if kind not in BUILT_IN and build_structure(name_of(kind), settings, [kind]) != structure:
            raise TypeError("it does not read back equal")
    except (TypeError, NameError, FormatError) as error:
        raise RulesError(f"{kind.__name__} cannot be saved as JSON: {error}") from None
    return settings


def build_structure(name: str, settings: Mapping[str, Any], parts: Parts) -> BettingStructure:
    """The structure of this name among the built-ins and ``parts``. Nothing is ever imported."""
    kinds = {name_of(kind): kind for kind in (*BUILT_IN, *read_parts(parts))}
    if name not in kinds:
        raise FormatError(
            f"the betting structure {quoted(name)} is not one of {', '.join(kinds)}; "
            "if it is your own, pass its class in parts="
        )
    kind = kinds[name]
    known = setting_names(kind)
    for setting in settings:
        if setting not in known:
            raise FormatError(f"{name} has no setting {quoted(setting)}")
    if kind in BUILT_IN:  # their constructors check types too, and supply defaults
        return kind(**settings)
    try:
        return msgspec.convert(settings, kind, str_keys=True)
    except msgspec.ValidationError as error:
        raise FormatError(f"{name}'s settings are wrong: {error}") from None


def read_parts(parts: Parts) -> tuple[type[BettingStructure], ...]:
    """Checks a ``parts=`` argument, which lists the classes that a document may name."""
    kinds = ordered("parts", parts, _MAX_STRUCTURES)
    for kind in kinds:
        if not (isinstance(kind, type) and is_structure(kind)):
            raise TypeError(f"parts must be betting structure classes, not {quoted(kind)}")
    if len({kind.__name__ for kind in kinds}) < len(set(kinds)):
        raise RulesError("two of the parts have the same name")
    return kinds


def read_structure(betting: BettingStructure) -> BettingStructure:
    """Checks a ``betting=`` argument."""
    if not is_structure(type(betting)):
        expected = "an instance of a frozen dataclass with a raise_range method"
        raise wrong_type("betting", expected, betting)
    hash(betting)  # a TypeError now, if a field is a list or the like
    return betting


def is_structure(kind: type) -> bool:
    parameters = getattr(kind, "__dataclass_params__", None)
    frozen = parameters is not None and parameters.frozen and parameters.eq
    return frozen and callable(getattr(kind, "raise_range", None))
