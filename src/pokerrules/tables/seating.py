"""What every table has: named players in numbered seats, and one deal at a time."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, Literal, TypeAlias, TypeVar, final

from pokerrules.cards.ranks import HandRank
from pokerrules.cards.shuffle import Stream
from pokerrules.checks import instance, integer, label, whole
from pokerrules.errors import IllegalAction, RulesError, quoted
from pokerrules.house.events import DealerShown
from pokerrules.play.actions import Action
from pokerrules.play.card_sources import Wanted
from pokerrules.play.engine import Engine
from pokerrules.play.events import Event, Shown
from pokerrules.play.state import State, engine_of, public_of
from pokerrules.tables.events import Feed, Overview, SeatOverview, ShownHand
from pokerrules.tables.wire import DealsWire, StreamWire, read_stream

S = TypeVar("S", bound=State)
# What a player must post to be dealt in before the big blind reaches them.
Owes: TypeAlias = Literal["nothing", "small blind", "big blind", "both blinds"]
_TURNS_PER_DEAL = 10**6  # more than the actions in any deal


@final
@dataclass
class Occupant:
    """A seated player. Each kind of table uses the fields that its rules need."""

    player: str
    chips: int  # during a deal, what the player began it with
    taken: int | None = None  # for a player who left during the deal, what they have been paid
    sitting_out: bool = False
    owes: Owes = "nothing"
    will_post: bool = False  # whether they chose to post what they owe rather than wait
    mucks: bool = False  # whether they wish to keep a beaten hand unseen
    runs: int = 1  # how many times they agree to run the board
    stakes: dict[str, int] = field(default_factory=dict)


class Seating(Generic[S]):
    """A table's seats and its latest deal.

    It watches that deal, so users may act through the table or through the hand or round itself.

    :param on_end: called once with each deal that ends, to pay it out.
    """

    noun: ClassVar[str]  # "hand" or "round", for messages

    def __init__(
        self, seats: int, stream: Stream, on_end: Callable[[S], None], saved_events: int
    ) -> None:
        self.occupants: list[Occupant | None] = [None] * seats
        self.stream = stream
        self.latest: S | None = None  # kept once it is over, so that its end can be viewed
        self.dealt_in: tuple[str | None, ...] = (None,) * seats  # who sat where in the latest deal
        self.deals = 0
        self.feed = Feed(saved_events)
        self._on_end = on_end

    @property
    def players(self) -> tuple[str | None, ...]:
        return tuple([None if each is None else each.player for each in self.occupants])

    @property
    def in_play(self) -> S | None:
        state = self.latest
        return None if state is None or state.is_over else state

    @property
    def turn(self) -> int:
        """It is worked out from the deal, so that every snapshot holds it."""
        moves = 0 if self.latest is None else len(engine_of(self.latest).secrets.moves)
        return self.deals * _TURNS_PER_DEAL + moves

    @property
    def wants(self) -> Wanted | None:
        return None if self.latest is None else self.latest.wants

    def check_turn(self, turn: int) -> None:
        if integer("turn, the table's turn when the request was made,", turn) != self.turn:
            reason = f"the request is for turn {quoted(int(turn))}, and it is turn {self.turn}"
            raise IllegalAction(reason, code="stale-turn")

    def awaiting_action(self) -> S:
        if (state := self.in_play) is None:
            raise IllegalAction(f"no {self.noun} is in play", code="nobody-to-act")
        if state.to_act is None:
            raise IllegalAction(f"the {self.noun} is waiting for a card", code="nobody-to-act")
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
        for seat, occupant in self.seated():
            if occupant.player == player:
                return seat, occupant
        raise RulesError(f"{quoted(player)} is not at this table", code="not-seated")

    def is_playing(self, seat: int) -> bool:
        return self.in_play is not None and self.dealt_in[seat] is not None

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
            self._on_end(state)
        self.publish()

    def publish(self) -> None:
        """Call this after any change that a client could see."""
        if self.feed.is_on and not self._is_unpaid():
            self.overview()

    def overview(self) -> Overview:
        return self.feed.update(self.draw(), self.deal_log())

    def draw(self) -> Overview:
        """The table as it is now. The feed gives the overview its number."""
        raise NotImplementedError

    def _is_unpaid(self) -> bool:
        state = self.latest
        return state is not None and state.is_over and engine_of(state).watcher is not None

    def deal_log(self) -> Sequence[Event]:
        """The latest deal's events, as a spectator sees them."""
        return () if self.latest is None else public_of(self.latest).log

    def plain_overview(self, game: str, seats: Sequence[SeatOverview | None]) -> Overview:
        """An overview with only what every kind of table has."""
        latest = self.latest
        shown = []
        for event in self.deal_log():
            if type(event) is Shown:
                player = self.dealt_in[event.seat]
                words = in_words(event.ranks or [event.rank])
                shown.append(ShownHand(event.seat, player, event.cards, words))
            elif type(event) is DealerShown:
                shown.append(ShownHand(None, None, event.cards, event.rank.describe()))
        return Overview(
            number=0,
            game=game,
            next_game=game,
            deals=self.deals,
            turn=self.turn,
            in_play=self.in_play is not None,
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

    def pay(self, payoffs: Sequence[int]) -> None:
        for occupant, net in zip(self.occupants, payoffs, strict=True):
            if occupant is not None:
                occupant.chips += net

    def chips_left(self, behind: Callable[[S, int], int | None]) -> tuple[int | None, ...]:
        """Each seat's chips, less what it has bet in the deal in play or has taken away.

        :param behind: what a deal says that a seat has not bet; None if it was not dealt in.
        """
        chips: list[int | None] = [None] * len(self.occupants)
        state = self.in_play
        for seat, each in self.seated():
            left = None if state is None else behind(state, seat)
            chips[seat] = each.chips if left is None else left - (each.taken or 0)
        return tuple(chips)

    def summary(self) -> str:
        taken = f"{len(self.seated())} of {len(self.occupants)} seats taken"
        return f"{taken}, {'no' if self.in_play is None else 'a'} {self.noun} in play"

    def deals_wire(self) -> DealsWire:
        return DealsWire(self.deals, self.dealt_in, StreamWire.of(self.stream), self.feed.to_wire())

    def restore_deals(self, data: DealsWire, state: S | None, began: Sequence[int | None]) -> None:
        """Restore the latest deal. The occupants must be back in their seats already.

        :param began: what the deal says that each seat began with.
        """
        for players in (self.players, data.players):
            read_names(player for player in players if player is not None)
        seats = tuple(seat for seat, player in enumerate(data.players) if player is not None)
        if (
            not len(data.players) == len(began) == len(self.occupants)
            or seats != (() if state is None else state.seats)
            or (state is None) != (data.count == 0)
        ):
            raise RulesError(f"its {self.noun} does not match its seats and count of deals")
        self.latest, self.dealt_in, self.deals = state, data.players, whole("deals", data.count)
        self.stream = read_stream(data.stream)
        if state is None or state.is_over:
            return
        for seat in seats:
            each = self.occupants[seat]
            if each is None or (each.player, each.chips) != (data.players[seat], began[seat]):
                raise RulesError(f"its {self.noun} and its seat {seat} differ in player or chips")
            if seat == state.to_act and self.action_if_absent(state, seat) is not None:
                raise RulesError(f"its {self.noun} waits for {quoted(each.player)}, who is away")
        self._watch()

    def restore_feed(self, data: DealsWire) -> None:
        """Call this last, since it draws the table."""
        self.feed.restore(data.events, self.draw, len(self.deal_log()))

    def __setstate__(self, fields: dict[str, Any]) -> None:
        self.__dict__.update(fields)
        if self.in_play is not None:
            self._watch()  # a pickled or copied deal has lost its watcher

    def _watch(self) -> None:
        assert self.latest is not None
        engine_of(self.latest).watcher = self.follow


def in_words(ranks: Iterable[HandRank | None]) -> str | None:
    """What a hand makes under each hand rule and on each board; None if it makes nothing."""
    return "; ".join(dict.fromkeys(rank.describe() for rank in ranks if rank)) or None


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
