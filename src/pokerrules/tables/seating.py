"""What every table has: named players in stable seats, and one deal at a time."""

from __future__ import annotations

import copy
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, Self, TypeVar

import msgspec

from pokerrules.core.actions import CHECK, FOLD, Action
from pokerrules.core.checks import instance, label, whole
from pokerrules.core.errors import IllegalAction, RulesError, quoted
from pokerrules.core.events import Event
from pokerrules.core.shuffle import Stream
from pokerrules.core.state import State, engine_of
from pokerrules.house.streets import bet_size
from pokerrules.tables.wire import DealsWire, HouseSeatWire, SeatWire, StreamWire, read_stream

S = TypeVar("S", bound=State)
W = TypeVar("W", bound=SeatWire | HouseSeatWire)

# Python calls these unprintable, yet Japanese and Persian names and emoji are written with them.
_SPACES_AND_JOINERS = dict.fromkeys(map(ord, "\u00a0\u3000\u200c\u200d"), " ")


@dataclass
class Occupant:
    """A seated player. Each kind of table uses the fields that its rules need."""

    player: str
    chips: int  # during their deal, what they began it with
    sitting_out: bool = False
    missed_blinds: bool = False
    missed_small_only: bool = False  # whether the big blind has yet to pass them too
    will_post: bool = False
    taken: int | None = None  # what they have had so far, if they left during their deal
    stakes: dict[str, int] = field(default_factory=dict)


class Seating(ABC, Generic[S]):
    """The base of the tables. It follows its deal by itself, so a caller may act on either."""

    _DEAL: ClassVar[str]  # "hand" or "round"

    def __init__(self, seats: int, stream: Stream) -> None:
        self._occupants: list[Occupant | None] = [None] * seats
        self._stream = stream
        self._latest: S | None = None  # kept once it is over, so that its end can be viewed
        self._dealt: tuple[str | None, ...] = (None,) * seats  # who sat where in it
        self._deals = 0

    @property
    def players(self) -> tuple[str | None, ...]:
        """Who has each seat, clockwise; None for an empty one."""
        return tuple([None if each is None else each.player for each in self._occupants])

    @property
    def deals(self) -> int:
        """How many hands or rounds have been dealt here, the one in play included."""
        return self._deals

    def seat_of(self, player: str) -> int:
        """A player's seat.

        :raises RulesError: if they are not at this table.
        """
        return self._find(player)[0]

    def act(self, player: str, action: Action | str) -> tuple[Event, ...]:
        """Take a player's turn, and return the new events as a spectator sees them.

        :raises IllegalAction: if it is not their turn, or the action is not allowed.
        """
        seat = self.seat_of(player)
        return self._awaiting_action().act(action, seat=seat)

    def time_out(self, player: str) -> tuple[Event, ...]:
        """Take the turn of a player who ran out of time: check if that is free, or else fold.

        Where a house game allows neither, this makes the smallest bet.

        :raises IllegalAction: if it is not their turn.
        """
        return self.act(player, self._cheapest(self._awaiting_action()))

    @abstractmethod
    def _is_absent(self, occupant: Occupant) -> bool:
        """Whether the table takes this player's turns."""

    @abstractmethod
    def _finish(self, state: S) -> None:
        """Take in the result of a deal that has just ended."""

    @property
    def _in_play(self) -> S | None:
        state = self._latest
        return None if state is None or state.is_over else state

    def _awaiting_action(self) -> S:
        if (state := self._in_play) is None:
            raise IllegalAction(f"no {self._DEAL} is in play")
        return state

    def _check_idle(self) -> None:
        if self._in_play is not None:
            raise RulesError(f"a {self._DEAL} is still in play")

    def _seated(self) -> list[tuple[int, Occupant]]:
        return [(seat, each) for seat, each in enumerate(self._occupants) if each is not None]

    def _open_seats(self) -> list[int]:
        return [seat for seat, each in enumerate(self._occupants) if each is None]

    def _find(self, player: str) -> tuple[int, Occupant]:
        instance("a player", player, str)
        for seat, occupant in self._seated():
            if occupant.player == player:
                return seat, occupant
        raise RulesError(f"{quoted(player)} is not at this table")

    def _is_playing(self, seat: int) -> bool:
        return self._in_play is not None and self._dealt[seat] is not None

    def _viewer(self, player: str | None) -> int | None:
        """By name, so that whoever takes a seat never sees its last player's cards."""
        if player is None or instance("a player", player, str) not in self._dealt:
            return None
        return self._dealt.index(player)

    def _spare_stream(self) -> Stream:
        """A copy to deal from, so that a refused deal uses up nothing."""
        return Stream(self._stream.seed, self._stream.draws)

    def _adopt(self, state: S, stream: Stream) -> None:
        """Make a new deal the table's own. The caller then calls ``_follow``."""
        self._latest, self._stream = state, stream
        seats = state.seats
        self._dealt = tuple([p if seat in seats else None for seat, p in enumerate(self.players)])
        self._deals += 1
        engine_of(state).watcher = self._follow

    def _follow(self) -> None:
        """Play absent seats up to the next real decision, and settle a deal that has ended."""
        state = self._latest
        if state is None or engine_of(state).watcher is None:
            return
        while (seat := state.to_act) is not None:
            occupant = self._occupants[seat]
            if occupant is None or not self._is_absent(occupant):
                return
            engine_of(state).play(seat, self._absent_action(state))
        engine_of(state).watcher = None
        self._finish(state)

    def _absent_action(self, state: S) -> Action:
        return self._cheapest(state)

    @staticmethod
    def _cheapest(state: State) -> Action:
        legal = state.legal_actions()
        for action in (CHECK, FOLD):
            if action in legal:
                return action
        return min(legal, key=bet_size)

    def _seats_wire(self, kind: type[W]) -> tuple[W | None, ...]:
        return tuple(
            None if each is None else msgspec.convert(each, kind, from_attributes=True)
            for each in self._occupants
        )

    def _restore_seats(self, seats: Sequence[SeatWire | HouseSeatWire | None]) -> None:
        self._occupants = [
            None if each is None else Occupant(**msgspec.structs.asdict(each)) for each in seats
        ]
        read_names(player for player in self.players if player is not None)

    def _deals_wire(self) -> DealsWire:
        return DealsWire(self._deals, self._dealt, StreamWire.of(self._stream))

    def _restore_deals(self, data: DealsWire, state: S | None, began: Sequence[int | None]) -> None:
        """Take back the latest deal, once the players are seated.

        :param began: what the deal says that each seat began with.
        """
        read_names(player for player in data.players if player is not None)
        seats = tuple(seat for seat, player in enumerate(data.players) if player is not None)
        if (
            not len(data.players) == len(began) == len(self._occupants)
            or seats != (() if state is None else state.seats)
            or (state is None) != (data.count == 0)
        ):
            raise RulesError(f"its {self._DEAL} does not match its seats and count of deals")
        self._latest, self._dealt, self._deals = state, data.players, whole("deals", data.count)
        self._stream = read_stream(data.stream)
        if state is None or state.is_over:
            return
        for seat in seats:
            each = self._occupants[seat]
            if each is None or (each.player, each.chips) != (data.players[seat], began[seat]):
                raise RulesError(f"its {self._DEAL} and its seat {seat} differ in player or chips")
            if seat == state.to_act and self._is_absent(each):
                raise RulesError(f"its {self._DEAL} waits for {quoted(each.player)}, who is away")
        engine_of(state).watcher = self._follow

    def __setstate__(self, fields: dict[str, Any]) -> None:
        self.__dict__.update(fields)
        if (state := self._in_play) is not None:
            engine_of(state).watcher = self._follow  # a pickled or copied deal comes without one

    def __copy__(self) -> Self:
        return copy.deepcopy(self)  # two tables cannot share one deal

    def __repr__(self) -> str:
        taken = f"{len(self._seated())} of {len(self._occupants)} seats taken"
        stage = f"{'no' if self._in_play is None else 'a'} {self._DEAL} in play"
        return f"<{type(self).__name__}: {taken}, {stage}>"


def read_name(player: str) -> str:
    """Printable text. Spaces and joiners that people's names need do not count against it."""
    what = "a player's name"
    label(what, instance(what, player, str).translate(_SPACES_AND_JOINERS))
    return str.__str__(player)


def read_names(players: Iterable[str]) -> tuple[str, ...]:
    names: dict[str, None] = {}
    for player in players:
        if (name := read_name(player)) in names:
            raise RulesError(f"{quoted(name)} appears twice among the players")
        names[name] = None
    return tuple(names)


def read_seats(seats: int, fewest: int, capacity: int) -> int:
    seats = whole("seats", seats, fewest)
    if seats > capacity:
        raise RulesError(f"this game and its deck allow at most {capacity} seats, not {seats}")
    return seats
