"""Counts the hands of a side bet that names a suit or a colour.

The solvers treat the four suits alike, so they count such a bet's hands by rank alone. Only a small
share of all deals is of one colour, or has enough cards of a named suit. Each of those is listed
here, and moved to the line that it really meets.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from itertools import chain, combinations
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokerrules.cards.cards import JOKER
from pokerrules.cards.hand_rules import HandRule, wild_cards
from pokerrules.cards.hands import CLUBS, RANK_BITS, WILD_BITS
from pokerrules.cards.rankings import hand_size
from pokerrules.cards.shuffle import Cards
from pokerrules.cards.suits import SUITS_OF, grade_many
from pokerrules.errors import LimitError
from pokerrules.house.lines import Lines

_MAX_DEALS = 5 * 10**7
_ROWS_AT_ONCE = 2**17


class _Pool(NamedTuple):
    """The unseen cards that help toward one trait, and how many of them a deal may take."""

    trait: int
    cards: list[int]
    others: list[int]
    takes: range


class SuitCounter:
    """Making one refuses a bet with too many such deals.

    :param seen: the cards that the bet already has, as its hole and its board.
    :param owed: how many more cards each of those gets from ``unseen``.
    """

    def __init__(
        self,
        name: str,
        table: Lines,
        rule: HandRule,
        seen: tuple[Cards, Cards],
        owed: tuple[int, int],
        unseen: Collection[int],
    ) -> None:
        self._table, self._rule, self._seen, self._size = table, rule, seen, sum(owed)
        # Each way to share a set of cards between the hole and the board, if that matters.
        places = range(self._size)
        self._owed_hole = owed[0] if rule.from_hole else self._size
        self._shares = [
            [*hole, *(place for place in places if place not in hole)]
            for hole in combinations(places, self._owed_hole)
        ]
        #: How many equally likely deals there are in all.
        self.deals = comb(len(unseen), self._size) * len(self._shares)
        self._pools = list(self._find_pools(unseen))
        listed = len(self._shares) * sum(
            comb(len(pool.cards), n) * comb(len(pool.others), self._size - n)
            for pool in self._pools
            for n in pool.takes
        )
        if listed > _MAX_DEALS:
            raise LimitError(
                f"the side bet {name} is too large to price exactly: {listed:.0e} deals may meet "
                f"its suits or colours, and the limit is {_MAX_DEALS:.0e}; read fewer cards"
            )

    def correct(self, by_rank: Mapping[int, int]) -> Counter[int]:
        """Turns counts that ignore suits into counts by one grade of each line."""
        table, total = self._table, sum(by_rank.values())
        counts: Counter[int] = Counter()
        for grade, count in by_rank.items():
            counts[table.alike(grade)] += count * self.deals
        listed_before = 0
        for pool in self._pools:
            for grades in self._grades(pool):
                new = grades[(grades & pool.trait > 0) & (grades & listed_before == 0)]
                found, times = np.unique(new, return_counts=True)
                for grade, count in zip(found.tolist(), times.tolist(), strict=True):
                    counts[table.alike(grade & (RANK_BITS | WILD_BITS))] -= count * total
                    counts[table.alike(grade)] += count * total
            listed_before |= pool.trait
        return +counts

    def _find_pools(self, unseen: Collection[int]) -> Iterator[_Pool]:
        held, wild = sum(self._seen, ()), wild_cards(self._rule)
        for trait, suits in (*SUITS_OF.items(), *((CLUBS << n, (n,)) for n in range(4))):
            if any(trait & (each.suits | each.colours) for each in self._table.sets):
                helps = {card for card in range(JOKER) if card % 4 in suits}
                needed = len(held) + self._size
                if trait not in SUITS_OF:
                    helps, needed = helps | wild, hand_size(self._rule.ranking)
                least = max(0, needed - len(helps.intersection(held)))
                cards, others = sorted(helps.intersection(unseen)), sorted(set(unseen) - helps)
                yield _Pool(trait, cards, others, range(least, self._size + 1))

    def _grades(self, pool: _Pool) -> Iterator[NDArray[np.int64]]:
        for count in pool.takes:
            ours, others = _sets(pool.cards, count), _sets(pool.others, self._size - count)
            deals = len(ours) * len(others)
            for start in range(0, deals, _ROWS_AT_ONCE):
                first, second = np.divmod(
                    np.arange(start, min(start + _ROWS_AT_ONCE, deals)), len(others)
                )
                dealt = np.hstack([ours[first], others[second]])
                hole, board = (
                    np.tile(np.array(each, np.uint8), (len(dealt), 1)) for each in self._seen
                )
                for share in self._shares:
                    to_hole, to_board = np.hsplit(dealt[:, share], [self._owed_hole])
                    yield grade_many(
                        self._rule, np.hstack([hole, to_hole]), np.hstack([board, to_board])
                    )


def _sets(cards: list[int], size: int) -> NDArray[np.uint8]:
    every = bytes(chain.from_iterable(combinations(cards, size)))
    return np.frombuffer(every, np.uint8).reshape(comb(len(cards), size), size)
