"""One hand of any poker game, from the blinds to the last pot."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Self

from pokerrules.core import wire
from pokerrules.core.actions import Action, Fold, RaiseTo
from pokerrules.core.errors import RulesError
from pokerrules.core.events import Acted, BoardDealt, HoleDealt, Shown
from pokerrules.core.ranks import HandRank
from pokerrules.core.shuffle import Cards, distinct_cards
from pokerrules.core.state import State
from pokerrules.poker.betting import BettingStructure
from pokerrules.poker.chips import Chips
from pokerrules.poker.events import (
    HandEnded,
    HandStarted,
    Mucked,
    Posted,
    Raked,
    Returned,
    TurnedUp,
    Won,
)
from pokerrules.poker.legal import NO_BETS, LegalBets
from pokerrules.poker.lineup import UNKNOWN_STACK, Lineup, clockwise
from pokerrules.poker.pots import Pot, split
from pokerrules.poker.showdown import RecordedShowdown, table_hands, winners
from pokerrules.poker.structures import Parts, read_parts
from pokerrules.poker.view import HandView
from pokerrules.poker.wire import HandWire, LineupWire

if TYPE_CHECKING:
    from pokerrules.poker.game import PokerGame


class Hand(State):
    """A poker game in play, made by :meth:`PokerGame.deal`.

    A hand replayed from a history may lack a card that it needs. It then stops with nobody to
    act, and is not over.
    """

    __slots__ = ("_chips", "_game", "_legal", "_lineup", "_recorded", "_runout")
    # The board by street, cards to come included. Here and in `_holes` a replay leaves out the
    # cards that it does not know; it also leaves out the streets that it does not reach.
    _runout: tuple[Cards, ...]
    _legal: LegalBets | None  # worked out once for each turn

    def __init__(
        self,
        game: PokerGame,
        lineup: Lineup,
        holes: tuple[Cards, ...],
        runout: tuple[Cards, ...],
        recorded: RecordedShowdown | None = None,
    ) -> None:
        self._game = game
        self._lineup = lineup
        self._holes = holes
        self._runout = runout
        self._recorded = recorded
        self._board = ()
        self._payoffs = self._watcher = None
        seats = tuple([seat for seat, stack in enumerate(lineup.stacks) if stack is not None])
        self._seats = seats
        chips = self._chips = Chips(lineup, seats, game.blinds)
        places = lineup.button, lineup.small_blind_seat, lineup.big_blind_seat
        log = self._log = [HandStarted(1, seats, self.stacks, *places)]
        last_blind = lineup.big_blind_seat
        for post in lineup.posts:
            if paid := chips.post(post):
                log.append(Posted(len(log) + 1, post.seat, post.kind, paid))
            if post.kind == "straddle":
                last_blind = post.seat
        for seat in chips.live:
            log.append(HoleDealt(len(log) + 1, seat, ()))
        chips.take_turns(clockwise(seats, last_blind))
        self._advance()

    @property
    def game(self) -> PokerGame:
        """The rules in force."""
        return self._game

    @property
    def street(self) -> str:
        """``"preflop"``, ``"flop"``, ``"turn"`` or ``"river"``."""
        return self._game._STREETS[self._chips.street]

    @property
    def button(self) -> int:
        """The button's seat, which may be empty."""
        return self._lineup.button

    @property
    def small_blind_seat(self) -> int | None:
        """None in a hand that has no small blind."""
        return self._lineup.small_blind_seat

    @property
    def big_blind_seat(self) -> int:
        """The seat that posted the big blind."""
        return self._lineup.big_blind_seat

    @property
    def stacks(self) -> tuple[int | None, ...]:
        """The chips that each seat has left; None if it is empty or its stack is unknown."""
        pairs = zip(self._lineup.stacks, self._chips.stacks, strict=True)
        return tuple([None if start in (None, UNKNOWN_STACK) else now for start, now in pairs])

    @property
    def bets(self) -> tuple[int, ...]:
        """What each seat has bet on this street; zeros once its betting is over."""
        bets = self._chips.bets
        return (0,) * len(bets) if self._to_act is None else tuple(bets)

    @property
    def folded(self) -> tuple[int, ...]:
        """The seats that have folded."""
        return tuple([seat for seat in self._seats if seat not in self._chips.live])

    @property
    def pots(self) -> tuple[Pot, ...]:
        """The main pot, then the side pots, with this street's bets counted in.

        Once the hand is over, these are the pots that were paid out, before any rake.
        """
        return self._chips.pots()

    @property
    def payoffs(self) -> tuple[int, ...]:
        """Each seat's net result, zero for an empty seat.

        :raises RulesError: before the end.
        """
        return self._settled()

    def legal_actions(self) -> LegalBets:
        legal = self._legal
        if legal is None:
            seat = self._to_act
            legal = NO_BETS if seat is None else self._chips.legal(seat, self._game.betting)
            self._legal = legal
        return legal

    def view(self, seat: int | None, *, since: int = 0) -> HandView:
        return HandView(self, seat, since)

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin._chips = self._chips.copy()
        twin._log = self._log.copy()
        twin._watcher = None
        twin._game = self._game
        twin._lineup = self._lineup
        twin._seats = self._seats
        twin._holes = self._holes
        twin._runout = self._runout
        twin._recorded = self._recorded
        twin._board = self._board
        twin._to_act = self._to_act
        twin._legal = self._legal
        twin._payoffs = self._payoffs
        return twin

    def to_json(self) -> str:
        return wire.encode(self._to_wire())

    @classmethod
    def from_json(cls, text: str | bytes, *, parts: Iterable[type[BettingStructure]] = ()) -> Self:
        """The hand that :meth:`to_json` saved. It goes on exactly as it would have.

        :param parts: the classes of your own betting structures.
        :raises FormatError: if the text is malformed, too new or impossible.
        """
        parts = read_parts(parts)
        with wire.restoring("hand"):
            return cls._from_wire(wire.decode(text, HandWire), parts)

    def _play(self, seat: int, action: Action) -> None:
        legal = self._legal
        if legal is None:
            legal = self.legal_actions()
        action = legal._resolve(action)
        chips = self._chips
        if type(action) is Fold:
            added = 0
            chips.fold(seat)
        elif type(action) is RaiseTo:
            added = chips.raise_to(seat, action._amount)
        else:
            added = legal._to_call
            chips.call(seat, added)
        log = self._log
        log.append(Acted(len(log) + 1, seat, action, added, not chips.stacks[seat]))
        self._advance()

    def _advance(self) -> None:
        """Go on to the next decision, or to the end."""
        chips, log = self._chips, self._log
        self._legal = None
        self._to_act = chips.next_turn()
        all_in = False
        while self._to_act is None:
            for seat, amount in chips.return_uncalled():
                log.append(Returned(len(log) + 1, seat, amount))
            if len(chips.live) == 1:
                return self._award({})
            if chips.street == len(self._game._BOARD):
                return self._award(self._show_down())
            if len(chips.able) < 2 and not all_in:
                all_in = True
                self._turn_up()
            if chips.street == len(self._runout):
                return  # a history that ends here
            cards = self._runout[chips.street]
            self._board += cards
            chips.open_street(chips.street + 1, self._game.blinds.big)
            log.append(BoardDealt(len(log) + 1, self.street, cards))
            self._to_act = chips.next_turn()

    def _turn_up(self) -> None:
        """A history's hand stays down if one of its cards is unknown, or if it is mucked later."""
        mucked = () if self._recorded is None else self._recorded.mucked
        for seat in self._chips.live:
            if len(self._holes[seat]) == self._game._HOLE_CARDS and seat not in mucked:
                self._log.append(TurnedUp(len(self._log) + 1, seat, self._holes[seat]))

    def _holes_seen_by(self, seat: int | None) -> tuple[Cards, ...]:
        holes = list(super()._holes_seen_by(seat))
        if self._to_act is None:
            for event in self._log:
                if type(event) is TurnedUp:
                    holes[event.seat] = event.cards
        return tuple(holes)

    def _is_betting_over(self) -> bool:
        """Whether no decision is left, even if a history lacks the cards to finish."""
        on_river = self._chips.street == len(self._game._BOARD)
        return self._to_act is None and (on_river or len(self._chips.able) < 2)

    def _show_down(self) -> Mapping[int, HandRank | None]:
        game, chips, log = self._game, self._chips, self._log
        first = 0 if chips.aggressor is None else chips.live.index(chips.aggressor)
        order = chips.live[first:] + chips.live[:first]
        size = game._HOLE_CARDS + sum(game._BOARD)
        hands = {s: cards for s in order if len(cards := self._holes[s] + self._board) == size}
        muck_beaten = game.muck_beaten and len(chips.able) == len(chips.live)
        tabled = table_hands(order, hands, muck_beaten, self._recorded)
        for seat, rank in tabled.items():
            number = len(log) + 1
            log.append(
                Shown(number, seat, self._holes[seat], rank) if rank else Mucked(number, seat)
            )
        return tabled

    def _award(self, tabled: Mapping[int, HandRank | None]) -> None:
        chips, log, rake = self._chips, self._log, self._game.rake
        pots = chips.pots()
        takers = []
        for pot in pots:
            # Odd chips start left of the button, which is the order of `live`.
            seats = winners([seat for seat in chips.live if seat in pot.seats], tabled)
            if seats is None:
                return  # an unknown card decides it, and we never guess
            takers.append(seats)
        rakes = rake._shares(pots) if rake is not None and chips.street else [0] * len(pots)
        for place, (pot, seats, raked) in enumerate(zip(pots, takers, rakes, strict=True)):
            if raked:
                log.append(Raked(len(log) + 1, place, raked))
            for seat, share in zip(seats, split(pot.amount - raked, len(seats)), strict=True):
                chips.stacks[seat] += share
                log.append(Won(len(log) + 1, seat, place, share))
        pairs = zip(self._lineup.stacks, chips.stacks, strict=True)
        self._payoffs = tuple([now - (start or 0) for start, now in pairs])
        log.append(HandEnded(len(log) + 1, self._payoffs))

    def _to_wire(self) -> HandWire:
        return HandWire(
            version=1,
            game=self._game._to_wire(),
            lineup=LineupWire.of(self._lineup),
            holes=self._holes,
            board=self._runout,
            recorded=self._recorded,
            actions=self._actions(),
            stacks=self.stacks,
        )

    @classmethod
    def _from_wire(cls, data: HandWire, parts: Parts) -> Self:
        from pokerrules.poker.game import PokerGame  # which imports this module, to deal

        game = PokerGame._from_wire(data.game, parts)
        hand = cls._from_record(game, data.lineup.build(), data.holes, data.board, data.recorded)
        hand._replay(data.actions)
        if hand.stacks != data.stacks:
            raise RulesError("its stacks do not follow from its starting stacks and actions")
        return hand

    @classmethod
    def _from_record(
        cls,
        game: PokerGame,
        lineup: Lineup,
        holes: tuple[Cards, ...],
        runout: tuple[Cards, ...],
        recorded: RecordedShowdown | None,
    ) -> Self:
        """A hand whose start comes from outside. Only one with ``recorded`` may lack anything."""
        lineup.check(game.capacity)
        distinct_cards(game.deck, holes + runout)
        if len(holes) != len(lineup.stacks) or len(runout) > len(game._BOARD):
            raise RulesError("its cards do not match its seats and streets")
        sizes = [0 if stack is None else game._HOLE_CARDS for stack in lineup.stacks]
        sizes += game._BOARD
        counts = [len(cards) for cards in holes + runout]
        if any(count > size for count, size in zip(counts, sizes, strict=False)):
            raise RulesError("a seat or a street has too many cards")
        if recorded is None:
            if counts != sizes or UNKNOWN_STACK in lineup.stacks:
                raise RulesError("some of its cards or stacks are missing")
            lineup.check_dealt(game.blinds)
        return cls(game, lineup, holes, runout, recorded)
