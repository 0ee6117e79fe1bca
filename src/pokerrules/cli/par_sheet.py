"""A report as one printable page of HTML: the probability accounting report, or PAR sheet."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from hashlib import sha256
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

import pokerrules
from pokerrules.analysis.pricing.advice import BestPlay
from pokerrules.analysis.pricing.card.strategy_card import StrategyCard
from pokerrules.analysis.pricing.charts import chart_holes
from pokerrules.analysis.pricing.edge import analyze
from pokerrules.analysis.pricing.long_run import chance_ahead
from pokerrules.analysis.pricing.report import (
    PayLine,
    Report,
    WagerReport,
    player_edges,
    stakes_covered,
)
from pokerrules.analysis.pricing.wire import exact_text
from pokerrules.analysis.progress import phases
from pokerrules.cards.rankings import lowest_ranks, rank_count, rank_of
from pokerrules.cards.ranks import Category, Ranking
from pokerrules.checks import already_accepted, count_threads
from pokerrules.cli.sheet.awards import hands_counted, liabilities, top_awards
from pokerrules.cli.sheet.plot import main_nets, plot
from pokerrules.cli.sheet.rounds import worked_rounds
from pokerrules.cli.sheet.stakes import ROWS, stake_rows
from pokerrules.house import HouseGame
from pokerrules.house.layout import board_size, dealer_size, draw_size
from pokerrules.play.actions import Action, Bet
from pokerrules.reports.house_rules import odds_words, paytables
from pokerrules.reports.rules import sections
from pokerrules.reports.words import money
from pokerrules.storage.games import game_text

_ROUNDS = (10**3, 10**4, 10**5, 10**6, 10**7)
_CONFIDENCES = (0.90, 0.95, 0.99)
_CAUSES = {
    "win": "Beats the dealer",
    "loss": "Dealer is higher",
    "tie": "Ties the dealer",
    "fold": "Folds",
    "unqualified": "Dealer does not qualify",
    "cards": "",
}


class _Cell(NamedTuple):
    hole: str
    choice: Action
    net: Fraction


class _Ranked(NamedTuple):
    category: Category
    highest: str
    lowest: str


def par_sheet(
    report: Report,
    byline: Mapping[str, str],
    *,
    card: StrategyCard | None = None,
    at_limit: Report | None = None,
    threads: int | None = 1,
    progress: Callable[[int, int], object] | None = None,
) -> str:
    """The sheet of a report under best play.

    :param byline: lines for the heading, such as the author, by their titles.
    :param at_limit: the report at the limit, if it is known already, which saves a solve.
    """
    pages = Environment(
        loader=PackageLoader("pokerrules.cli"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    pages.filters |= {
        "percent": lambda share: _figure(share, ",.4%"),
        "figure": _figure,
        "exact": exact_text,
        "probability": lambda share: f"{float(share):.9f}",
        "one_in": _one_in,
        "pays": _pays,
        "money": money,
        "signed": lambda net: f"{net:{'+' if net else ''},f}".replace("-", "\N{MINUS SIGN}"),
        "outcome": _outcome,
        "indexes": lambda wager: [_index(wager, confidence) for confidence in _CONFIDENCES],
        "shade": lambda choice: _shade(report, choice),
    }
    game, nets = report.game, main_nets(report)
    steps = phases(progress, ROWS + 1)
    with already_accepted():
        plain = game.replace(side_bets=())

    def solve(stakes: Mapping[str, Decimal]) -> Report:
        return analyze(plain, stakes=stakes, threads=threads, progress=next(steps))

    priced = [bet for bet in game.side_bets if bet.name in report.side_bets]
    definition = game_text(game, is_json=False)
    return pages.get_template("par_sheet.html").render(
        report=report,
        game=game,
        has_dealer=bool(dealer_size(game)),
        has_board=bool(board_size(game)),
        has_draw=bool(draw_size(game)),
        byline=byline,
        card=card,
        stake_rows=stake_rows([report, at_limit or report], solve),
        awards=list(top_awards(report)),
        liabilities=list(liabilities(report, count_threads(threads), next(steps))),
        hands_counted={bet.name: hands_counted(report, bet) for bet in priced},
        behind={rounds: chance_ahead(nets, rounds) for rounds in _ROUNDS},
        plot=plot(report),
        rankings=_rankings(game),
        worked=worked_rounds(report, BestPlay(game)),
        stakes_covered=stakes_covered(report),
        warnings=list(player_edges(report)),
        version=pokerrules.__version__,
        sections=sections(game),
        paytables=list(paytables(game)),
        confidences=_CONFIDENCES,
        spreads=list(_spreads(report)),
        endings=_endings(report),
        chart=_chart(report) if report.preflop else None,
        definition=definition,
        digest=sha256(definition.encode()).hexdigest(),
    )


def _figure(number: Fraction | float, spec: str = ",.4f") -> str:
    text = format(float(number), spec if number else spec.removeprefix("+"))
    return text.replace("-", "\N{MINUS SIGN}")


def _one_in(probability: Fraction) -> str:
    if not probability:
        return "never"
    return f"{float(1 / probability):,.{0 if probability < Fraction(1, 1000) else 2}f}"


def _pays(line: PayLine) -> str:
    if line.jackpot is None:
        return odds_words(line.odds, line.pays)
    return f"{float(100 * line.jackpot):.10g}% of the meter"


def _outcome(line: PayLine, lines: tuple[PayLine, ...]) -> str:
    has_table = any(x.hand for x in lines if x.cause == line.cause)
    hand = line.hand or ("any other hand" if has_table else "")
    words = ": ".join(filter(None, [_CAUSES[line.cause], hand])) or "any hand"
    return words[0].upper() + words[1:]


def _index(wager: Report | WagerReport, confidence: float) -> float:
    """The volatility index: the margin of error of one round at this confidence."""
    return NormalDist().inv_cdf((1 + confidence) / 2) * wager.standard_deviation


def _spreads(report: Report) -> Iterator[tuple[int, list[tuple[float, float]]]]:
    """For each number of rounds, where the house's result per Ante falls at each confidence."""
    edge = float(report.house_edge)
    for rounds in _ROUNDS:
        margins = [_index(report, confidence) / sqrt(rounds) for confidence in _CONFIDENCES]
        yield rounds, [(edge - margin, edge + margin) for margin in margins]


def _rankings(game: HouseGame) -> dict[Ranking, list[_Ranked]]:
    """The categories of the game's ranking and of any side bet's, the best first."""
    rules = [game.hand, *(bet.hand for bet in game.side_bets if bet.hand)]
    return {rule.ranking: list(_categories(rule.ranking)) for rule in rules}


def _categories(ranking: Ranking) -> Iterator[_Ranked]:
    highest = rank_count(ranking)
    for category, lowest in reversed(lowest_ranks(ranking).items()):
        yield _Ranked(category, *(rank_of(ranking, each).describe() for each in (highest, lowest)))
        highest = lowest - 1


def _endings(report: Report) -> Mapping[str, Fraction]:
    """How often best play ends with each total of bets, or with a fold."""
    deals: Counter[str] = Counter()
    stays = "Shows down" if dealer_size(report.game) else "Plays to the end"
    for row in report.return_table:
        bets = f"bets of {row.play}x in all" if row.play else "no bet"
        deals[f"{'Folds' if row.result == 'fold' else stays} with {bets}"] += row.deals
    return {ending: Fraction(count, report.deals) for ending, count in deals.items()}


def _chart(report: Report) -> list[list[_Cell]]:
    return [
        [_Cell(hole, *next(iter(report.preflop[hole].items()))) for hole in row]
        for row in chart_holes(report.game.deck)
    ]


def _shade(report: Report, choice: Action) -> str:
    """A style for the chart. Larger bets are darker, so that it reads in black and white."""
    if not isinstance(choice, Bet):
        return str(choice)
    bets = (each for hole in report.preflop.values() for each in hole if isinstance(each, Bet))
    return "bet-most" if choice.times == max(bet.times for bet in bets) else "bet"
