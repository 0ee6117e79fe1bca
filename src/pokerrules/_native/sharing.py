"""Lets the solves of one long job, such as a fit or a PAR sheet, share what they have counted."""

from __future__ import annotations

import threading
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

_MOST_BYTES = 80 * 10**6


class SharedCounts:
    """Counts that never change, each under a key that has everything on which it depends.

    Once it is full it keeps what it has, since every solve goes through the holes in one order.
    """

    def __init__(self) -> None:
        self._kept: dict[Hashable, Any] = {}
        self._room, self._lock = _MOST_BYTES, threading.Lock()

    def get(self, key: Hashable) -> Any:
        return self._kept.get(key)

    def keep(self, key: Hashable, counts: object, size: int) -> None:
        """``size`` is how many bytes the key and the counts take."""
        with self._lock:
            if size <= self._room and key not in self._kept:
                self._kept[key] = counts
                self._room -= size


_SHARED = ContextVar[SharedCounts | None]("shared counts", default=None)


@contextmanager
def sharing_counts() -> Iterator[None]:
    """The solves that start within this share their counts, which are freed when it ends."""
    token = _SHARED.set(_SHARED.get() or SharedCounts())
    try:
        yield
    finally:
        _SHARED.reset(token)


def shared_counts() -> SharedCounts | None:
    """Those of the calling thread's job, if it has any. A worker must be handed them."""
    return _SHARED.get()
