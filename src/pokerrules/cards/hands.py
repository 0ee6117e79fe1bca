"""Named sets of hands. A paytable's line, a qualifier and a bet's ``needs`` are each one.

:class:`Hands` is the set as its author gave it, and :func:`members` finds the hands in it once a
game says how hands are ranked.

A set may ask more of a hand than its rank: how many wild cards it holds, the suit of its flush, or
the colour of its cards. A hand's *grade* is one int that holds the rank and those *traits*. Where
no set asks for a trait, the grade is simply the rank. csrc/api/grades.h defines each trait. Code
that uses a set or a table passes its ``traits`` on, and need not know which they are.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from itertools import pairwise, product
from typing import TYPE_CHECKING, NamedTuple, cast

from attrs import field

from pokerrules._native.rankings import BLACK, CLUBS, ONE_WILD, RANK_BITS, RED, SUIT_BITS, WILD_BITS
from pokerrules.cards.cards import Card
from pokerrules.cards.decks import Deck
from pokerrules.cards.hand_rules import HandRule, hand_order, native_rule, shared_ranker, wild_cards
from pokerrules.cards.phrases import (
    FLUSHES,
    RANKINGS,
    Phrase,
    knows,
    ranks_described,
    read_phrase,
    spell_phrase,
    threshold,
    write_phrase,
)
from pokerrules.cards.rankings import (
    HandOrder,
    all_ranks,
    has_five_of_a_kind,
    order_of,
    rank_count,
    ranked_hand,
    read_run,
    spell_runs,
    usual_ranks,
)
from pokerrules.cards.ranks import Category, HandRank, Ranking
from pokerrules.checks import instance, is_newly_defined, label, wrong_type
from pokerrules.errors import RulesError, plain_spaces, quoted
from pokerrules.parts import Part, part

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

SUIT_TRAITS = SUIT_BITS | RED | BLACK  # those that an exchange of the suits can change
#: The suits that each of those asks for.
SUITS_IN = {RED: (1, 2), BLACK: (0, 3)} | {CLUBS << suit: (suit,) for suit in range(4)}

_COLOURS = {"": 0, "all red": RED, "all black": BLACK, "one colour": RED | BLACK}
_WILD_COUNTS = {"": range(8), "natural": range(1), "wild": range(1, 8)}


def grade_hand(
    rule: HandRule, hole: Sequence[Card], board: Sequence[Card], traits: int = WILD_BITS
) -> int:
    """A hand's rank with these traits. By default they are all that a main wager may ask."""
    if traits & SUIT_TRAITS or (rule.wild and not wild_cards(rule).isdisjoint((*hole, *board))):
        return native_rule(rule).grade(traits, hole, board)
    return cast("int", shared_ranker(rule)(hole, board))


def rank_in(graded: int) -> int:
    return graded & RANK_BITS


@cache
def each_case(traits: int) -> tuple[int, ...]:
    """Each value that these bits of a grade can have, from the lowest."""
    wilds, suits = range(0, WILD_BITS + 1, ONE_WILD), range(0, SUIT_BITS + 1, CLUBS)
    return tuple(sorted({sum(each) & traits for each in product(wilds, suits, (0, RED, BLACK))}))


class HandTest(NamedTuple):
    """What a table or a set asks of a hand. It is all that counting the hands needs to know."""

    starts: Sequence[int]  # each rank at which the answer may change
    traits: int = 0  # the other bits of a grade that may change it
    answer: Callable[[int], object] = rank_in  # asked only if there are traits


def bands_for(tests: Sequence[HandTest], rule: HandRule | None, deck: Deck) -> tuple[int, ...]:
    """The lowest grade of each *band* of hands that these tests treat alike, whatever their suits.

    Each run of ranks is a band, and another begins wherever one more wild card changes an answer.
    """
    bands = sorted({1}.union(*(test.starts for test in tests)))
    answers = [test.answer for test in tests if test.traits & WILD_BITS]
    if rule is None or not answers:
        return tuple(bands)
    most = min(len(wild_cards(rule).intersection(deck)), WILD_BITS // ONE_WILD)
    for low, high in list(pairwise([*bands, ONE_WILD])):
        last = low
        for wilds in range(1, most + 1):
            grade = low + ONE_WILD * wilds
            can_be_made = native_rule(rule).weakest_with(wilds) < high
            if can_be_made and any(answer(grade) != answer(last) for answer in answers):
                bands.append(last := grade)
    return tuple(sorted(bands))


class _Listed(NamedTuple):
    """The hands that a user's function chose."""

    ranking: Ranking
    ranks: frozenset[int]  # by their usual numbers, which no order= changes


@part
class Hands(Part):
    """A named set of hands, for a paytable's line, a qualifier or a street's ``needs``.

    Those all take a :ref:`phrase <phrases>` as it is, so this class is needed only for
    :meth:`where`. Two sets are equal if they say the same, whatever their names.

    :param text: a phrase, or the :attr:`text` of another set.
    :ivar name: what reports call it: the phrase as it was written, or the name given to
        :meth:`where`.
    :ivar key: the same text for every spelling and name of the set.
    """

    name: str = field(eq=False)
    key: str
    _says: Phrase | _Listed = field(eq=False)

    def __init__(self, text: str) -> None:
        name, bracket, listed = instance("a hand", text, str).rpartition("[")
        if bracket and ":" in listed and listed.rstrip().endswith("]"):
            says = _read_list(listed.rstrip()[:-1])
            self._set(name=label("a set's name", name.strip()), key=_write_list(says), _says=says)
        else:
            phrase = read_phrase(text)
            name = " ".join(plain_spaces(text).replace("_", " ").split())
            key = write_phrase(phrase).replace("four deuces", "four wilds")
            self._set(name=name, key=key, _says=phrase)

    @classmethod
    def where(
        cls, name: str, test: Callable[[HandRank], object], *, ranking: Ranking = Ranking.HIGH
    ) -> Hands:
        """The hands of a ranking that pass a test of your own.

        The test runs now, once for each :class:`HandRank`, and only its answers are kept. It is
        also shown the hands that wild cards add, which are five of a kind and five wild cards.

        >>> Hands.where("three 7s", lambda hand: hand.faces.count("7") == 3 and hand < 5854).text
        'three 7s [high: three of a kind 777AK to 77732]'

        :raises RulesError: if no hand passes.
        """
        name, ranking = label("a set's name", name), instance("ranking", ranking, Ranking)
        if not callable(test):
            raise wrong_type("the test", "a function of a HandRank", test)
        usual, with_wilds = all_ranks(HandOrder(ranking)), all_ranks(HandOrder(ranking, wild=True))
        ranks = {int(hand) for hand in usual if test(hand)}
        for hand in with_wilds[len(usual) :]:
            with suppress(LookupError, ValueError):  # from a test that never expected such a hand
                ranks.update([int(hand)] if test(hand) else [])
        if not ranks:
            raise RulesError(f"no hand of the {ranking} ranking passes the test for {quoted(name)}")
        return cls(f"{name} {_write_list(_Listed(ranking, frozenset(ranks)))}")

    @property
    def text(self) -> str:
        """The set as files store it. For :meth:`where`, a list of its hands follows the name."""
        return self.name if phrase_of(self) else f"{self.name} {self.key}"

    def replace(self, **changes: str) -> Hands:
        """A set with another ``text``."""
        return Hands(**{"text": self.text} | changes)

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"Hands({self.text!r})"


class Members(NamedTuple):
    """A set of hands under one order of hands. ``grade in members`` says if it holds a hand."""

    ranks: int  # bit n is set if the set holds rank n
    wilds: range = _WILD_COUNTS[""]
    suits: int = 0  # a grade must have one of these bits, if there are any
    colours: int = 0  # and so with these

    def __contains__(self, graded: object) -> bool:
        assert isinstance(graded, int)
        return bool(self.ranks_with(graded) >> rank_in(graded) & 1)

    def ranks_with(self, traits: int) -> int:
        """:attr:`ranks`, or none of them if the set does not take a grade's traits."""
        is_taken = (
            (traits & WILD_BITS) // ONE_WILD in self.wilds
            and (not self.suits or traits & self.suits)
            and (not self.colours or traits & self.colours)
        )
        return self.ranks if is_taken else 0

    @property
    def traits(self) -> int:
        """The bits of a grade that the set asks about, other than the rank's."""
        return (
            WILD_BITS * (self.wilds != _WILD_COUNTS[""])
            | SUIT_BITS * bool(self.suits)
            | (RED | BLACK) * bool(self.colours)
        )

    @property
    def breadth(self) -> tuple[int, int]:
        """How many ranks the set takes, and then how many cases of the traits."""
        cases = len(self.wilds) * (self.suits.bit_count() or 5) * (self.colours.bit_count() or 3)
        return self.ranks.bit_count(), cases

    @property
    def lowest(self) -> int:
        """The lowest rank. For an empty set, it is above every rank."""
        return (self.ranks & -self.ranks).bit_length() - 1 if self.ranks else RANK_BITS

    def test(self, order: HandOrder) -> HandTest:
        starts = [rank for rank in edges(self.ranks) if rank <= rank_count(order)]
        return HandTest(starts, self.traits, self.__contains__)

    def flags(self) -> NDArray[np.bool_]:
        """For each rank, from 0, whether the set holds it."""
        import numpy as np

        bits = np.frombuffer(self.ranks.to_bytes(ONE_WILD // 8, "little"), np.uint8)
        return np.unpackbits(bits, bitorder="little").astype(bool)


def as_hands(hands: str | Hands) -> Hands:
    if isinstance(hands, Hands):
        return hands
    if not isinstance(hands, str):
        raise wrong_type("a hand", "a phrase or a Hands", hands)
    return _short_phrase(hands) if len(hands) < 100 else Hands(hands)


_short_phrase = lru_cache(maxsize=1024)(Hands)


def standard_form(hands: str | Hands) -> str | Hands:
    """A phrase in our spelling. A set that has no phrase stays as it is."""
    hands = as_hands(hands)
    if (phrase := phrase_of(hands)) is None:
        return hands
    return write_phrase(phrase) if phrase.wilds else hands.key


def text_of(hands: str | Hands) -> str:
    return hands if isinstance(hands, str) else hands.text


def phrase_of(hands: Hands) -> Phrase | None:
    says = hands._says  # noqa: SLF001 (users have no need of it)
    return says if isinstance(says, Phrase) else None


def is_plain(hands: Hands) -> bool:
    """Whether the set is some hand or better, and nothing else is asked."""
    return (phrase := phrase_of(hands)) is not None and phrase.is_plain


def names_suits(hands: Hands) -> bool:
    """Whether the set asks for a suit or a colour."""
    return (phrase := phrase_of(hands)) is not None and bool(phrase.suits or phrase.colour)


def is_only_a_colour(hands: Hands) -> bool:
    return (phrase := phrase_of(hands)) is not None and not (phrase.hands or phrase.wilds)


def refuse_suits(what: str, hands: Hands) -> None:
    if names_suits(hands):
        raise RulesError(
            f"{what} cannot be {quoted(hands.name)}, since only a side bet may name a suit or a "
            "colour; the main game is solved by treating the four suits alike"
        )


def _fits_ranking(hands: Hands, ranking: Ranking) -> bool:
    says = hands._says  # noqa: SLF001 (users have no need of it)
    if isinstance(says, _Listed):
        return says.ranking is ranking
    return not says.hands or any(knows(ranking, hand) for hand in says.hands)


def orders_with(sets: Sequence[Hands]) -> Iterator[HandOrder]:
    """The rankings that have all these hands, with wild cards if any of the sets speaks of them."""
    wild = any(each and (each.wilds or each.needs_wild_cards) for each in map(phrase_of, sets))
    for ranking in RANKINGS:
        if all(_fits_ranking(hands, ranking) for hands in sets):
            yield HandOrder(ranking, wild)


def first_order(sets: Sequence[Hands]) -> HandOrder:
    """The high ranking if it has all these hands, or else another that does."""
    for order in orders_with(sets):
        return order
    raise RulesError(f"no one ranking has all of these hands: {', '.join(map(str, sets))}")


def order_for(rank: int, sets: Sequence[Hands]) -> HandOrder:
    """The order in which to look for a caller's rank in these sets."""
    if not isinstance(rank, HandRank):
        return first_order(sets)
    order = order_of(rank)  # most hands have the same number with wild cards as without
    return order if order.order or order.wild else order._replace(wild=first_order(sets).wild)


def rank_is_not_enough() -> RulesError:
    return RulesError(
        "a rank alone does not show a hand's suits or wild cards, which matter here; "
        "deal a round with the cards pinned, and read its settlement"
    )


def hints_for_unpaid(line: Hands, lines: Iterable[Hands]) -> Iterator[str]:
    """What may have been meant, in a table whose other lines take all the hands of this one."""
    if (phrase := phrase_of(line)) and phrase.needs_wild_cards:
        # Machines print "royal flush" for the natural one, and "four deuces" with no wild cards.
        if any(hands.key == str(Category.ROYAL_FLUSH) for hands in lines):
            yield (
                "A plain 'royal flush' takes in wild royals and all better hands, so write "
                "'natural royal flush' if that is meant"
            )
        if phrase.wilds == "four deuces":
            yield "If deuces are not wild, write 'four 2s only' or 'four 2s or better'"


def check_fits_rule(hands: Hands, rule: HandRule) -> None:
    """Refuses three or more of a rank that this rule's wild cards would give another meaning."""
    if (phrase := phrase_of(hands)) is None:
        return
    name, wild = quoted(hands.name), (rule.wild or "").split()
    if phrase.wilds == "four deuces" and "2" not in wild:
        raise RulesError(
            f"{name} means four wild cards, and deuces are not wild here; write "
            "'four 2s only' or 'four 2s or better', or give the hand rule wild='2'"
        )
    if phrase.wilds == "four deuces" and wild != ["2"] and is_newly_defined():
        raise RulesError(
            f"{name} would be met by any four wild cards, since no line can tell deuces from the "
            "others; if that is meant, give the game a table that says 'four wilds'"
        )
    faces = [face for face in wild if face != "joker"]
    all_wild = [(spell_phrase(f"{count} {face}s"),) for face in faces for count in range(3, 6)]
    if phrase.hands in all_wild and not phrase.or_better and is_newly_defined():
        raise RulesError(
            f"{name} could never be met, since those cards are wild here and make a better hand; "
            "write 'four wilds', 'five wilds', or with a kicker 'four wilds with an ace'"
        )


def needed_members(hands: str | Hands, rule: HandRule) -> Members:
    """The hands that a qualifier or a choice needs, of which there must be some."""
    check_fits_rule(as_hands(hands), rule)
    if not (found := members(as_hands(hands), hand_order(rule))).ranks:
        raise RulesError(f"{quoted(str(hands))} is a hand only where some cards are wild")
    return found


def members(hands: Hands, order: HandOrder) -> Members:
    """The hands in a set. With no wild cards, a set that needs them is empty.

    :raises RulesError: if the ranking has no such hands.
    """
    says = hands._says  # noqa: SLF001 (users have no need of it)
    if isinstance(says, Phrase):
        found = _phrase_members(says, order)
        # "Pair of twos" and "pair" are one phrase, so no order may tell them apart.
        if (
            order.order
            and says.is_plain
            and found != _phrase_members(read_phrase(hands.key), order)
        ):
            raise RulesError(
                f"{quoted(hands.name)} is another name for {hands.key!r}, but in this order they "
                "begin at different hands; name the hands with a range or with Hands.where"
            )
        return found
    if says.ranking is not order.ranking:
        raise RulesError(
            f"{quoted(hands.name)} holds hands of the {says.ranking} ranking, and not of the "
            f"{order.ranking} ranking; give Hands.where ranking={order.ranking!r}"
        )
    return Members(_bits(n for n, usual in enumerate(usual_ranks(order), 1) if usual in says.ranks))


def every_rank(order: HandOrder) -> int:
    """All the ranks, in the form of :attr:`Members.ranks`."""
    return (2 << rank_count(order)) - 2


def possible_ranks(order: HandOrder, traits: int, case: int, *, all_play: bool) -> int:
    """The ranks that a hand can have in one case of some traits, in the same form.

    :param all_play: whether a hand has no spare cards, so that a flush is all of one colour.
    """
    possible, colour = every_rank(order), case & (RED | BLACK)
    if traits & SUIT_BITS:  # a flush has a suit, and no other hand has
        possible &= _suited_ranks(order) if case & SUIT_BITS else ~_suited_ranks(order)
    if all_play and traits & RED and not order.wild:
        other_suits = sum(CLUBS << suit for suit in SUITS_IN[BLACK if colour == RED else RED])
        possible &= ~_suited_ranks(order) if not colour or case & other_suits else possible
    return possible


@lru_cache(maxsize=64)
def _suited_ranks(order: HandOrder) -> int:
    """The ranks whose cards are all of one suit, in the form of :attr:`Members.ranks`."""
    return _bits(hand for hand in all_ranks(order) if hand.category in FLUSHES)


def edges(ranks: int) -> Iterator[int]:
    """The first rank of each run in some :attr:`Members.ranks`, and the first after that run."""
    changes = ranks ^ ranks << 1
    while changes:
        lowest = changes & -changes
        yield lowest.bit_length() - 1
        changes ^= lowest


def _bits(ranks: Iterable[int]) -> int:
    return sum(1 << rank for rank in set(ranks))


@lru_cache(maxsize=1024)
def _phrase_members(phrase: Phrase, order: HandOrder) -> Members:
    if phrase.needs_wild_cards and not order.wild:
        _phrase_members(phrase, HandOrder(order.ranking, wild=True))  # so that it is checked
        return Members(0)
    if (
        phrase.wilds
        and not phrase.hands
        and order.order is None
        and has_five_of_a_kind(order.ranking)
    ):
        ranks = _bits(ranks_described(order, str(Category.FIVE_OF_A_KIND)))  # four wilds make that
    elif not phrase.hands:
        ranks = every_rank(order)
    elif phrase.or_better:
        ranks = every_rank(order) & -(1 << threshold(order, phrase.hands[0]).rank)
    else:
        # A range may run past the hands that exist, as "2-9 high" does.
        known = [hand for hand in phrase.hands if knows(order.ranking, hand)] or phrase.hands
        ranks = _bits(rank for hand in known for rank in ranks_described(order, hand))
    if phrase.kickers:
        ranks &= _with_kickers(phrase, order)
    if phrase.suits:
        ranks &= _suited_ranks(order)
    wilds = _WILD_COUNTS.get(phrase.wilds, range(4, 5)) if order.wild else _WILD_COUNTS[""]
    suits = sum(CLUBS << suit for suit in phrase.suits)
    return Members(ranks, wilds, suits, _COLOURS[phrase.colour])


def _with_kickers(phrase: Phrase, order: HandOrder) -> int:
    if phrase.hands:
        known = (hand for hand in phrase.hands if knows(order.ranking, hand))
        ranks = [rank for hand in known for rank in ranks_described(order, hand)]
        cards = {rank: ranked_hand(order, rank).card_ranks for rank in ranks}
        # The cards are in order, so the first that is not paired is the highest kicker.
        odd = {rank: [c for c in held if held.count(c) == 1][:1] for rank, held in cards.items()}
        if found := _bits(rank for rank in ranks if set(odd[rank]) & set(phrase.kickers)):
            return found
    elif order.order is None:  # four wild cards make five of their kicker's kind
        fives = ranks_described(order, str(Category.FIVE_OF_A_KIND))
        return _bits(n for n in fives if ranked_hand(order, n).card_ranks[0] in phrase.kickers)
    where = f"{order.ranking} ranking" if phrase.hands else "order of your own"
    raise RulesError(f"{write_phrase(phrase)!r} is not a hand in the {where}")


def _write_list(listed: _Listed) -> str:
    """Such as "[high: flush, pair AAKQJ to JJ432]"."""
    return f"[{listed.ranking}: {', '.join(spell_runs(listed.ranking, sorted(listed.ranks)))}]"


def _read_list(text: str) -> _Listed:
    name, _, runs = text.partition(":")
    if name.strip() not in map(str, Ranking):
        raise RulesError(f"a list of hands starts with a ranking, such as high, not {quoted(name)}")
    ranking = Ranking(name.strip())
    return _Listed(ranking, frozenset().union(*{read_run(ranking, run) for run in runs.split(",")}))
