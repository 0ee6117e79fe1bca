"""Where the button and the blinds go from hand to hand, and who is dealt in.

Seats are passed in ascending order, which is clockwise.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias, get_args

from pokerrules.checks import instance, one_of
from pokerrules.poker import Blinds

ButtonRule: TypeAlias = Literal["moving", "dead"]


def read_button_rule(rule: ButtonRule) -> ButtonRule:
    instance("button_rule", rule, str)
    return one_of("button_rule", rule, *get_args(ButtonRule))


class Positions(NamedTuple):
    """One hand's positions. Under the dead button, ``button`` and ``small`` may be empty seats.

    In a game without two blinds, ``small`` and ``big`` are only where those would be.
    """

    button: int
    small: int
    big: int
    seats: tuple[int, ...]  # dealt in

    def blind_seats(self, blinds: Blinds) -> tuple[int | None, int | None]:
        """Who posts the small blind and the big blind. A blind on the button is the big one."""
        if blinds.bring_in:
            return None, None
        if blinds.button_blind:
            return None, self.button
        return self.small if self.small in self.seats else None, self.big

    def are_in_order(self) -> bool:
        """Whether the blinds follow the button with no player passed over."""
        button, small, big, seats = self
        if len(seats) == 2:
            return button == small and {small, big} == set(seats)
        passed = [seat for seat in seats if seat != small and is_between(button, seat, big)]
        return button != big and is_between(button, small, big) and not passed


def is_between(first: int, seat: int, last: int) -> bool:
    """Whether a seat lies strictly inside the clockwise arc from ``first`` to ``last``."""
    return first < seat < last if first < last else seat > first or seat < last


def after(seats: Sequence[int], start: int) -> int:
    """The first of the seats that is clockwise from ``start``."""
    for seat in seats:
        if seat > start:
            return seat
    return seats[0]


def first_positions(button: int, ready: Sequence[int]) -> Positions:
    """A first hand's positions. A button on an empty seat passes to the next player."""
    button = after(ready, button - 1)
    small = button if len(ready) == 2 else after(ready, button)
    return Positions(button, small, after(ready, small), tuple(ready))


def next_positions(
    rule: ButtonRule,
    blinds: Blinds,
    last: Positions,
    ready: Sequence[int],
    regulars: Sequence[int],
    waiting: Sequence[int] = (),
) -> Positions:
    """The positions of the hand after ``last``. No seat is the big blind twice running.

    :param ready: two or more seats that want a hand.
    :param regulars: those of them whose players were in the last hand.
    :param waiting: other seats, which come in only as the big blind.
    """
    everyone = sorted([*ready, *waiting]) if waiting else ready
    if blinds.button_blind:  # under either rule, since the button is then the big blind
        button = after(everyone, last.button)
        return first_positions(button, sorted({*ready, button}))
    due = after(everyone, last.big)
    if rule == "dead" and is_between(last.big, due, last.small):
        positions = _admit(last.small, last.big, due, ready)
    elif rule == "moving" and len(regulars) > 1:
        button = after(regulars, last.button)
        small = after(regulars, button)
        positions = _admit(button, small, after(everyone, small), ready)
    else:
        positions = None
    return positions or _short_handed(rule, last, ready, due)


def _admit(button: int, small: int, big: int, ready: Sequence[int]) -> Positions | None:
    """Deal in all but the seats between button and small blind; None if under three play."""
    seats = ready
    if big not in ready or is_between(button, after(ready, button), small):
        seats = sorted({seat for seat in ready if not is_between(button, seat, small)} | {big})
    return Positions(button, small, big, tuple(seats)) if len(seats) > 2 else None


def _short_handed(rule: ButtonRule, last: Positions, ready: Sequence[int], due: int) -> Positions:
    """Positions around heads-up play, when there are too few players for any to wait."""
    if rule == "moving" and len(ready) > 2 and due in ready:
        positions = first_positions(last.button + 1, ready)
        if last.big in (positions.button, positions.small):
            return positions
    seats = sorted({*ready, due})
    index = seats.index(due)
    small = seats[index - 1]
    return Positions(small if len(seats) == 2 else seats[index - 2], small, due, tuple(seats))
