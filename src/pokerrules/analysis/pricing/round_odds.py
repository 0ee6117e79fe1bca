"""Round odds, and the search for those that keep a table's order and add up to a wanted sum."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from math import inf
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Table: TypeAlias = tuple[Fraction, ...]  # each line's odds to 1, the line that pays least first
_Floats: TypeAlias = NDArray[np.float64]

_TENS = (10, 15, 20, 25, 30, 40, 50, 60, 75, 80)
ROUND_NUMBERS = frozenset(
    [*range(1, 13), 35, 45, 70, 90, *(n * 10**power for n in _TENS for power in range(5)), 10**6]
)
# The search is exact while no more partial tables than this can still be among the nearest.
_MOST_KEPT = 20_000


class Line(NamedTuple):
    """The odds that one line may take."""

    present: Fraction
    options: tuple[Fraction, ...]  # ascending
    is_fixed: bool
    may_tie: bool  # whether it may pay the same as the line below


def rising(lines: Sequence[Line]) -> list[Line] | None:
    """The lines without the odds that no rising table has, or None if there is no such table.

    A line that is not fixed pays more than every line below it, and less than every line above.
    Only lines that may tie can pay alike. Fixed lines may be in any order among themselves.
    """
    kept, floor = [], Fraction(-1)
    for line in lines:
        if not line.is_fixed:
            first = (bisect_left if line.may_tie else bisect_right)(line.options, floor)
            line = line._replace(options=line.options[first:])
        if not line.options:
            return None
        kept.append(line)
        floor = max(floor, line.options[0])
    ceiling: Fraction | float = inf
    may_reach = False
    for place, line in reversed(list(enumerate(kept))):
        if not line.is_fixed:
            end = (bisect_right if may_reach else bisect_left)(line.options, ceiling)
            line = line._replace(options=line.options[:end])
        if not line.options:
            return None
        kept[place] = line
        ceiling, may_reach = min(ceiling, line.options[-1]), line.may_tie
    return kept


def distance(table: Table, present: Table) -> float:
    """How unlike the present table this one is. Doubling any line's return counts the same."""
    return float(_drift(np.array(table, dtype=float), np.array(present, dtype=float)).sum())


def _drift(odds: _Floats, present: _Floats | float) -> _Floats:
    return np.log((1 + odds) / (1 + present)) ** 2


def nearest_tables(
    lines: Sequence[Line], worths: Sequence[_Floats], wanted: float, close: float, count: int
) -> list[Table]:
    """The tables whose lines' worths add up nearest to ``wanted``, the nearest first.

    ``lines`` come from :func:`rising`, and ``worths`` has a figure for each of their options that
    grows with the odds. Of tables with the same sum, only the one most like the present is given.
    Sums within ``close`` are all as near, so of those the most like the present come first.

    Tables are built from the lowest line up. Each partial table can be finished at the least odds
    or at the greatest, which bounds its sum and rules most of them out.
    """
    odds = [np.array(line.options, dtype=float) for line in lines]
    follows = [
        (low[:, None] <= high if lines[place + 1].may_tie else low[:, None] < high)
        | (lines[place].is_fixed and lines[place + 1].is_fixed)
        for place, (low, high) in enumerate(pairwise(odds))
    ]
    # What the lines above add at least, for each option of each line.
    least = [np.zeros(len(odds[-1]))]
    for place in reversed(range(len(follows))):
        least.insert(0, (worths[place + 1] + least[0])[follows[place].argmax(axis=1)])

    picks, sums, drift = np.zeros((1, 0), dtype=np.intp), np.zeros(1), np.zeros(1)
    for place, line in enumerate(lines):
        allowed = follows[place - 1][picks[:, -1]] if place else np.ones((1, len(odds[0])), bool)
        parents, options = np.nonzero(allowed)
        sums = sums[parents] + worths[place][options]
        drift = drift[parents] + _drift(odds[place][options], float(line.present))
        under = sums + least[place][options] - wanted
        over = sums + sum(worth[-1] for worth in worths[place + 1 :]) - wanted
        gaps = np.maximum(np.maximum(under, -over), close)
        finished = np.maximum(np.unique(np.minimum(abs(under), abs(over))), close)
        hopeful = np.flatnonzero(gaps <= (finished[count] if count < len(finished) else inf))
        kept = hopeful[np.lexsort((drift[hopeful], gaps[hopeful]))[:_MOST_KEPT]]
        picks = np.column_stack([picks[parents[kept]], options[kept]])
        sums, drift = sums[kept], drift[kept]
    distinct = np.sort(np.unique(sums, return_index=True)[1])[:count]
    return [
        tuple(line.options[pick] for line, pick in zip(lines, row, strict=True))
        for row in picks[distinct].tolist()
    ]
