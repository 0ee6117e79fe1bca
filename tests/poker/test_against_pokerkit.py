"""Random deep-stacked hands, step by step beside PokerKit.

Its rules differ from ours on short blinds, short all-ins, limit caps, antes in pre-flop pot-limit
sizes and odd chips, so the hands here keep clear of those.
"""

from collections import Counter
from random import Random

import pokerkit
import pytest
from pokerkit import Automation

import pokerrules as pr
from pokerrules import variants
from pokerrules.poker import Blinds, FixedLimit, NoLimit, PotLimit, UpDealt
from tests.poker.hands import events, raises

CHIP = 2520  # every amount is a multiple of this, so any pot splits evenly among up to ten
BIG = 2 * CHIP
STRUCTURES = {
    "no-limit": (NoLimit(), pokerkit.BettingStructure.NO_LIMIT),
    "pot-limit": (PotLimit(), pokerkit.BettingStructure.POT_LIMIT),
    "fixed-limit": (
        FixedLimit(BIG, 2 * BIG, max_raises=None),
        pokerkit.BettingStructure.FIXED_LIMIT,
    ),
}
BY_HAND = (Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING)


def text(cards):
    return "".join(map(str, cards))


def mirror(hand, stacks, structure):
    """PokerKit's state for a hand whose button is last."""
    blinds = hand.game.blinds
    big_bet = 2 * BIG if structure is pokerkit.BettingStructure.FIXED_LIMIT else BIG
    streets = tuple(
        pokerkit.Street(bool(board), holes, board, False, pokerkit.Opening.POSITION, size, None)
        for holes, board, size in [
            ((False, False), 0, BIG),
            ((), 3, BIG),
            ((), 1, big_bet),
            ((), 1, big_bet),
        ]
    )
    state = pokerkit.State(
        tuple(automation for automation in Automation if automation not in BY_HAND),
        pokerkit.Deck.STANDARD,
        (pokerkit.StandardHighHand,),
        streets,
        structure,
        not blinds.big_blind_ante,
        (0, blinds.big_blind_ante) if blinds.big_blind_ante else blinds.ante,
        (blinds.small, blinds.big),
        0,
        stacks,
        len(stacks),
    )
    for _, cards in sorted(events(hand, pr.HoleDealt, "seat", "cards")):
        state.deal_hole(text(cards))
    return state


def deal_the_board(hand, state):
    while state.can_burn_card("??"):
        state.burn_card("??")
        dealt = len(state.board_cards)
        state.deal_board(text(hand.board[dealt : max(3, dealt + 1)]))


def take_a_turn(hand, state, rng):
    legal, draw = hand.legal_actions(), rng.random()
    all_in = hand.bets[hand.to_act] + hand.stacks[hand.to_act]
    if draw < 0.3 and raises(hand) and legal.min_raise_to < all_in:  # never a short all-in
        low, high = raises(hand)
        total = rng.choice([low, low, rng.randrange(low, high + 1, CHIP), high])
        hand.act(pr.RaiseTo(total))
        state.complete_bet_or_raise_to(total)
    elif draw > 0.8 and legal.to_call:
        hand.act("fold")
        state.fold()
    else:
        hand.act("call" if legal.to_call else "check")
        state.check_or_call()


@pytest.mark.parametrize("name", STRUCTURES)
def test_legal_amounts_at_each_step_and_final_stacks_match_pokerkit(game, name):
    betting, structure = STRUCTURES[name]
    rng, seen = Random(name + game.name), Counter()
    for _ in range(120):
        antes = rng.choice([{}, {"ante": CHIP}, {"big_blind_ante": BIG}])
        blinds = Blinds(CHIP, BIG, **({} if name == "pot-limit" else antes))
        stacks = [BIG * rng.randint(60, 200) for _ in range(rng.randint(2, min(game.capacity, 9)))]
        hand = game.replace(blinds=blinds, betting=betting).deal(
            stacks, button=len(stacks) - 1, seed=rng.getrandbits(32)
        )
        state = mirror(hand, stacks, structure)
        while not hand.is_over:
            theirs = (
                state.min_completion_betting_or_raising_to_amount,
                state.max_completion_betting_or_raising_to_amount,
            )
            assert hand.to_act == state.actor_index
            assert hand.legal_actions().to_call == state.checking_or_calling_amount
            assert (raises(hand) or (None, None)) == theirs
            take_a_turn(hand, state, rng)
            deal_the_board(hand, state)
        assert not state.status
        assert hand.stacks == tuple(state.stacks)
        seen.update(showdowns=bool(events(hand, pr.Shown)), side_pots=len(hand.pots) > 1)
    assert seen["showdowns"] > 30
    assert seen["side_pots"] or name == "fixed-limit"


BLINDS, LIMIT = Blinds(CHIP, BIG), FixedLimit(BIG, 2 * BIG, max_raises=None)
STUD = {"blinds": Blinds.stud(CHIP, BIG, ante=CHIP), "betting": LIMIT}
PEERS = [
    (
        variants.OMAHA.replace(blinds=BLINDS, betting=PotLimit()),
        "PotLimitOmahaHoldem",
        (0, (CHIP, BIG), BIG),
    ),
    (
        variants.SHORT_DECK_HOLDEM.replace(blinds=Blinds.on_button(BIG, ante=CHIP)),
        "NoLimitShortDeckHoldem",
        (CHIP, {-1: BIG}, BIG),
    ),
    (
        variants.SEVEN_CARD_STUD.replace(**STUD),
        "FixedLimitSevenCardStud",
        (CHIP, CHIP, BIG, 2 * BIG),
    ),
    (
        variants.STUD_HI_LO.replace(**STUD),
        "FixedLimitSevenCardStudHighLowSplitEightOrBetter",
        (CHIP, CHIP, BIG, 2 * BIG),
    ),
    (variants.RAZZ.replace(**STUD), "FixedLimitRazz", (CHIP, CHIP, BIG, 2 * BIG)),
    (
        variants.SINGLE_DRAW.replace(blinds=BLINDS),
        "NoLimitDeuceToSevenLowballSingleDraw",
        (0, (CHIP, BIG), BIG),
    ),
    (
        variants.TRIPLE_DRAW.replace(blinds=BLINDS, betting=LIMIT),
        "FixedLimitDeuceToSevenLowballTripleDraw",
        (0, (CHIP, BIG), BIG, 2 * BIG),
    ),
    (
        variants.BADUGI.replace(blinds=BLINDS, betting=LIMIT),
        "FixedLimitBadugi",
        (0, (CHIP, BIG), BIG, 2 * BIG),
    ),
]


def deal_the_same_cards(hand, state, dealt):
    piles = {None: hand.board} | dict.fromkeys(hand.seats, ())
    for event in hand.secret_events:
        if isinstance(event, pr.HoleDealt | UpDealt):
            piles[event.seat] += event.cards
    while state.can_burn_card("??") or state.can_deal_hole() or state.can_deal_board():
        if state.can_burn_card("??"):
            state.burn_card("??")
            continue
        seat = state.hole_dealee_index
        count = state.board_dealing_count if seat is None else 1
        cards = text(piles[seat][dealt[seat] :][:count])
        (state.deal_board if seat is None else state.deal_hole)(cards)
        dealt[seat] += count


@pytest.mark.parametrize(("rules", "peer", "sizes"), PEERS, ids=[peer for _, peer, _ in PEERS])
def test_deep_stacked_hands_match_pokerkit(rules, peer, sizes):
    """PokerKit has its own limit cap and its own reshuffle, so these hands reach neither."""
    rng, showdowns = Random(peer), 0
    automatic = tuple(each for each in pokerkit.Automation if each not in BY_HAND)
    for _ in range(12):
        stacks = [BIG * 100] * rng.randint(3, 4)
        hand = rules.deal(stacks, button=len(stacks) - 1, seed=rng.getrandbits(32))
        state = getattr(pokerkit, peer).create_state(automatic, True, *sizes, stacks, len(stacks))
        dealt = Counter()
        deal_the_same_cards(hand, state, dealt)
        while not hand.is_over:
            legal, seat = hand.legal_actions(), hand.to_act
            if legal.discards:
                assert seat == state.stand_patter_or_discarder_index
                cards = text(rng.sample(hand.view(seat).hole, rng.randint(0, 2)))
                hand.act(pr.Discard(cards))
                state.stand_pat_or_discard(cards)
            elif "fold" not in legal:
                assert seat == state.actor_index
                hand.act("call")
                state.post_bring_in()
            else:
                assert (seat, legal.to_call) == (
                    state.actor_index,
                    state.checking_or_calling_amount,
                )
                if rules.betting == LIMIT and state.completion_betting_or_raising_count > 2:
                    hand.act("call")
                    state.check_or_call()
                else:
                    assert legal.min_raise_to == state.min_completion_betting_or_raising_to_amount
                    assert legal.max_raise_to == state.max_completion_betting_or_raising_to_amount
                    take_a_turn(hand, state, rng)
            deal_the_same_cards(hand, state, dealt)
        assert hand.stacks == tuple(state.stacks)
        showdowns += bool(events(hand, pr.Shown))
    assert showdowns > 3
