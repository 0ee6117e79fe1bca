"""The decisions that the C walker leaves to its caller. csrc/api/walk.h explains the terms."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokerrules._native.library import ffi, lib, owned

SURVEYED: int = lib.PR_SURVEYED
MOST_QUESTIONS: int = lib.PR_MOST_QUESTIONS

_QUESTION = np.dtype(
    [("hole", "u8"), ("board", "u8"), ("dealer", "u8"), ("step", "u4"), ("answer", "i4")]
)


class Quiz:
    """The decisions that follow from some holes. The walker points into it, so keep it alive."""

    def __init__(
        self, walk: Any, walker: Any, hole_lots: Sequence[int], board: Iterable[int], dealer: int
    ) -> None:
        self._walker, self._hole_lots = walker, ffi.new("int32_t[]", list(hole_lots))
        quiz = lib.pr_quiz_new(walk, self._hole_lots, sum(1 << lot for lot in board), 1 << dealer)
        self._quiz = owned(quiz, lib.pr_quiz_free)
        lib.pr_walker_take(walker, self._quiz)

    def ask(self, holes: Any, count: int) -> NDArray[np.void] | None:
        """The new questions, to be answered in place before the next call; None if too many."""
        before = lib.pr_quiz_count(self._quiz)
        if not lib.pr_walker_ask(self._walker, holes, count):
            return None
        return self.questions()[before:]

    def questions(self) -> NDArray[np.void]:
        size = lib.pr_quiz_count(self._quiz) * _QUESTION.itemsize
        memory: Any = ffi.buffer(lib.pr_quiz_questions(self._quiz), size)
        return np.frombuffer(memory, _QUESTION)

    def survey(self, choices: int) -> NDArray[np.float64]:
        """A row for each question, in which following the holes adds up a weight and the values."""
        self._totals = np.zeros((lib.pr_quiz_count(self._quiz), 1 + choices))
        lib.pr_quiz_survey(self._quiz, ffi.from_buffer("double[]", self._totals.data), 1 + choices)
        return self._totals
