"""Tables that players join and leave with their own money, and the ledger of that money."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence

from pokerrules.core.checks import instance, seat_number, whole
from pokerrules.core.errors import RulesError, quoted
from pokerrules.core.shuffle import Stream
from pokerrules.tables.seating import Occupant, S, Seating, read_name, read_names
from pokerrules.tables.wire import MAX_TOTAL, LedgerWire, write_total


class OpenTable(Seating[S]):
    """Amounts here are chips, or whole units of money."""

    def __init__(self, seats: int, stream: Stream) -> None:
        super().__init__(seats, stream)
        self._paid_in = self._paid_out = self._house = 0
        self._owed: dict[str, int] = {}

    @abstractmethod
    def _spare(self, state: S, seat: int) -> int:
        """What a player can take away now, since an absent seat will never stake it."""

    def _is_absent(self, occupant: Occupant) -> bool:
        return occupant.taken is not None

    def _sit(self, player: str, seat: int | None, amount: int) -> int:
        player = read_name(player)
        if player in self.players:
            raise RulesError(f"{quoted(player)} already has seat {self.seat_of(player)}")
        free = self._open_seats()
        if not free:
            raise RulesError("the table is full")
        seat = free[0] if seat is None else seat_number("seat", seat, len(self._occupants))
        if seat not in free:
            raise RulesError(f"seat {seat} is taken by {quoted(self.players[seat])}")
        self._occupants[seat] = Occupant(player, amount)
        self._paid_in += amount
        return seat

    def _staying(self, player: str) -> tuple[int, Occupant]:
        seat, occupant = self._find(player)
        if occupant.taken is not None:
            raise RulesError(f"{quoted(player)} has already left; the {self._DEAL} holds the seat")
        return seat, occupant

    def _between_deals(self, player: str, doing: str) -> Occupant:
        seat, occupant = self._staying(player)
        if self._is_playing(seat):
            raise RulesError(f"{quoted(player)} cannot {doing} until the {self._DEAL} is over")
        return occupant

    def _top_up(self, occupant: Occupant, amount: int) -> None:
        occupant.chips += amount
        self._paid_in += amount

    def _leave(self, player: str) -> int:
        seat, occupant = self._staying(player)
        if self._is_playing(seat):
            occupant.taken = 0
            self._follow()
            if (state := self._in_play) is not None:
                occupant.taken = self._spare(state, seat)
                self._paid_out += occupant.taken
                return occupant.taken
        else:
            self._vacate(seat, occupant)
        return self._collect(player)

    def _collect(self, player: str) -> int:
        amount = self._owed.pop(instance("a player", player, str), 0)
        self._paid_out += amount
        return amount

    def _vacate(self, seat: int, occupant: Occupant) -> None:
        self._occupants[seat] = None
        if rest := occupant.chips - (occupant.taken or 0):
            self._owed[occupant.player] = self._owed.get(occupant.player, 0) + rest

    def _pay(self, nets: Sequence[int]) -> None:
        self._house -= sum(nets)
        for seat, occupant in self._seated():
            occupant.chips += nets[seat]
            if occupant.taken is not None:
                self._vacate(seat, occupant)

    def _ledger_wire(self) -> LedgerWire:
        return LedgerWire(
            paid_in=write_total(self._paid_in),
            paid_out=write_total(self._paid_out),
            house=write_total(self._house),
            owed={player: write_total(amount) for player, amount in self._owed.items()},
        )

    def _restore_ledger(self, data: LedgerWire) -> None:
        """Take back the ledger, once the players and the deal are back."""
        read_names(data.owed)
        self._paid_in, self._paid_out = int(data.paid_in), int(data.paid_out)
        self._house = int(data.house)
        self._owed = {player: int(amount) for player, amount in data.owed.items()}
        for total in (self._paid_in, self._paid_out, abs(self._house)):
            whole("a total in the ledger", total, 0, MAX_TOTAL)
        held = sum(self._owed.values())
        state = self._in_play
        for seat, each in self._seated():
            held += each.chips - (each.taken or 0)
            if each.taken is None:
                continue
            if state is None or not self._is_playing(seat) or each.taken > self._spare(state, seat):
                raise RulesError(f"what {quoted(each.player)} took on leaving does not add up")
        if held != (due := self._paid_in - self._paid_out - self._house):
            raise RulesError(
                f"its players have {quoted(held)} chips, and its ledger says {quoted(due)}"
            )
