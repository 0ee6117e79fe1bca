"""The order of play in a house game: the menu at a position, and the position after a choice.

Rounds, the check of a bankroll and the exact solver all follow a game through these functions.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from pokerrules.cards.phrases import threshold
from pokerrules.house.streets import bet_size
from pokerrules.parts import derived
from pokerrules.play.actions import FOLD, Action, DiscardMenu, Fold

if TYPE_CHECKING:
    from pokerrules.house.game import HouseGame


class Position(NamedTuple):
    """How far one seat has come, whatever its cards. Equal positions have the same future."""

    street: int  # where the seat decides next; the number of streets if it never does again
    bets: int  # how many count toward ``max_bets``; 0 once that no longer matters
    play: int  # the total of its bets, in Antes
    folded: bool = False


@derived
def opening(game: HouseGame) -> Position:
    return _next_decision(game, 0, 0, 0)


def after(game: HouseGame, position: Position, choice: Action) -> Position:
    if type(choice) is Fold:
        return Position(len(game.streets), 0, position.play, folded=True)
    times = bet_size(choice)
    bets, play = position.bets + bool(times), position.play + times
    return _next_decision(game, position.street + 1, bets, play)


def menu(
    game: HouseGame, position: Position, funds: int | None, rank: int | None = None
) -> tuple[Action, ...]:
    """The choices at a position, for a seat that can pay ``funds`` Antes of bets in all.

    A choice is left out if it costs too much now, or would force too large a bet later. If the
    ``rank`` of the seat's hand so far is given, a choice that needs a better hand is left out too.
    """
    street = game.streets[position.street]
    if street.draw:
        return DiscardMenu(game.hole_cards, 0, street.draw).actions()
    choices = street.choices
    if street.needs and rank is not None:
        needs = needs_at(game, position.street)
        choices = tuple(choice for choice in choices if rank >= needs.get(choice, 0))
    if funds is None:
        return choices
    return tuple(c for c in choices if least_play(game, after(game, position, c), True) <= funds)


def needs_at(game: HouseGame, street: int) -> dict[Action, int]:
    """The lowest rank that may take each of a street's choices, for those that need a hand."""
    known = _needs_so_far(game)
    if street not in known:
        needs = game.streets[street].needs
        known[street] = {choice: threshold(game.hand.ranking, hand).rank for choice, hand in needs}
    return known[street]


@derived
def _needs_so_far(_: HouseGame) -> dict[int, dict[Action, int]]:
    return {}


def least_play(game: HouseGame, position: Position, may_fold: bool) -> int:
    """The least that a seat's bets can come to by the end, in Antes, whatever its cards."""
    if position.street == len(game.streets):
        return position.play
    still_to_bet, key = _still_to_bet(game), (position.street, position.bets, may_fold)
    if key not in still_to_bet:
        here = position._replace(play=0)
        choices = [c for c in menu(game, here, None) if may_fold or c != FOLD]
        # If every way to stay in needs a hand, a seat must be able to pay for the cheapest.
        choices = [c for c in choices if c not in needs_at(game, here.street)] or choices
        still_to_bet[key] = min(least_play(game, after(game, here, c), may_fold) for c in choices)
    return position.play + still_to_bet[key]


def most_play(game: HouseGame) -> int:
    """An upper bound on the total of one seat's bets, in Antes."""
    largest = sorted(max(map(bet_size, street.choices), default=0) for street in game.streets)
    return sum(largest[::-1][: game.max_bets])


@derived
def _still_to_bet(game: HouseGame) -> dict[tuple[int, int, bool], int]:
    """What ``least_play`` has found so far. Without it, each street would multiply the work."""
    return {}


def _next_decision(game: HouseGame, street: int, bets: int, play: int) -> Position:
    for later in range(street, len(game.streets)):
        if game.streets[later].draw or (game.streets[later].choices and bets != game.max_bets):
            return Position(later, 0 if game.max_bets is None else bets, play)
    return Position(len(game.streets), 0, play)
