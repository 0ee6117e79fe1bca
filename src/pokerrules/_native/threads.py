"""Runs long C work as short chunks, on several threads, with progress and Ctrl-C.

A cffi call releases the GIL but cannot be interrupted, so a chunk should take well under a second.
"""

from __future__ import annotations

import threading
from collections.abc import Callable, Sequence
from queue import Empty, SimpleQueue
from typing import TypeVar

Chunk = TypeVar("Chunk")
Result = TypeVar("Result")
Scratch = TypeVar("Scratch")
Progress = Callable[[int, int], object]

# If Ctrl-C is delivered to a worker, it does not wake the waiting caller. So the caller wakes this
# often, which lets Python raise KeyboardInterrupt.
_POLL_SECONDS = 0.1


def map_chunks(
    work: Callable[[Chunk], Result],
    chunks: Sequence[Chunk],
    *,
    threads: int,
    progress: Progress | None = None,
) -> list[Result]:
    """Calls ``work(chunk)`` for each chunk, and returns the results in the chunks' order."""
    results: dict[int, Result] = {}

    def keep(index: int, _: None) -> None:
        results[index] = work(chunks[index])

    indices = range(len(chunks))
    accumulate_chunks(keep, indices, lambda: None, threads=threads, progress=progress)
    return [results[index] for index in indices]


def accumulate_chunks(
    work: Callable[[Chunk, Scratch], object],
    chunks: Sequence[Chunk],
    new_scratch: Callable[[], Scratch],
    *,
    threads: int,
    progress: Progress | None = None,
    stop: threading.Event | None = None,
) -> list[Scratch]:
    """Calls ``work(chunk, scratch)`` for each chunk, and returns each worker's own scratch.

    There is at least one worker, and any worker may get any chunk. ``progress`` is called on the
    caller's thread after each chunk. If anything raises, no new chunk starts. The error is raised
    here only after the running chunks have ended, so that no thread outlives the buffers it uses.
    ``stop`` is set before that wait. A long chunk may check it to end early, but must not set it.
    """
    scratches = [new_scratch() for _ in range(max(1, min(threads, len(chunks))))]
    if len(scratches) > 1:
        _run_on_threads(work, chunks, scratches, progress, stop or threading.Event())
        return scratches
    for done, chunk in enumerate(chunks, 1):
        work(chunk, scratches[0])
        if progress is not None:
            progress(done, len(chunks))
    return scratches


def _run_on_threads(
    work: Callable[[Chunk, Scratch], object],
    chunks: Sequence[Chunk],
    scratches: list[Scratch],
    progress: Progress | None,
    stop: threading.Event,
) -> None:
    waiting = iter(range(len(chunks)))
    turn = threading.Lock()
    outcomes: SimpleQueue[BaseException | None] = SimpleQueue()

    def take() -> int | None:
        with turn:
            return None if stop.is_set() else next(waiting, None)

    def serve(scratch: Scratch) -> None:
        try:
            while (index := take()) is not None:
                work(chunks[index], scratch)
                outcomes.put(None)
        except BaseException as error:
            # The error is queued first, so that no chunk cut short by `stop` is reported as done.
            outcomes.put(error)
            stop.set()

    workers = [threading.Thread(target=serve, args=(each,)) for each in scratches]
    try:
        for worker in workers:
            worker.start()
        for done in range(1, len(chunks) + 1):
            _await_chunk(outcomes)
            if progress is not None:
                progress(done, len(chunks))
    finally:
        stop.set()
        for worker in workers:
            if worker.is_alive():
                worker.join()


def _await_chunk(outcomes: SimpleQueue[BaseException | None]) -> None:
    while True:
        try:
            error = outcomes.get(timeout=_POLL_SECONDS)
        except Empty:
            continue
        if error is not None:
            raise error
        return
