"""A tournament's levels, breaks and days. Time passes only when the caller says so."""

from __future__ import annotations

from pokerrules.checks import whole
from pokerrules.errors import RulesError
from pokerrules.tables.tournament.events import (
    BreakStarted,
    DayEnded,
    DayStarted,
    LevelStarted,
    Log,
)
from pokerrules.tables.tournament.levels import MINUTE, Level, microseconds
from pokerrules.tables.tournament.wire import ClockWire
from pokerrules.tables.wire import MAX_TOTAL, write_total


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
