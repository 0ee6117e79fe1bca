"""Scale: a large field costs no more for each hand than a small one, and a table never grows."""

import gc
import random
import tracemalloc

from benchmarks.memory import run_alone
from pokerrules import variants
from pokerrules.poker import Blinds
from pokerrules.tables import Level, Table, Tournament

LARGE, SMALL = 10_000, 1_000
LEVELS = [Level(Blinds(10 * 2**step, 20 * 2**step), minutes=10) for step in range(20)]


def play(hand, rng):
    """20% fold, 60% check or call, 20% the smallest raise."""
    while not hand.is_over:
        legal, roll = hand.legal_actions(), rng.random()
        if roll > 0.8 and legal.min_raise_to:
            hand.act(f"raise to {legal.min_raise_to}")
        elif legal.to_call:
            hand.act("fold" if roll < 0.2 else "call")
        else:
            hand.act("check")


def play_tournament(entrants):
    """From the seating to the standings. Returns the number of hands."""
    players = [f"player {number}" for number in range(entrants)]
    event = Tournament(
        variants.TEXAS_HOLDEM, players=players, stack=2000, buy_in=100, levels=LEVELS, seed=1
    )
    rng, hands = random.Random(1), 0
    while not event.is_over:
        for table in event.ready_tables():
            play(table.deal(), rng)
            hands += 1
        event.advance(seconds=120)
    assert sum(each.prize for each in event.standings) == 100 * entrants
    return hands


def test_the_cost_of_a_hand_does_not_grow_with_the_field(compare):
    repeats = LARGE // SMALL  # runs of equal length meet the same noise
    compare(
        "tournament of 10,000",
        lambda: play_tournament(LARGE),
        lambda: [play_tournament(SMALL) for _ in range(repeats)],
        peer_name="our own of 1,000",
        goal=1 / 1.5,
        count=play_tournament(LARGE),
        peer_count=play_tournament(SMALL) * repeats,
        unit="hands",
        rounds=2,
    )


def test_a_large_field_runs_to_its_end_in_under_500_megabytes(capsys):
    _, peak = run_alone(f"import benchmarks.test_tables as t; t.play_tournament({LARGE})")
    with capsys.disabled():
        print(f"\ntournament of 10,000: {peak / 1e6:.0f} MB at its peak (goal: under 500)")
    assert peak < 500e6


def test_a_tables_memory_and_snapshot_do_not_grow(capsys):
    table, rng = Table(variants.TEXAS_HOLDEM, seats=6, seed=1), random.Random(1)
    for seat in range(6):
        table.sit(f"player {seat}", stack=10**7)

    def measure_after(hands):
        while table.deals < hands - 1:
            play(table.deal(), rng)
        play(table.deal(), random.Random(0))  # a table keeps its last hand, so make those alike
        size = len(table.to_json())  # before the reading, since the first snapshot fills caches
        gc.collect()
        return tracemalloc.get_traced_memory()[0], size

    tracemalloc.start()
    early, late = measure_after(100), measure_after(10_000)
    tracemalloc.stop()
    with capsys.disabled():
        print(f"\nbytes of memory and of snapshot: {early} after 100 hands, {late} after 10,000")
    # The log of events is full both times, but its events differ in size.
    assert late[0] < 1.2 * early[0]
    assert late[1] < 1.2 * early[1]
