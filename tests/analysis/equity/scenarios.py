"""Match-ups with their exact equities, for the tests and the benchmarks."""

from pokerrules import variants

HANDS = ["AsKs", "QdQh", "7c6c", "JhTh", "2d2s", "Ad9c"]
NARROW = ["QQ+,AKs,AKo", "22+,ATs+,KQs,AQo+"]
WIDE = [
    "22+,A2s+,K9s+,Q9s+,J9s+,T9s,ATo+,KJo+",
    "22+,A2s+,K2s+,Q8s+,J8s+,T8s+,98s,87s,A2o+,K9o+,QTo+,JTo",
]
SIX_WAY = [
    0.210825197667,
    0.230454898218,
    0.195804863568,
    0.165647175516,
    0.133687077766,
    0.063580787265,
]

# The players, the board, and the first players' equities, as OMPEval gives them
# through the pokerfast package.
SCENARIOS = {
    "heads-up": (HANDS[:2], "", [0.462144572459, 0.537855427541]),
    "three-way": (HANDS[:3], "", [0.377943088257, 0.395720895215, 0.226336016528]),
    "six-way": (HANDS, "", SIX_WAY),
    "narrow": (NARROW, "", [0.631013162336]),
    "wide": (WIDE, "", [0.551473767597]),
    "wide flop": (WIDE, "2c7d9h", [0.559091540601]),
}

# The game, the hands, the board, and the first hand's share. Each was found by an enumeration
# apart from this library.
GAME_SCENARIOS = {
    "Omaha": (variants.OMAHA, ["AsAhKsKh", "JdTd9c8c"], "", 166923 / 271502),
    "Omaha flop": (variants.OMAHA, ["AsKhQsJh", "8h8d7h6d"], "8s Ts Jc", 118 / 205),
    "five-card": (variants.FIVE_CARD_OMAHA, ["AsAhKsKhQd", "JdTd9c8c7h"], "", 469247 / 850668),
    "Omaha hi-lo": (variants.OMAHA_HI_LO, ["AsAh2s3h", "KdKcQdJc"], "", 68493 / 98728),
    "Short Deck": (variants.SHORT_DECK_HOLDEM, ["AsAh", "KdKc"], "", 149537 / 201376),
    "stud": (variants.SEVEN_CARD_STUD, ["AsAh7d4c2s", "KhQh9h5h3c"], "", 26707 / 44772),
    "stud hi-lo": (variants.STUD_HI_LO, ["KsKhQd9c9s", "Ah2h4h7c8d"], "", 74887 / 167895),
}
