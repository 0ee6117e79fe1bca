"""The command and its bots, in the poker games that are not hold'em."""

import re
from random import Random

import pytest

import pokerrules as pr
from pokerrules import phh, variants
from pokerrules.analysis.bots import always_call, at_random, showdown_share, simple
from pokerrules.poker import PokerGame
from pokerrules.storage.games import BUILT_IN
from tests.poker.hands import call_to, play
from tests.poker.mixtures import random_mixture

NAMES = [name for name, game in BUILT_IN.items() if isinstance(game, PokerGame)]


@pytest.mark.parametrize("name", NAMES)
def test_simulate_seats_every_bot_in_every_game(run, name):
    flags = ["--policy", "simple", "--policy", "call", "--policy", "random"]
    seats = run("simulate", name, *flags, "--rounds", "6", "--seed", "1", "--json").json["seats"]
    assert sum(int(seat["total"]) for seat in seats) == 0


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


def told(run, hand):
    phh.dump(hand, "hand.phh")
    return run("replay", "hand.phh").out


def test_stud_and_its_split_pot_are_told_in_plain_words(run):
    holes = ["Ac 2d 3h 4s 7c Jd Qh", "Kc Kd Kh 9s 9c 5d 6h"]
    hand = variants.STUD_HI_LO.deal([50, 50], button=1, hole=holes)
    out = told(run, call_to(play(hand, "call", 2, "call", 2)))
    for line in (
        "p1 gets 3h face up\n",
        "p1 brings it in for 1\n  p2 completes to 2\n  p1 calls 1\nFourth street  (pot 6)",
        "p2 gets 9s face up, showing Kh 9s\n  p2 bets 2",
        "p1 gets Qh face down",
        "full house, kings full of nines\n    no low",
        "p2 wins 5 with the best high\n  p1 wins 5 with the best low",
    ):
        assert line in out


def test_each_run_is_told_with_its_whole_board(run):
    hand = variants.TEXAS_HOLDEM.deal(
        [9, 9], button=1, hole=["As Ad", "Ks Kd"], board="2c 3d 8h 9s Jc Kh 4c", runs=2
    )
    out = told(run, play(hand, "call", "check", "all in", "call"))
    assert "River, run 2  2c 3d 8h Kh 4c" in out
    assert "p1 wins 9 on run 1\n  p2 wins 9 on run 2" in out


def test_a_player_draws_by_naming_cards_and_never_sees_a_bots(run):
    flags = "play", "triple-draw", "--seed", "1", "--bots", "1"
    first, *_ = re.search("You hold (.*)", run(*flags).out)[1].split()
    out = run(*flags, typed=["c", "c", "hint", "d 2", f"d {first}"]).out
    for words in ("A bot would", "name the cards", f"You discard {first}", "You draw "):
        assert words in out
    assert re.search(r"Ada (stands pat|discards \d cards?)\n", out)
    assert "Ada draws" not in out


@pytest.mark.parametrize("name", ["razz", "badugi", "crazy-pineapple", "courchevel"])
def test_any_typing_is_answered_and_leaving_ends_the_hand(run, name):
    keys = ["c", "c", "c", "r", "s", "k none", "f", "", "d", "d zz", "bring in", "complete", "?"]
    result = run("play", name, "--seed", "2", typed=Random(1).choices(keys, k=40))
    assert (result.status, result.err) == (0, "")
    assert " holds " not in result.out
    assert "You leave with" in result.out
