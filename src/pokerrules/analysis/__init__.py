"""The results of ``analyze`` and ``simulate``. Those calls are at the top level."""

from pokerrules.analysis.report import PayLine, Report, ReturnRow, WagerReport
from pokerrules.analysis.simulation import SeatResult, Simulation

__all__ = ["PayLine", "Report", "ReturnRow", "SeatResult", "Simulation", "WagerReport"]
