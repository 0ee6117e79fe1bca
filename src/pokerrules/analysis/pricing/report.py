"""What :func:`~pokerrules.analyze` finds."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from math import sqrt
from typing import Literal, TypeVar

from pokerrules.analysis.pricing import report_formats
from pokerrules.core.actions import Action
from pokerrules.core.ranks import Category
from pokerrules.house.game import HouseGame

K = TypeVar("K")
V = TypeVar("V")


class FrozenMap(Mapping[K, V]):
    """A mapping that cannot change and, unlike a ``MappingProxyType``, pickles and hashes."""

    def __init__(self, items: Mapping[K, V] | Iterable[tuple[K, V]]) -> None:
        self._items: dict[K, V] = dict(items)

    def __getitem__(self, key: K) -> V:
        return self._items[key]

    def __iter__(self) -> Iterator[K]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __hash__(self) -> int:
        return hash(frozenset(self._items.items()))

    def __repr__(self) -> str:
        return repr(self._items)


@dataclass(frozen=True, kw_only=True)
class ReturnRow:
    """One row of a return table: the deals that end alike for the main wagers.

    Where the cap makes a row's net depend on a side bet, there is a row for each net.
    """

    play: int
    """The total of the seat's bets, in Antes."""
    result: Literal["win", "loss", "tie", "fold"]
    """The seat's hand against the dealer's, whether or not the dealer qualifies."""
    category: Category | None
    """Of the seat's finished hand; None for ties and folds where the main wagers ignore it."""
    hand: str
    """The category in words, or the paytable line inside it that the hand meets, or ``"any"``."""
    qualifies: bool | None
    """Whether the dealer does; None for folds, and for ties that pay alike either way."""
    deals: int
    """How many of :attr:`Report.deals` end so."""
    probability: Fraction
    """The same, as a share of all deals."""
    net: Fraction
    """What the main wagers win together, less their share of the cap's cost, in Antes."""


@dataclass(frozen=True, kw_only=True)
class PayLine:
    """One way for a wager to be settled."""

    cause: Literal["win", "loss", "tie", "fold", "unqualified", "cards"]
    """The round's result; or that the dealer did not qualify; or, for a side bet, the cards."""
    hand: str | None
    """The paytable line that is met; None if there is no paytable or the hand meets no line."""
    odds: Fraction | Literal["push", "lose"]
    """What a stake of 1 wins."""
    reason: str
    """All of the above, for people to read. Its wording may change."""
    probability: Fraction
    """The share of all rounds."""
    contribution: Fraction
    """The player's expected net from this line, in the unit of :attr:`WagerReport.house_edge`."""


@dataclass(frozen=True, kw_only=True)
class WagerReport:
    """One wager or side bet.

    A main wager's figures are in Antes, and before the cap: see :attr:`Report.cap_cost`. A side
    bet's figures are in its own stake, and include its share of the cap's cost.
    """

    house_edge: Fraction
    """The player's expected loss on it in a round, in its unit."""
    hit_frequency: Fraction
    """The share of all rounds in which it wins something."""
    variance: Fraction
    """Of its net in a round, in its unit squared."""
    lines: tuple[PayLine, ...]
    """Each way that it can be settled. The play wager's leave out the rounds with no bet."""

    @property
    def standard_deviation(self) -> float:
        """Of its net in a round, in its unit."""
        return sqrt(self.variance)


@dataclass(frozen=True, kw_only=True, repr=False)
class Report:
    """The exact figures of one seat at a house game, under best play.

    The *Ante* is the stake on the game's first wager. The *main wagers* are all but the side bets.
    ``str()`` gives the report as text, and a notebook shows it as tables.
    """

    game: HouseGame
    """The game that was solved."""
    stakes: Mapping[str, Decimal]
    """What is staked before the deal."""
    deals: int
    """The equally likely deals of two holes and a board. Order inside a street does not count."""
    ev: Fraction
    """The expected net of all the stakes in a round, side bets included, in money."""
    house_edge: Fraction
    """The expected loss on the main wagers, :attr:`cap_cost` included, in Antes."""
    average_stake: Fraction
    """What is on the main wagers by the end of a round, on average, in Antes."""
    variance: Fraction
    """Of the main wagers' net in a round, in Antes squared."""
    hit_frequency: Fraction
    """The share of rounds in which the main wagers together win more than they lose."""
    fold_frequency: Fraction
    """The share of rounds in which the seat folds."""
    wagers: Mapping[str, WagerReport]
    """Each main wager. Their edges and :attr:`cap_cost` add up to :attr:`house_edge`."""
    cap_cost: Fraction
    """What the maximum payout takes from the main wagers in a round, on average, in Antes.

    The wagers and side bets that won a capped round share the cost in proportion to their wins.
    """
    side_bets: Mapping[str, WagerReport]
    """Each side bet. One that is not staked is priced by itself, as if never forfeited."""
    return_table: tuple[ReturnRow, ...]
    """Every way for the main wagers to end, the largest bets first and folds last."""
    preflop: Mapping[str, Mapping[Action, Fraction]]
    """The first decision, for each hole such as ``"AA"``, ``"AKs"`` or ``"AKo"``.

    Each choice has its expected net in Antes, the best first. That leaves out the side bets which
    no choice can affect. The mapping is empty if a board card comes before any decision.
    """
    notes: tuple[str, ...]
    """What was assumed, for people to read. The wording may change."""

    @property
    def element_of_risk(self) -> Fraction:
        """The house edge over the average stake: the expected loss on each unit staked."""
        return self.house_edge / self.average_stake

    @property
    def return_to_player(self) -> Fraction:
        """What comes back of each unit staked on the main wagers: 1 less the element of risk."""
        return 1 - self.element_of_risk

    @property
    def standard_deviation(self) -> float:
        """Of the main wagers' net in a round, in Antes."""
        return sqrt(self.variance)

    def to_json(self) -> str:
        """The report as versioned JSON. A fraction is ``{"exact": "1/4", "value": 0.25}``."""
        return report_formats.as_json(self)

    def __str__(self) -> str:
        return report_formats.as_text(self)

    def _repr_html_(self) -> str:
        return report_formats.as_html(self)

    def __repr__(self) -> str:
        return f"<Report of {self.game.name!r}: house edge {float(self.house_edge):.4%}>"
