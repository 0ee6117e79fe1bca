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

# A signal that lands on another thread does not end the caller's wait, so the caller looks up.
_POLL_SECONDS = 0.1


def map_chunks(
    work: Callable[[Chunk], Result],
    chunks: Sequence[Chunk],
    *,
    threads: int,
    progress: Progress | None = None,
) -> list[Result]:
    """``work(chunk)`` for each chunk, in the chunks' order."""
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

    There is at least one worker, and which gets which chunk is not fixed. ``progress`` is called
    on this thread after each chunk. When anything raises, no new chunk starts, and the error
    leaves here once the running ones have ended: no thread outlives the buffers that it uses.
    Before that wait the runner sets ``stop``, which a long chunk may watch but must not set.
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
            outcomes.put(error)  # first, so that no chunk cut short by `stop` is reported done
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
