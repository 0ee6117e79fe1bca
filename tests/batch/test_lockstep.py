"""Hand is the specification of the batch."""

import math
from fractions import Fraction

import numpy as np
import pytest

import pokerrules as pr
from pokerrules import variants
from pokerrules.batch import HandBatch
from pokerrules.poker import Blinds, FixedLimit, PotLimit, Rake
from tests.batch.lockstep import GAMES, play, random_batch

EVERY_GAME_AND_STRUCTURE = 4 * len(GAMES)


@pytest.mark.parametrize("first", range(EVERY_GAME_AND_STRUCTURE))
def test_short_stacked_games_play_as_hands_do(first):
    ended = 0
    for seed in range(first, 80, EVERY_GAME_AND_STRUCTURE):
        batch, stacks = random_batch(seed, rows=8)
        for _ in play(batch, stacks, steps=50):
            ended += batch.done.sum()
    assert ended > 15


def expected_observation(view, history):
    """The documented layout, made from a view alone, which holds no hidden card."""
    seats, big, legal = len(view.seats), view.game.blinds.big, view.legal_actions()
    around = [(view.seat + places) % seats for places in range(seats)]
    streets = [street.name for street in view.game.streets]
    to_come = sum(street.board for street in view.game.streets) - len(view.board)
    street, moves, paid = 0, [], [0] * seats
    for event in view.events:
        if isinstance(event, pr.BoardDealt):
            street = streets.index(event.street)
        elif isinstance(event, pr.Acted):
            kind = {pr.Fold: 1, pr.RaiseTo: 3}.get(type(event.action), 2)
            moves.append([kind, around.index(event.seat), street, event.amount / big])
            paid[event.seat] += event.amount
        elif isinstance(event, pr.poker.Posted) and event.kind != "dead ante":
            paid[event.seat] += event.amount
        elif isinstance(event, pr.poker.Returned):
            paid[event.seat] -= event.amount
    return {
        "hole": [card in view.hole for card in range(52)],
        "board": [card in view.board for card in range(52)],
        "board_order": [int(card) + 1 for card in view.board] + [0] * to_come,
        "street": [name == view.street for name in streets],
        "position": [(view.button + 1 + places) % seats == view.seat for places in range(seats)],
        "pot": [sum(pot.amount for pot in view.pots) / big],
        "to_call": [legal.to_call / big],
        "min_raise_to": [(legal.min_raise_to or 0) / big],
        "max_raise_to": [(legal.max_raise_to or 0) / big],
        "stacks": [view.stacks[seat] / big for seat in around],
        "bets": [view.bets[seat] / big for seat in around],
        "paid": [paid[seat] / big for seat in around],
        "folded": [seat in view.folded for seat in around],
        "history": np.ravel((moves[::-1] + [[0] * 4] * history)[:history]),
    }


def check_observations(batch, hands, history=32):
    columns = batch.layout["history"].stop
    observed = batch.observe(np.full((len(batch), columns), np.nan, np.float32))
    for row, hand in zip(observed, hands, strict=True):
        if hand.is_over:
            assert not row.any()
            continue
        parts = expected_observation(hand.view(hand.to_act), history)
        widths = [(name, part.stop - part.start) for name, part in batch.layout.items()]
        assert widths == [(name, len(values)) for name, values in parts.items()]
        expected = np.concatenate(list(parts.values()))
        assert (abs(row - expected) <= 1e-6 * expected).all()


def expected_menu(hand, fractions):
    legal = hand.legal_actions()
    actions, mask = [-1, 0], [legal.to_call > 0, True]
    for fraction in fractions:
        total = 0
        if legal.min_raise_to is not None:
            pot = sum(pot.amount for pot in hand.pots) + legal.to_call
            current = hand.bets[hand.to_act] + legal.to_call
            total = current + math.floor(Fraction(min(fraction, 10**6)) * pot + Fraction(1, 2))
            total = min(max(total, legal.min_raise_to), legal.max_raise_to)
        mask.append(total not in actions)
        actions.append(total)
    return actions, mask


@pytest.mark.parametrize("seed", range(EVERY_GAME_AND_STRUCTURE))
def test_observations_menus_and_replays_follow_from_the_hand(seed):
    batch, stacks = random_batch(1000 * EVERY_GAME_AND_STRUCTURE + seed, rows=3)
    fractions = (0, 0.5, 1, 0.75, math.inf)
    for hands, _ in play(batch, stacks, steps=20):
        check_observations(batch, hands)
        actions, mask = batch.menu(fractions)
        for row, hand in enumerate(hands):
            assert (actions[row].tolist(), mask[row].tolist()) == expected_menu(hand, fractions)
            assert batch.hand(row).secret_events == hand.secret_events


def smallest_raise(hand, rng):
    return hand.legal_actions().min_raise_to or 0


def test_a_hand_of_hundreds_of_actions_is_remembered_whole():
    stacks = [[500, 600, 700], [150, 150, 90]]
    batch = HandBatch(variants.TEXAS_HOLDEM, 2, stacks=stacks, seed=1, history=100)
    longest = 0
    for step, (hands, _) in enumerate(play(batch, stacks, 700, smallest_raise)):
        longest = max(longest, len(hands[0].secret_events))
        if step % 21 == 1:
            check_observations(batch, hands, history=100)
            assert [batch.hand(row).secret_events for row in (0, 1)] == [
                hand.secret_events for hand in hands
            ]
    assert longest > 256


def test_a_street_stops_at_ten_thousand_raises():
    game = variants.TEXAS_HOLDEM.replace(betting=FixedLimit(2, 4, max_raises=None))
    batch = HandBatch(game, 1, stacks=[10**6] * 2, seed=1)
    for _ in range(10_000):
        batch.step(batch.min_raise_to)
    assert (batch.to_call[0], batch.min_raise_to[0]) == (2, 0)
    assert str(batch.hand(0).legal_actions()) == "fold, call 2"


def test_the_largest_stacks_are_counted_to_the_chip():
    game = variants.TEXAS_HOLDEM.replace(
        blinds=Blinds(10**12 + 1, 3 * 10**12, ante=7), betting=PotLimit(), rake=Rake("99.9999999")
    )
    stacks = [[4 * 10**14 + 1, 10**14, 5 * 10**14 - 1]] * 4
    batch = HandBatch(game, 4, stacks=stacks, seed=1)
    assert sum(batch.done.sum() for _ in play(batch, stacks, steps=100)) > 10
