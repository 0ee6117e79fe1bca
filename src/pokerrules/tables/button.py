"""Where the button and the blinds go from hand to hand, and who is dealt in.

Seats are passed in ascending order, which is clockwise.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from pokerrules.core.checks import instance, one_of

ButtonRule: TypeAlias = Literal["moving", "dead"]
_BUTTON_RULES: tuple[ButtonRule, ...] = ("moving", "dead")


def read_button_rule(rule: ButtonRule) -> ButtonRule:
    instance("button_rule", rule, str)
    return one_of("button_rule", rule, *_BUTTON_RULES)


class Places(NamedTuple):
    """One hand's positions. Under the dead button, ``button`` and ``small`` may be empty seats."""

    button: int
    small: int
    big: int
    seats: tuple[int, ...]  # dealt in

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


def after(seats: Sequence[int], place: int) -> int:
    for seat in seats:
        if seat > place:
            return seat
    return seats[0]


def first_places(button: int, ready: Sequence[int]) -> Places:
    """The button on a seat, or on the next player if it is empty, and the blinds after it."""
    button = after(ready, button - 1)
    small = button if len(ready) == 2 else after(ready, button)
    return Places(button, small, after(ready, small), tuple(ready))


def next_places(
    rule: ButtonRule,
    last: Places,
    ready: Sequence[int],
    regulars: Sequence[int],
    waiting: Sequence[int] = (),
) -> Places:
    """The hand after ``last``. Its big blind is never on the same seat.

    :param ready: two or more seats that want a hand.
    :param regulars: those of them whose players were in the last hand.
    :param waiting: other seats, which come in only as the big blind.
    """
    everyone = sorted([*ready, *waiting]) if waiting else ready
    due = after(everyone, last.big)
    if rule == "dead" and is_between(last.big, due, last.small):
        places = _admit(last.small, last.big, due, ready)
    elif rule == "moving" and len(regulars) > 1:
        button = after(regulars, last.button)
        small = after(regulars, button)
        places = _admit(button, small, after(everyone, small), ready)
    else:
        places = None
    return places or _short_handed(rule, last, ready, due)


def _admit(button: int, small: int, big: int, ready: Sequence[int]) -> Places | None:
    """Deal in all but those between the button and the small blind, if that makes three."""
    seats = {seat for seat in ready if not is_between(button, seat, small)} | {big}
    return Places(button, small, big, tuple(sorted(seats))) if len(seats) > 2 else None


def _short_handed(rule: ButtonRule, last: Places, ready: Sequence[int], due: int) -> Places:
    """Into and out of heads-up play, where nobody can be spared to wait for the button."""
    if rule == "moving" and len(ready) > 2 and due in ready:
        places = first_places(last.button + 1, ready)
        if last.big in (places.button, places.small):
            return places
    seats = sorted({*ready, due})
    place = seats.index(due)
    small = seats[place - 1]
    return Places(small if len(seats) == 2 else seats[place - 2], small, due, tuple(seats))
