"""What is refused, in which words, and that a refusal changes nothing."""

import json
from decimal import Decimal

import numpy as np
import pytest

import pokerrules as pr
from pokerrules import variants
from pokerrules.poker import Blinds, FixedLimit, Hand, NoLimit, PotLimit, Rake, SpreadLimit
from tests.poker.hands import DEEP, deal, play

TEXAS = variants.TEXAS_HOLDEM
TAKES_CHIPS = {
    "stack": lambda chips: TEXAS.deal([chips, 100]),
    "live post": lambda chips: TEXAS.deal([100] * 3, live_posts={0: chips}),
    "dead post": lambda chips: TEXAS.deal([100] * 3, dead_posts={0: chips}),
    "raise": pr.RaiseTo,
    "small blind": lambda chips: Blinds(chips, 100),
    "big blind": lambda chips: Blinds(0, chips),
    "ante": lambda chips: Blinds(1, 2, ante=chips),
    "big-blind ante": lambda chips: Blinds(1, 2, big_blind_ante=chips),
    "small bet": lambda chips: FixedLimit(chips, 100),
    "big bet": lambda chips: FixedLimit(1, chips),
    "max_raises": lambda chips: FixedLimit(1, 2, max_raises=chips),
    "minimum": lambda chips: SpreadLimit(chips, 100),
    "maximum": lambda chips: SpreadLimit(1, chips),
    "cap": lambda chips: Rake(5, cap=chips),
}


@pytest.mark.parametrize("name", TAKES_CHIPS)
class TestAmounts:
    def test_floats_nan_booleans_and_text_are_type_errors(self, name):
        for value in [2.0, 1.5, float("nan"), float("inf"), True, np.True_, "2", Decimal(2)]:
            with pytest.raises(TypeError, match=f"{name} must be an int"):
                TAKES_CHIPS[name](value)

    def test_a_negative_amount_is_refused(self, name):
        with pytest.raises(pr.RulesError, match=f"{name} must be at least"):
            TAKES_CHIPS[name](-1)

    def test_an_amount_past_the_limit_is_refused(self, name):
        with pytest.raises(pr.LimitError, match=f"{name} must be at most"):
            TAKES_CHIPS[name](10**5000)


def test_numpy_integers_become_plain_ones():
    hand = TEXAS.deal(np.array([100, 100], dtype=np.int8), button=np.int64(1))
    play(hand, pr.RaiseTo(np.uint8(100)), "call")
    assert sum(hand.stacks) == 200
    assert {type(chips) for chips in hand.stacks + hand.payoffs} == {int}


@pytest.mark.parametrize(
    ("build", "error", "words"),
    [
        (lambda: Blinds(3, 2), pr.RulesError, "small blind, 3, is above the big blind, 2"),
        (lambda: Blinds(0, 0), pr.RulesError, "big blind must be at least 1"),
        (lambda: FixedLimit(40, 20), pr.RulesError, "big bet must be at least 40"),
        (lambda: SpreadLimit(50, 5), pr.RulesError, "maximum must be at least 50"),
        (lambda: Rake(101), pr.RulesError, "at most 100"),
        (lambda: Rake(2.5), TypeError, "not float"),
        (lambda: Rake(Decimal("NaN")), pr.RulesError, "finite"),
        (lambda: TEXAS.replace(betting=NoLimit), TypeError, "an instance of"),
        (lambda: TEXAS.replace(betting="pot-limit"), TypeError, "raise_range"),
        (lambda: TEXAS.replace(blinds=(1, 2)), TypeError, "blinds must be a Blinds"),
        (lambda: TEXAS.replace(max_players=1), pr.RulesError, "at least 2"),
        (lambda: TEXAS.replace(deck=pr.Deck.from_ranks("KA")), pr.RulesError, "too few"),
    ],
)
def test_an_impossible_definition_is_refused_with_the_reason(build, error, words):
    with pytest.raises(error, match=words):
        build()


@pytest.mark.parametrize(
    ("stacks", "options", "error", "words"),
    [
        ([100], {}, pr.RulesError, "at least two players, not 1"),
        ([100, None], {}, pr.RulesError, "at least two players, not 1"),
        ([100, 0], {}, pr.RulesError, "a stack must be at least 1"),
        ({0: 100, 1: 100}, {}, TypeError, "a list or a tuple"),
        ([100] * 3, {"button": 3}, pr.RulesError, "seat from 0 to 2"),
        ([100] * 3, {"button": -1}, pr.RulesError, "seat from 0 to 2"),
        ([100] * 3, {"button": True}, TypeError, "not bool"),
        ([100, None, 100], {"button": 1}, pr.RulesError, "heads-up"),
        ([100] * 2, {"small_blind": False}, pr.RulesError, "heads-up"),
        ([100] * 2, {"hole": ["As Ks", "As Qs"]}, pr.CardError, "As is used twice"),
        ([100] * 2, {"hole": ["As Ks"], "board": "Ks"}, pr.CardError, "Ks is used twice"),
        ([100] * 2, {"hole": ["As Ks Qs"]}, pr.CardError, "at most 2 cards"),
        ([100] * 2, {"board": "As Ks Qs Js Ts Ah"}, pr.CardError, "at most 5 cards"),
        ([100, None, 100], {"hole": {1: "As Ks"}}, pr.RulesError, "seat 1 is empty"),
        ([100, None, 100], {"dead_posts": {1: 1}}, pr.RulesError, "seat 1 is empty"),
        ([100] * 3, {"live_posts": {2: 2}}, pr.RulesError, "seat 2 has a blind"),
        ([100] * 3, {"live_posts": {0: 3}}, pr.RulesError, "above the big blind"),
        ([100] * 3, {"live_posts": [2, 0, 0]}, TypeError, "a mapping"),
    ],
)
def test_an_impossible_deal_is_refused_with_the_reason(game, stacks, options, error, words):
    with pytest.raises(error, match=words):
        game.deal(stacks, **options)


def test_a_pinned_card_must_be_in_the_deck():
    with pytest.raises(pr.CardError, match="9s is not in the deck"):
        variants.ROYAL_HOLDEM.deal([100, 100], board="9s")


@pytest.mark.parametrize(
    ("action", "words"),
    [
        ("raise to 150", "raise to 150 is below the minimum of 200"),
        ("raise to 100", "raise to 100 is below the minimum of 200"),
        ("raise to 351", "raise to 351 is above the maximum of 350"),
        ("all in", "all in for 1000000 is above the maximum of 350"),
        ("check", "cannot check with 100 to call"),
        ("bet 4x", "bet 4x is for house games"),
    ],
)
def test_an_illegal_action_says_what_was_legal_and_changes_nothing(game, action, words):
    hand = deal(game, (50, 100), [DEEP] * 3, betting=PotLimit())
    before = hand.to_json()
    with pytest.raises(pr.IllegalAction) as refusal:
        hand.act(action)
    assert str(refusal.value) == f"{words} (legal: fold, call 100, raise to 200..350)"
    assert refusal.value.legal == hand.legal_actions()
    assert hand.to_json() == before


def test_nobody_acts_out_of_turn_or_after_the_end(game):
    hand = deal(game, (1, 2), [DEEP] * 2)
    with pytest.raises(pr.IllegalAction, match="seat 1's turn, not seat 0's"):
        hand.act("fold", seat=0)
    with pytest.raises(pr.IllegalAction, match="nobody is to act"):
        play(hand, "fold", "fold")


@pytest.mark.parametrize(
    "change",
    [
        {"button": 0},
        {"big_blind_seat": 2},
        {"small_blind_seat": None},
        {"posts": [{"seat": 0, "kind": "big blind", "amount": 1}]},
    ],
)
def test_a_snapshot_whose_blinds_do_not_follow_from_its_game_is_refused(change):
    saved = json.loads(deal(TEXAS, (1, 2), [100] * 3).to_json())
    saved["lineup"] |= change
    if "posts" in change:
        saved["stacks"] = [99, 100, 100]
    with pytest.raises(pr.FormatError, match="forced bets do not follow"):
        Hand.from_json(json.dumps(saved))


@pytest.mark.parametrize(
    ("field", "value", "words"),
    [
        ("holes", [["As", "Ks"]], "do not match its seats"),
        ("holes", [["As", "Ks"], ["Qs"]], "some of its cards or stacks are missing"),
        ("holes", [["As", "Ks", "Qs"], []], "too many cards"),
        ("board", ["2c", "3c", "4c"], "some of its cards or stacks are missing"),
    ],
)
def test_a_snapshot_with_the_wrong_number_of_cards_is_refused(field, value, words):
    hand = TEXAS.deal([9, 9], hole=["As Ks", "Qs Js"], board="2c 3c 4c 5c 6c")
    with pytest.raises(pr.FormatError, match=words):
        Hand.from_json(json.dumps(json.loads(hand.to_json()) | {field: value}))
