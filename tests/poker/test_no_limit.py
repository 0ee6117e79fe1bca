"""The minimum raise, and when an all-in reopens the betting."""

from dataclasses import dataclass

import pytest

import pokerrules as pr
from pokerrules import variants
from pokerrules.poker import Blinds, NoLimit, PotLimit, SpreadLimit
from tests.poker.hands import DEEP, call_to, deal, menu, on_the_flop, play, raises


def smallest(hand):
    return hand.legal_actions().min_raise_to


def test_minimum_raise_adds_the_largest_raise_of_the_street(game):
    assert smallest(play(on_the_flop(game, 200, [DEEP] * 4), 600, 1600, 3600)) == 5600


def test_minimum_raise_over_a_short_all_in_before_the_flop_adds_a_big_blind(game):
    assert smallest(play(deal(game, (50, 100), [DEEP, DEEP, 150]), "all in")) == 250


def test_minimum_raise_is_unchanged_by_calls(game):
    assert smallest(play(deal(game, (25, 50), [DEEP] * 6), 500, "call", "call")) == 950


def test_minimum_raise_over_a_short_all_in_adds_the_last_full_bet(game):
    assert smallest(play(on_the_flop(game, 50, [DEEP, 140, DEEP]), 100, "all in")) == 240


def test_minimum_raise_over_a_short_opening_all_in_adds_a_big_blind(game):
    hand = play(on_the_flop(game, 100, [20, DEEP, DEEP]), "all in")
    assert (hand.legal_actions().to_call, smallest(hand)) == (20, 120)
    assert smallest(play(hand, 120)) == 220


def test_short_all_ins_never_change_the_size_of_a_full_raise(game):
    hand = play(on_the_flop(game, 50, [DEEP, 150, 210, DEEP]), 100, "all in", "all in")
    assert smallest(hand) == 310


def test_a_raises_size_is_what_it_adds_to_a_short_all_in(game):
    hand = play(on_the_flop(game, 50, [DEEP, 150, DEEP, DEEP]), 100, "all in", 400)
    assert smallest(hand) == 400 + 250


def test_minimum_raise_over_a_straddle_doubles_it(game):
    assert smallest(deal(game, Blinds(1, 2, straddle=True), [DEEP] * 4)) == 8


def test_minimum_bet_is_one_big_blind_again_on_each_street(game):
    hand = call_to(play(deal(game, (50, 100), [DEEP] * 3), 5000), "flop")
    assert smallest(hand) == 100


def test_going_all_in_for_less_is_allowed_where_raising_is(game):
    hand = play(on_the_flop(game, 100, [DEEP, 140, DEEP]), 100)
    assert raises(hand) == (140, 140)
    assert pr.RaiseTo(139) not in hand.legal_actions()


def test_opponents_stacks_lower_neither_the_minimum_nor_the_maximum(game):
    assert raises(deal(game, (50, 100), [110, 101, 5000])) == (200, 5000)


@pytest.mark.parametrize(("opponent", "sizes"), [(500, None), (501, (900, DEEP))])
def test_a_raise_needs_an_opponent_who_could_put_in_more(game, opponent, sizes):
    assert raises(play(deal(game, (50, 100), [DEEP, opponent, 500]), "all in")) == sizes


def test_a_folded_opponent_does_not_make_a_raise_possible(game):
    assert raises(play(deal(game, (50, 100), [DEEP, DEEP, 500]), "all in", "fold")) is None


@pytest.mark.parametrize(
    "betting", [NoLimit(), PotLimit(), SpreadLimit(100, DEEP)], ids=["no", "pot", "spread"]
)
class TestReopening:
    def after_two_short_all_ins(self, game, betting):
        hand = on_the_flop(game, 100, [DEEP, 125, DEEP, 200, DEEP], betting=betting)
        return play(hand, 100, "all in", "call", "all in", "call")

    def test_short_all_ins_that_add_up_to_a_full_raise_reopen(self, game, betting):
        hand = self.after_two_short_all_ins(game, betting)
        assert (hand.to_act, smallest(hand)) == (0, 300)

    def test_they_do_not_reopen_for_whoever_called_between_them(self, game, betting):
        hand = play(self.after_two_short_all_ins(game, betting), "call")
        assert (hand.to_act, menu(hand)) == (2, ["fold", "call"])

    def test_a_full_raise_after_them_reopens_for_everyone(self, game, betting):
        assert smallest(play(self.after_two_short_all_ins(game, betting), 300)) == 400

    def test_a_big_blind_that_has_not_acted_may_raise_a_short_all_in(self, game, betting):
        betting = SpreadLimit(4000, DEEP) if isinstance(betting, SpreadLimit) else betting
        hand = deal(game, (2000, 4000), [DEEP, DEEP, DEEP, 7500], betting=betting)
        play(hand, "call", "all in", "fold")
        assert (hand.to_act, smallest(hand)) == (1, 11500)
        assert menu(play(hand, "call")) == ["fold", "call"]

    def test_a_short_opening_all_in_does_not_reopen_for_whoever_checked(self, game, betting):
        hand = on_the_flop(game, 100, [DEEP, 20, DEEP], betting=betting)
        assert menu(play(hand, "check", "all in", "call")) == ["fold", "call"]
        with pytest.raises(pr.IllegalAction, match="has not grown enough since this seat acted"):
            hand.act("all in")

    @pytest.mark.parametrize(("all_in", "expected"), [(199, None), (200, 300)])
    def test_exactly_a_full_raise_reopens(self, game, betting, all_in, expected):
        hand = on_the_flop(game, 100, [DEEP, all_in, DEEP], betting=betting)
        assert smallest(play(hand, 100, "all in", "call")) == expected


def test_a_street_stops_at_ten_thousand_raises():
    @dataclass(frozen=True)
    class Creep:
        def raise_range(self, spot):
            return spot.bet + 1, None

    hand = deal(variants.TEXAS_HOLDEM, (1, 2), [DEEP] * 2, betting=Creep())
    play(hand, *range(3, 10_003))
    with pytest.raises(pr.IllegalAction, match="10,000 raises a street"):
        hand.act("all in")
    assert raises(play(hand, "call")) == (1, DEEP - 10_002)


def test_all_in_over_opponents_who_could_add_nothing_comes_to_a_call(game):
    hand = play(on_the_flop(game, 100, [300, DEEP]), "all in")
    assert "raise to 600" not in hand.legal_actions()
    acted = hand.act("all in")[0]
    assert (str(acted.action), acted.amount, acted.all_in) == ("call", 300, False)


def test_all_in_is_no_call_where_the_betting_is_not_reopened(game):
    hand = play(on_the_flop(game, 100, [DEEP, 140]), 100, "all in")
    assert "all in" not in hand.legal_actions()
