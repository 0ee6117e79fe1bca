"""Counts the hands that a side bet reads, where no choice and no showdown can affect them."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple, cast

from pokerrules._native.sweep import count_ranks
from pokerrules._native.threads import Progress
from pokerrules._native.walk import PLAIN_CARDS, Kind, Reader, Step, Walk, Walker, about_classes
from pokerrules.analysis.solver.holes import count_hole_ranks
from pokerrules.analysis.solver.walk import walker_for_all, walker_for_some
from pokerrules.cards.decks import rank_mask
from pokerrules.cards.hand_rules import HandRule, native_rule
from pokerrules.cards.hands import bands_for
from pokerrules.cards.shuffle import Cards
from pokerrules.house.game import (
    HouseGame,
    names_suits,
    reading_of,
    reads_only_colours,
    sizes_read,
    tables_of,
    tests_of,
)
from pokerrules.house.paytables import HoleTable, hole_rank
from pokerrules.house.wagers import SideBet

if TYPE_CHECKING:  # it loads NumPy, which most bets do not need
    from pokerrules.analysis.solver.suits import SuitedDeals

_SLOW_WORK = 10**8  # enough to report progress on
_QUICKLY_LISTED = 5  # the most cards whose classes take no time to list


class Seen(NamedTuple):
    """The cards that a seat has seen."""

    hole: Cards  # as dealt
    dealer: Cards
    board: Cards
    others: Cards  # those that it drew, and any dead cards


class HandCounter:
    """Counts a side bet's hands over all deals. Making one refuses a bet that is too large."""

    def __init__(self, game: HouseGame, bet: SideBet) -> None:
        self._game, self._bet = game, bet
        self._walker: Walker | None = None
        self.is_slow = False
        reading = reading_of(game, bet)
        rule, (hole, board) = reading.rule, sizes_read(game, reading)
        self._cards = hole + board
        self._suits = _suited_deals(game, bet, ((), ()), ())
        if (
            rule is None
            or reads_only_colours(bet)
            or (rule == HandRule() and self._cards <= PLAIN_CARDS)
        ):
            return
        if rule.from_hole is None:
            hole, board = self._cards, 0
        # The first cards are listed up to suits, which spares most of the work.
        self._listed = min(hole, max(_QUICKLY_LISTED, hole - 1), PLAIN_CARDS)
        walk = _walk(game, bet, (hole, board), (hole - self._listed, board), self._listed)
        self._walker = walker_for_all(f"the side bet {bet.name}", walk, self._listed)
        self.is_slow = self._walker.work * about_classes(walk.deck, self._listed) > _SLOW_WORK

    def count(self, threads: int, progress: Progress | None) -> Mapping[int, int]:
        """How many equally likely deals give each band of hands, by its lowest rank.

        If the bet names a suit or a colour, the counts are by one grade of each line.
        """
        counts = self._count_by_rank(threads, progress)
        return counts if self._suits is None else self._suits.correct(counts)

    def _count_by_rank(self, threads: int, progress: Progress | None) -> Mapping[int, int]:
        game, bet = self._game, self._bet
        if reads_only_colours(bet):
            return {1: 1}
        if isinstance(bet.paytable, HoleTable):
            return count_hole_ranks(bet.paytable, game.deck.cards, (), ())
        bands = _bands(game, bet)
        if self._walker is None:
            counts = count_ranks(rank_mask(game.deck), self._cards)
            return {low: sum(counts[low:high]) for low, high in pairwise([*bands, len(counts)])}
        self._walker.pay([0] * len(bands))
        counts = self._walker.follow(self._listed, threads=threads, progress=progress)
        return dict(zip(bands, counts, strict=True))


def count_hands_given(game: HouseGame, bet: SideBet, seen: Seen) -> Mapping[int, int]:
    """As :meth:`HandCounter.count`, over the deals that are still possible."""
    reading, gone = reading_of(game, bet), set().union(*seen)
    if isinstance(bet.paytable, HoleTable):
        if "dealer" not in reading.holes:
            return {hole_rank(bet.paytable, seen.hole, ()): 1}
        unseen = [card for card in game.deck if card not in gone]
        return count_hole_ranks(bet.paytable, unseen, seen.hole, seen.dealer)
    hole, board = reading.pick(seen.hole, seen.dealer, seen.board, ())
    suits = _suited_deals(game, bet, (hole, board), gone)
    counts = {1: 1} if reads_only_colours(bet) else _count_by_rank(game, bet, hole, board, gone)
    return counts if suits is None else suits.correct(counts)


def _count_by_rank(
    game: HouseGame, bet: SideBet, hole: Cards, board: Cards, gone: Collection[int]
) -> Mapping[int, int]:
    sizes = sizes_read(game, reading_of(game, bet))
    walk = _walk(game, bet, sizes, (sizes[0] - len(hole), sizes[1] - len(board)), len(gone))
    walker, bands = walker_for_some(f"the side bet {bet.name}", walk, 1), _bands(game, bet)
    walker.pay([0] * len(bands))
    return dict(zip(bands, walker.follow_one([hole, board], gone), strict=True))


def _bands(game: HouseGame, bet: SideBet) -> tuple[int, ...]:
    return bands_for(tests_of(game, bet), reading_of(game, bet).rule, game.deck)


def _suited_deals(
    game: HouseGame, bet: SideBet, seen: tuple[Cards, Cards], gone: Collection[int]
) -> SuitedDeals | None:
    if isinstance(bet.paytable, HoleTable) or not names_suits(game, bet):
        return None
    from pokerrules.analysis.solver.suits import SuitedDeals

    traits = tables_of(game, bet)[0].traits
    return SuitedDeals(game, reading_of(game, bet), [bet], traits, seen, gone)


def _walk(
    game: HouseGame, bet: SideBet, sizes: tuple[int, int], owed: tuple[int, int], seen: int
) -> Walk:
    """A walk that fills the hole in pile 0 and the board in pile 1. Each band has a payoff."""
    rule = cast("HandRule", reading_of(game, bet).rule)
    reader = Reader(native_rule(rule), (0,), (1,), sizes, _bands(game, bet))
    unseen = len(game.deck) - seen
    if rule.from_hole is None or not all(owed):
        pile = 0 if owed[0] else 1
        steps = [Step(Kind.FINISH, reader=0, pile=pile, cards=sum(owed), unseen=unseen)]
    else:
        steps = [
            Step(Kind.FINISH, reader=0, pile=1, cards=owed[1], unseen=unseen - owed[0]),
            Step(Kind.DEAL, (0,), pile=0, cards=owed[0], unseen=unseen),
        ]
    return Walk(rank_mask(game.deck), steps, [reader])
