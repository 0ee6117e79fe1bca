"""The JSON shapes of a house round and of its views."""

from __future__ import annotations

from decimal import Decimal
from typing import TYPE_CHECKING, TypeAlias

from pokerrules.cards.cards import Card
from pokerrules.cards.shuffle import Stream, distinct_cards
from pokerrules.errors import RulesError
from pokerrules.house.dealing import shuffle
from pokerrules.house.engine import RoundEngine, take_stakes
from pokerrules.house.events import (
    DealerDealt,
    DealerShown,
    DrawsShown,
    ExtraDealt,
    Settled,
    Staked,
)
from pokerrules.house.public import PublicRound
from pokerrules.house.wire import HouseGameWire, write_game
from pokerrules.play.actions import Action
from pokerrules.play.card_sources import Wanted, known_cards
from pokerrules.play.events import Acted, BoardDealt, Discarded, HoleDealt, Shown
from pokerrules.play.migrations import VERSION
from pokerrules.play.wire import Document

if TYPE_CHECKING:
    from pokerrules.house.game import HouseGame

RoundEvent: TypeAlias = (
    Staked
    | HoleDealt
    | DealerDealt
    | BoardDealt
    | Acted
    | DealerShown
    | Shown
    | Settled
    | Discarded
    | DrawsShown
    | ExtraDealt
)


class RoundWire(Document, frozen=True, tag="round"):
    """How a round began and what was done since. Loading plays it again."""

    game: HouseGameWire
    stakes: tuple[dict[str, str] | None, ...]
    bankrolls: tuple[str | None, ...]
    holes: tuple[tuple[Card, ...], ...]
    dealer: tuple[Card, ...]
    board: tuple[Card, ...]
    actions: tuple[Action, ...]
    payoffs: tuple[str, ...] | None
    meters: dict[str, str] = {}  # noqa: RUF012 (msgspec copies it)
    extra: tuple[Card, ...] = ()
    stock: tuple[Card, ...] = ()
    live: bool = False


class RoundViewWire(Document, frozen=True, tag="round-view"):
    game: str
    seat: int | None
    seats: tuple[int, ...]
    hole: tuple[Card, ...]
    board: tuple[Card, ...]
    dealer: tuple[Card, ...]
    street: str
    stakes: tuple[dict[str, Decimal], ...]
    to_act: int | None
    legal_actions: tuple[Action, ...]
    payoffs: tuple[Decimal, ...] | None
    events: tuple[RoundEvent, ...]
    meters: dict[str, Decimal] = {}  # noqa: RUF012
    extra: tuple[Card, ...] = ()
    wants: Wanted | None = None


def write_round(engine: RoundEngine) -> RoundWire:
    public = engine.public
    *holes, extra, dealer, board = map(known_cards, engine.secrets.source.piles)
    return RoundWire(
        version=VERSION,
        game=write_game(public.game),
        stakes=tuple(
            {name: f"{public.money(stake):f}" for name, stake in staked.items()} or None
            for staked in public.stakes
        ),
        bankrolls=tuple(
            None if spare is None else f"{public.money(spare + sum(staked.values())):f}"
            for spare, staked in zip(public.spare, public.stakes, strict=True)
        ),
        holes=tuple(holes),
        dealer=dealer,
        board=board,
        actions=tuple(engine.secrets.moves),
        payoffs=_payoffs_text(public),
        meters={name: f"{public.money(meter):f}" for name, meter in public.meters.items()},
        extra=extra,
        stock=engine.secrets.stock or (),
        live=engine.secrets.stock == (),
    )


def read_round(data: RoundWire, game: HouseGame) -> RoundEngine:
    """The saved round, whose game the caller has already read."""
    public = take_stakes(game, data.stakes, data.bankrolls, data.meters)
    piles = [*data.holes, data.extra, data.dealer, data.board]
    filled = shuffle(public, Stream(), data.holes, data.dealer, data.board, data.extra)
    if data.live and data.stock:
        raise RulesError("a live round has no stock")
    if data.stock:
        is_whole = len(distinct_cards(game.deck, [*piles, data.stock])) == len(game.deck)
    else:
        is_whole = data.live or piles == filled
    if not is_whole or len(piles) != len(filled):
        raise RulesError("some of its cards are missing")
    engine = RoundEngine.begin(public, piles, data.stock if data.live or data.stock else None)
    engine.replay(data.actions)
    if _payoffs_text(public) != data.payoffs:
        raise RulesError("its payoffs do not follow from its cards and actions")
    return engine


def _payoffs_text(public: PublicRound) -> tuple[str, ...] | None:
    return None if public.payoffs is None else tuple(f"{net:f}" for net in public.payoffs)
