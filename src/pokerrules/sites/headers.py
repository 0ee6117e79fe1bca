"""The first line of a hand: its site, game, stakes and time."""

from __future__ import annotations

import re
from datetime import datetime
from decimal import Decimal
from typing import NamedTuple

from pokerrules.errors import FormatError, LimitError, quoted
from pokerrules.sites.money import AMOUNT, SYMBOLS, read_amount

MAX_HEADER = 1000
_HEADER = re.compile(r"(Poker[^#]*+)#[\w-]++:\s*+(?:\{[^}]*+\}\s*+)?(.*)")  # a club is in braces
_TIME = re.compile(
    r" - (\d{4})[/-](\d\d?)[/-](\d\d?)[ T-]{1,3}(\d\d?):(\d\d):(\d\d)(?: \(?([A-Z]{2,5})\b)?",
    re.ASCII,
)
_TOURNAMENT = re.compile(r"(?:\w++ )?Tournament #(\d{1,20}+),?(.*)")
_LEVEL = re.compile(r" - (?:Match Round \w++, )?Level ?\w++ ?\(")
_STAKES = re.compile(rf"(?:Button Blind )?{AMOUNT}(?:/{AMOUNT})?")
_CAP = re.compile(rf" - {AMOUNT} Cap")
_CODE = re.compile(r" ([A-Z]{3})\)")


class Header(NamedTuple):
    site: str
    title: str  # such as "Hold'em No Limit"
    tournament: int | None
    # The blinds, or in fixed limit the two bets. Where there is one blind, the first is zero.
    stakes: tuple[Decimal, Decimal]
    cap: Decimal | None  # the most that a player may put in
    currency: str | None  # None for tournament chips and play money
    at: datetime
    time_zone: str | None


def read_header(line: str) -> Header:
    if len(line) > MAX_HEADER:
        raise LimitError(f"a hand's first line may have at most {MAX_HEADER:,} characters")
    header = _HEADER.fullmatch(line)
    if header is None:
        raise FormatError("its first line, which names the game, is missing or damaged")
    time = _TIME.search(header[2])
    if time is None:
        raise FormatError("its first line has no time such as 2025/05/16 20:15:00")
    text = " ".join(header[2][: time.start()].split())
    tournament = _TOURNAMENT.fullmatch(text)
    title, stakes = _tournament_parts(tournament[2]) if tournament else _cash_parts(text)
    sizes, cap = _STAKES.match(stakes), _CAP.search(stakes)
    if sizes is None:
        raise FormatError(f"its first line has no stakes such as ($1/$2): {quoted(text, 80)}")
    return Header(
        "PokerStars" if header[1].startswith("PokerStars") else "GGPoker",
        title.strip(),
        int(tournament[1]) if tournament else None,
        (read_amount(sizes[1] if sizes[2] else "0"), read_amount(sizes[2] or sizes[1])),
        read_amount(cap[1]) if cap else None,
        _currency(stakes),
        _read_time(time),
        time[7],
    )


def _cash_parts(text: str) -> tuple[str, str]:
    """The title and the stakes. A mixed game is written ``HORSE (Hold'em Limit, $1/$2 USD)``."""
    title, _, stakes = text.partition("(")
    game, is_mixed, rest = stakes.partition("Limit, ")
    return (f"{game}Limit", rest) if is_mixed else (title, stakes)


def _tournament_parts(text: str) -> tuple[str, str]:
    *before, stakes = _LEVEL.split(text)
    return (before[-1], stakes) if before else (text, "")


def _currency(stakes: str) -> str | None:
    if code := _CODE.search(stakes):
        return code[1]
    return next((code for code, symbol in SYMBOLS.items() if symbol in stakes), None)


def _read_time(time: re.Match[str]) -> datetime:
    year, month, day, hour, minute, second = map(int, time.groups()[:6])
    try:
        return datetime(year, month, day, hour, minute, second)
    except ValueError as error:
        raise FormatError(f"its time is impossible: {error}") from None
