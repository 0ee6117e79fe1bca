"""Chooses the solver that suits the shape of a game's deal."""

from __future__ import annotations

from fractions import Fraction
from typing import Protocol

from pokerrules._native.threads import Progress
from pokerrules.analysis.solver import no_board, shared_board
from pokerrules.analysis.solver.outcomes import Solved
from pokerrules.analysis.solver.stakes import StakedGame
from pokerrules.analysis.solver.strategies import Strategy
from pokerrules.checks import wrong_type
from pokerrules.house.game import HouseGame
from pokerrules.house.layout import board_size, dealer_size
from pokerrules.house.round import RoundView
from pokerrules.play.actions import Action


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
