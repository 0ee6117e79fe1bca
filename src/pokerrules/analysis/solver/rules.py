"""Turns a strategy's rule for one street into a function that chooses at many decisions."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations, permutations
from typing import Any, TypeAlias, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pokerrules._native.decisions import PLAY_BEST
from pokerrules._native.walk import GRID, grid_place
from pokerrules.analysis.solver.holes import check_ranges_fit
from pokerrules.analysis.solver.spots import Spots, watching_suits, with_suits_exchanged
from pokerrules.cards.cards import Card
from pokerrules.cards.ranges import Range
from pokerrules.cards.ranks import FACES
from pokerrules.errors import RulesError, quoted
from pokerrules.house.game import HouseGame
from pokerrules.play.actions import Action, Discard

Picks: TypeAlias = NDArray[np.intp]  # places in the street's choices, or PLAY_BEST
ArrayRule: TypeAlias = Callable[[Spots], Picks]

_EXCHANGES = np.array(list(permutations(range(4)))[1:], np.uint64)  # of the four suits
_ASKED_EVERY_WAY = 20_000  # decisions; each one after these is asked again under one exchange


def always(choice: Action) -> ArrayRule:
    """The rule that makes one choice whatever the cards."""
    return partial(_by_function, lambda spots: spots.choices.index(choice))


def by_function(function: Callable[[Spots], ArrayLike]) -> ArrayRule:
    """The rule that asks a function, and checks its answers."""
    if getattr(function, "treats_suits_alike", False):  # as the lines of a strategy card do
        return partial(_by_function, function)
    return _BySuitBlindFunction(function)


def by_range(game: HouseGame, ranges: Sequence[tuple[Action, Range | str]]) -> ArrayRule:
    """The rule that makes the first choice whose range holds the hole, or else plays best."""
    check_ranges_fit(game)
    choices = [choice for choice, _ in ranges]
    holes = np.array(list(combinations(range(52), 2)))
    classes = np.array([grid_place(hole) for hole in holes.tolist()])
    first = np.full((52, 52), PLAY_BEST)  # the first range that holds each hole, by its high card
    for number, (_, text) in reversed(list(enumerate(ranges))):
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
    hole, dealer = (" ".join(str(Card(c)) for c in pile[0]) for pile in (spot.hole, spot.dealer))
    board = "-".join(FACES[rank] for rank in spot.board_ranks[0])
    return hole + (board and f" on a board of {board}") + (dealer and f" against {dealer}")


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
