"""Reports the progress of several pieces of work as that of one."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import repeat

from pokerrules._native.threads import Progress

_STEPS = 1000  # in each phase


def phases(progress: Progress | None, count: int) -> Iterator[Progress | None]:
    """For each of so many phases in turn, what it should report its own progress to."""
    if progress is None or count == 1:
        return repeat(progress, count)

    def report(number: int, done: int, total: int) -> None:
        progress(number * _STEPS + done * _STEPS // total, count * _STEPS)

    return (partial(report, number) for number in range(count))


def never_back(progress: Progress | None) -> Progress | None:
    """For work that may start again: it reports nothing until it has caught up."""
    if progress is None:
        return None
    most = 0

    def report(done: int, total: int) -> None:
        nonlocal most
        if done > most:
            most = done
            progress(done, total)

    return report
