"""Reading a file of hands, and judging each of them."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any, Literal, NamedTuple

from pokerrules.core.checks import instance
from pokerrules.core.errors import FormatError, IllegalAction, PokerError, RulesError, quoted
from pokerrules.core.exports import exported
from pokerrules.core.source import BOARD
from pokerrules.core.state import public_of
from pokerrules.files.disk import as_path
from pokerrules.phh.amounts import (
    RESULT_PLACES,
    from_chips,
    read_unit,
    unit_of,
    within_a_chip,
    written,
)
from pokerrules.phh.private import MARK, private_unit, read_private
from pokerrules.phh.replay import replay
from pokerrules.phh.seating import at_original_seats
from pokerrules.phh.sections import MAX_FILE, Section, split
from pokerrules.phh.standard import Opening, by_player, read_opening, read_standard, required
from pokerrules.phh.steps import Step, read_steps
from pokerrules.poker.betting import BettingStructure
from pokerrules.poker.events import Returned, Won
from pokerrules.poker.hand import Hand
from pokerrules.poker.structures import Parts, read_parts


@exported
@dataclass(frozen=True)
class Verdict:
    """What :meth:`Record.check` found."""

    status: Literal[
        "finished", "mismatch", "unfinished", "undecided", "illegal", "unsupported", "unreadable"
    ]
    """
    - ``"finished"``: it plays to the end, and any result that it records is right.
    - ``"mismatch"``: the result differs from its ``finishing_stacks`` or ``winnings``.
    - ``"unfinished"``: it stops before the hand ends.
    - ``"undecided"``: its showdown needs a card that it does not give.
    - ``"illegal"``: an action breaks a rule.
    - ``"unsupported"``: its game is not hold'em.
    - ``"unreadable"``: it is malformed, impossible, too large or too new.
    """
    reason: str
    """One line that names the hand and the cause; empty for a finished hand."""
    hand: Hand | None
    """The replayed hand. None if the record is illegal, unsupported or unreadable."""


class _Script(NamedTuple):
    """A record that has been parsed, and is ready to play."""

    fields: dict[str, Any]
    opening: Opening
    steps: list[Step]
    unit: Decimal


@exported
@dataclass(frozen=True, repr=False)
class Record:
    """One hand of a history, made by :func:`load` or :func:`loads`.

    A record is parsed only when it is used, so a faulty hand raises from its own methods and
    properties, and does not affect the others. Each message begins with the hand's name and line.
    """

    _section: Section
    _parts: Parts
    _unit: Decimal | None = None  # as the caller gave it

    @property
    def name(self) -> str:
        """The name in its TOML header, such as ``"17"``; ``"1"`` for a file of one hand."""
        return "1" if self._section.name is None else self._section.name

    @property
    def line(self) -> int:
        """Where it begins in the file, from 1."""
        return self._section.line

    @property
    def fields(self) -> dict[str, Any]:
        """A fresh copy of all its fields, such as ``players``. Fractions are Decimals."""
        with self._named():
            return self._section.parse()

    @cached_property
    def unit(self) -> Decimal:
        """What one chip of the replayed hand is worth. See ``unit`` in :func:`loads`."""
        with self._named():
            return self._read().unit

    def replay(self, *, original_seats: bool = False) -> Hand:
        """Play the record through the engine, as far as it goes.

        Seat 0 is ``p1``, and chips are multiples of :attr:`unit`. An unknown stack reads as None.
        If the record stops early, or its showdown needs an unknown card, the hand is not over.

        :param original_seats: seat the players by the ``seats`` field instead, whose 1 is seat 0.
            This restores the empty seats and the button of a hand that :func:`dumps` wrote.
        :raises IllegalAction: if an action breaks a rule. The message names both.
        :raises RulesError: if the game is not hold'em.
        :raises FormatError: if the record is malformed, impossible or too new.
        """
        instance("original_seats", original_seats, bool)
        with self._named():
            return self._play(self._read(), original_seats)

    def check(self) -> Verdict:
        """Replay the record and say how that went. No fault of the record is raised."""
        try:
            with self._named():
                script = self._read()
                return self._judge(script, self._play(script, False))
        except IllegalAction as error:
            return Verdict("illegal", str(error), None)
        except RulesError as error:
            return Verdict("unsupported", str(error), None)
        except PokerError as error:
            return Verdict("unreadable", str(error), None)

    def __repr__(self) -> str:
        return f"<record of {self._title()}>"

    def _title(self) -> str:
        plain = self.name.isalnum() and len(self.name) <= 40
        return f"hand {self.name if plain else quoted(self.name)} (line {self.line})"

    @contextmanager
    def _named(self) -> Iterator[None]:
        """Puts the hand's name and line in front of any error."""
        try:
            yield
        except PokerError as error:
            error.args = (f"{self._title()}: {error}",)
            raise

    def _read(self) -> _Script:
        fields = self._section.parse()
        opening = read_opening(fields)
        steps = read_steps(required(fields, "actions"), len(opening.starting_stacks))
        if MARK in fields:
            return _Script(fields, opening, steps, private_unit(fields))
        totals = [step.total for step in steps if step.total]
        return _Script(fields, opening, steps, self._unit or unit_of(opening.amounts() + totals))

    def _play(self, script: _Script, original_seats: bool) -> Hand:
        fields, opening, steps, unit = script
        try:
            if MARK in fields:
                game, lineup = read_private(fields, opening, unit, self._parts)
            else:
                game, lineup = read_standard(opening, steps, unit)
            if original_seats:
                lineup = at_original_seats(lineup, fields)
            return replay(game, lineup, steps, unit)
        except (RulesError, TypeError) as error:
            raise FormatError(f"it describes an impossible hand: {error}") from None

    def _judge(self, script: _Script, hand: Hand) -> Verdict:
        title = self._title()
        if hand.is_over:
            wrong = _wrong_stacks(script, hand) + _wrong_winnings(script, hand)
            if wrong:
                return Verdict("mismatch", f"{title}: {'; '.join(wrong)}", hand)
            return Verdict("finished", "", hand)
        if hand.to_act is not None:
            return Verdict("unfinished", f"{title}: it stops with p{hand.to_act + 1} to act", hand)
        if public_of(hand).waiting_for == BOARD:
            return Verdict("unfinished", f"{title}: it stops before the board is complete", hand)
        return Verdict("undecided", f"{title}: the showdown needs an unknown card", hand)


def _wrong_stacks(script: _Script, hand: Hand) -> list[str]:
    if "finishing_stacks" not in script.fields:
        return []
    recorded = by_player(
        script.fields, "finishing_stacks", len(hand.stacks), unknown=True, places=RESULT_PLACES
    )
    wrong = {
        seat: (from_chips(chips, script.unit), stack)
        for seat, (chips, stack) in enumerate(zip(hand.stacks, recorded, strict=True))
        if chips is not None and stack.is_finite() and not within_a_chip(stack, chips, script.unit)
    }
    if not wrong:
        return []
    faults = [
        f"p{seat + 1} ends with {written(ours)}, but finishing_stacks has {written(theirs)}"
        for seat, (ours, theirs) in wrong.items()
    ]
    winners = {event.seat for event in hand.events if isinstance(event, Won)}
    if all(seat in winners and theirs < ours for seat, (ours, theirs) in wrong.items()):
        faults.append("only winners are short, so this may be rake")
    return faults


def _wrong_winnings(script: _Script, hand: Hand) -> list[str]:
    """Recorded winnings may be lower than ours: they are after rake, and often left at zero."""
    players, unit = len(hand.stacks), script.unit
    try:
        recorded = by_player(script.fields, "winnings", players, signed=True, places=RESULT_PLACES)
    except PokerError:
        return []  # the replay does not need them, so they cannot make it unreadable
    collected = [0] * players
    for event in hand.events:
        if isinstance(event, Won | Returned):  # some rooms count an uncalled bet as won
            collected[event.seat] += event.amount
    return [
        f"p{seat + 1} collects {written(ours) if chips else 'nothing'}, "
        f"but winnings has {written(theirs)}"
        for seat, (chips, theirs) in enumerate(zip(collected, recorded, strict=True))
        if theirs > (ours := from_chips(chips, unit))
        and not (chips and within_a_chip(theirs, chips, unit))
    ]


def loads(
    text: str | bytes,
    *,
    parts: Iterable[type[BettingStructure]] = (),
    unit: int | str | Decimal | None = None,
) -> list[Record]:
    """The hands in the text of a ``.phh`` or ``.phhs`` file, in order.

    A faulty hand is listed like any other, and raises when it is replayed.

    :param parts: the classes of your own betting structures.
    :param unit: what a chip is worth, such as ``"0.01"`` for cents. Without it, each hand has its
        own: 1 if its amounts are whole, else 0.01 or finer. A hand that :func:`dumps` wrote always
        keeps the unit that it was played in.
    :raises FormatError: if the text has no table and is not TOML.
    :raises LimitError: if it has over 256 MiB or two million hands.
    """
    parts = read_parts(parts)
    chip = None if unit is None else read_unit(unit)
    return [Record(section, parts, chip) for section in split(text)]


def load(
    path: str | os.PathLike[str],
    *,
    parts: Iterable[type[BettingStructure]] = (),
    unit: int | str | Decimal | None = None,
) -> list[Record]:
    """The hands in a ``.phh`` or ``.phhs`` file. See :func:`loads`."""
    with as_path("path", os.fsdecode(path)).open("rb") as file:
        return loads(file.read(MAX_FILE + 1), parts=parts, unit=unit)
