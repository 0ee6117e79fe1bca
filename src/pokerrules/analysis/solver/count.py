"""Which line of a hole table each hole meets, for all holes at once.

Counts the hands that a side bet reads, where no choice and no showdown can affect them.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import combinations, pairwise
from typing import NamedTuple, cast

from pokerrules._native.solver import count_ranks
from pokerrules._native.threads import Progress
from pokerrules._native.walker import Walker, about_classes
from pokerrules._native.walks import GRID, PLAIN_CARDS, Kind, Reader, Step, Walk, grid_place
from pokerrules.analysis.solver.effort import walker_for_all, walker_for_some
from pokerrules.cards.cards import CARDS, Card
from pokerrules.cards.decks import rank_mask
from pokerrules.cards.hand_rules import HandRule, native_rule
from pokerrules.cards.shuffle import Cards
from pokerrules.house.game import HouseGame
from pokerrules.house.layout import cuts, dealer_size, reading_of
from pokerrules.house.paytables import HoleTable, hole_lines, hole_rank, line_ranges
from pokerrules.house.wagers import SideBet

_count_ranks = lru_cache(maxsize=16)(count_ranks)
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
        rule, (hole, board) = reading_of(game, bet).rule, cards_read(game, bet)
        self._cards = hole + board
        if rule is None or (rule == HandRule() and self._cards <= PLAIN_CARDS):
            return
        if rule.from_hole is None:
            hole, board = self._cards, 0
        # The first cards are listed up to suits, which spares most of the work.
        self._listed = min(hole, max(_QUICKLY_LISTED, hole - 1), PLAIN_CARDS)
        walk = _walk(game, bet, (hole, board), (hole - self._listed, board), self._listed)
        self._walker = walker_for_all(f"the side bet {bet.name}", walk, self._listed)
        self.is_slow = self._walker.work * about_classes(walk.deck, self._listed) > _SLOW_WORK

    def count(self, threads: int, progress: Progress | None) -> Mapping[int, int]:
        """How many equally likely deals give each band of hands, by its lowest rank."""
        game, bet = self._game, self._bet
        if isinstance(bet.paytable, HoleTable):
            return count_hole_ranks(bet.paytable, game.deck.cards, (), ())
        bands = cuts(game, bet)
        if self._walker is None:
            counts = _count_ranks(rank_mask(game.deck), self._cards)
            return {low: sum(counts[low:high]) for low, high in pairwise([*bands, len(counts)])}
        self._walker.pay([0] * len(bands))
        counts = self._walker.follow(self._listed, threads=threads, progress=progress)
        return dict(zip(bands, counts, strict=True))


def count_hands_given(game: HouseGame, bet: SideBet, seen: Seen) -> Mapping[int, int]:
    """As :meth:`HandCounter.count`, over the deals that are still possible."""
    reading, gone = reading_of(game, bet), set().union(*seen)
    if isinstance(bet.paytable, HoleTable):
        if reading.whose == "seat":
            return {hole_rank(bet.paytable, seen.hole, ()): 1}
        unseen = [card for card in game.deck if card not in gone]
        return count_hole_ranks(bet.paytable, unseen, seen.hole, seen.dealer)
    hole = seen.dealer if reading.whose == "dealer" else seen.hole
    board = seen.board[: reading.board] + (seen.dealer if reading.whose == "both" else ())
    sizes = cards_read(game, bet)
    walk = _walk(game, bet, sizes, (sizes[0] - len(hole), sizes[1] - len(board)), len(gone))
    walker, bands = walker_for_some(f"the side bet {bet.name}", walk, 1), cuts(game, bet)
    walker.pay([0] * len(bands))
    return dict(zip(bands, walker.follow_one([hole, board], gone), strict=True))


def cards_read(game: HouseGame, bet: SideBet) -> tuple[int, int]:
    """How many cards the bet's rule takes as the hole, and how many as the board."""
    whose, _, board, extra, _ = reading_of(game, bet)
    hole = dealer_size(game) if whose == "dealer" else game.hole_cards
    return hole, board + extra + (dealer_size(game) if whose == "both" else 0)


def _walk(
    game: HouseGame, bet: SideBet, sizes: tuple[int, int], owed: tuple[int, int], seen: int
) -> Walk:
    """A walk that fills the hole in lot 0 and the board in lot 1. Each band has a payoff."""
    rule = cast("HandRule", reading_of(game, bet).rule)
    reader = Reader(native_rule(rule), (0,), (1,), sizes, cuts(game, bet))
    unseen = len(game.deck) - seen
    if rule.from_hole is None or not all(owed):
        lot = 0 if owed[0] else 1
        steps = [Step(Kind.FINISH, reader=0, lot=lot, cards=sum(owed), unseen=unseen)]
    else:
        steps = [
            Step(Kind.FINISH, reader=0, lot=1, cards=owed[1], unseen=unseen - owed[0]),
            Step(Kind.DEAL, (0,), lot=0, cards=owed[0], unseen=unseen),
        ]
    return Walk(rank_mask(game.deck), steps, [reader])


@lru_cache(maxsize=16)
def _lines_met(table: HoleTable, side: int) -> dict[Cards, int]:
    """For each hole of the seat (side 0) or dealer (1), a bit for each rank that it allows.

    A deal's rank is the highest that both sides allow. Every hole allows rank 1, which is no line.
    """
    met: dict[Cards, int] = dict.fromkeys(combinations(CARDS, 2), 1)
    for rank, ranges in zip(hole_lines(table).lowest, line_ranges(table), strict=True):
        for hole in ranges[side] if side < len(ranges) else list(met):
            met[tuple(sorted(hole))] |= 1 << rank - 1
    return met


def grid_bands(table: HoleTable) -> tuple[int, ...]:
    """The rank less 1 for each pairing of starting hands. The table must treat suits alike."""
    seat, dealer = [1] * GRID, [1] * GRID
    for side, by_place in enumerate((seat, dealer)):
        for hole, met in _lines_met(table, side).items():
            by_place[grid_place(hole)] = met
    return tuple((ours & theirs).bit_length() - 1 for ours in seat for theirs in dealer)


def count_hole_ranks(
    table: HoleTable, unseen: Sequence[Card], hole: Cards, dealer_up: Cards
) -> Counter[int]:
    """How many pairs of holes have each rank. ``hole`` is empty if it is yet to be dealt."""
    seat, dealer = _lines_met(table, 0), _lines_met(table, 1)
    # Dealers that allow the same ranks are counted together, and also by each card that they hold.
    dealers: Counter[int] = Counter()
    holding: Counter[tuple[int, Card]] = Counter()
    for hidden in combinations(unseen, 2 - len(dealer_up)):
        met = dealer[tuple(sorted(dealer_up + hidden))]
        dealers[met] += 1
        holding.update((met, card) for card in hidden)
    counts: Counter[int] = Counter()
    for cards in [tuple(sorted(hole))] if hole else combinations(sorted(unseen), 2):
        for met, count in dealers.items():
            twice = not hole and dealer[cards] == met  # the dealer who would hold both cards
            blocked = sum(holding[met, card] for card in cards) - twice
            counts[(seat[cards] & met).bit_length()] += count - blocked
    return counts
