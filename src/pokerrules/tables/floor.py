"""A tournament's tables: who sits where, which may deal, and balancing and breaking them."""

from __future__ import annotations

from bisect import bisect_left, insort
from collections.abc import Sequence
from typing import TypeVar

from pokerrules.core.events import Event
from pokerrules.core.shuffle import Stream
from pokerrules.tables.events import Moved, TableBroken
from pokerrules.tables.seating import Occupant
from pokerrules.tables.tournament_table import TournamentTable

T = TypeVar("T")


class Floor:
    """Tables are filed by size and state, so that no hand has to look through them all.

    The files are sorted lists of table numbers. Their order follows from the tables alone, so a
    restored tournament makes the same moves.
    """

    def __init__(self, seats: int, stream: Stream, log: list[Event]) -> None:
        self.stream = stream
        self.tables: dict[int, TournamentTable] = {}
        self.table_of: dict[str, TournamentTable] = {}  # everyone who is still in
        self.ready: list[int] = []
        self.in_play: list[int] = []
        self._seats = seats
        self._log = log
        self._by_size: list[list[int]] = [[] for _ in range(seats + 1)]
        # Between hands, by players with chips: the busted ones may be about to leave anyway.
        self._idle_by_size: list[list[int]] = [[] for _ in range(seats + 1)]
        self._filed_in: dict[int, list[list[int]]] = {}

    def tables_needed(self, players: int) -> int:
        return -(-players // self._seats)

    def open(self, table: TournamentTable) -> None:
        self.tables[table._number] = table
        for _, occupant in table._seated():
            self.table_of[occupant.player] = table
        self.refile(table)

    def refile(self, table: TournamentTable) -> None:
        """Call this after any change to a table."""
        self._unfile(table)
        files = [self._by_size[self._seats - len(table._open_seats())]]
        if table._in_play is not None:
            files.append(self.in_play)
        else:
            files.append(self._idle_by_size[len(table._with_chips())])
            if not table._hold():
                files.append(self.ready)
        for file in files:
            insort(file, table._number)
        self._filed_in[table._number] = files

    def remove(self, player: str) -> None:
        table = self.table_of.pop(player)
        table._occupants[table.seat_of(player)] = None
        self.refile(table)

    def break_spare(self, just_played: Sequence[TournamentTable]) -> None:
        """Break tables while the rest have room.

        Only those that have just played are candidates, so a table that was ready stays ready.
        They always suffice, since one hand cannot knock out a whole table's worth of players.
        """
        spare = len(self.tables) - self.tables_needed(len(self.table_of))
        emptiest = sorted(just_played, key=lambda table: (len(table._seated()), -table._number))
        for table in emptiest[:spare]:
            self._unfile(table)
            del self.tables[table._number]
        for table in emptiest[:spare]:
            self._log.append(TableBroken(len(self._log) + 1, table._number))
            for seat, occupant in self.shuffled(table._seated()):
                target = self.tables[self._pick(self._smallest()[1])]
                self._move(occupant, table, seat, target, self._pick(target._open_seats()))

    def balance(self) -> None:
        """Even the tables out as far as those between hands allow."""
        while pair := self.uneven_pair():
            source, target = pair
            seat = source._due_big_blind()
            open_seat = min(target._open_seats(), key=target._hands_before_big_blind)
            self._move(dict(source._seated())[seat], source, seat, target, open_seat)
            self.refile(source)

    def uneven_pair(self) -> tuple[TournamentTable, TournamentTable] | None:
        """A table that should give up a player now, and the one that should get them."""
        fewest, smallest = self._smallest()
        for size in range(self._seats, fewest + 1, -1):
            if largest := self._idle_by_size[size]:
                return self.tables[largest[0]], self.tables[smallest[0]]
        return None

    def shuffled(self, items: Sequence[T]) -> list[T]:
        # Not Stream.draw, whose one huge number makes a large field quadratic.
        result = list(items)
        for last in range(len(result) - 1, 0, -1):
            place = self.stream.below(last + 1)
            result[place], result[last] = result[last], result[place]
        return result

    def _pick(self, numbers: Sequence[int]) -> int:
        return numbers[self.stream.below(len(numbers))]

    def _smallest(self) -> tuple[int, list[int]]:
        return next((size, file) for size, file in enumerate(self._by_size) if file)

    def _unfile(self, table: TournamentTable) -> None:
        for file in self._filed_in.pop(table._number, ()):
            del file[bisect_left(file, table._number)]

    def _move(
        self,
        occupant: Occupant,
        source: TournamentTable,
        seat: int,
        target: TournamentTable,
        open_seat: int,
    ) -> None:
        source._occupants[seat], target._occupants[open_seat] = None, occupant
        self.table_of[occupant.player] = target
        self.refile(target)
        route = source._number, seat, target._number, open_seat
        self._log.append(Moved(len(self._log) + 1, occupant.player, *route))
