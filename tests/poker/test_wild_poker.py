"""Poker games with wild cards, a joker or an order of their own."""

import pytest

import pokerrules as pr
from pokerrules import Category, Deck, HandRule, variants
from pokerrules.batch import HandBatch
from pokerrules.poker import Hand
from tests.batch.lockstep import play


def with_joker(game):
    return game.replace(deck=Deck(jokers=1), hands=[r.replace(wild="joker") for r in game.hands])


def checked_down(hand):
    while not hand.is_over:
        hand.act("check" if "check" in hand.legal_actions() else "call")
    return hand


def test_five_of_a_kind_beats_a_royal_flush_unless_the_order_says_otherwise():
    cards = {"hole": ["Ks Qs", "Ah Jk"], "board": "As Js Ts Ad Ac"}
    game = with_joker(variants.TEXAS_HOLDEM)
    assert list(checked_down(game.deal([100, 100], **cards)).payoffs) == [-2, 2]
    rule = HandRule(wild="joker", order=lambda hand: (hand.category is Category.ROYAL_FLUSH, hand))
    hand = checked_down(game.replace(hands=[rule]).deal([100, 100], **cards))
    assert list(hand.payoffs) == [2, -2]
    assert Hand.from_json(hand.to_json()).events == hand.events


@pytest.mark.parametrize(
    ("game", "holes", "brings_in", "opens"),
    [
        # The joker pairs the three, which beats ace-king.
        (variants.SEVEN_CARD_STUD, ["7c 7d Jk 3c", "8c 8d As Kd"], 1, 0),
        # The joker is an ace beside the three, which beats three-two.
        (variants.RAZZ, ["7c 7d Jk 3c", "8c 8d 2s 3d"], 1, 0),
    ],
    ids=["stud", "razz"],
)
def test_a_wild_up_card_is_the_best_card_that_it_can_be(game, holes, brings_in, opens):
    hand = with_joker(game).deal([100, 100], hole=holes)
    first = hand.to_act
    assert first == brings_in or hand.view(None).bets[brings_in] > hand.view(None).bets[opens]
    street = hand.view(None).street
    while hand.view(None).street == street:
        hand.act("check" if "check" in hand.legal_actions() else "call")
    assert hand.to_act == opens


def test_a_view_samples_the_joker_among_the_hidden_cards():
    game = with_joker(variants.TEXAS_HOLDEM).replace(deck=Deck("TJQKA", jokers=1))
    view = game.deal([100, 100], hole=["As Ks", None], seed=1).view(0)
    holes = [view.sample(seed=seed).view(1).hole for seed in range(60)]
    assert any(pr.Card("Jk") in hole for hole in holes)


def test_a_batch_plays_wild_deuces_as_hands_do():
    game, stacks = variants.OMAHA.replace(hands=[HandRule(from_hole=2, wild="2")]), [20, 30, 40]
    steps = play(HandBatch(game, 8, stacks=stacks, seed=1), [stacks] * 8, 40)  # it compares each
    assert len(list(steps)) == 40


def test_what_cannot_take_wild_cards_says_so():
    game = with_joker(variants.TEXAS_HOLDEM)
    with pytest.raises(pr.RulesError, match="its deck has a joker"):
        HandBatch(game, 1, stacks=[100, 100])
    for players, board in ((["Jk As", "Ks Kh"], ""), (["Ac As", "QQ+"], "Jk 2c 3c")):
        with pytest.raises(pr.CardError):
            pr.equity(players, board=board)


def test_a_game_file_may_add_a_joker_and_an_order(tmp_path):
    path = tmp_path / "game.toml"
    path.write_text(
        'base = "five-card-draw"\ndeck = "standard + joker"\n[[hands]]\nwild = "Joker"\n'
    )
    assert pr.load_game(path) == with_joker(variants.FIVE_CARD_DRAW)
    pr.save_game(variants.DJ_WILD, path)
    assert pr.load_game(path) == variants.DJ_WILD
