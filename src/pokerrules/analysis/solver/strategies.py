"""Reads a given strategy, and says how it shapes a plan. Only rules over arrays load NumPy.

Looks up the streets and choices that a strategy names.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

from pokerrules.cards.ranges import Range
from pokerrules.checks import wrong_type
from pokerrules.errors import RulesError, quoted
from pokerrules.house.flow import Position, menu, needs_at
from pokerrules.house.game import HouseGame
from pokerrules.house.streets import bet_size, parse_choice
from pokerrules.play.actions import CHECK, Action

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from pokerrules.analysis.solver.rules import Picker, Survey
    from pokerrules.analysis.solver.spots import Spots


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


Rule: TypeAlias = "Action | str | Mapping[Action | str, Range | str] | Callable[[Spots], ArrayLike]"
Ties: TypeAlias = Literal["smaller", "larger"]
Bets: TypeAlias = tuple[int, ...]  # in Antes, for each street so far


class Asked(NamedTuple):
    """A place in a plan whose decisions must be listed."""

    street: int
    bets: Bets
    menu: tuple[Action, ...]  # in the solver's order; empty in a draw


class Strategy(NamedTuple):
    """How a seat plays, by the numbers of the streets. Any other street is played best."""

    fixed: Mapping[int, Action] = {}  # choices that are on offer whatever the cards
    pickers: Mapping[int, Picker] = {}
    ties: Ties = "smaller"
    survey: Survey | None = None  # where to record the decisions of one street

    @property
    def given(self) -> set[int]:
        return {*self.fixed, *self.pickers}

    @property
    def asked(self) -> set[int]:
        """The streets whose decisions must be listed."""
        return {*self.pickers, *([] if self.survey is None else [self.survey.street])}

    def narrow(self, street: int, choices: Iterable[Action]) -> tuple[Action, ...]:
        """The choices that a plan needs, in order: of two worth the same, the first is taken."""
        if street in self.fixed:
            return (self.fixed[street],)
        sign = 1 if self.ties == "smaller" else -1
        return tuple(sorted(choices, key=lambda each: (sign * bet_size(each), each != CHECK)))

    def bets_after(self, bets: Bets, street: int, choice: Action, after: Position) -> Bets:
        """The bets so far. They are forgotten once no rule can ask, so that plans stay small."""
        if after.street > max(self.asked, default=-1):
            return ()
        return (*bets, *[0] * (street - len(bets)), bet_size(choice))


BEST = Strategy()


def read_strategy(game: HouseGame, rules: Mapping[str, Rule] | None, ties: Ties) -> Strategy:
    if ties not in ("smaller", "larger"):
        raise RulesError(f"ties must be 'smaller' or 'larger', not {quoted(ties)}")
    if not isinstance(rules, Mapping | None):
        raise wrong_type("strategy", "a mapping from the names of streets to rules", rules)
    fixed: dict[int, Action] = {}
    pickers: dict[int, Picker] = {}
    for name, rule in (rules or {}).items():
        street = street_number(game, name)
        if isinstance(rule, Action | str):
            rule = read_choice(game, street, rule)
            if not game.streets[street].draw and rule not in needs_at(game, street):
                fixed[street] = rule
                continue
        from pokerrules.analysis.solver.rules import picker

        pickers[street] = picker(game, street, rule)
    return Strategy(fixed, pickers, ties)
