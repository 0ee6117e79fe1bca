"""The results of ``analyze``, ``equity`` and ``simulate``. Those calls are at the top level."""

import typing as _typing

from pokerrules.core.exports import exports as _exports

if _typing.TYPE_CHECKING:
    from pokerrules.analysis.equity.equities import Equity as Equity
    from pokerrules.analysis.pricing.card.strategy_card import StrategyCard as StrategyCard
    from pokerrules.analysis.pricing.fitting import Fit as Fit
    from pokerrules.analysis.pricing.report import (
        PayLine as PayLine,
        Report as Report,
        ReturnRow as ReturnRow,
        WagerReport as WagerReport,
    )
    from pokerrules.analysis.pricing.risks import Risk as Risk
    from pokerrules.analysis.pricing.spots import Spots as Spots
    from pokerrules.analysis.simulation import SeatResult as SeatResult, Simulation as Simulation
else:
    __all__, __getattr__, __dir__ = _exports(
        __name__,
        {
            "equity.equities": "Equity",
            "pricing.card.strategy_card": "StrategyCard",
            "pricing.fitting": "Fit",
            "pricing.risks": "Risk",
            "pricing.report": "PayLine Report ReturnRow WagerReport",
            "pricing.spots": "Spots",
            "simulation": "SeatResult Simulation",
        },
    )
