"""Poker rules from composable parts, over a C evaluator."""

import typing as _typing

from pokerrules.core.exports import exports as _exports

__version__ = "2.0.0"

if _typing.TYPE_CHECKING:
    from pokerrules import (
        analysis as analysis,
        batch as batch,
        envs as envs,
        house as house,
        phh as phh,
        poker as poker,
        sites as sites,
        tables as tables,
        variants as variants,
    )
    from pokerrules.analysis.equity.arrays import (
        canonical as canonical,
        equity_by_hand as equity_by_hand,
        equity_many as equity_many,
    )
    from pokerrules.analysis.equity.equities import equity as equity
    from pokerrules.analysis.pricing.advice import BestPlay as BestPlay, advise as advise
    from pokerrules.analysis.pricing.card.finding import strategy_card as strategy_card
    from pokerrules.analysis.pricing.edge import analyze as analyze
    from pokerrules.analysis.pricing.fitting import fit as fit
    from pokerrules.analysis.pricing.risks import risk as risk
    from pokerrules.analysis.simulation import simulate as simulate
    from pokerrules.core.actions import (
        Action as Action,
        AllIn as AllIn,
        Bet as Bet,
        Call as Call,
        Check as Check,
        Discard as Discard,
        Fold as Fold,
        RaiseTo as RaiseTo,
        parse_action as parse_action,
    )
    from pokerrules.core.batches import evaluate_many as evaluate_many
    from pokerrules.core.cards import Card as Card, parse_cards as parse_cards
    from pokerrules.core.decks import (
        ROYAL_DECK as ROYAL_DECK,
        STANDARD_DECK as STANDARD_DECK,
        Deck as Deck,
    )
    from pokerrules.core.errors import (
        CardError as CardError,
        FormatError as FormatError,
        IllegalAction as IllegalAction,
        LimitError as LimitError,
        PokerError as PokerError,
        RulesError as RulesError,
        RulesWarning as RulesWarning,
    )
    from pokerrules.core.evaluation import best_five as best_five, evaluate as evaluate
    from pokerrules.core.events import (
        Acted as Acted,
        BoardDealt as BoardDealt,
        Discarded as Discarded,
        Event as Event,
        HoleDealt as HoleDealt,
        Shown as Shown,
    )
    from pokerrules.core.hand_rules import HandRule as HandRule
    from pokerrules.core.legal import LegalActions as LegalActions
    from pokerrules.core.outside import Wanted as Wanted
    from pokerrules.core.ranges import Range as Range
    from pokerrules.core.ranks import Category as Category, HandRank as HandRank, Ranking as Ranking
    from pokerrules.core.state import State as State, View as View
    from pokerrules.files.games import load_game as load_game, save_game as save_game
    from pokerrules.files.snapshots import from_json as from_json, json_schema as json_schema
else:
    __all__, __getattr__, __dir__ = _exports(
        __name__,
        {
            "": "analysis batch envs house phh poker sites tables variants",
            "analysis.pricing.advice": "BestPlay advise",
            "analysis.pricing.card.finding": "strategy_card",
            "analysis.pricing.edge": "analyze",
            "analysis.pricing.fitting": "fit",
            "analysis.pricing.risks": "risk",
            "analysis.equity.arrays": "canonical equity_by_hand equity_many",
            "analysis.equity.equities": "equity",
            "core.ranges": "Range",
            "analysis.simulation": "simulate",
            "core.actions": "Action AllIn Bet Call Check Discard Fold RaiseTo parse_action",
            "core.batches": "evaluate_many",
            "core.cards": "Card parse_cards",
            "core.decks": "ROYAL_DECK STANDARD_DECK Deck",
            "core.errors": "CardError FormatError IllegalAction LimitError PokerError RulesError "
            "RulesWarning",
            "core.evaluation": "best_five evaluate",
            "core.events": "Acted BoardDealt Discarded Event HoleDealt Shown",
            "core.hand_rules": "HandRule",
            "core.legal": "LegalActions",
            "core.outside": "Wanted",
            "core.ranks": "Category HandRank Ranking",
            "core.state": "State View",
            "files.games": "load_game save_game",
            "files.snapshots": "from_json json_schema",
        },
    )
