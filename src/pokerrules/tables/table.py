"""A cash table."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Literal, Self, final

from pokerrules.core import wire
from pokerrules.core.actions import MAX_RAISE
from pokerrules.core.cards import CardsLike
from pokerrules.core.checks import instance, seat_number, whole
from pokerrules.core.errors import LimitError, RulesError
from pokerrules.core.shuffle import HolesLike, Stream
from pokerrules.poker import BettingStructure, Hand, PokerGame
from pokerrules.poker.structures import Parts, read_parts
from pokerrules.poker.wire import read_game, write_game
from pokerrules.tables.button import Places, first_places, is_between, read_button_rule
from pokerrules.tables.open_table import OpenTable
from pokerrules.tables.poker_table import PokerTable, highest_card
from pokerrules.tables.seating import Occupant, read_seats
from pokerrules.tables.wire import CashSeatWire, TableWire, write_snapshot


@final
class Table(PokerTable, OpenTable[Hand]):
    """A cash game: players come and go by name, and the button and blinds move by themselves.

    A refused call changes nothing. A table and its hand are for one thread at a time.

    :param seats: by default as many as the game allows.
    :param button_rule: ``"moving"`` passes the button to the next player. ``"dead"`` passes the
        big blind to the next player, and the button may land on an empty seat.
    :param button: the first button's seat. By default it goes to the highest card of a draw.
    :param max_buy_in: also the most that a top-up may bring a stack to.
    :param seed: repeats every deal, for tests and research; a small seed can be guessed.
        Without one, each hand is shuffled securely when it is dealt.
    """

    def __init__(
        self,
        game: PokerGame,
        *,
        seats: int | None = None,
        button_rule: Literal["moving", "dead"] = "moving",
        button: int | None = None,
        min_buy_in: int = 1,
        max_buy_in: int | None = None,
        seed: int | None = None,
    ) -> None:
        self._game = instance("game", game, PokerGame)
        seats = game.capacity if seats is None else read_seats(seats, 2, game.capacity)
        super().__init__(seats, Stream(seed))
        self._rule = read_button_rule(button_rule)
        self._button = None if button is None else seat_number("the button", button, seats)
        self._least = whole("min_buy_in", min_buy_in, 1)
        self._most = None if max_buy_in is None else whole("max_buy_in", max_buy_in, self._least)

    @property
    def game(self) -> PokerGame:
        """The rules in force."""
        return self._game

    @property
    def can_deal(self) -> bool:
        """Whether no hand is in play, and two players have chips and are sitting in."""
        return self._in_play is None and len(self._willing()) > 1

    @property
    def rake(self) -> int:
        """All that the house has taken from finished hands."""
        return self._house

    @property
    def owed(self) -> Mapping[str, int]:
        """The chips that players who left in mid-hand have yet to :meth:`collect`."""
        return dict(self._owed)

    def status_of(self, player: str) -> Literal["playing", "waiting", "sitting out", "leaving"]:
        """Whether a player is in the game.

        A player is ``"waiting"`` for the big blind after missing a blind, or for the button to
        pass their seat. One with no chips is ``"sitting out"``. One who left in mid-hand is
        ``"leaving"`` until that hand ends.
        """
        seat, occupant = self._find(player)
        if occupant.taken is not None:
            return "leaving"
        if occupant.sitting_out or not occupant.chips:
            return "sitting out"
        return "waiting" if _waits(occupant) or self._waits_for_button(seat) else "playing"

    def sit(self, player: str, *, stack: int, seat: int | None = None) -> int:
        """Buy in, at any time, and return the seat: by default the lowest that is free.

        :raises RulesError: if the name or seat is taken, or the stack is outside the limits.
        """
        stack = whole("a stack", stack, 1)
        self._check_buy_in(0, stack)
        return self._sit(player, seat, stack)

    def top_up(self, player: str, amount: int) -> None:
        """Add to a stack, between the player's hands. An empty one needs the least buy-in."""
        chips = whole("a top-up", amount, 1)
        occupant = self._between_deals(player, "top up")
        self._check_buy_in(occupant.chips, chips)
        self._top_up(occupant, chips)

    def sit_out(self, player: str) -> None:
        """Keep the seat and be dealt out, from the next hand."""
        _, occupant = self._staying(player)
        occupant.sitting_out, occupant.will_post = True, False

    def sit_in(self, player: str, *, post: bool = False) -> None:
        """Come back. A player who missed a blind waits for the big blind.

        :param post: instead of waiting, post what was missed: the big blind live, and the small
            blind dead.
        """
        _, occupant = self._staying(player)
        occupant.will_post = instance("post", post, bool) and occupant.missed_blinds
        occupant.sitting_out = False

    def leave(self, player: str) -> int:
        """Give up the seat, and return the chips to hand to the player now.

        In mid-hand those are the chips that are not in the pot. The seat is held until the hand
        ends, checking when that is free and otherwise folding. Whatever it wins or gets back is
        then :attr:`owed`, unless the hand ends within this call, which then returns everything.
        """
        return self._leave(player)

    def collect(self, player: str) -> int:
        """Pay out what a player is :attr:`owed`, and return it; 0 if that is nothing yet."""
        return self._collect(player)

    def deal(
        self,
        *,
        straddle: bool | None = None,
        hole: HolesLike | None = None,
        board: CardsLike | None = None,
    ) -> Hand:
        """Move the button and start a hand. All-in blinds can end it at once.

        The options are those of :meth:`.PokerGame.deal`.

        :raises RulesError: unless :attr:`can_deal`.
        """
        self._check_idle()
        willing = self._willing()
        if len(willing) < 2:
            raise RulesError(f"a hand needs two players sitting in with chips, not {len(willing)}")
        stream, draw, last = self._spare_stream(), self._draw, self._places
        if self._button is None:
            draw = self._draw_cards(self._game, list(willing), stream)
            places = first_places(highest_card(draw), list(willing))
        else:
            places = self._arrange(willing)
        blinds = places.small, places.big
        posters = [s for s in places.seats if willing[s].will_post and s not in blinds]
        live = {s: self._game.blinds.big for s in posters if not willing[s].missed_small_only}
        dead = dict.fromkeys(posters, self._game.blinds.small)
        hand = self._deal(self._game, places, stream, hole, board, straddle, live, dead)
        self._draw = draw
        self._mark_missed_blinds(last, places)
        self._follow()
        return hand

    def to_json(self) -> str:
        """A snapshot for :meth:`from_json`. Secret: it holds every card, and any seed."""
        return write_snapshot(
            TableWire(
                version=1,
                game=write_game(self._game),
                button_rule=self._rule,
                min_buy_in=self._least,
                max_buy_in=self._most,
                seats=self._seats_wire(CashSeatWire),
                ledger=self._ledger_wire(),
                deals=self._deals_wire(),
                latest=self._hands_wire(),
            )
        )

    @classmethod
    def from_json(cls, text: str | bytes, *, parts: Iterable[type[BettingStructure]] = ()) -> Self:
        """The table that :meth:`to_json` saved, with its :attr:`hand` in play.

        :param parts: the classes of your own betting structures.
        :raises FormatError: if the text is malformed, too new or impossible.
        """
        parts = read_parts(parts)
        with wire.restoring("table"):
            return cls._from_wire(wire.decode(text, TableWire), parts)

    @classmethod
    def _from_wire(cls, data: TableWire, parts: Parts) -> Self:
        table = cls(
            read_game(PokerGame, data.game, parts),
            seats=len(data.seats),
            button_rule=data.button_rule,
            min_buy_in=data.min_buy_in,
            max_buy_in=data.max_buy_in,
        )
        table._restore_seats(data.seats)
        if any(each.missed_small_only and not each.missed_blinds for _, each in table._seated()):
            raise RulesError("a player who missed no blind owes the small blind")
        table._check_room(0)
        table._restore_hands(data.deals, data.latest, table._game, parts)
        table._restore_ledger(data.ledger)
        if table._house < 0 or (table._house and table._game.rake is None):
            raise RulesError("its game cannot have taken that rake")
        return table

    def _check_buy_in(self, held: int, added: int) -> None:
        if not held and added < self._least:
            raise RulesError(f"a buy-in of {added} is below the minimum of {self._least}")
        if self._most is not None and held + added > self._most:
            raise RulesError(f"a stack of {held + added} is above the maximum of {self._most}")
        self._check_room(added)

    def _check_room(self, added: int) -> None:
        if added + sum(each.chips for _, each in self._seated()) > MAX_RAISE:
            raise LimitError(f"a table may hold at most {MAX_RAISE:,} chips")

    def _willing(self) -> dict[int, Occupant]:
        return {
            seat: each
            for seat, each in self._seated()
            if each.chips and not each.sitting_out and each.taken is None
        }

    def _waits_for_button(self, seat: int) -> bool:
        """Whether its position keeps a seat out of the hand in play, or out of the next."""
        last = self._places
        if last is None or self._is_playing(seat):
            return False
        if self._in_play and len(last.seats) > 2 and is_between(last.button, seat, last.big):
            return True
        willing = self._willing()
        return len(willing) > 1 and seat not in self._arrange(willing).seats

    def _arrange(self, willing: Mapping[int, Occupant]) -> Places:
        ready = [seat for seat, each in willing.items() if not _waits(each)]
        if len(ready) < 2:  # no big blind would ever come round, so nobody waits for it
            ready = list(willing)
        places = self._places_without_dodging(willing, ready)
        if self._places is None or willing[places.big].player != self._dealt[self._places.big]:
            return places
        # The last big blind has changed seats, into the path of the next one.
        if len(willing) == 2:
            return Places(places.big, places.big, places.small, places.seats)
        return self._arrange({seat: willing[seat] for seat in willing if seat != places.big})

    def _places_without_dodging(self, willing: Mapping[int, Occupant], ready: list[int]) -> Places:
        """The small blind cannot also post, so one who owes a post waits while others can play."""
        places = self._next_places(ready, [seat for seat in willing if seat not in ready])
        if len(ready) > 2 and places.small in ready and willing[places.small].will_post:
            return self._places_without_dodging(willing, [s for s in ready if s != places.small])
        return places

    def _mark_missed_blinds(self, last: Places | None, places: Places) -> None:
        for seat, occupant in self._seated():
            if seat in places.seats:
                occupant.missed_blinds = occupant.missed_small_only = occupant.will_post = False
            elif last is not None and (occupant.sitting_out or not occupant.chips):
                if is_between(last.big, seat, places.big):
                    # They miss the small blind too, since nobody may come back in its place.
                    occupant.missed_blinds, occupant.missed_small_only = True, False
                elif seat == last.big and not occupant.missed_blinds:
                    occupant.missed_blinds = occupant.missed_small_only = True

    def _spare(self, state: Hand, seat: int) -> int:
        return state.stacks[seat] or 0

    def _finish(self, state: Hand) -> None:
        self._pay(state.payoffs)


def _waits(occupant: Occupant) -> bool:
    return occupant.missed_blinds and not occupant.will_post
