"""What a seat may stake, and which bets its bankroll can pay. Amounts are whole units."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from pokerrules.core.actions import CHECK, FOLD, Action, Bet
from pokerrules.core.checks import wrong_type
from pokerrules.core.errors import RulesError, quoted
from pokerrules.house.money import Money, to_money, to_units
from pokerrules.house.streets import bet_size
from pokerrules.house.wagers import SideBet, Wager

if TYPE_CHECKING:
    from pokerrules.house.game import HouseGame


def read_stakes(game: HouseGame, stakes: Mapping[str, Money]) -> dict[str, int]:
    """One seat's stakes before the deal, in the game's order, with matching wagers filled in."""
    if not isinstance(stakes, Mapping):
        example = {game.wagers[0].name: 10}
        raise wrong_type("a seat's stakes", f"a mapping such as {example}", stakes)
    spots = game._up_front
    for name in stakes:
        if name not in spots:
            raise RulesError(f"{quoted(name)} cannot be staked; the game has {', '.join(spots)}")
    given = {name: to_units(f"the {name} stake", stakes[name], game.unit) for name in stakes}
    units: dict[str, int] = {}
    for spot in spots.values():
        stake = given.get(spot.name, 0)
        if isinstance(spot, Wager) and spot.matches is not None:
            if spot.name in given and stake != units[spot.matches]:
                raise RulesError(f"the {spot.name} stake must equal the {spot.matches} stake")
            stake = units[spot.matches]
        if stake:
            _check_limits(game, spot, stake)
            units[spot.name] = stake
        elif isinstance(spot, Wager):
            raise RulesError(f"the {spot.name} wager must be staked")
    return units


def _check_limits(game: HouseGame, spot: Wager | SideBet, stake: int) -> None:
    money = to_money(stake, game.unit)
    if spot.minimum is not None and money < spot.minimum:
        raise RulesError(f"a stake of {money:f} is below {spot.name}'s minimum of {spot.minimum:f}")
    if spot.limit is not None and money > spot.limit:
        raise RulesError(f"a stake of {money:f} is above {spot.name}'s limit of {spot.limit:f}")


def on_the_felt(game: HouseGame, stakes: Mapping[str, int], antes_bet: int) -> Mapping[str, int]:
    """The stakes with a seat's bets so far added, as settlement takes them."""
    if game.play is None or not antes_bet:
        return stakes
    return {**stakes, game.play.name: antes_bet * stakes[game.wagers[0].name]}


def cost_to_finish(game: HouseGame, street: int = 0, bets: int = 0, *, may_fold: bool) -> int:
    """The least, in Antes, that a seat with ``bets`` made must add from a street on."""
    # One cheapest cost for each count of bets: an early small bet may spare a later large one.
    costs = {bets: 0}
    cheapest_fold: list[int] = []
    for choices in (each.choices for each in game.streets[street:] if each.choices):
        smallest = min((bet.times for bet in choices if isinstance(bet, Bet)), default=None)
        paths = []
        for made, cost in costs.items():
            if made == game.max_bets or CHECK in choices:
                paths.append((made, cost))
            if made != game.max_bets and smallest is not None:
                paths.append((made + 1, cost + smallest))
            if may_fold and FOLD in choices:
                cheapest_fold.append(cost)
        costs = dict(sorted(paths, reverse=True))  # the lowest cost of a count is written last
    return min([*costs.values(), *cheapest_fold])


def money_left(game: HouseGame, stakes: Mapping[str, int], bankroll: Money) -> int:
    """What a bankroll has left after the stakes, which must be enough to stay in."""
    funds = to_units("a bankroll", bankroll, game.unit)
    staked = sum(stakes.values())
    needed = staked + stakes[game.wagers[0].name] * cost_to_finish(game, may_fold=False)
    if needed > funds:
        raise RulesError(
            f"these stakes need {to_money(needed, game.unit):f} to stay in the round, "
            f"and the bankroll is {to_money(funds, game.unit):f}"
        )
    return funds - staked


def payable(game: HouseGame, street: int, bets: int, antes_left: int) -> tuple[Action, ...]:
    """A street's choices, less those that cost too much now or force too large a bet later."""

    def cost(choice: Action) -> int:
        if choice == FOLD:
            return 0
        times = bet_size(choice)
        return times + cost_to_finish(game, street + 1, bets + bool(times), may_fold=True)

    return tuple(choice for choice in game.streets[street].choices if cost(choice) <= antes_left)
