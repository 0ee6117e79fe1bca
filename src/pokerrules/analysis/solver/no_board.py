"""The back end for games in which the seat shares no board with a dealer."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from functools import cache, lru_cache
from typing import cast

from pokerrules._native.threads import Progress, map_chunks
from pokerrules._native.walker import Guide, Walker
from pokerrules._native.walks import Kind
from pokerrules.analysis.frozen_map import FrozenMap
from pokerrules.analysis.progress import phases
from pokerrules.analysis.solver.effort import walker_for_all, walker_for_some
from pokerrules.analysis.solver.holes import hole_classes, in_lowest_suits
from pokerrules.analysis.solver.lots import FIRST_STREET, HOLE, Lots
from pokerrules.analysis.solver.plan import Solved, in_steps
from pokerrules.analysis.solver.stakes import StakedGame
from pokerrules.analysis.solver.strategies import Strategy
from pokerrules.analysis.solver.walk_planning import Situation, WalkPlan
from pokerrules.house.dealing import holes_held
from pokerrules.house.flow import most_play, opening
from pokerrules.house.layout import draw_size
from pokerrules.house.public import PublicRound
from pokerrules.house.round import RoundView
from pokerrules.play.actions import Action, Discard, DiscardMenu
from pokerrules.play.state import own_events_of, public_of

_MANY = 10_000  # about how many decisions a policy is asked for


def solve(
    staked: StakedGame, strategy: Strategy, threads: int, progress: Progress | None
) -> Solved:
    game = staked.game
    start = Situation(opening(game), 0, Lots(game).owed(HOLE + 1), len(game.deck) - game.hole_cards)
    plan = WalkPlan(staked, start, strategy=strategy)
    solver = _Solver(plan, walker_for_all(game.name, plan.walk, game.hole_cards), staked.ante)
    guide = None
    if plan.asked:
        from pokerrules.analysis.solver.walk_guides import WalkGuide

        guide = WalkGuide(game, strategy, plan, solver.step)
    is_free = start.position.street not in strategy.given and strategy.survey is None
    has_chart = game.hole_cards == 2 and is_free and solver.starts_with_a_choice()
    steps = phases(progress, 1 + has_chart)
    deals = solver.walker.follow(
        game.hole_cards, threads=threads, progress=next(steps), guide=guide
    )
    holes = hole_classes(game.deck) if has_chart else []
    chart = map_chunks(
        lambda hole: (hole.name, FrozenMap(solver.values([hole.cards], hole.cards, guide=guide))),
        holes,
        threads=threads,
        progress=next(steps, None),
    )
    counted = [pair for pair in zip(solver.endings, deals, strict=True) if pair[1]]
    return Solved(counted, dict(chart))


def choice_values(
    view: RoundView, staked: StakedGame, *, many: bool, dead: tuple[int, ...] = ()
) -> dict[Action, Fraction]:
    """The value of each choice, the best first. ``many`` says that more views will follow."""
    game, seat = view.game, cast("int", view.seat)
    public: PublicRound = public_of(view)
    position, funds = public.positions[seat], public.funds(seat)
    holes, lots = holes_held(own_events_of(view)), Lots(game)
    cards = lots.lay_out(holes, view.dealer, view.board)
    unseen = len(game.deck) - len(set().union(*cards)) - len(dead)
    owed = lots.owed(FIRST_STREET + position.street + 1)
    if funds is not None:
        funds = min(funds, most_play(game))
    situation = Situation(position, len(holes) - 1, owed, unseen)
    solver = _solver_at(staked, situation, funds, _MANY if many else 1)
    if game.hole_cards == 2 and not (view.board or view.dealer or dead or draw_size(game)):
        return dict(solver.values_of_two(in_lowest_suits(view.hole, ())[0]))
    return solver.values(cards, view.hole, dead)


class _Solver:
    """A plan with its payoffs, for any cards."""

    def __init__(self, plan: WalkPlan, walker: Walker, ante: int) -> None:
        self._plan, self.walker, self.endings = plan, walker, plan.endings()
        payoffs, step = in_steps([ending.net for ending in self.endings])
        walker.pay(payoffs)
        self.step = Fraction(step, ante)  # in Antes
        # On two cards alone a solve is slow, and there are few distinct cases, so answers are kept.
        self.values_of_two = cache(lambda hole: self.values([hole], hole))

    def starts_with_a_choice(self) -> bool:
        steps = self._plan.walk.steps
        first = steps[steps[-1].following[0]] if steps[-1].kind == Kind.READ else steps[-1]
        return first.kind == Kind.CHOICE

    def values(
        self,
        lots: Sequence[Sequence[int]],
        hole: Sequence[int],
        dead: Sequence[int] = (),
        guide: Guide | None = None,
    ) -> dict[Action, Fraction]:
        """Each first choice's expected net in Antes, the best first."""
        walk, weighed = self._plan.walk, self.walker.weigh(lots, dead, guide)
        if weighed.step in self._plan.choices:
            numbers = {each: n for n, each in enumerate(self._plan.choices[weighed.step])}
        else:
            numbers = _discards(hole, len(walk.steps[weighed.step].following) - 1)
        totals = {choice: weighed.total(number) for choice, number in numbers.items()}
        antes = self.step / walk.ways[weighed.step]
        return {each: totals[each] * antes for each in sorted(totals, key=lambda c: -totals[c])}


@lru_cache(maxsize=128)
def _solver_at(staked: StakedGame, start: Situation, funds: int | None, starts: int) -> _Solver:
    plan = WalkPlan(staked, start, funds)
    return _Solver(plan, walker_for_some("this decision", plan.walk, starts), staked.ante)


def _discards(hole: Sequence[int], most: int) -> dict[Action, int]:
    """Each discard, and the walker's number for it. The fewest and then lowest cards come first."""
    bits = [1 << sorted(hole).index(card) for card in hole]
    discards = cast("tuple[Discard, ...]", DiscardMenu(len(hole), 0, most).actions())
    numbers = [(each, sum(bits[place] for place in each.places)) for each in discards]
    return dict(sorted(numbers, key=lambda pair: (len(pair[0].places), pair[1])))
