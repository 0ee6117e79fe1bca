"""The ``threads=`` option that all long work takes."""

import os

from pokerrules.core.errors import LimitError, quoted

MAX_THREADS = 1024


def count_threads(threads: int | None) -> int:
    """The number of threads to use: ``None`` means every core that this process may run on."""
    if threads is None:
        if hasattr(os, "sched_getaffinity"):
            return len(os.sched_getaffinity(0))
        return os.cpu_count() or 1
    if isinstance(threads, bool) or not isinstance(threads, int):
        raise TypeError(f"threads must be an int or None, not {type(threads).__name__}")
    if not 1 <= threads <= MAX_THREADS:
        raise LimitError(f"threads must be from 1 to {MAX_THREADS}, not {quoted(threads)}")
    return threads
