"""Lays out a report or a strategy card as plain text, as HTML for a notebook, and as CSV."""

from __future__ import annotations

import csv
import io
import re
import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape
from typing import TYPE_CHECKING, NamedTuple

from tabulate import TableFormat, simple_separated_format, tabulate

from pokerrules.analysis.pricing.report import Report, ReturnRow, WagerReport
from pokerrules.cards.decks import Deck
from pokerrules.house.game import HouseGame, dealer_size
from pokerrules.play.actions import Action, Bet
from pokerrules.reports.words import percent

if TYPE_CHECKING:
    from pokerrules.analysis.pricing.strategy_card import StrategyCard

_WIDTH = 80
_SIDES = {"<": "left", ">": "right"}


def report_text(report: Report) -> str:
    sentences = stakes_covered(report), *report.notes, *player_edges(report)
    notes = [textwrap.fill(each, _WIDTH) for each in sentences]
    heading = "\n".join([report.game.name, _stakes(report), *notes])
    return "\n\n".join([heading, *map(_Table.as_text, _tables(report))])


def report_html(report: Report) -> str:
    sentences = _stakes(report), stakes_covered(report), *report.notes
    paragraphs = (f"<p>{escape(text)}</p>" for text in sentences)
    warnings = (f"<p><strong>{escape(text)}</strong></p>" for text in player_edges(report))
    summary, *others = _tables(report)
    folded = (
        f"<details><summary>{escape(table.title)}</summary>{table.as_html()}</details>"
        for table in others
    )
    title = f"<h3>{escape(report.game.name)}</h3>"
    return _for_notebook((title, *paragraphs, *warnings, summary.as_html(), *folded))


def card_text(card: StrategyCard) -> str:
    blocks = [f"{_card_title(card)}\n{textwrap.fill(_card_summary(card), _WIDTH)}"]
    if card.chart:
        blocks.append(_chart(card.report.game, card.chart).as_text())
    for street, lines in card.lines.items():
        numbered = (_item(f"{number:3}. ", line) for number, line in enumerate(lines, 1))
        blocks.append("\n".join([street, *numbered]))
    if card.meanings:
        blocks.append("\n".join(_item("- ", meaning) for meaning in card.meanings))
    return "\n\n".join(blocks)


def card_html(card: StrategyCard) -> str:
    blocks = [f"<h3>{escape(_card_title(card))}</h3>", f"<p>{_card_summary(card)}</p>"]
    if card.chart:
        chart = _chart(card.report.game, card.chart)
        blocks.append(f"<h4>{chart.title}</h4>{chart.as_html()}")
    for street, lines in card.lines.items():
        items = "".join(f"<li>{escape(line)}</li>" for line in lines)
        blocks.append(f"<h4>{escape(street)}</h4><ol>{items}</ol>")
    blocks += [f"<p>{escape(meaning)}</p>" for meaning in card.meanings]
    return _for_notebook(blocks)


def return_table_csv(report: Report) -> str:
    """No cell holds a name from the game, so none can be a spreadsheet formula."""
    text = io.StringIO()
    writer = csv.writer(text)
    columns = "play", "result", "hand", "qualifies", "deals", "probability", "net", "contribution"
    writer.writerow((*columns, "largest_stake"))
    largest = "any" if report.largest_stake is None else f"{report.largest_stake:f}"
    for row in report.return_table:
        qualifies = {True: "yes", False: "no", None: "any"}[row.qualifies]
        figures = map(float, (row.probability, row.net, row.probability * row.net))
        writer.writerow((row.play, row.result, row.hand, qualifies, row.deals, *figures, largest))
    return text.getvalue()


def chart_holes(deck: Deck) -> list[list[str]]:
    """The names in a strategy chart: aces first, and suited holes above the diagonal."""
    faces = deck.ranks[::-1]

    def name(row: int, column: int) -> str:
        suits = "" if row == column else "s" if row < column else "o"
        return faces[min(row, column)] + faces[max(row, column)] + suits

    places = range(len(faces))
    return [[name(row, column) for column in places] for row in places]


def stakes_covered(report: Report) -> str:
    """A sentence that names the largest stake for which the house edge holds."""
    first, largest = report.game.wagers[0].name, report.largest_stake
    if largest is None:
        return "The house edge holds for larger stakes too, wherever no payout is rounded."
    return f"The largest {first} stake for which this house edge holds is {largest:f}."


def player_edges(report: Report) -> Iterator[str]:
    """A warning for the main wagers, and for each side bet, if the house loses money there."""
    if report.house_edge < 0:
        yield (
            f"Warning: under {_manner_of_play(report)}, this game favours the player, "
            f"by {percent(-report.house_edge)} of the Ante."
        )
    for name, bet in report.side_bets.items():
        if bet.house_edge < 0:
            yield (
                f"Warning: the side bet {name} favours the player, "
                f"by {percent(-bet.house_edge)} of its stake."
            )


def _manner_of_play(report: Report) -> str:
    return f"the strategy given for {', '.join(report.given)}" if report.given else "best play"


def _stakes(report: Report) -> str:
    stakes = ", ".join(f"{name} {stake:f}" for name, stake in report.stakes.items())
    meters = ", ".join(f"{name} {meter:f}" for name, meter in report.meters.items())
    return f"Stakes: {stakes}" + (f"; meters: {meters}" if meters else "")


def _tables(report: Report) -> Iterator[_Table]:
    yield _summary(report)
    yield _wager_edges(report)
    for name, bet in report.side_bets.items():
        yield _side_bet(name, bet)
    if report.preflop:
        best = {hole: next(iter(values)) for hole, values in report.preflop.items()}
        yield _chart(report.game, best)
    table = _Table(
        f"Return table, of {report.deals:,} deals; nets in Antes",
        ("Bets", "Result", "Hand", "Dealer", "Deals", "Probability", "Net"),
        [_return_row(row) for row in report.return_table],
        "><<<>>>",
    )
    yield table if dealer_size(report.game) else table.without("Dealer")


def _summary(report: Report) -> _Table:
    rows = [
        ("House edge", percent(report.house_edge), "of the Ante"),
        ("Element of risk", percent(report.element_of_risk), "of the average stake"),
        ("Return to player", percent(report.return_to_player), "of the average stake"),
        ("Average stake", f"{float(report.average_stake):.4f}", "Antes"),
        ("Standard deviation", f"{report.standard_deviation:.4f}", "Antes"),
        ("Hit frequency", percent(report.hit_frequency), "of rounds"),
        ("Fold frequency", percent(report.fold_frequency), "of rounds"),
        ("Expected net", f"{float(report.ev):+.6g}", "a round, in money, on all the stakes"),
    ]
    return _Table(f"The main wagers, under {_manner_of_play(report)}", (), rows, "<><")


def _wager_edges(report: Report) -> _Table:
    rows = [
        (name, percent(wager.house_edge), percent(wager.hit_frequency))
        for name, wager in report.wagers.items()
    ]
    if report.cap_cost:
        rows.append(("cap", percent(report.cap_cost), ""))
    return _Table(
        "Each wager's share of the house edge", ("Wager", "Edge", "Hit frequency"), rows, "<>>"
    )


def _side_bet(name: str, bet: WagerReport) -> _Table:
    title = f"Side bet {name}: house edge {percent(bet.house_edge)} of its stake"
    if bet.break_even is not None:
        title += f",\nand 0 at a meter of {float(bet.break_even):,.2f}"
    return _Table(
        title,
        ("Outcome", "Probability", "Contribution"),
        [
            (line.reason, f"{float(line.probability):.9f}", f"{float(line.contribution):+.6f}")
            for line in bet.lines
        ],
        "<>>",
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


def _chart(game: HouseGame, choices: Mapping[str, Action]) -> _Table:
    """The chart of starting hands: a square with the best first choice for each."""
    faces = game.deck.ranks[::-1]
    when = "before the flop" if any(each.board == 3 for each in game.streets) else "at first"
    marks = ([_mark(choices[hole]) for hole in row] for row in chart_holes(game.deck))
    return _Table(
        f"Best play {when}: suited above the diagonal; . check, F fold",
        ("", *faces),
        [(face, *row) for face, row in zip(faces, marks, strict=True)],
        "<" + ">" * len(faces),
    )


def _mark(choice: Action) -> str:
    return (
        f"{choice.times}x" if isinstance(choice, Bet) else {"check": ".", "fold": "F"}[str(choice)]
    )


def _card_title(card: StrategyCard) -> str:
    return f"{card.report.game.name}: a strategy card"


def _card_summary(card: StrategyCard) -> str:
    return (
        f"It costs {percent(card.cost)} of the Ante against best play, "
        f"for a house edge of {percent(card.report.house_edge)}. "
        "On each street, follow the first line that fits."
    )


def _item(lead: str, text: str) -> str:
    return textwrap.fill(
        text, _WIDTH, initial_indent=lead, subsequent_indent=" " * len(lead), break_on_hyphens=False
    )


def _for_notebook(blocks: Iterable[str]) -> str:
    """Wraps HTML so that a notebook's MathJax leaves the dollar signs in names alone."""
    return "\n".join(('<div class="tex2jax_ignore mathjax_ignore">', *blocks, "</div>"))


class _Table(NamedTuple):
    """A table of strings under a title. No cell is read as a number, so "007" stays as it is."""

    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    alignment: str  # "<" or ">" for each column

    def without(self, heading: str) -> _Table:
        at = self.headings.index(heading)
        headings, *rows = ([*row[:at], *row[at + 1 :]] for row in (self.headings, *self.rows))
        return _Table(self.title, headings, rows, self.alignment[:at] + self.alignment[at + 1 :])

    def as_text(self) -> str:
        """The columns are two spaces apart, or one if the table would not fit a terminal."""
        # The headings go in as a row, since tabulate would widen every column that has one.
        rows = [self.headings, *self.rows] if self.headings else self.rows
        for gap in ("  ", " "):
            text = textwrap.indent(self._draw(rows, (), simple_separated_format(gap)), "  ")
            if max(map(len, text.splitlines())) <= _WIDTH:
                break
        return f"{self.title}\n{text}"

    def as_html(self) -> str:
        html = self._draw(self.rows, self.headings, "html")
        # A notebook puts a cell's text on the right unless it is told otherwise.
        return re.sub("<(t[dh])>", r'<\1 style="text-align: left;">', html)

    def _draw(
        self, rows: Sequence[Sequence[str]], headings: Sequence[str], form: str | TableFormat
    ) -> str:
        sides = [_SIDES[side] for side in self.alignment]
        return tabulate(rows, headings, form, colalign=sides, disable_numparse=True)
