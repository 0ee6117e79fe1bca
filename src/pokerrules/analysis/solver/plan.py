"""The ways for a round to end, which is all that the solvers know of money."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import gcd
from typing import NamedTuple, TypeAlias

from pokerrules._native.plans import MAX_PAYOFF
from pokerrules.errors import LimitError
from pokerrules.house.settlement import Outcome
from pokerrules.house.wagers import Result
from pokerrules.play.actions import Action

MAX_NODES = 10_000
MAX_ENDINGS = 1_000_000
SHOWDOWNS: tuple[Result, ...] = ("win", "tie", "loss")  # in the order of both solvers' payoffs


class Settled(NamedTuple):
    """One way for a round to end. Amounts are whole units."""

    play: int  # in Antes
    outcome: Outcome
    nets: Mapping[str, int]

    @property
    def net(self) -> int:
        return sum(self.nets.values())


Counted: TypeAlias = Sequence[tuple[Settled, int]]  # each possible ending, with its count of deals


class Solved(NamedTuple):
    """What a back end finds."""

    counted: Counted
    preflop: Mapping[str, Mapping[Action, Fraction]]  # as in a report


def in_steps(payoffs: Sequence[int]) -> tuple[list[int], int]:
    """The payoffs divided by their greatest common divisor, and that divisor."""
    step = gcd(*payoffs) or 1
    if max(map(abs, payoffs)) > MAX_PAYOFF * step:
        raise LimitError(
            f"a payout at these stakes is more than {MAX_PAYOFF:.1e} times the amount that "
            "all payouts are multiples of; use smaller or rounder stakes"
        )
    return [payoff // step for payoff in payoffs], step


def too_large(size: str) -> LimitError:
    return LimitError(
        f"the game's bets and side bets combine into more than {size}, which is too many to "
        "solve; offer fewer sizes of bet, or stake fewer side bets"
    )


Ending = Settled  # MOVED
