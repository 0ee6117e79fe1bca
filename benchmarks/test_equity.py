"""Equity on one thread, as whole calls from text to result."""

import ctypes
import time

import pokerfast.equity
import pytest
from xiapl.simulation import SimulationOptions, calculate_equity

import pokerrules as pr
from tests.analysis.equity.scenarios import SCENARIOS, WIDE

EXACT_GOALS = {
    "heads-up": 3,
    "three-way": 3,
    "six-way": 3,
    "narrow": 3,
    "wide": 10,
    "wide flop": 10,
}
TRIALS = 500_000


@pytest.mark.parametrize("name", EXACT_GOALS)
def test_exact(compare, name):
    players, board, expected = SCENARIOS[name]
    result = compare(
        f"exact equity, {name}",
        lambda: pr.equity(players, board=board),
        lambda: pokerfast.equity.equity(players, board=board, exact=True, threads=1),
        peer_name="pokerfast",
        goal=EXACT_GOALS[name],
        rounds={"wide": 1, "narrow": 3, "wide flop": 7}.get(name, 30),
    )
    assert result.equities[0] == pytest.approx(expected[0], abs=1e-9)


def xiapl_sampler(hands):
    masks = [sum(1 << 13 * card.suit + card.rank for card in pr.parse_cards(h)) for h in hands]
    options = SimulationOptions.mc_seeded(TRIALS, 1)
    options.threads = 1
    return lambda: calculate_equity(masks, 0, options).trials


def pokerfast_sampler(hands):
    """Its Python call stops at a standard error and hides the trials; its C entry reports them."""
    library, count = pokerfast.equity._load(), len(hands)
    texts = (ctypes.c_char_p * count)(*(hand.encode() for hand in hands))

    def sample():
        equities, trials = (ctypes.c_double * count)(), ctypes.c_uint64()
        library.pf_equity(texts, count, b"", b"", 0, 0, 1, 0.1, equities, ctypes.byref(trials))
        return trials.value

    return sample


@pytest.mark.parametrize("peer", ["xiapl", "pokerfast"])
@pytest.mark.parametrize("name", ["heads-up", "six-way"])
def test_sampled(compare, name, peer):
    players, _, expected = SCENARIOS[name]
    sample = {"xiapl": xiapl_sampler, "pokerfast": pokerfast_sampler}[peer](players)
    result = compare(
        f"sampled equity, {name}",
        lambda: pr.equity(players, trials=TRIALS, seed=1),
        sample,
        peer_name=peer,
        goal=1.5,
        count=TRIALS,
        peer_count=max(sample() for _ in range(7)),
        unit="trials",
    )
    assert result.equities[0] == pytest.approx(expected[0], abs=4 * result.standard_errors[0])


@pytest.mark.parametrize(
    ("players", "board", "deck"),
    [
        (["QQ+,AK", "88-JJ,AQs", "76s,22"], "", pr.STANDARD_DECK),
        (["AsKs", *WIDE], "2c 7c 9h", pr.STANDARD_DECK),
        (["QQ+,AK", *WIDE], "2c 7d 9h Ks", pr.STANDARD_DECK),
        (["TT+"] * 6, "2c 7d 9h Ks 3h", pr.STANDARD_DECK),
        (["random"] * 3, "", pr.ROYAL_DECK),
        (WIDE, "2c", pr.STANDARD_DECK),
    ],
)
def test_the_estimate_of_exact_work_is_calibrated(benchmark, players, board, deck):
    """Progress counts slices of an estimated 10 ms, the same estimate that refuses long work."""
    totals = []

    def work():
        pr.equity(
            players, board=board, deck=deck, progress=lambda done, total: totals.append(total)
        )

    start = time.process_time()
    benchmark.pedantic(work, rounds=1)
    ratio = (time.process_time() - start) / (0.01 * totals[0])
    benchmark.extra_info["measured / estimated"] = ratio
    assert 1 / 5 < ratio < 5
