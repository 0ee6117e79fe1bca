"""What :func:`~pokerrules.analyze` finds, and how it reads as tables and as JSON."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from html import escape
from math import sqrt
from typing import Literal

from pokerrules.analysis.frozen_map import FrozenMap
from pokerrules.analysis.pricing.wire import encode
from pokerrules.analysis.pricing.charts import chart_table
from pokerrules.analysis.pricing.text_tables import WIDTH, TextTable, for_notebook
from pokerrules.cards.ranks import Category
from pokerrules.house.game import HouseGame
from pokerrules.house.layout import dealer_size
from pokerrules.play.actions import Action

_NO_METERS: Mapping[str, Decimal] = FrozenMap({})


@dataclass(frozen=True, kw_only=True)
class ReturnRow:
    """One row of a return table: the deals that end alike for the main wagers.

    Where the cap makes a row's net depend on a side bet, there is a row for each net.
    """

    play: int
    """The total of the seat's bets, in Antes."""
    result: Literal["win", "loss", "tie", "fold"]
    """The seat's hand against the dealer's, whether or not the dealer qualifies.

    In a game with no dealer, it says whether a hand that is not folded wins, loses or pushes.
    """
    category: Category | None
    """The category of the seat's final hand.

    It is None for a tie or a fold that pays the same whatever the hand.
    """
    hand: str
    """The category in words, or the paytable line inside it that the hand meets, or ``"any"``."""
    qualifies: bool | None
    """Whether the dealer qualifies.

    It is None for a fold, for a tie that pays the same either way, and in a game with no dealer.
    """
    deals: int
    """How many of :attr:`Report.deals` end this way."""
    probability: Fraction
    """The share of all deals that end this way."""
    net: Fraction
    """What the main wagers win together, less their share of the cap's cost, in Antes."""


@dataclass(frozen=True, kw_only=True)
class PayLine:
    """One way for a wager to be settled."""

    cause: Literal["win", "loss", "tie", "fold", "unqualified", "cards"]
    """What settled it: the round's result, an unqualified dealer, or the cards alone."""
    hand: str | None
    """The paytable line that is met; None if there is no paytable or the hand meets no line."""
    odds: Fraction | Literal["push", "lose"]
    """What a stake of 1 wins. For a jackpot, that is at the report's stake and meter."""
    reason: str
    """The cause, hand and odds in words, for people to read. Its wording may change."""
    probability: Fraction
    """The share of all rounds in which the wager is settled this way."""
    contribution: Fraction
    """The player's expected net from this line, in Antes or in a side bet's own stakes."""
    jackpot: Fraction | None = None
    """The share of the meter that it pays, if it is a jackpot."""
    pays: Literal["to", "for"] = "to"
    """How the line's table prints its odds. :attr:`odds` is to 1 either way."""


@dataclass(frozen=True, kw_only=True)
class WagerReport:
    """One wager, bonus or side bet.

    A main wager's figures are in Antes, and before the cap: see :attr:`Report.cap_cost`. A side
    bet's figures are in multiples of its own stake, and include its share of the cap's cost.
    """

    house_edge: Fraction
    """The player's expected loss on this wager in a round."""
    hit_frequency: Fraction
    """The share of all rounds in which it wins something, or is paid by a "for 1" table."""
    variance: Fraction
    """The variance of its net in a round."""
    lines: tuple[PayLine, ...]
    """Each way that it can be settled. For the play wager, rounds with no bet are left out."""
    break_even: Fraction | None = None
    """For a side bet with a jackpot, the meter at which its house edge is 0, in money.

    It assumes that the seat's play does not change, and that the jackpot is not rounded or capped.
    """

    @property
    def standard_deviation(self) -> float:
        """The standard deviation of its net in a round."""
        return sqrt(self.variance)


@dataclass(frozen=True, kw_only=True, repr=False)
class Report:
    """The exact figures of one seat at a house game, under best play or a given strategy.

    The *Ante* is the stake on the game's first wager. The *main wagers* are all but the side bets.
    ``str()`` gives the report as text, and a notebook shows it as tables.
    """

    game: HouseGame
    """The game that was solved."""
    stakes: Mapping[str, Decimal]
    """What is staked before the deal."""
    largest_stake: Decimal | None
    """The largest Ante for which :attr:`house_edge` holds, or None if it holds however large.

    The other main wagers grow with the Ante, and stakes at which a payout is rounded do not count.
    It is the report's own Ante if that already has a payout rounded or capped, or a side bet that
    is solved jointly.
    """
    deals: int
    """The number of equally likely deals, ignoring the order of cards that are seen together.

    Where choices lead to different numbers of deals, as in a draw, it takes their least common
    multiple.
    """
    ev: Fraction
    """The expected net of all the stakes in a round, side bets included, in money."""
    house_edge: Fraction
    """The expected loss on the main wagers, :attr:`cap_cost` included, in Antes."""
    average_stake: Fraction
    """What is on the main wagers by the end of a round, on average, in Antes."""
    variance: Fraction
    """The variance of the main wagers' net in a round, in Antes squared."""
    hit_frequency: Fraction
    """The share of rounds in which the main wagers together win more than they lose.

    A hand that a "for 1" table pays counts too, even if it only gets its stake back.
    """
    fold_frequency: Fraction
    """The share of rounds in which the seat folds."""
    wagers: Mapping[str, WagerReport]
    """Each main wager and bonus. Their edges and :attr:`cap_cost` add up to :attr:`house_edge`."""
    cap_cost: Fraction
    """What the maximum payout takes from the main wagers in a round, on average, in Antes.

    The wagers and side bets that won a capped round share the cost in proportion to their wins.
    """
    side_bets: Mapping[str, WagerReport]
    """Each side bet, except a jackpot that was given no meter.

    One that is not staked is priced by itself, as if never forfeited.
    """
    return_table: tuple[ReturnRow, ...]
    """Every way for the main wagers to end, the largest bets first and folds last."""
    preflop: Mapping[str, Mapping[Action, Fraction]]
    """The first decision, for each hole such as ``"AA"``, ``"AKs"`` or ``"AKo"``.

    Each choice has its expected net in Antes, the best first. That leaves out the side bets which
    no choice can affect. The mapping is empty unless the first decision is made on two hole
    cards alone. It is also empty if that decision is a draw, or follows a given strategy.
    """
    notes: tuple[str, ...]
    """What was assumed, for people to read. The wording may change."""
    meters: Mapping[str, Decimal] = _NO_METERS
    """The meter of each jackpot that was given one."""
    given: tuple[str, ...] = ()
    """The streets that were played by a given strategy. Any others were played best."""

    @property
    def element_of_risk(self) -> Fraction:
        """The house edge over the average stake: the share of all money staked that is lost."""
        return self.house_edge / self.average_stake

    @property
    def return_to_player(self) -> Fraction:
        """The share of the main wagers' stakes that is paid back: 1 less the element of risk."""
        return 1 - self.element_of_risk

    @property
    def standard_deviation(self) -> float:
        """The standard deviation of the main wagers' net in a round, in Antes."""
        return sqrt(self.variance)

    def to_json(self) -> str:
        """The report as versioned JSON. A fraction is ``{"exact": "1/4", "value": 0.25}``."""
        return encode(self)

    def __str__(self) -> str:
        sentences = stakes_covered(self), *self.notes, *player_edges(self)
        notes = [textwrap.fill(each, WIDTH) for each in sentences]
        heading = "\n".join([self.game.name, _stakes(self), *notes])
        return "\n\n".join([heading, *map(TextTable.as_text, _tables(self))])

    def _repr_html_(self) -> str:
        sentences = _stakes(self), stakes_covered(self), *self.notes
        paragraphs = (f"<p>{escape(text)}</p>" for text in sentences)
        warnings = (f"<p><strong>{escape(text)}</strong></p>" for text in player_edges(self))
        summary, *others = _tables(self)
        folded = (
            f"<details><summary>{escape(table.title)}</summary>{table.as_html()}</details>"
            for table in others
        )
        title = f"<h3>{escape(self.game.name)}</h3>"
        return for_notebook((title, *paragraphs, *warnings, summary.as_html(), *folded))

    def __repr__(self) -> str:
        return f"<Report of {self.game.name!r}: house edge {float(self.house_edge):.4%}>"


def manner_of_play(report: Report) -> str:
    return f"the strategy given for {', '.join(report.given)}" if report.given else "best play"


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
            f"Warning: under {manner_of_play(report)}, this game favours the player, "
            f"by {_percent(-report.house_edge)} of the Ante."
        )
    for name, bet in report.side_bets.items():
        if bet.house_edge < 0:
            yield (
                f"Warning: the side bet {name} favours the player, "
                f"by {_percent(-bet.house_edge)} of its stake."
            )


def _stakes(report: Report) -> str:
    stakes = ", ".join(f"{name} {stake:f}" for name, stake in report.stakes.items())
    meters = ", ".join(f"{name} {meter:f}" for name, meter in report.meters.items())
    return f"Stakes: {stakes}" + (f"; meters: {meters}" if meters else "")


def _tables(report: Report) -> Iterator[TextTable]:
    yield _summary(report)
    yield _wager_edges(report)
    for name, bet in report.side_bets.items():
        yield _side_bet(name, bet)
    if report.preflop:
        yield chart_table(report.game, report.preflop)
    table = TextTable(
        f"Return table, of {report.deals:,} deals; nets in Antes",
        ("Bets", "Result", "Hand", "Dealer", "Deals", "Probability", "Net"),
        [_return_row(row) for row in report.return_table],
        "><<<>>>",
    )
    yield table if dealer_size(report.game) else table.without("Dealer")


def _percent(share: Fraction) -> str:
    return f"{float(share):.4%}"


def _summary(report: Report) -> TextTable:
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
    return TextTable(f"The main wagers, under {manner_of_play(report)}", (), rows, "<><")


def _wager_edges(report: Report) -> TextTable:
    rows = [
        (name, _percent(wager.house_edge), _percent(wager.hit_frequency))
        for name, wager in report.wagers.items()
    ]
    if report.cap_cost:
        rows.append(("cap", _percent(report.cap_cost), ""))
    return TextTable(
        "Each wager's share of the house edge", ("Wager", "Edge", "Hit frequency"), rows, "<>>"
    )


def _side_bet(name: str, bet: WagerReport) -> TextTable:
    title = f"Side bet {name}: house edge {_percent(bet.house_edge)} of its stake"
    if bet.break_even is not None:
        title += f",\nand 0 at a meter of {float(bet.break_even):,.2f}"
    return TextTable(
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
