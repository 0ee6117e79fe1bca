"""Writing hands as PHH."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import islice

from pokerrules.core.actions import Fold, RaiseTo
from pokerrules.core.checks import wrong_type
from pokerrules.core.errors import LimitError, RulesError
from pokerrules.core.events import Acted, BoardDealt, HoleDealt, Shown
from pokerrules.core.shuffle import Cards
from pokerrules.core.state import engine_of, public_of
from pokerrules.files.disk import as_path, write_text
from pokerrules.phh.amounts import from_chips, read_unit, written
from pokerrules.phh.private import check_is_holdem, write_private
from pokerrules.phh.seating import reseat
from pokerrules.phh.sections import MAX_FILE, MAX_HAND
from pokerrules.phh.standard import write_standard
from pokerrules.phh.steps import HOLE_CARDS, NEW_BOARD_CARDS, UNKNOWN_CARD
from pokerrules.poker.events import Mucked
from pokerrules.poker.hand import Hand, HandView
from pokerrules.poker.public import PublicHand


def dumps(
    hands: Hand | HandView | Iterable[Hand | HandView], *, unit: int | str | Decimal = 1
) -> str:
    """One hand as the text of a ``.phh`` file, or any number as that of a ``.phhs`` file.

    A hand is written as far as it has been played, with every hole card. To write only what one
    seat saw, pass ``hand.view(seat)``. Cards that are yet to come are never written.

    :param unit: what a chip is worth, such as ``"0.01"`` if chips are cents.
    :raises LimitError: if the text would be too large for :func:`loads`.
    """
    unit = read_unit(unit)
    if isinstance(hands, Hand | HandView):
        return _table("", hands, unit)
    if not isinstance(hands, Iterable):
        raise wrong_type("hands", "a Hand, a HandView or an iterable of them", hands)
    tables, size = [], 0
    for number, hand in enumerate(hands, 1):
        tables.append(_table(f"[{number}]\n", hand, unit))
        size += len(tables[-1].encode()) + 1
        if size > MAX_FILE:
            raise LimitError(f"a history may have at most {MAX_FILE:,} bytes; write several")
    return "\n".join(tables)


def dump(
    hands: Hand | HandView | Iterable[Hand | HandView],
    path: str | os.PathLike[str],
    *,
    unit: int | str | Decimal = 1,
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
    write_text(path, dumps(hands, unit=unit))


def _table(header: str, hand: Hand | HandView, unit: Decimal) -> str:
    if not isinstance(hand, Hand | HandView):
        raise wrong_type("each hand", "a Hand or a HandView", hand)
    public: PublicHand = public_of(hand)
    check_is_holdem(public.game, public.lineup)
    seats, stacks = public.lineup.players(), hand.stacks
    places = {seat: place for place, seat in enumerate(seats)}
    lineup = reseat(public.lineup, places, len(seats), len(seats) - 1)
    fields = write_standard(hand.game, lineup, unit).to_fields()
    fields["actions"] = list(_actions(hand, {seat: f"p{places[seat] + 1}" for seat in seats}, unit))
    if hand.is_over:
        fields["finishing_stacks"] = [from_chips(stacks[seat], unit) for seat in seats]
    fields["seats"] = [seat + 1 for seat in seats]
    fields["seat_count"] = len(stacks)
    fields |= write_private(hand.game, lineup, hand.button, unit)
    text = header + "".join(f"{name} = {_toml(value)}\n" for name, value in fields.items())
    if len(text) >= MAX_HAND:
        raise LimitError(f"a hand may have at most {MAX_HAND:,} characters")
    return text


def _actions(hand: Hand | HandView, names: dict[int, str], unit: Decimal) -> Iterator[str]:
    public: PublicHand = public_of(hand)
    if isinstance(hand, HandView):
        seen = public.holes_seen(hand.seat, hand.hole)
    else:
        seen = [known.hole for known in engine_of(hand).secrets.known]
    holes = {seat: _cards(seen[seat], HOLE_CARDS) for seat in names}
    sizes = iter(NEW_BOARD_CARDS)
    boards: list[str] = []  # held back, since all-in hands are shown before the run-out
    tabled: dict[int, str] = {}
    for event in public.log:
        match event:
            case HoleDealt(seat=seat):
                yield f"d dh {names[seat]} {holes[seat]}"
            case BoardDealt(cards=cards):
                boards.append(f"d db {_cards(cards, next(sizes))}")
            case Acted(seat=seat):
                yield from boards
                boards.clear()
                yield f"{names[seat]} {_verb(event, unit)}"
            case Shown(seat=seat):
                tabled[seat] = f"{names[seat]} sm {holes[seat]}"
            case Mucked(seat=seat):
                tabled[seat] = f"{names[seat]} sm"
    if public.is_betting_over() and not hand.is_over:  # the showdown needs an unknown card
        for seat in public.betting.live:
            tabled.setdefault(seat, f"{names[seat]} sm {holes[seat]}")
    yield from tabled.values()
    yield from boards


def _verb(event: Acted, unit: Decimal) -> str:
    if isinstance(event.action, RaiseTo):
        return f"cbr {written(from_chips(event.action.amount, unit))}"
    return "f" if isinstance(event.action, Fold) else "cc"


def _cards(known: Cards, size: int) -> str:
    return "".join(map(str, known)) + UNKNOWN_CARD * (size - len(known))


def _toml(value: object) -> str:
    """A value on one line, as is usual in PHH. TOML libraries put each item on its own line."""
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_toml, value))}]"
    if isinstance(value, Decimal):
        return written(value)
    if isinstance(value, str):
        # A literal string cannot hold ' or DEL. They occur only in the game's JSON, so its own
        # escapes can stand for them.
        return "'" + value.replace("'", r"\u0027").replace("\x7f", r"\u007f") + "'"
    return str(value).lower()
