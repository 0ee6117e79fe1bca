"""A cash table: buying in, who is dealt in, and who must wait or post for a missed blind."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Literal, Self, final

from msgspec import convert
from msgspec.structs import asdict

from pokerrules.cards.cards import CardsLike
from pokerrules.cards.shuffle import HolesLike, Stream
from pokerrules.checks import instance, one_of, seat_number, whole
from pokerrules.errors import LimitError, RulesError
from pokerrules.play import wire
from pokerrules.play.actions import MAX_RAISE
from pokerrules.play.migrations import VERSION
from pokerrules.play.state import public_of
from pokerrules.play.wire import Document
from pokerrules.poker import BettingStructure, Blinds, Hand, PokerGame
from pokerrules.poker.betting import read_parts
from pokerrules.poker.engine import PublicHand
from pokerrules.poker.game import check_stakes
from pokerrules.poker.lineup import MAX_RUNS
from pokerrules.tables.events import Status
from pokerrules.tables.ledger import LedgerSeating, LedgerWire
from pokerrules.tables.poker_table import (
    ButtonRule,
    GamesWire,
    HandsWire,
    PokerSeating,
    PokerTable,
    Positions,
    after,
    first_positions,
    is_between,
    read_button_rule,
    read_games,
    write_games,
)
from pokerrules.tables.rotation import Rotation, as_rotation
from pokerrules.tables.seating import Count, DealsWire, Occupant, Owes, SeatWire, read_seats


@final
class Table(PokerTable):
    """A cash game: players come and go by name, and the button and blinds move by themselves.

    A refused call changes nothing. A table and its hand are for one thread at a time.

    :param game: any poker game, or a :class:`Rotation` of them.
    :param seats: by default as many as the game allows.
    :param button_rule: ``"moving"`` passes the button to the next player. ``"dead"`` passes the
        big blind to the next player, and the button may land on an empty seat.
    :param button: the first button's seat. By default it goes to the highest card of a draw.
    :param max_buy_in: the largest stack that a player may buy in for, or top up to.
    :param seed: makes every deal repeatable, for tests and research. A small seed can be guessed.
        Without one, each hand is shuffled securely when it is dealt.
    :param newcomers: with ``"post or wait"``, whoever sits down after the first hand waits for
        the big blind, or posts one with :meth:`sit_in`. ``"play"`` deals them in for free, which
        lets a player dodge the blinds by leaving and sitting again.
    :param saved_events: how many of the latest events a snapshot keeps, so that
        :meth:`events_since` can go on after a restore. By default it keeps the whole log of 1,000.
        With 0, the log starts when it is first read, and a restore starts it afresh.
    """

    _seating: CashSeating

    def __init__(
        self,
        game: PokerGame | Rotation,
        *,
        seats: int | None = None,
        button_rule: Literal["moving", "dead"] = "moving",
        button: int | None = None,
        min_buy_in: int = 1,
        max_buy_in: int | None = None,
        seed: int | None = None,
        newcomers: Literal["post or wait", "play"] = "post or wait",
        saved_events: int | None = None,
    ) -> None:
        self._game, rotation = game, as_rotation(game)
        for each in rotation.games:
            check_stakes(each)
        seats = read_seats(seats, 2, rotation.capacity)
        rule = read_button_rule(button_rule)
        self._seating = CashSeating(rotation, seats, Stream(seed), rule, saved_events)
        if button is not None:
            self._seating.button = seat_number("the button", button, seats)
        self._least = whole("min_buy_in", min_buy_in, 1)
        self._most = None if max_buy_in is None else whole("max_buy_in", max_buy_in, self._least)
        instance("newcomers", newcomers, str)
        self._newcomers = one_of("newcomers", newcomers, "post or wait", "play")
        self._seating.publish()

    @property
    def game(self) -> PokerGame:
        """The rules of the hand in play, or else of the next."""
        return self._seating.next_game if self.hand is None else self.hand.game

    @property
    def rotation(self) -> Rotation | None:
        """The games that take turns here; None if the table was given a single game."""
        return self._game if isinstance(self._game, Rotation) else None

    @property
    def can_deal(self) -> bool:
        """Whether no hand is in play, and two players have chips and are sitting in."""
        return self._seating.in_play is None and len(self._seating.willing_players()) > 1

    @property
    def rake(self) -> int:
        """All that the house has taken from finished hands."""
        return self._seating.house

    @property
    def owed(self) -> Mapping[str, int]:
        """The chips that players who left in mid-hand have yet to :meth:`collect`."""
        return dict(self._seating.owed)

    def status_of(self, player: str) -> Literal["playing", "waiting", "sitting out", "leaving"]:
        """Whether a player is in the game.

        A player is ``"waiting"`` for the big blind after missing a blind or as a newcomer, or for
        the button to pass their seat. One with no chips is ``"sitting out"``. One who left in
        mid-hand is ``"leaving"`` until that hand ends.
        """
        return self._seating.status(self.seat_of(player), self._seating.forecast())

    def sit(
        self, player: str, *, stack: int, seat: int | None = None, payment: str | int | None = None
    ) -> int:
        """Buy in, at any time, and return the seat: by default the lowest that is free.

        :param payment: as for :meth:`top_up`. A repeat returns the player's seat, and is refused
            if they have left since.
        :raises RulesError: if the name or seat is taken, or the stack is outside the limits.
        """
        stack = whole("a stack", stack, 1)
        if payment is not None and self._seating.has_taken(payment, player, stack):
            return self._seating.seat_paid_for(payment, player)
        self._check_buy_in(0, stack)
        seat = self._seating.sit(player, seat, stack, payment)
        if self._newcomers == "post or wait" and self._seating.positions is not None:
            self._seating.at(seat).owes = "big blind"
        self._seating.publish()
        return seat

    def top_up(self, player: str, amount: int, *, payment: str | int) -> None:
        """Add to a stack between the player's hands. An empty stack needs the minimum buy-in.

        :param payment: your wallet's id for this payment. A repeat of a recent one changes nothing.
        :raises RulesError: if that id was used for another player or amount.
        """
        chips = whole("a top-up", amount, 1)
        if self._seating.has_taken(payment, player, chips):
            return
        occupant = self._seating.between_deals(player, "top up")
        self._check_buy_in(occupant.chips, chips)
        self._seating.top_up(occupant, chips, payment)

    def sit_out(self, player: str) -> None:
        """Keep the player's seat, but deal them out from the next hand on."""
        _, occupant = self._seating.staying(player)
        occupant.sitting_out, occupant.will_post = True, False
        self._seating.publish()

    def sit_in(self, player: str, *, post: bool = False) -> None:
        """Come back after sitting out. A player who missed a blind waits for the big blind.

        :param post: instead of waiting, post what was missed: the big blind live, and the small
            blind dead. A newcomer posts only the big blind.
        """
        _, occupant = self._seating.staying(player)
        occupant.will_post = instance("post", post, bool) and occupant.owes != "nothing"
        occupant.sitting_out = False
        self._seating.publish()

    def leave(self, player: str) -> int:
        """Give up the seat, and return the chips to hand to the player now.

        In mid-hand those are the chips that are not in the pot. The seat is held until the hand
        ends, checking when that is free and otherwise folding. Whatever it wins or gets back is
        then :attr:`owed`, unless the hand ends within this call, which then returns everything.
        """
        return self._seating.leave(player)

    def collect(self, player: str) -> int:
        """Pay out what a player is :attr:`owed`, and return the amount, which may be 0."""
        return self._seating.collect(player)

    def deal(
        self,
        *,
        straddle: bool | Literal["button"] | None = None,
        hole: HolesLike | None = None,
        board: CardsLike | None = None,
        bomb_pot: int | None = None,
        order: CardsLike | None = None,
        live: bool = False,
        turn: int | None = None,
    ) -> Hand:
        """Move the button and start a hand. All-in blinds can end it at once.

        The options are those of :meth:`.PokerGame.deal`. A bomb pot does not move the blinds, so
        nobody skips one.

        :param turn: as for :meth:`act`. It stops a late or repeated request from dealing again.
        :raises RulesError: unless :attr:`can_deal`.
        """
        seating, game = self._seating, self._seating.next_game
        seating.check_ready(turn)
        willing = seating.willing_players()
        if len(willing) < 2:
            raise RulesError(
                f"a hand needs two players sitting in with chips, not {len(willing)}",
                code="cannot-deal",
            )
        stream, last, cut = seating.copy_of_stream(), seating.positions, None
        if seating.button is None and not game.blinds.bring_in:
            cut = seating.cut_for_button(list(willing), stream)
            positions = first_positions(cut[0], list(willing))
        else:
            positions = seating.arrange(willing)
        if bomb_pot is not None:
            positions = seating.for_bomb_pot(positions)
        has_blinds = bomb_pot is None and not (game.blinds.bring_in or game.blinds.no_blinds)
        posts = seating.posts(game.blinds, positions) if has_blinds else ({}, {})
        hand = seating.deal(
            game, positions, stream, hole, board, straddle, *posts, bomb_pot, order=order, live=live
        )
        if cut is not None:
            seating.button, seating.button_cards = cut
        if has_blinds:
            seating.mark_missed(game.blinds, last, positions)
        seating.follow()
        return hand

    def to_json(self) -> str:
        """A snapshot for :meth:`from_json`. Keep it from players: it holds every card and seed."""
        data = TableWire(
            version=VERSION,
            game=write_games(self._game),
            button_rule=self._seating.rule,
            min_buy_in=self._least,
            max_buy_in=self._most,
            seats=tuple(each and CashSeatWire.of(each) for each in self._seating.occupants),
            ledger=self._seating.ledger_wire(),
            deals=self._seating.deals_wire(),
            latest=self._seating.hands_wire(),
            newcomers=self._newcomers,
            saved_events=self._seating.feed.saved_events,
        )
        return wire.encode(data, has_decimals=False)

    @classmethod
    def from_json(cls, text: str | bytes, *, parts: Iterable[type[BettingStructure]] = ()) -> Self:
        """The table that :meth:`to_json` saved, with its :attr:`hand` in play.

        :param parts: the classes of your own betting structures.
        :raises FormatError: if the text is malformed, too new or impossible.
        """
        parts = read_parts(parts)
        with wire.restoring("table"):
            data = wire.decode(text, TableWire)
            table = cls(
                read_games(data.game, parts),
                seats=len(data.seats),
                button_rule=data.button_rule,
                min_buy_in=data.min_buy_in,
                max_buy_in=data.max_buy_in,
                newcomers=data.newcomers,
                saved_events=data.saved_events,
            )
            table._seating.occupants = [each and each.build() for each in data.seats]
            table._check_room(0)
            table._seating.restore_hands(data.deals, data.latest, parts)
            table._seating.restore_ledger(data.ledger)
            is_raked = any(game.rake for game in table._seating.rotation.games)
            if table.rake < 0 or (table.rake and not is_raked):
                raise RulesError("its game cannot have taken that rake")
            table._seating.restore_feed(data.deals)
        return table

    def _check_buy_in(self, held: int, added: int) -> None:
        if not held and added < self._least:
            raise RulesError(
                f"a buy-in of {added} is below the minimum of {self._least}",
                code="buy-in-too-small",
            )
        if self._most is not None and held + added > self._most:
            raise RulesError(
                f"a stack of {held + added} is above the maximum of {self._most}",
                code="buy-in-too-large",
            )
        self._check_room(added)

    def _check_room(self, added: int) -> None:
        if added + sum(each.chips for _, each in self._seating.seated()) > MAX_RAISE:
            raise LimitError(f"a table may hold at most {MAX_RAISE:,} chips")


class CashSeating(PokerSeating, LedgerSeating[Hand]):
    """Absent players are dealt out here, and owe the blinds that pass them."""

    def pay_out(self, state: Hand) -> None:
        for _, occupant in self.seated():
            occupant.before_deal = None
        self.add_payoffs(state.payoffs)

    def undo_deal(self) -> None:
        super().undo_deal()
        for _, each in self.seated():
            if each.before_deal is not None:
                each.owes, chose_to_post = each.before_deal
                each.will_post = (each.will_post or chose_to_post) and not each.sitting_out
            if self.positions is None:  # whoever sat down in a void first hand has missed nothing
                each.owes = "nothing"
            each.will_post &= each.owes != "nothing"

    def may_take(self, state: Hand, seat: int) -> int:
        """All its chips, less the bring-in while that may yet fall to it, since it must be paid."""
        public: PublicHand = public_of(state)
        may_open = ("find_opener", public.layout.first_bet) in public.layout.steps[public.step :]
        return max((state.stacks[seat] or 0) - may_open * state.game.blinds.bring_in, 0)

    def willing_players(self) -> dict[int, Occupant]:
        return {
            seat: each
            for seat, each in enumerate(self.occupants)
            if each and each.chips and not each.sitting_out and each.taken is None
        }

    def status(self, seat: int, coming: Positions | None) -> Status:
        occupant = self.at(seat)
        if occupant.taken is not None:
            return "leaving"
        if occupant.sitting_out or not occupant.chips:
            return "sitting out"
        return "waiting" if self._is_waiting(seat, coming) else "playing"

    def _is_waiting(self, seat: int, coming: Positions | None) -> bool:
        """Whether a seat's player must wait for the big blind, or for the button to pass them."""
        if (last := self.positions) is None or self.is_playing(seat):
            return False
        hand, blinds = self.in_play, self.next_game.blinds
        if blinds.bring_in or blinds.no_blinds:
            return False
        if _waits_for_big_blind(self.at(seat)):
            return True
        is_moving = hand is not None and hand.big_blind_seat is not None and not blinds.button_blind
        if is_moving and len(last.seats) > 2 and is_between(last.button, seat, last.big):
            return True
        return coming is not None and seat not in coming.seats

    def forecast(self) -> Positions | None:
        willing = self.willing_players()
        return self.arrange(willing) if len(willing) > 1 and self.button is not None else None

    def arrange(self, willing: Mapping[int, Occupant]) -> Positions:
        """The next hand's positions, arranged so that nobody is the big blind twice running."""
        ready = [seat for seat, each in willing.items() if not _waits_for_big_blind(each)]
        if len(ready) < 2:  # no big blind would ever come round, so nobody waits for it
            ready = list(willing)
        blinds, last = self.next_game.blinds, self.positions
        if blinds.bring_in or blinds.button_blind or blinds.no_blinds:
            return self._coming(willing, ready)
        positions = self._without_dodging(willing, ready)
        if last is None or willing[positions.big].player != self.last_players[last.big]:
            return positions
        # The player who just had the big blind has changed seats, and would get it again.
        if len(willing) == 2:
            return Positions(positions.big, positions.big, positions.small, positions.seats)
        return self.arrange({seat: willing[seat] for seat in willing if seat != positions.big})

    def _coming(self, willing: Mapping[int, Occupant], ready: list[int]) -> Positions:
        waiting = [seat for seat in willing if seat not in ready]
        return self.coming_positions(self.next_game.blinds, ready, waiting)

    def _without_dodging(self, willing: Mapping[int, Occupant], ready: list[int]) -> Positions:
        """A player who owes a post cannot return as the small blind, unless the hand needs them."""
        positions = self._coming(willing, ready)
        if len(ready) > 2 and positions.small in ready and willing[positions.small].will_post:
            return self._without_dodging(willing, [s for s in ready if s != positions.small])
        return positions

    def for_bomb_pot(self, coming: Positions) -> Positions:
        """A bomb pot borrows the coming hand's button, which moves on if another follows it."""
        if self.bomb_pot_button is None or self.next_game.blinds.bring_in:
            return coming
        return coming._replace(button=after(coming.seats, self.bomb_pot_button))

    def posts(self, blinds: Blinds, positions: Positions) -> tuple[dict[int, int], dict[int, int]]:
        """The live and the dead posts, by seat, of the players who chose not to wait."""
        in_blinds = positions.blind_seats(blinds)
        posters = [s for s in positions.seats if self.at(s).will_post and s not in in_blinds]
        live = {s: blinds.big for s in posters if self.at(s).owes != "small blind"}
        return live, {s: blinds.small for s in posters if self.at(s).owes != "big blind"}

    def mark_missed(self, blinds: Blinds, last: Positions | None, positions: Positions) -> None:
        for seat, occupant in self.seated():
            before = occupant.owes, occupant.will_post
            if seat in positions.seats:
                occupant.owes, occupant.will_post = "nothing", False
            elif occupant.owes == "big blind":
                continue  # a newcomer has had no hand, and so owes no more for staying out
            elif last is not None and (occupant.sitting_out or not occupant.chips):
                if blinds.button_blind:
                    if is_between(last.button, seat, positions.button):
                        occupant.owes = "both blinds"
                elif is_between(last.big, seat, positions.big):
                    # They miss the small blind too, since nobody may come back in its place.
                    occupant.owes = "both blinds"
                elif seat == last.big and occupant.owes == "nothing":
                    occupant.owes = "small blind"
            if occupant.owes != before[0]:
                occupant.before_deal = before


def _waits_for_big_blind(occupant: Occupant) -> bool:
    return occupant.owes != "nothing" and not occupant.will_post


@final
class CashSeatWire(SeatWire, frozen=True):
    """``taken`` is what a player who left in mid-hand has had so far; null for one who stays.

    A player who ``owes`` a blind waits for the big blind, unless they ``will_post`` it.
    ``before_deal`` has those two as they were, if the hand in play has changed them.
    """

    taken: Count | None
    sitting_out: bool
    owes: Owes
    will_post: bool
    mucks: bool
    runs: int
    before_deal: tuple[Owes, bool] | None = None

    @classmethod
    def of(cls, each: Occupant) -> Self:
        return convert(each, cls, from_attributes=True)

    def build(self) -> Occupant:
        if self.will_post and self.owes == "nothing":
            raise RulesError("a player who owes no blind is to post one")
        whole("runs", self.runs, 1, MAX_RUNS)
        return Occupant(**asdict(self))


class TableWire(Document, frozen=True, tag="table"):
    game: GamesWire
    button_rule: ButtonRule
    min_buy_in: int
    max_buy_in: int | None
    seats: tuple[CashSeatWire | None, ...]
    ledger: LedgerWire
    deals: DealsWire
    latest: HandsWire
    newcomers: Literal["post or wait", "play"]
    saved_events: Count | None
