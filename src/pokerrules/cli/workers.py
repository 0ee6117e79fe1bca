"""Worker processes that end at once, and quietly, when the command does."""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from typing import Any, TypeVar

T = TypeVar("T")

_MOST_ON_WINDOWS = 61  # Python refuses a larger pool there


class _Pool(ProcessPoolExecutor):
    def submit(self, work: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        future = super().submit(work, *args, **kwargs)
        # Python 3.11's pool prints a traceback if a worker ends while it holds cancelled work.
        future.cancel = lambda: False  # type: ignore[method-assign]
        return future


@contextmanager
def workers(count: int) -> Iterator[Executor | None]:
    """None if this process is enough."""
    if count <= 1:
        yield None
        return
    if sys.platform == "win32":
        count = min(count, _MOST_ON_WINDOWS)
    others = set(multiprocessing.active_children())
    with _Pool(count, initializer=_follow_the_command) as pool:
        try:
            yield pool
        except BrokenExecutor:
            raise ChildProcessError("a worker process ended before its work did") from None
        except BaseException:
            for worker in set(multiprocessing.active_children()) - others:
                worker.terminate()
            raise


def _follow_the_command() -> None:
    # Ctrl-C reaches every process, and only the command should answer it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_the_command, daemon=True).start()


def _end_with_the_command() -> None:
    if command := multiprocessing.parent_process():
        command.join()
        os._exit(1)
