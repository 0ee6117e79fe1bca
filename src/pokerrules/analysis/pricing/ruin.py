"""The chance of losing a bankroll on the way through many independent rounds.

A short run is worked back round by round. A long one is found from its generating function, at a
cost that hardly grows with the rounds, the bankroll or the top prize.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable
from math import ceil, erfc, exp, gcd, inf, isqrt, pi, sqrt

import numpy as np

from pokerrules._native.threads import Progress
from pokerrules.analysis.pricing.long_run import (
    DAMPING,
    Complexes,
    Floats,
    Nets,
    Wholes,
    angles,
    as_chance,
    waves_less_one,
)
from pokerrules.errors import LimitError

# Work is counted in additions, of which there are about 10**9 a second.
_QUICK_WORK, _FAIR_WORK, _MAX_WORK = 10**8, 3 * 10**9, 2 * 10**11
_CALL, _POINT = 2000, 60  # the cost of a call of NumPy, and of a point of a transform
_NEWTON = 400  # the cost of each net to the finding of a root
_STEPS_IN_SCALE, _BLUR = 50_000, 2e-5
_FEWEST_STEPS, _MOST_STEPS = 128, 1024  # in the largest loss, or in the largest win if that is less
_USUAL = 0.99  # of the rounds
_ROUNDING = 1e-15  # a step need not be whole, so a bankroll of whole steps may seem this much more

# The inversion of a generating function by J. Abate and W. Whitt (1992) errs by about e to the
# minus _ACCURACY. Its series is tapered off, later and later until the sum settles.
_ACCURACY, _TERMS, _SETTLED = 21, 50, 1e-7
_SMOOTH = 500  # rounds; with fewer, every term of the series counts
_LOW_FREQUENCIES = 4096  # their waves are so near 1 that every digit of the difference counts
_HARMONICS, _AUDIBLE = 8, 1e-5
# A transform's circle is wider than the nearest root by e to this power, over the transform's
# length. Half way along it, the roots inside the unit circle have then faded beyond all rounding.
_WIDER, _FADED, _NEWTON_STEPS = 80, 1e-6, 60
_SERIES_DAMPING = _FORGOTTEN = 36  # e to minus this power is lost in rounding
_FACTORS = 32  # a product of so few cannot overflow
_POINTS_PER_STEP, _MOST_POINTS, _MOST_FREQUENCIES = 16, 2**23, 2**17


class _TooMuchWorkError(Exception):
    pass


def chance_of_ruin(
    nets: Nets, rounds: int, bankroll: int, progress: Progress | None, *, is_sample: bool = False
) -> float:
    """The chance that the total falls to ``-bankroll`` or below at the end of some round.

    It counts in steps that divide every net, unless that is slow and coarser steps do as well.

    :param is_sample: whether the nets' chances were sampled, which errs more than coarse steps do.
    """
    fall = nets.reversed().highest(rounds, on_the_way=True)
    if fall < bankroll:
        return 0.0
    if nets.highest(rounds) <= -bankroll:
        return 1.0
    # A side that has the edge is either ruined early, or gets too far ahead to be ruined.
    asked = rounds
    while rounds > 1 and -nets.reversed().highest(rounds // 2) > fall:
        rounds //= 2
    # Beyond these, a larger win is no safer, and a larger loss no more ruinous.
    rise = nets.highest(rounds, on_the_way=True)
    within = (-bankroll - rise <= nets.values) & (nets.values <= fall)
    step: float = gcd(*map(int, nets.values[within])) or 1
    ends = -ceil((bankroll + rise) / step) * step, ceil(fall / step) * step
    nets = Nets(np.clip(nets.values, *ends), nets.chances)

    ticks = itertools.count(1)

    def tick() -> None:
        if progress is not None:  # how much is left is not known, so the end is only ever neared
            progress(done := next(ticks), done + _TERMS)

    coarsest, blur = _coarsest(nets, rounds, bankroll, is_sample=is_sample)
    finest = coarsest if is_sample else 1.0
    patience = _MAX_WORK / 4 if blur > _BLUR else _FAIR_WORK
    while True:
        step, steps, chances = nets.on_grid(finest)
        start = ceil(bankroll / step * (1 - _ROUNDING))
        safe = ceil(min(fall, bankroll + rise) / step) + 2
        is_last = max(step, finest) >= coarsest
        allowed = _MAX_WORK if is_last else patience
        stepped = rounds * len(steps) * (safe + _CALL)
        if stepped > _QUICK_WORK:
            try:
                walk = _Walk(-steps, chances, start, rounds, min(allowed, stepped), tick)
                return as_chance(1 - walk.survival())
            except _TooMuchWorkError:
                pass
        if stepped <= allowed and safe <= 2 * _MOST_POINTS:
            return as_chance(_round_by_round(steps, chances, rounds, start, safe, tick))
        if is_last:
            raise LimitError(
                f"the chance of ruin in {asked:,} rounds is too much work; "
                "ask for fewer rounds, or give rounder stakes"
            )
        finest, patience = min(2 * step, coarsest), _FAIR_WORK


def _coarsest(nets: Nets, rounds: int, bankroll: int, *, is_sample: bool) -> tuple[float, float]:
    """The longest step that will do, and about the most that any inexact step can move the answer.

    A step misplaces the bankroll by half its length or so. That counts against the bankroll's own
    size, or the spread of the usual rounds if that is less. At worst, though, an odd prize leaves
    the total on the very brink of ruin, and then a whole rung of the usual nets is in doubt.
    """
    reach = min(-nets.values.min(), nets.values.max() if nets.values.max() > 0 else inf)
    order = np.argsort(-nets.chances)
    order = order[: np.searchsorted(nets.chances[order].cumsum(), _USUAL) + 1]
    usual = Nets(nets.values[order], nets.chances[order])
    spread, rung = sqrt(rounds * usual.variance) or 1, gcd(*map(int, usual.values)) or 1
    step = min(bankroll, spread) / _STEPS_IN_SCALE
    step = float(np.clip(step, reach / _MOST_STEPS, reach / _FEWEST_STEPS))
    hits = np.minimum(nets.chances * rounds, 1) * (nets.values % rung > 0)
    blur = (hits * rung / np.minimum(np.maximum(abs(nets.values), bankroll), spread)).sum() / 5
    # A bankroll of a few stakes can be lost to the very unit, so no usual net may be blurred.
    return step if is_sample or bankroll > 10 * reach else min(step, rung), float(blur)


def _round_by_round(
    steps: Wholes, chances: Floats, rounds: int, start: int, safe: int, tick: Callable[[], None]
) -> float:
    """Works back from the last round. ``ruin[n]`` is the chance with a bankroll of n + 1 steps."""
    steps = np.clip(steps, -safe, safe)
    below, above = max(-int(steps.min()), 0), max(int(steps.max()), 0)
    padded = np.concatenate([np.ones(below), np.zeros(safe + above)])
    ruin = padded[below : below + safe]
    moves = [(padded[below + s :][:safe], p) for s, p in zip(steps, chances, strict=True)]
    for done in range(rounds):
        ruin[:] = sum(chance * after for after, chance in moves)
        if done % max(1, rounds // _TERMS) == 0:
            tick()
    return float(ruin[start - 1])


class _Walk:
    """A running loss, in steps, which is ruinous if it reaches ``start``.

    Let f(w) generate one round's loss. The roots of 1 - z f(w) outside the unit circle give the
    highest loss at a random time, by the Wiener-Hopf factorisation, and z picks out the last round.
    There are as many such roots as steps in the largest loss. So if the largest win is smaller, as
    it is for the house, the roots on its side are found instead, and divided out of 1 - z f(w).
    """

    def __init__(
        self,
        losses: Wholes,
        chances: Floats,
        start: int,
        rounds: int,
        allowed: float,
        tick: Callable[[], None],
    ) -> None:
        self._losses, self._chances, self._start, self._rounds = losses, chances, start, rounds
        self._tick, self._known = tick, dict[int, complex]()
        self._is_turned = 0 < -losses.min() < losses.max()
        moves = -losses if self._is_turned else losses
        self._allowed, self._terms = allowed, _TERMS if rounds >= _SMOOTH else rounds + 1
        self._size = 4 << max(start, int(moves.max())).bit_length()
        self._count = min(self._size, 2 * _MOST_FREQUENCIES) if self._is_turned else 0
        if self._count < self._size and self._is_turned and moves.max() > 2 * _MOST_STEPS:
            raise _TooMuchWorkError
        self._roots = _Roots(moves, chances, -_ACCURACY / 2 / rounds, self._afford)
        if self._is_turned:
            self._frequencies = np.arange(self._count) - self._count // 2
            rate = DAMPING / self._size
            turns = -2j * pi / self._size * losses
            weights = chances * np.exp(turns * self._frequencies[0] - rate * losses)
            self._waves = _power_sums(turns, weights, self._count) - 1
            low = abs(self._frequencies) <= min(self._size // _LOW_FREQUENCIES, _LOW_FREQUENCIES)
            exact = waves_less_one(self._frequencies[low], self._size, losses, chances, rate)
            self._waves[low] = exact
            logs = -rate - 2j * pi / self._size * self._frequencies
            self._back = np.expm1(-logs)  # 1 / w - 1
            phases = angles(self._frequencies, start - 1, self._size)
            self._picks = np.exp(rate * (start - 1) + 1j * phases) / -np.expm1(logs)
            if self._count < self._size:
                self._picks *= _taper(self._frequencies, self._count / 2)

    def survival(self) -> float:
        """The chance of surviving every round."""
        if self._rounds < _SMOOTH:
            return float(self._series(np.arange(self._rounds + 1)).sum().real)
        wanted = np.arange(_TERMS + 1)
        in_last_round = abs(
            (self._series(wanted) * np.expm1(self._log_z(wanted))).real @ _taper(wanted, _TERMS)
        )
        peaks, width = self._peaks(float(in_last_round)), _TERMS
        while True:
            around = np.add.outer(peaks, np.arange(-width, width + 1))
            wanted = np.unique(around.clip(0, self._rounds))
            series = self._series(wanted).real
            if len(wanted) > self._rounds:
                return float(series.sum())
            away = np.subtract.outer([*peaks, *-peaks, *2 * self._rounds - peaks], wanted)
            tapers = (_taper(away, share * width) for share in (0.75, 0.87, 1))
            sums = [series @ (1 - np.prod(1 - each, axis=0)) for each in tapers]
            if np.ptp(sums) < _SETTLED:
                return float(sums[-1])
            width += width // 2

    def _log_z(self, terms: Wholes) -> Complexes:
        return np.asarray((1j * pi * terms - _ACCURACY / 2) / self._rounds)

    def _series(self, terms: Wholes) -> Complexes:
        self._terms, known = len(terms), self._known
        for term, log_z in zip(terms.tolist(), self._log_z(terms), strict=True):
            if term not in known:
                known[term] = self._generated(log_z)
                self._tick()
        signs = (-1) ** terms * np.where(terms % self._rounds, 1, 0.5)
        return np.asarray(signs * [known[n] for n in terms] * exp(_ACCURACY / 2) / self._rounds)

    def _peaks(self, in_last_round: float) -> Wholes:
        """The terms around which the series counts: the first, and more if ruin has a rhythm.

        A game of even money, for one, can ruin a player only in every other round. That moves the
        answer by about the mean chance of ruin in a round near the last, times half the period.
        """
        likely = self._losses[self._chances * self._rounds > 10].tolist() or [0]
        period = gcd(*(loss - likely[0] for loss in likely)) or 1
        beats = np.arange(1, min(period // 2, _HARMONICS) + 1) / period
        waves = np.exp(2j * pi * np.outer(beats, self._losses)) @ self._chances
        turns = abs(np.angle(waves)) / pi
        is_heard = in_last_round * abs(waves) ** self._rounds > _AUDIBLE * turns
        return np.unique(np.rint(self._rounds * np.append(0, turns[is_heard])).astype(np.int64))

    def _afford(self, size: int, roots: int) -> None:
        each_root = size // 2 + _NEWTON * len(self._losses) + 20 * roots
        work = self._terms * ((size + 2 * self._count) * _POINT + roots * each_root + 200 * _CALL)
        if size > _MOST_POINTS or work > self._allowed:
            raise _TooMuchWorkError

    def _generated(self, log_z: complex) -> complex:
        """The sum, over every n, of z to the n times the chance of surviving n rounds."""
        near, far = self._roots.find(log_z)
        log_at_one = np.log(-np.expm1(-near)).sum() - far.sum()
        if self._is_turned:
            return self._turned(log_z, near, far) / complex(np.exp(log_at_one))
        if self._start < len(far) // 2:
            chances = _exp_of_series(far[: self._start] + _log_series(near, self._start))
            return complex(chances.sum() * np.exp(log_at_one) / -np.expm1(log_z))
        # So large a bankroll feels only the nearest roots, and each gives a geometric series.
        is_felt = near.real < min(self._roots.radius, _FORGOTTEN / self._start)
        felt, inverses = near[is_felt], np.exp(-near)
        high, low = _powers(felt, len(far))
        logs = log_at_one + (high @ far.reshape(high.shape[1], -1) * low).sum(axis=1)
        places, points = np.flatnonzero(is_felt), np.exp(felt)
        for first in range(0, len(near), _FACTORS):
            others = np.arange(first, min(first + _FACTORS, len(near)))[:, None]
            logs -= np.log(
                np.where(others == places, 1, 1 - inverses[others] * points).prod(axis=0)
            )
        ruin = (np.exp(logs - felt * self._start) / -np.expm1(-felt)).sum()
        return complex((1 - ruin) / -np.expm1(log_z))

    def _turned(self, log_z: complex, near: Complexes, far: Complexes) -> complex:
        """Divides out the wins' roots, and picks the bankroll's coefficient from what is left."""
        nearest, rest = np.split(near[np.argsort(abs(near))], [1])
        count = self._roots.count + 1 - len(nearest)
        others = _exp_of_series(-far[:count] - _log_series(rest, count))
        others *= np.exp(DAMPING / self._size * np.arange(count))
        if self._count < self._size:
            turns = 2j * pi / self._size * np.arange(count)
            factor = _power_sums(turns, others * np.exp(turns * self._frequencies[0]), self._count)
        else:
            wrapped = np.pad(others, (0, -count % self._size)).reshape(-1, self._size).sum(axis=0)
            factor = np.fft.fftshift(np.fft.ifft(wrapped, norm="forward"))
        for root in nearest:  # it is kept apart, since it is too near 1 for a polynomial's digits
            factor *= -np.expm1(-root) - np.exp(-root) * self._back
        rest = np.exp(log_z) * (np.expm1(-log_z) - self._waves)
        return complex((self._picks * factor / rest).sum() / self._size)


class _Roots:
    """The roots of 1 - z f(w) outside the unit circle, where f(w) generates these moves.

    A Fourier transform round a circle adds up each power of the roots beyond it, but needs more
    points the nearer a root is. So Newton's method finds the near ones, which are taken out of the
    sums. The circle shrinks until no root that was missed is near it. Roots and radius are logs.
    """

    def __init__(
        self, moves: Wholes, chances: Floats, log_z: float, afford: Callable[[int, int], None]
    ) -> None:
        self._moves, self._chances, self._afford = moves, chances, afford
        self.count = int(moves.max())
        # One move alone makes f(w) exceed 1 / z here, so the real root is approached from beyond.
        beyond = min((1 - log_z - np.log(chances[moves > 0])) / moves[moves > 0])
        self._least = self._polished(np.array([beyond], complex), log_z).real.min(initial=beyond)
        self._resize(_POINTS_PER_STEP << (self.count - 1).bit_length())

    def find(self, log_z: complex) -> tuple[Complexes, Complexes]:
        """The near roots, and the series of minus the log of the far ones' polynomial."""
        while True:
            size, slopes = self.size, self._slope / (np.expm1(-log_z) + self._rest)
            steep = abs(slopes)
            is_peak = (steep > np.roll(steep, 1)) & (steep >= np.roll(steep, -1))
            peaks = np.flatnonzero(is_peak & (steep > size / _WIDER / 2))
            # Several seats have so many nets that more points are cheaper than more roots.
            each_root = _NEWTON * len(self._moves)
            if each_root > 4 * size and len(peaks) * each_root > size * _POINT:
                self._resize(2 * size)
                continue
            self._afford(size, len(peaks))
            near = self._polished(self.radius - 2j * pi / size * peaks + 1 / slopes[peaks], log_z)
            near = near[near.real < self.radius + 2 * _WIDER / size]
            ratios, sums = self.radius - near, np.fft.ifft(slopes)[: size // 2]
            sums -= _power_sums(ratios, -1 / np.expm1(size * ratios), size // 2)
            # The first sum counts the roots inside the circle, so it shows any that was missed.
            missed = abs(sums[0] + len(near))
            if missed < 1e-3 and abs(sums[3 * size // 8 :]).max() < _FADED:
                return near, sums * self._weights
            self._resize(2 * size)

    def _resize(self, size: int) -> None:
        """Finds 1 - f(w) and w f'(w) at so many points."""
        self._afford(size, 0)
        self.size, self.radius = size, self._least + _WIDER / size
        chances, places = self._chances * np.exp(self.radius * self._moves), self._moves % size
        self._rest = 1 - np.fft.fft(np.bincount(places, chances, size))
        self._slope = np.fft.fft(np.bincount(places, chances * self._moves, size))
        powers = np.arange(1, size // 2)
        self._weights = np.append(0, np.exp(-self.radius * powers) / powers)

    def _polished(self, roots: Complexes, log_z: complex) -> Complexes:
        """The distinct roots outside the unit circle that Newton's method finds from these."""
        changes, moving = np.zeros_like(roots), np.ones(len(roots), bool)
        with np.errstate(all="ignore"):
            for _ in range(_NEWTON_STEPS):
                parts = self._chances * np.expm1(np.outer(roots[moving], self._moves))
                slopes = (parts + self._chances) @ self._moves
                changes[moving] = (parts.sum(axis=1) - np.expm1(-log_z)) / slopes
                roots[moving] -= changes[moving]
                moving = abs(changes) > 1e-8 * abs(roots.real) + 1e-14 * abs(roots.imag)
                if not moving.any():
                    break
        roots = roots[~moving & (roots.real > 0)]
        # Two starts may lead to one root. A pair that this misses fails the check in ``find``.
        return roots[np.unique(np.exp(-roots).round(10), return_index=True)[1]]


def _taper(places: Wholes, width: float) -> Floats:
    """Weights that fall smoothly from 1 at place 0 to nothing at ``width`` on either side."""
    return np.asarray(np.vectorize(erfc, [float])(10 * abs(places) / width - 5) / 2)


def _powers(logs: Complexes, count: int) -> tuple[Complexes, Complexes]:
    """Each number's high and low powers, whose products are its first ``count`` powers or more."""
    low = 1 << isqrt(count).bit_length()
    high = np.vander(np.exp(low * logs), -(-count // low), increasing=True)
    return high, np.vander(np.exp(logs), low, increasing=True)


def _power_sums(logs: Complexes, weights: Complexes, count: int) -> Complexes:
    high, low = _powers(logs, count)
    return np.asarray((high.T * weights) @ low).ravel()[:count]


def _log_series(roots: Complexes, count: int) -> Complexes:
    """The series of minus the log of the polynomial that has these roots, and is 1 at 0."""
    sums = _power_sums(-roots, np.ones_like(roots), count)
    return np.append(0, sums[1:] / np.arange(1, count))


def _exp_of_series(series: Complexes) -> Complexes:
    """As many coefficients of e to a power series as are given of the series itself."""
    size = 8 << (len(series) - 1).bit_length()
    damping = np.exp(-_SERIES_DAMPING / size * np.arange(len(series)))
    damped = np.fft.ifft(np.exp(np.fft.fft(series * damping, size)))
    return np.asarray(damped[: len(series)] / damping)
