"""The JSON shapes of poker games, hands and views, and the parts' conversions to them."""

from __future__ import annotations

import dataclasses
from typing import Annotated, Any, TypeAlias

import msgspec

from pokerrules.core.actions import Action
from pokerrules.core.cards import Card
from pokerrules.core.errors import FormatError
from pokerrules.core.events import Acted, BoardDealt, HoleDealt, Shown
from pokerrules.core.wire import Document, Wire, parse
from pokerrules.poker.betting import BettingStructure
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
from pokerrules.poker.lineup import UNKNOWN_STACK, Lineup, Post
from pokerrules.poker.pots import Pot
from pokerrules.poker.showdown import RecordedShowdown
from pokerrules.poker.structures import MAX_SETTINGS, Parts, build_structure, name_of, settings_of

HandEvent: TypeAlias = (HandStarted | Posted | HoleDealt | Acted | Returned | BoardDealt) | (
    Shown | Mucked | Raked | Won | HandEnded | TurnedUp
)


class BettingWire(Wire, frozen=True):
    name: str
    # Left unparsed until its size is known, since junk here could take gigabytes as objects.
    settings: Annotated[msgspec.Raw, msgspec.Meta(extra_json_schema={"type": "object"})]

    @classmethod
    def of(cls, structure: BettingStructure) -> BettingWire:
        settings = msgspec.Raw(msgspec.json.encode(settings_of(structure)))
        return cls(name_of(type(structure)), settings)

    def build(self, parts: Parts) -> BettingStructure:
        if len(self.settings) > MAX_SETTINGS:
            raise FormatError(f"betting settings may have at most {MAX_SETTINGS:,} bytes")
        return build_structure(self.name, parse(bytes(self.settings), dict[str, Any]), parts)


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


class LineupWire(Wire, frozen=True):
    # A history's unknown stack is saved as 10**30, which JavaScript writes back as the float 1e+30.
    stacks: tuple[int | Annotated[float, msgspec.Meta(ge=1e30, le=1e30)] | None, ...]
    button: int
    small_blind_seat: int | None
    big_blind_seat: int
    posts: tuple[Post, ...]

    @classmethod
    def of(cls, lineup: Lineup) -> LineupWire:
        return cls(*msgspec.structs.astuple(lineup))

    def build(self) -> Lineup:
        stacks = tuple(UNKNOWN_STACK if isinstance(each, float) else each for each in self.stacks)
        return Lineup(stacks, self.button, self.small_blind_seat, self.big_blind_seat, self.posts)


LineupWire.__name__ = "Lineup"  # its name in the published schemas


class HandWire(Document, frozen=True, tag="hand"):
    """How a hand began and what was done since. Loading plays it again."""

    game: PokerGameWire
    lineup: LineupWire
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
