"""Checks that the players, the boards and the dead cards can be dealt, and hands them to C."""

from __future__ import annotations

from collections.abc import Sequence

from pokerrules._native.equity import Ranges, Scenario
from pokerrules.analysis.equity.players import Held
from pokerrules.core.decks import Deck
from pokerrules.core.errors import CardError, quoted
from pokerrules.core.ranges import Range, packed_weights
from pokerrules.core.shuffle import Cards, distinct_cards


def holdem_scenario(
    held: Sequence[Held], board: Cards, dead: Cards, deck: Deck, categories: bool
) -> Scenario:
    weights = [packed_weights(each) for each in held]
    distinct_cards(deck, [board, dead, *(each for each in held if not isinstance(each, Range))])
    check_enough_cards(f"{len(held)} players and the board", 2 * len(held) + 5, deck, dead)
    gone = {*board, *dead}
    scenario = Scenario(weights, board, [card for card in deck if card not in gone], categories)
    check_ranges(scenario, list(enumerate(held)))
    return scenario


def check_enough_cards(who: str, needed: int, deck: Deck, dead: Cards) -> None:
    if needed > (available := len(deck) - len(dead)):
        raise CardError(f"{who} need {needed} cards, but only {available} can be dealt")


def check_ranges(ranges: Ranges, held: Sequence[tuple[int, Held]]) -> None:
    """Refuses ranges that cannot be dealt. ``held`` has each one with its player's number."""
    if (place := ranges.empty_range()) is not None:
        player, empty = held[place]
        range_ = empty if isinstance(empty, Range) else Range("".join(map(str, empty)))
        raise CardError(
            f"the deck and the known cards leave no hand for players[{player}], "
            f"whose range is {quoted(str(range_))}"
        )
    if not ranges.can_deal():
        raise CardError("these ranges cannot be dealt together: some card is always needed twice")
