"""The board sweep: the fast solver for a seat and a dealer who hold two cards and share a board.

It takes one hole at a time, and values each node of its graph on all boards at once. A board is a
set of cards, with no order. So a hand that ends with part of the board, such as a bet on the flop,
is read as soon as that part is dealt, and its band is carried along.
"""

from __future__ import annotations

from array import array
from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from fractions import Fraction
from functools import lru_cache, partial
from itertools import accumulate, combinations, product
from math import factorial, prod
from operator import mul
from typing import TYPE_CHECKING, NamedTuple, cast

from pokerrules._native.rankings import NativeRule
from pokerrules._native.sweep import (
    MAX_BOARD,
    MAX_DEALER_BANDS,
    MAX_HIDDEN_DEALS,
    BoardGraph,
    HiddenReader,
    Kind,
    Layout,
    MergedBoardsError,
    Node,
    NoRoomError,
    PayoffShape,
    Reader,
    Start,
    check_room,
    solve_start,
    solve_starts,
    work_of,
)
from pokerrules._native.threads import Progress
from pokerrules.analysis.frozen_map import FrozenMap
from pokerrules.analysis.progress import never_back
from pokerrules.analysis.solver.holes import has_starting_hands, hole_classes, in_lowest_suits
from pokerrules.analysis.solver.plan import (
    HOLE,
    MAX_OUTCOMES,
    SHOWDOWN_RESULTS,
    Bands,
    Decision,
    Graph,
    HandPiles,
    Plan,
    Ranks,
    SettledRound,
    Showdown,
    Situation,
    Solved,
    best_first,
    too_many,
)
from pokerrules.cards.cards import CARDS
from pokerrules.cards.decks import rank_mask
from pokerrules.cards.hands import rank_in
from pokerrules.cards.shuffle import Cards
from pokerrules.errors import LimitError
from pokerrules.house.betting import Position, opening
from pokerrules.house.game import HouseGame, board_size, dealer_size, draw_size
from pokerrules.house.round import RoundView
from pokerrules.house.wagers import Result
from pokerrules.play.actions import Action

if TYPE_CHECKING:  # it loads NumPy, which best play does not need
    from pokerrules.analysis.solver.decisions import Player

# In the units of work_of, each of which takes a few nanoseconds.
_MAX_WORK = 10**12
_MAX_WORK_FOR_ADVICE = 10**10
# What the settled outcomes of a report may take in memory, and about how much each takes.
_OUTCOMES_BYTES = 700 * 10**6
_BYTES_AN_OUTCOME, _BYTES_A_STAKE = 500, 100
_OUTCOMES_SETTLED_AT_ONCE = 50_000  # in about half a second
# Solving every hole at once costs about as much as solving this many one at a time.
_HOLES_BEFORE_SOLVING_ALL = 12
_KEPT_ANSWERS = 5000  # at one decision; enough for every hole with one of the dealer's cards


def sweep_fits(plan: Plan) -> bool:
    """Whether the sweep can solve a plan.

    It deals hidden cards only once the board is full. It knows the suits of the seat's hole, and
    that of a five-card flush which the seat makes with the board, but no others.
    """
    game, size, hands = plan.game, board_size(plan.game), _Hands(plan)
    return (
        has_starting_hands(game)
        and dealer_size(game) == 2
        and 0 < size <= MAX_BOARD
        and not draw_size(game)
        and plan.goes_by_rank
        and all(hand.reading.board in (0, size) for hand in hands.hidden)
        and all(
            hand.hole == (HOLE,)
            and (
                not hand.board
                or (hand in (hands.showdown.seat, *hands.seen) and suited.goes_by_one_flush)
            )
            for hand, suited in hands.showdown.suited.items()
        )
    )


def best_nets(plans: Sequence[Plan], threads: int, progress: Progress | None) -> list[Fraction]:
    """The expected net of best play in Antes, for plans that differ only in what they pay.

    Their graphs are solved as the choices of one graph, so that the showdowns are counted once.
    The list is empty if that cannot be done, or if a side bet is staked.
    """
    game = plans[0].game
    if not all(sweep_fits(plan) and len(plan.staked.stakes) == len(game.wagers) for plan in plans):
        return []
    start, weights = _Point(Situation(opening(game))), _first_cards(game)
    graphs = [_SweepGraph(_Hands(plan), start, ((),)) for plan in plans]
    if len({graph.shape for graph in graphs}) > 1:
        return []
    nodes, payoffs, roots = list[Node](), list[int](), list[int]()
    for graph in graphs:
        first = len(nodes)
        nodes += [n._replace(children=tuple(first + c for c in n.children)) for n in graph.nodes]
        roots.append(len(nodes) - 1)
        payoffs += graph.payoffs()
    nodes.append(Node(Kind.CHOICE, 0, tuple(roots)))
    whole = BoardGraph(graphs[0].layout, nodes, payoffs, graphs[0].shape)
    starts = [Start(whole, cards) for cards in weights]
    try:
        totals = solve_starts(starts, threads=threads, progress=progress).totals
    except NoRoomError:
        return []
    sums = (sum(map(mul, each, weights.values())) for each in zip(*totals, strict=True))
    deals = whole.ways * weights.total()
    return [total * graph.worth / deals for total, graph in zip(sums, graphs, strict=True)]


class SweepSolver:
    """Solves a plan for which :func:`sweep_fits`."""

    def __init__(self, plan: Plan) -> None:
        self._plan, self._hands = plan, _Hands(plan)

    def solve(self, player: Player | None, threads: int, progress: Progress | None) -> Solved:
        """Solves every hole with the dealer's face-up cards, up to suits."""
        solve_with = partial(self._solve, player, threads, never_back(progress))
        with suppress(MergedBoardsError):
            return solve_with(every_board=False)
        # A rule has read the board's own cards, so it may tell apart boards that were merged.
        if player is not None and player.log is not None:
            player.log.clear()
        return solve_with(every_board=True)

    def choice_values(
        self, view: RoundView, position: Position, dead: tuple[int, ...], *, many: bool
    ) -> dict[Action, Fraction]:
        """Solves one hole, on the boards that can follow the one that the seat sees."""
        hands, situation, rank = self._hands, Situation(position), None
        if (needed := self._plan.hand_needed(situation)) is not None:
            hand, bands = needed
            rank = _band_of(hand.rank(view.hole, view.board), bands)
        point = _Point(situation, len(view.board), hands.read_so_far(view.hole, view.board), rank)
        piles: Sequence[tuple[int, ...]] = view.hole, view.dealer, dead, view.board
        if len(view.board) < 3 and not hands.showdown.suited:
            piles = in_lowest_suits(*piles)
        cards = piles[0] + piles[1] + piles[2]
        groups, table = _holes_read(hands, cards)
        advice = _advice_at(hands, point, groups, len(dead))
        with _within_memory():
            return advice.values(Start(advice.paid, cards, hole_groups=table), piles[3], many=many)

    def _solve(
        self, player: Player | None, threads: int, progress: Progress | None, *, every_board: bool
    ) -> Solved:
        game = self._plan.game
        weights = _first_cards(game)
        holes = {cards: self._hands.read_holes(cards) for cards in weights}
        graphs = self._graphs(groups for groups, _ in holes.values())

        if player is not None:
            holes = {c: read for c, read in holes.items() if player.needs(graphs[read[0]], c)}

        def starts(native: Mapping[_SweepGraph, BoardGraph]) -> Iterator[Start]:
            for cards, (groups, table) in holes.items():
                graph, asking = graphs[groups], None
                if player is not None and player.watches(graph):
                    asking = partial(player.for_sweep, graph)
                yield Start(native[graph], cards, weights[cards], table, asking, every_board)

        # The work and memory are checked on graphs with no payoffs, since settling them is slow.
        drafts = list(starts({graph: graph.draft() for graph in graphs.values()}))
        if sum(map(work_of, drafts)) * self._plan.repeats > _MAX_WORK:
            raise self._hands.too_slow()
        with _within_memory():
            if sum(graph.payoff_count for graph in graphs.values()) > _OUTCOMES_SETTLED_AT_ONCE:
                check_room(drafts)  # so that a refusal need not wait for the settling
            paid = {graph: graph.pay() for graph in graphs.values()}
            solution = solve_starts(list(starts(paid)), threads=threads, progress=progress)

        # The sweep counts every order of a street's cards, and a report counts them as one deal.
        orders = prod(factorial(street.board) for street in game.streets)
        counted = [
            (settled, count // orders)
            for graph, native in paid.items()
            if native in solution.deals
            for settled, count in graph.counted(solution.deals[native])
        ]
        preflop = {}
        # With a card face up, a hole's choice also depends on the dealer's cards.
        if self._plan.has_chart and not game.dealer_up:
            totals = dict(zip(holes, solution.totals, strict=True))
            for hole in hole_classes(game.deck):
                if (graph := graphs[holes[hole.cards][0]]).first_choices:
                    preflop[hole.name] = FrozenMap(graph.values(totals[hole.cards]))
        return Solved(counted, preflop)

    def _graphs(self, holes: Iterable[tuple[Ranks, ...]]) -> dict[tuple[Ranks, ...], _SweepGraph]:
        """A graph for each class of holes that the side bets on hole cards tell apart."""
        start = _Point(Situation(opening(self._plan.game)))
        size = _BYTES_AN_OUTCOME + _BYTES_A_STAKE * len(self._plan.staked.stakes)
        most = min(MAX_OUTCOMES, _OUTCOMES_BYTES // size)
        graphs, outcomes = {}, 0
        for groups in dict.fromkeys(holes):
            graphs[groups] = _SweepGraph(self._hands, start, groups)
            outcomes += graphs[groups].payoff_count
            if outcomes > most:
                raise too_many(f"{most:,} outcomes")
        return graphs


class _Hands:
    """Sorts a plan's hands by how the sweep learns their ranks.

    The seat's and the dealer's finished hands are ranked at the showdown. Side bets read the rest.
    """

    def __init__(self, plan: Plan) -> None:
        self.plan, self.showdown = plan, plan.showdown(Situation(opening(plan.game)))
        #: These have only hole cards, and so are ranked before solving.
        self.on_holes: list[HandPiles] = []
        #: The seat sees these, and a node reads each once its part of the board is dealt.
        self.seen: list[HandPiles] = []
        #: For these, the sweep goes through every deal of the cards that the seat cannot see.
        self.hidden: list[HandPiles] = []
        for hand in self.showdown.bands:
            if hand in (self.showdown.seat, self.showdown.dealer):
                continue
            if not (hand.reading.board or hand.reading.extra):
                self.on_holes.append(hand)
            elif "dealer" not in hand.reading.holes and not hand.reading.extra:
                self.seen.append(hand)
            else:
                self.hidden.append(hand)
        self.seen.sort(key=lambda hand: hand.reading.board)

    def read_so_far(self, hole: Cards, board: Cards) -> Ranks:
        """What the nodes before a decision would have read."""
        return tuple(
            self._read(hand, *hand.reading.pick(hole, (), board, ()))
            for hand in self.seen
            if hand.reading.board <= len(board)
        )

    def read_holes(self, cards: Sequence[int]) -> tuple[tuple[Ranks, ...], Sequence[int]]:
        """Groups the dealer's holes by what the bets on hole cards read with them.

        ``cards`` is the seat's hole, the dealer's face-up cards and any dead cards. Returns each
        group's ranks and, if there are several groups, the table of each hole's group for C.
        """
        if not self.on_holes:
            return ((),), ()
        game, known = self.plan.game, tuple(CARDS[card] for card in cards)
        hole, up = known[:2], known[2 : 2 + game.dealer_up]
        unseen = [card for card in game.deck if card not in cards]
        dealers = [up + down for down in combinations(unseen, 2 - len(up))]
        if all("dealer" not in hand.reading.holes for hand in self.on_holes):
            dealers = dealers[:1]

        def read(dealer: Cards) -> Ranks:
            return tuple(
                self._read(hand, *hand.reading.pick(hole, dealer, (), ())) for hand in self.on_holes
            )

        ranks = {dealer: read(dealer) for dealer in dealers}
        groups = tuple(sorted(set(ranks.values()), key=lambda group: [rank for _, rank in group]))
        if len(groups) == 1:
            return groups, ()
        table = array("I", [0]) * (52 * 52)
        for dealer, group in ranks.items():
            table[52 * max(dealer) + min(dealer)] = groups.index(group)
        return groups, table

    def payoff_shape(self, hole_groups: int) -> PayoffShape:
        bands, seat, dealer, *_ = self.showdown
        hidden = tuple(
            HiddenReader(
                _rule(hand),
                bands[hand],
                seat="seat" in hand.reading.holes,
                dealer="dealer" in hand.reading.holes,
                board=hand.reading.board > 0,
                extra=hand.reading.extra,
            )
            for hand in self.hidden
        )
        return PayoffShape(self.reader(seat, self.showdown), bands[dealer], hidden, hole_groups)

    def reader(self, hand: HandPiles, showdown: Showdown) -> Reader:
        suited = showdown.suited.get(hand)
        by_suit = suited.by_suit(self.plan.exchange) if suited else ()
        return Reader(_rule(hand), showdown.bands[hand], not hand.hole, by_suit)

    def too_slow(self) -> LimitError:
        """The error for work that would take hours. It names the side bets that are the cause."""
        bets = self.showdown.side_bets
        if not (names := [name for name in bets if set(bets[name]) & set(self.hidden)]):
            return LimitError(
                "the game would take hours to solve; use a smaller deck or board, fewer face-up "
                "cards, fewer sizes of bet or fewer side bets"
            )
        return LimitError(
            f"it would take hours to solve the side bet {' and '.join(names)} with the main "
            "wagers, because every deal of the hidden cards that it reads must be gone through; "
            "a side bet is priced by itself, at once, if no fold forfeits it and the cap cannot "
            "cut it, so leave it unstaked, or give it survives_fold=True and either capped=False "
            "or stakes that cannot reach max_payout"
        )

    def _read(self, hand: HandPiles, hole: Cards, board: Cards) -> tuple[HandPiles, int]:
        suited = self.showdown.suited.get(hand)
        listed = suited and suited.band_of(hole, board, self.plan.exchange)
        return hand, listed or _band_of(hand.rank(hole, board), self.showdown.bands[hand])


class _Point(NamedTuple):
    """A situation, and how far the board has been dealt and read."""

    situation: Situation
    board_size: int = 0
    read: Ranks = ()
    rank: int | None = None  # at a choice that needs a hand: the seat's band, once it is read


class _SweepGraph(Graph[Node]):
    """Lays a plan out as the sweep's nodes, from one point on.

    ``groups`` is what :meth:`_Hands.read_holes` found for the holes that the graph is for. Making
    one settles nothing, so that a graph which is too large is refused at once.
    """

    def __init__(
        self, hands: _Hands, start: _Point, groups: Sequence[Ranks], dead: int = 0
    ) -> None:
        super().__init__(hands.plan)
        game = self.plan.game
        self._hands, self._groups = hands, groups
        self._sizes = list(accumulate(street.board for street in game.streets))
        self.layout = Layout(rank_mask(game.deck), self._sizes[-1], game.dealer_up, dead)
        self.shape = hands.payoff_shape(len(groups))
        self._numbers: dict[_Point, int] = {}
        self._ends: list[tuple[_Point, Kind]] = []  # of the nodes that pay
        self._antes = Fraction(0)  # what a total of 1 is worth, once the graph is paid

        root = self._place(start)
        #: The choices at the start, in the order of the totals; empty if cards come first.
        self.first_choices = self.decisions[root].choices if root in self.decisions else ()
        self.payoff_count = sum(
            1 if kind == Kind.FIXED else self.shape.size for _, kind in self._ends
        )
        if self.payoff_count > MAX_OUTCOMES:
            raise too_many(f"{MAX_OUTCOMES:,} outcomes")
        if len(self.shape.dealer_bands) > MAX_DEALER_BANDS:
            raise LimitError(
                f"the qualifier and the side bets cut the dealer's ranks into more than "
                f"{MAX_DEALER_BANDS} classes, which is too many to solve; use sets of hands with "
                "fewer gaps, or stake fewer side bets"
            )
        if self.layout.hidden_deals(self.shape) > MAX_HIDDEN_DEALS:
            raise hands.too_slow()

    def draft(self) -> BoardGraph:
        """The graph for C with no payoffs yet, which is enough to measure the work and memory."""
        return BoardGraph(self.layout, self.nodes, [0] * self.payoff_count, self.shape)

    def payoffs(self) -> list[int]:
        """Settles every outcome, and keeps only its payoff, to save memory."""
        nets = [self.plan.settle(*each).net if each else 0 for each in self._outcomes()]
        payoffs, self.worth = self.plan.as_payoffs(nets)
        return payoffs

    def pay(self) -> BoardGraph:
        """The graph for C."""
        paid = BoardGraph(self.layout, self.nodes, self.payoffs(), self.shape)
        self._antes = self.worth / paid.ways
        return paid

    def values(self, totals: tuple[int, ...]) -> dict[Action, Fraction]:
        """Each first choice's expected net in Antes, the best first."""
        return best_first(dict(zip(self.first_choices, totals, strict=True)), self._antes)

    def counted(self, deals: Iterable[int]) -> Iterator[tuple[SettledRound, int]]:
        """Settles the outcomes that can happen, given the count of deals for each payoff."""
        for outcome, count in zip(self._outcomes(), deals, strict=True):
            if count:
                assert outcome is not None
                yield self.plan.settle(*outcome), count

    def _place(self, point: _Point) -> int:
        """The number of a point's node, which is added after its children if it is new."""
        if point not in self._numbers:
            self._numbers[point] = self._add_node(point)
        return self._numbers[point]

    def _add_node(self, point: _Point) -> int:
        situation, size, read = point.situation, point.board_size, dict(point.read)
        bands = self.plan.showdown(situation).bands
        for hand in self._hands.seen:
            if hand.reading.board == size and hand in bands and hand not in read:
                return self._read(point, hand, bands[hand])
        if not self.plan.is_over(situation) and self._sizes[situation.position.street] == size:
            return self._decide(point)
        if bands.keys() <= self._known(point).keys():  # as after most folds
            return self._end(point, Kind.FIXED)
        if size == self._sizes[-1]:
            return self._end(point, Kind.SHOWDOWN)
        is_unread = any(hand in bands for hand in self._hands.seen if hand not in read)
        if not size and self.plan.is_over(situation) and not is_unread:
            return self._end(point, Kind.RUN_OUT)
        return self.add(Node(Kind.DEAL, size, (self._place(point._replace(board_size=size + 1)),)))

    def _read(self, point: _Point, hand: HandPiles, bands: Bands) -> int:
        # A hand never gets worse, so the bands below an earlier reading need no nodes of their own.
        earlier = (n for each, n in point.read if (each.rule, each.hole) == (hand.rule, hand.hole))
        floor = max(map(rank_in, earlier), default=1)
        children = tuple(
            self._place(point._replace(read=(*point.read, (hand, _band_of(rank, bands)))))
            for rank in (max(band, floor) for band in bands)
        )
        reader = self._hands.reader(hand, self.plan.showdown(point.situation))
        return self.add(Node(Kind.READING, point.board_size, children, reader))

    def _decide(self, point: _Point) -> int:
        """A choice; or first, if some choices need a hand, a reading of the seat's."""
        situation, size = point.situation, point.board_size
        if point.rank is None and (needed := self.plan.hand_needed(situation)) is not None:
            hand, bands = needed
            children = tuple(self._place(point._replace(rank=rank)) for rank in bands)
            return self.add(Node(Kind.READING, size, children, Reader(_rule(hand), bands)))
        choices = self.plan.choices(situation, point.rank)
        children = tuple(self._place(self._after(point, each)) for each in choices.values())
        return self.add(Node(Kind.CHOICE, size, children), Decision(situation, tuple(choices)))

    def _after(self, point: _Point, situation: Situation) -> _Point:
        """Forgets what only the bets that a fold forfeits had read, so that points share nodes."""
        bands = self.plan.showdown(situation).bands
        read = ((hand, _band_of(rank, bands[hand])) for hand, rank in point.read if hand in bands)
        return _Point(situation, point.board_size, tuple(read))

    def _end(self, point: _Point, kind: Kind) -> int:
        self._ends.append((point, kind))
        return self.add(Node(kind, point.board_size))

    def _known(self, point: _Point) -> dict[HandPiles, int]:
        """The ranks that no later card can change."""
        return dict(set(self._groups[0]).intersection(*self._groups)) | dict(point.read)

    def _outcomes(
        self,
    ) -> Iterator[tuple[Situation, Mapping[HandPiles, int], Result | None] | None]:
        """What the plan must settle for each payoff, or None if the two hands rule it out."""
        (bands, seat, dealer, *_), hidden = self._hands.showdown, self._hands.hidden
        hidden_ranks = [
            tuple(zip(hidden, ranks, strict=True)) for ranks in product(*(bands[h] for h in hidden))
        ]
        for point, kind in self._ends:
            if kind == Kind.FIXED:
                yield point.situation, self._known(point), None
                continue
            for ours, unseen, holes, theirs in product(
                bands[seat], hidden_ranks, self._groups, bands[dealer]
            ):
                ranks = dict((*point.read, *unseen, *holes, (seat, ours), (dealer, theirs)))
                possible = _results(self.shape, rank_in(ours), theirs)
                for result in SHOWDOWN_RESULTS:
                    yield (point.situation, ranks, result) if result in possible else None


class _Advice:
    """One decision of a plan, for any cards that its side bets read alike."""

    def __init__(self, hands: _Hands, point: _Point, groups: tuple[Ranks, ...], dead: int) -> None:
        self._hands, self._graph = hands, _SweepGraph(hands, point, groups, dead)
        self.paid = self._graph.pay()
        # Before the flop a solve is slow, and there are few distinct cases, so answers are kept.
        self._solved: dict[tuple[tuple[int, ...], tuple[int, ...]], tuple[int, ...]] = {}

    def values(self, start: Start, board: tuple[int, ...], *, many: bool) -> dict[Action, Fraction]:
        """``many`` says that other holes will be asked for."""
        return self._graph.values(self._totals(start, board, many=many))

    def _totals(self, start: Start, board: tuple[int, ...], *, many: bool) -> tuple[int, ...]:
        key = start.cards, board
        if key in self._solved:
            return self._solved[key]
        if work_of(start, board) > _MAX_WORK_FOR_ADVICE:
            raise self._hands.too_slow()
        if len(board) >= 3:
            return solve_start(start, board)
        if many and not board and self._is_time_to_solve_all():
            deck = self._hands.plan.game.deck
            starts = [start._replace(cards=hole.cards) for hole in hole_classes(deck)]
            totals = solve_starts(starts, threads=1).totals
            self._solved |= {(s.cards, ()): each for s, each in zip(starts, totals, strict=True)}
            return self._solved[key]
        found = solve_start(start, board)
        if len(self._solved) < _KEPT_ANSWERS:
            self._solved[key] = found
        return found

    def _is_time_to_solve_all(self) -> bool:
        """Solving the holes together is quicker only where they share this graph and one table."""
        hands = self._hands
        return len(self._solved) >= _HOLES_BEFORE_SOLVING_ALL and not (
            hands.plan.game.dealer_up or hands.on_holes or hands.hidden or hands.showdown.suited
        )


_advice_at = lru_cache(maxsize=128)(_Advice)
_holes_read = lru_cache(maxsize=1326)(_Hands.read_holes)


def _first_cards(game: HouseGame) -> Counter[tuple[int, ...]]:
    """Each hole with the dealer's face-up cards, up to suits, and how many deals it stands for."""
    weights: Counter[tuple[int, ...]] = Counter()
    for hole in hole_classes(game.deck):
        unseen = [card for card in game.deck if card not in hole.cards]
        for up in combinations(unseen, game.dealer_up):
            cards = sum(in_lowest_suits(hole.cards, up), ()) if up else hole.cards
            weights[cards] += hole.holes
    return weights


def _results(shape: PayoffShape, rank: int, dealer_rank: int) -> tuple[Result, ...]:
    """The results that can come of two bands, each given by its lowest rank.

    For example, a seat with a straight always beats a dealer who has less than a pair.
    """
    if bisect(shape.dealer_bands, rank) > bisect(shape.dealer_bands, dealer_rank):
        return ("win",)
    if bisect(shape.seat.runs, dealer_rank) > bisect(shape.seat.runs, rank):
        return ("loss",)
    return SHOWDOWN_RESULTS


def _band_of(rank: int, bands: Bands) -> int:
    """A band that is known by a suit stays as it is."""
    return bands[bisect(bands, rank) - 1] if rank == rank_in(rank) else rank


def _rule(hand: HandPiles) -> NativeRule:
    return cast("NativeRule", hand.rule)  # only a hand of hole cards may have none


@contextmanager
def _within_memory() -> Iterator[None]:
    try:
        yield
    except NoRoomError:
        raise too_many("1 GB of positions") from None
