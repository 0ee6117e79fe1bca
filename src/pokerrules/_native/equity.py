"""Sets up an equity spot in C, and enumerates or samples it a slice at a time."""

from __future__ import annotations

from collections.abc import Sequence
from math import ceil, comb, fsum, isfinite
from typing import Any, NamedTuple

from pokerrules._native.library import ffi, lib, owned
from pokerrules._native.threads import Progress, accumulate_chunks, map_chunks

MAX_PLAYERS: int = lib.PR_MOST_PLAYERS
_WEIGHT_BYTES = comb(52, 2) * 8
# Short, since the slices of an enumeration are uneven and Ctrl-C waits for the longest.
_SLICE_SECONDS = 0.01


class Tally(NamedTuple):
    """Weighted counts of deals."""

    deals: float
    splits: list[list[float]]  # by player, then by how many others share the pot
    categories: list[list[float]]  # by player, then by category


class Spot:
    """The players' ranges, the board, and the live cards that the rest is dealt from."""

    def __init__(
        self, weights: Sequence[bytes], board: Sequence[int], live: Sequence[int], categories: bool
    ) -> None:
        cards = {*board, *live}
        if not (
            2 <= len(weights) <= MAX_PLAYERS
            and all(len(each) == _WEIGHT_BYTES for each in weights)
            and len(board) <= 5
            and len(cards) == len(board) + len(live) >= 2 * len(weights) + 5
            and 0 <= min(cards) <= max(cards) < 52
        ):
            raise ValueError("these cards and weights do not make a spot")
        self._players = len(weights)
        packed = ffi.from_buffer("uint64_t[]", b"".join(weights))
        spot = lib.pr_spot_new(
            bytes(live), len(live), bytes(board), len(board), packed, self._players, categories
        )
        self._spot = owned(spot, lib.pr_spot_free)

    def empty_range(self) -> int | None:
        """A player whom the known cards leave no hand."""
        player: int = lib.pr_spot_empty_range(self._spot)
        return None if player < 0 else player

    def can_deal(self) -> bool:
        """Whether everyone can hold a hand at once, which enumerating and sampling both need."""
        return bool(lib.pr_spot_can_deal(self._spot))


class Enumeration:
    """Every deal of a spot, by whichever method should be quicker."""

    seconds: float
    """The estimated time on one thread."""

    def __init__(self, spot: Spot) -> None:
        self._spot = spot
        self.seconds = lib.pr_deals_seconds(spot._spot)
        self._by_sweep = False
        if spot._players == 2 and (seconds := lib.pr_duel_seconds(spot._spot)) < self.seconds:
            self.seconds, self._by_sweep = seconds, True

    def run(self, threads: int, progress: Progress | None) -> Tally:
        subject, run_slice = self._spot._spot, lib.pr_deals_run
        if self._by_sweep:
            subject, run_slice = owned(lib.pr_duel_new(subject), lib.pr_duel_free), lib.pr_duel_run
        slices = min(ceil(self.seconds / _SLICE_SECONDS), lib.PR_MOST_SLICES)

        # Each slice has its own tally, so that sums round alike on any number of threads.
        def work(number: int) -> Any:
            tally = _new_tally()
            run_slice(subject, number, slices, tally)
            return tally

        tallies = map_chunks(work, range(slices), threads=threads, progress=progress)
        return _add_up(tallies, self._spot._players)


class Sampler:
    """Random deals of a spot, all fixed by two 64-bit keys."""

    def __init__(self, spot: Spot, key_a: int, key_b: int) -> None:
        self._spot = spot
        self._sampler = owned(lib.pr_sampler_new(spot._spot, key_a, key_b), lib.pr_sampler_free)
        self._trial_seconds: float = lib.pr_sampler_seconds(self._sampler)

    def can_draw(self) -> bool:
        """False if the ranges collide too often for `run` ever to end."""
        return isfinite(self._trial_seconds)

    def run(self, trials: int, threads: int, progress: Progress | None) -> Tally:
        block: int = lib.pr_sampler_block(self._sampler)
        step = block * ceil(_SLICE_SECONDS / (block * self._trial_seconds))

        # These counts are whole numbers, so it does not matter which thread adds which.
        def work(first: int, tally: Any) -> None:
            lib.pr_sampler_run(self._sampler, first, min(first + step, trials), tally)

        firsts = range(0, trials, step)
        tallies = accumulate_chunks(work, firsts, _new_tally, threads=threads, progress=progress)
        return _add_up(tallies, self._spot._players)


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
