"""Playing one hand of any poker game, from the blinds to the last pot."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Self

from pokerrules.core.actions import Action, Fold, RaiseTo
from pokerrules.core.engine import Engine, Secrets
from pokerrules.core.events import Acted, BoardDealt, Event, Shown
from pokerrules.core.ranks import HandRank
from pokerrules.core.source import BOARD, Pile
from pokerrules.poker.betting_round import BettingRound
from pokerrules.poker.dealing import (
    BOARD_SIZES,
    HOLE_CARDS,
    LAST_STREET,
    NEW_BOARD_CARDS,
    STREETS,
)
from pokerrules.poker.events import (
    HandEnded,
    HandStarted,
    Mucked,
    Posted,
    Raked,
    Returned,
    TurnedUp,
    Won,
)
from pokerrules.poker.lineup import Lineup, clockwise
from pokerrules.poker.pots import rake_by_pot, split
from pokerrules.poker.public import PublicHand
from pokerrules.poker.showdown import RecordedShowdown, table_hands, winners

if TYPE_CHECKING:
    from pokerrules.poker.game import PokerGame


class HandSecrets(Secrets):
    recorded: RecordedShowdown | None = None  # a history knows who will muck before they do


class HandEngine(Engine[PublicHand]):
    secrets: HandSecrets

    @classmethod
    def begin(
        cls,
        game: PokerGame,
        lineup: Lineup,
        piles: Sequence[Pile],
        recorded: RecordedShowdown | None = None,
    ) -> Self:
        """Post the forced bets, deal, and go on to the first decision."""
        seats = tuple([seat for seat, stack in enumerate(lineup.stacks) if stack is not None])
        betting = BettingRound.first(lineup, seats, game.blinds)
        places = lineup.button, lineup.small_blind_seat, lineup.big_blind_seat
        log: list[Event] = [HandStarted(1, seats, lineup.where_known(betting.stacks), *places)]
        last_blind = lineup.big_blind_seat
        for post in lineup.posts:
            if paid := betting.post(post):
                log.append(Posted(len(log) + 1, post.seat, post.kind, paid))
            if post.kind == "straddle":
                last_blind = post.seat
        betting.take_turns(clockwise(seats, last_blind))
        public = PublicHand(
            seats=seats,
            log=log,
            game=game,
            lineup=lineup,
            betting=betting,
            is_history=recorded is not None,
        )
        secrets = HandSecrets.of(piles)
        secrets.recorded = recorded
        engine = cls(public, secrets)
        engine.advance()
        return engine

    def play(self, seat: int, action: Action) -> None:
        public = self.public
        betting, log = public.betting, public.log
        menu = public.menu or public.open_menu(seat)
        action = menu.resolve(action)
        if type(action) is Fold:
            added = 0
            betting.fold(seat)
        elif type(action) is RaiseTo:
            added = betting.raise_to(seat, action.amount)
        else:
            added = menu.to_call
            betting.call(seat, added)
        self.secrets.moves.append(action)
        log.append(Acted(len(log) + 1, seat, action, added, not betting.stacks[seat]))
        public.menu = None
        public.to_act = betting.next_turn()
        if public.to_act is None:
            self.advance()

    def proceed(self) -> None:
        public = self.public
        betting, log = public.betting, public.log
        if not public.is_dealt:
            self.deal_holes(betting.live, HOLE_CARDS)
            public.is_dealt = True
        while (to_act := betting.next_turn()) is None:
            for seat, amount in betting.return_uncalled():
                log.append(Returned(len(log) + 1, seat, amount))
            if len(betting.live) == 1:
                return self._award({})
            if betting.street == LAST_STREET:
                if public.tabled is None:
                    public.tabled = self._show_down()
                return self._award(public.tabled)
            if len(betting.able) < 2 and not public.is_turned_up:
                self._turn_up()
            self._deal_street()
        public.to_act = to_act

    def _deal_street(self) -> None:
        public = self.public
        last = public.betting.street
        cards = self.secrets.source.take(BOARD, BOARD_SIZES[last], NEW_BOARD_CARDS[last])
        public.board += cards
        public.betting.open_street(last + 1, public.game.blinds.big)
        public.log.append(BoardDealt(len(public.log) + 1, STREETS[last + 1], cards))

    def _turn_up(self) -> None:
        """In a history, a hand stays down if one of its cards is unknown or it is mucked later."""
        public, recorded = self.public, self.secrets.recorded
        public.is_turned_up = True
        for seat in public.betting.live:
            hole = self.secrets.known[seat].hole
            if len(hole) == HOLE_CARDS and (recorded is None or seat not in recorded.mucked):
                public.log.append(TurnedUp(len(public.log) + 1, seat, hole))

    def _show_down(self) -> Mapping[int, HandRank | None]:
        public, known = self.public, self.secrets.known
        betting, log = public.betting, public.log
        first = 0 if betting.aggressor is None else betting.live.index(betting.aggressor)
        order = betting.live[first:] + betting.live[:first]
        size = HOLE_CARDS + BOARD_SIZES[-1]
        hands = {s: cards for s in order if len(cards := known[s].hole + public.board) == size}
        muck_beaten = public.game.muck_beaten and len(betting.able) == len(betting.live)
        tabled = table_hands(order, hands, muck_beaten, self.secrets.recorded)
        for seat, rank in tabled.items():
            number = len(log) + 1
            log.append(
                Shown(number, seat, known[seat].hole, rank) if rank else Mucked(number, seat)
            )
        return tabled

    def _award(self, tabled: Mapping[int, HandRank | None]) -> None:
        public = self.public
        betting, log, rake = public.betting, public.log, public.game.rake
        pots = betting.pots()
        # Odd chips start left of the button, which is the order of `live`.
        takers = [winners([s for s in betting.live if s in pot.seats], tabled) for pot in pots]
        rakes = rake_by_pot(rake, pots) if rake is not None and betting.street else [0] * len(pots)
        for place, (pot, seats, raked) in enumerate(zip(pots, takers, rakes, strict=True)):
            if raked:
                log.append(Raked(len(log) + 1, place, raked))
            for seat, share in zip(seats, split(pot.amount - raked, len(seats)), strict=True):
                betting.stacks[seat] += share
                log.append(Won(len(log) + 1, seat, place, share))
        pairs = zip(public.lineup.stacks, betting.stacks, strict=True)
        public.payoffs = tuple([now - (start or 0) for start, now in pairs])
        log.append(HandEnded(len(log) + 1, public.payoffs))
