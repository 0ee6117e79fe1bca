"""Names, numbers and cards as people really type them."""

import subprocess
import sys

import numpy as np
import pytest

import pokerrules as pr
from pokerrules import variants
from pokerrules.house import Qualifier

SCOTLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
NEWEST_EMOJI = "\U0001fae9"  # from Unicode 16, which Python 3.11 does not know


@pytest.mark.parametrize("game", [variants.TEXAS_HOLDEM, variants.CASINO_HOLDEM])
@pytest.mark.parametrize(
    "name", ["Table 👩\u200d🔧", "Table\xa07", "Jeu\u202f!", SCOTLAND, NEWEST_EMOJI]
)
def test_a_name_may_hold_joined_emoji_and_any_space(game, name, tmp_path):
    named = game.replace(name=name)
    pr.save_game(named, tmp_path / "game.toml")
    assert pr.load_game(tmp_path / "game.toml").name == pr.from_json(named.to_json()).name == name


@pytest.mark.parametrize(
    "name", ["a\nb", "a\x1b[2J", "a\u202eb", "a\u2066b", "a\u2028b", "a\ud800", "\xa0\u200d"]
)
def test_a_name_may_not_be_blank_or_hold_a_control_character(name):
    with pytest.raises(pr.RulesError, match="printable and not blank"):
        variants.TEXAS_HOLDEM.replace(name=name)


@pytest.mark.parametrize(
    "read", [pr.Card, pr.parse_cards, pr.evaluate, pr.Deck, pr.Range, Qualifier]
)
def test_a_letter_that_only_looks_right_is_named(read):
    with pytest.raises(pr.PokerError, match="cyrillic small letter es"):
        read("5\N{CYRILLIC SMALL LETTER ES}")


def test_a_very_long_number_is_refused_without_backtracking():
    # A pattern that backtracks takes hours on this, and cannot be interrupted in the same process.
    program = """
import pokerrules as pr, pytest
for digits in "1" * 2_000_000 + "x", "1." + "1" * 2_000_000 + "x":
    with pytest.raises(pr.RulesError, match="must be a number"):
        pr.variants.ULTIMATE_HOLDEM.deal({"ante": digits})
    with pytest.raises(pr.FormatError, match="is not an action"):
        pr.parse_action(f"bet {digits}")
"""
    assert subprocess.run([sys.executable, "-c", program], timeout=60).returncode == 0


def test_a_value_that_cannot_be_printed_or_is_an_array_is_refused_in_our_own_words():
    with pytest.raises(pr.RulesError, match="not a list that holds a huge number"):
        variants.CASINO_HOLDEM.replace(rounding=[10**5000])
    with pytest.raises(TypeError, match="a card must be text or an int, not ndarray"):
        pr.parse_cards(np.arange(4).reshape(2, 2))
