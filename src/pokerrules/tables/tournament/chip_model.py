"""The Independent Chip Model: what tournament stacks are worth in prize money."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import ceil, fsum, pi, sqrt
from typing import TYPE_CHECKING

from pokerrules.checks import MAX_CHIPS, InDoubt, decimal, ordered, refuse_dotted_thousands, whole
from pokerrules.errors import LimitError, RulesError
from pokerrules.play.money import Money

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

MAX_STACKS = 20_000
MAX_PRIZES = 2_000
_MAX_STEPS = 250_000  # enough for 14 players however many are paid
_NEGLIGIBLE = 40  # a chance below exp(-40) is ignored
_NODES = 16


def icm(stacks: Iterable[int], prizes: Iterable[Money | float]) -> tuple[float, ...]:
    """Each stack's expected prize under the Independent Chip Model.

    A player with 30% of the chips has a 30% chance of first place. Each later place is decided in
    the same way among the players who are left.

    Up to 14 stacks, and more when few are paid, every order of finishing is summed. Beyond that
    the same values come from an integral, to within a billionth of first prize. Nothing is
    sampled. Empty stacks share the last places.

    :param prizes: from first place down. Those beyond the number of stacks are already won.
    :raises LimitError: for more than 20,000 stacks, or 2,000 prizes still to be won.

    >>> [round(value, 2) for value in icm([5000, 3000, 2000], [50, 30, 20])]
    [38.39, 32.75, 28.86]
    """
    chips = [whole("a stack", stack) for stack in ordered("stacks", stacks, MAX_STACKS)]
    money = [_read_prize(prize) for prize in ordered("prizes", prizes, MAX_STACKS)]
    return chip_values(chips, money)


def _read_prize(prize: Money | float) -> float:
    """Unlike money that is paid, this may be a float, such as a share of the pool."""
    if not isinstance(prize, float):
        if isinstance(amount := decimal("a prize", prize), InDoubt):
            refuse_dotted_thousands("a prize", str(amount))
        return float(amount)
    if not 0 <= prize <= MAX_CHIPS:
        raise RulesError(f"a prize must be from 0 to {MAX_CHIPS:,}, not {prize}")
    return float(prize)


def chip_values(stacks: Sequence[int], prizes: Sequence[float]) -> tuple[float, ...]:
    if len(stacks) > MAX_STACKS:
        raise LimitError(f"ICM values at most {MAX_STACKS:,} stacks, not {len(stacks):,}")
    live = [stack for stack in stacks if stack]
    if not live:
        raise RulesError("ICM needs a stack with chips")
    contested = prizes[: len(live)]
    if len(contested) > MAX_PRIZES:
        raise LimitError(f"ICM takes at most {MAX_PRIZES:,} prizes, not {len(contested):,}")
    method = by_orders if _is_affordable(len(live), len(contested)) else by_integral
    values = iter(method(live, contested))
    consolation = fsum(prizes[len(live) : len(stacks)]) / max(len(stacks) - len(live), 1)
    return tuple(next(values) if stack else consolation for stack in stacks)


def _is_affordable(players: int, paid: int) -> bool:
    steps, sets = 0, 1
    for placed in range(paid):
        steps += sets * players
        if steps > _MAX_STEPS:
            return False
        sets = sets * (players - placed) // (placed + 1)
    return True


def by_orders(stacks: Sequence[int], prizes: Sequence[float]) -> list[float]:
    """Award each place in turn, summing over the sets of players who could finish above it."""
    values = [0.0] * len(stacks)
    chances = {(0, sum(stacks)): 1.0}  # keyed by the set's bit mask and the others' chips
    for prize in prizes:
        following: defaultdict[tuple[int, int], float] = defaultdict(float)
        for (placed, chips), chance in chances.items():
            for player, stack in enumerate(stacks):
                if not placed >> player & 1:
                    share = chance * (stack / chips)
                    values[player] += share * prize
                    following[placed | 1 << player, chips - stack] += share
        chances = following
    return values


def by_integral(stacks: Sequence[int], prizes: Sequence[float]) -> list[float]:
    """The model is a race: each player finishes at a random time, at a rate equal to their stack.

    A player's value is the integral, over their own time, of the prize for the number of others
    who have finished by then. Each step of the integral spans a few standard deviations of that
    number.
    """
    import numpy as np

    rates = np.array(stacks, dtype=float) / float(sum(stacks))
    ladder = np.array([*prizes, 0.0])
    nodes, weights = np.polynomial.legendre.leggauss(_NODES)
    values = np.zeros(len(rates))
    start = 0.0
    while start * rates.min() < _NEGLIGIBLE:
        racing = np.exp(-rates * start)
        mean, variance = _count_finished(racing)
        if mean - _reach(variance) > len(prizes):
            break
        width = min(max(start, 1.0), 7 * sqrt(variance + 1) / float(rates @ racing))
        for node, weight in zip(nodes, weights, strict=True):
            racing = np.exp(-rates * (start + width * (node + 1) / 2))
            values += weight * width / 2 * rates * racing * _prize_on_finishing(racing, ladder)
        start += width
    return [max(value, 0.0) for value in values.tolist()]


def _count_finished(racing: NDArray[np.float64]) -> tuple[float, float]:
    """The mean and variance of how many have finished, given each one's chance of racing on."""
    return float((1 - racing).sum()), float(racing @ (1 - racing))


def _reach(variance: float) -> int:
    """How far the number of finishers can be from its mean, but for a negligible chance."""
    return ceil(sqrt(2 * _NEGLIGIBLE * variance)) + 25


def _prize_on_finishing(
    racing: NDArray[np.float64], ladder: NDArray[np.float64]
) -> NDArray[np.float64]:
    """Each player's expected prize if they finish now.

    The Fourier transform of the number of finishers has one factor for each player, so dividing
    by a factor leaves that player out. Using an odd number of counts keeps each factor from zero.
    """
    import numpy as np

    mean, variance = _count_finished(racing)
    reach = _reach(variance)
    counts = np.arange(-reach, reach + 1) + round(mean)
    angles = 2 * pi * np.arange(reach + 1) / len(counts)
    angles = angles[(variance - 0.25) * (1 - np.cos(angles)) < _NEGLIGIBLE]
    prizes = ladder[counts.clip(0, len(ladder) - 1)]
    spectrum = (np.exp(-1j * np.outer(angles, counts)) * prizes).sum(axis=1)
    spectrum[1:] *= 2  # each angle stands for its mirror image too
    factors = np.outer(1 - racing, np.exp(1j * angles) - 1)
    factors += 1
    terms = np.divide(spectrum * factors.prod(axis=0), factors, out=factors)
    expected: NDArray[np.float64] = terms.real.sum(axis=1) / len(counts)
    return expected
