from . import (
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
from .analysis.equity.arrays import (
    canonical as canonical,
    equity_by_hand as equity_by_hand,
    equity_many as equity_many,
)
from .analysis.equity.equities import equity as equity
from .analysis.pricing.advice import BestPlay as BestPlay, advise as advise
from .analysis.pricing.edge import analyze as analyze
from .analysis.pricing.fitting import fit as fit
from .analysis.pricing.risk import risk as risk
from .analysis.pricing.strategy_card import strategy_card as strategy_card
from .analysis.simulation import simulate as simulate
from .cards.arrays import evaluate_many as evaluate_many
from .cards.cards import Card as Card, parse_cards as parse_cards
from .cards.decks import ROYAL_DECK as ROYAL_DECK, STANDARD_DECK as STANDARD_DECK, Deck as Deck
from .cards.evaluation import best_five as best_five, evaluate as evaluate
from .cards.hand_rules import HandRule as HandRule
from .cards.hands import Hands as Hands
from .cards.ranges import Range as Range
from .cards.ranks import Category as Category, HandRank as HandRank, Ranking as Ranking
from .errors import (
    CardError as CardError,
    FormatError as FormatError,
    IllegalAction as IllegalAction,
    LimitError as LimitError,
    PokerError as PokerError,
    RulesError as RulesError,
    RulesWarning as RulesWarning,
)
from .play.actions import (
    Action as Action,
    AllIn as AllIn,
    Bet as Bet,
    Call as Call,
    Check as Check,
    Discard as Discard,
    Fold as Fold,
    LegalActions as LegalActions,
    RaiseTo as RaiseTo,
    parse_action as parse_action,
)
from .play.card_sources import Wanted as Wanted
from .play.events import (
    Acted as Acted,
    BoardDealt as BoardDealt,
    Discarded as Discarded,
    Event as Event,
    HoleDealt as HoleDealt,
    Shown as Shown,
    Voided as Voided,
)
from .play.state import State as State, View as View
from .reports.par_sheet import par_sheet as par_sheet
from .storage.games import load_game as load_game, save_game as save_game
from .storage.snapshots import from_json as from_json, json_schema as json_schema

__version__: str
