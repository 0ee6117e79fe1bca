"""Sets up an equity scenario in C, and enumerates or samples it a slice at a time."""

from __future__ import annotations

from collections.abc import Sequence
from math import ceil, comb, fsum, isfinite
from typing import Any, NamedTuple

from pokerrules._native.library import ffi, lib, owned
from pokerrules._native.threads import Progress, accumulate_chunks, map_chunks

MAX_PLAYERS: int = lib.PR_MOST_PLAYERS
_WEIGHT_BYTES = comb(52, 2) * 8
# Slices are kept short, because some take much longer than others and Ctrl-C must wait for them.
SLICE_SECONDS = 0.01


class Tally(NamedTuple):
    """Weighted counts of deals."""

    deals: float
    splits: list[list[float]]  # by player, then by how many others share the pot
    categories: list[list[float]]  # by player, then by category


class Ranges:
    """Some players' ranges, cut down to the live cards."""

    def __init__(
        self,
        weights: Sequence[bytes],
        live: Sequence[int],
        board: Sequence[int] = (),
        categories: bool = False,
    ) -> None:
        cards = {*board, *live}
        if not (
            1 <= len(weights) <= MAX_PLAYERS
            and all(len(each) == _WEIGHT_BYTES for each in weights)
            and len(board) <= 5
            and len(cards) == len(board) + len(live) >= 2 * len(weights)
            and 0 <= min(cards) <= max(cards) < 52
        ):
            raise ValueError("these cards and weights do not make a scenario")
        self.players = len(weights)
        packed = ffi.from_buffer("uint64_t[]", b"".join(weights))
        scenario = lib.pr_scenario_new(
            bytes(live), len(live), bytes(board), len(board), packed, self.players, categories
        )
        self.pointer = owned(scenario, lib.pr_scenario_free)

    def empty_range(self) -> int | None:
        """A player whose range is empty once the known cards are removed, if there is one."""
        player: int = lib.pr_scenario_empty_range(self.pointer)
        return None if player < 0 else player

    def can_deal(self) -> bool:
        """Whether all the players can hold a hand at once. If not, nothing else may be run."""
        return bool(lib.pr_scenario_can_deal(self.pointer))


class Scenario(Ranges):
    """Hold'em: the players' ranges, the board, and the live cards that the rest is dealt from."""

    def __init__(
        self, weights: Sequence[bytes], board: Sequence[int], live: Sequence[int], categories: bool
    ) -> None:
        if len(weights) < 2 or len(board) + len(live) < 2 * len(weights) + 5:
            raise ValueError("these cards and weights do not make a scenario")
        super().__init__(weights, live, board, categories)


class Enumeration:
    """Counts every deal of a scenario, by whichever of two methods should be quicker."""

    seconds: float
    """The estimated time on one thread."""

    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self.seconds = lib.pr_deals_seconds(scenario.pointer)
        self._by_sweep = False
        if (
            scenario.players == 2
            and (seconds := lib.pr_duel_seconds(scenario.pointer)) < self.seconds
        ):
            self.seconds, self._by_sweep = seconds, True

    def run(self, threads: int, progress: Progress | None) -> Tally:
        subject, run_slice = self._scenario.pointer, lib.pr_deals_run
        if self._by_sweep:
            subject, run_slice = owned(lib.pr_duel_new(subject), lib.pr_duel_free), lib.pr_duel_run
        slices = min(ceil(self.seconds / SLICE_SECONDS), lib.PR_MOST_SLICES)

        # Each slice has its own tally, so that sums are rounded the same on any number of threads.
        def work(number: int) -> Any:
            tally = _new_tally()
            run_slice(subject, number, slices, tally)
            return tally

        tallies = map_chunks(work, range(slices), threads=threads, progress=progress)
        return _add_up(tallies, self._scenario.players)


class Sampler:
    """Random deals of a scenario, all fixed by two 64-bit keys."""

    def __init__(self, scenario: Scenario, key_a: int, key_b: int) -> None:
        self._scenario = scenario  # the C sampler points into it
        self._sampler = owned(
            lib.pr_sampler_new(scenario.pointer, key_a, key_b), lib.pr_sampler_free
        )
        self._trial_seconds: float = lib.pr_sampler_seconds(self._sampler)

    def can_sample(self) -> bool:
        """False if the ranges collide too often for `run` ever to end."""
        return isfinite(self._trial_seconds)

    def run(self, trials: int, threads: int, progress: Progress | None) -> Tally:
        block: int = lib.pr_sampler_block(self._sampler)
        step = block * ceil(SLICE_SECONDS / (block * self._trial_seconds))

        # These counts are whole numbers, so it does not matter which thread adds which.
        def work(first: int, tally: Any) -> None:
            lib.pr_sampler_run(self._sampler, first, min(first + step, trials), tally)

        firsts = range(0, trials, step)
        tallies = accumulate_chunks(work, firsts, _new_tally, threads=threads, progress=progress)
        return _add_up(tallies, self._scenario.players)


def _new_tally() -> Any:
    return ffi.new("pr_tally *")


def _add_up(tallies: list[Any], players: int) -> Tally:
    def table(field: str) -> list[list[float]]:
        parts = [getattr(tally, field) for tally in tallies]
        return [
            list(map(fsum, zip(*(part[player] for part in parts), strict=True)))
            for player in range(players)
        ]

    return Tally(fsum(tally.deals for tally in tallies), table("splits"), table("categories"))
