from .equity.equities import Equity as Equity
from .pricing.fitting import Fit as Fit
from .pricing.report import (
    LineCount as LineCount,
    PayLine as PayLine,
    Report as Report,
    ReturnRow as ReturnRow,
    WagerReport as WagerReport,
)
from .pricing.risk import Risk as Risk
from .pricing.strategy_card import StrategyCard as StrategyCard
from .simulation import SeatResult as SeatResult, Simulation as Simulation
from .solver.spots import Spots as Spots
