"""The JSON shape of a cash table."""

from __future__ import annotations

from typing import Literal, Self, final

from msgspec import convert
from msgspec.structs import asdict

from pokerrules.core.checks import whole
from pokerrules.core.errors import RulesError
from pokerrules.core.wire import Document
from pokerrules.poker.lineup import MAX_RUNS
from pokerrules.tables.button import ButtonRule
from pokerrules.tables.seating import Occupant, Owes
from pokerrules.tables.wire import (
    Count,
    DealsWire,
    GamesWire,
    HandsWire,
    LedgerWire,
    SeatWire,
)


@final
class CashSeatWire(SeatWire, frozen=True):
    """``taken`` is what a player who left in mid-hand has had so far; null for one who stays.

    A player who ``owes`` a blind waits for the big blind, unless they ``will_post`` it.
    """

    taken: Count | None
    sitting_out: bool
    owes: Owes
    will_post: bool
    mucks: bool
    runs: int

    @classmethod
    def of(cls, each: Occupant) -> Self:
        return convert(each, cls, from_attributes=True)

    def build(self) -> Occupant:
        if self.will_post and self.owes == "nothing":
            raise RulesError("a player who owes no blind is to post one")
        whole("runs", self.runs, 1, MAX_RUNS)
        return Occupant(**asdict(self))


class TableWire(Document, frozen=True, tag="table"):
    game: GamesWire
    button_rule: ButtonRule
    min_buy_in: int
    max_buy_in: int | None
    seats: tuple[CashSeatWire | None, ...]
    ledger: LedgerWire
    deals: DealsWire
    latest: HandsWire
    newcomers: Literal["post or wait", "play"]
    saved_events: Count
