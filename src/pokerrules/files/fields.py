"""The values of a game file, each knowing its place so that an error can name it."""

from __future__ import annotations

import difflib
import inspect
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any, TypeAlias, TypeVar

from pokerrules.core import checks
from pokerrules.core.decks import Deck
from pokerrules.core.errors import FormatError, PokerError, quoted
from pokerrules.core.parts import Part
from pokerrules.files.decks import read_deck
from pokerrules.files.syntax import Pairs

T = TypeVar("T")
P = TypeVar("P", bound=Part)
Reader: TypeAlias = Callable[["Field"], object]

BARE_KEY = re.compile(r"[A-Za-z0-9_-]{1,100}")
# As much of Europe writes 50,000. A fraction such as 1.125 has no last zero.
_DOTTED_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.\d\d0")
# What people call a thing, where spelling alone would suggest something else or nothing.
_ALIASES = {"cap": "max_payout", "limit": "fixed-limit", "max": "limit", "maximum": "limit"}


class Fault(FormatError):
    """An error that already names its field."""


@dataclass(frozen=True)
class Field:
    value: object
    path: str = ""

    def fault(self, cause: str) -> Fault:
        return Fault(f"{self.path}: {cause}" if self.path else cause)

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Report whatever a part's constructor refuses as a fault of this field."""
        try:
            yield
        except Fault:
            raise
        except (PokerError, TypeError) as error:
            raise self.fault(str(error)) from None

    def is_none(self) -> bool:
        value = self.value
        return value is None or (isinstance(value, str) and value.strip().lower() == "none")

    def table(self, known: Collection[str] | None = None, noun: str = "key") -> dict[str, Field]:
        """The fields of a table, whose keys must be among those ``known``."""
        if not isinstance(self.value, dict):
            raise self._expected("a table")
        fields = {key: self._child(key, value) for key, value in self.value.items()}
        if isinstance(self.value, Pairs) and self.value.repeated:
            raise fields[self.value.repeated[0]].fault("this key is given twice")
        for key, field in fields.items():
            if known is not None and key not in known:
                raise field.fault(f"unknown {noun}; {suggest(key, known)}")
        return fields

    def entries(self) -> list[Field]:
        if not isinstance(self.value, list):
            raise self._expected("a list")
        return [Field(value, f"{self.path}[{n}]") for n, value in enumerate(self.value, 1)]

    def text(self) -> str:
        if not isinstance(self.value, str):
            raise self._expected("text in quotes")
        return self.value

    def name(self) -> str:
        with self.blamed():
            return checks.label("a name", self.text())

    def choice(self, options: Collection[str], noun: str) -> str:
        word = self.text().strip().lower()
        if word not in options:
            raise self.fault(f"{quoted(self.value)} is not {noun}; {suggest(word, options)}")
        return word

    def flag(self) -> bool:
        if not isinstance(self.value, bool):
            raise self._expected("true or false")
        return self.value

    def exact(self, expected: str) -> int | str | Decimal:
        """A number, or text that may spell one."""
        if isinstance(self.value, bool) or not isinstance(self.value, int | str | Decimal):
            raise self._expected(expected)
        if isinstance(self.value, Decimal) and _DOTTED_THOUSANDS.fullmatch(text := str(self.value)):
            raise self.fault(
                f"{text} could be read two ways; write {text.replace('.', '')} or "
                f"{text.rstrip('0').rstrip('.')}"
            )
        return self.value

    def number(self) -> Decimal:
        with self.blamed():
            value = self.exact("a number")
            # The most chips that a game allows have one digit more than money may.
            is_int = isinstance(value, int)
            return Decimal(checks.whole("it", value)) if is_int else checks.decimal("it", value)

    def whole(self) -> int:
        number = self.number()
        if number != int(number):
            raise self.fault(f"it must be a whole number, not {number:f}")
        return int(number)

    def deck(self) -> Deck:
        with self.blamed():
            return read_deck(self.text())

    def _child(self, key: str, value: object) -> Field:
        shown = key if BARE_KEY.fullmatch(key) else quoted(key)
        return Field(value, f"{self.path}.{shown}" if self.path else shown)

    def _expected(self, what: str) -> Fault:
        value = self.value
        if isinstance(value, dict | list):
            found = "a table" if isinstance(value, dict) else "a list"
        elif isinstance(value, bool) or value is None:
            found = "null" if value is None else str(value).lower()
        else:
            found = quoted(value) if isinstance(value, str | int) else str(value)[:40]
        return self.fault(f"expected {what}, not {found}")


def optional(read: Callable[[Field], T]) -> Callable[[Field], T | None]:
    return lambda field: None if field.is_none() else read(field)


def read_values(field: Field, readers: Mapping[str, Reader]) -> dict[str, Any]:
    return {key: readers[key](child) for key, child in field.table(readers).items()}


def assemble(field: Field, kind: type[P], base: P | None, values: Mapping[str, Any]) -> P:
    """The base with these values changed, or a new part if there is no base."""
    with field.blamed():
        if base is not None:
            return replace(base, **values)
        check_complete(field, kind, values)
        return kind(**values)


def check_complete(field: Field, kind: type, given: Collection[str]) -> None:
    for name, parameter in inspect.signature(kind).parameters.items():
        if parameter.default is parameter.empty and name not in given:
            raise field.fault(f"the key {name!r} is missing")


def suggest(word: str, known: Collection[str]) -> str:
    spellings = {name.lower(): name for name in known}
    word = word[:100].lower()
    nearest = [name for name in spellings if name == _ALIASES.get(word)]
    nearest = nearest or difflib.get_close_matches(word, spellings, n=1)
    nearest = nearest or [name for name in spellings if len(word) > 2 and word in name]
    if nearest:
        return f"did you mean {spellings[nearest[0]]!r}?"
    return f"expected one of {', '.join(known)}" if known else "there are none to choose from"
