"""A game's rules and a decision's advice, as both the commands and ``play`` print them."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction

from pokerrules.cli.terminal import print_table, say, say_wrapped
from pokerrules.house import HouseGame
from pokerrules.play.actions import Action
from pokerrules.poker import PokerGame
from pokerrules.reports.house_rules import paytables
from pokerrules.reports.rules import sections


def print_rules(game: HouseGame | PokerGame) -> None:
    say((game.name, "bold"))
    for title, paragraphs in sections(game):
        say("\n", (title, "bold"))
        for paragraph in paragraphs:
            say_wrapped(paragraph)
    for title, rows in paytables(game) if isinstance(game, HouseGame) else ():
        say("\n", (f"Paytable: {title}", "bold"))
        print_table((), rows, "<>", indent=2)


def print_advice(values: Mapping[Action, Fraction], *, indent: int = 0) -> None:
    best = max(values.values())
    rows = [
        (str(choice), f"{float(value):+.6f}", "best" if value == best else "")
        for choice, value in values.items()
    ]
    print_table(("Choice", "Net in Antes", ""), rows, "<><", indent=indent)
