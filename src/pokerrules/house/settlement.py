"""What each wager wins or loses. Rounds and the exact solver both settle here.

Amounts are whole numbers of the game's unit.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Literal, NamedTuple

from pokerrules.house.odds import Odds, odds_text
from pokerrules.house.paytables import Paytable
from pokerrules.house.wagers import Result, SideBet, Wager

if TYPE_CHECKING:
    from pokerrules.house.game import HouseGame

CAP = "cap"  # the name of the line for what the maximum payout took off


class Outcome(NamedTuple):
    """All that settlement may know of the cards and of the seat's choices."""

    result: Result
    qualifies: bool
    rank: int  # of the seat's finished hand
    side_ranks: Mapping[str, int]  # of the hand that each staked side bet reads


class Ruling(NamedTuple):
    """The rule that settles one wager."""

    odds: Odds
    cause: Result | Literal["unqualified", "cards"]
    table: Paytable | None = None
    line: str | None = None  # None below the table's lowest line


def rule(wager: Wager | SideBet, outcome: Outcome) -> Ruling:
    if isinstance(wager, SideBet):
        if outcome.result == "fold" and not wager.survives_fold:
            return Ruling("lose", "fold")
        line, odds = wager.paytable._line(outcome.side_ranks[wager.name])
        return Ruling(odds, "cards", wager.paytable, line)
    excused = wager.unqualified is not None and not outcome.qualifies and outcome.result != "fold"
    if excused and wager.unqualified == "push":
        return Ruling("push", "unqualified")
    pays = wager._on("win" if excused else outcome.result)
    cause: Result | Literal["unqualified"] = "unqualified" if excused else outcome.result
    if isinstance(pays, Paytable):
        line, odds = pays._line(outcome.rank)
        return Ruling(odds, cause, pays, line)
    return Ruling(pays, cause)


def net(stake: int, odds: Odds, rounding: Literal["down", "up"]) -> int:
    if isinstance(odds, str):
        return 0 if odds == "push" else -stake
    won, rest = divmod(stake * odds.numerator, odds.denominator)
    return won + 1 if rest and rounding == "up" else won


def settle(game: HouseGame, stakes: Mapping[str, int], outcome: Outcome) -> dict[str, int]:
    """The net of each staked wager, and a negative ``CAP`` entry if the cap took anything.

    ``stakes`` has the play wager's total too. Each win is rounded, then the wins are capped.
    """
    nets = {
        name: net(stakes[name], rule(wager, outcome).odds, game.rounding)
        for name, wager in game._spots.items()
        if stakes.get(name)
    }
    if game._cap is not None:
        excess = sum(won for won in nets.values() if won > 0) - game._cap
        if excess > 0:
            nets[CAP] = -excess
    return nets


def cards_count_after_fold(game: HouseGame, wagers: Iterable[str]) -> bool:
    """Whether any of these wagers still reads the seat's hand once it has folded."""
    return any(
        spot.survives_fold if isinstance(spot, SideBet) else isinstance(spot.on_fold, Paytable)
        for spot in map(game._spots.__getitem__, wagers)
    )


_CAUSES = {
    "win": "beats the dealer",
    "loss": "the dealer is higher",
    "tie": "ties the dealer",
    "fold": "folded",
    "unqualified": "the dealer does not qualify",
}


def explain(ruling: Ruling) -> str:
    """Such as "beats the dealer; flush pays 3:2"."""
    odds = ruling.odds
    effect = (
        "pushes" if odds == "push" else "loses" if odds == "lose" else f"pays {odds_text(odds)}"
    )
    if ruling.table is not None:
        effect = f"{ruling.line or 'less than ' + ruling.table.lines[-1][0]} {effect}"
    return effect if ruling.cause == "cards" else f"{_CAUSES[ruling.cause]}; {effect}"
