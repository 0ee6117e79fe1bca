"""Equity as arrays, and small calls against a random hand, on one thread."""

from itertools import combinations

import numpy as np
import pkrbot
import pokerfast.equity
import pytest
from xiapl.range import Range as PeerRange
from xiapl.simulation import SimulationOptions, calculate_range_equity

import pokerrules as pr

HOLES = np.array(list(combinations(range(52), 2)))
FLOP = "2c 7d 9h"
RANGES = {
    "narrow": "QQ+,AKs,AKo",
    "wide": "22+,A2s+,K9s+,Q9s+,J9s+,T9s,A9o+,KTo+,QTo+,JTo",
    "random": "random",
}


def peer_mask(cards):
    return sum(1 << 13 * card.suit + card.rank for card in pr.parse_cards(cards))


def deal(count):
    decks = np.tile(np.arange(52, dtype=np.uint8), (count, 1))
    return np.random.default_rng(1).permuted(decks, axis=1)[:, :7].copy()


@pytest.mark.parametrize("name", RANGES)
def test_every_hand_on_a_flop(compare, name):
    text, options = RANGES[name], SimulationOptions.exact()
    options.threads = 1
    ranges = PeerRange.all(), PeerRange.all() if name == "random" else PeerRange.from_string(text)

    def peer():
        return calculate_range_equity(*ranges, peer_mask(FLOP), options)

    found = compare(
        f"equity_by_hand on a flop, {name}",
        lambda: pr.equity_by_hand(text, board=FLOP),
        peer,
        peer_name="xiapl",
        goal=20,
        rounds={"narrow": 30, "wide": 7, "random": 3}[name],
    )
    expected = {entry.combo_mask: entry.equity for entry in peer().hero}
    expected = [expected.get(peer_mask(hole), np.nan) for hole in HOLES]
    np.testing.assert_allclose(found, expected, atol=1e-9)


def test_a_million_river_rows(compare):
    """The goal is a row in the time of ten of the peer's evaluations."""
    cards = deal(1_000_000)
    peer_cards = [pkrbot.Card(str(card)) for card in pr.STANDARD_DECK]
    hands = [[peer_cards[card] for card in row] for row in cards[:20_000].tolist()]

    def peer():
        for _ in range(100):
            list(map(pkrbot.evaluate, hands))

    found = compare(
        "equity_many, river rows",
        lambda: pr.equity_many(cards[:, :2], cards[:, 2:]),
        peer,
        peer_name="map(pkrbot)",
        goal=0.1,
        count=len(cards),
        peer_count=100 * len(hands),
        unit="rows",
        rounds=5,
    )
    assert found.mean() == pytest.approx(0.5, abs=0.001)  # by symmetry


@pytest.mark.parametrize(("street", "size"), [("turn", 4), ("river", 5)])
def test_one_hand_against_random(compare, street, size):
    texts = [[str(pr.Card(card)) for card in row] for row in deal(100).tolist()]
    spots = [(["".join(row[:2]), "random"], "".join(row[2 : 2 + size])) for row in texts]

    def peer():
        return [
            pokerfast.equity.equity(them, board=at, exact=True, threads=1) for them, at in spots
        ]

    found = compare(
        f"one hand against random, {street}",
        lambda: [pr.equity(them, board=at).equities[0] for them, at in spots],
        peer,
        peer_name="pokerfast",
        goal=4,
        count=len(spots),
        rounds=20,
    )
    assert found == pytest.approx([shares[0] for shares in peer()], abs=1e-9)


def test_the_indexes_of_the_turn_leave_no_gaps():
    _, firsts = np.unique(pr.canonical(HOLES), return_index=True)
    turns = np.array(list(combinations(range(50), 4)))
    seen = np.zeros(13_960_050, bool)
    for hole in HOLES[firsts]:
        boards = np.delete(np.arange(52, dtype=np.uint8), hole)[turns]
        seen[pr.canonical(np.broadcast_to(hole, (len(turns), 2)), boards)] = True
    assert seen.all()
