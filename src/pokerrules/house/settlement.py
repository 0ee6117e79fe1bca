"""What each wager wins or loses. Rounds and the exact solvers all settle here.

Amounts are whole numbers of the game's unit. A *line* of a settlement is a wager, a side bet, a
wager's bonus or the cap.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Literal

import msgspec

from pokerrules.house.events import Payout
from pokerrules.house.layout import (
    NO_LOSER,
    all_wagers,
    cap_in_units,
    capped_lines,
    dealer_size,
    reading_of,
    staked_on,
    tables_of,
)
from pokerrules.house.paytables import Lines, Paytable, resolved
from pokerrules.house.prizes import Jackpot, Prize, Terms, prize_text
from pokerrules.house.wagers import Result, SideBet, Wager, pays_on
from pokerrules.play.money import to_money

if TYPE_CHECKING:
    from pokerrules.house.game import HouseGame

CAP = "cap"  # the name of the line for what the maximum payout took off
NO_METERS: Mapping[str, int] = MappingProxyType({})

_Cause = Result | Literal["unqualified", "cards"]


class Outcome(msgspec.Struct, frozen=True):
    """All that settlement needs to know about the cards and about the seat's choices.

    In a game with no dealer, a seat that does not fold has the result "win".
    """

    result: Result
    qualifies: bool
    rank: int  # of the seat's finished hand
    side_ranks: Mapping[str, int]  # what readings.read gives for each staked side bet


class Ruling(msgspec.Struct, frozen=True):
    """The rule that settles one line."""

    odds: Prize
    cause: _Cause
    table: Lines | None = None
    line: str | None = None  # None below the table's lowest line


def rule(game: HouseGame, name: str, outcome: Outcome) -> Ruling:
    """The ruling on a wager, a side bet or a bonus."""
    wager = staked_on(game)[name]
    if isinstance(wager, SideBet):
        return _rule_side_bet(game, wager, outcome)
    if name != wager.name:
        return _rule_bonus(game, wager, outcome)
    result = outcome.result
    excused = wager.unqualified is not None and not outcome.qualifies and result != "fold"
    if excused and wager.unqualified == "push":
        return Ruling("push", "unqualified")
    pays = pays_on(wager, "win" if excused else result)
    cause: _Cause = "unqualified" if excused else result
    if cause == "win" and not dealer_size(game):
        cause = "cards"
    if isinstance(pays, Paytable):
        return _by_table(resolved(pays, game.hand.ranking), outcome.rank, cause)
    return Ruling(pays, cause)


def _rule_side_bet(game: HouseGame, bet: SideBet, outcome: Outcome) -> Ruling:
    if outcome.result == "fold" and not bet.survives_fold:
        return Ruling("lose", "fold")
    if (rank := outcome.side_ranks[bet.name]) == NO_LOSER:
        return Ruling("lose", "tie")
    return _by_table(tables_of(game, bet)[0], rank, "cards")


def _rule_bonus(game: HouseGame, wager: Wager, outcome: Outcome) -> Ruling:
    """A bonus has no stake of its own to lose, so one that does not pay is a push."""
    if outcome.result == "fold":
        return Ruling("push", "fold")
    ruling = _by_table(tables_of(game, wager)[-1], outcome.rank, "cards")
    return msgspec.structs.replace(ruling, odds="push") if ruling.odds == "lose" else ruling


def _by_table(table: Lines, rank: int, cause: _Cause) -> Ruling:
    line, odds = table.met(rank)
    return Ruling(odds, cause, table, line)


def net(stake: int, odds: Prize, rounding: Literal["down", "up"], meter: int = 0) -> int:
    if isinstance(odds, str):
        return 0 if odds == "push" else -stake
    if isinstance(odds, Jackpot):
        return int(meter * odds.share) - stake  # rounding up could overdraw the meter
    won, rest = divmod(stake * odds.numerator, odds.denominator)
    return won + 1 if rest and rounding == "up" else won


def settle(
    game: HouseGame,
    stakes: Mapping[str, int],
    outcome: Outcome,
    meters: Mapping[str, int] = NO_METERS,
) -> dict[str, int]:
    """The net of each staked wager, of each bonus that pays, and of the cap if it took anything.

    ``stakes`` must include the total of the seat's bets, under the play wager's name.
    Each win is rounded, then the wins are capped.
    """
    nets = {}
    for name, wager in staked_on(game).items():
        if stake := stakes.get(wager.name):
            odds = rule(game, name, outcome).odds
            won = net(stake, odds, game.rounding, meters[name] if type(odds) is Jackpot else 0)
            if won or name == wager.name:
                nets[name] = won
    if (cap := cap_in_units(game)) is not None:
        capped = capped_lines(game)
        excess = sum(won for name, won in nets.items() if won > 0 and name in capped) - cap
        if excess > 0:
            nets[CAP] = -excess
    return nets


def payouts(
    game: HouseGame, stakes: Mapping[str, int], outcome: Outcome, meters: Mapping[str, int]
) -> tuple[tuple[Payout, ...], int]:
    """The lines of a seat's settlement, in money and with their reasons, and its net in units."""
    nets = settle(game, stakes, outcome, meters)
    unit, lines = game.unit, []
    for name, net in nets.items():
        if name == CAP:
            reason = f"wins are capped at {game.max_payout:f}"
        else:
            reason = explain(rule(game, name, outcome))
        stake = stakes.get(name, 0)
        amounts = to_money(stake, unit), to_money(net, unit), to_money(stake + net, unit)
        lines.append(Payout(name, *amounts, reason))
    return tuple(lines), sum(nets.values())


def cards_count_after_fold(game: HouseGame, wagers: Iterable[str]) -> bool:
    """Whether any of these wagers still reads the seat's cards once it has folded."""
    return any(
        wager.survives_fold and reading_of(game, wager).whose != "dealer"
        if isinstance(wager, SideBet)
        else isinstance(wager.on_fold, Paytable)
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
    pays: Terms = "to" if ruling.table is None else ruling.table.pays
    if odds == "lose":
        effect = "loses"
    elif odds == "push" and (pays == "to" or ruling.line is None):
        effect = "pushes"
    else:
        effect = f"pays {prize_text(odds, pays)}"
    if ruling.table is not None:
        effect = f"{ruling.line or ruling.table.the_rest} {effect}"
    return effect if ruling.cause == "cards" else f"{_CAUSES[ruling.cause]}; {effect}"
