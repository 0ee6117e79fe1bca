"""Asking a player until the answer is one that the game accepts."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence

from pokerrules.cards.cards import Card, parse_cards
from pokerrules.cli.displays import print_rules
from pokerrules.cli.output import printable
from pokerrules.cli.terminal import say, say_wrapped
from pokerrules.errors import LimitError, PokerError, RulesError, quoted
from pokerrules.play.actions import Action, Discard, parse_action
from pokerrules.storage.games import Game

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


def read_draw(words: str, hole: Sequence[Card]) -> Action:
    """The discard that a player typed."""
    verb, _, cards = words.partition(" ")
    if words in ("s", "stand", "pat", "stand pat"):
        return Discard()
    if verb in ("d", "discard") and cards:
        return parse_action(f"discard {cards}")
    if verb not in ("k", "keep", "hold"):
        raise RulesError(f"{quoted(words)} is not on offer; type discard or keep, and the cards")
    kept = () if cards == "none" else parse_cards(cards)
    if not cards or not set(kept) <= set(hole):
        raise RulesError("name cards that you hold, or type keep none")
    return Discard(*(place for place, card in enumerate(hole) if card not in kept))


def _read_line(prompt: str) -> str:
    try:
        line = input(f"{prompt}> ")
    except EOFError:
        print()
        raise Quit from None
    if not sys.stdin.isatty():
        print(printable(line[:_MAX_LINE]))  # no terminal echoed it
    return " ".join(line.split())
