"""The JSON shape of a cash table."""

from __future__ import annotations

from typing import Self, final

from pokerrules.core.errors import RulesError
from pokerrules.core.wire import Document
from pokerrules.poker.wire import PokerGameWire
from pokerrules.tables.button import ButtonRule
from pokerrules.tables.seating import Occupant
from pokerrules.tables.wire import (
    Count,
    DealsWire,
    HandsWire,
    LedgerWire,
    SeatWire,
)


@final
class CashSeatWire(SeatWire, frozen=True):
    """``taken`` is what a player who left in mid-hand has had so far; null for one who stays.

    A player with ``missed_blinds`` owes both blinds, unless ``missed_small_only`` is set.
    """

    taken: Count | None
    sitting_out: bool
    missed_blinds: bool
    will_post: bool
    missed_small_only: bool = False

    @classmethod
    def of(cls, each: Occupant) -> Self:
        blinds = each.missed_blinds, each.will_post, each.missed_small_only
        return cls(each.player, each.chips, each.taken, each.sitting_out, *blinds)

    def build(self) -> Occupant:
        if self.missed_small_only and not self.missed_blinds:
            raise RulesError("a player who missed no blind owes the small blind")
        blinds = self.missed_blinds, self.will_post, self.missed_small_only
        return Occupant(self.player, self.chips, self.taken, self.sitting_out, *blinds)


class TableWire(Document, frozen=True, tag="table"):
    game: PokerGameWire
    button_rule: ButtonRule
    min_buy_in: int
    max_buy_in: int | None
    seats: tuple[CashSeatWire | None, ...]
    ledger: LedgerWire
    deals: DealsWire
    latest: HandsWire
