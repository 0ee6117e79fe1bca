"""Each feature of a decision, against its definition worked out card by card."""

from collections import Counter

import numpy as np
import pytest

import pokerrules as pr
from pokerrules import Category, variants
from pokerrules._native.decisions import Piles
from pokerrules._native.rankings import card_set
from pokerrules.analysis import Spots
from pokerrules.house.game import board_at

ULTIMATE = variants.ULTIMATE_HOLDEM
BY_REPEATS = {(2,): 1, (2, 2): 2, (3,): 3, (4,): 7}


def spots_of(game, street, deals):
    """Each deal is a hole, a board and the dealer's face-up cards."""
    piles = (np.array(list(map(card_set, pile)), np.uint64) for pile in zip(*deals, strict=True))
    return Spots(game, street, Piles(*piles), np.zeros((len(deals), street), np.int16))


def category(game, cards, size):
    if len(cards) >= size:
        return game.hand.rank(cards).category.value
    repeats = sorted(n for n in Counter(card // 4 for card in cards).values() if n > 1)
    return BY_REPEATS.get(tuple(repeats), 0)


def features(game, size, to_come, hole, board, up):
    cards, ranks = hole + board, [card // 4 for card in hole + board]
    suits = [(sum(other % 4 == card % 4 for other in cards), card // 4) for card in hole]
    suited, flush_card = max((s for s in suits if s[0] + to_come >= size), default=(0, -1))
    runs = [{rank % 13 for rank in range(low, low + size)} for low in range(-1, 14 - size)]
    lacking = [run - set(ranks) for run in runs]
    straight_draw = to_come > 0 and min(map(len, lacking)) == 1
    own, shared = category(game, cards, size), category(game, board, size)
    found = {
        "hole": sorted(hole, reverse=True),
        "board": sorted(board, reverse=True),
        "dealer": sorted(up, reverse=True),
        "board_ranks": sorted((card // 4 for card in board), reverse=True),
        "high_card": max(hole) // 4,
        "low_card": min(hole) // 4,
        "up_card": max(up, default=-4) // 4,
        "overcards": sum(all(card // 4 > other // 4 for other in board) for card in hole),
        "category": own,
        "board_category": shared,
        "hidden_pair": own > shared,
        "pocket_pair": len({card // 4 for card in hole}) < len(hole),
        "pair_rank": max((rank for rank in ranks if ranks.count(rank) > 1), default=-1),
        "suited": suited,
        "flush_card": flush_card,
        "flush_draw": to_come > 0 and suited == size - 1,
        "connected": size - min(map(len, lacking)),
        "straight_draw": straight_draw,
        "open_ended": straight_draw and len({min(run) for run in lacking if len(run) == 1}) > 1,
    }
    if len(cards) >= size:
        found["hand"] = game.hand.rank(cards)
    if len(board) >= size:
        found["board_hand"] = game.hand.rank(board)
    if len(board + up) + 1 >= size:
        unseen = [card for card in game.deck if card not in cards + up]
        found["outs"] = sum(game.hand.rank([*board, *up, c]) > found["hand"] for c in unseen)
    return found


@pytest.mark.parametrize(
    ("game", "street", "size", "to_come"),
    [
        (ULTIMATE, 0, 5, 5),
        (ULTIMATE, 1, 5, 2),
        (ULTIMATE, 2, 5, 0),
        (ULTIMATE.replace(dealer_up=1), 1, 5, 2),
        (variants.TEXAS_HOLDEM_BONUS, 2, 5, 1),
        (variants.LET_IT_RIDE, 1, 5, 1),
        (variants.JACKS_OR_BETTER, 0, 5, 5),
        (variants.FOUR_CARD_POKER, 0, 4, 0),
        (variants.THREE_CARD_POKER.replace(dealer_up=2), 0, 3, 0),
    ],
    ids=lambda value: getattr(value, "name", value),
)
def test_every_feature_of_random_deals(game, street, size, to_come):
    rng, deals = np.random.default_rng(street), []
    ends = np.cumsum([game.hole_cards, board_at(game, game.streets[street].name), game.dealer_up])
    for _ in range(300):  # from a part of the deck, so that draws and made hands are common
        part = np.roll(np.arange(52), 4 * rng.integers(13))[: rng.choice([16, 28, 52])]
        cards = rng.permutation(part[part % 4 < rng.choice([3, 4])])
        deals.append([pile.tolist() for pile in np.split(cards, ends)[:3]])
    spots, expected = (
        spots_of(game, street, deals),
        [features(game, size, to_come, *d) for d in deals],
    )
    for name in expected[0]:
        assert getattr(spots, name).tolist() == [each[name] for each in expected], name
    assert (spots.can_rank, spots.has_outs) == ("hand" in expected[0], "outs" in expected[0])


def two_flops():
    deals = [("4c 9d", "4h Ks 2c", ""), ("3c 3d", "4h Ks 2c", "")]
    return spots_of(ULTIMATE, 1, [list(map(pr.parse_cards, deal)) for deal in deals])


def test_hands_compare_with_phrases_and_categories():
    spots = two_flops()
    assert spots.has("pair of fours").tolist() == [True, False]
    assert (spots.category == Category.PAIR).tolist() == [True, True]
    assert (spots.board_category >= Category.PAIR).tolist() == [False, False]
    assert np.isin(spots.category, [Category.PAIR, Category.FLUSH]).all()
    assert np.stack([spots.category, spots.pair_rank]).tolist() == [[1, 1], [2, 1]]


def test_a_phrase_tells_natural_hands_from_wild_ones():
    game = variants.DEUCES_WILD
    holes = ["As Ks Qs Js Ts", "As Ks Qs Js 2d", "As 2c 2d 2h 2s", "As Ks Qs Js 9d"]
    spots = spots_of(game, len(game.streets) - 1, [(pr.parse_cards(h), (), ()) for h in holes])
    assert spots.wilds.tolist() == [0, 1, 4, 0]
    assert spots.has("natural royal flush").tolist() == [True, False, False, False]
    assert spots.has("wild royal flush").tolist() == [False, True, False, False]
    assert spots.has("four deuces").tolist() == [False, False, True, False]


def test_rows_can_be_selected_and_not_changed():
    spots = two_flops()
    assert spots[spots.pocket_pair].pair_rank.tolist() == [1]
    assert len(spots[:0].hand) == 0
    with pytest.raises(ValueError, match="read-only"):
        spots.hole[0] = 0


@pytest.mark.parametrize(("street", "name"), [(0, "hand"), (1, "board_hand"), (1, "outs")])
def test_a_feature_that_needs_more_cards_says_so(street, name):
    spots = spots_of(ULTIMATE, street, [([0, 1], [8, 9, 10][: 3 * street], [])])
    with pytest.raises(pr.RulesError, match=r"cannot be ranked on .*needs 5 to 11 cards"):
        getattr(spots, name)


def test_a_hidden_pair_goes_by_the_games_own_order_of_categories():
    def pairs_on_top(hand):
        return hand.category is Category.PAIR, hand

    def hidden(hole, board, **rules):
        game = ULTIMATE.replace(wagers=ULTIMATE.wagers[:1], side_bets=[], **rules)
        return spots_of(game, 2, [(pr.parse_cards(hole), pr.parse_cards(board), [])]).hidden_pair[0]

    assert hidden("Ks Kd", "9h Th Jd Qs Kc", hand=pr.HandRule(order=pairs_on_top))
    assert not hidden("Ks Kd", "9h Th Jd Qs Kc")
