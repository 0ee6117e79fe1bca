"""A street's lines, as the function over decisions that ``analyze`` takes."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from pokerrules.analysis.solver.spots import Spots

T = TypeVar("T")
NO_FIT = -1


class Reader:
    """Some decisions, with whatever has been worked out about them, since lines share features."""

    def __init__(self, spots: Spots) -> None:
        self.spots = spots
        self._known: dict[Hashable, Any] = {}

    def read(self, feature: Callable[..., T], *arguments: Hashable) -> T:
        if (key := (feature, arguments)) not in self._known:
            self._known[key] = feature(self.spots, *arguments)
        return self._known[key]  # type: ignore[no-any-return]


class Line(Protocol):
    @property
    def words(self) -> str:
        """What to do and when, such as "bet 2x with a pair or better"."""

    @property
    def meanings(self) -> tuple[str, ...]:
        """A sentence for each of its words that players may take in several ways."""

    def picks(self, reader: Reader) -> NDArray[np.intp]:
        """A place in the street's choices for each decision, or ``NO_FIT``."""


@dataclass(frozen=True, repr=False)
class StreetRule:
    """The first line that fits decides. The last fits every decision."""

    lines: tuple[Line, ...]

    def __call__(self, spots: Spots) -> NDArray[np.intp]:
        reader, picks = Reader(spots), np.full(len(spots), NO_FIT, np.intp)
        for line in self.lines:
            picks = np.where(picks == NO_FIT, line.picks(reader), picks)
        return picks

    def sentences(self) -> tuple[str, ...]:
        *first, last = (line.words for line in self.lines)
        ending = f"Otherwise {last}." if first else f"Always {last}."
        return (*(f"{words[0].upper()}{words[1:]}." for words in first), ending)

    def __repr__(self) -> str:
        return f"<{' '.join(self.sentences())}>"
