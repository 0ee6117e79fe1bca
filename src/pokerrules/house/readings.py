"""Which cards decide a wager.

:data:`READS` describes each value of a side bet's ``reads``, and a game turns that description into
a :class:`Reading`. Rounds, the solver, simulation and the rules in words all work from the reading,
so a further value needs only an entry here.
"""

from __future__ import annotations

from typing import Literal, NamedTuple, TypeAlias, TypeVar

from pokerrules.cards.hand_rules import HandRule

Reads: TypeAlias = Literal["hand", "hole", "dealer", "both holes", "losing hand", "board"]
Owner: TypeAlias = Literal["seat", "dealer"]
T = TypeVar("T")


class Source(NamedTuple):
    """What a side bet reads in any game. Without the board, it reads the holes as dealt."""

    holes: tuple[Owner, ...]
    has_board: bool
    of_loser: bool = False  # whether only the hole that loses the showdown is read


READS: dict[Reads, Source] = {
    "hand": Source(("seat",), has_board=True),
    "hole": Source(("seat",), has_board=False),
    "dealer": Source(("dealer",), has_board=True),
    "both holes": Source(("seat", "dealer"), has_board=False),
    "losing hand": Source(("seat", "dealer"), has_board=True, of_loser=True),
    "board": Source((), has_board=True),
}


class Reading(NamedTuple):
    """The cards that decide a wager in one game."""

    holes: tuple[Owner, ...]
    draws: int  # the seat's hole is read after this many draws
    board: int  # how many of the board's cards, from the first
    extra: int  # how many of the extra cards, from the first
    rule: HandRule | None  # None for a hole table
    of_loser: bool = False

    def of(self, owner: Owner) -> Reading:
        """The same reading, of one hole alone."""
        return Reading((owner,), self.draws, self.board, self.extra, self.rule)

    @property
    def sides(self) -> tuple[Reading, ...]:
        """The hands that may be read: for the losing hand, the seat's and then the dealer's."""
        return tuple(map(self.of, self.holes)) if self.of_loser else (self,)

    def pick(
        self,
        seat: tuple[T, ...],
        dealer: tuple[T, ...],
        board: tuple[T, ...],
        extra: tuple[T, ...],
    ) -> tuple[tuple[T, ...], tuple[T, ...]]:
        """What one of the :attr:`sides` ranks as its hole, and as its board.

        The items may be cards, or anything that stands for them. A second hole joins the board.
        """
        hole, *others = [seat if owner == "seat" else dealer for owner in self.holes] or [()]
        return hole, sum(others, ()) + board[: self.board] + extra[: self.extra]
