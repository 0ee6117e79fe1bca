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
from pokerrules.tables.seating import Occupant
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

    A player with ``missed_blinds`` owes both blinds, unless ``missed_small_only`` is set. One who
    ``is_new`` owes only the big blind.
    """

    taken: Count | None
    sitting_out: bool
    missed_blinds: bool
    will_post: bool
    missed_small_only: bool = False
    is_new: bool = False
    mucks: bool = False
    runs: int = 1

    @classmethod
    def of(cls, each: Occupant) -> Self:
        return convert(each, cls, from_attributes=True)

    def build(self) -> Occupant:
        if self.missed_small_only and not self.missed_blinds:
            raise RulesError("a player who missed no blind owes the small blind")
        if self.is_new and (self.missed_small_only or not self.missed_blinds):
            raise RulesError("a newcomer does not owe the big blind")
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
    newcomers: Literal["post or wait"] | None = None
    saved_events: Count = 0
