"""What several seats win together in a round, when they share a deck, a board and a dealer.

How their results go together is sampled. Prizes that are too rare for a shuffled sample get rounds
of their own, dealt so that one seat wins them, in which the other seats play the same shared cards.
The rounds are then weighted to agree with all that is known exactly of one seat.
"""

from __future__ import annotations

from collections.abc import Mapping
from decimal import Decimal
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokerrules._native.threads import Progress
from pokerrules.analysis.pricing.advice import BestPlay
from pokerrules.analysis.pricing.long_run import Floats, Nets
from pokerrules.analysis.pricing.rare_hands import Deal, deals_with, rare_hands
from pokerrules.analysis.solver.plan import Counted
from pokerrules.analysis.solver.stakes import StakedGame, in_money
from pokerrules.cards.shuffle import Stream
from pokerrules.house.round import Round
from pokerrules.play.events import HoleDealt
from pokerrules.play.state import own_events_of, public_of

_RARE = 10  # top prizes are too rare to sample if fewer rounds than this would give them to a seat
_MOST_RARE = 0.2  # of all rounds, so that a small sample of many seats keeps its ordinary ones
_RARE_ROUNDS = 10  # each rare hand gets at least so many rounds, and at most this part of a sample
_STAND_INS = 40
_STEPS = 40  # of Newton's method, which usually needs five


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
    staked: StakedGame,
    counted: Counted,
    seat: Nets,
    seats: int,
    samples: int,
    seed: int,
    progress: Progress | None,
) -> Sample:
    """Plays real rounds under best play: ``samples`` shuffled ones, and some for each rare hand."""
    game, stream = staked.game, Stream(seed)
    rare, order = min(_RARE / samples, _MOST_RARE / seats), np.argsort(-seat.values)
    top = seat.values[order[np.cumsum(seat.chances[order]) < rare]]
    least_rare = float(top[top > 0].min(initial=np.inf))

    deals: list[Deal | None] = [None] * samples
    chances = [[1 / (samples * seats)] * seats] * samples
    hands, rng = rare_hands(staked, counted, least_rare, rare), np.random.default_rng(seed)
    for hand in hands:
        count = max(_RARE_ROUNDS, samples // max(_RARE_ROUNDS, len(hands)))
        found = list(deals_with(game, hand, count, rng))
        deals += found
        chances += [[hand.chance / len(found), *[0.0] * (seats - 1)] for _ in found]

    stakes, meters = in_money(game, staked.stakes), in_money(game, staked.meters)
    policy, nets, totals = BestPlay(game), np.zeros((len(deals), seats)), np.zeros(len(deals))
    for number, deal in enumerate(deals):
        round_ = _play(policy, [stakes] * seats, meters, deal, stream.next_seed())
        nets[number], totals[number] = round_.payoffs, sum(round_.payoffs)
        if public_of(round_).jackpots:
            alone = (_play(policy, [stakes], meters, _deal_of(round_, n), 0) for n in range(seats))
            nets[number] = [each.payoffs[0] for each in alone]
        if progress is not None:
            progress(number + 1, len(deals))
    nets, totals = np.round(nets / float(game.unit)), np.round(totals / float(game.unit))
    return Sample(least_rare, nets, totals, np.array(chances), np.arange(len(deals)) < samples)


def _play(
    policy: BestPlay,
    stakes: list[dict[str, Decimal]],
    meters: Mapping[str, Decimal],
    deal: Deal | None,
    seed: int | None,
) -> Round:
    hole, dealer, board, extra = deal or Deal((), (), (), ())
    round_ = policy.game.deal(
        *stakes, meters=meters, seed=seed, hole=[hole], dealer=dealer, board=board, extra=extra
    )
    while (seat := round_.to_act) is not None:
        round_.act(policy(round_.view(seat)))
    return round_


def _deal_of(round_: Round, seat: int) -> Deal:
    """The cards with which one seat of a finished round can play it again alone."""
    public, events = public_of(round_), own_events_of(round_.view(seat))
    hole = tuple(card for each in events if isinstance(each, HoleDealt) for card in each.cards)
    return Deal(hole, public.dealer, public.board, public.extra)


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
        weights *= np.exp(change / max(1, abs(change).max()))
    return weights
