"""Turning a site's hand into PHH."""

from __future__ import annotations

from datetime import date, datetime

from pokerrules import phh
from pokerrules.phh.labels import Quoted
from pokerrules.phh.writing import as_toml

_TEXTS = ("venue", "table", "currency", "currency_symbol", "time_zone_abbreviation", "_title")
_NUMBERS = ("_tournament", "_cap", "_cash_outs")


def as_phh(record: phh.Record) -> str:
    """The text of a ``.phh`` file, with the record's fields as well as its play."""
    fields = record.fields
    text = phh.dumps(
        record.replay(original_seats=True),
        unit=record.unit,
        names={
            seat - 1: name for seat, name in zip(fields["seats"], fields["players"], strict=True)
        },
        hand_id=fields["hand"],
        at=datetime.combine(date(fields["year"], fields["month"], fields["day"]), fields["time"]),
    )
    texts = {name: Quoted(fields[name]) for name in _TEXTS if name in fields}
    return text + as_toml(texts | {name: fields[name] for name in _NUMBERS if name in fields})
