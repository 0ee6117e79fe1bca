"""What a seed or a given deck leads to. ``seeded.expected`` has a line for each name here.

``python -m tests.stored.seeded NAME`` prints the line to add for a new name.
"""

import hashlib
import random
import sys
from functools import partial

import numpy as np

import pokerrules as pr
from pokerrules import variants
from pokerrules.batch import HandBatch
from pokerrules.envs import aec_env
from pokerrules.house import HouseGame
from tests.playthroughs.plays import choose
from tests.stored.going_on import finish, in_a_line, words

DOUBLE_BOARD = variants.OMAHA.replace(name="Double board", boards=2)
WITH_EXTRA_CARDS = variants.ULTIMATE_HOLDEM.replace(side_bets=[variants.SIX_CARD_BONUS])


def deal(game, **cards):
    """A full table that plays to the showdown, which is when a deck runs out."""
    if isinstance(game, HouseGame):
        stakes = {"ante": 10} | {bet.name: 5 for bet in game.side_bets}
        state = game.deal(*[stakes] * min(game.capacity, 3), **cards)
    else:
        state = game.deal([500] * game.capacity, **cards)
    return in_a_line(finish(state, random.Random(1), wild=0))


def in_order(game):
    cards = game.deck.cards
    return deal(game, order=[cards[place * 11 % len(cards)] for place in range(len(cards))])


def runs(game):
    hand = game.deal([20, 20], runs=3, seed=1)
    while not hand.is_over:
        hand.act(list(hand.legal_actions())[-1])
    return in_a_line(hand)


def digest(arrays):
    """Observations are too long to list. Their layout is in the guide to research."""
    data = b"".join(np.round(array * 1000).astype("<i8").tobytes() for array in arrays)
    return hashlib.sha256(data).hexdigest()[:16]


def batch(game):
    hands, lines, seen = HandBatch(game, 2, stacks=[200] * 3, seed=1), [], []
    for _ in range(2):
        lines += [in_a_line(finish(hands.hand(row), random.Random(1), wild=0)) for row in (0, 1)]
        hands.step([0, 0])
        while not hands.done.all():
            seen.append(hands.observe())
            hands.step([0, 0])
    return f"{'; '.join(lines)}; observed {digest(seen)}"


def episodes(game):
    env, rng, rewards, seen = aec_env(game), random.Random(1), [], []
    for seed in 1, None, None:
        env.reset(seed=seed)
        while menu := list(env.menu()):
            seen.append(env.observe(env.agent_selection)["observation"])
            env.step(menu[1 + int(rng.random() * (len(menu) - 1))])
        rewards += env.rewards.values()
    return f"{words(rewards)}; observed {digest(seen)}"


def equity(game, players):
    shares = pr.equity(players, game=game, trials=2000, seed=1).equities
    return words(round(share, 12) for share in shares)


def duplicate():
    bots = [choose, partial(choose, wild=1)]
    result = pr.simulate(variants.OMAHA, bots, rounds=20, duplicate=True, seed=1)
    return words(seat.total for seat in result.seats)


GAMES = (
    *(variants.OMAHA, variants.SHORT_DECK_HOLDEM, variants.COURCHEVEL, DOUBLE_BOARD),
    *(variants.CRAZY_PINEAPPLE, variants.SEVEN_CARD_STUD, variants.TRIPLE_DRAW, variants.BADUGI),
    *(WITH_EXTRA_CARDS, variants.FOUR_CARD_POKER, variants.JACKS_OR_BETTER, variants.LET_IT_RIDE),
)
SCRIPTS = {
    **{f"seed, {game.name}": partial(deal, game, seed=1) for game in GAMES},
    **{f"order, {game.name}": partial(in_order, game) for game in (variants.TEXAS_HOLDEM, *GAMES)},
    "three runs": partial(runs, variants.TEXAS_HOLDEM),
    "three runs of a double board": partial(runs, DOUBLE_BOARD),
    "batch, Texas Hold'em": partial(batch, variants.TEXAS_HOLDEM),
    "batch, Short Deck": partial(batch, variants.SHORT_DECK_HOLDEM),
    "batch, Omaha Hi-Lo": partial(batch, variants.OMAHA_HI_LO),
    "episodes, Razz": partial(episodes, variants.RAZZ),
    "episodes, Triple Draw": partial(episodes, variants.TRIPLE_DRAW),
    "episodes, Caribbean Stud": partial(episodes, variants.CARIBBEAN_STUD),
    "equity, Omaha Hi-Lo": partial(equity, variants.OMAHA_HI_LO, ["As2sKdKh", "random"]),
    "equity, Short Deck": partial(equity, variants.SHORT_DECK_HOLDEM, ["AsKs", "QQ+,AK"]),
    "equity, Razz": partial(equity, variants.RAZZ, ["As2s3d", "4c5c9h"]),
    "duplicate deals": duplicate,
}

if __name__ == "__main__":
    for name in sys.argv[1:]:
        print(f"{name}: {SCRIPTS[name]()}")
