"""One hand of a PHH file: parsing it, playing it, and comparing its recorded result with ours."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, NamedTuple

from pokerrules.core.errors import PokerError
from pokerrules.phh.amounts import RESULT_PLACES, from_chips, unit_of, within_a_chip, written
from pokerrules.phh.codes import MARK
from pokerrules.phh.private import private_unit, read_private
from pokerrules.phh.replay import replay
from pokerrules.phh.seating import at_original_seats
from pokerrules.phh.sections import Section
from pokerrules.phh.standard import Opening, by_player, read_opening, read_standard, required
from pokerrules.phh.steps import Step, read_steps
from pokerrules.poker.events import Returned, Won
from pokerrules.poker.hand import Hand
from pokerrules.poker.structures import Parts


@dataclass(frozen=True)
class TomlSource:
    """A hand's TOML, which is not parsed yet."""

    section: Section
    parts: Parts
    unit: Decimal | None  # as the caller gave it

    @property
    def name(self) -> str:
        return "1" if self.section.name is None else self.section.name

    @property
    def line(self) -> int:
        return self.section.line

    def fields(self) -> dict[str, Any]:
        return self.section.parse()

    def read(self) -> _Script:
        fields = self.section.parse()
        opening = read_opening(fields)
        steps = read_steps(required(fields, "actions"), len(opening.starting_stacks))
        if MARK in fields:
            unit = private_unit(fields)
        else:
            totals = [step.total for step in steps if step.total]
            unit = self.unit or unit_of(opening.amounts() + totals)
        return _Script(fields, opening, steps, unit, self.parts)


class _Script(NamedTuple):
    fields: dict[str, Any]
    opening: Opening
    steps: list[Step]
    unit: Decimal
    parts: Parts

    def play(self, original_seats: bool) -> Hand:
        fields, opening, steps, unit, parts = self
        rake: Sequence[int] = ()
        if MARK in fields:
            game, lineup, rake = read_private(fields, opening, unit, parts)
        else:
            game, lineup = read_standard(opening, steps, unit)
        if original_seats:
            lineup = at_original_seats(lineup, fields)
        return replay(game, lineup, steps, unit, rake)

    def faults(self, hand: Hand) -> list[str]:
        return _wrong_stacks(self, hand) + _wrong_winnings(self, hand)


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
