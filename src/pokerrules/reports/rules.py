"""The rules of any game, as titled sections of paragraphs."""

from __future__ import annotations

from textwrap import fill, indent
from typing import NamedTuple

from tabulate import tabulate

from pokerrules.house import HouseGame
from pokerrules.poker import PokerGame
from pokerrules.reports import house_rules as house, poker_rules as poker

_WIDTH = 80


class Section(NamedTuple):
    title: str
    paragraphs: list[str]


def sections(game: HouseGame | PokerGame) -> list[Section]:
    by_title = house.sections(game) if isinstance(game, HouseGame) else poker.sections(game)
    return [Section(*section) for section in by_title.items()]


def rules_text(game: HouseGame | PokerGame) -> str:
    blocks = [game.name]
    for title, paragraphs in sections(game):
        blocks.append("\n".join([title, *(fill(text, _WIDTH) for text in paragraphs)]))
    for title, rows in house.paytables(game) if isinstance(game, HouseGame) else ():
        table = tabulate(rows, tablefmt="plain", colalign=("left", "right"), disable_numparse=True)
        blocks.append(f"Paytable: {title}\n{indent(table, '  ')}")
    return "\n\n".join(blocks)
