"""The JSON shape of a hand rule, which poker games and house games share."""

from __future__ import annotations

from typing import Annotated

from pokerrules.core.codecs import PartWire
from pokerrules.core.hand_rules import HandRule
from pokerrules.core.ranks import Ranking


class HandRuleWire(PartWire, frozen=True):
    part = HandRule

    ranking: Annotated[Ranking, "a ranking"] = Ranking.HIGH
    from_hole: int | None = None
    qualifier: str | None = None
