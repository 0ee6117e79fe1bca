"""What a line can pay: odds, read exactly as people write them, or a share of a jackpot."""

from __future__ import annotations

import re
from decimal import Decimal
from fractions import Fraction
from typing import Literal, TypeAlias

from pokerrules.checks import decimal, instance, refuse_dotted_thousands, wrong_type
from pokerrules.errors import LimitError, RulesError, is_integer, quoted
from pokerrules.parts import Part, checked, part

Odds: TypeAlias = Fraction | Literal["push", "lose"]
OddsLike: TypeAlias = int | str | Decimal | Fraction
# "6 for 1" counts the returned stake, so it is the same as "5 to 1".
Terms: TypeAlias = Literal["to", "for"]
MAX_ODDS = 10**9
_MAX_DENOMINATOR = 10**6
_PLAIN = r"\d{1,18}(?:\.\d{1,18})?|\.\d{1,18}"
# A thousands comma is read only before "to 1" or the like, because 1,500 alone could mean 1.5.
_GROUPED = r"[1-9]\d{0,2}(?:,\d{3}){1,5}"
_RATIO = re.compile(rf"({_GROUPED}|{_PLAIN}) ?(:|/|-|-?to-?|-?for-?) ?({_PLAIN})", re.ASCII)
_EVEN_MONEY = ("even money", "even-money", "evens", "even")
_PASTED = str.maketrans({"\N{EN DASH}": "-", "\N{BYTE ORDER MARK}": None})


def percent_text(what: str, percent: str) -> str:
    """A percentage in its shortest spelling. The % is required, since 1 could mean 1% or all."""
    text = instance(f"{what}, such as '10%',", percent, str).strip()
    if not text.endswith("%"):
        raise RulesError(f"{what} must be a percentage such as '10%', not {quoted(percent)}")
    if (number := decimal(what, text[:-1])) > 100:
        raise RulesError(f"{what} may be at most 100%, not {number:f}%")
    digits = f"{number:f}"
    return f"{digits.rstrip('0').rstrip('.') if '.' in digits else digits}%"


def share_of(percent: str) -> Fraction:
    return Fraction(Decimal(percent[:-1])) / 100


@part
class Jackpot(Part):
    """A prize in a side bet's table that is a share of the bet's meter, whatever the stake.

    The stake is not returned, and the prize is always rounded down to the game's unit.

    :param percent: the share, such as ``"10%"``.
    """

    percent: str = checked(percent_text, what="a jackpot", kw_only=False)

    def __attrs_post_init__(self) -> None:
        if not self.share:
            raise RulesError("a jackpot must be more than 0%")

    @property
    def share(self) -> Fraction:
        """The share of the meter, which is 1 for all of it."""
        return share_of(self.percent)

    def __str__(self) -> str:
        return f"{self.percent} of the meter"


Prize: TypeAlias = Odds | Jackpot


def parse_prize(what: str, prize: OddsLike | Jackpot, pays: Terms = "to") -> Prize:
    return prize if isinstance(prize, Jackpot) else parse_odds(what, prize, pays)


def prize_text(prize: Prize, pays: Terms = "to") -> str:
    return str(prize) if isinstance(prize, Jackpot) else odds_text(prize, pays)


def parse_odds(what: str, odds: OddsLike, pays: Terms = "to") -> Odds:
    """What a stake of 1 wins, or "push" or "lose". A bare number is read in the terms ``pays``."""
    if isinstance(odds, str) and (words := _words(odds)) in ("push", "lose"):
        return "push" if words == "push" else "lose"
    if is_bare(odds):
        ratio = _read_bare(what, odds) - (pays == "for")
    elif isinstance(odds, str):
        ratio = _read_ratio(what, _words(odds))
    else:
        raise wrong_type(what, 'exact, such as 2, "3:2" or "1.5"', odds)
    if abs(ratio) > MAX_ODDS or ratio.denominator > _MAX_DENOMINATOR:
        raise LimitError(
            f"{what} may be at most {MAX_ODDS:,} to 1, "
            f"with a denominator of at most {_MAX_DENOMINATOR:,}"
        )
    if ratio < 0:
        raise RulesError(f'{what} returns less than the stake; for a loss, write "lose"')
    return ratio or "push"


def is_bare(odds: object) -> bool:
    """Whether these odds are one number, which does not say whether it is "to 1" or "for 1"."""
    if isinstance(odds, str):
        return re.fullmatch(f"-?(?:{_PLAIN})", _words(odds), re.ASCII) is not None
    return isinstance(odds, Fraction | Decimal) or is_integer(odds)


def stated_terms(odds: object) -> Terms | None:
    """The terms that these odds spell out. A bare number, a push and a loss have none."""
    if not isinstance(odds, str):
        return None
    if found := _RATIO.fullmatch(_words(odds)):
        return "for" if "for" in found[2] else "to"
    return "to" if _words(odds) in _EVEN_MONEY else None


def odds_text(odds: Odds, pays: Terms = "to") -> str:
    """Such as "3:2" or "5 for 2". The text means the same in any table."""
    if pays == "for" and odds != "lose":
        back = returned(odds)
        return f"{back.numerator} for {back.denominator}"
    return odds if isinstance(odds, str) else f"{odds.numerator}:{odds.denominator}"


def returned(odds: Odds) -> Fraction:
    """What a stake of 1 brings back, the stake included."""
    return Fraction(odds == "push") if isinstance(odds, str) else odds + 1


def _words(text: str) -> str:
    return " ".join(text.translate(_PASTED).lower().split())


def _read_bare(what: str, odds: OddsLike) -> Fraction:
    number = Decimal(_words(odds)) if isinstance(odds, str) else odds
    # Published tables use 0 for a push or for a loss, and some use -1 for a loss, so we ask.
    if (not isinstance(number, Decimal) or number.is_finite()) and number in (0, -1):
        raise RulesError(
            f'{what}: for a hand that wins nothing, write "push" or "lose", not {number}'
        )
    if isinstance(number, Fraction):
        return number
    if isinstance(number, Decimal):
        refuse_dotted_thousands(what, str(number))
    return Fraction(decimal(what, number))


def _read_ratio(what: str, words: str) -> Fraction:
    if words in _EVEN_MONEY:
        return Fraction(1)
    found = _RATIO.fullmatch(words)
    if not found or not Fraction(found[3]):
        raise RulesError(
            f"{what} must be odds such as 3:2, 3 to 2, 1.5 or 6 for 1, or push or lose, "
            f"not {quoted(words)}"
        )
    refuse_dotted_thousands(what, found[1])
    refuse_dotted_thousands(what, found[3])
    ratio = Fraction(found[1].replace(",", "")) / Fraction(found[3])
    return ratio - 1 if "for" in found[2] else ratio
