"""A seat's menu in a house round."""

from __future__ import annotations

from typing import NamedTuple

from pokerrules.core.actions import Action, Bet, Call, RaiseTo, without_cards
from pokerrules.core.legal import LegalActions, refusal


class Choices(NamedTuple):
    """A street's choices, and those of them that the seat can pay for and has the hand for."""

    offered: tuple[Action, ...]
    payable: tuple[Action, ...]
    unmet: tuple[tuple[Action, str], ...] = ()  # each with the hand that it needs

    def actions(self) -> tuple[Action, ...]:
        return self.payable

    def resolve(self, action: Action) -> Action:
        if action in self.payable:
            return action
        if isinstance(action, Call):
            bets = [choice for choice in self.payable if isinstance(choice, Bet)]
            if len(bets) == 1:
                return bets[0]
            reason = f"call means the one bet on offer, and there are {len(bets)}"
        elif hand := dict(self.unmet).get(action):
            reason = f"to {action}, the seat needs {hand} or better"
        elif action in self.offered:
            reason = f"the seat's bankroll cannot pay to {action}"
        elif isinstance(action, RaiseTo):
            reason = "a bet here is a multiple of the first wager, not an amount"
        else:
            reason = f"{without_cards(action)} is not on offer"
        raise refusal(reason, LegalActions(self))

    def words(self) -> str:
        return ", ".join(map(str, self.payable))


NO_CHOICES = LegalActions(Choices((), ()))
