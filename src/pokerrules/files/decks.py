"""A deck, as a game file or the command line names it."""

from __future__ import annotations

from pokerrules.core.decks import ROYAL_DECK, STANDARD_DECK, Deck

_NAMED = {"standard": STANDARD_DECK, "royal": ROYAL_DECK}


def read_deck(text: str) -> Deck:
    return _NAMED.get(text.strip().lower()) or Deck.from_ranks(text)
