"""Poker rules from composable parts, over a C evaluator."""

import typing as _typing
from importlib import import_module as _import_module

__version__ = "1.0.0"

__all__ = [
    "ROYAL_DECK",
    "STANDARD_DECK",
    "Acted",
    "Action",
    "AllIn",
    "BestPlay",
    "Bet",
    "BoardDealt",
    "Call",
    "Card",
    "CardError",
    "Category",
    "Check",
    "Deck",
    "Event",
    "Fold",
    "FormatError",
    "HandRank",
    "HoleDealt",
    "IllegalAction",
    "LegalActions",
    "LimitError",
    "PokerError",
    "RaiseTo",
    "Range",
    "RulesError",
    "RulesWarning",
    "Shown",
    "State",
    "View",
    "advise",
    "analysis",
    "analyze",
    "best_five",
    "equity",
    "evaluate",
    "evaluate_many",
    "from_json",
    "house",
    "json_schema",
    "load_game",
    "parse_action",
    "parse_cards",
    "phh",
    "poker",
    "save_game",
    "simulate",
    "tables",
    "variants",
]

if _typing.TYPE_CHECKING:
    from pokerrules import analysis, house, phh, poker, tables, variants
    from pokerrules.analysis.advice import BestPlay, advise
    from pokerrules.analysis.edge import analyze
    from pokerrules.analysis.equities import equity
    from pokerrules.analysis.ranges import Range
    from pokerrules.analysis.simulation import simulate
    from pokerrules.core.actions import Action, AllIn, Bet, Call, Check, Fold, RaiseTo, parse_action
    from pokerrules.core.batches import evaluate_many
    from pokerrules.core.cards import Card, parse_cards
    from pokerrules.core.decks import ROYAL_DECK, STANDARD_DECK, Deck
    from pokerrules.core.errors import (
        CardError,
        FormatError,
        IllegalAction,
        LimitError,
        PokerError,
        RulesError,
        RulesWarning,
    )
    from pokerrules.core.evaluation import best_five, evaluate
    from pokerrules.core.events import Acted, BoardDealt, Event, HoleDealt, Shown
    from pokerrules.core.ranks import Category, HandRank
    from pokerrules.core.state import LegalActions, State, View
    from pokerrules.files.games import load_game, save_game
    from pokerrules.files.snapshots import from_json, json_schema

else:
    # Each name loads on first use, so that a program that only ranks hands starts quickly.
    _HOMES = {
        "analysis.advice": ("BestPlay", "advise"),
        "analysis.edge": ("analyze",),
        "analysis.equities": ("equity",),
        "analysis.ranges": ("Range",),
        "analysis.simulation": ("simulate",),
        "core.actions": (
            "Action",
            "AllIn",
            "Bet",
            "Call",
            "Check",
            "Fold",
            "RaiseTo",
            "parse_action",
        ),
        "core.batches": ("evaluate_many",),
        "core.cards": ("Card", "parse_cards"),
        "core.decks": ("Deck", "ROYAL_DECK", "STANDARD_DECK"),
        "core.errors": (
            "CardError",
            "FormatError",
            "IllegalAction",
            "LimitError",
            "PokerError",
            "RulesError",
            "RulesWarning",
        ),
        "core.evaluation": ("best_five", "evaluate"),
        "core.events": ("Acted", "BoardDealt", "Event", "HoleDealt", "Shown"),
        "core.ranks": ("Category", "HandRank"),
        "core.state": ("LegalActions", "State", "View"),
        "files.games": ("load_game", "save_game"),
        "files.snapshots": ("from_json", "json_schema"),
    }
    _HOME_OF = {name: home for home, names in _HOMES.items() for name in names}

    def __getattr__(name: str) -> object:
        if name in _HOME_OF:
            value = getattr(_import_module(f"{__name__}.{_HOME_OF[name]}"), name)
        elif name in __all__:
            value = _import_module(f"{__name__}.{name}")
        else:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = value
        return value

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
