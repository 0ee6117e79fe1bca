"""A house table's limits, and stakes that are built one chip at a time."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TypeAlias, TypeVar

from pokerrules.core.checks import instance, one_of, ordered, wrong_type
from pokerrules.core.errors import RulesError
from pokerrules.core.money import Money, to_units
from pokerrules.house import HouseGame, SideBet, Wager
from pokerrules.house.felt import equal_stakes, up_front

Limits: TypeAlias = Mapping[str, tuple[Money | None, Money | None]]
W = TypeVar("W", Wager, SideBet)


def with_limits(game: HouseGame, limits: Limits) -> HouseGame:
    if not isinstance(limits, Mapping):
        raise wrong_type("limits", "a mapping such as {'ante': (5, 100)}", limits)
    for name in limits:
        one_of("a limited wager", name, *up_front(game))

    def limited(bet: W) -> W:
        if bet.name not in limits:
            return bet
        pair = ordered(f"{bet.name}'s limits", limits[bet.name], 2)
        if len(pair) != 2:
            raise RulesError(f"{bet.name}'s limits must be a minimum and a maximum")
        unstated = "usual" if isinstance(bet, SideBet) else None
        minimum, limit = (unstated if each is None else each for each in pair)
        return bet.replace(minimum=minimum, limit=limit)

    return game.replace(
        wagers=[limited(wager) for wager in game.wagers],
        side_bets=[limited(bet) for bet in game.side_bets],
    )


def equal_wagers(game: HouseGame, wager: str) -> list[Wager | SideBet]:
    """A wager and all whose stakes must equal it, such as the Ante and the Blind."""
    bet = up_front(game)[one_of("the wager", instance("the wager", wager, str), *up_front(game))]
    return [bet] if isinstance(bet, SideBet) else [*equal_stakes(game)[bet.name]]


def with_chip(game: HouseGame, stakes: Mapping[str, int], wager: str, chip: int) -> dict[str, int]:
    """The stakes once a chip is added. It stops at the wager's limit, or clears a full wager."""
    group, first = equal_wagers(game, wager), game.wagers[0].name
    limits = [to_units("a limit", bet.limit, game.unit) for bet in group if bet.limit]
    staked = stakes.get(wager, 0)
    if limits and staked >= min(limits):
        return restake(game, stakes, wager, 0)
    if isinstance(group[0], SideBet) and first not in stakes:
        raise RulesError(f"{wager} is a side bet, so put a chip on {first} first")
    return restake(game, stakes, wager, min([staked + chip, *limits]))


def restake(game: HouseGame, stakes: Mapping[str, int], wager: str, units: int) -> dict[str, int]:
    """The stakes with a wager and its equals set to ``units``."""
    changed = {**stakes, **{bet.name: units for bet in equal_wagers(game, wager)}}
    return {name: changed[name] for name in up_front(game) if changed.get(name)}
