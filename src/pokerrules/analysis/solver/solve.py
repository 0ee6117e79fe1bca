"""The decisions of one street, with how often each is met and what each choice is worth.

Chooses the solver that suits the shape of a game's deal.
"""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from typing import Protocol

from pokerrules._native.threads import Progress
from pokerrules.analysis.solver import no_board, shared_board
from pokerrules.analysis.solver.plan import Solved
from pokerrules.analysis.solver.rules import Decisions, Survey
from pokerrules.analysis.solver.stakes import StakedGame, side_bets_apart, stake_game
from pokerrules.analysis.solver.strategies import Rule, Strategy, read_strategy, street_number
from pokerrules.checks import count_threads, wrong_type
from pokerrules.house.game import HouseGame
from pokerrules.house.layout import board_size, dealer_size
from pokerrules.house.round import RoundView
from pokerrules.play.actions import Action
from pokerrules.play.money import Money


class BackEnd(Protocol):
    """A module that solves games of one shape.

    A side bet with a stake of 0 changes no value, but each ending tells what it would read.
    """

    def solve(
        self, staked: StakedGame, strategy: Strategy, threads: int, progress: Progress | None
    ) -> Solved:
        """Finds best play where the strategy leaves it open, and counts how the deals end."""

    def choice_values(
        self, view: RoundView, staked: StakedGame, *, many: bool, dead: tuple[int, ...] = ()
    ) -> dict[Action, Fraction]:
        """Each choice's net in Antes, the best first. ``many`` says that more views will follow."""


def back_end(game: HouseGame) -> BackEnd:
    """:raises RulesError: if no solver can take the game."""
    if not isinstance(game, HouseGame):
        raise wrong_type("the game", "a HouseGame", game)
    if not (dealer_size(game) and board_size(game)):
        return no_board
    shared_board.check(game)
    return shared_board


def decisions(
    game: HouseGame,
    street: str,
    strategy: Mapping[str, Rule] | None = None,
    *,
    stakes: Mapping[str, Money] | None = None,
    meters: Mapping[str, Money] | None = None,
    most: int = 1_000_000,
    threads: int | None = 1,
    progress: Progress | None = None,
) -> Decisions:
    """A street's decisions, or a sample of ``most``, when the other streets follow ``strategy``.

    The values leave out the side bets that no choice can affect. One row may stand for several
    boards that differ only in suits which can make no flush.
    """
    solver, survey = back_end(game), Survey(game, street_number(game, street), most)
    others = {name: rule for name, rule in (strategy or {}).items() if name != street}
    staked = stake_game(game, stakes, meters)
    play = read_strategy(game, others, "smaller")._replace(survey=survey)
    solver.solve(staked.without(side_bets_apart(staked)), play, count_threads(threads), progress)
    return survey.decisions()


def solve(
    staked: StakedGame, strategy: Strategy, threads: int, progress: Progress | None
) -> Solved:
    """Finds best play where the strategy leaves it open, and counts how the deals end."""
    return back_end(staked.game).solve(staked, strategy, threads, progress)


def choice_values(
    view: RoundView, staked: StakedGame, *, many: bool, dead: tuple[int, ...] = ()
) -> dict[Action, Fraction]:
    """Each choice's net in Antes, the best first. ``many`` says that more views will follow."""
    return back_end(view.game).choice_values(view, staked, many=many, dead=dead)
