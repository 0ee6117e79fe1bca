"""Hand histories in the text of PokerStars and GGPoker: read them, replay them, and write them."""

from pokerrules.histories.site_reader import load, loads
from pokerrules.histories.site_writer import dumps

__all__ = ["dumps", "load", "loads"]
