"""Looks up the streets and choices that a strategy names."""

from __future__ import annotations

from pokerrules.core.actions import Action
from pokerrules.core.errors import RulesError, quoted
from pokerrules.house.flow import Position, menu
from pokerrules.house.game import HouseGame
from pokerrules.house.streets import parse_choice


def street_number(game: HouseGame, name: str) -> int:
    """The place of a street that has a decision."""
    numbers = {each.name: n for n, each in enumerate(game.streets) if each.choices or each.draw}
    if name not in numbers:
        others = f"; it has one on {', '.join(numbers)}" if numbers else ""
        raise RulesError(f"{game.name} has no decision on {quoted(name)}{others}")
    return numbers[name]


def all_choices(game: HouseGame, street: int) -> tuple[Action, ...]:
    """A street's choices or discards, whatever the seat's hand and bankroll."""
    return menu(game, Position(street, 0, 0), None)


def read_choice(game: HouseGame, street: int, choice: Action | str) -> Action:
    action, choices = parse_choice(choice), all_choices(game, street)
    if action not in choices:
        name, draw = game.streets[street].name, game.streets[street].draw
        offer = f"a discard of up to {draw} places" if draw else ", ".join(map(str, choices))
        raise RulesError(f"{action} is not on offer on {name}, which offers {offer}")
    return action
