"""The parts that read a hand: the dealer's qualifier, paytables, and tables of hole cards.

A qualifier or a paytable does not know its ranking. It keeps its sets of hands, and
:func:`resolved` finds their members once a game says how hands are ranked.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from fractions import Fraction
from functools import cache
from itertools import combinations, pairwise, starmap
from typing import Any, Literal, TypeAlias, TypeVar

from attrs import field

from pokerrules._native.rankings import RANK_BITS
from pokerrules.cards.cards import CARDS, Card
from pokerrules.cards.decks import STANDARD_DECK, Deck
from pokerrules.cards.hands import (
    Hands,
    Members,
    as_hands,
    each_case,
    every_rank,
    first_order,
    hints_for_unpaid,
    is_plain,
    members,
    order_for,
    orders_with,
    phrase_of,
    possible_ranks,
    rank_is_not_enough,
    refuse_suits,
    standard_form,
)
from pokerrules.cards.phrases import (
    is_read_both_ways,
    line_phrase,
    says_or_better,
    shortest_spelling,
    threshold,
)
from pokerrules.cards.ranges import Range, has_weights
from pokerrules.cards.rankings import HandOrder, category_runs, rank_count
from pokerrules.cards.ranks import Category
from pokerrules.cards.shuffle import Cards
from pokerrules.checks import instance, integer, is_newly_defined, one_of, ordered, wrong_type
from pokerrules.errors import CardError, RulesError, quoted, warn
from pokerrules.house.lines import Lines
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
LinesLike: TypeAlias = Mapping[Any, Any] | Iterable[tuple[str | Hands, Any]]
# What a table's author may not have said. Only a table with bare numbers needs to say its pays.
LeftOut: TypeAlias = Literal["otherwise", "pays"]
P = TypeVar("P", bound=Part)
H = TypeVar("H")
_MAX_LINES = 200
# Real tables pay a royal flush more than five of a kind, which beats it, so that is left out.
_CATEGORIES = frozenset(str(each) for each in Category if each is not Category.FIVE_OF_A_KIND)
_VERSUS = re.compile(r" vs? ", re.IGNORECASE)


def needed_hands(what: str, hands: str | Hands) -> str | Hands:
    """A qualifier's hands, or those that a choice needs, in their standard form."""
    refuse_suits(what, as_hands(hands))
    return standard_form(hands)


@part
class Qualifier(Part):
    """The hand that the dealer needs, such as ``"pair"``, ``"pair of 4s"`` or ``"ace high"``.

    :ivar hand: the :ref:`phrase <phrases>` in its standard spelling, or the
        :class:`~pokerrules.Hands`.
    """

    hand: str | Hands = checked(needed_hands, what="a qualifier", kw_only=False)

    def is_met(self, rank: int) -> bool:
        """Whether this rank qualifies. A :class:`.HandRank` is judged under its own ranking."""
        hands = as_hands(self.hand)
        held = members(hands, order := order_for(rank, [hands]))
        if held.traits:
            raise rank_is_not_enough()
        return _within(rank, order) in held


@part
class Paytable(Part):
    """Odds by hand. Of the lines that a hand meets, the one that pays most is paid.

    A plain line, such as ``"flush"``, means that hand or better, and a hand meets only the highest
    plain line that it reaches. Any other :ref:`phrase <phrases>`, such as ``"four 2s-4s"``, means
    exactly what it says, and so does a :meth:`.Hands.where`.

    :param lines: the odds of each hand, such as ``{"royal flush": 500, "flush": "3:2"}``. In a
        side bet, a line may pay a :class:`Jackpot`, and may name a suit or a colour.
    :param otherwise: what a hand that meets no line gets: odds, ``"push"`` or ``"lose"``. Left out,
        it is ``"lose"``, or what it was in the table that :meth:`HouseGame.with_paytable` replaces.
        A table for a win or a tie against a dealer must say. A table that is read back from a
        game counts as stating it.
    :param pays: ``"for"`` if a bare number counts the returned stake, as on a video poker machine,
        and ``"to"`` if it does not. Left out, it is ``"for"`` only if all the odds are written as
        in ``"6 for 1"``.
    :raises RulesError: if other lines would take all the hands of one. Where that depends on the
        order of the categories, it is the game that raises it.

    A table in which a better category of hand pays less is allowed, with a
    :class:`~pokerrules.RulesWarning`.

    :ivar lines: pairs of a hand, in its standard spelling, and its odds. If every line is plain,
        the best hand under the high ranking is first, and otherwise they are in the order given.
        The odds are always to 1, so a line of 800 for 1 is 799 here.
    :ivar pays: whether the table is printed "to" 1 or "for" 1. It does not affect equality.
    """

    lines: tuple[tuple[str | Hands, Prize], ...] = field(eq=False)
    _meaning: tuple[tuple[str, Prize], ...] = field(init=False)  # by each set's key, in order
    otherwise: Odds
    pays: Terms = field(init=False, eq=False)
    _rows: tuple[tuple[Hands, Prize], ...] = field(init=False, eq=False)  # the lines as written
    _left_out: frozenset[LeftOut] = field(init=False, eq=False)

    def __init__(
        self, lines: LinesLike, *, otherwise: OddsLike | None = None, pays: Terms | None = None
    ) -> None:
        pairs = list(line_pairs("a paytable", lines))
        terms = _set_terms(self, pairs, otherwise, pays)
        table: dict[str, tuple[Hands, Prize]] = {}
        for words, prize in pairs:
            key, hands = line_key(words), as_hands(words)
            if key in table:
                raise RulesError(
                    f"{quoted(hands.name)} repeats the paytable's {table[key][0]} line"
                )
            table[key] = hands, parse_prize(f"the {hands} line", prize, terms)
        rows = list(table.values())
        if len({hands.name for hands, _ in rows}) < len(rows):
            raise RulesError("two of a paytable's lines have the same name")
        order = first_order([hands for hands, _ in rows])
        rows = _as_printed(rows, order)
        self._set(
            lines=tuple((_as_a_line(hands), prize) for hands, prize in rows),
            _meaning=tuple(sorted((hands.key, prize) for hands, prize in rows)),
            _rows=tuple(rows),
        )
        resolved(self, order)
        if is_newly_defined():
            check_lines_can_pay(self, order, is_settled=False)
        disorder = _first_disorder(self, order)
        if disorder and not _is_in_order_somewhere(self):
            warn(disorder)

    def odds(self, rank: int) -> Prize:
        """What a hand of this rank gets: a Fraction to 1, ``"push"``, ``"lose"`` or a jackpot.

        A :class:`.HandRank` is judged under its own ranking.

        :raises RulesError: if the answer depends on the hand's suits or wild cards.
        """
        order = order_for(rank, hands_of(self))
        table, number = resolved(self, order), _within(rank, order)
        prize, *others = {table.met(number + traits)[1] for traits in each_case(table.traits)}
        if others:
            raise rank_is_not_enough()
        return prize

    def replace(self, **changes: Any) -> Paytable:
        """A copy with some of the constructor's arguments changed, checked like a new one."""
        return Paytable(**_arguments(self, changes))

    def __repr__(self) -> str:
        return _table_text(self)


@part
class HoleTable(Part):
    """A side bet's odds by the seat's two hole cards. The first line that matches pays.

    :param lines: the odds of each :class:`~pokerrules.Range`, such as ``{"AA": 30, "22-TT": 3}``.
        A line such as ``"AA v KK+"`` also needs the dealer's hole cards to be in the second range.
    :param otherwise: what any other hole gets: odds, ``"push"`` or ``"lose"``. Left out, it is
        ``"lose"``, or what it was in the table that :meth:`HouseGame.with_paytable` replaces.
    :param pays: ``"to"`` or ``"for"``, as for a :class:`Paytable`.
    :raises RulesError: if the lines before one leave it no hole to pay.
    :ivar lines: pairs of a range and its odds to 1, in the order given.
    :ivar pays: whether the table is printed "to" 1 or "for" 1. It does not affect equality.
    """

    lines: tuple[tuple[str, Prize], ...]
    otherwise: Odds
    pays: Terms = field(init=False, eq=False)
    _left_out: frozenset[LeftOut] = field(init=False, eq=False)

    def __init__(
        self, lines: LinesLike, *, otherwise: OddsLike | None = None, pays: Terms | None = None
    ) -> None:
        pairs = list(line_pairs("a hole table", lines))
        terms = _set_terms(self, pairs, otherwise, pays)
        table: dict[str, Prize] = {}
        for text, prize in pairs:
            holes = " ".join(instance("a hole table's range", text, str).split())
            if holes in table:
                raise RulesError(f"the hole table has two lines for {quoted(holes)}")
            table[holes] = parse_prize(f"the {quoted(holes)} line", prize, terms)
        self._set(lines=tuple(table.items()))
        line_ranges(self)
        check_fits_deck(self, STANDARD_DECK)

    def replace(self, **changes: Any) -> HoleTable:
        """A copy with some of the constructor's arguments changed, checked like a new one."""
        return HoleTable(**_arguments(self, changes))

    def __repr__(self) -> str:
        return _table_text(self)


def hands_of(table: Paytable) -> list[Hands]:
    return [hands for hands, _ in _rows_of(table)]


def written_lines(table: Paytable | HoleTable) -> list[tuple[str, Prize]]:
    """A table's lines as their author wrote them, which is how copies and files keep them."""
    if isinstance(table, HoleTable):
        return list(table.lines)
    return [(hands.text, prize) for hands, prize in _rows_of(table)]


def written_names(table: Paytable | HoleTable) -> dict[str | Hands, str]:
    """The name that its author gave each of a table's ``lines``."""
    names = hands_of(table) if isinstance(table, Paytable) else [holes for holes, _ in table.lines]
    return {hand: str(name) for (hand, _), name in zip(table.lines, names, strict=True)}


def line_named(table: Paytable | None, words: str | Hands) -> str | Hands:
    """Lets a table's :meth:`.Hands.where` be called by its name alone."""
    return next((each for each in hands_of(table) if each.name == words), words) if table else words


def have_same_lines(one: Paytable, other: Paytable) -> bool:
    return one._meaning == other._meaning  # noqa: SLF001 (users have no need of it)


def resolved(table: Paytable, order: HandOrder) -> Lines:
    """:raises RulesError: if the ranking lacks a line's hand, or takes two lines for one."""
    known = _resolved_so_far(table)
    if order not in known:
        known[order] = _resolve(table, order)
    return known[order]


def _resolve(table: Paytable, order: HandOrder, *, is_settled: bool = True) -> Lines:
    """If the order of the categories is not settled, a plain line ends with its own."""
    rows = _as_printed(_rows_of(table), order)
    sets = [members(hands, order) for hands, _ in rows]
    plain = [n for n, (hands, _) in enumerate(rows) if is_plain(hands) and sets[n].ranks]
    plain.sort(key=lambda n: sets[n].lowest)
    for lower, higher in pairwise(plain):  # a plain line ends where the next one begins
        if sets[lower] == sets[higher]:
            hand = threshold(order, rows[lower][0].key).phrase
            raise RulesError(f"two lines mean {hand} in the {order.ranking} ranking")
        sets[lower] = Members(sets[lower].ranks & ~sets[higher].ranks)
    for n in () if is_settled else plain:
        end = next((rank for rank in category_runs(order) if rank > sets[n].lowest), RANK_BITS)
        sets[n] = Members(sets[n].ranks & (1 << end) - 1)

    def claim(n: int) -> tuple[object, ...]:
        """Of two lines that pay alike the narrower is named, so that it is not hidden."""
        ranks, cases = sets[n].breadth
        return _worth(rows[n][1]), -ranks, -cases, rows[n][0].key

    the_rest = "any other hand"
    if len(plain) == len(rows):
        the_rest = f"less than {threshold(order, rows[plain[0]][0].key).phrase}"
    return Lines(
        tuple((hands.name, prize) for hands, prize in rows),
        sets,
        sorted(range(len(rows)), key=claim, reverse=True),
        ranks=every_rank(order),
        otherwise=table.otherwise,
        the_rest=the_rest,
        pays=table.pays,
        plain={rows[n][0].name for n in plain},
    )


def check_lines_can_pay(
    table: Paytable, order: HandOrder, *, all_play: bool = False, is_settled: bool = True
) -> None:
    """Refuses a line whose hands all go to other lines. One that has no hands misleads nobody.

    :param all_play: whether a hand has no spare cards, so that a flush is all of one colour.
    :param is_settled: false until a game has the table, since its rule may reorder the categories.
    """
    if all(map(is_plain, hands_of(table))):
        return
    lines = resolved(table, order) if is_settled else _resolve(table, order, is_settled=False)
    can_be_met, can_pay = set(), set()
    for case in each_case(lines.traits):
        possible = possible_ranks(order, lines.traits, case, all_play=all_play)
        for place, won in lines.claims(case):
            if place is not None and lines.sets[place].ranks_with(case) & possible:
                can_be_met.add(place)
                can_pay.update([place] if won & possible else [])
    if never_paid := can_be_met - can_pay:
        line = hands_of(table)[min(never_paid)]
        message = (
            f"the line {quoted(line.name)} could never be paid, since each of its hands meets "
            "another line that pays as much or more; take it out, or narrow the other lines"
        )
        raise RulesError(". ".join([message, *hints_for_unpaid(line, hands_of(table))]))


def line_pairs(what: str, lines: LinesLike) -> Iterator[tuple[Any, Any]]:
    pairs = ordered(what, list(lines.items()) if isinstance(lines, Mapping) else lines, _MAX_LINES)
    if not pairs:
        raise RulesError(f"{what} needs at least one line")
    for pair in pairs:
        if not isinstance(pair, tuple | list) or len(pair) != 2:
            raise wrong_type(f"{what}'s line", "a pair of a hand and its odds", pair)
        yield pair[0], pair[1]


def line_key(words: str | Hands) -> str:
    """The same text for every spelling of a paytable's line."""
    phrase = phrase_of(hands := as_hands(words))
    if phrase is None or not phrase.is_plain:
        return hands.key
    if is_read_both_ways(hand := phrase.hands[0]) and not says_or_better(hands.name):
        raise RulesError(
            f"{quoted(hands.name)} could mean that hand alone, or every better hand too; "
            f"write '{hand} only' or '{hand} or better'"
        )
    return line_phrase(shortest_spelling(hand))


def check_names_its_line(line: str | Hands) -> None:
    """Refuses to change a category's line by the name of its weakest hand, such as "twos full".

    Such a phrase looks like a new and narrow line, yet it means the whole category.
    """
    phrase, words = phrase_of(as_hands(line)), as_hands(line).name
    if phrase is None or not phrase.is_plain:
        return
    hand = shortest_spelling(spelling := phrase.hands[0])
    is_category = hand in _CATEGORIES and hand != str(Category.ROYAL_FLUSH)  # that is one hand
    if is_category and spelling != hand and not says_or_better(words):
        raise RulesError(
            f"{quoted(words)} means that hand or better, so it would replace the table's "
            f"{hand} line; write {hand!r} if that is meant"
        )


def spelled_out(
    lines: Iterable[tuple[H, Prize]], pays: Terms = "to"
) -> list[tuple[H, str | Jackpot]]:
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


def check_fits_deck(table: HoleTable, deck: Deck) -> None:
    """Refuses a line whose every deal from this deck goes to an earlier line.

    A line for ranks that a short deck lacks misleads nobody, so a stock table suits any deck.
    """
    if deck.jokers:
        raise RulesError("a hole table has no line for a joker")
    if not is_newly_defined():
        return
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


def warn_of_disorder(table: Paytable, order: HandOrder) -> None:
    """Warns if a better category pays less under this ranking.

    A table that is out of order under every ranking is passed over: it warned when it was made.
    """
    disorder = _first_disorder(table, order)
    if disorder and _is_in_order_somewhere(table):
        warn(disorder)


@derived
def line_ranges(table: HoleTable) -> tuple[tuple[Range, ...], ...]:
    """For each line, the seat's range, and then the dealer's if it has one."""
    return tuple(_read_line(holes) for holes, _ in table.lines)


@derived
def hole_lines(table: HoleTable) -> Lines:
    """The table as a paytable of the ranks that :func:`hole_rank` gives."""
    return Lines(
        table.lines,
        [Members(1 << rank) for rank in ranges_by_rank(table)],
        range(len(table.lines)),
        ranks=(4 << len(table.lines)) - 2,
        otherwise=table.otherwise,
        the_rest="any other hole",
        pays=table.pays,
    )


def hole_rank(table: HoleTable, hole: Cards, dealer: Cards) -> int:
    """A number that is highest for the first line, and 1 for a hole that matches none."""
    for rank, ranges in ranges_by_rank(table).items():
        if all(cards in held for cards, held in zip((hole, dealer), ranges, strict=False)):
            return rank
    return 1


@derived
def ranges_by_rank(table: HoleTable) -> dict[int, tuple[Range, ...]]:
    """Each line's ranges, by the number that :func:`hole_rank` gives it."""
    return {len(table.lines) + 1 - n: ranges for n, ranges in enumerate(line_ranges(table))}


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
def _resolved_so_far(_: Paytable) -> dict[HandOrder, Lines]:
    return {}


def _rows_of(table: Paytable) -> tuple[tuple[Hands, Prize], ...]:
    return table._rows  # noqa: SLF001 (users have no need of it)


def _as_a_line(hands: Hands) -> str | Hands:
    return line_phrase(hands.key) if is_plain(hands) else standard_form(hands)


def _as_printed(rows: Iterable[tuple[Hands, Prize]], order: HandOrder) -> list[tuple[Hands, Prize]]:
    """Plain lines go from the best hand down. Others have no one order, so theirs is kept."""
    rows = list(rows)
    if all(is_plain(hands) for hands, _ in rows):
        rows.sort(key=lambda row: members(row[0], order).lowest, reverse=True)
    return rows


def _set_terms(
    table: Part, pairs: list[tuple[Any, Any]], otherwise: OddsLike | None, pays: Terms | None
) -> Terms:
    """Gives a new table its ``otherwise`` and ``pays``, and notes if its author left them out."""
    all_odds = [*(prize for _, prize in pairs), otherwise]
    terms = one_of("pays", pays, "to", "for", None) or _terms_of(all_odds)
    left_out = {"otherwise": otherwise is None, "pays": not pays and any(map(is_bare, all_odds))}
    table._set(  # noqa: SLF001 (this is a step of its constructor)
        otherwise="lose" if otherwise is None else parse_odds("otherwise", otherwise, terms),
        pays=terms,
        _left_out=frozenset(name for name in left_out if left_out[name]),
    )
    return terms


def _arguments(table: Paytable | HoleTable, changes: dict[str, Any]) -> dict[str, Any]:
    """The constructor's arguments for a changed copy of a table."""
    if "lines" in changes:
        changes["lines"] = list(line_pairs("a table", changes["lines"]))
    if not changes.get("pays"):
        for hand, odds in [*changes.get("lines", ()), ("otherwise", changes.get("otherwise"))]:
            check_not_bare(f"the odds of {quoted(hand)}", odds, table.pays)
    kept: dict[str, Any] = {
        "lines": spelled_out(written_lines(table), table.pays),
        "otherwise": None if leaves_out(table, "otherwise") else odds_text(table.otherwise),
        "pays": table.pays,
    }
    if leaves_out(table, "pays") and "pays" not in changes:
        kept |= {"lines": written_lines(table), "pays": None}  # so that the copy leaves it out too
    return kept | changes


def _table_text(table: Paytable | HoleTable) -> str:
    lines = dict(spelled_out(written_lines(table), table.pays))
    otherwise = odds_text(table.otherwise, table.pays)
    terms = ", pays='for'" if table.pays == "for" else ""
    return f"{type(table).__name__}({lines}, otherwise={otherwise!r}{terms})"


def _terms_of(all_odds: list[object]) -> Terms:
    """The terms of a table that states none."""
    stated = set(map(stated_terms, all_odds))
    if "for" in stated and any(map(is_bare, all_odds)):
        raise RulesError(
            'a paytable has both odds "for 1" and bare numbers, which could be read two ways; '
            'say how to read the numbers, with pays="for" or pays="to"'
        )
    return "for" if stated - {None} == {"for"} else "to"


def _orders_for(table: Paytable) -> Iterator[HandOrder]:
    """Each ranking that can read the table."""
    for order in orders_with(hands_of(table)):
        try:
            resolved(table, order)
        except RulesError:
            continue
        yield order


def _within(rank: int, order: HandOrder) -> int:
    """A caller's number, kept within the ranks so that a large one is not read as a grade."""
    return max(0, min(integer("rank", rank), rank_count(order)))


def _is_in_order_somewhere(table: Paytable) -> bool:
    return any(not _first_disorder(table, order) for order in _orders_for(table))


def _first_disorder(table: Paytable, order: HandOrder) -> str | None:
    known = _disorders_so_far(table)
    if order not in known:
        known[order] = next(_disorders(table, order), None)
    return known[order]


@derived
def _disorders_so_far(_: Paytable) -> dict[HandOrder, str | None]:
    """Every game that is built with a table asks again."""
    return {}


def _disorders(table: Paytable, order: HandOrder) -> Iterator[str]:
    """Compares only whole categories, since real tables pay four aces above a straight flush."""
    lines = resolved(table, order)
    plain = sorted(
        (
            (threshold(order, hands.key), hands.name, prize)
            for hands, prize in _rows_of(table)
            if hands.name in lines.plain
        ),
        reverse=True,
    )
    compared = [(name, prize) for (_, hand), name, prize in plain if hand in _CATEGORIES]
    if plain and plain[-1][0].rank > 1:  # there is no hand below rank 1
        compared.append(("otherwise", table.otherwise))
    for pair in pairwise(compared):
        if _worth(pair[0][1]) < _worth(pair[1][1]):
            better, worse = (f"{hand} gets {won}" for hand, won in spelled_out(pair, table.pays))
            yield f"a better hand pays less in a paytable: {better}, but {worse}"


def _worth(prize: Prize) -> tuple[bool, Fraction | int]:
    if isinstance(prize, Jackpot):
        return True, prize.share
    return False, {"push": 0, "lose": -1}[prize] if isinstance(prize, str) else prize


def _bit(one: Card, other: Card) -> int:
    high, low = (one, other) if one > other else (other, one)
    return 1 << (high * len(CARDS) + low)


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
    if any(map(has_weights, ranges)):
        raise RulesError(f"the hole table's line {quoted(holes)} has a weight, which it cannot use")
    return ranges
