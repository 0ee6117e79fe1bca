"""A player's stakes at a house table, built from the chips that they type."""

from __future__ import annotations

import re
from decimal import Decimal
from fractions import Fraction

from pokerrules.cli.narration import YOU
from pokerrules.cli.output import listed
from pokerrules.cli.rules import limits, money
from pokerrules.cli.terminal import say
from pokerrules.core.errors import RulesError, quoted
from pokerrules.core.money import positive, to_money, to_units
from pokerrules.house import HouseGame
from pokerrules.house.felt import up_front
from pokerrules.house.flow import least_play, opening
from pokerrules.tables import HouseTable
from pokerrules.tables.house_stakes import equal_spots

_CHIPS = (5, 10, 25, 50, 100)
_CHIPS_IN_UNITS = (1, 5, 25, 100)


def chips_for(game: HouseGame) -> list[Decimal]:
    """The usual chips, and any more that it takes to stake within this game's limits."""
    chips = {Decimal(chip) for chip in _CHIPS if not chip % Fraction(game.unit)}
    chips = chips or {to_money(units, game.unit) for units in _CHIPS_IN_UNITS}
    smallest, largest = min(chips), max(chips)
    for spot in up_front(game).values():
        if spot.minimum and (spot.minimum > largest or Fraction(spot.minimum) % Fraction(smallest)):
            chips.add(spot.minimum)
        elif spot.limit and spot.limit < smallest:
            chips.add(spot.limit)
    return sorted(chips)


def least_to_play(game: HouseGame) -> Decimal:
    """What the smallest stakes need, to stay in a round."""
    stakes = []
    for wager in game.wagers:
        minimums = [spot.minimum for spot in equal_spots(game, wager.name) if spot.minimum]
        stakes.append(to_units("a stake", max(minimums, default=chips_for(game)[0]), game.unit))
    bets = least_play(game, opening(game), may_fold=False)
    return to_money(sum(stakes) + stakes[0] * bets, game.unit)


class Felt:
    def __init__(self, table: HouseTable) -> None:
        self._table = table
        self._spots = up_front(table.game)
        self._left_up: set[str] = set()

    def __str__(self) -> str:
        stakes = self._table.stakes[0]
        amounts = {name: money(stakes.get(name, Decimal())) for name in self._spots}
        return ", ".join(f"{name} {each.removesuffix('.00')}" for name, each in amounts.items())

    @property
    def guide(self) -> str:
        first, *others = self._spots
        smallest = f"{self._table.chips[0]:f}"
        chips = listed((f"{chip:f}" for chip in self._table.chips), "or")
        other = f', or a wager and chips, as in "{others[-1]} {smallest}"' if others else ""
        return (
            f"Type chips of {chips} to put them on {first}{other}. "
            '"clear" takes them down. Enter deals, and repeats the last stakes.'
        )

    def leave_up(self) -> None:
        """The stakes stay for the next round, but a new chip on a spot starts it afresh."""
        self._left_up = set(self._spots)

    def change(self, line: str) -> None:
        """Such as "25 10", "ante 25 trips 5", "clear" or "clear trips"."""
        verb, _, rest = line.partition(" ")
        if verb.lower() == "clear" and "clear" not in self._spots:
            self._table.clear(YOU, self._find(rest) if rest else None)
            return
        for wager, chip in self._read_chips(line):
            self._add(wager, chip)

    def _read_chips(self, line: str) -> list[tuple[str, Decimal]]:
        names = sorted((" ".join(name.split()) for name in self._spots), key=len, reverse=True)
        words = re.findall(rf"(?:{'|'.join(map(re.escape, names))})(?![^ =,])|[^ =,+]+", line, re.I)
        wager, chips, wants_chip = next(iter(self._spots)), [], True
        for word in words:
            wants_chip = word in names or not re.fullmatch(r"[\d.]+", word)
            if wants_chip:
                wager = self._find(word)
            else:
                chips.append((wager, self._chip(word)))
        if wants_chip:
            raise RulesError(f'name a chip too, as in "{wager} {self._table.chips[0]:f}"')
        return chips

    def _chip(self, word: str) -> Decimal:
        chip = positive("a chip", word)
        if chip not in self._table.chips:
            chips = listed(f"{each:f}" for each in self._table.chips)
            raise RulesError(f"the chips are {chips}; type several to add them up")
        return chip

    def _find(self, word: str) -> str:
        """A wager by its name, or by a start that only it has."""
        names = {name: " ".join(name.split()) for name in self._spots}
        found = [name for name, typed in names.items() if typed == word]
        found = found or [n for n, typed in names.items() if typed.lower().startswith(word.lower())]
        if len(found) != 1:
            raise RulesError(f"{quoted(word)} is not a chip, nor one of {listed(self._spots)}")
        return found[0]

    def _add(self, wager: str, chip: Decimal) -> None:
        equals = equal_spots(self._table.game, wager)
        if wager in self._left_up:
            self._left_up -= {spot.name for spot in equals}
            self._table.clear(YOU, wager)
        if not self._table.add_chip(YOU, wager, chip):
            bounds = next(limits(spot) for spot in equals if spot.limit)
            say((f"  {wager} takes {bounds}, so that chip clears it", "yellow"))
