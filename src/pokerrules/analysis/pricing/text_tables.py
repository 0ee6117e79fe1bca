"""Lays out results as plain text, and as HTML for a notebook."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from html import escape
from typing import NamedTuple

WIDTH = 80


class TextTable(NamedTuple):
    """A table of strings under a title."""

    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    alignment: str  # "<" or ">" for each column

    def without(self, heading: str) -> TextTable:
        at = self.headings.index(heading)
        headings, *rows = ([*row[:at], *row[at + 1 :]] for row in (self.headings, *self.rows))
        return TextTable(self.title, headings, rows, self.alignment[:at] + self.alignment[at + 1 :])

    def as_text(self) -> str:
        rows = [self.headings, *self.rows] if self.headings else self.rows
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        specs = [f"{side}{width}" for side, width in zip(self.alignment, widths, strict=True)]
        gap = "  " if sum(widths) + 2 * len(widths) <= WIDTH else " "
        lines = (f"  {gap.join(map(format, row, specs))}".rstrip() for row in rows)
        return "\n".join([self.title, *lines])

    def as_html(self) -> str:
        sides = ["left" if side == "<" else "right" for side in self.alignment]

        def line(tag: str, row: Sequence[str]) -> str:
            cells = (
                f'<{tag} style="text-align:{side}">{escape(cell)}</{tag}>'
                for cell, side in zip(row, sides, strict=True)
            )
            return f"<tr>{''.join(cells)}</tr>"

        head = f"<thead>{line('th', self.headings)}</thead>" if self.headings else ""
        return (
            f"<table>{head}<tbody>{''.join(line('td', row) for row in self.rows)}</tbody></table>"
        )


def for_notebook(blocks: Iterable[str]) -> str:
    """Wraps HTML so that a notebook's MathJax leaves the dollar signs in names alone."""
    return "\n".join(('<div class="tex2jax_ignore mathjax_ignore">', *blocks, "</div>"))
