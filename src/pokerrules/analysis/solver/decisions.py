"""The decisions of one street, with how often each is met and what each choice is worth."""

from __future__ import annotations

from collections.abc import Mapping

from pokerrules._native.threads import Progress
from pokerrules.analysis.solver.back_ends import back_end
from pokerrules.analysis.solver.rules import Decisions, Survey
from pokerrules.analysis.solver.stakes import side_bets_apart, stake_game
from pokerrules.analysis.solver.strategies import Rule, read_strategy, street_number
from pokerrules.checks import count_threads
from pokerrules.house.game import HouseGame
from pokerrules.play.money import Money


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
