"""The results of ``analyze``, ``equity`` and ``simulate``. Those calls are at the top level."""

from pokerrules.analysis.equities import Equity
from pokerrules.analysis.report import PayLine, Report, ReturnRow, WagerReport
from pokerrules.analysis.simulation import SeatResult, Simulation

__all__ = ["Equity", "PayLine", "Report", "ReturnRow", "SeatResult", "Simulation", "WagerReport"]
