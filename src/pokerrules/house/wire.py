"""The stored shape of a house game. ``core/codecs.py`` says how to add a field."""

from __future__ import annotations

from operator import attrgetter
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self, TypeAlias

from pokerrules.core.actions import Action
from pokerrules.core.codecs import (
    Amount,
    Name,
    NameOf,
    PartWire,
    Ranks,
    Spelled,
    read_part,
    write_part,
)
from pokerrules.core.parts import derived
from pokerrules.core.wire import Document
from pokerrules.house.odds import odds_text
from pokerrules.house.paytables import Paytable, Qualifier
from pokerrules.house.streets import Street, parse_choice
from pokerrules.house.wagers import SideBet, Wager

if TYPE_CHECKING:
    from pokerrules.house.game import HouseGame


class PaytableWire(PartWire, frozen=True):
    part = Paytable

    lines: dict[str, str]
    otherwise: str

    @classmethod
    def of(cls, part: Any) -> Self:
        return cls({hand: odds_text(odds) for hand, odds in part.lines}, odds_text(part.otherwise))


PAYS = Spelled(
    lambda pays: PaytableWire.of(pays) if isinstance(pays, Paytable) else odds_text(pays),
    lambda data: data.build() if isinstance(data, PaytableWire) else data,
)
OddsOrTable: TypeAlias = Annotated[str | PaytableWire, PAYS]
QualifierPhrase: TypeAlias = Annotated[str, Spelled(attrgetter("hand"), Qualifier)]


class WagerWire(PartWire, frozen=True):
    part = Wager

    name: Name
    on_win: OddsOrTable
    on_loss: OddsOrTable
    on_tie: OddsOrTable
    on_fold: OddsOrTable
    unqualified: Annotated[Literal["push", "win"], "a result"] | None
    matches: Annotated[str, NameOf(Wager, "an earlier wager")] | None
    minimum: Amount | None
    limit: Amount | None


class SideBetWire(PartWire, frozen=True):
    part = SideBet

    name: Name
    paytable: PaytableWire
    street: Annotated[str, NameOf(Street, "a street")] | None
    survives_fold: bool
    minimum: Amount | None
    limit: Amount | None


class StreetWire(PartWire, frozen=True):
    part = Street

    name: Name
    board: int
    choices: tuple[Annotated[Action, Spelled(parse_choice, parse_choice)], ...]


class HouseGameWire(Document, frozen=True, tag="house-game"):
    name: Name
    deck: Ranks
    hole_cards: int
    qualifier: QualifierPhrase | None
    wagers: tuple[WagerWire, ...]
    play: WagerWire | None
    max_bets: int | None
    streets: tuple[StreetWire, ...]
    side_bets: tuple[SideBetWire, ...]
    max_payout: Amount | None
    unit: Amount
    rounding: Annotated[Literal["down", "up"], "a way to round"]
    max_players: int


@derived
def write_game(game: HouseGame) -> HouseGameWire:
    return write_part(HouseGameWire, game)


read_game = read_part
