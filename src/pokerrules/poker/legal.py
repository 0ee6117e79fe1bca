"""What a seat may do in a poker hand."""

from __future__ import annotations

from pokerrules.core.actions import CALL, CHECK, FOLD, Action, AllIn, Call, Check, Fold, RaiseTo
from pokerrules.core.state import LegalActions


class LegalBets(LegalActions):
    """A poker seat's legal actions, with their amounts.

    The menu is, without repeats: fold (if there is something to call), check or call, the
    smallest raise and the largest. Any raise between those is legal, and so is a needless fold.
    """

    __slots__ = ("_all_in", "_bet", "_largest", "_no_raise", "_smallest", "_to_call")

    def __init__(
        self, to_call: int, smallest: int, largest: int, bet: int, all_in: int, no_raise: str
    ) -> None:
        self._to_call = to_call
        self._smallest = smallest
        self._largest = largest  # what the structure and the stack allow, whoever could answer
        self._bet = bet  # the seat's own, so far on this street
        self._all_in = all_in  # the total that would take its whole stack; 0 if it is not its turn
        self._no_raise = no_raise  # why it may not raise; empty if it may

    @property
    def to_call(self) -> int:
        """What the seat must add to stay in, at most its stack."""
        return self._to_call

    @property
    def min_raise_to(self) -> int | None:
        """The smallest total that it may bet or raise to; None if it cannot raise."""
        return None if self._no_raise else self._smallest

    @property
    def max_raise_to(self) -> int | None:
        """The largest total that it may bet or raise to; None if it cannot raise."""
        return None if self._no_raise else self._largest

    def _menu(self) -> tuple[Action, ...]:
        if not self._all_in:
            return ()
        passive = (FOLD, CALL) if self._to_call else (CHECK,)
        if self._no_raise:
            return passive
        if self._smallest == self._largest:
            return (*passive, RaiseTo(self._smallest))
        return (*passive, RaiseTo(self._smallest), RaiseTo(self._largest))

    def _resolve(self, action: Action) -> Action:
        if not self._all_in:
            raise self._refusal("it is not this seat's turn")
        if type(action) is Call:
            if not self._to_call:
                raise self._refusal("there is nothing to call")
        elif type(action) is Check:
            if self._to_call:
                raise self._refusal(f"cannot check with {self._to_call} to call")
        elif type(action) is RaiseTo:
            self._check_raise(action._amount, "raise to")
        elif type(action) is AllIn:
            if self._bet + self._to_call == self._all_in:
                return CALL
            if self._no_raise and self._largest == self._all_in:
                return CALL if self._to_call else CHECK  # the rest would only come back uncalled
            self._check_raise(self._all_in, "go all in for" if self._no_raise else "all in for")
            return RaiseTo(self._all_in)
        elif type(action) is not Fold:
            raise self._refusal(f"{action} is for house games")
        return action

    def _check_raise(self, total: int, verb: str) -> None:
        if self._no_raise:
            raise self._refusal(f"cannot {verb} {total}: {self._no_raise}")
        if total < self._smallest:
            raise self._refusal(f"{verb} {total} is below the minimum of {self._smallest}")
        if total > self._largest:
            raise self._refusal(f"{verb} {total} is above the maximum of {self._largest}")

    def __str__(self) -> str:
        if not self._all_in:
            return "nothing"
        passive = f"fold, call {self._to_call}" if self._to_call else "check"
        if self._no_raise:
            return passive
        spread = f"..{self._largest}" if self._largest > self._smallest else ""
        return f"{passive}, raise to {self._smallest}{spread}"

    def __reduce__(self) -> tuple[type[LegalBets], tuple[int, int, int, int, int, str]]:
        sizes = self._to_call, self._smallest, self._largest, self._bet, self._all_in
        return LegalBets, (*sizes, self._no_raise)


NO_BETS = LegalBets(0, 0, 0, 0, 0, "it is not this seat's turn")
