"""A cash table's money: buying in, topping up, leaving and the rake."""

import copy
import gc
import json
import pickle
import random
import tracemalloc

import numpy as np
import pytest

import pokerrules as pr
from pokerrules import variants
from pokerrules.poker import Rake
from pokerrules.tables import Table
from tests.tables.play import BOARD, GAME, PAIRS, check_down, fold_round, showdown, table_with


def test_the_table_has_the_result_when_the_hand_ends():
    table = Table(GAME, seats=6, button_rule="dead", seed=1)
    table.sit("ann", seat=0, stack=2000)
    table.sit("bo", seat=3, stack=2000)
    hand = table.deal()
    assert table.hand is hand
    assert table.players == ("ann", None, None, "bo", None, None)
    assert table.stacks == hand.stacks
    fold_round(hand)
    assert table.hand is None
    assert table.leave("ann") == (1995 if hand.button == 0 else 2005)


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda t: t.sit("p0", stack=500), pr.RulesError, "already has seat 0"),
        (lambda t: t.sit("x", seat=1, stack=500), pr.RulesError, "seat 1 is taken"),
        (lambda t: t.sit("x", seat=7, stack=500), pr.RulesError, "from 0 to 6"),
        (lambda t: t.sit("x", stack=399), pr.RulesError, "below the minimum of 400"),
        (lambda t: t.sit("x", stack=2001), pr.RulesError, "above the maximum of 2000"),
        (lambda t: t.sit("x", stack=500.0), TypeError, "must be an int"),
        (lambda t: t.sit("x\n", stack=500), pr.RulesError, "printable"),
        (lambda t: t.sit("\u200d\u3000", stack=500), pr.RulesError, "not blank"),
        (lambda t: t.sit(7, stack=500), TypeError, "must be a str"),
        (
            lambda t: t.top_up("p0", 1001, payment="tx-1"),
            pr.RulesError,
            "above the maximum of 2000",
        ),
        (lambda t: t.top_up("p0", 0, payment="tx-2"), pr.RulesError, "at least 1"),
        (lambda t: t.leave("x"), pr.RulesError, "'x' is not at this table"),
        (lambda t: t.sit_in("p0", post="yes"), TypeError, "must be a bool"),
        (lambda t: t.act("p0", "fold", turn=t.turn), pr.IllegalAction, "no hand is in play"),
        (lambda t: t.deal(hole=["As Ks", "As Qs"]), pr.CardError, "used twice"),
    ],
)
def test_a_refused_call_names_its_cause_and_changes_nothing(call, error, cause):
    table = table_with([0, 1], min_buy_in=400, max_buy_in=2000, button=None)
    before = table.to_json()
    with pytest.raises(error, match=cause):
        call(table)
    assert table.to_json() == before


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"seats": 7}, "at most 6 seats"),
        ({"seats": 1}, "at least 2"),
        ({"button_rule": "forward"}, "'moving', 'dead'"),
        ({"min_buy_in": 10, "max_buy_in": 9}, "at least 10"),
    ],
)
def test_an_impossible_table_is_refused(options, cause):
    with pytest.raises(pr.RulesError, match=cause):
        Table(variants.ROYAL_HOLDEM, **options)


def test_players_take_the_lowest_free_seat_until_the_table_is_full():
    table = table_with([1], seats=3)
    assert [table.sit(name, stack=1) for name in "ab"] == [0, 2]
    with pytest.raises(pr.RulesError, match="full"):
        table.sit("c", stack=1)


@pytest.mark.parametrize(
    "name", ["山田\u3000太郎", "علی\u200cقلی", "👩\u200d💻", 'O\'Neil\xa0"Jr"']
)
def test_a_name_in_any_script_is_kept_as_it_was_given(name):
    table = table_with([0])
    table.sit(name, stack=1000)
    table.deal()
    assert Table.from_json(table.to_json()).view(name).seat == 1


def test_top_ups_come_between_hands():
    table = table_with([0, 1])
    hand = table.deal()
    with pytest.raises(pr.RulesError, match="until the hand is over"):
        table.top_up("p0", 100, payment="tx-3")
    with pytest.raises(pr.RulesError, match="still in play"):
        table.deal()
    fold_round(hand)
    table.top_up("p0", 100, payment="tx-4")
    assert table.deal().events[0].stacks[:2] == (1095, 1005)


def test_a_busted_player_keeps_the_seat_and_must_buy_in_again():
    table = table_with([0, 1], min_buy_in=400)
    showdown(table, ["p0", "p1"])
    assert (table.status_of("p1"), table.can_deal) == ("sitting out", False)
    with pytest.raises(pr.RulesError, match="below the minimum"):
        table.top_up("p1", 399, payment="tx-5")
    table.top_up("p1", 400, payment="tx-6")
    assert table.can_deal


def test_timing_out_checks_if_that_is_free_and_otherwise_folds():
    table = table_with([0, 1, 2])
    hand = table.deal()
    with pytest.raises(pr.IllegalAction, match="seat 0's turn"):
        table.time_out("p1", turn=table.turn)
    assert table.time_out("p0", turn=table.turn)[0].action == pr.Fold()
    table.act("p1", "call", turn=table.turn)
    assert table.time_out("p2", turn=table.turn)[0].action == pr.Check()
    assert hand.street == "flop"


def test_a_leaver_checks_while_that_is_free_and_then_folds():
    table = table_with([0, 1, 2])
    hand = table.deal()
    assert table.leave("p2") == 990
    assert (table.status_of("p2"), table.stacks[2]) == ("leaving", 0)
    with pytest.raises(pr.RulesError, match="already left"):
        table.leave("p2")
    hand.act("call")
    assert [event.action for event in hand.act("call")[:2]] == [pr.Call(), pr.Check()]
    assert hand.act("raise to 10")[1].action == pr.Fold()
    fold_round(hand)
    assert (table.players[2], table.owed) == (None, {})


def test_the_table_and_its_views_agree_on_a_leavers_stack():
    table = table_with([0, 1, 2], seats=3)
    table.deal().act("raise to 500")
    before = table.view("p1")
    assert table.leave("p0") == 500
    assert table.stacks == (0, 995, 990)
    for view in (table.view("p0"), table.view(None), pickle.loads(pickle.dumps(table.view("p1")))):
        assert view.stacks == tuple(json.loads(view.to_json())["stacks"]) == (0, 995, 990)
    assert before.stacks == (500, 995, 990)
    assert table.view("p1") != before


def test_an_array_is_no_button_rule():
    with pytest.raises(TypeError, match="button_rule must be a str, not ndarray"):
        Table(GAME, button_rule=np.array(["moving", "dead"]))


def test_an_all_in_leaver_collects_their_winnings_and_their_uncalled_bet():
    table = table_with([0, 1])
    table.top_up("p0", 500, payment="tx-7")
    hand = table.deal(hole=PAIRS[:2], board=BOARD)
    hand.act("all in")
    assert table.leave("p0") == table.collect("p0") == 0
    hand.act("call")
    assert table.owed == {"p0": 2500}
    assert [table.collect("p0"), table.collect("p0")] == [2500, 0]


def test_a_leaver_who_ends_the_hand_is_paid_at_once():
    table = table_with([0, 1])
    table.deal(hole=PAIRS[1::-1], board=BOARD).act("call")
    assert table.leave("p0") == 990
    assert table.leave("p1") == 1010  # they check it down
    assert (table.hand, table.owed) == (None, {})


def test_the_rake_is_what_the_players_lost():
    table = table_with([0, 1, 2], game=GAME.replace(rake=Rake(10, cap=25)))
    check_down(table.deal())
    assert table.rake == 3  # of three big blinds
    showdown(table, ["p0", "p1"])
    assert table.rake == 28
    assert sum(table.leave(f"p{seat}") for seat in range(3)) == 3000 - 28


def test_blinds_that_put_everyone_all_in_settle_the_hand_as_it_is_dealt():
    table = table_with([0, 1], stack=3)
    assert table.deal(hole=PAIRS[:2], board=BOARD).is_over
    assert (table.hand, table.stacks[:2]) == (None, (6, 0))


def test_a_copy_of_the_hand_never_touches_the_table():
    table = table_with([0, 1])
    hand = table.deal()
    before = table.to_json()
    twins = [hand.copy(), copy.deepcopy(hand), pickle.loads(pickle.dumps(hand))]
    twins += [table.view("p0").sample(), copy.copy(table).hand, Table.from_json(before).hand]
    for twin in twins:
        fold_round(twin)
    assert table.to_json() == before
    fold_round(hand)
    assert table.stacks[:2] == (995, 1005)


def test_whoever_takes_a_seat_does_not_see_its_last_players_cards():
    table = table_with([0, 1])
    assert table.view("p0") is None
    fold_round(table.deal(hole=PAIRS[:2]))
    table.leave("p0")
    table.sit("new", seat=0, stack=1000)
    assert table.view("new").hole == table.view(None).hole == ()
    assert table.view("p0").hole == pr.parse_cards(PAIRS[0])


def test_a_tables_memory_and_snapshot_do_not_grow_with_its_hands():
    table = table_with(range(6), stack=10**6, saved_events=0)

    def after(hands):
        for number in range(hands):
            fold_round(table.deal())
            table.sit(f"v{number:04}", stack=table.leave(table.players[0]))
        gc.collect()
        return tracemalloc.get_traced_memory()[0], len(table.to_json())

    tracemalloc.start()
    try:
        (memory, size), (later_memory, later_size) = after(60), after(1200)
    finally:
        tracemalloc.stop()
    assert later_memory - memory < 1200  # under a byte a hand
    assert later_size - size < 30  # counters gain digits


def test_a_newcomer_may_have_to_wait_for_the_big_blind_or_post_it():
    table = table_with([0, 1, 2], newcomers="post or wait")
    fold_round(table.deal())
    table.sit("waits", stack=1000, seat=5)
    table.sit("posts", stack=1000, seat=6)
    table.sit("due", stack=1000, seat=3)
    table.sit_in("posts", post=True)
    table = pr.from_json(table.to_json())
    assert table.status_of("waits") == "waiting"
    hand = table.deal()
    assert (hand.seats, hand.big_blind_seat) == ((0, 1, 2, 3, 6), 3)
    assert (hand.bets[6], hand.stacks[6]) == (10, 990)


@pytest.mark.parametrize("rule", ["moving", "dead"])
@pytest.mark.parametrize("post", [False, True])
def test_leaving_and_sitting_again_buys_no_free_hand(rule, post):
    rng = random.Random(1)
    table = table_with([0, 2, 4], button_rule=rule, newcomers="post or wait")
    fold_round(table.deal())
    hands = 0
    for _ in range(40):
        free = [seat for seat, player in enumerate(table.players) if player is None]
        seat = table.sit("dodger", stack=1000, seat=rng.choice(free))
        table.sit_in("dodger", post=post)
        hand = table.deal()
        if seat in hand.seats:
            hands += 1
            assert hand.bets[seat] == 10
        fold_round(hand)
        table.leave("dodger")
    assert hands > 5


@pytest.mark.parametrize("rule", ["moving", "dead"])
def test_leaving_before_each_blind_and_sitting_again_gets_no_free_hand(rule):
    table, hands = table_with([0, 1, 2, 3, 4, 5], button_rule=rule), 0
    for _ in range(60):
        coming = table.overview()
        if 3 in (coming.next_small_blind, coming.next_big_blind):
            chips = table.leave("p3")
            fold_round(table.deal())
            table.sit("p3", seat=3, stack=chips)
        else:
            hands += 3 in fold_round(table.deal()).seats
    assert hands == 1  # the table's first hand, before the blinds reached the seat
