import pickle
import random
import subprocess
import sys

import pytest

import pokerrules as pr
from pokerrules import variants
from pokerrules.poker import Blinds
from tests.games import BUILT_INS, deal_at_random, moments

HOLDEM = variants.TEXAS_HOLDEM


def played(state, *actions):
    for action in actions:
        state.act(action)
    return state


def holdem(*actions, game=HOLDEM, stacks=(50, 50), hole=("As Kd", "2c 2d"), seat=0, **options):
    options.setdefault("board", "7h 8h 9c Td Jd")
    return played(game.deal(stacks, hole=hole, **options), *actions).view(seat).key()


def count(*keys):
    """How many of the keys differ, by both equality and a set."""
    assert len(set(keys)) == sum(key not in keys[:place] for place, key in enumerate(keys))
    return len(set(keys))


TO_THE_TURN = "call", "check", "check", "check"


def test_what_a_seat_cannot_tell_apart_has_one_key():
    assert (
        count(
            holdem(*TO_THE_TURN),
            holdem(*TO_THE_TURN, hole=["Kd As", "2c 2d"]),
            holdem(*TO_THE_TURN, hole=["As Kd", "Qc Qd"]),
            holdem(*TO_THE_TURN, board="9c 7h 8h Td 3s"),
            holdem(*TO_THE_TURN, game=HOLDEM.replace()),
            pickle.loads(pickle.dumps(holdem(*TO_THE_TURN))),
        )
        == 1
    )
    assert holdem("all in") == holdem("raise to 50")
    assert holdem("all in", "call") == holdem("all in", "call", hole=["Kd As", "2d 2c"])


def test_whatever_a_seat_can_tell_apart_changes_the_key():
    keys = (
        holdem(*TO_THE_TURN),
        holdem(*TO_THE_TURN, "check"),
        holdem(*TO_THE_TURN, hole=["As Kh", "2c 2d"]),
        holdem(*TO_THE_TURN, hole=["2c 2d", "As Kd"], seat=1),
        holdem(*TO_THE_TURN, seat=None),
        holdem(*TO_THE_TURN, board="7h 8h Td 9c"),
        holdem(*TO_THE_TURN, stacks=[50, 51]),
        holdem(*TO_THE_TURN, button=1),
        holdem(*TO_THE_TURN, game=HOLDEM.replace(muck_beaten=True)),
        holdem(*TO_THE_TURN, game=HOLDEM.replace(blinds=Blinds(1, 3))),
        holdem("raise to 4", "call", "check", "check"),  # these two reach one pot by two ways
        holdem("call", "raise to 4", "call", "check", "check"),
    )
    assert count(*keys) == len(keys)


def test_a_key_is_16_bytes_that_another_process_agrees_on():
    deal = "pr.variants.TEXAS_HOLDEM.deal([50, 50], hole=['As Kd'])"
    code = f"import pokerrules as pr; print({deal}.view(0).key().hex())"
    printed = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert bytes.fromhex(printed) == holdem()
    assert len(holdem(*TO_THE_TURN)) == 16


def test_equal_games_share_keys_however_their_unit_is_spelt():
    def key(unit, ante=10):
        game = variants.CARIBBEAN_STUD.replace(unit=unit)
        return game.deal({"ante": ante}, seed=1).view(0).key()

    assert key("1") == key("1.00") != key("1", ante=100)
    assert key("0.5", "10.5") == key("0.50", "10.5") != key("0.5")


def test_stud_tells_a_down_card_from_an_up_card():
    def key(hole):
        return variants.SEVEN_CARD_STUD.deal([50, 50], hole=[hole, "3c 4c 5c"]).view(0).key()

    assert key("As Ks Qs") == key("Ks As Qs") != key("As Qs Ks")


def test_a_draw_remembers_the_cards_that_went_but_not_their_places():
    def key(hole, discard):
        hand = variants.FIVE_CARD_DRAW.deal([50, 50], hole=[hole, "2h 3h 4h 5h 7h"])
        return played(hand, "call", "check", pr.Discard(), discard).view(0).key()

    first = key("As Ks Qs 2c 3c Js Ts", pr.Discard(3, 4))
    assert first == key("3c As 2c Qs Ks Ts Js", pr.Discard(0, 2))
    assert first != key("As Ks Qs 2c 4c Js Ts", pr.Discard(3, 4))
    assert first != key("As Ks Js 2c 3c Qs Ts", pr.Discard(3, 4))


def test_a_round_is_keyed_by_its_stakes_bankroll_and_the_cards_in_sight():
    def key(*actions, hole="As Ks Qs Js 2d", dealer="9c 8c 7c 3h 3d", ante=5, **options):
        round_ = variants.CARIBBEAN_STUD.deal({"ante": ante}, hole=[hole], dealer=dealer, **options)
        return played(round_, *actions).view(0).key()

    assert key() == key(hole="2d Js Qs Ks As", dealer="9c 4d 5d 6d 7d", ante="5.00")
    assert key("call") == key("call", hole="2d Js Qs Ks As", dealer="9c 3d 3h 7c 8c")
    assert count(key(), key(dealer="8c 9c 7c 3h 3d"), key(ante=6), key(bankrolls=[99])) == 4


@pytest.mark.parametrize("game", BUILT_INS, ids=lambda game: game.name)
def test_a_key_ignores_since_and_hidden_cards_and_changes_with_each_action(game):
    rng, keys = random.Random(1), []
    state = deal_at_random(game, rng)
    seat = state.seats[0]
    for _ in moments(state, rng):
        view = state.view(seat)
        others = state.view(seat, since=len(view.events)), view.sample(seed=1).view(seat)
        assert count(view.key(), *(other.key() for other in others)) == 1
        keys.append(view.key())
    assert count(*keys) == len(keys)
