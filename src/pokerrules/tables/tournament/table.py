"""One table of a tournament, as users see it."""

from __future__ import annotations

from typing import final

from pokerrules.core.cards import CardsLike
from pokerrules.core.exports import exported
from pokerrules.core.shuffle import HolesLike
from pokerrules.poker import Hand, PokerGame
from pokerrules.tables.base import PokerTable
from pokerrules.tables.tournament.director import Director
from pokerrules.tables.tournament.seating import TournamentSeating


@exported
@final
class TournamentTable(PokerTable):
    """A table that a :class:`Tournament` runs. It deals and plays hands as a :class:`Table` does.

    Only the tournament seats players and adds chips, and the table is saved as part of it.
    """

    _seating: TournamentSeating

    def __init__(self, director: Director, seating: TournamentSeating) -> None:
        self._director = director
        self._seating = seating

    @property
    def number(self) -> int:
        """The table's number, from 1. It never changes, and no other table is ever given it."""
        return self._seating.number

    @property
    def game(self) -> PokerGame:
        """The rules of the hand in play, or else of the next at the current level."""
        return self._director.next_game(self._seating) if self.hand is None else self.hand.game

    @property
    def can_deal(self) -> bool:
        """Whether this is one of :meth:`Tournament.ready_tables`."""
        return not self._director.obstacle(self._seating)

    def deal(
        self,
        *,
        hole: HolesLike | None = None,
        board: CardsLike | None = None,
        order: CardsLike | None = None,
        live: bool = False,
    ) -> Hand:
        """Start a hand at the current level. All-in blinds or absent players can end it at once.

        The options choose the cards, as in :meth:`.PokerGame.deal`.

        :raises RulesError: unless :attr:`can_deal`, with the reason.
        """
        return self._director.deal(self._seating, hole, board, order, live)

    def __repr__(self) -> str:
        return f"<TournamentTable {self.number}: {self._seating.summary()}>"
