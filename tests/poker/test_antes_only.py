"""A game with antes and no blinds, from one hand to a tournament."""

import pytest

import pokerrules as pr
from pokerrules import variants
from pokerrules.poker import Blinds, FixedLimit, PotLimit
from pokerrules.tables import Level, Rotation
from tests.tables.play import check_down, fold_round, table_with, tournament

GAME = variants.TEXAS_HOLDEM.replace(blinds=Blinds.antes_only(1, min_bet=2))


@pytest.mark.parametrize(
    ("stacks", "button", "order"),
    [([50, 50], 0, [1, 0]), ([50, 50, 50], 1, [2, 0, 1]), ([50, 1, None, 50], 0, [3, 0])],
)
def test_the_player_left_of_the_button_opens_every_street(stacks, button, order):
    hand = GAME.deal(stacks, button=button, seed=1)
    assert (hand.small_blind_seat, hand.big_blind_seat, hand.pot) == (None, None, len(hand.seats))
    assert str(hand.legal_actions()) == "check, raise to 2..49"
    check_down(hand)
    assert [event.seat for event in hand.events if isinstance(event, pr.Acted)] == order * 4
    assert pr.from_json(hand.to_json()).events == hand.events


def test_the_antes_count_toward_the_pot_limit():
    hand = GAME.replace(betting=PotLimit()).deal([50] * 5)
    assert hand.legal_actions().max_raise_to == 5
    hand.act("bet 5")
    assert hand.legal_actions().max_raise_to == 5 + (5 + 5 + 5)


def test_a_fixed_limit_allows_a_bet_and_three_raises():
    hand = GAME.replace(betting=FixedLimit(2, 4)).deal([50, 50])
    for total in (2, 4, 6, 8):
        hand.act(f"raise to {total}")
    assert str(hand.legal_actions()) == "fold, call 2"


@pytest.mark.parametrize(
    "call",
    [
        lambda: Blinds.antes_only(0),
        lambda: Blinds.antes_only(1, min_bet=0),
        lambda: GAME.blinds.replace(small=1),
        lambda: GAME.blinds.replace(bring_in=1),
        lambda: GAME.deal([50] * 3, straddle=True),
        lambda: GAME.deal([50] * 3, live_posts={0: 2}),
        lambda: pr.sites.dumps(fold_round(GAME.deal([50, 50])).view(0)),
    ],
)
def test_whatever_needs_a_blind_is_refused(call):
    with pytest.raises(pr.RulesError):
        call()


def test_a_big_blind_of_nothing_points_to_antes_only():
    with pytest.raises(pr.RulesError, match=r"write Blinds\.antes_only"):
        Blinds(0, 0, ante=1)


def test_the_rules_in_words_name_no_blind():
    words = " ".join(GAME.describe().split())
    assert "There are no blinds, and the player left of the button opens." in words
    assert "big blind" not in words


@pytest.mark.parametrize("stacks", [[50, 50], [50, 50, 50]])
def test_phh_holds_the_hand_in_its_standard_fields_too(stacks):
    hand = GAME.deal(stacks, button=len(stacks) - 1, seed=1)
    hand.act("bet 2")
    text = pr.phh.dumps(check_down(hand))
    standard = "\n".join(line for line in text.splitlines() if not line.startswith("_"))
    for each in (text, standard):
        (record,) = pr.phh.loads(each)
        again = record.replay()
        assert (again.game.blinds, again.payoffs) == (GAME.blinds, hand.payoffs)


@pytest.mark.parametrize("rule", ["moving", "dead"])
def test_a_table_passes_the_button_and_nobody_waits_or_posts(rule):
    table = table_with([0, 2, 4], game=GAME, button_rule=rule)
    assert fold_round(table.deal()).button == 0
    table.sit("dee", stack=100, seat=1)
    table.sit_out("p2")
    assert (table.status_of("dee"), table.overview().next_big_blind) == ("playing", None)
    assert [fold_round(table.deal()).button for _ in range(3)] == [1, 4, 0]
    table.sit_in("p2", post=True)
    hand = pr.from_json(table.to_json()).deal()
    assert (hand.seats, hand.button, hand.pot) == ((0, 1, 2, 4), 1, 4)


def test_a_rotation_passes_the_button_on_through_both_kinds_of_game():
    table = table_with([0, 1, 2], game=Rotation([GAME, variants.TEXAS_HOLDEM], hands=2))
    buttons = []
    for _ in range(6):
        buttons.append(fold_round(table.deal()).button)
        table = pr.from_json(table.to_json())
    assert buttons == [0, 1, 2, 0, 1, 2]


def test_a_level_with_blinds_scales_the_antes():
    event = tournament(3, game=GAME, levels=[Level(Blinds(10, 20), minutes=5)])
    assert event.game.blinds == Blinds.antes_only(10, min_bet=20)
