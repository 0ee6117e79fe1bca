"""The definition of a game between players."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from pokerrules.core import wire
from pokerrules.core.cards import CardsLike
from pokerrules.core.checks import MAX_SEATS, instance, label, whole, wrong_type
from pokerrules.core.decks import STANDARD_DECK, Deck
from pokerrules.core.errors import RulesError
from pokerrules.core.exports import exported
from pokerrules.core.parts import Part
from pokerrules.core.shuffle import HolesLike, Stream, pin
from pokerrules.poker.betting import BettingStructure, NoLimit
from pokerrules.poker.blinds import Blinds
from pokerrules.poker.dealing import BOARD_SIZES, HOLE_CARDS, NEW_BOARD_CARDS, by_street, shuffle
from pokerrules.poker.engine import HandEngine
from pokerrules.poker.hand import Hand
from pokerrules.poker.lineup import arrange
from pokerrules.poker.pots import Rake
from pokerrules.poker.structures import is_structure, read_parts
from pokerrules.poker.wire import (
    PokerGameWire,
    read_game,
    write_game,
)


@exported
@dataclass(frozen=True, init=False)
class PokerGame(Part):
    """Hold'em between players: two hole cards each, and a flop, turn and river.

    :param betting: a built-in structure or any other :class:`BettingStructure`.
    :param muck_beaten: whether a hand that is already beaten at the showdown stays unseen.
        Every hand is still shown when a player is all in.
    """

    name: str
    blinds: Blinds
    betting: BettingStructure
    deck: Deck
    rake: Rake | None
    muck_beaten: bool
    max_players: int

    def __init__(
        self,
        name: str = "Poker game",
        *,
        blinds: Blinds,
        betting: BettingStructure = NoLimit(),  # noqa: B008 (it is frozen)
        deck: Deck = STANDARD_DECK,
        rake: Rake | None = None,
        muck_beaten: bool = False,
        max_players: int = 10,
    ) -> None:
        if not is_structure(type(betting)):
            expected = "an instance of a frozen dataclass with a raise_range method"
            raise wrong_type("betting", expected, betting)
        hash(betting)  # a TypeError now, if a field is a list or the like
        self._set(
            name=label("a game's name", name),
            blinds=instance("blinds", blinds, Blinds),
            betting=betting,
            deck=instance("deck", deck, Deck),
            rake=None if rake is None else instance("rake", rake, Rake),
            muck_beaten=instance("muck_beaten", muck_beaten, bool),
            max_players=whole("max_players", max_players, 2, MAX_SEATS),
        )
        if self.capacity < 2:
            raise RulesError(
                f"{len(deck)} cards are too few for two players, the board and the burnt cards"
            )

    @cached_property
    def capacity(self) -> int:
        """How many can play at once: ``max_players``, or fewer if the deck would run out."""
        burnt = len(NEW_BOARD_CARDS)
        spare = len(self.deck) - BOARD_SIZES[-1] - burnt
        return min(self.max_players, spare // HOLE_CARDS)

    def deal(
        self,
        stacks: Sequence[int | None],
        *,
        button: int | None = None,
        seed: int | None = None,
        hole: HolesLike | None = None,
        board: CardsLike | None = None,
        small_blind: bool = True,
        straddle: bool | None = None,
        live_posts: Mapping[int, int] | None = None,
        dead_posts: Mapping[int, int] | None = None,
    ) -> Hand:
        """Start a hand.

        :param stacks: each seat's chips, clockwise; None is an empty seat.
        :param button: by default the first player. With three or more it may be an empty seat.
        :param seed: repeats a deal, for tests and research; a small seed can be guessed.
            Without one, the operating system's secure generator shuffles.
        :param hole: cards to pin, by seat. As with ``board``, the rest are shuffled.
        :param small_blind: False for a hand with none: the big blind is then left of the button.
        :param straddle: overrides the blinds' setting for this hand.
        :param live_posts: chips by seat, at most a big blind each, that count toward a call.
        :param dead_posts: chips by seat that go straight to the main pot.
        """
        lineup = arrange(
            self.blinds,
            self.capacity,
            stacks,
            button=button,
            small_blind=instance("small_blind", small_blind, bool),
            straddle=self.blinds.straddle
            if straddle is None
            else instance("straddle", straddle, bool),
            live_posts=live_posts,
            dead_posts=dead_posts,
        )
        pinned = by_street(pin("the board", board, BOARD_SIZES[-1]))
        piles = shuffle(self.deck, lineup, Stream(seed), hole, pinned)
        return Hand(HandEngine.begin(self, lineup, piles))

    def to_json(self) -> str:
        """The definition as versioned JSON."""
        return wire.encode(write_game(self))

    @classmethod
    def from_json(cls, text: str | bytes, *, parts: Iterable[type[BettingStructure]] = ()) -> Self:
        """The game that :meth:`to_json` wrote.

        :param parts: the classes of your own betting structures.
        :raises FormatError: if the text is malformed, too new or impossible.
        """
        parts = read_parts(parts)
        with wire.restoring("game"):
            return read_game(cls, wire.decode(text, PokerGameWire), parts)
