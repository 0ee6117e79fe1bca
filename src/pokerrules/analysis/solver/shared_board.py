"""The back end for games in which the seat and the dealer share a board."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from fractions import Fraction
from functools import lru_cache, partial
from itertools import combinations
from math import factorial, prod
from typing import Any

from pokerrules._native.plans import MAX_BOARD, Plan
from pokerrules._native.solver import (
    Guide,
    MergedBoardsError,
    NoRoomError,
    Start,
    check_room,
    solve_start,
    solve_starts,
    work_of,
)
from pokerrules._native.threads import Progress
from pokerrules.analysis.frozen_map import FrozenMap
from pokerrules.analysis.progress import never_back
from pokerrules.analysis.solver.holes import hole_classes, in_lowest_suits
from pokerrules.analysis.solver.plan import MAX_ENDINGS, Solved, too_large
from pokerrules.analysis.solver.planning import GamePlan, Situation, need_bands, too_slow
from pokerrules.analysis.solver.side_hands import Ranks, SideHands, Source
from pokerrules.analysis.solver.stakes import StakedGame
from pokerrules.analysis.solver.strategies import Strategy
from pokerrules.cards.rankings import lowest_ranks
from pokerrules.errors import RulesError
from pokerrules.house.flow import most_play, opening
from pokerrules.house.game import HouseGame
from pokerrules.house.layout import board_size, dealer_size, draw_size, rank_hand
from pokerrules.house.public import PublicRound
from pokerrules.house.round import RoundView
from pokerrules.play.actions import Action
from pokerrules.play.state import public_of

# In the units of work_of, each of which takes a few nanoseconds.
MAX_WORK = 10**12
MAX_WORK_FOR_ADVICE = 10**10
# What the endings of a report may take in memory, and about how much each takes.
_ENDINGS_BYTES = 700 * 10**6
_BYTES_AN_ENDING, _BYTES_A_STAKE = 500, 100
_ENDINGS_SETTLED_AT_ONCE = 50_000  # in about half a second
# Solving every hole at once costs about as much as solving this many one at a time.
_HOLES_BEFORE_SOLVING_ALL = 12

_Amounts = tuple[tuple[str, int], ...]


def check(game: HouseGame) -> None:
    """Refuses a game that this back end cannot solve at any stakes."""
    if game.hole_cards != 2:
        why = f"only games of two hole cards can be solved, and {game.name} deals {game.hole_cards}"
    elif dealer_size(game) != 2:
        why = f"the dealer must have two cards, and {game.name} deals {dealer_size(game)}"
    elif board_size(game) > MAX_BOARD:
        why = f"it may have {MAX_BOARD} cards at most, and {game.name} deals {board_size(game)}"
    elif draw_size(game):
        why = f"a draw cannot be solved, and {game.name} has one"
    else:
        return
    raise RulesError(f"where the dealer shares a board, {why}")


def solve(
    staked: StakedGame, strategy: Strategy, threads: int, progress: Progress | None
) -> Solved:
    solve_with = partial(_solve, staked, strategy, threads, never_back(progress))
    with suppress(MergedBoardsError):
        return solve_with(every_board=False)
    # A rule has read the board's own cards, so it may tell apart boards that were merged.
    if strategy.survey is not None:
        strategy.survey.clear()
    return solve_with(every_board=True)


def _solve(
    staked: StakedGame,
    strategy: Strategy,
    threads: int,
    progress: Progress | None,
    *,
    every_board: bool,
) -> Solved:
    game, hands = staked.game, SideHands(staked.game, staked.stakes)
    hands.check_suits_alike()
    weights = _first_cards(game)
    holes = {cards: hands.read_holes(cards) for cards in weights}
    plans = _plans(staked, strategy, [groups for groups, _ in holes.values()])
    guides = {groups: _guide(game, strategy, plan) for groups, plan in plans.items()}

    def starts(native: Mapping[tuple[Ranks, ...], Plan]) -> list[Start]:
        return [
            Start(native[groups], cards, weights[cards], table, guides[groups], every_board)
            for cards, (groups, table) in holes.items()
        ]

    drafts = starts({groups: plan.draft() for groups, plan in plans.items()})
    if sum(map(work_of, drafts)) > MAX_WORK:
        raise too_slow(hands)
    with _within_memory():
        if sum(plan.ending_count for plan in plans.values()) > _ENDINGS_SETTLED_AT_ONCE:
            check_room(drafts)  # so that a refusal need not wait for the settling
        for plan in plans.values():
            plan.settle()
        settled = starts({groups: plan.plan for groups, plan in plans.items()})
        solution = solve_starts(settled, threads=threads, progress=progress)

    # The solver counts every order of a street's cards, and a report counts them as one deal.
    orders = prod(factorial(street.board) for street in game.streets)
    counted = [
        (ending, count // orders)
        for plan in plans.values()
        for ending, count in plan.counted(solution.deals[plan.plan])
    ]
    preflop = {}
    # With a card face up, a hole's choice also depends on the dealer's cards.
    if not game.dealer_up and opening(game).street not in strategy.given:
        totals = dict(zip(holes, solution.totals, strict=True))
        for hole in hole_classes(game.deck):
            if (plan := plans[holes[hole.cards][0]]).choices:
                preflop[hole.name] = FrozenMap(plan.values(totals[hole.cards]))
    return Solved(counted, preflop)


def _guide(
    game: HouseGame, strategy: Strategy, plan: GamePlan
) -> Callable[[Start, Any], Guide] | None:
    if not plan.asked:
        return None
    from pokerrules.analysis.solver.board_guides import BoardGuide

    return partial(BoardGuide, game, strategy, plan)


def _first_cards(game: HouseGame) -> Counter[tuple[int, ...]]:
    """Each hole with the dealer's face-up cards, up to suits, and how many deals it stands for."""
    weights: Counter[tuple[int, ...]] = Counter()
    for hole in hole_classes(game.deck):
        unseen = [card for card in game.deck if card not in hole.cards]
        for up in combinations(unseen, game.dealer_up):
            cards = sum(in_lowest_suits(hole.cards, up), ()) if up else hole.cards
            weights[cards] += hole.holes
    return weights


def _plans(
    staked: StakedGame, strategy: Strategy, holes: Sequence[tuple[Ranks, ...]]
) -> dict[tuple[Ranks, ...], GamePlan]:
    """A plan for each class of holes that the side bets on hole cards tell apart."""
    game, stakes, _ = staked
    start, splits = Situation(opening(game)), lowest_ranks(game.hand.ranking).values()
    most = min(MAX_ENDINGS, _ENDINGS_BYTES // (_BYTES_AN_ENDING + _BYTES_A_STAKE * len(stakes)))
    plans, endings = {}, 0
    for each in dict.fromkeys(holes):
        plans[each] = GamePlan(staked, start, each, splits=splits, strategy=strategy)
        endings += plans[each].ending_count
        if endings > most:
            raise too_large(f"{most:,} endings")
    return plans


@contextmanager
def _within_memory() -> Iterator[None]:
    try:
        yield
    except NoRoomError:
        raise too_large("1 GB of positions") from None


def choice_values(
    view: RoundView, staked: StakedGame, *, many: bool, dead: tuple[int, ...] = ()
) -> dict[Action, Fraction]:
    """The value of each choice, the best first. ``many`` says that more views will follow."""
    game, seat = view.game, view.seat
    public: PublicRound = public_of(view)
    assert seat is not None
    position, funds = public.positions[seat], public.funds(seat)
    hands = _side_hands(game, tuple(staked.stakes))
    rank = None
    if len(bands := need_bands(game, position.street)) > 1:
        rank = max(each for each in bands if each <= rank_hand(game.hand, view.hole, view.board))
    hole, up, board = view.hole, view.dealer[: game.dealer_up], view.board
    situation = Situation(position, len(board), hands.read_so_far(hole, board), rank)
    if funds is not None:
        funds = min(funds, most_play(game))

    piles: Sequence[tuple[int, ...]] = hole, up, dead, board
    if len(board) < 3 and not hands.name_suits:
        piles = in_lowest_suits(*piles)
    cards = piles[0] + piles[1] + piles[2]
    groups, table = _read_holes(hands, cards)
    amounts = tuple(staked.stakes.items()), tuple(staked.meters.items())
    decision = _decision(hands, *amounts, situation, groups, funds, len(dead))
    start = Start(decision.plan.plan, cards, hole_groups=table)
    with _within_memory():
        return decision.plan.values(decision.totals(start, piles[3], many=many))


class _Decision:
    """One decision of a game at some stakes, for any cards that its side bets read alike."""

    def __init__(
        self,
        hands: SideHands,
        stakes: _Amounts,
        meters: _Amounts,
        at: Situation,
        holes: tuple[Ranks, ...],
        funds: int | None,
        dead: int,
    ) -> None:
        self._hands, staked = hands, StakedGame(hands.game, dict(stakes), dict(meters))
        self.plan = GamePlan(staked, at, holes, funds=funds, dead=dead)
        self.plan.settle()
        # Before the flop a solve is slow, and there are few distinct cases, so answers are kept.
        self._solved: dict[tuple[tuple[int, ...], tuple[int, ...]], tuple[int, ...]] = {}

    def totals(self, start: Start, board: tuple[int, ...], *, many: bool) -> tuple[int, ...]:
        """The solver's total for each choice. ``many`` says that other holes will be asked for."""
        key = start.cards, board
        if key in self._solved:
            return self._solved[key]
        if work_of(start, board) > MAX_WORK_FOR_ADVICE:
            raise too_slow(self._hands)
        if len(board) >= 3:
            return solve_start(start, board)
        if many and not board and self._is_time_to_solve_all():
            deck = self._hands.game.deck
            starts = [start._replace(cards=hole.cards) for hole in hole_classes(deck)]
            totals = solve_starts(starts, threads=1).totals
            self._solved |= {(s.cards, ()): each for s, each in zip(starts, totals, strict=True)}
        else:
            self._solved[key] = solve_start(start, board)
        return self._solved[key]

    def _is_time_to_solve_all(self) -> bool:
        """Solving the holes together is quicker only where they share this plan and one table."""
        return (
            len(self._solved) >= _HOLES_BEFORE_SOLVING_ALL
            and not self._hands.game.dealer_up
            and not self._hands.of(Source.HOLES)
            and not self._hands.of(Source.HIDDEN)
        )


# A whole game is slow to hash, so only _side_hands takes one. The others take what it returns.
_decision = lru_cache(maxsize=128)(_Decision)
_side_hands = lru_cache(maxsize=128)(SideHands)
_read_holes = lru_cache(maxsize=1326)(SideHands.read_holes)
