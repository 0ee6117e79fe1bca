"""The JSON shape of a tournament."""

from __future__ import annotations

from typing import Annotated, ClassVar, TypeAlias, final

from pokerrules.play.codecs import Amount, Codec, Maybe, PartWire, Spelled
from pokerrules.play.wire import Document, Wire
from pokerrules.poker.snapshots import HandWire
from pokerrules.poker.wire import BettingWire, BlindsWire
from pokerrules.tables.button import ButtonRule
from pokerrules.tables.tournament import events
from pokerrules.tables.tournament.levels import AddOn, Level, Rebuys
from pokerrules.tables.wire import (
    Count,
    DealsWire,
    GamesWire,
    HandsWire,
    SeatWire,
    SignedTotal,
    StreamWire,
    Total,
    write_total,
)

Duration: TypeAlias = Annotated[int | float, Codec()]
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
    | events.Entered
    | events.TableOpened
    | events.AddedOn
    | events.BountyWon
    | events.EndedByDeal
)


@final
class TournamentSeatWire(SeatWire, frozen=True):
    sitting_out: bool
    mucks: bool = False


class OfferWire(Wire, frozen=True):
    """An open offer of a re-buy, and the time on the clock at which it lapses."""

    player: str
    until: Total


class LevelWire(PartWire, frozen=True):
    part = Level

    blinds: BlindsWire
    betting: BettingWire | None
    minutes: Duration
    break_minutes: Duration
    ends_day: bool


class RebuysWire(PartWire, frozen=True):
    part = Rebuys

    through_level: int
    limit: Annotated[SignedTotal | None, Maybe(Spelled(write_total, int))]
    seconds: Duration


class AddOnWire(PartWire, frozen=True):
    part = AddOn

    after_level: int
    chips: int
    price: Amount
    fee: Amount


class TermsWire(Wire, frozen=True):
    """The arguments that a tournament was made with."""

    game: GamesWire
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
    prizes: tuple[str, ...] | None
    bounty: str
    late_entry: int | None
    add_on: AddOnWire | None
    saved_events: Count


class ClockWire(Wire, frozen=True):
    """Microseconds since the tournament began (``now``) and since the level did (``elapsed``)."""

    now: Total
    level: Count
    elapsed: Total
    day: Count
    day_over: bool


class TournamentTableWire(Wire, frozen=True):
    """``level`` is the latest hand's. ``played`` is set once it deals in a hand-for-hand turn."""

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


class TournamentWire(Document, frozen=True, tag="tournament"):
    """Places and re-buys are read from the events, and must agree with the chips and the pool.

    ``pool_unit`` repeats the unit of the terms, since no other figure need show damage to it.
    ``finishers`` lists the groups of tied players from last place up. ``held_places`` pairs each
    table that waits on a re-buy with the index there at which its busted players go.
    """

    terms: TermsWire
    prize_pool: str
    pool_unit: str
    clock: ClockWire
    stream: StreamWire | None
    tables: tuple[TournamentTableWire, ...]
    rebuy_offers: tuple[OfferWire, ...]
    events: tuple[TournamentEvent, ...]
    past_hands: tuple[PastHandWire, ...]
    finishers: tuple[tuple[str, ...], ...]
    held_places: tuple[tuple[Count, Count], ...]

    max_values: ClassVar[int] = 30_000_000
