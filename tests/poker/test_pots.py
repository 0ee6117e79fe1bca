"""Uncalled bets, side pots, odd chips, the showdown and the rake."""

import pytest

import pokerrules as pr
from pokerrules import variants
from pokerrules.poker import Blinds, Mucked, Rake, Raked, Returned, Won
from tests.poker.hands import (
    BEST_FIRST,
    BOARD,
    DEEP,
    ROYAL_BOARD,
    call_to,
    deal,
    events,
    on_the_flop,
    play,
    pots,
)


def won(hand):
    return events(hand, Won, "seat", "pot", "amount")


def showdown(hand):
    return [(e.seat, type(e) is pr.Shown) for e in hand.events if type(e) in (pr.Shown, Mucked)]


def test_an_uncalled_bet_goes_back(game):
    hand = play(deal(game, (50, 100), [DEEP] * 3), 700, "fold", "fold")
    assert (events(hand, Returned, "seat", "amount"), won(hand)) == ([(2, 600)], [(2, 0, 250)])


def test_each_all_in_level_among_the_players_still_in_makes_a_pot(game):
    hand = call_to(play(deal(game, (1, 2), [10, 30, DEEP, 30, 70, DEEP]), 100), "flop")
    assert pots(hand) == [
        (60, (0, 1, 2, 3, 4, 5)),
        (100, (1, 2, 3, 4, 5)),
        (120, (2, 4, 5)),
        (60, (2, 5)),
    ]


def test_folded_chips_stay_where_they_fell_and_make_no_pot(game):
    hand = play(deal(game, (50, 100), [DEEP, DEEP, 70, DEEP, DEEP]), "all in", 300, "call")
    assert pots(play(hand, "fold", "fold")) == [(50 + 4 * 70, (2, 3, 4)), (30 + 2 * 230, (3, 4))]


@pytest.mark.parametrize("button", range(4))
def test_odd_chips_go_one_each_starting_left_of_the_button(game, button):
    small, big, first = [(button + step) % 4 for step in (1, 2, 3)]
    hand = deal(game, (2, 3), [DEEP] * 4, button=button, board=ROYAL_BOARD)
    call_to(play(hand, "call", "call", "fold"))
    assert (hand.folded, pots(hand)[0][0]) == ((small,), 11)
    assert won(hand) == [(big, 0, 4), (first, 0, 4), (button, 0, 3)]


def test_heads_up_the_odd_chip_goes_to_the_big_blind(game):
    hand = deal(game, Blinds(1, 2, big_blind_ante=1), [DEEP] * 2, button=0, board=ROYAL_BOARD)
    assert won(call_to(hand)) == [(1, 0, 3), (0, 0, 2)]


def test_each_pot_is_split_by_itself(game):
    holes = ["Ac Kc", "Ad Kd", "Jc Jh", "Jd Js", "Qc Tc"]  # the first two have aces full
    hand = deal(game, (1, 2), [DEEP, DEEP, DEEP, 5, 5], hole=holes, board="As Ah Ks Qh Td")
    call_to(play(hand, 8))
    assert pots(hand) == [(25, (0, 1, 2, 3, 4)), (9, (0, 1, 2))]
    assert hand.payoffs == (18 - 8, 16 - 8, -8, -5, -5)


def test_a_short_all_in_raise_that_is_called_makes_a_side_pot(game):
    hand = play(deal(game, (50, 100), [3000, 7000, DEEP]), 5000, "all in", "all in", "call")
    assert pots(hand) == [(9000, (0, 1, 2)), (8000, (1, 2))]


def test_the_same_raise_with_chips_behind_is_too_small(game):
    hand = play(deal(game, (50, 100), [3000, DEEP, DEEP, DEEP]), 5000, "fold", "all in")
    with pytest.raises(pr.IllegalAction, match="raise to 7000 is below the minimum of 9900"):
        hand.act("raise to 7000")


def test_the_best_hand_wins_only_the_pots_that_it_is_in(game):
    holes = ["Ks Kc", "As Ac", "Qs Qc"]
    board = "2c 7d 9h 3s 4d" if game is variants.TEXAS_HOLDEM else "Th Td Tc Jh Jd"
    hand = deal(game, (50, 100), [2000, 1000, 3000], hole=holes, board=board)
    play(hand, "all in", "all in", "all in")
    assert events(hand, Returned, "seat", "amount") == [(2, 1000)]
    assert (won(hand), hand.stacks) == ([(1, 0, 3000), (0, 1, 2000)], (2000, 3000, 1000))


def test_a_side_pot_that_one_player_is_left_in_is_theirs_whatever_they_hold(game):
    hand = deal(game, (1, 2), [DEEP, DEEP, 10], hole=BEST_FIRST[2::-1], board=BOARD)
    play(hand, "all in", 50, "call", 100, "fold")
    assert won(hand) == [(2, 0, 30), (0, 1, 80)]


def test_the_rivers_last_aggressor_shows_first(game):
    hand = call_to(deal(game, (1, 2), [DEEP] * 4), "river")
    call_to(play(hand, "check", 10, 30))
    assert showdown(hand) == [(2, True), (3, True), (0, True), (1, True)]


def test_with_no_river_bet_the_first_player_left_of_the_button_shows_first(game):
    hand = call_to(deal(game, (1, 2), [DEEP] * 4, button=0), "turn")
    call_to(play(hand, "fold", "check", 10))
    assert showdown(hand) == [(2, True), (3, True), (0, True)]


def test_as_a_setting_a_beaten_hand_is_mucked_unseen(game):
    holes = [BEST_FIRST[place] for place in (2, 3, 0, 1)]
    hand = deal(game.replace(muck_beaten=True), (1, 2), [DEEP] * 4, hole=holes, board=BOARD)
    assert showdown(call_to(hand)) == [(0, True), (1, False), (2, True), (3, False)]
    assert hand.payoffs == (-2, -2, 6, -2)
    assert '"As"' not in hand.view(0).to_json()


def test_a_tied_hand_is_not_mucked(game):
    hand = deal(game.replace(muck_beaten=True), (1, 2), [DEEP] * 2, board=ROYAL_BOARD)
    assert showdown(call_to(hand)) == [(0, True), (1, True)]


def test_nobody_mucks_when_betting_ended_with_a_player_all_in(game):
    game = game.replace(muck_beaten=True)
    hand = deal(game, (1, 2), [DEEP, DEEP, 2], hole=BEST_FIRST[:3], board=BOARD)
    assert showdown(call_to(hand)) == [(0, True), (1, True), (2, True)]


def test_there_is_no_rake_by_default(game):
    assert sum(call_to(deal(game, (50, 100), [DEEP] * 3)).payoffs) == 0


@pytest.mark.parametrize(
    ("rake", "taken"), [(Rake(5), 15), (Rake(5, cap=10), 10), (Rake("2.5"), 7), (Rake(0), 0)]
)
def test_rake_is_a_percentage_with_a_cap_rounded_down(game, rake, taken):
    hand = deal(game.replace(rake=rake), (50, 100), [DEEP] * 3, hole=BEST_FIRST[:3], board=BOARD)
    assert call_to(hand).payoffs == (200 - taken, -100, -100)


def test_there_is_no_rake_without_a_flop(game):
    hand = deal(game.replace(rake=Rake(5)), (50, 100), [DEEP] * 3)
    assert play(hand, 1000, 3000, "fold", "fold").payoffs == (1100, -100, -1000)


def test_rake_is_never_taken_from_an_uncalled_bet(game):
    hand = on_the_flop(game.replace(rake=Rake(5)), 100, [DEEP] * 2)
    assert play(hand, 5000, "fold").payoffs == (90, -100)


def test_the_cap_is_for_the_whole_hand_and_the_main_pot_pays_first(game):
    hand = deal(game.replace(rake=Rake(10, cap=40)), (1, 2), [DEEP, DEEP, 100])
    call_to(play(hand, "all in", 200))
    assert events(hand, Raked, "pot", "amount") == [(0, 30), (1, 10)]


@pytest.mark.parametrize(("stack", "seats"), [(300, (1, 3)), (500, (1, 3)), (501, (1, 2, 3))])
def test_in_mid_street_a_seat_is_not_in_a_side_pot_that_its_stack_cannot_reach(game, stack, seats):
    hand = play(on_the_flop(game, 100, [500, DEEP, stack, DEEP]), 500, 2000)
    assert pots(hand) == [(400 + 2 * 500, (0, 1, 2, 3)), (1500, seats)]
