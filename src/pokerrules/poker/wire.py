"""The JSON shapes of poker games, hands and views, and the parts' conversions to them."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable
from typing import Any, TypeAlias

import msgspec

from pokerrules.core.actions import Action
from pokerrules.core.cards import Card
from pokerrules.core.checks import ordered
from pokerrules.core.errors import FormatError, RulesError, quoted
from pokerrules.core.events import Acted, BoardDealt, HoleDealt, Shown
from pokerrules.core.wire import Document, Wire
from pokerrules.poker.betting import BettingStructure, FixedLimit, NoLimit, PotLimit, SpreadLimit
from pokerrules.poker.blinds import Blinds
from pokerrules.poker.events import (
    HandEnded,
    HandStarted,
    Mucked,
    Posted,
    Raked,
    Returned,
    TurnedUp,
    Won,
)
from pokerrules.poker.lineup import Lineup
from pokerrules.poker.pots import Pot
from pokerrules.poker.showdown import RecordedShowdown

Parts: TypeAlias = Iterable[type[BettingStructure]]
HandEvent: TypeAlias = (HandStarted | Posted | HoleDealt | Acted | Returned | BoardDealt) | (
    Shown | Mucked | Raked | Won | HandEnded | TurnedUp
)

_BUILT_IN: dict[type[BettingStructure], str] = {
    NoLimit: "no-limit",
    PotLimit: "pot-limit",
    FixedLimit: "fixed-limit",
    SpreadLimit: "spread-limit",
}
_MAX_PARTS = 100


class BettingWire(Wire, frozen=True):
    """A structure's name and fields. A name is only ever looked up, never imported."""

    name: str
    settings: dict[str, Any]

    @classmethod
    def of(cls, structure: BettingStructure) -> BettingWire:
        kind = type(structure)
        try:
            fields = msgspec.json.decode(msgspec.json.encode(structure))
            written = cls(_name(kind), {name: fields[name] for name in _settings(kind)})
            # Fail now, and not on the day when the snapshot is needed.
            if kind not in _BUILT_IN and written.build([kind]) != structure:
                raise TypeError("it does not read back equal")
        except (TypeError, NameError, FormatError) as error:
            raise RulesError(f"{kind.__name__} cannot be saved as JSON: {error}") from None
        return written

    def build(self, parts: Parts) -> BettingStructure:
        kinds = {_name(kind): kind for kind in (*_BUILT_IN, *read_parts(parts))}
        if self.name not in kinds:
            raise FormatError(
                f"the betting structure {quoted(self.name)} is not one of {', '.join(kinds)}; "
                "if it is your own, pass its class in parts="
            )
        kind = kinds[self.name]
        known = _settings(kind)
        for setting in self.settings:
            if setting not in known:
                raise FormatError(f"{self.name} has no setting {quoted(setting)}")
        if kind in _BUILT_IN:  # their constructors check types too, and supply defaults
            return kind(**self.settings)
        try:
            return msgspec.convert(self.settings, kind, str_keys=True)
        except msgspec.ValidationError as error:
            raise FormatError(f"{self.name}'s settings are wrong: {error}") from None


class BlindsWire(Wire, frozen=True):
    small: int
    big: int
    ante: int
    big_blind_ante: int
    straddle: bool

    @classmethod
    def of(cls, blinds: Blinds) -> BlindsWire:
        return cls(**dataclasses.asdict(blinds))

    def build(self) -> Blinds:
        return Blinds(**msgspec.structs.asdict(self))


class RakeWire(Wire, frozen=True):
    percent: str
    cap: int | None


class PokerGameWire(Document, frozen=True, tag="poker-game"):
    name: str
    deck: str
    betting: BettingWire
    blinds: BlindsWire
    rake: RakeWire | None
    muck_beaten: bool
    max_players: int


class HandWire(Document, frozen=True, tag="hand"):
    """How a hand began and what was done since. Loading plays it again."""

    game: PokerGameWire
    lineup: Lineup
    holes: tuple[tuple[Card, ...], ...]
    board: tuple[tuple[Card, ...], ...]
    recorded: RecordedShowdown | None
    actions: tuple[Action, ...]
    stacks: tuple[int | None, ...]


class HandViewWire(Document, frozen=True, tag="hand-view"):
    game: str
    seat: int | None
    seats: tuple[int, ...]
    hole: tuple[Card, ...]
    board: tuple[Card, ...]
    street: str
    button: int
    small_blind_seat: int | None
    big_blind_seat: int
    stacks: tuple[int | None, ...]
    bets: tuple[int, ...]
    folded: tuple[int, ...]
    pots: tuple[Pot, ...]
    to_act: int | None
    legal_actions: tuple[Action, ...]
    to_call: int
    min_raise_to: int | None
    max_raise_to: int | None
    payoffs: tuple[int, ...] | None
    events: tuple[HandEvent, ...]


def read_parts(parts: Parts) -> tuple[type[BettingStructure], ...]:
    """The classes that a caller lets a document name."""
    kinds = ordered("parts", parts, _MAX_PARTS)
    for kind in kinds:
        if not (isinstance(kind, type) and is_structure(kind)):
            raise TypeError(f"parts must be betting structure classes, not {quoted(kind)}")
    if len({kind.__name__ for kind in kinds}) < len(set(kinds)):
        raise RulesError("two of the parts have the same name")
    return kinds


def is_structure(kind: type) -> bool:
    parameters = getattr(kind, "__dataclass_params__", None)
    frozen = parameters is not None and parameters.frozen and parameters.eq
    return frozen and callable(getattr(kind, "raise_range", None))


def _name(kind: type[BettingStructure]) -> str:
    return _BUILT_IN.get(kind, kind.__name__)


def _settings(kind: Any) -> list[str]:
    return [field.name for field in dataclasses.fields(kind) if field.init]
