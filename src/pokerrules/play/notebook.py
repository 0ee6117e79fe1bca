"""A deal as a table, in HTML for notebooks. Every piece of text is escaped here."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from decimal import Decimal
from html import escape
from typing import NamedTuple, TypeAlias

from pokerrules.cards.cards import Card, with_symbol

# Notebooks may drop style sheets and have dark themes. So a card states all its own colours, and
# everything else takes the page's.
_CARD = (
    "display:inline-block;box-sizing:border-box;width:30px;margin:1px;border:1px solid #888;"
    "border-radius:4px;font:bold 14px/26px sans-serif;text-align:center"
)
_CELL = "padding:3px 10px;text-align:left;border-bottom:1px solid #8886"
_TURN = "background:#6cc88a44"
_COLOURS = {0: "#0a7a2f", 1: "#1558c0", 2: "#c81e1e"}  # by suit; any other card is black
# MathJax reads the text between two dollar signs as a formula, except under these classes.
_NO_FORMULAS = "tex2jax_ignore mathjax_ignore"


class Holding(NamedTuple):
    """Some cards, as one viewer sees them."""

    seen: Sequence[Card] = ()
    hidden: int = 0  # how many more there are
    face_up: Sequence[Card] = ()  # stud's up cards, which are drawn apart from the others


Cell: TypeAlias = str | Holding


def draw_deal(
    title: str,
    shared: Mapping[str, Cell],
    seats: Mapping[int, Mapping[str, Cell]],
    to_act: int | None,
) -> str:
    """A row for each shared thing, then one for each seat. Whatever is empty is left out."""
    some_seat = next(iter(seats.values()))
    columns = [name for name in some_seat if any(_draw(row[name]) for row in seats.values())]
    rows = [
        f'<tr>{_heading(name)}<td colspan="{len(columns)}" style="{_CELL}">{drawn}</td></tr>'
        for name, cell in shared.items()
        if (drawn := _draw(cell))
    ]
    rows.append(f"<tr>{''.join(map(_heading, ['Seat', *columns]))}</tr>")
    for seat, row in seats.items():
        cells = "".join(f'<td style="{_CELL}">{_draw(row[name])}</td>' for name in columns)
        rows.append(f'<tr style="{_TURN * (seat == to_act)}">{_heading(str(seat))}{cells}</tr>')
    return (
        f'<table class="{_NO_FORMULAS}" '
        'style="border-collapse:collapse;font:13px sans-serif;color:inherit">'
        f'<caption style="{_CELL};caption-side:top;color:inherit">{escape(title)}</caption>'
        f"{''.join(rows)}</table>"
    )


def title_of(game: str, stage: str, viewer: str | None) -> str:
    return f"{game}: {stage}" + (f", as {viewer} sees it" if viewer else "")


def signed(net: int | Decimal) -> str:
    return f"{Decimal(net):+,f}" if net else "0"


def _heading(text: str) -> str:
    return f'<th style="{_CELL}">{escape(text)}</th>'


def _draw(cell: Cell) -> str:
    if isinstance(cell, str):
        return escape(cell)
    back = f'<span title="hidden" style="{_CARD};background:#56688a;color:#fff">?</span>'
    down = "".join(map(_draw_card, cell.seen)) + back * cell.hidden
    groups = filter(None, [down, "".join(map(_draw_card, cell.face_up))])
    return "&emsp;".join(f'<span style="white-space:nowrap">{group}</span>' for group in groups)


def _draw_card(card: Card) -> str:
    face = f"{with_symbol(card)}&#xfe0e;"  # the last character forbids an emoji
    colour = _COLOURS.get(card.suit, "#111")
    return f'<span title="{card}" style="{_CARD};background:#fff;color:{colour}">{face}</span>'
