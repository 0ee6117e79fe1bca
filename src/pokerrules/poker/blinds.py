"""The forced bets of a poker game."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, Self, TypeAlias

from pokerrules.checks import MAX_CHIPS, instance, whole, wrong_type
from pokerrules.errors import RulesError, quoted
from pokerrules.parts import Part

Straddle: TypeAlias = bool | Literal["button"]


@dataclass(frozen=True, init=False)
class Blinds(Part):
    """The small and big blind, and any antes and straddle.

    :meth:`stud` and :meth:`on_button` make the forced bets of stud and of Short Deck.

    :param small: the small blind. It may be 0, for a game with one blind.
    :param ante: what every player pays before the blinds.
    :param big_blind_ante: dead money that the big blind pays for the table, after the blind.
    :param straddle: whether, with three or more players, the one left of the big blind posts
        twice it and acts last. With ``"button"``, the button does so instead, and the small blind
        acts first. A player who cannot post it in full does not straddle.
    :param bring_in: see :meth:`stud`.
    :param button_blind: see :meth:`on_button`.
    """

    small: int
    big: int
    ante: int
    big_blind_ante: int
    straddle: Straddle
    bring_in: int = 0
    button_blind: bool = False

    def __init__(
        self,
        small: int,
        big: int,
        *,
        ante: int = 0,
        big_blind_ante: int = 0,
        straddle: Straddle = False,
        bring_in: int = 0,
        button_blind: bool = False,
    ) -> None:
        self._set(
            small=whole("the small blind", small),
            big=whole("the big blind", big, 1, MAX_CHIPS // 2),
            ante=whole("the ante", ante),
            big_blind_ante=whole("the big-blind ante", big_blind_ante),
            straddle=read_straddle(straddle),
            bring_in=whole("the bring-in", bring_in),
            button_blind=instance("button_blind", button_blind, bool),
        )
        if self.small > self.big:
            raise RulesError(f"the small blind, {self.small}, is above the big blind, {self.big}")
        if self.bring_in >= self.big:
            raise RulesError(
                f"the bring-in, {self.bring_in}, must be below the complete bet, {self.big}"
            )
        if self.bring_in and (self.small or self.big_blind_ante or self.straddle or button_blind):
            raise RulesError("a game with a bring-in has no blinds, straddle or big-blind ante")
        if self.button_blind and (self.small or self.straddle):
            raise RulesError("a game with a blind on the button has no small blind or straddle")

    @classmethod
    def stud(cls, bring_in: int, complete: int, *, ante: int = 0) -> Self:
        """Antes and a bring-in, with no blinds. The up cards decide who brings it in.

        :param complete: the smallest full bet, which is kept as ``big``. Fixed limit and spread
            limit use their own sizes instead.
        """
        complete = whole("the complete bet", complete, 2, MAX_CHIPS // 2)
        return cls(0, complete, ante=ante, bring_in=whole("the bring-in", bring_in, 1))

    @classmethod
    def on_button(cls, blind: int, *, ante: int = 0) -> Self:
        """One live blind, which the button posts, even heads-up. It is kept as ``big``."""
        return cls(0, blind, ante=ante, button_blind=True)


def read_straddle(straddle: object) -> Straddle:
    if isinstance(straddle, bool):
        return straddle
    if not isinstance(straddle, str):
        raise wrong_type("straddle", "a bool or 'button'", straddle)
    if straddle != "button":
        raise TypeError(f"straddle must be a bool or 'button', not {quoted(straddle)}")
    return "button"
