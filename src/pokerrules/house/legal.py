"""A seat's menu in a house round."""

from __future__ import annotations

from pokerrules.core.actions import Action, Bet, Call, RaiseTo
from pokerrules.core.state import LegalActions


class Choices(LegalActions):
    """The street's choices that the seat can pay for."""

    def __init__(self, menu: tuple[Action, ...] = (), unpayable: tuple[Action, ...] = ()) -> None:
        self._choices = menu
        self._unpayable = unpayable

    def _menu(self) -> tuple[Action, ...]:
        return self._choices

    def _resolve(self, action: Action) -> Action:
        if action in self._choices:
            return action
        if isinstance(action, Call):
            bets = [choice for choice in self._choices if isinstance(choice, Bet)]
            if len(bets) == 1:
                return bets[0]
            raise self._refusal(f"call means the one bet on offer, and there are {len(bets)}")
        if action in self._unpayable:
            raise self._refusal(f"the seat's bankroll cannot pay to {action}")
        if isinstance(action, RaiseTo):
            raise self._refusal("a bet here is a multiple of the first wager, not an amount")
        raise self._refusal(f"{action} is not on offer")


NO_CHOICES = Choices()
