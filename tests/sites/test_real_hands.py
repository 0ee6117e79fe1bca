"""Real logs with their names replaced, kept outside the project.

They are the samples of github.com/ItalyToast/PokerHandHistoryParser and
github.com/murilogmamaral/pokerdf, joined into three files.
"""

import os
from pathlib import Path

import pytest

from pokerrules import phh, sites
from pokerrules.sites.converting import as_phh

FOLDER = Path(os.environ.get("POKERRULES_SITES_DIR", ""))
pytestmark = pytest.mark.skipif(
    not os.environ.get("POKERRULES_SITES_DIR"),
    reason="set POKERRULES_SITES_DIR to a folder of real logs from PokerStars and GGPoker",
)
# This hand has the five of diamonds both on the flop and in a shown hand.
IMPOSSIBLE = {"100000000061": "5d is dealt twice"}


@pytest.mark.parametrize(
    ("name", "hands"),
    [("pokerstars-cash", 69), ("ggpoker-cash", 10), ("pokerstars-tournaments", 97)],
)
def test_every_hand_pays_what_the_site_paid_and_converts(name, hands):
    records = sites.load(FOLDER / f"{name}.txt")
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
