"""The exact solver, in terms of the single evaluations that pkrbot makes in the same time."""

import itertools
import random
from collections import deque

import pkrbot
import pytest

import pokerrules as pr
from benchmarks.memory import run_alone
from pokerrules._native.sweep import _LAST_TABLE, _merged_tree, _ranker
from pokerrules._native.walk import _holds, _large_table, _small_table
from pokerrules.analysis.solver.solve import _adviser
from pokerrules.variants import BAD_BEAT, CASINO_HOLDEM, TEXAS_HOLDEM_BONUS, ULTIMATE_HOLDEM

HANDS = 20_000
PASSES = 50


@pytest.fixture(scope="module")
def peer():
    """Makes HANDS * PASSES calls."""
    rng = random.Random(1)
    cards = [pkrbot.Card(str(card)) for card in pr.STANDARD_DECK]
    hands = [rng.sample(cards, 7) for _ in range(HANDS)]

    def run():
        for _ in range(PASSES):
            deque(map(pkrbot.evaluate, hands), maxlen=0)

    return run


def within(calls):
    """Options of ``compare`` for doing one piece of work in the time of so many of the peer's."""
    return {"peer_name": f"{calls:,} of pkrbot", "peer_count": HANDS * PASSES / calls, "goal": 1}


def forget():
    """Empties the caches, so that each report is timed as a process's first."""
    _merged_tree.cache_clear()
    _ranker.cache_clear()
    _LAST_TABLE.clear()
    _small_table.cache_clear()
    _large_table.cache_clear()
    _holds.cache_clear()


@pytest.mark.parametrize(
    ("work", "game", "stakes", "calls"),
    [
        ("Ultimate", ULTIMATE_HOLDEM, {"ante": 10, "trips": 5}, 25_000_000),
        ("Casino Hold'em", CASINO_HOLDEM, {"ante": 10}, 25_000_000),
        ("Casino Hold'em with AA", CASINO_HOLDEM, {"ante": 10, "aa": 5}, 25_000_000),
        ("Texas Hold'em Bonus", TEXAS_HOLDEM_BONUS, {"ante": 10}, 250_000_000),
    ],
    ids=["ultimate", "casino", "casino-aa", "bonus"],
)
def test_a_full_report_on_two_threads(compare, peer, work, game, stakes, calls):
    def analyze():
        forget()
        return pr.analyze(game, stakes=stakes, threads=2)

    report = compare(f"analyze, {work}", analyze, peer, unit="reports", rounds=3, **within(calls))
    assert 0.02 < report.house_edge < 0.03


def test_ultimate_with_a_dealers_card_seen(compare, peer):
    """The goal is a quarter of the time that release 1.0 takes."""

    def analyze():
        forget()
        return pr.analyze(ULTIMATE_HOLDEM.replace(dealer_up=1), threads=2)

    work = "analyze, Ultimate with a dealer's card seen"
    report = compare(work, analyze, peer, unit="reports", rounds=1, **within(280_000_000 // 4))
    assert report.deals == 2 * 27_813_810_024_000  # either of the dealer's cards may be face up
    assert round(float(report.house_edge), 6) == -0.135922  # Advanced Advantage Play


def test_ultimate_with_bad_beat(compare, peer):
    def analyze():
        forget()
        return pr.analyze(ULTIMATE_HOLDEM.replace(side_bets=[BAD_BEAT]), threads=2)

    work = "analyze, Ultimate with Bad Beat"
    report = compare(work, analyze, peer, unit="reports", rounds=1, **within(50_000_000))
    assert round(float(report.side_bets[BAD_BEAT.name].house_edge), 6) == 0.147868  # Stephen How


@pytest.mark.parametrize("new_game", [False, True], ids=["in-a-loop", "new-game"])
def test_advice_on_the_flop(compare, peer, new_game):
    """The first advice on a game and stakes also settles its outcomes; later ones reuse them."""
    rng = random.Random(2)
    deals = itertools.cycle([rng.sample(pr.STANDARD_DECK.cards, 5) for _ in range(1000)])

    def advise():
        for cards in itertools.islice(deals, 100):
            if new_game:
                _adviser.cache_clear()
            pr.advise(ULTIMATE_HOLDEM, hole=cards[:2], board=cards[2:])

    work = "advise, on the flop" + (" of a new game" if new_game else "")
    compare(work, advise, peer, count=100, **within(20_000))


@pytest.mark.parametrize("name", ["ULTIMATE_HOLDEM", "CASINO_HOLDEM", "TEXAS_HOLDEM_BONUS"])
def test_a_report_takes_under_a_gigabyte(name):
    _, peak = run_alone(f"import pokerrules as pr; pr.analyze(pr.variants.{name}, threads=2)")
    assert peak < 10**9
