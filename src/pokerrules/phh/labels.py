"""The optional fields that say who played a hand, which hand it was, and when."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import TypeAlias
from zoneinfo import ZoneInfo

from pokerrules.checks import MAX_SEATS, instance, ordered, whole
from pokerrules.errors import LimitError, RulesError, quoted

Names: TypeAlias = Sequence[str | None] | Mapping[int, str]
MAX_TEXT = 200


class Quoted(str):
    """A user's text, which is written with escapes so that it stays one value on one line."""

    __slots__ = ()


def write_labels(
    seats: Sequence[int], names: Names | None, hand_id: int | str | None, at: datetime | None
) -> dict[str, object]:
    fields: dict[str, object] = {}
    if names is not None:
        fields["players"] = [_text("a name", name) for name in names_of(seats, names)]
    if isinstance(hand_id, str):
        fields["hand"] = _text("hand_id", hand_id)
    elif hand_id is not None:
        fields["hand"] = whole("hand_id", hand_id, 0, 2**63 - 1)
    if at is not None:
        fields |= _time(instance("at", at, datetime))
    return fields


def names_of(seats: Sequence[int], names: Names) -> list[object]:
    """The name of each of these seats. The caller checks that its format can hold them."""
    given = (
        names if isinstance(names, Mapping) else dict(enumerate(ordered("names", names, MAX_SEATS)))
    )
    for seat in seats:
        if given.get(seat) is None:
            raise RulesError(f"names has no name for seat {seat}")
    return [given[seat] for seat in seats]


def _text(what: str, value: object) -> Quoted:
    text = instance(what, value, str)
    if len(text) > MAX_TEXT:
        raise LimitError(f"{what} may have at most {MAX_TEXT} characters")
    if any("\ud800" <= letter <= "\udfff" for letter in text):
        raise RulesError(f"{what} must be valid Unicode, not {quoted(text)}")
    return Quoted(text)


def _time(at: datetime) -> dict[str, object]:
    """PHH gives a zone by its IANA name, so a time with only an offset is written in UTC."""
    zone = {}
    if isinstance(at.tzinfo, ZoneInfo) and at.tzinfo.key:
        zone = {"time_zone": Quoted(at.tzinfo.key)}
    elif at.utcoffset() is not None:
        at, zone = at.astimezone(UTC), {"time_zone": Quoted("UTC")}
    return {"time": at.time(), **zone, "day": at.day, "month": at.month, "year": at.year}
