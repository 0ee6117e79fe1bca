"""The built-in bots."""

from random import Random

import pytest

import pokerrules as pr
from pokerrules import variants
from pokerrules.analysis.bots import always_call, at_random, showdown_share, simple
from tests.poker.hands import play
from tests.poker.mixtures import random_mixture


def test_the_bots_finish_hands_of_any_mixture():
    rng, bots = Random(1), [simple, always_call, at_random]
    for _ in range(15):
        game = random_mixture(rng)
        hand = game.deal([12] * game.capacity, seed=rng.getrandbits(32))
        while (seat := hand.to_act) is not None:
            hand.act(bots[seat % 3](hand.view(seat), rng))
        assert hand.is_over


@pytest.mark.parametrize(
    ("game", "hole", "thrown"),
    [
        (variants.TRIPLE_DRAW, "7c 5d 4h 3s 2c", ""),
        (variants.TRIPLE_DRAW, "Ac 7d 4h 2s 2c", "Ac 2s"),
        (variants.TRIPLE_DRAW, "6c 5d 4h 3s 2c", "6c"),
        (variants.BADUGI, "Ac 2c 3h Kh", "2c Kh"),
        (variants.BADUGI, "Ac 2d 3h Ks", ""),
        (variants.FIVE_CARD_DRAW, "9c 9d Kh 4s 2c", "Kh 4s 2c"),
        (variants.FIVE_CARD_DRAW, "Ac 2d 3h 4s 5c", ""),
        (variants.FIVE_CARD_DRAW, "Ac 9c 7c 4c Kd", "Kd"),
        (variants.PINEAPPLE, "Ac 2d Ah", "2d"),
    ],
)
def test_the_simple_bot_discards_as_a_player_would(game, hole, thrown):
    hand = play(game.deal([50, 50], button=1, hole=[hole], seed=1), "call", "check")
    discard = simple(hand.view(0), Random(1))
    assert [hole.split()[place] for place in discard.places] == thrown.split()


def test_the_rough_share_in_stud_is_near_the_equity():
    game = variants.STUD_HI_LO
    hand = game.deal([50, 50], hole=["Ac 2c 3c", "9d 9h Kd"], seed=1)
    sampled = pr.equity(["Ac 2c 3c", "Kd"], game=game, trials=50_000, seed=1).equities[0]
    assert showdown_share(hand.view(0), 1, 10_000, 1) == pytest.approx(sampled, abs=0.03)
