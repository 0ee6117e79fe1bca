"""The decisions that were made in a replayed hand."""

from __future__ import annotations

from collections.abc import Iterator

from pokerrules.play.actions import Action
from pokerrules.play.state import engine_of
from pokerrules.poker.engine import HandEngine
from pokerrules.poker.hand import Hand, HandView


def decisions(hand: Hand) -> Iterator[tuple[HandView, Action]]:
    """Plays the hand again from its cards, as loading a snapshot does, and pauses at each turn."""
    engine: HandEngine = engine_of(hand)
    secrets = engine.secrets
    again = Hand(
        HandEngine.begin(hand.game, engine.public.lineup, secrets.source.piles, secrets.recorded)
    )
    for action in secrets.moves:
        yield again.view(again.to_act), action
        again.act(action)
