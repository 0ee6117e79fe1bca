"""The plot of the house's result over many rounds, as coordinates for the template to draw."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from itertools import count
from math import ceil, floor, log10
from typing import NamedTuple

from pokerrules.analysis.pricing.long_run import Nets, totals_exceeded
from pokerrules.analysis.pricing.report import Report
from pokerrules.play.money import to_units

WIDTH, HEIGHT = 600, 200
_CHANCES = (0.005, 0.05, 0.95, 0.995)
_POINTS = 14
_FEWEST_ROUNDS, _MOST_ROUNDS = 1000, 10**6


class Plot(NamedTuple):
    outer: str  # the corners of the band that holds 99% of results
    inner: str  # and 90%
    mean: str
    rounds: list[tuple[float, float]]  # each tick's place and value
    antes: list[tuple[float, float]]
    width: int = WIDTH
    height: int = HEIGHT


def main_nets(report: Report) -> Nets:
    """The main wagers' nets, from the return table."""
    deals: Counter[int] = Counter()
    for row in report.return_table:
        deals[round(row.net * _ante(report))] += row.deals
    return Nets.of(deals)


def plot(report: Report) -> Plot:
    """It runs until the edge is about two standard deviations, so that the house pulls clear."""
    edge, nets, ante = float(report.house_edge), main_nets(report), _ante(report)
    clear = 4 * float(report.variance) / edge**2 if edge else _MOST_ROUNDS
    last = _round_up(min(max(clear, _FEWEST_ROUNDS), _MOST_ROUNDS))
    # The bands open fastest at first, so the points are closest there.
    rounds = [ceil(last * (point / _POINTS) ** 2) for point in range(1, _POINTS + 1)]
    results = [[-total / ante for total in totals_exceeded(nets, n, _CHANCES)] for n in rounds]
    figures = [0, edge * last, *(result for row in results for result in row)]
    step = _round_up((max(figures) - min(figures) or 1) / 7)
    low, high = floor(min(figures) / step), max(ceil(max(figures) / step), 1)

    def height(antes: float) -> float:
        return round(HEIGHT * (high - antes / step) / (high - low), 1)

    def line(points: Iterable[tuple[float, float]]) -> str:
        return " ".join(f"{WIDTH * n / last:.1f},{height(antes)}" for n, antes in points)

    def band(lower: int, upper: int) -> str:
        sides = [
            [(n, row[at]) for n, row in zip(rounds, results, strict=True)] for at in (lower, upper)
        ]
        return line([(0, 0), *sides[0], *reversed(sides[1])])

    return Plot(
        outer=band(0, 3),
        inner=band(1, 2),
        mean=line([(0, 0), (last, edge * last)]),
        rounds=[(WIDTH * tick / 5, last * tick / 5) for tick in range(6)],
        antes=[(height(tick * step), tick * step) for tick in range(low, high + 1)],
    )


def _ante(report: Report) -> int:
    return to_units("the Ante", report.stakes[report.game.wagers[0].name], report.game.unit)


def _round_up(number: float) -> float:
    """To 1, 2 or 5 times a power of ten."""
    sizes = (digit * 10.0**power for power in count(floor(log10(number))) for digit in (1, 2, 5))
    return next(size for size in sizes if size >= number)
