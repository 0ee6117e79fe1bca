"""Side bets that name a suit or a colour. The rest of the solver treats the four suits alike.

Only a small share of all deals is of one colour, or has enough cards of a named suit. Those deals
are listed here, and the others go by rank alone. :class:`SuitedDeals` corrects the count of a bet
that is priced by itself, and :class:`SuitedHand` hands the list to a solver.

A solver takes one hole in place of all those that differ from it only by suits. To exchange the
suits in the hole comes to the same as to exchange them in the lines. So :func:`solve_by_suits`
solves the game once for each exchange of the lines, and adds up the counts.
"""

from __future__ import annotations

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, reduce
from itertools import chain, combinations, permutations, product
from math import comb, gcd
from operator import or_
from statistics import mean
from typing import NamedTuple, TypeAlias, cast

import numpy as np
from msgspec import structs
from numpy.typing import NDArray

from pokerrules._native.decisions import Sets, exchange_suits, grade_sets
from pokerrules._native.rankings import CARD_SETS, CLUBS, MOST_CARDS, SUIT_BITS, card_set
from pokerrules._native.threads import Progress
from pokerrules.analysis.frozen_map import FrozenMap
from pokerrules.analysis.progress import phases
from pokerrules.analysis.solver.choices import ChoiceKeeper
from pokerrules.analysis.solver.decisions import Player
from pokerrules.analysis.solver.holes import lines_met
from pokerrules.analysis.solver.plan import (
    NO_EXCHANGE,
    Bands,
    DealPiles,
    Exchange,
    Plan,
    SettledRound,
    Solved,
    suited_bets,
)
from pokerrules.analysis.solver.stakes import StakedGame, side_bets_apart
from pokerrules.analysis.solver.strategies import Strategy
from pokerrules.cards.cards import CARDS
from pokerrules.cards.hand_rules import HandRule, native_rule, wild_cards
from pokerrules.cards.hands import SUIT_TRAITS, SUITS_IN, HandTest, each_case, grade_hand, rank_in
from pokerrules.cards.rankings import hand_size
from pokerrules.cards.shuffle import Cards
from pokerrules.errors import LimitError
from pokerrules.house.game import HouseGame, reading_of, sizes_read, tables_of
from pokerrules.house.paytables import HoleTable, line_ranges
from pokerrules.house.readings import Reading
from pokerrules.house.wagers import SideBet

_MAX_DEALS = 5 * 10**7
_MAX_LISTED = 500_000  # each takes 24 bytes
_ROWS_AT_ONCE = 2**17
_SET_OF_CARD = np.array(CARD_SETS, np.uint64)

_Listed: TypeAlias = NDArray[np.uint64]  # a row for each hand: its cards, its hole and its band
_Solver: TypeAlias = Callable[[Plan, Player | None, Progress | None], Solved]


class _Pool(NamedTuple):
    """The unseen cards that help toward one trait, and how many of them a deal may take."""

    trait: int
    cards: list[int]
    others: list[int]
    takes: range


class SuitedDeals:
    """The deals of one hand that have a suit or a colour which some bets' paytables name.

    Making one refuses bets that have too many. Iterating gives arrays of holes, boards and grades.

    :param traits: those that the grades must show.
    :param seen: the cards that the hand already has, as its hole and its board.
    :param gone: all the cards that cannot be dealt.
    """

    def __init__(
        self,
        game: HouseGame,
        reading: Reading,
        bets: Sequence[SideBet],
        traits: int,
        seen: tuple[Cards, Cards] = ((), ()),
        gone: Collection[int] = (),
    ) -> None:
        self._tables = [tables_of(game, bet)[0] for bet in bets]
        self._rule, self._traits, self._seen = cast("HandRule", reading.rule), traits, seen
        hole, board = sizes_read(game, reading)
        self._size = hole + board - len(seen[0] + seen[1])
        # Each choice of the hole's cards from those that are dealt, if it matters which they are.
        owed = hole - len(seen[0]) if self._rule.from_hole else self._size
        self._shares = list(combinations(range(self._size), owed))
        unseen = {int(card) for card in game.deck if card not in gone}
        self._all_deals = comb(len(unseen), self._size) * len(self._shares)
        self._pools = list(self._find_pools(unseen))
        listed = len(self._shares) * sum(
            comb(len(pool.cards), n) * comb(len(pool.others), self._size - n)
            for pool in self._pools
            for n in pool.takes
        )
        if listed > _MAX_DEALS:
            raise LimitError(
                f"the side bet {bets[0].name} is too large to price exactly: {listed:.0e} deals "
                f"may meet its suits or colours, and the limit is {_MAX_DEALS:.0e}; "
                "read fewer cards"
            )

    def __iter__(self) -> Iterator[tuple[Sets, Sets, NDArray[np.int32]]]:
        listed_before = 0
        for pool in self._pools:
            for holes, boards in self._deal(pool):
                grades = grade_sets(native_rule(self._rule), self._traits, holes, boards)
                is_new = (grades & pool.trait > 0) & (grades & listed_before == 0)
                yield holes[is_new], boards[is_new], grades[is_new]
            listed_before |= pool.trait

    def correct(self, by_rank: Mapping[int, int]) -> Counter[int]:
        """Turns one bet's counts that ignore suits into counts by one grade of each line."""
        (table,), total = self._tables, sum(by_rank.values())
        counts: Counter[int] = Counter()
        for grade, count in by_rank.items():
            counts[table.alike(grade)] += count * self._all_deals
        for _, _, grades in self:
            found, times = np.unique(grades, return_counts=True)
            for grade, count in zip(found.tolist(), times.tolist(), strict=True):
                counts[table.alike(grade & ~SUIT_TRAITS)] -= count * total
                counts[table.alike(grade)] += count * total
        return +counts

    def _find_pools(self, unseen: set[int]) -> Iterator[_Pool]:
        held, wild = sum(self._seen, ()), wild_cards(self._rule)
        sets = [each for table in self._tables for each in table.sets]
        for trait, suits in SUITS_IN.items():
            if any(trait & (each.suits | each.colours) for each in sets):
                helps = {int(card) for card in CARDS if card.suit in suits}
                needed = len(held) + self._size
                if trait & SUIT_BITS:
                    helps, needed = helps | wild, hand_size(self._rule.ranking)
                least = max(0, needed - len(helps.intersection(held)))
                takes = range(least, self._size + 1)
                yield _Pool(trait, sorted(helps & unseen), sorted(unseen - helps), takes)

    def _deal(self, pool: _Pool) -> Iterator[tuple[Sets, Sets]]:
        hole, board = (np.uint64(card_set(each)) for each in self._seen)
        for count in pool.takes:
            ours, others = _choices(pool.cards, count), _choices(pool.others, self._size - count)
            deals = ours.shape[1] * others.shape[1]
            for start in range(0, deals, _ROWS_AT_ONCE):
                numbers = np.arange(start, min(start + _ROWS_AT_ONCE, deals))
                first, second = np.divmod(numbers, others.shape[1])
                dealt = _SET_OF_CARD.take(np.vstack([ours[:, first], others[:, second]]))
                both = dealt.sum(axis=0)
                for share in self._shares:
                    to_hole = dealt[list(share)].sum(axis=0)
                    yield hole + to_hole, board + both - to_hole


class SuitedHand:
    """A hand of a plan that these bets read, and that has more bands for their suits and colours.

    :param by_rank: its bands if no line named a suit.
    :param tests: those of all the wagers that read it.
    """

    def __init__(
        self,
        game: HouseGame,
        reading: Reading,
        bets: Sequence[SideBet],
        by_rank: Bands,
        tests: Sequence[HandTest],
    ) -> None:
        self._game, self._reading, self._bets, self.by_rank = game, reading, bets, by_rank
        self._answers = [test.answer for test in tests if test.traits]
        self._traits = reduce(or_, (test.traits for test in tests))
        self._runs = [band for band in by_rank if band == rank_in(band)]
        # The lowest grade of each kind is its band.
        self._bands = {self._kind(band): band for band in reversed(by_rank)}
        for grade in map(sum, product(each_case(self._traits), self._runs)):
            if grade & SUIT_TRAITS and self._kind(grade) != self._kind(grade & ~SUIT_TRAITS):
                self._bands.setdefault(self._kind(grade), grade)
        #: Those by rank, and then those that only listed hands have.
        self.bands: Bands = tuple(sorted({*by_rank, *self._bands.values()}))

    @property
    def goes_by_one_flush(self) -> bool:
        """Whether its bets ask only for the suit of five natural cards."""
        return all(_flush_size(self._game, bet) == 5 for bet in self._bets)

    def by_suit(self, exchange: Exchange) -> tuple[tuple[int, ...], ...]:
        """For a flush in each suit, the place of the band that each of ``by_rank`` becomes."""
        traits = (CLUBS << exchange.index(suit) for suit in range(4))
        return tuple(tuple(self._place(run + trait) for run in self.by_rank) for trait in traits)

    def band_of(self, hole: Cards, board: Cards, exchange: Exchange) -> int:
        """The band of one hand, or 0 if it is not listed and so goes by its rank."""
        if board:  # there may be too many such hands to list
            grade = grade_hand(cast("HandRule", self._reading.rule), hole, board, self._traits)
            suits = sum(CLUBS << n for n in range(4) if grade & CLUBS << exchange[n])
            return self.bands[self._place(rank_in(grade) + suits)]
        listed = self.listed(exchange)
        return next((self.bands[n] for n in listed[listed[:, 0] == card_set(hole), 2]), 0)

    @lru_cache(maxsize=8)  # noqa: B019 (a list is large, so only the latest of all hands' are kept)
    def listed(self, exchange: Exchange) -> _Listed:
        """The hands whose band is not that of their rank, as the walker takes them."""
        if exchange == NO_EXCHANGE:
            parts, count = [np.empty((0, 3), np.uint64)], 0
            for part in (
                self._of_hole_table() if self._reading.rule is None else self._of_paytables()
            ):
                parts.append(part)
                if (count := count + len(part)) > _MAX_LISTED:
                    raise LimitError(f"more than {_MAX_LISTED:,} hands would have to be listed")
            rows = np.vstack(parts)
        else:
            rows = self.listed(NO_EXCHANGE).copy()
            rows[:, :2] = exchange_suits(rows[:, :2], exchange)
        return rows[rows[:, 0].argsort()]

    def _kind(self, grade: int) -> tuple[object, ...]:
        """The same for all grades that every wager treats alike."""
        return bisect(self._runs, rank_in(grade)), *(answer(grade) for answer in self._answers)

    def _of_paytables(self) -> Iterator[_Listed]:
        game, reading = self._game, self._reading
        if sum(sizes_read(game, reading)) > MOST_CARDS:
            raise LimitError(f"the solver reads no hand of more than {MOST_CARDS} cards")
        for holes, boards, grades in SuitedDeals(game, reading, self._bets, self._traits):
            found, places = np.unique(grades, return_inverse=True)
            bands = np.array([self._listed_band(grade) for grade in found.tolist()], int)[places]
            rows = np.column_stack([holes | boards, holes * (boards > 0), bands.astype(np.uint64)])
            yield rows[bands >= 0]

    def _listed_band(self, grade: int) -> int:
        """The band's place, or -1 if the grade's suits and colours make no difference."""
        return -1 if self._kind(grade) == self._kind(grade & ~SUIT_TRAITS) else self._place(grade)

    def _place(self, grade: int) -> int:
        return self.bands.index(self._bands[self._kind(grade)])

    def _of_hole_table(self) -> Iterator[_Listed]:
        table, deck = cast("HoleTable", self._bets[0].paytable), card_set(self._game.deck)
        seats, dealers = (
            {card_set(hole): met for hole, met in lines_met(table, side).items() if met > 1}
            for side in range(2)
        )
        for hole, ours in seats.items():
            rows = [
                (hole | other, hole, self.bands.index(rank))
                for other, theirs in (
                    dealers if len(self._reading.holes) > 1 else {0: ours}
                ).items()
                if not (hole & other or (hole | other) & ~deck)
                and (rank := (ours & theirs).bit_length()) > 1
            ]
            yield np.array(rows, np.uint64).reshape(-1, 3)


def solve_by_suits(
    staked: StakedGame,
    strategy: Strategy,
    player: Player | None,
    progress: Progress | None,
    solve: _Solver,
) -> Solved:
    """Solves a game that has :func:`suited_bets`, given a way to solve one plan.

    Its chart has the mean of each value over a starting hand's suits.
    """
    game, bets, apart = staked.game, suited_bets(staked), side_bets_apart(staked)
    sways = any(staked.stakes[bet.name] and bet not in apart for bet in bets) and any(
        number not in strategy.fixed and (street.draw or len(street.choices) > 1)
        for number, street in enumerate(game.streets)
    )
    if not sways and _have_one_suit(game, bets):
        plan = Plan(staked, strategy, by_category=True, exchange=None)
        counted, chart, _ = solve(plan, player, progress)
        in_suits = ((_in_suit(plan, bets, each, n), k) for each, k in counted for n in range(4))
        is_staked = any(staked.stakes[bet.name] for bet in bets)  # the chart would not count it
        return Solved(_mean_counts(in_suits, 4), {} if is_staked else chart)
    exchanges, solved = _exchanges(game, bets), list[Solved]()
    for alike, stage in zip(exchanges, phases(progress, len(exchanges)), strict=True):
        playing = player
        if isinstance(player, ChoiceKeeper) and sways:
            playing = player.for_exchanges(alike, len(exchanges))
        elif isinstance(player, ChoiceKeeper) and solved:  # it has these same choices already
            playing = Player(game, strategy) if strategy.rules else None
        plan = Plan(staked, strategy, by_category=True, exchange=alike[0], repeats=len(exchanges))
        solved.append(solve(plan, playing, stage))
    chart = {}
    for name, first in solved[0].preflop.items():
        means = {c: mean(each.preflop[name][c] for each in solved) for c in first}
        chart[name] = FrozenMap(sorted(means.items(), key=lambda pair: -pair[1]))
    counted = _mean_counts(chain(*(each.counted for each in solved)), len(solved))
    return Solved(counted, chart, len(solved))


def _have_one_suit(game: HouseGame, bets: Sequence[SideBet]) -> bool:
    """Whether the bets ask only for the suit of a flush, and read too few cards to make two.

    If the choices do not depend on suits either, that one suit is as likely to be any of the four.
    """
    piles, read = DealPiles(game), set[int]()
    for side in (side for bet in bets for side in reading_of(game, bet).sides):
        read.update(*piles.read_by(side, side.draws))
    return all(sum(piles.sizes[pile] for pile in read) < 2 * _flush_size(game, bet) for bet in bets)


def _flush_size(game: HouseGame, bet: SideBet) -> int:
    """How many cards a flush has, if none is wild and the bet asks only for its suit. Else 0."""
    rule = reading_of(game, bet).rule
    if rule is None or rule.wild or tables_of(game, bet)[0].traits != SUIT_BITS:
        return 0
    return hand_size(rule.ranking)


def _in_suit(plan: Plan, bets: Iterable[SideBet], settled: SettledRound, suit: int) -> SettledRound:
    """The same round, if any flush that these bets read is in this suit."""
    grades = dict(settled.outcome.side_ranks)
    for bet in bets:
        table, rank = tables_of(plan.game, bet)[0], grades[bet.name]
        if table.met(rank) != table.met(graded := rank + (CLUBS << suit)):
            grades[bet.name] = graded
    if grades == settled.outcome.side_ranks:
        return settled
    return plan.settle_outcome(settled.play, structs.replace(settled.outcome, side_ranks=grades))


def _exchanges(game: HouseGame, bets: Iterable[SideBet]) -> list[list[Exchange]]:
    """The 24 exchanges of suits, in groups that do the same to these bets' lines."""
    named: list[Iterable[Sequence[int]]] = []  # by line, sets of cards; a deuce stands for its suit
    for bet in bets:
        if isinstance(bet.paytable, HoleTable):
            named += chain(*line_ranges(bet.paytable))
        for each in tables_of(game, bet)[0].sets:
            named.append(
                [s for trait, s in SUITS_IN.items() if trait & (each.suits | each.colours)]
            )
    groups = defaultdict(list)
    for exchange in permutations(range(4)):
        moved = [card - card % 4 + exchange[card % 4] for card in CARDS]
        lines = (frozenset(card_set(moved[c] for c in cards) for cards in line) for line in named)
        groups[tuple(lines)].append(exchange)
    return list(groups.values())


def _mean_counts(
    counted: Iterable[tuple[SettledRound, int]], parts: int
) -> list[tuple[SettledRound, int]]:
    """Adds up so many counts of all the deals, and scales the sums back as far as stays exact."""
    rounds, counts = {}, Counter[object]()
    for settled, count in counted:
        result, qualifies, rank, side_ranks = structs.astuple(settled.outcome)
        rounds[key := (settled.play, result, qualifies, rank, *side_ranks.values())] = settled
        counts[key] += count
    scale = gcd(parts, *counts.values())
    return [(settled, counts[key] // scale) for key, settled in rounds.items()]


def _choices(cards: list[int], size: int) -> NDArray[np.uint8]:
    """A column for each way to choose so many of the cards."""
    every = bytes(chain.from_iterable(combinations(cards, size)))
    return np.frombuffer(every, np.uint8).reshape(comb(len(cards), size), size).T
