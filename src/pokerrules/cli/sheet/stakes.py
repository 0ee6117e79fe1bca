"""The house edge at the least, a middle and the greatest stake."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from pokerrules.analysis.pricing.report import Report
from pokerrules.analysis.solver.stakes import (
    StakedGame,
    ante_limit,
    cap_may_bite,
    in_money,
    in_units,
    stakes_near,
    unrounded_step,
)
from pokerrules.errors import LimitError
from pokerrules.house import HouseGame
from pokerrules.play.money import to_money

ROWS = 3
_LARGE_ANTE = 1000  # stands in for the limit of a game that has none


class StakeRow(NamedTuple):
    name: str
    ante: Decimal
    house_edge: Fraction
    cap_cost: Fraction
    is_rounded: bool


def stake_rows(
    reports: Sequence[Report], solve: Callable[[Mapping[str, Decimal]], Report]
) -> list[StakeRow]:
    """``solve`` is given the main wagers' stakes, wherever none of the reports has their edge."""
    game = reports[0].game
    first, step = game.wagers[0].name, unrounded_step(game)
    least = stakes_near(game, 0)[first]
    most = ante_limit(game) or step * max(-(-int(_LARGE_ANTE / game.unit) // step), 100 * least)
    middle = max(least, (least + most) // 2 // step * step)
    known = {
        _what_matters(game, in_units(game, report.stakes)): report
        for report in reports
        if len(report.stakes) == len(game.wagers)
    }
    rows = []
    for name, ante in (
        ("Least", least),
        ("Middle", middle),
        ("Greatest" if ante_limit(game) else "Large (there is no limit)", most),
    ):
        stakes = stakes_near(game, ante)
        if (key := _what_matters(game, stakes)) not in known:
            try:
                known[key] = solve(in_money(game, stakes))
            except LimitError:  # a stake too vast to solve must not cost the user the sheet
                continue
        figures = known[key].house_edge, known[key].cap_cost, _is_rounded(game, stakes)
        rows.append(StakeRow(name, to_money(ante, game.unit), *figures))
    return rows


def _is_rounded(game: HouseGame, stakes: Mapping[str, int]) -> bool:
    return any(stake % unrounded_step(game) for stake in stakes.values())


def _what_matters(game: HouseGame, stakes: Mapping[str, int]) -> Hashable:
    """Where no win is rounded or capped, the edge depends only on the stakes' proportions."""
    if _is_rounded(game, stakes) or cap_may_bite(StakedGame(game, stakes, {})):
        return tuple(stakes.items())
    return tuple(Fraction(stake, stakes[game.wagers[0].name]) for stake in stakes.values())
