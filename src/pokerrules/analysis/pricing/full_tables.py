"""What several seats win together in a round, when they share a deck, a board and a dealer.

How their results go together is sampled. Prizes that are too rare for a shuffled sample get rounds
of their own, dealt so that one seat wins them, in which the other seats play the same shared cards.
The rounds are then weighted to agree with all that is known exactly of one seat.
"""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import chain, combinations
from math import inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokerrules._native.threads import Progress
from pokerrules.analysis.pricing.batched_rounds import BatchedRounds
from pokerrules.analysis.pricing.long_run import Floats, Nets
from pokerrules.analysis.solver.plan import Counted
from pokerrules.analysis.solver.stakes import StakedGame
from pokerrules.cards.cards import parse_cards
from pokerrules.cards.decks import Deck
from pokerrules.cards.hand_rules import HandRule
from pokerrules.cards.hands import rank_in
from pokerrules.cards.rankings import hand_size
from pokerrules.house.game import (
    HouseGame,
    all_wagers,
    bands_of,
    board_size,
    dealer_size,
    extra_size,
    rank_hand,
    reading_of,
)
from pokerrules.house.paytables import HoleTable, ranges_by_rank
from pokerrules.house.settlement import side_bet_rank
from pokerrules.house.wagers import SideBet, Wager

_RARE = 10  # top prizes are too rare to sample if fewer rounds than this would give them to a seat
_MOST_RARE = 0.2  # of all rounds, so that a small sample of many seats keeps its ordinary ones
_RARE_ROUNDS = 10  # each rare hand gets at least so many rounds, and at most this part of a sample
# Rare hands are dealt one at a time, which is slow. So beyond a sample of this size, they are found
# and dealt as if the sample had this size, or were so many times smaller.
_SMALL_SAMPLE, _TIMES_SMALLER = 2000, 25
_STAND_INS = 40
_STEPS = 40  # of Newton's method, which usually needs five
_CLOSE = 1e-9  # a step that changes no weight by this share is the last

_TRIES = 100  # for each deal that is wanted; a hand that must also lose takes the most


class Sample(NamedTuple):
    """Rounds of several seats, one in each row. Amounts are units."""

    least_rare: float  # the least net that is too rare to sample
    nets: Floats  # what each seat would have won if it had shared no jackpot
    totals: Floats  # what the seats did win together
    chances: Floats  # the share of one seat's rounds that each net stands for
    is_shuffled: NDArray[np.bool_]  # otherwise the first seat was given a rare hand

    def without(self, part: int, parts: int) -> Sample:
        rows = np.arange(len(self.totals)) % parts != part
        columns = self.nets[rows], self.totals[rows], self.chances[rows]
        return Sample(self.least_rare, *columns, self.is_shuffled[rows])


def sample_rounds(
    table: BatchedRounds,
    counted: Counted,
    seat: Nets,
    samples: int,
    seed: int,
    progress: Progress | None,
) -> Sample:
    """Plays ``samples`` shuffled rounds at a table, and some more for each rare hand."""
    effort, seats = max(min(samples, _SMALL_SAMPLE), samples // _TIMES_SMALLER), table.seats
    rare, order = min(_RARE / effort, _MOST_RARE / seats), np.argsort(-seat.values)
    top = seat.values[order[np.cumsum(seat.chances[order]) < rare]]
    least_rare = float(top[top > 0].min(initial=np.inf))

    hands, rng = _rare_hands(table.staked, counted, least_rare, rare), np.random.default_rng(seed)
    played = list(map(table.nets, table.deals(seed, 0, samples)))
    chances = [np.full((samples, seats), 1 / (samples * seats))]
    for number, hand in enumerate(hands):
        count = max(_RARE_ROUNDS, effort // max(_RARE_ROUNDS, len(hands)))
        if found := list(_deals_with(table.staked.game, hand, count, rng)):
            played.append(table.nets(table.lay_out(found)))
            chances.append(np.zeros((len(found), seats)))
            chances[-1][:, 0] = hand.chance / len(found)
        if progress is not None:
            progress(number + 1, len(hands))
    nets, totals = map(np.concatenate, zip(*played, strict=True))
    return Sample(least_rare, nets, totals, np.vstack(chances), np.arange(len(totals)) < samples)


def nets_together(seat: Nets, sample: Sample) -> Nets:
    """The chance of each total of all the seats, from one seat's exact nets and a sample."""
    seats, is_rare = sample.nets.shape[1], seat.values >= sample.least_rare
    is_usual = sample.is_shuffled & (sample.nets.max(axis=1) < sample.least_rare)
    rare = Nets(seat.values[is_rare], seat.chances[is_rare])
    lucky, lucky_totals, lucky_chances = _lucky_rounds(rare, sample, is_usual)

    # The usual rounds make up the rest of the chance, mean and variance of the other nets.
    others = np.where(is_rare, 0, seat.values)
    exact = np.array([1, seats * seat.chances @ others, seats * seat.chances @ others**2])
    counted = lucky_chances @ _moments(np.where(lucky >= sample.least_rare, 0, lucky))
    chances = _weights(_moments(sample.nets[is_usual]), exact - counted)
    every_total = np.concatenate([sample.totals[is_usual], lucky_totals])
    totals, where = np.unique(every_total, return_inverse=True)
    summed = np.bincount(where, np.concatenate([chances, lucky_chances]))
    return Nets(totals, summed / summed.sum())


def _lucky_rounds(
    rare: Nets, sample: Sample, is_usual: NDArray[np.bool_]
) -> tuple[Floats, Floats, Floats]:
    """The nets, totals and chances of rounds in which some seat has one of these rare nets.

    A net that never came up borrows the rounds of the nearest that did.
    """
    seats = sample.nets.shape[1]
    best_usual = np.sort(sample.nets[is_usual], axis=None)[-_STAND_INS]
    least = np.where(is_usual, best_usual, sample.least_rare)[:, None]
    rows, places = np.nonzero((sample.nets >= least) & (sample.chances > 0))
    seen = sample.nets[rows, places]
    nets, totals, chances = [np.empty((0, seats))], [np.empty(0)], [np.empty(0)]
    for net, chance in zip(*rare, strict=True):
        nearest = seen[abs(seen - net).argmin()]
        row, place = rows[seen == nearest], places[seen == nearest]
        rounds, weights = sample.nets[row], sample.chances[row, place]
        rounds[np.arange(len(row)), place] = net
        # The shuffled rounds and the dealt ones are each a fair sample, so each counts by its size.
        for kind in (sample.is_shuffled[row], ~sample.is_shuffled[row]):
            weights[kind] *= kind.sum() / (weights[kind].sum() or 1)
        # A round is met once for each seat that is lucky in it, so those seats share its chance.
        # Sharing in proportion to their nets keeps the mean exact.
        share = net / np.where(rounds >= sample.least_rare, rounds, 0).sum(axis=1)
        nets.append(rounds)
        totals.append(sample.totals[row] + net - nearest)
        chances.append(seats * chance * share * weights / weights.sum())
    return np.concatenate(nets), np.concatenate(totals), np.concatenate(chances)


def _moments(rounds: Floats) -> Floats:
    return np.column_stack([np.ones(len(rounds)), rounds.sum(axis=1), (rounds**2).sum(axis=1)])


def _weights(figures: Floats, wanted: Floats) -> Floats:
    """Weights for the rows, as even as can be, under which the columns add up as wanted."""
    scales = np.maximum(abs(figures).mean(axis=0), 1)
    figures, wanted = figures / scales, wanted / scales
    weights = np.full(len(figures), 1 / len(figures))
    for _ in range(_STEPS):
        slopes = figures.T @ (figures * weights[:, None])
        change = figures @ np.linalg.lstsq(slopes, wanted - weights @ figures, rcond=None)[0]
        largest = abs(change).max()
        weights *= np.exp(change / max(1, largest))
        if largest < _CLOSE:
            break
    return weights


class _RareHand(NamedTuple):
    """The ranks from ``lowest`` to below ``beyond``, which one wager pays alike."""

    wager: Wager | SideBet
    lowest: int
    beyond: float
    chance: float


def _rare_hands(
    staked: StakedGame, counted: Counted, least_net: float, rarer_than: float
) -> list[_RareHand]:
    """The hands with less than this chance that can bring a seat ``least_net`` or more."""
    game, deals = staked.game, sum(count for _, count in counted)
    found: dict[object, _RareHand] = {}
    for wager in all_wagers(game).values():
        if isinstance(wager, SideBet) and wager.name not in staked.stakes:
            continue
        bounds, counts, winning = (*bands_of(game, wager), inf), Counter[int](), set[int]()
        for ending, count in counted:
            rank = rank_in(ending.outcome.side_ranks.get(wager.name, ending.outcome.rank))
            counts[band := bisect_right(bounds, rank) - 1] += count
            if count and band >= 0 and ending.net >= least_net:
                winning.add(band)
        reading = reading_of(game, wager)
        for band in sorted(winning):
            if (chance := counts[band] / deals) < rarer_than:
                hand = _RareHand(wager, int(bounds[band]), bounds[band + 1], chance)
                # Two wagers that read the same hand need only one set of deals.
                found[reading if reading.rule else wager.name, hand.lowest, hand.beyond] = hand
    return list(found.values())


def _deals_with(
    game: HouseGame, hand: _RareHand, count: int, rng: np.random.Generator
) -> Iterator[list[int]]:
    """Up to ``count`` orders of the deck, each chosen evenly from those that deal the hand.

    The cards that make the hand are put among those that the wager reads for the first seat, and
    the rest are shuffled. A deal is passed over if the wager then reads some other hand.
    """
    # As a table lays them out, the shared cards come first, and then the first seat's hole.
    hidden = dealer_size(game) - game.dealer_up
    ends = np.cumsum([game.dealer_up, board_size(game), hidden, extra_size(game), game.hole_cards])
    up, board, down, extra, hole, _ = np.split(np.arange(len(game.deck)), ends)
    places = [hole, np.concatenate([up, down]), board, extra]
    place = _placing(game, hand, places, rng)
    deck, found = np.array(game.deck.cards), 0
    for _ in range(count * _TRIES):
        placed, where, repeats = place()
        if len(set(placed).intersection(game.deck)) < len(placed):
            continue
        cards = np.full(len(deck), -1)
        cards[where] = placed
        cards[cards < 0] = [card for card in rng.permutation(deck).tolist() if card not in placed]
        piles = [parse_cards(cards[each].tolist()) for each in places]
        if isinstance(hand.wager, SideBet):
            rank = rank_in(side_bet_rank(game, hand.wager, *piles))
        else:
            rank = rank_hand(game.hand, piles[0], piles[2])
        if hand.lowest <= rank < hand.beyond and rng.random() * repeats(cards) < 1:
            yield cards.tolist()
            if (found := found + 1) == count:
                return


class _Placed(NamedTuple):
    cards: list[int]
    places: NDArray[np.intp]
    # In how many ways a finished deal could have come about. Six cards to a straight flush hold
    # two of five cards, so such a deal comes up twice as often as it should.
    repeats: Callable[[NDArray[np.intp]], int] = lambda _: 1


def _placing(
    game: HouseGame, hand: _RareHand, places: list[NDArray[np.intp]], rng: np.random.Generator
) -> Callable[[], _Placed]:
    """A function that picks the cards of the hand at random, and their places in a deal."""
    hole, dealer, _, _ = places
    reading = reading_of(game, hand.wager)
    if isinstance(hand.wager, SideBet) and isinstance(table := hand.wager.paytable, HoleTable):
        ranges = [list(each) for each in ranges_by_rank(table).get(hand.lowest, ())]

        def place_holes() -> _Placed:
            cards = [int(card) for holes in ranges for card in holes[rng.integers(len(holes))]]
            return _Placed(cards, np.concatenate([hole, dealer])[: len(cards)])

        return place_holes

    assert reading.rule is not None
    rule, size = reading.rule.replace(from_hole=None), hand_size(reading.rule.ranking)
    hands, ranks = _every_hand(game.deck, rule)
    hands = hands[(hand.lowest <= ranks) & (ranks < hand.beyond)]
    sides = [sum(side.pick(*map(tuple, places)), ()) for side in reading.sides]

    def place_hand() -> _Placed:
        where = np.array(sides[rng.integers(len(sides))])

        def repeats(cards: NDArray[np.intp]) -> int:
            each = rule.rank_many(np.array(list(combinations(cards[where], size))))
            return int(((hand.lowest <= each) & (each < hand.beyond)).sum())

        cards = hands[rng.integers(len(hands))].tolist()
        return _Placed(cards, rng.permutation(where)[:size], repeats)

    return place_hand


@lru_cache(maxsize=2)
def _every_hand(deck: Deck, rule: HandRule) -> tuple[NDArray[np.uint8], NDArray[np.uint16]]:
    size = hand_size(rule.ranking)
    cards = bytes(chain.from_iterable(combinations(map(int, deck), size)))
    hands = np.frombuffer(cards, np.uint8).reshape(-1, size)
    return hands, rule.rank_many(hands)
