"""What many independent rounds add up to, worked out from the chance of each net in one."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from math import ceil, floor, gcd, log, pi, sqrt
from typing import Any, NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pokerrules.errors import LimitError

Floats: TypeAlias = NDArray[np.floating[Any]]
Complexes: TypeAlias = NDArray[np.complexfloating[Any, Any]]
Wholes: TypeAlias = NDArray[np.int64]

_NEGLIGIBLE = 1e-13  # a chance
_DIGITS = 9  # of a chance; those beyond are rounding error
# A Fourier transform wraps large totals round to small ones. Weighting each total down by e to
# this power, over the transform's length, makes those that wrap too faint to matter.
DAMPING = 21
_FAINT = 33  # a frequency is left out if the rounds shrink it by e to this power
_MOST_POINTS, _MOST_FREQUENCIES, _LONGEST = 2**21, 2**16, 2**52
_POINTS_PER_FREQUENCY = 64  # a whole transform is quicker, unless fewer frequencies are strong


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

    def on_grid(self, finest: float) -> tuple[float, Wholes, Floats]:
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
        steps, places = np.unique(np.append(below, below + 1).astype(np.int64), return_inverse=True)
        chances = np.bincount(places, np.append(self.chances * (1 - part), self.chances * part))
        return step, steps[chances > 0], chances[chances > 0].astype(float)


def chance_ahead(nets: Nets, rounds: int) -> float:
    """The chance that the total is above zero after the last round."""
    lowest = -nets.reversed().highest(rounds)
    if lowest > 0 or nets.highest(rounds) <= 0:
        return float(lowest > 0)
    return as_chance(1 - _distribution(nets, rounds, -lowest)[1](0))


def totals_exceeded(nets: Nets, rounds: int, chances: Sequence[float]) -> list[float]:
    """For each chance, the highest total that is reached at least that often."""
    lowest = -nets.reversed().highest(rounds)
    found: dict[float, float] = {}
    # The search starts narrow, without the prizes that are unlikely to come up at all.
    likely = nets.values[nets.chances * rounds >= 1].max(initial=0)
    width = max(2 * (rounds * float(nets.chances @ np.minimum(nets.values, likely)) - lowest), 1)
    while missing := [chance for chance in chances if chance not in found]:
        step, at_most = _distribution(nets, rounds, width)
        totals = range(floor(lowest / step), ceil((lowest + width) / step) + 1)
        for chance in missing:
            if at_most(totals[-1]) > (share := 1 - chance + 10**-_DIGITS):
                found[chance] = step * totals[bisect_right(totals, share, key=at_most)]
        # A prize that is likelier to come up than any missing chance is within all their totals.
        likely = nets.values[-np.expm1(-rounds * nets.chances) > max(missing)].max(initial=0)
        width = max(4 * width, 4 * step, 2 * likely)
    return [found[chance] for chance in chances]


def as_chance(figure: float) -> float:
    if not np.isfinite(figure):
        raise LimitError("this chance is beyond the range of floating point; try other rounds")
    return min(max(0.0, round(float(figure), _DIGITS)), 1.0)


def angles(frequencies: Wholes, steps: Wholes | int, size: int) -> Floats:
    """The phase of each frequency at each step, in a transform whose size is a power of two.

    A product may overflow, but its remainder is still exact.
    """
    turns = ((np.multiply.outer(frequencies, steps) + size // 2) & (size - 1)) - size // 2
    return np.asarray(turns * (2 * pi / size))


def waves_less_one(
    frequencies: Wholes, size: int, steps: Wholes, chances: Floats, rate: float
) -> Complexes:
    """One round's damped transform less 1, which keeps the digits that many rounds magnify."""
    waves = np.zeros(len(frequencies), complex)
    for step, chance in zip(steps.tolist(), chances, strict=True):
        waves += chance * np.expm1(-rate * step - 1j * angles(frequencies, step, size))
    return waves


def _distribution(nets: Nets, rounds: int, width: float) -> tuple[float, Callable[[int], float]]:
    """A step, and the chance of a total of so many steps or less, up to ``width`` above the least.

    A rare jackpot far above those totals costs nothing. The step divides every net, unless the
    width is vast and the rounds are too few to smooth it. It is then a few millionths of the width.
    """
    # When even the lowest total is near zero, so narrow a window would overflow the damping.
    usual = np.minimum(nets.values, width) @ nets.chances
    width = max(width, 4 * sqrt(rounds) * float(usual - nets.values.min()), 1)
    finest = width / _LONGEST
    while True:
        step, steps, chances = nets.on_grid(finest)
        size = 2 << ceil(width / step + 2).bit_length()
        # Counting from a likely net keeps the phases small, and from a low one the weights.
        is_low = steps < steps.min() + size // 2
        rate, likeliest = DAMPING / size, int(steps[(chances * is_low).argmax()])
        steps = steps - likeliest
        weights = chances * np.exp(-rate * steps)
        strong = _strong_frequencies(steps, weights / weights.sum(), rounds, size)
        if strong is not None or size <= _MOST_POINTS:
            break
        finest = 2 * step
    if strong is None:
        kept = np.arange(size // 2 + 1)
        waves: Complexes = np.fft.rfft(np.bincount(steps % size, weights, size)) - 1
    else:
        kept, waves = strong, waves_less_one(strong, size, steps, chances, rate)
    with np.errstate(divide="ignore"):
        sizes = rounds / 2 * np.log1p(np.maximum(2 * waves.real + abs(waves) ** 2, -1))
    spectrum = np.exp(sizes - sizes[0] + 1j * rounds * np.angle(1 + waves))
    spectrum /= -np.expm1(-rate - 2j * pi / size * kept)  # each chance becomes a running sum
    if strong is None:
        table = np.fft.irfft(spectrum)
    else:
        spectrum *= np.where(kept % (size // 2), 2, 1) / size  # each stands for its mirror too

    def at_most(total: int) -> float:
        above = total - rounds * likeliest
        if strong is None:
            damped = table[above % size]
        else:
            damped = (spectrum @ np.exp(1j * angles(strong, above % size, size))).real
        return float(damped * np.exp(sizes[0] + rate * above))

    return step, at_most


def _strong_frequencies(steps: Wholes, chances: Floats, rounds: int, size: int) -> Wholes | None:
    """The frequencies that so many rounds do not wipe out, or None if they are many.

    Runs of frequencies are halved again and again, and dropped once none of them can be strong.
    """
    most, weakest = _MOST_FREQUENCIES, np.exp(-_FAINT / rounds)
    if size <= _MOST_POINTS:  # a whole transform is then at hand, and may be quicker
        most = size // max(_POINTS_PER_FREQUENCY, 4 * len(steps))
    elif len(steps) > _POINTS_PER_FREQUENCY:  # as for several seats
        most //= 8
    is_usual = chances > 1e-3 / rounds  # the others are taken at their strongest, to save time
    steps, chances = steps[is_usual], chances[is_usual]
    starts, run = np.zeros(1, np.int64), size // 2
    while run > 1:
        run //= 2
        starts = np.concatenate([starts, starts + run])
        parts = np.array_split(starts + run // 2, 1 + len(starts) * len(steps) // _MOST_POINTS)
        waves = np.concatenate([np.exp(1j * angles(each, steps, size)) @ chances for each in parts])
        middles = abs(waves) + 1 - chances.sum()
        slack = chances @ np.minimum(abs(steps) * (pi * run / size), 2)
        starts = starts[middles + slack >= weakest]
        if len(starts) > most or (middles - slack >= weakest).sum() * run > most:
            return None
    return np.append(np.sort(starts), size // 2)
