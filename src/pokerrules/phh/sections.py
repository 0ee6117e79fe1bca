"""Cutting a file into hands before any is parsed, so that a broken one spoils only itself."""

from __future__ import annotations

import codecs
import os
import re
import tomllib
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import chain, takewhile
from typing import Any, NamedTuple

from pokerrules.checks import wrong_type
from pokerrules.errors import FormatError, LimitError, PokerError, quoted
from pokerrules.storage.disk import as_path

MAX_FILE = 256 * 2**20
MAX_HAND = 2**20
MAX_HANDS = 2_000_000  # real hands never reach this, but empty ones could exhaust memory
_MAX_KEY_DEPTH = 32  # tomllib's time and memory grow with the square of a dotted key's depth
_SIGNS_OF_A_HAND = ("variant", "actions", "starting_stacks")

# Strings and comments, inside which a bracket or a dot means nothing. None of these patterns
# backtracks, so the time of a scan is linear in the length of the text.
_PROSE = r"""
      \\.
    | \#[^\n]*+
    | '{3} (?: [^']++ | '(?!'') )*+ '{3,5}
    | "{3} (?: [^"\\]++ | \\[\s\S] | "(?!"") )*+ "{3,5}
    | ' [^'\n]*+ '?
    | " (?: [^"\\\n]++ | \\. )*+ "?
"""
_HEADER = r"""
    ^[ \t]*+ \[ [ \t]*+ (?P<name> [\w-]++ | "[^"\n]*+" | '[^'\n]*+' ) [ \t]*+ \] [ \t]*+
    (?= \# | $ )
    (?! (?: \s++ | \#[^\n]*+ )*+ [,\]] )  # that would be an array within an array
"""
# A malformed or unusual header, recognised by the variant field after it. If the file were not cut
# there, the hand before it would become unreadable, or the hand after it would be lost.
_ODD_HEADER = r"^[ \t]*+ (?P<odd> \[ [^\n,]{0,80}+ ) (?= \s*+ variant [ \t]*+ = )"
_HEADERS = re.compile(f"{_HEADER} | {_ODD_HEADER}", re.VERBOSE | re.MULTILINE | re.ASCII)
_TOKENS = re.compile(f"{_HEADERS.pattern} | {_PROSE}", _HEADERS.flags)
_PROSE_ONLY = re.compile(_PROSE, re.VERBOSE)
_PASTED_SPACE = re.compile(rf"( {_PROSE} ) | \xa0", re.VERBOSE)
_DEEP_KEY = re.compile(rf"(?:\.[^.,=\n]*+){{{_MAX_KEY_DEPTH}}}")
_LINE_NUMBER = re.compile(r"(?<=\(at line )\d+")


class Section(NamedTuple):
    name: str | None  # None for what comes before the first table
    line: int
    text: str

    def parse(self) -> dict[str, Any]:
        """The fields, with decimals exact."""
        if len(self.text) > MAX_HAND:
            raise LimitError(f"a hand may have at most {MAX_HAND:,} characters")
        if _DEEP_KEY.search(_PROSE_ONLY.sub("", self.text)):
            raise LimitError(f"a dotted key may have at most {_MAX_KEY_DEPTH} parts")
        try:
            self.text.encode()
            fields = tomllib.loads(self.text, parse_float=Decimal)
        except UnicodeError:
            raise FormatError("the text is not UTF-8; save the file in that encoding") from None
        except RecursionError:
            raise LimitError("the TOML is nested too deeply") from None
        except tomllib.TOMLDecodeError as error:
            cause = _LINE_NUMBER.sub(lambda at: str(int(at[0]) + self.line - 1), str(error)[:200])
            cause = cause.replace("at end of document", "at the end of the hand")
            raise FormatError(f"cannot read the TOML: {cause}") from None
        except (ValueError, ArithmeticError):
            raise LimitError("a number is too large to read") from None
        table = fields if self.name is None else next(iter(fields.values()))
        if not isinstance(table, dict):
            raise FormatError("a hand's header has single brackets, as in [1]")
        return table

    def is_readable(self) -> bool:
        try:
            self.parse()
        except PokerError:
            return False
        return True


def described(value: object) -> str:
    """A field's value for a message. An array or a table may hold a number too long to print."""
    if isinstance(value, list | dict):
        return "an array" if isinstance(value, list) else "a table"
    return quoted(value)


def split(data: str | bytes) -> list[Section]:
    """A section for each hand in a file."""
    top, *tables = _sections(data)
    if not tables:
        return [top] if top.parse() else []
    if not _may_be_a_hand(top):
        return tables
    # A hand with no header may have TOML tables among its fields, and other hands may follow it.
    own = list(takewhile(_is_a_field, tables))
    whole = top._replace(text="".join(section.text for section in (top, *own)))
    if whole.is_readable():
        top, tables = whole, tables[len(own) :]
    return [top, *(table for table in tables if not (_is_a_field(table) and table.is_readable()))]


def _is_a_field(table: Section) -> bool:
    return (table.name or "").startswith("_") or not _may_be_a_hand(table)


def _may_be_a_hand(section: Section) -> bool:
    try:
        return not section.parse().keys().isdisjoint(_SIGNS_OF_A_HAND)
    except PokerError:
        return True


def _sections(data: str | bytes) -> Iterator[Section]:
    """What precedes the first table, which may be nothing, and then each table."""
    sections = _cut(Section(None, 1, _as_text(data)), _TOKENS)
    for count, section in enumerate(chain.from_iterable(map(_with_hidden_hands, sections))):
        if count > MAX_HANDS:
            raise LimitError(f"a history may have at most {MAX_HANDS:,} hands; split the file")
        yield section


def _with_hidden_hands(section: Section) -> Iterable[Section]:
    """The section, cut again if an unclosed string has swallowed the hands after it.

    Where the TOML is broken, a header counts even if it seems to be inside a string.
    """
    has_long_string = '"""' in section.text or "'''" in section.text
    if has_long_string and _HEADERS.search(section.text, 1) and not section.is_readable():
        return _cut(section, _HEADERS)
    return (section,)


def _cut(whole: Section, tokens: re.Pattern[str]) -> Iterator[Section]:
    name, line, text = whole
    start = 0
    for token in tokens.finditer(text, 0 if name is None else 1):  # past its own header
        if not token.lastgroup:
            continue
        header = token[token.lastgroup].strip("[] \t\"'")
        if token["odd"] and header.partition("._")[0] == name != header:
            continue  # a private table of this hand, as in [1._source]
        yield Section(name, line, text[start : token.start()])
        line += text.count("\n", start, token.start())
        name, start = header, token.start()
    yield Section(name, line, text[start:])


def read_file(path: str | os.PathLike[str]) -> bytes:
    """Enough of a history's file to tell whether it is too large."""
    with as_path("path", os.fsdecode(path)).open("rb") as file:
        return file.read(MAX_FILE + 1)


def checked(data: str | bytes) -> str | bytes:
    """A history in any format, once its type and size are checked. UTF-16 comes back as text."""
    if not isinstance(data, str | bytes):
        raise wrong_type("a history", "a str or bytes", data)
    if len(data) > MAX_FILE:
        raise LimitError(f"a history may have at most {MAX_FILE:,} bytes; split the file")
    if isinstance(data, bytes) and data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    return data


def _as_text(data: str | bytes) -> str:
    if isinstance(data := checked(data), bytes):
        data = data.decode("utf-8", "surrogateescape")  # refused later, in its own hand
    text = data.replace("\r\n", "\n").replace("\r", "\n")
    if "\xa0" in text:  # text from a web page has no-break spaces, which only strings may keep
        text = _PASTED_SPACE.sub(lambda found: found[1] or " ", text)
    # Files that were joined end to end may each have had a byte order mark.
    return text.removeprefix("\ufeff").replace("\n\ufeff", "\n")
