"""What a history's fields and actions mean, and how its faults are reported."""

import decimal
import pickle
from decimal import Decimal

import pokerkit
import pytest

import pokerrules as pr
from pokerrules import phh
from pokerrules.poker import Blinds, Raked
from tests.histories.phh_texts import HIDDEN, HOLES, PREFLOP, TO_THE_RIVER, history, joined, record
from tests.poker.hands import events, pots, raises

HEADS_UP = {"antes": [0, 0], "blinds_or_straddles": [1, 2], "starting_stacks": [100, 60]}
ALL_IN = [*HOLES, "p3 f", "p1 cbr 100", "p2 cc"]
RUN_OUT = ["d db 3h8cJs", "d db 4d", "d db 9s"]


def test_a_hand_replays_to_its_stacks_in_the_players_order():
    verdict = record(finishing_stacks=[116, 84, 100]).check()
    assert (verdict.status, verdict.reason, verdict.hand.stacks) == ("finished", "", (116, 84, 100))


def test_a_mismatch_with_finishing_stacks_names_the_player_and_both_amounts():
    verdict = record(finishing_stacks=[117, 84, 100]).check()
    assert verdict.status == "mismatch"
    assert verdict.reason == "hand 1 (line 1): p1 ends with 116, but finishing_stacks has 117"


def test_what_only_the_winner_lacks_is_rake():
    raked = record(finishing_stacks=[114.4, 84, 100], winnings=[30.4, 0, 0], seats=[2, 3, 1])
    hand = raked.check().hand  # 5% of the pot of 32 is 1.60
    assert (raked.check().status, hand.stacks) == ("finished", (11440, 8400, 10000))
    assert events(hand, Raked, "amount") == [(160,)]
    assert raked.replay(original_seats=True).stacks == (10000, 11440, 8400)
    assert phh.loads(phh.dumps(hand))[0].replay().stacks == hand.stacks


def test_each_pot_pays_the_rake_that_its_winner_lacks():
    # p1 wins the main pot of 3 * 20, and p2 the side pot of 2 * 80.
    actions = [*HOLES, "p3 cbr 100", "p1 cc", "p2 cc", *RUN_OUT]
    hand = record(actions, starting_stacks=[20, 100, 100], finishing_stacks=[57, 159, 0]).replay()
    assert events(hand, Raked, "pot", "amount") == [(0, 3), (1, 1)]


@pytest.mark.parametrize("stacks", [[115, 85, 100], [116, 83, 100], [114, 85, 100], [90, 84, 100]])
def test_a_loser_who_differs_or_the_loss_of_most_of_a_pot_is_not_rake(stacks):
    assert record(finishing_stacks=stacks).check().status == "mismatch"


def test_heads_up_the_blinds_and_antes_are_reversed_but_the_stacks_are_not():
    hand = record([], **HEADS_UP | {"antes": [0, 5]}).replay()
    assert (hand.stacks, hand.button, hand.to_act) == ((100 - 2 - 5, 60 - 1), 1, 1)


@pytest.mark.parametrize(
    ("blinds", "bets", "first", "smallest"),
    [
        pytest.param([1, 2, 4, 0], (1, 2, 4, 0), 3, 8, id="straddle"),
        pytest.param([1, 2, 4, 8], (1, 2, 4, 8), 0, 16, id="two straddles"),
        pytest.param([1, 2, 0, 4], (1, 2, 0, 4), 0, 8, id="button straddle"),
        pytest.param([1, 2, 0, -2], (1, 2, 0, 2), 2, 4, id="live post"),
        pytest.param([2, 0, 0, 0], (2, 0, 0, 0), 1, 4, id="no small blind"),
        pytest.param([0, 2, 0, 0], (0, 2, 0, 0), 2, 4, id="one blind"),
        pytest.param([0, 0, 0, 0], (0, 0, 0, 0), 0, 2, id="antes alone"),
    ],
)
def test_the_blinds_array_says_who_posts_and_who_opens(blinds, bets, first, smallest):
    hand = record([], blinds_or_straddles=blinds, antes=[1] * 4, starting_stacks=[99] * 4).replay()
    assert (hand.bets, hand.to_act, raises(hand)[0]) == (bets, first, smallest)


@pytest.mark.parametrize(("trimming", "main_pot"), [("true", 9), ("false", 13), (None, 13)])
def test_antes_are_dead_money_unless_they_are_trimmed(trimming, main_pot):
    fields = {"antes": [5] * 3, "starting_stacks": [99, 99, 3], "ante_trimming_status": trimming}
    assert pots(record([], **fields).replay())[0] == (main_pot, (0, 1, 2))


def test_a_lone_ante_of_the_big_blind_is_paid_after_the_blind():
    assert record([], antes=[0, 2, 0], starting_stacks=[99, 3, 99]).replay().bets == (1, 2, 0)


def test_what_the_big_blind_antes_above_the_others_is_a_big_blind_ante():
    hand = record(["p3 f", "p1 cbr 9", "p2 f"], antes=[1, 5, 1]).replay()
    assert hand.payoffs == (8, -7, -1)
    assert hand.game.blinds == Blinds(1, 2, ante=1, big_blind_ante=4)


@pytest.mark.parametrize("trimming", ["true", "false"])
@pytest.mark.parametrize("antes", [[0, 5, 0], [1, 5, 1], [0, 0, 5], [3, 5, 0]])
def test_uneven_antes_come_to_what_pokerkit_makes_of_them(antes, trimming):
    actions = [*TO_THE_RIVER, "p1 sm AsAd", "p2 sm KsKd"]
    text = history(actions, antes=antes, ante_trimming_status=trimming)
    *_, theirs = pokerkit.HandHistory.loads(text)
    assert list(phh.loads(text)[0].replay().stacks) == theirs.stacks


def test_an_extra_blind_below_the_big_blind_does_not_change_who_opens():
    fields = {"blinds_or_straddles": [1, 2, 0, 1], "antes": [0] * 4, "starting_stacks": [99] * 4}
    hand = record([], **fields).replay()
    assert (hand.bets, hand.to_act, hand.game.blinds) == ((1, 2, 0, 1), 2, Blinds(1, 2))


def test_a_history_may_raise_a_straddle_by_min_bet_since_rule_books_differ():
    assert raises(record(["p1 cbr 6"], blinds_or_straddles=[1, 2, 4]).replay()) == (8, 100)
    too_small = record(["p1 cbr 5"], blinds_or_straddles=[1, 2, 4])
    assert "below the minimum of 6" in too_small.check().reason


def test_min_bet_is_the_smallest_bet_even_if_it_is_not_the_big_blind():
    assert raises(record([*PREFLOP, "d db 3h8cJs"], min_bet=1).replay()) == (1, 94)


@pytest.mark.parametrize("min_bet", [1, 2, 5])
def test_min_bet_is_the_smallest_bet_in_pot_limit_too(min_bet):
    actions = ["p3 cc", "p1 cc", "p2 cc", "d db 3h8cJs"]
    hand = record(actions, variant="'PO'", min_bet=min_bet).replay()
    assert (hand.stacks, raises(hand)) == ((98, 98, 98), (min_bet, 6))
    assert phh.loads(phh.dumps(hand))[0].fields["min_bet"] == min_bet


@pytest.mark.parametrize(
    "noisy", [0.44000000000000006, 0.43999999999999995, 1000 - 999.56, 0.44 + 1e-16]
)
def test_a_floats_rounding_error_is_not_money(noisy):
    cents = record(
        [f"p3 cbr {noisy}", "p1 f", "p2 f"],
        blinds_or_straddles=[0.1, 0.1 + 0.2 - 0.1, 0],
        min_bet=0.2,
        starting_stacks=[1000, 1000, noisy],
        finishing_stacks=[999.9, 999.8, noisy + 0.1 + 0.2],
        winnings=[0.1 + 0.2 - 0.3, 0, 0.5],
    )
    assert (cents.unit, cents.check().reason) == (Decimal("0.01"), "")
    assert cents.replay().stacks == (99990, 99980, 74)


def test_a_raise_that_nobody_could_answer_is_a_call():
    actions = [*HOLES, "p3 cbr 30", "p1 cbr 60", "p2 f", *RUN_OUT]
    assert record(actions, starting_stacks=[99, 20, 30]).replay().stacks == (131, 18, 0)


def test_a_fixed_limit_history_has_no_cap():
    actions = [f"p{3 - turn % 2 * 2} cbr {4 + 2 * turn}" for turn in range(8)]
    actions.insert(2, "p2 f")
    hand = record(actions, variant="'FT'", small_bet=2, big_bet=4).replay()
    assert raises(hand) == (20, 20)


def test_cents_stay_exact_whatever_the_decimal_context():
    with decimal.localcontext(prec=2, traps=[decimal.Inexact, decimal.Rounded]):
        cents = record(
            ["p3 cbr 0.30", "p1 f", "p2 f"],
            blinds_or_straddles="[0.05, 0.1, 0]",
            min_bet="0.10",
            starting_stacks="[1234567.89, 0.7, 19.99]",
            finishing_stacks="[1234567.84, 0.6, 20.14]",
        )
        assert (cents.unit, cents.check().status) == (Decimal("0.01"), "finished")
        assert cents.replay().stacks == (123456784, 60, 2014)


@pytest.mark.parametrize(
    ("stack", "unit"),
    [("100", "1"), ("100.0", "1"), ("1e2", "1"), ("100.00", "0.01"), ("99.125", "0.001")],
)
def test_the_unit_is_a_chip_or_a_cent_or_finer_if_need_be(stack, unit):
    assert str(record(starting_stacks=f"[{stack}, 100, 100]").unit) == unit


def test_an_unknown_stack_reads_as_none_and_its_payoff_is_known():
    hand = record(starting_stacks="[inf, 100, inf]").replay()
    assert (hand.stacks, hand.payoffs) == ((None, 84, None), (16, -16, 0))


def test_unknown_cards_do_not_matter_without_a_showdown():
    hand = record([*HIDDEN[:6], "d db ??Ah??", "p1 cbr 5", "p2 f"]).replay()
    assert (hand.payoffs, hand.board) == ((6, -6, 0), pr.parse_cards("Ah"))


@pytest.mark.parametrize(
    ("shows", "payoffs"),
    [
        (["p1 sm 7h2h", "p2 sm KsKd"], (-16, 16, 0)),
        (["p1 sm 7h2h", "p2 sm"], (16, -16, 0)),
        (["p1 sm", "p2 sm ????"], (-16, 16, 0)),
        (["p1 sm ????", "p2 sm Ks??", "p2 sm ??Kd", "p1 sm AsAd"], (16, -16, 0)),
        (["p1 sm", "p2 sm"], (-16, 16, 0)),
    ],
)
def test_the_recorded_shows_and_mucks_decide_the_pot(shows, payoffs):
    assert record(HIDDEN + shows).replay().payoffs == payoffs


def test_a_mucked_winner_loses_and_a_dash_shows_what_was_dealt():
    hand = record([*TO_THE_RIVER, "p1 sm", "p2 sm -"]).replay()
    assert hand.payoffs == (-16, 16, 0)
    assert events(hand, pr.Shown, "seat", "cards") == [(1, pr.parse_cards("KsKd"))]


@pytest.mark.parametrize(
    "actions",
    [
        HIDDEN,
        [*HIDDEN, "p1 sm AsAd", "p2 sm ????"],
        [*HIDDEN, "p1 sm AsAd", "p2 sm Ks??"],
        [*ALL_IN, *RUN_OUT[:2], "d db ??"],
    ],
)
def test_a_showdown_that_needs_an_unknown_card_is_undecided(actions):
    verdict = record(actions).check()
    assert (verdict.status, verdict.hand.is_over, verdict.hand.to_act) == ("undecided", False, None)
    with pytest.raises(pr.RulesError, match="not over"):
        _ = verdict.hand.payoffs


@pytest.mark.parametrize("length", range(len(TO_THE_RIVER)))
def test_a_record_that_stops_early_is_unfinished(length):
    verdict = record(TO_THE_RIVER[:length]).check()
    assert (verdict.status, verdict.hand.is_over) == ("unfinished", False)


def test_an_all_in_is_unfinished_until_the_board_is_out():
    shown = [*ALL_IN, "p1 sm AsAd", "p2 sm KsKd"]
    assert record(shown + RUN_OUT[:2]).check().status == "unfinished"
    assert record([*shown, *RUN_OUT, "p1 sm -"]).replay().stacks == (200, 0, 100)


def test_an_unfinished_hand_can_be_played_on_from_a_sample():
    hand = record(PREFLOP).replay().view(0).sample(seed=1)
    assert (hand.street, hand.to_act, hand.view(0).hole) == ("flop", 0, pr.parse_cards("AsAd"))


def test_the_last_player_with_chips_may_be_listed_as_checking():
    actions = [*HOLES, "p3 cc", "p1 f", "p2 cc", *RUN_OUT]
    assert record(actions, starting_stacks=[9, 9, 2]).replay().stacks == (8, 12, 0)


def test_comments_spacing_and_empty_actions_change_nothing():
    actions = ["", "# a note", *(f" {a.replace(' ', '   ')} #why" for a in TO_THE_RIVER)]
    assert record(actions).replay().secret_events == record().replay().secret_events


@pytest.mark.parametrize(
    ("actions", "rule"),
    [
        (["p3 cbr 3"], "raise to 3 is below the minimum of 4"),
        (["p3 cbr 0"], "raise to 0 is below the minimum of 4"),
        (["p3 cbr 101"], "raise to 101 is above the maximum of 100"),
        (["p1 cc"], "it is not p1's turn: p3 is to act"),
        (["p3 f", "p1 f", "p2 cc"], "the hand is over"),
        (["p3 f", "p1 f", "d db 3h8cJs"], "the hand is over"),
        (["p3 f", "p1 cc", "d db 3h8cJs"], "no card can be dealt: p2 is to act"),
        ([*PREFLOP, "p1 cc"], "the flop comes next"),
        ([*PREFLOP, "p1 sm -"], "nobody shows or mucks yet"),
        ([*PREFLOP, "d db 3h8c"], "the flop has 3 of the cards, not 2"),
        (["p3 f", "d dh p1 AsAd"], "hole cards come before everything else"),
        (["d dh p1 AsAdAh"], "dealt 2 cards, and no more"),
        ([*TO_THE_RIVER, "d db 2c"], "the board is already complete"),
        ([*TO_THE_RIVER, "p1 cc"], "the betting is over"),
        ([*TO_THE_RIVER, "p1 sm AsAh"], "not the cards that p1 was dealt"),
        ([*TO_THE_RIVER, "p1 sm", "p1 sm -"], "p1 has already mucked"),
    ],
)
def test_an_illegal_history_names_the_hand_the_action_and_the_rule(actions, rule):
    before, illegal, after = phh.loads(joined(history(), history(actions), history()))
    with pytest.raises(pr.IllegalAction, match=rule) as refusal:
        illegal.replay()
    assert str(refusal.value).startswith(f"hand 2 (line 9): action {len(actions)}, {actions[-1]!r}")
    assert illegal.check() == phh.Verdict("illegal", str(refusal.value), None)
    assert before.replay().is_over
    assert after.replay().is_over


def test_a_refusal_in_cents_says_what_a_chip_is():
    reason = record(["p3 cbr 2.50"]).check().reason
    assert "raise to 250 is below the minimum of 400" in reason
    assert reason.endswith("in chips of 0.01")


@pytest.mark.parametrize("code", ["PO/8", "X", "_other"])
def test_a_game_that_we_lack_is_named_as_such(code):
    lacking = record(["p1 pb"], variant=repr(code), blinds_or_straddles=None)
    assert lacking.check().status == "unsupported"
    with pytest.raises(pr.RulesError, match=f"{code}.* is not supported"):
        lacking.replay()


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"variant": None}, "the field variant is missing"),
        ({"min_bet": None}, "the field min_bet is missing"),
        ({"actions": "'p3 f'"}, "actions must be an array"),
        ({"actions": [3]}, "action 1 must be text"),
        ({"actions": ["p3 raises"]}, "action 1, 'p3 raises': this is not an action"),
        ({"actions": ["p4 f"]}, "'p4' is not one of the players p1 to p3"),
        ({"actions": ["p3 cbr 1,000"]}, "'1,000' is not an amount"),
        ({"actions": ["p3 cbr nan"]}, "'nan' is not an amount"),
        ({"actions": ["d dh p1 AsXx"]}, "'Xx' in 'AsXx' is not a card"),
        ({"actions": [*PREFLOP, "d db As8cJs"]}, "action 7, 'd db As8cJs': As is dealt twice"),
        ({"actions": [*HIDDEN, "p1 sm 9sAd"]}, "9s is dealt twice"),
        ({"players": ["Ann", "Bo"]}, "players must be an array of 3 entries"),
        ({"players": "'Ann'"}, "players must be an array of 3 entries"),
        ({"seats": [1, 2]}, "seats must be an array of 3 entries"),
        ({"winnings": [0, 0, 0, 32]}, "winnings must be an array of 3 entries"),
        ({"antes": [0, 0]}, "antes must be an array of 3 numbers"),
        ({"antes": "[0, true, 0]"}, "each of antes must be a number"),
        ({"antes": [0, -1, 0]}, "each of antes must be at least 0"),
        ({"min_bet": "nan"}, "min_bet must be a finite number"),
        ({"starting_stacks": "[-inf, 1, 1]"}, "must be a finite number"),
        ({"starting_stacks": [0, 9, 9]}, "a stack must be at least 1"),
        ({"starting_stacks": [9]}, "an array of 2 to 32 numbers"),
        ({"blinds_or_straddles": [2, 1, 0]}, "the small blind, 2, is above the big blind, 1"),
        ({"ante_trimming_status": "'no'"}, "must be true or false"),
    ],
)
def test_a_malformed_hand_is_a_format_error_that_names_the_cause(fields, cause):
    malformed = record(**fields)
    assert malformed.check().status == "unreadable"
    with pytest.raises(pr.FormatError, match=rf"^hand 1 \(line 1\): .*{cause}"):
        malformed.replay()


def test_players_can_be_put_back_in_their_seats():
    hand = record(seats=[5, 6, 2], seat_count=7).replay(original_seats=True)
    assert (hand.stacks, hand.button) == ((None, 100, None, None, 116, 84, None), 1)


@pytest.mark.parametrize("seats", [None, [1, 3, 2], [1, 1, 2], [0, 1, 2], ["a", 1, 2]])
def test_impossible_seats_matter_only_if_they_are_asked_for(seats):
    assert record(seats=seats).replay().is_over
    with pytest.raises(pr.FormatError, match="seats"):
        record(seats=seats).replay(original_seats=True)


def test_a_record_gives_its_other_fields_and_never_changes():
    named = record(players=["Ann", "Bo", "Cy"])
    named.fields["actions"].clear()
    assert named.fields["players"] == ["Ann", "Bo", "Cy"]
    verdict = pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(named)).check()))
    assert verdict.hand.stacks == (116, 84, 100)


SPLIT = [
    *("d dh p1 ????", "d dh p2 2c3c", "d dh p3 2d3d", "p3 cc", "p1 f", "p2 cc", "d db AsKsQs"),
    *("p2 cc", "p3 cc", "d db Js", "p2 cc", "p3 cc", "d db Ts", "p2 cc", "p3 cc"),
]


@pytest.mark.parametrize(
    ("unit", "payoffs"), [(None, (-5, 3, 2)), ("0.01", (-500, 250, 250)), ("2.5", (-2, 1, 1))]
)
def test_a_given_unit_decides_how_finely_a_pot_is_split(tmp_path, unit, payoffs):
    path = tmp_path / "hand.phh"
    path.write_text(history(SPLIT, blinds_or_straddles=[5, 10, 0], min_bet=10))
    assert phh.load(path, unit=unit)[0].replay().payoffs == payoffs


@pytest.mark.parametrize(
    ("fields", "payoffs"),
    [
        ({"finishing_stacks": "[99, 100.50, 100.50]"}, (-100, 50, 50)),
        ({"winnings": [0, 2.5, 2.5]}, (-100, 50, 50)),
        ({"currency": "'USD'"}, (-100, 50, 50)),
        ({"currency_symbol": "'$'", "winnings": [0, 0, 0]}, (-100, 50, 50)),
        ({"currency": "'USD'", "finishing_stacks": [99, 101, 100]}, (-1, 1, 0)),
        ({"currency": "'JPY'"}, (-1, 1, 0)),
    ],
)
def test_the_results_or_else_the_currency_say_how_finely_a_pot_of_5_is_split(fields, payoffs):
    verdict = record(SPLIT, **fields).check()
    assert (verdict.status, verdict.hand.payoffs) == ("finished", payoffs)


def test_an_amount_finer_than_the_given_unit_spoils_only_its_own_hand():
    finer, whole = phh.loads(joined(history(["p3 cbr 4.50"]), history()), unit=1)
    assert "4.50 is not a whole number of chips of 1" in finer.check().reason
    assert whole.check().status == "finished"


@pytest.mark.parametrize(("unit", "error"), [(0, pr.RulesError), (0.01, TypeError)])
def test_a_bad_unit_is_refused_at_once(unit, error):
    with pytest.raises(error, match="unit must be"):
        phh.loads("", unit=unit)


@pytest.mark.parametrize(
    ("winnings", "fault"),
    [
        ([0, 0, 32], "p3 collects nothing, but winnings has 32"),
        ([31, 0, 0.5], "p3 collects nothing, but winnings has 0.5"),
        ([0, 32, 0], "p2 collects nothing, but winnings has 32"),
        ([33, 0, 0], "p1 collects 32, but winnings has 33"),
    ],
)
def test_winnings_that_pay_a_folder_a_loser_or_too_much_are_a_mismatch(winnings, fault):
    verdict = record(winnings=winnings).check()
    assert (verdict.status, verdict.reason) == ("mismatch", f"hand 1 (line 1): {fault}")


@pytest.mark.parametrize("winnings", [[32, 0, 0], [30.4, 0, 0], [0, 0, 0], [16, -16, 0], []])
def test_winnings_that_are_right_raked_zero_or_missing_are_no_fault(winnings):
    assert record(winnings=winnings).check().status == "finished"


@pytest.mark.parametrize(("won", "status"), [(5, "finished"), (13, "finished"), (14, "mismatch")])
def test_winnings_may_count_an_uncalled_bet(won, status):
    assert record(["p3 cbr 10", "p1 f", "p2 f"], winnings=[0, 0, won]).check().status == status


def test_a_result_may_cut_an_odd_chip_in_thirds():
    third = "50.16666666666666666666666667"
    fields = {"starting_stacks": "[34.16, 50, 50]", "finishing_stacks": f"[{third}, 34, 50]"}
    assert record(**fields).check().status == "finished"
    assert "p1 collects 32.00, but" in record(winnings=f"[{third}, 0, 0]").check().reason


def test_a_raise_may_have_an_exponent_as_python_prints_decimals():
    assert record(["p3 cbr 1E+1"]).replay().bets == (1, 2, 10)


@pytest.mark.parametrize("min_bet", [5, 10])
@pytest.mark.parametrize(
    ("blinds", "ante", "stacks"),
    [
        ([5, 3, 0], 0, [99, 3, 99]),
        ([5, 3, 0], 1, [99, 4, 99]),
        ([5, 3], 0, [3, 99]),
        ([5, 3, 10, 0], 0, [99, 3, 99, 99]),
        ([1, 2, 8, 0, 4], 0, [99] * 5),
        ([1, 2, 8, 4], 0, [99] * 4),
        ([1, 2, 4, 0, 4], 0, [99] * 5),
        ([1, 2, 8, 8, 4, 0], 0, [99] * 6),
    ],
)
def test_pokerkits_short_blinds_and_uneven_straddles_replay(blinds, ante, stacks, min_bet):
    automations = set(pokerkit.Automation) - {pokerkit.Automation.HOLE_DEALING}
    automations -= {pokerkit.Automation.BOARD_DEALING, pokerkit.Automation.CARD_BURNING}
    game = pokerkit.NoLimitTexasHoldem(tuple(automations), True, ante, blinds, min_bet)
    state = game(stacks, len(stacks))
    for hole in ["AsAd", "KsKd", "QsQd", "7c2d", "7h2h", "7s2s"][: len(stacks)]:
        state.deal_hole(hole)
    for cards in ["3h8cJs", "4d", "9s", None]:
        while state.actor_index is not None:
            state.check_or_call()
        if cards:
            state.burn_card("??")
            state.deal_board(cards)
    theirs = pokerkit.HandHistory.from_game_state(game, state)
    hand = phh.loads(theirs.dumps())[0].replay()
    assert (hand.is_over, list(hand.stacks)) == (True, state.stacks)
    assert phh.loads(phh.dumps(hand))[0].replay().secret_events == hand.secret_events


@pytest.mark.parametrize(("actions", "to_act"), [([], 3), (["p4 f"], 4), (["p1 f"], 1)])
def test_action_opens_after_the_largest_straddle_or_if_recorded_the_last(actions, to_act):
    fields = {"antes": [0] * 5, "starting_stacks": [99] * 5}
    assert record(actions, blinds_or_straddles=[1, 2, 8, 0, 4], **fields).replay().to_act == to_act
