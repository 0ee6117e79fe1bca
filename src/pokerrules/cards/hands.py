"""Named sets of hands. A paytable's line, a qualifier and a bet's ``needs`` are each one.

:class:`Hands` is the set as its author gave it, and :func:`members` finds the hands in it once a
game says how hands are ranked.

A set may ask more of a hand than its rank: how many wild cards it holds, the suit of its flush, or
the colour of its cards. A hand's *grade* is one int that holds the rank and those *traits*. Where
no set asks for a trait, the grade is simply the rank.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from attrs import field

from pokerrules.cards.cards import Card
from pokerrules.cards.hand_rules import HandRule, hand_order, shared_picker, wild_cards
from pokerrules.cards.phrases import (
    FLUSHES,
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
    hand_size,
    has_five_of_a_kind,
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

# The fields of a grade, from the lowest bits up. Each suit has a bit, since six cards can make the
# same three-card flush in two suits.
RANK_BITS = (1 << 13) - 1
ONE_WILD, WILD_BITS = 1 << 13, 7 << 13
CLUBS, SUIT_BITS = 1 << 16, 15 << 16
RED, BLACK = 1 << 20, 1 << 21

_COLOURS = {"": 0, "all red": RED, "all black": BLACK, "one colour": RED | BLACK}
_WILD_COUNTS = {"": range(8), "natural": range(1), "wild": range(1, 8)}


def grade(rank: int, wilds: int) -> int:
    """The grade of a hand that holds so many wild cards."""
    return rank + ONE_WILD * min(wilds, WILD_BITS // ONE_WILD)


def grade_of(rule: HandRule, rank: int, hole: Sequence[Card], board: Sequence[Card]) -> int:
    """The grade of cards that have this rank. A hand that needs no wild card is natural."""
    if rule.wild is None:
        return rank
    wild = wild_cards(rule)
    held = len(wild.intersection((*hole, *board)))
    has_spares = held and len(hole) + len(board) > hand_size(rule.ranking)
    return (
        rank
        if has_spares and wild.isdisjoint(shared_picker(rule)(hole, board))
        else grade(rank, held)
    )


def rank_in(graded: int) -> int:
    return graded & RANK_BITS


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
    def counts_wilds(self) -> bool:
        return self.wilds != _WILD_COUNTS[""]

    @property
    def lowest(self) -> int:
        """The lowest rank. For an empty set, it is above every rank."""
        return (self.ranks & -self.ranks).bit_length() - 1 if self.ranks else RANK_BITS

    def starts(self, order: HandOrder) -> list[int]:
        """Each rank at which the set begins or ends."""
        return [rank for rank in edges(self.ranks) if rank <= rank_count(order)]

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


def fits_ranking(hands: Hands, ranking: Ranking) -> bool:
    says = hands._says  # noqa: SLF001 (users have no need of it)
    if isinstance(says, _Listed):
        return says.ranking is ranking
    return not says.hands or any(knows(ranking, hand) for hand in says.hands)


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


@lru_cache(maxsize=64)
def suited_ranks(order: HandOrder) -> int:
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
        ranks &= suited_ranks(order)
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
