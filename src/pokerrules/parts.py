"""What the frozen parts of a game have in common."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from pokerrules.replacing import Replaceable


@dataclasses.dataclass(frozen=True, init=False)
class Part(Replaceable):
    """A value that is checked when it is built, and never changes."""

    def __init_subclass__(cls) -> None:
        # Solvers, files and C read a part's fields, so they would ignore a method of a subclass.
        for base in cls.__bases__:
            if base is not Part and issubclass(base, Part):
                raise TypeError(
                    f"{base.__name__} cannot be subclassed, since games read a part's data and "
                    "would ignore your methods; name your own hands with Hands.where, order them "
                    "with HandRule(order=), or write a BettingStructure"
                )

    def _set(self, **fields: object) -> None:
        for name, value in fields.items():
            object.__setattr__(self, name, value)

    def __getstate__(self) -> dict[str, object]:
        """A pickle leaves out what :func:`derived` has kept."""
        return {field.name: getattr(self, field.name) for field in dataclasses.fields(self)}


P = TypeVar("P", bound=Part)
T = TypeVar("T")


def derived(function: Callable[[P], T]) -> Callable[[P], T]:
    """Keeps a function's answer inside the part that it was asked about.

    It is like ``cached_property``, but adds no name to a public class. Unlike ``cache``, it needs
    no hash, which is slow for a whole game.
    """
    key = f"_{function.__name__}"

    @wraps(function)
    def kept(part: P) -> T:
        answers: dict[str, T] = part.__dict__
        if key not in answers:
            answers[key] = function(part)
        return answers[key]

    return kept
