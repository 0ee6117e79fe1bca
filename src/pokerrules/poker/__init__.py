"""Games between players: the parts that define one, and the hand that plays it."""

import typing as _typing

from pokerrules.core.exports import exports as _exports

if _typing.TYPE_CHECKING:
    from pokerrules.poker.betting import (
        BettingStructure as BettingStructure,
        FixedLimit as FixedLimit,
        NoLimit as NoLimit,
        PotLimit as PotLimit,
        Spot as Spot,
        SpreadLimit as SpreadLimit,
    )
    from pokerrules.poker.blinds import Blinds as Blinds
    from pokerrules.poker.events import (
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
    from pokerrules.poker.game import PokerGame as PokerGame
    from pokerrules.poker.hand import Hand as Hand, HandView as HandView
    from pokerrules.poker.legal import LegalBets as LegalBets
    from pokerrules.poker.pots import Pot as Pot, Rake as Rake
    from pokerrules.poker.streets import PokerStreet as PokerStreet
else:
    __all__, __getattr__, __dir__ = _exports(
        __name__,
        {
            "betting": "BettingStructure FixedLimit NoLimit PotLimit Spot SpreadLimit",
            "blinds": "Blinds",
            "events": "HandEnded HandStarted Mucked Posted Raked Returned StreetStarted "
            "TurnedUp UpDealt Won",
            "game": "PokerGame",
            "hand": "Hand HandView",
            "legal": "LegalBets",
            "pots": "Pot Rake",
            "streets": "PokerStreet",
        },
    )
