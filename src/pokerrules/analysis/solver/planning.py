"""Turns a game with a shared board into a plan for the solver. Every payoff comes from ``settle``.

A plan is a graph with a node for each situation: a choice, a card to deal, a hand to read, or the
end of the round. The solver knows no rules, and only weighs the plan's payoffs by the cards.
"""

from __future__ import annotations

from bisect import bisect
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate, product
from typing import NamedTuple

from pokerrules._native.plans import (
    MAX_DEALER_BANDS,
    MAX_HIDDEN_DEALS,
    HiddenReader,
    Kind,
    Layout,
    Node,
    Plan,
    Reader,
    Showdown,
)
from pokerrules.analysis.solver.plan import (
    MAX_ENDINGS,
    MAX_NODES,
    SHOWDOWNS,
    Settled,
    in_steps,
    too_large,
)
from pokerrules.analysis.solver.side_hands import Ranks, SideHands, Source
from pokerrules.analysis.solver.stakes import StakedGame
from pokerrules.analysis.solver.strategies import BEST, Asked, Bets, Strategy
from pokerrules.cards.decks import rank_mask
from pokerrules.cards.hand_rules import native_rule
from pokerrules.errors import LimitError
from pokerrules.house.flow import Position, after, menu, needs_at
from pokerrules.house.game import HouseGame
from pokerrules.house.layout import cuts, qualifying_rank
from pokerrules.house.settlement import Outcome, cards_count_after_fold, settle
from pokerrules.house.stakes import on_the_felt
from pokerrules.house.wagers import Result
from pokerrules.play.actions import FOLD, Action


class Situation(NamedTuple):
    """All that a seat's future depends on, other than its cards."""

    position: Position
    board_size: int = 0
    readings: Ranks = ()  # the side hands that nodes have read so far
    rank: int | None = None  # at a choice that needs a hand: the seat's band, once it is read
    bets: Bets = ()


def need_bands(game: HouseGame, street: int) -> tuple[int, ...]:
    """The lowest rank of each run of hands that are offered the same choices on a street."""
    return _bands(needs_at(game, street).values())


def _bands(*ranks: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted({1}.union(*ranks)))


class GamePlan:
    """A game from one situation on, for a seat that can pay ``funds`` Antes of bets in all.

    ``holes`` is what :meth:`SideHands.read_holes` found for the holes that the plan is for. Each
    rank in ``splits`` starts a new band, even if the hands below it pay the same. A report passes
    the lowest rank of each category, so that its return table can list them apart.

    Making one only lays out the nodes, so that its size is known before :meth:`settle` is called.
    """

    plan: Plan

    def __init__(
        self,
        staked: StakedGame,
        start: Situation,
        holes: Sequence[Ranks],
        *,
        funds: int | None = None,
        splits: Iterable[int] = (),
        strategy: Strategy = BEST,
        dead: int = 0,
    ) -> None:
        self._game, self._stakes, self._meters = game, stakes, _ = staked
        self._ante, self._strategy, self._funds = staked.ante, strategy, funds
        self._main = [*game.wagers, *([game.play] if game.play else [])]
        self._sizes = list(accumulate(street.board for street in game.streets))
        self._hands, self._holes = SideHands(game, stakes), holes
        self._to_read = self._hands.of(Source.READING)
        self._layout = Layout(rank_mask(game.deck), self._sizes[-1], game.dealer_up, dead)
        self._showdown = self._describe_showdown(splits)
        self._nodes: list[Node] = []
        self._places: dict[Situation, int] = {}
        self._last_situations: list[tuple[Situation, Kind]] = []
        #: The nodes whose decisions the strategy needs.
        self.asked: dict[int, Asked] = {}

        self._place(start)
        #: The choices at the start, in the order of the solver's totals; empty if cards come first.
        self.choices = self._menu(start) if self._nodes[-1].kind == Kind.CHOICE else ()
        self.ending_count = sum(
            self._showdown.size if kind == Kind.SHOWDOWN else 1 for _, kind in self._last_situations
        )
        self._check_size()

    def draft(self) -> Plan:
        """The plan with no payoffs yet, which is enough to measure the work and the memory."""
        return Plan(self._layout, self._nodes, [0] * self.ending_count, self._showdown)

    def settle(self) -> None:
        """Settles every ending, and makes ``plan``. Only the payoffs are kept, to save memory."""
        game, meters = self._game, self._meters
        payoffs, step = in_steps(
            [
                sum(settle(game, stakes, outcome, meters).values()) if outcome else 0
                for _, stakes, outcomes in self._last_nodes()
                for outcome in outcomes
            ]
        )
        self.plan = Plan(self._layout, self._nodes, payoffs, self._showdown)
        #: What 1 in the plan's payoffs is worth, in Antes.
        self.step = Fraction(step, self._ante)
        self._antes = self.step / self.plan.endings  # and what 1 in the solver's totals is worth

    def values(self, totals: tuple[int, ...]) -> dict[Action, Fraction]:
        """Each choice's expected net in Antes, the best first."""
        ranked = sorted(zip(self.choices, totals, strict=False), key=lambda pair: -pair[1])
        return {choice: total * self._antes for choice, total in ranked}

    def counted(self, deals: Iterable[int]) -> Iterator[tuple[Settled, int]]:
        """The endings that can happen, given the solver's count of deals for each payoff."""
        counts = iter(deals)
        for play, stakes, outcomes in self._last_nodes():
            for outcome, count in zip(outcomes, counts, strict=False):
                if count:
                    assert outcome is not None
                    nets = settle(self._game, stakes, outcome, self._meters)
                    yield Settled(play, outcome, nets), count

    def _describe_showdown(self, splits: Iterable[int]) -> Showdown:
        game = self._game
        seat, dealer, hidden = (
            self._hands.of(source).values()
            for source in (Source.SEAT, Source.DEALER, Source.HIDDEN)
        )
        paid = (cuts(game, wager) for wager in self._main)
        readers = (
            HiddenReader(
                native_rule(hand.rule),
                hand.bands,
                seat=hand.reading.whose != "dealer",
                dealer=hand.reading.whose != "seat",
                board=hand.reading.board > 0,
                extra=hand.reading.extra,
            )
            for hand in hidden
        )
        return Showdown(
            Reader(native_rule(game.hand), _bands(splits, *paid, *(hand.bands for hand in seat))),
            _bands([qualifying_rank(game)], *(hand.bands for hand in dealer)),
            tuple(readers),
            len(self._holes),
        )

    def _check_size(self) -> None:
        if self.ending_count > MAX_ENDINGS:
            raise too_large(f"{MAX_ENDINGS:,} endings")
        if len(self._showdown.dealer_bands) > MAX_DEALER_BANDS:
            raise too_large(f"{MAX_DEALER_BANDS} classes of the dealer's hand")
        if self._layout.hidden_deals(self._showdown) > MAX_HIDDEN_DEALS:
            raise too_slow(self._hands)

    def _menu(self, situation: Situation) -> tuple[Action, ...]:
        choices = menu(self._game, situation.position, self._funds, situation.rank)
        return self._strategy.narrow(situation.position.street, choices)

    def _after(self, situation: Situation, choice: Action) -> Situation:
        readings = situation.readings
        if choice == FOLD:  # forgetting the forfeited bets lets more situations share a node
            readings = tuple(each for each in readings if self._to_read[each[0]].bet.survives_fold)
        position = after(self._game, situation.position, choice)
        bets = self._strategy.bets_after(
            situation.bets, situation.position.street, choice, position
        )
        return Situation(position, situation.board_size, readings, bets=bets)

    def _place(self, situation: Situation) -> int:
        """The number of a situation's node, which is added after its children if it is new."""
        if situation not in self._places:
            node = self._node(situation)
            if len(self._nodes) == MAX_NODES:
                raise too_large(f"{MAX_NODES:,} positions")
            if not node.children:
                self._last_situations.append((situation, node.kind))
            if (
                node.kind == Kind.CHOICE
                and (at := situation.position.street) in self._strategy.asked
            ):
                self.asked[len(self._nodes)] = Asked(at, situation.bets, self._menu(situation))
            self._places[situation] = len(self._nodes)
            self._nodes.append(node)
        return self._places[situation]

    def _node(self, situation: Situation) -> Node:
        street, size = situation.position.street, situation.board_size
        if due := self._due(situation):
            return self._read_side_hands(situation, due)
        if street < len(self._sizes) and self._sizes[street] == size:
            return self._decide(situation)
        if situation.position.folded and not self._cards_still_count(situation):
            return Node(Kind.FIXED, size)
        if size == self._sizes[-1]:
            return Node(Kind.SHOWDOWN, size)
        return Node(Kind.DEAL, size, (self._place(situation._replace(board_size=size + 1)),))

    def _decide(self, situation: Situation) -> Node:
        """A choice; or first, if some choices need a hand, a reading of the seat's."""
        size, bands = situation.board_size, need_bands(self._game, situation.position.street)
        if len(bands) > 1 and situation.rank is None:
            children = tuple(self._place(situation._replace(rank=rank)) for rank in bands)
            return Node(Kind.READING, size, children, Reader(native_rule(self._game.hand), bands))
        following = [self._after(situation, choice) for choice in self._menu(situation)]
        return Node(Kind.CHOICE, size, tuple(map(self._place, following)))

    def _due(self, situation: Situation) -> list[int]:
        """The places of the side hands that this board completes, and that are still unread."""
        read = dict(situation.readings)
        return [
            place
            for place, hand in self._to_read.items()
            if hand.reading.board == situation.board_size
            and place not in read
            and (hand.bet.survives_fold or not situation.position.folded)
        ]

    def _read_side_hands(self, situation: Situation, due: list[int]) -> Node:
        """Reads those of the due hands that have the same rule as the first."""
        rule = self._to_read[due[0]].rule
        alike = {place: hand for place, hand in self._to_read.items() if hand.rule == rule}
        hands = {place: alike[place] for place in due if place in alike}
        bands = _bands(*(hand.bands for hand in hands.values()))
        # A hand never gets worse, so the bands below an earlier reading need no nodes of their own.
        floor = max((rank for place, rank in situation.readings if place in alike), default=1)
        children = []
        for band in bands:
            new = ((place, hand.band_of(max(band, floor))) for place, hand in hands.items())
            readings = tuple(sorted((*situation.readings, *new)))
            children.append(self._place(situation._replace(readings=readings)))
        reader = Reader(native_rule(rule), bands)
        return Node(Kind.READING, situation.board_size, tuple(children), reader)

    def _known(self, situation: Situation) -> dict[int, int]:
        """The ranks of the side hands that no later card can change."""
        return dict(set(self._holes[0]).intersection(*self._holes)) | dict(situation.readings)

    def _cards_still_count(self, folded: Situation) -> bool:
        stakes = on_the_felt(self._game, self._stakes, folded.position.play)
        main = (wager.name for wager in self._main if wager.name in stakes)
        return cards_count_after_fold(self._game, main) or self._hands.need_showdown_after_fold(
            self._known(folded)
        )

    def _last_nodes(self) -> Iterator[tuple[int, Mapping[str, int], Iterable[Outcome | None]]]:
        """For each node that pays: the total bet, the stakes, and the outcome at each payoff."""
        for situation, kind in self._last_situations:
            play = situation.position.play
            stakes = on_the_felt(self._game, self._stakes, play)
            if kind == Kind.FIXED:
                side_ranks = self._hands.side_ranks(self._known(situation), "fold")
                yield play, stakes, [Outcome("fold", False, 1, side_ranks)]
            else:
                yield play, stakes, self._showdowns(situation)

    def _showdowns(self, situation: Situation) -> Iterator[Outcome | None]:
        """None stands for a result that the two hands rule out, and so needs no settling."""
        hands, showdown, qualifier = self._hands, self._showdown, qualifying_rank(self._game)
        seat, dealer, hidden = map(hands.of, (Source.SEAT, Source.DEALER, Source.HIDDEN))
        groups = list(product(*(hand.bands for hand in hidden.values())))
        for rank, group, holes in product(showdown.seat.bands, groups, self._holes):
            ranks = dict(situation.readings + holes) | dict(zip(hidden, group, strict=True))
            ranks |= dict.fromkeys(seat, rank)
            for dealer_rank in showdown.dealer_bands:
                ranks |= dict.fromkeys(dealer, dealer_rank)
                possible = _results(showdown, rank, dealer_rank)
                for result in SHOWDOWNS:
                    if result not in possible:
                        yield None
                        continue
                    shown = "fold" if situation.position.folded else result
                    side_ranks = hands.side_ranks(ranks, result)
                    yield Outcome(shown, dealer_rank >= qualifier, rank, side_ranks)


def _results(showdown: Showdown, rank: int, dealer_rank: int) -> tuple[Result, ...]:
    """The results that can come of two bands, each given by its lowest rank.

    For example, a seat with a straight always beats a dealer who has less than a pair.
    """
    if bisect(showdown.dealer_bands, rank) > bisect(showdown.dealer_bands, dealer_rank):
        return ("win",)
    if bisect(showdown.seat.bands, dealer_rank) > bisect(showdown.seat.bands, rank):
        return ("loss",)
    return SHOWDOWNS


def too_slow(hands: SideHands) -> LimitError:
    """The error for work that would take hours. It names the side bets that are the cause."""
    names = [hand.bet.name for hand in hands.of(Source.HIDDEN).values()]
    if not names:
        return LimitError(
            "the game would take hours to solve; use a smaller deck or board, fewer face-up "
            "cards, fewer sizes of bet or fewer side bets"
        )
    return LimitError(
        f"it would take hours to solve the side bet {' and '.join(dict.fromkeys(names))} with the "
        "main wagers, because every deal of the hidden cards that it reads must be gone through; "
        "a side bet is priced by itself, at once, if no fold forfeits it and the cap cannot cut "
        "it, so leave it unstaked, or give it survives_fold=True and either capped=False or "
        "stakes that cannot reach max_payout"
    )
