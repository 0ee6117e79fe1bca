"""Simulating a strategy for a house game, in batches of rounds.

The solve that gives the exact figures also gives the seats their choices. Each batch has its own
cards, and only counts are added up, so any threads or executor reach the same result.
"""

from __future__ import annotations

import threading
from collections import Counter
from collections.abc import Iterator, Mapping
from concurrent.futures import Executor
from contextlib import closing, suppress
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple, TypeAlias
from uuid import UUID, uuid4

import numpy as np

from pokerrules._native.threads import Progress, accumulate_chunks
from pokerrules.analysis.frozen_map import FrozenMap
from pokerrules.analysis.pricing.batched_rounds import (
    BATCH_ROUNDS,
    BatchedRounds,
    Codes,
    Ending,
    needs_solving,
)
from pokerrules.analysis.pricing.edge import report_on
from pokerrules.analysis.pricing.report import LineCount, Report
from pokerrules.analysis.shards import run_shards
from pokerrules.analysis.solver.choices import ChoiceKeeper
from pokerrules.analysis.solver.stakes import StakedGame
from pokerrules.analysis.solver.strategies import Rule, read_strategy
from pokerrules.errors import LimitError
from pokerrules.house.game import staked_on
from pokerrules.house.settlement import explain, ruling_on

_SEAT_BATCHES = 32  # in a shard, over all its seats, so that one takes well under a second
_COUNTED_DIRECTLY = 2**18  # with more codes than this, sorting them is quicker

_Tally: TypeAlias = list[Counter[Ending]]  # for each seat


class StrategyRun(NamedTuple):
    """What a run found."""

    nets: list[Counter[int]]  # for each seat, how many rounds ended with each net, in units
    lines: Mapping[str, tuple[LineCount, ...]]
    report: Report | None


@dataclass
class _Job:
    """A run, in a form that pickles. Another process makes its own table, by a solve if need be."""

    staked: StakedGame
    rules: Mapping[str, Rule]
    seats: int
    rounds: int
    seed: int
    table: BatchedRounds | None
    name: UUID = field(default_factory=uuid4)

    @property
    def shard_rounds(self) -> int:
        return BATCH_ROUNDS * max(1, _SEAT_BATCHES // self.seats)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"table": None}


# A worker process keeps the table of its latest run, and of no other.
_latest_table: dict[UUID, BatchedRounds] = {}
_solving = threading.Lock()


def run_strategy(
    staked: StakedGame,
    rules: Mapping[str, Rule],
    seats: int,
    rounds: int,
    seed: int,
    threads: int,
    executor: Executor | None,
    progress: Progress | None,
) -> StrategyRun:
    def report_progress(shards: int, _: int = 0) -> None:
        if progress is not None:
            progress(min(shards * job.shard_rounds, rounds), rounds)

    while_solving = progress and (lambda *_: progress(0, rounds))
    table, report = solve_table(staked, rules, seats, threads, while_solving)
    if report is None:
        with suppress(LimitError):  # fixed choices are played even in a game that cannot be solved
            strategy = read_strategy(staked.game, rules, "smaller")
            report = report_on(staked, strategy, threads, while_solving)
    job = _Job(staked, dict(rules), seats, rounds, seed, table)
    shards, tally = range(-(-rounds // job.shard_rounds)), _new_tally(seats)
    if executor is None:
        for part in accumulate_chunks(
            lambda shard, so_far: _add(so_far, _play_shard(job, shard)),
            shards,
            partial(_new_tally, seats),
            threads=threads,
            progress=report_progress,
        ):
            _add(tally, part)
    else:
        with closing(run_shards(partial(_play_shard, job), shards, executor)) as parts:
            for done, part in enumerate(parts, 1):
                _add(tally, part)
                report_progress(done)
    nets: list[Counter[int]] = [Counter() for _ in tally]
    for seat, endings in zip(nets, tally, strict=True):
        for ending, count in endings.items():
            seat[table.settled(ending).net] += count
    return StrategyRun(nets, _count_lines(table, tally, report, rounds * seats), report)


def solve_table(
    staked: StakedGame,
    rules: Mapping[str, Rule],
    seats: int,
    threads: int = 1,
    progress: Progress | None = None,
) -> tuple[BatchedRounds, Report | None]:
    """A table that plays by these rules, and one seat's exact figures if that took a solve."""
    strategy, keeper, report = read_strategy(staked.game, rules, "smaller"), None, None
    if needs_solving(staked.game, strategy):
        keeper = ChoiceKeeper(staked.game, strategy)
        with keeper.keeping():
            report = report_on(staked, strategy, threads, progress, keeper)
    return BatchedRounds(staked, strategy, keeper, seats), report


def _table_of(job: _Job) -> BatchedRounds:
    if job.table is not None:
        return job.table
    with _solving:
        if job.name not in _latest_table:
            _latest_table.clear()
            _latest_table[job.name], _ = solve_table(job.staked, job.rules, job.seats)
        return _latest_table[job.name]


def _play_shard(job: _Job, shard: int) -> _Tally:
    table, tally, first = _table_of(job), _new_tally(job.seats), shard * job.shard_rounds
    codes: list[list[Codes]] = [[] for _ in tally]
    for deal in table.deals(job.seed, first, min(first + job.shard_rounds, job.rounds)):
        played = table.play(deal)
        for so_far, seat in zip(codes, played, strict=True):
            so_far.append(seat.codes)
        for _, endings in table.shared_jackpots(played):
            for counts, ending in zip(tally, endings, strict=True):
                counts[ending] += 1
                counts[Ending(ending.code)] -= 1  # since every code is counted below
    for counts, batches in zip(tally, codes, strict=True):
        for code, count in _count_codes(np.concatenate(batches), table.code_count):
            counts[Ending(code)] += count
    return tally


def _count_codes(codes: Codes, code_count: int) -> Iterator[tuple[int, int]]:
    if code_count > _COUNTED_DIRECTLY:
        distinct, counts = np.unique(codes, return_counts=True)
    else:
        every = np.bincount(codes)
        counts = every[distinct := np.flatnonzero(every)]
    return zip(distinct.tolist(), counts.tolist(), strict=True)


def _new_tally(seats: int) -> _Tally:
    return [Counter() for _ in range(seats)]


def _add(tally: _Tally, part: _Tally) -> None:
    for counts, more in zip(tally, part, strict=True):
        counts.update(more)


def _count_lines(
    table: BatchedRounds, tally: _Tally, report: Report | None, hands: int
) -> Mapping[str, tuple[LineCount, ...]]:
    """The report's lines in its order, and then any others that came up, the commonest first."""
    game, stakes, _ = table.staked
    endings = sum(tally, Counter[Ending]())
    exact = {} if report is None else {**report.wagers, **report.side_bets}
    lines = {}
    for name, wager in staked_on(game).items():
        if wager.name not in stakes and wager is not game.play:
            continue
        counts: Counter[tuple[Any, ...]] = Counter()
        for ending, count in sorted(endings.items(), key=lambda pair: pair[0].code):
            if wager.name in (settled := table.settled(ending)).nets:
                ruling = ruling_on(game, name, settled.outcome)
                counts[ruling.cause, ruling.line, explain(ruling)] += count
        expected = {
            (line.cause, line.hand, line.reason): line.probability * hands
            for line in (exact[name].lines if exact else ())
        }
        unexpected = None if report is None else Fraction(0)
        lines[name] = tuple(
            LineCount(
                cause=line[0],
                hand=line[1],
                reason=line[2],
                count=counts[line],
                expected=expected.get(line, unexpected),
            )
            for line in dict.fromkeys([*expected, *(each for each, _ in counts.most_common())])
        )
    return FrozenMap(lines)
