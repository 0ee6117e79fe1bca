"""Fixed sizes, the cap and the half-bet rule."""

import pytest

import pokerrules as pr
from pokerrules.poker import Blinds, FixedLimit, Spot
from tests.poker.hands import DEEP, call_to, deal, menu, on_the_flop, play, raises

LIMIT = FixedLimit(20, 40)


def flop(game, *stacks, betting=LIMIT):
    return on_the_flop(game, 20, stacks, betting=betting)


def test_bets_are_the_small_size_before_the_turn_and_the_big_size_from_it(game):
    hand = deal(game, (10, 20), [DEEP] * 3, betting=LIMIT)
    assert raises(hand) == (40, 40)
    for street, size in [("flop", 20), ("turn", 40), ("river", 40)]:
        assert raises(call_to(hand, street)) == (size, size)
        assert raises(play(hand, size)) == (2 * size, 2 * size)


def test_a_bet_and_three_raises_cap_a_street(game):
    hand = play(flop(game, DEEP, DEEP, DEEP), 20, 40, 60, 80)
    with pytest.raises(pr.IllegalAction, match="the betting is capped"):
        hand.act("raise to 100")


def test_the_big_blind_is_the_bet_toward_the_cap(game):
    assert raises(play(deal(game, (10, 20), [DEEP] * 3, betting=LIMIT), 40, 60, 80)) is None


def test_a_straddle_is_the_bet_in_the_big_blinds_place(game):
    hand = deal(game, Blinds(10, 20, straddle=True), [DEEP] * 4, betting=LIMIT)
    assert raises(play(hand, 60, 80, 100)) is None


@pytest.mark.parametrize("cap", [0, 1, 4])
def test_the_cap_is_a_setting(game, cap):
    hand = flop(game, DEEP, DEEP, DEEP, betting=LIMIT.replace(max_raises=cap))
    assert raises(play(hand, *range(20, 20 * cap + 21, 20))) is None


def test_there_may_be_no_cap(game):
    hand = flop(game, DEEP, DEEP, DEEP, betting=LIMIT.replace(max_raises=None))
    assert raises(play(hand, *range(20, 1000, 20))) == (1000, 1000)


@pytest.mark.parametrize(("lifted", "sizes"), [(False, None), (True, (100, 100))])
def test_lifting_the_cap_heads_up_is_a_setting_that_is_off_by_default(game, lifted, sizes):
    betting = FixedLimit(20, 40, uncapped_heads_up=True) if lifted else LIMIT
    assert raises(play(flop(game, DEEP, DEEP, betting=betting), 20, 40, 60, 80)) == sizes


def test_the_cap_is_lifted_only_on_a_street_that_began_with_two_able_to_bet(game):
    hand = flop(game, DEEP, DEEP, 10, betting=LIMIT.replace(uncapped_heads_up=True))
    assert raises(play(hand, 20, 40, "all in", 60, 80)) is None
    assert raises(play(hand, "call", 40, 80, 120, 160)) == (200, 200)


def test_the_big_blind_is_a_full_bet_whatever_the_limits(game):
    assert raises(deal(game, (5, 10), [DEEP] * 3, betting=LIMIT)) == (30, 30)


def test_an_opening_all_in_under_half_a_bet_may_be_called_or_completed(game):
    hand = play(flop(game, DEEP, 5, DEEP), "check", "all in")
    assert (hand.legal_actions().to_call, raises(hand)) == (5, (20, 20))
    assert menu(play(hand.copy(), "call")) == ["fold", "call"]
    assert raises(play(hand, 20)) == (40, 40)


def test_an_opening_all_in_of_half_a_bet_or_more_is_a_full_bet(game):
    hand = play(flop(game, DEEP, 15, DEEP), "check", "all in")
    assert raises(hand) == (35, 35)
    assert raises(play(hand, "call")) == (35, 35)


def test_an_all_in_raise_under_half_a_bet_may_be_completed_and_does_not_reopen(game):
    hand = play(flop(game, DEEP, 29, DEEP), 20, "all in")
    assert (hand.legal_actions().to_call, raises(hand)) == (29, (40, 40))
    assert menu(play(hand, "call")) == ["fold", "call"]


def test_an_all_in_raise_of_exactly_half_a_bet_reopens(game):
    assert raises(play(flop(game, DEEP, 30, DEEP), 20, "all in", "call")) == (50, 50)


@pytest.mark.parametrize(("all_in", "sizes"), [(37, None), (38, (63, 63))])
def test_half_of_an_odd_bet_is_not_rounded_down(game, all_in, sizes):
    hand = flop(game, DEEP, all_in, DEEP, betting=FixedLimit(25, 50))
    assert raises(play(hand, 25, "all in", "call")) == sizes


def test_small_all_ins_add_up_but_not_for_whoever_called_between_them(game):
    hand = play(flop(game, DEEP, 26, DEEP, 32), 20, "all in", "call", "all in")
    assert (hand.to_act, raises(hand)) == (0, (52, 52))
    assert menu(play(hand, "call")) == ["fold", "call"]


def test_an_all_in_under_half_a_bet_does_not_use_up_the_cap_but_its_completion_does(game):
    assert raises(play(flop(game, 5, DEEP, DEEP), "all in", 20, 40, 60, 80)) is None


def test_an_all_in_that_counts_as_full_uses_up_the_cap(game):
    assert raises(play(flop(game, 15, DEEP, DEEP), "all in", 35, 55, 75)) is None


def test_once_the_cap_is_reached_nobody_raises_even_all_in(game):
    hand = play(flop(game, DEEP, DEEP, DEEP, DEEP, 85), 20, 40, 60, 80)
    with pytest.raises(pr.IllegalAction, match="capped"):
        hand.act("all in")


def test_all_in_is_illegal_above_the_size_of_a_bet(game):
    with pytest.raises(pr.IllegalAction, match="all in for 21 is above the maximum of 20"):
        flop(game, 21, DEEP).act("all in")


def test_a_short_all_in_stays_short_however_long_an_uncapped_street_runs(game):
    hand = flop(game, DEEP, DEEP, 49, betting=FixedLimit(20, 40, max_raises=None))
    play(hand, 20, 40, 49)
    for total in range(60, 2000, 20):
        assert raises(hand) == (total, total)
        play(hand, total)


def test_all_in_above_the_limit_is_illegal_though_no_opponent_could_answer_it(game):
    assert "all in" not in play(flop(game, 15, DEEP), "all in").legal_actions()


def test_a_cap_that_is_far_away_does_not_make_each_turn_read_every_raise():
    class Unread(tuple):
        def __iter__(self):
            raise AssertionError("every raise was read")

    raises = Unread(range(4, 20_000, 2))
    spot = Spot(0, 2, 2, raises, 2, raises[-1], None, 0, 2)
    assert FixedLimit(2, 4, max_raises=10**6).raise_range(spot) == (20_000, 20_000)


def test_a_short_all_in_at_the_end_of_a_long_street_is_not_a_full_bet():
    spot = Spot(1, 20, 0, (*range(20, 1001, 20), 1009), 20, 1009, None, 0, 4)
    assert FixedLimit(20, 40, max_raises=None).raise_range(spot) == (1020, 1020)
