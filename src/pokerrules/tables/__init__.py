"""Many hands: cash tables, house tables and tournaments, each of which survives a restart."""

import typing as _typing

from pokerrules.core.exports import exports as _exports

if _typing.TYPE_CHECKING:
    from pokerrules.tables.chip_model import icm as icm
    from pokerrules.tables.events import (
        BreakStarted as BreakStarted,
        DayEnded as DayEnded,
        DayStarted as DayStarted,
        Eliminated as Eliminated,
        HandForHandEnded as HandForHandEnded,
        HandForHandStarted as HandForHandStarted,
        LevelStarted as LevelStarted,
        Moved as Moved,
        Rebought as Rebought,
        RebuyOffered as RebuyOffered,
        TableBroken as TableBroken,
        TournamentEnded as TournamentEnded,
    )
    from pokerrules.tables.house_table import HouseTable as HouseTable
    from pokerrules.tables.levels import Level as Level, Rebuys as Rebuys
    from pokerrules.tables.prizes import Standing as Standing
    from pokerrules.tables.table import Table as Table
    from pokerrules.tables.tournament import Tournament as Tournament
    from pokerrules.tables.tournament_table import TournamentTable as TournamentTable
else:
    __all__, __getattr__, __dir__ = _exports(
        __name__,
        {
            "chip_model": "icm",
            "events": "BreakStarted DayEnded DayStarted Eliminated HandForHandEnded "
            "HandForHandStarted LevelStarted Moved Rebought RebuyOffered "
            "TableBroken TournamentEnded",
            "house_table": "HouseTable",
            "levels": "Level Rebuys",
            "prizes": "Standing",
            "table": "Table",
            "tournament": "Tournament",
            "tournament_table": "TournamentTable",
        },
    )
