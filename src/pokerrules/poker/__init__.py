"""Games between players: the parts that define one, and the hand that plays it."""

from pokerrules.poker.betting import (
    BettingStructure,
    FixedLimit,
    NoLimit,
    PotLimit,
    Spot,
    SpreadLimit,
)
from pokerrules.poker.blinds import Blinds
from pokerrules.poker.events import (
    HandEnded,
    HandStarted,
    Mucked,
    Posted,
    Raked,
    Returned,
    TurnedUp,
    Won,
)
from pokerrules.poker.game import PokerGame
from pokerrules.poker.hand import Hand
from pokerrules.poker.legal import LegalBets
from pokerrules.poker.pots import Pot, Rake
from pokerrules.poker.view import HandView

__all__ = [
    "BettingStructure",
    "Blinds",
    "FixedLimit",
    "Hand",
    "HandEnded",
    "HandStarted",
    "HandView",
    "LegalBets",
    "Mucked",
    "NoLimit",
    "PokerGame",
    "Posted",
    "Pot",
    "PotLimit",
    "Rake",
    "Raked",
    "Returned",
    "Spot",
    "SpreadLimit",
    "TurnedUp",
    "Won",
]
