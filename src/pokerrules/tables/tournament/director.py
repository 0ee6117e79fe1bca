"""The running of a tournament: what follows from each hand's end and each re-buy decision."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import chain, zip_longest
from typing import Literal

from pokerrules.core.cards import CardsLike
from pokerrules.core.checks import instance
from pokerrules.core.errors import RulesError, quoted
from pokerrules.core.shuffle import HolesLike, Stream
from pokerrules.poker import Hand, PokerGame
from pokerrules.tables.log import Log
from pokerrules.tables.tournament import events
from pokerrules.tables.tournament.clock import Clock
from pokerrules.tables.tournament.floor import Floor
from pokerrules.tables.tournament.levels import microseconds
from pokerrules.tables.tournament.seating import DealtHand, TournamentSeating
from pokerrules.tables.tournament.terms import Terms

_PAUSES = {
    "on break": "the players are on a break",
    "day ended": "the day has ended",
    "over": "the tournament is over",
}


class Director:
    """Holds a tournament's state, and rules on re-buys, places and the bubble.

    A busted player keeps their seat until their place is known. That is after the re-buy decisions
    at their table, and in hand-for-hand play after every table has finished its hand.
    """

    def __init__(self, terms: Terms, stream: Stream) -> None:
        self.terms = terms
        self.log = Log()
        self.clock = Clock(terms.levels, self.log)
        self.floor = Floor(terms, stream, self.log, self.hand_ended)
        self.finishers: list[list[str]] = []  # from last place up; players in one list tied
        self.offers: dict[str, int] = {}  # when each open offer of a re-buy lapses
        self.last_hands: dict[str, DealtHand] = {}  # by player; their table may break or deal again
        self.rebuys: Counter[str] = Counter()
        self.entries = len(terms.players)  # buy-ins and re-buys
        self.hand_for_hand = False

    def start(self) -> None:
        self.floor.seat_field()
        self.log.add(events.LevelStarted, 1)
        self._watch_bubble()

    @property
    def is_over(self) -> bool:
        return len(self.floor.table_of) == 1

    @property
    def pool(self) -> int:
        return self.entries * (self.terms.buy_in - self.terms.fee)

    @property
    def on_bubble(self) -> bool:
        return len(self.floor.table_of) == len(self.terms.ladder) + 1 and len(self.floor.tables) > 1

    @property
    def game(self) -> PokerGame:
        return self.terms.games[self.clock.number - 1]

    @property
    def status(self) -> Literal["playing", "on break", "day ended", "over"]:
        clock = self.clock
        if self.is_over:
            return "over"
        return "day ended" if clock.day_over else "on break" if clock.level_over else "playing"

    def obstacle(self, table: TournamentSeating) -> str:
        """Why a table cannot deal; empty if it can."""
        return _PAUSES.get(self.status) or table.obstacle()

    def deal(
        self, table: TournamentSeating, hole: HolesLike | None, board: CardsLike | None
    ) -> Hand:
        if reason := self.obstacle(table):
            raise RulesError(f"table {table.number} cannot deal: {reason}")
        positions = table.coming_positions(table.with_chips())
        hand = table.deal(self.game, positions, table.copy_of_stream(), hole, board)
        self.floor.note_deal(table, self.clock.number, self.hand_for_hand)
        self.last_hands |= table.latest_by_player()
        table.follow()
        return hand

    def hand_ended(self, number: int, hand: Hand) -> None:
        table = self.floor.tables[number]
        table.pay(hand.payoffs)
        rebuys = self.terms.rebuys
        if rebuys is not None and table.level <= rebuys.through_level:
            for _, occupant in table.busted():
                if self.may_rebuy(occupant.player):
                    self.offers[occupant.player] = self.clock.now + microseconds(rebuys.seconds)
                    self.log.add(events.RebuyOffered, occupant.player)
        self._settle(table)

    def may_rebuy(self, player: str) -> bool:
        rebuys = self.terms.rebuys
        return (
            rebuys is not None
            and (rebuys.limit is None or self.rebuys[player] < rebuys.limit)
            and self.terms.has_chips_for(self.entries + len(self.offers) + 1)
        )

    def count_rebuy(self, player: str) -> None:
        self.rebuys[player] += 1
        self.entries += 1

    def decide(self, player: str, *, rebuy: bool) -> None:
        if instance("a player", player, str) not in self.offers:
            raise RulesError(f"{quoted(player)} has no open offer of a re-buy")
        del self.offers[player]
        if rebuy:
            self.floor.give_stack(player)
            self.count_rebuy(player)
            self.log.add(events.Rebought, player)
        self._settle(self.floor.table_of[player])

    def advance(self, time: int) -> None:
        self.clock.advance(time)
        for player in [player for player, end in self.offers.items() if end <= self.clock.now]:
            self.decide(player, rebuy=False)

    def decided_with(self, table: TournamentSeating) -> list[TournamentSeating]:
        """After a change at one table, the tables whose busted players now have known places."""
        floor = self.floor
        if self.hand_for_hand:
            waiting = floor.ready or floor.in_play or self.offers
            return [] if waiting else list(floor.tables.values())
        busted = [occupant.player for _, occupant in table.busted()]
        return [table] if busted and self.offers.keys().isdisjoint(busted) else []

    def _settle(self, table: TournamentSeating) -> None:
        floor = self.floor
        floor.reindex(table)
        if decided := self.decided_with(table):
            self._eliminate(decided)
            floor.release(decided)
            floor.break_surplus(decided)
        floor.balance()
        self._watch_bubble()
        if self.is_over:
            self.log.add(events.TournamentEnded, *floor.table_of)

    def _eliminate(self, tables: Sequence[TournamentSeating]) -> None:
        """At one table the larger stack finishes higher. Equal ranks at different tables tie."""
        ranks = zip_longest(*(table.busted_by_stack() for table in tables), fillvalue=())
        for group in reversed([list(chain(*rank)) for rank in ranks]):
            self.finishers.append(group)
            place = len(self.floor.table_of) - len(group) + 1
            for player in group:
                self.floor.remove(player)
                self.log.add(events.Eliminated, player, place)

    def _watch_bubble(self) -> None:
        if self.on_bubble == self.hand_for_hand:
            return
        self.hand_for_hand = self.on_bubble
        if self.hand_for_hand:
            self.log.add(events.HandForHandStarted)
            self.floor.start_hand_for_hand()
        else:
            self.log.add(events.HandForHandEnded)
