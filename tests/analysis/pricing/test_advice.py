"""How advise finds the decision, and BestPlay at the table."""

import pickle
import random
from fractions import Fraction

import pytest

import pokerrules as pr
from pokerrules._native.walk import _small_table
from pokerrules.house import HoleTable, HouseGame, SideBet, Street, Wager
from pokerrules.variants import CASINO_HOLDEM, TEXAS_HOLDEM_BONUS, ULTIMATE_HOLDEM

ROYAL = {"hole": "As Ks", "board": "Qs Js Ts"}
TWO_SIZES = TEXAS_HOLDEM_BONUS.replace(
    streets=(Street("preflop", choices=("bet 1x", "bet 2x")), *TEXAS_HOLDEM_BONUS.streets[1:])
)


def test_values_count_every_stake_in_antes():
    """A royal flush cannot lose or tie. Only the Ante's win depends on the dealer."""
    cards = {"hole": "As Ks", "board": "Qs Js Ts 2c 2d"}
    advice = pr.advise(ULTIMATE_HOLDEM, **cards, stakes={"ante": 10, "trips": 5})
    assert advice == {pr.Bet(times=1): 1 + 500 + 1 + 25, pr.Fold(): -2 + 25}
    capped = pr.advise(ULTIMATE_HOLDEM, **cards, stakes={"ante": 500})
    assert capped[pr.Bet(times=1)] == Fraction(50_000, 500)


def test_a_fold_forfeits_the_aa_bonus():
    advice = pr.advise(CASINO_HOLDEM, **ROYAL, stakes={"ante": 2, "aa": 1})
    assert advice[pr.Fold()] == Fraction(-3, 2)
    assert advice[pr.Bet(times=2)] == pr.advise(CASINO_HOLDEM, **ROYAL)[pr.Bet(times=2)] + 50


def test_earlier_actions_default_to_checks_and_forced_bets():
    turn = {"hole": "As Ks", "board": "Qs Js Ts 2c"}
    assert pr.advise(TEXAS_HOLDEM_BONUS, **turn) == {pr.Bet(times=1): 4, pr.Check(): 3}
    raised = pr.advise(TEXAS_HOLDEM_BONUS, **turn, actions=["bet 2x", pr.Bet(times=1)])
    assert raised == {pr.Bet(times=1): 5, pr.Check(): 4}


def test_a_view_gives_the_same_advice_as_its_cards_and_stakes():
    stakes = {"ante": 15, "trips": 5}
    round_ = ULTIMATE_HOLDEM.deal({"ante": 500}, None, stakes, seed=3)
    for action in ("bet 4x", "check"):
        round_.act(action)
    view = round_.view(2, since=99)
    expected = pr.advise(ULTIMATE_HOLDEM, hole=view.hole, board=view.board, stakes=stakes)
    assert pr.advise(view) == expected


def test_a_short_bankroll_is_advised_only_what_it_can_pay():
    game = ULTIMATE_HOLDEM.replace(deck=pr.Deck.from_ranks("89TJQKA"))
    view = game.deal({"ante": 10}, bankrolls=[55], hole=["As Ah"]).view(0)
    assert list(pr.advise(view)) == [pr.Bet(times=3), pr.Check()]
    assert pr.BestPlay(game)(view, None) == pr.Bet(times=3)


@pytest.mark.parametrize(
    ("game", "options", "error", "words"),
    [
        (ULTIMATE_HOLDEM, {"hole": "As"}, pr.CardError, "2 cards, not 1"),
        (ULTIMATE_HOLDEM, {"hole": "As Ks", "board": "As 2c 3c"}, pr.CardError, "As"),
        (ULTIMATE_HOLDEM.replace(deck=pr.ROYAL_DECK), {"hole": "As 2s"}, pr.CardError, "2s"),
        (ULTIMATE_HOLDEM, {"hole": "As Ks", "board": "2c 3c 4c 5c"}, pr.RulesError, "0 or 3 or 5"),
        (CASINO_HOLDEM, {"hole": "As Ks"}, pr.RulesError, "only on 3"),
        (ULTIMATE_HOLDEM, {**ROYAL, "actions": ["bet 4x"]}, pr.RulesError, "nothing more"),
        (ULTIMATE_HOLDEM, {**ROYAL, "actions": []}, pr.RulesError, "0 cards, not 3"),
        (ULTIMATE_HOLDEM, {**ROYAL, "actions": ["bet 2x"]}, pr.IllegalAction, "not on offer"),
        (ULTIMATE_HOLDEM, {**ROYAL, "actions": "check"}, TypeError, "list"),
        (TWO_SIZES, ROYAL, pr.RulesError, "give actions="),
        (TWO_SIZES.replace(max_bets=1), {**ROYAL, "actions": ["bet 1x"]}, pr.RulesError, "nothing"),
        (TEXAS_HOLDEM_BONUS.replace(max_bets=1), ROYAL, pr.RulesError, "nothing more"),
        (ULTIMATE_HOLDEM, {}, TypeError, "hole="),
        ("ultimate-holdem", ROYAL, TypeError, "HouseGame"),
    ],
)
def test_a_decision_that_does_not_exist_is_refused(game, options, error, words):
    with pytest.raises(error, match=words):
        pr.advise(game, **options)


def test_only_the_seat_to_act_is_advised():
    round_ = CASINO_HOLDEM.deal({"ante": 1}, {"ante": 1}, seed=1)
    for view in (round_.view(1), round_.view(None)):
        with pytest.raises(pr.RulesError, match="to act"):
            pr.advise(view)
    with pytest.raises(TypeError, match="alone"):
        pr.advise(round_.view(0), stakes={"ante": 2})


def test_best_play_follows_the_advice_through_whole_rounds():
    game = ULTIMATE_HOLDEM.replace(deck=pr.Deck.from_ranks("3579JKA"))
    policy, preflop = pickle.loads(pickle.dumps(pr.BestPlay(game))), pr.analyze(game).preflop
    rng, made = random.Random(1), set()
    for seed in range(200):
        round_ = game.deal({"ante": 10}, seed=seed)
        low, high = sorted(round_.view(0).hole)
        suits = "" if low.rank == high.rank else "s" if low.suit == high.suit else "o"
        values = preflop[str(high)[0] + str(low)[0] + suits]
        assert policy(round_.view(0), rng) == next(iter(values))
        assert pr.advise(round_.view(0)) == values
        while not round_.is_over:
            action = policy(round_.view(0), rng)
            assert action == next(iter(pr.advise(round_.view(0))))
            round_.act(action)
            made.add(str(action))
    assert made == {"check", "fold", "bet 1x", "bet 2x", "bet 4x"}


def test_best_play_refuses_another_game():
    with pytest.raises(pr.RulesError, match="other rules"):
        pr.BestPlay(ULTIMATE_HOLDEM)(CASINO_HOLDEM.deal({"ante": 1}).view(0), None)


def test_a_hole_table_is_valued_when_the_deck_has_too_few_cards_left_for_a_dealer():
    game = HouseGame(
        deck=pr.Deck.from_ranks("KA"),
        dealer_cards=0,
        wagers=[Wager("ante")],
        play=Wager("play"),
        streets=[Street("river", board=5, choices=("fold", "bet 1x"))],
        side_bets=[SideBet("pocket", HoleTable({"AA": 9}))],
    )
    stakes = {"ante": 1, "pocket": 1}
    advice = pr.advise(game, hole="As Ah", board="Ad Ac Ks Kh Kd", stakes=stakes)
    assert advice == {pr.Bet(times=1): 1 + 1 + 9, pr.Fold(): -1 + 9}


def test_advice_on_several_games_in_turn_makes_each_table_once():
    """Every piece of advice has a stake of its own, and so a walker of its own."""
    games = pr.variants.JACKS_OR_BETTER, pr.variants.DEUCES_WILD, pr.variants.JOKER_POKER
    _small_table.cache_clear()
    answers = [
        [pr.advise(game, hole="As Ks 2d 7h 7c", stakes={"ante": ante}) for game in games]
        for ante in range(1, 9)
    ]
    assert answers == answers[:1] * 8
    assert _small_table.cache_info().misses == 3
