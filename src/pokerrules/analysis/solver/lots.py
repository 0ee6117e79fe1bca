"""The lots in which a walk keeps a game's cards, and the lots that each wager reads."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from pokerrules._native.rankings import NativeRule
from pokerrules.cards.hand_rules import native_rule
from pokerrules.cards.shuffle import Cards
from pokerrules.house.game import HouseGame
from pokerrules.house.layout import Reading, dealer_size

HOLE, DEALER_UP, FIRST_STREET = range(3)


class Hand(NamedTuple):
    """Some lots, read as a hole and a board."""

    rule: NativeRule | None
    hole: tuple[int, ...]
    board: tuple[int, ...]
    bet: str | None = None  # whose hole table reads them, if there is no rule


class Lots:
    """Numbers the lots in the order in which the seat sees them.

    After the hole and the dealer's up cards, each street has one: its board cards, or the hole as
    its draw leaves it. Then come the dealer's other cards, and the extra cards.
    """

    def __init__(self, game: HouseGame) -> None:
        streets = list(enumerate(game.streets, FIRST_STREET))
        extras = sorted({0, *(bet.extra_cards for bet in game.side_bets)})
        self._hidden = FIRST_STREET + len(streets)
        #: The lots of the hole as dealt, and after each draw.
        self.holes = [HOLE, *(lot for lot, street in streets if street.draw)]
        #: How many cards each lot has in the end.
        self.sizes = (
            game.hole_cards,
            game.dealer_up,
            *(game.hole_cards if street.draw else street.board for street in game.streets),
            dealer_size(game) - game.dealer_up,
            *(more - fewer for fewer, more in pairwise(extras)),
        )
        #: The lots of the board.
        self.board = [lot for lot, street in streets if street.board]
        self._extra = range(self._hidden + 1, len(self.sizes))

    def owed(self, dealt: int) -> tuple[int, ...]:
        """How many cards each lot lacks once the first ``dealt`` lots are full.

        A draw's lot lacks none until the seat has discarded.
        """
        return tuple(
            0 if lot < dealt or lot in self.holes else size for lot, size in enumerate(self.sizes)
        )

    def hand(self, reading: Reading, draws: int, bet: str | None = None) -> Hand:
        """What a reading of the seat, the dealer or both takes, if the seat drew so many times."""
        seat = (self.holes[min(reading.draws, draws)],)
        dealer = tuple(lot for lot in (DEALER_UP, self._hidden) if self.sizes[lot])
        shared = self._first(self.board, reading.board) + self._first(self._extra, reading.extra)
        hole = dealer if reading.whose == "dealer" else seat
        board = dealer + shared if reading.whose == "both" else shared
        if reading.rule is None:
            return Hand(None, hole, board, bet)
        return Hand(native_rule(reading.rule), hole, board)

    def lay_out(self, holes: Sequence[Cards], dealer_up: Cards, board: Cards) -> list[Cards]:
        """The cards in each lot, from the holes that a seat has held and what it can see."""
        lots: list[Cards] = [()] * len(self.sizes)
        lots[DEALER_UP] = dealer_up
        for lot, hole in zip(self.holes, holes, strict=False):
            lots[lot] = hole
        for lot in self.board:
            lots[lot], board = board[: self.sizes[lot]], board[self.sizes[lot] :]
        return lots

    def _first(self, lots: Sequence[int], cards: int) -> tuple[int, ...]:
        totals = accumulate(self.sizes[lot] for lot in lots)
        return tuple(lot for lot, total in zip(lots, totals, strict=True) if total <= cards)
