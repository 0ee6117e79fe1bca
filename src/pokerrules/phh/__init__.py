"""Hand histories in the PHH format: read them, replay them through the engine, and write them."""

from pokerrules.phh.records import Record, Verdict, load, loads
from pokerrules.phh.writing import dump, dumps

__all__ = ["Record", "Verdict", "dump", "dumps", "load", "loads"]
