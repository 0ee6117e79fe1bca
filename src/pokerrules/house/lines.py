"""A table as one hand rule reads it: which line pays each hand.

A paytable and a hole table each give their lines as sets of hands, and say which line comes first
where several are met. From there on, settlement, the solver and the reports treat them alike.
"""

from __future__ import annotations

from bisect import bisect
from collections.abc import Collection, Iterator, Sequence
from functools import reduce
from operator import or_

from pokerrules._native.rankings import RANK_BITS
from pokerrules.cards.hands import HandTest, Members, each_case, edges, rank_in
from pokerrules.house.prizes import Odds, Prize, Terms


class Lines:
    """The lines of a table, and the one that each :mod:`grade <pokerrules.cards.hands>` is paid by.

    :param lines: each line's name and prize, in the order in which they are printed.
    :param sets: the hands that meet each line.
    :param first_paid: the lines' places, in the order in which they claim a hand.
    :param ranks: all the ranks that a hand can have, in the form of ``Members.ranks``.
    :param the_rest: the hands that meet no line, in words.
    :param plain: the names of the lines that mean a hand or better.
    """

    def __init__(
        self,
        lines: tuple[tuple[str, Prize], ...],
        sets: Sequence[Members],
        first_paid: Sequence[int],
        *,
        ranks: int,
        otherwise: Odds,
        the_rest: str,
        pays: Terms,
        plain: Collection[str] = (),
    ) -> None:
        self.lines, self.sets, self.otherwise = lines, sets, otherwise
        self.the_rest, self.pays, self.plain = the_rest, pays, plain
        self._first_paid, self._ranks = first_paid, ranks
        #: The bits of a grade that can change which line is paid, other than the rank's.
        self.traits = reduce(or_, (each.traits for each in sets))
        paid: dict[int, tuple[str | None, Prize]] = {}
        for traits in each_case(self.traits):
            paid[traits] = None, otherwise  # rank 0, which no hand has
            for place, won in self.claims(traits):
                line = (None, otherwise) if place is None else lines[place]
                paid.update((traits + start, line) for start in list(edges(won))[::2])
        self._starts = sorted(paid)
        self._paid = [paid[start] for start in self._starts]
        #: The lowest grade of each run of grades that one line pays, or that none does.
        self.grades = [start for start in self._starts if rank_in(start)]

    @property
    def test(self) -> HandTest:
        return HandTest([*map(rank_in, self.grades)], self.traits, self.met)

    def met(self, grade: int) -> tuple[str | None, Prize]:
        """The name and prize of the line that pays a hand. If none does, the name is None."""
        return self._paid[bisect(self._starts, grade & (self.traits | RANK_BITS)) - 1]

    def alike(self, grade: int) -> int:
        """One grade for all those that the same line pays."""
        return self.grade_of(self.met(grade)[0])

    def grade_of(self, line: str | None) -> int:
        """The lowest grade that a line pays. None stands for the hands that meet no line."""
        return next(grade for grade in self.grades if self.met(grade)[0] == line)

    def claims(self, traits: int) -> Iterator[tuple[int | None, int]]:
        """Each line's place and the ranks that it pays with these traits. None has the rest."""
        left = self._ranks
        for place in self._first_paid:
            won = self.sets[place].ranks_with(traits) & left
            left ^= won
            yield place, won
        yield None, left
