"""The games that are not hold'em, settled by hand. The Ante is 10 throughout."""

from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest

import pokerrules as pr
from pokerrules import variants
from pokerrules.house import DealerDealt
from pokerrules.house.settlement import Outcome, settle
from pokerrules.reports.house_rules import paytables
from pokerrules.reports.rules import sections
from pokerrules.variants import (
    CARIBBEAN_STUD,
    CRAZY_4_POKER,
    FOUR_CARD_POKER,
    JACKS_OR_BETTER,
    LET_IT_RIDE,
    MISSISSIPPI_STUD,
    THREE_CARD_POKER,
)
from tests.house.rounds import nets, play

ANTE = {"ante": 10}
# From a royal flush down to two pair.
FIVE_CARDS = [
    *("As Ks Qs Js Ts", "9s Ks Qs Js Ts", "Qs Qh Qd Qc 2s", "Qs Qh Qd 2h 2s"),
    *("As 2s Qs Js Ts", "Ah Ks Qs Js Ts", "Qs Qh Qd Ts 2s", "Qs Qh Td Ts 2s"),
]


def paying(odds, *lesser):
    return [*zip(FIVE_CARDS, odds, strict=True), *lesser]


@pytest.mark.parametrize(
    ("hole", "dealer", "expected"),
    [
        ("Kh 5d 2c", "Qs 3d 2h", {"ante": 10, "play": 10}),
        ("4h 5d 2c", "Js Td 8h", {"ante": 10, "play": 0}),  # jack high does not qualify
        ("Qh 3c 2c", "Qs 3d 2h", {"ante": 0, "play": 0}),
        ("Ah 2d 3c", "Ks Qs 9s", {"ante": 10, "ante bonus": 10, "play": 10}),  # beats a flush
        ("Ah 2d 3c", "2s 3s 4d", {"ante": -10, "ante bonus": 10, "play": -10}),
        ("7h 7d 7c", "2s 3s 4s", {"ante": -10, "ante bonus": 40, "play": -10}),
        ("5h 6h 7h", "2s 3s 9d", {"ante": 10, "ante bonus": 50, "play": 0}),
    ],
)
def test_three_card_poker(hole, dealer, expected):
    assert nets(play(THREE_CARD_POKER, ANTE, hole, dealer, None, "bet 1x")) == expected


def test_a_fold_forfeits_the_bonus_and_pair_plus_but_not_the_six_card_bonus():
    stakes = {"ante": 10, "pair plus": 5, "six card bonus": 2}
    cards = "7h 7d 7c", "2s 2d 4s", None
    # Sevens full of twos pays 25 to 1, and three of a kind 30 to 1.
    assert nets(play(THREE_CARD_POKER, stakes, *cards, "fold")) == {
        "ante": -10,
        "pair plus": -5,
        "six card bonus": 50,
    }
    played = play(THREE_CARD_POKER, stakes, *cards, "call")
    assert played.payoffs == (10 + 40 + 10 + 150 + 50,)
    assert played.settlement(0)["ante bonus"].stake == 0


def test_pair_plus_has_its_published_edge():
    ranks = Counter(map(THREE_CARD_POKER.hand.rank, combinations(pr.STANDARD_DECK.cards, 3)))
    won = sum(
        count * settle(THREE_CARD_POKER, {"pair plus": 1}, outcome)["pair plus"]
        for rank, count in ranks.items()
        for outcome in [Outcome("loss", True, rank, {"pair plus": rank})]
    )
    assert Fraction(-won, 22100) == Fraction(512, 22100)  # Wizard of Odds: 2.32%


@pytest.mark.parametrize(
    ("hole", "odds"), paying([100, 50, 20, 7, 5, 4, 3, 2], ("Qs Qh 9d Ts 2s", 1))
)
def test_caribbean_stud_pays_the_bet_by_hand(hole, odds):
    round_ = play(CARIBBEAN_STUD, ANTE, hole, "Ac Kc 4d 3d 2d", None, "bet 2x")
    assert nets(round_) == {"ante": 10, "play": 20 * odds}


def test_caribbean_stud_needs_ace_king_and_shows_one_card():
    round_ = play(CARIBBEAN_STUD, ANTE, FIVE_CARDS[0], "Qd Ac Jd Td 9d", None)
    view = round_.view(None)
    assert view.dealer == (pr.Card("Qd"),)
    assert [event.cards for event in view.events if type(event) is DealerDealt] == [view.dealer]
    assert {view.sample(seed=seed).view(0).dealer for seed in range(5)} == {view.dealer}
    round_.act("call")
    assert nets(round_) == {"ante": 10, "play": 0}


@pytest.mark.parametrize(
    ("hole", "dealer", "expected"),
    [
        ("Ah Kd 9c 7s 2h", "Ad Kh 9s 7c 3d 4s", {"ante": 10, "play": 30}),  # the seat wins a tie
        ("Ah Kd 9c 6s 2h", "Ad Kh 9s 7c 3d 4s", {"ante": -10, "play": -30}),
        ("2h 2d 2c 2s 9h", "Ad Kd Qd Jd 3c 4s", {"ante": 10, "ante bonus": 250, "play": 30}),
        ("Ah 2h 3h 4h 9c", "5d 5c 5s 5h Kc Qs", {"ante": -10, "ante bonus": 200, "play": -30}),
        ("2h 2d 2c 8s 8h", "Ad Kd 9d 7d 3c 4s", {"ante": 10, "ante bonus": 20, "play": 30}),
    ],
)
def test_four_card_poker(hole, dealer, expected):
    assert nets(play(FOUR_CARD_POKER, ANTE, hole, dealer, None, "bet 3x")) == expected


KINGS, QUEEN_HIGH, QUADS = "Kc Kd 8c 6d 3s", "Qc 9d 8c 6d 3s", "5c 5d 5h 5s 3s"


@pytest.mark.parametrize(
    ("hole", "dealer", "ante", "super_bonus", "bet", "queens_up"),
    [
        ("Ah Ad Ac As 2h", KINGS, 10, 2000, 10, 50),
        ("4h 4d 4c 4s 2h", QUADS, -10, 300, -10, 50),
        ("Ah 2h 3h 4h 9c", QUADS, -10, 150, -10, 40),
        ("7h 7d 7c 4s 2h", QUEEN_HIGH, 0, 20, 10, 7),
        ("Ah Jh 7h 2h 4s", KINGS, 10, 15, 10, 4),
        ("Ah 2d 3h 4h 9c", QUADS, -10, 10, -10, 3),
        ("7h 7d 4c 4s 2h", KINGS, 10, 0, 10, 2),
        ("Qh Qd 7c 4s 2h", KINGS, -10, -10, -10, 1),
        ("Kh Ks 8d 6c 2h", KINGS, 0, 0, 0, 1),
        ("Jh Jd 7c 4s 2h", QUEEN_HIGH, 0, 0, 10, -1),
        ("Th 8d 7c 4s 2h", QUEEN_HIGH, 0, 0, 10, -1),  # a higher dealer who does not qualify
    ],
)
def test_crazy_4_poker(hole, dealer, ante, super_bonus, bet, queens_up):
    stakes = {"ante": 10, "queens up": 1}
    assert nets(play(CRAZY_4_POKER, stakes, hole, dealer, None, "bet 1x")) == {
        "ante": ante,
        "super bonus": super_bonus,
        "play": bet,
        "queens up": queens_up,
    }
    assert play(CRAZY_4_POKER, stakes, hole, dealer, None, "fold").payoffs == (-21,)


def test_only_aces_or_better_may_bet_more_in_crazy_4_poker():
    round_ = CRAZY_4_POKER.deal(ANTE, ANTE, hole=[KINGS, "Ah Ad 7c 4s 2h"])
    assert str(round_.legal_actions()) == str(round_.view(0).legal_actions()) == "fold, bet 1x"
    with pytest.raises(pr.IllegalAction, match="needs pair of aces or better"):
        round_.act("bet 2x")
    round_.act("call")
    assert str(round_.view(1).legal_actions()) == "fold, bet 1x, bet 2x, bet 3x"
    assert not round_.view(0).legal_actions()
    assert not round_.view(None).legal_actions()


def test_a_sample_gives_a_seat_the_hand_that_its_bet_needed():
    round_ = CRAZY_4_POKER.deal(ANTE, ANTE, hole=["Ah Ad 7c 4s 2h"])
    round_.act("bet 3x")
    holes = {round_.view(1).sample(seed=seed).view(0).hole for seed in range(30)}
    assert len(holes) == 30
    assert min(map(CRAZY_4_POKER.hand.rank, holes)) >= CRAZY_4_POKER.hand.rank("As Ah 3d 2c")


@pytest.mark.parametrize(
    ("cards", "odds"),
    paying([1000, 200, 50, 11, 8, 5, 3, 2], ("Ts Th 9d 4s 2s", 1), ("9s 9h Ad 4s 2s", -1)),
)
@pytest.mark.parametrize(
    ("actions", "riding"), [("check check", 1), ("call check", 2), ("call call", 3)]
)
def test_let_it_ride(cards, odds, actions, riding):
    round_ = play(LET_IT_RIDE, ANTE, cards[:8], None, cards[9:], *actions.split())
    assert round_.payoffs == (10 * riding * odds,)


@pytest.mark.parametrize(
    ("cards", "odds"),
    paying(
        [500, 100, 40, 10, 6, 4, 3, 2],
        *[("Js Jh 9d 4s 2s", 1), ("Ts Th Ad 4s 2s", 0), ("6s 6h 3d 4s 2s", 0)],
        ("5s 5h Ad Ks Qs", -1),
    ),
)
def test_mississippi_stud(cards, odds):
    deal = MISSISSIPPI_STUD, ANTE, cards[:5], None, cards[6:]
    assert play(*deal, "bet 1x", "bet 3x", "bet 2x").payoffs == ((10 + 10 + 30 + 20) * odds,)
    assert play(*deal, "bet 3x", "fold").payoffs == (-40,)


@pytest.mark.parametrize(
    ("cards", "for_one"),
    paying([800, 50, 25, 9, 6, 4, 3, 2], ("Js Jh 9d 4s 2s", 1), ("Ts Th Ad 4s 2s", 0)),
)
def test_jacks_or_better_pays_for_one_on_the_hand_after_the_draw(cards, for_one):
    pile = f"3c {cards[:8]} 5d {cards[9:]}"
    for action in ("discard 3c 5d", pr.Discard(0, 4)):
        round_ = play(JACKS_OR_BETTER, ANTE, pile, None, None, action)
        assert round_.view(0).hole == pr.parse_cards(cards)
        assert round_.settlement(0)["ante"].returned == 10 * for_one


def test_a_discard_must_be_of_the_seats_own_cards():
    round_ = JACKS_OR_BETTER.deal(ANTE, hole=[FIVE_CARDS[0]])
    assert (round_.legal_actions().discards, len(round_.legal_actions())) == (range(6), 32)
    before = round_.to_json()
    for action in ("discard 2c", "discard 5", "fold"):
        with pytest.raises(pr.IllegalAction):
            round_.act(action)
    assert round_.to_json() == before


@pytest.mark.parametrize(
    "game", [LET_IT_RIDE, MISSISSIPPI_STUD, JACKS_OR_BETTER], ids=lambda g: g.name
)
def test_a_game_with_no_dealer_never_mentions_one(game):
    game = game.replace(side_bets=[variants.CASINO_HOLDEM.side_bets[0].replace(street=None)])
    said = [sections(game), list(paytables(game))]
    for seed in range(30):
        round_ = game.deal({"ante": 10, "aa": 1}, seed=seed)
        while not round_.is_over:
            round_.act(round_.legal_actions()[-(seed % 2)])
        said += round_.secret_events
    assert "dealer" not in repr(said).lower()
