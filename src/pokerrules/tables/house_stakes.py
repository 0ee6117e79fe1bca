"""A house table's limits, and stakes that are built one chip at a time."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TypeAlias, TypeVar

from pokerrules.core.checks import instance, one_of, ordered, wrong_type
from pokerrules.core.errors import RulesError
from pokerrules.house import HouseGame, SideBet, Wager
from pokerrules.house.money import Money, to_units

Limits: TypeAlias = Mapping[str, tuple[Money | None, Money | None]]
W = TypeVar("W", Wager, SideBet)


def with_limits(game: HouseGame, limits: Limits) -> HouseGame:
    if not isinstance(limits, Mapping):
        raise wrong_type("limits", "a mapping such as {'ante': (5, 100)}", limits)
    for name in limits:
        one_of("a limited wager", name, *game._up_front)

    def limited(spot: W) -> W:
        if spot.name not in limits:
            return spot
        pair = ordered(f"{spot.name}'s limits", limits[spot.name], 2)
        if len(pair) != 2:
            raise RulesError(f"{spot.name}'s limits must be a minimum and a maximum")
        return spot.replace(minimum=pair[0], limit=pair[1])

    return game.replace(
        wagers=[limited(wager) for wager in game.wagers],
        side_bets=[limited(bet) for bet in game.side_bets],
    )


def equal_spots(game: HouseGame, wager: str) -> list[Wager | SideBet]:
    """A spot with all that must equal it, such as the Ante and the Blind."""
    spot = game._up_front[one_of("the wager", instance("the wager", wager, str), *game._up_front)]
    return [spot] if isinstance(spot, SideBet) else [*game._equals[spot.name]]


def restake(game: HouseGame, stakes: Mapping[str, int], wager: str, units: int) -> dict[str, int]:
    """The stakes with one spot and its equals changed. Past their limit, they go to zero."""
    group = equal_spots(game, wager)
    limits = [to_units("a limit", spot.limit, game.unit) for spot in group if spot.limit]
    if units > min(limits, default=units):
        units = 0
    changed = {**stakes, **{spot.name: units for spot in group}}
    return {name: changed[name] for name in game._up_front if changed.get(name)}
