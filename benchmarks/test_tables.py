"""Scale: a large field costs no more for each hand than a small one, and a table never grows."""

import gc
import random
import tracemalloc

import pytest

from benchmarks.memory import run_alone
from pokerrules import variants
from pokerrules.poker import Blinds
from pokerrules.tables import Level, Table, Tournament

LARGE, SMALL = 10_000, 1_000
LEVELS = [Level(Blinds(10 * 2**step, 20 * 2**step), minutes=10) for step in range(20)]


def play(hand, rng, after_each=None):
    """20% fold, 60% check or call, 20% the smallest raise."""
    while not hand.is_over:
        legal, roll = hand.legal_actions(), rng.random()
        if roll > 0.8 and legal.min_raise_to:
            hand.act(f"raise to {legal.min_raise_to}")
        elif legal.to_call:
            hand.act("fold" if roll < 0.2 else "call")
        else:
            hand.act("check")
        if after_each:
            after_each()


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


def test_a_large_field_runs_to_its_end_in_under_100_megabytes(capsys):
    _, peak = run_alone(f"import benchmarks.test_tables as t; t.play_tournament({LARGE})")
    with capsys.disabled():
        print(f"\ntournament of 10,000: {peak / 1e6:.0f} MB at its peak (goal: under 100)")
    assert peak < 100e6


def sizes_after(counts, **options):
    """A new table's largest traced memory and snapshot, in bytes, at these counts of hands."""
    table, rng = Table(variants.TEXAS_HOLDEM, seats=6, seed=1, **options), random.Random(1)
    for seat in range(6):
        table.sit(f"player {seat}", stack=10**7)
    for hands in counts:
        while table.deals < hands - 66:
            play(table.deal(), rng)
        for _ in range(16):  # a table keeps its last hand and its log, so make those alike
            play(table.deal(), random.Random(0))
        memory = size = 0
        for _ in range(50):  # both swell until a block of 50 events is full and compressed
            play(table.deal(), random.Random(0))
            size = max(size, len(table.to_json()))
            gc.collect()
            memory = max(memory, tracemalloc.get_traced_memory()[0])
        yield memory, size


@pytest.mark.parametrize(("saved", "memory", "snapshot"), [(0, 5000, 100), (None, 15_000, 1500)])
def test_a_tables_memory_and_snapshot_do_not_grow(capsys, saved, memory, snapshot):
    counts = 100, 10_000
    list(sizes_after(counts, saved_events=saved))  # which fills the library's bounded caches
    tracemalloc.start()
    early, late = sizes_after(counts, saved_events=saved)
    tracemalloc.stop()
    with capsys.disabled():
        print(f"\nbytes of memory and of snapshot: {early} after 100 hands, {late} after 10,000")
    assert late[0] - early[0] < memory
    assert late[1] - early[1] < snapshot
