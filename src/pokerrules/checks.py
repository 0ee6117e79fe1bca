"""Checks of plain arguments, so that every call refuses them in the same words."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Set
from contextlib import contextmanager
from contextvars import ContextVar
from decimal import Decimal
from itertools import islice
from operator import index
from typing import Any, TypeVar

from pokerrules.errors import (
    INVISIBLE,
    LimitError,
    RulesError,
    is_integer,
    is_printable,
    plain_spaces,
    quoted,
)

T = TypeVar("T")

MAX_CHIPS = 10**18
MAX_NAME = 100
MAX_SEATS = 32
MAX_THREADS = 1024
_MAX_DIGITS = 18  # on each side of the point
# The last form is what str() gives for a Decimal below a millionth, such as "5.0E-7".
_NUMBER = re.compile(r"[+-]?(\d++(\.\d*+)?|\.\d++|\d(\.\d++)?E-\d\d?)", re.ASCII)
# In much of Europe, 50.000 means fifty thousand. A number such as 1.125 is not matched, since a
# unit of two decimals refuses it anyway, and as odds it is more likely a fraction.
_DOTTED_THOUSANDS = re.compile(r"\+?[1-9]\d{0,2}\.\d\d0", re.ASCII)
_USUAL_AMOUNT = re.compile(r"\d{1,18}(\.\d\d?)?", re.ASCII)
_IS_ACCEPTED = ContextVar("is_accepted", default=False)


class InDoubt(Decimal):
    """A number that was typed like "50.000", whose point may be a thousands mark.

    A wager's limit is read before the game's unit is known, so the number carries the doubt until
    it is counted in units.
    """

    __slots__ = ()


def wrong_type(what: str, expected: str, value: object) -> TypeError:
    return TypeError(f"{what} must be {expected}, not {type(value).__name__}")


def integer(what: str, value: Any) -> int:
    """The value as a plain int. NumPy's integers are accepted, but bools and floats are not."""
    if type(value) is int:
        return value
    if not is_integer(value):
        raise wrong_type(what, "an int", value)
    try:
        return int(index(value))
    except TypeError:
        raise wrong_type(what, "an int", value) from None


def whole(what: str, value: object, low: int = 0, high: int = MAX_CHIPS) -> int:
    """An int from ``low`` to ``high``."""
    number = value if type(value) is int else integer(what, value)
    if number < low:
        raise RulesError(f"{what} must be at least {low}, not {quoted(number)}")
    if number > high:
        raise LimitError(f"{what} must be at most {high:,}, not {quoted(number)}")
    return number


def seat_number(what: str, value: object, seats: int) -> int:
    number = value if type(value) is int else integer(what, value)
    if not 0 <= number < seats:
        raise RulesError(f"{what} must be a seat from 0 to {seats - 1}, not {quoted(number)}")
    return number


def decimal(what: str, value: object) -> Decimal:
    """An exact number that is zero or more. The caller's decimal context cannot affect it."""
    if type(value) is int and 0 <= value < 10**_MAX_DIGITS:  # as most stakes are
        return Decimal(value)
    if isinstance(value, InDoubt):
        return value
    if type(value) in (str, Decimal) and _USUAL_AMOUNT.fullmatch(text := str(value)):
        return Decimal(text)  # none of the checks below could refuse it
    if isinstance(value, str):
        text = plain_spaces(value).strip()
        if not _NUMBER.fullmatch(text):
            raise RulesError(f"{what} must be a number such as 7.50, not {quoted(value)}")
        if _DOTTED_THOUSANDS.fullmatch(text) and is_newly_defined():
            return InDoubt(text)
        number = Decimal(text)
    elif isinstance(value, Decimal):
        number = Decimal(value)
    elif not is_integer(value):
        raise wrong_type(what, "an int, a str or a Decimal", value)
    else:
        number = Decimal(whole(what, value))
    exponent = number.as_tuple().exponent
    if not isinstance(exponent, int):
        raise RulesError(f"{what} must be a finite number, not {quoted(str(number))}")
    if number.adjusted() >= _MAX_DIGITS or exponent < -_MAX_DIGITS:
        raise LimitError(f"{what} may have at most {_MAX_DIGITS} digits on each side of the point")
    if number < 0:
        raise RulesError(f"{what} must be at least 0, not {number:f}")
    return Decimal(f"{number.copy_abs():f}")  # 1E+2 becomes 100


def refuse_dotted_thousands(what: str, text: str) -> None:
    """Refuses a number such as "50.000", unless it comes from something that was stored."""
    if _DOTTED_THOUSANDS.fullmatch(text) and is_newly_defined():
        place = f"{what}: " if what else ""
        raise RulesError(
            f"{place}{text} could be read two ways; "
            f"write {text.replace('.', '')} or {text.rstrip('0').rstrip('.')}"
        )


def beyond_doubt(number: Decimal) -> Decimal:
    """The same number, with two decimals if its three would look like thousands."""
    text = f"{number:f}"
    return Decimal(text[:-1]) if _DOTTED_THOUSANDS.fullmatch(text) else number


def instance(what: str, value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise wrong_type(what, f"a {kind.__name__}", value)
    return value


def label(what: str, value: object) -> str:
    """A name that is safe to print on one line."""
    text = str.__str__(instance(what, value, str))
    if len(text) > MAX_NAME:
        raise LimitError(f"{what} may have at most {MAX_NAME} characters, not {len(text):,}")
    visible = text if text.isascii() else text.translate(INVISIBLE)
    if not is_printable(text) or not visible.strip():
        raise RulesError(f"{what} must be printable and not blank, not {quoted(text)}")
    return text


def one_of(what: str, value: T, *allowed: T) -> T:
    if value not in allowed:
        options = ", ".join(map(repr, allowed))
        raise RulesError(f"{what} must be one of {options}, not {quoted(value)}")
    return allowed[allowed.index(value)]


def ordered(what: str, values: Iterable[T], most: int) -> tuple[T, ...]:
    """The items of a list or the like. An endless iterator is not read to its end."""
    if type(values) not in (list, tuple) and (
        isinstance(values, str | bytes | Mapping | Set) or not isinstance(values, Iterable)
    ):
        raise wrong_type(what, "a list or a tuple", values)
    items = tuple(islice(values, most + 1))
    if len(items) > most:
        raise LimitError(f"{what} may hold at most {most:,} entries")
    return items


@contextmanager
def already_accepted() -> Iterator[None]:
    """Rebuilds a definition that was accepted before, as loading and dealing do.

    Some definitions can be played but are refused as slips, such as a line that can never be paid.
    A stored game must play on even so, so those checks first ask :func:`is_newly_defined`.
    """
    token = _IS_ACCEPTED.set(True)
    try:
        yield
    finally:
        _IS_ACCEPTED.reset(token)


def is_newly_defined() -> bool:
    """Whether a user is building this now, so that a likely slip should be refused."""
    return not _IS_ACCEPTED.get()


def count_threads(threads: int | None) -> int:
    """The number of threads to use: ``None`` means every core that this process may run on."""
    if threads is None:
        if hasattr(os, "sched_getaffinity"):
            return len(os.sched_getaffinity(0))
        return os.cpu_count() or 1
    return whole("threads", threads, 1, MAX_THREADS)


def check_progress(progress: object) -> None:
    if progress is not None and not callable(progress):
        raise wrong_type("progress", "a function or None", progress)
