"""An amount such as 50.000 is fifty to some people, and fifty thousand to others."""

from decimal import Decimal

import pytest

import pokerrules as pr
from pokerrules import phh
from pokerrules.house import Wager
from pokerrules.poker import Rake
from pokerrules.tables import HouseTable, icm
from pokerrules.variants import CASINO_HOLDEM as GAME, TEXAS_HOLDEM

USES = {
    "cap": lambda amount: GAME.replace(max_payout=amount),
    "limit": lambda amount: GAME.replace(wagers=[Wager("ante", limit=amount).replace(minimum=1)]),
    "stake": lambda amount: GAME.deal({"ante": amount}),
    "bankroll": lambda amount: GAME.deal({"ante": 1}, bankrolls=[amount]),
    "buy-in": lambda amount: HouseTable(GAME).sit("ann", bankroll=amount),
    "unit of a history": lambda amount: phh.loads("", unit=amount),
    "prize": lambda amount: icm([1, 2], [amount]),
}


@pytest.mark.parametrize("use", USES)
def test_a_point_that_may_mark_thousands_is_refused(use):
    for text, advice in [("50.000", "50000 or 50"), ("\ufeff12.500 ", r"12500 or 12\.5")]:
        with pytest.raises(pr.RulesError, match=f"two ways; write {advice}$"):
            USES[use](text)


@pytest.mark.parametrize("amount", ["50", "50.00", "50.0000", "\ufeff50\xa0", Decimal("50.000")])
def test_an_amount_with_one_reading_is_taken_and_saved(amount, tmp_path):
    game = GAME.replace(max_payout=amount)
    assert game.max_payout == 50
    for path in (tmp_path / "a.toml", tmp_path / "a.json"):
        pr.save_game(game, path)
        assert pr.load_game(path) == game
        assert "earlier_release" not in path.read_text()


def test_a_unit_of_three_decimals_may_write_them():
    game = GAME.replace(unit="0.001", max_payout="50.000", wagers=[Wager("ante", limit="5.000")])
    assert (game.max_payout, game.wagers[0].limit) == (50, 5)
    assert pr.from_json(game.deal({"ante": "1.500"}).to_json()).game == game


def test_a_percentage_cannot_be_thousands():
    assert TEXAS_HOLDEM.replace(rake=Rake("2.500")).rake.percent == Decimal("2.5")


@pytest.mark.parametrize("amount", ["50.000", '"50.000"'])
def test_a_file_is_read_as_python_is(amount, tmp_path):
    path = tmp_path / "a.toml"
    for text in (
        f'base = "casino-holdem"\nmax_payout = {amount}',
        f'base = "texas-holdem"\nblinds.big = {amount}',
    ):
        path.write_text(text)
        with pytest.raises(pr.FormatError, match="write 50000 or 50"):
            pr.load_game(path)
    path.write_text(f'base = "casino-holdem"\nmax_payout = {amount}\nunit = 0.001')
    assert pr.load_game(path).max_payout == 50
