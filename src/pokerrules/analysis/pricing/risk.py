"""How far the result of many rounds can stray from the house edge, and what one round can cost."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from decimal import Decimal
from math import sqrt

import numpy as np
from msgspec import structs

from pokerrules._native.threads import Progress
from pokerrules.analysis.frozen_map import FrozenMap
from pokerrules.analysis.pricing.batched_rounds import BatchedRounds
from pokerrules.analysis.pricing.full_tables import nets_together, sample_rounds
from pokerrules.analysis.pricing.long_run import (
    Nets,
    as_chance,
    chance_ahead,
    totals_exceeded,
)
from pokerrules.analysis.pricing.ruin import chance_of_ruin
from pokerrules.analysis.progress import phases
from pokerrules.analysis.solver.choices import ChoiceKeeper
from pokerrules.analysis.solver.solve import solve
from pokerrules.analysis.solver.stakes import StakedGame, best_outcomes, in_money, stake_game
from pokerrules.analysis.solver.strategies import BEST, Strategy
from pokerrules.cards.shuffle import Stream
from pokerrules.checks import check_progress, count_threads, instance, ordered, whole, wrong_type
from pokerrules.errors import LimitError, RulesError
from pokerrules.house.betting import after, least_play, most_play, opening, with_bets
from pokerrules.house.game import HouseGame, may_fold, needs_at
from pokerrules.house.settlement import Outcome, settle
from pokerrules.play.actions import FOLD
from pokerrules.play.money import Money, positive, to_money, to_units

MAX_ROUNDS = 10**8
MIN_SAMPLES, MAX_SAMPLES = 200, 10**6
_MAX_QUANTILES = 1000
_RAREST = 1e-6
# An interval comes from leaving out each of ten parts of the sample in turn: the jackknife.
_PARTS = 10
_STUDENTS_T = 2.262  # for 95%, with nine degrees of freedom


@dataclass(frozen=True, kw_only=True)
class Risk:
    """What :func:`~pokerrules.risk` found. Amounts are money, and count the side bets staked.

    The *house's result* is what it has won from all the seats after the last round.

    :ivar stakes: what each seat stakes before each deal.
    :ivar rounds: how many rounds the figures cover.
    :ivar seats: how many seats play each round.
    :ivar mean: the house's expected result.
    :ivar standard_deviation: the standard deviation of the house's result.
    :ivar quantiles: results by chance: at 0.05, the house does this badly or worse one time in
        twenty.
    :ivar house_behind: the chance that the house's result is below zero.
    :ivar ruin: the chance that a given seat has lost all its ``bankroll`` at the end of some round.
        Until then it is taken to afford every bet. None if no bankroll was given.
    :ivar house_ruin: the same for the house and its ``house_bankroll``, against all the seats.
    :ivar max_liability: the most that the house can lose in one round, even to a seat that bets
        more than is best. For several seats it is a bound: each wins its most, and a jackpot's
        meter is paid once.
    :ivar correlation: the correlation of two seats' nets in a round. None for one seat.
    :ivar intervals: the 95% interval of each figure that was sampled, by its name. Empty for one
        seat. The names are ``house_behind``, ``house_ruin``, ``standard_deviation`` and
        ``correlation``, and ``mean`` if a jackpot is staked.
    :ivar seed: the seed that repeats the sample. None for one seat, where nothing is sampled.
    """

    stakes: Mapping[str, Decimal]
    rounds: int
    seats: int
    mean: float
    standard_deviation: float
    quantiles: Mapping[float, float]
    house_behind: float
    ruin: float | None
    house_ruin: float | None
    max_liability: Decimal
    correlation: float | None
    intervals: Mapping[str, tuple[float, float]]
    seed: int | None


def risk(
    game: HouseGame,
    *,
    rounds: int,
    stakes: Mapping[str, Money] | None = None,
    meters: Mapping[str, Money] | None = None,
    bankroll: Money | None = None,
    house_bankroll: Money | None = None,
    seats: int = 1,
    quantiles: Iterable[float] = (0.01, 0.05, 0.25, 0.5, 0.75, 0.95, 0.99),
    samples: int = 50_000,
    seed: int | None = None,
    threads: int | None = 1,
    progress: Callable[[int, int], object] | None = None,
) -> Risk:
    """The chances of ruin and of the house being behind, over many rounds of best play.

    For one seat they are computed from the exact chance of each net. Several seats tend to win and
    lose together, so their correlation is sampled, and the figures come with intervals.

    :param stakes: each seat's, as for :func:`analyze`.
    :param meters: every round starts with these.
    :param bankroll: a seat's money, for :attr:`~.Risk.ruin`.
    :param house_bankroll: the house's money, for :attr:`~.Risk.house_ruin`.
    :param quantiles: the chances for :attr:`~.Risk.quantiles`.
    :param samples: how many shuffled rounds to play, if there are several seats. Some more
        are dealt for the rare prizes.
    :param seed: repeats those rounds. Without one, the result says which was chosen.
    :param threads: as for :func:`analyze`, and so is ``progress``.
    :raises LimitError: if the game is too large to solve with all these stakes together.
    """
    instance("the game", game, HouseGame)
    workers, stream = count_threads(threads), Stream(seed)
    check_progress(progress)
    rounds = whole("rounds", rounds, 1, MAX_ROUNDS)
    seats = whole("seats", seats, 1, game.capacity)
    samples = whole("samples", samples, MIN_SAMPLES, MAX_SAMPLES)
    levels = [_read_chance(each) for each in ordered("quantiles", quantiles, _MAX_QUANTILES)]
    funds = _read_bankroll(game, "the bankroll", bankroll)
    house_funds = _read_bankroll(game, "the house's bankroll", house_bankroll)
    staked, unit = stake_game(game, stakes, meters), float(game.unit)
    staked = staked.without(bet for bet in game.side_bets if bet.name not in staked.stakes)

    house_phases = bool(house_funds) * (1 + _PARTS * (seats > 1))
    steps = phases(progress, 2 + (seats > 1) + bool(funds) + house_phases)
    # Every stake is solved jointly, since a side bet tends to win when the main wagers do.
    keeper = ChoiceKeeper(game, BEST) if seats > 1 else None
    with nullcontext() if keeper is None else keeper.keeping():
        counted = solve(staked, BEST, workers, next(steps), keeper).counted
    deals: Counter[int] = Counter()
    for ending, count in counted:
        deals[ending.net] += count
    seat = table = Nets.of(+deals)

    def figures(nets: Nets) -> dict[str, float]:
        found = {
            "house_behind": chance_ahead(nets, rounds),
            "standard_deviation": sqrt(rounds * nets.variance) * unit,
        }
        if house_funds:
            found["house_ruin"] = chance_of_ruin(
                nets.reversed(), rounds, house_funds, next(steps), is_sample=seats > 1
            )
        if seats > 1:
            ratio = nets.variance / (seats * seat.variance) if seat.variance else 1
            found["correlation"] = (ratio - 1) / (seats - 1)
            if staked.meters:  # seats that hit a jackpot together share it, and so win less
                found["mean"] = 0 - nets.mean * rounds * unit
        return found

    parts, seed = [], None
    if seats > 1:
        seed = stream.below(2**53) if stream.seed is None else stream.seed
        batches = BatchedRounds(staked, BEST, keeper, seats)
        sample = sample_rounds(batches, counted, seat, samples, seed, next(steps))
        table = nets_together(seat, sample)
        parts = [figures(nets_together(seat, sample.without(n, _PARTS))) for n in range(_PARTS)]
    found = figures(table)
    ruin = chance_of_ruin(seat, rounds, funds, next(steps)) if funds else None
    results = [0 - round(total) for total in totals_exceeded(table, rounds, levels)]
    outcomes = [ending.outcome for ending, count in counted if count]
    [(_, liability)] = largest_liabilities([staked], seats, workers, next(steps), outcomes)
    if progress is not None:
        progress(1, 1)
    return Risk(
        stakes=FrozenMap(in_money(game, staked.stakes)),
        rounds=rounds,
        seats=seats,
        mean=found.get("mean", 0 - seat.mean * seats * rounds * unit),
        standard_deviation=found["standard_deviation"],
        quantiles=FrozenMap(
            zip(levels, (float(to_money(each, game.unit)) for each in results), strict=True)
        ),
        house_behind=found["house_behind"],
        ruin=ruin,
        house_ruin=found.get("house_ruin"),
        max_liability=to_money(liability, game.unit),
        correlation=found.get("correlation"),
        intervals=FrozenMap(
            (name, _interval(name, found[name], [part[name] for part in parts]))
            for name in (found if parts else ())
        ),
        seed=seed,
    )


def largest_liabilities(
    cases: Sequence[StakedGame],
    seats: int,
    threads: int,
    progress: Progress | None,
    known: Sequence[Outcome] = (),
) -> Iterator[tuple[int, int]]:
    """The most that one seat can win under any way of betting, and the most for ``seats``.

    Both are in whole units. The second is a bound, in which each seat wins its most but a meter is
    paid only once.

    :param cases: one game at various stakes. Each solve's outcomes may save the next.
    :param known: outcomes that can happen. They save a solve if none could be worth more.
    """
    for staked, step in zip(cases, phases(progress, len(cases)), strict=True):
        bound = _most_won(staked, seats, best_outcomes(staked))
        bets = {bet.name for bet in staked.game.side_bets if bet.name in staked.stakes}
        usable = [outcome for outcome in known if bets <= outcome.side_ranks.keys()]
        if usable and _most_won(staked, seats, usable) == bound:
            yield bound
            continue
        try:
            counted = solve(staked, _staying_in(staked.game), threads, step).counted
        except LimitError:
            yield bound  # too many bets to solve together, so their best hands come all at once
            continue
        known = [ending.outcome for ending, count in counted if count]
        yield _most_won(staked, seats, known)


def _interval(name: str, figure: float, without_a_part: Sequence[float]) -> tuple[float, float]:
    margin = _STUDENTS_T * sqrt((_PARTS - 1) * np.var(without_a_part))
    if name in ("house_behind", "house_ruin"):
        return as_chance(figure - margin), as_chance(figure + margin)
    return figure - margin, figure + margin


def _read_bankroll(game: HouseGame, what: str, amount: Money | None) -> int | None:
    return None if amount is None else to_units(what, positive(what, amount), game.unit)


def _read_chance(chance: float) -> float:
    if not isinstance(chance, float):
        raise wrong_type("a quantile", "a float such as 0.05", chance)
    if not _RAREST <= chance <= 1 - _RAREST:
        raise RulesError(f"a quantile must be from {_RAREST:f} to {1 - _RAREST:f}, not {chance}")
    return float(chance)


def _most_won(staked: StakedGame, seats: int, outcomes: Sequence[Outcome]) -> tuple[int, int]:
    game, _, meters = staked
    rounds = list(_rounds(staked, outcomes))

    def most(meters: Mapping[str, int]) -> int:
        return max(0, *(sum(settle(game, *each, meters).values()) for each in rounds))

    one_seat = most(meters)
    if seats == 1 or not meters:
        return one_seat, seats * one_seat
    with_meters_once = seats * most(dict.fromkeys(meters, 0)) + sum(meters.values())
    return one_seat, min(seats * one_seat, with_meters_once)


def _staying_in(game: HouseGame) -> Strategy:
    """Takes a choice other than a fold on each street where every hand may."""
    fixed, start = {}, opening(game)
    for number, street in enumerate(game.streets):
        free = [each for each in street.choices if each not in (FOLD, *needs_at(game, number))]
        if number == start.street:  # a bet that ends the choices meets every showdown soonest
            free.sort(key=lambda each: after(game, start, each).street < len(game.streets))
        if free:
            fixed[number] = free[0]
    return Strategy(fixed)


def _rounds(
    staked: StakedGame, outcomes: Sequence[Outcome]
) -> Iterator[tuple[Mapping[str, int], Outcome]]:
    """Each outcome, played out or folded, with the least and the most that the seat can bet."""
    game, stakes, _ = staked
    for folds in (False, True) if may_fold(game) else (False,):
        for play in least_play(game, opening(game), may_fold=folds), most_play(game):
            at_stake = with_bets(game, stakes, play)
            for outcome in outcomes:
                yield at_stake, structs.replace(outcome, result="fold") if folds else outcome
