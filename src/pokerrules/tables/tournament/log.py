"""A log of events that numbers them."""

from __future__ import annotations

from collections.abc import Callable
from typing import Concatenate, ParamSpec

from pokerrules.core.events import Event

P = ParamSpec("P")


class Log(list[Event]):
    def add(
        self, kind: Callable[Concatenate[int, P], Event], *args: P.args, **kw: P.kwargs
    ) -> None:
        """Append an event of this kind, with the next number."""
        self.append(kind(len(self) + 1, *args, **kw))
