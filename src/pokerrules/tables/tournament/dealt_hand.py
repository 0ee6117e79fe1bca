"""A hand that a tournament keeps so that its players can still view it."""

from __future__ import annotations

from functools import cached_property
from typing import NamedTuple

from pokerrules.core.actions import Action
from pokerrules.core.source import Pile
from pokerrules.core.state import engine_of
from pokerrules.core.wire import encode
from pokerrules.poker import Hand, PokerGame
from pokerrules.poker.dealer import Dealer
from pokerrules.poker.engine import HandEngine
from pokerrules.poker.lineup import Lineup
from pokerrules.poker.snapshots import HandWire, write_hand


class _Packed(NamedTuple):
    game: PokerGame
    lineup: Lineup
    piles: tuple[Pile, ...]
    moves: tuple[Action, ...]
    dealer: Dealer | None


class DealtHand:
    """A hand, and who sat where in it."""

    def __init__(self, hand: Hand, players: tuple[str | None, ...]) -> None:
        self._kept: Hand | _Packed = hand
        self.players = players

    def pack(self) -> None:
        """Keep only what plays this finished hand again, since a large field keeps thousands."""
        engine: HandEngine = engine_of(self.hand)
        public, secrets = engine.public, engine.secrets
        moves = tuple(secrets.moves)
        self._kept = _Packed(
            public.game, public.lineup, secrets.source.piles, moves, secrets.dealer
        )

    @property
    def hand(self) -> Hand:
        kept = self._kept
        if not isinstance(kept, _Packed):
            return kept
        engine = HandEngine.begin(kept.game, kept.lineup, kept.piles)
        engine.replay(kept.moves)
        engine.secrets.dealer = kept.dealer
        return Hand(engine)

    @cached_property
    def saved(self) -> tuple[HandWire, str]:
        """A finished hand's wire struct and JSON. They are cached for every later snapshot."""
        data = write_hand(engine_of(self.hand))
        return data, encode(data)
