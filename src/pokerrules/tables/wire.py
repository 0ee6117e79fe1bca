"""The JSON shapes of tables and tournaments.

Chips are integers. So is a house table's money, counted in its game's unit.

A snapshot is written at version 1 unless it holds something that version 1 cannot. Each kind's
``needs_version_2`` lists those things.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Annotated, ClassVar, TypeAlias

from msgspec import Meta
from msgspec.structs import replace

from pokerrules.core.cards import Card
from pokerrules.core.errors import RulesError
from pokerrules.core.shuffle import Stream
from pokerrules.core.wire import Document, Wire, encode
from pokerrules.house.snapshots import RoundWire
from pokerrules.house.wire import HouseGameWire
from pokerrules.poker.snapshots import HandWire
from pokerrules.poker.wire import BettingWire, BlindsWire, PokerGameWire
from pokerrules.tables import events
from pokerrules.tables.button import ButtonRule

Count: TypeAlias = Annotated[int, Meta(ge=0)]
# Numbers that can grow past what JavaScript reads exactly, and are then written as text.
Total: TypeAlias = Count | Annotated[str, Meta(pattern="^[0-9]{1,80}$")]
SignedTotal: TypeAlias = int | Annotated[str, Meta(pattern="^-?[0-9]{1,80}$")]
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
_LARGEST_EXACT = 2**53 - 1  # in JavaScript


def write_total(number: int | str) -> int | str:
    """A number as every JSON reader keeps it. ``int`` reads it back."""
    return number if abs(int(number)) <= _LARGEST_EXACT else str(number)


def _any_text(*totals: int | str | None) -> bool:
    return any(isinstance(total, str) for total in totals)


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


class CashSeatWire(SeatWire, frozen=True, omit_defaults=True):
    """``taken`` is what a player who left in mid-hand has had so far; null for one who stays.

    A player with ``missed_blinds`` owes both blinds, unless ``missed_small_only`` is set.
    """

    taken: Count | None
    sitting_out: bool
    missed_blinds: bool
    will_post: bool
    missed_small_only: bool = False


class HouseSeatWire(Wire, frozen=True):
    """``chips`` and ``taken`` are as at a cash table, but are counted in the game's unit."""

    player: str
    chips: Total
    taken: Total | None
    stakes: dict[str, Total]

    def with_totals(self, convert: Callable[[int | str], int | str]) -> HouseSeatWire:
        taken = None if self.taken is None else convert(self.taken)
        stakes = {name: convert(units) for name, units in self.stakes.items()}
        return HouseSeatWire(self.player, convert(self.chips), taken, stakes)

    def has_text(self) -> bool:
        return _any_text(self.chips, self.taken, *self.stakes.values())


class TournamentSeatWire(SeatWire, frozen=True):
    sitting_out: bool


class OfferWire(Wire, frozen=True):
    """An open offer of a re-buy, and the time on the clock at which it lapses."""

    player: str
    until: Total


class LedgerWire(Wire, frozen=True):
    """All that came in has gone out, gone to the house, is owed, or is still on the table."""

    paid_in: Total
    paid_out: Total
    house: SignedTotal
    owed: dict[str, Total]

    def has_text(self) -> bool:
        return _any_text(self.paid_in, self.paid_out, self.house, *self.owed.values())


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

    def needs_version_2(self) -> bool:
        return self.ledger.has_text() or any(each and each.missed_small_only for each in self.seats)


class HouseTableWire(Document, frozen=True, omit_defaults=True, tag="house-table"):
    """``money_paid_in`` repeats the ledger's ``paid_in`` as money, to show a damaged unit.

    It is left out once there is a round, which holds a second copy of the game and its unit.
    """

    game: HouseGameWire
    chips: tuple[str, ...]
    seats: tuple[HouseSeatWire | None, ...]
    ledger: LedgerWire
    deals: DealsWire
    round: RoundWire | None
    money_paid_in: str | None = None

    def needs_version_2(self) -> bool:
        return (
            self.money_paid_in is not None
            or self.ledger.has_text()
            or any(each and each.has_text() for each in self.seats)
        )


class LevelWire(Wire, frozen=True):
    blinds: BlindsWire
    betting: BettingWire | None
    minutes: int | float
    break_minutes: int | float
    ends_day: bool


class RebuysWire(Wire, frozen=True):
    through_level: int
    limit: SignedTotal | None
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

    now: Total
    level: Count
    elapsed: Total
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


class PastHandWire(Wire, frozen=True):
    """A finished hand, who sat where in it, and the players whose last hand it is."""

    players: tuple[str | None, ...]
    last_for: tuple[str, ...]
    hand: HandWire


class TournamentWire(Document, frozen=True, omit_defaults=True, tag="tournament"):
    """Places and re-buys are read from the events, and must agree with the chips and the pool.

    In version 2, ``pool_in_units`` repeats the prize pool as a count, to show a damaged unit.
    """

    terms: TermsWire
    prize_pool: str
    clock: ClockWire
    stream: StreamWire | None
    tables: tuple[TournamentTableWire, ...]
    rebuy_offers: tuple[OfferWire, ...]
    events: tuple[TournamentEvent, ...]
    past_hands: tuple[PastHandWire, ...] = ()
    pool_in_units: Total | None = None

    max_values: ClassVar[int] = 30_000_000

    def needs_version_2(self) -> bool:
        limit = None if self.terms.rebuys is None else self.terms.rebuys.limit
        times = self.clock.now, self.clock.elapsed, *(offer.until for offer in self.rebuy_offers)
        return bool(self.past_hands) or _any_text(limit, *times)


def write_snapshot(data: TableWire | HouseTableWire | TournamentWire) -> str:
    """The JSON of a snapshot, at the lowest version that can hold it."""
    return encode(replace(data, version=2 if data.needs_version_2() else 1))
