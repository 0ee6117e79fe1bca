"""Money, which the library counts as a whole number of units, such as cents.

Only users see a ``Decimal``. Their decimal context can therefore never change a payout.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from decimal import MAX_PREC, Context, Decimal
from functools import lru_cache, reduce
from typing import TypeAlias

from pokerrules.checks import InDoubt, decimal, is_newly_defined, refuse_dotted_thousands
from pokerrules.errors import RulesError

Money: TypeAlias = int | str | Decimal

_EXACT = Context(prec=MAX_PREC, Emin=-999_999, Emax=999_999, clamp=0, traps=[])
_times = _EXACT.multiply  # finding a context's method takes as long as calling it
LONGEST_KEPT_AMOUNT = 40  # characters; spaces or zeros can pad one to any length


def positive(what: str, amount: Money) -> Decimal:
    number = decimal(what, amount)
    if not number:
        raise RulesError(f"{what} must be more than 0")
    return number


def optional(what: str, amount: Money | None) -> Decimal | None:
    return None if amount is None else positive(what, amount)


def to_units(what: str, amount: Money, unit: Decimal) -> int:
    if type(amount) is str and len(amount) <= LONGEST_KEPT_AMOUNT and not is_newly_defined():
        return _stored_units(what, amount, unit)
    return _units(what, amount, unit)


def _units(what: str, amount: Money, unit: Decimal) -> int:
    number = decimal(what, amount)
    if isinstance(unit, InDoubt):
        refuse_dotted_thousands("the unit", str(unit))
    # Where the unit has three decimals or more, so do amounts as the library itself writes them.
    if isinstance(number, InDoubt) and len(f"{unit:f}".partition(".")[2]) < 3:
        refuse_dotted_thousands(what, str(number))
    units, rest = count_units(number, unit)
    if rest:
        raise RulesError(f"{what} must be a multiple of the game's unit, {unit:f}, not {number:f}")
    return units


_stored_units = lru_cache(maxsize=1024)(_units)  # snapshots name the same stakes again and again


def count_units(amount: Decimal, unit: Decimal) -> tuple[int, Decimal]:
    """How many whole units are in any amount, even a loss, and what is left over."""
    units, rest = _EXACT.divmod(amount, unit)
    return int(units), rest


def to_money(units: int, unit: Decimal) -> Decimal:
    return _times(unit, units)


def each_to_money(units: Mapping[str, int], unit: Decimal) -> dict[str, Decimal]:
    """Amounts by name, such as a seat's stakes, in money."""
    return {name: _times(unit, count) for name, count in units.items()} if units else {}


def total(amounts: Iterable[int | Decimal]) -> Decimal:
    return reduce(_EXACT.add, amounts, Decimal(0))


def read_factor(factor: Money) -> Decimal:
    """What a game's amounts are to be multiplied by."""
    times = positive("the factor", factor)
    if isinstance(times, InDoubt):
        refuse_dotted_thousands("the factor", str(times))
    return times


def multiplied(amount: Decimal, times: Decimal) -> Decimal:
    """The exact product, with no zeros at the end of its decimals."""
    return Decimal(f"{_EXACT.normalize(_EXACT.multiply(amount, times)):f}")
