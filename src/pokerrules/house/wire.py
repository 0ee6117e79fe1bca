"""The JSON shapes of house games, rounds and views, and the parts' conversions to them."""

from __future__ import annotations

from decimal import Decimal
from typing import Literal, TypeAlias

from pokerrules.core.actions import Action
from pokerrules.core.cards import Card
from pokerrules.core.events import Acted, BoardDealt, HoleDealt, Shown
from pokerrules.core.wire import Document, Wire
from pokerrules.house.events import DealerDealt, DealerShown, Settled, Staked
from pokerrules.house.odds import odds_text
from pokerrules.house.paytables import Paytable
from pokerrules.house.wagers import Pays, SideBet, Wager

RoundEvent: TypeAlias = (
    Staked | HoleDealt | DealerDealt | BoardDealt | Acted | DealerShown | Shown | Settled
)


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


class RoundWire(Document, frozen=True, tag="round"):
    """How a round began and what was done since. Loading plays it again."""

    game: HouseGameWire
    stakes: tuple[dict[str, str] | None, ...]
    bankrolls: tuple[str | None, ...]
    holes: tuple[tuple[Card, ...], ...]
    dealer: tuple[Card, ...]
    board: tuple[Card, ...]
    actions: tuple[Action, ...]
    payoffs: tuple[str, ...] | None


class RoundViewWire(Document, frozen=True, tag="round-view"):
    game: str
    seat: int | None
    seats: tuple[int, ...]
    hole: tuple[Card, ...]
    board: tuple[Card, ...]
    dealer: tuple[Card, ...]
    street: str
    stakes: tuple[dict[str, Decimal], ...]
    to_act: int | None
    legal_actions: tuple[Action, ...]
    payoffs: tuple[Decimal, ...] | None
    events: tuple[RoundEvent, ...]


def money_text(amount: Decimal | None) -> str | None:
    return None if amount is None else f"{amount:f}"


def _write_pays(pays: Pays) -> str | PaytableWire:
    return PaytableWire.of(pays) if isinstance(pays, Paytable) else odds_text(pays)


def _read_pays(pays: str | PaytableWire) -> str | Paytable:
    return pays if isinstance(pays, str) else pays.build()
