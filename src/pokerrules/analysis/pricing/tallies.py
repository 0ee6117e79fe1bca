"""Adds up the solver's counts of deals into a report."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeAlias, cast

from pokerrules.analysis.pricing.endings import Ending
from pokerrules.analysis.pricing.exact_stakes import in_money
from pokerrules.analysis.pricing.report import FrozenMap, PayLine, Report, ReturnRow, WagerReport
from pokerrules.core.actions import Action
from pokerrules.core.ranks import LOWEST_RANKS, HandRank
from pokerrules.house.felt import all_wagers
from pokerrules.house.game import HouseGame
from pokerrules.house.odds import Odds
from pokerrules.house.readings import tables_of
from pokerrules.house.settlement import CAP, Ruling, cards_count_after_fold, explain, rule
from pokerrules.house.wagers import RESULTS, Result, SideBet, Wager

Counted: TypeAlias = Sequence[tuple[Ending, int]]  # each ending, and how many deals end that way
Net: TypeAlias = int | Fraction  # in units; a share of the cap's cost need not be whole
Settlements: TypeAlias = Counter[tuple[Ruling, Net]]  # deals, by a wager's ruling and net

_CAUSES = ("cards", "win", "unqualified", "tie", "loss", "fold")


def game_report(
    game: HouseGame,
    stakes: Mapping[str, int],
    alone: Mapping[str, WagerReport],
    counted: Counted,
    preflop: Mapping[str, Mapping[Action, Fraction]],
    notes: tuple[str, ...],
) -> Report:
    """The whole report. ``alone`` has the side bets that were priced outside the solve."""
    deals, ante = sum(count for _, count in counted), stakes[game.wagers[0].name]
    main = _main_wagers(game)
    nets = ((_net_after_cap(ending, main), count) for ending, count in counted)
    mean, variance, hits = _figures(nets, deals, ante)
    side_bets = {
        bet.name: alone.get(bet.name)
        or wager_report(_settlements(game, bet, counted), deals, stakes[bet.name])
        for bet in game.side_bets
    }
    side_loss = sum(bet.house_edge * stakes.get(name, 0) for name, bet in side_bets.items())
    up_front = Fraction(sum(stakes[wager.name] for wager in game.wagers), ante)
    return Report(
        game=game,
        stakes=FrozenMap(in_money(game, stakes)),
        deals=deals,
        ev=(mean * ante - side_loss) * Fraction(game.unit),
        house_edge=-mean,
        average_stake=up_front + Fraction(sum(end.play * n for end, n in counted), deals),
        variance=variance,
        hit_frequency=hits,
        fold_frequency=Fraction(
            sum(n for end, n in counted if end.outcome.result == "fold"), deals
        ),
        wagers=FrozenMap(
            (name, wager_report(_settlements(game, wager, counted), deals, ante))
            for name, wager in main.items()
        ),
        cap_cost=Fraction(sum(_cap_share(end, main) * n for end, n in counted), deals * ante),
        side_bets=FrozenMap(side_bets),
        return_table=_return_table(game, counted, deals, ante),
        preflop=FrozenMap(preflop),
        notes=notes,
    )


def _figures(nets: Iterable[tuple[Net, int]], deals: int, stake: int) -> tuple[Fraction, ...]:
    """The mean, variance and hit frequency of these nets, per ``stake``. Other deals net 0."""
    counts: Counter[Net] = Counter()
    for net, count in nets:
        counts[net] += count
    mean = Fraction(sum(net * count for net, count in counts.items()), deals * stake)
    squares = Fraction(sum(net**2 * count for net, count in counts.items()), deals * stake**2)
    return mean, squares - mean**2, Fraction(sum(n for net, n in counts.items() if net > 0), deals)


def _cap_share(ending: Ending, names: Iterable[str]) -> Net:
    """What the cap takes from these wagers. Winning wagers pay it in proportion to their wins."""
    nets = ending.nets
    if CAP not in nets:
        return 0
    won = sum(max(nets.get(name, 0), 0) for name in names)
    return Fraction(-nets[CAP] * won, sum(net for net in nets.values() if net > 0))


def _main_wagers(game: HouseGame) -> dict[str, Wager]:
    return {name: wager for name, wager in all_wagers(game).items() if isinstance(wager, Wager)}


def _net_after_cap(ending: Ending, names: Collection[str]) -> Net:
    """What these wagers win together, less their share of the cap's cost."""
    return sum(ending.nets.get(name, 0) for name in names) - _cap_share(ending, names)


def _settlements(game: HouseGame, wager: Wager | SideBet, counted: Counted) -> Settlements:
    """How many deals settle a wager in each way.

    A side bet's nets are after the cap. A main wager's are before it, since the report gives what
    the cap takes from the main wagers as a figure of its own.
    """
    settlements: Settlements = Counter()
    for ending, count in counted:
        if wager.name in ending.nets:
            net: Net = ending.nets[wager.name]
            if isinstance(wager, SideBet):
                net = _net_after_cap(ending, [wager.name])
            settlements[rule(game, wager.name, ending.outcome), net] += count
    return settlements


def wager_report(settlements: Settlements, deals: int, stake: int) -> WagerReport:
    counts: Counter[Ruling] = Counter()
    won: dict[Ruling, Net] = defaultdict(int)
    for (ruling, net), count in (+settlements).items():
        counts[ruling] += count
        won[ruling] += net * count
    nets = ((net, count) for (_, net), count in settlements.items())
    mean, variance, hits = _figures(nets, deals, stake)
    lines = (
        PayLine(
            cause=ruling.cause,
            hand=ruling.line,
            odds=cast("Odds", ruling.odds),
            reason=explain(ruling),
            probability=Fraction(counts[ruling], deals),
            contribution=Fraction(won[ruling], deals * stake),
        )
        for ruling in sorted(counts, key=_line_order)
    )
    return WagerReport(house_edge=-mean, hit_frequency=hits, variance=variance, lines=tuple(lines))


def _line_order(ruling: Ruling) -> tuple[int, int]:
    hands = [] if ruling.table is None else [hand for hand, _ in ruling.table.lines]
    return _CAUSES.index(ruling.cause), [*hands, None].index(ruling.line)


class _Row(NamedTuple):
    rank: int | None  # the lowest of its category or paytable line
    qualifies: bool | None
    net: Net


def _return_table(
    game: HouseGame, counted: Counted, deals: int, ante: int
) -> tuple[ReturnRow, ...]:
    hands = _hand_names(game)
    main = _main_wagers(game).keys()
    groups: dict[tuple[int, Result], Counter[_Row]] = defaultdict(Counter)
    for ending, count in counted:
        result, qualifies, rank, _ = ending.outcome
        lowest = max(each for each in hands if each <= rank)
        row = _Row(lowest, qualifies, _net_after_cap(ending, main))
        if result == "fold":
            # After a fold the solver finds the final hand only if some wager is paid on it.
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
    tables = (table for wager in _main_wagers(game).values() for table in tables_of(game, wager))
    names = {
        rank: hand
        for table in tables
        for rank, (hand, _) in zip(table.lowest, table.lines, strict=True)
    }
    return names | {rank: str(HandRank(rank).category) for rank in LOWEST_RANKS}
