"""Plays a batch beside one Hand for each row, and expects them to agree at every turn."""

from random import Random

import numpy as np

import pokerrules as pr
from pokerrules import variants
from pokerrules._native.library import ffi
from pokerrules.batch import HandBatch
from pokerrules.cards.shuffle import Stream
from pokerrules.checks import already_accepted
from pokerrules.poker import Blinds, FixedLimit, NoLimit, PokerStreet, PotLimit, Rake, SpreadLimit

GAMES = [
    variants.TEXAS_HOLDEM,
    variants.ROYAL_HOLDEM,
    variants.SHORT_DECK_HOLDEM,
    variants.OMAHA,
    variants.FIVE_CARD_OMAHA,
    variants.SIX_CARD_OMAHA,
    variants.COURCHEVEL,
    variants.OMAHA_HI_LO,
    variants.OMAHA_HI_LO.replace(deck=pr.Deck("A234589")),  # many lows, and many ties
    variants.TEXAS_HOLDEM.replace(
        streets=(
            PokerStreet("first", down=3),
            PokerStreet("second", board=2, betting=False),
            PokerStreet("third", board=2, big_bet=True),
            PokerStreet("fourth", board=1, betting=False),
        ),
        hands=(
            pr.HandRule(pr.Ranking.ACE_TO_FIVE, qualifier="seven low"),
            pr.HandRule(pr.Ranking.BADUGI),
            pr.HandRule(from_hole=1),
        ),
    ),
]


def random_batch(seed, rows):
    """A batch of a random game, and its stacks. Many of them cannot cover the forced bets."""
    rng = Random(seed)
    big = rng.choice([1, 2, 3, 4, 10])
    blinds = Blinds(
        rng.randint(0, big),
        big,
        ante=rng.choice([0, 0, 1, 3]),
        big_blind_ante=rng.choice([0, 0, big]),
        straddle=rng.choice([False, True, "button"]),
    )
    if rng.random() < 0.25:
        blinds = blinds.replace(small=0, straddle=False, button_blind=True)
    elif seed % 7 == 1:
        blinds = Blinds.antes_only(blinds.ante or 2, min_bet=big)
    size = rng.randint(1, 2 * big)
    fixed = FixedLimit(
        size,
        size * rng.randint(1, 2),
        max_raises=rng.choice([0, 1, 3, None]),
        uncapped_heads_up=rng.random() < 0.5,
    )
    structures = [NoLimit(), PotLimit(), SpreadLimit(size, size * rng.randint(1, 4)), fixed]
    game = GAMES[seed // len(structures) % len(GAMES)].replace(
        blinds=blinds,
        betting=structures[seed % len(structures)],
        rake=rng.choice([None, None, Rake("7.5"), Rake(10, cap=3, caps={2: 1})]),
        muck_beaten=rng.random() < 0.3,
    )
    seats = rng.choice([2, 3, game.capacity, rng.randint(2, game.capacity)])
    depths = [big * rng.choice([2, 5, 12, 30]) for _ in range(rows)]
    stacks = [[rng.randint(1, depth) for _ in range(seats)] for depth in depths]
    with already_accepted():  # some have a big blind above the limit, which both engines can play
        return HandBatch(game, rows, stacks=stacks, seed=seed), stacks


def random_action(hand, rng):
    legal, draw = hand.legal_actions(), rng.random()
    low, high = legal.min_raise_to, legal.max_raise_to
    if draw < 0.35 and low is not None:
        return rng.choice([low, low, high, rng.randint(low, high)])
    return -1 if draw > 0.88 else 0


def act(hand, action):
    if action > 0:
        hand.act(pr.RaiseTo(action))
    elif action == 0:
        hand.act("call" if hand.legal_actions().to_call else "check")
    else:
        hand.act("fold")


def turn_of(hand):
    legal = hand.legal_actions()
    seat = -1 if hand.is_over else hand.to_act
    return [seat, legal.to_call, legal.min_raise_to or 0, legal.max_raise_to or 0]


def turns_of(batch):
    arrays = batch.to_act, batch.to_call, batch.min_raise_to, batch.max_raise_to
    return np.stack(arrays, axis=1).tolist()


def play(batch, stacks, steps, choose=random_action):
    """Yields the hands as they stand before each step, and what the step must do to each row.

    That is, each row's turn and action, and then for each row whether its hand ends and the
    payoffs. Only a new hand's cards come from the batch. All the rest comes from the Hand.
    """
    rng, seats = Random(0), len(stacks[0])
    hands, dealt = [None] * len(batch), [0] * len(batch)
    for _ in range(steps):
        for row, hand in enumerate(hands):
            if hand is None:
                hands[row] = hand = batch.hand(row)
                start = hand.events[0]
                assert (list(start.stacks), start.button) == (stacks[row], dealt[row] % seats)
                dealt[row] += 1
        before = [hand.copy() for hand in hands]
        turns = [turn_of(hand) for hand in hands]
        assert turns_of(batch) == turns
        actions, results = [choose(hand, rng) for hand in hands], []
        for row, (hand, action) in enumerate(zip(hands, actions, strict=True)):
            if not hand.is_over:
                act(hand, action)
            results.append([1, *hand.payoffs] if hand.is_over else [0] * (1 + seats))
            hands[row] = None if hand.is_over else hand
        yield before, [*np.column_stack([turns, actions]).flat, *np.ravel(results)]
        batch.step(actions)
        assert np.column_stack([batch.done, batch.payoffs]).tolist() == results


def transcript(seed, rows, steps):
    """A random game as bytes, for tests/csrc/check_engine.c to replay."""
    batch, stacks = random_batch(seed, rows)
    keys = np.array(divmod(Stream(seed).below(2**128), 2**64), np.uint64)
    numbers = [rows, steps, *np.ravel(stacks)]
    for _, step in play(batch, stacks, steps):
        numbers += step
    rules = batch._native.rules.prepared()
    return ffi.buffer(rules)[:] + keys.tobytes() + np.array(numbers, np.int64).tobytes()
