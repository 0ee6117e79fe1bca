"""The rules of any game, as titled sections of paragraphs."""

from __future__ import annotations

from typing import NamedTuple

from pokerrules.house import HouseGame
from pokerrules.poker import PokerGame
from pokerrules.reports import house_rules as house, poker_rules as poker


class Section(NamedTuple):
    title: str
    paragraphs: list[str]


def sections(game: HouseGame | PokerGame) -> list[Section]:
    by_title = house.sections(game) if isinstance(game, HouseGame) else poker.sections(game)
    return [Section(*section) for section in by_title.items()]
