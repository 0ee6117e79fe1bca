"""Poker rules from composable parts, over a C evaluator.

:func:`evaluate` ranks a hand, and the higher rank wins. :func:`equity` gives each player's chances.
The built-in games are in :mod:`pokerrules.variants`, and you assemble your own from the parts in
:mod:`pokerrules.house` and :mod:`pokerrules.poker`. A game's ``deal`` plays it, and :func:`analyze`
gives a house game's exact edge. :mod:`pokerrules.tables` keeps players and money from deal to deal.
"""

from functools import cache as _cache

import lazy_loader

__version__ = "2.0.0"

# Each name in __init__.pyi loads its module on first use, here and in every public package. That
# keeps the import quick. It also lets threads import at the same time: Python locks a module before
# its package, so a package that imported its own modules could deadlock with a thread that starts
# from one of those modules.
#
# Parsing that stub would add a sixth to the time of a program that only evaluates hands. So the
# evaluator's names are repeated here, and the stub is read when any other name is wanted.
_load_evaluator, _, _EVALUATOR_NAMES = lazy_loader.attach(
    __name__,
    submod_attrs={
        "cards.cards": ["Card", "parse_cards"],
        "cards.decks": ["ROYAL_DECK", "STANDARD_DECK", "Deck"],
        "cards.evaluation": ["best_five", "evaluate"],
        "cards.ranks": ["Category", "HandRank"],
    },
)
_read_stub = _cache(lazy_loader.attach_stub)


def __getattr__(name: str) -> object:
    if name in _EVALUATOR_NAMES:
        return _load_evaluator(name)
    load, _, names = _read_stub(__name__, __file__)
    return names if name == "__all__" else load(name)


def __dir__() -> list[str]:
    _, _, names = _read_stub(__name__, __file__)
    return list(names)
