"""A built-in game's name, as people type it."""

import pytest

import pokerrules as pr
from pokerrules import variants
from pokerrules.storage.games import BUILT_IN


@pytest.mark.parametrize(
    ("typed", "game"),
    [
        ("3-card-poker", variants.THREE_CARD_POKER),
        ("4 Card Poker", variants.FOUR_CARD_POKER),
        ("crazy-four-poker", variants.CRAZY_4_POKER),
        ("omaha-8", variants.OMAHA_HI_LO),
        ("Omaha/8", variants.OMAHA_HI_LO),
        ("omaha high-low", variants.OMAHA_HI_LO),
        ("omaha-hi", variants.OMAHA),
        ("7 card stud 8 or better", variants.STUD_HI_LO),
        ("ULTIMATE_HOLDEM", variants.ULTIMATE_HOLDEM),
        ("\ufeffTexas\xa0Hold \u2019em", variants.TEXAS_HOLDEM),
        ("Casino Hold'em", variants.CASINO_HOLDEM),
    ],
)
def test_a_name_with_one_meaning_is_read(load, typed, game):
    assert pr.load_game(typed) == load(f'base = "{typed}"') == game


def test_every_title_is_a_base(load):
    for game in BUILT_IN.values():
        assert load(f'base = "{game.name}"').name == game.name


@pytest.mark.parametrize(
    "typed", ["5-card-poker", "five-card-stud", "omaha-9", "crazy-3-poker", "five-card-omaha-8"]
)
def test_another_game_is_never_suggested(typed):
    with pytest.raises(pr.FormatError, match="has this name; `pokerrules games` lists"):
        pr.load_game(typed)


@pytest.mark.parametrize("typed", ["ultimate", "ultimat-holdm"])
def test_a_short_or_misspelt_name_gets_a_hint(typed):
    with pytest.raises(pr.FormatError, match=r"did you mean 'ultimate-holdem'\?"):
        pr.load_game(typed)


def test_a_file_comes_before_a_loose_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pr.save_game(variants.RAZZ, "omaha-8")
    assert pr.load_game("omaha-8") == variants.RAZZ


def test_odd_spaces_are_plain_ones_except_in_a_name(load):
    game = load('base\u202f=\u2007"razz"\n\ufeffname = "Table\u202f1"')
    assert game == variants.RAZZ.replace(name="Table\u202f1")


def test_no_built_in_game_is_saved_as_one_that_the_checks_refuse(tmp_path):
    for game in BUILT_IN.values():
        pr.save_game(game, tmp_path / "game.toml")
        assert "earlier_release" not in (tmp_path / "game.toml").read_text("utf-8")
