"""What the frozen parts of a game have in common."""

from __future__ import annotations

import dataclasses

from pokerrules.core.replacing import Replaceable


@dataclasses.dataclass(frozen=True, init=False)
class Part(Replaceable):
    """A value that is checked when it is built, and never changes."""

    def _set(self, **fields: object) -> None:
        for name, value in fields.items():
            object.__setattr__(self, name, value)
