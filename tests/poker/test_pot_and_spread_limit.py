"""The largest raise under pot limit and spread limit, and a structure of the user's own."""

from dataclasses import dataclass

import pytest

import pokerrules as pr
from pokerrules.poker import Blinds, Hand, PotLimit, SpreadLimit
from tests.poker.hands import DEEP, HalfPotLimit, call_to, deal, on_the_flop, play, raises

POT = PotLimit()
SPREAD = SpreadLimit(5, 50)


@pytest.mark.parametrize(
    ("blinds", "stacks", "options"),
    [
        pytest.param(Blinds(100, 200), [DEEP] * 4, {}, id="full blinds"),
        pytest.param(Blinds(100, 200), [DEEP] * 4, {"small_blind": False}, id="no small blind"),
        pytest.param(Blinds(100, 200), [DEEP, 120, DEEP, DEEP], {}, id="short big blind"),
        pytest.param(Blinds(100, 200), [30, DEEP, DEEP, DEEP], {}, id="short small blind"),
        pytest.param(Blinds(100, 200, ante=25), [DEEP] * 4, {}, id="antes"),
        pytest.param(Blinds(100, 200, big_blind_ante=200), [DEEP] * 4, {}, id="big-blind ante"),
    ],
)
def test_pot_limit_before_the_flop_counts_blinds_in_full_and_no_antes(
    game, blinds, stacks, options
):
    hand = deal(game, blinds, stacks, betting=POT, **options)
    assert raises(hand) == (400, 700)
    assert raises(play(hand, 700)) == (1200, 2400)


def test_pot_limit_counts_only_what_the_small_blind_adds_to_call(game):
    assert raises(play(deal(game, (100, 200), [DEEP] * 3, betting=POT), 700)) == (1200, 2300)


def test_pot_limit_is_the_bet_plus_the_pot_after_calling(game):
    assert raises(play(on_the_flop(game, 50, [DEEP] * 2, betting=POT), 50)) == (100, 250)


def test_pot_limit_counts_the_real_pot_from_the_flop(game):
    hand = deal(game, Blinds(100, 200, ante=25), [DEEP, 145, DEEP], betting=POT)
    assert raises(call_to(hand, "flop")) == (200, 3 * 25 + 200 + 120 + 200)


def test_pot_limit_counts_a_straddle_and_posts(game):
    hand = deal(game, Blinds(1, 2, straddle=True), [DEEP] * 4, betting=POT)
    assert raises(hand) == (8, 4 + (1 + 2 + 4 + 4))
    hand = deal(game, (1, 2), [DEEP] * 4, betting=POT, live_posts={3: 2}, dead_posts={3: 1})
    assert raises(hand) == (4, 2 + (1 + 2 + 2 + 1 + 2))


def test_spread_limit_raises_by_the_minimum_to_the_maximum(game):
    hand = deal(game, (2, 5), [DEEP] * 3, betting=SPREAD)
    assert raises(hand) == (10, 55)
    assert raises(play(hand, 55)) == (105, 105)


def test_spread_limit_raises_by_no_less_than_the_last_raise(game):
    assert raises(play(on_the_flop(game, 5, [DEEP] * 3, betting=SPREAD), 30)) == (60, 80)


@pytest.mark.parametrize("big_blind", [2, 10])
def test_the_spreads_minimum_not_the_big_blind_is_the_smallest_bet_or_raise(game, big_blind):
    hand = deal(game, (1, big_blind), [DEEP] * 3, betting=SPREAD)
    assert raises(hand) == (big_blind + 5, big_blind + 50)
    assert raises(call_to(hand, "flop")) == (5, 50)


def test_a_users_structure_sets_the_sizes_and_the_stack_lowers_them(game):
    hand = on_the_flop(game, 100, [DEEP, 400, 230, DEEP], betting=HalfPotLimit())
    assert raises(hand) == (100, 200)
    assert raises(play(hand, 150)) == (300, 400)
    assert raises(play(hand, "fold")) == (230, 230)


def test_a_users_structure_is_restored_only_when_its_class_is_passed(game):
    saved = deal(game, (50, 100), [DEEP] * 3, betting=HalfPotLimit(80)).to_json()
    assert raises(Hand.from_json(saved, parts=[HalfPotLimit])) == (200, 300)
    with pytest.raises(pr.FormatError, match="pass its class in parts="):
        Hand.from_json(saved)


@dataclass(frozen=True)
class Answers:
    answer: object

    def raise_range(self, spot):
        return self.answer


def test_a_users_reason_for_refusing_a_raise_is_passed_on(game):
    with pytest.raises(pr.IllegalAction, match="cannot raise to 200: not on Sundays"):
        deal(game, (50, 100), [DEEP] * 3, betting=Answers("not on Sundays")).act("raise to 200")


@pytest.mark.parametrize(
    "answer", [None, 200, (200,), (100, 300), (300, 200), (200.0, 300), (200, 300.0), (True, None)]
)
def test_a_structures_impossible_answer_moves_no_chip(game, answer):
    hand = deal(game, (50, 100), [DEEP] * 3, betting=Answers(answer))
    with pytest.raises(pr.RulesError, match=r"Answers\.raise_range returned"):
        hand.act("raise to 200")
    assert hand.bets == (50, 100, 0)
