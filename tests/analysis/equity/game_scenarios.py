"""Exact equities of other games, each found by an enumeration apart from this library."""

from pokerrules import variants

# The game, the hands, the board, and the first hand's share.
GAME_SCENARIOS = {
    "Omaha": (variants.OMAHA, ["AsAhKsKh", "JdTd9c8c"], "", 166923 / 271502),
    "Omaha flop": (variants.OMAHA, ["AsKhQsJh", "8h8d7h6d"], "8s Ts Jc", 118 / 205),
    "five-card": (variants.FIVE_CARD_OMAHA, ["AsAhKsKhQd", "JdTd9c8c7h"], "", 469247 / 850668),
    "Omaha hi-lo": (variants.OMAHA_HI_LO, ["AsAh2s3h", "KdKcQdJc"], "", 68493 / 98728),
    "Short Deck": (variants.SHORT_DECK_HOLDEM, ["AsAh", "KdKc"], "", 149537 / 201376),
    "stud": (variants.SEVEN_CARD_STUD, ["AsAh7d4c2s", "KhQh9h5h3c"], "", 26707 / 44772),
    "stud hi-lo": (variants.STUD_HI_LO, ["KsKhQd9c9s", "Ah2h4h7c8d"], "", 74887 / 167895),
}
