"""The JSON shapes of tables and tournaments.

Chips are integers. So is a house table's money, counted in its game's unit.
"""

from __future__ import annotations

import re
from typing import Annotated, TypeAlias

from msgspec import Meta

from pokerrules.core.cards import Card
from pokerrules.core.errors import RulesError
from pokerrules.core.shuffle import Stream
from pokerrules.core.wire import Document, Wire
from pokerrules.house.wire import HouseGameWire, RoundWire
from pokerrules.poker.wire import BettingWire, BlindsWire, HandWire, PokerGameWire
from pokerrules.tables import events
from pokerrules.tables.button import ButtonRule

Count: TypeAlias = Annotated[int, Meta(ge=0)]
TournamentEvent: TypeAlias = (
    events.LevelStarted
    | events.BreakStarted
    | events.DayEnded
    | events.DayStarted
    | events.Moved
    | events.TableBroken
    | events.HandForHandStarted
    | events.HandForHandEnded
    | events.RebuyOffered
    | events.Rebought
    | events.Eliminated
    | events.TournamentEnded
)

MAX_TOTAL = 10**60  # for running totals: beyond any real one, and short enough to print
_SEED = re.compile(r"-?[0-9]{1,200}")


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


class SeatWire(Wire, frozen=True):
    """A player. During their hand or round, ``chips`` is what they began it with."""

    player: str
    chips: Count


class OpenSeatWire(SeatWire, frozen=True):
    """``taken`` is what a player who left in mid-hand has had so far; null for one who stays."""

    taken: Count | None


class CashSeatWire(OpenSeatWire, frozen=True):
    sitting_out: bool
    missed_blinds: bool
    will_post: bool


class HouseSeatWire(OpenSeatWire, frozen=True):
    stakes: dict[str, Count]


class TournamentSeatWire(SeatWire, frozen=True):
    sitting_out: bool


class OfferWire(Wire, frozen=True):
    """An open offer of a re-buy, and the time on the clock at which it lapses."""

    player: str
    until: Count


class LedgerWire(Wire, frozen=True):
    """All that came in has gone out, gone to the house, is owed, or is still on the table."""

    paid_in: Count
    paid_out: Count
    house: int
    owed: dict[str, Count]


class DealsWire(Wire, frozen=True):
    """How many deals there have been, who sat where in the latest, and the source of the next."""

    count: Count
    players: tuple[str | None, ...]
    stream: StreamWire | None


class HandsWire(Wire, frozen=True):
    """A poker table's latest hand. ``small`` is the small blind's place, even if it was dead."""

    draw: tuple[Card | None, ...] | None
    button: Count | None
    small: Count | None
    hand: HandWire | None


class TableWire(Document, frozen=True, tag="table"):
    game: PokerGameWire
    button_rule: ButtonRule
    min_buy_in: int
    max_buy_in: int | None
    seats: tuple[CashSeatWire | None, ...]
    ledger: LedgerWire
    deals: DealsWire
    latest: HandsWire


class HouseTableWire(Document, frozen=True, tag="house-table"):
    game: HouseGameWire
    chips: tuple[str, ...]
    seats: tuple[HouseSeatWire | None, ...]
    ledger: LedgerWire
    deals: DealsWire
    round: RoundWire | None


class LevelWire(Wire, frozen=True):
    blinds: BlindsWire
    betting: BettingWire | None
    minutes: int | float
    break_minutes: int | float
    ends_day: bool


class RebuysWire(Wire, frozen=True):
    through_level: int
    limit: int | None
    seconds: int | float


class TermsWire(Wire, frozen=True):
    """What a tournament was made with."""

    game: PokerGameWire
    players: tuple[str, ...]
    stack: int
    levels: tuple[LevelWire, ...]
    buy_in: str
    fee: str
    unit: str
    payouts: tuple[str, ...] | None
    rebuys: RebuysWire | None
    seats: int
    button_rule: ButtonRule


class ClockWire(Wire, frozen=True):
    """Times are in microseconds: all that the caller has advanced, and this level's part of it."""

    now: Count
    level: Count
    elapsed: Count
    day: Count
    day_over: bool


class TournamentTableWire(Wire, frozen=True):
    """``level`` is that of its latest hand; ``played`` marks its turn taken in hand-for-hand."""

    number: Count
    level: Count
    played: bool
    seats: tuple[TournamentSeatWire | None, ...]
    deals: DealsWire
    latest: HandsWire


class TournamentWire(Document, frozen=True, tag="tournament"):
    """Places and re-buys are read from the events, and must agree with the chips and the pool."""

    terms: TermsWire
    prize_pool: str
    clock: ClockWire
    stream: StreamWire | None
    tables: tuple[TournamentTableWire, ...]
    rebuy_offers: tuple[OfferWire, ...]
    events: tuple[TournamentEvent, ...]
