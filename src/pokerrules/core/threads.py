"""The ``threads=`` and ``progress=`` options that long work takes."""

import os

from pokerrules.core.checks import whole, wrong_type

MAX_THREADS = 1024


def count_threads(threads: int | None) -> int:
    """The number of threads to use: ``None`` means every core that this process may run on."""
    if threads is None:
        if hasattr(os, "sched_getaffinity"):
            return len(os.sched_getaffinity(0))
        return os.cpu_count() or 1
    return whole("threads", threads, 1, MAX_THREADS)


def check_progress(progress: object) -> None:
    if progress is not None and not callable(progress):
        raise wrong_type("progress", "a function or None", progress)
