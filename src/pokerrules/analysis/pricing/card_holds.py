"""The lines of a strategy card for a draw, such as "hold 4 cards to a flush".

In a game with wild cards, each line is for hands with some number of them, and holds them all. Its
size and shape are then those of the natural cards that it holds as well.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import combinations
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from pokerrules.analysis.pricing.card_lines import NO_FIT, Line, Reader, named_hands
from pokerrules.analysis.pricing.card_search import (
    PRICE,
    Insertion,
    Standing,
    Trial,
    from_each_place,
    losses_of,
)
from pokerrules.analysis.solver.decisions import Decisions
from pokerrules.analysis.solver.spots import Flags, Spots
from pokerrules.cards.hand_rules import hand_order, wild_cards
from pokerrules.cards.rankings import hand_size, lowest_card_rank
from pokerrules.cards.ranks import RANK_NAMES, Ranking, plural
from pokerrules.play.actions import Discard

_NINE, _TEN, _ACE = 7, 8, 12
_TIES = (
    "If several holds fit a line, keep the {} cards. Between cards of one rank, keep that of "
    "your longer suit, or else of the suit with the higher cards."
)


class HoldLine(NamedTuple):
    """Holds ``size`` cards of some shape, whose heights are within the limits."""

    words: str
    meanings: tuple[str, ...]
    size: int
    shape: str = "any_cards"  # a property of _Holds
    all_from: int = 0
    one_from: int = 0
    all_up_to: int = _ACE
    hand: int = 0  # the lowest rank that the seat's whole hand may have
    wilds: int = 0  # how many wild cards the hole must have

    def picks(self, reader: Reader) -> NDArray[np.intp]:
        holds = reader.read(_Holds, self.size, self.wilds)
        fits = getattr(holds, self.shape)
        if self.size:
            low, high = holds.heights[..., 0], holds.heights[..., -1]
            fits = fits & (low >= self.all_from) & (high >= self.one_from)
            fits &= high <= self.all_up_to
        if self.hand:
            fits = fits & (reader.spots.hand[holds.rows] >= self.hand)[:, None]
        picks, rows = np.full(len(reader.spots), NO_FIT, np.intp), np.flatnonzero(fits.any(axis=1))
        scores = np.where(fits[rows], holds.preference[rows], np.iinfo(np.int64).min)
        picks[holds.rows[rows]] = holds.choices(rows, scores.argmax(axis=1))
        return picks


class LastHold(NamedTuple):
    """Fits every decision. It holds any wild cards, and then others up to ``size`` in all."""

    words: str
    meanings: tuple[str, ...]
    size: int

    def picks(self, reader: Reader) -> NDArray[np.intp]:
        groups = _wild_counts(reader.spots)
        lines = (HoldLine("", (), max(self.size - wilds, 0), wilds=wilds) for wilds in groups)
        picks: NDArray[np.intp] = np.max([line.picks(reader) for line in lines], axis=0)
        return picks


def by_wild_cards(lines: Iterable[Line]) -> tuple[Line, ...]:
    """The same card, with the lines for the most wild cards first. No hand fits two groups."""
    return tuple(sorted(lines, key=lambda line: -line.wilds if isinstance(line, HoldLine) else 0))


class HoldFinder:
    """There are few enough holds to try them all."""

    def __init__(self, decisions: Decisions) -> None:
        reader, losses = Reader(decisions.spots), losses_of(decisions)

        def trial(line: Line, price: int) -> Trial:
            picks = line.picks(reader)
            rows = np.flatnonzero(picks != NO_FIT)
            return Trial(line, rows, losses[rows, picks[rows]], price)

        self._last = [trial(line, 0) for line in _last_lines(decisions.spots)]
        self._families: dict[tuple[int, str, int], list[Trial]] = {}
        for line in _lines(decisions.spots):
            limited = line != line._replace(all_from=0, one_from=0, all_up_to=_ACE, hand=0)
            tried = trial(line, (3 + limited) * PRICE)
            if not tried.losses.all():  # a hold that is never the best has no place on a card
                self._families.setdefault((line.size, line.shape, line.wilds), []).append(tried)

    def last_lines(self) -> list[Trial]:
        return self._last

    def best_line(self, standing: Standing, like: Line | None) -> Insertion | None:
        if isinstance(like, HoldLine):
            trials = self._families[like.size, like.shape, like.wilds]
        else:
            trials = [trial for family in self._families.values() for trial in family]
        best = None
        for trial in trials:
            savings = standing.losses[trial.rows] - trial.losses
            by_line = np.bincount(standing.places[trial.rows], savings, standing.length)
            net = from_each_place(by_line.astype(np.float64)) - trial.price
            if net.max() > (best.saving if best else 0):
                best = Insertion(net.max(), len(net) - 1 - int(net[::-1].argmax()), trial)
        return best


class _Holds:
    """Every way to hold ``size`` natural cards, at the decisions that have so many wild ones.

    Arrays go by decision, then by hold, then by card. Each public property says
    which of the holds have some shape.
    """

    def __init__(self, spots: Spots, size: int, wilds: int) -> None:
        ranking, naturals = spots.game.hand.ranking, spots.game.hole_cards - wilds
        is_wild = _is_wild(spots, spots.hole)
        self.rows = np.flatnonzero(is_wild.sum(axis=1) == wilds)
        # The places of each hole's natural cards, and which of those each hold keeps.
        self._places = is_wild[self.rows].argsort(axis=1, kind="stable")[:, :naturals]
        self._kept = np.array(list(combinations(range(naturals), size)), np.intp)
        self._choice_of = np.full(1 << spots.game.hole_cards, NO_FIT, np.intp)
        for choice, discard in enumerate(cast("tuple[Discard, ...]", spots.choices)):
            self._choice_of[sum(1 << place for place in discard.places)] = choice
        hole = (_height(spots.hole_ranks, ranking) * 4 + _suit_order(spots)).astype(np.int8)
        cards = np.sort(np.take_along_axis(hole[self.rows], self._places, axis=1)[:, self._kept])
        self.heights, self._suits = cards >> 2, cards & 3  # the lowest card first
        self._ranking = ranking
        powers = np.arange(size, dtype=np.int64)
        by_rank = (self.heights @ 13**powers) * (-1 if ranking.lowest_wins else 1)
        self.preference = by_rank * 4**size + self._suits @ 4**powers

    def choices(self, rows: NDArray[np.intp], holds: NDArray[np.intp]) -> NDArray[np.intp]:
        """The discard that makes one hold in each of these rows."""
        bits = 1 << self._places[rows]
        kept = np.take_along_axis(bits, self._kept[holds], axis=1)
        picks: NDArray[np.intp] = self._choice_of[bits.sum(axis=1) - kept.sum(axis=1)]
        return picks

    @cached_property
    def any_cards(self) -> Flags:
        return np.ones(self.preference.shape, bool)

    @cached_property
    def unpaired(self) -> Flags:
        return _all(np.diff(self.heights) > 0)

    @cached_property
    def rainbow(self) -> Flags:
        return self.unpaired & _all(np.diff(np.sort(self._suits)) > 0)

    @cached_property
    def of_a_kind(self) -> Flags:
        return _all(np.diff(self.heights) == 0)

    @cached_property
    def two_pair(self) -> Flags:
        return _all((np.diff(self.heights) == 0) == [True, False, True])

    @cached_property
    def flush(self) -> Flags:
        return _all(np.diff(self._suits) == 0)

    @cached_property
    def straight(self) -> Flags:
        size, lowest = hand_size(self._ranking), lowest_card_rank(self._ranking)
        ace_low = _all((self.heights == _ACE) | (self.heights < lowest + size - 1))
        return self.unpaired & (ace_low | _all(self.heights < self.heights[..., :1] + size))

    @cached_property
    def in_a_row(self) -> Flags:
        return _all(np.diff(self.heights) == 1) & _all(self.heights != _ACE)

    @cached_property
    def straight_flush(self) -> Flags:
        return self.straight & self.flush

    @cached_property
    def suited_in_a_row(self) -> Flags:
        return self.in_a_row & self.flush

    @cached_property
    def royal_flush(self) -> Flags:
        return self.flush & _all(self.heights >= _TEN)


def _sizes(spots: Spots) -> list[int]:
    discards = cast("tuple[Discard, ...]", spots.choices)
    return sorted({spots.game.hole_cards - len(each.places) for each in discards})


def _wild_counts(spots: Spots) -> range:
    """How many wild cards a hole can have."""
    wild = wild_cards(spots.game.hand).intersection(spots.game.deck)
    return range(min(len(wild), spots.game.hole_cards) + 1)


def _is_wild(spots: Spots, cards: NDArray[np.uint8]) -> Flags:
    return np.isin(cards, list(wild_cards(spots.game.hand)))


def _ties(spots: Spots) -> tuple[str, ...]:
    ranking = spots.game.hand.ranking
    ties = _TIES.format("lowest" if ranking.lowest_wins else "highest")
    return (ties, "In a hold, an ace is low.") if ranking.aces_low else (ties,)


def _last_lines(spots: Spots) -> Iterator[LastHold]:
    end = "lowest" if spots.game.hand.ranking.lowest_wins else "highest"
    has_wilds = len(_wild_counts(spots)) > 1
    for size in _sizes(spots):
        cards = f"{end} card" if size == 1 else f"{size} {end} cards"
        if size == spots.game.hole_cards:
            yield LastHold("stand pat", (), size)
        elif size == 0:
            yield LastHold(f"discard everything{' that is not wild' * has_wilds}", (), size)
        elif has_wilds:
            words = f"hold any wild cards, and your {end} others up to {size} in all"
            yield LastHold(words, _ties(spots), size)
        else:
            yield LastHold(f"hold your {cards}", _ties(spots), size)


def _lines(spots: Spots) -> Iterator[HoldLine]:
    groups = _wild_counts(spots)
    for wilds in groups:
        count = f"{wilds or 'no'} wild card{'s' * (wilds != 1)}"
        for line in _lines_with(spots, wilds):
            words = f"with {count}, {line.words}" if len(groups) > 1 else line.words
            yield line._replace(words=words, wilds=wilds)


def _lines_with(spots: Spots, wilds: int) -> Iterator[HoldLine]:
    ranking, ties = spots.game.hand.ranking, _ties(spots)
    for hand in named_hands(hand_order(spots.game.hand)) if spots.can_rank else ():
        if hand.detail <= (2 if ranking.lowest_wins else 1):
            words = f"stand pat with {hand.name} or better"
            yield HoldLine(words, hand.meanings, spots.game.hole_cards - wilds, hand=hand.rank)
    them = "" if wilds == 0 else "it and " if wilds == 1 else "them and "
    holds = _low_holds if ranking.lowest_wins else _high_holds
    for size in _sizes(spots):
        if wilds < size <= hand_size(ranking):
            for line in holds(size - wilds, ranking):
                yield line._replace(words=f"hold {them}{line.words}", meanings=ties)


def _high_holds(size: int, ranking: Ranking) -> Iterator[HoldLine]:
    if size == 1:
        for rank in range(1, _ACE + 1):
            yield HoldLine(f"one card, {_or_higher(rank)}", (), size, all_from=rank)
        return
    if kind := {2: "a pair", 3: "three of a kind", 4: "four of a kind"}.get(size):
        yield HoldLine(kind, (), size, "of_a_kind")
        for rank in range(1, _ACE + 1):
            words = f"{kind}, {plural(rank)}{' or higher' * (rank < _ACE)}"
            yield HoldLine(words, (), size, "of_a_kind", all_from=rank)
    if size == 4:
        yield HoldLine("two pair", (), size, "two_pair")
    if hand_size(ranking) == 5:
        yield HoldLine(f"{size} cards to a royal flush", (), size, "royal_flush")
    for shape, cards in (
        ("flush", "cards to a flush"),
        ("straight", "cards to a straight"),
        ("straight_flush", "cards to a straight flush"),
        ("in_a_row", "cards in a row without an ace"),
        ("suited_in_a_row", "suited cards in a row without an ace"),
        ("unpaired", "unpaired cards"),
    ):
        yield HoldLine(f"{size} {cards}", (), size, shape)
        for rank in range(_NINE, _ACE + 1):
            high = _or_higher(rank)
            yield HoldLine(f"{size} {cards}, each {high}", (), size, shape, all_from=rank)
            yield HoldLine(f"{size} {cards}, the highest {high}", (), size, shape, one_from=rank)


def _low_holds(size: int, ranking: Ranking) -> Iterator[HoldLine]:
    shape, cards = "unpaired", "unpaired cards"
    if ranking is Ranking.BADUGI:
        shape, cards = "rainbow", "unpaired cards of different suits"
    for rank, name in enumerate(RANK_NAMES):
        words = f"{size} {cards}, each" if size > 1 else "one card,"
        limit = int(_height(np.array(rank), ranking))
        yield HoldLine(f"{words} {name} or lower", (), size, shape, all_up_to=limit)


def _or_higher(rank: int) -> str:
    return "an ace" if rank == _ACE else f"{RANK_NAMES[rank]} or higher"


def _height(ranks: NDArray[Any], ranking: Ranking) -> NDArray[Any]:
    """A card's place from the bottom, which is its rank unless the ace is low."""
    return (ranks + 1) % len(RANK_NAMES) if ranking.aces_low else ranks


def _suit_order(spots: Spots) -> NDArray[Any]:
    """For each hole card, its suit's place from 0 to 3: the longest and highest suit is last.

    A rule is priced exactly only if it treats the suits alike, so a suit's name must never decide.
    Face-up cards break a tie between suits. Suits that still tie are interchangeable.
    """

    def in_each_suit(cards: NDArray[np.uint8]) -> NDArray[Any]:
        heights = _height((cards >> 2).astype(np.int64), spots.game.hand.ranking)
        amounts = ((1 << len(RANK_NAMES)) + (1 << heights)) * ~_is_wild(spots, cards)
        return np.stack([(amounts * (cards & 3 == suit)).sum(axis=1) for suit in range(4)], axis=1)

    order = np.lexsort([in_each_suit(pile) for pile in (spots.dealer, spots.board, spots.hole)])
    return np.take_along_axis(order.argsort(axis=1), (spots.hole & 3).astype(np.intp), axis=1)


def _all(flags: NDArray[Any]) -> Flags:
    return np.asarray(flags.all(axis=-1))
