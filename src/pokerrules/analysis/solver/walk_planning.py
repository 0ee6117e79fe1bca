"""Turns a house game with no shared board into a walk. Every payoff comes from ``settle``.

A walk first follows the seat's decisions, and deals only the cards that the seat sees before each.
Then it reads each hand that the settlement depends on, and deals what those hands still lack.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import NamedTuple, cast

from pokerrules._native.walks import NONE, Kind, Reader, Step, Walk
from pokerrules.analysis.solver.count import grid_bands
from pokerrules.analysis.solver.lots import FIRST_STREET, Hand, Lots
from pokerrules.analysis.solver.plan import MAX_ENDINGS, MAX_NODES, SHOWDOWNS, Settled, too_large
from pokerrules.analysis.solver.stakes import StakedGame
from pokerrules.analysis.solver.strategies import BEST, Asked, Bets, Strategy
from pokerrules.cards.decks import rank_mask
from pokerrules.cards.rankings import lowest_ranks
from pokerrules.errors import RulesError
from pokerrules.house.flow import Position, after, menu, needs_at
from pokerrules.house.layout import (
    NO_LOSER,
    Reading,
    all_wagers,
    board_at,
    cuts,
    dealer_size,
    finished_hand,
    qualifying_rank,
    reading_of,
)
from pokerrules.house.paytables import HoleTable, treats_suits_alike
from pokerrules.house.settlement import Outcome, cards_count_after_fold, settle
from pokerrules.house.stakes import on_the_felt
from pokerrules.house.wagers import Result, SideBet
from pokerrules.play.actions import Action, Discard


class Situation(NamedTuple):
    """All that a seat's future depends on, other than its cards."""

    position: Position
    draws: int  # how many the seat has had
    owed: tuple[int, ...]  # how many cards each lot lacks
    unseen: int  # how many cards are left to deal from
    read: tuple[tuple[Hand, int], ...] = ()  # each hand read so far, and its band's lowest rank
    bets: Bets = ()


class _Showing(NamedTuple):
    """The hands that a settlement depends on."""

    bands: dict[Hand, tuple[int, ...]]  # for each, the lowest rank of each band
    seat: Hand
    dealer: Hand | None  # None if there is no dealer, or nothing depends on the dealer's rank
    side_bets: list[SideBet]  # those that the cards decide

    @property
    def last(self) -> Hand | None:
        """The hand whose missing cards are counted all at once, and not dealt."""
        return self.dealer or (self.seat if self.seat in self.bands else None)


class WalkPlan:
    """A game from one situation on, for a seat that can pay ``funds`` Antes of bets in all."""

    def __init__(
        self,
        staked: StakedGame,
        start: Situation,
        funds: int | None = None,
        strategy: Strategy = BEST,
    ) -> None:
        self._game, self._stakes, self._meters = staked
        self._strategy, self._funds, self._lots = strategy, funds, Lots(staked.game)
        self._showing = cache(self._find_showing)
        self._steps: list[Step] = []
        self._readers: dict[tuple[Hand, tuple[int, ...]], int] = {}
        self._places: dict[Situation, int] = {}
        self._last_situations: list[Situation] = []
        #: The choices of each step that has some, in the order of the walker's totals.
        self.choices: dict[int, tuple[Action, ...]] = {}
        #: The steps whose decisions the strategy needs.
        self.asked: dict[int, Asked] = {}
        self._place(start)
        readers = [self._new_reader(*key) for key in self._readers]
        self.walk = Walk(rank_mask(self._game.deck), self._steps, readers)
        if sum(map(self.walk.payoff_count, self._steps)) > MAX_ENDINGS:
            raise too_large(f"{MAX_ENDINGS:,} endings")

    def endings(self) -> list[Settled]:
        """Every way for the round to end, in the order of the walk's payoffs."""
        endings = []
        for situation in self._last_situations:
            play = situation.position.play
            stakes = on_the_felt(self._game, self._stakes, play)
            for outcome in self._outcomes(situation):
                nets = settle(self._game, stakes, outcome, self._meters)
                endings.append(Settled(play, outcome, nets))
        return endings

    def _place(self, situation: Situation) -> int:
        """The number of a situation's step, which is added after those that follow if it is new."""
        if situation not in self._places:
            is_over = situation.position.street == len(self._game.streets)
            self._places[situation] = (self._show if is_over else self._decide)(situation)
        return self._places[situation]

    def _add(self, step: Step) -> int:
        if len(self._steps) == MAX_NODES:
            raise too_large(f"{MAX_NODES:,} positions")
        self._steps.append(step)
        return len(self._steps) - 1

    def _deal(self, situation: Situation, lot: int) -> int:
        cards, unseen = situation.owed[lot], situation.unseen
        dealt = situation._replace(owed=_with(situation.owed, lot, 0), unseen=unseen - cards)
        mark = lot, situation.draws, situation.owed, situation.unseen, situation.read
        following = (self._place(dealt),)
        return self._add(Step(Kind.DEAL, following, lot=lot, cards=cards, unseen=unseen, mark=mark))

    def _decide(self, situation: Situation) -> int:
        game, street = self._game, situation.position.street
        for lot in range(FIRST_STREET + street + 1):
            if situation.owed[lot]:
                return self._deal(situation, lot)
        if game.streets[street].draw:
            return self._draw(situation)
        if not (needs := needs_at(game, street)):
            return self._choose(situation, None)
        so_far = finished_hand(game)._replace(board=board_at(game, game.streets[street].name))
        bands = tuple(sorted({1, *needs.values()}))
        reader = self._reader(self._lots.hand(so_far, situation.draws), bands)
        following = tuple(self._choose(situation, rank) for rank in bands)
        return self._add(Step(Kind.READ, following, reader))

    def _choose(self, situation: Situation, rank: int | None) -> int:
        game, position = self._game, situation.position
        choices = self._strategy.narrow(position.street, menu(game, position, self._funds, rank))
        following = tuple(self._place(self._after(situation, choice)) for choice in choices)
        number = self._add_decision(Step(Kind.CHOICE, following), situation, choices)
        self.choices[number] = choices
        return number

    def _after(self, situation: Situation, choice: Action) -> Situation:
        street, position = situation.position.street, after(self._game, situation.position, choice)
        bets = self._strategy.bets_after(situation.bets, street, choice, position)
        return situation._replace(position=position, bets=bets)

    def _add_decision(self, step: Step, situation: Situation, choices: tuple[Action, ...]) -> int:
        number, street = self._add(step), situation.position.street
        if street in self._strategy.asked:
            self.asked[number] = Asked(street, situation.bets, choices)
        return number

    def _draw(self, situation: Situation) -> int:
        game, draws = self._game, situation.draws
        old, new = self._lots.holes[draws : draws + 2]
        drawn = self._after(situation, Discard())._replace(draws=draws + 1)
        following = tuple(
            self._place(drawn._replace(owed=_with(drawn.owed, new, cards)))
            for cards in range(game.streets[situation.position.street].draw + 1)
        )
        step = Step(Kind.DISCARD, following, lot=new, cards=game.hole_cards, source=old)
        return self._add_decision(step, situation, ())

    def _show(self, situation: Situation) -> int:
        showing = self._showing(situation.position.folded, situation.draws)
        last, read = showing.last, dict(situation.read)
        unread = [hand for hand in showing.bands if hand != last and hand not in read]
        lacking = {hand: _lacking(situation, hand.hole + hand.board) for hand in unread}
        for hand in unread:
            if not lacking[hand]:
                bands = showing.bands[hand]
                following = tuple(
                    self._place(situation._replace(read=(*situation.read, (hand, rank))))
                    for rank in bands
                )
                return self._add(Step(Kind.READ, following, self._reader(hand, bands)))
        if unread:
            return self._deal(situation, min(min(lots) for lots in lacking.values()))
        if last is None:
            self._last_situations.append(situation)
            return self._add(Step(Kind.PAY))
        return self._finish(situation, showing, last)

    def _finish(self, situation: Situation, showing: _Showing, last: Hand) -> int:
        hole, board = _lacking(situation, last.hole), _lacking(situation, last.board)
        if hole and board and last.rule is not None and last.rule.from_hole:
            return self._deal(situation, hole[0])  # the count adds cards to only one side
        seat = NONE
        if showing.dealer is not None:
            seat = self._reader(showing.seat, showing.bands.get(showing.seat, (1,)))
        self._last_situations.append(situation)
        step = Step(
            Kind.FINISH,
            reader=self._reader(last, showing.bands[last]),
            lot=(*hole, *board, *last.hole)[0],
            cards=sum(situation.owed[lot] for lot in hole + board),
            source=seat,
            unseen=situation.unseen,
        )
        return self._add(step)

    def _find_showing(self, folded: bool, draws: int) -> _Showing:
        game, finished = self._game, finished_hand(self._game)
        seat = self._lots.hand(finished, draws)
        dealer = self._lots.hand(finished._replace(whose="dealer"), draws)
        bands: dict[Hand, set[int]] = defaultdict(lambda: {1})
        main = [wager for wager in all_wagers(game).values() if not isinstance(wager, SideBet)]
        if not folded or cards_count_after_fold(game, [wager.name for wager in main]):
            # The return table lists the categories apart, even where they pay the same.
            bands[seat].update(lowest_ranks(game.hand.ranking).values())
            bands[seat].update(*(cuts(game, wager) for wager in main))
        if not folded and dealer_size(game):
            bands[dealer].add(qualifying_rank(game))
        side_bets = [
            bet
            for bet in game.side_bets
            if bet.name in self._stakes and (bet.survives_fold or not folded)
        ]
        for bet in side_bets:
            if reading_of(game, bet).whose == "loser":
                bands[seat].add(1)
                bands[dealer].add(1)
            for hand in self._hands_of(bet, draws):
                bands[hand].update(cuts(game, bet))
        in_order = {hand: tuple(sorted(ranks)) for hand, ranks in bands.items()}
        return _Showing(in_order, seat, dealer if dealer in bands else None, side_bets)

    def _hands_of(self, bet: SideBet, draws: int) -> list[Hand]:
        """The hand that a side bet reads; for the losing hand, the seat's and the dealer's."""
        reading = reading_of(self._game, bet)
        readings: list[Reading] = [reading]
        if reading.whose == "loser":
            readings = [reading._replace(whose="seat"), reading._replace(whose="dealer")]
        return [self._lots.hand(each, draws, bet.name) for each in readings]

    def _outcomes(self, situation: Situation) -> Iterator[Outcome]:
        folded, draws = situation.position.folded, situation.draws
        showing = self._showing(folded, draws)
        hands = {bet.name: self._hands_of(bet, draws) for bet in showing.side_bets}
        last, read = showing.last, dict(situation.read)
        results = SHOWDOWNS if showing.dealer else SHOWDOWNS[:1]
        for rank, result in product(showing.bands[last] if last else [1], results):
            ranks = read | {last: rank} if last else read
            side_ranks = {
                name: _side_rank([ranks[hand] for hand in each], result)
                for name, each in hands.items()
            }
            qualifies = showing.dealer is None or rank >= qualifying_rank(self._game)
            yield Outcome(
                "fold" if folded else result, qualifies, ranks.get(showing.seat, 1), side_ranks
            )

    def _reader(self, hand: Hand, bands: tuple[int, ...]) -> int:
        return self._readers.setdefault((hand, bands), len(self._readers))

    def _new_reader(self, hand: Hand, bands: tuple[int, ...]) -> Reader:
        hole, board = (sum(self._lots.sizes[lot] for lot in lots) for lots in hand[1:3])
        if hand.bet is not None:
            table = cast("HoleTable", cast("SideBet", all_wagers(self._game)[hand.bet]).paytable)
            if not treats_suits_alike(table):
                raise RulesError(
                    f"the side bet {hand.bet} names a suit, so it cannot be solved jointly with "
                    "the main wagers, as it must be if a fold or the cap can touch it"
                )
            bands = grid_bands(table)
        return Reader(hand.rule, hand.hole, hand.board, (hole, board), bands)


def _side_rank(ranks: list[int], result: Result) -> int:
    if len(ranks) == 1:
        return ranks[0]
    return {"loss": ranks[0], "win": ranks[1], "tie": NO_LOSER}[result]


def _lacking(situation: Situation, lots: tuple[int, ...]) -> list[int]:
    return [lot for lot in lots if situation.owed[lot]]


def _with(owed: tuple[int, ...], lot: int, cards: int) -> tuple[int, ...]:
    return (*owed[:lot], cards, *owed[lot + 1 :])
