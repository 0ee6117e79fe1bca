"""Two rounds played through the engine, for a reader to check against the rules."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from decimal import Decimal
from typing import NamedTuple

from pokerrules.analysis.pricing.report import Report
from pokerrules.analysis.solver.stakes import in_money, stakes_near
from pokerrules.cli.output import spaced
from pokerrules.house import DealerDealt, DealerShown, ExtraDealt, Payout, Round, RoundView
from pokerrules.play.actions import Action
from pokerrules.play.events import Acted, BoardDealt, Discarded, HoleDealt, Shown
from pokerrules.reports.words import money

_USUAL_ANTE = 10
_SEEDS = 12  # to try for a round of each kind


class WorkedRound(NamedTuple):
    seed: int
    steps: list[str]
    payouts: list[Payout]
    net: Decimal


def worked_rounds(report: Report, policy: Callable[[RoundView], Action]) -> list[WorkedRound]:
    """The first round that the seat wins and the first that it loses, if both come up soon."""
    game, stakes = report.game, report.stakes
    if len(stakes) == len(game.wagers) and stakes[game.wagers[0].name] <= 1:  # too small to read
        stakes = in_money(game, stakes_near(game, int(_USUAL_ANTE / game.unit)))
    played: list[WorkedRound] = []
    for seed in range(1, _SEEDS + 1):
        round_ = game.deal(stakes, meters=report.meters, seed=seed)
        while not round_.is_over:
            round_.act(policy(round_.view(0)))
        payouts = list(round_.settlement(0).values())
        played.append(WorkedRound(seed, list(_steps(round_)), payouts, round_.payoffs[0]))
        won, lost = ([each for each in played if each.net * sign > 0] for sign in (1, -1))
        if won and lost:
            return [won[0], lost[0]]
    return played[:2]


def _steps(round_: Round) -> Iterator[str]:
    verb = "is dealt"
    for event in round_.view(0).events:
        match event:
            case HoleDealt(cards=cards):
                yield f"The seat {verb} {spaced(cards)}."
                verb = "draws"
            case DealerDealt(cards=cards) if cards:
                yield f"The dealer has {spaced(cards)} face up."
            case BoardDealt(street=street, cards=cards):
                yield f"The board gets {spaced(cards)} ({street})."
            case Acted(action=action, amount=amount):
                cost = f", which is {money(Decimal(amount))}" if amount else ""
                yield f"The seat chooses to {action}{cost}."
            case Discarded(cards=cards):
                yield f"The seat discards {spaced(cards)}." if cards else "The seat stands pat."
            case ExtraDealt(cards=cards):
                yield f"The extra cards are {spaced(cards)}."
            case DealerShown(cards=cards, rank=rank, qualifies=qualifies):
                verdict = "qualifies" if qualifies else "does not qualify"
                end = f", and {verdict}" if round_.game.qualifier else ""
                yield f"The dealer shows {spaced(cards)} ({rank.describe()}){end}."
            case Shown(cards=cards, rank=rank):
                yield f"The seat shows {spaced(cards)} ({rank.describe()})."
