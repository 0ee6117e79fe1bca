from .events import (
    DealerDealt as DealerDealt,
    DealerShown as DealerShown,
    DrawsShown as DrawsShown,
    ExtraDealt as ExtraDealt,
    Payout as Payout,
    Settled as Settled,
    Staked as Staked,
)
from .game import HouseGame as HouseGame
from .paytables import HoleTable as HoleTable, Paytable as Paytable, Qualifier as Qualifier
from .prizes import Jackpot as Jackpot
from .round import Round as Round, RoundView as RoundView
from .streets import Street as Street
from .wagers import SideBet as SideBet, Wager as Wager
