"""The money on a game that is to be solved.

That is the stakes that were given or are assumed, and which side bets must be solved jointly with
the main wagers at those stakes.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from itertools import product
from math import ceil, gcd, lcm
from typing import NamedTuple

from pokerrules.errors import RulesError
from pokerrules.house.betting import most_play, read_meters, read_stakes, with_bets
from pokerrules.house.game import (
    CAP,
    HouseGame,
    all_wagers,
    equal_stakes,
    finished_hand,
    may_fold,
    names_suits,
    reading_of,
    tables_of,
)
from pokerrules.house.settlement import Outcome, net_win, settle
from pokerrules.house.streets import bet_size
from pokerrules.house.wagers import RESULTS, SideBet, Wager, pays_on, paytables_of
from pokerrules.parts import derived
from pokerrules.play.money import Money, to_money, to_units


class StakedGame(NamedTuple):
    """A game, one seat's stakes before the deal, and the jackpots' meters. Amounts are units.

    It serves as a key of caches, so its mappings must never be changed.
    """

    game: HouseGame
    stakes: Mapping[str, int]
    meters: Mapping[str, int]

    def __hash__(self) -> int:
        return hash((self.game, frozenset(self.stakes.items()), frozenset(self.meters.items())))

    @property
    def ante(self) -> int:
        return self.stakes[self.game.wagers[0].name]

    def without(self, bets: Iterable[SideBet]) -> StakedGame:
        """Removes these side bets' stakes, and keeps only the meters of those that are left."""
        names = {bet.name for bet in bets}
        stakes = {name: stake for name, stake in self.stakes.items() if name not in names}
        meters = {name: meter for name, meter in self.meters.items() if name in stakes}
        return StakedGame(self.game, stakes, meters)


def stake_game(
    game: HouseGame, stakes: Mapping[str, Money] | None, meters: Mapping[str, Money] | None
) -> StakedGame:
    """Reads the ``stakes=`` and ``meters=`` of a public call."""
    units = stakes_or_default(game, stakes)
    return StakedGame(game, units, read_meters(game, meters, units))


def exact_step(wager: Wager | SideBet) -> int:
    """Every payout on a multiple of this many units is a whole number of units."""
    pays: list[object] = (
        [] if isinstance(wager, SideBet) else [pays_on(wager, result) for result in RESULTS]
    )
    for table in [wager.paytable] if isinstance(wager, SideBet) else paytables_of(wager):
        pays += [table.otherwise, *(odds for _, odds in table.lines)]
    return lcm(*(odds.denominator for odds in pays if isinstance(odds, Fraction)))


def stakes_or_default(game: HouseGame, stakes: Mapping[str, Money] | None) -> dict[str, int]:
    """The given stakes in units, or else the default ones.

    The default Ante is the least at which no payout is rounded, from its minimum or else from 1.
    A wager that need not match the Ante gets the same stake, where its limits allow.
    """
    return dict(_default_stakes(game)) if stakes is None else read_stakes(game, stakes)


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


def side_bets_apart(staked: StakedGame) -> list[SideBet]:
    """The side bets to price by themselves: those not staked, or that no choice can affect.

    A choice affects a side bet if a fold forfeits it, the cap may cut it, or a draw changes its
    cards.
    """
    game, stakes, _ = staked
    may_be_cut = len(stakes) > len(game.wagers) and cap_may_bite(staked)

    def is_touched(bet: SideBet) -> bool:
        return (
            (may_fold(game) and not bet.survives_fold)
            or (may_be_cut and bet.capped)
            or reading_of(game, bet).draws > 0
        )

    return [bet for bet in game.side_bets if not (bet.name in stakes and is_touched(bet))]


def needs_a_solve(game: HouseGame, bet: SideBet) -> bool:
    """Whether the hand that a bet reads depends on a draw or on a showdown."""
    reading = reading_of(game, bet)
    return reading.of_loser or reading.draws > 0


def cap_may_bite(staked: StakedGame) -> bool:
    """Whether some round might win more than the maximum payout.

    It may say yes needlessly, since it assumes the largest bets and :func:`best_outcomes`.
    """
    game, stakes, meters = staked
    if game.max_payout is None:
        return False
    all_stakes = with_bets(game, stakes, most_play(game))
    return any(CAP in settle(game, all_stakes, each, meters) for each in best_outcomes(staked))


def best_outcomes(staked: StakedGame) -> list[Outcome]:
    """Each result with each finished hand. A side bet on any other hand gets its best line."""
    game, meters = staked.game, staked.meters
    stakes = with_bets(game, staked.stakes, most_play(game))
    bands, best = set[int](), {}
    for name in stakes:
        wager = all_wagers(game)[name]
        tables = tables_of(game, wager)
        has_suits = isinstance(wager, SideBet) and names_suits(game, wager)
        if reading_of(game, wager) == finished_hand(game) and not has_suits:
            bands.update([1], *(table.grades for table in tables))
        else:
            table, meter = tables[0], meters.get(name, 0)
            wins = {g: net_win(stakes[name], table.met(g)[1], "up", meter) for g in table.grades}
            best[name] = max(wins, key=wins.__getitem__)
    return [
        Outcome(result, qualifies, rank, dict.fromkeys(stakes, rank) | best)
        for result, qualifies, rank in product(RESULTS, (True, False), bands)
    ]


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
