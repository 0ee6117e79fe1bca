"""Published strategies, with the house edges that other programs found for them."""

from fractions import Fraction

import numpy as np

import pokerrules as pr
from pokerrules.variants import CASINO_HOLDEM, ULTIMATE_HOLDEM

TEN = 8


def bet_if(spots, bet):
    """Each street here offers a check or a fold, and then its bet."""
    return np.where(bet, len(spots.choices) - 1, 0)


def flop(spots):
    twos = spots.pocket_pair & (spots.high_card == 0) & (spots.category == pr.Category.PAIR)
    draw = spots.flush_draw & (spots.flush_card >= TEN)
    return bet_if(spots, (spots.hidden_pair & ~twos) | draw)


def river(spots):
    return bet_if(spots, spots.hidden_pair | (spots.outs < 21))


def call(spots):
    made = spots.category >= pr.Category.PAIR
    return bet_if(
        spots, made | (spots.suited > 3) | (spots.connected > 3) | (spots.high_card >= TEN)
    )


# The figures for Ultimate are holdumb's, and those for Casino Hold'em are KaboofCasino's.
PUBLISHED = {
    "always 4x": (ULTIMATE_HOLDEM, {"preflop": "bet 4x"}, Fraction(6432686411, 15803301150)),
    "check twice": (
        ULTIMATE_HOLDEM,
        {"preflop": "check", "flop": "check"},
        Fraction(111371309107, 347672625300),
    ),
    "21 outs": (ULTIMATE_HOLDEM, {"flop": flop, "river": river}, Fraction(54758439, 2299422125)),
    "21 outs, best river": (ULTIMATE_HOLDEM, {"flop": flop}, Fraction(106357031, 4682459600)),
    "always call": (CASINO_HOLDEM, {"flop": "bet 2x"}, Fraction("0.078996432288")),  # rounded
    "simple calls": (CASINO_HOLDEM, {"flop": call}, Fraction(37137367331, 869181563250)),
}
