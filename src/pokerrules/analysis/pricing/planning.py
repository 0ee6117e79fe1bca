"""Turns a house game into a plan for the C solver. Every payoff comes from ``settle``.

A plan is a graph with a node for each situation: a choice, a card to deal, a side bet to read, or
the end of the round. The solver knows no rules, and only weighs the plan's payoffs by the cards.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import accumulate, product
from typing import NamedTuple

from pokerrules._native.plans import RESULT_COUNT, Kind, Layout, Node, Plan
from pokerrules.analysis.pricing.endings import (
    MAX_ENDINGS,
    MAX_NODES,
    Ending,
    in_steps,
    too_large,
)
from pokerrules.core.actions import CHECK, FOLD, Action
from pokerrules.core.checks import wrong_type
from pokerrules.core.decks import rank_mask
from pokerrules.core.errors import RulesError
from pokerrules.core.hand_rules import HandRule
from pokerrules.house.felt import (
    all_wagers,
    board_at,
    board_size,
    bonuses,
    dealer_size,
    meter_names,
)
from pokerrules.house.flow import Position, after, menu
from pokerrules.house.game import HouseGame
from pokerrules.house.paytables import Paytable
from pokerrules.house.readings import cuts, qualifying_rank
from pokerrules.house.settlement import Outcome, cards_count_after_fold, settle
from pokerrules.house.stakes import on_the_felt
from pokerrules.house.streets import bet_size
from pokerrules.house.wagers import Result, SideBet

_SHOWDOWNS: tuple[Result, ...] = ("win", "tie", "loss")  # in the solver's order


class Situation(NamedTuple):
    """All that a seat's future depends on, other than its cards."""

    position: Position
    board_size: int = 0
    # Each side bet that was decided before the last street, and the lowest rank of the line it met.
    readings: tuple[tuple[str, int], ...] = ()


def check_solvable(game: HouseGame) -> None:
    if not isinstance(game, HouseGame):
        raise wrong_type("the game", "a HouseGame", game)
    if game.hole_cards != 2:
        raise RulesError(
            f"only games of two hole cards can be solved, and {game.name} deals {game.hole_cards}"
        )
    beyond = {
        "another hand rule": game.hand != HandRule(),
        "a dealer without two cards": dealer_size(game) != 2,
        "a dealer's card face up": game.dealer_up,
        "a bonus": bonuses(game),
        "a jackpot": meter_names(game),
        "a draw, or a choice that needs a hand": any(s.draw or s.needs for s in game.streets),
        "a side bet that is uncapped, or reads more than the seat's hand": any(
            not isinstance(bet.paytable, Paytable)
            or (bet.reads, bet.hand, bet.extra_cards, bet.capped) != ("hand", None, 0, True)
            for bet in game.side_bets
        ),
    }
    for feature, is_present in beyond.items():
        if is_present:
            raise RulesError(f"{game.name} cannot be solved, since it has {feature}")


def rank_bands(game: HouseGame, stakes: Mapping[str, int]) -> list[int]:
    """The lowest rank of each band, in order.

    A band is a run of hand ranks that the staked wagers and the play wager all pay alike.
    """
    wagers = (w for name, w in all_wagers(game).items() if name in stakes or w is game.play)
    return sorted({1, *(rank for wager in wagers for rank in cuts(game, wager))})


def line_rank(game: HouseGame, bet: SideBet, rank: int) -> int:
    """The lowest rank that meets the same line of a paytable as ``rank`` does."""
    return max(lowest for lowest in cuts(game, bet) if lowest <= rank)


def early_side_bets(game: HouseGame, stakes: Mapping[str, int]) -> dict[SideBet, int]:
    """The staked side bets that are decided before the board is full, and its size by then."""
    sizes = {bet: board_at(game, bet.street) for bet in game.side_bets if bet.name in stakes}
    return {bet: size for bet, size in sizes.items() if size < board_size(game)}


class GamePlan:
    """A game from one situation on, for a seat that can pay ``funds`` Antes of bets in all.

    Each rank in ``cuts`` starts a new band, even if the hands below it pay the same. A report
    passes the lowest rank of each category, so that its return table can list them apart.
    """

    def __init__(
        self,
        game: HouseGame,
        stakes: Mapping[str, int],
        start: Situation,
        *,
        funds: int | None = None,
        cuts: Iterable[int] = (),
    ) -> None:
        self._game, self._stakes, self._funds = game, stakes, funds
        self._ante = stakes[game.wagers[0].name]
        self._sizes = list(accumulate(street.board for street in game.streets))
        self._early = early_side_bets(game, stakes)
        self._bands = sorted({*rank_bands(game, stakes), *cuts})
        self._nodes: list[Node] = []
        self._places: dict[Situation, int] = {}
        self._last_situations: list[tuple[Situation, Kind]] = []

        self._place(start)
        self._check_size()
        #: The choices at the start, in the order of the solver's totals; empty if cards come first.
        self.choices = self._menu(start) if self._nodes[-1].kind == Kind.CHOICE else ()
        #: Every way for the round to end, in the order of the solver's counts of deals.
        self.endings = [end for last in self._last_situations for end in self._endings(*last)]

        payoffs, step = in_steps(self.endings)
        layout = Layout(rank_mask(game.deck), board_size(game))
        qualifier = qualifying_rank(game)
        self.plan = Plan(layout, self._nodes, payoffs, self._bands, qualifier)
        # What 1 in the solver's totals adds to an expected net, in Antes.
        self._antes = Fraction(step, self._ante * layout.endings(start.board_size))

    def values(self, totals: tuple[int, ...]) -> dict[Action, Fraction]:
        """Each choice's expected net in Antes, the best first."""
        ranked = sorted(zip(self.choices, totals, strict=False), key=lambda pair: -pair[1])
        return {choice: total * self._antes for choice, total in ranked}

    def _menu(self, situation: Situation) -> tuple[Action, ...]:
        """Smaller bets first, and check before fold. The solver takes the first of equals."""
        choices = menu(self._game, situation.position, self._funds)
        return tuple(sorted(choices, key=lambda choice: (bet_size(choice), choice != CHECK)))

    def _after(self, situation: Situation, choice: Action) -> Situation:
        readings = situation.readings
        if choice == FOLD:  # forgetting the forfeited bets lets more situations share a node
            kept = {bet.name for bet in self._early if bet.survives_fold}
            readings = tuple(reading for reading in readings if reading[0] in kept)
        position = after(self._game, situation.position, choice)
        return Situation(position, situation.board_size, readings)

    def _place(self, situation: Situation) -> int:
        """The number of a situation's node, which is added after its children if it is new."""
        if situation in self._places:
            return self._places[situation]
        street, size = situation.position.street, situation.board_size
        if street < len(self._sizes) and self._sizes[street] == size:
            following = [self._after(situation, choice) for choice in self._menu(situation)]
            node = Node(Kind.CHOICE, size, tuple(map(self._place, following)))
        elif situation.position.folded and not self._cards_still_count(situation):
            node = Node(Kind.FIXED, size)
        elif size == self._sizes[-1]:
            node = Node(Kind.SHOWDOWN, size)
        else:
            node = Node(Kind.DEAL, size, (self._read(situation._replace(board_size=size + 1)),))
        if not node.children:
            self._last_situations.append((situation, node.kind))
        self._places[situation] = self._add(node)
        return self._places[situation]

    def _read(self, situation: Situation) -> int:
        """The node for a board that has just grown, which may decide some side bets."""
        due = [
            bet
            for bet, size in self._early.items()
            if size == situation.board_size and (bet.survives_fold or not situation.position.folded)
        ]
        if not due:
            return self._place(situation)
        # A hand never gets worse, so the bands below an earlier reading need no nodes of their own.
        floor = max((rank for _, rank in situation.readings), default=1)
        children = []
        for band in self._bands:
            new = tuple((bet.name, line_rank(self._game, bet, max(band, floor))) for bet in due)
            children.append(self._place(situation._replace(readings=situation.readings + new)))
        return self._add(Node(Kind.READING, situation.board_size, tuple(children)))

    def _add(self, node: Node) -> int:
        if len(self._nodes) == MAX_NODES:
            raise too_large(f"{MAX_NODES:,} positions")
        self._nodes.append(node)
        return len(self._nodes) - 1

    def _check_size(self) -> None:
        showdowns = sum(kind == Kind.SHOWDOWN for _, kind in self._last_situations)
        if showdowns * len(self._bands) * RESULT_COUNT > MAX_ENDINGS:
            raise too_large(f"{MAX_ENDINGS:,} endings")

    def _cards_still_count(self, folded: Situation) -> bool:
        stakes = on_the_felt(self._game, self._stakes, folded.position.play)
        unsettled = stakes.keys() - dict(folded.readings)
        return cards_count_after_fold(self._game, unsettled)

    def _endings(self, situation: Situation, kind: Kind) -> Iterator[Ending]:
        stakes = on_the_felt(self._game, self._stakes, situation.position.play)
        side_bets = [bet.name for bet in self._game.side_bets if bet.name in stakes]

        def ending(result: Result, qualifies: bool, rank: int) -> Ending:
            side_ranks = dict.fromkeys(side_bets, rank)
            side_ranks.update(situation.readings)
            outcome = Outcome(result, qualifies, rank, side_ranks)
            return Ending(situation.position.play, outcome, settle(self._game, stakes, outcome))

        if kind == Kind.FIXED:
            yield ending("fold", False, self._bands[0])
            return
        for rank, qualifies in product(self._bands, (False, True)):
            if situation.position.folded:
                yield from [ending("fold", qualifies, rank)] * len(_SHOWDOWNS)
            else:
                yield from (ending(result, qualifies, rank) for result in _SHOWDOWNS)
