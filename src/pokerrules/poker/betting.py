"""The stakes of a poker game: its forced bets, and the structure that limits its raises."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal, Protocol, Self, TypeAlias, runtime_checkable

import msgspec

from pokerrules.checks import MAX_CHIPS, MAX_SEATS, instance, ordered, whole, wrong_type
from pokerrules.errors import RulesError, is_integer, quoted
from pokerrules.parts import Part, checked, or_none, part

Straddle: TypeAlias = bool | Literal["button"]
RaiseRange: TypeAlias = tuple[int, int | None] | str
_TURN = 2  # hold'em's first street of big bets
_NOT_REOPENED = "the bet has not grown enough since this seat acted"
_MAX_STRUCTURES = 100


def _read_big_blind(what: str, chips: int) -> int:
    if is_integer(chips) and chips == 0:
        raise RulesError(
            f"{what} must be at least 1; for a game with no blinds, write "
            "Blinds.antes_only(1, min_bet=2), or in a file no_blinds = true with the smallest bet "
            "as big"
        )
    return whole(what, chips, 1, MAX_CHIPS // 2)


@part
class Blinds(Part):
    """The small and big blind, and any antes and straddle.

    :meth:`stud` and :meth:`on_button` make the forced bets of stud and of Short Deck, and
    :meth:`antes_only` those of a game with no blinds.

    :param small: the small blind. It may be 0, for a game with one blind.
    :param big: the big blind.
    :param ante: what every player pays before the blinds.
    :param big_blind_ante: dead money that the big blind pays for the table, after the blind.
    :param straddle: whether, with three or more players, the one left of the big blind posts
        twice it and acts last. With ``"button"``, the button does so instead, and the small blind
        acts first. A player who cannot post it in full does not straddle.
    :param bring_in: see :meth:`stud`.
    :param button_blind: see :meth:`on_button`.
    :param no_blinds: see :meth:`antes_only`.
    """

    small: int = checked(whole, what="the small blind", kw_only=False)
    big: int = checked(_read_big_blind, what="the big blind", kw_only=False)
    ante: int = checked(whole, what="the ante", default=0)
    big_blind_ante: int = checked(whole, what="the big-blind ante", default=0)
    straddle: Straddle = checked(lambda _, straddle: read_straddle(straddle), default=False)
    bring_in: int = checked(whole, what="the bring-in", default=0)
    button_blind: bool = checked(instance, bool, default=False)
    no_blinds: bool = checked(instance, bool, default=False)

    def __attrs_post_init__(self) -> None:
        if self.small > self.big:
            raise RulesError(f"the small blind, {self.small}, is above the big blind, {self.big}")
        if self.bring_in >= self.big:
            raise RulesError(
                f"the bring-in, {self.bring_in}, must be below the complete bet, {self.big}"
            )
        has_blinds = self.small or self.big_blind_ante or self.straddle or self.button_blind
        if self.bring_in and has_blinds:
            raise RulesError("a game with a bring-in has no blinds, straddle or big-blind ante")
        if self.button_blind and (self.small or self.straddle):
            raise RulesError("a game with a blind on the button has no small blind or straddle")
        if self.no_blinds and (has_blinds or self.bring_in or not self.ante):
            raise RulesError(
                "a game with no blinds needs an ante, a small blind of 0 and no other forced bet"
            )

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

    @classmethod
    def antes_only(cls, ante: int, *, min_bet: int | None = None) -> Self:
        """An ante from everyone, and no blinds. The player left of the button opens, even heads-up.

        The antes count toward a pot limit from the first bet.

        :param min_bet: the smallest bet, which is kept as ``big``; by default, the ante. Fixed
            limit and spread limit use their own sizes instead.
        """
        ante = whole("the ante", ante, 1)
        least = whole("min_bet", ante if min_bet is None else min_bet, 1, MAX_CHIPS // 2)
        return cls(0, least, ante=ante, no_blinds=True)


class Spot(msgspec.Struct, frozen=True, gc=False):
    """What a betting structure is told when a seat could raise. Bets are totals for the street.

    :ivar street: the street's place in the game's ``streets``: 0 before the flop, then 1, 2 and 3.
    :ivar big_blind: the size of the big blind. Before the flop, a straddle takes its place. In stud
        it is the complete bet, and with antes only the smallest bet.
    :ivar opening: the bet that the blinds made. A short blind counts in full. It is 0 from the
        flop, and always in stud or with antes only.
    :ivar raises: each bet and raise that players have made on this street, short all-ins included.
    :ivar largest_raise: the most that any of ``raises`` added to the bet before it; 0 if there are
        none.
    :ivar bet: the current bet: the last of ``raises``, or else ``opening``.
    :ivar acted_at: the current bet just after this seat last acted on this street; None if it has
        not.
    :ivar pot: the pot as it would be after calling. Before the flop, short or missing blinds count
        in full and antes are left out. In a game with no blinds, the antes count.
    :ivar players: how many players were able to bet when the street began.
    :ivar big_bet: whether this is a street of big bets. The engine always says; in a spot that you
        make yourself, None means that they start on the turn.
    :ivar bring_in: the bring-in, on the street that has one. It is the price of a call, but it is
        not a bet: ``bet`` is 0 until somebody completes, and ``acted_at`` is 0 for a seat that only
        paid it.
    """

    street: int
    big_blind: int
    opening: int
    raises: tuple[int, ...]
    largest_raise: int
    bet: int
    acted_at: int | None
    pot: int
    players: int
    big_bet: bool | None = None
    bring_in: int = 0

    def full_raise(self, smallest: int) -> int:
        """The size of a full raise: ``largest_raise``, and at least ``smallest``."""
        return self.largest_raise if self.largest_raise > smallest else smallest

    def is_reopened(self, size: int) -> bool:
        """Whether the seat has yet to act, or the bet has grown by ``size`` since it did."""
        return self.acted_at is None or self.bet - self.acted_at >= size


@runtime_checkable
class BettingStructure(Protocol):
    """The one method that a betting structure needs.

    Write your own as a frozen dataclass whose fields JSON can hold, so that games made with it
    hash and can be saved.
    """

    def raise_range(self, spot: Spot, /) -> tuple[int, int | None] | str:
        """The smallest and largest total that the seat may raise to, or why it may not raise.

        The largest is None for no limit. Ignore stacks: the engine lowers both to the seat's
        all-in. The answer must depend on nothing but ``spot`` and the structure's fields.
        """


@part
class NoLimit(Part):
    """Raise by at least the largest raise of the street, and at least the big blind."""

    def raise_range(self, spot: Spot, /) -> RaiseRange:
        """See :meth:`BettingStructure.raise_range`."""
        # This is full_raise and is_reopened written out, since most turns of most hands come here.
        size = spot.largest_raise if spot.largest_raise > spot.big_blind else spot.big_blind
        if spot.acted_at is not None and spot.bet - spot.acted_at < size:
            return _NOT_REOPENED
        return spot.bet + size, None


@part
class PotLimit(Part):
    """Like no-limit, but a raise may add at most the pot as it would be after calling."""

    def raise_range(self, spot: Spot, /) -> RaiseRange:
        """See :meth:`BettingStructure.raise_range`."""
        size = spot.full_raise(spot.big_blind)
        if not spot.is_reopened(size):
            return _NOT_REOPENED
        return spot.bet + size, max(spot.bet + size, (spot.bet or spot.bring_in) + spot.pot)


@part
class SpreadLimit(Part):
    """Bet or raise by ``minimum`` to ``maximum``, and by no less than the last raise."""

    minimum: int = checked(whole, 1, what="the minimum", kw_only=False)
    maximum: int = checked(
        lambda what, maximum, limit: whole(what, maximum, limit.minimum),
        what="the maximum",
        kw_only=False,
        takes_self=True,
    )

    def raise_range(self, spot: Spot, /) -> RaiseRange:
        """See :meth:`BettingStructure.raise_range`."""
        size = spot.full_raise(self.minimum)
        if not spot.is_reopened(size):
            return _NOT_REOPENED
        return spot.bet + size, spot.bet + self.maximum


@part
class FixedLimit(Part):
    """Bet and raise by exactly ``small``, and by ``big`` on streets of big bets.

    In hold'em, those are the turn and the river.

    An all-in of half a bet or more counts as a full one.

    :param max_raises: how many raises may follow a street's bet; None for no cap.
    :param uncapped_heads_up: lifts the cap on a street that began with two players able to bet.
    """

    small: int = checked(whole, 1, what="the small bet", kw_only=False)
    big: int = checked(
        lambda what, big, limit: whole(what, big, limit.small),
        what="the big bet",
        kw_only=False,
        takes_self=True,
    )
    max_raises: int | None = checked(or_none(whole), default=3)
    uncapped_heads_up: bool = checked(instance, bool, default=False)

    def raise_range(self, spot: Spot, /) -> RaiseRange:
        """See :meth:`BettingStructure.raise_range`."""
        is_big = spot.street >= _TURN if spot.big_bet is None else spot.big_bet
        size = self.big if is_big else self.small
        half = (size + 1) // 2
        raises = spot.raises
        cap = None if self.uncapped_heads_up and spot.players == 2 else self.max_raises
        if len(raises) > MAX_SEATS and (cap is None or len(raises) < cap):
            # Below the cap, only the last full bet matters. Each seat can follow it with at most
            # one short all-in, so it is among the last few raises.
            raises, cap = raises[-MAX_SEATS - 1 :], None
        last_full = spot.opening
        full_bets = 1 if last_full else 0
        for total in raises:
            if total - last_full >= half:
                last_full = total
                full_bets += 1
        if cap is not None and full_bets > cap:
            return "the betting is capped"
        if spot.acted_at is not None and not spot.is_reopened(half):
            return _NOT_REOPENED
        return last_full + size, last_full + size


# What the public parts= argument holds: the classes of a user's own betting structures.
Parts: TypeAlias = Iterable[type[BettingStructure]]
BUILT_IN: dict[type[BettingStructure], str] = {
    NoLimit: "no-limit",
    PotLimit: "pot-limit",
    FixedLimit: "fixed-limit",
    SpreadLimit: "spread-limit",
}


def read_straddle(straddle: object) -> Straddle:
    if isinstance(straddle, bool):
        return straddle
    if not isinstance(straddle, str):
        raise wrong_type("straddle", "a bool or 'button'", straddle)
    if straddle != "button":
        raise TypeError(f"straddle must be a bool or 'button', not {quoted(straddle)}")
    return "button"


def read_parts(parts: Parts) -> tuple[type[BettingStructure], ...]:
    """Checks a ``parts=`` argument, which lists the classes that a document may name."""
    kinds = ordered("parts", parts, _MAX_STRUCTURES)
    for kind in kinds:
        if not (isinstance(kind, type) and _is_structure(kind)):
            raise TypeError(f"parts must be betting structure classes, not {quoted(kind)}")
    if len({kind.__name__ for kind in kinds}) < len(set(kinds)):
        raise RulesError("two of the parts have the same name")
    return kinds


def read_structure(betting: BettingStructure) -> BettingStructure:
    """Checks a ``betting=`` argument."""
    if not _is_structure(type(betting)):
        expected = "an instance of a frozen dataclass with a raise_range method"
        raise wrong_type("betting", expected, betting)
    hash(betting)  # a TypeError now, if a field is a list or the like
    return betting


def _is_structure(kind: type) -> bool:
    """Whether a class is a built-in structure, or a frozen dataclass that can stand for one."""
    if kind in BUILT_IN:
        return True
    parameters = getattr(kind, "__dataclass_params__", None)
    frozen = parameters is not None and parameters.frozen and parameters.eq
    return frozen and callable(getattr(kind, "raise_range", None))
