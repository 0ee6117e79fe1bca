"""The JSON shapes that all kinds of table share. Each kind has its own in its folder.

Chips are integers. So is a house table's money, which is counted in its game's unit.
"""

from __future__ import annotations

import re
from typing import Annotated, TypeAlias

from msgspec import Meta

from pokerrules.cards.cards import Card
from pokerrules.cards.shuffle import Stream
from pokerrules.errors import RulesError
from pokerrules.play.wire import Wire
from pokerrules.poker import PokerGame
from pokerrules.poker.betting import Parts
from pokerrules.poker.snapshots import HandWire
from pokerrules.poker.wire import PokerGameWire, read_game, write_game
from pokerrules.tables.events import TableEvent
from pokerrules.tables.rotation import Rotation

Count: TypeAlias = Annotated[int, Meta(ge=0)]
# Numbers that can grow past what JavaScript reads exactly, and are then written as text.
Total: TypeAlias = Count | Annotated[str, Meta(pattern="^[0-9]{1,80}$")]
SignedTotal: TypeAlias = int | Annotated[str, Meta(pattern="^-?[0-9]{1,80}$")]

MAX_TOTAL = 10**60  # larger than any real running total, and still short enough to print
_SEED = re.compile(r"-?[0-9]{1,200}")
_LARGEST_EXACT = 2**53 - 1  # in JavaScript


def write_total(number: int) -> int | str:
    """The number, or its text if JavaScript would round it. ``int`` reads either back."""
    return number if abs(number) <= _LARGEST_EXACT else str(number)


class StreamWire(Wire, frozen=True):
    """A seed and how far it has been used. The seed is text, which no JSON reader rounds."""

    seed: str
    draws: Annotated[int, Meta(ge=0, le=2**62)]

    @classmethod
    def of(cls, stream: Stream) -> StreamWire | None:
        return None if stream.seed is None else cls(str(stream.seed), stream.draws)


def read_stream(data: StreamWire | None) -> Stream:
    if data is None:
        return Stream()
    if not _SEED.fullmatch(data.seed):
        raise RulesError("its seed is not a whole number")
    return Stream(int(data.seed), data.draws)


class RotationWire(Wire, frozen=True, tag_field="kind", tag="rotation"):
    games: tuple[PokerGameWire, ...]
    hands: int


GamesWire: TypeAlias = PokerGameWire | RotationWire


def write_games(game: PokerGame | Rotation) -> GamesWire:
    if isinstance(game, PokerGame):
        return write_game(game)
    return RotationWire(tuple(map(write_game, game.games)), game.hands)


def read_games(data: GamesWire, parts: Parts) -> PokerGame | Rotation:
    if isinstance(data, PokerGameWire):
        return read_game(PokerGame, data, parts)
    return Rotation((read_game(PokerGame, each, parts) for each in data.games), hands=data.hands)


class SeatWire(Wire, frozen=True):
    """A player. During their hand or round, ``chips`` is what they began it with."""

    player: str
    chips: Count


class LedgerWire(Wire, frozen=True):
    """``paid_in`` is the sum of ``paid_out``, ``house``, ``owed`` and the chips on the table.

    ``payments`` has the id, the player and the amount of each recent payment, oldest first.
    """

    paid_in: Total
    paid_out: Total
    house: SignedTotal
    owed: dict[str, Total]
    payments: tuple[tuple[str, str, Total], ...]


class DealsWire(Wire, frozen=True):
    """How many deals there have been, who sat where in the latest, and the seed for the next.

    ``events`` are the table's latest, if it saves any.
    """

    count: Count
    players: tuple[str | None, ...]
    stream: StreamWire | None
    events: tuple[TableEvent, ...] = ()


class HandsWire(Wire, frozen=True):
    """A poker table's latest hand, and its button.

    ``draw`` holds the cards that chose the first button. ``small`` is the small blind's seat, even
    if that seat was empty. ``shown`` lists the seats that showed their cards by choice.

    Stud and bomb pots do not move the blinds. After one, ``button``, ``small``, ``big`` and
    ``seats`` are those of the last hand that had blinds, if there has been one.
    """

    draw: tuple[Card | None, ...] | None
    button: Count | None
    small: Count | None
    hand: HandWire | None
    shown: tuple[Count, ...] = ()
    big: Count | None = None
    seats: tuple[Count, ...] = ()
