"""Match-ups with their exact equities, as OMPEval gives them through the pokerfast package."""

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

# The players, the board, and the first players' equities.
SCENARIOS = {
    "heads-up": (HANDS[:2], "", [0.462144572459, 0.537855427541]),
    "three-way": (HANDS[:3], "", [0.377943088257, 0.395720895215, 0.226336016528]),
    "six-way": (HANDS, "", SIX_WAY),
    "narrow": (NARROW, "", [0.631013162336]),
    "wide": (WIDE, "", [0.551473767597]),
    "wide flop": (WIDE, "2c7d9h", [0.559091540601]),
}
