"""Full reports of the games with no shared board, against the Wizard of Odds's figures."""

import random
from fractions import Fraction

import pytest

import pokerrules as pr
from benchmarks.memory import run_alone
from benchmarks.test_solver import forget, peer, within  # noqa: F401
from pokerrules import variants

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
        forget()
        return pr.analyze(game, threads=2)

    work = f"analyze, {game.name}"
    report = compare(work, analyze, peer, unit="reports", rounds=3, **within(calls))
    assert report.house_edge == edge
    for bet, figures in report.side_bets.items():
        assert f"{float(figures.house_edge):.4%}" == SIDE_BETS[bet]
    if game is variants.JACKS_OR_BETTER:
        assert (report.return_table[0].deals, report.deals) == (493_512_264, 19_933_230_517_200)


def test_a_further_video_poker_paytable(compare, peer):  # noqa: F811
    """Each round prices a table that the process has not seen. The first is the 8/5 game."""
    game, reports = variants.JACKS_OR_BETTER, []
    pr.analyze(game)
    tables = ({"full house": f"{pays} for 1", "flush": "5 for 1"} for pays in range(8, 15))
    games = iter([game.with_paytable("ante", table) for table in tables])

    def analyze():
        reports.append(pr.analyze(next(games)))

    work = "analyze, a further paytable of Jacks or Better"
    compare(work, analyze, peer, unit="reports", **within(600_000))
    assert reports[0].house_edge == pytest.approx(1 - 0.972984, abs=5e-7)


@pytest.mark.parametrize("name", ["JACKS_OR_BETTER", "CRAZY_4_POKER", "FOUR_CARD_POKER"])
def test_repeated_advice(compare, peer, name):  # noqa: F811
    game, rng = getattr(variants, name), random.Random(3)

    def advise():
        for _ in range(100):
            cards = rng.sample(game.deck.cards, 5 + game.dealer_up)
            pr.advise(game, hole=cards[:5], dealer=cards[5:])

    compare(f"advise, repeated, {game.name}", advise, peer, count=100, rounds=3, **within(5000))


def test_advice_on_several_games_in_turn_and_at_new_stakes(compare, peer):  # noqa: F811
    names = "JACKS_OR_BETTER", "DEUCES_WILD", "JOKER_POKER", "CRAZY_4_POKER", "FOUR_CARD_POKER"
    games, rng = [getattr(variants, name) for name in names], random.Random(4)

    def advise():
        for game in games * 20:
            cards = rng.sample(game.deck.cards, 5 + game.dealer_up)
            pr.advise(game, hole=cards[:5], dealer=cards[5:], stakes={"ante": rng.randint(1, 500)})

    work = "advise, five games in turn, at new stakes"
    compare(work, advise, peer, count=100, rounds=3, **within(20_000))


def test_the_largest_subset_table_takes_under_a_gigabyte():
    game = "pr.variants.CARIBBEAN_STUD.replace(dealer_cards=7, dealer_up=0)"
    _, peak = run_alone(f"import pokerrules as pr; pr.analyze({game}, threads=2)")
    assert peak < 10**9
