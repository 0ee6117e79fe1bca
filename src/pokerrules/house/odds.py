"""Odds, read exactly from the ways that people write them."""

from __future__ import annotations

import re
from decimal import Decimal
from fractions import Fraction
from typing import Literal, TypeAlias

from pokerrules.core.checks import decimal, wrong_type
from pokerrules.core.errors import LimitError, RulesError, quoted

Odds: TypeAlias = Fraction | Literal["push", "lose"]
OddsLike: TypeAlias = int | str | Decimal | Fraction

MAX_ODDS = 10**9
MAX_DENOMINATOR = 10**6
_PLAIN = r"\d{1,18}(?:\.\d{1,18})?|\.\d{1,18}"
# A thousands comma is read only before "to 1" or the like, because 1,500 alone could mean 1.5.
_GROUPED = r"[1-9]\d{0,2}(?:,\d{3}){1,5}"
_RATIO = re.compile(rf"({_GROUPED}|{_PLAIN}) ?(:|/|-?to-?|-?for-?) ?({_PLAIN})", re.ASCII)


def parse_odds(what: str, odds: OddsLike) -> Odds:
    """What a stake of 1 wins, or "push" or "lose"."""
    if isinstance(odds, str):
        words = " ".join(odds.lower().split())
        if words in ("push", "lose"):
            return "push" if words == "push" else "lose"
        ratio = _read(what, words)
    elif isinstance(odds, Fraction):
        ratio = odds
    elif isinstance(odds, float):
        raise wrong_type(what, 'exact, such as 2, "3:2" or "1.5"', odds)
    else:
        ratio = Fraction(decimal(what, odds))
    if abs(ratio) > MAX_ODDS or ratio.denominator > MAX_DENOMINATOR:
        raise LimitError(
            f"{what} may be at most {MAX_ODDS:,} to 1, "
            f"with a denominator of at most {MAX_DENOMINATOR:,}"
        )
    if ratio < 0:
        raise RulesError(f'{what} returns less than the stake; for a loss, write "lose"')
    return ratio or "push"


def _read(what: str, words: str) -> Fraction:
    if re.fullmatch(_PLAIN, words, re.ASCII):
        return Fraction(words)
    found = _RATIO.fullmatch(words)
    if not found or not Fraction(found[3]):
        raise RulesError(
            f"{what} must be odds such as 3:2, 3 to 2, 1.5 or 6 for 1, or push or lose, "
            f"not {quoted(words)}"
        )
    ratio = Fraction(found[1].replace(",", "")) / Fraction(found[3])
    return ratio - 1 if "for" in found[2] else ratio  # "for" counts the returned stake


def odds_text(odds: Odds) -> str:
    return odds if isinstance(odds, str) else f"{odds.numerator}:{odds.denominator}"
