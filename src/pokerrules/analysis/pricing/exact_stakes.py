"""The stakes that are assumed when none are given, and those at the limits."""

from __future__ import annotations

from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from math import ceil, gcd, lcm

from pokerrules.core.errors import RulesError
from pokerrules.core.money import Money, to_money, to_units
from pokerrules.core.parts import derived
from pokerrules.house.felt import equal_stakes
from pokerrules.house.game import HouseGame
from pokerrules.house.stakes import read_stakes
from pokerrules.house.streets import bet_size
from pokerrules.house.wagers import RESULTS, SideBet, Wager, pays_on, paytables_of


def exact_step(wager: Wager | SideBet) -> int:
    """Every payout on a multiple of this many units is a whole number of units."""
    pays: list[object] = (
        [] if isinstance(wager, SideBet) else [pays_on(wager, result) for result in RESULTS]
    )
    for table in paytables_of(wager):
        pays += [table.otherwise, *(odds for _, odds in table.lines)]
    return lcm(*(odds.denominator for odds in pays if isinstance(odds, Fraction)))


def stakes_or_default(game: HouseGame, stakes: Mapping[str, Money] | None) -> dict[str, int]:
    """The given stakes in units, or else the default ones.

    The default Ante is the least at which no payout is rounded, from its minimum or else from 1.
    A wager that need not match the Ante gets the same stake, where its limits allow.
    """
    return dict(_default_stakes(game)) if stakes is None else read_stakes(game, stakes)


@derived
def _default_stakes(game: HouseGame) -> dict[str, int]:
    equals = equal_stakes(game)
    step = unrounded_step(game)
    antes = equals[game.wagers[0].name]
    usual = 1 if any(each.minimum for each in antes) else ceil(1 / Fraction(game.unit))
    ante = _nearest_stake(game, antes, step, -(-usual // step) * step)
    return {
        wager.name: _nearest_stake(game, equals[wager.name], step, ante) for wager in game.wagers
    }


def unrounded_step(game: HouseGame) -> int:
    """On main wagers that are multiples of this many units, no payout is rounded."""
    return lcm(_play_step(game), *map(exact_step, game.wagers))


def stakes_near(game: HouseGame, wanted: int) -> dict[str, int]:
    """Each main wager's stake as near to ``wanted`` as its limits allow, rounded or not."""
    return {
        name: _nearest_stake(game, each, 1, wanted) for name, each in equal_stakes(game).items()
    }


def ante_limit(game: HouseGame) -> int | None:
    equals = equal_stakes(game)[game.wagers[0].name]
    limits = (to_units("a limit", each.limit, game.unit) for each in equals if each.limit)
    return min(limits, default=None)


def assumed_stake(game: HouseGame, bet: SideBet) -> int:
    """The stake at which to price an unstaked jackpot: the side bet's minimum, or else 1."""
    stake = bet.minimum or min(Decimal(1), bet.limit or Decimal(1))
    return ceil(Fraction(stake) / Fraction(game.unit))


def in_money(game: HouseGame, stakes: Mapping[str, int]) -> dict[str, Decimal]:
    return {name: to_money(stake, game.unit) for name, stake in stakes.items()}


def in_units(game: HouseGame, amounts: Mapping[str, Decimal]) -> dict[str, int]:
    return {name: to_units(name, amount, game.unit) for name, amount in amounts.items()}


def _play_step(game: HouseGame) -> int:
    """On an Ante that is a multiple of this many units, no bet's payout is rounded."""
    if game.play is None:
        return 1
    step = exact_step(game.play)
    bets = (bet_size(choice) for street in game.streets for choice in street.choices)
    return step // gcd(step, *bets)


def _nearest_stake(game: HouseGame, equals: list[Wager], step: int, wanted: int) -> int:
    """The multiple of ``step`` that is nearest to ``wanted`` and fits all these wagers."""
    least = max(to_units("a minimum", each.minimum or game.unit, game.unit) for each in equals)
    limits = [to_units("a limit", each.limit, game.unit) for each in equals if each.limit]
    stake = min([max(wanted, -(-least // step) * step), *(most - most % step for most in limits)])
    if stake < least:
        raise RulesError(
            f"every stake within {equals[0].name}'s limits has some payout rounded, so the edge "
            "depends on the stakes; give stakes="
        )
    return stake
