"""Fitting, risk and the PAR sheet.

A goal in calls of pkrbot is a quarter of the time that release 1.0 takes. A goal against
``analyze`` only bounds how many solves a fit may cost, and says nothing of 1.0.
"""

from fractions import Fraction
from math import hypot

import pytest

import pokerrules as pr
from benchmarks.test_solver import forget, peer, within  # noqa: F401
from pokerrules import variants
from pokerrules.reports.par_sheet import par_sheet

ULTIMATE, THREE_CARD = variants.ULTIMATE_HOLDEM, variants.THREE_CARD_POKER
FITS = {
    "Trips": (ULTIMATE, "trips", 5, 3),
    "Bad Beat": (ULTIMATE.replace(side_bets=[variants.BAD_BEAT]), "bad beat", 10, 3),
    "Pair Plus": (THREE_CARD, "pair plus", 5, 3),
    "Ultimate's Blind": (ULTIMATE, "blind", 3, 20),
    "Three Card Poker's Ante Bonus": (THREE_CARD, "ante bonus", 2, 20),
    "Jacks or Better": (variants.JACKS_OR_BETTER, "ante", 3, 20),
}


def first(work):
    """The same work, done as a process's first."""

    def run():
        forget()
        return work()

    return run


def four_times_sooner(compare, peer, name, work, calls):  # noqa: F811
    """``calls`` is how many of pkrbot's take as long as release 1.0 does, on one thread."""
    return compare(name, first(work), peer, unit="runs", rounds=1, **within(calls // 4))


@pytest.mark.parametrize("name", FITS)
def test_fit(compare, name):
    game, wager, percent, times = FITS[name]
    fits = compare(
        f"Fit {name} to {percent}%",
        first(lambda: pr.fit(game, wager, edge=f"{percent}%")),
        first(lambda: pr.analyze(game)),
        peer_name="analyze",
        goal=1 / times,
        rounds=7 if game is THREE_CARD else 1,
    )
    report = pr.analyze(fits[0].game)
    assert fits[0].house_edge == report.side_bets.get(wager, report).house_edge
    assert abs(fits[0].house_edge - Fraction(percent, 100)) < 0.0005


def test_risk_at_a_full_table(compare):
    options = {"stakes": {"ante": 10}, "rounds": 10_000}
    table = compare(
        "Risk of six seats at Ultimate",
        first(lambda: pr.risk(ULTIMATE, **options, seats=6, seed=1)),
        first(lambda: pr.analyze(ULTIMATE)),
        peer_name="analyze",
        rounds=1,
    )
    low, high = table.intervals["house_behind"]
    # Release 1.0 played 20,000 rounds through Round, and found 0.21532 with a margin of 0.00144.
    # Each margin is 2.262 standard errors, and two samples seldom differ by 3.5 of their errors.
    within = 3.5 / 2.262 * hypot((high - low) / 2, 0.00144)
    assert table.house_behind == pytest.approx(0.21532, abs=within)
    assert low < table.house_behind < high < low + 0.005
    # Six independent seats would be as one seat that plays six times as long.
    independent = pr.risk(ULTIMATE, **options | {"rounds": 60_000})
    assert independent.house_behind == pytest.approx(0.14, abs=0.005)


def test_par_sheet(compare):
    sheet = compare(
        "Ultimate's PAR sheet",
        first(lambda: par_sheet(ULTIMATE, card_lines=0)),
        first(lambda: pr.analyze(ULTIMATE)),
        peer_name="analyze",
        rounds=1,
    )
    # Solved apart: at an Ante of 500 the cap of 50,000 bites.
    assert '500.00</td><td class="n">3.4299%' in sheet


@pytest.mark.parametrize(
    ("game", "wager", "calls"),
    [(ULTIMATE, "blind", 85_000_000), (variants.CARIBBEAN_STUD, "play", 133_000_000)],
    ids=["ultimate", "caribbean"],
)
def test_fit_of_a_main_wager(compare, peer, game, wager, calls):  # noqa: F811
    def fit():
        return pr.fit(game, wager, edge="3%")

    fits = four_times_sooner(compare, peer, f"Fit the {wager} of {game.name}", fit, calls)
    assert all(abs(each.house_edge - Fraction(3, 100)) < 0.0001 for each in fits)


def test_risk_with_a_side_bet(compare, peer):  # noqa: F811
    def risk():
        bankrolls = {"bankroll": 400_000, "house_bankroll": 10_000}
        return pr.risk(ULTIMATE, stakes={"ante": 10, "trips": 5}, rounds=10**6, **bankrolls)

    found = four_times_sooner(compare, peer, "Risk of Ultimate with Trips", risk, 104_000_000)
    # The house is all but never ruined later, and a linear system gives 0.096180058 for ever.
    assert (found.ruin, found.house_ruin) == pytest.approx((0.482551864, 0.096180057), abs=2e-9)


def test_par_sheet_with_its_card(compare, peer):  # noqa: F811
    name = "Ultimate's PAR sheet with its strategy card"
    sheet = four_times_sooner(compare, peer, name, lambda: par_sheet(ULTIMATE), 211_000_000)
    assert "hidden pair" in sheet
