"""A cap must cover an even-money win at each wager's limit."""

from pathlib import Path

import pytest

import pokerrules as pr
from pokerrules.tables import HouseTable
from pokerrules.variants import ULTIMATE_HOLDEM as GAME

ANTE, BLIND = GAME.wagers
(TRIPS,) = GAME.side_bets
STORED = Path(__file__).parents[1] / "stored/v1/file-saved-limit-above-the-cap.toml"
KEY = "accepted_by_an_earlier_release = true\n"


@pytest.mark.parametrize(
    "build",
    [
        lambda: GAME.replace(wagers=[ANTE.replace(limit=5_000_000), BLIND]),
        lambda: GAME.replace(wagers=[ANTE.replace(limit="50000.01"), BLIND]),
        lambda: GAME.replace(wagers=[ANTE.replace(limit=None, minimum=60_000), BLIND]),
        lambda: GAME.replace(side_bets=[TRIPS.replace(limit=60_000)]),
        lambda: GAME.replace(max_payout=499),
        lambda: HouseTable(GAME, limits={"ante": (5, 5_000_000)}),
    ],
)
def test_a_cap_below_an_even_money_win_is_refused(build):
    with pytest.raises(pr.RulesError, match=r"less than an even-money win.*raise max_payout"):
        build()


def test_a_limit_that_the_cap_covers_or_does_not_bind_is_accepted():
    assert GAME.replace(max_payout=500).max_payout == ANTE.limit
    # The Blind equals the Ante, so the Ante's limit of 500 holds it too.
    assert GAME.replace(wagers=[ANTE, BLIND.replace(limit=60_000)]) != GAME
    assert GAME.replace(side_bets=[TRIPS.replace(limit=60_000, capped=False)]) != GAME


def test_a_limit_raised_in_a_saved_file_is_refused(tmp_path):
    pr.save_game(GAME, path := tmp_path / "game.toml")
    assert KEY not in path.read_text()
    path.write_text(path.read_text().replace("limit = 500", "limit = 5000000"))
    with pytest.raises(pr.FormatError, match="less than an even-money win"):
        pr.load_game(path)


def test_a_game_that_release_1_accepted_is_saved_with_a_key_that_says_so(tmp_path):
    game = pr.load_game(STORED)
    pr.save_game(game, path := tmp_path / "game.toml")
    assert pr.load_game(path) == game
    path.write_text(path.read_text().replace(KEY, ""))
    with pytest.raises(pr.FormatError, match="less than an even-money win"):
        pr.load_game(path)


def test_a_file_with_a_base_is_checked_whatever_it_says(tmp_path):
    path, change = tmp_path / "game.toml", 'base = "ultimate-holdem"\nwagers.ante.limit = 5000000'
    for header, cause in [("version = 1\n", "even-money win"), (KEY, "remove it")]:
        path.write_text(header + change)
        with pytest.raises(pr.FormatError, match=cause):
            pr.load_game(path)


def test_a_unit_whose_point_may_mark_thousands_is_refused():
    with pytest.raises(pr.RulesError, match=r"the unit: 1\.000 could be read two ways"):
        pr.variants.CASINO_HOLDEM.replace(unit="1.000")
