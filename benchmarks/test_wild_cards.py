"""Wild cards and orders of a rule's own: arrays against a peer, and games against their kin."""

from itertools import count

import numpy as np
import pkrbot
import pytest

import pokerrules as pr
from benchmarks.test_solver import forget
from pokerrules import variants

PEER_DEALS, DEALS = 20_000, 1_000_000
RULES = {
    "deuces wild": pr.HandRule(wild="2"),
    "an order": pr.HandRule(order=lambda hand: (hand.category is pr.Category.FLUSH, hand)),
}


@pytest.mark.parametrize("name", RULES)
def test_rank_many(compare, name):
    decks = np.tile(np.arange(52, dtype=np.uint8), (DEALS, 1))
    rule, rows = RULES[name], np.random.default_rng(1).permuted(decks, axis=1)[:, :7].copy()
    cards = [pkrbot.Card(str(card)) for card in pr.STANDARD_DECK]
    sevens = [[cards[number] for number in row] for row in rows[:PEER_DEALS].tolist()]

    def peer():
        for _ in range(5):  # the first pass only brings its hands back into the cache
            list(map(pkrbot.evaluate, sevens))

    ranks = compare(
        f"rank_many, seven cards with {name}",
        lambda: rule.rank_many(rows),
        peer,
        peer_name="map(pkrbot)",
        goal=5,
        count=DEALS,
        peer_count=5 * PEER_DEALS,
        unit="hands",
        rounds=20,
    )
    assert ranks[::1000].tolist() == list(map(rule.rank, rows[::1000].tolist()))


def first_report(game):
    forget()
    return pr.analyze(game)


@pytest.mark.parametrize(
    ("name", "kin", "goal", "edge"),
    [
        ("BONUS_POKER", "JACKS_OR_BETTER", 0.5, 1 - 0.99165973),
        ("DOUBLE_DOUBLE_BONUS", "JACKS_OR_BETTER", 0.5, 1 - 0.98980783),
        ("DEUCES_WILD", "JACKS_OR_BETTER", 0.5, 1 - 1.00761961),
        ("JOKER_POKER", "JACKS_OR_BETTER", 0.5, 1 - 1.00646297),
        ("DJ_WILD", "CARIBBEAN_STUD", 1, 0.03467376),
    ],
)
def test_analyze(compare, name, kin, goal, edge):
    game, peer = getattr(variants, name), getattr(variants, kin)
    report = compare(
        f"analyze, {game.name}, against its kin",
        lambda: first_report(game),
        lambda: first_report(peer),
        peer_name=peer.name,
        goal=goal,
        unit="reports",
        rounds=2 if name == "DJ_WILD" else 7,
    )
    assert float(report.house_edge) == pytest.approx(edge, abs=5e-9)


def test_a_further_table_for_joker_poker(compare):
    def further(game, line):
        pr.analyze(game)
        tables = ({line: f"{pays} for 1"} for pays in count(1000))
        return lambda: pr.analyze(game.with_paytable("ante", next(tables)))

    report = compare(
        "analyze, a further paytable of Joker Poker",
        further(variants.JOKER_POKER, "natural royal flush"),
        further(variants.JACKS_OR_BETTER, "royal flush"),
        peer_name="Jacks or Better",
        goal=0.5,
        unit="reports",
        rounds=20,
    )
    assert report.house_edge < pr.analyze(variants.JOKER_POKER).house_edge


def test_ultimate_with_deuces_wild(compare):
    """Wild cards keep apart the boards that the plain game merges."""
    plain = variants.ULTIMATE_HOLDEM
    report = compare(
        "analyze, Ultimate with deuces wild",
        lambda: first_report(plain.replace(hand=RULES["deuces wild"])),
        lambda: first_report(plain),
        peer_name=plain.name,
        unit="reports",
        rounds=1,
    )
    assert report.house_edge < 0  # the Blind's table is meant for hands that are far rarer
