"""The JSON shape of a house game."""

from __future__ import annotations

from decimal import Decimal
from typing import TYPE_CHECKING, Literal, TypeVar

from pokerrules.core.actions import Action
from pokerrules.core.decks import Deck
from pokerrules.core.wire import Document, Wire
from pokerrules.house.odds import odds_text
from pokerrules.house.paytables import Paytable, Qualifier
from pokerrules.house.streets import Street
from pokerrules.house.wagers import Pays, SideBet, Wager

if TYPE_CHECKING:
    from pokerrules.house.game import HouseGame

G = TypeVar("G", bound="HouseGame")


class PaytableWire(Wire, frozen=True):
    lines: dict[str, str]
    otherwise: str

    @classmethod
    def of(cls, table: Paytable) -> PaytableWire:
        lines = {hand: odds_text(odds) for hand, odds in table.lines}
        return cls(lines, odds_text(table.otherwise))

    def build(self) -> Paytable:
        return Paytable(self.lines, otherwise=self.otherwise)


class WagerWire(Wire, frozen=True):
    name: str
    on_win: str | PaytableWire
    on_loss: str | PaytableWire
    on_tie: str | PaytableWire
    on_fold: str | PaytableWire
    unqualified: Literal["push", "win"] | None
    matches: str | None
    minimum: str | None
    limit: str | None

    @classmethod
    def of(cls, wager: Wager) -> WagerWire:
        return cls(
            wager.name,
            _write_pays(wager.on_win),
            _write_pays(wager.on_loss),
            _write_pays(wager.on_tie),
            _write_pays(wager.on_fold),
            wager.unqualified,
            wager.matches,
            money_text(wager.minimum),
            money_text(wager.limit),
        )

    def build(self) -> Wager:
        return Wager(
            self.name,
            on_win=_read_pays(self.on_win),
            on_loss=_read_pays(self.on_loss),
            on_tie=_read_pays(self.on_tie),
            on_fold=_read_pays(self.on_fold),
            unqualified=self.unqualified,
            matches=self.matches,
            minimum=self.minimum,
            limit=self.limit,
        )


class SideBetWire(Wire, frozen=True):
    name: str
    paytable: PaytableWire
    street: str | None
    survives_fold: bool
    minimum: str | None
    limit: str | None

    @classmethod
    def of(cls, bet: SideBet) -> SideBetWire:
        limits = money_text(bet.minimum), money_text(bet.limit)
        return cls(bet.name, PaytableWire.of(bet.paytable), bet.street, bet.survives_fold, *limits)

    def build(self) -> SideBet:
        return SideBet(
            self.name,
            self.paytable.build(),
            street=self.street,
            survives_fold=self.survives_fold,
            minimum=self.minimum,
            limit=self.limit,
        )


class StreetWire(Wire, frozen=True):
    name: str
    board: int
    choices: tuple[Action, ...]


class HouseGameWire(Document, frozen=True, tag="house-game"):
    name: str
    deck: str
    hole_cards: int
    qualifier: str | None
    wagers: tuple[WagerWire, ...]
    play: WagerWire | None
    max_bets: int | None
    streets: tuple[StreetWire, ...]
    side_bets: tuple[SideBetWire, ...]
    max_payout: str | None
    unit: str
    rounding: Literal["down", "up"]
    max_players: int


def write_game(game: HouseGame) -> HouseGameWire:
    return HouseGameWire(
        version=1,
        name=game.name,
        deck=game.deck.ranks,
        hole_cards=game.hole_cards,
        qualifier=None if game.qualifier is None else game.qualifier.hand,
        wagers=tuple(map(WagerWire.of, game.wagers)),
        play=None if game.play is None else WagerWire.of(game.play),
        max_bets=game.max_bets,
        streets=tuple(StreetWire(s.name, s.board, s.choices) for s in game.streets),
        side_bets=tuple(map(SideBetWire.of, game.side_bets)),
        max_payout=money_text(game.max_payout),
        unit=f"{game.unit:f}",
        rounding=game.rounding,
        max_players=game.max_players,
    )


def read_game(kind: type[G], data: HouseGameWire) -> G:
    return kind(
        data.name,
        deck=Deck.from_ranks(data.deck),
        hole_cards=data.hole_cards,
        qualifier=None if data.qualifier is None else Qualifier(data.qualifier),
        wagers=(wager.build() for wager in data.wagers),
        play=None if data.play is None else data.play.build(),
        max_bets=data.max_bets,
        streets=(Street(s.name, board=s.board, choices=s.choices) for s in data.streets),
        side_bets=(bet.build() for bet in data.side_bets),
        max_payout=data.max_payout,
        unit=data.unit,
        rounding=data.rounding,
        max_players=data.max_players,
    )


def money_text(amount: Decimal | None) -> str | None:
    return None if amount is None else f"{amount:f}"


def _write_pays(pays: Pays) -> str | PaytableWire:
    return PaytableWire.of(pays) if isinstance(pays, Paytable) else odds_text(pays)


def _read_pays(pays: str | PaytableWire) -> str | Paytable:
    return pays if isinstance(pays, str) else pays.build()
