"""The actions, their text, and the menu of discards that poker games and house games share."""

import pickle
from collections.abc import Sequence

import pytest

import pokerrules as pr
from pokerrules.play.actions import DiscardMenu

TEXTS = {
    pr.Fold(): "fold",
    pr.Check(): "check",
    pr.Call(): "call",
    pr.AllIn(): "all in",
    pr.RaiseTo(4): "raise to 4",
    pr.RaiseTo(600): "raise to 600",
    pr.Bet(times=4): "bet 4x",
}
HOLE = pr.parse_cards("As Kd 7c 2h 2s")


@pytest.mark.parametrize(("action", "text"), TEXTS.items())
def test_an_action_and_its_text(action, text):
    assert str(action) == text
    assert pr.parse_action(f" {text.upper().replace(' ', '  ')}\n") == action
    assert pickle.loads(pickle.dumps(action)) == action
    assert [other for other in TEXTS if other == action] == [action]


@pytest.mark.parametrize(
    "text",
    ["", "raise", "raise to", "raise to 1.5", "raise to -1", "bet", "raise to " + "9" * 9999],
)
def test_malformed_text_is_a_format_error(text):
    with pytest.raises(pr.FormatError, match="is not an action") as error:
        pr.parse_action(text)
    assert len(str(error.value)) < 200


@pytest.mark.parametrize("kind", [pr.RaiseTo, pr.Bet])
def test_a_size_is_a_positive_int(kind):
    for size in (2.0, float("nan"), True, "2", None):
        with pytest.raises(TypeError):
            kind(size)
    for size in (0, -2, 10**100):
        with pytest.raises(pr.PokerError):
            kind(size)


def test_an_action_cannot_be_changed():
    with pytest.raises(AttributeError):
        pr.RaiseTo(5).amount = 6


def test_a_bet_of_chips_is_a_raise_to_them():
    hand = pr.variants.TEXAS_HOLDEM.deal([200, 200])
    assert hand.act("bet 6")[0].action == pr.RaiseTo(6)
    with pytest.raises(pr.IllegalAction, match=r"multiple of the first wager.*bet 3x, bet 4x"):
        pr.variants.ULTIMATE_HOLDEM.deal({"ante": 10}).act("bet 40")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("bet 1.5x", "whole multiple"),
        ("raise to 1,500", "plain digits"),
        ("bet 2.50", "whole numbers"),
        ("raise 60", "total for the street"),
        ("call 10", "call alone"),
        ("\N{CYRILLIC SMALL LETTER ES}all", "cyrillic small letter es"),
    ],
)
def test_a_near_miss_is_told_its_own_fault(text, cause):
    with pytest.raises(pr.FormatError, match=cause):
        pr.parse_action(text)


@pytest.mark.parametrize(
    ("text", "action"),
    [
        ("Stand  pat", pr.Discard()),
        ("discard 3 0", pr.Discard(0, 3)),
        ("discard kd AS", pr.Discard("As", "Kd")),
        ("discard 10h2c", pr.Discard("2c Th")),
    ],
)
def test_a_discard_reads_back(text, action):
    assert pr.parse_action(text) == pr.parse_action(str(action)) == action
    assert pickle.loads(pickle.dumps(action)) == action != pr.Discard(1)


@pytest.mark.parametrize("which", [(pr.Card("2c"),), (0, "As"), (1.0,), (True,), ([0, 1],)])
def test_a_place_is_a_plain_int(which):
    with pytest.raises(TypeError):
        pr.Discard(*which)


@pytest.mark.parametrize(
    "text", ["discard", "discard ,", "discard As As", "discard As 1", "discard 1 1"]
)
def test_a_malformed_discard_is_refused_without_its_cards(text):
    with pytest.raises(pr.FormatError, match="discard As Kd") as error:
        pr.parse_action(text.replace("As", "Qh"))
    assert "Qh" not in str(error.value)


@pytest.mark.parametrize("text", ["draw 7c Qh", "dicsard 7cQh", "Q♥", "qh,7c"])
def test_a_mistyped_discard_is_refused_without_its_cards(text):
    with pytest.raises(pr.FormatError, match=r"^this text is not an action; .*discard As Kd"):
        pr.parse_action(text)


def test_the_menu_lists_every_discard_by_place():
    menu = DiscardMenu(5, 0, 5)
    legal = menu.legal()
    assert (len(legal), legal[0], legal.discards) == (2**5, pr.Discard(), range(6))
    assert menu.by_place(pr.Discard("2h As"), HOLE) == pr.Discard(0, 3)


@pytest.mark.parametrize(
    "text", ["fold", "stand pat", "discard 0 1", "discard 5", "discard Qh", "discard 7c"]
)
def test_a_refusal_names_no_card(text):
    with pytest.raises(pr.IllegalAction) as error:
        DiscardMenu(5, 1, 1, face_up=(2,)).by_place(pr.parse_action(text), HOLE)
    assert "Qh" not in str(error.value)
    assert "7c" not in str(error.value)


def test_legal_actions_are_a_sequence_that_compares_by_what_it_shows():
    limit = pr.variants.TRIPLE_DRAW
    legal, deeper = limit.deal([50, 50]).legal_actions(), limit.deal([90, 90]).legal_actions()
    assert isinstance(legal, Sequence)
    assert [*reversed(legal)] == [pr.RaiseTo(4), pr.Call(), pr.Fold()]
    assert (legal.index(pr.Call()), legal.count(pr.Check())) == (1, 0)
    assert (legal == deeper, legal != deeper, hash(legal)) == (True, False, hash(deeper))
    with pytest.raises(AttributeError):
        legal.to_call = 0
