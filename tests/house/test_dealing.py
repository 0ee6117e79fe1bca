"""Stakes, bankrolls and pinned cards at the start of a round."""

import re
from decimal import Decimal

import pytest

import pokerrules as pr
from pokerrules.house import Street, Wager
from pokerrules.variants import CASINO_HOLDEM, TEXAS_HOLDEM_BONUS, ULTIMATE_HOLDEM


@pytest.mark.parametrize(
    ("stakes", "error", "reason"),
    [
        ({"trips": 5}, pr.RulesError, "ante wager must be staked"),
        ({"ante": 0}, pr.RulesError, "ante wager must be staked"),
        ({"ante": -5}, pr.RulesError, "at least 0"),
        ({"ante": "500.01"}, pr.RulesError, "above ante's limit of 500"),
        ({"ante": 5, "trips": 101}, pr.RulesError, "above trips's limit of 100"),
        ({"ante": 5, "blind": 10}, pr.RulesError, "must equal the ante"),
        ({"ante": 5, "play": 10}, pr.RulesError, "'play' cannot be staked"),
        ({"ante": "0.001"}, pr.RulesError, "multiple of the game's unit, 0.01"),
        ({"ante": "ten"}, pr.RulesError, "must be a number"),
        ({"ante": Decimal("sNaN")}, pr.RulesError, "finite"),
        ({"ante": Decimal("1e-999999999")}, pr.LimitError, "digits"),
        ({"ante": 10**5000}, pr.LimitError, "at most"),
        ({"ante": 10.0}, TypeError, "not float"),
        ({"ante": True}, TypeError, "not bool"),
        (10, TypeError, "a mapping such as {'ante': 10}"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_stakes_are_refused(stakes, error, reason):
    with pytest.raises(error, match=re.escape(reason)):
        ULTIMATE_HOLDEM.deal(stakes)


def test_a_minimum_binds_only_a_side_bet_that_is_staked():
    game = CASINO_HOLDEM.replace(side_bets=[CASINO_HOLDEM.side_bets[0].replace(minimum=5)])
    assert game.deal({"ante": 1, "aa": 0}).stakes == ({"ante": 1},)
    with pytest.raises(pr.RulesError, match="below aa's minimum of 5"):
        game.deal({"ante": 1, "aa": 4})


def test_a_second_wager_that_matches_nothing_has_its_own_stake():
    game = CASINO_HOLDEM.replace(wagers=[*CASINO_HOLDEM.wagers, Wager("odds")])
    round_ = game.deal({"ante": 1, "odds": 7})
    round_.act("call")
    assert round_.stakes == ({"ante": 1, "odds": 7, "call": 2},)


@pytest.mark.parametrize("seats", [0, 7])
def test_one_to_six_seats_play(seats):
    with pytest.raises(pr.RulesError, match=f"1 to 6 seats, not {seats}"):
        ULTIMATE_HOLDEM.deal(*[{"ante": 5}] * seats)


def test_a_small_deck_seats_fewer():
    # Twelve cards: five on the board, and two each for the dealer and two seats.
    assert ULTIMATE_HOLDEM.replace(deck=pr.Deck.from_ranks("QKA")).capacity == 2


@pytest.mark.parametrize(
    ("pins", "reason"),
    [
        ({"hole": ["As Ks"], "board": "As"}, "As is used twice"),
        ({"hole": ["As Ks Qs"]}, "at most 2 cards"),
        ({"dealer": "2c"}, "2c is not in the deck"),
        ({"board": "As Ks Qs Js Ts Ah"}, "at most 5 cards"),
    ],
)
def test_bad_pins_are_refused(pins, reason):
    with pytest.raises(pr.CardError, match=reason):
        ULTIMATE_HOLDEM.replace(deck=pr.ROYAL_DECK).deal({"ante": 5}, **pins)


def test_pinned_cards_come_first_and_the_rest_are_shuffled():
    deals = [CASINO_HOLDEM.deal({"ante": 1}, hole=["As"], board="Kd", seed=n) for n in range(30)]
    assert {(str(r.view(0).hole[0]), str(r.board[0])) for r in deals} == {("As", "Kd")}
    assert len({r.board[1] for r in deals}) > 10


def test_call_is_refused_where_two_bets_are_on_offer():
    with pytest.raises(pr.IllegalAction, match="there are 2") as refusal:
        ULTIMATE_HOLDEM.deal({"ante": 5}).act("call")
    assert list(refusal.value.legal) == [pr.Check(), pr.Bet(3), pr.Bet(4)]


@pytest.mark.parametrize(
    ("game", "needed"), [(ULTIMATE_HOLDEM, 30), (CASINO_HOLDEM, 30), (TEXAS_HOLDEM_BONUS, 30)]
)
def test_a_seat_must_be_able_to_stay_in(game, needed):
    # Ante, Blind and the river's 1x; or Ante and 2x.
    assert game.deal({"ante": 10}, bankrolls=[needed]).to_act == 0
    with pytest.raises(pr.RulesError, match=f"need {needed}.00 to stay in"):
        game.deal({"ante": 10}, bankrolls=["29.99"])


@pytest.mark.parametrize(
    ("bankroll", "menu"), [(49, "check"), (50, "check, bet 3x"), (60, "check, bet 3x, bet 4x")]
)
def test_a_seat_is_offered_only_the_bets_that_it_can_pay(bankroll, menu):
    assert str(ULTIMATE_HOLDEM.deal({"ante": 10}, bankrolls=[bankroll]).legal_actions()) == menu


def test_a_bankroll_never_leaves_a_seat_without_a_choice():
    streets = [
        Street("preflop", choices=["check", "bet 1x"]),
        Street("river", board=5, choices=["bet 3x", "bet 4x"]),
    ]
    round_ = CASINO_HOLDEM.replace(streets=streets, side_bets=()).deal({"ante": 1}, bankrolls=[2])
    with pytest.raises(pr.IllegalAction, match="bankroll cannot pay to check"):
        round_.act("check")
    assert round_.act("bet 1x")[0].all_in
    assert round_.is_over
