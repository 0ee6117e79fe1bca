"""What many independent rounds add up to, and the chance of losing a bankroll on the way.

Everything here is worked out from the chance of each net in one round, and nothing is sampled.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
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
_ACCURACY, _TERMS, _AVERAGED = 20, 24, 12
_RARE, _STEADIEST = 0.01, 2000  # the chance of any jackpot, and a drift in standard deviations
# A transform's circle is wider than the near root by e to this power, over the transform's length.
# Half way along it, the roots inside the circle have then faded beyond all rounding.
_WIDER = 80
_FADED, _NEWTON_STEPS = 1e-10, 100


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

    def drift(self, rounds: int) -> float:
        """The expected total, in standard deviations of the total."""
        return self.mean * sqrt(rounds / (self.variance or 1e-12))

    def without_jackpots(self, rounds: int) -> Nets:
        """Leaves out the rare nets that are too large for the others' spread to blur."""
        for size in np.unique(abs(self.values)):
            kept = abs(self.values) < size
            if (share := self.chances[kept].sum()) > 1 - _RARE:
                usual = Nets(self.values[kept], self.chances[kept] / share)
                if 0 < rounds * usual.variance < (2 * size) ** 2:
                    return usual
        return self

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
    terms = _TERMS + ceil(2 * abs(nets.drift(rounds)))
    stepped = rounds * len(steps) * (safe + _CALL)
    transformed = (terms + _AVERAGED) * size * _POINT if rounds >= _SMOOTH else inf
    if min(stepped, transformed) > _MAX_WORK:
        raise LimitError(f"the chance of ruin in {rounds:,} rounds is too much work; ask for fewer")
    if stepped <= max(transformed, _QUICK_WORK):
        return as_chance(_round_by_round(steps, chances, rounds, start, safe, progress))
    # A jackpot adds much to the variance, but the drift between its hits is as steady as ever.
    # A drift away from ruin shows only as a corner in the chance, which may be too far to matter.
    drift = np.clip(nets.without_jackpots(rounds).drift(rounds), -_STEADIEST, _STEADIEST)
    least, most = (max(terms, _TERMS + ceil(2 * each)) for each in (-drift, abs(drift)))
    walk = _Walk(-steps, chances, start, rounds, size)
    return as_chance(1 - walk.survival(least, most, progress))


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


class _Walk:
    """A running loss, in steps, which is ruinous if it reaches ``start``.

    Let f(w) generate one round's loss. Spitzer's identity gives the chance of survival from the
    roots of 1 - z f(w) that lie outside the unit circle. A Fourier transform round a circle adds
    up each power of the roots beyond it, but needs more points the nearer a root is. One root is
    very near, so it is found by itself, and the transform goes round a wider circle. That circle
    shrinks until the other roots are well outside it. At ``most_points`` it is the unit circle.
    """

    def __init__(
        self, losses: NDArray[np.int64], chances: Floats, start: int, rounds: int, most_points: int
    ) -> None:
        self._losses, self._chances, self._start = losses, chances, start
        self._rounds, self._most_points = rounds, most_points
        # One loss alone makes f(w) exceed 1 here, so Newton's method comes at the root from beyond.
        self._root = complex(min((1 - np.log(chances[losses > 0])) / losses[losses > 0]))
        self._find_root(complex(-_ACCURACY / 2 / rounds))
        self._resize(8 << int(losses.max()).bit_length())

    def survival(self, least: int, most: int, progress: Progress | None) -> float:
        """The chance of surviving every round, from between so many terms of a series."""
        sums = [self._term(0) / 2]
        averaging = [comb(_AVERAGED, n) / (1 << _AVERAGED) for n in range(_AVERAGED + 1)]
        for term in range(1, most + _AVERAGED + 1):
            sums.append(sums[-1] + self._term(term))
            latest = np.convolve(sums[-2 * _AVERAGED :], averaging, "valid")
            if progress is not None:
                progress(term, most + _AVERAGED)
            if term >= least + _AVERAGED and np.ptp(latest) < 10 ** (1 - _DIGITS):
                break
        return float(latest[-1])

    def _term(self, term: int) -> float:
        value = self._generated((-_ACCURACY / 2 + 1j * pi * term) / self._rounds).real
        return (-value if term % 2 else value) * exp(_ACCURACY / 2) / self._rounds

    def _generated(self, log_z: complex) -> complex:
        """The sum, over every n, of z to the n times the chance of surviving n rounds."""
        has_root = self._find_root(log_z)
        while True:
            sums = np.fft.ifft(self._slope / (np.expm1(-log_z) + self._rest))
            size = len(sums)
            # The first sum counts the roots that the wider circle takes in, which must be one.
            error = abs(sums[0] + 1) + abs(sums[3 * size // 8 : size // 2]).max()
            if not self._radius or (has_root and self._root.real < self._radius and error < _FADED):
                break
            self._resize(2 * size)
        logs = sums[: size // 2] * self._weights
        chances = _exp_of_series(logs[: self._start])
        if self._radius:  # the near root gives a geometric series, whose sums are known
            chances *= -np.expm1(self._root * (np.arange(len(chances)) - self._start))
        return complex(chances.sum() * np.exp(-logs.sum()) / -np.expm1(log_z))

    def _resize(self, size: int) -> None:
        """Finds 1 - f(w) and w f'(w) at so many points. The root and the radius are logs."""
        losses, size = self._losses, min(size, self._most_points)
        self._radius = self._root.real + _WIDER / size if size < self._most_points else 0
        chances = self._chances * np.exp(self._radius * losses)
        self._rest = 1 - np.fft.fft(np.bincount(losses % size, chances, size))
        self._slope = np.fft.fft(np.bincount(losses % size, chances * losses, size))
        powers = np.arange(1, size // 2)
        self._weights = np.append(0, np.exp(-self._radius * powers) / powers)

    def _find_root(self, log_z: complex) -> bool:
        """Newton's method finds the log of the near root, from the one for the last z."""
        root = self._root
        with np.errstate(all="ignore"):
            for _ in range(_NEWTON_STEPS):
                parts = self._chances * np.expm1(self._losses * root)
                slope = (parts + self._chances) @ self._losses
                root -= (change := (parts.sum() - np.expm1(-log_z)) / slope)
                if abs(change) < _FADED * root.real:
                    self._root = root
                    return True
        return False


def _exp_of_series(series: Complexes) -> Complexes:
    """As many coefficients of e to a power series as are given of the series itself."""
    size = 4 << (len(series) - 1).bit_length()
    damping = np.exp(-_SERIES_DAMPING / size * np.arange(len(series)))
    damped = np.fft.ifft(np.exp(np.fft.fft(series * damping, size)))
    return np.asarray(damped[: len(series)] / damping)
