"""The general solver, which walks through a plan with one deal of the cards at a time.

A walk first follows the seat's decisions, and deals only the cards that the seat sees before each.
Then it reads each hand that the settlement depends on. The cards that the last of those hands lacks
are counted all at once, and not dealt.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache, lru_cache, partial
from itertools import product
from math import comb
from typing import TYPE_CHECKING, NamedTuple, cast

from pokerrules._native.rankings import deck_size
from pokerrules._native.threads import Progress, map_chunks
from pokerrules._native.walk import (
    NONE,
    Kind,
    Reader,
    Step,
    Walk,
    Walker,
    WalkPlayer,
    about_classes,
)
from pokerrules.analysis.frozen_map import FrozenMap
from pokerrules.analysis.progress import phases
from pokerrules.analysis.solver.holes import (
    grid_bands,
    has_starting_hands,
    hole_classes,
    in_lowest_suits,
)
from pokerrules.analysis.solver.plan import (
    FIRST_STREET,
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
from pokerrules.cards.decks import rank_mask
from pokerrules.errors import LimitError
from pokerrules.house.betting import Position, opening
from pokerrules.house.engine import holes_held
from pokerrules.house.game import draw_size, sizes_read
from pokerrules.house.round import RoundView
from pokerrules.play.actions import Action, Discard, DiscardMenu
from pokerrules.play.state import own_events_of

if TYPE_CHECKING:  # it loads NumPy, which best play does not need
    from pokerrules.analysis.solver.decisions import Player
    from pokerrules.analysis.solver.suits import SuitedHand

# Work is counted in hands ranked, of which one thread does a few hundred million a second.
_MAX_WORK = 10**11
_MAX_WORK_BY_TABLES = 10**10  # with wild cards, an order or listed suits, each hand takes longer
_MAX_WORK_FOR_A_HOLE = 2 * 10**9  # Ctrl-C cannot stop a walk within one hole
_MAX_HOLES = 7 * 10**6  # up to suits; the standard deck has 6,009,159 of seven cards
_MAX_DEALS = 2**63 - 1
_MANY = 10_000  # about how many decisions a policy is asked for


class WalkSolver:
    """Solves any plan that is small enough."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan

    def solve(self, player: Player | None, threads: int, progress: Progress | None) -> Solved:
        """Walks from every hole, up to suits."""
        plan, game = self._plan, self._plan.game
        unseen = len(game.deck) - game.hole_cards
        graph = _WalkGraph(
            plan, _Point(Situation(opening(game)), plan.piles.owed(HOLE + 1), unseen)
        )
        paid = _PaidWalk(
            graph, walker_for_all(game.name, graph.walk, game.hole_cards, plan.repeats)
        )
        asking = None
        if player is not None and player.watches(graph):
            asking = player.for_walk(graph, graph.walk)
        has_chart = plan.has_chart and graph.starts_with_a_choice()
        stages = phases(progress, 1 + has_chart)
        deals = paid.walker.follow(
            game.hole_cards, threads=threads, progress=next(stages), player=asking
        )
        chart = map_chunks(
            lambda hole: (hole.name, FrozenMap(paid.values([hole.cards], hole.cards, (), asking))),
            hole_classes(game.deck) if has_chart else [],
            threads=threads,
            progress=next(stages, None),
        )
        counted = [pair for pair in zip(paid.settled, deals, strict=True) if pair[1]]
        return Solved(counted, dict(chart))

    def choice_values(
        self, view: RoundView, position: Position, dead: tuple[int, ...], *, many: bool
    ) -> dict[Action, Fraction]:
        """Walks from the cards that a seat can see."""
        game, piles = self._plan.game, self._plan.piles
        holes = holes_held(own_events_of(view))
        cards = piles.lay_out(holes, view.dealer, view.board)
        unseen = len(game.deck) - len(set().union(*cards)) - len(dead)
        owed = piles.owed(FIRST_STREET + position.street + 1)
        start = _Point(Situation(position, len(holes) - 1), owed, unseen)
        paid = _walk_from(self._plan, start, _MANY if many else 1)
        is_first = has_starting_hands(game) and not (view.board or view.dealer or dead)
        if is_first and not (draw_size(game) or self._plan.showdown(start.situation).suited):
            return dict(paid.values_of_two(in_lowest_suits(view.hole, ())[0]))
        return paid.values(cards, view.hole, dead)


def walker_for_all(what: str, walk: Walk, hole_size: int, repeats: int = 1) -> Walker:
    """A walker that can follow every hole. One that would take too long is refused."""
    holes = about_classes(walk.deck, hole_size)
    if holes > _MAX_HOLES:
        raise _too_large(what, f"it has about {holes:.0e} different holes", _MAX_HOLES)
    walker = walker_for_some(what, walk, holes)
    by_tables = any(each.listed or (each.rule and each.rule.table) for each in walk.readers)
    most = _MAX_WORK_BY_TABLES if by_tables else _MAX_WORK
    if (work := walker.work * holes * repeats) > most:
        raise _too_large(what, f"it would rank about {work:.1e} hands", most)
    _check_deals(what, comb(deck_size(walk.deck), hole_size) * walk.ways[-1])
    return walker


def walker_for_some(what: str, walk: Walk, starts: int) -> Walker:
    """A walker that is likely to be started about so many times."""
    walker = Walker(walk, starts)
    if walker.work > _MAX_WORK_FOR_A_HOLE:
        reason = f"it would rank about {walker.work:.0e} hands for each hole"
        raise _too_large(what, reason, _MAX_WORK_FOR_A_HOLE)
    _check_deals(what, walk.ways[-1])
    return walker


class _Point(NamedTuple):
    """A situation, and how far the cards have been dealt and read."""

    situation: Situation
    owed: tuple[int, ...]  # how many cards each pile lacks
    unseen: int  # how many cards are left to deal from
    read: Ranks = ()

    def lacking(self, piles: tuple[int, ...]) -> list[int]:
        return [pile for pile in piles if self.owed[pile]]

    def owing(self, pile: int, cards: int) -> _Point:
        return self._replace(owed=(*self.owed[:pile], cards, *self.owed[pile + 1 :]))


class _WalkGraph(Graph[Step]):
    """Lays a plan out as the walker's steps, from one point on."""

    def __init__(self, plan: Plan, start: _Point) -> None:
        super().__init__(plan)
        self._numbers: dict[_Point, int] = {}
        self._readers: dict[tuple[HandPiles, Bands, SuitedHand | None], int] = {}
        self._ends: list[_Point] = []  # of the steps that pay
        self._place(start)
        readers = [self._new_reader(*key) for key in self._readers]
        self.walk = Walk(rank_mask(plan.game.deck), self.nodes, readers)
        if sum(map(self.walk.payoff_count, self.nodes)) > MAX_OUTCOMES:
            raise too_many(f"{MAX_OUTCOMES:,} outcomes")

    def starts_with_a_choice(self) -> bool:
        root = self.nodes[-1]
        first = self.nodes[root.following[0]] if root.kind == Kind.READ else root
        return first.kind == Kind.CHOICE

    def settle(self) -> Iterator[SettledRound]:
        """Every way for the round to end, in the order of the walk's payoffs."""
        for situation, _, _, read in self._ends:
            showdown = self.plan.showdown(situation)
            if (last := _last_hand(showdown)) is None:
                yield self.plan.settle(situation, dict(read), None)
                continue
            results = SHOWDOWN_RESULTS if _is_compared(showdown) else [None]
            for rank, result in product(showdown.bands[last], results):
                yield self.plan.settle(situation, {**dict(read), last: rank}, result)

    def _place(self, point: _Point) -> int:
        """The number of a point's step, which is added after those that follow if it is new."""
        if point not in self._numbers:
            is_over = self.plan.is_over(point.situation)
            self._numbers[point] = self._show_down(point) if is_over else self._decide(point)
        return self._numbers[point]

    def _decide(self, point: _Point) -> int:
        street = point.situation.position.street
        if due := point.lacking(tuple(range(FIRST_STREET + street + 1))):
            return self._deal(point, due[0])
        if most := self.plan.game.streets[street].draw:
            return self._draw(point, most)
        if (needed := self.plan.hand_needed(point.situation)) is None:
            return self._choose(point, None)
        hand, bands = needed
        following = tuple(self._choose(point, rank) for rank in bands)
        return self.add(Step(Kind.READ, following, self._reader(hand, bands)))

    def _deal(self, point: _Point, pile: int) -> int:
        cards, unseen = point.owed[pile], point.unseen
        following = (self._place(point.owing(pile, 0)._replace(unseen=unseen - cards)),)
        mark = pile, point.situation.draws, point.owed, unseen, point.read
        step = Step(Kind.DEAL, following, pile=pile, cards=cards, unseen=unseen, mark=mark)
        return self.add(step)

    def _choose(self, point: _Point, rank: int | None) -> int:
        choices = self.plan.choices(point.situation, rank)
        following = tuple(self._place(point._replace(situation=each)) for each in choices.values())
        return self.add(Step(Kind.CHOICE, following), Decision(point.situation, tuple(choices)))

    def _draw(self, point: _Point, most: int) -> int:
        situation, size = point.situation, self.plan.game.hole_cards
        old, new = self.plan.piles.holes[situation.draws : situation.draws + 2]
        drawn = point._replace(situation=self.plan.after_draw(situation))
        following = tuple(self._place(drawn.owing(new, cards)) for cards in range(most + 1))
        step = Step(Kind.DISCARD, following, pile=new, cards=size, source=old)
        return self.add(step, Decision(situation, ()))

    def _show_down(self, point: _Point) -> int:
        """Reads the next hand that is complete, or else deals the next cards that one lacks."""
        showdown = self.plan.showdown(point.situation)
        last, read = _last_hand(showdown), dict(point.read)
        unread = [hand for hand in showdown.bands if hand is not last and hand not in read]
        lacking = {hand: point.lacking(hand.hole + hand.board) for hand in unread}
        for hand in unread:
            if not lacking[hand]:
                bands = showdown.bands[hand]
                following = tuple(
                    self._place(point._replace(read=(*point.read, (hand, rank)))) for rank in bands
                )
                return self.add(Step(Kind.READ, following, self._reader_at(showdown, hand)))
        if unread:
            return self._deal(point, min(min(piles) for piles in lacking.values()))
        if last is not None:
            return self._finish(point, showdown, last)
        self._ends.append(point)
        return self.add(Step(Kind.PAY))

    def _finish(self, point: _Point, showdown: Showdown, last: HandPiles) -> int:
        hole, board = point.lacking(last.hole), point.lacking(last.board)
        if hole and board and last.rule is not None and last.rule.from_hole:
            return self._deal(point, hole[0])  # the count adds cards to only one side
        seat = NONE
        if _is_compared(showdown):
            seat = self._reader_at(showdown, showdown.seat)
        self._ends.append(point)
        step = Step(
            Kind.FINISH,
            reader=self._reader_at(showdown, last),
            pile=(*hole, *board, *last.hole)[0],
            cards=sum(point.owed[pile] for pile in hole + board),
            source=seat,
            unseen=point.unseen,
        )
        return self.add(step)

    def _reader_at(self, showdown: Showdown, hand: HandPiles) -> int:
        return self._reader(hand, showdown.bands[hand], showdown.suited.get(hand))

    def _reader(self, hand: HandPiles, bands: Bands, suited: SuitedHand | None = None) -> int:
        return self._readers.setdefault((hand, bands, suited), len(self._readers))

    def _new_reader(self, hand: HandPiles, bands: Bands, suited: SuitedHand | None) -> Reader:
        cards = hand.rule, hand.hole, hand.board, sizes_read(self.plan.game, hand.reading)
        if hand.hole_table is not None:
            return Reader(*cards, grid_bands(hand.hole_table))
        if suited is None:
            return Reader(*cards, bands)
        by_rank = (0,) if hand.rule is None else suited.by_rank
        listed = partial(suited.listed, self.plan.exchange)
        return Reader(*cards, by_rank, listed, len(bands) - len(by_rank))


class _PaidWalk:
    """A walker that has been given its payoffs, and so is ready for any cards."""

    def __init__(self, graph: _WalkGraph, walker: Walker) -> None:
        self._graph, self.walker, self.settled = graph, walker, list(graph.settle())
        payoffs, graph.worth = graph.plan.as_payoffs([each.net for each in self.settled])
        walker.pay(payoffs)
        # On two cards alone a solve is slow, and there are few distinct cases, so answers are kept.
        self.values_of_two = cache(lambda hole: self.values([hole], hole))

    def values(
        self,
        piles: Sequence[Sequence[int]],
        hole: Sequence[int],
        dead: Sequence[int] = (),
        player: WalkPlayer | None = None,
    ) -> dict[Action, Fraction]:
        """Each first choice's expected net in Antes, the best first."""
        walk, weighed = self._graph.walk, self.walker.weigh(piles, dead, player)
        numbers: Mapping[Action, int]
        if choices := self._graph.decisions[weighed.step].choices:
            numbers = {choice: number for number, choice in enumerate(choices)}
        else:
            order = tuple(map(sorted(hole).index, hole))
            numbers = _discards(order, len(walk.steps[weighed.step].following) - 1)
        totals = {choice: weighed.total(number) for choice, number in numbers.items()}
        return best_first(totals, self._graph.worth / walk.ways[weighed.step])


@lru_cache(maxsize=128)
def _walk_from(plan: Plan, start: _Point, starts: int) -> _PaidWalk:
    graph = _WalkGraph(plan, start)
    return _PaidWalk(graph, walker_for_some("this decision", graph.walk, starts))


def _last_hand(showdown: Showdown) -> HandPiles | None:
    """The hand whose missing cards are counted: the dealer's if it matters, or else the seat's."""
    return next((hand for hand in (showdown.dealer, showdown.seat) if hand in showdown.bands), None)


def _is_compared(showdown: Showdown) -> bool:
    return showdown.seat in showdown.bands and showdown.dealer in showdown.bands


@lru_cache(maxsize=120)  # every order of five cards
def _discards(order: tuple[int, ...], most: int) -> Mapping[Action, int]:
    """Each discard, and the walker's number for it. The fewest and then lowest cards come first.

    ``order`` has each hole card's place, counting from the lowest card.
    """
    bits = [1 << place for place in order]
    discards = cast("tuple[Discard, ...]", DiscardMenu(len(order), 0, most).actions())
    numbers = [(each, sum(bits[place] for place in each.places)) for each in discards]
    return dict(sorted(numbers, key=lambda pair: (len(pair[0].places), pair[1])))


def _check_deals(what: str, deals: int) -> None:
    if deals > _MAX_DEALS:
        raise _too_large(what, f"it has {deals:.0e} equally likely deals", _MAX_DEALS)


def _too_large(what: str, reason: str, limit: int) -> LimitError:
    return LimitError(
        f"{what} is too large to solve exactly: {reason}, and the limit is {limit:.0e}; "
        "use a smaller deck, or fewer cards that are dealt, drawn or seen"
    )
