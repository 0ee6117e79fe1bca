"""The built-in house games that have no wild cards, and the side bets."""

from pokerrules.cards.hand_rules import HandRule
from pokerrules.cards.ranks import Ranking
from pokerrules.house import (
    HoleTable,
    HouseGame,
    Jackpot,
    Paytable,
    Qualifier,
    SideBet,
    Street,
    Wager,
)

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
_LOSING_BLIND = Paytable(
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
).with_paytable("blind", _LOSING_BLIND, on="loss")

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

#: A side bet for the hold'em games on whichever hand loses, the seat's or the dealer's.
BAD_BEAT = SideBet(
    "bad beat",
    Paytable(
        {
            "straight flush": 7500,
            "four of a kind": 500,
            "full house": 50,
            "flush": 30,
            "straight": 20,
            "three of a kind": 9,
        }
    ),
    reads="losing hand",
)

#: A side bet for the hold'em games on the two hole cards.
HOLE_CARD_BONUS = SideBet(
    "hole card bonus",
    HoleTable(
        {
            "AA v AA": 1000,
            "AA": 30,
            "AKs": 25,
            "AQs,AJs": 20,
            "AKo": 15,
            "JJ-KK": 10,
            "AQo,AJo": 5,
            "22-TT": 3,
        }
    ),
)

#: A side bet for the hold'em games on the two hole cards and four extra cards.
SIX_CARD_BONUS = SideBet(
    "six card bonus",
    Paytable(
        {
            "royal flush": 1000,
            "straight flush": 200,
            "four of a kind": 50,
            "full house": 25,
            "flush": 20,
            "straight": 10,
            "three of a kind": 5,
        }
    ),
    reads="hole",
    extra_cards=4,
)

#: Three Card Poker's side bet on the best five of the seat's and the dealer's cards.
THREE_CARD_SIX_CARD_BONUS = SIX_CARD_BONUS.replace(
    reads="both holes", extra_cards=0, hand=HandRule()
)

#: A side bet for the hold'em games on the hole and the flop. It costs 1, and needs a meter.
PROGRESSIVE = SideBet(
    "progressive",
    Paytable(
        {
            "royal flush": Jackpot("100%"),
            "straight flush": Jackpot("10%"),
            "four of a kind": "300 for 1",
            "full house": "50 for 1",
            "flush": "40 for 1",
            "straight": "30 for 1",
            "three of a kind": "9 for 1",
        }
    ),
    street="flop",
    capped=False,
    minimum=1,
    limit=1,
)

#: The other table of Casino Hold'em's AA Bonus, for ``with_paytable("aa", FLAT_AA_TABLE)``.
FLAT_AA_TABLE = Paytable({"flush": 25, "pair of aces": 7})

#: Three Card Poker: fold or bet 1x, with the Ante Bonus, Pair Plus and the Six Card Bonus.
THREE_CARD_POKER = HouseGame(
    name="Three Card Poker",
    hand=HandRule(Ranking.THREE_CARD),
    hole_cards=3,
    qualifier=Qualifier("queen high"),
    wagers=(
        Wager(
            "ante",
            unqualified="win",
            bonus=Paytable(
                {"straight flush": 5, "three of a kind": 4, "straight": 1}, otherwise="push"
            ),
        ),
    ),
    play=Wager("play", unqualified="push"),
    streets=(Street("deal", choices=("fold", "bet 1x")),),
    side_bets=(
        SideBet(
            "pair plus",
            Paytable(
                {"straight flush": 40, "three of a kind": 30, "straight": 6, "flush": 4, "pair": 1}
            ),
            survives_fold=False,
        ),
        THREE_CARD_SIX_CARD_BONUS,
    ),
)

_CARIBBEAN_BET = Paytable(
    {
        "royal flush": 100,
        "straight flush": 50,
        "four of a kind": 20,
        "full house": 7,
        "flush": 5,
        "straight": 4,
        "three of a kind": 3,
        "two pair": 2,
    },
    otherwise=1,
)

#: Caribbean Stud: five cards each, one of the dealer's face up, and a 2x bet paid by hand.
CARIBBEAN_STUD = HouseGame(
    name="Caribbean Stud",
    hole_cards=5,
    dealer_up=1,
    qualifier=Qualifier("ace king"),
    wagers=(Wager("ante", unqualified="win"),),
    play=Wager("play", on_win=_CARIBBEAN_BET, unqualified="push"),
    streets=(Street("deal", choices=("fold", "bet 2x")),),
)

#: Four Card Poker: five cards against the dealer's six, and the seat wins ties.
FOUR_CARD_POKER = HouseGame(
    name="Four Card Poker",
    hand=HandRule(Ranking.FOUR_CARD),
    hole_cards=5,
    dealer_cards=6,
    dealer_up=1,
    wagers=(
        Wager(
            "ante",
            on_tie=1,
            bonus=Paytable(
                {"four of a kind": 25, "straight flush": 20, "three of a kind": 2}, otherwise="push"
            ),
        ),
    ),
    play=Wager("play", on_tie=1),
    streets=(Street("deal", choices=("fold", "bet 1x", "bet 2x", "bet 3x")),),
)

_SUPER_BONUS = Paytable(
    {
        "four aces": 200,
        "four of a kind": 30,
        "straight flush": 15,
        "three of a kind": 2,
        "flush": "3:2",
        "straight": 1,
    },
    otherwise="push",
)
_QUEENS_UP = Paytable(
    {
        "four of a kind": 50,
        "straight flush": 40,
        "three of a kind": 7,
        "flush": 4,
        "straight": 3,
        "two pair": 2,
        "pair of queens": 1,
    }
)

#: Crazy 4 Poker: equal Ante and Super Bonus, up to 3x with aces, and the Queens Up side bet.
CRAZY_4_POKER = HouseGame(
    name="Crazy 4 Poker",
    hand=HandRule(Ranking.FOUR_CARD),
    hole_cards=5,
    qualifier=Qualifier("king high"),
    wagers=(
        Wager("ante", unqualified="push"),
        Wager(
            "super bonus",
            matches="ante",
            on_win=_SUPER_BONUS,
            on_tie=_SUPER_BONUS,
            on_loss=_SUPER_BONUS.replace(otherwise="lose"),
            unqualified="win",
        ),
    ),
    play=Wager("play", unqualified="win"),
    streets=(
        Street(
            "deal",
            choices=("fold", "bet 1x", "bet 2x", "bet 3x"),
            needs={"bet 2x": "pair of aces", "bet 3x": "pair of aces"},
        ),
    ),
    side_bets=(SideBet("queens up", _QUEENS_UP, survives_fold=False),),
)

_LET_IT_RIDE = Paytable(
    {
        "royal flush": 1000,
        "straight flush": 200,
        "four of a kind": 50,
        "full house": 11,
        "flush": 8,
        "straight": 5,
        "three of a kind": 3,
        "two pair": 2,
        "pair of tens": 1,
    }
)

#: Let It Ride. To let one of the three bets ride is to bet 1x, and to take it back is to check.
LET_IT_RIDE = HouseGame(
    name="Let It Ride",
    hole_cards=3,
    dealer_cards=0,
    wagers=(Wager("ante", on_win=_LET_IT_RIDE),),
    play=Wager("play", on_win=_LET_IT_RIDE),
    streets=(
        Street("third", choices=("check", "bet 1x")),
        Street("fourth", board=1, choices=("check", "bet 1x")),
        Street("fifth", board=1),
    ),
)

_MISSISSIPPI = Paytable(
    {
        "royal flush": 500,
        "straight flush": 100,
        "four of a kind": 40,
        "full house": 10,
        "flush": 6,
        "straight": 4,
        "three of a kind": 3,
        "two pair": 2,
        "pair of jacks": 1,
        "pair of sixes": "push",
    }
)
_UP_TO_3X = ("fold", "bet 1x", "bet 2x", "bet 3x")

#: Mississippi Stud: fold or bet up to 3x before each of three board cards.
MISSISSIPPI_STUD = HouseGame(
    name="Mississippi Stud",
    dealer_cards=0,
    wagers=(Wager("ante", on_win=_MISSISSIPPI),),
    play=Wager("play", on_win=_MISSISSIPPI),
    streets=(
        Street("deal", choices=_UP_TO_3X),
        Street("third", board=1, choices=_UP_TO_3X),
        Street("fourth", board=1, choices=_UP_TO_3X),
        Street("fifth", board=1),
    ),
)

_NINE_SIX = Paytable(
    {
        "royal flush": 800,
        "straight flush": 50,
        "four of a kind": 25,
        "full house": 9,
        "flush": 6,
        "straight": 4,
        "three of a kind": 3,
        "two pair": 2,
        "jacks or better": 1,
    },
    pays="for",
)

#: Jacks or Better video poker, with the full-pay 9/6 table: five cards and one draw.
JACKS_OR_BETTER = HouseGame(
    name="Jacks or Better",
    hole_cards=5,
    dealer_cards=0,
    wagers=(Wager("ante", on_win=_NINE_SIX),),
    streets=(Street("draw", draw=5),),
)

_BONUS = Paytable(
    {
        "royal flush": 800,
        "straight flush": 50,
        "four aces": 80,
        "four 2s-4s": 40,
        "four 5s-Ks": 25,
        "full house": 8,
        "flush": 5,
        "straight": 4,
        "three of a kind": 3,
        "two pair": 2,
        "jacks or better": 1,
    },
    pays="for",
)

#: Bonus Poker, with the 8/5 table: video poker that pays more for four aces and for four 2s to 4s.
BONUS_POKER = JACKS_OR_BETTER.replace(name="Bonus Poker", wagers=(Wager("ante", on_win=_BONUS),))

_DOUBLE_DOUBLE = Paytable(
    {
        "royal flush": 800,
        "straight flush": 50,
        "four aces with 2-4": 400,
        "four 2s-4s with A-4": 160,
        "four aces": 160,
        "four 2s-4s": 80,
        "four 5s-Ks": 50,
        "full house": 9,
        "flush": 6,
        "straight": 4,
        "three of a kind": 3,
        "two pair": 1,
        "jacks or better": 1,
    },
    pays="for",
)

#: Double Double Bonus, with the 9/6 table: video poker in which the kicker of quads counts.
DOUBLE_DOUBLE_BONUS = JACKS_OR_BETTER.replace(
    name="Double Double Bonus", wagers=(Wager("ante", on_win=_DOUBLE_DOUBLE),)
)
