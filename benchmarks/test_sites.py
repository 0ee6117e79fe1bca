"""Reading PokerStars text and replaying it, against PokerKit's converter, which does both too."""

import random
import warnings

import pokerkit
import pytest

from benchmarks.memory import run_alone
from pokerrules import sites, variants

HANDS = 200
COPIES = 500  # which makes 100,000 hands
MEASURE = """
import sys, time
from pokerrules import sites

def seconds_a_hand(path):
    start = time.process_time()
    finished = sum(record.check().status == "finished" for record in sites.load(path))
    return finished, (time.process_time() - start) / finished

print(*seconds_a_hand(sys.argv[1]), *seconds_a_hand(sys.argv[2]))
"""


@pytest.fixture(scope="module")
def text():
    """Six-handed no-limit hold'em, in which most players fold to a bet."""
    rng, texts = random.Random(1), []
    for number in range(HANDS):
        hand = variants.TEXAS_HOLDEM.deal([200] * 6, button=number % 6, seed=number)
        while not hand.is_over:
            menu = list(hand.legal_actions())[:3]
            hand.act(rng.choices(menu, [6, 2, 1][: len(menu)])[0])
        texts.append(sites.dumps(hand.view(0), hand_id=number, unit="0.01", currency="USD"))
    return "".join(texts)


def test_reading_and_replaying(compare, text):
    def convert():
        with warnings.catch_warnings(action="ignore"):
            assert len(list(pokerkit.HandHistory.from_pokerstars(text))) == HANDS

    statuses = compare(
        "Read and replay PokerStars text",
        lambda: [record.check().status for record in sites.loads(text)],
        convert,
        peer_name="PokerKit",
        goal=3,
        count=HANDS,
        unit="hands",
        rounds=3,
    )
    assert statuses == ["finished"] * HANDS


def test_100_000_hands_take_linear_time_within_500_mb(text, tmp_path, capsys):
    small, large = tmp_path / "small.txt", tmp_path / "large.txt"
    small.write_text(text * (COPIES // 20))
    large.write_text(text * COPIES)
    words, peak = run_alone(MEASURE, small, large)
    _, early, hands, late = map(float, words)
    with capsys.disabled():
        print(f"\n100,000 PokerStars hands: {peak / 1e6:.0f} MB at the peak (goal: under 500)")
    assert hands == HANDS * COPIES
    assert late < 2 * early  # quadratic time would make it 20 times as much
    assert peak < 500e6
