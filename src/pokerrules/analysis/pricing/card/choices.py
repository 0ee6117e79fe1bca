"""The lines of a street that bets: a choice, and a few conditions that must all hold."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pokerrules.analysis.pricing.card.lines import NO_FIT, Line, Reader
from pokerrules.analysis.pricing.card.search import (
    PRICE,
    Insertion,
    Losses,
    Rows,
    Standing,
    Trial,
    from_each_place,
    losses_of,
)
from pokerrules.analysis.pricing.card.vocabulary import Mark, Scale, hand_scale, scales
from pokerrules.analysis.solver.rules import Decisions
from pokerrules.analysis.solver.spots import Flags
from pokerrules.analysis.solver.strategies import street_number
from pokerrules.house.flow import needs_at
from pokerrules.house.streets import bet_size
from pokerrules.play.actions import Action

MOST_CONDITIONS = 3
_BEAM = 6  # how many unfinished lines are given a further condition
_MIX = np.uint64(0x9E3779B97F4A7C15)

Numbered: TypeAlias = tuple[int, ...]  # conditions, by their places in a finder's list


class Condition(NamedTuple):
    scale: Scale
    mark: Mark
    reached: bool

    def holds(self, reader: Reader) -> Flags:
        reaches = reader.read(self.scale.feature, *self.scale.arguments) >= self.mark.value
        return reaches if self.reached else ~reaches


class ChoiceLine(NamedTuple):
    choice: Action
    conditions: tuple[Condition, ...]

    @property
    def words(self) -> str:
        parts = [each.mark.reached if each.reached else each.mark.short for each in self.conditions]
        if len(parts) > 1:
            parts = [", ".join(parts[:-1]) + ", and " + parts[-1]]
        return " with ".join([str(self.choice), *parts])

    @property
    def meanings(self) -> tuple[str, ...]:
        return sum((each.scale.meanings + each.mark.meanings for each in self.conditions), ())

    def picks(self, reader: Reader) -> NDArray[np.intp]:
        fits = np.ones(len(reader.spots), bool)
        for condition in self.conditions:
            fits &= condition.holds(reader)
        return np.where(fits, reader.spots.choices.index(self.choice), NO_FIT)


class _Step(NamedTuple):
    """A line, with one more condition than the one that it came from."""

    score: float
    conditions: Numbered
    place: int


class ChoiceFinder:
    """Builds lines a condition at a time, and keeps the few most promising at each step.

    The marks cut each scale into bins, which are numbered through all the scales. A condition is
    then a run of bins, so one histogram tells what every condition would save.
    """

    def __init__(self, decisions: Decisions) -> None:
        spots = decisions.spots
        self._choices, self._conditions = spots.choices, list[Condition]()
        columns, runs, first = [], [], 0
        for column, scale in enumerate(scales(spots)):
            values, end = [mark.value for mark in scale.marks], first + len(scale.marks) + 1
            bins = np.searchsorted(values, scale.feature(spots, *scale.arguments), "right")
            columns.append((first + bins).astype(np.int16))
            for cut, mark in enumerate(scale.marks, first + 1):
                self._conditions += [Condition(scale, mark, True), Condition(scale, mark, False)]
                runs += [(column, cut, end), (column, first, cut)]
            first = end
        self._bin_count = first
        self._columns, self._starts, self._ends = np.array(runs).T
        self._bins, self._losses = _merge_alike(np.array(columns), losses_of(decisions))
        details = np.array([each.mark.detail + (not each.reached) for each in self._conditions])
        self._prices = PRICE + details * (PRICE // 8)
        self._needs: dict[Action, Numbered] = dict.fromkeys(self._choices, ())
        for choice, rank in needs_at(spots.game, street_number(spots.game, spots.street)).items():
            hand = hand_scale(spots)
            mark = next(mark for mark in hand.marks if mark.value == rank)
            self._needs[choice] = (self._conditions.index(Condition(hand, mark, True)),)

    def last_lines(self) -> list[Trial]:
        free = (choice for choice in self._choices if not self._needs[choice])
        return [self._trial(choice, ()) for choice in sorted(free, key=bet_size)]

    def best_line(self, standing: Standing, like: Line | None) -> Insertion | None:
        if isinstance(like, ChoiceLine):
            found = [(like.choice, step) for step in self._near(standing, like)]
        else:
            found = [(each, step) for each in self._choices for step in self._grow(standing, each)]
        choice, best = max(found, key=lambda pair: pair[1].score)
        if best.score <= 0:
            return None
        return Insertion(best.score, best.place, self._trial(choice, best.conditions))

    def _near(self, standing: Standing, line: ChoiceLine) -> Iterator[_Step]:
        """The best lines that change or add one condition, or that drop one and change one."""
        had, need = tuple(map(self._conditions.index, line.conditions)), self._needs[line.choice]
        starts = [tuple(each for each in had if each != dropped) for dropped in had]
        starts += [had] if len(had) < MOST_CONDITIONS else []
        for start in dict.fromkeys(self._tidy((*each, *need)) for each in starts):
            if len(start) < MOST_CONDITIONS:
                yield self._extend(standing, line.choice, start)[0]

    def _grow(self, standing: Standing, choice: Action) -> Iterator[_Step]:
        beam = [self._needs[choice]]
        for _ in range(len(beam[0]), MOST_CONDITIONS):
            promising: dict[Numbered, float] = {}
            for start in beam:
                best, others = self._extend(standing, choice, start)
                yield best
                promising.update((step.conditions, step.score) for step in others)
            beam = sorted(promising, key=lambda each: -promising[each])[:_BEAM]

    def _extend(
        self, standing: Standing, choice: Action, start: Numbered
    ) -> tuple[_Step, list[_Step]]:
        """The best line that adds at most one condition, and the most promising on each scale."""
        savings = standing.losses - self._losses[self._choices.index(choice)]
        rows = np.flatnonzero(self._fits(start) & (savings != 0))
        gains, harms = (
            self._sums(standing, part, np.abs(savings[part]))
            for part in (rows[savings[rows] > 0], rows[savings[rows] < 0])
        )

        def step(scores: Losses, condition: int) -> _Step:
            place = len(scores) - 1 - int(scores[::-1, condition].argmax())  # the last of equals
            return _Step(scores[place, condition], self._tidy((*start, condition)), place)

        prices = self._prices + self._price(start)
        prices[list(start)] = self._price(start)  # to repeat a condition leaves the line as it is
        net = gains - harms - prices
        # A line that loses more than it saves is still promising if it saves much, since a further
        # condition may remove its losses.
        promise = gains * gains / (gains + harms + 1)
        most = promise.max(axis=0)
        most[list(start)] = 0
        order = np.argsort(-most, kind="stable")
        leaders = order[np.sort(np.unique(self._columns[order], return_index=True)[1])[:_BEAM]]
        best = step(net, int(net.max(axis=0).argmax()))
        return best, [step(promise, each) for each in leaders.tolist() if most[each]]

    def _sums(self, standing: Standing, rows: Rows, amounts: Losses) -> Losses:
        """For each place in the list and each condition, the amounts that a line would take."""
        size, offsets = standing.length * self._bin_count, standing.places[rows] * self._bin_count
        counts = np.zeros(size)
        for bins in self._bins:
            counts += np.bincount(offsets + bins[rows], amounts, size)
        below = np.zeros((standing.length, self._bin_count + 1))
        below[:, 1:] = from_each_place(counts.reshape(standing.length, -1)).cumsum(axis=1)
        return below[:, self._ends] - below[:, self._starts]

    def _tidy(self, conditions: Numbered) -> Numbered:
        """The conditions in the vocabulary's order, without any that another implies."""
        starts, ends, unique = self._starts, self._ends, sorted(set(conditions))
        return tuple(
            a
            for a in unique
            if not any(b != a and starts[a] <= starts[b] and ends[b] <= ends[a] for b in unique)
        )

    def _fits(self, conditions: Numbered) -> Flags:
        fits = np.ones(self._bins.shape[1], bool)
        for each in conditions:
            bins = self._bins[self._columns[each]]
            fits &= (bins >= int(self._starts[each])) & (bins < int(self._ends[each]))
        return fits

    def _price(self, conditions: Numbered) -> int:
        return 2 * PRICE + int(self._prices[list(conditions)].sum())

    def _trial(self, choice: Action, conditions: Numbered) -> Trial:
        line = ChoiceLine(choice, tuple(self._conditions[each] for each in conditions))
        rows = np.flatnonzero(self._fits(conditions))
        losses = self._losses[self._choices.index(choice), rows]
        return Trial(line, rows, losses, self._price(conditions))


def _merge_alike(bins: NDArray[np.int16], losses: Losses) -> tuple[NDArray[np.int16], Losses]:
    """Merges the decisions that no condition tells apart. Each is a column of both results."""
    hashes = np.zeros(bins.shape[1], np.uint64)
    for scale in bins:
        hashes = (hashes ^ hashes >> np.uint64(29) ^ scale.astype(np.uint64)) * _MIX
    _, firsts, groups = np.unique(hashes, return_index=True, return_inverse=True)
    merged = [np.bincount(groups, choice, len(firsts)) for choice in losses.T]
    return np.ascontiguousarray(bins[:, firsts]), np.array(merged, np.float64)
