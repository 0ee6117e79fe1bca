"""One hand of a PHH file: parsing it, playing it, and comparing its recorded result with ours."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from pokerrules.errors import PokerError
from pokerrules.phh.amounts import (
    CENT,
    FLOAT_STEP,
    RESULT_PLACES,
    from_chips,
    is_endless,
    unit_of,
    within_a_chip,
    without_noise,
    written,
)
from pokerrules.phh.codes import MARK
from pokerrules.phh.private import private_unit, read_private
from pokerrules.phh.rake import rake_by_pot
from pokerrules.phh.replay import replay
from pokerrules.phh.seating import at_original_seats
from pokerrules.phh.sections import Section
from pokerrules.phh.standard import Opening, by_player, read_opening, read_standard, required
from pokerrules.phh.steps import Clean, Step, read_steps
from pokerrules.poker.betting import Parts
from pokerrules.poker.events import Returned, Won
from pokerrules.poker.hand import Hand

_WITHOUT_CENTS = ("JPY", "KRW", "VND", "₩", "₫")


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
        # Other programs count in floats. Our own amounts, and those in a very fine unit, are exact.
        is_exact = MARK in fields or (self.unit is not None and self.unit < FLOAT_STEP)
        clean: Clean = Decimal if is_exact else without_noise
        fields = {name: _cleaned(value, clean) for name, value in fields.items()}
        opening = read_opening(fields)
        players = len(opening.starting_stacks)
        steps = read_steps(required(fields, "actions"), players, clean)
        if MARK in fields:
            unit = private_unit(fields)
        else:
            totals = [step.total for step in steps if step.total]
            unit = self.unit or unit_of(
                opening.amounts() + totals + _signs_of_the_unit(fields, players)
            )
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
            unraked = replay(game, lineup, steps, unit)
            rake = _recorded_rake(self, unraked)
            if not rake and not original_seats:
                return unraked
        if original_seats:
            lineup = at_original_seats(lineup, fields)
        return replay(game, lineup, steps, unit, rake)

    def faults(self, hand: Hand) -> list[str]:
        return _wrong_stacks(self, hand) + _wrong_winnings(self, hand)


def _cleaned(value: object, clean: Clean) -> object:
    if isinstance(value, list):
        return [clean(each) if isinstance(each, Decimal) else each for each in value]
    return clean(value) if isinstance(value, Decimal) else value


def _results(fields: Mapping[str, Any], name: str, players: int) -> list[Decimal]:
    """A recorded result, or nothing if it is missing or malformed. The play does not need it."""
    try:
        return by_player(fields, name, players, signed=True, unknown=True, places=RESULT_PLACES)
    except PokerError:
        return []


def _signs_of_the_unit(fields: Mapping[str, Any], players: int) -> list[Decimal]:
    """Amounts that show how finely pots were split: the results, or else the currency's cent."""
    results = _results(fields, "finishing_stacks", players) + _results(fields, "winnings", players)
    if any(results):
        return [CENT if is_endless(result) else result for result in results]
    currency = fields.get("currency") or fields.get("currency_symbol")
    return [CENT] if currency and currency not in _WITHOUT_CENTS else []


def _recorded_rake(script: _Script, hand: Hand) -> list[int]:
    """By pot, the rake that ``finishing_stacks`` imply: what the winners, and only they, lack."""
    recorded = _results(script.fields, "finishing_stacks", len(hand.stacks))
    if not recorded or not hand.is_over:
        return []
    won = _chips_by_seat(hand, Won)
    lacking = [
        chips - Fraction(stack) / Fraction(script.unit)
        if chips is not None and stack.is_finite()
        else Fraction(0)
        for chips, stack in zip(hand.stacks, recorded, strict=True)
    ]
    rake = round(sum(lacking))
    is_plausible = all(-1 < lack < max(chips, 1) for lack, chips in zip(lacking, won, strict=True))
    if not is_plausible or not 0 < rake <= hand.pot // 2:  # no house takes most of a pot
        return []
    paid = [chips - round(lack) for chips, lack in zip(won, lacking, strict=True)]
    return rake_by_pot(hand, rake, (), paid)


def _chips_by_seat(hand: Hand, *kinds: type[Won | Returned]) -> list[int]:
    chips = [0] * len(hand.stacks)
    for event in hand.events:
        if isinstance(event, kinds):
            chips[event.seat] += event.amount
    return chips


def _wrong_stacks(script: _Script, hand: Hand) -> list[str]:
    if "finishing_stacks" not in script.fields:
        return []
    recorded = by_player(
        script.fields, "finishing_stacks", len(hand.stacks), unknown=True, places=RESULT_PLACES
    )
    return [
        f"p{seat + 1} ends with {written(from_chips(chips, script.unit))}, "
        f"but finishing_stacks has {written(stack)}"
        for seat, (chips, stack) in enumerate(zip(hand.stacks, recorded, strict=True))
        if chips is not None and stack.is_finite() and not within_a_chip(stack, chips, script.unit)
    ]


def _wrong_winnings(script: _Script, hand: Hand) -> list[str]:
    """Recorded winnings may be lower than ours: they are after rake, and often left at zero."""
    recorded, unit = _results(script.fields, "winnings", len(hand.stacks)), script.unit
    collected = _chips_by_seat(hand, Won, Returned)  # some rooms count an uncalled bet as won
    return [
        f"p{seat + 1} collects {written(ours) if chips else 'nothing'}, "
        f"but winnings has {written(theirs)}"
        for seat, (chips, theirs) in enumerate(zip(collected, recorded, strict=False))
        if theirs.is_finite()
        and theirs > (ours := from_chips(chips, unit))
        and not (chips and within_a_chip(theirs, chips, unit))
    ]
