"""Ending a tournament by a deal. The code calls that a chop, since it also deals cards.

A tournament's money: what its players have bought, and who it goes to.
"""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence
from decimal import Decimal
from itertools import accumulate

from pokerrules.checks import MAX_CHIPS, wrong_type
from pokerrules.errors import RulesError, quoted
from pokerrules.play.money import Money, to_money, to_units
from pokerrules.poker import Hand, Won
from pokerrules.poker.lineup import clockwise
from pokerrules.tables.tournament.prizes import Standing, default_places, divide, ladder, pay_fixed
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
        self._fixed_totals = list(accumulate(terms.fixed or (), initial=0))  # by places paid

    def enter(self, player: str) -> None:
        self.entrants[player] = None
        self.entries += 1
        self.buy_ins += 1

    def rebuy(self, player: str) -> None:
        self.rebuys[player] += 1
        self.buy_ins += 1

    def add_on(self, player: str) -> None:
        self.added_on.add(player)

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
        """The length of :attr:`prizes`, without making them: every hand and entry asks for it."""
        fixed, payouts, totals = self._terms.fixed, self._terms.payouts, self._fixed_totals
        if fixed is None:
            places = default_places(self.entries) if payouts is None else len(payouts)
        elif self.pool <= totals[-1]:
            places = bisect_left(totals, self.pool)
        else:  # the last amount is paid again, and the last place may get less
            places = len(fixed) - (totals[-1] - self.pool) // fixed[-1]
        return min(places, self.entries)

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


def standings_of_deal(
    stacks: Mapping[str, int],
    amounts: Mapping[str, Money] | None,
    accounts: Accounts,
    unit: Decimal,
) -> tuple[Standing, ...]:
    """The remaining players, placed by chips, with the amounts agreed or else a chip chop."""
    players = sorted(stacks, key=stacks.__getitem__, reverse=True)
    prizes = accounts.prizes[: len(players)]
    if amounts is None:
        shares = chip_chop(prizes, [stacks[player] for player in players])
    else:
        _check_names(amounts, stacks)
        shares = [to_units("an amount in a deal", amounts[player], unit) for player in players]
    if sum(shares) != sum(prizes):
        raise RulesError(
            f"the deal adds up to {accounts.money(sum(shares)):f}, "
            f"and the prizes not yet paid are {accounts.money(sum(prizes)):f}",
            code="bad-deal",
        )
    place_of: dict[int, int] = {}  # by stack, so that equal stacks tie
    return tuple(
        Standing(place_of.setdefault(stacks[player], place), player, accounts.money(share))
        for place, (player, share) in enumerate(zip(players, shares, strict=True), 1)
    )


def _check_names(amounts: Mapping[str, Money], stacks: Mapping[str, int]) -> None:
    if not isinstance(amounts, Mapping):
        raise wrong_type("a deal", "a mapping such as {'ann': 600, 'bo': 400}", amounts)
    for player in amounts:
        if player not in stacks:
            raise RulesError(f"{quoted(player)} is not in the tournament", code="bad-deal")
    for player in stacks:
        if player not in amounts:
            raise RulesError(f"the deal leaves out {quoted(player)}", code="bad-deal")


def chip_chop(prizes: Sequence[int], stacks: Sequence[int]) -> list[int]:
    """Divide the prizes among stacks that are given largest first.

    Each gets the least that it is sure of, and the rest goes in proportion to chips. Nobody gets
    more than first prize: what that cuts off goes to the others in the same way.
    """
    least = prizes[-1] if len(prizes) == len(stacks) else 0
    room = max(prizes, default=0) - least
    rest, chips, capped = sum(prizes) - least * len(stacks), sum(stacks), 0
    while rest * stacks[capped] > room * chips:
        rest, chips, capped = rest - room, chips - stacks[capped], capped + 1
    shares = [room] * capped + [rest * stack // chips for stack in stacks[capped:]]
    odd = rest - sum(shares[capped:])
    for place in [place for place, share in enumerate(shares) if share < room][:odd]:
        shares[place] += 1
    return [least + share for share in shares]
