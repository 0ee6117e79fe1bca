"""How often each wager's top award comes up, and the most that a round can cost the house."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from math import comb, lcm
from typing import NamedTuple

from pokerrules.analysis.pricing.liability import largest_liabilities
from pokerrules.analysis.pricing.report import PayLine, Report
from pokerrules.analysis.progress import phases
from pokerrules.analysis.solver.count import cards_read
from pokerrules.analysis.solver.stakes import (
    StakedGame,
    ante_limit,
    in_money,
    in_units,
    needs_a_solve,
    stakes_near,
)
from pokerrules.house import SideBet
from pokerrules.house.layout import meter_names
from pokerrules.play.money import to_money


class Award(NamedTuple):
    wager: str
    line: PayLine
    probability: Fraction


class Liability(NamedTuple):
    name: str
    stakes: Mapping[str, Decimal]
    one_seat: Decimal
    full_table: Decimal


def top_awards(report: Report) -> Iterator[Award]:
    """The best-paid line of each wager that pays by a table."""
    for name, wager in (*report.wagers.items(), *report.side_bets.items()):
        wins = [line for line in wager.lines if line.hand and isinstance(line.odds, Fraction)]
        if wins:
            top = max(wins, key=lambda line: (line.jackpot or 0, line.odds))
            # One hand may be paid alike for several causes, as when the dealer does not qualify.
            alike = (line for line in wins if (line.hand, line.odds) == (top.hand, top.odds))
            yield Award(name, top, sum((line.probability for line in alike), Fraction()))


def liabilities(
    report: Report, threads: int, progress: Callable[[int, int], object] | None
) -> Iterator[Liability]:
    game = report.game
    meters = in_units(game, report.meters)
    cases = {"The stakes of this sheet": in_units(game, report.stakes)}
    unknown = set(meter_names(game)) - set(meters)
    limits = {b.name: b.limit for b in game.side_bets if b.limit and b.name not in unknown}
    if limit := ante_limit(game):
        cases["The limits"] = stakes_near(game, limit) | in_units(game, limits)
    elif (raised := {**report.stakes, **limits}) != report.stakes:
        cases["With side bets at their limits"] = in_units(game, raised)
    steps = phases(progress, len(cases))
    for name, stakes in cases.items():
        staked = StakedGame(game, stakes, {bet: n for bet, n in meters.items() if bet in stakes})
        one_seat, full_table = largest_liabilities(staked, game.capacity, threads, next(steps))
        amounts = to_money(one_seat, game.unit), to_money(full_table, game.unit)
        yield Liability(name, in_money(game, stakes), *amounts)


def hands_counted(report: Report, bet: SideBet) -> int:
    """What a side bet's counts are out of: the hands that it can read, or else whole deals."""
    game, lines = report.game, report.side_bets[bet.name].lines
    least = lcm(*(line.probability.denominator for line in lines))
    if not (needs_a_solve(game, bet) or any(line.cause == "fold" for line in lines)):
        deck, (hole, rest) = len(game.deck), cards_read(game, bet)
        for hands in comb(deck, hole + rest), comb(deck, hole) * comb(deck - hole, rest):
            if hands % least == 0:
                return hands
    return lcm(report.deals, least)
