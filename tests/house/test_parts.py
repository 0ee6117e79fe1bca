"""The parts of a house game: what they read, and what they refuse."""

import re
from decimal import Decimal
from fractions import Fraction

import pytest

import pokerrules as pr
from pokerrules.house import HouseGame, Paytable, Qualifier, SideBet, Street, Wager
from pokerrules.variants import ULTIMATE_HOLDEM as GAME
from tests.house.rounds import MADE, nets, play

TABLE = Paytable({"flush": 2})


@pytest.mark.parametrize(
    ("written", "odds"),
    [
        *((text, Fraction(3, 2)) for text in ("3:2", "3 to 2", "3/2", "1.5", " 3 : 2 ", "3-TO-2")),
        (Decimal("1.50"), Fraction(3, 2)),
        ("5 for 2", Fraction(3, 2)),
        ("6 for 1", 5),
        ("1,000 to 1", 1000),
        ("1 for 1", "push"),
        ("0:1", "push"),
        *((text, Fraction(3, 2)) for text in ("3-2", "3\N{EN DASH}2", "\ufeff3\xa0to\xa02")),
        *((text, 1) for text in ("even money", "Evens", "1.00")),
        ("1.125:1", Fraction(9, 8)),
        ("Push", "push"),
        ("LOSE", "lose"),
    ],
)
def test_odds_as_people_write_them(written, odds):
    assert Paytable({"flush": written}).lines == (("flush", odds),)


@pytest.mark.parametrize(
    ("written", "error"),
    [
        *(
            (text, pr.RulesError)
            for text in ("", "3:0", "1,5", "1,500", "-1", "0 for 1", "1e9", -1)
        ),
        *((zero, pr.RulesError) for zero in (0, "0", "0.0", Decimal(0), Fraction(0))),
        *(
            (dotted, pr.RulesError)
            for dotted in ("1.000:1", "2.500 for 1", "1:1.000", "1.000", Decimal("25.000"))
        ),
        *((value, TypeError) for value in (1.5, True, None, [3, 2])),
        (Decimal("NaN"), pr.RulesError),
        (Decimal("1e999999999"), pr.LimitError),
        (10**9 + 1, pr.LimitError),
    ],
)
def test_bad_odds_name_their_line(written, error):
    with pytest.raises(error, match="the flush line"):
        Paytable({"flush": written})


@pytest.mark.parametrize(
    ("phrase", "weakest", "best_below"),
    [
        ("pair", "2c 2d 3h 4s 5c", "Ac Kd Qh Js 9c"),
        ("Pair of 4s", "4c 4d 2h 3s 5c", "3c 3d Ah Ks Qc"),
        ("jacks or better", "Jc Jd 2h 3s 4c", "Tc Td Ah Ks Qc"),
        ("a pair of 10's", "Tc Td 2h 3s 4c", "9c 9d Ah Ks Qc"),
        ("ace high", "Ac 6d 4h 3s 2c", "Kc Qd Jh Ts 8c"),
        ("ace-king", "Ac Kd 4h 3s 2c", "Ac Qd Jh Ts 9c"),
        ("A-high", "Ac 6d 4h 3s 2c", "Kc Qd Jh Ts 8c"),
        ("A-K or better", "Ac Kd 4h 3s 2c", "Ac Qd Jh Ts 9c"),
        ("a pair of 4\N{RIGHT SINGLE QUOTATION MARK}s", "4c 4d 2h 3s 5c", "3c 3d Ah Ks Qc"),
        ("queen-high", "Qc 5d 4h 3s 2c", "Jc Td 9h 8s 6c"),
        ("two pair", "3c 3d 2h 2s 4c", "Ac Ad Kh Qs Jc"),
        ("aces up", "Ac Ad 2h 2s 3c", "Kc Kd Qh Qs Ac"),
        ("trips", "2c 2d 2h 3s 4c", "Ac Ad Kh Ks Qc"),
        ("three kings", "Kc Kd Kh 2s 3c", "Qc Qd Qh As Kc"),
        ("straight", "Ac 2d 3h 4s 5c", "Ac Ad Ah Ks Qc"),
        ("flush", "7c 5c 4c 3c 2c", "Ac Kd Qh Js Tc"),
        ("ace high flush", "Ac 6c 4c 3c 2c", "Kc Qc Jc Tc 8c"),
        ("full_house", "2c 2d 2h 3s 3c", "Ac Kc Qc Jc 9c"),
        ("aces full", "Ac Ad Ah 2s 2c", "Kc Kd Kh As Ac"),
        ("Four of a Kind", "2c 2d 2h 2s 3c", "Ac Ad Ah Ks Kc"),
        ("quads", "2c 2d 2h 2s 3c", "Ac Ad Ah Ks Kc"),
        ("straight flush", "Ac 2c 3c 4c 5c", "Ac Ad Ah As Kc"),
        ("royal", "Ac Kc Qc Jc Tc", "Kc Qc Jc Tc 9c"),
    ],
)
def test_a_phrase_means_this_hand_or_better(phrase, weakest, best_below):
    qualifier = Qualifier(phrase)
    assert pr.evaluate(weakest) == pr.evaluate(best_below) + 1
    assert qualifier.is_met(pr.evaluate(weakest))
    assert not qualifier.is_met(pr.evaluate(best_below))
    assert Qualifier(qualifier.hand) == qualifier


def test_the_highest_line_met_pays_in_whatever_order_it_was_written():
    table = Paytable({"pair": 9, "straight flush": 2})
    hands = "As Ks Qs Js Ts", "As Ad Ah Ac 2c", "As Kd 9h 5c 2c"
    assert [table.odds(pr.evaluate(hand)) for hand in hands] == [2, 9, "lose"]
    assert table == Paytable({"Straight_Flush": "2:1", "one pair": "10 for 1"})


def test_parts_are_frozen():
    with pytest.raises(AttributeError):
        GAME.wagers[0].limit = 1000
    lines = {"flush": 2}
    table = Paytable(lines)
    lines["flush"] = 200
    assert table == TABLE


@pytest.mark.parametrize(
    ("build", "reason"),
    [
        (lambda: Qualifier("ful house"), "did you mean 'full house'"),
        (lambda: Qualifier("three high"), "is not a hand"),
        (lambda: Paytable({}), "at least one line"),
        (lambda: Paytable({"quads": 1, "four of a kind": 2}), "repeats"),
        (lambda: Wager(" "), "not blank"),
        (lambda: Wager("a\x1b[2J"), "printable"),
        (lambda: Wager("ante", unqualified="lose"), "one of 'push', 'win', None"),
        (lambda: Wager("ante", minimum=10, limit=5), "above its limit"),
        (lambda: Street("flop", board=-1), "at least 0"),
        (lambda: Street("flop"), "deals no card and offers no choice"),
        (lambda: Street("flop", choices=["fold"]), "nobody could stay in"),
        (lambda: Street("flop", choices=["check", "check"]), "twice"),
        (lambda: Street("flop", choices=["raise to 5"]), "choices are fold, check"),
        (lambda: Street("flop", choices=["bet"]), "is not an action"),
        (lambda: GAME.replace(wagers=()), "at least one wager"),
        (lambda: GAME.replace(streets=()), "at least one street"),
        (lambda: GAME.replace(streets=GAME.streets[:1]), "five to seven cards"),
        (lambda: GAME.replace(hole_cards=3), "make 8"),
        (lambda: GAME.replace(streets=GAME.streets[:1] + GAME.streets), "more than one street"),
        (lambda: GAME.replace(play=None), "needs a play wager"),
        (lambda: GAME.replace(play=Wager("ante")), "more than one wager"),
        (lambda: GAME.replace(play=Wager("cap")), "settlements use it"),
        (lambda: GAME.replace(play=Wager("play", limit=5)), "takes no matches"),
        (lambda: GAME.replace(wagers=GAME.wagers[::-1]), "not an earlier wager"),
        (lambda: GAME.replace(deck=pr.Deck.from_ranks("KA")), "8 cards cannot deal"),
        (lambda: GAME.replace(max_bets=0), "at least 1"),
        (lambda: GAME.replace(max_payout=0), "more than 0"),
        (lambda: GAME.replace(max_payout="0.005"), "multiple of the game's unit"),
        (lambda: GAME.replace(rounding="nearest"), "one of 'down', 'up'"),
        (lambda: GAME.replace(side_bets=[SideBet("x", TABLE, street="turn")]), "x's street"),
        (lambda: GAME.replace(side_bets=[SideBet("x", TABLE, street="preflop")]), "needs five"),
        (
            lambda: GAME.replace(wagers=[Wager("a", limit=5), Wager("b", matches="a", minimum=6)]),
            "no stake fits",
        ),
        (lambda: GAME.with_paytable("bonus", TABLE), "'ante', 'blind', 'play', 'trips'"),
        (lambda: GAME.with_paytable("trips", TABLE, on="loss"), "is a side bet"),
    ],
)
def test_an_impossible_definition_is_refused_with_the_reason(build, reason):
    with pytest.raises(pr.RulesError, match=re.escape(reason)):
        build()


@pytest.mark.parametrize(
    "changes",
    [
        {"qualifier": "pair"},
        {"wagers": GAME.wagers[0]},
        {"side_bets": GAME.wagers},
        {"deck": "TJQKA"},
        {"max_payout": 100.0},
        {"max_bets": True},
        {"colour": "green"},
    ],
)
def test_a_part_of_the_wrong_type_is_a_type_error(changes):
    with pytest.raises(TypeError, match=next(iter(changes))):
        GAME.replace(**changes)


def test_a_game_of_five_hole_cards_and_no_board_plays():
    stud = HouseGame(
        hole_cards=5,
        qualifier=Qualifier("ace king"),
        wagers=[Wager("ante", unqualified="win")],
        play=Wager("raise", on_win=Paytable({"two pair": 2}, otherwise=1), unqualified="push"),
        streets=[Street("deal", choices=["fold", "bet 2x"])],
    )
    round_ = play(stud, {"ante": 5}, "9c 9d 4h 4s 2c", "Ac Kd 7h 5s 3c", None, "call")
    assert nets(round_) == {"ante": 5, "raise": 20}


def test_a_fold_paytable_reads_the_finished_hand():
    game = GAME.with_paytable("blind", TABLE, on="fold")
    round_ = play(game, {"ante": 10}, *MADE["flush"], "check", "check", "fold")
    assert nets(round_) == {"ante": -10, "blind": 20}


def test_a_game_with_no_decision_is_over_when_dealt():
    flip = HouseGame(wagers=[Wager("ante", on_tie=8)], streets=[Street("board", board=5)])
    assert play(flip, {"ante": 1}, "Qh 3d", "Qd 3c", "Kd 9h 7s 5c 2d").payoffs == (8,)
