from .betting import (
    BettingStructure as BettingStructure,
    Blinds as Blinds,
    FixedLimit as FixedLimit,
    NoLimit as NoLimit,
    PotLimit as PotLimit,
    Spot as Spot,
    SpreadLimit as SpreadLimit,
)
from .betting_round import LegalBets as LegalBets
from .events import (
    HandEnded as HandEnded,
    HandStarted as HandStarted,
    Mucked as Mucked,
    Posted as Posted,
    Raked as Raked,
    Returned as Returned,
    StreetStarted as StreetStarted,
    TurnedUp as TurnedUp,
    UpDealt as UpDealt,
    Won as Won,
)
from .game import PokerGame as PokerGame
from .hand import Hand as Hand, HandView as HandView
from .pots import Pot as Pot, Rake as Rake
from .streets import PokerStreet as PokerStreet
