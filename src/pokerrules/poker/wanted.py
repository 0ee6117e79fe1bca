"""Telling a live dealer where the next card of a poker hand goes."""

from __future__ import annotations

from collections.abc import Sequence

from pokerrules.core.outside import Wanted
from pokerrules.core.source import BOARD
from pokerrules.poker.dealer import BURN, Dealer
from pokerrules.poker.public import PublicHand


def next_card(public: PublicHand, dealer: Dealer, owners: Sequence[int | None]) -> Wanted:
    """The card at which the dealer has stopped, in a round of cards for these owners."""
    *before, owner = owners[: dealer.progress + 1]
    burn, reshuffle = before[-1:] == [BURN], dealer.has_just_reshuffled()
    if owner == BOARD:
        return Wanted("board", None, _boards(public)[before.count(BOARD)], True, burn, reshuffle)
    kind, street = public.layout.steps[public.step]
    face_up = kind == "deal_to_seats" and before.count(owner) >= public.game.streets[street].down
    return Wanted("seat", owner, None, face_up, burn, reshuffle)


def _boards(public: PublicHand) -> list[int]:
    """The board that gets each of the present step's board cards."""
    game, (kind, street) = public.game, public.layout.steps[public.step]
    if kind == "deal_to_seats":  # stud's common card
        return [0]
    first, streets = 0, game.streets[street : street + 1]
    if kind == "deal_other_runs":
        first, streets = len(public.boards()), game.streets[public.fork :]
    boards = range(first, first + game.boards)
    return [board for each in streets for board in boards for _ in range(each.board)]
