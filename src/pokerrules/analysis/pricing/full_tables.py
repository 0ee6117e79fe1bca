"""What several seats win together in a round, when they share a deck, a board and a dealer.

How their results go together is sampled. All that is known exactly of one seat is then put back:
its mean, its variance, and the prizes that are too rare for a sample to measure.
"""

from __future__ import annotations

import numpy as np

from pokerrules._native.threads import Progress
from pokerrules.analysis.pricing.advice import BestPlay
from pokerrules.analysis.pricing.exact_stakes import in_money
from pokerrules.analysis.pricing.long_run import Floats, Nets
from pokerrules.analysis.pricing.staked_game import StakedGame
from pokerrules.core.shuffle import Stream

_RARE = 10  # top prizes are too rare to sample if fewer than this many of them are expected
_STAND_INS = 40
_STEPS = 40  # of Newton's method, which usually needs five


def sample_rounds(
    staked: StakedGame, seats: int, samples: int, seed: int, progress: Progress | None
) -> Floats:
    """Plays real rounds under best play. Each row has the seats' nets in one, in units."""
    game = staked.game
    stakes, meters = in_money(game, staked.stakes), in_money(game, staked.meters)
    stream, policy, nets = Stream(seed), BestPlay(game), np.zeros((samples, seats))
    for number in range(samples):
        round_ = game.deal(*[stakes] * seats, meters=meters, seed=stream.next_seed())
        while (seat := round_.to_act) is not None:
            round_.act(policy(round_.view(seat)))
        nets[number] = round_.payoffs
        if progress is not None:
            progress(number + 1, samples)
    return np.round(nets / float(game.unit))


def nets_together(seat: Nets, sample: Floats) -> Nets:
    """The chance of each total of all the seats, from one seat's exact nets and a sample."""
    seats, order = sample.shape[1], np.argsort(-seat.values)
    top = order[np.cumsum(seat.chances[order]) * sample.size < _RARE]
    usual = sample[sample.max(axis=1) <= seat.values[order[len(top)]]]
    # When one seat wins a top prize, the others are assumed to do as in the sample's best rounds.
    rows, places = np.divmod(np.argsort(-usual, axis=None, kind="stable")[:_STAND_INS], seats)
    lucky = np.tile(usual[rows], (len(top), 1, 1))
    lucky[:, np.arange(_STAND_INS), places] = seat.values[top, None]
    lucky = lucky.reshape(-1, seats)
    lucky_chances = np.repeat(seats * seat.chances[top] / _STAND_INS, _STAND_INS)

    exact = np.array([1, seats * seat.mean, seats * (seat.variance + seat.mean**2)])
    chances = _weights(_moments(usual), exact - lucky_chances @ _moments(lucky))
    totals, where = np.unique(np.concatenate([usual, lucky]).sum(axis=1), return_inverse=True)
    summed = np.bincount(where, np.concatenate([chances, lucky_chances]))
    return Nets(totals, summed / summed.sum())


def _moments(rounds: Floats) -> Floats:
    return np.column_stack([np.ones(len(rounds)), rounds.sum(axis=1), (rounds**2).sum(axis=1)])


def _weights(figures: Floats, wanted: Floats) -> Floats:
    """Weights for the rows, as even as can be, under which the columns add up as wanted."""
    scales = np.maximum(abs(figures).mean(axis=0), 1)
    figures, wanted = figures / scales, wanted / scales
    weights = np.full(len(figures), 1 / len(figures))
    for _ in range(_STEPS):
        slopes = figures.T @ (figures * weights[:, None])
        change = figures @ np.linalg.lstsq(slopes, wanted - weights @ figures, rcond=None)[0]
        weights *= np.exp(change / max(1, abs(change).max()))
    return weights
