"""Small phrases that the rules, the reports and the command all use."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from pokerrules.cards.cards import RANKS
from pokerrules.cards.decks import STANDARD_DECK, Deck
from pokerrules.cards.ranks import plural

if TYPE_CHECKING:
    from decimal import Decimal
    from fractions import Fraction

    from pokerrules.cards.hand_rules import HandRule


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Iterable[object], conjunction: str = "and") -> str:
    *most, last = map(str, items)
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def spaced(items: Iterable[object]) -> str:
    return " ".join(map(str, items))


def percent(share: Fraction | float) -> str:
    return f"{float(share):.4%}"


def money(amount: Decimal) -> str:
    return f"{amount:,f}"


def deck_words(deck: Deck) -> str:
    if deck == STANDARD_DECK:
        return "one standard deck of 52 cards"
    joker = " and a joker" * deck.jokers
    return f"one deck of {len(deck)} cards, the ranks {' '.join(deck.ranks)} in four suits{joker}"


def rule_ending(rule: HandRule) -> str:
    """What follows the words for a hand rule that has wild cards or an order of its own."""
    wild = [
        "the joker" if name == "joker" else plural(RANKS.index(name))
        for name in (rule.wild or "").split()
    ]
    words = f", with {listed(wild)} wild" if wild else ""
    if rule.order:
        words += f", where hands rank from the best as: {'; '.join(rule.order)}"
    return words
