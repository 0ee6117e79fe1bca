"""One table of a tournament."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, final

from pokerrules.core.actions import FOLD, Action
from pokerrules.core.cards import CardsLike
from pokerrules.core.errors import RulesError
from pokerrules.core.shuffle import HolesLike, Stream
from pokerrules.core.state import engine_of
from pokerrules.core.wire import encode
from pokerrules.poker import Hand
from pokerrules.poker.snapshots import HandWire, write_hand
from pokerrules.tables.button import next_places
from pokerrules.tables.poker_table import PokerTable, highest_card
from pokerrules.tables.seating import Occupant

if TYPE_CHECKING:
    from pokerrules.tables.director import Director


@dataclass(frozen=True)
class DealtHand:
    """A hand, and who sat where in it."""

    hand: Hand
    players: tuple[str | None, ...]

    @cached_property
    def saved(self) -> tuple[HandWire, str]:
        """A finished hand's shape and its JSON, kept because every later snapshot needs them."""
        data = write_hand(engine_of(self.hand))
        return data, encode(data)


@final
class TournamentTable(PokerTable):
    """A table that a :class:`Tournament` runs. It deals and plays hands as a :class:`Table` does.

    Only the tournament seats players and adds chips, and the table is saved as part of it.
    """

    def __init__(self, director: Director, number: int, stream: Stream) -> None:
        super().__init__(director.terms.seats, stream)
        self._director = director
        self._number = number
        self._rule = director.terms.button_rule
        self._level = 1  # of the latest hand
        self._played = False  # in this turn of hand-for-hand

    @property
    def number(self) -> int:
        """Counted from 1. It never changes, and a broken table's is not used again."""
        return self._number

    @property
    def can_deal(self) -> bool:
        """Whether this is one of :meth:`Tournament.ready_tables`."""
        return not (self._director.pause() or self._hold())

    def deal(self, *, hole: HolesLike | None = None, board: CardsLike | None = None) -> Hand:
        """Start a hand at the current level. All-in blinds or absent players can end it at once.

        The options pin cards, as in :meth:`.PokerGame.deal`.

        :raises RulesError: unless :attr:`can_deal`, with the reason.
        """
        director = self._director
        if reason := director.pause() or self._hold():
            raise RulesError(f"table {self._number} cannot deal: {reason}")
        level = director.clock.number
        places = self._next_places(self._with_chips())
        hand = self._deal(
            director.terms.games[level - 1], places, self._spare_stream(), hole, board
        )
        self._level, self._played = level, director.hand_for_hand
        director.last_hands |= self._latest_by_player()
        director.floor.refile(self)
        self._follow()
        return hand

    def _latest_by_player(self) -> dict[str, DealtHand]:
        if self._latest is None:
            return {}
        return dict.fromkeys(filter(None, self._dealt), DealtHand(self._latest, self._dealt))

    def _hold(self) -> str:
        """Why this table cannot deal, though others may; empty if it can."""
        if self._in_play is not None:
            return "a hand is still in play"
        if self._played:
            return "play is hand for hand, and other tables have yet to finish"
        stacks = [each.chips for each in self._occupants if each is not None]
        if not all(stacks):
            return "a player has yet to decide on a re-buy"
        if len(stacks) < 2:
            return "it is waiting for a second player" if stacks else "it has been broken"
        return ""

    def _with_chips(self) -> list[int]:
        return [seat for seat, each in enumerate(self._occupants) if each and each.chips]

    def _busted(self) -> list[tuple[int, Occupant]]:
        return [(seat, each) for seat, each in self._seated() if not each.chips]

    def _busted_by_stack(self) -> list[list[str]]:
        """Those who lost their chips in the last hand, from the largest starting stack down."""
        groups: dict[int, list[str]] = {}
        for seat, each in self._busted():
            lost = 0 if self._latest is None else -self._latest.payoffs[seat]
            groups.setdefault(lost, []).append(each.player)
        return [groups[lost] for lost in sorted(groups, reverse=True)]

    def _draw_for_button(self) -> None:
        self._draw = self._draw_cards(self._director.terms.game, self._with_chips(), self._stream)
        self._button = highest_card(self._draw)

    def _due_big_blind(self) -> int:
        return self._next_places(self._with_chips()).big

    def _hands_before_big_blind(self, open_seat: int) -> int:
        """How long a newcomer in a seat would wait for the big blind, if nobody left."""
        ready = sorted([*self._with_chips(), open_seat])
        places = self._next_places(ready)
        hands = 0
        while places.big != open_seat:
            places = next_places(self._rule, places, ready, places.seats)
            hands += 1
        return hands

    def _is_absent(self, occupant: Occupant) -> bool:
        return occupant.sitting_out

    def _absent_action(self, state: Hand) -> Action:
        return FOLD

    def _finish(self, state: Hand) -> None:
        for occupant, net in zip(self._occupants, state.payoffs, strict=True):
            if occupant is not None:
                occupant.chips += net
        self._director.hand_ended(self)

    def __repr__(self) -> str:
        return super().__repr__().replace(":", f" {self._number}:", 1)
