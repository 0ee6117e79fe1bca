"""What a seat knows, as a value that a solver can look up."""

from __future__ import annotations

from collections.abc import Hashable, Iterable

import msgspec
from msgspec.structs import replace

from pokerrules.core.events import Event


class Key(msgspec.Struct, frozen=True):
    start: Hashable
    seat: int | None
    events: tuple[Event, ...]

    def __hash__(self) -> int:
        # The start holds the game, which is slow to hash and the same in all of a solver's keys.
        return hash((self.seat, self.events))


def key_of(start: Hashable, seat: int | None, events: Iterable[Event]) -> Key:
    return Key(start, seat, tuple(map(_with_sorted_cards, events)))


def _with_sorted_cards(event: Event) -> Event:
    """The cards of one event come together, so their order tells a seat nothing."""
    if len(cards := getattr(event, "cards", ())) > 1:
        return replace(event, cards=tuple(sorted(cards)))
    if holes := getattr(event, "holes", ()):
        return replace(event, holes=tuple(tuple(sorted(hole)) for hole in holes))
    return event
