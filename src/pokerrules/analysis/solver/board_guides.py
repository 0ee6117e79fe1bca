"""Makes the shared-board solver follow a strategy's rules, one hole at a time."""

from __future__ import annotations

from math import comb, perm
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokerrules._native import columns
from pokerrules._native.card_sets import card_set
from pokerrules._native.features import Piles
from pokerrules._native.solver import MergedBoardsError, Start
from pokerrules.analysis.solver.planning import GamePlan
from pokerrules.analysis.solver.rules import Picks, bets_array, renumber
from pokerrules.analysis.solver.spots import Spots
from pokerrules.analysis.solver.strategies import Bets, Strategy
from pokerrules.house.game import HouseGame
from pokerrules.house.layout import board_size

# Until the last two cards, any suit on the board can still make a flush.
_MERGED_CARDS = 2


class BoardGuide:
    """Hears of each node of one start as the solver values it, and again as it counts the deals."""

    def __init__(
        self, game: HouseGame, strategy: Strategy, plan: GamePlan, start: Start, solver: Any
    ) -> None:
        self._game, self._strategy, self._plan = game, strategy, plan
        self._start, self._solver = start, solver
        self._boards: dict[int, tuple[NDArray[np.intp], Piles]] = {}  # by their size
        self._picks: dict[tuple[int, Bets], Picks] = {}
        self._values: dict[int, NDArray[np.float64]] = {}  # of the surveyed nodes

    def valued(self, node: int) -> None:
        if node not in self._plan.asked:
            return
        street, bets, menu = self._plan.asked[node]
        places, piles = self._real_boards(node)
        choices = self._game.streets[street].choices
        if street not in self._strategy.pickers:
            values = self._values[node] = np.full((len(places), len(choices)), -np.inf)
            for choice, child in zip(menu, self._start.plan.nodes[node].children, strict=True):
                values[:, choices.index(choice)] = columns.means(self._solver, child)[places]
            return
        if (street, bets) not in self._picks:
            check = _refuse if self._suits_are_merged(node) else None
            spots = Spots(self._game, street, piles, bets_array(bets, street, len(places)), check)
            self._picks[street, bets] = self._strategy.pickers[street](spots)
        # A pick that this menu lacks was made for a hand that leads to another node.
        children = [menu.index(each) if each in menu else columns.PLAY_BEST for each in choices]
        picked = renumber(self._picks[street, bets], children)
        columns.impose(self._solver, node, places, picked)

    def followed(self, node: int) -> None:
        if (survey := self._strategy.survey) is None or node not in self._values:
            return
        (street, bets, _), (places, piles) = self._plan.asked[node], self._real_boards(node)
        deck, up = len(self._game.deck), self._game.dealer_up
        deals = comb(deck, 2) * comb(deck - 2, up) * perm(deck - 2 - up, self._size(node))
        weights = columns.ways(self._solver, node)[places] * (self._start.weight / deals)
        values = self._values.pop(node) * float(self._plan.step)
        survey.add(node, piles, bets_array(bets, street, len(places)), weights, values)

    def _size(self, node: int) -> int:
        return self._start.plan.nodes[node].board_size

    def _suits_are_merged(self, node: int) -> bool:
        return self._start.merged and self._size(node) > max(
            0, board_size(self._game) - _MERGED_CARDS
        )

    def _real_boards(self, node: int) -> tuple[NDArray[np.intp], Piles]:
        if (size := self._size(node)) not in self._boards:
            places, boards = columns.real_boards(self._solver, node)
            hole, up = (
                np.full(len(boards), card_set(cards), np.uint64)
                for cards in (self._start.cards[:2], self._start.cards[2:])
            )
            self._boards[size] = places, Piles(hole, boards, up)
        return self._boards[size]


def _refuse() -> None:
    raise MergedBoardsError
