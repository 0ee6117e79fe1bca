"""The text of a game file: parsing TOML or JSON, reading its values, and writing TOML.

Each value is read through a :class:`Field`, whose errors say where in the file it is.
"""

from __future__ import annotations

import difflib
import json
import re
import tomllib
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from decimal import Decimal
from typing import TYPE_CHECKING, Any, TypeAlias

from pokerrules import checks
from pokerrules.cards.decks import Deck, is_deck_size, read_deck
from pokerrules.errors import FormatError, LimitError, PokerError, plain_spaces, quoted
from pokerrules.storage.disk import decode

if TYPE_CHECKING:
    from tomlkit import TOMLDocument
    from tomlkit.container import Container
    from tomlkit.items import Item

MAX_BYTES = 2**20
_MAX_DEPTH = 16
_BARE_KEY = re.compile(r"[A-Za-z0-9_-]{1,100}")  # a TOML key that needs no quotes

# The closing quotes are optional. Otherwise each unclosed string would be scanned to the end of the
# file and then given up, which takes quadratic time.
_STRING_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}'
    r"|'''(?:[^']|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]|\\.)*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+",
    re.DOTALL,
)
_PIECE = re.compile(rf"({_STRING_OR_COMMENT.pattern})|[^\x00-\x7f]+", re.DOTALL)
_NEEDS_QUOTES = re.compile(r"^\s*\w+ +\w[\w ]*=|=\s*([\d.,]+\s*(:|/|to|for)|[A-Za-z])")
_COMMA_IN_NUMBER = re.compile(r"=\s*\d+(,\d+)+(\.\d+)?\s*(#|$)")
_CURLY_QUOTES = re.compile("[\u2018\u2019\u201c\u201d]")
# Words that people often write for a key, and that are not spelt like it.
_ALIASES = {"cap": "max_payout", "limit": "fixed-limit", "max": "limit", "maximum": "limit"}

_KeyPath: TypeAlias = tuple[str, ...]


def parse(data: str | bytes, *, is_json: bool) -> object:
    """Text that opens with a brace is JSON, whatever the file is called."""
    if len(data.encode() if isinstance(data, str) else data) > MAX_BYTES:
        raise LimitError(f"a game file may have at most {MAX_BYTES:,} bytes")
    text = _plain_text(data)
    if not text.strip():
        raise FormatError("the file is empty")
    return parse_json(text) if is_json or text.lstrip().startswith("{") else _parse_toml(text)


def parse_json(text: str) -> object:
    _check_depth(text)
    try:
        return json.loads(
            text, parse_float=Decimal, parse_constant=Decimal, object_pairs_hook=Pairs
        )
    except json.JSONDecodeError as error:
        cause = f"{error.msg.removesuffix(' at')} at column {error.colno}"
        raise FormatError(f"line {error.lineno}: not valid JSON: {cause}") from None
    except (ValueError, ArithmeticError):
        raise LimitError("a number is too large to read") from None


def toml_text(data: Mapping[str, object], old: bytes = b"") -> str:
    """A game's data as TOML, laid out for editing by hand.

    :param old: the file that the text will replace. Its comments are kept with their keys.
    """
    import tomlkit  # slow to import and to parse, so game files are read by tomllib

    document = tomlkit.document()
    document.update(_for_toml(data))
    comments = _Comments()
    with suppress(FormatError, LimitError, tomlkit.exceptions.TOMLKitError):  # it may be any file
        if b"#" in old and parse(old, is_json=False):
            comments.collect(tomlkit.parse(_plain_text(old)))
    text = comments.put_into(document)
    return text.replace("\N{NO-BREAK SPACE}", r"\u00a0")  # a bare one is read as a plain space


class Pairs(dict[str, object]):
    """A JSON object that remembers its repeated keys, so that a reader can say where they are."""

    def __init__(self, pairs: list[tuple[str, object]]) -> None:
        super().__init__(pairs)
        self.repeated = [key for key, count in Counter(k for k, _ in pairs).items() if count > 1]


class _Fault(FormatError):
    """An error that already names its field."""


@dataclass(frozen=True)
class Field:
    """A value in a file, and its path there, such as ``wagers[2].limit``."""

    value: object
    path: str = ""

    def fault(self, cause: str) -> _Fault:
        return _Fault(f"{self.path}: {cause}" if self.path else cause)

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Report whatever a part's constructor refuses as a fault of this field."""
        try:
            yield
        except _Fault:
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
        shown = key if _BARE_KEY.fullmatch(key) else quoted(key)
        return Field(value, f"{self.path}.{shown}" if self.path else shown)

    def _expected(self, what: str) -> _Fault:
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


def _plain_text(data: str | bytes) -> str:
    """A file's text, with plain line ends and plain spaces."""
    text = data.removeprefix("\ufeff") if isinstance(data, str) else decode(data)
    if "\0" in text:
        raise FormatError("this is not UTF-8 text; save the game as TOML or JSON, in UTF-8")
    text = re.sub(r"\r\n?", "\n", text)
    text = text.replace("\N{NO-BREAK SPACE}", " ")  # pasted from a web page, and invisible
    # Other odd spaces may be part of a name, so they are replaced only outside quotes.
    return _PIECE.sub(lambda piece: piece[1] or plain_spaces(piece[0]), text)


def _parse_toml(text: str) -> object:
    _check_depth(text)
    try:
        return tomllib.loads(text, parse_float=Decimal)
    except tomllib.TOMLDecodeError as error:
        raise FormatError(_toml_fault(str(error), text)) from None
    except (ValueError, ArithmeticError):
        raise LimitError("a number is too large to read") from None


def _toml_fault(message: str, text: str) -> str:
    cause, _, place = message.rpartition(" (at ")
    lines = text.rstrip("\n").split("\n")
    found = re.match(r"line (\d+)", place)
    number = min(int(found[1]), len(lines)) if found else len(lines)
    line = lines[number - 1].strip()
    if cause.startswith(("Cannot overwrite", "Cannot declare", "Duplicate")):
        cause = "this key is given twice"
    elif _CURLY_QUOTES.search(line):
        cause = 'use straight quotes, as in "royal flush"'
    elif _COMMA_IN_NUMBER.search(line[:200]):
        cause = "a number takes no comma; write 50000 or 1.5"
    elif _NEEDS_QUOTES.search(line[:200]):
        cause = 'words and odds need quotes, as in "full house" = "3:2"; true and false do not'
    return f"line {number}: {quoted(line, 60)} is not valid TOML: {cause[:100]}"


def _check_depth(text: str) -> None:
    """Runs before a parser, which would recurse on brackets and be slow on long dotted keys."""
    depth = dots = 0
    for mark in re.findall(r"[\[\]{}.,=\n]", _STRING_OR_COMMENT.sub("", text)):
        depth = max(0, depth + (mark in "[{") - (mark in "]}"))
        dots = dots + 1 if mark == "." else 0
        if depth > _MAX_DEPTH or dots >= _MAX_DEPTH:
            raise LimitError(f"a game file may be nested at most {_MAX_DEPTH} deep")


def _for_toml(value: Any) -> Any:
    """A fraction goes in quotes, so that no other program rounds it through a float."""
    if isinstance(value, Mapping):
        return {key: _for_toml(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_for_toml(each) for each in value]
    if isinstance(value, Decimal):
        return int(value) if value.as_tuple().exponent == 0 else f"{value:f}"
    return value


class _Comments:
    """A file's comments, by the key or heading that each stands above or beside."""

    def __init__(self) -> None:
        self.first: list[str] = []  # above every key, and so about the whole file
        self.last: list[str] = []
        self.above: dict[_KeyPath, list[str]] = {}
        self.beside: dict[_KeyPath, str] = {}

    def collect(self, document: TOMLDocument) -> None:
        lines = self.first
        for path, item in _lines(document):
            if path is None:
                lines.append(item.trivia.comment)
                continue
            if lines is not self.first:
                self.above[path] = lines
            self.beside[path] = item.trivia.comment
            lines = self.last = []

    def put_into(self, document: TOMLDocument) -> str:
        """The document's text, with the comments of the keys that it has."""
        for path, item in _lines(document):
            if path is not None:
                gap = [""] if isinstance(item, dict) else []  # a blank line before each heading
                item.trivia.indent = "".join(f"{line}\n" for line in gap + self.above.get(path, []))
                if comment := self.beside.get(path):
                    item.trivia.comment_ws, item.trivia.comment = "  ", comment
        text = document.as_string().replace("\n\n\n", "\n\n")  # tomlkit adds some of its own
        blocks = ("\n".join(self.first), text.strip(), "\n".join(self.last))
        return "\n\n".join(filter(None, blocks)) + "\n"


def _lines(table: Container, path: _KeyPath = ()) -> Iterator[tuple[_KeyPath | None, Item]]:
    """Each heading and key with its path, and each line of comment with None, in their order.

    A list's entry goes by its name, so the ``[[wagers]]`` that is named ante is ``[wagers.ante]``.
    """
    from tomlkit.items import AoT, Comment, Table

    for key, item in table.body:
        if key is None:
            yield from [(None, item)] if isinstance(item, Comment) else []
        elif isinstance(item, AoT):
            for number, entry in enumerate(item.body):
                inner = (*path, key.key, str(entry.get("name", number)))
                yield inner, entry
                yield from _lines(entry.value, inner)
        elif isinstance(item, Table):
            if not item.is_super_table():  # such a table has no heading of its own
                yield (*path, key.key), item
            yield from _lines(item.value, (*path, key.key))
        else:
            yield (*path, key.key), item
