"""Cash tables, house tables and tournaments. Each deals many hands and survives a restart."""

import typing as _typing

from pokerrules.core.exports import exports as _exports

if _typing.TYPE_CHECKING:
    from pokerrules.tables.cash.table import Table as Table
    from pokerrules.tables.events import (
        Left as Left,
        Overview as Overview,
        Played as Played,
        SatDown as SatDown,
        SeatChanged as SeatChanged,
        SeatOverview as SeatOverview,
        ShownHand as ShownHand,
        TableChanged as TableChanged,
        ToppedUp as ToppedUp,
    )
    from pokerrules.tables.house.meters import Meter as Meter
    from pokerrules.tables.house.table import HouseTable as HouseTable
    from pokerrules.tables.rotation import Rotation as Rotation
    from pokerrules.tables.tournament.chip_model import icm as icm
    from pokerrules.tables.tournament.events import (
        AddedOn as AddedOn,
        BountyWon as BountyWon,
        BreakStarted as BreakStarted,
        DayEnded as DayEnded,
        DayStarted as DayStarted,
        Eliminated as Eliminated,
        EndedByDeal as EndedByDeal,
        Entered as Entered,
        HandForHandEnded as HandForHandEnded,
        HandForHandStarted as HandForHandStarted,
        LevelStarted as LevelStarted,
        Moved as Moved,
        Rebought as Rebought,
        RebuyOffered as RebuyOffered,
        TableBroken as TableBroken,
        TableOpened as TableOpened,
        TournamentEnded as TournamentEnded,
    )
    from pokerrules.tables.tournament.levels import AddOn as AddOn, Level as Level, Rebuys as Rebuys
    from pokerrules.tables.tournament.prizes import Standing as Standing
    from pokerrules.tables.tournament.table import TournamentTable as TournamentTable
    from pokerrules.tables.tournament.tournament import Tournament as Tournament
else:
    __all__, __getattr__, __dir__ = _exports(
        __name__,
        {
            "tournament.chip_model": "icm",
            "tournament.events": "BreakStarted DayEnded DayStarted Eliminated HandForHandEnded "
            "HandForHandStarted LevelStarted Moved Rebought RebuyOffered "
            "TableBroken TournamentEnded AddedOn BountyWon EndedByDeal Entered TableOpened",
            "house.meters": "Meter",
            "house.table": "HouseTable",
            "tournament.levels": "AddOn Level Rebuys",
            "tournament.prizes": "Standing",
            "events": "Left Overview Played SatDown SeatChanged SeatOverview "
            "ShownHand TableChanged ToppedUp",
            "rotation": "Rotation",
            "cash.table": "Table",
            "tournament.tournament": "Tournament",
            "tournament.table": "TournamentTable",
        },
    )
