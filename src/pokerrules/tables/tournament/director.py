"""The running of a tournament: what follows from each hand's end and from each purchase."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import chain, zip_longest
from typing import Literal

from pokerrules.cards.cards import CardsLike
from pokerrules.cards.shuffle import HolesLike, Stream
from pokerrules.checks import instance
from pokerrules.errors import LimitError, RulesError, quoted
from pokerrules.play.money import Money
from pokerrules.poker import Hand, PokerGame
from pokerrules.poker.pots import split
from pokerrules.tables.rotation import Rotation, game_after
from pokerrules.tables.seating import read_name
from pokerrules.tables.tournament import events
from pokerrules.tables.tournament.events import Log, Standing
from pokerrules.tables.tournament.floor import DealtHand, Floor, TournamentSeating
from pokerrules.tables.tournament.levels import Clock, microseconds
from pokerrules.tables.tournament.prizes import Accounts, Places, knocked_out_by, standings_of_deal
from pokerrules.tables.tournament.terms import MAX_PLAYERS, Terms, too_many_chips

_PAUSES = {
    "on break": "the players are on a break",
    "day ended": "the day has ended",
    "all absent": "every player is absent; wait for one to sit in, or call end_by_deal()",
    "over": "the tournament is over",
}


class Director:
    """Holds a tournament's state, and rules on entries, re-buys, bounties, places and the bubble.

    A busted player keeps their seat until their place is known. That is after the re-buy decisions
    at their table, and in hand-for-hand play after every table has finished its hand.
    """

    def __init__(self, terms: Terms, stream: Stream) -> None:
        self.terms = terms
        self.log = Log()
        self.clock = Clock(terms.levels, self.log)
        self.floor = Floor(terms, stream, self.log, self.hand_ended)
        self.accounts = Accounts(terms)
        self.places = Places()
        self.offers: dict[str, int] = {}  # when each open offer of a re-buy lapses
        self.last_hands: dict[str, DealtHand] = {}  # by player; their table may break or deal again
        self.chop: tuple[Standing, ...] = ()  # the remaining players, once they have made a deal
        self.hand_for_hand = False

    def start(self) -> None:
        self.floor.seat_field()
        self.log.add(events.LevelStarted, 1)
        self._watch_bubble()

    @property
    def is_over(self) -> bool:
        return len(self.floor.table_of) == 1 or bool(self.chop)

    @property
    def stacks(self) -> dict[str, int]:
        tables = self.floor.tables.values()
        return {each.player: each.chips for table in tables for _, each in table.seated()}

    @property
    def on_bubble(self) -> bool:
        left, tables = len(self.floor.table_of), len(self.floor.tables)
        return left == self.accounts.paid_places + 1 and tables > 1 and not self.chop

    @property
    def rotation(self) -> Rotation:
        return self.terms.games.at(self.clock.number)

    def next_game(self, table: TournamentSeating) -> PokerGame:
        return game_after(self.rotation, table.hands_counted)

    @property
    def status(self) -> Literal["playing", "on break", "day ended", "all absent", "over"]:
        clock = self.clock
        if self.is_over:
            return "over"
        if clock.day_over:
            return "day ended"
        if clock.level_over:
            return "on break"
        # With nobody to play a hand, the blinds could pass round the table for ever.
        return "all absent" if len(self.floor.absent) == len(self.floor.table_of) else "playing"

    def obstacle(self, table: TournamentSeating) -> str:
        """Why a table cannot deal; empty if it can."""
        return _PAUSES.get(self.status) or table.obstacle()

    def deal(
        self,
        table: TournamentSeating,
        hole: HolesLike | None,
        board: CardsLike | None,
        order: CardsLike | None,
        live: bool,
    ) -> Hand:
        if reason := self.obstacle(table):
            raise RulesError(f"table {table.number} cannot deal: {reason}", code="cannot-deal")
        game = self.next_game(table)
        positions = table.coming_positions(game.blinds, table.with_chips())
        hand = table.deal(
            game, positions, table.copy_of_stream(), hole, board, order=order, live=live
        )
        self.floor.note_deal(table, self.clock.number, self.hand_for_hand)
        self.last_hands |= table.latest_by_player()
        table.follow()
        return hand

    def hand_ended(self, number: int, hand: Hand) -> None:
        table = self.floor.tables[number]
        if self.terms.bounty:
            for seat, loser in table.busted():
                winners = [table.at(each).player for each in knocked_out_by(hand, seat)]
                self._pay_bounty(loser.player, winners)
        rebuys = self.terms.rebuys
        if rebuys is not None and table.level <= rebuys.through_level:
            for _, occupant in table.busted():
                if self.may_rebuy(occupant.player):
                    self.offers[occupant.player] = self.clock.now + microseconds(rebuys.seconds)
                    self.log.add(events.RebuyOffered, occupant.player)
                    if not self.hand_for_hand:
                        self.places.hold(number)
        self._settle(table)

    def may_rebuy(self, player: str) -> bool:
        rebuys = self.terms.rebuys
        return (
            rebuys is not None
            and (rebuys.limit is None or self.accounts.rebuys[player] < rebuys.limit)
            and self._has_room_for(self.terms.stack)
        )

    def decide(self, player: str, *, rebuy: bool) -> None:
        if instance("a player", player, str) not in self.offers:
            raise RulesError(f"{quoted(player)} has no open offer of a re-buy", code="no-offer")
        del self.offers[player]
        table = self.floor.table_of[player]
        if rebuy:
            self.floor.give_chips(player, self.terms.stack)
            self.accounts.rebuy(player)
            self.log.add(events.Rebought, player)
            if not table.busted():
                self.places.held.pop(table.number, None)
        self._settle(table)

    @property
    def takes_entries(self) -> bool:
        return not self.is_over and self.clock.number <= (self.terms.late_entry or 0)

    def register(self, player: str) -> None:
        player, last = read_name(player), self.terms.late_entry
        if not self.takes_entries:
            reason = f"entries closed after level {last}" if last else "there is no late entry"
            raise RulesError(reason, code="entry-closed")
        if player in self.floor.table_of:
            raise RulesError(f"{quoted(player)} is still in the tournament", code="already-seated")
        if self.accounts.entries >= MAX_PLAYERS:
            raise LimitError(f"a tournament may have at most {MAX_PLAYERS:,} entries")
        if not self._has_room_for(self.terms.stack):
            raise too_many_chips()
        self.accounts.enter(player)
        self._settle(self.floor.seat_entrant(player))

    def may_add_on(self, player: str) -> bool:
        """Whether the add-on is on offer to a seated player, once any hand of theirs is over."""
        add_on, clock = self.terms.add_on, self.clock
        return (
            add_on is not None
            and (clock.number, clock.level_over, self.is_over) == (add_on.after_level, True, False)
            and player not in self.accounts.added_on
            and self.floor.table_of[player].find(player)[1].chips > 0
            and self._has_room_for(add_on.chips)
        )

    def add_on(self, table: TournamentSeating, player: str) -> None:
        if self.terms.add_on is None or not self.may_add_on(player):
            raise RulesError(f"{quoted(player)} has no open offer of an add-on", code="no-offer")
        if table.is_playing(table.find(player)[0]):
            reason = f"{quoted(player)} cannot add on until the hand is over"
            raise RulesError(reason, code="still-in-play")
        self.floor.give_chips(player, self.terms.add_on.chips)
        self.accounts.add_on(player)
        self.log.add(events.AddedOn, player)
        self._settle(table)

    def end_by_deal(self, amounts: Mapping[str, Money] | None) -> None:
        if any(table.is_under_way() for table in self.floor.tables.values()):
            reason = "a deal must wait until every hand is over and every busted player is placed"
            raise RulesError(reason, code="still-in-play")
        self.chop = standings_of_deal(self.stacks, amounts, self.accounts, self.terms.unit)
        self._watch_bubble()
        self.log.add(events.EndedByDeal, self.chop)
        self._finish([each.player for each in self.chop])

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
        return [table] if self._has_players_to_place(table) else []

    def _has_players_to_place(self, table: TournamentSeating) -> bool:
        busted = [occupant.player for _, occupant in table.busted()]
        return bool(busted) and self.offers.keys().isdisjoint(busted)

    def _has_room_for(self, chips: int) -> bool:
        """Whether the limit on chips allows these, even if every open offer is taken up."""
        return self.accounts.has_room_for(chips + len(self.offers) * self.terms.stack)

    def _pay_bounty(self, loser: str, winners: Sequence[str]) -> None:
        for winner, share in zip(winners, split(self.terms.bounty, len(winners)), strict=True):
            self.accounts.bounties[winner] += share
            self.log.add(events.BountyWon, winner, loser, self.accounts.money(share))

    def _settle(self, table: TournamentSeating) -> None:
        self.floor.reindex(table)
        self._clear_up(self.decided_with(table))
        if self.is_over:
            self._finish(list(self.floor.table_of))

    def _finish(self, survivors: Sequence[str]) -> None:
        if self.terms.bounty:
            for player in survivors:
                self._pay_bounty(player, [player])
        self.log.add(events.TournamentEnded, survivors[0])

    def _clear_up(self, decided: Sequence[TournamentSeating]) -> None:
        """Eliminate the busted players at these tables, and then put the floor in order."""
        floor, held = self.floor, self.places.held
        if decided:
            for table in [table for table in decided if table.number in held]:
                self._eliminate([table], table.number)
            self._eliminate(decided, None)
            floor.release(decided)
            floor.break_surplus(decided)
        floor.balance()
        self._watch_bubble()

    def _eliminate(self, tables: Sequence[TournamentSeating], held_for: int | None) -> None:
        """At one table the larger stack finishes higher. Equal ranks at different tables tie."""
        ranks = zip_longest(*(table.busted_by_stack() for table in tables), fillvalue=())
        groups = [list(chain(*rank)) for rank in ranks][::-1]
        above = self.places.add(groups, held_for)
        for group in groups:
            place = len(self.floor.table_of) - len(group) + above + 1
            for player in group:
                self.floor.remove(player)
                self.log.add(events.Eliminated, player, place)

    def _watch_bubble(self) -> None:
        if self.on_bubble == self.hand_for_hand:
            return
        self.hand_for_hand = self.on_bubble
        floor = self.floor
        if self.hand_for_hand:
            self.log.add(events.HandForHandStarted)
            floor.start_hand_for_hand()
            return
        self.log.add(events.HandForHandEnded)
        # An entry or a larger pool can move the bubble while some tables still wait for the others.
        for player in self.offers:
            self.places.hold(floor.table_of[player].number)
        floor.release(floor.tables.values())
        self._clear_up(list(filter(self._has_players_to_place, floor.tables.values())))
