"""The built-in house games that have wild cards."""

from pokerrules.cards.decks import Deck
from pokerrules.cards.hand_rules import HandRule
from pokerrules.house import HouseGame, Paytable, Street, Wager
from pokerrules.variants.house_games import JACKS_OR_BETTER

_FULL_PAY_DEUCES = Paytable(
    {
        "natural royal flush": 800,
        "four deuces": 200,
        "wild royal flush": 25,
        "five of a kind": 15,
        "straight flush": 9,
        "quads": 5,
        "full house": 3,
        "flush": 2,
        "straight": 2,
        "trips": 1,
    },
    pays="for",
)

#: Full-pay Deuces Wild video poker.
DEUCES_WILD = JACKS_OR_BETTER.replace(
    name="Deuces Wild", hand=HandRule(wild="2"), wagers=(Wager("ante", on_win=_FULL_PAY_DEUCES),)
)

_KINGS_OR_BETTER = Paytable(
    {
        "natural royal flush": 800,
        "five of a kind": 200,
        "wild royal flush": 100,
        "straight flush": 50,
        "quads": 20,
        "full house": 7,
        "flush": 5,
        "straight": 3,
        "trips": 2,
        "two pair": 1,
        "kings or better": 1,
    },
    pays="for",
)

#: Joker Poker, the video poker with 53 cards that pays from a pair of kings.
JOKER_POKER = JACKS_OR_BETTER.replace(
    name="Joker Poker",
    deck=Deck(jokers=1),
    hand=HandRule(wild="joker"),
    wagers=(Wager("ante", on_win=_KINGS_OR_BETTER),),
)

_DJ_ORDER = (
    *("five wilds", "royal flush", "five of a kind", "straight flush", "four of a kind"),
    *("full house", "flush", "straight", "three of a kind", "two pair", "pair", "high card"),
)
_DJ_BLIND = Paytable(
    {
        "five wilds": 1000,
        "royal flush": 50,
        "five of a kind": 10,
        "straight flush": 9,
        "quads": 4,
        "full house": 3,
        "flush": 2,
        "straight": 1,
    },
    otherwise="push",
)

#: DJ Wild: five cards each, with deuces and the joker wild. A royal flush beats five of a kind.
DJ_WILD = HouseGame(
    name="DJ Wild",
    deck=Deck(jokers=1),
    hand=HandRule(wild="2 joker", order=_DJ_ORDER),
    hole_cards=5,
    wagers=(Wager("ante"), Wager("blind", matches="ante", on_win=_DJ_BLIND)),
    play=Wager("play"),
    streets=(Street("deal", choices=("fold", "bet 2x")),),
)
