"""The order in which a tournament's players finish.

Places and prizes. Money is in whole units, so a pool is always paid out exactly.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise

import msgspec

from pokerrules.checks import ordered
from pokerrules.errors import RulesError
from pokerrules.play.money import Money, positive, to_money, to_units
from pokerrules.poker.pots import split

_SCALE = 10**18  # a percentage has at most 18 decimals, so this makes it a whole number
_LAST_DECIMAL = Decimal("1E-18")


class Standing(msgspec.Struct, frozen=True, gc=False):
    """Where a player finished."""

    place: int
    """From 1. Players who tie all have the best of the places that they share."""
    player: str
    prize: Decimal


def read_payouts(payouts: Iterable[Money], most: int) -> tuple[Decimal, ...]:
    percents = tuple(positive("a payout", each) for each in ordered("payouts", payouts, most))
    if (total := sum(map(Fraction, percents))) != 100:
        exact = f"{to_money(int(total * _SCALE), _LAST_DECIMAL):f}".rstrip("0").rstrip(".")
        raise RulesError(f"payouts are percentages that add up to 100, not {exact}")
    _check_order("payouts", percents)
    return percents


def read_fixed(prizes: Iterable[Money], unit: Decimal, most: int) -> tuple[int, ...]:
    amounts = [positive("a prize", each) for each in ordered("prizes", prizes, most)]
    if not amounts:
        raise RulesError("prizes must hold at least one amount")
    _check_order("prizes", amounts)
    return tuple(to_units("a prize", amount, unit) for amount in amounts)


def _check_order(what: str, amounts: Sequence[Decimal]) -> None:
    if any(higher < lower for higher, lower in pairwise(amounts)):
        raise RulesError(f"{what} go from first place down, and none may exceed the one before")


def default_places(entrants: int) -> int:
    return max(entrants // 10, min(3, (entrants + 2) // 3))


def ladder(payouts: Sequence[Decimal] | None, entrants: int) -> tuple[int, ...]:
    """Each paid place's weight. By default a tenth are paid, and place n gets 1/n of first."""
    if payouts is not None:
        return tuple(int(Fraction(percent) * _SCALE) for percent in payouts[:entrants])
    return tuple(_SCALE * 6 // place for place in range(1, default_places(entrants) + 1))


def divide(pool: int, weights: Sequence[int]) -> list[int]:
    """Divide a pool by weight. Shares round down, and the top places get one odd unit each."""
    total = sum(weights)
    shares = [pool * weight // total for weight in weights]
    for place in range(pool - sum(shares)):
        shares[place] += 1
    return shares


def pay_fixed(pool: int, amounts: Sequence[int], entrants: int) -> list[int]:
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
