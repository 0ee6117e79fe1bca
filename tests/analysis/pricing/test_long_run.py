"""The totals and the chance of ruin of many rounds, against plain walks and closed forms."""

from math import comb, lgamma, log

import numpy as np
import pytest

from pokerrules.analysis.pricing import ruin
from pokerrules.analysis.pricing.long_run import Nets, chance_ahead, totals_exceeded
from pokerrules.analysis.pricing.ruin import chance_of_ruin

BOUND = 5e-5  # what the guide promises of any chance


def walked(weights, rounds, bankroll, most):
    """The chance of ruin, unit by unit and round by round. A bankroll above ``most`` is safe."""
    alive, ruined, total = np.zeros(most + 1), 0.0, sum(weights.values())
    alive[bankroll] = 1
    for _ in range(rounds):
        before, alive = alive, np.zeros(most + 1)
        for net, weight in weights.items():
            first, end = max(1 - net, 1), min(most + 1 - net, most + 1)
            ruined += weight / total * before[:first].sum()
            if first < end:
                alive[first + net : end + net] += weight / total * before[first:end]
    return ruined


def log_factorials(numbers):
    return np.array([lgamma(each + 1) for each in numbers.tolist()])


@pytest.fixture
def by_series(monkeypatch):
    """Makes any run count as a long one."""
    monkeypatch.setattr(ruin, "_round_by_round", None)
    monkeypatch.setattr(ruin, "_QUICK_WORK", 0)
    monkeypatch.setattr(ruin, "_FAIR_WORK", ruin._MAX_WORK)
    monkeypatch.setattr(ruin, "_CALL", 10**7)
    monkeypatch.setattr(ruin._Walk, "_afford", lambda *_: None)


@pytest.mark.usefixtures("by_series")
@pytest.mark.parametrize(
    ("weights", "rounds", "bankroll"),
    [
        ({-2: 40, -1: 15, 1: 20, 3: 21, 500: 0.01}, 1500, 150),
        ({2: 40, 1: 15, -1: 20, -3: 21, -500: 0.01}, 1500, 150),  # the house's side of that
        ({2: 40, 1: 15, -1: 20, -3: 21, -500: 0.01}, 1500, 1),
        ({-10: 50, 10: 48, 1: 1, -3: 1}, 1500, 333),  # nearly in tens, so that many roots are near
        ({10: 52, -10: 48, -137: 0.1}, 1500, 30),
        ({-1: 50, 0: 45, -7: 5}, 1500, 1280),
        ({-2: 45, 1: 30, 3: 25}, 1500, 1),
        ({-2: 45, 1: 30, 3: 25}, 99, 20),
        ({-1: 70, 2: 30}, 1500, 150),  # ruin can come only in every third round
        ({-1: 70, 2: 30}, 1502, 150),
    ],
)
def test_the_series_for_long_runs_agrees_with_a_plain_walk(weights, rounds, bankroll):
    exact = walked(weights, rounds, bankroll, 4000)
    assert 0.01 < exact < 0.99
    assert chance_of_ruin(Nets.of(weights), rounds, bankroll, None) == pytest.approx(
        exact, abs=1e-7
    )


def test_coarse_steps_keep_within_the_bound(monkeypatch):
    weights = {2003: 0.53, -1999: 0.465, -7001: 0.005}
    monkeypatch.setattr(ruin, "_FAIR_WORK", 0)
    found = chance_of_ruin(Nets.of(weights), 120, 25_000, None)
    assert found == pytest.approx(walked(weights, 120, 25_000, 170_000), abs=BOUND)


@pytest.mark.parametrize("bankroll", [7001, 7002])
def test_an_odd_prize_that_leads_to_the_brink_is_counted_to_the_unit(bankroll, monkeypatch):
    weights = {3000: 0.53, -3000: 0.465, -7001: 0.005}
    monkeypatch.setattr(ruin, "_FAIR_WORK", 0)
    found = chance_of_ruin(Nets.of(weights), 40, bankroll, None)
    assert found == pytest.approx(walked(weights, 40, bankroll, 130_000), abs=1e-7)


def test_a_long_run_meets_the_gamblers_ruin_formula():
    """With an edge, the chance of ever falling 20 behind is (q / p) ** 20."""
    found = chance_of_ruin(Nets.of({1: 51, -1: 49}), 10**8, 20, None)
    assert found == pytest.approx((49 / 51) ** 20, abs=1e-7)
    assert chance_of_ruin(Nets.of({1: 49, -1: 51}), 10**8, 20, None) == 1


@pytest.mark.parametrize(
    ("rounds", "hit", "bankroll"),
    [(10**5, 5e-6, 9_500), (10**6, 5e-7, 99_000)],
)
def test_a_rare_jackpot_does_not_blur_a_steady_fall(rounds, hit, bankroll):
    """One hit saves the player. Without one, the ballot theorem gives the chance of ruin."""
    down, up = 0.55 * (1 - hit), 0.45 * (1 - hit)
    played = np.arange(rounds - (rounds - bankroll) % 2, rounds - 1000 * rounds**0.5 // 10, -2)
    wins = (played - bankroll) // 2
    ways = log_factorials(played) - log_factorials(wins) - log_factorials(played - wins)
    exact = bankroll / played @ np.exp(ways + wins * log(up) + (played - wins) * log(down))
    nets = Nets.of({-1: down, 1: up, 2 * bankroll: hit})
    assert 0.3 < exact < 0.6
    assert chance_of_ruin(nets, rounds, bankroll, None) == pytest.approx(exact, abs=1e-6)


def test_a_vast_jackpot_does_not_blur_a_small_house_bankroll():
    """The house gains a unit at most, so in time its chance of ruin from 1 is 1 - mean / up."""
    hit = 1e-6
    nets = Nets.of({1: 0.6, -1: 0.4 - hit, -50_000: hit})
    # By the ballot theorem, a walk that rises by single units stays above its start with a chance
    # of its mean. That is a first rise, and then never losing that one unit.
    assert chance_of_ruin(nets, 10**8, 1, None) == pytest.approx(1 - nets.mean / 0.6, abs=1e-6)


def test_a_vast_odd_jackpot_does_not_blur_the_usual_rounds():
    jackpot, chance, rounds = 10**9 + 1, 1e-5, 1001
    nets = Nets.of({100: (1 - chance) / 2, -100: (1 - chance) / 2, jackpot: chance})
    no_hit = (1 - chance) ** rounds
    assert chance_ahead(nets, rounds) == pytest.approx(1 - no_hit / 2, abs=1e-7)
    up_three = 1 - no_hit * (0.5 + comb(rounds, 501) / 2**rounds)
    top, usual = totals_exceeded(nets, rounds, [0.005, up_three - 1e-4])
    # One hit comes 0.99% of the time, so the other rounds are at their median there.
    assert (top, usual) == (pytest.approx(jackpot, rel=1e-5), 300)


def test_the_totals_of_a_long_run_with_a_jackpot_are_right_to_the_unit():
    """Every round loses 1 or wins 1, but for the hits. Each count of hits has a binomial law."""
    rounds, hit, jackpot = 10**7, 1e-7, 1_234_567
    nets = Nets.of({-1: 0.55 * (1 - hit), 1: 0.45 * (1 - hit), jackpot: hit})
    wins = np.arange(4_488_000, 4_512_000)
    totals, chances = [], []
    for hits in range(12):
        losses = rounds - hits - wins
        ways = lgamma(rounds + 1) - lgamma(hits + 1) - log_factorials(wins) - log_factorials(losses)
        logs = wins * log(0.45) + losses * log(0.55) + (rounds - hits) * np.log1p(-hit)
        totals.append(wins - losses + hits * jackpot)
        chances.append(np.exp(ways + logs + hits * log(hit)))
    totals, chances = np.concatenate(totals)[::-1], np.concatenate(chances)[::-1]
    levels = [0.01, 0.25, 0.5, 0.9]
    exact = totals[np.searchsorted(chances.cumsum(), levels)]
    assert totals_exceeded(nets, rounds, levels) == exact.tolist()
    assert chance_ahead(nets, rounds) == pytest.approx(chances[totals > 0].sum(), abs=1e-7)
