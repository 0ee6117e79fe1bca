"""Main wagers and side bets."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import Decimal
from typing import Literal, TypeAlias

from pokerrules.core.checks import instance, label, one_of
from pokerrules.core.errors import RulesError
from pokerrules.core.exports import exported
from pokerrules.core.money import Money, optional
from pokerrules.core.parts import Part
from pokerrules.house.odds import Odds, OddsLike, parse_odds
from pokerrules.house.paytables import Paytable

Pays: TypeAlias = Odds | Paytable
Result: TypeAlias = Literal["win", "loss", "tie", "fold"]
RESULTS: tuple[Result, ...] = ("win", "loss", "tie", "fold")


@exported
@dataclass(frozen=True, init=False)
class Wager(Part):
    """A wager that is settled against the dealer's hand.

    ``on_win``, ``on_loss``, ``on_tie`` and ``on_fold`` are each odds, a :class:`Paytable`,
    ``"push"`` or ``"lose"``. A paytable reads the seat's finished hand, even after a fold.

    :param unqualified: what happens, whoever is higher, when the dealer does not qualify:
        ``"push"``, ``"win"`` (paid as ``on_win``), or None for no change.
    :param matches: the name of an earlier wager whose stake this one always equals.
    :param minimum: the least that may be staked.
    :param limit: the most that may be staked.
    """

    name: str
    on_win: Pays
    on_loss: Pays
    on_tie: Pays
    on_fold: Pays
    unqualified: Literal["push", "win"] | None
    matches: str | None
    minimum: Decimal | None
    limit: Decimal | None

    def __init__(
        self,
        name: str,
        *,
        on_win: OddsLike | Paytable = 1,
        on_loss: OddsLike | Paytable = "lose",
        on_tie: OddsLike | Paytable = "push",
        on_fold: OddsLike | Paytable = "lose",
        unqualified: Literal["push", "win"] | None = None,
        matches: str | None = None,
        minimum: Money | None = None,
        limit: Money | None = None,
    ) -> None:
        name = label("a wager's name", name)
        self._set(
            name=name,
            on_win=_pays(f"{name}'s on_win", on_win),
            on_loss=_pays(f"{name}'s on_loss", on_loss),
            on_tie=_pays(f"{name}'s on_tie", on_tie),
            on_fold=_pays(f"{name}'s on_fold", on_fold),
            unqualified=one_of(f"{name}'s unqualified", unqualified, "push", "win", None),
            matches=None if matches is None else label(f"{name}'s matches", matches),
            **_limits(name, minimum, limit),
        )


@exported
@dataclass(frozen=True, init=False)
class SideBet(Part):
    """An optional wager on the seat's own cards, whatever the dealer holds.

    :param street: the bet reads the hole cards and the board as of this street; None for the last.
    :param survives_fold: whether it is still paid after a fold. If not, any fold forfeits it.
    :param minimum: the least that may be staked, other than nothing.
    :param limit: the most that may be staked.
    """

    name: str
    paytable: Paytable
    street: str | None
    survives_fold: bool
    minimum: Decimal | None
    limit: Decimal | None

    def __init__(
        self,
        name: str,
        paytable: Paytable,
        *,
        street: str | None = None,
        survives_fold: bool = True,
        minimum: Money | None = None,
        limit: Money | None = None,
    ) -> None:
        name = label("a side bet's name", name)
        self._set(
            name=name,
            paytable=instance(f"{name}'s paytable", paytable, Paytable),
            street=None if street is None else label(f"{name}'s street", street),
            survives_fold=instance(f"{name}'s survives_fold", survives_fold, bool),
            **_limits(name, minimum, limit),
        )


def pays_on(wager: Wager, result: Result) -> Pays:
    pays: Pays = getattr(wager, f"on_{result}")
    return pays


def _pays(what: str, pays: OddsLike | Paytable) -> Pays:
    return pays if isinstance(pays, Paytable) else parse_odds(what, pays)


def _limits(name: str, minimum: Money | None, limit: Money | None) -> dict[str, Decimal | None]:
    least, most = optional(f"{name}'s minimum", minimum), optional(f"{name}'s limit", limit)
    if least is not None and most is not None and least > most:
        raise RulesError(f"{name}'s minimum, {least:f}, is above its limit, {most:f}")
    return {"minimum": least, "limit": most}
