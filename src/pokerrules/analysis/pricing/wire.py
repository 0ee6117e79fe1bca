"""The JSON shape of a report. A new attribute of a report is written only once it is added here."""

from __future__ import annotations

import json
from decimal import Decimal
from fractions import Fraction
from typing import Any

import msgspec

from pokerrules.play.migrations import VERSION
from pokerrules.play.wire import Wire


class Text:
    """An amount of money, a category or an action, which is written as a string."""

    def __init__(self, value: object) -> None:
        self.text = f"{value:f}" if isinstance(value, Decimal) else str(value)


class PayLineWire(Wire, frozen=True):
    cause: str
    hand: str | None
    odds: Any  # a fraction, "push" or "lose"; msgspec has no union for those
    reason: str
    probability: Fraction
    contribution: Fraction
    jackpot: Fraction | None = None
    pays: str = "to"


class WagerReportWire(Wire, frozen=True):
    house_edge: Fraction
    hit_frequency: Fraction
    variance: Fraction
    lines: tuple[PayLineWire, ...]
    standard_deviation: float
    break_even: Fraction | None = None


class ReturnRowWire(Wire, frozen=True):
    play: int
    result: str
    category: Text | None
    hand: str
    qualifies: bool | None
    deals: int
    probability: Fraction
    net: Fraction


class ReportWire(Wire, frozen=True):
    game: Any  # a HouseGame, which writes its own JSON
    stakes: dict[str, Text]
    largest_stake: Text | None
    deals: int
    ev: Fraction
    house_edge: Fraction
    average_stake: Fraction
    variance: Fraction
    hit_frequency: Fraction
    fold_frequency: Fraction
    wagers: dict[str, WagerReportWire]
    cap_cost: Fraction
    side_bets: dict[str, WagerReportWire]
    return_table: tuple[ReturnRowWire, ...]
    preflop: dict[str, dict[Text, Fraction]]
    notes: tuple[str, ...]
    element_of_risk: Fraction
    return_to_player: Fraction
    standard_deviation: float
    meters: dict[str, Text] = msgspec.field(default_factory=dict)
    given: tuple[str, ...] = ()


def encode(report: object) -> str:
    """Each field of the structs above is filled from the attribute of the same name."""
    data = msgspec.convert(report, ReportWire, from_attributes=True, dec_hook=_wrap)
    data = msgspec.structs.replace(data, game=json.loads(data.game.to_json()))
    header = {"kind": "report", "version": VERSION}
    # The format spells floats and escapes names as the json module does, and msgspec does not.
    return json.dumps(header | msgspec.to_builtins(data, enc_hook=_unwrap), separators=(",", ":"))


def _wrap(kind: type, value: object) -> object:
    return Text(value) if kind is Text and value is not None else value


def _unwrap(value: Text | Fraction) -> object:
    return value.text if isinstance(value, Text) else fraction_json(value)


def fraction_json(number: Fraction) -> dict[str, object]:
    return {"exact": exact_text(number), "value": float(number)}


def exact_text(number: Fraction) -> str:
    """Such as "1/4". Under a cap a figure can have thousands of digits, which ``str()`` refuses."""
    top, bottom = map(Decimal, number.as_integer_ratio())
    return f"{top:f}" if bottom == 1 else f"{top:f}/{bottom:f}"
