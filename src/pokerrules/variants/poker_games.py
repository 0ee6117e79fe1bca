"""The built-in games between players, and the mixed games."""

from pokerrules.cards.decks import ROYAL_DECK, Deck
from pokerrules.cards.hand_rules import HandRule
from pokerrules.cards.ranks import Ranking
from pokerrules.poker import Blinds, FixedLimit, NoLimit, PokerGame, PokerStreet, PotLimit
from pokerrules.tables.rotation import Rotation

#: No-limit Texas Hold'em for two to ten, with blinds of 1 and 2.
TEXAS_HOLDEM = PokerGame(name="Texas Hold'em", blinds=Blinds(1, 2), betting=NoLimit())

#: No-limit Hold'em on the 20-card deck, for two to six.
ROYAL_HOLDEM = TEXAS_HOLDEM.replace(name="Royal Hold'em", deck=ROYAL_DECK)

_PREFLOP, _FLOP, _TURN, _RIVER = TEXAS_HOLDEM.streets

#: Pot-limit Omaha: four hole cards, of which exactly two play.
OMAHA = PokerGame(
    name="Omaha",
    blinds=Blinds(1, 2),
    betting=PotLimit(),
    streets=(_PREFLOP.replace(down=4), _FLOP, _TURN, _RIVER),
    hands=(HandRule(from_hole=2),),
)

#: Pot-limit Omaha with five hole cards, for two to eight.
FIVE_CARD_OMAHA = OMAHA.replace(
    name="Five-Card Omaha", streets=(_PREFLOP.replace(down=5), _FLOP, _TURN, _RIVER)
)

#: Pot-limit Omaha with six hole cards, for two to seven.
SIX_CARD_OMAHA = OMAHA.replace(
    name="Six-Card Omaha", streets=(_PREFLOP.replace(down=6), _FLOP, _TURN, _RIVER)
)

#: Five-card Omaha with the first board card face up before the first betting.
COURCHEVEL = OMAHA.replace(
    name="Courchevel",
    streets=(_PREFLOP.replace(down=5, board=1), _FLOP.replace(board=2), _TURN, _RIVER),
)

#: Fixed-limit Omaha, in which the best low of eight or better takes half of each pot.
OMAHA_HI_LO = OMAHA.replace(
    name="Omaha Hi-Lo",
    betting=FixedLimit(2, 4),
    hands=(*OMAHA.hands, HandRule(Ranking.ACE_TO_FIVE, from_hole=2, qualifier="eight low")),
)

#: No-limit Short Deck: 36 cards, a flush beats a full house, antes, and a blind on the button.
SHORT_DECK_HOLDEM = TEXAS_HOLDEM.replace(
    name="Short Deck Hold'em",
    blinds=Blinds.on_button(2, ante=2),
    deck=Deck("6789TJQKA"),
    hands=(HandRule(Ranking.SHORT_DECK),),
)

#: No-limit hold'em with three hole cards, one of which is discarded before the flop.
PINEAPPLE = TEXAS_HOLDEM.replace(
    name="Pineapple", streets=(_PREFLOP.replace(down=3), _FLOP.replace(discard=1), _TURN, _RIVER)
)

#: Pineapple with the discard before the turn.
CRAZY_PINEAPPLE = TEXAS_HOLDEM.replace(
    name="Crazy Pineapple",
    streets=(_PREFLOP.replace(down=3), _FLOP, _TURN.replace(discard=1), _RIVER),
)

#: Fixed-limit Seven-Card Stud for two to eight.
SEVEN_CARD_STUD = PokerGame(
    name="Seven-Card Stud",
    blinds=Blinds.stud(bring_in=1, complete=2, ante=1),
    betting=FixedLimit(2, 4),
    max_players=8,
    streets=(
        PokerStreet("third", down=2, up=1, opener="low card"),
        PokerStreet("fourth", up=1, opener="high hand"),
        PokerStreet("fifth", up=1, opener="high hand", big_bet=True),
        PokerStreet("sixth", up=1, opener="high hand", big_bet=True),
        PokerStreet("seventh", down=1, opener="high hand", big_bet=True),
    ),
)

#: Stud in which the best low of eight or better takes half of each pot.
STUD_HI_LO = SEVEN_CARD_STUD.replace(
    name="Stud Hi-Lo", hands=(HandRule(), HandRule(Ranking.ACE_TO_FIVE, qualifier="eight low"))
)

#: Stud in which the best ace-to-five low wins.
RAZZ = SEVEN_CARD_STUD.replace(
    name="Razz",
    streets=(
        SEVEN_CARD_STUD.streets[0].replace(opener="high card"),
        *(street.replace(opener="low hand") for street in SEVEN_CARD_STUD.streets[1:]),
    ),
    hands=(HandRule(Ranking.ACE_TO_FIVE),),
)

#: Fixed-limit Five-Card Draw for two to six.
FIVE_CARD_DRAW = PokerGame(
    name="Five-Card Draw",
    blinds=Blinds(1, 2),
    betting=FixedLimit(2, 4),
    max_players=6,
    streets=(PokerStreet("predraw", down=5), PokerStreet("draw", draw=5, big_bet=True)),
)

#: No-limit deuce-to-seven lowball with one draw.
SINGLE_DRAW = FIVE_CARD_DRAW.replace(
    name="2-7 Single Draw", betting=NoLimit(), hands=(HandRule(Ranking.DEUCE_TO_SEVEN),)
)

#: Fixed-limit deuce-to-seven lowball with three draws.
TRIPLE_DRAW = FIVE_CARD_DRAW.replace(
    name="2-7 Triple Draw",
    streets=(
        PokerStreet("predraw", down=5),
        PokerStreet("first draw", draw=5),
        PokerStreet("second draw", draw=5, big_bet=True),
        PokerStreet("third draw", draw=5, big_bet=True),
    ),
    hands=SINGLE_DRAW.hands,
)

#: Fixed-limit Badugi for two to eight: four cards and three draws.
BADUGI = TRIPLE_DRAW.replace(
    name="Badugi",
    max_players=8,
    streets=(
        PokerStreet("predraw", down=4),
        *(street.replace(draw=4) for street in TRIPLE_DRAW.streets[1:]),
    ),
    hands=(HandRule(Ranking.BADUGI),),
)

_LIMIT_HOLDEM = TEXAS_HOLDEM.replace(name="Limit Texas Hold'em", betting=FixedLimit(2, 4))

#: Eight hands each of limit hold'em, Omaha hi-lo, razz, stud and stud hi-lo, for two to eight.
HORSE = Rotation([_LIMIT_HOLDEM, OMAHA_HI_LO, RAZZ, SEVEN_CARD_STUD, STUD_HI_LO])

#: Eight hands each of triple draw, HORSE's games, no-limit hold'em and Omaha, for two to six.
EIGHT_GAME = Rotation([TRIPLE_DRAW, *HORSE.games, TEXAS_HOLDEM, OMAHA])
