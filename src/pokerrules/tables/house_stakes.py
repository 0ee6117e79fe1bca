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
    spot = up_front(game)[one_of("the wager", instance("the wager", wager, str), *up_front(game))]
    return [spot] if isinstance(spot, SideBet) else [*equal_stakes(game)[spot.name]]


def restake(game: HouseGame, stakes: Mapping[str, int], wager: str, units: int) -> dict[str, int]:
    """The stakes with one spot and its equals changed. Past their limit, they go to zero."""
    group = equal_spots(game, wager)
    limits = [to_units("a limit", spot.limit, game.unit) for spot in group if spot.limit]
    if units > min(limits, default=units):
        units = 0
    changed = {**stakes, **{spot.name: units for spot in group}}
    return {name: changed[name] for name in up_front(game) if changed.get(name)}
