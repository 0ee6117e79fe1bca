"""The games that the sites deal with a board, by the sites' own names."""

from __future__ import annotations

import re
from typing import TypeAlias

from pokerrules import variants
from pokerrules.errors import RulesError, quoted
from pokerrules.poker.betting import FixedLimit, NoLimit, PotLimit
from pokerrules.poker.game import PokerGame

Limit: TypeAlias = NoLimit | PotLimit | FixedLimit


def _hi_lo(game: PokerGame) -> PokerGame:
    return game.replace(name=f"{game.name} Hi-Lo", hands=variants.OMAHA_HI_LO.hands)


# PokerStars' names. Only the deck, streets and hand rules of each game are used.
GAMES = {
    "Hold'em": variants.TEXAS_HOLDEM,
    "6+ Hold'em": variants.SHORT_DECK_HOLDEM,
    "Omaha": variants.OMAHA,
    "Omaha Hi/Lo": variants.OMAHA_HI_LO,
    "5 Card Omaha": variants.FIVE_CARD_OMAHA,
    "5 Card Omaha Hi/Lo": _hi_lo(variants.FIVE_CARD_OMAHA),
    "6 Card Omaha": variants.SIX_CARD_OMAHA,
    "6 Card Omaha Hi/Lo": _hi_lo(variants.SIX_CARD_OMAHA),
    "Courchevel": variants.COURCHEVEL,
    "Courchevel Hi/Lo": _hi_lo(variants.COURCHEVEL),
}
_LIMITS: dict[type[Limit], str] = {
    NoLimit: "No Limit",
    PotLimit: "Pot Limit",
    FixedLimit: "Limit",
}
_TITLES = {f"{name} {limit}": (name, kind) for name in GAMES for kind, limit in _LIMITS.items()}
_TITLES |= {  # GGPoker's short names
    "PLO": ("Omaha", PotLimit),
    "NLO": ("Omaha", NoLimit),
    "PLO-5": ("5 Card Omaha", PotLimit),
    "PLO-6": ("6 Card Omaha", PotLimit),
    "ShortDeck No Limit": ("6+ Hold'em", NoLimit),
}
_LAST_TITLE = re.compile(rf"(?<![^ (])({'|'.join(map(re.escape, _TITLES))})\)?$")


def read_title(title: str, is_tournament: bool) -> tuple[str, type[Limit]]:
    """A key of ``GAMES`` and a structure. A tournament's title begins with its name or buy-in."""
    if is_tournament and (last := _LAST_TITLE.search(title)):
        title = last[1]
    if title not in _TITLES:
        raise RulesError(
            f"the game {quoted(title, 80)} is not supported; sites' histories are read for "
            "hold'em, Short Deck, Omaha and Courchevel"
        )
    return _TITLES[title]


def title_of(game: PokerGame) -> str:
    """What PokerStars calls a game, such as ``Omaha Pot Limit``."""
    cards = game.deck, game.streets, game.hands, game.boards
    for name, known in GAMES.items():
        if cards == (known.deck, known.streets, known.hands, known.boards):
            if not isinstance(game.betting, Limit) or type(game.betting) not in _LIMITS:
                raise RulesError("PokerStars text holds only no limit, pot limit and fixed limit")
            return f"{name} {_LIMITS[type(game.betting)]}"
    raise RulesError(
        f"PokerStars text cannot hold {quoted(game.name)}; it holds hold'em, Short Deck, Omaha "
        "and Courchevel, each with its usual deck and one board"
    )
