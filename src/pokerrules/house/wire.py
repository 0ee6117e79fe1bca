"""The stored shape of a house game. docs/development.rst says how to add a field."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Annotated, Any, Literal, Self, TypeAlias

from msgspec import Meta

from pokerrules.cards.hands import text_of
from pokerrules.errors import RulesError
from pokerrules.house.paytables import HoleTable, Paytable, Qualifier, spelled_out, written_lines
from pokerrules.house.prizes import Jackpot, Prize, Terms, odds_text
from pokerrules.house.readings import Reads
from pokerrules.house.streets import Street, parse_choice
from pokerrules.house.wagers import SideBet, Wager
from pokerrules.play.codecs import (
    Amount,
    HandRuleWire,
    Name,
    NameOf,
    PartWire,
    Ranks,
    Spelled,
    Structures,
)
from pokerrules.play.wire import ACTION_TEXT, Document


class JackpotWire(PartWire, frozen=True):
    part = Jackpot

    percent: str


PrizeWire: TypeAlias = str | JackpotWire


class PaytableWire(PartWire, frozen=True):
    """A paytable, or a hole table if it has ``holes`` in place of ``lines``."""

    part = Paytable

    lines: dict[str, PrizeWire]
    otherwise: str
    holes: tuple[tuple[str, PrizeWire], ...] = ()  # a list, since their order is a rule
    pays: Terms = "to"

    @classmethod
    def of(cls, part: Any) -> Self:
        lines = tuple(_write_lines(written_lines(part), part.pays))
        # msgspec leaves out only the default object itself, and not a "to" that was read from JSON.
        pays: Terms = "for" if part.pays == "for" else "to"
        otherwise = odds_text(part.otherwise, pays)
        if isinstance(part, HoleTable):
            return cls({}, otherwise, lines, pays)
        return cls(dict(lines), otherwise, pays=pays)

    def build(self, structures: Structures = ()) -> Any:
        if self.holes and self.lines:
            raise RulesError("a table has both lines and holes")
        lines = (
            (hand, prize if isinstance(prize, str) else prize.build())
            for hand, prize in self.holes or self.lines.items()
        )
        kind = HoleTable if self.holes else Paytable
        return kind(lines, otherwise=self.otherwise, pays=self.pays)


def _write_lines(
    lines: Iterable[tuple[str, Prize]], pays: Terms = "to"
) -> Iterator[tuple[str, PrizeWire]]:
    for hand, prize in spelled_out(lines, pays):
        yield hand, JackpotWire.of(prize) if isinstance(prize, Jackpot) else prize


PAYS = Spelled(
    lambda pays: PaytableWire.of(pays) if isinstance(pays, Paytable) else odds_text(pays),
    lambda data: data.build() if isinstance(data, PaytableWire) else data,
)
OddsOrTable: TypeAlias = Annotated[str | PaytableWire, PAYS]
QualifierPhrase: TypeAlias = Annotated[str, Spelled(lambda part: text_of(part.hand), Qualifier)]
HandsText: TypeAlias = Annotated[str, Spelled(text_of, str)]
ChoiceKey: TypeAlias = Annotated[str, Spelled(str, parse_choice)]
ChoiceText: TypeAlias = Annotated[ChoiceKey, Meta(extra_json_schema=ACTION_TEXT)]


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
    bonus: PaytableWire | None = None


class SideBetWire(PartWire, frozen=True):
    part = SideBet

    name: Name
    paytable: PaytableWire
    street: Annotated[str, NameOf(Street, "a street")] | None
    survives_fold: bool
    minimum: Amount | None
    limit: Amount | None
    reads: Annotated[Reads, "what a side bet may read"] = "hand"
    hand: HandRuleWire | None = None
    extra_cards: int = 0
    capped: bool = True


class StreetWire(PartWire, frozen=True):
    part = Street

    name: Name
    board: int
    choices: tuple[ChoiceText, ...]
    needs: dict[ChoiceKey, HandsText] = {}  # noqa: RUF012 (it is copied)
    draw: int = 0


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
    hand: HandRuleWire = HandRuleWire()
    dealer_cards: int | None = None
    dealer_up: int = 0
