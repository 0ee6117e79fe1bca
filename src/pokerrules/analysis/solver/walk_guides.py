"""Makes the walker follow a strategy's rules, a chunk of holes at a time."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokerrules._native.columns import PLAY_BEST
from pokerrules._native.features import Piles
from pokerrules._native.quizzes import MOST_QUESTIONS, SURVEYED, Quiz
from pokerrules._native.walks import NONE
from pokerrules.analysis.solver.lots import DEALER_UP, Lots
from pokerrules.analysis.solver.rules import Survey, bets_array, renumber
from pokerrules.analysis.solver.spots import Spots
from pokerrules.analysis.solver.strategies import Strategy, all_choices
from pokerrules.analysis.solver.walk_planning import WalkPlan
from pokerrules.errors import LimitError
from pokerrules.house.game import HouseGame
from pokerrules.house.layout import draws_at
from pokerrules.play.actions import Discard


class WalkGuide:
    """Answers the walker's questions. ``step`` is what 1 in its payoffs is worth in Antes."""

    def __init__(self, game: HouseGame, strategy: Strategy, plan: WalkPlan, step: Fraction) -> None:
        self._game, self._strategy, self._plan, self._step = game, strategy, plan, step
        lots = Lots(game)
        self._board = lots.board
        self._hole_lots = [NONE] * len(plan.walk.steps)
        for number, (street, _, _) in plan.asked.items():
            draws = draws_at(game, game.streets[street].name) - bool(game.streets[street].draw)
            self._hole_lots[number] = lots.holes[draws]
        self._numbers = {number: self._walkers_numbers(number) for number in plan.asked}

    @contextmanager
    def __call__(self, walk: Any, walker: Any, holes: Any, count: int) -> Iterator[None]:
        """Answers every question that these holes raise, and afterwards adds to any survey."""
        quiz = Quiz(walk, walker, self._hole_lots, self._board, DEALER_UP)
        for _ in self._strategy.asked:  # each round of answers leads on to another street
            if (questions := quiz.ask(holes, count)) is None:
                raise LimitError(
                    f"one hole of {self._game.name} leads to too many decisions for a strategy's "
                    f"rules, and the limit is {MOST_QUESTIONS:,}; give rules for fewer streets"
                )
            for number, rows in _by_step(questions):
                questions["answer"][rows] = self._answers(number, questions[rows])
        if (survey := self._strategy.survey) is None:
            yield
            return
        draws = self._game.streets[survey.street].draw
        choices = self._game.streets[survey.street].choices
        totals = quiz.survey(2**self._game.hole_cards if draws else len(choices))
        yield
        for number, rows in _by_step(questions := quiz.questions()):
            if self._plan.asked[number].street == survey.street:
                reached = rows[totals[rows, 0] > 0]
                self._record(survey, number, questions[reached], totals[reached])

    def _answers(self, number: int, questions: NDArray[np.void]) -> NDArray[np.int32] | int:
        street, bets, _ = self._plan.asked[number]
        if street not in self._strategy.pickers:
            return SURVEYED
        spots = Spots(
            self._game, street, _piles(questions), bets_array(bets, street, len(questions))
        )
        return renumber(self._strategy.pickers[street](spots), self._numbers[number])

    def _record(
        self, survey: Survey, number: int, questions: NDArray[np.void], totals: NDArray[np.float64]
    ) -> None:
        (street, bets, _), ways = self._plan.asked[number], self._plan.walk.ways
        numbers = np.array(self._numbers[number])
        values = totals[:, 1 + numbers] / totals[:, :1] * float(self._step / ways[number])
        values[:, numbers == PLAY_BEST] = -np.inf
        share = ways[number] / (comb(len(self._game.deck), self._game.hole_cards) * ways[-1])
        earlier = bets_array(bets, street, len(questions))
        survey.add(number, _piles(questions), earlier, totals[:, 0] * share, values)

    def _walkers_numbers(self, number: int) -> list[int]:
        """The walker's number for each of the street's choices, or PLAY_BEST if it is not offered.

        The walker counts a discard's places from the lowest card, and a rule from the highest.
        """
        (street, _, offered), last = self._plan.asked[number], self._game.hole_cards - 1
        return [
            sum(1 << last - place for place in choice.places)
            if isinstance(choice, Discard)
            else offered.index(choice)
            if choice in offered
            else PLAY_BEST
            for choice in all_choices(self._game, street)
        ]


def _by_step(questions: NDArray[np.void]) -> Iterator[tuple[int, NDArray[np.intp]]]:
    steps = questions["step"]
    for number in np.flatnonzero(np.bincount(steps)).tolist():
        yield number, np.flatnonzero(steps == number)


def _piles(questions: NDArray[np.void]) -> Piles:
    return Piles(*(questions[name].copy() for name in ("hole", "board", "dealer")))
