"""Simulations: playing policies through the real engines, and the figures of any run.

The rounds are cut into shards. Each shard has its own seed, so any executor can play them, in any
order, to the same result. A house game's strategy is played by ``strategy_simulation``.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import partial
from math import ceil, log10, sqrt
from operator import add
from random import Random
from statistics import NormalDist
from typing import Any, NamedTuple, TypeAlias

from pokerrules._native.threads import Progress
from pokerrules.analysis.frozen_map import FrozenMap
from pokerrules.analysis.pricing.report import LineCount, Report
from pokerrules.analysis.shards import run_shards
from pokerrules.analysis.solver.stakes import stake_game
from pokerrules.analysis.solver.strategies import Rule
from pokerrules.cards.shuffle import Stream
from pokerrules.checks import (
    MAX_SEATS,
    check_progress,
    count_threads,
    instance,
    ordered,
    whole,
    wrong_type,
)
from pokerrules.errors import RulesError
from pokerrules.house.game import HouseGame
from pokerrules.play.actions import Action
from pokerrules.play.money import Money, to_money
from pokerrules.play.state import State
from pokerrules.poker.game import PokerGame, check_stakes
from pokerrules.poker.lineup import usual_stack

# The view is typed as Any, so that a policy may be annotated with its own game's view.
Policy: TypeAlias = Callable[[Any, Random], Action | str]

MAX_ROUNDS = 10**12
SHARD_ROUNDS = 1000  # changing this would change what every seed deals
_NO_LINES: Mapping[str, tuple[LineCount, ...]] = FrozenMap({})


@dataclass(frozen=True)
class SeatResult:
    """One seat's net result in a simulation, in the game's money or chips.

    :ivar total: the exact net result of all the rounds together.
    :ivar mean: the average net result of one round.
    :ivar standard_deviation: the standard deviation of one round's result.
    :ivar standard_error: the standard error of the mean. With duplicate deals, it is the paired
        one. Where a run has an exact report, it is at least what the wagers' exact variances give,
        so it allows for rare prizes that never came up.
    :ivar interval: the confidence interval of the mean, by the normal approximation.
    """

    total: int | Decimal
    mean: float
    standard_deviation: float
    standard_error: float
    interval: tuple[float, float]


@dataclass(frozen=True)
class Simulation:
    """What :func:`~pokerrules.simulate` found.

    :ivar rounds: how many were played. Each play of a duplicate deal counts as one.
    :ivar seed: the seed that repeats the run. It was chosen at random if none was given.
    :ivar confidence: the chance that a seat's ``interval`` holds its true mean.
    :ivar seats: each seat's result, in order.
    :ivar lines: with ``strategy=``, how often each staked wager, bonus and side bet was settled
        each way.
    :ivar report: with ``strategy=``, what :func:`~pokerrules.analyze` finds for one seat. Its
        ``ev`` is the exact value of each seat's mean, unless seats share a jackpot. It is None if
        every choice is fixed and the game cannot be solved.
    """

    rounds: int
    seed: int
    confidence: float
    seats: tuple[SeatResult, ...]
    lines: Mapping[str, tuple[LineCount, ...]] = _NO_LINES
    report: Report | None = None

    def __str__(self) -> str:
        lines = [f"{self.rounds:,} rounds: mean net, and its {self.confidence * 100:g}% interval"]
        form = form_of_means(self)
        for number, seat in enumerate(self.seats):
            low, high = seat.interval
            lines.append(f"seat {number}: {seat.mean:{form}} ({low:{form}} to {high:{form}})")
        if self.report is not None:
            lines.append(f"exact:  {float(self.report.ev):{form}}")
        return "\n".join(lines)


def form_of_means(run: Simulation, measure: float = 1) -> str:
    """The format of a run's means over ``measure``, with places for two digits of their error."""
    error = max(seat.standard_error for seat in run.seats) / measure
    return f"+.{max(4, 1 + ceil(-log10(error or 1)))}f"


class _Job(NamedTuple):
    game: HouseGame | PokerGame
    policies: tuple[Policy, ...]
    seats: tuple[Any, ...]  # each seat's stakes or stack
    deals: int
    plays: int  # of each deal
    seed: int
    meters: Mapping[str, Money] | None = None

    @property
    def rounds(self) -> int:
        return self.deals * self.plays

    @property
    def shard_deals(self) -> int:
        return SHARD_ROUNDS // self.plays

    def deal(self, number: int, seed: int | None, shift: int = 0) -> State:
        """One play of a deal, for which every player has moved ``shift`` seats clockwise."""
        seats = self.seats[-shift:] + self.seats[:-shift]
        if isinstance(self.game, HouseGame):
            return self.game.deal(*seats, seed=seed, meters=self.meters)
        return self.game.deal(seats, button=number % len(seats), seed=seed)


class _Sums(NamedTuple):
    """One player's results, summed. Exact sums add up alike in any order."""

    rounds: int = 0
    total: Fraction = Fraction()
    squares: Fraction = Fraction()  # of each round's result
    deal_squares: Fraction = Fraction()  # of each deal's result, over all its plays


def simulate(
    game: HouseGame | PokerGame,
    policies: Policy | Sequence[Policy] | None = None,
    *,
    strategy: Mapping[str, Rule] | None = None,
    rounds: int,
    seats: int | None = None,
    stakes: Mapping[str, Money] | Sequence[Mapping[str, Money]] | None = None,
    stacks: int | Sequence[int] | None = None,
    meters: Mapping[str, Money] | None = None,
    duplicate: bool = False,
    seed: int | None = None,
    threads: int | None = 1,
    executor: Executor | None = None,
    confidence: float = 0.95,
    progress: Callable[[int, int], object] | None = None,
) -> Simulation:
    """Play many rounds or hands, and report each seat's mean result.

    Give either ``policies`` or ``strategy``. One seed gives one result on any threads or executor,
    provided that a policy's choice depends on its two arguments alone.

    :param policies: one for each seat, called as ``policy(view, rng)`` for an action. ``rng`` is
        a :class:`random.Random`. For other processes, policies must pickle.
    :param strategy: for a house game, as for :func:`analyze`, so ``{}`` is best play. Every seat
        follows it, and the rounds are played in batches, hundreds of times faster than by policies.
    :param seats: with ``strategy``, how many play each round against one dealer; by default 1.
    :param stakes: for a house game: one mapping for all seats, or with policies one for each. With
        ``strategy``, the default is that of :func:`analyze`.
    :param stacks: for a poker game: one stack for all seats, or one for each. Every hand starts
        with these, and the button moves on one seat. By default each has 100 big blinds.
    :param meters: for a house game's jackpots. Every round starts with these.
    :param duplicate: play each deal once from every seat, so that much of the cards' luck cancels.
        Each policy moves with its stack or stakes, and keeps its place in the result. ``rounds``
        counts every play, and is rounded up to whole deals, of which there are at least two.
    :param seed: repeats the run. Without one, the result says which was chosen, and so does a note
        on any error that ends a run of policies.
    :param threads: with ``strategy``, for the solve and the rounds; None for every core.
    :param executor: shares out the rounds; by default they are played in this process.
    :param confidence: the level of each seat's ``interval``.
    :param progress: called with the rounds done and the rounds in all.
    :raises LimitError: if a strategy's choices depend on the cards, and the game is too large to
        solve.
    :raises concurrent.futures.CancelledError: if the executor cancels any of the rounds.
    """
    if executor is not None and not isinstance(executor, Executor):
        expected = "a concurrent.futures.Executor (from Dask, client.get_executor())"
        raise wrong_type("executor", expected, executor)
    check_progress(progress)
    if not isinstance(confidence, float):
        raise wrong_type("confidence", "a float such as 0.95", confidence)
    if not 0 < confidence < 1:
        raise RulesError(f"confidence must be between 0 and 1, not {confidence}")
    if meters is not None and not isinstance(game, HouseGame):
        raise RulesError("only a house game has meters")
    rounds, stream = whole("rounds", rounds, 2, MAX_ROUNDS), Stream(seed)
    instance("duplicate", duplicate, bool)
    seed = stream.below(2**53) if stream.seed is None else stream.seed  # JavaScript keeps 53 bits
    if (policies is None) == (strategy is None):
        raise TypeError(
            "give a policy for each seat, or else strategy= for a house game, such as "
            "strategy={} for best play"
        )

    if policies is not None:
        if seats is not None or threads != 1:
            raise TypeError(
                "seats= and threads= go with strategy=; with policies, give one for each seat, "
                "and give executor= to use more cores"
            )
        players = _read_policies(policies)
        plays = len(players) if duplicate else 1
        job = _Job(
            game,
            players,
            _seats(game, len(players), stakes, stacks),
            max(-(-rounds // plays), 2),
            plays,
            seed,
            dict(meters) if isinstance(meters, Mapping) else meters,
        )
        job.deal(0, 0)  # bad stakes or stacks fail here, and not on a worker
        try:
            sums = _play_policies(job, executor, progress)
        except BaseException as error:
            if stream.seed is None:
                error.add_note(f"pass seed={seed} to repeat this simulation")
            raise
        results = tuple(_result(game, each, plays, confidence) for each in sums)
        return Simulation(job.rounds, seed, confidence, results)

    from pokerrules.analysis.strategy_simulation import run_strategy  # it loads NumPy

    if isinstance(game, PokerGame):
        raise RulesError(
            "strategy= is for house games; for a poker game, give a policy for each seat"
        )
    instance("the game", game, HouseGame)
    if stacks is not None or duplicate:
        raise RulesError("stacks= and duplicate= go with policies, and not with strategy=")
    if not isinstance(stakes, Mapping | None):
        raise wrong_type("with strategy=, stakes", "one mapping for all the seats", stakes)
    assert strategy is not None
    staked, workers = stake_game(game, stakes, meters), count_threads(threads)
    seats = whole("seats", 1 if seats is None else seats, 1, game.capacity)
    run = run_strategy(staked, strategy, seats, rounds, seed, workers, executor, progress)
    least = 0.0 if run.report is None else _deviation_if_independent(run.report)
    results = tuple(
        _result(game, _sum_nets(nets, game.unit), 1, confidence, least) for nets in run.nets
    )
    return Simulation(rounds, seed, confidence, results, run.lines, run.report)


def _read_policies(policies: Policy | Sequence[Policy]) -> tuple[Policy, ...]:
    if isinstance(policies, Mapping):
        raise TypeError("a mapping or a strategy card is no policy; give it as strategy=")
    players = (policies,) if callable(policies) else ordered("policies", policies, MAX_SEATS)
    for policy in players:
        if not callable(policy):
            raise wrong_type("a policy", "callable", policy)
    return players


def _play_policies(job: _Job, executor: Executor | None, progress: Progress | None) -> list[_Sums]:
    sums, numbers = [_Sums()] * len(job.policies), range(-(-job.deals // job.shard_deals))
    with closing(run_shards(partial(_play_shard, job), numbers, executor)) as shards:
        for shard in shards:
            sums = [_Sums(*map(add, *pair)) for pair in zip(sums, shard, strict=True)]
            if progress is not None:
                progress(sums[0].rounds, job.rounds)
    return sums


def _seats(game: object, players: int, stakes: Any, stacks: Any) -> tuple[Any, ...]:
    if isinstance(game, HouseGame):
        what, given, other = "stakes", stakes, stacks
    elif isinstance(game, PokerGame):
        check_stakes(game)
        what, given, other = "stacks", usual_stack(game) if stacks is None else stacks, stakes
    else:
        raise wrong_type("game", "a HouseGame or a PokerGame", game)
    if given is None or other is not None:
        raise RulesError("give stakes= for a house game or stacks= for a poker game, and not both")
    if not players:
        raise RulesError("a simulation needs a policy for each seat, and there is none")
    shared = isinstance(given, Mapping) or not isinstance(given, Iterable)
    seats = (given,) * players if shared else ordered(what, given, MAX_SEATS)
    if len(seats) != players or any(seat is None for seat in seats):
        raise RulesError(f"each of the {players} policies needs its own entry in {what}=")
    return tuple(dict(seat) if isinstance(seat, Mapping) else seat for seat in seats)


def _play_shard(job: _Job, shard: int) -> list[_Sums]:
    stream = Stream(Stream(job.seed, draws=shard).next_seed())
    # Each seat has its own generator, so changing a policy does not change the cards.
    rngs = [Random(stream.next_seed()) for _ in job.policies]
    numbers = range(shard * job.shard_deals, min((shard + 1) * job.shard_deals, job.deals))
    # For each player, how often each list of nets came from the plays of one deal.
    results: list[Counter[tuple[int | Decimal, ...]]] = [Counter() for _ in job.policies]
    for number in numbers:
        seed, plays = stream.next_seed(), []
        # A seat draws the same random numbers in every play, so that their luck cancels too.
        rng_seeds = [stream.next_seed() for _ in rngs] if job.plays > 1 else []
        for shift in range(job.plays):
            plays.append(_play(job, number, seed, shift, list(map(Random, rng_seeds)) or rngs))
        for counts, nets in zip(results, zip(*plays, strict=True), strict=True):
            counts[nets] += 1
    return list(map(_sum_up, results))


def _play(
    job: _Job, number: int, seed: int | None, shift: int, rngs: Sequence[Random]
) -> Sequence[int | Decimal]:
    """Each player's net from one play of a deal, in the order of the policies."""
    state = job.deal(number, seed, shift)
    while (seat := state.to_act) is not None:
        player = (seat - shift) % len(job.policies)
        try:
            state.act(job.policies[player](state.view(seat), rngs[seat]))
        except Exception as error:
            moved = f", which it played from seat {seat}" if shift else ""
            count = number * job.plays + shift + 1
            error.add_note(f"from seat {player}'s policy, in round {count}{moved}")
            raise
    return (*state.payoffs[shift:], *state.payoffs[:shift])


def _sum_up(counts: Counter[tuple[int | Decimal, ...]]) -> _Sums:
    rounds, total, squares, deal_squares = _Sums()
    for deal, times in counts.items():
        nets = list(map(Fraction, deal))
        rounds += len(nets) * times
        total += sum(nets) * times
        squares += sum(net**2 for net in nets) * times
        deal_squares += sum(nets) ** 2 * times
    return _Sums(rounds, total, squares, deal_squares)


def _sum_nets(counts: Counter[int], unit: Decimal) -> _Sums:
    return _sum_up(Counter({(to_money(net, unit),): times for net, times in counts.items()}))


def _deviation_if_independent(report: Report) -> float:
    """A round's standard deviation in money, if each side bet won or lost independently.

    Much of it may come from a prize that a run never meets, such as a jackpot. The sample must show
    how far the bets win together, since the report prices some side bets by themselves.
    """
    variances = {name: bet.variance for name, bet in report.side_bets.items()}
    variances[report.game.wagers[0].name] = report.variance
    stakes = report.stakes.items()
    return sqrt(sum(variances.get(name, 0) * Fraction(stake) ** 2 for name, stake in stakes))


def _result(
    game: HouseGame | PokerGame, sums: _Sums, plays: int, confidence: float, least: float = 0.0
) -> SeatResult:
    """``plays`` is how often each deal was played. ``least`` is a floor on a deal's deviation."""
    total, deals = sums.total, sums.rounds // plays

    def deviation_of(squares: Fraction, count: int) -> float:
        return sqrt((squares - total**2 / count) / (count - 1))

    mean = float(total / sums.rounds)
    deviation = deviation_of(sums.squares, sums.rounds)
    # The plays of one deal depend on each other, so only whole deals are independent samples.
    error = max(least, deviation_of(sums.deal_squares, deals)) / sqrt(deals) / plays
    margin = -NormalDist().inv_cdf((1 - confidence) / 2) * error
    exact = (
        to_money(int(total / Fraction(game.unit)), game.unit)
        if isinstance(game, HouseGame)
        else int(total)
    )
    return SeatResult(exact, mean, deviation, error, (mean - margin, mean + margin))
