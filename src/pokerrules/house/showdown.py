"""The end of a round for one seat: what its cards come to, and its settlement in money."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from pokerrules.core.evaluation import evaluate
from pokerrules.core.shuffle import Cards
from pokerrules.house.events import Payout
from pokerrules.house.money import to_money
from pokerrules.house.settlement import CAP, Outcome, explain, rule, settle

if TYPE_CHECKING:
    from pokerrules.house.game import HouseGame


def read_side_bets(
    game: HouseGame, stakes: Mapping[str, int], hole: Cards, board: Cards
) -> dict[str, int]:
    """The rank of the hand that each staked side bet reads."""
    return {
        bet.name: evaluate(hole + board[: game._board_at(bet.street)])
        for bet in game.side_bets
        if bet.name in stakes
    }


def pay(
    game: HouseGame, stakes: Mapping[str, int], outcome: Outcome
) -> tuple[tuple[Payout, ...], int]:
    """The lines of a seat's settlement, and its net in whole units."""
    nets = settle(game, stakes, outcome)
    unit, lines = game.unit, []
    for name, net in nets.items():
        if name == CAP:
            reason = f"wins are capped at {game.max_payout:f}"
        else:
            reason = explain(rule(game._spots[name], outcome))
        stake = stakes.get(name, 0)
        amounts = to_money(stake, unit), to_money(net, unit), to_money(stake + net, unit)
        lines.append(Payout(name, *amounts, reason))
    return tuple(lines), sum(nets.values())
