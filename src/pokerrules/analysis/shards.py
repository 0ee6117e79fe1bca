"""Shares out the numbered parts of a simulation, its *shards*, to any executor."""

from __future__ import annotations

from collections.abc import Callable, Generator
from concurrent.futures import Executor, Future
from contextlib import suppress
from itertools import islice
from queue import Empty, SimpleQueue
from typing import TypeVar

T = TypeVar("T")

_MOST_IN_FLIGHT = 2048  # shards: enough for a large cluster, and few enough to bound memory
_SECONDS_TO_CANCEL = 1


def run_shards(
    play: Callable[[int], T], numbers: range, executor: Executor | None
) -> Generator[T, None, None]:
    """Yields each shard's result as it comes. Closing the generator cancels the rest."""
    shards = iter(numbers)
    if executor is None:
        yield from map(play, shards)
        return
    running: list[Future[T]] = []
    # wait() would hang on a future that a pool cancels as it shuts down, so callbacks are used.
    finished: SimpleQueue[Future[T]] = SimpleQueue()
    try:
        while True:
            for shard in islice(shards, _MOST_IN_FLIGHT - len(running)):
                try:
                    running.append(executor.submit(play, shard))
                except RuntimeError:
                    # A pool refuses new work just before it cancels the old. If it does cancel,
                    # this raises CancelledError, which is the real cause.
                    if running:
                        with suppress(TimeoutError):
                            running[-1].exception(_SECONDS_TO_CANCEL)
                    raise
                running[-1].add_done_callback(finished.put)
            if not running:
                return
            future = _next_finished(finished)
            running.remove(future)
            yield future.result()
    finally:
        for future in running:
            future.cancel()


def _next_finished(finished: SimpleQueue[Future[T]]) -> Future[T]:
    """Waits in short steps, because on Windows Ctrl-C cannot interrupt a wait."""
    while True:
        with suppress(Empty):
            return finished.get(timeout=0.1)
