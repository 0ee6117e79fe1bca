"""Joining and leaving a cash or house table, and the account of the money that this moves."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from numbers import Integral
from typing import Generic

from pokerrules.checks import instance, label, seat_number, whole
from pokerrules.errors import RulesError, quoted
from pokerrules.tables.events import Amount, Left, SatDown, ToppedUp
from pokerrules.tables.seating import Occupant, S, Seating, read_name, read_names
from pokerrules.tables.wire import MAX_TOTAL, LedgerWire, write_total

# Every snapshot holds them, so there are only as many as a busy table takes in about an hour.
RECENT_PAYMENTS = 256


class Ledger(Generic[S]):
    """Amounts are chips, or at a house table whole units of money.

    :param may_take: how much a seat may take from a deal in play, because it will never bet it.
    :param to_amount: gives an amount as events state it.
    """

    def __init__(
        self,
        seating: Seating[S],
        may_take: Callable[[S, int], int],
        to_amount: Callable[[int], Amount],
    ) -> None:
        self._seating = seating
        self._may_take = may_take
        self._to_amount = to_amount
        self.paid_in = self.paid_out = self.house = 0
        self.owed: dict[str, int] = {}
        self._payments: dict[str, tuple[str, int]] = {}  # who paid how much, oldest first

    def has_taken(self, payment: str | int, player: str, amount: int) -> bool:
        """Whether this payment came in recently. Its id may not stand for any other."""
        name, asked = _read_payment(payment), (instance("a player", player, str), amount)
        if self._payments.get(name, asked) != asked:
            raise RulesError(
                f"payment {quoted(name)} was taken already, for another player or amount; "
                "give each payment an id of its own",
                code="payment-reused",
            )
        return name in self._payments

    def _take(self, payment: str | int | None, player: str, amount: int) -> None:
        self.paid_in += amount
        if payment is not None:
            self._payments[_read_payment(payment)] = player, amount
        if len(self._payments) > RECENT_PAYMENTS:
            del self._payments[next(iter(self._payments))]

    def sit(self, player: str, seat: int | None, amount: int, payment: str | int | None) -> int:
        player = read_name(player)
        if player in self._seating.players:
            reason = f"{quoted(player)} already has seat {self._seating.find(player)[0]}"
            raise RulesError(reason, code="already-seated")
        free = self._seating.open_seats()
        if not free:
            raise RulesError("the table is full", code="table-full")
        seat = free[0] if seat is None else seat_number("seat", seat, len(self._seating.occupants))
        if seat not in free:
            raise RulesError(
                f"seat {seat} is taken by {quoted(self._seating.players[seat])}", code="seat-taken"
            )
        self._seating.occupants[seat] = Occupant(player, amount)
        self._take(payment, player, amount)
        self._seating.feed.add(SatDown, seat, player, self._to_amount(amount))
        return seat

    def staying(self, player: str) -> tuple[int, Occupant]:
        seat, occupant = self._seating.find(player)
        if occupant.taken is not None:
            noun = self._seating.noun
            raise RulesError(
                f"{quoted(player)} has already left; the {noun} holds the seat", code="already-left"
            )
        return seat, occupant

    def between_deals(self, player: str, doing: str) -> Occupant:
        seat, occupant = self.staying(player)
        if self._seating.is_playing(seat):
            noun = self._seating.noun
            raise RulesError(
                f"{quoted(player)} cannot {doing} until the {noun} is over", code="still-in-play"
            )
        return occupant

    def top_up(self, occupant: Occupant, amount: int, payment: str | int) -> None:
        occupant.chips += amount
        self._take(payment, occupant.player, amount)
        seat, _ = self._seating.find(occupant.player)
        self._seating.feed.add(ToppedUp, seat, occupant.player, self._to_amount(amount))
        self._seating.publish()

    def leave(self, player: str) -> int:
        seat, occupant = self.staying(player)
        self._seating.feed.add(Left, seat, occupant.player)
        if self._seating.is_playing(seat):
            occupant.taken = 0
            self._seating.follow()
            if (state := self._seating.in_play) is not None:
                occupant.taken = self._may_take(state, seat)
                self.paid_out += occupant.taken
                self._seating.publish()
                return occupant.taken
        else:
            self._vacate(seat, occupant)
            self._seating.publish()
        return self.collect(player)

    def collect(self, player: str) -> int:
        amount = self.owed.pop(instance("a player", player, str), 0)
        self.paid_out += amount
        return amount

    def _vacate(self, seat: int, occupant: Occupant) -> None:
        self._seating.occupants[seat] = None
        if rest := occupant.chips - (occupant.taken or 0):
            self.owed[occupant.player] = self.owed.get(occupant.player, 0) + rest

    def pay(self, payoffs: Sequence[int]) -> None:
        """Pay out a finished deal, and free the seats of the players who left during it."""
        self.house -= sum(payoffs)
        self._seating.pay(payoffs)
        for seat, occupant in self._seating.seated():
            if occupant.taken is not None:
                self._vacate(seat, occupant)

    def to_wire(self) -> LedgerWire:
        return LedgerWire(
            paid_in=write_total(self.paid_in),
            paid_out=write_total(self.paid_out),
            house=write_total(self.house),
            owed={player: write_total(amount) for player, amount in self.owed.items()},
            payments=tuple(
                (name, player, write_total(amount))
                for name, (player, amount) in self._payments.items()
            ),
        )

    def restore(self, data: LedgerWire) -> None:
        """Restore the totals, and check them against the seating, which is restored first."""
        read_names(data.owed)
        self.paid_in, self.paid_out = int(data.paid_in), int(data.paid_out)
        self.house = int(data.house)
        self.owed = {player: int(amount) for player, amount in data.owed.items()}
        self._payments = {name: (player, int(amount)) for name, player, amount in data.payments}
        if not len(self._payments) == len(data.payments) <= RECENT_PAYMENTS:
            raise RulesError("its ledger repeats a payment, or holds too many")
        for total in (self.paid_in, self.paid_out, abs(self.house)):
            whole("a total in the ledger", total, 0, MAX_TOTAL)
        held = sum(self.owed.values())
        seating, state = self._seating, self._seating.in_play
        for seat, each in seating.seated():
            held += each.chips - (each.taken or 0)
            most = self._may_take(state, seat) if state and seating.is_playing(seat) else -1
            if each.taken is not None and each.taken > most:
                raise RulesError(f"what {quoted(each.player)} took on leaving does not add up")
        if held != (due := self.paid_in - self.paid_out - self.house):
            raise RulesError(
                f"its players have {quoted(held)} chips, and its ledger says {quoted(due)}"
            )


def _read_payment(payment: str | int) -> str:
    """An id as text, so that 7 from a database and "7" from a request are one payment."""
    what = "payment, the id that your wallet gave it,"
    if isinstance(payment, Integral):
        return str(whole(what, payment, 0, MAX_TOTAL))
    return label(what, payment)
