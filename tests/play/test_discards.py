"""The discard action and its menu, which poker games and house games share."""

import pickle

import pytest

import pokerrules as pr
from pokerrules.play.actions import DiscardMenu

HOLE = pr.parse_cards("As Kd 7c 2h 2s")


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
