"""A range as the usual grid of 13 by 13, in HTML for notebooks."""

from __future__ import annotations

from collections.abc import Sequence

from pokerrules.core.cards import RANKS
from pokerrules.core.range_notation import FULL_WEIGHT, HANDS, hands_named

# Notebooks may drop style sheets and have dark themes, so each cell states all its own colours.
_HELD, _LEFT_OUT, _PAIR_LEFT_OUT = "#6cc88a", "#f2f2f2", "#dcdcdc"
_CELL = "width:34px;height:26px;padding:0;border:1px solid #fff;text-align:center;color:#111"


def draw_range(weights: Sequence[int]) -> str:
    """Pairs lie on the diagonal, with suited hands above it. A cell is filled to its weight."""
    ranks = range(len(RANKS) - 1, -1, -1)
    rows = "".join(
        f"<tr>{''.join(_draw_cell(weights, row, column) for column in ranks)}</tr>" for row in ranks
    )
    hands = sum(weights) / FULL_WEIGHT
    return (
        '<table style="border-collapse:collapse;font:12px sans-serif;color:inherit">'
        f'<caption style="caption-side:bottom">{round(hands, 2):,g} of {len(HANDS):,} hands '
        f"({hands / len(HANDS):.1%})</caption>{rows}</table>"
    )


def _draw_cell(weights: Sequence[int], row: int, column: int) -> str:
    suits = "" if row == column else "s" if row > column else "o"
    name = RANKS[max(row, column)] + RANKS[min(row, column)] + suits
    hands = hands_named(name)
    filled = f"{round(100 * sum(weights[hand] for hand in hands) / len(hands) / FULL_WEIGHT, 1):g}%"
    rest = _LEFT_OUT if suits else _PAIR_LEFT_OUT
    fill = f"linear-gradient(to top,{_HELD} {filled},{rest} {filled}) border-box"
    return f'<td title="{name}: {filled}" style="{_CELL};background:{fill}">{name}</td>'
