"""Turns one street's rule into a function that picks a choice at each of many decisions."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import combinations
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pokerrules._native.columns import PLAY_BEST
from pokerrules._native.walks import GRID, grid_place
from pokerrules.analysis.pricing.spots import Numbers, Spots
from pokerrules.analysis.pricing.streets import read_choice
from pokerrules.core.actions import Action
from pokerrules.core.cards import CARDS, RANKS
from pokerrules.core.checks import wrong_type
from pokerrules.core.errors import RulesError, quoted
from pokerrules.core.ranges import Range
from pokerrules.house.game import HouseGame

Picks: TypeAlias = NDArray[np.intp]  # places in the street's choices, or PLAY_BEST
Picker: TypeAlias = Callable[[Spots], Picks]


def picker(game: HouseGame, street: int, rule: object) -> Picker:
    if isinstance(rule, Action):
        return partial(_by_function, lambda spots: spots.choices.index(rule))
    if isinstance(rule, Mapping):
        return _by_range(game, street, rule)
    if not callable(rule):
        what = f"the rule for {game.streets[street].name}"
        raise wrong_type(what, "a choice, a mapping from choices to ranges, or a function", rule)
    return partial(_by_function, rule)


def bets_array(bets: Sequence[int], street: int, count: int) -> Numbers:
    """``Spots.bets`` for decisions that all follow the same bets."""
    return np.broadcast_to(
        np.array([*bets, *[0] * (street - len(bets))], np.int16), (count, street)
    )


def renumber(picks: Picks, numbers: Sequence[int]) -> NDArray[np.int32]:
    """Each pick as a solver's own number for that choice. PLAY_BEST, which is -1, stays."""
    return np.array([*numbers, PLAY_BEST], np.int32)[picks]


def _by_function(function: Callable[[Spots], ArrayLike], spots: Spots) -> Picks:
    picks, what = np.asarray(function(spots)), f"the rule for {spots.street}"
    if picks.dtype.kind not in "iu":
        raise TypeError(
            f"{what} must return integers, which are places in spots.choices, not {picks.dtype}"
        )
    if picks.shape not in ((), (len(spots),)):
        raise RulesError(
            f"{what} must return one number, or one for each of its {len(spots)} decisions, "
            f"not an array of the shape {picks.shape}"
        )
    picks = np.broadcast_to(picks, len(spots))
    if (wrong := (picks < 0) | (picks >= len(spots.choices))).any():
        raise RulesError(
            f"{what} picks {picks[wrong][0]}, which is not on offer: "
            f"the places in spots.choices run from 0 to {len(spots.choices) - 1}"
        )
    return _if_offered(spots, picks.astype(np.intp))


def _by_range(game: HouseGame, street: int, ranges: Mapping[Action | str, Range | str]) -> Picker:
    if game.hole_cards != 2:
        raise RulesError(
            f"a choice by range needs two hole cards, and {game.name} deals {game.hole_cards}"
        )
    choices = [read_choice(game, street, choice) for choice in ranges]
    holes = np.array(list(combinations(range(52), 2)))
    classes = np.array([grid_place(hole) for hole in holes.tolist()])
    first = np.full((52, 52), PLAY_BEST)  # the first range that holds each hole, by its high card
    for number, text in reversed(list(enumerate(ranges.values()))):
        weights = Range(text).weights
        if (np.bincount(classes, weights, GRID)[classes] > 0).tolist() != weights.tolist():
            raise RulesError(
                f"the range {quoted(str(text))} names suits or gives weights, but a strategy must "
                "hold each starting hand, such as AKs, whole or not at all"
            )
        low, high = holes[weights > 0].T
        first[high, low] = number

    def pick(spots: Spots) -> Picks:
        places = np.array([*map(spots.choices.index, choices), PLAY_BEST])
        return _if_offered(spots, places[first[spots.hole[:, 0], spots.hole[:, 1]]])

    return pick


def _if_offered(spots: Spots, picks: Picks) -> Picks:
    if not next(each for each in spots.game.streets if each.name == spots.street).needs:
        return picks
    refused = ~spots.offered[np.arange(len(spots)), picks] & (picks != PLAY_BEST)
    if refused.any():
        row = int(refused.argmax())
        hole = " ".join(str(CARDS[card]) for card in spots.hole[row])
        board = "-".join(RANKS[rank] for rank in spots.board_ranks[row])
        raise RulesError(
            f"the rule for {spots.street} picks {spots.choices[picks[row]]} with {hole}"
            f"{board and f' on a board of {board}'}, where it is not on offer; "
            "spots.offered says which choices each hand may take"
        )
    return picks
