"""A showdown tells which cards a player holds, and not when each one came."""

import random

import pytest

from pokerrules import Shown, variants
from pokerrules.tables import Table


def passively(hand):
    while not hand.is_over:
        legal = hand.legal_actions()
        hand.act("stand pat" if legal.discards else "call" if legal.to_call else "check")
    return hand


def test_a_showdown_does_not_tell_which_card_was_drawn():
    def events(cards):
        hand = variants.FIVE_CARD_DRAW.deal([99, 99], hole=["2c 3d 4h 5s 7c", cards])
        for action in ("call", "check", "discard 9d"):
            hand.act(action)
        return passively(hand).view(0).events

    assert events("9d As Ah Kd Kc Ad") == events("As Ah Ad 9d Kd Kc")


@pytest.mark.parametrize("stack", [99, 2], ids=["called down", "all in"])
def test_a_showdown_does_not_tell_which_down_card_came_first(stack):
    def events(cards):
        hole = ["2c 3d 4h 5s 7c 8d Tc", cards]
        return passively(variants.SEVEN_CARD_STUD.deal([99, stack], hole=hole)).view(0).events

    swapped = "Ah As Kd Qd Jd 9h 2s" if stack == 2 else "2s Ah Kd Qd Jd 9h As"
    assert events("As Ah Kd Qd Jd 9h 2s") == events(swapped)


def test_a_sample_fits_sorted_cards_that_came_after_a_reshuffle():
    for seed in range(8):
        hand, rng = variants.TRIPLE_DRAW.deal([99] * 6, seed=seed), random.Random(seed)
        while not hand.is_over:
            legal = hand.legal_actions()
            if legal.discards:
                hand.act(
                    "discard " + " ".join(map(str, rng.sample(hand.view(hand.to_act).hole, 4)))
                )
            else:
                hand.act("call" if legal.to_call else "check")
        view = hand.view(seed % 6)
        assert view.sample(seed=seed).view(view.seat).events == view.events


def test_a_player_who_chooses_to_show_shows_sorted_cards():
    table = Table(variants.FIVE_CARD_DRAW, seats=2)
    for player in ("ann", "bo"):
        table.sit(player, stack=99)
    table.deal(hole=["As 2c Kd 9h 4s"]).act("fold")
    assert " ".join(map(str, table.show("ann", turn=table.turn).cards)) == "2c 4s 9h Kd As"


def test_a_house_game_with_a_draw_shows_sorted_cards():
    round_ = variants.JACKS_OR_BETTER.deal({"ante": 1}, hole=["As Ah Kd 9h 4s 2c"])
    [shown] = [event for event in round_.act("discard 9h") if type(event) is Shown]
    assert " ".join(map(str, shown.cards)) == "2c 4s Kd Ah As"
