"""Converts between a table's seats and a history's order of players."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from pokerrules.checks import MAX_SEATS, seat_number, whole
from pokerrules.errors import FormatError
from pokerrules.phh.codes import MARK
from pokerrules.phh.standard import required
from pokerrules.poker.lineup import Lineup, Post, clockwise


def reseat(lineup: Lineup, moves: Mapping[int, int], size: int, button: int) -> Lineup:
    """The same start at a table of ``size`` seats, each player moved from one seat to another."""
    stacks = {moves[seat]: lineup.stacks[seat] for seat in moves}
    runs = {moves[seat]: lineup.runs[seat] for seat in moves if lineup.runs}
    small = lineup.small_blind_seat
    return Lineup(
        tuple(stacks.get(seat) for seat in range(size)),
        button,
        None if small is None else moves[small],
        None if lineup.big_blind_seat is None else moves[lineup.big_blind_seat],
        tuple(Post(moves[post.seat], post.kind, post.amount) for post in lineup.posts),
        tuple(runs.get(seat, 1) for seat in range(size)) if set(runs.values()) - {1} else (),
        lineup.bomb_pot,
        antes_in_pot=lineup.antes_in_pot,
    )


def at_original_seats(lineup: Lineup, fields: Mapping[str, Any]) -> Lineup:
    numbers = required(fields, "seats")
    if not isinstance(numbers, list) or len(numbers) != len(lineup.stacks):
        raise FormatError("seats must be an array with a number for each player")
    seats = tuple(whole("each of seats", number, 1, MAX_SEATS) - 1 for number in numbers)
    fewest = max(seats) + 1
    size = whole("seat_count", fields.get("seat_count", fewest), fewest, MAX_SEATS)
    button = seat_number("_button", fields["_button"] - 1, size) if MARK in fields else seats[-1]
    if clockwise(sorted(set(seats)), button) != seats:
        raise FormatError("seats must differ, and go clockwise from the left of the button")
    return reseat(lineup, dict(enumerate(seats)), size, button)
