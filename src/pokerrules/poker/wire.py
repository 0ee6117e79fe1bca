"""The stored shape of a poker game. ``play/codecs.py`` says how to add a field."""

from __future__ import annotations

from typing import Annotated, Any, Self

import msgspec

from pokerrules.errors import FormatError
from pokerrules.parts import Part, derived
from pokerrules.play.codecs import (
    Amount,
    Codec,
    HandRuleWire,
    Name,
    PartWire,
    Ranks,
    read_part,
    write_part,
)
from pokerrules.play.wire import Document, parse
from pokerrules.poker.betting import (
    MAX_SETTINGS,
    BettingStructure,
    Blinds,
    Parts,
    build_structure,
    name_of,
    settings_of,
)
from pokerrules.poker.pots import Rake
from pokerrules.poker.streets import HOLDEM_STREETS, Opener, PokerStreet

STRADDLE = Codec()  # true, false or "button"


class BettingWire(PartWire, frozen=True):
    name: str
    # Left unparsed until its size is known, since junk here could take gigabytes as objects.
    settings: Annotated[msgspec.Raw, msgspec.Meta(extra_json_schema={"type": "object"})]

    @classmethod
    def of(cls, part: BettingStructure) -> Self:
        return cls(name_of(type(part)), msgspec.Raw(msgspec.json.encode(settings_of(part))))

    def build(self, structures: Parts = ()) -> BettingStructure:
        if len(self.settings) > MAX_SETTINGS:
            raise FormatError(f"betting settings may have at most {MAX_SETTINGS:,} bytes")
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


read_game = read_part
