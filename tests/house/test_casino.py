"""Casino Hold'em and Texas Hold'em Bonus, cell by cell and line by line."""

import pytest

import pokerrules as pr
from pokerrules.house import Paytable
from pokerrules.variants import CASINO_HOLDEM, TEXAS_HOLDEM_BONUS
from tests.house.rounds import MADE, nets, play

FLAT_AA = CASINO_HOLDEM.with_paytable("aa", Paytable({"flush": 25, "pair of aces": 7}))


@pytest.mark.parametrize(
    ("hole", "dealer", "ante", "call"),
    [
        pytest.param("Ah Kc", "Qd 3c", 10, 0, id="not qualified, player higher"),
        pytest.param("Qh 3d", "Ad 3c", 10, 0, id="not qualified, dealer higher"),
        pytest.param("Qh 3d", "Qd 3c", 10, 0, id="not qualified, tie"),
        pytest.param("Ah Kc", "9d 3c", 10, 20, id="qualified, player higher"),
        pytest.param("Qh 3d", "9d 3c", -10, -20, id="qualified, dealer higher"),
        pytest.param("9c 3d", "9d 3c", 0, 0, id="qualified, tie"),
    ],
)
def test_result_table(hole, dealer, ante, call):
    round_ = play(CASINO_HOLDEM, {"ante": 10}, hole, dealer, "Kd 9h 7s 5c 2d", "call")
    assert nets(round_) == {"ante": ante, "call": call}


@pytest.mark.parametrize(
    ("hand", "ante", "bonus", "flat"),
    [
        ("royal flush", 100, 100, 25),
        ("straight flush", 20, 50, 25),
        ("four of a kind", 10, 40, 25),
        ("full house", 3, 30, 25),
        ("flush", 2, 20, 25),
        ("straight", 1, 7, 7),
        ("three of a kind", 1, 7, 7),
        ("two pair", 1, 7, 7),
        ("pair of aces", 1, 7, 7),
        ("pair of kings", 1, -1, -1),
        ("high card", 1, -1, -1),
    ],
)
def test_ante_and_aa_bonus_paytables(hand, ante, bonus, flat):
    stakes = {"ante": 1, "aa": 1}
    paid = nets(play(CASINO_HOLDEM, stakes, *MADE[hand], "call"))
    assert (paid["ante"], paid["aa"]) == (ante, bonus)
    assert nets(play(FLAT_AA, stakes, *MADE[hand], "call"))["aa"] == flat


@pytest.mark.parametrize(
    ("dealer", "call"), [("3c 3d", 0), ("4c 4d", 20), ("3c 2h", 20), ("Ac Qd", 0)]
)
def test_the_dealer_qualifies_with_fours_or_any_two_pair(dealer, call):
    board = "Kd 9h 7s 3h 2d" if dealer == "3c 2h" else "Kd 9h 7s Jh 2d"
    assert nets(play(CASINO_HOLDEM, {"ante": 10}, "Kh Kc", dealer, board, "call"))["call"] == call


def test_a_pair_of_threes_pays_the_ante_and_returns_the_call():
    round_ = play(CASINO_HOLDEM, {"ante": 10}, "9h 8h", "3c 3d", "9c 5d 2s Kd Jc", pr.Call())
    assert [(line.net, line.returned) for line in round_.settlement(0).values()] == [
        (10, 20),
        (0, 20),
    ]


def test_aa_bonus_reads_only_the_hole_and_the_flop():
    round_ = play(CASINO_HOLDEM, {"ante": 1, "aa": 1}, "Ah 8h", "3c 3d", "9c 5d 2s Ad Ac", "call")
    assert nets(round_)["aa"] == -1


def test_a_fold_forfeits_aa_bonus_unless_set_otherwise():
    stakes, cards = {"ante": 10, "aa": 5}, MADE["pair of aces"]
    assert nets(play(CASINO_HOLDEM, stakes, *cards, "fold")) == {"ante": -10, "aa": -5}
    kind = CASINO_HOLDEM.replace(side_bets=[CASINO_HOLDEM.side_bets[0].replace(survives_fold=True)])
    assert nets(play(kind, stakes, *cards, "fold")) == {"ante": -10, "aa": 35}


def test_call_means_the_one_bet_on_offer():
    round_ = CASINO_HOLDEM.deal({"ante": 10})
    assert len(round_.board) == 3
    assert "call" in round_.legal_actions()
    acted = round_.act("call")[0]
    assert (acted.action, acted.amount) == (pr.Bet(times=2), 20)


@pytest.mark.parametrize(
    ("cards", "actions", "expected"),
    [
        (MADE["straight"], ["fold"], {"ante": -10}),
        (MADE["straight"], ["bet 2x", "bet 1x", "bet 1x"], {"ante": 10, "play": 40}),
        (MADE["royal flush"], ["bet 2x", "check", "check"], {"ante": 10, "play": 20}),
        (MADE["three of a kind"], ["bet 2x", "check", "bet 1x"], {"ante": 0, "play": 30}),
        (("Qh 3d", "Ad 3c", "Kd 9h 7s 5c 2d"), ["call"] * 3, {"ante": -10, "play": -40}),
        (("Qh 3d", "Qd 3c", "Kd 9h 7s 5c 2d"), ["call"] * 3, {"ante": 0, "play": 0}),
    ],
)
def test_texas_holdem_bonus(cards, actions, expected):
    assert nets(play(TEXAS_HOLDEM_BONUS, {"ante": 10}, *cards, *actions)) == expected
