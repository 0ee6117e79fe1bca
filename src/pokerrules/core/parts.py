"""What the frozen parts of a game have in common."""

from __future__ import annotations

import dataclasses
from typing import Any, Self


@dataclasses.dataclass(frozen=True, init=False)
class Part:
    """A value that is checked when it is built, and never changes."""

    def replace(self, **changes: Any) -> Self:
        """A copy with some of the constructor's arguments changed, checked like a new one."""
        return dataclasses.replace(self, **changes)

    def _set(self, **fields: object) -> None:
        for name, value in fields.items():
            object.__setattr__(self, name, value)
