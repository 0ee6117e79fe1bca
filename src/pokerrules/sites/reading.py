"""Reading a site's file of hands into records."""

from __future__ import annotations

import os
from contextlib import suppress
from decimal import Decimal
from typing import Any, NamedTuple

from pokerrules.errors import FormatError, PokerError, RulesError
from pokerrules.phh.amounts import from_chips, read_unit, to_chips
from pokerrules.phh.records import Record, Unfinished
from pokerrules.phh.sections import read_file
from pokerrules.sites.games import read_title
from pokerrules.sites.headers import Header, read_header
from pokerrules.sites.money import SYMBOLS
from pokerrules.sites.scripts import SiteScript, read_script
from pokerrules.sites.sections import OTHER_SITE, Section, from_another_site, split
from pokerrules.sites.transcripts import Transcript, read_transcript


def loads(text: str | bytes, *, unit: int | str | Decimal | None = None) -> list[Record]:
    """The hands in the text of a PokerStars or GGPoker history, in order.

    Each is a :class:`pokerrules.phh.Record`, named by its hand number. A faulty or unsupported hand
    is listed like any other, and its ``check()`` says what is wrong.

    :param unit: what a chip is worth. Without it, that is 0.01 for money, and 1 for tournament
        chips and play money unless they are written with decimals. It is larger if a split pot
        shows that the table had only larger chips.
    :raises FormatError: if the text is not blank, and holds no hand of either site.
    :raises LimitError: if it has over 256 MiB or two million hands.
    """
    chip = None if unit is None else read_unit(unit)
    return [Record(_SiteSource(section, chip)) for section in split(text)]


def load(path: str | os.PathLike[str], *, unit: int | str | Decimal | None = None) -> list[Record]:
    """The hands in a PokerStars or GGPoker history file. See :func:`loads`."""
    return loads(read_file(path), unit=unit)


class _SiteSource(NamedTuple):
    """A hand's text, which is not parsed yet."""

    section: Section
    unit: Decimal | None  # as the caller gave it

    @property
    def name(self) -> str:
        return self.section.name

    @property
    def line(self) -> int:
        return self.section.line

    def read(self) -> SiteScript:
        header, lines = self._header()
        read_title(header.title, header.tournament is not None)  # other games have other lines
        return read_script(header, read_transcript(lines, self.line + 1), self.unit)

    def fields(self) -> dict[str, Any]:
        header, lines = self._header()
        text = read_transcript(lines, self.line + 1)
        is_number = self.name.isdigit() and len(self.name) <= 18  # TOML's integers have 64 bits
        fields: dict[str, Any] = {"hand": int(self.name) if is_number else self.name}
        fields |= _setting(header, text)
        with suppress(PokerError):  # a hand that cannot be played still has its players
            fields |= _result(self.read())
        return {name: value for name, value in fields.items() if value is not None}

    def _header(self) -> tuple[Header, list[str]]:
        first, *rest = self.section.lines()
        if self.name == OTHER_SITE:
            raise RulesError(from_another_site(first))
        try:
            return read_header(first), rest
        except FormatError:
            if rest:
                raise
            raise Unfinished("it stops in its first line") from None


def _setting(header: Header, text: Transcript) -> dict[str, Any]:
    """Where and when the hand was played, and by whom, under PHH's names where it has them."""
    seats = text.players(header.tournament is not None)
    return {
        "venue": header.site,
        "table": text.table or None,
        "year": header.at.year,
        "month": header.at.month,
        "day": header.at.day,
        "time": header.at.time(),
        "time_zone_abbreviation": header.time_zone,
        "currency": header.currency,
        "currency_symbol": SYMBOLS.get(header.currency or ""),
        "seat_count": text.seat_count or None,
        "seats": seats,
        "players": [text.seats[seat].name for seat in seats],
        "starting_stacks": [text.seats[seat].stack for seat in seats],
        "_title": header.title,
        "_tournament": header.tournament,
        "_cap": header.cap,
    }


def _result(script: SiteScript) -> dict[str, Any]:
    text, unit = script.text, script.unit
    if text.total is None:
        return {}
    # At a capped table, only part of a stack is in play.
    starts = zip(script.seats, script.lineup.stacks, script.finishing, strict=True)
    finishing = [
        to_chips(text.seats[seat].stack, unit) - (in_play or 0) + chips
        for seat, in_play, chips in starts
    ]
    cash_outs = script.cash_outs()
    return {
        "finishing_stacks": [from_chips(chips, unit) for chips in finishing],
        "winnings": [from_chips(chips, unit) for chips in script.won],
        "_fees": text.fees,
        "_cash_outs": [from_chips(chips, unit) for chips in cash_outs] if any(cash_outs) else None,
    }
