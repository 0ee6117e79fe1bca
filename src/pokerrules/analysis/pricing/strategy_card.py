"""Strategy cards: shares a card's lines among the streets, and prices the card.

``card_lines`` says what a line is, and ``card_search`` finds the best list of them for one street,
from the lines that ``card_bets`` or ``card_holds`` offers. ``reports.results`` lays a card out.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from pokerrules._native.sharing import sharing_counts
from pokerrules._native.threads import Progress
from pokerrules.analysis.frozen_map import FrozenMap
from pokerrules.analysis.pricing.card_bets import ChoiceFinder
from pokerrules.analysis.pricing.card_holds import HoldFinder
from pokerrules.analysis.pricing.card_lines import StreetRule
from pokerrules.analysis.pricing.card_search import Draft, Finder, polish
from pokerrules.analysis.pricing.edge import analyze
from pokerrules.analysis.pricing.report import Report, fraction_json
from pokerrules.analysis.progress import phases
from pokerrules.analysis.solver.holes import has_starting_hands
from pokerrules.analysis.solver.solve import decisions
from pokerrules.analysis.solver.strategies import Rule, all_choices, street_number
from pokerrules.checks import check_progress, instance, whole
from pokerrules.errors import RulesError
from pokerrules.house.betting import opening
from pokerrules.house.game import HouseGame, board_at, draw_size
from pokerrules.play.actions import Action
from pokerrules.play.migrations import VERSION
from pokerrules.play.money import Money

MOST_LINES = 50
_USUAL_LINES, _USUAL_WITH_A_DRAW = 12, 40
# A street with more decisions is sampled. A draw has many choices, so it gets fewer.
_MOST_DECISIONS, _MOST_VALUES = 400_000, 4_500_000
_ROUGHER = 4  # times fewer are enough to tell how many lines a later street deserves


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
        from pokerrules.reports.results import card_text

        return card_text(self)

    def _repr_html_(self) -> str:
        from pokerrules.reports.results import card_html

        return card_html(self)

    def __repr__(self) -> str:
        return f"<StrategyCard of {self._report.game.name!r}: costs {float(self._cost):.4%}>"


def strategy_card(
    game: HouseGame,
    *,
    lines: int | None = None,
    stakes: Mapping[str, Money] | None = None,
    meters: Mapping[str, Money] | None = None,
    threads: int | None = 1,
    progress: Callable[[int, int], object] | None = None,
) -> StrategyCard:
    """Finds a few rules that a person can learn, and what they cost against best play.

    The cost is exact. The rules come from a search, so a card of this length may exist that costs
    a little less. The other arguments and errors are as for :func:`analyze`.

    :param lines: the most lines on all the streets together, up to 50. Each street's closing
        "Otherwise" counts, and the chart of starting hands does not. A line that would save less
        than about 0.001% of the Ante is left out. By default it is 12, or 40 in a game with a
        draw, and at least one for each street.
    :raises RulesError: if there are fewer lines than streets that need one.
    """
    instance("the game", game, HouseGame)
    check_progress(progress)
    streets = _streets_with_lines(game)
    if lines is None:
        lines = max(_USUAL_WITH_A_DRAW if draw_size(game) else _USUAL_LINES, len(streets))
    if whole("lines", lines, 1, MOST_LINES) < len(streets):
        raise RulesError(
            f"a card for {game.name} needs at least {len(streets)} lines, "
            f"one for each of {', '.join(streets)}"
        )
    # Two solves, and a polish of each street. To study a street is to gather its decisions and
    # then search for lines, and every street but the first is studied twice.
    stages = phases(progress, 2 + len(streets) + 2 * (len(streets) + len(streets[1:])))

    options: dict[str, Any] = {"stakes": stakes, "meters": meters, "threads": threads}

    def study(street: str, longest: int, *, roughly: bool = False) -> _Study:
        number = street_number(game, street)
        most = min(_MOST_DECISIONS, _MOST_VALUES // len(all_choices(game, number)))
        most //= _ROUGHER if roughly else 1
        met = decisions(game, street, rules, most=most, progress=next(stages), **options)
        finder = HoldFinder(met) if game.streets[number].draw else ChoiceFinder(met)
        return _study(finder, longest, next(stages))

    with sharing_counts():
        best = analyze(game, progress=next(stages), **options)
        # A card's cost is the sum of what each street gives up against best play from there on, at
        # the decisions to which the earlier lines lead. So the streets are written in order, and
        # each is studied again once those before it are known.
        rules = _chart_rule(best)
        longest = lines - len(streets) + 1
        studies = [study(street, longest, roughly=street != streets[0]) for street in streets]
        for place, street in enumerate(streets):
            if place:
                studies[place] = study(street, lines - len(streets[place + 1 :]))
            draft = _share([each.drafts for each in studies[place:]], lines)[0]
            draft = polish(studies[place].finder, draft, next(stages))
            rules[street] = StreetRule(studies[place].finder.as_written(draft))
            lines -= len(draft.trials)
        report = analyze(game, strategy=rules, progress=next(stages), **options)
    cost = (best.ev - report.ev) / Fraction(best.stakes[game.wagers[0].name])
    return StrategyCard(FrozenMap(rules), best, report, cost)


def best_report(card: StrategyCard) -> Report:
    """The report of best play, which was solved for in making the card."""
    return card._best  # noqa: SLF001


class _Study(NamedTuple):
    finder: Finder
    drafts: list[Draft]


def _study(finder: Finder, longest: int, progress: Progress | None) -> _Study:
    found = []
    for draft in finder.drafts(longest):
        found.append(draft)
        if progress is not None:
            progress(len(found), longest)
    return _Study(finder, found)


def _share(streets: Sequence[Sequence[Draft]], lines: int) -> list[Draft]:
    """A draft for each street, such that together they lose least within so many lines."""

    def loss(chosen: list[Draft]) -> float:
        return sum(draft.loss for draft in chosen)

    by_length: dict[int, list[Draft]] = {0: []}
    for street in streets:
        longer: dict[int, list[Draft]] = {}
        for used, chosen in by_length.items():
            for draft in street:
                if (length := used + len(draft.trials)) <= lines:
                    both = [*chosen, draft]
                    longer[length] = min(longer.get(length, both), both, key=loss)
        by_length = longer
    return min(by_length.values(), key=loss)


def _streets_with_lines(game: HouseGame) -> list[str]:
    """The streets that have something to decide, except the one that the chart covers."""
    first = opening(game).street
    return [
        street.name
        for number, street in enumerate(game.streets)
        if (street.draw or len(street.choices) > 1) and not (number == first and _has_chart(game))
    ]


def _has_chart(game: HouseGame) -> bool:
    first = game.streets[opening(game).street]
    sees_more = first.draw or game.dealer_up or board_at(game, first.name)
    return has_starting_hands(game) and not sees_more


def _chart_rule(best: Report) -> dict[str, Rule]:
    holes: dict[Action | str, list[str]] = {}
    for hole, values in best.preflop.items():
        holes.setdefault(next(iter(values)), []).append(hole)
    ranges = FrozenMap((choice, ",".join(names)) for choice, names in holes.items())
    return {best.game.streets[opening(best.game).street].name: ranges} if holes else {}
