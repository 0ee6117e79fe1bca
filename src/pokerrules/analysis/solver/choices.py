"""Keeps every choice that a solver makes, so that rounds which are really dealt can follow them.

The choices are those of best play or of a strategy's rules. Either way, a simulated seat plays
exactly as the seat of the exact figures does, down to the choices that are worth the same.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any, NamedTuple

import numpy as np

from pokerrules._native.decisions import Sets
from pokerrules._native.rounds import (
    ChoiceNames,
    NoRoomForChoicesError,
    SweptChoices,
    WalkedChoices,
    suit_exchanges,
)
from pokerrules._native.sweep import Node, Start, SweepPlayer
from pokerrules._native.walk import NONE, Step, Walk, WalkPlayer
from pokerrules.analysis.solver.decisions import Player
from pokerrules.analysis.solver.plan import DEALER_UP, HOLE, Exchange, Graph
from pokerrules.analysis.solver.strategies import Strategy, all_choices
from pokerrules.errors import LimitError
from pokerrules.house.game import HouseGame

MOST_BYTES = 400 * 10**6  # for the choices of one game


class ChoiceKeeper(Player):
    """A player for one solve. Solve within :meth:`keeping`, and then ask :meth:`on_street`."""

    def __init__(self, game: HouseGame, strategy: Strategy, sharers: int = 1) -> None:
        super().__init__(game, strategy)
        room = MOST_BYTES // sharers
        self._walked, self._swept = WalkedChoices(room), SweptChoices(room)
        self._kept: WalkedChoices | SweptChoices = self._walked
        self._names: dict[Graph[Node], ChoiceNames] = {}
        self._by_exchanges: list[tuple[list[int], ChoiceKeeper]] = []

    def for_exchanges(self, exchanges: Iterable[Exchange], sharers: int) -> ChoiceKeeper:
        """Where the choices depend on suits, one of so many keepers that take this one's place.

        It is asked about the rounds whose hole becomes a solved one by any of these exchanges.
        """
        keeper = ChoiceKeeper(self.game, self.strategy, sharers)
        codes = [sum(other << 2 * suit for suit, other in enumerate(each)) for each in exchanges]
        self._by_exchanges.append((codes, keeper))
        return keeper

    @contextmanager
    def keeping(self) -> Iterator[None]:
        try:
            yield
        except NoRoomForChoicesError:
            raise LimitError(
                f"the choices of {self.game.name} would take more than {MOST_BYTES // 10**6} MB, "
                "which is too many to simulate in batches; show the seat fewer cards, or give "
                "simulate() a policy such as BestPlay(game)"
            ) from None
        for keeper in (self, *(keeper for _, keeper in self._by_exchanges)):
            keeper._kept.finish()  # noqa: SLF001 (they are of this class)

    def on_street(self, street: int, seen: Sets, draws_from: int = NONE) -> Sets:
        """The choice in each of some rounds that have come to a decision on this street.

        ``seen`` has the plan's piles up to the street's. A choice is a place in all the street's
        choices. In a draw from the hole in the pile ``draws_from``, it is the cards to discard.
        """
        if not self._by_exchanges:
            return self._kept.on_street(street, seen, draws_from)
        choices = np.empty(seen.shape[1], np.uint64)
        for codes, keeper in self._by_exchanges:
            up = seen[DEALER_UP] if isinstance(keeper._kept, SweptChoices) else None  # noqa: SLF001
            rounds = np.isin(suit_exchanges(seen[HOLE], up), codes)
            choices[rounds] = keeper.on_street(street, seen[:, rounds], draws_from)
        return choices

    def watches(self, graph: Graph[Any]) -> bool:
        return True

    def for_walk(self, graph: Graph[Step], walk: Walk) -> WalkPlayer:
        asking = super().for_walk(graph, walk) if graph.asked else None
        names = _name_choices(graph, (each.following for each in graph.nodes))

        @contextmanager
        def play(pointer: Any, walker: Any, holes: Any, count: int) -> Iterator[None]:
            answers = nullcontext() if asking is None else asking(pointer, walker, holes, count)
            with answers, self._walked.logging(walker, names):
                yield

        return play

    def for_sweep(self, graph: Graph[Node], start: Start, sweeper: Any) -> SweepPlayer:
        if graph not in self._names:
            self._names[graph] = _name_choices(graph, (each.children for each in graph.nodes))
        self._kept = self._swept
        self._swept.begin(start, self._names[graph])
        asking = super().for_sweep(graph, start, sweeper)
        return _KeepingSweep(asking, self._swept, graph, start, sweeper)


class _KeepingSweep(NamedTuple):
    asking: SweepPlayer
    swept: SweptChoices
    graph: Graph[Node]
    start: Start
    sweeper: Any

    def valued(self, node: int) -> None:
        self.asking.valued(node)
        if node in self.graph.decisions and len(self.graph.decisions[node].choices) > 1:
            self.swept.keep(self.start, self.sweeper, node)

    def follows(self, node: int) -> bool:
        return self.asking.follows(node)

    def followed(self, node: int) -> None:
        self.asking.followed(node)


def _name_choices(graph: Graph[Any], children: Iterable[tuple[int, ...]]) -> ChoiceNames:
    streets, choices = [], []
    for node, following in enumerate(children):
        street, places = NONE, [0] * len(following)
        if (decision := graph.decisions.get(node)) is not None:
            street = decision.situation.position.street
            places = (
                list(map(all_choices(graph.plan.game, street).index, decision.choices)) or places
            )
        streets.append(street)
        choices += places
    return ChoiceNames(streets, choices)
