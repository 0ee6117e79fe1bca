"""Pricing a given strategy, against solving the same game for best play."""

import numpy as np
import pytest

import pokerrules as pr
from pokerrules.variants import ULTIMATE_HOLDEM
from tests.analysis.solver.given_strategies import PUBLISHED, bet_if, flop, river

WITHIN_60 = {"peer_name": "60 of analyze", "peer_count": 1 / 60, "goal": 1, "unit": "reports"}


def preflop(spots):
    """Best play: any ace, a pair of threes, and the lowest kickers that go with other cards."""
    suited = spots.suited == 2
    lowest = {12: 0, 11: np.where(suited, 0, 3), 10: np.where(suited, 4, 6), 9: 8 - 2 * suited}
    kicker = np.select([spots.high_card == high for high in lowest], list(lowest.values()), 13)
    return bet_if(spots, (spots.low_card >= kicker) | (spots.pocket_pair & (spots.low_card > 0)))


def river_by_cards(spots):
    """Reading the board's own cards makes the solver go through every board."""
    assert spots.board.shape == (len(spots), 5)
    return river(spots)


@pytest.mark.parametrize("name", PUBLISHED)
def test_the_published_edges(name):
    game, strategy, edge = PUBLISHED[name]
    found = pr.analyze(game, strategy=strategy, threads=2).house_edge
    assert edge in (found, round(found, 12))


@pytest.mark.parametrize(("last", "reads"), [(river, "features"), (river_by_cards, "cards")])
def test_a_function_on_every_street_of_ultimate(compare, last, reads):
    strategy = {"preflop": preflop, "flop": flop, "river": last}
    report = compare(
        f"analyze, Ultimate with functions that read {reads}",
        lambda: pr.analyze(ULTIMATE_HOLDEM, strategy=strategy, threads=2),
        lambda: pr.analyze(ULTIMATE_HOLDEM, threads=2),
        rounds=1,
        **WITHIN_60,
    )
    assert report.house_edge == PUBLISHED["21 outs"][2]
