"""Solves heads-up push or fold by counterfactual regret minimization (CFR+).

The small blind goes all in or folds, and the big blind calls or folds. Amounts are in big blinds.
Give a number to change the stacks from 10: ``python examples/push_or_fold.py 15``.
"""

import sys
from itertools import combinations

import numpy as np

import pokerrules as pr

HOLES = np.array(list(combinations(range(52), 2)))  # in the order of Range.weights
KINDS = pr.canonical(HOLES)  # which of the 169 starting hands each hole is
COUNT = KINDS.max() + 1
# Whether two holes share no card, and so can be dealt together.
APART = (HOLES[:, None, :, None] != HOLES[None, :, None, :]).all(axis=(2, 3))


def sample_equities(decks, seed):
    """The equity of each starting hand against each other. A deck deals a board and 23 holes."""
    cards = np.random.default_rng(seed).permuted(np.tile(np.arange(52), (decks, 1)), axis=1)
    holes = cards[:, :46].reshape(-1, 2)
    boards = cards[:, 47:].repeat(23, axis=0)
    ranks = pr.evaluate_many(np.hstack([holes, boards])).reshape(decks, 23)
    kinds = pr.canonical(holes).reshape(decks, 23)
    shares = np.zeros(COUNT * COUNT)
    for gap in range(1, 23):
        mine, theirs = ranks, np.roll(ranks, gap, axis=1)
        pairs = kinds * COUNT + np.roll(kinds, gap, axis=1)
        won = (mine > theirs) + (mine == theirs) / 2
        shares += np.bincount(pairs.ravel(), won.ravel(), COUNT * COUNT)
    shares = shares.reshape(COUNT, COUNT)
    return shares / (shares + shares.T)


def choose(regrets):
    """The chance of going all in, from the regrets for folding and for going all in."""
    total = regrets.sum(axis=0)
    return np.divide(regrets[1], total, out=np.full(COUNT, 0.5), where=total > 0)


def update(regrets, folding, playing):
    """Adds how much better each action would have done than the present strategy."""
    value = folding + choose(regrets) * (playing - folding)
    return np.maximum(regrets + np.array([folding, playing]) - value, 0)


def solve(stack, equities, iterations):
    """The ranges to push and to call with. They are averages in which later play counts more."""
    members = np.eye(COUNT)[KINDS]
    deals = members.T @ APART @ members
    showdowns = deals * stack * (2 * equities - 1)  # what the hand of each row wins
    pusher, caller, sums = np.zeros((3, 2, COUNT))
    for iteration in range(1, iterations + 1):
        calls = choose(caller)
        pusher = update(pusher, -0.5 * deals.sum(axis=1), deals @ (1 - calls) + showdowns @ calls)
        pushes = choose(pusher)
        caller = update(caller, -deals @ pushes, showdowns @ pushes)
        sums += iteration * np.array([pushes, choose(caller)])
    push, call = sums[:, KINDS] / sum(range(iterations + 1))
    return pr.Range.from_weights(push), pr.Range.from_weights(call)


def face(stack, opponent):
    """For each hole, the chance that the opponent is all in, and its winnings if it is too."""
    equities = np.nan_to_num(pr.equity_by_hand(opponent, threads=None))
    return APART @ opponent.weights / APART.sum(axis=1), stack * (2 * equities - 1)


def exploitability(stack, push, call):
    """What a perfect opponent wins a hand, playing both seats in turn. It uses exact equities."""
    called, showdown = face(stack, call)
    as_small_blind = np.maximum(-0.5, (1 - called) + called * showdown)
    pushed, showdown = face(stack, push)
    as_big_blind = 0.5 * (1 - pushed) + pushed * np.maximum(-1, showdown)
    return (as_small_blind.mean() + as_big_blind.mean()) / 2


def main(stack, lengths=(3, 300)):
    equities = sample_equities(decks=50_000, seed=1)
    for iterations in lengths:
        push, call = solve(stack, equities, iterations)
        loss = exploitability(stack, push, call)
        print(f"After {iterations} iterations, the exploitability is {loss:.5f} big blinds a hand.")
    for name, hands in (("Push", push), ("Call", call)):
        usual = pr.Range.from_weights(hands.weights > 0.5)
        print(f"{name} {hands.weights.mean():.0%} of hands: {usual}")


if __name__ == "__main__":
    main(float(sys.argv[1]) if len(sys.argv) > 1 else 10)
