"""The stored shape of a poker game. ``play/codecs.py`` says how to add a field.

A betting structure, built in or a user's own, is stored as a name and its settings.
"""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping
from typing import Annotated, Any, Self

import attrs
import msgspec

from pokerrules.errors import FormatError, RulesError, quoted
from pokerrules.parts import Part, derived
from pokerrules.play.codecs import (
    Amount,
    Codec,
    HandRuleWire,
    Name,
    PartWire,
    Ranks,
    write_part,
)
from pokerrules.play.wire import Document, parse
from pokerrules.poker.betting import BUILT_IN, BettingStructure, Blinds, Parts, read_parts
from pokerrules.poker.pots import Rake
from pokerrules.poker.streets import HOLDEM_STREETS, Opener, PokerStreet

_MAX_SETTINGS = 2**20  # bytes of JSON
STRADDLE = Codec()  # true, false or "button"


class BettingWire(PartWire, frozen=True):
    name: str
    # Left unparsed until its size is known, since junk here could take gigabytes as objects.
    settings: Annotated[msgspec.Raw, msgspec.Meta(extra_json_schema={"type": "object"})]

    @classmethod
    def of(cls, part: BettingStructure) -> Self:
        return cls(name_of(type(part)), msgspec.Raw(msgspec.json.encode(settings_of(part))))

    def build(self, structures: Parts = ()) -> BettingStructure:
        if len(self.settings) > _MAX_SETTINGS:
            raise FormatError(f"betting settings may have at most {_MAX_SETTINGS:,} bytes")
        return build_structure(self.name, parse(bytes(self.settings), dict[str, Any]), structures)


class BlindsWire(PartWire, frozen=True):
    part = Blinds

    small: int
    big: int
    ante: int
    big_blind_ante: int
    straddle: Annotated[bool | str, STRADDLE]
    bring_in: int = 0
    button_blind: bool = False
    no_blinds: bool = False


class RakeWire(PartWire, frozen=True):
    part = Rake

    percent: Amount
    cap: int | None
    caps: dict[int, int] = msgspec.field(default_factory=dict)


class PokerStreetWire(PartWire, frozen=True):
    part = PokerStreet

    name: Name
    down: int = 0
    up: int = 0
    board: int = 0
    discard: int = 0
    draw: int = 0
    opener: Annotated[Opener, "an opener"] = "position"
    big_bet: bool = False
    betting: bool = True


class PokerGameWire(Document, frozen=True, tag="poker-game"):
    name: Name
    deck: Ranks
    betting: BettingWire
    blinds: BlindsWire
    rake: RakeWire | None
    muck_beaten: bool
    max_players: int
    streets: tuple[PokerStreetWire, ...] = tuple(map(PokerStreetWire.of, HOLDEM_STREETS))
    hands: tuple[HandRuleWire, ...] = (HandRuleWire(),)
    boards: int = 1


@derived
def write_game(game: Part) -> PokerGameWire:
    return write_part(PokerGameWire, game)


def name_of(kind: type[BettingStructure]) -> str:
    return BUILT_IN.get(kind, kind.__name__)


def setting_names(kind: Any) -> list[str]:
    fields = attrs.fields(kind) if kind in BUILT_IN else dataclasses.fields(kind)
    return [field.name for field in fields if field.init]


def settings_of(structure: BettingStructure) -> dict[str, Any]:
    """The structure's fields as plain JSON data."""
    kind = type(structure)
    try:
        text = msgspec.json.encode(structure)
        if len(text) > _MAX_SETTINGS:
            raise TypeError(f"its settings may have at most {_MAX_SETTINGS:,} bytes")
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
