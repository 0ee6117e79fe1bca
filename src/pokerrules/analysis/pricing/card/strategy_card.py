"""What :func:`~pokerrules.strategy_card` finds, and how it reads as text and as JSON."""

from __future__ import annotations

import json
import textwrap
from collections.abc import Iterator, Mapping
from fractions import Fraction
from html import escape

from pokerrules.analysis.frozen_map import FrozenMap
from pokerrules.analysis.pricing.card.lines import StreetRule
from pokerrules.analysis.pricing.charts import chart_table
from pokerrules.analysis.pricing.report import Report
from pokerrules.analysis.pricing.text_tables import WIDTH, for_notebook
from pokerrules.analysis.pricing.wire import fraction_json
from pokerrules.analysis.solver.strategies import Rule
from pokerrules.play.actions import Action
from pokerrules.play.migrations import VERSION

_HOW_TO_READ = "On each street, follow the first line that fits."


class StrategyCard(Mapping[str, Rule]):
    """A few rules in words for each street of a house game, from :func:`.strategy_card`.

    ``str()`` gives the card as text, and a notebook shows it too. It maps the name of each street
    to a rule, so it is a ``strategy=`` for :func:`.analyze`, and ``{**card, "river": "bet 1x"}``
    is another.
    """

    def __init__(
        self, rules: Mapping[str, Rule], best: Report, report: Report, cost: Fraction
    ) -> None:
        self._rules, self._best, self._report, self._cost = rules, best, report, cost
        self._written = {name: r for name, r in rules.items() if isinstance(r, StreetRule)}

    @property
    def cost(self) -> Fraction:
        """What following the card gives up against best play in a round, in Antes."""
        return self._cost

    @property
    def report(self) -> Report:
        """The exact figures of a seat that follows the card."""
        return self._report

    @property
    def chart(self) -> Mapping[str, Action]:
        """The best first choice for each hole, such as ``"AKs"``, if the game has such a chart."""
        return FrozenMap((hole, next(iter(values))) for hole, values in self._best.preflop.items())

    @property
    def lines(self) -> Mapping[str, tuple[str, ...]]:
        """The sentences of each other street that has a decision. The first that fits decides."""
        return FrozenMap((name, rule.sentences()) for name, rule in self._written.items())

    @property
    def meanings(self) -> tuple[str, ...]:
        """A sentence for each term on the card that players may take in several ways."""
        lines = (line for rule in self._written.values() for line in rule.lines)
        return tuple(dict.fromkeys(meaning for line in lines for meaning in line.meanings))

    def to_json(self) -> str:
        """The card as versioned JSON, with fractions written as in :meth:`.Report.to_json`."""
        report = self._report
        document = {
            "kind": "card",
            "version": VERSION,
            "game": json.loads(report.game.to_json()),
            "stakes": {name: f"{stake:f}" for name, stake in report.stakes.items()},
            "meters": {name: f"{meter:f}" for name, meter in report.meters.items()},
            "cost": fraction_json(self._cost),
            "house_edge": fraction_json(report.house_edge),
            "chart": {hole: str(choice) for hole, choice in self.chart.items()},
            "lines": dict(self.lines),
            "meanings": self.meanings,
        }
        return json.dumps(document, separators=(",", ":"))

    def __getitem__(self, street: str) -> Rule:
        return self._rules[street]

    def __iter__(self) -> Iterator[str]:
        return iter(self._rules)

    def __len__(self) -> int:
        return len(self._rules)

    def __str__(self) -> str:
        blocks = [f"{self._title()}\n{textwrap.fill(self._summary(), WIDTH)}"]
        if self._best.preflop:
            blocks.append(chart_table(self._best.game, self._best.preflop).as_text())
        for street, lines in self.lines.items():
            numbered = (_item(f"{number:3}. ", line) for number, line in enumerate(lines, 1))
            blocks.append("\n".join([street, *numbered]))
        if self.meanings:
            blocks.append("\n".join(_item("- ", meaning) for meaning in self.meanings))
        return "\n\n".join(blocks)

    def _repr_html_(self) -> str:
        blocks = [f"<h3>{escape(self._title())}</h3>", f"<p>{self._summary()}</p>"]
        if self._best.preflop:
            chart = chart_table(self._best.game, self._best.preflop)
            blocks.append(f"<h4>{chart.title}</h4>{chart.as_html()}")
        for street, lines in self.lines.items():
            items = "".join(f"<li>{escape(line)}</li>" for line in lines)
            blocks.append(f"<h4>{escape(street)}</h4><ol>{items}</ol>")
        blocks += [f"<p>{escape(meaning)}</p>" for meaning in self.meanings]
        return for_notebook(blocks)

    def __repr__(self) -> str:
        return f"<StrategyCard of {self._report.game.name!r}: costs {float(self._cost):.4%}>"

    def _title(self) -> str:
        return f"{self._report.game.name}: a strategy card"

    def _summary(self) -> str:
        return (
            f"It costs {float(self._cost):.4%} of the Ante against best play, "
            f"for a house edge of {float(self._report.house_edge):.4%}. {_HOW_TO_READ}"
        )


def _item(lead: str, text: str) -> str:
    return textwrap.fill(
        text, WIDTH, initial_indent=lead, subsequent_indent=" " * len(lead), break_on_hyphens=False
    )
