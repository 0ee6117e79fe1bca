"""The chart of starting hands: a square with the best first choice for each."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction

from pokerrules.analysis.pricing.text_tables import TextTable
from pokerrules.cards.decks import Deck
from pokerrules.house.game import HouseGame
from pokerrules.play.actions import Action, Bet


def chart_holes(deck: Deck) -> list[list[str]]:
    """The names in a strategy chart: aces first, and suited holes above the diagonal."""
    faces = deck.ranks[::-1]

    def name(row: int, column: int) -> str:
        suits = "" if row == column else "s" if row < column else "o"
        return faces[min(row, column)] + faces[max(row, column)] + suits

    places = range(len(faces))
    return [[name(row, column) for column in places] for row in places]


def chart_table(game: HouseGame, preflop: Mapping[str, Mapping[Action, Fraction]]) -> TextTable:
    faces = game.deck.ranks[::-1]
    when = "before the flop" if any(each.board == 3 for each in game.streets) else "at first"
    marks = ([_mark(next(iter(preflop[hole]))) for hole in row] for row in chart_holes(game.deck))
    return TextTable(
        f"Best play {when}: suited above the diagonal; . check, F fold",
        ("", *faces),
        [(face, *row) for face, row in zip(faces, marks, strict=True)],
        "<" + ">" * len(faces),
    )


def _mark(choice: Action) -> str:
    return (
        f"{choice.times}x" if isinstance(choice, Bet) else {"check": ".", "fold": "F"}[str(choice)]
    )
