"""The JSON shape of a report. A new attribute of a report is written only once it is added here."""

from __future__ import annotations

import json
from decimal import Decimal
from fractions import Fraction
from typing import Any

import msgspec

from pokerrules.core.wire import Document, Wire


class PayLineWire(Wire, frozen=True):
    cause: str
    hand: str | None
    odds: Any  # a fraction, "push" or "lose"; msgspec has no union for those
    reason: str
    probability: Fraction
    contribution: Fraction


class WagerReportWire(Wire, frozen=True):
    house_edge: Fraction
    hit_frequency: Fraction
    variance: Fraction
    lines: tuple[PayLineWire, ...]
    standard_deviation: float


class ReturnRowWire(Wire, frozen=True):
    play: int
    result: str
    category: str | None
    hand: str
    qualifies: bool | None
    deals: int
    probability: Fraction
    net: Fraction


class ReportWire(Document, frozen=True, tag="report"):
    game: dict[str, Any]  # as HouseGame.to_json writes it
    stakes: dict[str, str]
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
    preflop: dict[str, dict[str, Fraction]]
    notes: tuple[str, ...]
    element_of_risk: Fraction
    return_to_player: Fraction
    standard_deviation: float


def encode(report: ReportWire) -> str:
    # The format spells floats and escapes names as the json module does, and msgspec does not.
    return json.dumps(msgspec.to_builtins(report, enc_hook=fraction_json), separators=(",", ":"))


def fraction_json(number: Fraction) -> dict[str, object]:
    return {"exact": exact_text(number), "value": float(number)}


def exact_text(number: Fraction) -> str:
    """Such as "1/4". Under a cap a figure can have thousands of digits, which ``str()`` refuses."""
    top, bottom = map(Decimal, number.as_integer_ratio())
    return f"{top:f}" if bottom == 1 else f"{top:f}/{bottom:f}"
