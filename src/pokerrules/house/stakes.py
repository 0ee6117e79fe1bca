"""What a seat may stake. Amounts are whole units."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING

from pokerrules.checks import wrong_type
from pokerrules.errors import RulesError, quoted
from pokerrules.house.flow import least_play, opening
from pokerrules.house.layout import meter_names, up_front
from pokerrules.house.wagers import SideBet, Wager
from pokerrules.play.money import Money, to_money, to_units

if TYPE_CHECKING:
    from pokerrules.house.game import HouseGame


def read_stakes(game: HouseGame, stakes: Mapping[str, Money]) -> dict[str, int]:
    """One seat's stakes before the deal, in the game's order, with matching wagers filled in."""
    if not isinstance(stakes, Mapping):
        example = {game.wagers[0].name: 10}
        raise wrong_type("a seat's stakes", f"a mapping such as {example}", stakes)
    wagers = up_front(game)
    for name in stakes:
        if name not in wagers:
            raise RulesError(f"{quoted(name)} cannot be staked; the game has {', '.join(wagers)}")
    given = {name: to_units(f"the {name} stake", stakes[name], game.unit) for name in stakes}
    units: dict[str, int] = {}
    for wager in wagers.values():
        stake = given.get(wager.name, 0)
        if isinstance(wager, Wager) and wager.matches is not None:
            if wager.name in given and stake != units[wager.matches]:
                raise RulesError(f"the {wager.name} stake must equal the {wager.matches} stake")
            stake = units[wager.matches]
        if stake:
            _check_limits(game, wager, stake)
            units[wager.name] = stake
        elif isinstance(wager, Wager):
            raise RulesError(f"the {wager.name} wager must be staked")
    return units


def _check_limits(game: HouseGame, wager: Wager | SideBet, stake: int) -> None:
    money = to_money(stake, game.unit)
    if wager.minimum is not None and money < wager.minimum:
        raise RulesError(
            f"a stake of {money:f} is below {wager.name}'s minimum of {wager.minimum:f}"
        )
    if wager.limit is not None and money > wager.limit:
        raise RulesError(f"a stake of {money:f} is above {wager.name}'s limit of {wager.limit:f}")


def read_meters(
    game: HouseGame, meters: Mapping[str, Money] | None, staked: Collection[str]
) -> dict[str, int]:
    """The meters in the game's order. Each staked side bet that pays a jackpot must have one."""
    names = meter_names(game)
    if meters is None:
        meters = {}
    elif not isinstance(meters, Mapping):
        raise wrong_type("meters", "a mapping from a side bet's name to its meter", meters)
    for name in meters:
        if name not in names:
            others = f"the game has meters for {', '.join(names)}" if names else "no side bet does"
            raise RulesError(f"{quoted(name)} pays no jackpot, so it has no meter; {others}")
    for name in names:
        if name in staked and name not in meters:
            raise RulesError(f"{name} pays a jackpot, so it needs a meter; give meters=")
    return {n: to_units(f"the {n} meter", meters[n], game.unit) for n in names if n in meters}


def on_the_felt(game: HouseGame, stakes: Mapping[str, int], antes_bet: int) -> Mapping[str, int]:
    """The stakes with a seat's bets so far added, as settlement takes them."""
    if game.play is None or not antes_bet:
        return stakes
    return {**stakes, game.play.name: antes_bet * stakes[game.wagers[0].name]}


def money_left(game: HouseGame, stakes: Mapping[str, int], bankroll: Money) -> int:
    """What a bankroll has left after the stakes, which must be enough to stay in."""
    funds = to_units("a bankroll", bankroll, game.unit)
    staked = sum(stakes.values())
    needed = staked + stakes[game.wagers[0].name] * least_play(game, opening(game), may_fold=False)
    if needed > funds:
        raise RulesError(
            f"these stakes need {to_money(needed, game.unit):f} to stay in the round, "
            f"and the bankroll is {to_money(funds, game.unit):f}"
        )
    return funds - staked
