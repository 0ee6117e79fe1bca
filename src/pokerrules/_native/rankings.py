"""Cards, rankings and hand rules as C holds them.

A ranking is given by its number in ``enum pr_ranking``.
"""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple, cast

from pokerrules._native.library import ffi, lib, load_module, owned

CARD_SETS = tuple(1 << 16 * (card % 4) + card // 4 for card in range(53))  # with the joker


def card_set(cards: Iterable[int]) -> int:
    """Distinct cards as a set, which has 16 bits for each suit and a bit for each face."""
    return sum(map(CARD_SETS.__getitem__, cards))


RANK_COUNT: int = lib.PR_RULE_MOST_RANKS  # no rule has more
MOST_CARDS: int = lib.PR_RULE_MOST_CARDS
MOST_HOLE: int = lib.PR_RULE_MOST_HOLE
MOST_BOARD: int = lib.PR_RULE_MOST_BOARD

# The fields of a grade, which csrc/api/grades.h explains.
RANK_BITS: int = lib.PR_GRADE_RANK
ONE_WILD: int = lib.PR_GRADE_ONE_WILD
WILD_BITS: int = lib.PR_GRADE_WILDS
CLUBS: int = lib.PR_GRADE_CLUBS
SUIT_BITS: int = lib.PR_GRADE_SUITS
RED: int = lib.PR_GRADE_RED
BLACK: int = lib.PR_GRADE_BLACK

_built_ins = load_module("_rules")


class NativeRule(NamedTuple):
    """The fields of a ``pr_rule``."""

    ranking: int
    from_hole: int  # 0 if any cards may play
    lowest_rank: int
    table: Any = ffi.NULL  # from `rule_table`; C may use it only as long as this tuple lives

    def fits(self, hole_size: int, board_size: int) -> bool:
        return bool(lib.pr_rule_fits(ffi.new("pr_rule *", self), hole_size, board_size))

    def prepared(self) -> Any:
        """A ``pr_rule *`` whose tables are ready. Any thread may then use it without the GIL."""
        _built_ins.prepare(self.ranking, self.from_hole)
        return ffi.new("pr_rule *", self)

    def grade(self, traits: int, hole: Iterable[int], board: Iterable[int]) -> int:
        grade: int = lib.pr_grade(self.prepared(), traits, card_set(hole), card_set(board))
        return grade

    def weakest_with(self, wilds: int) -> int:
        """A rank that no hand with so many wild cards falls below."""
        return 0 if self.from_hole else int(lib.pr_rule_table_weakest(self.table, wilds))

    def new_ranker(
        self, ranks: tuple[int, ...], fallback: Callable[[Any, Any], object], cards: tuple[int, ...]
    ) -> Callable[[Any, Any], Any]:
        """A built-in function of a hole and a board, which returns one of ``ranks`` or None.

        It passes any call that it cannot answer to ``fallback``, which must keep this rule alive.
        """
        return self._new_built_in(ranks, fallback, cards)

    def new_picker(
        self, hands: Iterable[int], fallback: Callable[[Any, Any], object], cards: tuple[int, ...]
    ) -> Callable[[Any, Any], Any]:
        """Likewise, but it returns those of ``cards`` that play.

        :param hands: the packed hand of each rank, from the weakest.
        """
        return self._new_built_in((), fallback, cards, array("I", hands).tobytes())

    def rank_few(self, holes: object, boards: object, ranks: object) -> bool:
        """Fills a new array of ``uint16``, unless the rows are not small arrays of valid hands."""
        return bool(_built_ins.rank_few(*self._as_ints(), holes, boards, ranks))

    def _new_built_in(self, *arguments: object) -> Callable[[Any, Any], Any]:
        function: Callable[[Any, Any], Any] = _built_ins.new_ranker(*self._as_ints(), *arguments)
        return function

    def _as_ints(self) -> tuple[int, ...]:
        return (
            self.ranking,
            self.from_hole,
            self.lowest_rank,
            int(ffi.cast("uintptr_t", self.table)),
        )


def rule_table(ranking: int, wild_cards: Iterable[int], usual_ranks: Sequence[int]) -> Any:
    """The table of a rule whose ranks, from the weakest, are the hands with these usual ranks."""
    _built_ins.prepare(ranking, 0)
    natural, count = lib.pr_ranking_count(ranking), len(usual_ranks)
    with_fives = natural + 13 - lowest_face(ranking) + 1
    if count not in (natural, with_fives) or sorted(usual_ranks) != list(range(1, count + 1)):
        raise ValueError("the order does not have each hand once")
    rank_of = [0] * (count + 1)
    for rank, usual in enumerate(usual_ranks, 1):
        rank_of[usual] = rank
    table = lib.pr_rule_table_new(ranking, card_set(wild_cards), rank_of, count)
    return owned(table, lib.pr_rule_table_free)


def band_of_rank(c_type: str, bands: Sequence[int], stride: int = 1) -> Any:
    """An array that gives each rank its band's number times ``stride``.

    A band is a run of ranks that are treated alike. ``bands`` has the lowest of each, from 1.
    """
    code = "H" if c_type == "uint16_t[]" else "I"
    entries = array(code, [0])
    for band, (low, high) in enumerate(pairwise([*bands, RANK_COUNT + 1])):
        entries += array(code, [band * stride]) * (high - low)
    return ffi.from_buffer(c_type, entries)


def band_of_grade(bands: Sequence[int]) -> Any:
    """Like :func:`band_of_rank`, where some bands begin at a grade that has wild cards.

    Such a band takes over its run of ranks for the hands with so many wild cards or more.
    """
    numbers, entries = {grade: number for number, grade in enumerate(bands)}, array("H")
    band_of_run = {rank: numbers[rank] for rank in bands if rank < ONE_WILD}
    for wilds in range(0, WILD_BITS + 1, ONE_WILD):
        entries.append(0)  # no hand has the rank 0
        for low, high in pairwise([*band_of_run, ONE_WILD]):
            band_of_run[low] = numbers.get(low + wilds, band_of_run[low])
            entries += array("H", [band_of_run[low]]) * (high - low)
    return ffi.from_buffer("uint16_t[]", entries)


def deck_size(deck: int) -> int:
    """The deck has a bit for each face, and bit 13 for a joker."""
    return 4 * deck.bit_count() - 3 * (deck >> 13)


def hand_size(ranking: int) -> int:
    return int(lib.pr_ranking_hand_size(ranking))


def lowest_face(ranking: int) -> int:
    return int(lib.pr_ranking_lowest_face(ranking))


def packed_hands(ranking: int) -> list[int]:
    """The hand of each rank, from the weakest, in the form that :func:`unpack_hand` reads."""
    _built_ins.prepare(ranking, 0)
    return cast(
        "list[int]", ffi.unpack(lib.pr_ranking_hands(ranking), lib.pr_ranking_count(ranking))
    )


def pack_hand(category: int, card_ranks: Sequence[int]) -> int:
    return category << 20 | sum(rank + 1 << 16 - 4 * place for place, rank in enumerate(card_ranks))


def unpack_hand(hand: int) -> tuple[int, tuple[int, ...]]:
    """The value of a hand's category, and its card ranks with the most significant first."""
    digits = [hand >> shift & 15 for shift in (16, 12, 8, 4, 0)]
    return hand >> 20, tuple([digit - 1 for digit in digits if digit])


def heads(hands: list[int], longer: list[int]) -> list[int]:
    """Each packed hand cut down to its category and two card ranks, or four in some categories."""
    return [hand >> 4 if hand >> 20 in longer else hand >> 12 for hand in hands]
