"""What :func:`~pokerrules.analyze` finds, and its JSON. ``reports.results`` lays it out."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from math import sqrt
from typing import Any, Literal

import msgspec

from pokerrules.analysis.frozen_map import FrozenMap
from pokerrules.cards.ranks import Category
from pokerrules.house.game import HouseGame
from pokerrules.play.actions import Action
from pokerrules.play.migrations import VERSION
from pokerrules.play.wire import Wire

_NO_METERS: Mapping[str, Decimal] = FrozenMap({})


@dataclass(frozen=True, kw_only=True)
class ReturnRow:
    """One row of a return table: the deals that end alike for the main wagers.

    Where the cap makes a row's net depend on a side bet, there is a row for each net.

    :ivar play: the total of the seat's bets, in Antes.
    :ivar result: the seat's hand against the dealer's, whether or not the dealer qualifies. In a
        game with no dealer, it says whether a hand that is not folded wins, loses or pushes.
    :ivar category: the category of the seat's final hand. It is None for a tie or a fold that pays
        the same whatever the hand.
    :ivar hand: the category in words, or the paytable line inside it that the hand meets, or
        ``"any"``.
    :ivar qualifies: whether the dealer qualifies. It is None for a fold, for a tie that pays the
        same either way, and in a game with no dealer.
    :ivar deals: how many of :attr:`Report.deals` end this way.
    :ivar probability: the share of all deals that end this way.
    :ivar net: what the main wagers win together, less their share of the cap's cost, in Antes.
    """

    play: int
    result: Literal["win", "loss", "tie", "fold"]
    category: Category | None
    hand: str
    qualifies: bool | None
    deals: int
    probability: Fraction
    net: Fraction


@dataclass(frozen=True, kw_only=True)
class PayLine:
    """One way for a wager to be settled.

    :ivar cause: what settled it: the round's result, an unqualified dealer, or the cards alone.
    :ivar hand: the paytable line that is met; None if there is no paytable or the hand meets no
        line.
    :ivar odds: what a stake of 1 wins. For a jackpot, that is at the report's stake and meter.
    :ivar reason: the cause, hand and odds in words, for people to read. Its wording may change.
    :ivar probability: the share of all rounds in which the wager is settled this way.
    :ivar contribution: the player's expected net from this line, in Antes or in a side bet's own
        stakes.
    :ivar jackpot: the share of the meter that it pays, if it is a jackpot.
    :ivar pays: how the line's table prints its odds. :attr:`odds` is to 1 either way.
    """

    cause: Literal["win", "loss", "tie", "fold", "unqualified", "cards"]
    hand: str | None
    odds: Fraction | Literal["push", "lose"]
    reason: str
    probability: Fraction
    contribution: Fraction
    jackpot: Fraction | None = None
    pays: Literal["to", "for"] = "to"


@dataclass(frozen=True, kw_only=True)
class LineCount:
    """How often a wager was settled in one way in a simulation, over all its seats.

    :ivar cause: what settled it, as in :class:`PayLine`.
    :ivar hand: the paytable line that was met, if any.
    :ivar reason: the cause, hand and odds in words, for people to read.
    :ivar count: how many times the wager was settled in this way.
    :ivar expected: the exact mean of :attr:`count`, or None if the game could not be solved.
    """

    cause: Literal["win", "loss", "tie", "fold", "unqualified", "cards"]
    hand: str | None
    reason: str
    count: int
    expected: Fraction | None


@dataclass(frozen=True, kw_only=True)
class WagerReport:
    """One wager, bonus or side bet.

    A main wager's figures are in Antes, and before the cap: see :attr:`Report.cap_cost`. A side
    bet's figures are in multiples of its own stake, and include its share of the cap's cost.

    :ivar house_edge: the player's expected loss on this wager in a round.
    :ivar hit_frequency: the share of all rounds in which it wins something, or is paid by a "for 1"
        table.
    :ivar variance: the variance of its net in a round.
    :ivar lines: each way that it can be settled. For the play wager, rounds with no bet are left
        out.
    :ivar break_even: for a side bet with a jackpot, the meter at which its house edge is 0, in
        money. It assumes that the seat's play does not change, and that the jackpot is not rounded
        or capped.
    """

    house_edge: Fraction
    hit_frequency: Fraction
    variance: Fraction
    lines: tuple[PayLine, ...]
    break_even: Fraction | None = None

    @property
    def standard_deviation(self) -> float:
        """The standard deviation of its net in a round."""
        return sqrt(self.variance)


@dataclass(frozen=True, kw_only=True, repr=False)
class Report:
    """The exact figures of one seat at a house game, under best play or a given strategy.

    The *Ante* is the stake on the game's first wager. The *main wagers* are all but the side bets.
    ``str()`` gives the report as text, and a notebook shows it as tables.

    :ivar game: the game that was solved.
    :ivar stakes: what is staked before the deal.
    :ivar largest_stake: the largest Ante for which :attr:`house_edge` holds, or None if it holds
        however large. The other main wagers grow with the Ante, and stakes at which a payout is
        rounded do not count. It is the report's own Ante if that already has a payout rounded or
        capped, or a side bet that is solved jointly.
    :ivar deals: the number of equally likely deals, ignoring the order of cards that are seen
        together. Where choices lead to different numbers of deals, as in a draw, it takes their
        least common multiple.
    :ivar ev: the expected net of all the stakes in a round, side bets included, in money.
    :ivar house_edge: the expected loss on the main wagers, :attr:`cap_cost` included, in Antes.
    :ivar average_stake: what is on the main wagers by the end of a round, on average, in Antes.
    :ivar variance: the variance of the main wagers' net in a round, in Antes squared.
    :ivar hit_frequency: the share of rounds in which the main wagers together win more than they
        lose. A hand that a "for 1" table pays counts too, even if it only gets its stake back.
    :ivar fold_frequency: the share of rounds in which the seat folds.
    :ivar wagers: each main wager and bonus. Their edges and :attr:`cap_cost` add up to
        :attr:`house_edge`.
    :ivar cap_cost: what the maximum payout takes from the main wagers in a round, on average, in
        Antes. The wagers and side bets that won a capped round share the cost in proportion to
        their wins.
    :ivar side_bets: each side bet, except a jackpot that was given no meter, and a bet that names a
        suit or a colour if a draw or the showdown decides its cards. One that is not staked is
        priced by itself, as if never forfeited.
    :ivar return_table: every way for the main wagers to end, the largest bets first and folds last.
    :ivar preflop: the first decision, for each hole such as ``"AA"``, ``"AKs"`` or ``"AKo"``. Each
        choice has its expected net in Antes, the best first. That leaves out the side bets which no
        choice can affect. The mapping is empty unless the first decision is made on two hole cards
        alone. It is also empty if that decision is a draw, or follows a given strategy. Where a
        side bet names suits, each value is the mean over the hole's suits.
    :ivar notes: what was assumed, for people to read. The wording may change.
    :ivar meters: the meter of each jackpot that was given one.
    :ivar given: the streets that were played by a given strategy. Any others were played best.
    """

    game: HouseGame
    stakes: Mapping[str, Decimal]
    largest_stake: Decimal | None
    deals: int
    ev: Fraction
    house_edge: Fraction
    average_stake: Fraction
    variance: Fraction
    hit_frequency: Fraction
    fold_frequency: Fraction
    wagers: Mapping[str, WagerReport]
    cap_cost: Fraction
    side_bets: Mapping[str, WagerReport]
    return_table: tuple[ReturnRow, ...]
    preflop: Mapping[str, Mapping[Action, Fraction]]
    notes: tuple[str, ...]
    meters: Mapping[str, Decimal] = _NO_METERS
    given: tuple[str, ...] = ()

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
        return _encode(self)

    def __str__(self) -> str:
        from pokerrules.reports.results import report_text

        return report_text(self)

    def _repr_html_(self) -> str:
        from pokerrules.reports.results import report_html

        return report_html(self)

    def __repr__(self) -> str:
        return f"<Report of {self.game.name!r}: house edge {float(self.house_edge):.4%}>"


def fraction_json(number: Fraction) -> dict[str, object]:
    return {"exact": exact_text(number), "value": float(number)}


def exact_text(number: Fraction) -> str:
    """Such as "1/4". Under a cap a figure can have thousands of digits, which ``str()`` refuses."""
    top, bottom = map(Decimal, number.as_integer_ratio())
    return f"{top:f}" if bottom == 1 else f"{top:f}/{bottom:f}"


class _Text:
    """An amount of money, a category or an action, which is written as a string."""

    def __init__(self, value: object) -> None:
        self.text = f"{value:f}" if isinstance(value, Decimal) else str(value)


class _PayLineWire(Wire, frozen=True):
    cause: str
    hand: str | None
    odds: Any  # a fraction, "push" or "lose"; msgspec has no union for those
    reason: str
    probability: Fraction
    contribution: Fraction
    jackpot: Fraction | None = None
    pays: str = "to"


class _WagerReportWire(Wire, frozen=True):
    house_edge: Fraction
    hit_frequency: Fraction
    variance: Fraction
    lines: tuple[_PayLineWire, ...]
    standard_deviation: float
    break_even: Fraction | None = None


class _ReturnRowWire(Wire, frozen=True):
    play: int
    result: str
    category: _Text | None
    hand: str
    qualifies: bool | None
    deals: int
    probability: Fraction
    net: Fraction


class _ReportWire(Wire, frozen=True):
    """The JSON of a report. A new attribute is written only once it is added here."""

    game: Any  # a HouseGame, which writes its own JSON
    stakes: dict[str, _Text]
    largest_stake: _Text | None
    deals: int
    ev: Fraction
    house_edge: Fraction
    average_stake: Fraction
    variance: Fraction
    hit_frequency: Fraction
    fold_frequency: Fraction
    wagers: dict[str, _WagerReportWire]
    cap_cost: Fraction
    side_bets: dict[str, _WagerReportWire]
    return_table: tuple[_ReturnRowWire, ...]
    preflop: dict[str, dict[_Text, Fraction]]
    notes: tuple[str, ...]
    element_of_risk: Fraction
    return_to_player: Fraction
    standard_deviation: float
    meters: dict[str, _Text] = msgspec.field(default_factory=dict)
    given: tuple[str, ...] = ()


def _encode(report: object) -> str:
    """Each field of the structs above is filled from the attribute of the same name."""
    data = msgspec.convert(report, _ReportWire, from_attributes=True, dec_hook=_wrap)
    data = msgspec.structs.replace(data, game=json.loads(data.game.to_json()))
    header = {"kind": "report", "version": VERSION}
    # The format spells floats and escapes names as the json module does, and msgspec does not.
    return json.dumps(header | msgspec.to_builtins(data, enc_hook=_unwrap), separators=(",", ":"))


def _wrap(kind: type, value: object) -> object:
    return _Text(value) if kind is _Text and value is not None else value


def _unwrap(value: _Text | Fraction) -> object:
    return value.text if isinstance(value, _Text) else fraction_json(value)
