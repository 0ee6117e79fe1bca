"""Games against the dealer: the parts that define one, and the round that plays it."""

from pokerrules.house.events import DealerDealt, DealerShown, Payout, Settled, Staked
from pokerrules.house.game import HouseGame
from pokerrules.house.paytables import Paytable, Qualifier
from pokerrules.house.round import Round
from pokerrules.house.streets import Street
from pokerrules.house.view import RoundView
from pokerrules.house.wagers import SideBet, Wager

__all__ = [
    "DealerDealt",
    "DealerShown",
    "HouseGame",
    "Payout",
    "Paytable",
    "Qualifier",
    "Round",
    "RoundView",
    "Settled",
    "SideBet",
    "Staked",
    "Street",
    "Wager",
]
