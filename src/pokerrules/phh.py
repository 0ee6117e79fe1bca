"""Hand histories in the PHH format: read them, replay them through the engine, and write them."""

from pokerrules.histories.phh_reader import load, loads
from pokerrules.histories.phh_writer import dump, dumps
from pokerrules.histories.records import Record, Verdict

__all__ = ["Record", "Verdict", "dump", "dumps", "load", "loads"]
