"""The JSON shape of a poker game."""

from __future__ import annotations

import dataclasses
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import msgspec

from pokerrules.core.decks import Deck
from pokerrules.core.errors import FormatError
from pokerrules.core.wire import Document, Wire, parse
from pokerrules.poker.betting import BettingStructure
from pokerrules.poker.blinds import Blinds
from pokerrules.poker.pots import Rake
from pokerrules.poker.structures import MAX_SETTINGS, Parts, build_structure, name_of, settings_of

if TYPE_CHECKING:
    from pokerrules.poker.game import PokerGame

G = TypeVar("G", bound="PokerGame")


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


def write_game(game: PokerGame) -> PokerGameWire:
    rake = game.rake
    return PokerGameWire(
        version=1,
        name=game.name,
        deck=game.deck.ranks,
        betting=BettingWire.of(game.betting),
        blinds=BlindsWire.of(game.blinds),
        rake=None if rake is None else RakeWire(f"{rake.percent:f}", rake.cap),
        muck_beaten=game.muck_beaten,
        max_players=game.max_players,
    )


def read_game(kind: type[G], data: PokerGameWire, parts: Parts) -> G:
    return kind(
        data.name,
        deck=Deck.from_ranks(data.deck),
        betting=data.betting.build(parts),
        blinds=data.blinds.build(),
        rake=None if data.rake is None else Rake(data.rake.percent, cap=data.rake.cap),
        muck_beaten=data.muck_beaten,
        max_players=data.max_players,
    )
