"""Random rules, stacks and actions, watched by a referee that sees only the events."""

from random import Random

import pytest
from hypothesis import HealthCheck, settings, strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

import pokerrules as pr
from pokerrules.poker import Hand
from tests.poker.chance import play_at_random, random_action, random_hand
from tests.poker.hands import raises
from tests.poker.referee import Referee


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
