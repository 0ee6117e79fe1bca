"""A tournament's tables: who sits where, which may deal, and balancing and breaking them."""

from __future__ import annotations

from bisect import bisect_left, insort
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from operator import itemgetter
from typing import NamedTuple, TypeVar

from pokerrules.cards.cards import Card
from pokerrules.cards.shuffle import Stream
from pokerrules.play.actions import FOLD, Action, RaiseTo
from pokerrules.play.state import engine_of, public_of
from pokerrules.play.wire import encode
from pokerrules.poker import Blinds, Hand, PokerGame
from pokerrules.poker.dealer import Dealer
from pokerrules.poker.engine import HandEngine
from pokerrules.poker.lineup import Lineup
from pokerrules.poker.snapshots import HandWire, write_hand
from pokerrules.tables.events import Status
from pokerrules.tables.poker_table import PokerSeating, Positions, next_positions
from pokerrules.tables.records import DealRecord, record_of
from pokerrules.tables.rotation import blinds_after
from pokerrules.tables.seating import Occupant
from pokerrules.tables.tournament.events import Entered, Log, Moved, TableBroken, TableOpened
from pokerrules.tables.tournament.terms import MAX_PLAYERS, Terms

T = TypeVar("T")

_BETWEEN_PILES = b"\xff"


class Floor:
    """The open tables. Only the floor seats, moves and removes players.

    Tables are indexed by size and by state, so that the end of a hand need not look at them all.
    Each index is a sorted list of table numbers. Its order does not depend on past play, so a
    restored tournament makes the same moves.

    :param on_end: called with the table's number and the hand, whenever a hand ends.
    """

    def __init__(
        self, terms: Terms, stream: Stream, log: Log, on_end: Callable[[int, Hand], None]
    ) -> None:
        self.stream = stream
        self.tables: dict[int, TournamentSeating] = {}
        self.table_of: dict[str, TournamentSeating] = {}  # for every player who is still in
        self.absent: set[str] = set()  # those of them who are sitting out
        self.ready: list[int] = []
        self.in_play: list[int] = []
        self._terms = terms
        self.last_number = self.tables_needed(len(terms.players))  # of any table, broken or not
        self._on_end = on_end
        self._log = log
        self._by_size: list[list[int]] = [[] for _ in range(terms.seats + 1)]
        # Tables between hands. Their size leaves out busted players, who may be about to go.
        self._idle_by_size: list[list[int]] = [[] for _ in range(terms.seats + 1)]
        self._indexes_of: dict[int, list[list[int]]] = {}

    def tables_needed(self, players: int) -> int:
        return -(-players // self._terms.seats)

    def new_table(self, number: int, stream: Stream) -> TournamentSeating:
        return TournamentSeating(self._terms, number, stream, partial(self._on_end, number))

    def seat_field(self) -> None:
        """Open the tables, with the players in random seats."""
        terms = self._terms
        players = self._shuffled(terms.players)
        count = self.tables_needed(len(players))
        for index in range(count):
            table = self.new_table(index + 1, Stream(self.stream.next_seed()))
            seats = self._shuffled(range(terms.seats))
            for seat, player in zip(seats, players[index::count], strict=False):
                table.occupants[seat] = Occupant(player, terms.stack)
            if table.blinds_to_come is None:
                table.button = table.shown_button
            else:
                cut = table.cut_for_button(table.with_chips(), table.stream)
                table.button, table.button_cards = cut
            self.open(table)

    def seat_entrant(self, player: str) -> TournamentSeating:
        """Seat a late entrant at random, at a smallest table or, if all are full, at a new one."""
        size, smallest = self._smallest()
        if size < self._terms.seats:
            table = self.tables[self._pick(smallest)]
        else:
            self.last_number += 1
            table = self.new_table(self.last_number, Stream(self.stream.next_seed()))
            table.button = self._pick(table.open_seats())
            self._log.add(TableOpened, table.number)
        seat = self._pick(table.open_seats())
        table.occupants[seat] = Occupant(player, self._terms.stack)
        self.open(table)
        self._log.add(Entered, player, table.number, seat)
        return table

    def open(self, table: TournamentSeating) -> None:
        self.tables[table.number] = table
        for _, occupant in table.seated():
            self.table_of[occupant.player] = table
            if occupant.sitting_out:
                self.absent.add(occupant.player)
        self.reindex(table)

    def reindex(self, table: TournamentSeating) -> None:
        """Call this after any change to a table."""
        self._index(table)
        table.publish()

    def _index(self, table: TournamentSeating) -> None:
        self._unindex(table)
        stacks = [each.chips for each in table.occupants if each is not None]
        indexes = [self._by_size[len(stacks)]]
        if table.in_play is not None:
            indexes.append(self.in_play)
        else:
            indexes.append(self._idle_by_size[len(stacks) - stacks.count(0)])
            if not table.obstacle_between_hands(stacks):
                indexes.append(self.ready)
        for index in indexes:
            insort(index, table.number)
        self._indexes_of[table.number] = indexes

    def note_deal(self, table: TournamentSeating, level: int, hand_for_hand: bool) -> None:
        table.set_level(level)
        table.played = hand_for_hand
        table.note_hand()
        self._index(table)  # the table publishes the deal when it follows it

    def give_chips(self, player: str, chips: int) -> None:
        self.table_of[player].find(player)[1].chips += chips

    def mark_absent(self, player: str, is_absent: bool) -> None:
        self.table_of[player].find(player)[1].sitting_out = is_absent
        if is_absent:
            self.absent.add(player)
        else:
            self.absent.discard(player)

    def remove(self, player: str) -> None:
        self.absent.discard(player)
        table = self.table_of.pop(player)
        table.occupants[table.find(player)[0]] = None
        self.reindex(table)

    def start_hand_for_hand(self) -> None:
        for table in self.tables.values():
            # A hand that is under way counts as the first, so that stalling in it gains nothing.
            table.played = table.is_under_way()

    def release(self, tables: Iterable[TournamentSeating]) -> None:
        """Let tables deal again that were waiting for the others in hand-for-hand play."""
        for table in tables:
            if table.played:
                table.played = False
                self.reindex(table)

    def break_surplus(self, just_played: Sequence[TournamentSeating]) -> None:
        """Break tables for as long as the others have room for their players.

        Only tables that have just played are broken, so a table that was ready stays ready. There
        are always enough of them, since one hand cannot knock out a whole table of players.
        """
        surplus = len(self.tables) - self.tables_needed(len(self.table_of))
        emptiest = sorted(just_played, key=lambda table: (len(table.seated()), -table.number))
        for table in emptiest[:surplus]:
            self._unindex(table)
            self.tables.pop(table.number).close()
        for table in emptiest[:surplus]:
            self._log.add(TableBroken, table.number)
            for seat, _ in self._shuffled(table.seated()):
                target = self.tables[self._pick(self._smallest()[1])]
                self._move(table, seat, target, self._pick(target.open_seats()))

    def balance(self) -> None:
        """Even out the tables. A player is moved only from a table that is between hands."""
        while pair := self.uneven_pair():
            source, target = pair
            self._move(source, self._seat_to_empty(source), target, self._seat_to_fill(target))
            self.reindex(source)

    def _seat_to_empty(self, table: TournamentSeating) -> int:
        """The seat that is due the next big blind, or any seat if there is no big blind."""
        blinds, ready = table.blinds_to_come, table.with_chips()
        if blinds is None or blinds.no_blinds:
            return self._pick(ready)
        coming = table.coming_positions(blinds, ready)
        return coming.button if blinds.button_blind else coming.big

    def _seat_to_fill(self, table: TournamentSeating) -> int:
        """The open seat that the big blind will reach soonest, or any if there is no big blind."""
        blinds, free = table.blinds_to_come, table.open_seats()
        if blinds is None or blinds.no_blinds:
            return self._pick(free)
        return min(free, key=partial(table.hands_before_big_blind, blinds)) if free[1:] else free[0]

    def uneven_pair(self) -> tuple[TournamentSeating, TournamentSeating] | None:
        """A table that should give up a player now, and the one that should get them."""
        fewest, smallest = self._smallest()
        for size in range(self._terms.seats, fewest + 1, -1):
            if largest := self._idle_by_size[size]:
                return self.tables[largest[0]], self.tables[smallest[0]]
        return None

    def _shuffled(self, items: Sequence[T]) -> list[T]:
        # Stream.pick works on one huge number, which takes quadratic time for a large field.
        result = list(items)
        for last in range(len(result) - 1, 0, -1):
            other = self.stream.below(last + 1)
            result[other], result[last] = result[last], result[other]
        return result

    def _pick(self, numbers: Sequence[int]) -> int:
        return numbers[self.stream.below(len(numbers))]

    def _smallest(self) -> tuple[int, list[int]]:
        return next(filter(itemgetter(1), enumerate(self._by_size)))

    def _unindex(self, table: TournamentSeating) -> None:
        for index in self._indexes_of.pop(table.number, ()):
            del index[bisect_left(index, table.number)]

    def _move(
        self, source: TournamentSeating, seat: int, target: TournamentSeating, open_seat: int
    ) -> None:
        occupant = source.at(seat)
        source.occupants[seat], target.occupants[open_seat] = None, occupant
        self.table_of[occupant.player] = target
        source.publish()
        self.reindex(target)
        route = source.number, seat, target.number, open_seat
        self._log.add(Moved, occupant.player, *route)


class TournamentSeating(PokerSeating):
    """The seats of one table, which know nothing of the other tables.

    Absent players are dealt in here, and fold.

    :param on_end: called with each hand that ends, once it has been paid out.
    """

    may_run_twice = False
    is_one_of_many = True

    def __init__(
        self, terms: Terms, number: int, stream: Stream, on_end: Callable[[Hand], None]
    ) -> None:
        rotation, rule = terms.games.at(1), terms.button_rule
        super().__init__(rotation, terms.seats, stream, rule, terms.saved_events)
        self._on_end = on_end
        self._terms = terms
        self.number = number
        self.level = 1  # of the latest hand
        self.played = False  # whether it has dealt its hand in this turn of hand-for-hand play
        self._dealt: DealtHand | None = None

    @property
    def turn(self) -> int:
        """It ends in the table's number, so that a player who is moved brings no turn along."""
        return super().turn * MAX_PLAYERS + self.number

    def pay_out(self, state: Hand) -> None:
        self.add_payoffs(state.payoffs)
        self._on_end(state)

    def undo_deal(self) -> None:
        super().undo_deal()
        self.played = False  # in hand-for-hand play, the others wait for it to deal again

    def record(self) -> DealRecord | None:
        return None if self._dealt is None else self._dealt.record()

    def set_level(self, level: int) -> None:
        self.level, self.rotation = level, self._terms.games.at(level)

    @property
    def blinds_to_come(self) -> Blinds | None:
        """The forced bets of its next hand that is not stud; None if it deals only stud."""
        return blinds_after(self.rotation, self.hands_counted)

    def forecast(self) -> Positions | None:
        ready = self.with_chips()
        return self.coming_positions(self.next_game.blinds, ready) if len(ready) > 1 else None

    def status(self, seat: int, _: Positions | None) -> Status:
        return "sitting out" if self.at(seat).sitting_out or not self.at(seat).chips else "playing"

    def publish_status(self, player: str) -> None:
        """Like :meth:`publish`, when only a player's status has changed, which moves no blind."""
        if self.feed.is_on and player in self.players:
            seat, _ = self.find(player)
            latest = None if self.latest is None else public_of(self.latest)
            self.feed.note_seat(seat, self._seat(seat, self.status(seat, None), latest))

    def action_if_absent(self, state: Hand, seat: int) -> Action | None:
        if not self.at(seat).sitting_out:
            return None
        return FOLD if FOLD in state.legal_actions() else self.passive_action(state)

    def is_under_way(self) -> bool:
        """Whether a hand is in play, or the players who busted in the last are still seated."""
        return self.in_play is not None or bool(self.busted())

    def note_hand(self) -> None:
        """Call this once the table has a new latest hand."""
        old = self._dealt
        # If all its players are in the new hand, nobody keeps the old one.
        if old and old.players != self.dealt_in and not {None, *self.dealt_in} >= {*old.players}:
            old.pack()
        if self.latest is not None:
            self._dealt = DealtHand(self.latest, self.dealt_in, self.number, self.deals)

    def close(self) -> None:
        """Call this when the table is broken. Its last hand outlives it, for those who busted."""
        if self._dealt is not None:
            self._dealt.pack()

    def latest_by_player(self) -> dict[str, DealtHand]:
        return dict.fromkeys(filter(None, self.dealt_in), self._dealt) if self._dealt else {}

    def obstacle(self) -> str:
        """Why this table cannot deal even if others can; empty if nothing stops it."""
        if self.in_play is not None:
            return "a hand is still in play"
        return self.obstacle_between_hands([each.chips for each in self.occupants if each])

    def obstacle_between_hands(self, stacks: list[int]) -> str:
        if self.played:
            return "play is hand for hand, and other tables have yet to finish"
        if not all(stacks):
            return "a player has yet to decide on a re-buy"
        if len(stacks) < 2:
            return "it is waiting for a second player" if stacks else "it has been broken"
        return ""

    def with_chips(self) -> list[int]:
        return [seat for seat, each in enumerate(self.occupants) if each and each.chips]

    def busted(self) -> list[tuple[int, Occupant]]:
        return [(seat, each) for seat, each in enumerate(self.occupants) if each and not each.chips]

    def busted_by_stack(self) -> list[list[str]]:
        """The players who busted in the last hand, grouped by starting stack, largest first."""
        groups: dict[int, list[str]] = {}
        for seat, each in self.busted():
            lost = 0 if self.latest is None else -self.latest.payoffs[seat]
            groups.setdefault(lost, []).append(each.player)
        return [groups[lost] for lost in sorted(groups, reverse=True)]

    def hands_before_big_blind(self, blinds: Blinds, open_seat: int) -> int:
        """How long a newcomer in a seat would wait for the big blind, if nobody left."""
        ready = sorted([*self.with_chips(), open_seat])
        positions = self.coming_positions(blinds, ready)
        hands = 0
        while (big := positions.blind_seats(blinds)[1]) != open_seat:
            button, small, _, seats = positions
            if len(seats) == len(ready) and button in seats and small in seats:
                # Nobody waits and no position is empty, so it now moves one player a hand.
                return hands + (ready.index(open_seat) - ready.index(big or 0)) % len(ready)
            positions = next_positions(self.rule, blinds, positions, ready, positions.seats)
            hands += 1
        return hands


class DealtHand:
    """A hand and who sat where in it, kept so that its players can still view it."""

    def __init__(self, hand: Hand, players: tuple[str | None, ...], table: int, deal: int) -> None:
        self._kept: Hand | _Packed = hand
        self.players = players
        self.table, self.deal = table, deal  # their numbers, which are 0 if they are not known

    def record(self) -> DealRecord | None:
        hand = self.hand
        return record_of(hand, self.players, self.deal, self.table) if hand.is_over else None

    def pack(self) -> None:
        """Keep only what plays this finished hand again, since a large field keeps thousands."""
        engine = engine_of(self.hand)
        public, secrets = engine.public, engine.secrets
        piles = _BETWEEN_PILES.join(map(bytes, secrets.source.piles))
        moves = tuple([each.amount if type(each) is RaiseTo else each for each in secrets.moves])
        self._kept = _Packed(
            public.game, public.lineup, piles, moves, secrets.dealer, public.void_reason
        )

    @property
    def hand(self) -> Hand:
        kept = self._kept
        if not isinstance(kept, _Packed):
            return kept
        piles = [tuple(map(Card, pile)) for pile in kept.piles.split(_BETWEEN_PILES)]
        engine = HandEngine.begin(kept.game, kept.lineup, piles)
        engine.replay(each if isinstance(each, Action) else RaiseTo(each) for each in kept.moves)
        engine.secrets.dealer = kept.dealer
        if kept.void_reason is not None:
            engine.void(kept.void_reason)
        return Hand(engine)

    @cached_property
    def saved(self) -> tuple[HandWire, str]:
        """A finished hand's wire struct and JSON. They are cached for every later snapshot."""
        data = write_hand(engine_of(self.hand))
        return data, encode(data)


class _Packed(NamedTuple):
    """A finished hand in few objects, since the garbage collector visits each again and again."""

    game: PokerGame
    lineup: Lineup
    piles: bytes  # a byte for each card
    moves: tuple[Action | int, ...]  # a raise is kept as its amount
    dealer: Dealer | None
    void_reason: str | None
