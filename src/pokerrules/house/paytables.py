"""The parts that read a hand: the dealer's qualifier, paytables, and tables of hole cards.

A qualifier or a paytable does not know its ranking. It keeps its phrases, and :func:`resolved`
turns a table's into ranks once a game says how hands are ranked.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from fractions import Fraction
from functools import cache
from itertools import combinations, pairwise, starmap
from typing import Any, Literal, NamedTuple, TypeAlias, TypeVar

from attrs import field

from pokerrules.cards.cards import CARDS, Card
from pokerrules.cards.decks import STANDARD_DECK, Deck
from pokerrules.cards.phrases import (
    Threshold,
    is_read_both_ways,
    knows,
    line_phrase,
    says_or_better,
    spell_phrase,
    threshold,
)
from pokerrules.cards.ranges import Range
from pokerrules.cards.ranks import Category, HandRank, Ranking
from pokerrules.cards.shuffle import Cards
from pokerrules.checks import instance, integer, is_newly_defined, one_of, ordered, wrong_type
from pokerrules.errors import CardError, RulesError, quoted, warn
from pokerrules.house.prizes import (
    MAX_ODDS,
    Jackpot,
    Odds,
    OddsLike,
    Prize,
    Terms,
    is_bare,
    odds_text,
    parse_odds,
    parse_prize,
    stated_terms,
)
from pokerrules.parts import Part, checked, derived, part

# Any, since a type checker sees a dict of both 500 and "3:2" as one of objects.
LinesLike: TypeAlias = Mapping[str, Any] | Iterable[tuple[str, Any]]
# What a table's author may not have said. Only a table with bare numbers needs to say its pays.
LeftOut: TypeAlias = Literal["otherwise", "pays"]
P = TypeVar("P", bound=Part)
_MAX_LINES = 200
_CATEGORIES = frozenset(map(str, Category))
# The likeliest come first, since a ranking's phrases are worked out when it is first asked.
_RANKINGS = tuple(dict.fromkeys((Ranking.HIGH, Ranking.THREE_CARD, Ranking.FOUR_CARD, *Ranking)))
_VERSUS = re.compile(r" vs? ", re.IGNORECASE)


@part
class Qualifier(Part):
    """The hand that the dealer needs, such as ``"pair"``, ``"pair of 4s"`` or ``"ace high"``."""

    hand: str = checked(lambda _, hand: kept_phrase(hand), kw_only=False)
    """The weakest hand that qualifies, in its standard spelling."""

    def is_met(self, rank: int) -> bool:
        """Whether this rank qualifies. A :class:`.HandRank` is judged under its own ranking."""
        ranking = _ranking_of(rank, [self.hand])
        return integer("rank", rank) >= threshold(ranking, self.hand).rank


@part
class Paytable(Part):
    """Odds by hand. Each line means "this hand or better", and the highest line met pays.

    The hand rule that reads the table decides which line is the higher.

    :param lines: the odds of each hand, such as ``{"royal flush": 500, "flush": "3:2"}``. In a
        side bet, a line may pay a :class:`Jackpot`.
    :param otherwise: what a hand below every line gets: odds, ``"push"`` or ``"lose"``. Left out,
        it is ``"lose"``, or what it was in the table that :meth:`HouseGame.with_paytable` replaces.
        A table for a win or a tie against a dealer must say. A table that is read back from a
        game counts as stating it.
    :param pays: ``"for"`` if a bare number counts the returned stake, as on a video poker machine,
        and ``"to"`` if it does not. Left out, it is ``"for"`` only if all the odds are written as
        in ``"6 for 1"``.

    A table in which a better category of hand pays less is allowed, with a
    :class:`~pokerrules.RulesWarning`.
    """

    lines: tuple[tuple[str, Prize], ...]
    """Pairs of a hand and its odds, the best hand first under the high ranking. The odds are
    always to 1, so a line of 800 for 1 is 799 here."""
    otherwise: Odds
    pays: Terms = field(init=False, eq=False)
    """Whether the table is printed "to" 1 or "for" 1. It does not affect equality."""
    _left_out: frozenset[LeftOut] = field(init=False, eq=False)

    def __init__(
        self, lines: LinesLike, *, otherwise: OddsLike | None = None, pays: Terms | None = None
    ) -> None:
        pairs = list(line_pairs("a paytable", lines))
        all_odds = [*(prize for _, prize in pairs), otherwise]
        terms = one_of("pays", pays, "to", "for", None) or _terms_of(all_odds)
        table: dict[str, tuple[str, Prize]] = {}
        for words, prize in pairs:
            if (hand := line_key(words)) in table:
                raise RulesError(f"{quoted(words)} repeats the paytable's {hand} line")
            phrase = line_phrase(kept_phrase(words))
            table[hand] = phrase, parse_prize(f"the {hand} line", prize, terms)
        ranking = _first_ranking([phrase for phrase, _ in table.values()])
        in_order = sorted(table.values(), key=lambda line: threshold(ranking, line[0]))
        left_out = {
            "otherwise": otherwise is None,
            "pays": not pays and any(map(is_bare, all_odds)),
        }
        self._set(
            lines=tuple(reversed(in_order)),
            otherwise="lose" if otherwise is None else parse_odds("otherwise", otherwise, terms),
            pays=terms,
            _left_out=frozenset(name for name in left_out if left_out[name]),
        )
        disorder = next(_disorders(resolved(self, ranking)), None)
        if disorder and not _is_in_order_somewhere(self):
            warn(disorder)

    def odds(self, rank: int) -> Prize:
        """What a hand of this rank gets: a Fraction to 1, ``"push"``, ``"lose"`` or a jackpot.

        A :class:`.HandRank` is judged under its own ranking.
        """
        ranking = _ranking_of(rank, [phrase for phrase, _ in self.lines])
        return resolved(self, ranking).met(integer("rank", rank))[1]

    def replace(self, **changes: Any) -> Paytable:
        """A copy with some of the constructor's arguments changed, checked like a new one."""
        if "lines" in changes:
            changes["lines"] = list(line_pairs("a paytable", changes["lines"]))
        if not changes.get("pays"):
            for hand, odds in [*changes.get("lines", ()), ("otherwise", changes.get("otherwise"))]:
                check_not_bare(f"the odds of {quoted(hand)}", odds, self.pays)
        kept: dict[str, Any] = {
            "lines": spelled_out(self.lines, self.pays),
            "otherwise": None if leaves_out(self, "otherwise") else odds_text(self.otherwise),
            "pays": self.pays,
        }
        if leaves_out(self, "pays") and "pays" not in changes:
            kept |= {"lines": self.lines, "pays": None}  # so that the copy leaves it out too
        return Paytable(**kept | changes)

    def __repr__(self) -> str:
        terms = ", pays='for'" if self.pays == "for" else ""
        return f"Paytable({_arguments_text(self.lines, self.otherwise, self.pays)}{terms})"


@part
class HoleTable(Part):
    """A side bet's odds by the seat's two hole cards. The first line that matches pays.

    :param lines: the odds of each :class:`~pokerrules.Range`, such as ``{"AA": 30, "22-TT": 3}``.
        A line such as ``"AA v KK+"`` also needs the dealer's hole cards to be in the second range.
    :param otherwise: what any other hole gets: odds, ``"push"`` or ``"lose"``. Left out, it is
        ``"lose"``, or what it was in the table that :meth:`HouseGame.with_paytable` replaces.
    :raises RulesError: if the lines before one leave it no hole to pay.
    """

    lines: tuple[tuple[str, Prize], ...]
    """Pairs of a range and its odds to 1, in the order given."""
    otherwise: Odds
    _left_out: frozenset[LeftOut] = field(init=False, eq=False)

    def __init__(self, lines: LinesLike, *, otherwise: OddsLike | None = None) -> None:
        table: dict[str, Prize] = {}
        for text, prize in line_pairs("a hole table", lines):
            holes = " ".join(instance("a hole table's range", text, str).split())
            if holes in table:
                raise RulesError(f"the hole table has two lines for {quoted(holes)}")
            table[holes] = parse_prize(f"the {quoted(holes)} line", prize)
        self._set(
            lines=tuple(table.items()),
            otherwise="lose" if otherwise is None else parse_odds("otherwise", otherwise),
            _left_out=frozenset({"otherwise"} if otherwise is None else ()),
        )
        line_ranges(self)
        if is_newly_defined():
            check_every_line_pays(self, STANDARD_DECK)

    def __repr__(self) -> str:
        return f"HoleTable({_arguments_text(self.lines, self.otherwise)})"


class Lines(NamedTuple):
    """A table as one hand rule reads it, with the best line first."""

    lowest: tuple[int, ...]  # the lowest rank that meets each line
    lines: tuple[tuple[str, Prize], ...]
    otherwise: Odds
    the_rest: str  # the hands that meet no line, in words
    pays: Terms = "to"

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
        for phrase, prize in table.lines:
            if (line := threshold(ranking, phrase)) in prizes:
                raise RulesError(f"two lines mean {line.phrase} in the {ranking} ranking")
            prizes[line] = prize
        best_first = sorted(prizes, reverse=True)
        known[ranking] = Lines(
            tuple(line.rank for line in best_first),
            tuple((line_phrase(line.phrase), prizes[line]) for line in best_first),
            table.otherwise,
            f"less than {best_first[-1].phrase}",
            table.pays,
        )
    return known[ranking]


def line_pairs(what: str, lines: LinesLike) -> Iterator[tuple[str, Any]]:
    pairs = ordered(what, list(lines.items()) if isinstance(lines, Mapping) else lines, _MAX_LINES)
    if not pairs:
        raise RulesError(f"{what} needs at least one line")
    for pair in pairs:
        if not isinstance(pair, tuple | list) or len(pair) != 2:
            raise wrong_type(f"{what}'s line", "a pair of a hand and its odds", pair)
        yield pair


def line_key(words: str) -> str:
    """The same text for every spelling of a paytable's line."""
    if is_read_both_ways(words):
        hand = spell_phrase(words)
        raise RulesError(
            f"{quoted(words)} could mean that hand alone, or every better hand too; "
            f"write '{hand} only' or '{hand} or better'"
        )
    return line_phrase(_plain_phrase(words))


def check_names_its_line(words: str) -> None:
    """Refuses to change a category's line by the name of its weakest hand, such as "twos full".

    Such a phrase looks like a new and narrow line, yet it means the whole category.
    """
    hand, spelling = _plain_phrase(words), spell_phrase(words)
    is_category = hand in _CATEGORIES and hand != str(Category.ROYAL_FLUSH)  # that is one hand
    if is_category and spelling != hand and not says_or_better(words):
        raise RulesError(
            f"{quoted(words)} means that hand or better, so it would replace the table's "
            f"{hand} line; write {hand!r} if that is meant"
        )


def spelled_out(
    lines: Iterable[tuple[str, Prize]], pays: Terms = "to"
) -> list[tuple[str, str | Jackpot]]:
    """Lines whose odds are to 1, with those odds as text that means the same in any table."""
    return [
        (hand, won if isinstance(won, Jackpot) else odds_text(won, pays)) for hand, won in lines
    ]


def leaves_out(table: Any, argument: LeftOut) -> bool:
    """Whether the author of a paytable or a hole table left this argument to its default."""
    return argument in table._left_out  # noqa: SLF001 (users have no need of it)


def with_defaults_stated(wager: P) -> P:
    """A wager or side bet whose tables leave nothing out, as after it is saved and loaded."""
    for name, table in vars(wager).items():
        if isinstance(table, Paytable | HoleTable) and table._left_out:  # noqa: SLF001
            wager, stated = copy(wager), copy(table)
            vars(stated)["_left_out"] = frozenset()
            vars(wager)[name] = stated
    return wager


def check_not_bare(what: str, odds: object, pays: Terms) -> None:
    """Refuses a bare number as a change to a "for" table, whose ``lines`` are to 1."""
    if pays == "for" and is_bare(odds):
        number = odds if isinstance(odds, int) and 0 < odds <= MAX_ODDS else "N"
        raise RulesError(
            f'{what} must say which is meant, "{number} for 1" or "{number} to 1", since the '
            'table has odds "for 1"; or state the table\'s pays, "for" or "to"'
        )


def check_every_line_pays(table: HoleTable, deck: Deck) -> None:
    """Refuses a line whose every deal from this deck goes to an earlier line.

    A line for ranks that a short deck lacks misleads nobody, so a stock table suits any deck.
    """
    # A set of the dealer's holes is kept as an int, with one bit for each hole.
    every_hole = _every_hole(deck)
    unpaid: dict[tuple[Card, Card], int] = {}  # by the seat's hole, the dealer's that match no line
    for (holes, _), (seat, *dealer) in zip(table.lines, line_ranges(table), strict=True):
        wanted = sum(starmap(_bit, dealer[0])) if dealer else every_hole
        can_pay = can_be_dealt = False
        for hole in seat:
            if not every_hole & _bit(*hole):
                continue
            possible = every_hole & ~(_holes_with(hole[0]) | _holes_with(hole[1]))
            left = unpaid.get(hole, possible)
            can_be_dealt |= bool(possible & wanted)
            can_pay |= bool(left & wanted)
            unpaid[hole] = left & ~wanted
        if not can_pay and (can_be_dealt or deck == STANDARD_DECK):
            raise RulesError(
                f"the hole table's line {quoted(holes)} could never be paid, since the first line "
                "that matches pays and no deal is left for it; move it up, or take it out"
            )


def kept_phrase(phrase: str) -> str:
    """The plain phrase, unless that would mean something else under some ranking."""
    spelling, plain = spell_phrase(phrase), _plain_phrase(phrase)
    is_same = spelling == plain or all(
        knows(ranking, plain) and threshold(ranking, plain) == threshold(ranking, spelling)
        for ranking in _rankings_with([spelling])
    )
    return plain if is_same else spelling


def warn_of_disorder(table: Paytable, ranking: Ranking) -> None:
    """Warns if a better category pays less under this ranking.

    A table that is out of order under every ranking is passed over: it warned when it was made.
    """
    disorder = next(_disorders(resolved(table, ranking)), None)
    if disorder and _is_in_order_somewhere(table):
        warn(disorder)


@derived
def line_ranges(table: HoleTable) -> tuple[tuple[Range, ...], ...]:
    """For each line, the seat's range, and then the dealer's if it has one."""
    return tuple(_read_line(holes) for holes, _ in table.lines)


@derived
def hole_lines(table: HoleTable) -> Lines:
    """The table as a paytable of the ranks that :func:`hole_rank` gives."""
    lowest = tuple(range(len(table.lines) + 1, 1, -1))
    return Lines(lowest, table.lines, table.otherwise, "any other hole")


def hole_rank(table: HoleTable, hole: Cards, dealer: Cards) -> int:
    """A number that is highest for the first line, and 1 for a hole that matches none."""
    for rank, ranges in zip(hole_lines(table).lowest, line_ranges(table), strict=True):
        if all(cards in held for cards, held in zip((hole, dealer), ranges, strict=False)):
            return rank
    return 1


def reads_dealer(table: HoleTable) -> bool:
    return any(len(ranges) == 2 for ranges in line_ranges(table))


@derived
def treats_suits_alike(table: HoleTable) -> bool:
    """Whether no line names a suit, as ``"AsKs"`` does."""

    def shape(high: Card, low: Card) -> tuple[int, int, bool]:
        return high.rank, low.rank, high.suit == low.suit

    every_hole = [(high, low) for high in CARDS for low in CARDS[:high]]
    for held in {held for ranges in line_ranges(table) for held in ranges}:
        shapes = set(starmap(shape, held))
        if sum(shape(*hole) in shapes for hole in every_hole) != len(held):
            return False
    return True


@derived
def _resolved_so_far(_: Paytable) -> dict[Ranking, Lines]:
    return {}


def _arguments_text(lines: Iterable[tuple[str, Prize]], otherwise: Odds, pays: Terms = "to") -> str:
    return f"{dict(spelled_out(lines, pays))}, otherwise={odds_text(otherwise, pays)!r}"


def _terms_of(all_odds: list[object]) -> Terms:
    """The terms of a table that states none."""
    stated = set(map(stated_terms, all_odds))
    if "for" in stated and any(map(is_bare, all_odds)):
        raise RulesError(
            'a paytable has both odds "for 1" and bare numbers, which could be read two ways; '
            'say how to read the numbers, with pays="for" or pays="to"'
        )
    return "for" if stated - {None} == {"for"} else "to"


def _first_ranking(phrases: list[str]) -> Ranking:
    """The high ranking if it has all these hands, or else another that does."""
    for ranking in _rankings_with(phrases):
        return ranking
    raise RulesError(f"no one ranking has all of these hands: {', '.join(phrases)}")


def _plain_phrase(phrase: str) -> str:
    """The standard spelling of a phrase under the high ranking, or another that has the hand."""
    spelling = spell_phrase(phrase)
    return threshold(_first_ranking([spelling]), spelling).phrase


def _rankings_with(phrases: list[str]) -> Iterator[Ranking]:
    return (each for each in _RANKINGS if all(knows(each, phrase) for phrase in phrases))


def _ranking_of(rank: int, phrases: list[str]) -> Ranking:
    return rank.ranking if isinstance(rank, HandRank) else _first_ranking(phrases)


def _is_in_order_somewhere(table: Paytable) -> bool:
    phrases = [phrase for phrase, _ in table.lines]
    return any(
        len({threshold(ranking, phrase) for phrase in phrases}) == len(phrases)
        and not any(_disorders(resolved(table, ranking)))
        for ranking in _rankings_with(phrases)
    )


def _disorders(table: Lines) -> Iterator[str]:
    """Compares only whole categories, since real tables pay four aces above a straight flush."""
    lines = [line for line in table.lines if line[0] in _CATEGORIES]
    if table.lowest[-1] > 1:  # there is no hand below rank 1
        lines.append(("otherwise", table.otherwise))
    for pair in pairwise(lines):
        if _worth(pair[0][1]) < _worth(pair[1][1]):
            better, worse = (f"{hand} gets {won}" for hand, won in spelled_out(pair, table.pays))
            yield f"a better hand pays less in a paytable: {better}, but {worse}"


def _worth(prize: Prize) -> tuple[bool, Fraction | int]:
    if isinstance(prize, Jackpot):
        return True, prize.share
    return False, {"push": 0, "lose": -1}[prize] if isinstance(prize, str) else prize


def _bit(one: Card, other: Card) -> int:
    return 1 << (max(one, other) * len(CARDS) + min(one, other))


@cache
def _every_hole(deck: Deck) -> int:
    return sum(starmap(_bit, combinations(deck, 2)))


@cache
def _holes_with(card: Card) -> int:
    return sum(_bit(card, other) for other in CARDS if other != card)


def _read_line(holes: str) -> tuple[Range, ...]:
    try:
        ranges = tuple(map(Range, _VERSUS.split(holes, maxsplit=1)))
    except CardError as error:
        raise RulesError(f"the hole table's line {quoted(holes)}: {error}") from None
    if any(held.weight(hand) != 1 for held in ranges for hand in held):
        raise RulesError(f"the hole table's line {quoted(holes)} has a weight, which it cannot use")
    return ranges
