"""Full reports of the games with no shared board, against the Wizard of Odds's figures."""

from fractions import Fraction

import pytest

import pokerrules as pr
from benchmarks.memory import run_alone
from benchmarks.test_solver import peer, within  # noqa: F401
from pokerrules import variants
from pokerrules._native.walk import _subset_table
from pokerrules.analysis.solver.count import _count_ranks

EDGES = {
    "THREE_CARD_POKER": (5_000_000, Fraction(686689, 20358520)),
    "LET_IT_RIDE": (5_000_000, Fraction(37963, 1082900)),
    "MISSISSIPPI_STUD": (5_000_000, Fraction(53223, 1082900)),
    "JACKS_OR_BETTER": (10_000_000, pytest.approx(1 - 0.99543904, abs=5e-9)),
    "CRAZY_4_POKER": (10_000_000, Fraction(136297648164, 3986646103440)),
    "CARIBBEAN_STUD": (25_000_000, Fraction(1041372912372, 19933230517200)),
    "FOUR_CARD_POKER": (50_000_000, Fraction(4667956789584, 167439136344480)),
}
SIDE_BETS = {"pair plus": "2.3167%", "six card bonus": "10.2248%", "queens up": "6.7772%"}


@pytest.mark.parametrize("name", EDGES)
def test_a_full_report_on_two_threads(compare, peer, name):  # noqa: F811
    game, (calls, edge) = getattr(variants, name), EDGES[name]

    def analyze():
        _subset_table.cache_clear()  # so that each report is timed as a process's first
        _count_ranks.cache_clear()
        return pr.analyze(game, threads=2)

    work = f"analyze, {game.name}"
    report = compare(work, analyze, peer, unit="reports", rounds=3, **within(calls))
    assert report.house_edge == edge
    for bet, figures in report.side_bets.items():
        assert f"{float(figures.house_edge):.4%}" == SIDE_BETS[bet]
    if game is variants.JACKS_OR_BETTER:
        assert (report.return_table[0].deals, report.deals) == (493_512_264, 19_933_230_517_200)


def test_the_largest_subset_table_takes_under_a_gigabyte():
    game = "pr.variants.CARIBBEAN_STUD.replace(dealer_cards=7, dealer_up=0)"
    _, peak = run_alone(f"import pokerrules as pr; pr.analyze({game}, threads=2)")
    assert peak < 10**9
