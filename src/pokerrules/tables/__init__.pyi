from .cash import Table as Table
from .events import (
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
from .house import HouseTable as HouseTable
from .meters import Meter as Meter
from .records import DealRecord as DealRecord, SeatRecord as SeatRecord
from .rotation import Rotation as Rotation
from .shared import SharedTable as SharedTable
from .tournament.chip_model import icm as icm
from .tournament.events import (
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
    Standing as Standing,
    TableBroken as TableBroken,
    TableOpened as TableOpened,
    TournamentEnded as TournamentEnded,
)
from .tournament.levels import AddOn as AddOn, Level as Level, Rebuys as Rebuys
from .tournament.tournament import Tournament as Tournament, TournamentTable as TournamentTable
