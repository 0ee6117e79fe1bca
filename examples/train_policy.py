"""Trains a small NumPy policy to beat a bot that always calls, at heads-up no-limit hold'em.

The method is REINFORCE: after each hand, the choices made in it become likelier if it was won, and
less likely if it was lost.
"""

import numpy as np

from pokerrules import variants
from pokerrules.batch import HandBatch
from pokerrules.poker import Blinds

BIG_BLIND = 2
GAME = variants.TEXAS_HOLDEM.replace(blinds=Blinds(1, BIG_BLIND))
STACKS = [20 * BIG_BLIND] * 2
RAISES = (0.5, 1)  # fractions of the pot
LEARNER = 0  # the other seat is the calling bot
ROWS, FEATURES, CHOICES = 512, 5, 2 + len(RAISES)


def features(batch):
    """A few numbers that describe the cards of the seat to act."""
    seen = batch.observe()
    # A card's number is 4 * rank + suit, so this counts the cards of each rank.
    hole, board = (
        sum(seen[:, batch.layout[part]][:, suit::4] for suit in range(4))
        for part in ("hole", "board")
    )
    height = hole @ np.linspace(-0.5, 0.5, 13)
    is_pair = (hole == 2).any(axis=1)
    matches = (hole * board).sum(axis=1)
    has_missed = board.any(axis=1) & (matches == 0) & ~is_pair
    return np.column_stack([np.ones(len(batch)), height, is_pair, matches, has_missed])


def take_turn(batch, weights, rng):
    """Steps every row. Returns the gradient of the log of the chance of each learner's choice."""
    inputs, (actions, mask) = features(batch), batch.menu(RAISES)
    scores = np.where(mask, inputs @ weights, -np.inf)
    chances = np.exp(scores - scores.max(axis=1, keepdims=True))
    chances /= chances.sum(axis=1, keepdims=True)
    choices = (scores + rng.gumbel(size=scores.shape)).argmax(axis=1)  # a draw by those chances
    is_learner = batch.to_act == LEARNER
    batch.step(np.where(is_learner, actions[np.arange(len(batch)), choices], 0))
    surprise = (np.eye(CHOICES)[choices] - chances) * is_learner[:, None]
    return inputs[:, :, None] * surprise[:, None, :]


def train(steps, seed):
    batch, rng = HandBatch(GAME, ROWS, stacks=STACKS, seed=seed), np.random.default_rng(seed)
    weights = np.zeros((FEATURES, CHOICES))
    gradients = np.zeros((ROWS, FEATURES, CHOICES))  # summed over each row's hand so far
    for _ in range(steps):
        gradients += take_turn(batch, weights, rng)
        won = batch.payoffs[batch.done, LEARNER] / BIG_BLIND
        weights += np.tensordot(won, gradients[batch.done], 1) / ROWS
        gradients[batch.done] = 0
    return weights


def win_rate(weights, hands_per_row, seed):
    """Big blinds won a hand, and the half-width of their 95% confidence interval."""
    batch, rng = HandBatch(GAME, ROWS, stacks=STACKS, seed=seed), np.random.default_rng(seed)
    played, results = np.zeros(ROWS, int), []
    # Every row counts the same number of hands. Stopping at a fixed step would favour short ones.
    while played.min() < hands_per_row:
        take_turn(batch, weights, rng)
        results.append(batch.payoffs[batch.done & (played < hands_per_row), LEARNER] / BIG_BLIND)
        played += batch.done
    won = np.concatenate(results)
    return won.mean(), 1.96 * won.std(ddof=1) / np.sqrt(len(won))


if __name__ == "__main__":
    policies = {"untrained": np.zeros((FEATURES, CHOICES)), "trained": train(steps=200, seed=1)}
    for name, weights in policies.items():
        mean, margin = win_rate(weights, hands_per_row=10, seed=2)
        print(f"{name}: {mean:+.2f} +/- {margin:.2f} big blinds a hand")
