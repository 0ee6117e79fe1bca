"""The ``play`` command."""

import re
from decimal import Decimal
from random import Random

import pytest

import pokerrules as pr
from pokerrules import variants
from pokerrules.house import HouseGame, Paytable, SideBet, Street, Wager
from pokerrules.poker import Blinds, FixedLimit, PotLimit, Rake


def spots_after(run, *typed, flags=()):
    out = run("play", "ultimate-holdem", "--seed", "3", *flags, typed=typed).out
    return re.findall(r"^(ante .*)> ", out, re.MULTILINE)[-1]


@pytest.mark.parametrize(
    ("typed", "spots"),
    [
        (["5 10 25 50 100"], "ante 190, blind 190, trips 0"),
        (["Blind 25 t 5", "trips=10"], "ante 25, blind 25, trips 15"),
        (["25 trips 100", "trips 5"], "ante 25, blind 25, trips 0"),
        (["25 trips 5", "clear"], "ante 0, blind 0, trips 0"),
        (["25 trips 5", "clear ante"], "ante 0, blind 0, trips 5"),
        (["25", "10 7", "bonus 5", "trips"], "ante 25, blind 25, trips 0"),
        (["25 trips 5", "", "4"], "ante 25, blind 25, trips 5"),
        (["25 trips 5", "", "4", "10", "5"], "ante 15, blind 15, trips 5"),
    ],
)
def test_stakes_are_built_from_chips_and_stay_up(run, typed, spots):
    assert spots_after(run, *typed) == spots


def test_a_chip_past_the_maximum_clears_the_ante_and_blind(run):
    rich = "--bankroll", "5000"
    assert spots_after(run, "100 100 100 100 100", flags=rich) == "ante 500, blind 500, trips 0"
    assert spots_after(run, "100 100 100 100 100 5", flags=rich) == "ante 0, blind 0, trips 0"


def test_a_short_bankroll_limits_the_stakes_and_bets_and_can_run_out(run):
    # The seed's first deal loses. A bankroll of 30 covers Ante, Blind and 1x at 10, but no more.
    typed = ["25", "10", "", "4", "c", "c", "1"]
    out = run("play", "ultimate-holdem", "--seed", "3", "--bankroll", "30", typed=typed).out
    assert "these stakes need 75.00 to stay in the round" in out
    assert "cannot pay to bet 4x" in out
    assert out.endswith("smallest stakes.\nYou leave with 0.00 after 1 round (-30.00).\n")


def test_call_is_the_one_bet_on_offer_and_the_hint_is_the_advice(run):
    out = run("play", "casino-holdem", "--seed", "1", typed=["10", "", "h", "call"]).out
    hole, board = re.search(r"You hold (.*)\n  Flop  (.*)", out).groups()
    value = pr.advise(variants.CASINO_HOLDEM, hole=hole, board=board)[pr.Bet(times=2)]
    assert f"{float(value):+.6f}" in out
    assert "You bet 2x: 20.00" in out


def test_the_end_of_input_in_mid_round_checks_and_folds(run):
    result = run("play", "ultimate-holdem", "--seed", "3", typed=["10", ""])
    assert (result.status, result.err) == (0, "")
    assert result.out.endswith("You leave with 980.00 after 1 round (-20.00).\n")


ODD_GAMES = {
    "no decision": HouseGame(wagers=[Wager("q")], streets=[Street("all", board=5)], unit=7),
    "five cards": HouseGame(
        "[/]",
        hole_cards=5,
        wagers=[Wager("[b] (x", minimum="0.5", limit=2), Wager("high", minimum=5000)],
        play=Wager("play"),
        streets=[Street("only", choices=["bet 1x", "bet 2x"])],
        side_bets=[SideBet("21 3", Paytable({"pair": 1}), limit=1)],
    ),
}
KEYS = ["", "", "", "c", "c", "f", "1", "2", "4x", "b", "r", "r 9", "a", "?", "rules", "clear"]
KEYS += ["5", "10", "7", "0.5", "high 5000", "21 3 1", "0", ".", "\x1b[2J", "[/]", "9" * 5000]


@pytest.mark.parametrize(
    "game",
    [variants.ULTIMATE_HOLDEM, variants.TEXAS_HOLDEM_BONUS, *ODD_GAMES.values()],
    ids=["ultimate", "bonus", *ODD_GAMES],
)
def test_any_typing_at_any_house_game_leaves_the_money_right(run, game):
    pr.save_game(game, "game.toml")
    result = run("play", "game.toml", "--seed", "1", typed=Random(1).choices(KEYS, k=250))
    assert (result.status, result.err) == (0, "")
    assert "\x1b" not in result.out

    def amounts(pattern):
        found = re.findall(pattern + r" +([-+]?[\d,.]*\d)", result.out)
        return [Decimal(amount.replace(",", "")) for amount in found]

    nets = amounts("In all")
    assert len(nets) > 2
    assert amounts("Bankroll")[0] + sum(nets) == amounts("You leave with")[0]


@pytest.mark.parametrize(
    "game",
    [
        variants.ROYAL_HOLDEM.replace(betting=FixedLimit(2, 4)),
        variants.TEXAS_HOLDEM.replace(betting=PotLimit(), rake=Rake(5), muck_beaten=True),
        variants.TEXAS_HOLDEM.replace(blinds=Blinds(1, 2, ante=1, straddle=True), max_players=12),
    ],
    ids=["fixed", "pot", "twelve"],
)
def test_any_typing_at_any_poker_game_hides_the_bots_cards(run, game):
    pr.save_game(game, "game.toml")
    typed = [
        line for key in Random(2).sample(KEYS, len(KEYS)) if key != "a" for line in (key, "f", "")
    ]
    bots = str(game.capacity - 1)
    result = run("play", "game.toml", "--seed", "1", "--bots", bots, "--stack", "9000", typed=typed)
    assert (result.status, result.err) == (0, "")
    assert result.out.count("You hold") > 2
    assert " holds " not in result.out
    assert "You leave with" in result.out


def test_leaving_a_poker_hand_costs_what_is_in_the_pot(run):
    out = run("play", "royal-holdem", "--seed", "1", typed=["r 1", "hint", "c"]).out
    assert "raise to 1 is below the minimum of 4" in out
    assert "your share at a showdown" in out
    assert out.endswith("You leave with 198 after 1 hand (-2).\n")


def test_video_poker_takes_cards_to_keep_and_names_no_dealer(run):
    typed = ["5", "", "keep 2d", "keep ad ts", "", "s", "", "discard 0 1", "rules"]
    out = run("play", "jacks-or-better", "--seed", "1", typed=typed).out
    for line in ("name cards that you hold", "discard 9c 4s 3c", "You draw Js 5s 4d", "stand pat"):
        assert line in out
    assert "after 3 rounds" in out
    assert "dealer" not in out.lower()


def test_a_round_shows_the_up_card_the_extra_cards_and_the_meter(run):
    bets = [variants.PROGRESSIVE, variants.SIX_CARD_BONUS]
    pr.save_game(variants.CASINO_HOLDEM.replace(dealer_up=1, side_bets=bets), "game.toml")
    out = run("play", "game.toml", "--meter", "2500", typed=["5 prog 1 six 5", "", "f"]).out
    assert "The progressive meter shows 2,500.00" in out
    assert re.search(r"Dealer has \w\w face up.*Extra cards( \w\w){4}\n", out, re.DOTALL)


def test_a_player_draws_by_naming_cards_and_never_sees_a_bots(run):
    flags = "play", "triple-draw", "--seed", "1", "--bots", "1"
    first, *_ = re.search("You hold (.*)", run(*flags).out)[1].split()
    out = run(*flags, typed=["c", "c", "hint", "d 2", f"d {first}"]).out
    for words in ("A bot would", "name the cards", f"You discard {first}", "You draw "):
        assert words in out
    assert re.search(r"Ada (stands pat|discards \d cards?)\n", out)
    assert "Ada draws" not in out


@pytest.mark.parametrize("name", ["razz", "badugi", "crazy-pineapple", "courchevel"])
def test_any_typing_is_answered_and_leaving_ends_the_hand(run, name):
    keys = ["c", "c", "c", "r", "s", "k none", "f", "", "d", "d zz", "bring in", "complete", "?"]
    result = run("play", name, "--seed", "2", typed=Random(1).choices(keys, k=40))
    assert (result.status, result.err) == (0, "")
    assert " holds " not in result.out
    assert "You leave with" in result.out
