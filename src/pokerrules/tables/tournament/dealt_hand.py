"""A hand that a tournament keeps so that its players can still view it."""

from __future__ import annotations

from functools import cached_property
from typing import NamedTuple

from pokerrules.core.actions import Action, RaiseTo
from pokerrules.core.cards import Card
from pokerrules.core.state import engine_of
from pokerrules.core.wire import encode
from pokerrules.poker import Hand, PokerGame
from pokerrules.poker.dealer import Dealer
from pokerrules.poker.engine import HandEngine
from pokerrules.poker.lineup import Lineup
from pokerrules.poker.snapshots import HandWire, write_hand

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
