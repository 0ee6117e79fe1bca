"""A tournament's money: what its players have bought, and who it goes to."""

from __future__ import annotations

from collections import Counter
from decimal import Decimal

from pokerrules.core.checks import MAX_CHIPS
from pokerrules.core.money import to_money
from pokerrules.poker import Hand, Won
from pokerrules.poker.lineup import clockwise
from pokerrules.tables.tournament.prizes import default_places, divide, ladder, pay_fixed
from pokerrules.tables.tournament.terms import Terms


class Accounts:
    """Money is a whole number of the tournament's unit."""

    def __init__(self, terms: Terms) -> None:
        self._terms = terms
        self.entrants = dict.fromkeys(terms.players)  # each name once, in order of first entry
        self.entries = len(terms.players)  # with late entries and re-entries, but not re-buys
        self.buy_ins = self.entries  # entries and re-buys
        self.rebuys: Counter[str] = Counter()
        self.added_on: set[str] = set()
        self.bounties: Counter[str] = Counter()  # won
        self._paid_places: int | None = None  # cached, since the end of every hand asks for it

    def enter(self, player: str) -> None:
        self.entrants[player] = None
        self.entries += 1
        self.buy_ins += 1
        self._paid_places = None

    def rebuy(self, player: str) -> None:
        self.rebuys[player] += 1
        self.buy_ins += 1
        self._paid_places = None

    def add_on(self, player: str) -> None:
        self.added_on.add(player)
        self._paid_places = None

    @property
    def chips(self) -> int:
        add_on = self._terms.add_on
        added = 0 if add_on is None else len(self.added_on) * add_on.chips
        return self.buy_ins * self._terms.stack + added

    def has_room_for(self, chips: int) -> bool:
        return self.chips + chips <= MAX_CHIPS

    @property
    def fees(self) -> int:
        return self.buy_ins * self._terms.fee + len(self.added_on) * self._terms.add_on_fee

    @property
    def pool(self) -> int:
        terms = self._terms
        paid = (
            self.buy_ins * (terms.buy_in - terms.bounty) + len(self.added_on) * terms.add_on_price
        )
        return paid - self.fees

    @property
    def prizes(self) -> list[int]:
        if self._terms.fixed is not None:
            return pay_fixed(self.pool, self._terms.fixed, self.entries)
        return divide(self.pool, ladder(self._terms.payouts, self.entries))

    @property
    def paid_places(self) -> int:
        if self._paid_places is None:
            is_default = self._terms.fixed is None and self._terms.payouts is None
            self._paid_places = default_places(self.entries) if is_default else len(self.prizes)
        return self._paid_places

    def money(self, units: int) -> Decimal:
        return to_money(units, self._terms.unit)


def knocked_out_by(hand: Hand, loser: int) -> list[int]:
    """The seats that won the last pot that a busted seat could win, from the button's left.

    In a split pot, they are the winners by the first hand rule, such as the high hand in hi-lo.
    """
    pot = max(place for place, each in enumerate(hand.pots) if loser in each.seats)
    wins = [event for event in hand.events if type(event) is Won and event.pot == pot]
    first = min(win.rule for win in wins)
    return list(
        clockwise(sorted({w.seat for w in wins if w.rule == first and w.amount}), hand.button)
    )
