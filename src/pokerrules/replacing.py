"""The ``replace`` method of every part.

Python's types cannot say "the constructor's arguments, but each one optional". So type checkers
read ``replacing.pyi`` instead, which a script in ``tests/typing`` writes from the constructors.
"""

import dataclasses
from typing import Any, Self


class Replaceable:
    def replace(self, **changes: Any) -> Self:
        """A copy with some of the constructor's arguments changed, checked like a new one."""
        return dataclasses.replace(self, **changes)
