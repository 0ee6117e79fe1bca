"""The parts that read a hand: paytables and the dealer's qualifier."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import Any

from pokerrules.core.checks import integer, ordered, wrong_type
from pokerrules.core.errors import RulesError, quoted, warn
from pokerrules.core.exports import exported
from pokerrules.core.parts import Part, derived
from pokerrules.core.phrases import Threshold, parse_phrase
from pokerrules.house.odds import Odds, OddsLike, odds_text, parse_odds

_MAX_LINES = 200


@exported
@dataclass(frozen=True, init=False)
class Qualifier(Part):
    """The hand that the dealer needs, such as ``"pair"``, ``"pair of 4s"`` or ``"ace high"``."""

    hand: str
    """The weakest hand that qualifies, in its standard spelling."""

    def __init__(self, hand: str) -> None:
        self._set(hand=parse_phrase(hand).phrase)

    def is_met(self, rank: int) -> bool:
        """Whether a hand of this rank qualifies."""
        return integer("rank", rank) >= qualifying_rank(self)


@exported
@dataclass(frozen=True, init=False, repr=False)
class Paytable(Part):
    """Odds by hand. Each line means "this hand or better", and the highest line met pays.

    :param lines: the odds of each hand, such as ``{"royal flush": 500, "flush": "3:2"}``.
    :param otherwise: what a hand below every line gets: odds, ``"push"`` or ``"lose"``.

    A table in which a better hand pays less is allowed, with a :class:`~pokerrules.RulesWarning`.
    """

    lines: tuple[tuple[str, Odds], ...]
    """Pairs of a hand and its odds to 1, the best hand first."""
    otherwise: Odds

    def __init__(
        self,
        # Any, since a type checker sees a dict of both 500 and "3:2" as one of objects.
        lines: Mapping[str, Any] | Iterable[tuple[str, Any]],
        *,
        otherwise: OddsLike = "lose",
    ) -> None:
        pairs = list(lines.items()) if isinstance(lines, Mapping) else lines
        table: dict[Threshold, Odds] = {}
        for pair in ordered("a paytable", pairs, _MAX_LINES):
            if not isinstance(pair, tuple | list) or len(pair) != 2:
                raise wrong_type("a paytable's line", "a pair of a hand and its odds", pair)
            line = parse_phrase(pair[0])
            if line in table:
                raise RulesError(f"{quoted(pair[0])} repeats the paytable's {line.phrase} line")
            table[line] = parse_odds(f"the {line.phrase} line", pair[1])
        if not table:
            raise RulesError("a paytable needs at least one line")
        best_first = sorted(table, reverse=True)
        self._set(
            lines=tuple((line.phrase, table[line]) for line in best_first),
            otherwise=parse_odds("otherwise", otherwise),
        )
        self._warn_if_a_better_hand_pays_less()

    def odds(self, rank: int) -> Odds:
        """What a hand of this rank gets: a Fraction to 1, ``"push"`` or ``"lose"``."""
        return line_met(self, integer("rank", rank))[1]

    def _warn_if_a_better_hand_pays_less(self) -> None:
        lines = list(self.lines)
        if lines[-1][0] != "high card":  # below which there is no hand
            lines.append(("otherwise", self.otherwise))
        for (better, odds), (worse, worse_odds) in pairwise(lines):
            if _net(odds) < _net(worse_odds):
                warn(
                    f"a better hand pays less in a paytable: {better} gets {odds_text(odds)}, "
                    f"but {worse} gets {odds_text(worse_odds)}"
                )
                return

    def __repr__(self) -> str:
        lines = {hand: odds_text(odds) for hand, odds in self.lines}
        return f"Paytable({lines}, otherwise={odds_text(self.otherwise)!r})"


@derived
def qualifying_rank(qualifier: Qualifier) -> int:
    return parse_phrase(qualifier.hand).rank


@derived
def line_ranks(table: Paytable) -> tuple[int, ...]:
    """The lowest rank that meets each line, the best line first."""
    return tuple(parse_phrase(hand).rank for hand, _ in table.lines)


def line_met(table: Paytable, rank: int) -> tuple[str | None, Odds]:
    """The best line that a rank meets, and its odds. Below every line, the hand is None."""
    for lowest, line in zip(line_ranks(table), table.lines, strict=True):
        if rank >= lowest:
            return line
    return None, table.otherwise


def _net(odds: Odds) -> Fraction | int:
    return {"push": 0, "lose": -1}[odds] if isinstance(odds, str) else odds
