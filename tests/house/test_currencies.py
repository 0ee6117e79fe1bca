"""A game in another currency, and a game in words."""

from decimal import Decimal, localcontext

import pytest

import pokerrules as pr
from pokerrules import variants
from pokerrules.house import Jackpot, Paytable, SideBet
from pokerrules.poker import Blinds, FixedLimit, PokerGame, Rake, SpreadLimit

ULTIMATE = variants.ULTIMATE_HOLDEM
GAME = ULTIMATE.replace(
    wagers=[ULTIMATE.wagers[0].replace(minimum="0.50", limit=100), *ULTIMATE.wagers[1:]],
    side_bets=[SideBet("progressive", Paytable({"royal flush": Jackpot("100%")}))],
    max_payout=5000,
)


def test_every_amount_of_a_house_game_is_scaled():
    with localcontext(prec=1):
        game = GAME.scaled(1000, unit=1)
    ante, (progressive,) = game.wagers[0], game.side_bets
    assert (ante.minimum, ante.limit, game.max_payout, game.unit) == (500, 100_000, 5_000_000, 1)
    assert (progressive.minimum, progressive.limit) == (1000, 1000)
    assert game.scaled("0.001", unit="0.01") == GAME == GAME.scaled(1)
    assert GAME.scaled(2).unit == Decimal("0.01")


@pytest.mark.parametrize(
    ("factor", "unit", "message"),
    [
        (0, None, "more than 0"),
        (3, 1, "ante's minimum must be a multiple of the game's unit"),
        ("1.000", None, "could be read two ways"),
        (1000, "1.000", "could be read two ways"),
    ],
)
def test_an_amount_is_never_rounded_or_guessed(factor, unit, message):
    with pytest.raises(pr.RulesError, match=message):
        GAME.scaled(factor, unit=unit)


def test_every_amount_of_a_poker_game_is_scaled():
    def game(chip):
        blinds = Blinds(chip, 2 * chip, ante=chip, big_blind_ante=2 * chip)
        rake = Rake(5, cap=6 * chip, caps={2: chip})
        return PokerGame(blinds=blinds, betting=FixedLimit(2 * chip, 4 * chip), rake=rake)

    assert game(1).scaled(50) == game(50)
    assert game(50).scaled("0.1") == game(5)
    spread = game(1).replace(betting=SpreadLimit(2, 10))
    assert spread.scaled(3).betting == SpreadLimit(6, 30)
    with pytest.raises(pr.RulesError, match="not whole chips"):
        game(1).scaled("0.5")


def test_a_game_describes_itself():
    words = " ".join(GAME.scaled(1000, unit=1).describe().split())
    assert words.startswith(GAME.name)
    assert "5,000,000" in words
    assert "100% of the meter" in words
    assert "big blind" in PokerGame(blinds=Blinds(1, 2)).describe()
