"""A strategy that is given in place of best play, and the streets and choices that it names.

Only a strategy whose rules need arrays loads NumPy.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

from pokerrules.cards.ranges import Range
from pokerrules.checks import wrong_type
from pokerrules.errors import RulesError, quoted
from pokerrules.house.betting import Position, menu
from pokerrules.house.game import HouseGame, needs_at
from pokerrules.house.streets import bet_size, parse_choice
from pokerrules.play.actions import CHECK, Action

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from pokerrules.analysis.solver.rules import ArrayRule
    from pokerrules.analysis.solver.spots import Spots

Rule: TypeAlias = "Action | str | Mapping[Action | str, Range | str] | Callable[[Spots], ArrayLike]"
Ties: TypeAlias = Literal["smaller", "larger"]


class Strategy(NamedTuple):
    """How a seat plays, by the numbers of the streets. Any other street is played best."""

    fixed: Mapping[int, Action] = {}  # choices that are on offer whatever the cards
    rules: Mapping[int, ArrayRule] = {}
    ties: Ties = "smaller"
    logged: int | None = None  # a street that is played best, and whose decisions are wanted

    @property
    def given(self) -> set[int]:
        return {*self.fixed, *self.rules}

    @property
    def asked(self) -> set[int]:
        """The streets whose decisions a solver must list."""
        return {*self.rules, *([] if self.logged is None else [self.logged])}

    def narrow(self, street: int, choices: Iterable[Action]) -> tuple[Action, ...]:
        """The choices that a plan needs, in order: of two worth the same, the first is taken."""
        if street in self.fixed:
            return (self.fixed[street],)
        sign = 1 if self.ties == "smaller" else -1
        return tuple(sorted(choices, key=lambda each: (sign * bet_size(each), each != CHECK)))


BEST = Strategy()


def read_strategy(game: HouseGame, rules: Mapping[str, Rule] | None, ties: Ties) -> Strategy:
    if ties not in ("smaller", "larger"):
        raise RulesError(f"ties must be 'smaller' or 'larger', not {quoted(ties)}")
    if not isinstance(rules, Mapping | None):
        raise wrong_type("strategy", "a mapping from the names of streets to rules", rules)
    fixed: dict[int, Action] = {}
    by_array: dict[int, ArrayRule] = {}
    for name, rule in (rules or {}).items():
        street = street_number(game, name)
        if isinstance(rule, Action | str):
            rule = _read_choice(game, street, rule)
            if not game.streets[street].draw and rule not in needs_at(game, street):
                fixed[street] = rule
                continue
        by_array[street] = _array_rule(game, street, rule)
    return Strategy(fixed, by_array, ties)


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


def _read_choice(game: HouseGame, street: int, choice: Action | str) -> Action:
    action, choices = parse_choice(choice), all_choices(game, street)
    if action not in choices:
        name, draw = game.streets[street].name, game.streets[street].draw
        offer = f"a discard of up to {draw} places" if draw else ", ".join(map(str, choices))
        raise RulesError(f"{action} is not on offer on {name}, which offers {offer}")
    return action


def _array_rule(game: HouseGame, street: int, rule: object) -> ArrayRule:
    from pokerrules.analysis.solver import rules

    if isinstance(rule, Action):
        return rules.always(rule)
    if isinstance(rule, Mapping):
        return rules.by_range(game, [(_read_choice(game, street, key), rule[key]) for key in rule])
    if not callable(rule):
        what = f"the rule for {game.streets[street].name}"
        raise wrong_type(what, "a choice, a mapping from choices to ranges, or a function", rule)
    return rules.by_function(rule)
