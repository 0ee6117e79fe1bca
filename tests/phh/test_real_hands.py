"""Real hands from the PHH dataset (github.com/uoftcprg/phh-dataset), kept outside the project."""

from collections import Counter
from pathlib import Path

import pytest

from pokerrules import phh

FOLDER = Path(__file__).parents[2].parent / "shared" / "phh"
pytestmark = pytest.mark.skipif(not FOLDER.is_dir(), reason=f"no real hands in {FOLDER}")


@pytest.mark.parametrize(
    ("name", "hands", "halved"), [("pluribus", 2855, 1), ("wsop-2023-holdem", 18, 0)]
)
def test_every_hand_replays_to_its_finishing_stacks(name, hands, halved):
    gaps = Counter()
    for record in phh.load(FOLDER / f"{name}.phhs"):
        verdict = record.check()
        assert verdict.status == "finished", verdict.reason
        pairs = zip(verdict.hand.stacks, record.fields["finishing_stacks"], strict=True)
        gaps[max(abs(ours - recorded) for ours, recorded in pairs)] += 1
    assert gaps == Counter({0: hands - halved, 0.5: halved})


@pytest.mark.parametrize(
    ("name", "hands", "unfinished"), [("online-cents", 1000, 0), ("online-unknown-stacks", 992, 32)]
)
def test_every_online_hand_is_legal_keeps_its_cents_and_round_trips(name, hands, unfinished):
    statuses = Counter()
    for record in phh.load(FOLDER / f"{name}.phhs"):
        verdict, fields = record.check(), record.fields
        statuses[verdict.status] += 1
        hand = verdict.hand
        assert hand is not None, verdict.reason
        if hand.is_over and None not in hand.stacks:
            assert sum(hand.stacks) * record.unit == sum(fields["starting_stacks"])
        if verdict.status == "undecided":
            assert any(not hand.view(s).hole for s in hand.seats if s not in hand.folded)
        assert phh.loads(phh.dumps(hand, unit=record.unit))[0].replay().events == hand.events
    assert statuses["unfinished"] == unfinished
    assert statuses["finished"] + statuses["undecided"] == hands - unfinished
