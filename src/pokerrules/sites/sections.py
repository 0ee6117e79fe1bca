"""Cutting a file into hands before any is parsed, so that a broken one spoils only itself."""

from __future__ import annotations

import codecs
import re
from collections.abc import Iterator
from itertools import chain, pairwise
from typing import NamedTuple

from pokerrules.errors import FormatError, LimitError, quoted
from pokerrules.phh.sections import MAX_HAND, MAX_HANDS, checked

# Files that were joined end to end may each have had a byte order mark.
_STARTS = re.compile(
    rb"""^ (?: \xef\xbb\xbf )? [ \t]*+ (?:
        Poker (?: Stars [^\n\#:]{0,30}? )? \ (?: Hand | Game ) \ \# (?P<number> [\w-]{1,40}+ )
      | (?P<other>  # the first line of another site's hand
            (?: [A-Z0-9][\w.]*+ \  ){0,3} (?: Hand | Game | GAME | Stage ) \ \# [\w-]++
            [^\n]{0,200} \d{4} [/-] \d\d
          | Winamax\ Poker\ - | \*{5} [^\n]{0,20} Hand\ History
        )
      | Table\ ' [^\n]{0,200} \ is\ the\ button [ \t\r]*+ $
    )""",
    re.VERBOSE | re.MULTILINE,
)
_TOML_FIELD = re.compile(rb"^(?:\xef\xbb\xbf)?[ \t]*+[\w.-]++[ \t]*+=", re.MULTILINE)
OTHER_SITE = "foreign"  # the name of a hand from another site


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
    """Whether a file is a site's history, and not PHH. Only its top is read.

    What comes first decides, since PHH may quote a site's hand, and a player may be ``actions=1``.
    """
    top = _as_bytes(data[: 2**16])
    start, field = _STARTS.search(top), _TOML_FIELD.search(top)
    return start is not None and (field is None or start.start() < field.start())


def from_another_site(first_line: str) -> str:
    return (
        f"it begins {quoted(first_line, 60)}, so it is from another site or in another language; "
        "only histories in English from PokerStars or GGPoker are read"
    )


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
    if all(section.name == OTHER_SITE for section in sections):
        top = (sections[0].data if sections else data).removeprefix(codecs.BOM_UTF8).lstrip()
        if top:
            raise FormatError(from_another_site(Section("", 1, top[:1000]).lines()[0]))
    return sections


def _starts(data: bytes) -> Iterator[tuple[str, int]]:
    """Each hand's number and place. One whose first line is damaged is found by its second."""
    has_table = True
    for start in _STARTS.finditer(data):
        name = OTHER_SITE if start["other"] else (start["number"] or b"").decode()
        if name or has_table:
            yield name or "unnumbered", start.start()
        has_table = not name


def _as_bytes(text: str | bytes) -> bytes:
    text = checked(text)
    data = text.encode(errors="replace") if isinstance(text, str) else text
    return data if b"\n" in data else data.replace(b"\r", b"\n")
