"""The parts that read a hand: paytables and the dealer's qualifier.

Neither part knows its ranking. Each keeps its phrases, and the game resolves them.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from pokerrules.core.checks import integer, ordered, wrong_type
from pokerrules.core.errors import RulesError, quoted, warn
from pokerrules.core.exports import exported
from pokerrules.core.parts import Part, derived
from pokerrules.core.phrases import Threshold, knows, spell_phrase, threshold
from pokerrules.core.ranks import HandRank, Ranking
from pokerrules.house.jackpots import Jackpot, Prize, parse_prize, prize_text
from pokerrules.house.odds import Odds, OddsLike, parse_odds

# Any, since a type checker sees a dict of both 500 and "3:2" as one of objects.
LinesLike: TypeAlias = Mapping[str, Any] | Iterable[tuple[str, Any]]

_MAX_LINES = 200
# The likeliest come first, since a ranking's phrases are worked out when it is first asked.
_RANKINGS = tuple(dict.fromkeys((Ranking.HIGH, Ranking.THREE_CARD, Ranking.FOUR_CARD, *Ranking)))


@exported
@dataclass(frozen=True, init=False)
class Qualifier(Part):
    """The hand that the dealer needs, such as ``"pair"``, ``"pair of 4s"`` or ``"ace high"``."""

    hand: str
    """The weakest hand that qualifies, in its standard spelling under the high ranking."""
    written: str = field(init=False, repr=False, compare=False)
    """The phrase that a game reads. It differs from :attr:`hand` only where rankings disagree.
    For example, every five-card hand is ``"seven high"`` or better, so :attr:`hand` is then
    ``"high card"``, but a three-card hand can be lower. Two qualifiers are equal if their
    :attr:`hand` is. Two games are equal only if the phrases also mean the same in them."""

    def __init__(self, hand: str) -> None:
        self._set(hand=plain_phrase(hand), written=kept_phrase(hand))

    def is_met(self, rank: int) -> bool:
        """Whether this rank qualifies. A :class:`.HandRank` is judged under its own ranking."""
        ranking = _ranking_of(rank, [self.written])
        return integer("rank", rank) >= threshold(ranking, self.written).rank


@exported
@dataclass(frozen=True, init=False, repr=False)
class Paytable(Part):
    """Odds by hand. Each line means "this hand or better", and the highest line met pays.

    The hand rule that reads the table decides which line is the higher.

    :param lines: the odds of each hand, such as ``{"royal flush": 500, "flush": "3:2"}``. In a
        side bet, a line may pay a :class:`Jackpot`.
    :param otherwise: what a hand below every line gets: odds, ``"push"`` or ``"lose"``.

    A table in which a better hand pays less is allowed, with a :class:`~pokerrules.RulesWarning`.
    """

    lines: tuple[tuple[str, Prize], ...]
    """Pairs of a hand and its odds to 1, the best hand first under the high ranking."""
    otherwise: Odds
    written: tuple[tuple[str, Prize], ...] = field(init=False, compare=False)
    """The same lines as a game reads them; see :attr:`Qualifier.written`."""

    def __init__(self, lines: LinesLike, *, otherwise: OddsLike = "lose") -> None:
        table: dict[str, tuple[str, Prize]] = {}
        for words, prize in line_pairs("a paytable", lines):
            if (hand := plain_phrase(words)) in table:
                raise RulesError(f"{quoted(words)} repeats the paytable's {hand} line")
            table[hand] = kept_phrase(words), parse_prize(f"the {hand} line", prize)
        ranking = first_ranking([phrase for phrase, _ in table.values()])
        written = sorted(table.values(), key=lambda line: threshold(ranking, line[0]), reverse=True)
        self._set(otherwise=parse_odds("otherwise", otherwise), written=tuple(written))
        self._set(lines=resolved(self, ranking).lines)
        if not _is_in_order_somewhere(self):
            warn(next(_disorders(resolved(self, ranking))))

    def odds(self, rank: int) -> Prize:
        """What a hand of this rank gets: a Fraction to 1, ``"push"``, ``"lose"`` or a jackpot.

        A :class:`.HandRank` is judged under its own ranking.
        """
        ranking = _ranking_of(rank, [phrase for phrase, _ in self.written])
        return resolved(self, ranking).met(integer("rank", rank))[1]

    if not TYPE_CHECKING:

        def replace(self, **changes):
            """A copy with some of the constructor's arguments changed, checked like a new one."""
            return super().replace(**{"lines": self.written, **changes})

    def __repr__(self) -> str:
        return table_repr("Paytable", self.written, self.otherwise)


class Lines(NamedTuple):
    """A table as one hand rule reads it, with the best line first."""

    lowest: tuple[int, ...]  # the lowest rank that meets each line
    lines: tuple[tuple[str, Prize], ...]
    otherwise: Odds
    the_rest: str  # the hands that meet no line, in words

    def met(self, rank: int) -> tuple[str | None, Prize]:
        """The best line that a rank meets, and its prize. Below every line, the hand is None."""
        for lowest, line in zip(self.lowest, self.lines, strict=True):
            if rank >= lowest:
                return line
        return None, self.otherwise


def resolved(table: Paytable, ranking: Ranking) -> Lines:
    """:raises RulesError: if the ranking lacks a line's hand, or takes two lines for one."""
    known = _resolved_so_far(table)
    if ranking not in known:
        prizes: dict[Threshold, Prize] = {}
        for phrase, prize in table.written:
            if (line := threshold(ranking, phrase)) in prizes:
                raise RulesError(f"two lines mean {line.phrase} in the {ranking} ranking")
            prizes[line] = prize
        best_first = sorted(prizes, reverse=True)
        known[ranking] = Lines(
            tuple(line.rank for line in best_first),
            tuple((line.phrase, prizes[line]) for line in best_first),
            table.otherwise,
            f"less than {best_first[-1].phrase}",
        )
    return known[ranking]


@derived
def _resolved_so_far(_: Paytable) -> dict[Ranking, Lines]:
    return {}


def line_pairs(what: str, lines: LinesLike) -> Iterator[tuple[str, Any]]:
    pairs = ordered(what, list(lines.items()) if isinstance(lines, Mapping) else lines, _MAX_LINES)
    if not pairs:
        raise RulesError(f"{what} needs at least one line")
    for pair in pairs:
        if not isinstance(pair, tuple | list) or len(pair) != 2:
            raise wrong_type(f"{what}'s line", "a pair of a hand and its odds", pair)
        yield pair


def table_repr(kind: str, lines: Iterable[tuple[str, Prize]], otherwise: Odds) -> str:
    shown = {hand: won if isinstance(won, Jackpot) else prize_text(won) for hand, won in lines}
    return f"{kind}({shown}, otherwise={prize_text(otherwise)!r})"


def first_ranking(phrases: list[str]) -> Ranking:
    """The high ranking if it has all these hands, or else another that does."""
    for ranking in _rankings_with(phrases):
        return ranking
    raise RulesError(f"no one ranking has all of these hands: {', '.join(phrases)}")


def plain_phrase(phrase: str) -> str:
    """The standard spelling of a phrase under the high ranking, or another that has the hand."""
    spelling = spell_phrase(phrase)
    return threshold(first_ranking([spelling]), spelling).phrase


def kept_phrase(phrase: str) -> str:
    """The plain phrase, unless that would mean something else under some ranking."""
    spelling, plain = spell_phrase(phrase), plain_phrase(phrase)
    is_same = spelling == plain or all(
        knows(ranking, plain) and threshold(ranking, plain) == threshold(ranking, spelling)
        for ranking in _rankings_with([spelling])
    )
    return plain if is_same else spelling


def warn_of_disorder(table: Paytable, ranking: Ranking) -> None:
    """Warns if a better hand pays less under this ranking.

    A table that is out of order under every ranking is passed over: it warned when it was made.
    """
    disorder = next(_disorders(resolved(table, ranking)), None)
    if disorder and _is_in_order_somewhere(table):
        warn(disorder)


def _rankings_with(phrases: list[str]) -> Iterator[Ranking]:
    return (each for each in _RANKINGS if all(knows(each, phrase) for phrase in phrases))


def _ranking_of(rank: int, phrases: list[str]) -> Ranking:
    return rank.ranking if isinstance(rank, HandRank) else first_ranking(phrases)


def _is_in_order_somewhere(table: Paytable) -> bool:
    phrases = [phrase for phrase, _ in table.written]
    return any(
        len({threshold(ranking, phrase) for phrase in phrases}) == len(phrases)
        and not any(_disorders(resolved(table, ranking)))
        for ranking in _rankings_with(phrases)
    )


def _disorders(table: Lines) -> Iterator[str]:
    lines = list(table.lines)
    if table.lowest[-1] > 1:  # there is no hand below rank 1
        lines.append(("otherwise", table.otherwise))
    for (better, prize), (worse, worse_prize) in pairwise(lines):
        if _worth(prize) < _worth(worse_prize):
            yield (
                f"a better hand pays less in a paytable: {better} gets {prize_text(prize)}, "
                f"but {worse} gets {prize_text(worse_prize)}"
            )


def _worth(prize: Prize) -> tuple[bool, Fraction | int]:
    if isinstance(prize, Jackpot):
        return True, prize.share
    return False, {"push": 0, "lose": -1}[prize] if isinstance(prize, str) else prize
