"""Finds the ordered list of lines that loses least at a street's decisions, for each length.

The first line that fits a decision decides it, and the last line fits them all. A list grows by
the line that saves most, at whichever place it saves most. Then each line in turn is taken out and
the best one put back, until that gains nothing. So the list is good, but not proved to be the best.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import reduce
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pokerrules._native.threads import Progress
from pokerrules.analysis.pricing.card_lines import Line
from pokerrules.analysis.solver.decisions import Decisions

Losses: TypeAlias = NDArray[np.float64]
Rows: TypeAlias = NDArray[np.intp]

# An Ante has this many parts. Losses are whole parts, so their sums are exact in any order.
_PARTS = 2.0**40
# What a condition must save in each round to be worth learning. A line itself costs twice this.
PRICE = round(2e-6 * _PARTS)
_POLISHES, _SPARE_LINES = 3, 2
_AS_SURE = 2  # a line whose share of loss is within so many times the least is written with it


class Trial(NamedTuple):
    """A line, tried by itself on the decisions."""

    line: Line
    rows: Rows  # those that it fits
    losses: Losses  # at each of them
    price: float  # of learning it


class Standing(NamedTuple):
    """How a list plays each decision."""

    length: int
    places: NDArray[np.int8]  # of the line that decides
    losses: Losses


class Insertion(NamedTuple):
    saving: float  # less the line's price
    place: int
    trial: Trial


class Finder(ABC):
    """The lines that one street may have."""

    @abstractmethod
    def last_lines(self) -> list[Trial]:
        """Those that fit every decision, the most usual first."""

    @abstractmethod
    def best_line(self, standing: Standing, like: Line | None) -> Insertion | None:
        """The line that saves most, if any does. With ``like``, it looks only near that line."""

    def drafts(self, longest: int) -> Iterator[Draft]:
        """Lists that grow by a line at a time, for as long as a line is worth its price."""
        starts = [_draft([trial]) for trial in self.last_lines()]
        draft = min(starts, key=_loss)
        yield draft
        for _ in range(1, longest):
            # The best closing "Otherwise" is known only once there is a line above it.
            grown = min((_with_a_line(self, each.trials) for each in starts), key=_loss)
            grown = _settle(self, grown)
            if grown.loss >= draft.loss:
                return
            starts = [draft := grown]
            yield draft

    def as_written(self, draft: Draft) -> tuple[Line, ...]:
        """A draft's lines in the order in which the card has them."""
        return tuple(trial.line for trial in draft.trials)


class Draft(NamedTuple):
    trials: tuple[Trial, ...]
    loss: float  # with the prices of its lines


def losses_of(decisions: Decisions) -> Losses:
    """What each choice gives up at each decision, times its chance; 0 if it is not on offer."""
    values = decisions.values
    gaps = np.where(np.isfinite(values), reduce(np.maximum, values.T)[:, None] - values, 0)
    return np.rint(gaps * decisions.weights[:, None] * _PARTS)


def from_each_place(savings: Losses) -> Losses:
    """Adds to each row all the rows below, since a new line takes decisions from later ones."""
    return savings[::-1].cumsum(axis=0)[::-1]


def full_list(finder: Finder, trials: Sequence[Trial]) -> tuple[Trial, ...]:
    """A list of any length, written from the surest line down and then mended a line at a time.

    A list that only grows misses lines that help only together. For example, "hold 4 cards to a
    royal flush" cannot go above a flush until another line keeps the royal flush itself.
    """
    last = finder.last_lines()[0]
    is_left, chosen = np.ones(len(last.rows), bool), []

    def share(trial: Trial) -> float:
        """Its loss over that of the last line, at the decisions that are left."""
        left = is_left[trial.rows]
        at_stake = last.losses[trial.rows[left]].sum()
        return float((trial.losses[left].sum() + trial.price) / (at_stake + 1))

    while trials := sorted((each for each in trials if share(each) < 1), key=share):
        most = min(_AS_SURE * share(trials[0]), 1)
        for trial in trials:
            if share(trial) < most:
                chosen.append(trial)
                is_left[trial.rows] = False
    draft = _draft([*chosen, last])
    while True:
        before = draft = _settle(finder, min(shortened(draft.trials), key=_loss))
        while (longer := _with_a_line(finder, draft.trials)).loss < draft.loss:
            draft = longer
        if draft is before:
            return draft.trials


def shortened(trials: Sequence[Trial]) -> Iterator[Draft]:
    """The list, and then what is left as the line that is missed least goes each time."""
    yield _draft(trials)
    while len(trials) > 1:
        losses, missed = trials[-1].losses.copy(), np.zeros(len(trials[-1].rows))
        for trial in reversed(trials[:-1]):  # what each decision loses without its own line
            missed[trial.rows], losses[trial.rows] = losses[trial.rows] - trial.losses, trial.losses
        by_line = np.bincount(_standing(trials).places, missed, len(trials))
        place = int((by_line - [trial.price for trial in trials])[:-1].argmin())
        trials = (*trials[:place], *trials[place + 1 :])
        yield _draft(trials)


def polish(finder: Finder, draft: Draft, progress: Progress | None) -> Draft:
    """Tries the larger changes, which are too slow to try at every length."""
    for done in range(1, _POLISHES + 1):
        before = draft.loss
        if (renewed := _settle(finder, draft, anew=True)).loss < before:
            draft = _settle(finder, renewed)
        for last in finder.last_lines():
            draft = min(draft, _regrown(finder, [*draft.trials[:-1], last]), key=_loss)
        if progress is not None:
            progress(done, _POLISHES)
        if draft.loss >= before:
            break
    return draft


def _regrown(finder: Finder, trials: Sequence[Trial]) -> Draft:
    """Adds some lines, and then drops those that are missed least."""
    draft = _draft(trials)
    for _ in range(_SPARE_LINES):
        draft = _settle(finder, _with_a_line(finder, draft.trials))
    while len(kept := draft.trials) > len(trials):
        shorter = (_draft(kept[:place] + kept[place + 1 :]) for place in range(len(kept) - 1))
        draft = _settle(finder, min(shorter, key=_loss))
    return draft


def _settle(finder: Finder, draft: Draft, *, anew: bool = False) -> Draft:
    """Swaps each line for the best that is near it, or with ``anew`` for the best of all."""
    tried: dict[Line, float] = {}  # the draft's loss when each line was last tried
    while True:
        before = draft.loss
        for trial in draft.trials[:-1]:
            if tried.get(trial.line) != draft.loss:
                tried[trial.line] = draft.loss
                others = [each for each in draft.trials if each is not trial]
                swapped = _with_a_line(finder, others, None if anew else trial.line)
                draft = min(draft, swapped, key=_loss)
        closings = (_draft([*draft.trials[:-1], last]) for last in finder.last_lines())
        draft = min(draft, *closings, key=_loss)
        if draft.loss >= before:
            return draft


def _with_a_line(finder: Finder, trials: Sequence[Trial], like: Line | None = None) -> Draft:
    standing = _standing(trials)
    loss = float(standing.losses.sum()) + sum(trial.price for trial in trials)
    if (found := finder.best_line(standing, like)) is None:
        return Draft(tuple(trials), loss)
    return Draft((*trials[: found.place], found.trial, *trials[found.place :]), loss - found.saving)


def _standing(trials: Sequence[Trial]) -> Standing:
    losses = trials[-1].losses.copy()
    places = np.full(len(losses), len(trials) - 1, np.int8)
    for place, trial in reversed(list(enumerate(trials[:-1]))):
        places[trial.rows], losses[trial.rows] = place, trial.losses
    return Standing(len(trials), places, losses)


def _draft(trials: Sequence[Trial]) -> Draft:
    loss = float(_standing(trials).losses.sum())
    return Draft(tuple(trials), loss + sum(trial.price for trial in trials))


def _loss(draft: Draft) -> float:
    return draft.loss
