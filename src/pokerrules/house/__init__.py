"""Games against the house: the parts that define one, and the round that plays it."""

import typing as _typing

from pokerrules.core.exports import exports as _exports

if _typing.TYPE_CHECKING:
    from pokerrules.house.events import (
        DealerDealt as DealerDealt,
        DealerShown as DealerShown,
        DrawsShown as DrawsShown,
        ExtraDealt as ExtraDealt,
        Payout as Payout,
        Settled as Settled,
        Staked as Staked,
    )
    from pokerrules.house.game import HouseGame as HouseGame
    from pokerrules.house.hole_tables import HoleTable as HoleTable
    from pokerrules.house.jackpots import Jackpot as Jackpot
    from pokerrules.house.paytables import Paytable as Paytable, Qualifier as Qualifier
    from pokerrules.house.round import Round as Round, RoundView as RoundView
    from pokerrules.house.streets import Street as Street
    from pokerrules.house.wagers import SideBet as SideBet, Wager as Wager
else:
    __all__, __getattr__, __dir__ = _exports(
        __name__,
        {
            "events": "DealerDealt DealerShown DrawsShown ExtraDealt Payout Settled Staked",
            "game": "HouseGame",
            "hole_tables": "HoleTable",
            "jackpots": "Jackpot",
            "paytables": "Paytable Qualifier",
            "round": "Round RoundView",
            "streets": "Street",
            "wagers": "SideBet Wager",
        },
    )
