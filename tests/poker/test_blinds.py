"""Blinds, antes, straddles and posts, above all when a stack is too short for them."""

from random import Random

import pytest

from pokerrules import variants
from pokerrules.poker import Blinds, Posted, Returned
from tests.poker.hands import (
    BEST_FIRST,
    BOARD,
    DEEP,
    call_to,
    deal,
    events,
    menu,
    play,
    pots,
    raises,
)

STRADDLED = Blinds(1, 2, straddle=True)


def posted(hand):
    return events(hand, Posted, "seat", "kind", "amount")


def test_heads_up_the_button_posts_the_small_blind_and_acts_first_then_last(game):
    hand = deal(game, (1, 2), [DEEP, DEEP], button=0)
    assert (hand.bets, hand.to_act) == ((1, 2), 0)
    assert [call_to(hand, street).to_act for street in ("flop", "turn", "river")] == [1, 1, 1]


def test_a_short_big_blind_does_not_lower_the_price(game):
    hand = deal(game, (50, 100), [DEEP, 60, DEEP, DEEP])
    assert (hand.legal_actions().to_call, raises(hand)) == (100, (200, DEEP))
    assert pots(play(hand, "call", "call", "call")) == [(240, (0, 1, 2, 3)), (120, (0, 2, 3))]


def test_a_player_with_no_opponent_able_to_bet_does_not_act_when_nothing_is_owed(game):
    hand = deal(game, (50, 100), [30, DEEP])
    assert hand.is_over
    assert (events(hand, Returned, "seat", "amount"), pots(hand)) == ([(1, 20)], [(60, (0, 1))])


def test_a_player_with_no_opponent_able_to_bet_owes_only_what_was_really_bet(game):
    hand = deal(game, (50, 100), [80, DEEP])
    assert (hand.legal_actions().to_call, menu(hand)) == (30, ["fold", "call"])
    assert pots(play(hand, "call")) == [(160, (0, 1))]


def test_the_price_drops_to_a_short_big_blind_once_the_others_have_folded(game):
    hand = deal(game, (50, 100), [DEEP, 80, DEEP])
    assert hand.legal_actions().to_call == 100
    assert play(hand, "fold").legal_actions().to_call == 30


def test_a_big_blind_that_covers_every_all_in_has_no_option(game):
    hand = play(deal(game, (50, 100), [DEEP, DEEP, 70]), "all in", "fold")
    assert (events(hand, Returned, "seat", "amount"), pots(hand)) == ([(1, 30)], [(190, (1, 2))])


def test_both_blinds_may_be_all_in_before_the_deal(game):
    hand = deal(game, (50, 100), [10, 40], hole=BEST_FIRST[:2], board=BOARD)
    assert hand.stacks == (20, 30)


def test_a_hand_may_have_no_small_blind(game):
    hand = deal(game, (1, 2), [DEEP] * 3, small_blind=False)
    assert (hand.small_blind_seat, hand.bets, hand.to_act) == (None, (2, 0, 0), 1)


def test_a_game_may_have_one_blind(game):
    hand = deal(game, (0, 2), [DEEP] * 3)
    assert (posted(hand), hand.to_act) == ([(1, "big blind", 2)], 2)


def test_the_straddler_posts_twice_the_big_blind_and_acts_last_with_the_option(game):
    hand = deal(game, STRADDLED, [DEEP] * 4)
    assert (hand.bets, hand.to_act) == ((1, 2, 4, 0), 3)
    play(hand, "call", "call", "call")
    assert (hand.to_act, menu(hand)[:2]) == (2, ["check", "raise to 8"])


def test_a_straddle_sets_no_size_after_the_flop(game):
    assert raises(call_to(deal(game, STRADDLED, [DEEP] * 4), "flop")) == (2, DEEP - 4)


def test_three_handed_the_button_straddles_and_the_small_blind_opens(game):
    hand = deal(game, STRADDLED, [DEEP] * 3)
    assert (hand.bets, hand.to_act) == ((1, 2, 4), 0)


def test_nobody_straddles_heads_up(game):
    assert deal(game, STRADDLED, [DEEP] * 2).bets == (2, 1)


def test_a_player_who_cannot_straddle_in_full_does_not(game):
    hand = deal(game, STRADDLED.replace(ante=1), [DEEP, DEEP, 4, DEEP])
    assert (hand.bets, hand.to_act) == ((1, 2, 0, 0), 2)


@pytest.mark.parametrize(("setting", "bet"), [(False, 4), (True, 0)])
def test_straddling_may_be_chosen_hand_by_hand(game, setting, bet):
    hand = deal(game, Blinds(1, 2, straddle=setting), [DEEP] * 4, straddle=not setting)
    assert hand.bets[2] == bet


def test_ordinary_antes_are_paid_before_blinds(game):
    hand = deal(game, Blinds(50, 100, ante=10), [DEEP, 100, DEEP])
    assert posted(hand) == [
        *[(seat, "ante", 10) for seat in range(3)],
        (0, "small blind", 50),
        (1, "big blind", 90),
    ]


def test_antes_never_count_toward_a_call(game):
    assert deal(game, Blinds(50, 100, ante=10), [DEEP] * 3).legal_actions().to_call == 100


def test_antes_join_the_bets_when_pots_are_cut(game):
    holes = [BEST_FIRST[1], BEST_FIRST[2], BEST_FIRST[0]]
    hand = deal(game, Blinds(50, 100, ante=5), [DEEP, DEEP, 3], hole=holes, board=BOARD)
    assert call_to(hand).stacks[2] == 9
    assert pots(hand) == [(9, (0, 1, 2)), (204, (0, 1))]


def test_a_big_blind_ante_is_paid_after_the_blind(game):
    hand = deal(game, Blinds(500, 1000, big_blind_ante=1000), [DEEP, 1100, DEEP])
    assert posted(hand)[1:] == [(1, "big blind", 1000), (1, "dead ante", 100)]


def test_a_big_blind_ante_is_dead_money_in_the_main_pot(game):
    hand = deal(game, Blinds(500, 1000, big_blind_ante=1000), [DEEP, DEEP, 10])
    assert pots(call_to(hand, "flop")) == [(1000 + 30, (0, 1, 2)), (2 * 990, (0, 1))]


def test_a_big_blind_ante_is_never_returned_as_uncalled(game):
    hand = play(deal(game, Blinds(500, 1000, big_blind_ante=1000), [DEEP] * 3), 3000, "fold")
    assert play(hand, "fold").payoffs == (-500, -2000, 2500)


def test_a_live_post_counts_toward_a_call_and_keeps_its_turn_and_the_option(game):
    hand = deal(game, (50, 100), [DEEP] * 4, live_posts={3: 100})
    assert hand.to_act == 2
    assert menu(play(hand, "call"))[:2] == ["check", "raise to 200"]


def test_a_dead_post_goes_to_the_main_pot_and_not_toward_a_call(game):
    hand = deal(game, (50, 100), [DEEP, DEEP, DEEP, 10], dead_posts={2: 50})
    assert hand.legal_actions().to_call == 100
    assert pots(call_to(hand, "flop")) == [(50 + 40, (0, 1, 2, 3)), (270, (0, 1, 2))]


def test_a_live_post_is_paid_before_a_dead_one(game):
    hand = deal(game, (50, 100), [DEEP, DEEP, DEEP, 120], live_posts={3: 100}, dead_posts={3: 50})
    assert posted(hand)[2:] == [(3, "live post", 100), (3, "dead post", 20)]


@pytest.mark.parametrize(
    "rules", [variants.TEXAS_HOLDEM, variants.TRIPLE_DRAW], ids=["plain", "draw"]
)
@pytest.mark.parametrize(
    "blinds",
    [
        Blinds(1, 2, ante=1, straddle=True),
        Blinds(1, 2, big_blind_ante=3),
        Blinds.on_button(2, ante=1),
        Blinds.antes_only(2),
    ],
)
def test_a_kept_start_plays_as_one_that_is_posted_afresh(rules, blinds):
    game, rng = rules.replace(blinds=blinds), Random(1)
    for seed in range(60):
        stacks = [rng.randint(4, 14) for _ in range(3)]  # some are too short for a kept start
        stacks.insert(rng.randrange(4), None)
        options = {"button": rng.randrange(4), "seed": seed}
        # Any extra, even an empty one, has the forced bets posted afresh.
        kept, fresh = game.deal(stacks, **options), game.deal(stacks, dead_posts={}, **options)
        while not fresh.is_over:
            assert kept.legal_actions() == fresh.legal_actions()
            action = rng.choice(fresh.legal_actions())
            assert kept.act(action) == fresh.act(action)
        assert (kept.secret_events, kept.to_json()) == (fresh.secret_events, fresh.to_json())
