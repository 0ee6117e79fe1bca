"""What happens when a solver meets a decision that is not left to best play alone.

The solver lists such decisions as arrays. A :class:`Player` answers them by the strategy's rules,
and writes those of one street in a log if they are wanted, as they are for a strategy card.
"""

from __future__ import annotations

import threading
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import contextmanager
from math import comb, perm
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pokerrules._native.decisions import (
    MOST_QUESTIONS,
    NO_BOARD,
    PLAY_BEST,
    RECORDED,
    Feature,
    Piles,
    Questions,
    Sets,
    SweptNodes,
    read_feature,
)
from pokerrules._native.rankings import RANK_COUNT, card_set
from pokerrules._native.sweep import MergedBoardsError, Node, Start, SweepPlayer
from pokerrules._native.walk import NONE, Step, Walk, WalkPlayer
from pokerrules.analysis.solver.plan import DEALER_UP, Decision, Graph, Situation
from pokerrules.analysis.solver.rules import Picks
from pokerrules.analysis.solver.spots import Numbers, Spots
from pokerrules.analysis.solver.strategies import Strategy, all_choices
from pokerrules.cards.hand_rules import native_rule
from pokerrules.errors import LimitError
from pokerrules.house.game import HouseGame, board_size
from pokerrules.play.actions import Discard

Floats: TypeAlias = NDArray[np.float64]
_Values: TypeAlias = Callable[[NDArray[np.intp]], Floats]  # gives each choice's, at some rows

_MIX = np.uint64(0x9E3779B97F4A7C15)
# Until the last two cards, any suit on the board can still make a flush.
_MERGED_CARDS = 2


class Decisions(NamedTuple):
    """The decisions of one street, with how often each is met and what each choice is worth."""

    spots: Spots
    weights: Floats  # the chance of each in a round
    values: Floats  # each choice's net in Antes; -inf if it is not on offer


class DecisionLog:
    """Gathers the decisions of one street, or a sample of ``most`` if there are more.

    It keeps those of the highest priority, which is their weight over a random share. If each then
    weighs at least the highest priority that was left out, any weighted sum over them is an
    unbiased estimate of the sum over all. This is Duffield, Lund and Thorup's priority sampling.
    The shares come from a hash of the cards, so that threads change only the order.
    """

    def __init__(self, game: HouseGame, street: int, most: int) -> None:
        self.street, self._game, self._most = street, game, most
        self._lock = threading.Lock()
        self.clear()

    def clear(self) -> None:
        game, street, self._floor = self._game, self.street, 0.0
        choices = len(all_choices(game, street))
        sets, numbers = np.empty(0, np.uint64), np.empty(0)
        bets, values = np.empty((0, street), np.int16), np.empty((0, choices))
        # The last five columns of a batch are the three piles, the weights and the priorities.
        self._batches: list[list[NDArray[Any]]] = [
            [bets, values, sets, sets, sets, numbers, numbers]
        ]

    def add(self, node: int, piles: Piles, bets: Numbers, weights: Floats, values: _Values) -> None:
        """Adds decisions that follow the same bets to one node. Most need never be valued."""
        mixed = hashed((*piles, *piles), node)
        priorities = weights / (((mixed >> np.uint64(11)).view(np.int64) + 1.0) * 2.0**-53)
        with self._lock:
            rows = np.flatnonzero(priorities > self._floor)
            kept = (each.take(rows) for each in (*piles, weights, priorities))
            self._batches.append([np.tile(bets, (len(rows), 1)), values(rows), *kept])
            if sum(len(batch[0]) for batch in self._batches) > 2 * self._most:
                self._thin()

    def decisions(self) -> Decisions:
        self._thin()
        columns = map(np.concatenate, zip(*self._batches, strict=True))
        bets, values, holes, boards, dealers, weights, _ = columns
        spots = Spots(self._game, self.street, Piles(holes, boards, dealers), bets)
        return Decisions(spots, np.maximum(weights, self._floor), values)

    def _thin(self) -> None:
        priorities = np.concatenate([batch[-1] for batch in self._batches])
        if (spare := len(priorities) - self._most) > 0:
            self._floor = float(np.partition(priorities, spare - 1)[spare - 1])
            for batch in self._batches:
                rows = np.flatnonzero(batch[-1] > self._floor)
                batch[:] = (each.take(rows, axis=0) for each in batch)
            self._batches = [self._batches[0], *(b for b in self._batches[1:] if len(b[0]))]


class Player:
    """Plays a strategy for either solver, and keeps the ``log`` of its logged street."""

    def __init__(self, game: HouseGame, strategy: Strategy, log: DecisionLog | None = None) -> None:
        self.game, self.strategy, self.log = game, strategy, log

    def watches(self, graph: Graph[Any]) -> bool:
        """Whether a solver must call on this player as it solves a graph."""
        return bool(graph.asked)

    def needs(self, graph: Graph[Node], cards: Sequence[int]) -> bool:
        """Whether the sweep must solve a start. A log needs only those that reach its street."""
        if self.log is None:
            return True
        return not self._logged(graph).isdisjoint(self.within_reach(graph, cards))

    def to_follow(self, graph: Graph[Node]) -> Container[int]:
        """The nodes whose deals matter. A log needs only those that lead to its street."""
        if self.log is None:
            return range(len(graph.nodes))
        leading = self._logged(graph)
        for number, node in enumerate(graph.nodes):
            if not leading.isdisjoint(node.children):
                leading.add(number)
        return leading

    def within_reach(self, graph: Graph[Node], cards: Sequence[int]) -> set[int]:
        """The nodes that a start may play. A rule for the first choice can rule out most."""
        nodes, first = graph.nodes, len(graph.nodes) - 1
        reached, decision = {first}, graph.asked.get(first)
        if decision and decision.situation.position.street != self.strategy.logged:
            (pick,) = self.pick(decision.situation, _with_the_start(cards, np.zeros(1, np.uint64)))
            if (child := self.numbers(decision)[pick]) != PLAY_BEST:
                reached.add(first := nodes[first].children[child])
        for node in range(first, -1, -1):
            if node in reached:
                reached.update(nodes[node].children)
        return reached

    def for_walk(self, graph: Graph[Step], walk: Walk) -> WalkPlayer:
        return _Walking(self, graph, walk)

    def for_sweep(self, graph: Graph[Node], start: Start, sweeper: Any) -> SweepPlayer:
        return _Sweeping(self, graph, start, SweptNodes(sweeper))

    def pick(
        self, situation: Situation, piles: Piles, before_board: Callable[[], None] | None = None
    ) -> Picks:
        """Asks the street's rule about the decisions that have these cards."""
        street = situation.position.street
        bets = np.broadcast_to(_bets(situation), (len(piles.holes), street))
        spots = Spots(self.game, street, piles, bets, before_board)
        return self.strategy.rules[street](spots)

    def numbers(self, decision: Decision) -> NDArray[np.int32]:
        """A solver's number for each of the street's choices, or PLAY_BEST if it is not offered.

        A last PLAY_BEST follows, so that a pick of PLAY_BEST, which is -1, stays as it is.
        """
        last, numbers = self.game.hole_cards - 1, []
        for choice in all_choices(self.game, decision.situation.position.street):
            if isinstance(choice, Discard):
                # The walker counts places from the lowest card, and a rule from the highest.
                numbers.append(sum(1 << last - place for place in choice.places))
            else:
                offered = decision.choices
                numbers.append(offered.index(choice) if choice in offered else PLAY_BEST)
        return np.array([*numbers, PLAY_BEST], np.int32)

    def record(
        self, node: int, decision: Decision, piles: Piles, weights: Floats, values: _Values
    ) -> None:
        """Logs decisions. ``values`` has a column for each of the solver's numbers of choices."""
        assert self.log is not None
        numbers = self.numbers(decision)[:-1]

        def by_choice(rows: NDArray[np.intp]) -> Floats:
            columns = values(rows).take(numbers, axis=1)
            columns[:, numbers == PLAY_BEST] = -np.inf
            return columns

        self.log.add(node, piles, _bets(decision.situation), weights, by_choice)

    def _logged(self, graph: Graph[Node]) -> set[int]:
        street = self.strategy.logged
        return {n for n, asked in graph.asked.items() if asked.situation.position.street == street}


class _Walking:
    """Answers the walker's questions, for a chunk of holes at a time."""

    def __init__(self, player: Player, graph: Graph[Step], walk: Walk) -> None:
        self._player, self._asked, self._ways = player, graph.asked, walk.ways
        self._worth = graph.worth
        self._board, self._hole_piles = graph.plan.piles.board, [NONE] * len(graph.nodes)
        for node, decision in graph.asked.items():
            self._hole_piles[node] = graph.plan.piles.holes[decision.situation.draws]
        self._numbers = {node: player.numbers(decision) for node, decision in graph.asked.items()}

    @contextmanager
    def __call__(self, walk: Any, walker: Any, holes: Any, count: int) -> Iterator[None]:
        """Answers every question that these holes raise, and afterwards adds to any log."""
        game, strategy = self._player.game, self._player.strategy
        questions = Questions(walk, walker, self._hole_piles, self._board, DEALER_UP)
        for _ in strategy.asked:  # each round of answers leads on to another street
            if (new := questions.ask(holes, count)) is None:
                raise LimitError(
                    f"one hole of {game.name} leads to too many decisions for a strategy's "
                    f"rules, and the limit is {MOST_QUESTIONS:,}; give rules for fewer streets"
                )
            for node, rows in _by_node(new):
                new["answer"][rows] = self._answers(node, new[rows])
        if strategy.logged is None:
            yield
            return
        street = game.streets[strategy.logged]
        totals = questions.record(2**game.hole_cards if street.draw else len(street.choices))
        yield
        for node, rows in _by_node(asked := questions.so_far()):
            if self._asked[node].situation.position.street == strategy.logged:
                reached = rows[totals[rows, 0] > 0]
                self._record(node, _piles(asked[reached]), totals[reached])

    def _answers(self, node: int, questions: NDArray[np.void]) -> NDArray[np.int32] | int:
        situation = self._asked[node].situation
        if situation.position.street == self._player.strategy.logged:
            return RECORDED
        return self._numbers[node][self._player.pick(situation, _piles(questions))]

    def _record(self, node: int, piles: Piles, totals: Floats) -> None:
        game, ways = self._player.game, self._ways

        def values(rows: NDArray[np.intp]) -> Floats:
            return totals[rows, 1:] / totals[rows, :1] * float(self._worth / ways[node])

        share = ways[node] / (comb(len(game.deck), game.hole_cards) * ways[-1])
        self._player.record(node, self._asked[node], piles, totals[:, 0] * share, values)


class _Sweeping:
    """Makes the sweep's choices for one hole, on all the boards of a node at a time."""

    def __init__(self, player: Player, graph: Graph[Node], start: Start, swept: SweptNodes) -> None:
        self._player, self._graph, self._start, self._swept = player, graph, start, swept
        self._within_reach = player.within_reach(graph, start.cards)
        self._to_follow = player.to_follow(graph)
        self._boards: dict[int, tuple[NDArray[np.intp], Piles]] = {}  # by their size
        self._picks: dict[object, Picks] = {}  # by all that a rule can see, other than the cards
        # For each node that is to be logged, each choice's mean payoff on every board.
        self._means: dict[int, list[Floats]] = {}

    def valued(self, node: int) -> None:
        if (decision := self._graph.asked.get(node)) is None or node not in self._within_reach:
            return
        if decision.situation.position.street == self._player.strategy.logged:
            self._means[node] = list(map(self._swept.means, self._graph.nodes[node].children))
        else:
            self._swept.impose(node, self._real_boards(node)[0], self._picked(node))

    def follows(self, node: int) -> bool:
        return node in self._to_follow

    def followed(self, node: int) -> None:
        if node not in self._means:
            return
        means, ways, game = self._means.pop(node), self._swept.ways(node), self._player.game
        if not len(places := np.flatnonzero(ways > 0)):
            return
        deck, up, size = len(game.deck), game.dealer_up, self._graph.nodes[node].board_size
        deals = comb(deck, 2) * comb(deck - 2, up) * perm(deck - 2 - up, size)
        weights = ways.take(places) * (self._start.weight / deals)

        def values(rows: NDArray[np.intp]) -> Floats:
            boards = places.take(rows)
            return np.stack([each.take(boards) for each in means], 1) * float(self._graph.worth)

        piles = _with_the_start(self._start.cards, self._swept.real_boards(node).take(places))
        self._player.record(node, self._graph.asked[node], piles, weights, values)

    def _picked(self, node: int) -> NDArray[np.int32]:
        """The child that the street's rule takes on each real board, or PLAY_BEST."""
        situation = (decision := self._graph.asked[node]).situation
        if (key := (situation.position.street, situation.bets)) not in self._picks:
            piles = self._real_boards(node)[1]
            if self._suits_are_merged(node):
                self._picks[key] = self._picks_by_faces(situation, piles)
            else:
                self._picks[key] = self._player.pick(situation, piles)
        # A pick that this node does not offer was made for a hand that leads to another node.
        return self._player.numbers(decision).take(self._picks[key])

    def _picks_by_faces(self, situation: Situation, piles: Piles) -> Picks:
        """Asks about only one of the full boards that differ in suits which no feature reads."""
        faces = read_feature(Feature.PLAIN_BOARD, piles, native_rule(self._player.game.hand), 0, 0)
        rows = np.arange(len(faces))
        kinds = np.where(faces, faces, RANK_COUNT + 1 + rows)
        examples, picks = np.empty((2, RANK_COUNT + 1 + len(rows)), np.intp)
        examples[kinds] = rows
        rows = np.flatnonzero(examples.take(kinds) == rows)
        asked = Piles(*(each.take(rows) for each in piles))
        picks[kinds.take(rows)] = self._player.pick(situation, asked, _refuse_merged_boards)
        return np.take(picks, kinds)

    def _suits_are_merged(self, node: int) -> bool:
        unmerged = max(0, board_size(self._player.game) - _MERGED_CARDS)
        return self._start.merged and self._graph.nodes[node].board_size > unmerged

    def _real_boards(self, node: int) -> tuple[NDArray[np.intp], Piles]:
        if (size := self._graph.nodes[node].board_size) not in self._boards:
            boards = self._swept.real_boards(node)
            places = np.flatnonzero(boards != NO_BOARD)
            self._boards[size] = places, _with_the_start(self._start.cards, boards.take(places))
        return self._boards[size]


def hashed(columns: Sequence[NDArray[Any]], seed: int = 0) -> NDArray[np.uint64]:
    """A hash of each row of these columns."""
    hashes = np.full(len(columns[0]), seed, np.uint64)
    for column in columns:
        hashes ^= hashes >> np.uint64(29)
        hashes ^= column.astype(np.uint64, copy=False)
        hashes *= _MIX
    return hashes


def _with_the_start(cards: Sequence[int], boards: Sets) -> Piles:
    hole, up = (np.full(len(boards), card_set(each), np.uint64) for each in (cards[:2], cards[2:]))
    return Piles(hole, boards, up)


def _bets(situation: Situation) -> Numbers:
    """A row of ``Spots.bets``."""
    street, bets = situation.position.street, situation.bets
    return np.array([*bets, *[0] * (street - len(bets))], np.int16)


def _by_node(questions: NDArray[np.void]) -> Iterator[tuple[int, NDArray[np.intp]]]:
    nodes = questions["step"]
    for node in np.flatnonzero(np.bincount(nodes)).tolist():
        yield node, np.flatnonzero(nodes == node)


def _piles(questions: NDArray[np.void]) -> Piles:
    return Piles(*(questions[name].copy() for name in ("hole", "board", "dealer")))


def _refuse_merged_boards() -> None:
    raise MergedBoardsError
