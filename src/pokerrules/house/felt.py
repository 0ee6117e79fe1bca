"""What follows from a house game's wagers and streets. Each answer is worked out once."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pokerrules.core.actions import FOLD
from pokerrules.core.money import to_units
from pokerrules.core.parts import derived
from pokerrules.house.wagers import SideBet, Wager

if TYPE_CHECKING:
    from pokerrules.house.game import HouseGame


@derived
def all_wagers(game: HouseGame) -> dict[str, Wager | SideBet]:
    """Every wager and side bet by name, in the order of a settlement."""
    wagers = (*game.wagers, game.play, *game.side_bets)
    return {wager.name: wager for wager in wagers if wager is not None}


@derived
def up_front(game: HouseGame) -> dict[str, Wager | SideBet]:
    """What can be staked before the deal, by name."""
    return {name: wager for name, wager in all_wagers(game).items() if wager is not game.play}


@derived
def equal_stakes(game: HouseGame) -> dict[str, list[Wager]]:
    """For each wager, all the wagers whose stakes must equal its own, itself included."""
    groups: dict[str, list[Wager]] = {}
    for wager in game.wagers:
        groups[wager.name] = [] if wager.matches is None else groups[wager.matches]
        groups[wager.name].append(wager)
    return groups


@derived
def cap_in_units(game: HouseGame) -> int | None:
    return None if game.max_payout is None else to_units("max_payout", game.max_payout, game.unit)


@derived
def may_fold(game: HouseGame) -> bool:
    return any(FOLD in street.choices for street in game.streets)


@derived
def board_size(game: HouseGame) -> int:
    return board_at(game, None)


def board_at(game: HouseGame, street: str | None) -> int:
    """How many board cards are out on a street. None stands for the last street."""
    names = [each.name for each in game.streets]
    last = len(names) if street is None else names.index(street)
    return sum(each.board for each in game.streets[: last + 1])
