"""The deal, the order of turns, and how streets and hands end."""

import pytest

import pokerrules as pr
from pokerrules import variants
from pokerrules.poker import TurnedUp
from tests.poker.hands import (
    DEEP,
    GAMES,
    call_to,
    check_or_call,
    deal,
    events,
    menu,
    on_the_flop,
    play,
)


def test_there_is_betting_before_the_flop_and_after_the_flop_turn_and_river(game):
    hand, turns = deal(game, (1, 2), [DEEP] * 3), []
    while not hand.is_over:
        turns.append((hand.street, len(hand.board), hand.to_act))
        check_or_call(hand)
    later = [("flop", 3), ("turn", 4), ("river", 5)]
    assert turns == [("preflop", 0, seat) for seat in (2, 0, 1)] + [
        (*street, seat) for street in later for seat in (0, 1, 2)
    ]


def test_six_royal_players_use_all_twenty_cards_with_three_burnt():
    hand = call_to(deal(variants.ROYAL_HOLDEM, (1, 2), [DEEP] * 6))
    holes = [cards for (cards,) in events(hand, pr.HoleDealt, "cards")]
    assert [len(cards) for cards in holes] == [2] * 6
    assert len(set(pr.ROYAL_DECK).difference(hand.board, *holes)) == 3


@pytest.mark.parametrize(
    ("game", "most"),
    [
        (variants.ROYAL_HOLDEM, 6),
        (variants.TEXAS_HOLDEM, 10),
        (variants.TEXAS_HOLDEM.replace(max_players=32), 22),  # (52 - 5 - 3) / 2
    ],
)
def test_royal_seats_six_and_texas_ten_by_default(game, most):
    assert len(game.deal([100] * most).seats) == game.capacity == most
    with pytest.raises(pr.RulesError, match=f"at most {most} players, not {most + 1}"):
        game.deal([100] * (most + 1))


def test_empty_seats_are_passed_over(game):
    hand = deal(game, (50, 100), [3000, None, 2000, 1000], button=0)
    legal = hand.legal_actions()
    assert (hand.small_blind_seat, hand.big_blind_seat, hand.to_act) == (2, 3, 0)
    assert (legal.to_call, legal.min_raise_to, legal.max_raise_to) == (100, 200, 3000)
    assert play(hand, "fold", "fold").payoffs == (0, 0, -50, 50)
    assert hand.stacks == (3000, None, 1950, 1050)


def test_a_dead_button_still_sets_the_order(game):
    hand = deal(game, (1, 2), [DEEP, None, DEEP, DEEP], button=1)
    assert (hand.small_blind_seat, hand.big_blind_seat, hand.to_act) == (2, 3, 0)
    assert call_to(hand, "flop").to_act == 2


def test_blinds_are_live(game):
    hand = play(deal(game, (50, 100), [DEEP] * 3), 300)
    assert hand.legal_actions().to_call == 250
    assert play(hand, "call").legal_actions().to_call == 200


def test_the_big_blind_keeps_the_option_to_raise(game):
    hand = play(deal(game, (50, 100), [1000] * 3), "call", "call")
    assert (hand.to_act, menu(hand)) == (1, ["check", "raise to 200", "raise to 1000"])


def test_nobody_raises_their_own_bet(game):
    hand = play(deal(game, (50, 100), [DEEP] * 3), 300, "call", "call")
    assert (hand.street, hand.to_act) == ("flop", 0)


def test_the_last_player_left_wins_unseen(game):
    hand = play(on_the_flop(game, 100, [DEEP] * 3), 100, "fold", "fold")
    assert (hand.payoffs, hand.folded, len(hand.board)) == ((200, -100, -100), (1, 2), 3)
    assert events(hand, pr.Shown) == []


def test_the_board_runs_out_when_at_most_one_player_can_bet_and_nothing_is_owed(game):
    hand = play(deal(game, (1, 2), [DEEP, DEEP, 50]), "all in", "fold")
    assert not hand.is_over
    assert len(play(hand, "call").board) == 5
    assert hand.is_over


def test_betting_goes_on_beside_an_all_in_while_two_can_bet(game):
    hand = play(deal(game, (1, 2), [DEEP, DEEP, 50]), "all in", "call", "call")
    assert (hand.street, hand.to_act) == ("flop", 0)
    assert play(hand, "check", "check").to_act == 0


def test_a_player_may_fold_with_nothing_to_call_but_the_menu_does_not_offer_it(game):
    hand = on_the_flop(game, 100, [DEEP] * 3)
    assert "fold" not in menu(hand)
    assert pr.Fold() in hand.legal_actions()
    assert play(hand, "fold").folded == (0,)


def test_a_player_may_not_call_nothing(game):
    with pytest.raises(pr.IllegalAction, match="there is nothing to call"):
        on_the_flop(game, 100, [DEEP] * 3).act("call")


def test_the_menu_has_no_repeats(game):
    assert menu(deal(game, (50, 100), [DEEP, DEEP, 200])) == ["fold", "call", "raise to 200"]
    assert menu(deal(game, (50, 100), [DEEP, DEEP, 100])) == ["fold", "call"]


@pytest.mark.parametrize(("stack", "action"), [(60, pr.Call()), (150, pr.RaiseTo(150))])
def test_events_record_what_an_all_in_came_to(game, stack, action):
    (acted,) = deal(game, (50, 100), [DEEP, DEEP, stack]).act(pr.AllIn())
    assert (acted.action, acted.amount, acted.all_in) == (action, stack, True)


def test_all_in_hands_are_turned_up_before_the_board_is_dealt():
    hand = deal(GAMES[0], (5, 10), [200, 500, 500], hole=["As Ah", "Ks Kh", "Qs Qh"])
    play(hand, "all in", "call")
    last_events = hand.act("fold")
    assert [type(event).__name__ for event in last_events] == [
        *("Acted", "Returned", "TurnedUp", "TurnedUp", "BoardDealt", "BoardDealt", "BoardDealt"),
        *("Shown", "Shown", "Won", "HandEnded"),
    ]
    assert [(event.seat, event.cards) for event in last_events[2:4]] == [
        (0, pr.parse_cards("As Ah")),
        (2, pr.parse_cards("Qs Qh")),
    ]


def test_no_hand_is_turned_up_while_two_can_bet_or_when_no_card_is_to_come():
    side_pot = call_to(play(deal(GAMES[0], (5, 10), [50, 500, 500]), 50))
    on_the_river = play(call_to(deal(GAMES[0], (5, 10), [200, 500]), "river"), "all in", "call")
    for hand in side_pot, on_the_river:
        assert hand.is_over
        assert events(hand, TurnedUp) == []
