"""Reading one value of a game file, with errors that say where in the file it is."""

from __future__ import annotations

import difflib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from decimal import Decimal

from pokerrules import checks
from pokerrules.cards.decks import Deck, is_deck_size, read_deck
from pokerrules.errors import FormatError, PokerError, plain_spaces, quoted
from pokerrules.storage.syntax import BARE_KEY, Pairs

# Words that people often write for a key, and that are not spelt like it.
_ALIASES = {"cap": "max_payout", "limit": "fixed-limit", "max": "limit", "maximum": "limit"}


class Fault(FormatError):
    """An error that already names its field."""


@dataclass(frozen=True)
class Field:
    """A value in a file, and its path there, such as ``wagers[2].limit``."""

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

    def plain(self) -> object:
        """The value as plain data. A key that is given twice is refused, however deep it is."""
        if isinstance(self.value, dict):
            return {key: child.plain() for key, child in self.table().items()}
        if isinstance(self.value, list):
            return [entry.plain() for entry in self.entries()]
        return self.value

    def text(self) -> str:
        if not isinstance(self.value, str):
            raise self._expected("text in quotes")
        return self.value

    def name(self) -> str:
        with self.blamed():
            return checks.label("a name", self.text())

    def choice(self, options: Collection[str], noun: str) -> str:
        word = plain_spaces(self.text()).strip().lower()
        if word not in options:
            raise self.fault(f"{quoted(self.value)} is not {noun}; {suggest(word, options)}")
        return word

    def flag(self) -> bool:
        if not isinstance(self.value, bool):
            raise self._expected("true or false")
        return self.value

    def exact(self, expected: str) -> int | str | Decimal:
        """A number or text, for the caller to parse. ``expected`` describes it in an error."""
        if isinstance(self.value, bool) or not isinstance(self.value, int | str | Decimal):
            raise self._expected(expected)
        if isinstance(self.value, Decimal):
            with self.blamed():
                checks.refuse_dotted_thousands("", str(self.value))
        return self.value

    def amount(self) -> Decimal:
        """Money or a percentage. Only the game, which knows its unit, can judge 50.000."""
        value = self.value
        if isinstance(value, bool) or not isinstance(value, int | str | Decimal):
            raise self._expected("a number")
        with self.blamed():
            # An integer is checked as chips, whose limit is one digit longer than money's.
            if isinstance(value, int):
                return Decimal(checks.whole("it", value))
            number = checks.decimal("it", value)
            # A number in a file was typed by someone, just as text was.
            return checks.decimal("it", f"{number:f}")

    def whole(self) -> int:
        number = self.amount()
        with self.blamed():
            checks.refuse_dotted_thousands("", f"{number:f}")
        if number != int(number):
            raise self.fault(f"it must be a whole number, not {number:f}")
        return int(number)

    def deck(self) -> Deck:
        with self.blamed():
            if is_deck_size(text := self.text()) and not checks.is_newly_defined():
                return Deck.from_ranks(text)
            return read_deck(text)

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


def suggest(word: str, known: Collection[str]) -> str:
    """The end of an error message: the known word that was likely meant, or else all of them."""
    spellings = {name.lower(): name for name in known}
    word = word[:100].lower()
    nearest = [name for name in spellings if name == _ALIASES.get(word)]
    nearest = nearest or difflib.get_close_matches(word, spellings, n=1)
    nearest = nearest or [name for name in spellings if len(word) > 2 and word in name]
    if nearest:
        return f"did you mean {spellings[nearest[0]]!r}?"
    return f"expected one of {', '.join(known)}" if known else "there are none to choose from"
