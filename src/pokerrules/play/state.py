"""The one protocol that a house round and a poker hand are played through.

A :class:`State` is a deal in play, with all its secrets. A :class:`View` is what one seat may know.
"""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping
from decimal import Decimal
from hashlib import blake2b
from typing import Any, Self, cast

import msgspec
from msgspec.structs import replace

from pokerrules.cards.cards import Card
from pokerrules.checks import integer, seat_number, whole
from pokerrules.errors import IllegalAction, RulesError, quoted
from pokerrules.play.actions import KINDS, Action, LegalActions, as_action, without_cards
from pokerrules.play.card_sources import Wanted, known_cards
from pokerrules.play.engine import NOTHING_KNOWN, Engine, Known, Public, events_with
from pokerrules.play.events import Acted, Event
from pokerrules.play.wire import encode

# Equal games may spell their unit as 1 and as 1.00, and their amounts of money then differ alike.
_DECIMALS = re.compile(r'\.\d*0(?=")')


class Seen(ABC):
    """The attributes that a state and its views share, because anybody may see them."""

    __slots__ = ("_public",)
    _public: Public
    _DEAL = "deal"  # what this kind of game calls one, for messages

    @property
    def seats(self) -> tuple[int, ...]:
        """The seats that were dealt in."""
        return self._public.seats

    @property
    def to_act(self) -> int | None:
        """The seat whose turn it is, or None when there is no decision to make."""
        return self._public.to_act

    @property
    def wants(self) -> Wanted | None:
        """Where the next card goes while a live deal waits for one, and otherwise None."""
        return self._public.wants

    @property
    def board(self) -> tuple[Card, ...]:
        """The board cards dealt so far."""
        return self._public.board

    @property
    def is_over(self) -> bool:
        """Whether everything has been settled."""
        return self._public.payoffs is not None

    @property
    def void_reason(self) -> str | None:
        """Why a table called this deal off; None unless it did. Every payoff is then zero."""
        return self._public.void_reason

    @property
    def payoffs(self) -> tuple[int, ...] | tuple[Decimal, ...]:
        """Each seat's net result, which is zero for an empty seat.

        :raises RulesError: before the end.
        """
        return self._settled()

    def _settled(self) -> tuple[Any, ...]:
        if self._public.payoffs is None:
            raise RulesError(f"the {self._DEAL} is not over, so nothing is paid")
        return self._public.payoffs

    @abstractmethod
    def _as_html(self, holes: Mapping[int, tuple[Card, ...]], viewer: str | None) -> str:
        """HTML that shows the public cards, and these hidden ones by their owner."""

    def _summary(self) -> str:
        turn = "nobody" if self.to_act is None else f"seat {self.to_act}"
        stage = "over" if self.is_over else "waiting for a card" if self.wants else f"{turn} to act"
        stage = "void" if self.void_reason else stage
        board = " ".join(map(str, self.board)) or "none"
        return f"<{self._DEAL.capitalize()}: board {board}, {stage}>"


class State(Seen):
    """One deal in play: a house :class:`~.house.Round` or a poker :class:`~.poker.Hand`.

    Between decisions it deals, runs out the board and settles by itself. A live deal stops for
    each card, until :meth:`supply` gives it.
    """

    __slots__ = ("_engine",)

    def __init__(self, engine: Engine[Any]) -> None:
        self._engine = engine
        self._public = engine.public

    @property
    def events(self) -> tuple[Event, ...]:
        """All that has happened, as a spectator sees it. These are safe to broadcast."""
        return tuple(self._public.log)

    @property
    def secret_events(self) -> tuple[Event, ...]:
        """The same events with every hidden card in them, for an audit log and not for players."""
        return events_with(self._public.log, self._engine.secrets.known)

    def legal_actions(self) -> LegalActions:
        """What the seat to act may do. It is empty when nobody is to act."""
        return self._public.legal_actions(self._public.to_act)

    def act(self, action: Action | str, *, seat: int | None = None) -> tuple[Event, ...]:
        """Take the turn, and return the new events as a spectator sees them.

        :param seat: if given, it must be this seat's turn.
        :raises IllegalAction: if the action is not allowed now. Nothing changes.
        """
        # as_action checks this too, but the call is saved on most turns.
        move: Any = action if type(action) in KINDS else as_action(action)
        engine, public = self._engine, self._public
        to_act = public.to_act
        if to_act is None:
            reason = f"cannot {without_cards(move)}: nobody is to act"
            if public.wants is not None:
                reason += " until the next card is supplied"
            raise IllegalAction(reason, public.legal_actions(None), code="nobody-to-act")
        if seat is not None and integer("seat", seat) != to_act:
            # The caller may pass this on to that seat, so it must not hold another seat's menu.
            reason = f"it is seat {to_act}'s turn, not seat {quoted(int(seat))}'s"
            raise IllegalAction(reason, public.legal_actions(None), code="not-your-turn")
        log = public.log
        before = len(log)
        engine.play(to_act, move)
        if engine.watcher is not None:
            engine.watcher()
        return tuple(log[before:])

    def supply(self, card: Card | str | int) -> tuple[Event, ...]:
        """Give a live deal the card that it :attr:`wants`, and return the new events.

        They are as a spectator sees them. There are none until the last card of a group, such as
        a flop or everybody's hole cards.

        :raises CardError: if the card is not in the deck, or has been dealt. Nothing changes.
        :raises RulesError: if no card is wanted.
        """
        engine, public = self._engine, self._public
        if public.wants is None or public.waiting_for is None:
            raise RulesError(f"the {self._DEAL} is not waiting for a card", code="no-card-wanted")
        before = len(public.log)
        engine.supply(public.waiting_for, (engine.read_card(card),))
        if engine.watcher is not None:
            engine.watcher()
        return tuple(public.log[before:])

    def take_back(self, card: Card | str | int | None = None) -> Card:
        """Undo the last :meth:`supply`, and return its card. The deal then wants another.

        A card can come back only while it is secret, which is until its whole group is out. No
        event or view has shown it by then. Call this again to take back the card before it.

        :param card: if given, it must be the last card. A repeated request then takes no other.
        :raises RulesError: if there is no such card. Nothing changes.
        """
        engine = self._engine
        owner = None if self.wants is None else engine.last_supplied()
        if owner is None:
            reason = f"the {self._DEAL} has no supplied card that is still secret"
            raise RulesError(reason, code="nothing-to-take-back")
        (last,) = known_cards(engine.secrets.source.piles[owner][-1:])
        if card is not None and Card(card) != last:
            raise RulesError("that card is not the last one supplied", code="nothing-to-take-back")
        engine.take_back(owner)
        if engine.watcher is not None:
            engine.watcher()
        return last

    @abstractmethod
    def view(self, seat: int | None, *, since: int = 0) -> View:
        """What a seat may know now. For a spectator's view, pass None.

        :param since: keep only the events whose number is higher than this.
        """

    def copy(self) -> Self:
        """An independent state with the same cards to come. It belongs to no table."""
        # A search copies millions of states, so this makes as few calls as it can.
        engine = self._engine
        twin = object.__new__(type(self))
        twin._public = public = self._public.copy()
        secrets = engine.secrets.__copy__()
        secrets.moves = secrets.moves.copy()
        twin._engine = type(engine)(public, secrets)
        return twin

    @abstractmethod
    def to_json(self) -> str:
        """A snapshot for ``from_json``. Keep it from players: it holds the cards to come too."""

    def _dealt_in(self, seat: int) -> int:
        seat = seat_number("seat", seat, self._public.table_size())
        if seat not in self.seats:
            raise RulesError(f"seat {seat} was not dealt in")
        return seat

    def _for_view(self, seat: int | None) -> tuple[Any, int | None, Known]:
        """All that a view is ever given: the public half, its seat, and what that seat knows."""
        if seat is None:
            return self._public.copy(), None, NOTHING_KNOWN
        seat = self._dealt_in(seat)
        return self._public.copy(), seat, self._engine.secrets.known[seat]

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __reduce__(self) -> tuple[type[Self], tuple[Engine[Any]]]:
        return type(self), (self._engine,)

    def __repr__(self) -> str:
        return self._summary()

    def _repr_html_(self) -> str:
        # A notebook or a dashboard draws this without being asked, and keeps it in a shared page.
        return self._as_html({}, None)


class View(Seen):
    """What one seat, or a spectator, may know at one moment. It never changes.

    A view holds no hidden card, not even privately, so it is safe to pickle or to send. Two views
    are equal if they show the same game, seat and play, with the same ``since``.
    """

    __slots__ = ("_known", "_seat", "_since")

    def __init__(self, public: Public, seat: int | None, known: Known, since: int) -> None:
        self._public = public
        self._seat = seat
        self._known = known
        self._since = whole("since", since)

    @property
    def seat(self) -> int | None:
        """Whose view this is, or None for a spectator."""
        return self._seat

    @property
    def hole(self) -> tuple[Card, ...]:
        """The seat's own cards. A spectator has none."""
        return self._known.hole

    @property
    def events(self) -> tuple[Event, ...]:
        """The events after ``since``, with other seats' hole cards left out."""
        return events_with(self._public.log, [self._known])[self._since :]

    def legal_actions(self) -> LegalActions:
        """What this seat may do. It is empty unless it is this seat's turn."""
        return self._public.legal_actions(self._seat)

    def key(self) -> bytes:
        """16 bytes that are equal for two views exactly when their seat knows the same things.

        They cover the game, the seat, how the deal began and all that the seat has seen since, in
        order. They ignore ``since``, and the order of cards that were dealt or shown together.
        A key is a 128-bit hash. It is the same in every process, but may change in a later release.
        """
        game, *start = cast("tuple[Any, ...]", self._public.start())
        seen = events_with(self._public.log, [self._known])
        events = [each if type(each) is Acted else _as_learnt(each) for each in seen]
        text = encode(_Knowledge(game.name, game.fingerprint, start, self._seat, events))
        text = _DECIMALS.sub(lambda found: found[0].rstrip("0").rstrip("."), text)
        return blake2b(text.encode(), digest_size=16).digest()

    @abstractmethod
    def sample(self, *, seed: int | None = None) -> State:
        """A playable state that fits this view, with the unknown cards dealt afresh.

        It is never live. If this view waits for a card, the sample has dealt on from there.
        """

    @abstractmethod
    def to_json(self) -> str:
        """The view as JSON, to send to the seat's player."""

    def _check_not_void(self) -> None:
        if self.void_reason is not None:
            raise RulesError(f"the {self._DEAL} is void, so it cannot be played on from here")

    def _value(self) -> Hashable:
        public = self._public
        return self._seat, self._since, self._known, public.start(), tuple(public.log), public.wants

    def __eq__(self, other: object) -> bool:
        return self._value() == other._value() if isinstance(other, View) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._value())

    def __reduce__(self) -> tuple[type[Self], tuple[Public, int | None, Known, int]]:
        return type(self), (self._public, self._seat, self._known, self._since)

    def __repr__(self) -> str:
        return f"<view of {self._viewer()}: {self._summary()}>"

    def _repr_html_(self) -> str:
        return self._as_html({} if self._seat is None else {self._seat: self.hole}, self._viewer())

    def _viewer(self) -> str:
        return "a spectator" if self._seat is None else f"seat {self._seat}"


class _Knowledge(msgspec.Struct, array_like=True):
    """All that a seat knows. A key is the hash of its JSON."""

    game: str
    fingerprint: str
    start: list[object]
    seat: int | None
    events: list[Event]


def _as_learnt(event: Event) -> Event:
    """The cards of one event come together, so their order tells a seat nothing."""
    if len(cards := getattr(event, "cards", ())) > 1:
        return replace(event, cards=tuple(sorted(cards)))
    if holes := getattr(event, "holes", ()):
        return replace(event, holes=tuple(tuple(sorted(hole)) for hole in holes))
    return event


# A public class cannot give its insides a plain name without promising it to users for good. These
# three functions are therefore the only way in for the rest of the library.


def engine_of(state: State) -> Any:
    """The engine behind a state, with its secrets."""
    return state._engine  # noqa: SLF001


def own_events_of(view: View) -> tuple[Event, ...]:
    """The events that only a view's seat knows in full, whatever the view's ``since``."""
    return view._known.events  # noqa: SLF001


def public_of(seen: Seen) -> Any:
    """The public half behind a state or a view."""
    return seen._public  # noqa: SLF001
