"""A tournament and its tables, as users see them. The ``Director`` makes the rulings."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from typing import Literal, Self, final

from pokerrules.cards.cards import CardsLike
from pokerrules.cards.shuffle import HolesLike, Stream
from pokerrules.checks import instance, whole
from pokerrules.errors import RulesError, quoted
from pokerrules.play import wire
from pokerrules.play.events import Event
from pokerrules.play.money import Money
from pokerrules.poker import BettingStructure, Hand, HandView, PokerGame
from pokerrules.poker.betting import read_parts
from pokerrules.poker.pots import split
from pokerrules.tables.poker_table import PokerTable
from pokerrules.tables.records import DealRecord
from pokerrules.tables.rotation import Rotation
from pokerrules.tables.tournament import snapshots
from pokerrules.tables.tournament.chip_model import chip_values
from pokerrules.tables.tournament.director import Director
from pokerrules.tables.tournament.events import Standing
from pokerrules.tables.tournament.floor import DealtHand, TournamentSeating
from pokerrules.tables.tournament.levels import SECOND, AddOn, Level, Rebuys, duration, microseconds
from pokerrules.tables.tournament.snapshots import TournamentWire
from pokerrules.tables.tournament.terms import Terms


@final
class Tournament:
    """Players start with equal stacks, at one table or many, and play until one has every chip.

    The caller deals at :meth:`ready_tables`, plays the hands, and tells the time with
    :meth:`advance`. The tournament awards places, balances tables and runs the bubble, and reports
    all this in :attr:`events`.

    A refused call changes nothing. A tournament with all its tables is for one thread at a time.

    :param game: each :class:`Level` sets its forced bets and scales its limits. In a
        :class:`Rotation`, each level sets the stakes as :meth:`Rotation.with_stakes` does.
    :param buy_in: what each entry costs, the fee and the bounty included.
    :param fee: the house's part of each buy-in and re-buy.
    :param payouts: percentages of the pool, from first place down. By default about a tenth of
        the field is paid, and place *n* gets 1/*n* of first prize.
    :param prizes: fixed amounts from first place down, in place of ``payouts``. A larger pool
        pays the last amount again for as long as it can, and what is left to the next place.
    :param bounty: the part of each buy-in and re-buy that goes to whoever knocks the player out.
    :param rebuys: None for a freeze-out.
    :param late_entry: the last level, counted from 1, in which :meth:`register` takes entries.
    :param add_on: more chips, which each player may buy once with :meth:`add_on`.
    :param saved_events: as for :class:`Table`, at each table. By default a table's log starts when
        it is first read or saved. All of :attr:`events` is saved.
    :param seats: at each table. By default nine, or as many as the game allows.
    :param button_rule: as for :class:`Table`. Under the dead button, nobody skips a big blind.
    :param unit: the smallest amount of money.
    :param seed: repeats the seating and every deal, for tests and research; a small seed can be
        guessed. Without one, each is drawn securely when it is needed.
    """

    def __init__(
        self,
        game: PokerGame | Rotation,
        *,
        players: Iterable[str],
        stack: int,
        levels: Iterable[Level],
        buy_in: Money = 0,
        fee: Money = 0,
        payouts: Iterable[Money] | None = None,
        rebuys: Rebuys | None = None,
        seats: int | None = None,
        button_rule: Literal["moving", "dead"] = "dead",
        unit: Money = "0.01",
        seed: int | None = None,
        prizes: Iterable[Money] | None = None,
        bounty: Money = 0,
        late_entry: int | None = None,
        add_on: AddOn | None = None,
        saved_events: int | None = None,
    ) -> None:
        terms = Terms(
            game,
            players,
            stack,
            levels,
            buy_in,
            fee,
            unit,
            payouts,
            rebuys,
            seats,
            button_rule,
            prizes=prizes,
            bounty=bounty,
            late_entry=late_entry,
            add_on=add_on,
            saved_events=saved_events,
        )
        self._director = Director(terms, Stream(seed))
        self._tables: dict[int, TournamentTable] = {}  # so that each table is always one object
        self._director.start()

    @property
    def is_over(self) -> bool:
        """Whether one player has every chip, or the players have made a deal."""
        return self._director.is_over

    @property
    def status(self) -> Literal["playing", "on break", "day ended", "all absent", "over"]:
        """New hands are dealt only while this is ``"playing"``. A hand in play can always end.

        It is ``"all absent"`` while every remaining player sits out. The clock still runs.
        """
        return self._director.status

    @property
    def level(self) -> int:
        """The current level, counted from 1. In a break, the one that has just ended."""
        return self._director.clock.number

    @property
    def game(self) -> PokerGame:
        """The rules at the current :attr:`level`, with its blinds and betting.

        In a :attr:`rotation` this is the first game, and each table has its own ``game``.
        """
        return self._director.rotation.games[0]

    @property
    def rotation(self) -> Rotation | None:
        """The games that take turns, at this level's stakes; None if a single game was given."""
        return self._director.rotation if isinstance(self._director.terms.game, Rotation) else None

    @property
    def seconds_left(self) -> float | None:
        """The seconds until this level or break ends; None in the last level."""
        left = self._director.clock.left
        return None if left is None else left / SECOND

    @property
    def day(self) -> int:
        """The day of play, counted from 1."""
        return self._director.clock.day

    @property
    def hand_for_hand(self) -> bool:
        """Whether several tables are on the bubble, each waiting for the rest after a hand."""
        return self._director.hand_for_hand

    @property
    def tables(self) -> tuple[TournamentTable, ...]:
        """The tables that have not been broken, by number."""
        return tuple(map(self._table, self._director.floor.tables))

    @property
    def stacks(self) -> Mapping[str, int]:
        """The chips of everyone who is still in. A hand in play does not count until it ends."""
        return self._director.stacks

    @property
    def entries(self) -> int:
        """How many entries there have been, with late entries and re-entries but not re-buys."""
        return self._director.accounts.entries

    @property
    def can_register(self) -> bool:
        """Whether :meth:`register` still takes entries."""
        return self._director.takes_entries

    @property
    def add_on_offers(self) -> tuple[str, ...]:
        """The players who may :meth:`add_on` in this break, once any hand of theirs is over."""
        return tuple(filter(self._director.may_add_on, self.stacks))

    @property
    def rebuy_offers(self) -> tuple[str, ...]:
        """The players who have yet to :meth:`rebuy` or :meth:`decline_rebuy`."""
        return tuple(self._director.offers)

    @property
    def prize_pool(self) -> Decimal:
        """All that the players have paid so far, less the fees and the bounties."""
        return self._money(self._director.accounts.pool)

    @property
    def fees(self) -> Decimal:
        """What the house has kept of the buy-ins, re-buys and add-ons."""
        return self._money(self._director.accounts.fees)

    @property
    def bounties(self) -> Mapping[str, Decimal]:
        """The bounty money that each player has won. No prize includes it."""
        accounts = self._director.accounts
        return {player: self._money(accounts.bounties[player]) for player in accounts.entrants}

    @property
    def prizes(self) -> tuple[Decimal, ...]:
        """What each paid place wins, from first down. They add up to the pool exactly."""
        return tuple(map(self._money, self._director.accounts.prizes))

    @property
    def standings(self) -> tuple[Standing, ...]:
        """Every entry that has finished, best first. A player who entered twice is here twice.

        Places and prizes can change until entries, re-buys and the add-on have closed.
        """
        director, prizes = self._director, self._director.accounts.prizes
        alive = director.floor.table_of
        winner = [list(alive)] if len(alive) == 1 else []
        above = len(alive) - len(winner)
        standings = list(director.chop)
        for group in (*winner, *reversed(director.places.groups)):
            shares = split(sum(prizes[above : above + len(group)]), len(group))
            for player, share in zip(group, shares, strict=True):
                standings.append(Standing(above + 1, player, self._money(share)))
            above += len(group)
        return tuple(standings)

    @property
    def events(self) -> tuple[Event, ...]:
        """All that has happened outside the hands, numbered from 1. It is safe to broadcast."""
        return self.events_since(0)

    def events_since(self, number: int) -> tuple[Event, ...]:
        """The events whose number is higher than this."""
        return tuple(self._director.log[whole("number", number) :])

    def ready_tables(self) -> tuple[TournamentTable, ...]:
        """The tables that can deal now.

        Each stays ready until it deals, whatever happens at the others. Only a change of
        :attr:`status` can stop it from dealing.
        """
        ready = self._director.floor.ready if self.status == "playing" else ()
        return tuple(map(self._table, ready))

    def table_of(self, player: str) -> TournamentTable:
        """Where a player sits.

        :raises RulesError: if they are out, or never entered.
        """
        return self._table(self._seating_of(player).number)

    def view(self, player: str, *, since: int = 0) -> HandView | None:
        """What a player may know of their hand in play, or else of the last that they were dealt.

        That hand stays in view after the player is moved or knocked out, or its table breaks.
        The answer is None before their first hand.

        :param since: keep only the events whose number is higher than this.
        :raises RulesError: if they never entered.
        """
        last = self._last_hand(player)
        return None if last is None else last.hand.view(last.players.index(player), since=since)

    def record_of(self, player: str) -> DealRecord | None:
        """The record of the last hand that a player was dealt; None until that hand has ended.

        Like :meth:`view`, it outlasts the player's seat and their table, in a snapshot too. It
        holds every hidden card, so keep it from players.

        :raises RulesError: if they never entered.
        """
        last = self._last_hand(player)
        return None if last is None else last.record()

    def advance(self, seconds: float) -> tuple[Event, ...]:
        """Let time pass, and return the new events. After the end it does nothing.

        Time past the end of a day does not count toward the next.
        """
        time = microseconds(duration("seconds", seconds))
        return () if self.is_over else self._events_of(lambda: self._director.advance(time))

    def end_day(self) -> tuple[Event, ...]:
        """Stop the level's clock and the dealing until :meth:`resume`; return the new events."""
        return self._events_of(self._director.clock.end_day)

    def resume(self) -> tuple[Event, ...]:
        """Begin the next day, with the same seats and stacks, and return the new events."""
        return self._events_of(self._director.clock.resume)

    def register(self, player: str) -> tuple[Event, ...]:
        """Enter a new player, or one who has been eliminated, and return the new events.

        They pay the full buy-in, and get the starting stack and a random seat.

        :raises RulesError: unless :attr:`can_register`, or if the player is still in.
        """
        return self._events_of(lambda: self._director.register(player))

    def add_on(self, player: str) -> tuple[Event, ...]:
        """Take up one of the :attr:`add_on_offers`, and return the new events."""
        return self._events_of(lambda: self._director.add_on(self._seating_of(player), player))

    def end_by_deal(self, amounts: Mapping[str, Money] | None = None) -> tuple[Event, ...]:
        """End the tournament between hands, and return the new events. Places go by chips.

        :param amounts: what each remaining player takes. They must add up to the prizes not yet
            paid. By default each takes the least that they are sure of, and the rest goes in
            proportion to chips, up to first prize.
        :raises RulesError: if a hand is in play, or a busted player has yet to be placed.
        """
        return self._events_of(lambda: self._director.end_by_deal(amounts))

    def rebuy(self, player: str) -> tuple[Event, ...]:
        """Take up one of the :attr:`rebuy_offers`, and return the new events."""
        return self._events_of(lambda: self._director.decide(player, rebuy=True))

    def decline_rebuy(self, player: str) -> tuple[Event, ...]:
        """Turn an offer down without waiting for it to lapse, and return the new events."""
        return self._events_of(lambda: self._director.decide(player, rebuy=False))

    def sit_out(self, player: str) -> None:
        """Mark a player absent. They are still dealt in, and post and fold.

        If it is their turn they fold now, which can end the hand. Where a fold is not allowed, they
        play as in a ``time_out``.
        """
        table = self._seating_of(player)
        self._director.floor.mark_absent(player, True)
        table.follow()
        table.publish_status(player)

    def sit_in(self, player: str) -> None:
        """Let an absent player take their own turns again."""
        table = self._seating_of(player)
        self._director.floor.mark_absent(player, False)
        table.publish_status(player)

    def is_sitting_out(self, player: str) -> bool:
        """Whether a player is marked absent."""
        return self._seating_of(player).find(player)[1].sitting_out

    def icm(self) -> Mapping[str, float]:
        """What each of the :attr:`stacks` is worth in prize money, as :func:`icm` works it out."""
        stacks = self.stacks
        prizes = [float(prize) for prize in self.prizes[: len(stacks)]]
        return dict(zip(stacks, chip_values(list(stacks.values()), prizes), strict=True))

    def to_json(self) -> str:
        """A snapshot for :meth:`from_json`. Keep it from players: it holds every card and seed."""
        return snapshots.save(self._director)

    @classmethod
    def from_json(cls, text: str | bytes, *, parts: Iterable[type[BettingStructure]] = ()) -> Self:
        """The tournament that :meth:`to_json` saved. Each table has its ``hand`` in play.

        :param parts: the classes of your own betting structures.
        :raises FormatError: if the text is malformed, too new or impossible.
        """
        parts = read_parts(parts)
        event = object.__new__(cls)
        event._tables = {}
        with wire.restoring("tournament"):
            event._director = snapshots.restore(wire.decode(text, TournamentWire), parts)
        return event

    def _table(self, number: int) -> TournamentTable:
        seatings = self._director.floor.tables
        if len(self._tables) > len(seatings):  # let go of the broken ones, and of their hands
            self._tables = {each: self._tables[each] for each in self._tables.keys() & seatings}
        if number not in self._tables:
            self._tables[number] = TournamentTable(self._director, seatings[number])
        return self._tables[number]

    def _seating_of(self, player: str) -> TournamentSeating:
        table = self._director.floor.table_of.get(instance("a player", player, str))
        if table is None:
            raise _not_in(player)
        return table

    def _events_of(self, change: Callable[[], None]) -> tuple[Event, ...]:
        """Make a change, unless the tournament is over, and return the events that it caused."""
        if self.is_over:
            raise RulesError("the tournament is over", code="tournament-over")
        known = len(self._director.log)
        change()
        return self.events_since(known)

    def _last_hand(self, player: str) -> DealtHand | None:
        last = self._director.last_hands.get(instance("a player", player, str))
        if last is None and player not in self._director.accounts.entrants:
            raise _not_in(player)
        return last

    def _money(self, units: int) -> Decimal:
        return self._director.accounts.money(units)

    def __copy__(self) -> Self:
        return copy.deepcopy(self)  # a shallow copy would be the same tournament

    def __repr__(self) -> str:
        left, entrants = len(self._director.floor.table_of), self.entries
        return f"<Tournament: {left} of {entrants} players, level {self.level}, {self.status}>"


@final
class TournamentTable(PokerTable):
    """A table that a :class:`Tournament` runs. It deals and plays hands as a :class:`Table` does.

    Only the tournament seats players and adds chips, and the table is saved as part of it.
    """

    _seating: TournamentSeating

    def __init__(self, director: Director, seating: TournamentSeating) -> None:
        self._director = director
        self._seating = seating

    @property
    def number(self) -> int:
        """The table's number, from 1. It never changes, and no other table is ever given it."""
        return self._seating.number

    @property
    def game(self) -> PokerGame:
        """The rules of the hand in play, or else of the next at the current level."""
        return self._director.next_game(self._seating) if self.hand is None else self.hand.game

    @property
    def can_deal(self) -> bool:
        """Whether this is one of :meth:`Tournament.ready_tables`."""
        return not self._director.obstacle(self._seating)

    def deal(
        self,
        *,
        hole: HolesLike | None = None,
        board: CardsLike | None = None,
        order: CardsLike | None = None,
        live: bool = False,
    ) -> Hand:
        """Start a hand at the current level. All-in blinds or absent players can end it at once.

        The options choose the cards, as in :meth:`.PokerGame.deal`.

        :raises RulesError: unless :attr:`can_deal`, with the reason.
        """
        return self._director.deal(self._seating, hole, board, order, live)

    def __repr__(self) -> str:
        return f"<TournamentTable {self.number}: {self._seating.summary()}>"


def _not_in(player: str) -> RulesError:
    return RulesError(f"{quoted(player)} is not in the tournament", code="not-seated")
