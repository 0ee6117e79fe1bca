"""The definition of a game between players."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Self

from pokerrules.core import wire
from pokerrules.core.cards import CardsLike
from pokerrules.core.checks import MAX_SEATS, instance, label, whole, wrong_type
from pokerrules.core.decks import STANDARD_DECK, Deck
from pokerrules.core.errors import RulesError
from pokerrules.core.parts import Part
from pokerrules.core.shuffle import Cards, HolesLike, Stream, deal_piles, pin, pin_holes
from pokerrules.poker.betting import BettingStructure, NoLimit
from pokerrules.poker.blinds import Blinds
from pokerrules.poker.hand import Hand
from pokerrules.poker.lineup import Lineup, arrange
from pokerrules.poker.pots import Rake
from pokerrules.poker.structures import Parts, is_structure, read_parts
from pokerrules.poker.wire import BettingWire, BlindsWire, PokerGameWire, RakeWire


@dataclass(frozen=True, init=False)
class PokerGame(Part):
    """Hold'em between players: two hole cards each, and a flop, turn and river.

    :param betting: a built-in structure or any other :class:`BettingStructure`.
    :param muck_beaten: whether a hand that is already beaten at the showdown stays unseen.
        Every hand is still shown when a player is all in.
    """

    # The engine reads the shape of the deal from these alone.
    _HOLE_CARDS: ClassVar = 2
    _STREETS: ClassVar = ("preflop", "flop", "turn", "river")
    _BOARD: ClassVar = (3, 1, 1)  # the cards of each street after the first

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
        burnt = len(self._BOARD)
        spare = len(self.deck) - sum(self._BOARD) - burnt
        return min(self.max_players, spare // self._HOLE_CARDS)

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
        pinned = pin("the board", board, sum(self._BOARD))
        return Hand(
            self, lineup, *self._shuffle(lineup, Stream(seed), hole, self._by_street(pinned))
        )

    def to_json(self) -> str:
        """The definition as versioned JSON."""
        return wire.encode(self._to_wire())

    @classmethod
    def from_json(cls, text: str | bytes, *, parts: Iterable[type[BettingStructure]] = ()) -> Self:
        """The game that :meth:`to_json` wrote.

        :param parts: the classes of your own betting structures.
        :raises FormatError: if the text is malformed, too new or impossible.
        """
        parts = read_parts(parts)
        with wire.restoring("game"):
            return cls._from_wire(wire.decode(text, PokerGameWire), parts)

    def _by_street(self, board: Cards) -> list[Cards]:
        streets = []
        for size in self._BOARD:
            streets.append(board[:size])
            board = board[size:]
        return streets

    def _shuffle(
        self, lineup: Lineup, stream: Stream, hole: HolesLike | None, streets: Sequence[Cards]
    ) -> tuple[tuple[Cards, ...], tuple[Cards, ...]]:
        """Each seat's and each street's cards. The burnt cards are among those left over."""
        sizes = [0 if stack is None else self._HOLE_CARDS for stack in lineup.stacks]
        pinned = [*pin_holes(hole, sizes), *streets]
        piles = tuple(deal_piles(self.deck, stream, pinned, [*sizes, *self._BOARD]))
        return piles[: len(sizes)], piles[len(sizes) :]

    def _to_wire(self) -> PokerGameWire:
        rake = self.rake
        return PokerGameWire(
            version=1,
            name=self.name,
            deck=self.deck.ranks,
            betting=BettingWire.of(self.betting),
            blinds=BlindsWire.of(self.blinds),
            rake=None if rake is None else RakeWire(f"{rake.percent:f}", rake.cap),
            muck_beaten=self.muck_beaten,
            max_players=self.max_players,
        )

    @classmethod
    def _from_wire(cls, data: PokerGameWire, parts: Parts) -> Self:
        return cls(
            data.name,
            deck=Deck.from_ranks(data.deck),
            betting=data.betting.build(parts),
            blinds=data.blinds.build(),
            rake=None if data.rake is None else Rake(data.rake.percent, cap=data.rake.cap),
            muck_beaten=data.muck_beaten,
            max_players=data.max_players,
        )
