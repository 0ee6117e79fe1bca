"""What follows from a game's streets: how many cards go where, and the steps of a hand."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import TYPE_CHECKING, Literal, TypeAlias

import msgspec

from pokerrules.cards.hand_rules import misfit
from pokerrules.cards.shuffle import Cards
from pokerrules.parts import derived
from pokerrules.poker.streets import PokerStreet

if TYPE_CHECKING:
    from pokerrules.poker.game import PokerGame

# Each is carried out by the engine's method of the same name.
StepKind: TypeAlias = Literal[
    "deal_down",
    "announce",
    "begin_discards",
    "take_discards",
    "replace_discards",
    "turn_up",
    "deal_to_seats",
    "agree_runs",
    "deal_boards",
    "find_opener",
    "take_bets",
    "deal_other_runs",
    "show_down",
]
Step: TypeAlias = tuple[StepKind, int]  # and the number of its street


class Layout(msgspec.Struct, frozen=True):
    """The shape of a game's hands. Each tuple of counts is by street, as of its betting."""

    held: tuple[int, ...]  # by one seat, up cards included
    face_up: tuple[int, ...]
    board: tuple[int, ...]  # the size of one board
    burnt: tuple[int, ...]  # at most
    dealt: int  # to a seat that stays to the end and never draws
    most_dealt: int  # to one that always draws all that it may
    board_cards: int  # on all the boards of one run
    first_bet: int  # the street on which the blinds or the bring-in are live
    has_draw: bool
    has_common_card: bool  # whether one shared card replaces the last round if the deck is short
    # Whether each seat gets all its cards face down at the start, and keeps them. Such a game needs
    # no Dealer when we shuffle, since the shuffle can settle where every card will go.
    is_plain: bool
    steps: tuple[Step, ...]

    def as_shown(self, hole: Cards) -> Cards:
        """Cards that came on different streets are sorted, or their order would tell when."""
        return hole if self.is_plain else tuple(sorted(hole))


@derived
def layout_of(game: PokerGame) -> Layout:
    streets = game.streets
    held = tuple(accumulate(each.down + each.up - each.discard for each in streets))
    face_up = tuple(accumulate(each.up for each in streets))
    board = tuple(accumulate(each.board for each in streets))
    burns = [bool(each.draw) + bool(each.down or each.up or each.board) for each in streets[1:]]
    dealt = sum(each.down + each.up for each in streets)
    drawn = sum(each.draw for each in streets)
    first_bet = next((number for number, each in enumerate(streets) if each.betting), 0)
    is_plain = streets[0].down == dealt == held[-1] and not drawn
    last = streets[-1]
    has_common_card = (
        len(streets) > 1
        and (last.down + last.up, last.discard, board[-1], drawn) == (1, 0, 0, 0)
        and face_up[-2] > 0
        and not any(misfit(rule, held[-1] - 1, 1) for rule in game.hands)
    )
    return Layout(
        held=held,
        face_up=face_up,
        board=board,
        burnt=(0, *accumulate(burns)),
        dealt=dealt,
        most_dealt=dealt + drawn,
        board_cards=board[-1] * game.boards,
        first_bet=first_bet,
        has_draw=drawn > 0,
        has_common_card=has_common_card,
        is_plain=is_plain,
        steps=tuple(_steps(streets, first_bet, is_plain)),
    )


def seats_supplied(game: PokerGame) -> int:
    """How many players the deck has cards for, if they all stay to the end."""
    layout = layout_of(game)
    if layout.has_common_card:
        return (len(game.deck) - 1 - layout.burnt[-2]) // (layout.dealt - 1)
    return (len(game.deck) - layout.board_cards - layout.burnt[-1]) // layout.dealt


def has_only_board_cards(street: PokerStreet) -> bool:
    """Whether the street's only cards are on the board, so that its BoardDealt can announce it."""
    return street.board > 0 and not (street.down or street.up or street.discard or street.draw)


def up_cards_first(streets: Sequence[PokerStreet]) -> list[int]:
    """The places of a hole after these streets, with those of its up cards first.

    Each discard or draw begins by putting the hole in this order.
    """
    is_down: list[bool] = []
    for street in streets:
        if street.discard or street.draw:
            is_down = sorted(is_down)[: len(is_down) - street.discard]
        is_down += [True] * street.down + [False] * street.up
    return sorted(range(len(is_down)), key=is_down.__getitem__)


def _steps(streets: Sequence[PokerStreet], first_bet: int, is_plain: bool) -> Iterator[Step]:
    for number, street in enumerate(streets):
        later = streets[number + 1 :]
        # From here on an all-in leaves nothing to decide, and then only board cards to come.
        may_run_out = number > first_bet and not any(each.discard or each.draw for each in later)
        may_run_twice = may_run_out and not any(each.down or each.up for each in later)
        needed: dict[StepKind, object] = {
            "announce": number and not has_only_board_cards(street),
            "begin_discards": street.discard or street.draw,
            "take_discards": street.discard or street.draw,
            "replace_discards": street.draw,
            "turn_up": may_run_out and (street.down or street.up or street.board),
            "deal_down" if is_plain else "deal_to_seats": street.down or street.up,
            "agree_runs": may_run_twice and street.board,
            "deal_boards": street.board,
            "find_opener": street.opener != "position",
            "take_bets": street.betting,
        }
        yield from ((kind, number) for kind, is_needed in needed.items() if is_needed)
    yield "deal_other_runs", len(streets) - 1
    yield "show_down", len(streets) - 1
