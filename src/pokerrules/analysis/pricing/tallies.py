"""Adds up counted deals into the parts of a report."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from pokerrules.analysis.pricing.planning import Ending, paytables_of
from pokerrules.analysis.pricing.report import PayLine, ReturnRow, WagerReport
from pokerrules.core.ranks import LOWEST_RANKS, HandRank
from pokerrules.house.felt import all_wagers
from pokerrules.house.game import HouseGame
from pokerrules.house.paytables import line_ranks
from pokerrules.house.settlement import CAP, Ruling, cards_count_after_fold, explain, rule
from pokerrules.house.wagers import RESULTS, Result, SideBet, Wager

Counted: TypeAlias = Sequence[tuple[Ending, int]]
Net: TypeAlias = int | Fraction  # in units; a share of the cap's cost need not be whole
Settlements: TypeAlias = Counter[tuple[Ruling, Net]]  # deals, by a wager's ruling and net

_CAUSES = ("cards", "win", "unqualified", "tie", "loss", "fold")


def mean_and_variance(
    counts: Mapping[Net, int], deals: int, unit: int
) -> tuple[Fraction, Fraction]:
    """Of an amount that is 0 in the deals that are not counted."""
    mean = Fraction(sum(amount * count for amount, count in counts.items()), deals * unit)
    squares = sum(amount**2 * count for amount, count in counts.items())
    return mean, Fraction(squares, deals * unit**2) - mean**2


def cap_share(ending: Ending, names: Iterable[str]) -> Net:
    """What the cap takes from these wagers. Those that won share its cost as they share the win."""
    nets = ending.nets
    if CAP not in nets:
        return 0
    won = sum(max(nets.get(name, 0), 0) for name in names)
    return Fraction(-nets[CAP] * won, sum(net for net in nets.values() if net > 0))


def main_wagers(game: HouseGame) -> dict[str, Wager]:
    return {name: spot for name, spot in all_wagers(game).items() if isinstance(spot, Wager)}


def net_after_cap(ending: Ending, names: Collection[str]) -> Net:
    """What these wagers win together, less their share of the cap's cost."""
    return sum(ending.nets.get(name, 0) for name in names) - cap_share(ending, names)


def settlements_of(spot: Wager | SideBet, counted: Counted) -> Settlements:
    """A side bet's nets are after the cap. A report lists the main wagers' share of it apart."""
    settlements: Settlements = Counter()
    for ending, count in counted:
        if spot.name in ending.nets:
            net: Net = ending.nets[spot.name]
            if isinstance(spot, SideBet):
                net = net_after_cap(ending, [spot.name])
            settlements[rule(spot, ending.outcome), net] += count
    return settlements


def wager_report(settlements: Settlements, deals: int, unit: int) -> WagerReport:
    nets: Counter[Net] = Counter()
    counts: Counter[Ruling] = Counter()
    won: dict[Ruling, Net] = defaultdict(int)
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


class _Row(NamedTuple):
    rank: int | None  # the lowest of its category or paytable line
    qualifies: bool | None
    net: Net


def return_table(game: HouseGame, counted: Counted, deals: int, ante: int) -> tuple[ReturnRow, ...]:
    hands = _hand_names(game)
    main = main_wagers(game).keys()
    groups: dict[tuple[int, Result], Counter[_Row]] = defaultdict(Counter)
    for ending, count in counted:
        result, qualifies, rank, _ = ending.outcome
        lowest = max(each for each in hands if each <= rank)
        row = _Row(lowest, qualifies, net_after_cap(ending, main))
        if result == "fold":
            # The solver follows a folded hand no further than the wagers read it.
            read = cards_count_after_fold(game, main & ending.nets.keys())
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
    tables = (table for wager in main_wagers(game).values() for table in paytables_of(wager))
    names = {
        rank: hand
        for table in tables
        for rank, (hand, _) in zip(line_ranks(table), table.lines, strict=True)
    }
    return names | {rank: str(HandRank(rank).category) for rank in LOWEST_RANKS}
