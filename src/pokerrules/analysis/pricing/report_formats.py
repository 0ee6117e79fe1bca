"""A report as text, as HTML for a notebook, and as JSON."""

from __future__ import annotations

import dataclasses
import json
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from html import escape
from typing import TYPE_CHECKING, Any, NamedTuple

from pokerrules.analysis.pricing.holes import chart_holes
from pokerrules.core.actions import Action, Bet
from pokerrules.core.ranks import Category
from pokerrules.core.wire import VERSION
from pokerrules.house.game import HouseGame

if TYPE_CHECKING:
    from pokerrules.analysis.pricing.report import Report, ReturnRow, WagerReport

_WIDTH = 80


class _Table(NamedTuple):
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    alignment: str  # "<" or ">" for each column


def as_text(report: Report) -> str:
    notes = [textwrap.fill(note, _WIDTH) for note in (*report.notes, *player_edges(report))]
    heading = "\n".join([report.game.name, _stakes(report), *notes])
    return "\n\n".join([heading, *map(_text_table, _tables(report))])


def as_html(report: Report) -> str:
    paragraphs = (f"<p>{escape(text)}</p>" for text in (_stakes(report), *report.notes))
    warnings = (f"<p><strong>{escape(text)}</strong></p>" for text in player_edges(report))
    summary, *others = _tables(report)
    folded = (
        f"<details><summary>{escape(table.title)}</summary>{_html_table(table)}</details>"
        for table in others
    )
    title = f"<h3>{escape(report.game.name)}</h3>"
    parts = (title, *paragraphs, *warnings, _html_table(summary), *folded)
    # The classes keep a notebook's MathJax away from dollar signs in names.
    return "\n".join(('<div class="tex2jax_ignore mathjax_ignore">', *parts, "</div>"))


def as_json(report: Report) -> str:
    document = {"kind": "report", "version": VERSION, **_plain(report)}
    return json.dumps(document, separators=(",", ":"))


def player_edges(report: Report) -> Iterator[str]:
    """A warning for the main wagers, and for each side bet, if the house loses money there."""
    if report.house_edge < 0:
        yield (
            "Warning: under best play, this game favours the player, "
            f"by {_percent(-report.house_edge)} of the Ante."
        )
    for name, bet in report.side_bets.items():
        if bet.house_edge < 0:
            yield (
                f"Warning: the side bet {name} favours the player, "
                f"by {_percent(-bet.house_edge)} of its stake."
            )


def exact_text(number: Fraction) -> str:
    """As ``str()``, which refuses the thousands of digits that shares of a cap can add up to."""
    top, bottom = map(Decimal, number.as_integer_ratio())
    return f"{top:f}" if bottom == 1 else f"{top:f}/{bottom:f}"


def _plain(value: Any) -> Any:
    if isinstance(value, Fraction):
        return {"exact": exact_text(value), "value": float(value)}
    if isinstance(value, Decimal):
        return f"{value:f}"
    if isinstance(value, Category):
        return str(value)
    if isinstance(value, HouseGame):
        return json.loads(value.to_json())
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    if dataclasses.is_dataclass(value):
        names = [field.name for field in dataclasses.fields(value)]
        names += [name for name, kind in vars(type(value)).items() if isinstance(kind, property)]
        return {name: _plain(getattr(value, name)) for name in names}
    return value


def _text_table(table: _Table) -> str:
    rows = [table.headings, *table.rows] if table.headings else table.rows
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    specs = [f"{side}{width}" for side, width in zip(table.alignment, widths, strict=True)]
    gap = "  " if sum(widths) + 2 * len(widths) <= _WIDTH else " "
    lines = (f"  {gap.join(map(format, row, specs))}".rstrip() for row in rows)
    return "\n".join([table.title, *lines])


def _html_table(table: _Table) -> str:
    sides = ["left" if side == "<" else "right" for side in table.alignment]

    def line(tag: str, row: Sequence[str]) -> str:
        cells = (
            f'<{tag} style="text-align:{side}">{escape(cell)}</{tag}>'
            for cell, side in zip(row, sides, strict=True)
        )
        return f"<tr>{''.join(cells)}</tr>"

    head = f"<thead>{line('th', table.headings)}</thead>" if table.headings else ""
    return f"<table>{head}<tbody>{''.join(line('td', row) for row in table.rows)}</tbody></table>"


def _stakes(report: Report) -> str:
    return "Stakes: " + ", ".join(f"{name} {stake:f}" for name, stake in report.stakes.items())


def _tables(report: Report) -> Iterator[_Table]:
    yield _summary(report)
    yield _shares(report)
    for name, bet in report.side_bets.items():
        yield _side_bet(name, bet)
    if report.preflop:
        yield _chart(report)
    yield _Table(
        f"Return table, of {report.deals:,} deals; nets in Antes",
        ("Bets", "Result", "Hand", "Dealer", "Deals", "Probability", "Net"),
        [_return_row(row) for row in report.return_table],
        "><<<>>>",
    )


def _percent(share: Fraction) -> str:
    return f"{float(share):.4%}"


def _summary(report: Report) -> _Table:
    rows = [
        ("House edge", _percent(report.house_edge), "of the Ante"),
        ("Element of risk", _percent(report.element_of_risk), "of the average stake"),
        ("Return to player", _percent(report.return_to_player), "of the average stake"),
        ("Average stake", f"{float(report.average_stake):.4f}", "Antes"),
        ("Standard deviation", f"{report.standard_deviation:.4f}", "Antes"),
        ("Hit frequency", _percent(report.hit_frequency), "of rounds"),
        ("Fold frequency", _percent(report.fold_frequency), "of rounds"),
        ("Expected net", f"{float(report.ev):+.6g}", "a round, in money, on all the stakes"),
    ]
    return _Table("The main wagers, under best play", (), rows, "<><")


def _shares(report: Report) -> _Table:
    rows = [
        (name, _percent(wager.house_edge), _percent(wager.hit_frequency))
        for name, wager in report.wagers.items()
    ]
    if report.cap_cost:
        rows.append(("cap", _percent(report.cap_cost), ""))
    return _Table(
        "Each wager's share of the house edge", ("Wager", "Edge", "Hit frequency"), rows, "<>>"
    )


def _side_bet(name: str, bet: WagerReport) -> _Table:
    return _Table(
        f"Side bet {name}: house edge {_percent(bet.house_edge)} of its stake",
        ("Outcome", "Probability", "Contribution"),
        [
            (line.reason, f"{float(line.probability):.9f}", f"{float(line.contribution):+.6f}")
            for line in bet.lines
        ],
        "<>>",
    )


def _chart(report: Report) -> _Table:
    faces = report.game.deck.ranks[::-1]
    marks = (
        [_mark(next(iter(report.preflop[hole]))) for hole in row]
        for row in chart_holes(report.game.deck)
    )
    return _Table(
        "Best play before the flop: suited above the diagonal; . check, F fold",
        ("", *faces),
        [(face, *row) for face, row in zip(faces, marks, strict=True)],
        "<" + ">" * len(faces),
    )


def _mark(choice: Action) -> str:
    return (
        f"{choice.times}x" if isinstance(choice, Bet) else {"check": ".", "fold": "F"}[str(choice)]
    )


def _return_row(row: ReturnRow) -> tuple[str, ...]:
    return (
        f"{row.play}x" if row.play else "-",
        row.result,
        row.hand,
        {True: "qualifies", False: "does not", None: "-"}[row.qualifies],
        f"{row.deals:,}",
        f"{float(row.probability):.9f}",
        f"{float(row.net):.10g}",
    )
