"""Counts the deals of one known hand against a random one, with no scenario to set up."""

from __future__ import annotations

from collections.abc import Sequence

from pokerrules._native.card_sets import card_set
from pokerrules._native.library import lib


def count_outcomes(
    hole: Sequence[int], board: Sequence[int], dead: Sequence[int]
) -> tuple[int, int, int]:
    """How many deals from the standard deck the hole wins, ties and loses."""
    row = bytes((*hole, *board))
    if not (len(hole) == 2 and 3 <= len(board) <= 5 and lib.pr_first_bad_row(row, 1, len(row))):
        raise ValueError("these cards are not a hole and a board")
    outcomes = lib.pr_against_random(row, len(row), card_set(dead))
    return outcomes.wins, outcomes.ties, outcomes.deals - outcomes.wins - outcomes.ties
