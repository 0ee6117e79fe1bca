"""The text of a game file, in TOML or JSON, to and from plain data."""

from __future__ import annotations

import codecs
import json
import re
import tomllib
from collections import Counter
from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Any

from pokerrules.errors import FormatError, LimitError, plain_spaces, quoted

MAX_BYTES = 2**20
MAX_DEPTH = 16
BARE_KEY = re.compile(r"[A-Za-z0-9_-]{1,100}")  # a TOML key that needs no quotes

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


class Pairs(dict[str, object]):
    """A JSON object that remembers its repeated keys, so that a reader can say where they are."""

    def __init__(self, pairs: list[tuple[str, object]]) -> None:
        super().__init__(pairs)
        self.repeated = [key for key, count in Counter(k for k, _ in pairs).items() if count > 1]


def parse(data: bytes, *, is_json: bool) -> object:
    """Text that opens with a brace is JSON, whatever the file is called."""
    if len(data) > MAX_BYTES:
        raise LimitError(f"a game file may have at most {MAX_BYTES:,} bytes")
    text = re.sub(r"\r\n?", "\n", _decode(data))
    text = text.replace("\N{NO-BREAK SPACE}", " ")  # pasted from a web page, and invisible
    # Other odd spaces may be part of a name, so they are replaced only outside quotes.
    text = _PIECE.sub(lambda piece: piece[1] or plain_spaces(piece[0]), text)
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


def _decode(data: bytes) -> str:
    # Windows PowerShell writes UTF-16 when output is sent to a file.
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise FormatError(f"line {line}: the text is not UTF-8; save the file as UTF-8") from None
    if "\0" in text:
        raise FormatError("this is not UTF-8 text; save the game as TOML or JSON, in UTF-8")
    return text


def _check_depth(text: str) -> None:
    """Runs before a parser, which would recurse on brackets and be slow on long dotted keys."""
    depth = dots = 0
    for mark in re.findall(r"[\[\]{}.,=\n]", _STRING_OR_COMMENT.sub("", text)):
        depth = max(0, depth + (mark in "[{") - (mark in "]}"))
        dots = dots + 1 if mark == "." else 0
        if depth > MAX_DEPTH or dots >= MAX_DEPTH:
            raise LimitError(f"a game file may be nested at most {MAX_DEPTH} deep")


def toml_text(data: Mapping[str, object]) -> str:
    """Lays a game out for editing by hand.

    General TOML writers would put each list item on its own line, and turn short tables inline.
    """
    return "\n\n".join(_sections(data, (), "")) + "\n"


def _sections(table: Mapping[str, Any], path: tuple[str, ...], header: str) -> Iterator[str]:
    nested = {key: value for key, value in table.items() if _has_section(value)}
    lines = [f"{_key(key)} = {_value(table[key])}" for key in table if key not in nested]
    # A heading that has only subheadings is left out, unless it starts an entry of a list.
    if lines or not nested or header.startswith("[["):
        yield "\n".join([header, *lines] if header else lines)
    for key, value in nested.items():
        inner = (*path, _key(key))
        if isinstance(value, dict):
            yield from _sections(value, inner, f"[{'.'.join(inner)}]")
        else:
            for entry in value:
                yield from _sections(entry, inner, f"[[{'.'.join(inner)}]]")


def _has_section(value: object) -> bool:
    return isinstance(value[0] if isinstance(value, list) and value else value, dict)


def _key(key: str) -> str:
    return key if BARE_KEY.fullmatch(key) else _value(key)


def _value(value: object) -> str:
    """Printable text, numbers, booleans and lists of them are written alike in JSON and TOML."""
    text = json.dumps(value, ensure_ascii=False, default=_exact)
    return text.replace("\N{NO-BREAK SPACE}", r"\u00a0")  # a bare one is read as a plain space


def _exact(number: Decimal) -> int | str:
    """A fraction goes in quotes, so that no other program rounds it through a float."""
    return int(number) if number.as_tuple().exponent == 0 else f"{number:f}"
