"""A jackpot bet's stake, and how its prize and its meter meet the cap."""

from decimal import Decimal

import pytest

import pokerrules as pr
from pokerrules import variants
from pokerrules.house import HoleTable, Jackpot, Paytable, SideBet
from pokerrules.tables import HouseTable, Meter

ROYAL = Paytable({"royal flush": Jackpot("100%")})
PLAIN = Paytable({"royal flush": 100})


def game_with(bet):
    return variants.ULTIMATE_HOLDEM.replace(side_bets=[bet])


def terms(bet):
    return bet.minimum, bet.limit, bet.capped


def after_a_royal(bet, *actions):
    table = HouseTable(game_with(bet), meters={"j": Meter(200_000, restart=10_000)})
    table.sit("ann", bankroll=100)
    table.stake("ann", {"ante": 10, "j": 1})
    round_ = table.deal(hole=["As Ks"], dealer="2c 2d", board="Qs Js Ts 7h 4d")
    for action in actions:
        round_.act(action)
    return round_.payoffs[0], pr.from_json(table.to_json()).meters["j"]


def test_a_jackpot_is_outside_the_cap():
    # The Ante wins 10, the Play bet 40 and the Blind 5,000. The jackpot's stake is not returned.
    assert after_a_royal(SideBet("j", ROYAL), "bet 4x") == (5_050 + 199_999, 10_000)


def test_a_capped_jackpots_meter_falls_only_by_what_was_paid():
    bet = SideBet("j", ROYAL, capped=True)
    # A fold loses the Ante and the Blind. A win of 50,000 on a stake of 1 is a prize of 50,001.
    assert after_a_royal(bet, "check", "check", "fold") == (50_000 - 20, 200_000 - 50_001)
    # The jackpot's share of the 50,000 is 199,999 / 205,049 of it, which is 48,768.59.
    assert after_a_royal(bet, "bet 4x") == (50_000, 200_000 - Decimal("48769.59"))


@pytest.mark.parametrize(
    ("table", "stated", "expected"),
    [
        (PLAIN, {}, (None, None, True)),
        (ROYAL, {}, (1, 1, False)),
        (HoleTable({"AA": Jackpot("10%")}), {}, (1, 1, False)),
        (ROYAL, {"minimum": 5}, (5, 5, False)),
        (ROYAL, {"limit": 5}, (1, 5, False)),
        (ROYAL, {"limit": "0.5"}, (0.5, 0.5, False)),
        (ROYAL, {"minimum": None, "limit": None, "capped": True}, (None, None, True)),
        (PLAIN, {"capped": False}, (None, None, False)),
    ],
)
def test_a_side_bets_usual_terms_depend_on_its_table(table, stated, expected, tmp_path):
    bet = SideBet("j", table, **stated)
    assert terms(bet) == terms(bet.replace(name="k")) == expected
    assert terms(SideBet("j", PLAIN).replace(paytable=table, **stated)) == expected
    for name in "game.toml", "game.json":
        pr.save_game(game_with(bet), tmp_path / name)
        assert terms(pr.load_game(tmp_path / name).side_bets[0]) == expected


def test_a_bet_that_gains_a_jackpot_takes_a_jackpots_terms(tmp_path):
    game = variants.CASINO_HOLDEM.with_paytable("aa", ROYAL)
    path = tmp_path / "game.toml"
    path.write_text('base = "casino-holdem"\n[paytables.aa]\n"royal flush" = "100% of the meter"')
    assert terms(game.side_bets[0]) == terms(pr.load_game(path).side_bets[0]) == (1, 1, False)


@pytest.mark.parametrize("limits", [None, {"j": (None, 5)}])
def test_a_cent_cannot_win_the_meter(limits):
    table = HouseTable(game_with(SideBet("j", ROYAL)), meters={"j": 200_000}, limits=limits)
    table.sit("ann", bankroll=100)
    with pytest.raises(pr.RulesError, match="minimum of 1"):
        table.stake("ann", {"ante": 10, "j": "0.01"})
