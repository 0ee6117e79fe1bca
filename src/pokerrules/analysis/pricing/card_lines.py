"""The lines of a strategy card: how a street's lines decide, and the hands that they may name."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, ClassVar, NamedTuple, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from pokerrules.analysis.solver.spots import Spots
from pokerrules.cards.cards import RANKS
from pokerrules.cards.phrases import all_thresholds
from pokerrules.cards.rankings import KEPT_ORDERS, HandOrder, hand_size, listed_hands, lowest_ranks
from pokerrules.cards.ranks import Category

T = TypeVar("T")
NO_FIT = -1

_BY_CARDS = "A hand such as Q-6-4 is the weakest unpaired hand that starts with those cards."


class Reader:
    """Some decisions, with whatever has been worked out about them, since lines share features."""

    def __init__(self, spots: Spots) -> None:
        self.spots = spots
        self._known: dict[Hashable, Any] = {}

    def read(self, feature: Callable[..., T], *arguments: Hashable) -> T:
        if (key := (feature, arguments)) not in self._known:
            self._known[key] = feature(self.spots, *arguments)
        return self._known[key]  # type: ignore[no-any-return]

    def only(self, rows: NDArray[np.intp]) -> Reader:
        """Some of the decisions. A feature that is an array has a row for each, and so is kept."""
        reader = Reader(self.spots[rows])
        reader._known = {k: v[rows] for k, v in self._known.items() if isinstance(v, np.ndarray)}
        return reader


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
    treats_suits_alike: ClassVar[bool] = True  # which spares the solver a check

    def __call__(self, spots: Spots) -> NDArray[np.intp]:
        return _first_that_fit(self.lines, Reader(spots))

    def sentences(self) -> tuple[str, ...]:
        *first, last = (line.words for line in self.lines)
        ending = f"Otherwise {last}." if first else f"Always {last}."
        return (*(f"{words[0].upper()}{words[1:]}." for words in first), ending)

    def __repr__(self) -> str:
        return f"<{' '.join(self.sentences())}>"


def _first_that_fit(lines: Sequence[Line], reader: Reader) -> NDArray[np.intp]:
    picks = lines[0].picks(reader)
    for done, line in enumerate(lines[1:], 1):
        left = np.flatnonzero(picks == NO_FIT)
        # Once many are decided, it is quicker to read further features for the rest alone.
        if 3 * len(left) < 2 * len(picks):
            if len(left):
                picks[left] = _first_that_fit(lines[done:], reader.only(left))
            break
        picks[left] = line.picks(reader).take(left)
    return picks


class NamedHand(NamedTuple):
    rank: int  # the weakest that has the name
    name: str
    detail: int  # 0 for a category, 1 for "a pair of fours", and more for so many named cards

    @property
    def meanings(self) -> tuple[str, ...]:
        return (_BY_CARDS,) if self.detail > 1 else ()


@lru_cache(maxsize=KEPT_ORDERS)
def named_hands(order: HandOrder) -> tuple[NamedHand, ...]:
    """From the weakest up, each under its shortest name."""
    categories = lowest_ranks(order).values()
    named = {
        rank: NamedHand(rank, with_article(phrase), int(rank not in categories))
        for rank, phrase in all_thresholds(order)
    }
    size = hand_size(order.ranking)
    most_named = size if size < 5 else 3  # five cards would make over a thousand names
    seen: set[tuple[int, ...]] = set()
    for rank, (category, cards) in enumerate(listed_hands(order), 1):
        if category is Category.HIGH_CARD and len(cards) == size:
            for count in range(2, most_named + 1):
                if cards[:count] not in seen:
                    seen.add(cards[:count])
                    name = "-".join(RANKS[card] for card in cards[:count])
                    named.setdefault(rank, NamedHand(rank, name, count))
    return tuple(sorted(named.values()))


def with_article(hand: str) -> str:
    """Such as "a flush" or "an eight low". Others, such as "two pair", take none."""
    if not re.search("^pair|(straight|flush|house|royal|low|badugi)$", hand):
        return hand
    return f"an {hand}" if hand.startswith(("ace", "eight")) else f"a {hand}"
