"""The definition of a game between players."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from pokerrules.core import wire
from pokerrules.core.cards import CardsLike
from pokerrules.core.checks import MAX_SEATS, instance, label, ordered, whole
from pokerrules.core.decks import STANDARD_DECK, Deck
from pokerrules.core.exports import exported
from pokerrules.core.hand_rules import HandRule
from pokerrules.core.outside import read_stock
from pokerrules.core.parts import Part
from pokerrules.core.shuffle import Cards, HolesLike, Stream, distinct_cards, pin, pin_holes
from pokerrules.poker.betting import BettingStructure, NoLimit
from pokerrules.poker.blinds import Blinds, Straddle, read_straddle
from pokerrules.poker.dealing import board_pile_size, pile_sizes, shuffle
from pokerrules.poker.engine import HandEngine, new_dealer
from pokerrules.poker.hand import Hand
from pokerrules.poker.layout import layout_of, seats_supplied
from pokerrules.poker.lineup import RunsLike, arrange
from pokerrules.poker.mixtures import check_mixture
from pokerrules.poker.pots import Rake
from pokerrules.poker.streets import HOLDEM_STREETS, PokerStreet
from pokerrules.poker.structures import read_parts, read_structure
from pokerrules.poker.wire import (
    PokerGameWire,
    read_game,
    write_game,
)

MAX_STREETS = 16
MAX_HAND_RULES = 4
MAX_BOARDS = 3
HIGH_ONLY = (HandRule(),)


@exported
@dataclass(frozen=True, init=False)
class PokerGame(Part):
    """A game between players. By default it is hold'em: two cards each, and a board of five.

    :param betting: a built-in structure or any other :class:`BettingStructure`.
    :param muck_beaten: whether a hand that is already beaten at the showdown stays unseen.
        Every hand is still shown when a player is all in.
    :param streets: what is dealt and when, in order.
    :param hands: the rules that rank hands. Each takes an equal share of a pot, and the first takes
        an odd chip. A rule under which nobody in a pot qualifies takes no share of it.
    :param boards: how many boards are dealt. Each takes an equal share of a pot.
    :raises RulesError: with the reason, if the parts cannot work together.
    """

    name: str
    blinds: Blinds
    betting: BettingStructure
    deck: Deck
    rake: Rake | None
    muck_beaten: bool
    max_players: int
    streets: tuple[PokerStreet, ...] = HOLDEM_STREETS
    hands: tuple[HandRule, ...] = HIGH_ONLY
    boards: int = 1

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
        streets: Iterable[PokerStreet] = HOLDEM_STREETS,
        hands: Iterable[HandRule] = HIGH_ONLY,
        boards: int = 1,
    ) -> None:
        streets, hands = (
            ordered("streets", streets, MAX_STREETS),
            ordered("hands", hands, MAX_HAND_RULES),
        )
        self._set(
            name=label("a game's name", name),
            blinds=instance("blinds", blinds, Blinds),
            betting=read_structure(betting),
            deck=instance("deck", deck, Deck),
            rake=None if rake is None else instance("rake", rake, Rake),
            muck_beaten=instance("muck_beaten", muck_beaten, bool),
            max_players=whole("max_players", max_players, 2, MAX_SEATS),
            streets=tuple(instance("a street", street, PokerStreet) for street in streets),
            hands=tuple(instance("a hand rule", rule, HandRule) for rule in hands),
            boards=whole("boards", boards, 1, MAX_BOARDS),
        )
        check_mixture(self)

    @cached_property
    def capacity(self) -> int:
        """How many can play at once: ``max_players``, or fewer if the deck would run out."""
        return min(self.max_players, seats_supplied(self))

    def deal(
        self,
        stacks: Sequence[int | None],
        *,
        button: int | None = None,
        seed: int | None = None,
        hole: HolesLike | None = None,
        board: CardsLike | None = None,
        small_blind: bool = True,
        straddle: Straddle | None = None,
        live_posts: Mapping[int, int] | None = None,
        dead_posts: Mapping[int, int] | None = None,
        runs: RunsLike = 1,
        bomb_pot: int | None = None,
        mucks: Sequence[int] = (),
        order: CardsLike | None = None,
        live: bool = False,
    ) -> Hand:
        """Start a hand.

        :param stacks: each seat's chips, clockwise; None is an empty seat.
        :param button: by default the first player. With three or more it may be an empty seat.
        :param seed: repeats a deal, for tests and research; a small seed can be guessed.
            Without one, the operating system's secure generator shuffles.
        :param hole: cards to pin, by seat, in the order in which they will come: up cards and drawn
            cards too. The rest are shuffled. A pin gives way if the deck has no other card.
        :param board: board cards to pin, in the order in which they will come. Each street deals
            to every board in turn, and a second run follows the whole of the first.
        :param small_blind: False for a hand with none: the big blind is then left of the button.
        :param straddle: overrides the blinds' setting for this hand.
        :param live_posts: chips by seat, at most a big blind each, that count toward a call.
        :param dead_posts: chips by seat that go straight to the main pot.
        :param runs: how many times, up to 3, to deal the rest of the board after an all-in. If it
            is given by seat, the least among the seats still in applies, and a missing seat has 1.
        :param bomb_pot: an ante that replaces all the forced bets. The first betting is skipped.
        :param mucks: seats that keep a beaten hand unseen, as all do under ``muck_beaten``.
        :param order: the whole deck, top card first, to deal in :ref:`the order of dealing`.
        :param live: whether to wait for each card, until :meth:`~Hand.supply` gives it. Neither
            this nor ``order`` goes with a seed or pinned cards.
        """
        lineup = arrange(
            self,
            stacks,
            button=button,
            small_blind=instance("small_blind", small_blind, bool),
            straddle=self.blinds.straddle if straddle is None else read_straddle(straddle),
            live_posts=live_posts,
            dead_posts=dead_posts,
            runs=runs,
            bomb_pot=bomb_pot,
            mucks=mucks,
        )
        if order is not None or live is not False:
            dealer = new_dealer(self, lineup)
            if stock := read_stock(self.deck, order, live, seed=seed, hole=hole, board=board):
                dealer.stack(stock)
            return Hand(HandEngine.begin(self, lineup, [()] * len(dealer.dealt), dealer=dealer))
        layout, stream = layout_of(self), Stream(seed)
        holes: list[Cards] = [()] * len(lineup.stacks)
        if hole is not None:
            holes = pin_holes(hole, pile_sizes(layout, lineup))
        pinned = () if board is None else pin("the board", board, board_pile_size(layout, lineup))
        if layout.is_plain:
            piles = shuffle(self.deck, layout, lineup, stream, holes, [pinned], [len(pinned)])
        else:
            piles = [*holes, pinned]
            if any(piles):
                distinct_cards(self.deck, piles)
        return Hand(HandEngine.begin(self, lineup, piles, None, stream))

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
