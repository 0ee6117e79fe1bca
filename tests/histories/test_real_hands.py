"""Real hands, which are kept outside the project.

Those in PHH are from the PHH dataset (github.com/uoftcprg/phh-dataset). The sites' logs are the
samples of github.com/ItalyToast/PokerHandHistoryParser and github.com/murilogmamaral/pokerdf, with
their names replaced, and joined into three files.
"""

import os
from collections import Counter
from decimal import Decimal
from pathlib import Path

import pytest

from pokerrules import phh, sites
from pokerrules.histories.phh_writer import as_phh

PHH_FOLDER = Path(os.environ.get("POKERRULES_PHH_DIR", ""))
needs_phh = pytest.mark.skipif(
    not os.environ.get("POKERRULES_PHH_DIR"),
    reason="set POKERRULES_PHH_DIR to a folder of real hands from the PHH dataset",
)
SITES_FOLDER = Path(os.environ.get("POKERRULES_SITES_DIR", ""))
needs_sites = pytest.mark.skipif(
    not os.environ.get("POKERRULES_SITES_DIR"),
    reason="set POKERRULES_SITES_DIR to a folder of real logs from PokerStars and GGPoker",
)
# This hand has the five of diamonds both on the flop and in a shown hand.
IMPOSSIBLE = {"100000000061": "5d is dealt twice"}


@pytest.mark.parametrize(("name", "hands"), [("pluribus", 2855), ("wsop-2023-holdem", 18)])
@needs_phh
def test_every_hand_replays_to_its_finishing_stacks(name, hands):
    records = phh.load(PHH_FOLDER / f"{name}.phhs")
    assert len(records) == hands
    for record in records:
        verdict = record.check()
        assert verdict.status == "finished", verdict.reason
        stacks = [chips * record.unit for chips in verdict.hand.stacks]
        assert stacks == record.fields["finishing_stacks"]


@pytest.mark.parametrize(
    ("name", "hands", "unfinished"), [("online-cents", 1000, 0), ("online-unknown-stacks", 992, 32)]
)
@needs_phh
def test_every_online_hand_is_legal_keeps_its_cents_and_round_trips(name, hands, unfinished):
    statuses = Counter()
    for record in phh.load(PHH_FOLDER / f"{name}.phhs"):
        verdict, fields = record.check(), record.fields
        statuses[verdict.status] += 1
        hand = verdict.hand
        assert hand is not None, verdict.reason
        if hand.is_over and None not in hand.stacks:
            assert sum(hand.stacks) * record.unit == sum(fields["starting_stacks"])
        if verdict.status == "undecided":
            assert any(not hand.view(s).hole for s in hand.seats if s not in hand.folded)
        assert (
            phh.loads(phh.dumps(hand, unit=record.unit))[0].replay().secret_events
            == hand.secret_events
        )
    assert statuses["unfinished"] == unfinished
    assert statuses["finished"] + statuses["undecided"] == hands - unfinished


@needs_phh
def test_hands_of_the_nine_other_variants_replay_to_their_stacks_and_round_trip():
    codes, recorded = set(), 0
    for record in phh.load(PHH_FOLDER / "mixed-games.phhs"):
        verdict, fields = record.check(), record.fields
        assert verdict.status == "finished", verdict.reason
        if "finishing_stacks" in fields:
            assert list(verdict.hand.stacks) == fields["finishing_stacks"]
            recorded += 1
        (again,) = phh.loads(phh.dumps(verdict.hand, unit=record.unit))
        assert again.replay().secret_events == verdict.hand.secret_events
        assert again.fields["variant"] == fields["variant"]
        codes.add(fields["variant"])
    assert (len(codes), recorded) == (9, 43)


@needs_phh
def test_a_split_pot_in_whole_dollars_is_cut_to_the_cent():
    record = phh.load(PHH_FOLDER / "online-unknown-stacks.phhs")[420]
    half = Decimal("2.50")  # of the small blind, who folded
    assert [chips * record.unit for chips in record.replay().payoffs] == [-5, half, 0, half, 0]


@needs_sites
@pytest.mark.parametrize(
    ("name", "hands"),
    [("pokerstars-cash", 69), ("ggpoker-cash", 10), ("pokerstars-tournaments", 97)],
)
def test_every_hand_pays_what_the_site_paid_and_converts(name, hands):
    records = sites.load(SITES_FOLDER / f"{name}.txt")
    assert len(records) == hands
    for record in records:
        verdict = record.check()
        if record.name in IMPOSSIBLE:
            assert verdict.reason.endswith(IMPOSSIBLE[record.name])
            continue
        assert (verdict.status, verdict.reason) == ("finished", "")
        (converted,) = phh.loads(as_phh(record))
        assert converted.check().reason == ""
        assert converted.replay().payoffs == verdict.hand.payoffs
        assert converted.fields["players"] == record.fields["players"]
