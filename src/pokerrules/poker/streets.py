"""The streets of a poker game, and what follows from them.

A :class:`PokerStreet` says what is dealt and who opens the betting. A :class:`Layout` is worked out
once from all of a game's streets: how many cards go where, and the steps that the engine takes.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import Literal, TypeAlias, get_args

import msgspec

from pokerrules.cards.cards import Card
from pokerrules.cards.hand_rules import HandRule, misfit
from pokerrules.cards.shuffle import Cards
from pokerrules.checks import instance, label, one_of, whole
from pokerrules.errors import RulesError
from pokerrules.parts import Part, checked, part

Opener: TypeAlias = Literal["position", "low card", "high card", "high hand", "low hand"]
# Each is carried out by the engine's method of the same name.
StepKind: TypeAlias = Literal[
    "deal_down",
    "announce",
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

MOST_HELD = 10  # a menu lists every choice of discards, and ten cards have 1,024


@part
class PokerStreet(Part):
    """One street of a poker game. Players discard or draw, then cards are dealt, then they bet.

    :param down: how many cards each player gets face down.
    :param up: how many cards each player gets face up.
    :param board: how many cards each board gets.
    :param discard: how many cards each player must throw away, without replacements.
    :param draw: how many cards each player may exchange, at most.
    :param opener: who acts first. ``"position"`` is the player after the blinds, or on later
        streets after the button. The others read the up cards: ``"low card"`` and ``"high hand"``
        count aces high, as in stud, and ``"high card"`` and ``"low hand"`` count them low, as in
        razz.
    :param big_bet: whether fixed limit uses its big size.
    :param betting: False for a street with no betting.
    """

    name: str = checked(label, what="a street's name", kw_only=False)
    down: int = checked(whole, 0, MOST_HELD, default=0)
    up: int = checked(whole, 0, MOST_HELD, default=0)
    board: int = checked(whole, 0, MOST_HELD, default=0)
    discard: int = checked(whole, 0, MOST_HELD, default=0)
    draw: int = checked(whole, 0, MOST_HELD, default=0)
    opener: Opener = checked(one_of, *get_args(Opener), default="position")
    big_bet: bool = checked(instance, bool, default=False)
    betting: bool = checked(instance, bool, default=True)

    def __attrs_post_init__(self) -> None:
        if self.discard and self.draw:
            raise RulesError(f"{self.name!r} may have a discard or a draw, but not both")
        if not self.betting and not any((self.down, self.up, self.board, self.discard, self.draw)):
            raise RulesError(f"{self.name!r} has neither cards nor betting")
        if not self.betting and (self.big_bet or self.opener != "position"):
            raise RulesError(f"{self.name!r} has no betting, so it has no opener or big bet")


HOLDEM_STREETS = (
    PokerStreet("preflop", down=2),
    PokerStreet("flop", board=3),
    PokerStreet("turn", board=1, big_bet=True),
    PokerStreet("river", board=1, big_bet=True),
)

_ALL_IN_STEPS: tuple[StepKind, ...] = ("turn_up", "agree_runs", "deal_other_runs")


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
    # By step, the one that follows while two seats can still bet. It skips those of an all-in.
    next_steps: tuple[int, ...]

    def as_shown(self, hole: Iterable[Card]) -> Cards:
        """Cards that came on different streets are sorted, or their order would tell when."""
        return tuple(hole if self.is_plain else sorted(hole))


def lay_out(streets: Sequence[PokerStreet], hands: Sequence[HandRule], boards: int) -> Layout:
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
        and not any(misfit(rule, held[-1] - 1, 1) for rule in hands)
    )
    steps = tuple(_steps(streets, first_bet, is_plain))
    usual = [place for place, (kind, _) in enumerate(steps) if kind not in _ALL_IN_STEPS]
    return Layout(
        held=held,
        face_up=face_up,
        board=board,
        burnt=(0, *accumulate(burns)),
        dealt=dealt,
        most_dealt=dealt + drawn,
        board_cards=board[-1] * boards,
        first_bet=first_bet,
        has_draw=drawn > 0,
        has_common_card=has_common_card,
        is_plain=is_plain,
        steps=steps,
        next_steps=tuple(usual[bisect_right(usual, place)] for place in range(len(steps) - 1)),
    )


def _steps(streets: Sequence[PokerStreet], first_bet: int, is_plain: bool) -> Iterator[Step]:
    for number, street in enumerate(streets):
        later = streets[number + 1 :]
        # From here on an all-in leaves nothing to decide, and then only board cards to come.
        may_run_out = number > first_bet and not any(each.discard or each.draw for each in later)
        may_run_twice = may_run_out and not any(each.down or each.up for each in later)
        needed: dict[StepKind, object] = {
            "announce": number and not _has_only_board_cards(street),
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


def _has_only_board_cards(street: PokerStreet) -> bool:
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
