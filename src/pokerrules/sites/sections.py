"""Cutting a file into hands before any is parsed, so that a broken one spoils only itself."""

from __future__ import annotations

import codecs
import re
from collections.abc import Iterator
from itertools import chain, pairwise
from typing import NamedTuple

from pokerrules.core.errors import FormatError, LimitError
from pokerrules.phh.sections import MAX_HAND, MAX_HANDS, checked

# Files that were joined end to end may each have had a byte order mark.
_STARTS = re.compile(
    rb"""^ (?: \xef\xbb\xbf )? [ \t]*+ (?:
        Poker (?: Stars [^\n\#:]{0,30}? )? \ (?: Hand | Game ) \ \# (?P<number> [\w-]{1,40}+ )
      | Table\ ' [^\n]{0,200} \ is\ the\ button [ \t\r]*+ $
    )""",
    re.VERBOSE | re.MULTILINE,
)
_PHH_FIELD = re.compile(rb"^[ \t]*+(?:variant|actions)[ \t]*+=", re.MULTILINE)


class Section(NamedTuple):
    """One hand. It is kept as bytes, since a single euro sign doubles the size of a str."""

    name: str
    line: int
    data: bytes

    def lines(self) -> list[str]:
        """Its lines, without the spaces around them. The last is empty if the text ends a line."""
        if len(self.data) > MAX_HAND:
            raise LimitError(f"a hand may have at most {MAX_HAND:,} bytes")
        try:
            # Unlike decode(), this accepts a file that was cut in the middle of a character.
            text = codecs.utf_8_decode(self.data.removeprefix(codecs.BOM_UTF8))[0]
        except UnicodeError:
            text = self.data.decode("cp1252", "replace")
        return [line.strip(" \t\r") for line in text.split("\n")]


def has_hands(data: bytes) -> bool:
    """Whether a file is a site's history, and not PHH that quotes one. Only its top is read."""
    top = _as_bytes(data[: 2**16])
    return not _PHH_FIELD.search(top) and any(start["number"] for start in _STARTS.finditer(top))


def split(text: str | bytes) -> list[Section]:
    """A section for each hand in a file. A banner above a hand goes with the hand before it."""
    data = _as_bytes(text)
    sections: list[Section] = []
    line, counted = 1, 0
    for (name, start), (_, end) in pairwise(chain(_starts(data), [("", len(data))])):
        if len(sections) == MAX_HANDS:
            raise LimitError(f"a history may have at most {MAX_HANDS:,} hands; split the file")
        line, counted = line + data.count(b"\n", counted, start), start
        sections.append(Section(name, line, data[start:end]))
    if not sections and data.removeprefix(codecs.BOM_UTF8).strip():
        raise FormatError(
            "no line begins with 'PokerStars Hand #' or 'Poker Hand #', so this is not a history "
            "in English from PokerStars or GGPoker"
        )
    return sections


def _starts(data: bytes) -> Iterator[tuple[str, int]]:
    """Each hand's number and place. One whose first line is damaged is found by its second."""
    has_table = True
    for start in _STARTS.finditer(data):
        if start["number"] or has_table:
            yield (start["number"] or b"unnumbered").decode(), start.start()
        has_table = not start["number"]


def _as_bytes(text: str | bytes) -> bytes:
    text = checked(text)
    data = text.encode(errors="replace") if isinstance(text, str) else text
    return data if b"\n" in data else data.replace(b"\r", b"\n")
