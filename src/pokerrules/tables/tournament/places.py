"""The order in which a tournament's players finish."""

from __future__ import annotations

from collections.abc import Sequence


class Places:
    """Places follow the order of busting, however long a player takes to decline a re-buy.

    A player who enters again keeps the place of each earlier entry.
    """

    def __init__(self) -> None:
        self.groups: list[list[str]] = []  # from last place up; players in one list tied
        # For each table that waits on a re-buy, in the order in which their hands ended, the index
        # in `groups` at which its busted players will go.
        self.held: dict[int, int] = {}

    def hold(self, table: int) -> None:
        self.held.setdefault(table, len(self.groups))

    def add(self, groups: Sequence[list[str]], table: int | None) -> int:
        """Place groups, worst first, and return how many finishers are above them.

        :param table: the table for which a place was held, or None to go above every finisher.
        """
        index = len(self.groups)
        if table is not None:
            tables = list(self.held)
            index = self.held.pop(table)
            for later in tables[tables.index(table) + 1 :]:
                self.held[later] += len(groups)
        above = sum(map(len, self.groups[index:]))
        self.groups[index:index] = groups
        return above
