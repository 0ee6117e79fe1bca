"""Turning a site's hand into PHH."""

from __future__ import annotations

from datetime import date, datetime

from pokerrules import phh

_PLAIN_FIELDS = ("venue", "currency", "time_zone_abbreviation")  # these hold only letters


def as_phh(record: phh.Record) -> str:
    """The text of a ``.phh`` file, with the record's seats, names, hand number and time."""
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
    return text + "".join(
        f"{name} = '{fields[name]}'\n" for name in _PLAIN_FIELDS if name in fields
    )
