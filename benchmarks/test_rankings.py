"""Omaha's hand rule against peers, on one thread and random deals."""

import numpy as np
import pkrbot
import pytest
from phevaluator import evaluate_omaha_cards

import pokerrules as pr

OMAHA = pr.HandRule(from_hole=2)
SINGLE_DEALS = 20_000
BATCH_DEALS = 1_000_000


@pytest.fixture(scope="module")
def deals():
    """Five board cards and then four hole cards in each row."""
    decks = np.tile(np.arange(52, dtype=np.uint8), (BATCH_DEALS, 1))
    return np.random.default_rng(1).permuted(decks, axis=1)[:, :9]


def test_rank_many(compare, deals):
    holes, boards = deals[:, 5:].copy(), deals[:, :5].copy()
    cards = [pkrbot.Card(str(card)) for card in pr.STANDARD_DECK]
    sevens = [[cards[number] for number in row] for row in deals[:SINGLE_DEALS, :7].tolist()]

    def peer():
        for _ in range(5):  # the first pass only brings its hands back into the cache
            list(map(pkrbot.evaluate, sevens))

    ranks = compare(
        "rank_many, Omaha",
        lambda: OMAHA.rank_many(holes, boards),
        peer,
        peer_name="map(pkrbot)",
        goal=7,
        count=BATCH_DEALS,
        peer_count=5 * SINGLE_DEALS,
        unit="hands",
        rounds=40,
    )
    # phevaluator numbers its cards as we do, and its ranks from the other end.
    expected = [7463 - evaluate_omaha_cards(*row) for row in deals[::100].tolist()]
    assert ranks[::100].tolist() == expected


def test_one_rank(compare, deals):
    rows = deals[:SINGLE_DEALS].tolist()
    split = [(pr.parse_cards(row[5:]), pr.parse_cards(row[:5])) for row in rows]

    def ours(rank=OMAHA.rank):
        for hole, board in split:
            rank(hole, board)

    def peer():
        for row in rows:
            evaluate_omaha_cards(*row)

    compare(
        "rank, Omaha",
        ours,
        peer,
        peer_name="phevaluator",
        goal=2,
        count=SINGLE_DEALS,
        unit="hands",
        rounds=30,
    )
