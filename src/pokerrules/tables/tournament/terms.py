"""The terms of a tournament: its field, levels, buy-in and payouts."""

from __future__ import annotations

from collections.abc import Iterable, Sequence, Set
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise
from typing import Annotated, TypeAlias

from pokerrules.checks import MAX_CHIPS, instance, ordered, whole
from pokerrules.errors import LimitError, RulesError
from pokerrules.play.codecs import Amount, Codec, Maybe, PartWire, Spelled
from pokerrules.play.money import Money, positive, to_money, to_units
from pokerrules.play.wire import Wire
from pokerrules.poker import PokerGame
from pokerrules.poker.betting import Parts
from pokerrules.poker.wire import BettingWire, BlindsWire
from pokerrules.tables.event_log import read_saved_events
from pokerrules.tables.poker_table import (
    ButtonRule,
    GamesWire,
    read_button_rule,
    read_games,
    write_games,
)
from pokerrules.tables.rotation import Rotation, as_rotation
from pokerrules.tables.seating import Count, SignedTotal, read_names, read_seats, write_total
from pokerrules.tables.tournament.levels import AddOn, GamesByLevel, Level, Rebuys

MAX_PLAYERS = 100_000
MAX_LEVELS = 1000
_USUAL_SEATS = 9

PERCENT_SCALE = 10**18  # a percentage has at most 18 decimals, so this makes it a whole number
_LAST_DECIMAL = Decimal("1E-18")

Duration: TypeAlias = Annotated[int | float, Codec()]


class Terms:
    """A tournament's arguments, checked once. Money is a whole number of ``unit``."""

    def __init__(
        self,
        game: PokerGame | Rotation,
        players: Iterable[str],
        stack: int,
        levels: Iterable[Level],
        buy_in: Money,
        fee: Money,
        unit: Money,
        payouts: Iterable[Money] | None,
        rebuys: Rebuys | None,
        seats: int | None,
        button_rule: ButtonRule,
        *,
        prizes: Iterable[Money] | None,
        bounty: Money,
        late_entry: int | None,
        add_on: AddOn | None,
        saved_events: int | None,
    ) -> None:
        self.game, capacity = game, as_rotation(game).capacity
        if isinstance(players, Set):  # sorted, so that a seed always gives the same seating
            players = sorted(players, key=str)
        self.players = read_names(ordered("players", players, MAX_PLAYERS))
        self.stack = whole("stack", stack, 1)
        self.levels = tuple(
            instance("each level", level, Level) for level in ordered("levels", levels, MAX_LEVELS)
        )
        self.unit = positive("unit", unit)
        self.buy_in = to_units("buy_in", buy_in, self.unit)
        self.fee = to_units("fee", fee, self.unit)
        self.rebuys = None if rebuys is None else instance("rebuys", rebuys, Rebuys)
        usual = min(_USUAL_SEATS, capacity)
        self.seats = usual if seats is None else read_seats(seats, 2, capacity)
        self.button_rule = read_button_rule(button_rule)
        self.bounty = to_units("bounty", bounty, self.unit)
        self.late_entry = None if late_entry is None else whole("late_entry", late_entry, 1)
        self.add_on = None if add_on is None else instance("add_on", add_on, AddOn)
        price, cut = (0, 0) if add_on is None else (add_on.price, add_on.fee)
        self.add_on_price = to_units("the add-on's price", price, self.unit)
        self.add_on_fee = to_units("the add-on's fee", cut, self.unit)
        self.saved_events = read_saved_events(saved_events)
        self._check()
        self._check_schedule()
        self.payouts = None if payouts is None else _read_payouts(payouts)
        self.fixed = None if prizes is None else _read_fixed(prizes, self.unit)
        self._check_prizes()
        self.games = GamesByLevel(game, self.levels)

    def _check(self) -> None:
        if len(self.players) < 2:
            raise RulesError(f"a tournament needs at least two players, not {len(self.players)}")
        if not self.levels:
            raise RulesError("a tournament needs at least one level")
        if any(game.rake for game in as_rotation(self.game).games):
            raise RulesError("a tournament takes a fee and no rake; use game.replace(rake=None)")
        if self.fee > self.buy_in:
            raise RulesError("the fee comes out of the buy-in, so it cannot be larger")
        if self.fee + self.bounty > self.buy_in:
            raise RulesError("the fee and the bounty come out of the buy-in, and are more than it")
        if len(self.players) * self.stack > MAX_CHIPS:
            raise too_many_chips()

    def _check_schedule(self) -> None:
        last = len(self.levels)
        rebuys = None if self.rebuys is None else self.rebuys.through_level
        for what, level in ("re-buys", rebuys), ("late entries", self.late_entry):
            if level is not None and level > last:
                raise RulesError(f"{what} run through level {level}, and the last level is {last}")
        if self.add_on is not None:
            number = self.add_on.after_level
            before = self.levels[number - 1] if number < last else None
            if before is None or not (before.break_minutes or before.ends_day):
                raise RulesError(f"the add-on needs a break after level {number}, and none follows")

    def _check_prizes(self) -> None:
        """Refuse prizes that the field could never pay."""
        if self.payouts is not None and self.fixed is not None:
            raise RulesError("give payouts as percentages or prizes as amounts, not both")
        if self.late_entry is not None:
            return
        places, entrants = len(self.payouts or self.fixed or ()), len(self.players)
        if places > entrants:
            raise RulesError(f"{places} places are paid, and only {entrants} players entered")
        due, pool = sum(self.fixed or ()), entrants * (self.buy_in - self.fee - self.bounty)
        if due > pool and self.rebuys is None and self.add_on is None:
            raise RulesError(
                f"the prizes add up to {self._text(due)}, and the pool is only {self._text(pool)}"
            )

    def _text(self, units: int) -> str:
        return f"{to_money(units, self.unit):f}"

    def to_wire(self) -> TermsWire:
        rebuys, payouts = self.rebuys, self.payouts
        return TermsWire(
            game=write_games(self.game),
            players=self.players,
            stack=self.stack,
            levels=tuple(map(LevelWire.of, self.levels)),
            buy_in=self._text(self.buy_in),
            fee=self._text(self.fee),
            unit=f"{self.unit:f}",
            payouts=None if payouts is None else tuple(f"{percent:f}" for percent in payouts),
            rebuys=None if rebuys is None else RebuysWire.of(rebuys),
            seats=self.seats,
            button_rule=self.button_rule,
            prizes=None if self.fixed is None else tuple(map(self._text, self.fixed)),
            bounty=self._text(self.bounty),
            late_entry=self.late_entry,
            add_on=None if self.add_on is None else AddOnWire.of(self.add_on),
            saved_events=self.saved_events,
        )

    @classmethod
    def from_wire(cls, data: TermsWire, parts: Parts) -> Terms:
        return cls(
            read_games(data.game, parts),
            data.players,
            data.stack,
            (level.build(parts) for level in data.levels),
            data.buy_in,
            data.fee,
            data.unit,
            data.payouts,
            None if data.rebuys is None else data.rebuys.build(),
            data.seats,
            data.button_rule,
            prizes=data.prizes,
            bounty=data.bounty,
            late_entry=data.late_entry,
            add_on=None if data.add_on is None else data.add_on.build(),
            saved_events=data.saved_events,
        )


def too_many_chips() -> LimitError:
    return LimitError(f"a tournament may have at most {MAX_CHIPS:,} chips in all")


def _read_payouts(payouts: Iterable[Money]) -> tuple[Decimal, ...]:
    percents = tuple(
        positive("a payout", each) for each in ordered("payouts", payouts, MAX_PLAYERS)
    )
    if (total := sum(map(Fraction, percents))) != 100:
        percent = to_money(int(total * PERCENT_SCALE), _LAST_DECIMAL)
        exact = f"{percent:f}".rstrip("0").rstrip(".")
        raise RulesError(f"payouts are percentages that add up to 100, not {exact}")
    _check_order("payouts", percents)
    return percents


def _read_fixed(prizes: Iterable[Money], unit: Decimal) -> tuple[int, ...]:
    amounts = [positive("a prize", each) for each in ordered("prizes", prizes, MAX_PLAYERS)]
    if not amounts:
        raise RulesError("prizes must hold at least one amount")
    _check_order("prizes", amounts)
    return tuple(to_units("a prize", amount, unit) for amount in amounts)


def _check_order(what: str, amounts: Sequence[Decimal]) -> None:
    if any(higher < lower for higher, lower in pairwise(amounts)):
        raise RulesError(f"{what} go from first place down, and none may exceed the one before")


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
    saved_events: Count | None
