"""The built-in house games of hold'em, cell by cell and line by line."""

from decimal import ROUND_FLOOR, Decimal, Inexact, localcontext

import pytest

import pokerrules as pr
from pokerrules.house import Paytable
from pokerrules.variants import CASINO_HOLDEM, HEADS_UP_HOLDEM, TEXAS_HOLDEM_BONUS, ULTIMATE_HOLDEM
from tests.house.rounds import MADE, nets, play

FOLD = ("check", "check", "fold")
FLAT_AA = CASINO_HOLDEM.with_paytable("aa", Paytable({"flush": 25, "pair of aces": 7}))


@pytest.mark.parametrize(
    ("hole", "dealer", "expected"),
    [
        pytest.param("Ah Kc", "9d 3c", (10, 0, 40), id="player higher, qualified"),
        pytest.param("Ah Kc", "Qd 3c", (0, 0, 40), id="player higher, not qualified"),
        pytest.param("Qh 3d", "9d 3c", (-10, -10, -40), id="dealer higher, qualified"),
        pytest.param("Qh 3d", "Ad 3c", (0, -10, -40), id="dealer higher, not qualified"),
        pytest.param("9c 3d", "9d 3c", (0, 0, 0), id="tie, qualified"),
        pytest.param("Qh 3d", "Qd 3c", (0, 0, 0), id="tie, not qualified"),
    ],
)
def test_ultimates_result_table(hole, dealer, expected):
    round_ = play(ULTIMATE_HOLDEM, {"ante": 10}, hole, dealer, "Kd 9h 7s 5c 2d", "bet 4x")
    assert nets(round_) == dict(zip(("ante", "blind", "play"), expected, strict=True))
    assert round_.payoffs == (sum(expected),)


@pytest.mark.parametrize(
    ("hand", "blind", "trips"),
    [
        ("royal flush", 5000, 250),
        ("straight flush", 500, 200),
        ("four of a kind", 100, 150),
        ("full house", 30, 40),
        ("flush", 15, 35),
        ("straight", 10, 20),
        ("three of a kind", 0, 15),
        ("two pair", 0, -5),
        ("pair of aces", 0, -5),
        ("high card", 0, -5),
    ],
)
def test_blind_and_trips_paytables(hand, blind, trips):
    round_ = play(ULTIMATE_HOLDEM, {"ante": 10, "trips": 5}, *MADE[hand], "bet 3x")
    assert (nets(round_)["blind"], nets(round_)["trips"], nets(round_)["play"]) == (
        blind,
        trips,
        30,
    )


@pytest.mark.parametrize(
    ("actions", "stake"),
    [
        (["bet 3x"], 30),
        (["bet 4x"], 40),
        (["check", "bet 2x"], 20),
        (["check", "check", "bet 1x"], 10),
    ],
)
def test_a_seat_makes_at_most_one_play_bet(actions, stake):
    round_ = play(ULTIMATE_HOLDEM, {"ante": 10}, *MADE["two pair"], *actions)
    assert round_.is_over
    assert round_.settlement(0)["play"].stake == stake


def test_menus_and_board_by_street():
    round_ = ULTIMATE_HOLDEM.deal({"ante": 10}, seed=1)
    seen = []
    while not round_.is_over:
        seen.append((round_.street, len(round_.board), list(map(str, round_.legal_actions()))))
        round_.act(round_.legal_actions()[0])
    assert seen == [
        ("preflop", 0, ["check", "bet 3x", "bet 4x"]),
        ("flop", 3, ["check", "bet 2x"]),
        ("river", 5, ["fold", "bet 1x"]),
    ]


def test_a_pair_on_the_board_qualifies_the_dealer():
    round_ = play(ULTIMATE_HOLDEM, {"ante": 10}, "Ah Qc", "4d 3c", "9d 9h 7s Jc 2d", "bet 4x")
    assert nets(round_)["ante"] == 10


def test_a_fold_loses_ante_and_blind_though_the_dealer_does_not_qualify():
    round_ = play(ULTIMATE_HOLDEM, {"ante": 10}, *MADE["high card"], *FOLD)
    assert nets(round_) == {"ante": -10, "blind": -10}


def test_trips_is_paid_after_a_fold_unless_set_otherwise():
    stakes, cards = {"ante": 10, "trips": 5}, MADE["three of a kind"]
    assert nets(play(ULTIMATE_HOLDEM, stakes, *cards, *FOLD))["trips"] == 15
    trips = ULTIMATE_HOLDEM.side_bets[0].replace(survives_fold=False)
    strict = ULTIMATE_HOLDEM.replace(side_bets=[trips])
    assert nets(play(strict, stakes, *cards, *FOLD))["trips"] == -5


def test_trips_ignores_the_dealer():
    cards = "7h 7d", "Kh Kc", "Kd 9h 7s 5c 2d"
    round_ = play(ULTIMATE_HOLDEM, {"ante": 10, "trips": 5}, *cards, "bet 4x")
    assert nets(round_) == {"ante": -10, "blind": -10, "play": -40, "trips": 15}


def test_the_cap_takes_its_own_line_and_does_not_count_returned_stakes():
    round_ = play(ULTIMATE_HOLDEM, {"ante": 500, "trips": 100}, *MADE["royal flush"], "bet 4x")
    # The dealer does not qualify. Wins: 250,000 + 2,000 + 5,000.
    assert nets(round_) == {
        "ante": 0,
        "blind": 250_000,
        "play": 2000,
        "trips": 5000,
        "cap": -207_000,
    }
    assert round_.payoffs == (50_000,)
    assert sum(line.returned for line in round_.settlement(0).values()) == 50_000 + 3100


def capped_at(cap):
    """The limits are lifted, since a cap must cover an even-money win at each."""
    return ULTIMATE_HOLDEM.replace(
        wagers=[wager.replace(limit=None) for wager in ULTIMATE_HOLDEM.wagers],
        side_bets=[bet.replace(limit=None) for bet in ULTIMATE_HOLDEM.side_bets],
        max_payout=cap,
    )


def test_wins_are_capped_before_losses_come_off():
    game = capped_at(100)
    cards = "7h 7d", "Kh Kc", "Kd 9h 7s 5c 2d"
    round_ = play(game, {"ante": 10, "trips": 100}, *cards, "bet 4x")
    assert round_.payoffs == (100 - 60,)


def test_a_win_of_exactly_the_cap_has_no_cap_line():
    game = capped_at(55)
    assert "cap" not in nets(play(game, {"ante": 10}, *MADE["flush"], "bet 4x"))


@pytest.mark.parametrize(
    ("changes", "ante", "blind"),
    [
        ({}, 5, "7.50"),
        ({}, "0.05", "0.07"),
        ({"rounding": "up"}, "0.05", "0.08"),
        ({"rounding": "up"}, "0.06", "0.09"),
        ({"unit": 1}, 5, "7"),
        ({"unit": "0.5"}, "2.5", "3.5"),
        ({"unit": 5, "rounding": "up"}, 15, "25"),
    ],
)
def test_payouts_are_exact_to_the_unit(changes, ante, blind):
    round_ = play(ULTIMATE_HOLDEM.replace(**changes), {"ante": ante}, *MADE["flush"], "bet 4x")
    assert str(nets(round_)["blind"]) == blind


def test_the_callers_decimal_context_changes_nothing():
    with localcontext(prec=1, rounding=ROUND_FLOOR, traps=[Inexact]):
        round_ = play(ULTIMATE_HOLDEM, {"ante": Decimal("123.45")}, *MADE["flush"], "bet 4x")
        restored = type(round_).from_json(round_.to_json())
    # The Blind's 185.175 rounds down, and the Play wins 493.80.
    assert round_.payoffs == restored.payoffs == (Decimal("678.97"),)


def test_the_settlement_says_what_was_staked_what_it_paid_and_why():
    round_ = play(ULTIMATE_HOLDEM, {"ante": 10, "trips": 5}, *MADE["two pair"], "bet 4x")
    assert [(p.wager, p.stake, p.returned, p.reason) for p in round_.settlement(0).values()] == [
        ("ante", 10, 10, "the dealer does not qualify; pushes"),
        ("blind", 10, 10, "beats the dealer; less than straight pushes"),
        ("play", 40, 80, "beats the dealer; pays 1:1"),
        ("trips", 5, 0, "less than three of a kind loses"),
    ]


def test_seats_share_the_board_and_settle_apart():
    round_ = ULTIMATE_HOLDEM.deal(
        {"ante": 10},
        None,
        {"ante": 5},
        {"ante": 20},
        hole={0: "Ah Kc", 2: "Qh 3d", 3: "4h 3h"},
        dealer="9d 3c",
        board="Kd 9h 7s 5c 2d",
    )
    turns = [(0, "bet 4x"), (2, "check"), (3, "check"), (2, "bet 2x"), (3, "check"), (3, "fold")]
    for seat, action in turns:
        round_.act(action, seat=seat)
    assert round_.payoffs == (50, 0, -20, -40)
    assert [event.seat for event in round_.events if isinstance(event, pr.Shown)] == [0, 2]


def test_heads_up_holdem_bets_three_times_before_the_flop():
    assert list(HEADS_UP_HOLDEM.deal({"ante": 10}).legal_actions()) == [pr.Check(), pr.Bet(3)]


@pytest.mark.parametrize(
    ("hole", "dealer", "board", "blind"),
    [
        ("5s 6s", "Ts Js", "7s 8s 9s 2d 2c", 5000),
        ("7h 7d", "9h 9c", "7s 7c 9s 9d 2c", 500),
        ("7h 7d", "9h 9c", "7s 2h 9s Kd 2c", 100),
        ("3s 4s", "As Ks", "7s 2s 9s Kd Qc", 80),
        ("5h 6d", "Th Jc", "7s 8s 9c 2d 2c", 50),
        ("7h 7d", "9h 9c", "7s 3h 9s Kd 2c", -10),
    ],
)
def test_heads_up_holdem_pays_the_blind_on_a_bad_beat(hole, dealer, board, blind):
    round_ = play(HEADS_UP_HOLDEM, {"ante": 10}, hole, dealer, board, "bet 3x")
    assert nets(round_) == {"ante": -10, "blind": blind, "play": -30}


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
def test_casino_holdems_result_table(hole, dealer, ante, call):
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
