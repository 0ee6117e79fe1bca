"""Random hands of every game, step by step beside the referee and beside PokerKit."""

from collections import Counter
from random import Random

import pokerkit
import pytest

import pokerrules as pr
from pokerrules import variants
from pokerrules.poker import Blinds, FixedLimit, NoLimit, PokerGame, PotLimit, Rake, UpDealt
from tests.games import BUILT_INS
from tests.poker.chance import random_action, random_game
from tests.poker.hands import events, raises
from tests.poker.mixtures import random_mixture
from tests.poker.referee import Referee
from tests.poker.test_against_pokerkit import BIG, BY_HAND, CHIP, take_a_turn, text

POKER_GAMES = [game for game in BUILT_INS if isinstance(game, PokerGame)]
ROOM_FOR_TWO_BOARDS = variants.TEXAS_HOLDEM, variants.OMAHA_HI_LO, variants.CRAZY_PINEAPPLE


def short_stacked_hand(rules, rng):
    other = random_game(rng)
    blinds, big = other.blinds, other.blinds.big
    if rules.blinds.bring_in:
        blinds = Blinds.stud(rng.randint(1, min(big - 1, 2)), big, ante=blinds.ante)
    elif rules.blinds.button_blind:
        blinds = Blinds.on_button(big, ante=blinds.ante)
    elif rng.random() < 0.2:
        blinds = blinds.replace(straddle="button")
    betting = other.betting
    if blinds.bring_in >= getattr(betting, "small", big):
        betting = NoLimit()
    game = rules.replace(
        blinds=blinds,
        betting=betting,
        rake=rng.choice([other.rake, Rake(10, cap=9, caps={2: 1, 4: 3})]),
        muck_beaten=other.muck_beaten,
        boards=rng.choice([1, 1, 2]) if rules in ROOM_FOR_TWO_BOARDS else rules.boards,
    )
    depths = rng.choice([[1, 2, 4], [1, 3, 8, 40], [6, 12], [100]])
    players = rng.choice([rng.randint(2, game.capacity), game.capacity])
    stacks = [rng.randint(1, big * rng.choice(depths)) for _ in range(players)]
    bombs = sum(street.betting for street in game.streets) > 1 and rng.random() < 0.1
    return game.deal(
        stacks,
        button=rng.randrange(players),
        seed=rng.getrandbits(32),
        runs=rng.choice([1, 2, 3]),
        bomb_pot=big if bombs else None,
    )


def play_before_the_referee(hand, rng):
    referee, seen = Referee(hand.game, []), 0
    while True:
        for event in (so_far := hand.secret_events)[seen:]:
            referee.note(event)
        seen = len(so_far)
        held = [card for seat in referee.live() for card in referee.holes[seat]]
        held += [card for board in referee.boards.values() for card in sum(board.values(), ())]
        assert len(set(held)) == len(held)
        if hand.is_over:
            break
        seat, legal = hand.to_act, hand.legal_actions()
        assert bool(legal.discards) == (referee.to_discard() is not None)
        if legal.discards:
            assert seat == referee.to_discard()
        else:
            assert (seat, legal.to_call) == (referee.to_act(), referee.owed(seat))
            assert raises(hand) == referee.raise_range(seat)
            assert ("fold" not in legal) == referee.must_bring_in(seat)
        hand.act(random_action(hand, rng))
    assert (+referee.won, referee.raked) == referee.winnings()
    assert hand.stacks == tuple(referee.stacks)
    assert sum(hand.payoffs) == -referee.raked


@pytest.mark.parametrize("rules", POKER_GAMES, ids=lambda game: game.name)
def test_the_referee_agrees_on_every_turn_and_every_chip(rules):
    rng = Random(rules.name)
    for _ in range(40):
        play_before_the_referee(short_stacked_hand(rules, rng), rng)


def test_the_referee_agrees_on_random_mixtures_and_their_samples_fit():
    rng = Random(1)
    for _ in range(60):
        hand = short_stacked_hand(random_mixture(rng), rng)
        play_before_the_referee(hand, rng)
        view = hand.view(rng.choice(hand.seats))
        assert pr.from_json(view.sample(seed=1).to_json()).view(view.seat) == view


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
