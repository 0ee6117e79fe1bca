"""Odds as people write them, and a jackpot's stake, meter and cap."""

from decimal import Decimal
from fractions import Fraction

import pytest

import pokerrules as pr
from pokerrules import variants
from pokerrules.house import HoleTable, Jackpot, Paytable, SideBet
from pokerrules.tables import HouseTable, Meter

ROYAL = Paytable({"royal flush": Jackpot("100%")})
PLAIN = Paytable({"royal flush": 100})
ROYALS = "As Ks Qs Js Ts", "Ah Kh Qh Jh Th"
STRAIGHT_FLUSHES = "2c 3c 4c 5c 6c", "2d 3d 4d 5d 6d"


@pytest.mark.parametrize(
    ("written", "odds"),
    [
        *((text, Fraction(3, 2)) for text in ("3:2", "3 to 2", "3/2", "1.5", " 3 : 2 ", "3-TO-2")),
        (Decimal("1.50"), Fraction(3, 2)),
        ("5 for 2", Fraction(3, 2)),
        ("6 for 1", 5),
        ("1,000 to 1", 1000),
        ("1 for 1", "push"),
        ("0:1", "push"),
        *((text, Fraction(3, 2)) for text in ("3-2", "3\N{EN DASH}2", "\ufeff3\xa0to\xa02")),
        *((text, 1) for text in ("even money", "Evens", "1.00")),
        ("1.125:1", Fraction(9, 8)),
        ("Push", "push"),
        ("LOSE", "lose"),
    ],
)
def test_odds_as_people_write_them(written, odds):
    assert Paytable({"flush": written}).lines == (("flush", odds),)


@pytest.mark.parametrize(
    ("written", "error"),
    [
        *(
            (text, pr.RulesError)
            for text in ("", "3:0", "1,5", "1,500", "-1", "0 for 1", "1e9", -1)
        ),
        *((zero, pr.RulesError) for zero in (0, "0", "0.0", Decimal(0), Fraction(0))),
        *(
            (dotted, pr.RulesError)
            for dotted in ("1.000:1", "2.500 for 1", "1:1.000", "1.000", Decimal("25.000"))
        ),
        *((value, TypeError) for value in (1.5, True, None, [3, 2])),
        (Decimal("NaN"), pr.RulesError),
        (Decimal("1e999999999"), pr.LimitError),
        (10**9 + 1, pr.LimitError),
    ],
)
def test_bad_odds_name_their_line(written, error):
    with pytest.raises(error, match="the flush line"):
        Paytable({"flush": written})


def test_zero_is_neither_a_push_nor_a_loss():
    for table in (Paytable, HoleTable):
        with pytest.raises(pr.RulesError, match=r'otherwise.*"push" or "lose"'):
            table({"AK": 2}, otherwise=0)


def with_bet(bet, game=variants.ULTIMATE_HOLDEM):
    return game.replace(side_bets=[*game.side_bets, bet])


def terms(bet):
    return bet.minimum, bet.limit, bet.capped


def after_a_royal(bet, *actions):
    table = HouseTable(with_bet(bet), meters={"j": Meter(200_000, restart=10_000)})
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
        pr.save_game(with_bet(bet), tmp_path / name)
        assert terms(pr.load_game(tmp_path / name).side_bets[-1]) == expected


def test_a_bet_that_gains_a_jackpot_takes_a_jackpots_terms(tmp_path):
    game = variants.CASINO_HOLDEM.with_paytable("aa", ROYAL)
    path = tmp_path / "game.toml"
    path.write_text('base = "casino-holdem"\n[paytables.aa]\n"royal flush" = "100% of the meter"')
    assert terms(game.side_bets[0]) == terms(pr.load_game(path).side_bets[0]) == (1, 1, False)


@pytest.mark.parametrize("limits", [None, {"j": (None, 5)}])
def test_a_cent_cannot_win_the_meter(limits):
    table = HouseTable(with_bet(SideBet("j", ROYAL)), meters={"j": 200_000}, limits=limits)
    table.sit("ann", bankroll=100)
    with pytest.raises(pr.RulesError, match="minimum of 1"):
        table.stake("ann", {"ante": 10, "j": "0.01"})


@pytest.mark.parametrize(
    ("holes", "part", "prizes"),
    [
        ([ROYALS[0], *STRAIGHT_FLUSHES], "10%", [800, 100, 100]),
        ([*ROYALS, STRAIGHT_FLUSHES[0]], "10%", [450, 450, 100]),
        ([ROYALS[0], *STRAIGHT_FLUSHES], "80%", [0, 500, 500]),  # 160% is cut to the whole meter
    ],
)
def test_seats_share_a_meter(holes, part, prizes):
    table = Paytable({"royal": Jackpot("100%"), "straight flush": Jackpot(part)})
    game = with_bet(SideBet("jackpot", table), variants.CARIBBEAN_STUD)
    round_ = game.deal(*[{"ante": 5, "jackpot": 1}] * 3, hole=holes, meters={"jackpot": 1000})
    while not round_.is_over:
        round_.act("fold")
    assert [round_.settlement(seat)["jackpot"].returned for seat in range(3)] == prizes


@pytest.mark.parametrize(
    ("meters", "cause"),
    [
        (None, "needs a meter"),
        ({"trips": 5}, "'trips' pays no jackpot"),
        ({"progressive": "0.001"}, "multiple of the game's unit"),
    ],
)
def test_bad_meters_are_refused(meters, cause):
    with pytest.raises(pr.RulesError, match=cause):
        with_bet(variants.PROGRESSIVE).deal({"ante": 5, "progressive": 1}, meters=meters)


def test_a_simulation_takes_meters():
    game = with_bet(SideBet("sure", Paytable({"high card": Jackpot("50%")})), variants.LET_IT_RIDE)

    def total(meter):
        options = {"stakes": {"ante": 1, "sure": 1}, "meters": {"sure": meter}, "seed": 1}
        return pr.simulate(game, lambda *_: "check", rounds=20, **options).seats[0].total

    assert total(300) - total(100) == 20 * 100
