"""The lines of a strategy card for a draw, such as "hold 4 cards to a flush".

In a game with wild cards, each line is for hands with some number of them, and holds them all. Its
size and shape are then those of the natural cards that it holds as well.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache, cached_property, partial
from itertools import combinations
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from pokerrules.analysis.pricing.card_lines import NO_FIT, Line, Reader, named_hands
from pokerrules.analysis.pricing.card_search import (
    PRICE,
    Draft,
    Finder,
    Insertion,
    Rows,
    Standing,
    Trial,
    from_each_place,
    full_list,
    losses_of,
    shortened,
)
from pokerrules.analysis.solver.decisions import Decisions
from pokerrules.analysis.solver.spots import Flags, Spots
from pokerrules.cards.hand_rules import hand_order, wild_cards
from pokerrules.cards.hands import Members, every_rank, is_plain, members
from pokerrules.cards.rankings import hand_size, lowest_card_rank
from pokerrules.cards.ranks import RANK_NAMES, Ranking, plural
from pokerrules.house.paytables import hands_of
from pokerrules.house.wagers import paytables_of
from pokerrules.play.actions import Discard

_NINE, _TEN, _ACE = 7, 8, 12
_RARELY = 0.02  # a hold that is the best at no more of the decisions it fits has no place on a card
_GAP = "A gap is a missing rank between the cards that you hold, such as the seven in 5-6-8."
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
    hand: Members | None = None  # that the seat's whole hand must be in
    is_detailed: bool = False  # whether it names a rank, and so is harder to learn
    wilds: int = 0  # how many wild cards the hole must have

    def picks(self, reader: Reader) -> NDArray[np.intp]:
        picks = np.full(len(reader.spots), NO_FIT, np.intp)
        rows, choices = self.fitting(reader)
        picks[rows] = choices
        return picks

    def fitting(self, reader: Reader) -> tuple[Rows, Rows]:
        """The decisions that the line fits, and its choice at each."""
        holds = reader.read(_holds_by_size, self.wilds)(self.size)
        fits = getattr(holds, self.shape)
        if self.all_from or self.one_from or self.all_up_to < _ACE:
            low, high = holds.heights[0], holds.heights[-1]
            fits = fits & (low >= self.all_from) & (high >= self.one_from)
            fits &= high <= self.all_up_to
        if self.hand:
            fits = fits & self.hand.flags()[reader.spots.hand[holds.rows]]
        return holds.preferred(fits)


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


class HoldFinder(Finder):
    """There are few enough holds to try them all."""

    def __init__(self, decisions: Decisions) -> None:
        reader, losses = Reader(decisions.spots), losses_of(decisions)
        every, closings = np.arange(len(losses)), _last_lines(decisions.spots)
        self._last = [Trial(line, every, losses[every, line.picks(reader)], 0) for line in closings]
        trials = []
        for line in _lines(decisions.spots):
            rows, picks = line.fitting(reader)
            lost = losses[rows, picks]
            if np.count_nonzero(lost == 0) > _RARELY * len(rows):
                trials.append(Trial(line, rows, lost, (3 + line.is_detailed) * PRICE))
        self._offer(trials)
        # The limits of a full card are enough for any shorter one, and far quicker to search.
        full = [trial.line for trial in full_list(self, self._trials)]
        limits = {None, *map(_limits, full[:-1])}
        self._offer([trial for trial in self._trials if _limits(trial.line) in limits])
        by_line = {trial.line: trial for trial in (*self._last, *self._trials)}
        self._full = [by_line[line] for line in full]

    def _offer(self, trials: list[Trial]) -> None:
        count, merged = len(self._last), _merged([*self._last, *trials])
        self._last, self._trials = merged[:count], merged[count:]

    def drafts(self, longest: int) -> Iterator[Draft]:
        """The better list of each length: one that grew to it, or the full one cut down."""
        found = sorted([*super().drafts(longest), *shortened(self._full)], key=lambda d: -d.loss)
        by_length = {len(draft.trials): draft for draft in found}
        return (by_length[length] for length in sorted(by_length) if length <= longest)

    def as_written(self, draft: Draft) -> tuple[Line, ...]:
        """The lines for the most wild cards come first. No hand fits two such groups."""
        *lines, last = super().as_written(draft)
        return (*sorted(lines, key=lambda line: -_family(line)[0]), last)

    def last_lines(self) -> list[Trial]:
        return self._last

    def best_line(self, standing: Standing, like: Line | None) -> Insertion | None:
        trials = [t for t in self._trials if like is None or _family(t.line) == _family(like)]
        best = None
        for trial in trials:
            savings = standing.losses[trial.rows] - trial.losses
            by_line = np.bincount(standing.places[trial.rows], savings, standing.length)
            net = from_each_place(by_line.astype(np.float64)) - trial.price
            if net.max() > (best.saving if best else 0):
                best = Insertion(net.max(), len(net) - 1 - int(net[::-1].argmax()), trial)
        return best


def _family(line: Line) -> tuple[int, int, str]:
    assert isinstance(line, HoldLine)
    return line.wilds, line.size, line.shape


def _limits(line: Line) -> tuple[object, ...] | None:
    assert isinstance(line, HoldLine)
    limits = line.all_from, line.one_from, line.all_up_to, line.hand, line.wilds
    return limits if line.is_detailed else None


def _merged(trials: list[Trial]) -> list[Trial]:
    """The same trials, with one row for all the decisions that just the same lines fit."""
    # A random number for each line makes a sum that tells the sets of lines apart.
    marks = np.zeros(len(trials[0].rows), np.uint64)
    for trial, mark in zip(trials, np.random.PCG64(0).random_raw(len(trials)), strict=True):
        marks[trial.rows] += mark
    kinds, kind_of = np.unique(marks, return_inverse=True)
    merged = []
    for trial in trials:
        fitted = kind_of[trial.rows]
        rows = np.flatnonzero(np.bincount(fitted, minlength=len(kinds)))
        losses = np.bincount(fitted, trial.losses)[rows].astype(np.float64)
        merged.append(trial._replace(rows=rows, losses=losses))
    return merged


class _Holds:
    """Every way to hold ``size`` natural cards, at the decisions that have so many wild ones.

    Arrays go by card, then by hold, then by decision, since numpy is slow along a short last axis.
    Each public property says which of the holds have some shape.
    """

    def __init__(
        self, spots: Spots, rows: Rows, cards: NDArray[np.int8], bits: NDArray[np.int16], size: int
    ) -> None:
        game, self.rows = spots.game, rows
        kept = np.array(list(combinations(range(len(cards)), size)), np.intp).T
        self.heights, self._suits = cards[kept] >> 2, cards[kept] & 3  # the lowest card first
        self._ranking = game.hand.ranking
        self._discards = bits.sum(axis=0, dtype=np.int16) - bits[kept].sum(axis=0, dtype=np.int16)
        self._choice_of = np.full(1 << game.hole_cards, NO_FIT, np.intp)
        for choice, discard in enumerate(cast("tuple[Discard, ...]", spots.choices)):
            self._choice_of[sum(1 << place for place in discard.places)] = choice

    def preferred(self, fits: Flags) -> tuple[Rows, Rows]:
        """The decisions at which some hold fits, and the discard that makes the one to keep."""
        rows = np.flatnonzero(fits.any(axis=0))
        best = (fits[:, rows] * self._merits[:, rows]).max(axis=0)
        return self.rows[rows], self._choice_of[best % len(self._choice_of)]

    @cached_property
    def _merits(self) -> NDArray[np.int64]:
        """Higher for the hold that a card says to keep. The lowest bits are its discard."""
        merits = np.ones(self._discards.shape, np.int64)
        heights = _ACE - self.heights if self._ranking.lowest_wins else self.heights
        for digits, base in ((heights, len(RANK_NAMES)), (self._suits, 4)):
            for digit in digits[::-1]:
                merits = merits * base + digit
        return np.asarray(merits * len(self._choice_of) + self._discards)

    @cached_property
    def _steps(self) -> NDArray[np.int8]:
        return np.diff(self.heights, axis=0)

    @cached_property
    def any_cards(self) -> Flags:
        return np.ones(self._discards.shape, bool)

    @cached_property
    def unpaired(self) -> Flags:
        return _all(self._steps > 0)

    @cached_property
    def rainbow(self) -> Flags:
        return self.unpaired & _all(np.diff(np.sort(self._suits, axis=0), axis=0) > 0)

    @cached_property
    def of_a_kind(self) -> Flags:
        return _all(self._steps == 0)

    @cached_property
    def two_pair(self) -> Flags:
        return _all(self._steps[::2] == 0) & ~self.of_a_kind

    @cached_property
    def flush(self) -> Flags:
        return _all(self._suits == self._suits[0])

    @cached_property
    def straight(self) -> Flags:
        size, lowest = hand_size(self._ranking), lowest_card_rank(self._ranking)
        ace_low = _all((self.heights == _ACE) | (self.heights < lowest + size - 1))
        return self.unpaired & (ace_low | _all(self.heights < self.heights[0] + size))

    @cached_property
    def in_a_row(self) -> Flags:
        return _all(self._steps == 1) & _all(self.heights != _ACE)

    @cached_property
    def straight_flush(self) -> Flags:
        return self.straight & self.flush

    @cached_property
    def suited_in_a_row(self) -> Flags:
        return self.in_a_row & self.flush

    @cached_property
    def one_gap(self) -> Flags:
        is_near = self.heights <= self.heights[0] + len(self.heights)
        return self.unpaired & _all(is_near & (self.heights != _ACE))

    @cached_property
    def suited_one_gap(self) -> Flags:
        return self.one_gap & self.flush

    @cached_property
    def royal_flush(self) -> Flags:
        return self.flush & _all(self.heights >= _TEN)


def _holds_by_size(spots: Spots, wilds: int) -> Callable[[int], _Holds]:
    """Every size shares the natural cards, from the lowest, and a bit for the place of each."""
    is_wild = _is_wild(spots, spots.hole)
    rows = np.flatnonzero(is_wild.sum(axis=1) == wilds)
    spots = spots[rows]
    cards = _height(spots.hole_ranks, spots.game.hand.ranking) * 4 + _suit_order(spots)
    places = np.where(is_wild[rows], 99, cards).argsort(axis=1)[:, : cards.shape[1] - wilds]
    cards = np.take_along_axis(cards, places, axis=1)
    bits = (1 << places.T).astype(np.int16, "C")
    return cache(partial(_Holds, spots, rows, cards.T.astype(np.int8, "C"), bits))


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
    ranking, naturals = spots.game.hand.ranking, spots.game.hole_cards - wilds
    for words, meanings, hand, is_detailed in _pat_hands(spots) if spots.can_rank else ():
        yield HoldLine(
            f"stand pat with {words}", meanings, naturals, hand=hand, is_detailed=is_detailed
        )
    them = "" if wilds == 0 else "it and " if wilds == 1 else "them and "
    holds = _low_holds if ranking.lowest_wins else _high_holds
    for size in _sizes(spots):
        is_pat = size == spots.game.hole_cards == hand_size(ranking)  # the lines above say that
        if wilds < size <= hand_size(ranking) and not is_pat:
            for line in holds(size - wilds, ranking):
                yield line._replace(
                    words=f"hold {them}{line.words}", meanings=(*_ties(spots), *line.meanings)
                )


def _pat_hands(spots: Spots) -> Iterator[tuple[str, tuple[str, ...], Members, bool]]:
    """Hands in words, with their meanings, their ranks, and whether they are detailed."""
    order = hand_order(spots.game.hand)
    for hand in reversed(named_hands(order)):
        if hand.detail <= (2 if order.ranking.lowest_wins else 1):
            or_better = Members(every_rank(order) & -(1 << hand.rank))
            yield f"{hand.name} or better", hand.meanings, or_better, hand.detail > 0
    # A table may single out a hand, such as four aces with a low kicker.
    tables = (table for wager in spots.game.wagers for table in paytables_of(wager))
    for hands in dict.fromkeys(hands for table in tables for hands in hands_of(table)):
        if not is_plain(hands) and not (held := members(hands, order)).traits:
            yield hands.name, (), held, True


def _high_holds(size: int, ranking: Ranking) -> Iterator[HoldLine]:
    def line(words: str, shape: str = "any_cards", **limits: Any) -> HoldLine:
        return HoldLine(
            words, (_GAP,) * ("gap" in shape), size, shape, is_detailed=bool(limits), **limits
        )

    if size == 1:
        for rank in range(1, _ACE + 1):
            yield line(f"one card, {_or_higher(rank)}", all_from=rank)
            yield line(f"one card, {RANK_NAMES[rank - 1]} or lower", all_up_to=rank - 1)
        return
    if kind := {2: "a pair", 3: "three of a kind", 4: "four of a kind"}.get(size):
        yield line(kind, "of_a_kind")
        for rank in range(1, _ACE + 1):
            words = f"{kind}, {plural(rank)}{' or higher' * (rank < _ACE)}"
            yield line(words, "of_a_kind", all_from=rank)
            yield line(
                f"{kind}, {plural(rank - 1)}{' or lower' * (rank > 1)}",
                "of_a_kind",
                all_up_to=rank - 1,
            )
    if size == 4:
        yield line("two pair", "two_pair")
    if hand_size(ranking) == 5:
        yield line(f"{size} cards to a royal flush", "royal_flush")
        yield line(
            f"{size} cards to a royal flush, each king or lower", "royal_flush", all_up_to=_ACE - 1
        )
    for shape, cards in (
        ("flush", "cards to a flush"),
        ("straight", "cards to a straight"),
        ("straight_flush", "cards to a straight flush"),
        ("in_a_row", "cards in a row without an ace"),
        ("suited_in_a_row", "suited cards in a row without an ace"),
        ("one_gap", "cards with at most one gap and no ace"),
        ("suited_one_gap", "suited cards with at most one gap and no ace"),
        ("unpaired", "unpaired cards"),
    ):
        yield line(f"{size} {cards}", shape)
        # Low cards are in fewer straights, so for those shapes any rank may be the limit.
        for rank in range(_NINE if shape in ("flush", "unpaired") else 1, _ACE):
            yield line(f"{size} {cards}, each {_or_higher(rank)}", shape, all_from=rank)
        for rank in range(_NINE, _ACE + 1):
            yield line(f"{size} {cards}, the highest {_or_higher(rank)}", shape, one_from=rank)


def _low_holds(size: int, ranking: Ranking) -> Iterator[HoldLine]:
    shape, cards = "unpaired", "unpaired cards"
    if ranking is Ranking.BADUGI:
        shape, cards = "rainbow", "unpaired cards of different suits"
    for rank, name in enumerate(RANK_NAMES):
        words = f"{size} {cards}, each" if size > 1 else "one card,"
        limit = int(_height(np.array(rank), ranking))
        yield HoldLine(
            f"{words} {name} or lower", (), size, shape, all_up_to=limit, is_detailed=True
        )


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
    return np.asarray(flags.all(axis=0))
