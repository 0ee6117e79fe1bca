"""The seats of one tournament table, which know nothing of the other tables.

A hand that a tournament keeps so that its players can still view it.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from pokerrules.cards.cards import Card
from pokerrules.cards.shuffle import Stream
from pokerrules.play.actions import FOLD, Action, RaiseTo
from pokerrules.play.state import engine_of
from pokerrules.play.wire import encode
from pokerrules.poker import Blinds, Hand, PokerGame
from pokerrules.poker.dealer import Dealer
from pokerrules.poker.engine import HandEngine
from pokerrules.poker.lineup import Lineup
from pokerrules.poker.snapshots import HandWire, write_hand
from pokerrules.tables.button import Positions, next_positions
from pokerrules.tables.events import Status
from pokerrules.tables.poker_seating import PokerSeating
from pokerrules.tables.rotation import blinds_after
from pokerrules.tables.seating import Occupant
from pokerrules.tables.tournament.terms import MAX_PLAYERS, Terms

_BETWEEN_PILES = b"\xff"


class _Packed(NamedTuple):
    """It has few objects, since the garbage collector would go through them again and again."""

    game: PokerGame
    lineup: Lineup
    piles: bytes  # a byte for each card
    moves: tuple[Action | int, ...]  # a raise is kept as its amount
    dealer: Dealer | None


class DealtHand:
    """A hand, and who sat where in it."""

    def __init__(self, hand: Hand, players: tuple[str | None, ...]) -> None:
        self._kept: Hand | _Packed = hand
        self.players = players

    def pack(self) -> None:
        """Keep only what plays this finished hand again, since a large field keeps thousands."""
        engine = engine_of(self.hand)
        public, secrets = engine.public, engine.secrets
        piles = _BETWEEN_PILES.join(map(bytes, secrets.source.piles))
        moves = tuple([each.amount if type(each) is RaiseTo else each for each in secrets.moves])
        self._kept = _Packed(public.game, public.lineup, piles, moves, secrets.dealer)

    @property
    def hand(self) -> Hand:
        kept = self._kept
        if not isinstance(kept, _Packed):
            return kept
        piles = [tuple(map(Card, pile)) for pile in kept.piles.split(_BETWEEN_PILES)]
        engine = HandEngine.begin(kept.game, kept.lineup, piles)
        engine.replay(each if isinstance(each, Action) else RaiseTo(each) for each in kept.moves)
        engine.secrets.dealer = kept.dealer
        return Hand(engine)

    @cached_property
    def saved(self) -> tuple[HandWire, str]:
        """A finished hand's wire struct and JSON. They are cached for every later snapshot."""
        data = write_hand(engine_of(self.hand))
        return data, encode(data)


class TournamentSeating(PokerSeating):
    """Absent players are dealt in here, and fold."""

    may_run_twice = False

    def __init__(
        self, terms: Terms, number: int, stream: Stream, on_end: Callable[[Hand], None]
    ) -> None:
        rotation, rule = terms.games.at(1), terms.button_rule
        super().__init__(rotation, terms.seats, stream, rule, on_end, terms.saved_events)
        self._terms = terms
        self.number = number
        self.level = 1  # of the latest hand
        self.played = False  # whether it has dealt its hand in this turn of hand-for-hand play
        self._dealt: DealtHand | None = None

    @property
    def turn(self) -> int:
        """It ends in the table's number, so that a player who is moved brings no turn along."""
        return super().turn * MAX_PLAYERS + self.number

    def set_level(self, level: int) -> None:
        self.level, self.rotation = level, self._terms.games.at(level)

    @property
    def blinds_to_come(self) -> Blinds | None:
        """The forced bets of its next hand that is not stud; None if it deals only stud."""
        return blinds_after(self.rotation, self.deals)

    def forecast(self) -> Positions | None:
        ready = self.with_chips()
        return self.coming_positions(self.next_game.blinds, ready) if len(ready) > 1 else None

    def status(self, seat: int) -> Status:
        return "sitting out" if self.at(seat).sitting_out or not self.at(seat).chips else "playing"

    def follow(self) -> None:
        # This runs after every action, and nearly always the next player is there to choose.
        if self.latest is not None and (seat := self.latest.to_act) is not None:
            occupant = self.occupants[seat]
            if occupant and not occupant.sitting_out and not self.feed.is_on:
                return
        super().follow()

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
        self._dealt = None if self.latest is None else DealtHand(self.latest, self.dealt_in)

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
