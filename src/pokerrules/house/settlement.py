"""What each wager wins or loses. Rounds and the exact solver both settle here.

Amounts are whole numbers of the game's unit.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Literal, NamedTuple

from pokerrules.core.money import to_money
from pokerrules.house.events import Payout
from pokerrules.house.felt import all_wagers, cap_in_units
from pokerrules.house.odds import Odds, odds_text
from pokerrules.house.paytables import Paytable, line_met
from pokerrules.house.wagers import Result, SideBet, Wager, pays_on

if TYPE_CHECKING:
    from pokerrules.house.game import HouseGame

CAP = "cap"  # the name of the line for what the maximum payout took off


class Outcome(NamedTuple):
    """All that settlement needs to know about the cards and about the seat's choices."""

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
        line, odds = line_met(wager.paytable, outcome.side_ranks[wager.name])
        return Ruling(odds, "cards", wager.paytable, line)
    excused = wager.unqualified is not None and not outcome.qualifies and outcome.result != "fold"
    if excused and wager.unqualified == "push":
        return Ruling("push", "unqualified")
    pays = pays_on(wager, "win" if excused else outcome.result)
    cause: Result | Literal["unqualified"] = "unqualified" if excused else outcome.result
    if isinstance(pays, Paytable):
        line, odds = line_met(pays, outcome.rank)
        return Ruling(odds, cause, pays, line)
    return Ruling(pays, cause)


def net(stake: int, odds: Odds, rounding: Literal["down", "up"]) -> int:
    if isinstance(odds, str):
        return 0 if odds == "push" else -stake
    won, rest = divmod(stake * odds.numerator, odds.denominator)
    return won + 1 if rest and rounding == "up" else won


def settle(game: HouseGame, stakes: Mapping[str, int], outcome: Outcome) -> dict[str, int]:
    """The net of each staked wager, and a negative ``CAP`` entry if the cap took anything.

    ``stakes`` must include the total of the seat's bets, under the play wager's name.
    Each win is rounded, then the wins are capped.
    """
    nets = {
        name: net(stakes[name], rule(wager, outcome).odds, game.rounding)
        for name, wager in all_wagers(game).items()
        if stakes.get(name)
    }
    if (cap := cap_in_units(game)) is not None:
        excess = sum(won for won in nets.values() if won > 0) - cap
        if excess > 0:
            nets[CAP] = -excess
    return nets


def payouts(
    game: HouseGame, stakes: Mapping[str, int], outcome: Outcome
) -> tuple[tuple[Payout, ...], int]:
    """The lines of a seat's settlement, in money and with their reasons, and its net in units."""
    nets = settle(game, stakes, outcome)
    unit, lines = game.unit, []
    for name, net in nets.items():
        if name == CAP:
            reason = f"wins are capped at {game.max_payout:f}"
        else:
            reason = explain(rule(all_wagers(game)[name], outcome))
        stake = stakes.get(name, 0)
        amounts = to_money(stake, unit), to_money(net, unit), to_money(stake + net, unit)
        lines.append(Payout(name, *amounts, reason))
    return tuple(lines), sum(nets.values())


def cards_count_after_fold(game: HouseGame, wagers: Iterable[str]) -> bool:
    """Whether any of these wagers still reads the seat's hand once it has folded."""
    return any(
        wager.survives_fold if isinstance(wager, SideBet) else isinstance(wager.on_fold, Paytable)
        for wager in map(all_wagers(game).__getitem__, wagers)
    )


_CAUSES = {
    "win": "beats the dealer",
    "loss": "the dealer is higher",
    "tie": "ties the dealer",
    "fold": "folded",
    "unqualified": "the dealer does not qualify",
}


def explain(ruling: Ruling) -> str:
    """A ruling in words, such as "beats the dealer; flush pays 3:2"."""
    odds = ruling.odds
    effect = (
        "pushes" if odds == "push" else "loses" if odds == "lose" else f"pays {odds_text(odds)}"
    )
    if ruling.table is not None:
        effect = f"{ruling.line or 'less than ' + ruling.table.lines[-1][0]} {effect}"
    return effect if ruling.cause == "cards" else f"{_CAUSES[ruling.cause]}; {effect}"
