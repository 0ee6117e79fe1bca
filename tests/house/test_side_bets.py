"""Side bets on other cards than the seat's hand, and side bets outside the cap."""

from collections import Counter
from decimal import Decimal
from fractions import Fraction
from itertools import combinations

import pytest

import pokerrules as pr
from pokerrules import variants
from pokerrules.house import DrawsShown, HoleTable, Paytable, SideBet
from pokerrules.house.paytables import treats_suits_alike
from pokerrules.house.settlement import Outcome, settle, side_bet_rank
from tests.house.rounds import MADE, nets, play

ULTIMATE = variants.ULTIMATE_HOLDEM
FOLD = "check", "check", "fold"


def with_bet(bet, game=ULTIMATE):
    return game.replace(side_bets=[*game.side_bets, bet])


def won_after_a_fold(bet, hole, dealer, board, **options):
    stakes = {"ante": 10, bet.name: 1}
    round_ = with_bet(bet).deal(stakes, hole=[hole], dealer=dealer, board=board, **options)
    for action in FOLD:
        round_.act(action)
    return nets(round_)[bet.name]


@pytest.mark.parametrize(
    ("one", "other", "board", "odds"),
    [
        ("As Ks", "9s 8s", "Qs Js Ts 3d 2c", 7500),
        ("As Ks", "Qh Qd", "Qs Js Ts Qc 2c", 500),
        ("As Ks", "Qh Qd", "Qs Js Ts Jc 2c", 50),
        ("As Ks", "2s 3s", "Qs Js Ts 3d 2c", 30),
        ("As Ks", "Ah Kd", "Qs Js Ts 3d 2c", 20),
        ("As Ks", "Qh Qd", "Qs Js Ts 3d 2c", 9),
        ("As Ks", "Qh Jd", "Qs Js Ts 3d 2c", -1),
        ("Ac Kc", "Ah Kd", "Qs Js Ts 3d 2c", -1),  # two straights tie
    ],
)
def test_bad_beat_pays_on_either_loser(one, other, board, odds):
    assert won_after_a_fold(variants.BAD_BEAT, one, other, board) == odds
    assert won_after_a_fold(variants.BAD_BEAT, other, one, board) == odds


def test_the_hole_card_bonus_has_its_published_edge():
    bet = variants.HOLE_CARD_BONUS
    game, holes = with_bet(bet), list(combinations(pr.STANDARD_DECK.cards, 2))
    ranks = Counter()
    for hole in holes:
        dealers = (
            [each for each in holes if not set(each) & set(hole)] if hole in pr.Range("AA") else []
        )
        ranks.update(side_bet_rank(game, bet, hole, dealer, (), ()) for dealer in dealers)
        if not dealers:  # only aces care what the dealer's 1,225 holes are
            ranks[side_bet_rank(game, bet, hole, pr.parse_cards("2c 3c"), (), ())] += 1225
    won = sum(
        count * settle(game, {bet.name: 1}, Outcome("fold", True, 1, {bet.name: rank}))[bet.name]
        for rank, count in ranks.items()
    )
    assert Fraction(-won, 1326 * 1225) == Fraction(13873, 162435)  # Wizard of Odds: 8.54%


def test_the_first_line_of_a_hole_table_that_matches_pays():
    bet = SideBet("pocket", HoleTable({"AhAd": 50, "22+": 3}, otherwise="push"))
    won = [won_after_a_fold(bet, hole, None, None) for hole in ("Ad Ah", "As Ah", "As Ks")]
    assert won == [50, 3, 0]
    assert not treats_suits_alike(bet.paytable)
    assert treats_suits_alike(variants.HOLE_CARD_BONUS.paytable)


def test_a_bet_on_the_dealers_hand_leaves_a_folded_hand_hidden():
    bet = SideBet("house", Paytable({"trips": 8, "pair": 1}), reads="dealer", street="flop")
    round_ = play(with_bet(bet), {"ante": 1, "house": 2}, "As Ad", "7c 7d", "Ah 2c 9s 7h 3d", *FOLD)
    assert nets(round_)["house"] == 2  # the third seven comes after the flop
    assert pr.Shown not in map(type, round_.events)


@pytest.mark.parametrize(
    ("hand", "odds"), list(zip(MADE, [1000, 200, 50, 25, 20, 10, 5, -1], strict=False))
)
def test_the_six_card_bonus_reads_the_hole_and_four_extra_cards(hand, odds):
    hole, _, board = MADE[hand]
    assert won_after_a_fold(variants.SIX_CARD_BONUS, hole, None, None, extra=board[:11]) == odds


def test_extra_cards_come_last_and_change_no_other_card_of_a_seed():
    game, stakes = with_bet(variants.SIX_CARD_BONUS), {"ante": 10, "six card bonus": 1}
    for seed in range(20):
        plain, more = ULTIMATE.deal({"ante": 10}, seed=seed), game.deal(stakes, seed=seed)
        assert more.view(0).extra == ()
        plain.act("bet 4x")
        more.act("bet 4x")
        old, new = plain.view(0), more.view(0)
        assert (old.hole, old.dealer, old.board) == (new.hole, new.dealer, new.board)
        assert len({*new.hole, *new.dealer, *new.board, *new.extra}) == 2 + 2 + 5 + 4


def test_the_flat_aa_table():
    game = variants.CASINO_HOLDEM.with_paytable("aa", variants.FLAT_AA_TABLE)
    won = [nets(play(game, {"ante": 1, "aa": 1}, *cards, "call"))["aa"] for cards in MADE.values()]
    assert won == [25, 25, 25, 25, 25, 7, 7, 7, 7, -1, -1]


def test_a_bet_on_the_dealt_hole_is_shown_after_a_draw():
    bet = SideBet("dealt", Paytable({"pair": 2}), reads="hole")
    game, stakes = with_bet(bet, variants.JACKS_OR_BETTER), {"ante": 10, "dealt": 1}
    round_ = play(game, stakes, "2c 2d As Ks Qs Js Ts", None, None, "discard 2c 2d")
    assert nets(round_) == {"ante": 7990, "dealt": 2}
    shown = [event.holes for event in round_.view(None).events if type(event) is DrawsShown]
    assert shown == [(pr.parse_cards("2c 2d As Ks Qs"),)]


@pytest.mark.parametrize(
    ("hand", "for_one"),
    list(zip(MADE, ["200000.05", "20000", 300, 50, 40, 30, 9, 0], strict=False)),
)
def test_the_progressive_pays_for_one_outside_the_cap(hand, for_one):
    meters = {"progressive": "200000.05"}  # a tenth of it rounds down to 20,000
    assert (
        won_after_a_fold(variants.PROGRESSIVE, *MADE[hand], meters=meters) == Decimal(for_one) - 1
    )


def test_the_cap_takes_only_from_capped_wins():
    def payoff(bet):
        hole, dealer, board = MADE["royal flush"]
        round_ = with_bet(bet).deal(
            {"ante": 100, "progressive": 1},
            hole=[hole],
            dealer=dealer,
            board=board,
            meters={"progressive": 70_000},
        )
        round_.act("bet 4x")
        return round_.payoffs[0]

    # The Blind's 50,000 and the Play's 400 are already over the cap.
    assert payoff(variants.PROGRESSIVE) == 50_000 + 69_999
    assert payoff(variants.PROGRESSIVE.replace(capped=True)) == 50_000
