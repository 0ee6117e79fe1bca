"""What a seat may do in a poker hand."""

from __future__ import annotations

from typing import ClassVar

import msgspec

from pokerrules.errors import IllegalAction
from pokerrules.play.actions import (
    CALL,
    CHECK,
    FOLD,
    Action,
    AllIn,
    Call,
    Check,
    Discard,
    DiscardMenu,
    Fold,
    LegalActions,
    RaiseTo,
    refusal,
)


class BetMenu(msgspec.Struct, frozen=True, gc=False):
    """The choices on one betting turn. All but ``to_call`` are totals for the street."""

    to_call: int
    smallest: int
    largest: int  # what the structure and the stack allow, whether or not anybody could call it
    own_bet: int
    all_in: int  # the total that would take the seat's whole stack; 0 if it is not its turn
    no_raise: str  # why the seat may not raise; empty if it may

    def actions(self) -> tuple[Action, ...]:
        if not self.all_in:
            return ()
        passive = (FOLD, CALL) if self.to_call else (CHECK,)
        if self.no_raise:
            return passive
        if self.smallest == self.largest:
            return (*passive, RaiseTo(self.smallest))
        return (*passive, RaiseTo(self.smallest), RaiseTo(self.largest))

    def resolve(self, action: Action) -> Action:
        if not self.all_in:
            raise self._refusal("it is not this seat's turn")
        if type(action) is Call:
            if not self.to_call:
                raise self._refusal("there is nothing to call")
        elif type(action) is Check:
            if self.to_call:
                raise self._refusal(f"cannot check with {self.to_call} to call")
        elif type(action) is RaiseTo:
            self.check_raise(action.amount)
        elif type(action) is AllIn:
            if self.own_bet + self.to_call == self.all_in:
                return CALL
            if self.no_raise and self.largest == self.all_in:
                return CALL if self.to_call else CHECK  # the rest would only come back uncalled
            self.check_raise(self.all_in, "go all in for" if self.no_raise else "all in for")
            return RaiseTo(self.all_in)
        elif type(action) is Discard:
            raise self._refusal("it is not a turn to discard")
        elif type(action) is not Fold:
            raise self._refusal(f"{action} is for house games")
        return action

    def check_raise(self, total: int, verb: str = "raise to") -> None:
        if self.no_raise:
            raise self._refusal(f"cannot {verb} {total}: {self.no_raise}")
        if total < self.smallest:
            raise self._refusal(f"{verb} {total} is below the minimum of {self.smallest}")
        if total > self.largest:
            raise self._refusal(f"{verb} {total} is above the maximum of {self.largest}")

    def words(self) -> str:
        if not self.all_in:
            return ""
        passive = f"fold, call {self.to_call}" if self.to_call else "check"
        if self.no_raise:
            return passive
        spread = f"..{self.largest}" if self.largest > self.smallest else ""
        return f"{passive}, raise to {self.smallest}{spread}"

    def _refusal(self, reason: str) -> IllegalAction:
        return refusal(reason, LegalBets(self))


class BringInMenu(BetMenu, frozen=True, gc=False):
    """The turn of the seat that must bring it in or complete, and may not fold."""

    def actions(self) -> tuple[Action, ...]:
        return super().actions()[1:]

    def resolve(self, action: Action) -> Action:
        if type(action) is Fold:
            raise self._refusal("cannot fold: this seat must bring it in or complete")
        return super().resolve(action)

    def words(self) -> str:
        return super().words().removeprefix("fold, ")


class HoleMenu(DiscardMenu, frozen=True, gc=False):
    """A turn to discard, on which there is nothing to call or raise."""

    to_call: ClassVar[int] = 0
    smallest: ClassVar[int] = 0
    largest: ClassVar[int] = 0
    no_raise: ClassVar[str] = "it is a turn to discard"

    def legal(self) -> LegalBets:
        return LegalBets(self)


class LegalBets(LegalActions):
    """A poker seat's legal actions, with their amounts.

    The menu lists fold (if there is something to call), check or call, the smallest raise and the
    largest, without repeats. Any raise between those two is legal, and so is a needless fold.
    Stud's bring-in is a call, and its player may not fold. On a turn to discard, the menu lists
    only discards.
    """

    __slots__ = ()
    _menu: BetMenu | HoleMenu

    @property
    def to_call(self) -> int:
        """What the seat must add to stay in, which is at most its stack."""
        return self._menu.to_call

    @property
    def min_raise_to(self) -> int | None:
        """The smallest total that the seat may bet or raise to, or None if it cannot raise."""
        return None if self._menu.no_raise else self._menu.smallest

    @property
    def max_raise_to(self) -> int | None:
        """The largest total that the seat may bet or raise to, or None if it cannot raise."""
        return None if self._menu.no_raise else self._menu.largest


NO_BETS = LegalBets(BetMenu(0, 0, 0, 0, 0, "it is not this seat's turn"))
