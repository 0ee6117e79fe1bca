"""The JSON shapes of a poker hand and of its views."""

from __future__ import annotations

from itertools import chain
from typing import TYPE_CHECKING, Annotated, TypeAlias

import msgspec

from pokerrules.core.actions import Action
from pokerrules.core.cards import Card
from pokerrules.core.errors import RulesError
from pokerrules.core.events import Acted, BoardDealt, HoleDealt, Shown
from pokerrules.core.shuffle import distinct_cards
from pokerrules.core.source import known_cards, padded
from pokerrules.core.wire import Document, Wire, versioned
from pokerrules.poker.dealing import NEW_BOARD_CARDS, by_street, hole_sizes
from pokerrules.poker.engine import HandEngine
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
from pokerrules.poker.lineup import UNKNOWN_STACK, Lineup, Post
from pokerrules.poker.pots import Pot
from pokerrules.poker.showdown import RecordedShowdown
from pokerrules.poker.wire import PokerGameWire, write_game

if TYPE_CHECKING:
    from pokerrules.poker.game import PokerGame

HandEvent: TypeAlias = (HandStarted | Posted | HoleDealt | Acted | Returned | BoardDealt) | (
    Shown | Mucked | Raked | Won | HandEnded | TurnedUp
)


class LineupWire(Wire, frozen=True):
    # A history's unknown stack is saved as 10**30, which JavaScript writes back as the float 1e+30.
    stacks: tuple[int | Annotated[float, msgspec.Meta(ge=1e30, le=1e30)] | None, ...]
    button: int
    small_blind_seat: int | None
    big_blind_seat: int
    posts: tuple[Post, ...]

    @classmethod
    def of(cls, lineup: Lineup) -> LineupWire:
        places = lineup.button, lineup.small_blind_seat, lineup.big_blind_seat
        return cls(lineup.stacks, *places, lineup.posts)

    def build(self) -> Lineup:
        stacks = tuple(UNKNOWN_STACK if isinstance(each, float) else each for each in self.stacks)
        return Lineup(stacks, self.button, self.small_blind_seat, self.big_blind_seat, self.posts)


LineupWire.__name__ = "Lineup"  # its name in the published schemas


class HandWire(Document, frozen=True, tag="hand"):
    """How a hand began and what was done since. Loading plays it again."""

    game: PokerGameWire
    lineup: LineupWire
    holes: tuple[tuple[Card, ...], ...]
    board: tuple[tuple[Card, ...], ...]
    recorded: RecordedShowdown | None
    actions: tuple[Action, ...]
    stacks: tuple[int | None, ...]


class HandViewWire(Document, frozen=True, tag="hand-view"):
    game: str
    seat: int | None
    seats: tuple[int, ...]
    hole: tuple[Card, ...]
    board: tuple[Card, ...]
    street: str
    button: int
    small_blind_seat: int | None
    big_blind_seat: int
    stacks: tuple[int | None, ...]
    bets: tuple[int, ...]
    folded: tuple[int, ...]
    pots: tuple[Pot, ...]
    to_act: int | None
    legal_actions: tuple[Action, ...]
    to_call: int
    min_raise_to: int | None
    max_raise_to: int | None
    payoffs: tuple[int, ...] | None
    events: tuple[HandEvent, ...]


def write_hand(engine: HandEngine) -> HandWire:
    public, secrets = engine.public, engine.secrets
    *holes, board = secrets.source.piles
    data = HandWire(
        version=1,
        game=write_game(public.game),
        lineup=LineupWire.of(public.lineup),
        holes=tuple(map(known_cards, holes)),
        board=tuple(map(known_cards, by_street(board))),
        recorded=secrets.recorded,
        actions=tuple(secrets.moves),
        stacks=public.stacks(),
    )
    return versioned(data)


def read_hand(data: HandWire, game: PokerGame) -> HandEngine:
    """The saved hand, whose game the caller has already read. Only a history may lack anything."""
    lineup = data.lineup.build()
    lineup.check(game.capacity)
    distinct_cards(game.deck, data.holes + data.board)
    if len(data.holes) != len(lineup.stacks) or len(data.board) > len(NEW_BOARD_CARDS):
        raise RulesError("its cards do not match its seats and streets")
    sizes = [*hole_sizes(lineup), *NEW_BOARD_CARDS]
    counts = [len(cards) for cards in data.holes + data.board]
    if any(count > size for count, size in zip(counts, sizes, strict=False)):
        raise RulesError("a seat or a street has too many cards")
    if data.recorded is None:
        if counts != sizes or UNKNOWN_STACK in lineup.stacks:
            raise RulesError("some of its cards or stacks are missing")
        lineup.check_dealt(game.blinds)
    board = tuple(chain(*map(padded, data.board, NEW_BOARD_CARDS)))
    engine = HandEngine.begin(game, lineup, [*map(padded, data.holes, sizes), board], data.recorded)
    engine.replay(data.actions)
    if engine.public.stacks() != data.stacks:
        raise RulesError("its stacks do not follow from its starting stacks and actions")
    return engine
