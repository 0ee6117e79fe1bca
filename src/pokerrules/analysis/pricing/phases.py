"""Reports the progress of several pieces of work as that of one."""

from __future__ import annotations

from pokerrules._native.threads import Progress

_STEPS = 1000  # in each phase


def phase(progress: Progress | None, number: int, phases: int) -> Progress | None:
    """What phase ``number``, counted from 0, should report its own progress to."""
    if progress is None or phases == 1:
        return progress
    return lambda done, total: progress(number * _STEPS + done * _STEPS // total, phases * _STEPS)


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
