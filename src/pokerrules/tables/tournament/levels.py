"""A tournament's schedule: its levels, re-buys and add-on, and the clock that runs through them."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Real

from pokerrules.checks import already_accepted, decimal, instance, whole, wrong_type
from pokerrules.errors import LimitError, RulesError, quoted
from pokerrules.parts import Converted, Part, checked, or_none, part
from pokerrules.play.money import Money
from pokerrules.play.wire import Wire
from pokerrules.poker import BettingStructure, Blinds, FixedLimit, PokerGame, SpreadLimit
from pokerrules.poker.betting import read_structure
from pokerrules.poker.game import check_stakes
from pokerrules.tables.rotation import Rotation, blinds_like, forced_bets_at, scaled_limits
from pokerrules.tables.seating import MAX_TOTAL, Count, Total, write_total
from pokerrules.tables.tournament.events import (
    BreakStarted,
    DayEnded,
    DayStarted,
    LevelStarted,
    Log,
)

SECOND = 10**6  # the clock counts whole microseconds, so that it adds up exactly
MINUTE = 60 * SECOND
_LONGEST = 10**12
_LEVELS_KEPT = 4


def microseconds(time: float, scale: int = SECOND) -> int:
    return round(time * scale)


def duration(what: str, value: object) -> float:
    """A length of time, which unlike money may be a float. An int stays an int."""
    if isinstance(value, bool) or not isinstance(value, Real | Decimal):
        raise wrong_type(what, "an int or a float", value)
    if isinstance(value, Integral):
        return whole(what, value, 0, _LONGEST)
    number = _as_float(value)
    if not number >= 0:
        raise RulesError(f"{what} must be at least 0, not {quoted(number)}")
    if number > _LONGEST:
        raise LimitError(f"{what} must be at most {_LONGEST:,}, not {quoted(number)}")
    return number


def _as_float(value: Real | Decimal) -> float:
    """The nearest float. It may be NaN or infinite, which the caller then refuses."""
    if isinstance(value, Decimal) and value.is_nan():
        return math.nan  # float() refuses a signalling one
    try:
        return float(value)
    except OverflowError:
        return -math.inf if value < 0 else math.inf


@part
class Level(Part):
    """One level of blinds. The last level never ends, so no break or new day follows it.

    :param blinds: the forced bets. A fixed or spread limit grows in proportion to them. Given a
        small and a big blind, stud and Short Deck scale their own forced bets to the big one.
    :param minutes: how long the level lasts.
    :param betting: a betting structure in place of the game's. A single game keeps it at later
        levels, where its limits grow in turn. In a :class:`Rotation` it holds for this level only.
    :param break_minutes: a break after this level.
    :param ends_day: whether play stops after this level, until :meth:`Tournament.resume`.
    """

    blinds: Blinds = checked(instance, Blinds, kw_only=False)
    minutes: float = checked(duration)
    betting: BettingStructure | None = checked(
        or_none(lambda _, betting: read_structure(betting)), default=None
    )
    break_minutes: float = checked(duration, default=0)
    ends_day: bool = checked(instance, bool, default=False)

    def __attrs_post_init__(self) -> None:
        if not microseconds(self.minutes, MINUTE):
            raise RulesError("a level must last more than 0 minutes")
        if self.break_minutes and self.ends_day:
            raise RulesError("a level is followed by a break or by the end of the day, not both")


@part
class Rebuys(Part):
    """Lets a player who loses their last chip pay the buy-in again, for a new starting stack.

    :param through_level: the last level, counted from 1, in which a player who busts may re-buy.
    :param limit: how many times one player may re-buy; None for any number.
    :param seconds: how long the player has to decide, on the tournament's clock.
    """

    through_level: int = checked(whole, 1, kw_only=False)
    limit: int | None = checked(or_none(whole), 1, what="the limit of re-buys", default=None)
    seconds: float = checked(duration, default=60)

    def __attrs_post_init__(self) -> None:
        if not microseconds(self.seconds):
            raise RulesError("a player needs more than 0 seconds to decide on a re-buy")


@part
class AddOn(Part):
    """Lets each player buy more chips once, during one break, whatever their stack.

    :param after_level: the level, counted from 1, that the break or the end of the day follows.
    :param chips: how many chips it buys.
    :param price: what it costs, the fee included. None of it goes to a bounty.
    :param fee: the house's part of the price.
    """

    after_level: int = checked(whole, 1, kw_only=False)
    chips: int = checked(whole, 1, what="the add-on's chips")
    price: Converted[Money, Decimal] = checked(decimal, what="the add-on's price")
    fee: Converted[Money, Decimal] = checked(decimal, what="the add-on's fee", default=0)

    def __attrs_post_init__(self) -> None:
        if self.fee > self.price:
            raise RulesError("the add-on's fee comes out of its price, so it cannot be larger")


class GamesByLevel:
    """The games at each level's stakes.

    A rotation's are made only when their level comes, since there may be 100 games at each of 1,000
    levels. Even so, a level that does not suit them is refused at once.
    """

    def __init__(self, game: PokerGame | Rotation, levels: Sequence[Level]) -> None:
        self._game, self._levels = game, levels
        self._made: dict[int, Rotation] = {}
        if isinstance(game, Rotation):
            self._check_rotation(game)
        else:
            self._make_every_level(game)

    def at(self, number: int) -> Rotation:
        """The games of one level, counted from 1."""
        if number not in self._made:
            assert isinstance(self._game, Rotation)
            if len(self._made) == _LEVELS_KEPT:
                self._made.clear()
            level = self._levels[number - 1]
            with already_accepted():
                self._made[number] = self._game.with_stakes(level.blinds, betting=level.betting)
        return self._made[number]

    def _make_every_level(self, game: PokerGame) -> None:
        # Limits are scaled from where they were last stated, so that rounding does not build up.
        stated, at_blind = game.betting, game.blinds.big
        match stated:
            case FixedLimit(small=least) | SpreadLimit(minimum=least) if least > at_blind:
                # Such limits were not written for the game's own blinds, but for the first level's.
                at_blind = self._levels[0].blinds.big
        for number, level in enumerate(self._levels, 1):
            if level.betting is not None:
                stated, at_blind = level.betting, level.blinds.big
            with _blaming_level(number):
                played = game.replace(
                    blinds=forced_bets_at(game, level.blinds),
                    betting=scaled_limits(stated, Fraction(level.blinds.big, at_blind)),
                )
                check_stakes(played)
            self._made[number] = Rotation([played])

    def _check_rotation(self, rotation: Rotation) -> None:
        stakes = Rotation({(game.blinds, game.betting): game for game in rotation.games}.values())
        # Stakes that only grow can fail only by being out of proportion from the start, or by being
        # too large. So of the levels that scale them up, the first and the highest will do.
        highest: dict[Blinds, tuple[int, Level]] = {}
        for number, level in enumerate(self._levels, 1):
            with _blaming_level(number):
                own = blinds_like(stakes, level.blinds)
            only_grows = level.betting is None and level.blinds.big >= own.big
            if not only_grows or own not in highest:
                _check_level(stakes, number, level)
            if only_grows and (own not in highest or level.blinds.big > highest[own][1].blinds.big):
                highest[own] = number, level
        for number, level in highest.values():
            _check_level(stakes, number, level)


def _check_level(rotation: Rotation, number: int, level: Level) -> None:
    with _blaming_level(number):
        for game in rotation.with_stakes(level.blinds, betting=level.betting).games:
            check_stakes(game)


@contextmanager
def _blaming_level(number: int) -> Iterator[None]:
    try:
        yield
    except RulesError as error:
        raise RulesError(f"level {number} does not suit the game: {error}") from None


class Clock:
    """Counts microseconds, and logs the start of each level, break and day."""

    def __init__(self, levels: tuple[Level, ...], log: Log) -> None:
        self._levels = levels
        self._log = log
        self.now = 0  # runs overnight too, so that offers of re-buys still lapse
        self.number = 1
        self.elapsed = 0  # since this level began, counting the break after it
        self.day = 1
        self.day_over = False

    @property
    def level(self) -> Level:
        return self._levels[self.number - 1]

    @property
    def is_last(self) -> bool:
        return self.number == len(self._levels)

    @property
    def level_over(self) -> bool:
        return not self.is_last and self.elapsed >= microseconds(self.level.minutes, MINUTE)

    @property
    def left(self) -> int | None:
        """The time until the level or the break ends; None in the last level."""
        if self.is_last:
            return None
        left = microseconds(self.level.minutes, MINUTE) - self.elapsed
        return left if left > 0 else left + microseconds(self.level.break_minutes, MINUTE)

    def advance(self, time: int) -> None:
        self.now += time
        while not self.day_over and (left := self.left) is not None:
            if time < left:
                self.elapsed += time
                return
            time -= left
            self.elapsed += left
            if self.level.ends_day:
                self.end_day()
            elif self.left:
                self._log.add(BreakStarted, float(self.level.break_minutes))
            else:
                self._next_level()

    def end_day(self) -> None:
        if self.day_over:
            raise RulesError(f"day {self.day} has already ended")
        self.day_over = True
        self._log.add(DayEnded, self.day)

    def resume(self) -> None:
        if not self.day_over:
            raise RulesError(f"day {self.day} has not ended, so there is nothing to resume")
        self.day_over = False
        self.day += 1
        self._log.add(DayStarted, self.day)
        if self.level_over:  # the night takes the place of a break
            self._next_level()

    def _next_level(self) -> None:
        self.number += 1
        self.elapsed = 0
        self._log.add(LevelStarted, self.number)

    def to_wire(self) -> ClockWire:
        now, elapsed = write_total(self.now), write_total(self.elapsed)
        return ClockWire(now, self.number, elapsed, self.day, self.day_over)

    def restore(self, data: ClockWire) -> None:
        self.number = whole("the level", data.level, 1, len(self._levels))
        self.day = whole("the day", data.day, 1)
        self.now = whole("the time", int(data.now), 0, MAX_TOTAL)
        self.elapsed, self.day_over = int(data.elapsed), data.day_over
        least = 0 if self.day_over and self.level.ends_day else 1
        if self.elapsed > self.now or (self.left is not None and self.left < least):
            raise RulesError("its clock has run past the end of its level")
        kinds = [type(event) for event in self._log]
        told = kinds.count(LevelStarted), kinds.count(DayStarted) + 1, kinds.count(DayEnded)
        if told != (self.number, self.day, self.day - 1 + self.day_over):
            raise RulesError("its clock and its events differ on the level or the day")


class ClockWire(Wire, frozen=True):
    """Microseconds since the tournament began (``now``) and since the level did (``elapsed``)."""

    now: Total
    level: Count
    elapsed: Total
    day: Count
    day_over: bool
