"""Saving and restoring a poker hand, and the JSON shape of its views."""

from __future__ import annotations

from itertools import chain
from typing import Annotated, TypeAlias

import msgspec
from msgspec.structs import asdict, replace

from pokerrules.cards.cards import Card
from pokerrules.cards.decks import check_in_deck
from pokerrules.cards.shuffle import distinct_cards
from pokerrules.errors import RulesError
from pokerrules.play.actions import Action
from pokerrules.play.card_sources import Pile, Wanted, known_cards
from pokerrules.play.events import Acted, BoardDealt, Discarded, HoleDealt, Shown, Voided
from pokerrules.play.migrations import VERSION
from pokerrules.play.wire import Document, Wire
from pokerrules.poker.dealer import SEED_BITS
from pokerrules.poker.engine import HandEngine, new_dealer
from pokerrules.poker.events import (
    HandEnded,
    HandStarted,
    Mucked,
    Posted,
    Raked,
    Returned,
    StreetStarted,
    TurnedUp,
    UpDealt,
    Won,
)
from pokerrules.poker.game import PokerGame, layout_of
from pokerrules.poker.lineup import UNKNOWN_STACK, Lineup, Post, board_pile_size, pile_sizes
from pokerrules.poker.pots import Pot, RecordedShowdown
from pokerrules.poker.wire import PokerGameWire, write_game

HandEvent: TypeAlias = (
    (HandStarted | Posted | HoleDealt | Acted | Returned | BoardDealt)
    | (Shown | Mucked | Raked | Won | HandEnded | TurnedUp)
    | (StreetStarted | UpDealt | Discarded | Voided)
)
# Null is a card that a history does not name.
SavedPile: TypeAlias = tuple[Card | None, ...]


class LineupWire(Wire, frozen=True):
    # A history's unknown stack is saved as 10**30, which JavaScript writes back as the float 1e+30.
    stacks: tuple[int | Annotated[float, msgspec.Meta(ge=1e30, le=1e30)] | None, ...]
    button: int
    small_blind_seat: int | None
    big_blind_seat: int | None
    posts: tuple[Post, ...]
    runs: tuple[int, ...] = ()
    bomb_pot: int = 0
    mucks: tuple[int, ...] = ()
    antes_in_pot: bool = False

    def build(self) -> Lineup:
        stacks = tuple(UNKNOWN_STACK if isinstance(each, float) else each for each in self.stacks)
        return replace(Lineup(**asdict(self)), stacks=stacks)


LineupWire.__name__ = "Lineup"  # its name in the published schemas


class Stock(Wire, frozen=True):
    """The cards that a stud game, a draw game or a given deck has yet to deal."""

    cards: tuple[Card, ...]
    seed: Annotated[str, msgspec.Meta(pattern=f"^[0-9a-f]{{{SEED_BITS // 4}}}$")]


class HandWire(Document, frozen=True, tag="hand"):
    """How a hand began and what was done since. Loading plays it again."""

    game: PokerGameWire
    lineup: LineupWire
    holes: tuple[SavedPile, ...]
    board: SavedPile
    recorded: RecordedShowdown | None
    actions: tuple[Action, ...]
    stacks: tuple[int | None, ...]
    stock: Stock | None = None
    live: bool = False
    void_reason: str | None = None


class HandViewWire(Document, frozen=True, tag="hand-view"):
    game: str
    seat: int | None
    seats: tuple[int, ...]
    hole: tuple[Card, ...]
    board: tuple[Card, ...]
    street: str
    button: int
    small_blind_seat: int | None
    big_blind_seat: int | None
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
    up_cards: tuple[tuple[Card, ...], ...] = ()
    boards: tuple[tuple[Card, ...], ...] = ()
    discards: tuple[int, ...] = ()
    wants: Wanted | None = None


def write_hand(engine: HandEngine) -> HandWire:
    public, secrets, dealer = engine.public, engine.secrets, engine.secrets.dealer
    *holes, board = secrets.source.piles
    stock = None
    if dealer is not None and dealer.stock is not None:
        stock = Stock(dealer.stock, f"{dealer.seed:0{SEED_BITS // 4}x}")
    return HandWire(
        version=VERSION,
        game=write_game(public.game),
        lineup=LineupWire(**asdict(public.lineup)),
        holes=tuple(holes),
        board=board,
        recorded=secrets.recorded,
        actions=tuple(secrets.moves),
        stacks=public.stacks(),
        stock=stock,
        live=dealer is not None and stock is None and not public.is_history,
        void_reason=public.void_reason,
    )


def read_hand(data: HandWire, game: PokerGame) -> HandEngine:
    """The saved hand, whose game the caller has already read. Only a history may lack anything."""
    lineup = data.lineup.build()
    lineup.check(game)
    if data.live and (data.stock is not None or data.recorded is not None):
        raise RulesError("a live hand has no stock, and is not a history")
    dealer = new_dealer(game, lineup) if data.live or data.stock is not None else None
    piles = _read_piles(data, game, lineup)
    if data.recorded is None:
        if lineup.has_unknown_stack() or not _is_complete(data, game, lineup, piles):
            raise RulesError("some of its cards or stacks are missing")
        lineup.check_dealt(game)
    engine = HandEngine.begin(game, lineup, piles, data.recorded, dealer=dealer)
    engine.replay(data.actions)
    if data.stock is not None:
        _restore_stock(engine, data.stock)
    if data.live and engine.dealer().cards_pinned(piles):
        raise RulesError("it is live, and holds cards that it has not dealt")
    if data.void_reason is not None:
        engine.void(data.void_reason)
    if engine.public.stacks() != data.stacks:
        raise RulesError("its stacks do not follow from its starting stacks and actions")
    return engine


def _read_piles(data: HandWire, game: PokerGame, lineup: Lineup) -> list[Pile]:
    layout, saved = layout_of(game), [*data.holes, data.board]
    if layout.has_draw:  # a card may come again after a shuffle, so the dealer checks for repeats
        check_in_deck(game.deck, known_cards(chain(*saved)))
    else:
        distinct_cards(game.deck, map(known_cards, saved))
    sizes = [*pile_sizes(layout, lineup), board_pile_size(layout, lineup)]
    if len(saved) != len(sizes):
        raise RulesError("its cards do not match its seats")
    if any(len(cards) > size for cards, size in zip(saved, sizes, strict=True)):
        raise RulesError("a seat or the board has too many cards")
    return saved


def _is_complete(data: HandWire, game: PokerGame, lineup: Lineup, piles: list[Pile]) -> bool:
    """Whether the hand has every card that it could come to need, or a way to get it."""
    layout = layout_of(game)
    if any(None in pile for pile in piles):
        return False
    if data.live or data.stock is not None:
        return True
    if not layout.is_plain:
        return False
    sizes = pile_sizes(layout, lineup)
    board = min(board_pile_size(layout, lineup), len(game.deck) - sum(sizes))
    return list(map(len, piles)) == [*sizes, board]


def _restore_stock(engine: HandEngine, stock: Stock) -> None:
    dealer, piles = engine.dealer(), engine.secrets.source.piles
    to_come = (*stock.cards, *known_cards(dealer.cards_pinned(piles)))
    distinct_cards(dealer.deck, [to_come, tuple(dealer.cards_out(piles))])
    if len(to_come) < dealer.left or engine.public.waiting_for is not None:
        raise RulesError("some of its cards are missing")
    dealer.stock, dealer.seed = stock.cards, int(stock.seed, 16)
    dealer.has_pins = bool(dealer.cards_pinned(piles))
