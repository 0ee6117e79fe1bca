"""The one protocol that a house round and a poker hand are played through."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from decimal import Decimal
from typing import Any, Self, overload

from pokerrules.core.actions import Action, as_action
from pokerrules.core.cards import Card
from pokerrules.core.checks import integer, seat_number, whole
from pokerrules.core.errors import FormatError, IllegalAction, PokerError, RulesError, quoted
from pokerrules.core.events import Acted, Event, HoleDealt, Shown
from pokerrules.core.shuffle import Cards


class LegalActions(Sequence[Action]):
    """What a seat may do. Iterate or index it for the menu; ``in`` answers for any action."""

    __slots__ = ()

    @abstractmethod
    def _menu(self) -> tuple[Action, ...]: ...

    @abstractmethod
    def _resolve(self, action: Action) -> Action:
        """What a legal action comes to. Any other raises IllegalAction."""

    def _refusal(self, reason: str) -> IllegalAction:
        return IllegalAction(f"{reason} (legal: {self})", self)

    def __contains__(self, action: object) -> bool:
        if not isinstance(action, Action | str):
            return False
        try:
            self._resolve(as_action(action))
        except PokerError:
            return False
        return True

    def __iter__(self) -> Iterator[Action]:
        return iter(self._menu())

    def __len__(self) -> int:
        return len(self._menu())

    @overload
    def __getitem__(self, place: int) -> Action: ...
    @overload
    def __getitem__(self, place: slice) -> Sequence[Action]: ...
    def __getitem__(self, place: int | slice) -> Action | Sequence[Action]:
        return self._menu()[place]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, LegalActions):
            return NotImplemented
        return (self._menu(), str(self)) == (other._menu(), str(other))

    def __hash__(self) -> int:
        return hash(self._menu())

    def __str__(self) -> str:
        return ", ".join(map(str, self)) or "nothing"

    def __repr__(self) -> str:
        return f"<legal: {self}>"


class State(ABC):
    """One deal in play: a house :class:`~.house.Round` or a poker :class:`~.poker.Hand`.

    Dealing, run-outs and settlement happen by themselves between decisions.
    """

    # The log holds only what a spectator sees, and `events` adds the hole cards on request,
    # so no path from the log can leak one.
    __slots__ = ("_board", "_holes", "_log", "_payoffs", "_seats", "_to_act", "_watcher")
    _board: Cards
    _holes: tuple[Cards, ...]
    _log: list[Event]
    _payoffs: tuple[Any, ...] | None
    _seats: tuple[int, ...]
    _to_act: int | None
    # Called after each action; a table uses it to learn the result and to play absent seats.
    _watcher: Callable[[], None] | None

    @property
    def seats(self) -> tuple[int, ...]:
        """The seats that were dealt in."""
        return self._seats

    @property
    def to_act(self) -> int | None:
        """The seat whose turn it is, or None when there is no decision to make."""
        return self._to_act

    @property
    def board(self) -> tuple[Card, ...]:
        """The board cards dealt so far."""
        return self._board

    @property
    def is_over(self) -> bool:
        """Whether everything has been settled."""
        return self._payoffs is not None

    @property
    def payoffs(self) -> tuple[int, ...] | tuple[Decimal, ...]:
        """Each seat's net result, zero for an empty seat.

        :raises RulesError: before the end.
        """
        return self._settled()

    @property
    def events(self) -> tuple[Event, ...]:
        """All that has happened. Secret: these hold every card dealt so far."""
        return self._events_seen_by(self._seats)

    @abstractmethod
    def legal_actions(self) -> LegalActions:
        """What the seat to act may do; empty when there is none."""

    def act(self, action: Action | str, *, seat: int | None = None) -> tuple[Event, ...]:
        """Take the turn, and return the new events as a spectator sees them.

        :param seat: if given, it must be this seat's turn.
        :raises IllegalAction: if the action is not allowed now. Nothing changes.
        """
        action = as_action(action)
        to_act = self._to_act
        if to_act is None:
            raise IllegalAction(f"cannot {action}: nobody is to act", self.legal_actions())
        if seat is not None and integer("seat", seat) != to_act:
            raise IllegalAction(
                f"it is seat {to_act}'s turn, not seat {quoted(int(seat))}'s", self.legal_actions()
            )
        log = self._log
        known = len(log)
        self._play(to_act, action)
        if self._watcher is not None:
            self._watcher()
        return tuple(log[known:])

    @abstractmethod
    def view(self, seat: int | None, *, since: int = 0) -> View:
        """What a seat may know now, or a spectator for None.

        :param since: keep only the events whose number is higher than this.
        """

    @abstractmethod
    def copy(self) -> Self:
        """An independent state with the same cards to come. It belongs to no table."""

    @abstractmethod
    def to_json(self) -> str:
        """A snapshot for ``from_json``. Secret: it holds every card, those to come included."""

    @abstractmethod
    def _play(self, seat: int, action: Action) -> None:
        """Refuse the action before anything changes, or carry it out up to the next decision."""

    def _settled(self) -> tuple[Any, ...]:
        if self._payoffs is None:
            raise RulesError(f"the {type(self).__name__.lower()} is not over, so nothing is paid")
        return self._payoffs

    def _dealt_in(self, seat: int) -> int:
        seat = seat_number("seat", seat, len(self._holes))
        if seat not in self._seats:
            raise RulesError(f"seat {seat} was not dealt in")
        return seat

    def _events_seen_by(self, seats: Sequence[int]) -> tuple[Event, ...]:
        return tuple(
            HoleDealt(event.number, event.seat, self._holes[event.seat])
            if type(event) is HoleDealt and event.seat in seats
            else event
            for event in self._log
        )

    def _holes_seen_by(self, seat: int | None) -> tuple[Cards, ...]:
        holes: list[Cards] = [()] * len(self._holes)
        if seat is not None:
            holes[seat] = self._holes[seat]
        if self._to_act is None:
            for event in self._log:
                if type(event) is Shown:
                    holes[event.seat] = event.cards
        return tuple(holes)

    def _actions(self) -> tuple[Action, ...]:
        return tuple(event.action for event in self._log if type(event) is Acted)

    def _replay(self, actions: Iterable[Action]) -> None:
        for number, action in enumerate(actions, 1):
            try:
                self.act(action)
            except IllegalAction as error:
                raise FormatError(f"action {number} of the document is illegal: {error}") from None

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __getstate__(self) -> object:
        return object.__getstate__(self.copy())  # a copy has no watcher to drag its table along

    def __repr__(self) -> str:
        turn = "nobody" if self._to_act is None else f"seat {self._to_act}"
        stage = "over" if self.is_over else f"{turn} to act"
        board = " ".join(map(str, self._board)) or "none"
        return f"<{type(self).__name__}: board {board}, {stage}>"


class View(ABC):
    """What one seat, or a spectator, may know at one moment. It never changes.

    A view holds no hidden card, not even privately, so it is safe to pickle or to send. Two views
    are equal if they show the same game, seat and play, with the same ``since``.
    """

    __slots__ = ("_seat", "_since", "_state")

    def __init__(self, state: State, seat: int | None, since: int) -> None:
        self._seat = None if seat is None else state._dealt_in(seat)
        self._since = whole("since", since)
        # A subclass strips its own hidden cards from this copy.
        self._state = state.copy()
        self._state._holes = state._holes_seen_by(self._seat)

    @property
    def seat(self) -> int | None:
        """Whose view this is; None for a spectator."""
        return self._seat

    @property
    def seats(self) -> tuple[int, ...]:
        """The seats that were dealt in."""
        return self._state._seats

    @property
    def hole(self) -> tuple[Card, ...]:
        """The seat's own cards; empty for a spectator."""
        return () if self._seat is None else self._state._holes[self._seat]

    @property
    def board(self) -> tuple[Card, ...]:
        """The board cards dealt so far."""
        return self._state._board

    @property
    def to_act(self) -> int | None:
        """The seat whose turn it is, or None."""
        return self._state._to_act

    @property
    def is_over(self) -> bool:
        """Whether everything has been settled."""
        return self._state.is_over

    @property
    def payoffs(self) -> tuple[int, ...] | tuple[Decimal, ...]:
        """Each seat's net result.

        :raises RulesError: before the end.
        """
        return self._state._settled()

    @property
    def events(self) -> tuple[Event, ...]:
        """The events after ``since``, with other seats' hole cards left out."""
        own = () if self._seat is None else (self._seat,)
        return self._state._events_seen_by(own)[self._since :]

    @abstractmethod
    def legal_actions(self) -> LegalActions:
        """What this seat may do; empty unless it is its turn."""

    @abstractmethod
    def sample(self, *, seed: int | None = None) -> State:
        """A playable state that fits this view, with the unknown cards dealt afresh."""

    @abstractmethod
    def to_json(self) -> str:
        """The view as JSON, to send to the seat's player."""

    @abstractmethod
    def _start(self) -> Hashable:
        """What the events leave out about how the deal began."""

    def _value(self) -> Hashable:
        return self._seat, self._since, self.hole, self._start(), tuple(self._state._log)

    def __eq__(self, other: object) -> bool:
        return self._value() == other._value() if isinstance(other, View) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._value())

    def __getstate__(self) -> object:
        return object.__getstate__(self)  # old pickle protocols want this spelt out for slots

    def __repr__(self) -> str:
        viewer = "a spectator" if self._seat is None else f"seat {self._seat}"
        return f"<view of {viewer}: {self._state!r}>"
