"""Equity in other games on one thread, as whole calls from text to result."""

import time

import poker_equity
import pytest

import pokerrules as pr
from pokerrules import variants
from tests.analysis.equity.scenarios import GAME_SCENARIOS

TRIALS = 500_000


@pytest.mark.parametrize(
    ("name", "peer_game", "goal"),
    [
        ("Omaha", "omaha", 50),
        ("Omaha hi-lo", "omaha_hi_lo", 25),
        ("Short Deck", "short_deck", 10),
        ("stud", "stud", 10),
    ],
)
def test_exact(compare, name, peer_game, goal):
    game, players, _, share = GAME_SCENARIOS[name]
    result = compare(
        f"exact equity, {name}",
        lambda: pr.equity(players, game=game),
        lambda: poker_equity.exact_from_text(peer_game, players, ""),
        peer_name="poker-equity",
        goal=goal,
        rounds=5,
    )
    assert result.equities[0] == pytest.approx(share, abs=1e-12)


def test_sampled_omaha(compare):
    def peer():
        return poker_equity.chunk_from_text(
            "omaha", ["AsAhKsKh", "****"], samples=TRIALS, threads=1
        )

    result = compare(
        "sampled equity, Omaha",
        lambda: pr.equity(["AsAhKsKh", "random"], game=variants.OMAHA, trials=TRIALS, seed=1),
        peer,
        peer_name="poker-equity",
        goal=10,
        count=TRIALS,
        unit="trials",
    )
    share = peer()["share_sum"][0] / TRIALS
    assert result.equities[0] == pytest.approx(share, abs=7 * result.standard_errors[0])


@pytest.mark.parametrize(
    ("game", "players", "options"),
    [
        (variants.OMAHA, ["AsAhKsKh", "random"], {"board": "2c 7d 9h"}),
        (variants.OMAHA_HI_LO, ["AsAh2s3h", "KdKcQd"], {}),
        (variants.OMAHA, ["AsAhKsKh", "random", "QdJd8c"], {"board": "2c 7d 9h Ts 3d"}),
        (variants.SHORT_DECK_HOLDEM, ["TT+,AJ+", "random"], {}),
        (variants.SEVEN_CARD_STUD, ["AsAh7d4c", "KhQh9h5h"], {}),
        (variants.RAZZ, ["As2h7d4c9d", "KhQh9h5h3c", "2c3d4h5sJs"], {}),
    ],
)
def test_the_estimate_of_exact_work_is_calibrated(benchmark, game, players, options):
    """Progress counts slices of an estimated 10 ms, the same estimate that refuses long work."""
    totals = []
    options = {**options, "game": game, "progress": lambda done, total: totals.append(total)}
    start = time.process_time()
    benchmark.pedantic(lambda: pr.equity(players, **options), rounds=1)
    ratio = (time.process_time() - start) / (0.01 * totals[0])
    benchmark.extra_info["measured / estimated"] = ratio
    assert 1 / 5 < ratio < 5
