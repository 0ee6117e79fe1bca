"""Writing hands as PHH."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from decimal import Decimal
from itertools import islice

from pokerrules.checks import wrong_type
from pokerrules.errors import LimitError, RulesError
from pokerrules.phh.amounts import from_chips, read_unit, written
from pokerrules.phh.labels import Names, Quoted, write_labels
from pokerrules.phh.private import write_private
from pokerrules.phh.seating import reseat
from pokerrules.phh.sections import MAX_FILE, MAX_HAND
from pokerrules.phh.standard import write_standard
from pokerrules.phh.transcript import write_actions
from pokerrules.play.state import public_of
from pokerrules.poker.engine import PublicHand
from pokerrules.poker.hand import Hand, HandView
from pokerrules.storage.disk import as_path, write_text

MAX_WRITTEN = 500_000  # so many of even the shortest hand would be over MAX_FILE


def dumps(
    hands: Hand | HandView | Iterable[Hand | HandView],
    *,
    unit: int | str | Decimal = 1,
    names: Sequence[str | None] | Mapping[int, str] | None = None,
    hand_id: int | str | None = None,
    at: datetime | None = None,
) -> str:
    """One hand as the text of a ``.phh`` file, or any number as that of a ``.phhs`` file.

    A hand is written as far as it has been played, with every hole card. To write only what one
    seat saw, pass ``hand.view(seat)``. Cards that are yet to come are never written.

    :param unit: what a chip is worth, such as ``"0.01"`` if chips are cents.
    :param names: the players' names, by seat.
    :param hand_id: the hand's number, or text. Several hands are numbered upward from a number.
    :param at: when the hand was played, or all of them.
    :raises LimitError: if the text would be too large for :func:`loads`, or if there are over
        500,000 hands.
    """
    unit = read_unit(unit)
    if isinstance(hands, Hand | HandView):
        return _table("", hands, unit, names, hand_id, at)
    if not isinstance(hands, Iterable):
        raise wrong_type("hands", "a Hand, a HandView or an iterable of them", hands)
    tables, size = [], 0
    for number, hand in enumerate(_gathered(hands), 1):
        if number > 1 and hand_id is not None:
            if isinstance(hand_id, str):
                raise RulesError("a hand_id that is text can name only one hand")
            hand_id += 1
        tables.append(_table(f"[{number}]\n", hand, unit, names, hand_id, at))
        size += len(tables[-1].encode()) + 1
        if size > MAX_FILE:
            raise LimitError(f"a history may have at most {MAX_FILE:,} bytes; write several")
    return "\n".join(tables)


def dump(
    hands: Hand | HandView | Iterable[Hand | HandView],
    path: str | os.PathLike[str],
    *,
    unit: int | str | Decimal = 1,
    names: Sequence[str | None] | Mapping[int, str] | None = None,
    hand_id: int | str | None = None,
    at: datetime | None = None,
) -> None:
    """Write what :func:`dumps` gives to a file, which is replaced whole or not at all.

    Other readers go by the file's name, so a lone hand in a ``.phhs`` file is written as ``[1]``.

    :raises RulesError: if a ``.phh`` file is given several hands, or none.
    """
    path = as_path("path", path)
    suffix = path.suffix.lower()
    if isinstance(hands, Hand | HandView):
        hands = [hands] if suffix == ".phhs" else hands
    elif suffix == ".phh" and isinstance(hands, Iterable):
        first_two = list(islice(hands, 2))
        if len(first_two) != 1:
            raise RulesError("a .phh file holds exactly one hand; use .phhs for any other number")
        hands = first_two[0]
    write_text(path, dumps(hands, unit=unit, names=names, hand_id=hand_id, at=at))


def _gathered(hands: Iterable[Hand | HandView]) -> list[Hand | HandView]:
    """Counts the hands before any is written, so that an endless iterator is refused quickly."""
    # An iterator may play on with a hand that it has already given.
    gathered = [
        hand.copy() if isinstance(hand, Hand) and not hand.is_over else hand
        for hand in islice(hands, MAX_WRITTEN + 1)
    ]
    if len(gathered) > MAX_WRITTEN:
        raise LimitError(
            f"at most {MAX_WRITTEN:,} hands can be written at once; write several files"
        )
    return gathered


def _table(
    header: str,
    hand: Hand | HandView,
    unit: Decimal,
    names: Names | None,
    hand_id: int | str | None,
    at: datetime | None,
) -> str:
    if not isinstance(hand, Hand | HandView):
        raise wrong_type("each hand", "a Hand or a HandView", hand)
    public: PublicHand = public_of(hand)
    seats, stacks = public.lineup.players(), hand.stacks
    places = {seat: place for place, seat in enumerate(seats)}
    lineup = reseat(public.lineup, places, len(seats), len(seats) - 1)
    has_code = public.runs == 1  # PHH has no way to deal the board again
    fields = write_standard(hand.game, lineup, unit, has_code=has_code).to_fields()
    fields["actions"] = write_actions(hand, unit)
    if hand.is_over:
        fields["finishing_stacks"] = [from_chips(stacks[seat], unit) for seat in seats]
    fields["seats"] = [seat + 1 for seat in seats]
    fields["seat_count"] = len(stacks)
    fields |= write_labels(seats, names, hand_id, at)
    fields |= write_private(hand.game, lineup, hand.button, public.showdown_so_far().rake, unit)
    text = header + as_toml(fields)
    if len(text) >= MAX_HAND:
        raise LimitError(f"a hand may have at most {MAX_HAND:,} characters")
    return text


def as_toml(fields: Mapping[str, object]) -> str:
    return "".join(f"{name} = {_toml(value)}\n" for name, value in fields.items())


def _toml(value: object) -> str:
    """A value on one line, as is usual in PHH. TOML libraries put each item on its own line."""
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_toml, value))}]"
    if isinstance(value, Decimal):
        return written(value)
    if isinstance(value, Quoted) and ("'" in value or not value.isprintable()):
        return f'"{"".join(map(_escaped, value))}"'
    if isinstance(value, str):
        # A literal string cannot hold ' or DEL. They occur only in the game's JSON, so its own
        # escapes can stand for them.
        return "'" + value.replace("'", r"\u0027").replace("\x7f", r"\u007f") + "'"
    return str(value).lower()


def _escaped(letter: str) -> str:
    if letter in '"\\':
        return f"\\{letter}"
    return letter if letter.isprintable() else f"\\U{ord(letter):08x}"
