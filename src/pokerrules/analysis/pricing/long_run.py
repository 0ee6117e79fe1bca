"""What many independent rounds add up to, given the chance of each net in one."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import ceil, floor, gcd, log, sqrt
from typing import Any, NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pokerrules.errors import LimitError

Floats: TypeAlias = NDArray[np.floating[Any]]

_NEGLIGIBLE = 1e-13  # a chance
_POINTS = 10**5, 2 * 10**6  # the least and the most on a grid; more rounds need a finer one
# A Fourier transform wraps large totals round to small ones. Weighting each total down by e to
# this power, over the transform's length, makes those that wrap too faint to matter.
_DAMPING = 20
_DIGITS = 9  # of a chance; those beyond are rounding error


class Nets(NamedTuple):
    """Each net that one round can have, in whole units, and its chance."""

    values: Floats
    chances: Floats

    @classmethod
    def of(cls, weights: Mapping[int, float]) -> Self:
        chances = np.array(list(weights.values()), dtype=float)
        return cls(np.array(list(weights), dtype=float), chances / chances.sum())

    @property
    def mean(self) -> float:
        return float(self.chances @ self.values)

    @property
    def variance(self) -> float:
        return float(self.chances @ (self.values - self.mean) ** 2)

    def reversed(self) -> Nets:
        """The same rounds, as the other side sees them."""
        return Nets(-self.values, self.chances)

    def highest(self, rounds: int, *, on_the_way: bool = False) -> float:
        """A total that is all but certain not to be passed, by Chernoff's bound.

        It is for the end of the rounds, or with ``on_the_way`` for any time until then.
        """
        top = float(self.values.max())
        rates = np.geomspace(1e-6 / (float(abs(self.values).max()) or 1), 30, 150)
        growth = rates * top + np.log(np.exp(np.outer(rates, self.values - top)) @ self.chances)
        if on_the_way:
            growth, top = np.maximum(growth, 0), max(top, 0)
        return min(float(((rounds * growth - log(_NEGLIGIBLE)) / rates).min()), rounds * top)

    def on_grid(self, finest: float) -> tuple[float, NDArray[np.int64], Floats]:
        """A step of at least ``finest``, and the nets in whole steps with their chances.

        If no such step divides every net, it divides the likeliest. Each other net is shared
        between the steps on either side of it, so that the mean stays the same.
        """
        step = 0.0
        for value in self.values[np.argsort(-self.chances)]:
            if 0 < (finer := gcd(int(step), int(value))) < finest:
                step = step / floor(step / finest) if step else finest
                break
            step = finer
        step = step or max(finest, 1)
        below, part = np.divmod(np.round(self.values / step, 6), 1)
        steps = np.concatenate([below, below + 1]).astype(np.int64)
        chances = np.concatenate([self.chances * (1 - part), self.chances * part])
        return step, steps[chances > 0], chances[chances > 0]


def as_chance(figure: float) -> float:
    if not np.isfinite(figure):
        raise LimitError("this chance is beyond the range of floating point; try other rounds")
    return min(max(0.0, round(float(figure), _DIGITS)), 1.0)


def chance_ahead(nets: Nets, rounds: int) -> float:
    """The chance that the total is above zero after the last round."""
    lowest = -nets.reversed().highest(rounds)
    if lowest > 0 or nets.highest(rounds) <= 0:
        return float(lowest > 0)
    # When even the lowest total is near zero, so narrow a window would overflow the damping.
    width = max(-lowest, -4 * sqrt(rounds) * float(nets.values.min()))
    totals, at_most = _distribution(nets, rounds, lowest, width)
    return as_chance(1 - at_most[np.searchsorted(totals, 0, side="right") - 1])


def totals_exceeded(nets: Nets, rounds: int, chances: Sequence[float]) -> list[float]:
    """For each chance, the highest total that is reached at least that often."""
    lowest = -nets.reversed().highest(rounds)
    found: dict[float, float] = {}
    # The search starts narrow and fine, without the prizes that are unlikely to come up at all.
    likely = nets.values[nets.chances * rounds >= 1].max(initial=0)
    width = max(2 * (rounds * float(nets.chances @ np.minimum(nets.values, likely)) - lowest), 1)
    while missing := [chance for chance in chances if chance not in found]:
        totals, at_most = _distribution(nets, rounds, lowest, width)
        for chance in missing:
            if (beyond := at_most > 1 - chance + 10**-_DIGITS).any():
                found[chance] = float(totals[beyond.argmax()])
        width = 16 * (totals[-1] - lowest + 1)
    return [found[chance] for chance in chances]


def _distribution(nets: Nets, rounds: int, lowest: float, width: float) -> tuple[Floats, Floats]:
    """The totals from ``lowest`` to ``width`` above it, and the chance of each or less.

    Only the totals asked for are worked out, so a rare jackpot far above them costs nothing.
    """
    width = max(width, -float(nets.values.min()))
    step, steps, chances = nets.on_grid(width / np.clip(1000 * sqrt(rounds), *_POINTS))
    # Sharing a net between two steps spreads the totals a little.
    first = floor(min(lowest / step, -Nets(-steps.astype(float), chances).highest(rounds)))
    count = ceil((lowest + width) / step) - first + 1
    size = 2 << count.bit_length()
    rate = _DAMPING / size
    # Nets are counted from the least, so that no weight overflows.
    least = int(steps.min())
    above = steps - least
    one = np.fft.rfft(np.bincount(above % size, chances * np.exp(-rate * above), size))
    shift = first - rounds * least
    with np.errstate(divide="ignore"):
        sizes = np.exp(rounds * np.log(abs(one)) + rate * shift)
    damped = np.roll(np.fft.irfft(sizes * np.exp(1j * rounds * np.angle(one))), -shift % size)
    places = np.arange(count)
    totals = (first + places).astype(float) * step
    return totals, np.cumsum(damped[:count] * np.exp(rate * places))
