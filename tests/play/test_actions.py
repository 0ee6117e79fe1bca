import pickle

import pytest

import pokerrules as pr

TEXTS = {
    pr.Fold(): "fold",
    pr.Check(): "check",
    pr.Call(): "call",
    pr.AllIn(): "all in",
    pr.RaiseTo(4): "raise to 4",
    pr.RaiseTo(600): "raise to 600",
    pr.Bet(times=4): "bet 4x",
}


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
