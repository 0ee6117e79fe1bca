"""What follows from a house game's wagers and streets. Each answer is worked out once."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pokerrules.core.actions import FOLD
from pokerrules.core.money import to_units
from pokerrules.core.parts import derived
from pokerrules.house.streets import Street
from pokerrules.house.wagers import SideBet, Wager, has_jackpot

if TYPE_CHECKING:
    from pokerrules.house.game import HouseGame


@derived
def all_wagers(game: HouseGame) -> dict[str, Wager | SideBet]:
    """Every wager and side bet by name, in the order of a settlement."""
    wagers = (*game.wagers, game.play, *game.side_bets)
    return {wager.name: wager for wager in wagers if wager is not None}


@derived
def staked_on(game: HouseGame) -> dict[str, Wager | SideBet]:
    """Maps each line of a settlement, except the cap, to the wager whose stake it pays on."""
    lines: dict[str, Wager | SideBet] = {}
    for name, wager in all_wagers(game).items():
        lines[name] = wager
        lines |= {line: wager for line, owner in bonuses(game).items() if owner is wager}
    return lines


@derived
def bonuses(game: HouseGame) -> dict[str, Wager]:
    """The wagers that have a bonus, by the name of its line."""
    wagers = (*game.wagers, game.play)
    return {f"{wager.name} bonus": wager for wager in wagers if wager and wager.bonus}


@derived
def capped_lines(game: HouseGame) -> frozenset[str]:
    """The lines whose wins count toward the maximum payout."""
    return frozenset(staked_on(game)) - {bet.name for bet in game.side_bets if not bet.capped}


@derived
def meter_names(game: HouseGame) -> tuple[str, ...]:
    """The side bets that pay a jackpot. Each has a meter of its own."""
    return tuple(bet.name for bet in game.side_bets if has_jackpot(bet.paytable))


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


def dealer_size(game: HouseGame) -> int:
    """How many cards the dealer gets, which is 0 in a game that has none."""
    return game.hole_cards if game.dealer_cards is None else game.dealer_cards


@derived
def extra_size(game: HouseGame) -> int:
    return max((bet.extra_cards for bet in game.side_bets), default=0)


@derived
def draw_size(game: HouseGame) -> int:
    """The most cards that one seat can draw in a round."""
    return sum(street.draw for street in game.streets)


def board_at(game: HouseGame, street: str | None) -> int:
    """How many board cards are out on a street. None stands for the last street."""
    return sum(each.board for each in _streets_through(game, street))


def draws_at(game: HouseGame, street: str | None) -> int:
    """How many draws there have been by the end of a street."""
    return sum(each.draw > 0 for each in _streets_through(game, street))


def _streets_through(game: HouseGame, street: str | None) -> tuple[Street, ...]:
    names = [each.name for each in game.streets]
    return game.streets if street is None else game.streets[: names.index(street) + 1]
