"""A short cut for the commonest small question: one hand against a random one, after the flop."""

from __future__ import annotations

from collections.abc import Sequence

from pokerrules._native.equity import Tally
from pokerrules._native.random_opponent import count_outcomes
from pokerrules.analysis.equity.players import RANDOM, Held
from pokerrules.core.ranges import Range
from pokerrules.core.shuffle import Cards


def tally_against_random(held: Sequence[Held], board: Cards, dead: Cards) -> Tally | None:
    """The exact tally of Hold'em on the standard deck, without categories.

    It is None for any other question, and for a faulty one, whose error the general method gives.
    """
    if len(held) != 2 or len(board) < 3 or RANDOM not in held:
        return None
    seat = 0 if held[1] == RANDOM else 1
    hole = held[seat]
    if isinstance(hole, Range) or len(hole) != 2:
        return None
    if len({*hole, *board, *dead}) != 2 + len(board) + len(dead) or len(dead) > 52 - 9:
        return None
    wins, ties, losses = count_outcomes(hole, board, dead)
    splits: list[list[float]] = [[wins, ties], [losses, ties]]
    return Tally(wins + ties + losses, splits[::-1] if seat else splits, [])
