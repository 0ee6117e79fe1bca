"""Random games, stacks and actions, watched by a referee that sees only the events."""

from random import Random

import pytest
from hypothesis import HealthCheck, settings, strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

import pokerrules as pr
from pokerrules import variants
from pokerrules.poker import Blinds, Hand, NoLimit, PokerGame, Rake
from tests.games import BUILT_INS
from tests.poker.chance import play_at_random, random_action, random_game, random_hand
from tests.poker.hands import raises
from tests.poker.mixtures import random_mixture
from tests.poker.referee import Referee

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


def check_the_turn(hand):
    referee = Referee(hand.game, hand.secret_events)
    assert (hand.stacks, hand.board) == (tuple(referee.stacks), referee.board)
    assert min(stack or 0 for stack in hand.stacks) >= 0
    if not hand.is_over:
        seat = hand.to_act
        assert seat == referee.to_act()
        assert hand.legal_actions().to_call == referee.owed(seat)
        assert raises(hand) == referee.raise_range(seat)
        in_play = sum(filter(None, hand.stacks)) + sum(pot.amount for pot in hand.pots)
        assert in_play == sum(filter(None, referee.start.stacks))


def check_the_result(hand):
    referee = Referee(hand.game, hand.secret_events)
    assert sum(hand.payoffs) == -referee.raked
    shares, back = referee.fair_shares()
    assert referee.returned == back
    for seat in hand.seats:
        matched = sum(min(referee.paid[seat], chips) for chips in referee.paid.values())
        assert referee.won[seat] <= matched + referee.dead
        # Each pot may move a share by less than one odd chip.
        slack = len(hand.pots) if shares[seat] else 0
        assert -slack - referee.raked <= referee.won[seat] - shares[seat] <= slack
        assert hand.payoffs[seat] == hand.stacks[seat] - referee.start.stacks[seat]


def check_that_the_events_rebuild(hand):
    twin = Referee(hand.game, hand.secret_events).deal_again()
    for event in hand.secret_events:
        if isinstance(event, pr.Acted):
            twin.act(event.action, seat=event.seat)
    assert twin.secret_events == hand.secret_events
    assert [event.number for event in hand.secret_events] == list(range(1, len(hand.events) + 1))


class Hands(RuleBasedStateMachine):
    @initialize(rng=st.randoms(use_true_random=False))
    def deal(self, rng):
        self.hand = random_hand(rng)

    @rule(rng=st.randoms(use_true_random=False))
    def act(self, rng):
        play_at_random(self.hand, rng, turns=1)

    @rule(action=st.sampled_from(["check", "call", "all in"]) | st.integers(1, 99).map(pr.RaiseTo))
    def try_anything(self, action):
        if action in self.hand.legal_actions():
            self.hand.act(action)
        else:
            before = self.hand.to_json()
            with pytest.raises(pr.IllegalAction):
                self.hand.act(action)
            assert self.hand.to_json() == before

    @rule()
    def restore(self):
        self.hand = Hand.from_json(self.hand.copy().to_json())

    @invariant()
    def chips_are_conserved_and_the_turn_is_right(self):
        check_the_turn(self.hand)

    @invariant()
    def the_events_alone_rebuild_the_hand(self):
        check_that_the_events_rebuild(self.hand)

    @invariant()
    def the_hand_ends_and_nobody_wins_more_than_they_matched(self):
        ended = play_at_random(self.hand.copy(), Random(0))
        assert ended.is_over
        check_the_result(ended)


TestHands = Hands.TestCase
TestHands.settings = settings(
    max_examples=60,
    stateful_step_count=25,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)


@pytest.mark.parametrize("seed", range(3))
def test_the_referee_agrees_on_every_turn_of_many_hands(seed):
    rng = Random(seed)
    for _ in range(500):
        hand = random_hand(rng)
        while not hand.is_over:
            check_the_turn(hand)
            hand.act(random_action(hand, rng))
        check_the_result(hand)
        check_that_the_events_rebuild(hand)
