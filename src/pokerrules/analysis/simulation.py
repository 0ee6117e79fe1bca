"""Playing policies through the real engines.

The rounds are cut into shards. Each shard has its own seed, so any executor can play them, in any
order, to the same result.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from concurrent.futures import Executor, Future
from contextlib import closing, suppress
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from math import sqrt
from operator import add
from queue import Empty, SimpleQueue
from random import Random
from statistics import NormalDist
from typing import Any, NamedTuple, TypeAlias

from pokerrules.core.actions import Action
from pokerrules.core.checks import MAX_SEATS, ordered, whole, wrong_type
from pokerrules.core.errors import RulesError
from pokerrules.core.exports import exported
from pokerrules.core.money import Money, to_money
from pokerrules.core.shuffle import Stream
from pokerrules.core.state import State
from pokerrules.core.threads import check_progress
from pokerrules.house.game import HouseGame
from pokerrules.poker.game import PokerGame

# The view is typed as Any, so that a policy may be annotated with its own game's view.
Policy: TypeAlias = Callable[[Any, Random], Action | str]

MAX_ROUNDS = 10**12
SHARD_ROUNDS = 1000  # changing this would change what every seed deals
_MOST_IN_FLIGHT = 2048  # shards: enough for a large cluster, and few enough to bound memory
_SECONDS_TO_CANCEL = 1


@exported
@dataclass(frozen=True)
class SeatResult:
    """One seat's net result in a simulation, in the game's money or chips."""

    total: int | Decimal
    """The exact net result of all the rounds together."""
    mean: float
    """The average net result of one round."""
    standard_deviation: float
    """The standard deviation of one round's result."""
    standard_error: float
    """The standard error of the mean."""
    interval: tuple[float, float]
    """The confidence interval of the mean, by the normal approximation."""


@exported
@dataclass(frozen=True)
class Simulation:
    """What :func:`~pokerrules.simulate` found."""

    rounds: int
    seed: int
    """The seed that repeats the run. It was chosen at random if none was given."""
    confidence: float
    seats: tuple[SeatResult, ...]

    def __str__(self) -> str:
        lines = [f"{self.rounds:,} rounds: mean net, and its {self.confidence * 100:g}% interval"]
        for number, seat in enumerate(self.seats):
            low, high = seat.interval
            lines.append(f"seat {number}: {seat.mean:+.4f} ({low:+.4f} to {high:+.4f})")
        return "\n".join(lines)


class _Job(NamedTuple):
    game: HouseGame | PokerGame
    policies: tuple[Policy, ...]
    seats: tuple[Any, ...]  # each seat's stakes or stack
    rounds: int
    seed: int
    meters: Mapping[str, Money] | None = None

    def deal(self, number: int, seed: int | None) -> State:
        if isinstance(self.game, HouseGame):
            return self.game.deal(*self.seats, seed=seed, meters=self.meters)
        return self.game.deal(self.seats, button=number % len(self.seats), seed=seed)


class _Sums(NamedTuple):
    """Each seat's sum of results, and of their squares. Exact sums add up alike in any order."""

    rounds: int
    totals: list[Fraction]
    squares: list[Fraction]


def simulate(
    game: HouseGame | PokerGame,
    policies: Policy | Sequence[Policy],
    *,
    rounds: int,
    stakes: Mapping[str, Money] | Sequence[Mapping[str, Money]] | None = None,
    stacks: int | Sequence[int] | None = None,
    meters: Mapping[str, Money] | None = None,
    seed: int | None = None,
    executor: Executor | None = None,
    confidence: float = 0.95,
    progress: Callable[[int, int], object] | None = None,
) -> Simulation:
    """Play many rounds or hands, and report each seat's mean result.

    One seed gives one result on any executor, provided that a policy's choice depends on its
    two arguments alone.

    :param policies: one for each seat, called as ``policy(view, rng)`` for an action. ``rng`` is
        a :class:`random.Random`. For other processes, policies must pickle.
    :param stakes: for a house game: one mapping for all seats, or one for each.
    :param stacks: for a poker game: one stack for all seats, or one for each. Every hand starts
        with these, and the button moves on one seat.
    :param meters: for a house game's jackpots. Every round starts with these.
    :param seed: repeats the run. Without one, the result says which was chosen, and so does a note
        on any error that ends the run.
    :param executor: shares out the rounds; by default they are played in this thread.
    :param confidence: the level of each seat's ``interval``.
    :param progress: called with the rounds done and the rounds in all.
    :raises concurrent.futures.CancelledError: if the executor cancels any of the rounds.
    """
    players = (policies,) if callable(policies) else ordered("policies", policies, MAX_SEATS)
    for policy in players:
        if not callable(policy):
            raise wrong_type("a policy", "callable", policy)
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
    stream = Stream(seed)
    job = _Job(
        game,
        players,
        _seats(game, len(players), stakes, stacks),
        whole("rounds", rounds, 2, MAX_ROUNDS),
        stream.below(2**53) if stream.seed is None else stream.seed,  # JavaScript keeps 53 bits
        dict(meters) if isinstance(meters, Mapping) else meters,
    )
    job.deal(0, 0)  # bad stakes or stacks fail here, and not on a worker

    done, totals, squares = 0, [Fraction()] * len(players), [Fraction()] * len(players)
    try:
        with closing(_run(job, executor)) as shards:
            for sums in shards:
                done += sums.rounds
                totals = list(map(add, totals, sums.totals))
                squares = list(map(add, squares, sums.squares))
                if progress is not None:
                    progress(done, job.rounds)
    except BaseException as error:
        if stream.seed is None:
            error.add_note(f"pass seed={job.seed} to repeat this simulation")
        raise
    seats = (_result(job, *pair, confidence) for pair in zip(totals, squares, strict=True))
    return Simulation(job.rounds, job.seed, confidence, tuple(seats))


def _seats(game: object, players: int, stakes: Any, stacks: Any) -> tuple[Any, ...]:
    if isinstance(game, HouseGame):
        what, given, other = "stakes", stakes, stacks
    elif isinstance(game, PokerGame):
        what, given, other = "stacks", stacks, stakes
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


def _next_finished(finished: SimpleQueue[Future[_Sums]]) -> Future[_Sums]:
    """Waits in short steps, because on Windows Ctrl-C cannot interrupt a wait."""
    while True:
        with suppress(Empty):
            return finished.get(timeout=0.1)


def _run(job: _Job, executor: Executor | None) -> Generator[_Sums, None, None]:
    shards = iter(range(-(-job.rounds // SHARD_ROUNDS)))
    if executor is None:
        yield from (_play_shard(job, shard) for shard in shards)
        return
    running: list[Future[_Sums]] = []
    # wait() would hang on a future that a pool cancels as it shuts down, so callbacks are used.
    finished: SimpleQueue[Future[_Sums]] = SimpleQueue()
    try:
        while True:
            for shard in islice(shards, _MOST_IN_FLIGHT - len(running)):
                try:
                    running.append(executor.submit(_play_shard, job, shard))
                except RuntimeError:
                    # A pool refuses new work just before it cancels the old. If it does cancel,
                    # this raises CancelledError, which is the real cause.
                    if running:
                        with suppress(TimeoutError):
                            running[-1].exception(_SECONDS_TO_CANCEL)
                    raise
                running[-1].add_done_callback(finished.put)
            if not running:
                return
            future = _next_finished(finished)
            running.remove(future)
            yield future.result()
    finally:
        for future in running:
            future.cancel()


def _play_shard(job: _Job, shard: int) -> _Sums:
    stream = Stream(Stream(job.seed, draws=shard).next_seed())
    # Each policy has its own generator, so changing a policy does not change the cards.
    rngs = [Random(stream.next_seed()) for _ in job.policies]
    numbers = range(shard * SHARD_ROUNDS, min((shard + 1) * SHARD_ROUNDS, job.rounds))
    results: list[Counter[int | Decimal]] = [Counter() for _ in job.policies]
    for number in numbers:
        state = job.deal(number, stream.next_seed())
        while (seat := state.to_act) is not None:
            try:
                state.act(job.policies[seat](state.view(seat), rngs[seat]))
            except Exception as error:
                error.add_note(f"from seat {seat}'s policy, in round {number + 1}")
                raise
        for seat, counts in enumerate(results):
            counts[state.payoffs[seat]] += 1

    def moment(counts: Counter[int | Decimal], power: int) -> Fraction:
        return sum((Fraction(net) ** power * times for net, times in counts.items()), Fraction())

    return _Sums(len(numbers), [moment(c, 1) for c in results], [moment(c, 2) for c in results])


def _result(job: _Job, total: Fraction, squares: Fraction, confidence: float) -> SeatResult:
    game, rounds = job.game, job.rounds
    mean = float(total / rounds)
    deviation = sqrt((squares - total**2 / rounds) / (rounds - 1))
    error = deviation / sqrt(rounds)
    margin = -NormalDist().inv_cdf((1 - confidence) / 2) * error
    exact = (
        to_money(int(total / Fraction(game.unit)), game.unit)
        if isinstance(game, HouseGame)
        else int(total)
    )
    return SeatResult(exact, mean, deviation, error, (mean - margin, mean + margin))
