"""Checking the names that go into PokerStars text, which has no way to quote them."""

from __future__ import annotations

import re
from collections.abc import Sequence

from pokerrules.checks import label
from pokerrules.errors import RulesError, quoted
from pokerrules.phh.labels import Names as Names, names_of

# Trackers search each line for the format's phrases, so a name must neither hold one, nor complete
# one with the words that are written around it.
_PHRASES = re.compile(
    r"""
      ^\s | \s$ | :\  | :$ | \*\*\* | (?: ^ | \s ) [(\[] | [|] \s* Rake | in\ chips
    | \ (?: collected | said, | cashed\ out | showed | mucked | folded | finished\ the ) (?! \S )
    | Seat\ \#?\d | Dealt\ to | Uncalled\ bet | Total\ pot | Table\ ' | Winamax\ Poker\ -
    | (?: Hand | Game | GAME | Stage ) \ \# | ^PokerStars\b
    | ^Board$ | Hand\ (?: cancel | was\ run ) | Cash\ Drop | is\ the\ button
    """,
    re.VERBOSE,
)


def safe_name(what: str, value: object) -> str:
    name = label(what, value)
    if phrase := _PHRASES.search(name):
        raise RulesError(
            f"{what} cannot be {quoted(name)}, since a reader of PokerStars text would take "
            f"{quoted(phrase[0])} for part of the format"
        )
    return name


def read_names(names: Names | None, seats: Sequence[int]) -> dict[int, str]:
    """The name of each seat that is dealt in."""
    if names is None:
        return {seat: f"Player{seat + 1}" for seat in seats}
    checked = [safe_name("a player's name", name) for name in names_of(seats, names)]
    if len(set(checked)) < len(seats):
        raise RulesError("two players have the same name")
    return dict(zip(seats, checked, strict=True))
