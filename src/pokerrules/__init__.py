"""Poker rules from composable parts, over a C evaluator."""

from importlib import import_module as _import_module

__version__ = "1.0.0"

# Each name loads on first use, so that a program that only ranks hands starts quickly.
_HOMES = {
    "core.errors": (
        "CardError",
        "FormatError",
        "IllegalAction",
        "LimitError",
        "PokerError",
        "RulesError",
    ),
    "core.cards": ("Card", "parse_cards"),
    "core.decks": ("Deck", "ROYAL_DECK", "STANDARD_DECK"),
    "core.ranks": ("Category", "HandRank"),
    "core.evaluation": ("best_five", "evaluate"),
    "core.batches": ("evaluate_many",),
    "core.actions": ("Action", "AllIn", "Bet", "Call", "Check", "Fold", "RaiseTo", "parse_action"),
    "core.events": ("Acted", "BoardDealt", "Event", "HoleDealt", "Shown"),
    "core.state": ("LegalActions", "State", "View"),
    "analysis.ranges": ("Range",),
    "analysis.equities": ("Equity", "equity"),
    "analysis.edge": ("analyze",),
    "analysis.advice": ("BestPlay", "advise"),
    "analysis.simulation": ("simulate",),
    "files.games": ("load_game", "save_game"),
    "files.snapshots": ("from_json", "json_schema"),
}
_HOME_OF = {name: home for home, names in _HOMES.items() for name in names}


def __getattr__(name: str) -> object:
    if name not in _HOME_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    value = globals()[name] = getattr(_import_module(f"{__name__}.{_HOME_OF[name]}"), name)
    return value
