"""What many independent rounds add up to, and the chance of losing a bankroll on the way.

Everything here is worked out from the chance of each net in one round, and nothing is sampled.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from math import ceil, comb, exp, floor, gcd, inf, log, pi, sqrt
from typing import Any, NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pokerrules._native.threads import Progress
from pokerrules.errors import LimitError

Floats: TypeAlias = NDArray[np.floating[Any]]
Complexes: TypeAlias = NDArray[np.complexfloating[Any, Any]]

_NEGLIGIBLE = 1e-13  # a chance
_POINTS = 10**5, 2 * 10**6  # the least and the most on a grid; more rounds need a finer one
# A Fourier transform wraps large totals round to small ones. Weighting each total down by e to
# this power, over the transform's length, makes those that wrap too faint to matter.
_DAMPING, _SERIES_DAMPING = 20, 30
_DIGITS = 9  # of a chance; those beyond are rounding error

_MOST_POINTS = 2**20
_ROUNDING = 1e-15  # a step need not be whole, so a bankroll of whole steps may seem this much more
# Work is counted in additions, of which there are about 10**9 a second.
_QUICK_WORK, _MAX_WORK = 3 * 10**8, 2 * 10**11
_CALL, _POINT = 2000, 200  # the cost of a call of NumPy, and of a point in a term of the series
_SMOOTH = 1000  # rounds; the series needs a chance of ruin that changes little from round to round
# The inversion of a generating function by J. Abate and W. Whitt (1992). It errs by about e to the
# minus _ACCURACY, and Euler's method sums its series from the mean of the last few partial sums.
_ACCURACY, _TERMS, _AVERAGED = 18, 24, 12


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


def chance_of_ruin(nets: Nets, rounds: int, bankroll: int, progress: Progress | None) -> float:
    """The chance that the total falls to ``-bankroll`` or below at the end of some round."""
    fall = nets.reversed().highest(rounds, on_the_way=True)
    if fall < bankroll:
        return 0.0
    if nets.highest(rounds) <= -bankroll:
        return 1.0
    # A side that has the edge is either ruined early, or gets too far ahead to be ruined.
    while rounds > 1 and -nets.reversed().highest(rounds // 2) > fall:
        rounds //= 2
    # Beyond these, a larger win is no safer, and a larger loss no more ruinous.
    rise = nets.highest(rounds, on_the_way=True)
    within = (-bankroll - rise <= nets.values) & (nets.values <= fall)
    step: float = gcd(*map(int, nets.values[within])) or 1
    ends = -ceil((bankroll + rise) / step) * step, ceil(fall / step) * step
    nets = Nets(np.clip(nets.values, *ends), nets.chances)
    span = sum(each.highest(2 * rounds, on_the_way=True) for each in (nets, nets.reversed()))
    step, steps, chances = nets.on_grid(span / _MOST_POINTS)
    start = ceil(bankroll / step * (1 - _ROUNDING))
    safe = ceil(min(fall, bankroll + rise) / step) + 2
    size = 1 << ceil(max(span / step, 4 * start)).bit_length()
    # The steadier the drift, the more sudden the ruin, and the more terms it takes to draw it.
    terms = _TERMS + ceil(2 * abs(nets.mean) * sqrt(rounds / (nets.variance or 1e-12)))
    stepped = rounds * len(steps) * (safe + _CALL)
    transformed = (terms + _AVERAGED) * size * _POINT if rounds >= _SMOOTH else inf
    if min(stepped, transformed) > _MAX_WORK:
        raise LimitError(f"the chance of ruin in {rounds:,} rounds is too much work; ask for fewer")
    if stepped <= max(transformed, _QUICK_WORK):
        return as_chance(_round_by_round(steps, chances, rounds, start, safe, progress))
    losses = np.bincount(-steps % size, chances, size).astype(float)
    return as_chance(1 - _survival(losses, rounds, start, terms, progress))


def as_chance(figure: float) -> float:
    if not np.isfinite(figure):
        raise LimitError("this chance is beyond the range of floating point; try other rounds")
    return min(max(0.0, round(float(figure), _DIGITS)), 1.0)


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


def _round_by_round(
    steps: NDArray[np.int64],
    chances: Floats,
    rounds: int,
    start: int,
    safe: int,
    progress: Progress | None,
) -> float:
    """Works back from the last round. ``ruin[n]`` is the chance with a bankroll of n + 1 steps."""
    below, above = max(-int(steps.min()), 0), max(int(steps.max()), 0)
    padded = np.concatenate([np.ones(below), np.zeros(safe + above)])
    ruin = padded[below : below + safe]
    moves = [(padded[below + s :][:safe], p) for s, p in zip(steps, chances, strict=True)]
    for done in range(rounds):
        ruin[:] = sum(chance * after for after, chance in moves)
        if progress is not None and done % 100 == 0:
            progress(done, rounds)
    return float(ruin[start - 1])


def _survival(
    losses: Floats, rounds: int, start: int, terms: int, progress: Progress | None
) -> float:
    """The chance that the running loss stays below ``start``, in time that grows far more slowly.

    ``losses`` has the chance of each loss in a round, with the wins wrapped round to its end.
    Spitzer's identity gives the generating function, over the rounds, of the greatest running loss.
    """
    one, half = np.fft.fft(losses), len(losses) // 2
    logs, series = np.empty_like(one), []
    sum_of_first = _summing(start, min(len(losses), 4 << start.bit_length()))
    for term in range(terms + _AVERAGED + 1):
        z = np.exp((-_ACCURACY / 2 + 1j * pi * term) / rounds)
        rest = 1 - z * one
        logs.real, logs.imag = np.log(abs(rest)), np.angle(rest)  # far quicker than a complex log
        visits = np.fft.ifft(logs)[:half]
        visits[0] = 0
        survives = sum_of_first(-visits[:start]) * np.exp(visits.sum())
        series.append((-1) ** term * (survives / (1 - z)).real)
        if progress is not None:
            progress(term, terms + _AVERAGED)
    sums = (np.cumsum(series) - series[0] / 2)[terms:] * exp(_ACCURACY / 2) / rounds
    return float(sum(comb(_AVERAGED, n) * each for n, each in enumerate(sums))) / (1 << _AVERAGED)


def _summing(count: int, size: int) -> Callable[[Complexes], complex]:
    """The function that adds up the first ``count`` coefficients of e to a power series.

    They depend only on as many of the series' own, so a transform of a few times that ``size``
    serves, however many more there are.
    """
    damping = np.exp(-_SERIES_DAMPING / size * np.arange(count))
    weights = np.fft.ifft(1 / damping, size)
    return lambda series: complex((np.exp(np.fft.fft(series * damping, size)) * weights).sum())
