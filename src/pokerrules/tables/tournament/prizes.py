"""A tournament's money and places: what was bought, who finished where, and what each one wins.

Money is in whole units, so a pool is always paid out exactly. The remaining players may divide it
by a deal, which the code calls a chop, since it also deals cards.
"""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import accumulate

from pokerrules.checks import MAX_CHIPS, wrong_type
from pokerrules.errors import RulesError, quoted
from pokerrules.play.money import Money, to_money, to_units
from pokerrules.poker import Hand, Won
from pokerrules.poker.lineup import clockwise
from pokerrules.poker.pots import split
from pokerrules.tables.tournament.events import Standing
from pokerrules.tables.tournament.terms import PERCENT_SCALE, Terms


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
            return _pay_fixed(self.pool, self._terms.fixed, self.entries)
        return _divide(self.pool, _ladder(self._terms.payouts, self.entries))

    @property
    def paid_places(self) -> int:
        """The length of :attr:`prizes`, without making them: every hand and entry asks for it."""
        fixed, payouts, totals = self._terms.fixed, self._terms.payouts, self._fixed_totals
        if fixed is None:
            places = _default_places(self.entries) if payouts is None else len(payouts)
        elif self.pool <= totals[-1]:
            places = bisect_left(totals, self.pool)
        else:  # the last amount is paid again, and the last place may get less
            places = len(fixed) - (totals[-1] - self.pool) // fixed[-1]
        return min(places, self.entries)

    def money(self, units: int) -> Decimal:
        return to_money(units, self._terms.unit)


class Places:
    """Places follow the order of busting, however long a player takes to decline a re-buy.

    A player who enters again keeps the place of each earlier entry.
    """

    def __init__(self) -> None:
        self.groups: list[list[str]] = []  # from last place up; players in one list tied
        # For each table that waits on a re-buy, in the order in which their hands ended, the index
        # in `groups` at which its busted players will go.
        self.held: dict[int, int] = {}

    def hold(self, table: int) -> None:
        self.held.setdefault(table, len(self.groups))

    def add(self, groups: Sequence[list[str]], table: int | None) -> int:
        """Place groups, worst first, and return how many finishers are above them.

        :param table: the table for which a place was held, or None to go above every finisher.
        """
        index = len(self.groups)
        if table is not None:
            tables = list(self.held)
            index = self.held.pop(table)
            for later in tables[tables.index(table) + 1 :]:
                self.held[later] += len(groups)
        above = sum(map(len, self.groups[index:]))
        self.groups[index:index] = groups
        return above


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


def _default_places(entrants: int) -> int:
    return max(entrants // 10, min(3, (entrants + 2) // 3))


def _ladder(payouts: Sequence[Decimal] | None, entrants: int) -> tuple[int, ...]:
    """Each paid place's weight. By default a tenth are paid, and place n gets 1/n of first."""
    if payouts is not None:
        return tuple(int(Fraction(percent) * PERCENT_SCALE) for percent in payouts[:entrants])
    return tuple(PERCENT_SCALE * 6 // place for place in range(1, _default_places(entrants) + 1))


def _divide(pool: int, weights: Sequence[int]) -> list[int]:
    """Divide a pool by weight. Shares round down, and the top places get one odd unit each."""
    total = sum(weights)
    shares = [pool * weight // total for weight in weights]
    for place in range(pool - sum(shares)):
        shares[place] += 1
    return shares


def _pay_fixed(pool: int, amounts: Sequence[int], entrants: int) -> list[int]:
    """Pay these amounts from the top, and then the last one again, until the pool runs out.

    The last place paid may get less. What is left once every entrant is paid is shared equally.
    """
    prizes: list[int] = []
    while pool and len(prizes) < entrants:
        prizes.append(min(pool, amounts[min(len(prizes), len(amounts) - 1)]))
        pool -= prizes[-1]
    if not pool:
        return prizes
    return [prize + extra for prize, extra in zip(prizes, split(pool, entrants), strict=True)]
