"""The grammar of a history's ``actions``."""

from __future__ import annotations

import re
from collections.abc import Callable
from decimal import Decimal
from typing import NamedTuple, TypeAlias

from pokerrules.cards.cards import parse_cards
from pokerrules.cards.shuffle import Cards
from pokerrules.errors import FormatError, PokerError, quoted
from pokerrules.phh.amounts import amount
from pokerrules.phh.sections import described
from pokerrules.play.card_sources import Pile, padded

Clean: TypeAlias = Callable[[Decimal], Decimal]
UNKNOWN_CARD = "??"
_PLAYER = re.compile(r"p([1-9][0-9]?)")
_NUMBER = re.compile(r"([0-9]++(\.[0-9]*+)?|\.[0-9]++)([eE][+-]?[0-9]{1,3})?")
_FORMS = "d dh p1 AcKd, d db Jc3d5c, p1 f, p1 cc, p1 cbr 300, p1 pb, p1 sd Ac or p1 sm AcKd"


class Step(NamedTuple):
    """One entry of ``actions``."""

    number: int
    text: str
    verb: str  # PHH's own, except that "sm" with no cards is "muck"
    player: int = -1  # counted from 0; -1 when the board is dealt
    total: Decimal = Decimal(0)
    cards: Cards = ()  # those that are known
    size: int = 0  # how many cards, unknown ones included
    in_order: Pile = ()  # all the cards, if any is unknown: in stud, the last ones are face up

    def pile(self) -> Pile:
        return self.in_order or padded(self.cards, self.size)


def read_steps(actions: object, players: int, clean: Clean) -> list[Step]:
    """The steps of a hand. Each amount goes through ``clean`` before it is checked."""
    if not isinstance(actions, list):
        raise FormatError(f"actions must be an array, not {described(actions)}")
    steps = []
    for number, text in enumerate(actions, 1):
        if not isinstance(text, str):
            raise FormatError(f"action {number} must be text, not {described(text)}")
        if words := text.partition("#")[0].split():
            try:
                steps.append(_read_step(number, text, words, players, clean))
            except PokerError as error:
                raise FormatError(f"{place(number, text)}: {error}") from None
    return steps


def place(number: int, text: str) -> str:
    """How a message points to an action."""
    return f"action {number}, {quoted(text)}"


def _read_step(number: int, text: str, words: list[str], players: int, clean: Clean) -> Step:
    match words:
        case [player, "f" | "cc" | "pb" | "sd" as verb]:
            return Step(number, text, verb, _player(player, players))
        case [player, "cbr", total]:
            return Step(number, text, "cbr", _player(player, players), _total(total, clean))
        case [player, "sm"]:
            return Step(number, text, "muck", _player(player, players))
        case [player, "sm", "-"]:
            return Step(number, text, "sm", _player(player, players))
        case ["d", "dh" as verb, player, cards] | [player, "sm" | "sd" as verb, cards]:
            return Step(number, text, verb, _player(player, players), Decimal(0), *_cards(cards))
        case ["d", "db", cards]:
            return Step(number, text, "db", -1, Decimal(0), *_cards(cards))
    raise FormatError(f"this is not an action such as {_FORMS}")


def _player(word: str, players: int) -> int:
    named = _PLAYER.fullmatch(word)
    if named is None or int(named[1]) > players:
        raise FormatError(f"{quoted(word)} is not one of the players p1 to p{players}")
    return int(named[1]) - 1


def _total(word: str, clean: Clean) -> Decimal:
    if not _NUMBER.fullmatch(word):
        raise FormatError(f"{quoted(word)} is not an amount such as 300 or 7.50")
    return amount("a raise", clean(Decimal(word)))


def _cards(word: str) -> tuple[Cards, int, Pile]:
    known = parse_cards(word.replace(UNKNOWN_CARD, " "))
    if UNKNOWN_CARD not in word:
        return known, len(known), ()
    _, *in_order = (card for run in word.split(UNKNOWN_CARD) for card in (None, *parse_cards(run)))
    return known, len(in_order), tuple(in_order)
