"""The built-in games. Each is made of public parts alone: copy one and change it."""

from pokerrules.core.decks import ROYAL_DECK
from pokerrules.house import HouseGame, Paytable, Qualifier, SideBet, Street, Wager
from pokerrules.poker import Blinds, NoLimit, PokerGame

__all__ = [
    "CASINO_HOLDEM",
    "HEADS_UP_HOLDEM",
    "PAY_BY_HAND_HOLDEM",
    "ROYAL_HOLDEM",
    "TEXAS_HOLDEM",
    "TEXAS_HOLDEM_BONUS",
    "ULTIMATE_HOLDEM",
]

_BLIND = Paytable(
    {
        "royal flush": 500,
        "straight flush": 50,
        "four of a kind": 10,
        "full house": 3,
        "flush": "3:2",
        "straight": 1,
    },
    otherwise="push",
)
_TRIPS = Paytable(
    {
        "royal flush": 50,
        "straight flush": 40,
        "four of a kind": 30,
        "full house": 8,
        "flush": 7,
        "straight": 4,
        "three of a kind": 3,
    }
)
_BAD_BEAT = Paytable(
    {"straight flush": 500, "four of a kind": 50, "full house": 10, "flush": 8, "straight": 5}
)
_CASINO_ANTE = Paytable(
    {"royal flush": 100, "straight flush": 20, "four of a kind": 10, "full house": 3, "flush": 2},
    otherwise=1,
)
_AA_BONUS = Paytable(
    {
        "royal flush": 100,
        "straight flush": 50,
        "four of a kind": 40,
        "full house": 30,
        "flush": 20,
        "pair of aces": 7,
    }
)

#: Ultimate Texas Hold'em: equal Ante and Blind, one Play bet, and the Trips side bet.
ULTIMATE_HOLDEM = HouseGame(
    name="Ultimate Texas Hold'em",
    qualifier=Qualifier("pair"),
    wagers=(
        Wager("ante", unqualified="push", limit=500),
        Wager("blind", matches="ante", on_win=_BLIND),
    ),
    play=Wager("play"),
    max_bets=1,
    streets=(
        Street("preflop", board=0, choices=("check", "bet 3x", "bet 4x")),
        Street("flop", board=3, choices=("check", "bet 2x")),
        Street("river", board=2, choices=("fold", "bet 1x")),
    ),
    side_bets=(SideBet("trips", _TRIPS, street="river", survives_fold=True, limit=100),),
    max_payout=50_000,
)

#: Casino Hold'em: an Ante paid by hand, one call on the flop, and the AA Bonus side bet.
CASINO_HOLDEM = HouseGame(
    name="Casino Hold'em",
    qualifier=Qualifier("pair of 4s"),
    wagers=(Wager("ante", on_win=_CASINO_ANTE, unqualified="win"),),
    play=Wager("call", unqualified="push"),
    max_bets=1,
    streets=(Street("flop", board=3, choices=("fold", "bet 2x")), Street("river", board=2)),
    side_bets=(SideBet("aa", _AA_BONUS, street="flop", survives_fold=False),),
)

#: Another name for :data:`CASINO_HOLDEM`.
PAY_BY_HAND_HOLDEM = CASINO_HOLDEM

#: Heads-Up Hold'em: Ultimate with 3x before the flop, and a Blind that pays on bad beats.
HEADS_UP_HOLDEM = ULTIMATE_HOLDEM.replace(
    name="Heads-Up Hold'em",
    streets=(Street("preflop", choices=("check", "bet 3x")), *ULTIMATE_HOLDEM.streets[1:]),
).with_paytable("blind", _BAD_BEAT, on="loss")

#: Texas Hold'em Bonus: up to three bets, and no qualifier.
TEXAS_HOLDEM_BONUS = HouseGame(
    name="Texas Hold'em Bonus",
    wagers=(Wager("ante", on_win=Paytable({"straight": 1}, otherwise="push")),),
    play=Wager("play"),
    streets=(
        Street("preflop", board=0, choices=("fold", "bet 2x")),
        Street("flop", board=3, choices=("check", "bet 1x")),
        Street("turn", board=1, choices=("check", "bet 1x")),
        Street("river", board=1),
    ),
)

#: No-limit Texas Hold'em for two to ten, with blinds of 1 and 2.
TEXAS_HOLDEM = PokerGame(name="Texas Hold'em", blinds=Blinds(1, 2), betting=NoLimit())

#: No-limit Hold'em on the 20-card deck, for two to six.
ROYAL_HOLDEM = TEXAS_HOLDEM.replace(name="Royal Hold'em", deck=ROYAL_DECK)
