"""Cutting the chips into pots, and the house's share of them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

import msgspec

from pokerrules.core.checks import decimal, whole
from pokerrules.core.errors import RulesError
from pokerrules.core.exports import exported
from pokerrules.core.parts import Part


@exported
class Pot(msgspec.Struct, frozen=True, gc=False):
    """The main pot or a side pot."""

    amount: int
    seats: tuple[int, ...]
    """The seats that can win it. While a street is being bet, this includes those who have yet to
    put in enough but still could."""


@exported
@dataclass(frozen=True, init=False)
class Rake(Part):
    """The house's share of a hand that sees a flop, rounded down to a chip.

    It is never taken from an uncalled bet. The main pot pays first, then each side pot in turn.

    :param cap: the most that one hand pays.
    """

    percent: Decimal
    cap: int | None

    def __init__(self, percent: int | str | Decimal, *, cap: int | None = None) -> None:
        self._set(
            percent=decimal("the rake's percent", percent),
            cap=None if cap is None else whole("the rake's cap", cap),
        )
        if self.percent > 100:
            raise RulesError(f"the rake's percent must be at most 100, not {self.percent:f}")


def rake_by_pot(rake: Rake, pots: Sequence[Pot]) -> list[int]:
    """The rake from each pot. It is worked out on running totals, so the hand rounds only once."""
    top, bottom = rake.percent.as_integer_ratio()
    shares: list[int] = []
    total = 0
    for pot in pots:
        total += pot.amount
        due = total * top // (100 * bottom)
        shares.append((due if rake.cap is None else min(due, rake.cap)) - sum(shares))
    return shares


def cut_pots(
    paid: Sequence[int], stacks: Sequence[int], dead: int, live: Sequence[int], able: Sequence[int]
) -> tuple[Pot, ...]:
    """A pot for each all-in level among the ``live`` seats, and one for what lies above.

    Seats still ``able`` to bet are in each pot that their stacks reach. Dead money goes to the
    main pot.
    """
    live = sorted(live)
    levels = sorted({max(paid), *(paid[seat] for seat in live if seat not in able)})
    pots = []
    below = floor = 0
    for level in levels:
        up_to = dead + sum([chips if chips < level else level for chips in paid])
        if up_to > below:
            seats = [
                seat
                for seat in live
                if paid[seat] >= level or (seat in able and paid[seat] + stacks[seat] > floor)
            ]
            pots.append(Pot(up_to - below, tuple(seats)))
        below, floor = up_to, level
    return tuple(pots)


def split(amount: int, winners: int) -> list[int]:
    """Equal shares, with the odd chips one each to the first winners."""
    share, odd = divmod(amount, winners)
    return [share + 1] * odd + [share] * (winners - odd)
