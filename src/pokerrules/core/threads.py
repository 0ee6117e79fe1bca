"""The ``threads=`` option that all long work takes."""

import os

from pokerrules.core.checks import whole

MAX_THREADS = 1024


def count_threads(threads: int | None) -> int:
    """The number of threads to use: ``None`` means every core that this process may run on."""
    if threads is None:
        if hasattr(os, "sched_getaffinity"):
            return len(os.sched_getaffinity(0))
        return os.cpu_count() or 1
    return whole("threads", threads, 1, MAX_THREADS)
