"""The chance that a bankroll is lost within so many rounds."""

from __future__ import annotations

from math import ceil, comb, exp, gcd, inf, pi, sqrt

import numpy as np
from numpy.typing import NDArray

from pokerrules._native.threads import Progress
from pokerrules.analysis.pricing.long_run import Floats, Nets, as_chance
from pokerrules.errors import LimitError

_MOST_POINTS = 2**20
_ROUNDING = 1e-15  # a step need not be whole, so a bankroll of whole steps may seem this much more
# Work is counted in additions, of which there are about 10**9 a second.
_QUICK_WORK, _MAX_WORK = 3 * 10**8, 2 * 10**11
_CALL, _POINT = 2000, 200  # the cost of a call of NumPy, and of a point in a term of the series
_SMOOTH = 1000  # rounds; the series needs a chance of ruin that changes little from round to round
# The inversion of a generating function by J. Abate and W. Whitt (1992). It errs by about e to the
# minus _ACCURACY, and Euler's method sums its series from the mean of the last few partial sums.
_ACCURACY, _TERMS, _AVERAGED = 18, 24, 12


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
    series = []
    for term in range(terms + _AVERAGED + 1):
        z = np.exp((-_ACCURACY / 2 + 1j * pi * term) / rounds)
        visits = np.fft.ifft(-np.log(1 - z * one))
        visits[0] = visits[half:] = 0
        greatest = np.fft.ifft(np.exp(np.fft.fft(visits) - visits.sum()))
        series.append((-1) ** term * (greatest[:start].sum() / (1 - z)).real)
        if progress is not None:
            progress(term, terms + _AVERAGED)
    sums = (np.cumsum(series) - series[0] / 2)[terms:] * exp(_ACCURACY / 2) / rounds
    return float(sum(comb(_AVERAGED, n) * each for n, each in enumerate(sums))) / (1 << _AVERAGED)
