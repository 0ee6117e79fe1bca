"""Joining and leaving a cash or house table, and the account of the money that this moves."""

from __future__ import annotations

from collections.abc import Sequence
from numbers import Integral

from pokerrules.cards.shuffle import Stream
from pokerrules.checks import instance, label, seat_number, whole
from pokerrules.errors import Code, RulesError, quoted
from pokerrules.play.wire import Wire
from pokerrules.tables.events import Amount, Left, SatDown, ToppedUp
from pokerrules.tables.seating import (
    MAX_TOTAL,
    Occupant,
    S,
    Seating,
    SignedTotal,
    Total,
    read_name,
    read_names,
    write_total,
)

# Every snapshot holds them, so there are only as many as a busy table takes in about an hour.
RECENT_PAYMENTS = 256


class LedgerSeating(Seating[S]):
    """Seats that players buy into and leave, with an account of all that came in and went out.

    Amounts are chips, or at a house table whole units of money.
    """

    def __init__(self, seats: int, stream: Stream, saved_events: int | None) -> None:
        super().__init__(seats, stream, saved_events)
        self.paid_in = self.paid_out = self.house = 0
        self.owed: dict[str, int] = {}
        self._payments: dict[str, tuple[str, int]] = {}  # who paid how much, oldest first

    def may_take(self, state: S, seat: int) -> int:
        """How much a seat may take away from a deal in play, because it will never bet it."""
        raise NotImplementedError

    def money(self, units: int) -> Amount:
        """An amount as users see it. Chips stay as they are."""
        return units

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

    def seat_paid_for(self, payment: str | int, player: str) -> int:
        """The answer to a repeated request to sit."""
        if player not in self.players or self.find(player)[1].taken is not None:
            raise RulesError(
                f"payment {quoted(_read_payment(payment))} was taken already, and {quoted(player)} "
                "has left since; to sit again, make a new payment with an id of its own",
                code="payment-reused",
            )
        return self.find(player)[0]

    def _take(self, payment: str | int | None, player: str, amount: int) -> None:
        self.paid_in += amount
        if payment is not None:
            self._payments[_read_payment(payment)] = player, amount
        if len(self._payments) > RECENT_PAYMENTS:
            del self._payments[next(iter(self._payments))]

    def sit(self, player: str, seat: int | None, amount: int, payment: str | int | None) -> int:
        """A player who brings no money plays from an outside wallet."""
        player = read_name(player)
        if player in self.players:
            reason = f"{quoted(player)} already has seat {self.find(player)[0]}"
            raise RulesError(reason, code="already-seated")
        free = self.open_seats()
        if not free:
            raise RulesError("the table is full", code="table-full")
        seat = free[0] if seat is None else seat_number("seat", seat, len(self.occupants))
        if seat not in free:
            raise RulesError(
                f"seat {seat} is taken by {quoted(self.players[seat])}", code="seat-taken"
            )
        self.occupants[seat] = Occupant(player, amount, outside_wallet=not amount)
        self._take(payment, player, amount)
        self.feed.add(SatDown, seat, player, self.money(amount) if amount else None)
        return seat

    def staying(self, player: str) -> tuple[int, Occupant]:
        seat, occupant = self.find(player)
        if occupant.taken is not None:
            reason = f"{quoted(player)} has already left; the {self.noun} holds the seat"
            raise RulesError(reason, code="already-left")
        return seat, occupant

    def between_deals(self, player: str, doing: str, code: Code = "still-in-play") -> Occupant:
        seat, occupant = self.staying(player)
        if self.is_playing(seat):
            reason = f"{quoted(player)} cannot {doing} until the {self.noun} is over"
            raise RulesError(reason, code=code)
        return occupant

    def top_up(self, occupant: Occupant, amount: int, payment: str | int) -> None:
        occupant.chips += amount
        self._take(payment, occupant.player, amount)
        seat, _ = self.find(occupant.player)
        self.feed.add(ToppedUp, seat, occupant.player, self.money(amount))
        self.publish()

    def leave(self, player: str) -> int:
        seat, occupant = self.staying(player)
        self.feed.add(Left, seat, occupant.player)
        if self.is_playing(seat):
            occupant.taken = 0
            self.follow()
            if (state := self.in_play) is not None:
                occupant.taken = self.may_take(state, seat)
                self.paid_out += occupant.taken
                self.publish()
                return occupant.taken
        else:
            self._vacate(seat, occupant)
            self.publish()
        return self.collect(player)

    def collect(self, player: str) -> int:
        amount = self.owed.pop(instance("a player", player, str), 0)
        self.paid_out += amount
        return amount

    def _vacate(self, seat: int, occupant: Occupant) -> None:
        self.occupants[seat] = None
        if rest := occupant.chips - (occupant.taken or 0):
            self.owed[occupant.player] = self.owed.get(occupant.player, 0) + rest

    def add_payoffs(self, payoffs: Sequence[int]) -> None:
        """Pay out a finished deal, and free the seats of the players who left during it."""
        self.house -= sum(payoffs)
        super().add_payoffs(payoffs)
        for seat, occupant in self.seated():
            if occupant.outside_wallet:  # the operator pays the win, or has taken the loss
                self.paid_out += max(occupant.chips, 0)
                self.paid_in -= min(occupant.chips, 0)
                occupant.chips = 0
            if occupant.taken is not None:
                self._vacate(seat, occupant)

    def ledger_wire(self) -> LedgerWire:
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

    def restore_ledger(self, data: LedgerWire) -> None:
        """Restore the totals, and check them against the seats and the deal, restored earlier."""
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
        state = self.in_play
        for seat, each in self.seated():
            held += each.chips - (each.taken or 0)
            if each.taken is not None and not (
                state and self.is_playing(seat) and each.taken <= self.may_take(state, seat)
            ):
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


class LedgerWire(Wire, frozen=True):
    """``paid_in`` is the sum of ``paid_out``, ``house``, ``owed`` and the chips on the table.

    ``payments`` has the id, the player and the amount of each recent payment, oldest first.
    """

    paid_in: Total
    paid_out: Total
    house: SignedTotal
    owed: dict[str, Total]
    payments: tuple[tuple[str, str, Total], ...]
