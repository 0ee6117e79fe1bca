"""The JSON shape of a house table."""

from __future__ import annotations

from typing import Self, final

from pokerrules.core.wire import Document, Wire
from pokerrules.house.snapshots import RoundWire
from pokerrules.house.wire import HouseGameWire
from pokerrules.tables.house.meters import MeterWire
from pokerrules.tables.seating import Occupant
from pokerrules.tables.wire import (
    Count,
    DealsWire,
    LedgerWire,
    Total,
    write_total,
)


@final
class HouseSeatWire(Wire, frozen=True):
    """``chips`` and ``taken`` are as at a cash table, but are counted in the game's unit."""

    player: str
    chips: Total
    taken: Total | None
    stakes: dict[str, Total]

    @classmethod
    def of(cls, each: Occupant) -> Self:
        taken = None if each.taken is None else write_total(each.taken)
        stakes = {name: write_total(units) for name, units in each.stakes.items()}
        return cls(each.player, write_total(each.chips), taken, stakes)

    def build(self) -> Occupant:
        taken = None if self.taken is None else int(self.taken)
        stakes = {name: int(units) for name, units in self.stakes.items()}
        return Occupant(self.player, int(self.chips), taken, stakes=stakes)


class HouseTableWire(Document, frozen=True, tag="house-table"):
    """``money_paid_in`` repeats the ledger's ``paid_in`` as money, to detect a damaged unit."""

    game: HouseGameWire
    chips: tuple[str, ...]
    seats: tuple[HouseSeatWire | None, ...]
    ledger: LedgerWire
    deals: DealsWire
    round: RoundWire | None
    money_paid_in: str
    meters: dict[str, MeterWire]
    saved_events: Count
