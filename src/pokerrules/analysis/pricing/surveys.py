"""Gathers the decisions of one street as a solver meets them, or a sample if they are too many."""

from __future__ import annotations

import threading
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokerrules._native.features import Piles
from pokerrules.analysis.pricing.spots import Numbers, Spots
from pokerrules.analysis.pricing.streets import all_choices
from pokerrules.house.game import HouseGame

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
