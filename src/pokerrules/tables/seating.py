"""What every table has: named players in numbered seats, and one deal at a time.

Each kind of table is two classes. The public one, a ``BaseTable``, checks a user's request. Its
``Seating`` holds the state and the rules, which a tournament needs to reach and users do not.

In a snapshot, chips are integers. So is a house table's money, which is counted in its game's unit.
"""

from __future__ import annotations

import copy
import re
from collections.abc import Iterable, Sequence
from typing import Annotated, Any, ClassVar, Generic, Literal, Self, TypeAlias, TypeVar, final

from msgspec import Meta, field
from msgspec.structs import replace

from pokerrules.cards.cards import Card
from pokerrules.cards.shuffle import Stream
from pokerrules.checks import instance, integer, label, whole
from pokerrules.errors import Code, IllegalAction, RulesError, quoted
from pokerrules.house.events import DealerShown
from pokerrules.play.actions import Action
from pokerrules.play.card_sources import Wanted
from pokerrules.play.engine import Engine, Mutable, quick_to_change
from pokerrules.play.events import Event, Shown
from pokerrules.play.state import State, engine_of, public_of
from pokerrules.play.wire import Wire
from pokerrules.tables.event_log import PackedEvents
from pokerrules.tables.events import Overview, SeatOverview, ShownHand, TableEvent
from pokerrules.tables.feed import Feed
from pokerrules.tables.records import DealRecord, in_words, record_of

S = TypeVar("S", bound=State)
# What a player must post to be dealt in before the big blind reaches them.
Owes: TypeAlias = Literal["nothing", "small blind", "big blind", "both blinds"]

Count: TypeAlias = Annotated[int, Meta(ge=0)]
# Numbers that can grow past what JavaScript reads exactly, and are then written as text.
Total: TypeAlias = Count | Annotated[str, Meta(pattern="^[0-9]{1,80}$")]
SignedTotal: TypeAlias = int | Annotated[str, Meta(pattern="^-?[0-9]{1,80}$")]

MAX_TOTAL = 10**60  # larger than any real running total, and still short enough to print
_SEED = re.compile(r"-?[0-9]{1,200}")
_LARGEST_EXACT = 2**53 - 1  # in JavaScript
TURNS_PER_DEAL = 10**6  # more than the actions in any deal


class BaseTable(Generic[S]):
    """Named players in seats, who play one hand or round at a time."""

    _seating: Seating[S]

    @property
    def players(self) -> tuple[str | None, ...]:
        """Who has each seat, clockwise; None for an empty one."""
        return self._seating.players

    @property
    def deals(self) -> int:
        """How many hands or rounds have been dealt here, counting void ones and one in play."""
        return self._seating.deals

    @property
    def turn(self) -> int:
        """A number that grows with every deal, action and void, and that a snapshot keeps.

        Send it to a client, and pass it back to :meth:`act`, so that no request plays twice.
        """
        return self._seating.turn

    @property
    def wants(self) -> Wanted | None:
        """Where the next card goes while a live deal waits for one, and otherwise None."""
        return self._seating.wants

    def supply(self, card: Card | str | int, *, turn: int | None = None) -> tuple[Event, ...]:
        """Give the live deal its next card, as :meth:`pokerrules.State.supply` does.

        :param turn: as for :meth:`act`. A card does not move the turn, so this stops only a card
            that was meant for an earlier deal, or was scanned before the latest action.
        """
        return self._seating.under_way(turn, "no-card-wanted").supply(card)

    def take_back(self, card: Card | str | int | None = None, *, turn: int | None = None) -> Card:
        """Undo the last :meth:`supply` and return its card, as :meth:`.State.take_back` does.

        :param turn: as for :meth:`supply`.
        """
        return self._seating.under_way(turn, "nothing-to-take-back").take_back(card)

    def void(self, *, turn: int, reason: str) -> tuple[Event, ...]:
        """Call off the hand or round in play, and return its new events as a spectator sees them.

        Every stake, bet and blind goes back, no meter moves, and no further card is shown. The
        next deal has the same button, game and standing stakes, and new cards.

        :param turn: as for :meth:`act`. It stops a late or repeated request from voiding another.
        :param reason: one line of at most 100 characters. It goes in the :attr:`record`, and in
            a :class:`~pokerrules.Voided` event that everybody sees.
        :raises RulesError: if nothing is in play. A deal that has been paid is final.
        """
        self._seating.check_turn(turn)
        return self._seating.void(reason)

    @property
    def record(self) -> DealRecord | None:
        """The account of the deal that has just ended; None while one is in play, or before any.

        Store it before the next deal. It holds every hidden card, so keep it from players.
        """
        return self._seating.record()

    def overview(self) -> Overview:
        """All that a spectator needs to draw the table. It is safe to broadcast."""
        return self._seating.overview()

    def events_since(self, number: int) -> tuple[Event, ...]:
        """The table's events whose number is higher than this. They are safe to broadcast.

        The log holds the latest 1,000. If it cannot go on from ``number``, the answer is one event:
        the :meth:`overview`.
        """
        number, feed = whole("number", number), self._seating.feed
        if not feed.is_on:
            self.overview()  # which starts it
        feed.catch_up()
        events = feed.since(number)
        return (self.overview(),) if events is None else events

    def seat_of(self, player: str) -> int:
        """A player's seat.

        :raises RulesError: if they are not at this table.
        """
        return self._seating.find(player)[0]

    def act(self, player: str, action: Action | str, *, turn: int) -> tuple[Event, ...]:
        """Take a player's turn, and return the new events as a spectator sees them.

        :param turn: the table's :attr:`turn` when the player chose. If play has moved on since, the
            request is late or is a repeat, and is refused.
        :raises IllegalAction: if it is not their turn, or the action is not allowed.
        """
        self._seating.check_turn(turn)
        seat = self.seat_of(player)
        return self._seating.awaiting_action().act(action, seat=seat)

    def time_out(self, player: str, *, turn: int) -> tuple[Event, ...]:
        """Take the turn of a player who ran out of time: check if that is free, or else fold.

        Where neither is allowed, this posts stud's bring-in, stands pat, discards the first cards
        held if some must go, or makes a house game's smallest bet.

        :param turn: as for :meth:`act`. It stops a late timer from taking the player's next turn.
        :raises IllegalAction: if it is not their turn.
        """
        self._seating.check_turn(turn)
        action = self._seating.passive_action(self._seating.awaiting_action())
        return self.act(player, action, turn=turn)

    def __copy__(self) -> Self:
        return copy.deepcopy(self)  # two tables cannot share one deal

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self._seating.summary()}>"


@final
@quick_to_change
class Occupant(Mutable):
    """A seated player. Each kind of table uses the fields that its rules need."""

    player: str
    chips: int  # during a deal, what the player began it with
    taken: int | None = None  # for a player who left during the deal, what they have been paid
    sitting_out: bool = False
    owes: Owes = "nothing"
    will_post: bool = False  # whether they chose to post what they owe rather than wait
    mucks: bool = False  # whether they wish to keep a beaten hand unseen
    runs: int = 1  # how many times they agree to run the board
    # `owes` and `will_post` before the hand in play, if it changed them. A void puts them back.
    before_deal: tuple[Owes, bool] | None = None
    stakes: dict[str, int] = field(default_factory=dict)
    outside_wallet: bool = False  # whether the operator holds their money, so that `chips` is 0


class Seating(Generic[S]):
    """A table's seats and its latest deal.

    It watches that deal, so users may act through the table or through the hand or round itself.
    :meth:`follow_move` runs after each action or card, and :meth:`pay_out` once when the deal ends.
    """

    noun: ClassVar[str]  # "hand" or "round", for messages
    is_one_of_many: ClassVar[bool] = False  # as a tournament's tables are

    def __init__(self, seats: int, stream: Stream, saved_events: int | None) -> None:
        self.occupants: list[Occupant | None] = [None] * seats
        self.stream = stream
        self.latest: S | None = None  # kept once it is over, so that its end can be viewed
        self.dealt_in: tuple[str | None, ...] = (None,) * seats  # who sat where in the latest deal
        self.deals = 0
        self.voids = 0  # how many of those deals were called off
        self.feed = Feed(saved_events, self.is_one_of_many)

    @property
    def players(self) -> tuple[str | None, ...]:
        return tuple([None if each is None else each.player for each in self.occupants])

    @property
    def in_play(self) -> S | None:
        state = self.latest
        return None if state is None or state.is_over else state

    @property
    def is_void(self) -> bool:
        """Whether the latest deal was called off."""
        return self.latest is not None and self.latest.void_reason is not None

    @property
    def turn(self) -> int:
        """It is worked out from the deal, so that every snapshot holds it."""
        if self.latest is None:
            return 0
        engine = engine_of(self.latest)
        is_void = engine.public.void_reason is not None
        return self.deals * TURNS_PER_DEAL + len(engine.secrets.moves) + is_void

    @property
    def wants(self) -> Wanted | None:
        return None if self.latest is None else self.latest.wants

    def check_turn(self, turn: int) -> None:
        check_turn(turn, self.turn)

    def awaiting_action(self) -> S:
        if (state := self.in_play) is None:
            raise IllegalAction(f"no {self.noun} is in play", code="nobody-to-act")
        if state.to_act is None:
            raise IllegalAction(f"the {self.noun} is waiting for a card", code="nobody-to-act")
        return state

    def under_way(self, turn: int | None, code: Code) -> S:
        """The deal in play, for a dealer's request. If there is none, the refusal has this code."""
        if turn is not None:
            self.check_turn(turn)
        if (state := self.in_play) is None:
            raise RulesError(f"no {self.noun} is in play", code=code)
        return state

    def check_idle(self) -> None:
        if self.in_play is not None:
            raise RulesError(f"a {self.noun} is still in play", code="still-in-play")

    def check_ready(self, turn: int | None) -> None:
        """Refuses a request to deal that is stale, or that comes while a deal is in play."""
        if turn is not None:
            self.check_turn(turn)
        self.check_idle()

    def seated(self) -> list[tuple[int, Occupant]]:
        return [(seat, each) for seat, each in enumerate(self.occupants) if each is not None]

    def open_seats(self) -> list[int]:
        return [seat for seat, each in enumerate(self.occupants) if each is None]

    def at(self, seat: int) -> Occupant:
        occupant = self.occupants[seat]
        assert occupant is not None
        return occupant

    def find(self, player: str) -> tuple[int, Occupant]:
        instance("a player", player, str)
        for seat, occupant in enumerate(self.occupants):
            if occupant is not None and occupant.player == player:
                return seat, occupant
        raise RulesError(f"{quoted(player)} is not at this table", code="not-seated")

    def is_playing(self, seat: int) -> bool:
        return self.dealt_in[seat] is not None and self.in_play is not None

    def viewer_seat(self, player: str | None) -> int | None:
        """A player's seat in the latest deal. Whoever has taken it since must not see its cards."""
        if player is None or instance("a player", player, str) not in self.dealt_in:
            return None
        return self.dealt_in.index(player)

    def copy_of_stream(self) -> Stream:
        """Deals are shuffled from a copy, so that a refused deal uses up no random numbers."""
        return Stream(self.stream.seed, self.stream.draws)

    def adopt(self, state: S, stream: Stream) -> None:
        """Make a new deal the table's own. The caller must then call ``follow``."""
        self.latest, self.stream = state, stream
        dealt_in: list[str | None] = [None] * len(self.occupants)
        for seat in state.seats:
            if (occupant := self.occupants[seat]) is not None:
                dealt_in[seat] = occupant.player
        self.dealt_in = tuple(dealt_in)
        self.deals += 1
        self._watch()

    def follow_move(self) -> None:
        """Nearly always the next player is there to choose, and only the deal has changed."""
        state = self.latest
        assert state is not None
        engine = engine_of(state)
        seat = engine.public.to_act
        if seat is None or self.action_if_absent(state, seat) is not None:
            self.follow()
        elif self.feed.is_on:
            self.feed.note_move(self, engine.secrets.moves)

    def follow(self) -> None:
        """Take absent players' turns until a present one is to act, and settle a finished deal."""
        if (state := self.latest) is None:
            return
        engine: Engine[Any] = engine_of(state)
        if engine.watcher is None:  # it has been settled already
            return
        while (seat := state.to_act) is not None:
            if (action := self.action_if_absent(state, seat)) is None:
                break
            engine.play(seat, action)
        if seat is None and state.is_over:  # a live deal may only be waiting for a card
            engine.watcher = None
            self.pay_out(state)
        self.publish()

    def void(self, reason: str) -> tuple[Event, ...]:
        """A void deal ends with payoffs of zero, and is then paid out like any other."""
        state, known = self.under_way(None, "nothing-to-void"), len(self.deal_log())
        engine_of(state).void(reason)
        self.voids += 1
        self.undo_deal()
        self.follow()
        return state.events[known:]

    def undo_deal(self) -> None:
        """Put back whatever starting the latest deal changed, other than money."""

    def record(self) -> DealRecord | None:
        state = self.latest
        return record_of(state, self.dealt_in, self.deals) if state and state.is_over else None

    def publish(self) -> None:
        """Call this after any change that a client could see."""
        if not self.feed.is_on:
            return
        if self.latest is None:
            return self.feed.note(self, 0)
        engine = engine_of(self.latest)
        if engine.public.payoffs is None or engine.watcher is None:  # or it has yet to be paid out
            self.feed.note(self, len(engine.secrets.moves))

    def still(self) -> Self:
        """A copy whose overview nothing that happens here later can change."""
        twin = object.__new__(type(self))  # copy.copy would make it watch this table's deal
        twin.__dict__ = self.__dict__.copy()
        del twin.feed  # which holds the twin, and a circle would keep a closed table in memory
        twin.occupants = [each and each.__copy__() for each in self.occupants]
        if (state := self.in_play) is not None:
            twin.latest = state.copy()
        return twin

    def report_to(self, feed: Feed) -> None:
        feed.update(self.build_overview(), self.deal_log())

    def replay(self, move: Action) -> None:
        assert self.latest is not None
        engine_of(self.latest).replay([move])

    def report_move_to(self, feed: Feed) -> None:
        """Like :meth:`report_to`, when only the deal has changed and it awaits an action."""
        raise NotImplementedError

    def overview(self) -> Overview:
        overview = self.build_overview()
        self.feed.catch_up()
        self.feed.update(overview, self.deal_log())
        return replace(overview, number=self.feed.number)

    def build_overview(self) -> Overview:
        """The table as it is now. The feed gives the overview its number."""
        raise NotImplementedError

    def deal_log(self) -> Sequence[Event]:
        """The latest deal's events, as a spectator sees them."""
        return () if self.latest is None else public_of(self.latest).log

    def plain_overview(self, game: str, seats: Sequence[SeatOverview | None]) -> Overview:
        """An overview with only what every kind of table has."""
        latest, in_play = self.latest, self.in_play is not None
        shown = []
        for event in () if in_play else self.deal_log():
            if type(event) is Shown:
                player = self.dealt_in[event.seat]
                words = in_words(event.ranks or [event.rank])
                shown.append(ShownHand(event.seat, player, event.cards, words))
            elif type(event) is DealerShown:
                shown.append(ShownHand(None, None, event.cards, in_words([event.rank])))
        return Overview(
            number=0,
            game=game,
            next_game=game,
            deals=self.deals,
            turn=self.turn,
            in_play=in_play,
            to_act=None if latest is None else latest.to_act,
            wants=self.wants,
            board=() if latest is None else latest.board,
            other_boards=(),
            shown=tuple(shown),
            pots=(),
            button=None,
            next_small_blind=None,
            next_big_blind=None,
            dealer=(),
            meters={},
            seats=tuple(seats),
        )

    def action_if_absent(self, state: S, seat: int) -> Action | None:
        """What the table plays for the seat to act; None if its player is there to choose."""
        return None if self.at(seat).taken is None else self.passive_action(state)

    def passive_action(self, state: S) -> Action:
        """What is played for someone who has run out of time, or has left."""
        raise NotImplementedError

    def pay_out(self, state: S) -> None:
        """Move the money of a deal that has just ended."""
        raise NotImplementedError

    def add_payoffs(self, payoffs: Sequence[int]) -> None:
        for occupant, net in zip(self.occupants, payoffs, strict=True):
            if occupant is not None:
                occupant.chips += net

    def summary(self) -> str:
        taken = f"{len(self.seated())} of {len(self.occupants)} seats taken"
        return f"{taken}, {'no' if self.in_play is None else 'a'} {self.noun} in play"

    def ready_feed_to_save(self) -> None:
        if self.feed.saved and not self.feed.is_on:
            self.report_to(self.feed)  # which starts it
        self.feed.catch_up()

    def deals_wire(self) -> DealsWire:
        if self.feed.saved:
            self.ready_feed_to_save()
        stream, (packed, events) = StreamWire.of(self.stream), self.feed.to_wire()
        return DealsWire(self.deals, self.dealt_in, stream, events, self.voids, packed)

    def restore_deals(self, data: DealsWire, state: S | None, began: Sequence[int | None]) -> None:
        """Restore the latest deal. The occupants must be back in their seats already.

        :param began: what the deal says that each seat began with.
        """
        for players in dict.fromkeys((self.players, data.players)):
            read_names(player for player in players if player is not None)
        seats = tuple(seat for seat, player in enumerate(data.players) if player is not None)
        if (
            not len(data.players) == len(began) == len(self.occupants)
            or seats != (() if state is None else state.seats)
            or (state is None) != (data.count == 0)
        ):
            raise RulesError(f"its {self.noun} does not match its seats and count of deals")
        self.latest, self.dealt_in, self.deals = state, data.players, whole("deals", data.count)
        most = data.count if state is None or self.is_void else data.count - 1
        self.voids = whole("the count of void deals", data.voids, int(self.is_void), most)
        self.stream = read_stream(data.stream)
        if state is None or state.is_over:
            return
        for seat in seats:
            each = self.occupants[seat]
            chips = None if each is None or each.outside_wallet else each.chips
            if each is None or (each.player, chips) != (data.players[seat], began[seat]):
                raise RulesError(f"its {self.noun} and its seat {seat} differ in player or chips")
            if seat == state.to_act and self.action_if_absent(state, seat) is not None:
                raise RulesError(f"its {self.noun} waits for {quoted(each.player)}, who is away")
        self._watch()

    def restore_feed(self, data: DealsWire) -> None:
        """Call this last, since the feed goes on from the table as it then looks."""
        played = len(self.deal_log())
        self.feed.restore(data.packed_events, data.events, self.build_overview, played)

    def __getstate__(self) -> dict[str, Any]:
        self.ready_feed_to_save()  # so that a pickle holds events, and no cards of earlier deals
        return self.__dict__

    def __setstate__(self, fields: dict[str, Any]) -> None:
        self.__dict__.update(fields)
        if self.in_play is not None:
            self._watch()  # a pickled or copied deal has lost its watcher

    def _watch(self) -> None:
        assert self.latest is not None
        engine_of(self.latest).watcher = self.follow_move


def check_turn(turn: int, now: int) -> None:
    if integer("turn, the table's turn when the request was made,", turn) != now:
        reason = f"the request is for turn {quoted(int(turn))}, and it is turn {now}"
        raise IllegalAction(reason, code="stale-turn")


def read_name(player: str) -> str:
    return label("a player's name", player)


def read_names(players: Iterable[str]) -> tuple[str, ...]:
    names: dict[str, None] = {}
    for player in players:
        if (name := read_name(player)) in names:
            raise RulesError(f"{quoted(name)} appears twice among the players")
        names[name] = None
    return tuple(names)


def read_seats(seats: int | None, fewest: int, capacity: int) -> int:
    seats = capacity if seats is None else whole("seats", seats, fewest)
    if seats > capacity:
        raise RulesError(f"this game and its deck allow at most {capacity} seats, not {seats}")
    return seats


class SeatWire(Wire, frozen=True):
    """A player. During their hand or round, ``chips`` is what they began it with."""

    player: str
    chips: Count


class StreamWire(Wire, frozen=True):
    """A seed and how far it has been used. The seed is text, which no JSON reader rounds."""

    seed: str
    draws: Annotated[int, Meta(ge=0, le=2**62)]

    @classmethod
    def of(cls, stream: Stream) -> StreamWire | None:
        return None if stream.seed is None else cls(str(stream.seed), stream.draws)


class DealsWire(Wire, frozen=True):
    """How many deals there have been, who sat where in the latest, and the seed for the next.

    The table's log is in ``packed_events``, or in ``events`` if it saves few.
    ``voids`` counts the void deals.
    """

    count: Count
    players: tuple[str | None, ...]
    stream: StreamWire | None
    events: tuple[TableEvent, ...] = ()
    voids: Count = 0
    packed_events: PackedEvents | None = None


def read_stream(data: StreamWire | None) -> Stream:
    if data is None:
        return Stream()
    if not _SEED.fullmatch(data.seed):
        raise RulesError("its seed is not a whole number")
    return Stream(int(data.seed), data.draws)


def write_total(number: int) -> int | str:
    """The number, or its text if JavaScript would round it. ``int`` reads either back."""
    return number if abs(number) <= _LARGEST_EXACT else str(number)
