"""What one seat may know of a poker hand."""

from __future__ import annotations

from collections.abc import Hashable
from itertools import combinations
from typing import TYPE_CHECKING, cast

from pokerrules.core import wire
from pokerrules.core.errors import LimitError
from pokerrules.core.evaluation import evaluate
from pokerrules.core.events import Shown
from pokerrules.core.shuffle import Cards, Stream
from pokerrules.core.state import View
from pokerrules.poker.events import Mucked
from pokerrules.poker.legal import NO_BETS, LegalBets
from pokerrules.poker.pots import Pot
from pokerrules.poker.showdown import RecordedShowdown
from pokerrules.poker.wire import HandEvent, HandViewWire

if TYPE_CHECKING:
    from pokerrules.poker.game import PokerGame
    from pokerrules.poker.hand import Hand

_MUCK_TRIES = 1000


class HandView(View):
    """One seat's knowledge of a :class:`Hand`, made by :meth:`Hand.view`."""

    __slots__ = ()
    _state: Hand

    def __init__(self, state: Hand, seat: int | None, since: int) -> None:
        super().__init__(state, seat, since)
        self._state._runout = state._runout[: state._chips.street]
        if state._recorded is not None and state._to_act is not None:
            self._state._recorded = RecordedShowdown((), ())  # its mucks are yet to come

    @property
    def game(self) -> PokerGame:
        """As :attr:`Hand.game`."""
        return self._state.game

    @property
    def street(self) -> str:
        """As :attr:`Hand.street`."""
        return self._state.street

    @property
    def button(self) -> int:
        """As :attr:`Hand.button`."""
        return self._state.button

    @property
    def small_blind_seat(self) -> int | None:
        """As :attr:`Hand.small_blind_seat`."""
        return self._state.small_blind_seat

    @property
    def big_blind_seat(self) -> int:
        """As :attr:`Hand.big_blind_seat`."""
        return self._state.big_blind_seat

    @property
    def stacks(self) -> tuple[int | None, ...]:
        """As :attr:`Hand.stacks`."""
        return self._state.stacks

    @property
    def bets(self) -> tuple[int, ...]:
        """As :attr:`Hand.bets`."""
        return self._state.bets

    @property
    def folded(self) -> tuple[int, ...]:
        """As :attr:`Hand.folded`."""
        return self._state.folded

    @property
    def pots(self) -> tuple[Pot, ...]:
        """As :attr:`Hand.pots`."""
        return self._state.pots

    @property
    def payoffs(self) -> tuple[int, ...]:
        return self._state.payoffs

    def legal_actions(self) -> LegalBets:
        return self._state.legal_actions() if self._seat == self._state._to_act else NO_BETS

    def sample(self, *, seed: int | None = None) -> Hand:
        known, stream = self._state, Stream(seed)
        game = known._game
        to_come = ((),) * (len(game._BOARD) - len(known._runout))
        pinned = self._with_mucked_hands(stream) if known.is_over else known._holes
        holes, runout = game._shuffle(known._lineup, stream, pinned, known._runout + to_come)
        if known._recorded is None:
            hand = known.copy()
            hand._holes, hand._runout = holes, runout
        else:  # a history may have passed or stopped at an unknown card, so play it again
            hand = type(known)(game, known._lineup, holes, runout, known._recorded)
            hand._replay(known._actions())
        return hand

    def _start(self) -> Hashable:
        return self.game, self._state._lineup

    def _with_mucked_hands(self, stream: Stream) -> tuple[Cards, ...]:
        """The known holes, and for each mucked one, cards that a hand shown before it beats."""
        known = self._state
        beaten_by: dict[int, int] = {}  # the tightest bound comes first
        best = 0
        for event in known._log:
            if type(event) is Shown:
                best = max(best, event.rank)
            elif type(event) is Mucked and known._recorded is None and event.seat != self._seat:
                beaten_by[event.seat] = best
        if not beaten_by:
            return known._holes
        unseen = set(known._game.deck).difference(known._board, *known._holes)
        pairs = combinations(sorted(unseen), known._game._HOLE_CARDS)
        ranks = {pair: evaluate(pair + known._board) for pair in pairs}
        for _ in range(_MUCK_TRIES):
            holes, left = list(known._holes), set(unseen)
            for seat, bound in beaten_by.items():
                fits = [pair for pair in ranks if ranks[pair] < bound and left.issuperset(pair)]
                if not fits:
                    break
                holes[seat] = fits[stream.below(len(fits))]
                left.difference_update(holes[seat])
            else:
                return tuple(holes)
        raise LimitError(f"no deal that fits the mucked hands came up in {_MUCK_TRIES} tries")

    def to_json(self) -> str:
        legal = self.legal_actions()
        return wire.encode(
            HandViewWire(
                version=1,
                game=self.game.name,
                seat=self.seat,
                seats=self.seats,
                hole=self.hole,
                board=self.board,
                street=self.street,
                button=self.button,
                small_blind_seat=self.small_blind_seat,
                big_blind_seat=self.big_blind_seat,
                stacks=self.stacks,
                bets=self.bets,
                folded=self.folded,
                pots=self.pots,
                to_act=self.to_act,
                legal_actions=tuple(legal),
                to_call=legal.to_call,
                min_raise_to=legal.min_raise_to,
                max_raise_to=legal.max_raise_to,
                payoffs=self._state._payoffs,
                events=cast("tuple[HandEvent, ...]", self.events),
            )
        )
