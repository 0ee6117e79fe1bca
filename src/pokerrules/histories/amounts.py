"""Converts between a history's amounts and whole chips, whatever the caller's decimal context."""

from __future__ import annotations

from collections.abc import Iterable
from decimal import Context, Decimal
from fractions import Fraction

from pokerrules.checks import InDoubt, decimal, refuse_dotted_thousands
from pokerrules.errors import FormatError, LimitError, RulesError, quoted

_UNKNOWN = Decimal("inf")
_MAX_DIGITS = 40
_MAX_PLACES = 18
RESULT_PLACES = 100  # for recorded results, where PokerKit writes a third of a pot to 28 digits
_EXACT = Context(prec=2 * (_MAX_DIGITS + _MAX_PLACES), Emin=-999, Emax=999, traps=[])
_FLOAT = Context(prec=15, Emin=-999, Emax=999, traps=[])  # the digits that a float always keeps
_FLOAT_DIGITS = range(13, 18)  # how many Python prints of a float that has a rounding error
FLOAT_STEP = Decimal("1e-8")  # a satoshi, the finest money that programs keep in floats
CENT = Decimal("0.01")
_ONE = Decimal(1)


def amount(
    what: str,
    value: object,
    *,
    signed: bool = False,
    unknown: bool = False,
    places: int = _MAX_PLACES,
) -> Decimal:
    """A number as TOML gave it, checked."""
    if isinstance(value, bool) or not isinstance(value, int | Decimal):
        raise FormatError(f"{what} must be a number, not {described(value)}")
    if isinstance(value, Decimal) and not value.is_finite():
        if unknown and value.is_infinite() and value > 0:
            return _UNKNOWN
        raise FormatError(f"{what} must be a finite number, not {value}")
    if not -(10**_MAX_DIGITS) < value < 10**_MAX_DIGITS or _places(Decimal(value)) > places:
        raise LimitError(
            f"{what} may have at most {_MAX_DIGITS} digits before the point and {places} after"
        )
    if value < 0 and not signed:
        raise FormatError(f"{what} must be at least 0, not {value}")
    return Decimal(value)


def without_noise(number: Decimal) -> Decimal:
    """The amount that a float stands for: 0.44000000000000006 is 0.44, and 5.5e-17 or so is 0."""
    if not number.is_finite() or _places(number) <= 6:
        return number
    if len(number.as_tuple().digits) not in _FLOAT_DIGITS:
        return number
    return _FLOAT.normalize(_EXACT.quantize(number, FLOAT_STEP))


def read_unit(value: object) -> Decimal:
    """The ``unit=`` that a caller gave, checked."""
    unit = decimal("unit", value)
    if isinstance(unit, InDoubt):
        refuse_dotted_thousands("unit", str(unit))
    if not unit:
        raise RulesError("unit must be above 0")
    return unit


def unit_of(amounts: Iterable[Decimal]) -> Decimal:
    """What a chip is worth: 1 if the amounts are whole, else 0.01 or any finer power needed."""
    unit = _ONE
    for number in amounts:
        if number.same_quantum(_ONE) or number.same_quantum(unit):
            continue  # most amounts stop here, since counting their places is slow
        if number.is_finite() and (written := _places(number)):
            needed = _places(number.normalize(_EXACT))
            if needed or written > 1:  # 100.0 is only how some programs print 100
                unit = min(unit, Decimal(f"1e-{needed}"), CENT)
    return unit


def is_endless(number: Decimal) -> bool:
    """Whether a result looks like a fraction that no decimal holds, such as a third of a pot."""
    return number.is_finite() and _places(number.normalize(_EXACT)) >= _places(FLOAT_STEP)


def to_chips(number: Decimal, unit: Decimal) -> int:
    chips, rest = _EXACT.divmod(number, unit)
    if rest:
        raise FormatError(f"{number:f} is not a whole number of chips of {unit:f}")
    return int(chips)


def from_chips(chips: int | None, unit: Decimal) -> Decimal:
    return _UNKNOWN if chips is None else _EXACT.multiply(chips, unit)


def within_a_chip(number: Decimal, chips: int, unit: Decimal) -> bool:
    """Whether they differ by less than a chip, as when a history splits the odd chip of a pot."""
    return abs(Fraction(number) / Fraction(unit) - chips) < 1


def written(number: Decimal) -> str:
    return f"{number:f}" if number.is_finite() else "inf"


def _places(number: Decimal) -> int:
    return max(0, -int(number.as_tuple().exponent))


def described(value: object) -> str:
    """A field's value for a message. An array or a table may hold a number too long to print."""
    if isinstance(value, list | dict):
        return "an array" if isinstance(value, list) else "a table"
    return quoted(value)
