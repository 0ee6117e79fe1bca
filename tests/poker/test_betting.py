"""The betting structures: the sizes of raises, the cap, and when an all-in reopens the betting."""

from dataclasses import dataclass

import pytest

import pokerrules as pr
from pokerrules import variants
from pokerrules.poker import Blinds, FixedLimit, Hand, NoLimit, PotLimit, Spot, SpreadLimit
from tests.poker.hands import DEEP, HalfPotLimit, call_to, deal, menu, on_the_flop, play, raises

POT = PotLimit()
SPREAD = SpreadLimit(5, 50)
LIMIT = FixedLimit(20, 40)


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
