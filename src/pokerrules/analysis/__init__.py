"""The results of ``analyze``, ``equity`` and ``simulate``. Those calls are at the top level."""

import typing as _typing

from pokerrules.core.exports import exports as _exports

if _typing.TYPE_CHECKING:
    from pokerrules.analysis.equity.equities import Equity as Equity
    from pokerrules.analysis.pricing.report import (
        PayLine as PayLine,
        Report as Report,
        ReturnRow as ReturnRow,
        WagerReport as WagerReport,
    )
    from pokerrules.analysis.simulation import SeatResult as SeatResult, Simulation as Simulation
else:
    __all__, __getattr__, __dir__ = _exports(
        __name__,
        {
            "equity.equities": "Equity",
            "pricing.report": "PayLine Report ReturnRow WagerReport",
            "simulation": "SeatResult Simulation",
        },
    )
