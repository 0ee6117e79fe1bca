"""Asking a player until the answer is one that the game accepts."""

from __future__ import annotations

import sys
from collections.abc import Callable

from pokerrules.cli.displays import print_rules
from pokerrules.cli.output import printable
from pokerrules.cli.terminal import say, say_wrapped
from pokerrules.core.errors import LimitError, PokerError
from pokerrules.files.games import Game

_MAX_LINE = 1000


class Quit(Exception):
    """The player has left, or their input has ended."""


def ask(prompt: str, answer: Callable[[str], object], *, game: Game, guide: str) -> None:
    """Give ``answer`` one line. If it refuses, or the line asks for help, the caller asks again."""
    line = _read_line(prompt)
    word = line.lower()
    if word in ("q", "quit", "exit"):
        raise Quit
    if word in ("?", "help"):
        say_wrapped(f"{guide} Type rules to read them, or q to leave.")
    elif word == "rules":
        print_rules(game)
        say()
    else:
        try:
            if len(line) > _MAX_LINE:
                raise LimitError(f"a line may have at most {_MAX_LINE:,} characters")
            answer(line)
        except PokerError as error:
            say((f"  {printable(str(error))}", "yellow"))


def _read_line(prompt: str) -> str:
    try:
        line = input(f"{prompt}> ")
    except EOFError:
        print()
        raise Quit from None
    if not sys.stdin.isatty():
        print(printable(line[:_MAX_LINE]))  # no terminal echoed it
    return " ".join(line.split())
