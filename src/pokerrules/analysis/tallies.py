"""Adds up counted deals into the parts of a report."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from pokerrules.analysis.planning import Ending, paytables_of
from pokerrules.analysis.report import PayLine, ReturnRow, WagerReport
from pokerrules.core.ranks import LOWEST_RANKS, HandRank
from pokerrules.house.game import HouseGame
from pokerrules.house.settlement import Ruling, cards_count_after_fold, explain, rule
from pokerrules.house.wagers import RESULTS, Result, SideBet, Wager

Counted: TypeAlias = Sequence[tuple[Ending, int]]
Settlements: TypeAlias = Counter[tuple[Ruling, int]]  # deals, by a wager's ruling and net

_CAUSES = ("cards", "win", "unqualified", "tie", "loss", "fold")


def mean_and_variance(
    counts: Mapping[int, int], deals: int, unit: int
) -> tuple[Fraction, Fraction]:
    """Of an amount that is 0 in the deals that are not counted."""
    mean = Fraction(sum(amount * count for amount, count in counts.items()), deals * unit)
    squares = sum(amount**2 * count for amount, count in counts.items())
    return mean, Fraction(squares, deals * unit**2) - mean**2


def settlements_of(spot: Wager | SideBet, counted: Counted) -> Settlements:
    settlements: Settlements = Counter()
    for ending, count in counted:
        if spot.name in ending.nets:
            settlements[rule(spot, ending.outcome), ending.nets[spot.name]] += count
    return settlements


def wager_report(settlements: Settlements, deals: int, unit: int) -> WagerReport:
    nets: Counter[int] = Counter()
    counts: Counter[Ruling] = Counter()
    won: Counter[Ruling] = Counter()
    for (ruling, net), count in (+settlements).items():
        nets[net] += count
        counts[ruling] += count
        won[ruling] += net * count
    mean, variance = mean_and_variance(nets, deals, unit)
    lines = (
        PayLine(
            cause=ruling.cause,
            hand=ruling.line,
            odds=ruling.odds,
            reason=explain(ruling),
            probability=Fraction(counts[ruling], deals),
            contribution=Fraction(won[ruling], deals * unit),
        )
        for ruling in sorted(counts, key=_line_order)
    )
    hits = Fraction(sum(count for net, count in nets.items() if net > 0), deals)
    return WagerReport(house_edge=-mean, hit_frequency=hits, variance=variance, lines=tuple(lines))


def _line_order(ruling: Ruling) -> tuple[int, int]:
    hands = [] if ruling.table is None else [hand for hand, _ in ruling.table.lines]
    return _CAUSES.index(ruling.cause), [*hands, None].index(ruling.line)


def main_net(game: HouseGame, ending: Ending) -> int:
    """What the main wagers win together. The cap's cost falls on them."""
    side = sum(ending.nets.get(bet.name, 0) for bet in game.side_bets)
    return sum(ending.nets.values()) - side


class _Row(NamedTuple):
    rank: int | None  # the lowest of its category or paytable line
    qualifies: bool | None
    net: int


def return_table(game: HouseGame, counted: Counted, deals: int, ante: int) -> tuple[ReturnRow, ...]:
    hands = _hand_names(game)
    main_wagers = {name for name, spot in game._spots.items() if isinstance(spot, Wager)}
    groups: dict[tuple[int, Result], Counter[_Row]] = defaultdict(Counter)
    for ending, count in counted:
        result, qualifies, rank, _ = ending.outcome
        lowest = max(each for each in hands if each <= rank)
        row = _Row(lowest, qualifies, main_net(game, ending))
        if result == "fold":
            # The solver follows a folded hand no further than the wagers read it.
            read = cards_count_after_fold(game, main_wagers & ending.nets.keys())
            row = _Row(lowest if read else None, None, row.net)
        groups[ending.play, result][row] += count
    table = []
    for (play, result), rows in groups.items():
        nets = {row.net for row in rows}
        if result in ("tie", "fold") and len(nets) == 1:
            rows = Counter({_Row(None, None, nets.pop()): rows.total()})
        for (lowest_rank, dealer_qualifies, net), count in rows.items():
            order = result == "fold", -play, -(lowest_rank or 0), RESULTS.index(result)
            entry = ReturnRow(
                play=play,
                result=result,
                category=None if lowest_rank is None else HandRank(lowest_rank).category,
                hand="any" if lowest_rank is None else hands[lowest_rank],
                qualifies=dealer_qualifies,
                deals=count,
                probability=Fraction(count, deals),
                net=Fraction(net, ante),
            )
            table.append(((*order, not dealer_qualifies, -net), entry))
    return tuple(entry for _, entry in sorted(table, key=lambda pair: pair[0]))


def _hand_names(game: HouseGame) -> dict[int, str]:
    """The categories and the main wagers' paytable lines, by their lowest ranks."""
    wagers = (spot for spot in game._spots.values() if isinstance(spot, Wager))
    tables = (table for wager in wagers for table in paytables_of(wager))
    names = {
        rank: hand
        for table in tables
        for rank, (hand, _) in zip(table._ranks, table.lines, strict=True)
    }
    return names | {rank: str(HandRank(rank).category) for rank in LOWEST_RANKS}
