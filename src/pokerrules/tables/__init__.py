"""Many hands: cash tables, house tables and tournaments, each of which survives a restart."""

from pokerrules.tables.chip_model import icm
from pokerrules.tables.events import (
    BreakStarted,
    DayEnded,
    DayStarted,
    Eliminated,
    HandForHandEnded,
    HandForHandStarted,
    LevelStarted,
    Moved,
    Rebought,
    RebuyOffered,
    TableBroken,
    TournamentEnded,
)
from pokerrules.tables.house_table import HouseTable
from pokerrules.tables.levels import Level, Rebuys
from pokerrules.tables.prizes import Standing
from pokerrules.tables.table import Table
from pokerrules.tables.tournament import Tournament
from pokerrules.tables.tournament_table import TournamentTable

__all__ = [
    "BreakStarted",
    "DayEnded",
    "DayStarted",
    "Eliminated",
    "HandForHandEnded",
    "HandForHandStarted",
    "HouseTable",
    "Level",
    "LevelStarted",
    "Moved",
    "Rebought",
    "RebuyOffered",
    "Rebuys",
    "Standing",
    "Table",
    "TableBroken",
    "Tournament",
    "TournamentEnded",
    "TournamentTable",
    "icm",
]
