"""The names of the built-in games, and reading them as people type them."""

from __future__ import annotations

import difflib
import re
from typing import TypeAlias

from pokerrules import variants
from pokerrules.house import HouseGame
from pokerrules.poker import PokerGame

Game: TypeAlias = HouseGame | PokerGame

_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine")
# Each pattern and its replacement mean the same in a game's name. They are applied in this order.
_SYNONYMS = {
    r"\bhold em\b": "holdem",
    r"\bdeuce to seven\b": "two seven",
    r"\b(hi|high) ?(lo|low)( eight( or better)?)?$|\beight( or better)?$": "hi lo",
    r" (hi|high)$": "",
    r"^seven card stud hi lo$": "stud hi lo",
}


def _built_in_games() -> dict[str, Game]:
    """The games in variants, named after their constants: ROYAL_HOLDEM is "royal-holdem".

    House games come first, in the order of their definitions. Poker games follow, by name.
    """
    public = [(name, value) for name, value in vars(variants).items() if not name.startswith("_")]
    house = [(name, value) for name, value in public if isinstance(value, HouseGame)]
    poker = sorted((name, value) for name, value in public if isinstance(value, PokerGame))
    shorter = {"PAY_BY_HAND_HOLDEM": "pay-by-hand"}
    games: list[tuple[str, Game]] = [*house, *poker]
    return {shorter.get(name, name.lower().replace("_", "-")): game for name, game in games}


def _words(text: str) -> list[str]:
    """A name's words, spelt in one way: "Omaha/8" and "omaha-hi-lo" have the same."""
    found = re.findall(r"[^\W\d_]+|\d+", re.sub("['\u2019]", "", text[:200].lower()))
    spelt = {str(digit): word for digit, word in enumerate(_NUMBERS, 2)}
    name = " ".join(spelt.get(word, word) for word in found)
    for pattern, replacement in _SYNONYMS.items():
        name = re.sub(pattern, replacement, name)
    return name.split()


BUILT_IN = _built_in_games()
# The names come last, so that they win where two games have the same title.
_NAME_BY_SPELLING = {"".join(_words(game.name)): name for name, game in BUILT_IN.items()} | {
    "".join(_words(name)): name for name in BUILT_IN
}


def built_in(text: str) -> Game | None:
    """The game with this name or title, whatever its case, spacing and way of writing numbers."""
    name = _NAME_BY_SPELLING.get("".join(_words(text)))
    return None if name is None else BUILT_IN[name]


def suggest_game(text: str) -> str:
    """The end of an error message, with the names that the text shortens or misspells.

    A name that is only similar is not offered, since "four-card-stud" is no slip for another game.
    """
    words = _words(text)
    meant = [name for name in BUILT_IN if words and set(words) <= set(_words(name))]
    meant = meant or [name for name in BUILT_IN if _is_misspelling(words, _words(name))]
    if meant:
        return f"did you mean {' or '.join(map(repr, meant))}?"
    return f"expected one of {', '.join(BUILT_IN)}"


def _is_misspelling(typed: list[str], name: list[str]) -> bool:
    return len(typed) == len(name) and all(
        difflib.SequenceMatcher(None, word, right).ratio() >= 0.75
        for word, right in zip(typed, name, strict=True)
    )
