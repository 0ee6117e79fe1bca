"""Jackpots: prizes that are a share of a progressive meter."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from pokerrules.core.checks import decimal, instance
from pokerrules.core.errors import RulesError, quoted
from pokerrules.core.exports import exported
from pokerrules.core.parts import Part
from pokerrules.house.odds import Odds, OddsLike, Terms, odds_text, parse_odds


@exported
@dataclass(frozen=True, init=False)
class Jackpot(Part):
    """A prize in a side bet's table that is a share of the bet's meter, whatever the stake.

    The stake is not returned, and the prize is always rounded down to the game's unit.

    :param percent: the share, such as ``"10%"``.
    """

    percent: str

    def __init__(self, percent: str) -> None:
        self._set(percent=percent_text("a jackpot", percent))
        if not self.share:
            raise RulesError("a jackpot must be more than 0%")

    @property
    def share(self) -> Fraction:
        """The share of the meter, which is 1 for all of it."""
        return share_of(self.percent)

    def __str__(self) -> str:
        return f"{self.percent} of the meter"


Prize: TypeAlias = Odds | Jackpot


class Hit(NamedTuple):
    """What one meter paid in a round."""

    name: str
    paid: int  # in units
    is_whole: bool  # whether the winners were paid all of it


def parse_prize(what: str, prize: OddsLike | Jackpot, pays: Terms = "to") -> Prize:
    return prize if isinstance(prize, Jackpot) else parse_odds(what, prize, pays)


def prize_text(prize: Prize, pays: Terms = "to") -> str:
    return str(prize) if isinstance(prize, Jackpot) else odds_text(prize, pays)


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


def divide_meter(meter: int, winners: Mapping[int, Jackpot]) -> dict[int, int]:
    """For each winning seat, the amount that its percentage applies to.

    Shares below 100% are paid first, and are scaled down if together they exceed the meter. The
    seats that won 100% split the rest. On a meter of 1,000, a 10% winner gets 10% of 1,000, and
    two 100% winners each get all of 450.
    """
    parts = {seat: won.share for seat, won in winners.items() if won.share < 1}
    base = meter // max(sum(parts.values()), 1)
    rest = meter - sum(int(base * share) for share in parts.values())
    return {
        seat: base if seat in parts else rest // (len(winners) - len(parts)) for seat in winners
    }
