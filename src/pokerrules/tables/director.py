"""The running of a tournament: what follows from each hand's end and each re-buy decision."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import chain, zip_longest

from pokerrules.core.errors import RulesError, quoted
from pokerrules.core.events import Event
from pokerrules.core.shuffle import Stream
from pokerrules.tables import events
from pokerrules.tables.clock import Clock
from pokerrules.tables.floor import Floor
from pokerrules.tables.seating import Occupant
from pokerrules.tables.terms import Terms
from pokerrules.tables.tournament_table import DealtHand, TournamentTable


class Director:
    """A tournament's whole state.

    A player who has lost their chips keeps the seat until their place can be told: after their
    table's re-buy decisions, and in hand-for-hand after every table's hand.
    """

    def __init__(self, terms: Terms, stream: Stream) -> None:
        self.terms = terms
        self.log: list[Event] = []
        self.clock = Clock(terms.levels, self.log)
        self.floor = Floor(terms.seats, stream, self.log)
        self.finishers: list[list[str]] = []  # from last place up; a group is a tie
        self.offers: dict[str, int] = {}  # when each open offer of a re-buy lapses
        self.last_hands: dict[str, DealtHand] = {}  # by player, since a table can break or deal on
        self.rebuys: Counter[str] = Counter()
        self.entries = len(terms.players)
        self.hand_for_hand = False

    def start(self) -> None:
        terms, floor = self.terms, self.floor
        players = floor.shuffled(terms.players)
        count = floor.tables_needed(len(players))
        for place in range(count):
            table = TournamentTable(self, place + 1, Stream(floor.stream.next_seed()))
            seats = floor.shuffled(range(terms.seats))
            for seat, player in zip(seats, players[place::count], strict=False):
                table._occupants[seat] = Occupant(player, terms.stack)
            table._draw_for_button()
            floor.open(table)
        self.log.append(events.LevelStarted(1, 1))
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

    def pause(self) -> str:
        """Why no table may deal; empty if they may."""
        if self.is_over:
            return "the tournament is over"
        if self.clock.day_over:
            return "the day has ended"
        return "the players are on a break" if self.clock.level_over else ""

    def hand_ended(self, table: TournamentTable) -> None:
        rebuys = self.terms.rebuys
        if rebuys is not None and table._level <= rebuys.through_level:
            for _, occupant in table._busted():
                if self.may_rebuy(occupant.player):
                    self.offers[occupant.player] = self.clock.now + rebuys._length
                    self.log.append(events.RebuyOffered(len(self.log) + 1, occupant.player))
        self._settle(table)

    def may_rebuy(self, player: str) -> bool:
        rebuys = self.terms.rebuys
        return (
            rebuys is not None
            and (rebuys.limit is None or self.rebuys[player] < rebuys.limit)
            and self.terms.has_chips_for(self.entries + len(self.offers) + 1)
        )

    def decide(self, player: str, *, rebuy: bool) -> None:
        if player not in self.offers:
            raise RulesError(f"{quoted(player)} has no open offer of a re-buy")
        del self.offers[player]
        table = self.floor.table_of[player]
        if rebuy:
            table._find(player)[1].chips = self.terms.stack
            self.rebuys[player] += 1
            self.entries += 1
            self.log.append(events.Rebought(len(self.log) + 1, player))
        self._settle(table)

    def advance(self, time: int) -> None:
        self.clock.advance(time)
        for player in [player for player, end in self.offers.items() if end <= self.clock.now]:
            self.decide(player, rebuy=False)

    def decided_with(self, table: TournamentTable) -> list[TournamentTable]:
        """The tables whose busted players can be placed, given that this one has changed."""
        floor = self.floor
        if self.hand_for_hand:
            waiting = floor.ready or floor.in_play or self.offers
            return [] if waiting else list(floor.tables.values())
        busted = [occupant.player for _, occupant in table._busted()]
        return [table] if busted and self.offers.keys().isdisjoint(busted) else []

    def _settle(self, table: TournamentTable) -> None:
        floor = self.floor
        floor.refile(table)
        if decided := self.decided_with(table):
            self._eliminate(decided)
            for each in decided:
                each._played = False
                floor.refile(each)
            floor.break_spare(decided)
        floor.balance()
        self._watch_bubble()
        if self.is_over:
            self.log.append(events.TournamentEnded(len(self.log) + 1, *floor.table_of))

    def _eliminate(self, tables: Sequence[TournamentTable]) -> None:
        """Stacks rank those who bust at one table. Equal ranks at different tables tie."""
        ranks = zip_longest(*(table._busted_by_stack() for table in tables), fillvalue=())
        for group in reversed([list(chain(*rank)) for rank in ranks]):
            self.finishers.append(group)
            place = len(self.floor.table_of) - len(group) + 1
            for player in group:
                self.floor.remove(player)
                self.log.append(events.Eliminated(len(self.log) + 1, player, place))

    def _watch_bubble(self) -> None:
        if self.on_bubble == self.hand_for_hand:
            return
        self.hand_for_hand = self.on_bubble
        if not self.hand_for_hand:
            self.log.append(events.HandForHandEnded(len(self.log) + 1))
            return
        self.log.append(events.HandForHandStarted(len(self.log) + 1))
        for table in self.floor.tables.values():
            # A hand that is under way counts as the first, so that stalling in it gains nothing.
            table._played = table._in_play is not None or bool(table._busted())
