"""A tournament's levels, breaks and days, on time that the caller hands in."""

from __future__ import annotations

from pokerrules.core.checks import whole
from pokerrules.core.errors import RulesError
from pokerrules.core.events import Event
from pokerrules.tables.events import BreakStarted, DayEnded, DayStarted, LevelStarted
from pokerrules.tables.levels import Level
from pokerrules.tables.wire import MAX_TOTAL, ClockWire, write_total


class Clock:
    """Times are in microseconds. It writes what happens into the tournament's log."""

    def __init__(self, levels: tuple[Level, ...], log: list[Event]) -> None:
        self._levels = levels
        self._log = log
        self.now = 0  # runs overnight too, so that offers of re-buys still lapse
        self.number = 1
        self.elapsed = 0  # in this level and the break after it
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
        return not self.is_last and self.elapsed >= self.level._length

    @property
    def left(self) -> int | None:
        """Until the level or the break ends."""
        if self.is_last:
            return None
        level = self.level
        return (level._length_with_break if self.level_over else level._length) - self.elapsed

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
                self._log.append(BreakStarted(len(self._log) + 1, float(self.level.break_minutes)))
            else:
                self._next_level()

    def end_day(self) -> None:
        if self.day_over:
            raise RulesError(f"day {self.day} has already ended")
        self.day_over = True
        self._log.append(DayEnded(len(self._log) + 1, self.day))

    def resume(self) -> None:
        if not self.day_over:
            raise RulesError(f"day {self.day} has not ended, so there is nothing to resume")
        self.day_over = False
        self.day += 1
        self._log.append(DayStarted(len(self._log) + 1, self.day))
        if self.level_over:  # the night stands for any break
            self._next_level()

    def _next_level(self) -> None:
        self.number += 1
        self.elapsed = 0
        self._log.append(LevelStarted(len(self._log) + 1, self.number))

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
