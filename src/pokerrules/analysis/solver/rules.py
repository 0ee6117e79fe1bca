"""Gathers the decisions of one street as a solver meets them, or a sample if they are too many.

Turns one street's rule into a function that picks a choice at each of many decisions.
"""

from __future__ import annotations

import threading
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import combinations, permutations
from typing import Any, NamedTuple, TypeAlias, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pokerrules._native.columns import PLAY_BEST
from pokerrules._native.features import Piles
from pokerrules._native.walks import GRID, grid_place
from pokerrules.analysis.pricing.card.lines import StreetRule
from pokerrules.analysis.solver.spots import Numbers, Spots, watching_suits, with_suits_exchanged
from pokerrules.analysis.solver.strategies import all_choices, read_choice
from pokerrules.cards.cards import CARDS, RANKS
from pokerrules.cards.ranges import Range
from pokerrules.checks import wrong_type
from pokerrules.errors import RulesError, quoted
from pokerrules.house.game import HouseGame
from pokerrules.play.actions import Action, Discard

Picks: TypeAlias = NDArray[np.intp]  # places in the street's choices, or PLAY_BEST
Picker: TypeAlias = Callable[[Spots], Picks]

_EXCHANGES = np.array(list(permutations(range(4)))[1:], np.uint64)  # of the four suits
_ASKED_EVERY_WAY = 20_000  # decisions; each one after these is asked again under one exchange


def picker(game: HouseGame, street: int, rule: object) -> Picker:
    if isinstance(rule, Action):
        return partial(_by_function, lambda spots: spots.choices.index(rule))
    if isinstance(rule, Mapping):
        return _by_range(game, street, rule)
    if not callable(rule):
        what = f"the rule for {game.streets[street].name}"
        raise wrong_type(what, "a choice, a mapping from choices to ranges, or a function", rule)
    if isinstance(rule, StreetRule):  # a strategy card's lines treat the suits alike
        return partial(_by_function, rule)
    return _BySuitBlindFunction(rule)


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


class _BySuitBlindFunction:
    """Asks a user's function, and refuses one that tells the suits apart.

    A solver shows it only one of the deals that differ by suits, and takes its answer for them all.
    So a function that looks at suits is asked again with them exchanged.
    """

    def __init__(self, function: Callable[[Spots], ArrayLike]) -> None:
        self._function, self._asked, self._reads_suits = function, 0, False

    def __call__(self, spots: Spots) -> Picks:
        picks = _by_function(self._function, watching_suits(spots, self._note_suits))
        if self._reads_suits:
            self._check(spots, picks)
        return picks

    def _note_suits(self) -> None:
        self._reads_suits = True

    def _check(self, spots: Spots, picks: Picks) -> None:
        first, self._asked = self._asked, self._asked + len(spots)
        thorough = min(max(_ASKED_EVERY_WAY - first, 0), len(spots))
        rows = np.arange(len(spots))
        rows = np.concatenate([rows[:thorough].repeat(len(_EXCHANGES)), rows[thorough:]])
        exchanges = _EXCHANGES[(first + np.arange(len(rows))) % len(_EXCHANGES)]
        twins = with_suits_exchanged(spots[rows], exchanges)
        again = _by_function(self._function, twins)
        differs = _effects(spots, picks)[rows] != _effects(twins, again)
        if differs.any():
            twin = int(differs.argmax())
            row = rows[twin]
            raise RulesError(
                f"the rule for {spots.street} tells the suits apart: it picks "
                f"{spots.choices[picks[row]]} with {_cards_in_words(spots[row])}, but "
                f"{spots.choices[again[twin]]} with {_cards_in_words(twins[twin])}. Only a rule "
                "that treats the four suits alike can be priced exactly; use features such as "
                "spots.suited, or give simulate() a policy"
            )


def _effects(spots: Spots, picks: Picks) -> NDArray[np.integer[Any]]:
    """A number for what each pick does, which is the same in any suits.

    Exchanging suits reorders the cards of one rank, so a discard is known by the ranks it gives up.
    """
    if not isinstance(spots.choices[0], Discard):
        return picks
    places = range(spots.game.hole_cards)
    discards = cast("tuple[Discard, ...]", spots.choices)
    is_given_up = np.array([[place in each.places for place in places] for each in discards])
    # A digit in base 5 counts the cards of each rank.
    ranks: NDArray[np.int64] = (is_given_up[picks] * 5 ** spots.hole_ranks.astype(np.int64)).sum(1)
    return ranks


def _cards_in_words(spot: Spots) -> str:
    """The cards of one decision. Asking for a board's suits could make the solver start again."""
    hole, dealer = (" ".join(str(CARDS[c]) for c in pile[0]) for pile in (spot.hole, spot.dealer))
    board = "-".join(RANKS[rank] for rank in spot.board_ranks[0])
    return hole + (board and f" on a board of {board}") + (dealer and f" against {dealer}")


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
        raise RulesError(
            f"the rule for {spots.street} picks {spots.choices[picks[row]]} with "
            f"{_cards_in_words(spots[row])}, where it is not on offer; "
            "spots.offered says which choices each hand may take"
        )
    return picks


_MIX = np.uint64(0x9E3779B97F4A7C15)


class Decisions(NamedTuple):
    spots: Spots
    weights: NDArray[np.float64]  # the chance of each in a round
    values: NDArray[np.float64]  # each choice's net in Antes; -inf if it is not on offer


class Survey:
    """Keeps the ``most`` decisions of the highest priority: their weight over a random share.

    If each then weighs at least the highest priority that was left out, any weighted sum over them
    is an unbiased estimate of the sum over all. This is Duffield, Lund and Thorup's priority
    sampling. The shares come from a hash of the cards, so that threads change nothing.
    """

    def __init__(self, game: HouseGame, street: int, most: int) -> None:
        self.street, self._game, self._most = street, game, most
        self._lock = threading.Lock()
        self.clear()

    def clear(self) -> None:
        game, street, self._floor = self._game, self.street, 0.0
        choices = len(all_choices(game, street))
        sets, numbers = np.empty(0, np.uint64), np.empty(0)
        empty = sets, sets, sets, np.empty((0, street), np.int16), numbers, np.empty((0, choices))
        # Each batch has three piles, then bets, weights, values and priorities.
        self._batches: list[list[NDArray[Any]]] = [[*empty, numbers]]

    def add(
        self,
        place: int,
        piles: Piles,
        bets: Numbers,
        weights: NDArray[np.float64],
        values: NDArray[np.float64],
    ) -> None:
        """Adds decisions that are met at one ``place`` of a plan."""
        mixed = np.full(len(weights), place, np.uint64)
        for sets in (*piles, *piles):
            mixed = (mixed ^ mixed >> np.uint64(29) ^ sets) * _MIX
        priorities = weights / ((mixed + 1.0) / 2.0**64)
        with self._lock:
            rows = np.flatnonzero(priorities > self._floor)
            self._batches.append(
                [each[rows] for each in (*piles, bets, weights, values, priorities)]
            )
            if sum(len(batch[0]) for batch in self._batches) > 2 * self._most:
                self._thin()

    def decisions(self) -> Decisions:
        self._thin()
        holes, boards, dealers, bets, weights, values, _ = self._batches[0]
        spots = Spots(self._game, self.street, Piles(holes, boards, dealers), bets)
        return Decisions(spots, np.maximum(weights, self._floor), values)

    def _thin(self) -> None:
        columns = [np.concatenate(parts) for parts in zip(*self._batches, strict=True)]
        order = np.argsort(-columns[-1])
        if len(order) > self._most:
            self._floor = float(columns[-1][order[self._most]])
        self._batches = [[each[order[: self._most]] for each in columns]]
