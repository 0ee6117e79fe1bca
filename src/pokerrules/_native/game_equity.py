"""Sets up the equity scenario of any game in C, and enumerates or samples it a slice at a time."""

from __future__ import annotations

from collections.abc import Sequence
from math import ceil, fsum, isfinite
from typing import Any, NamedTuple, cast

from pokerrules._native.equity import MAX_PLAYERS, SLICE_SECONDS, Ranges
from pokerrules._native.library import ffi, lib, owned
from pokerrules._native.rankings import NativeRule, lowest_face
from pokerrules._native.threads import Progress, accumulate_chunks, map_chunks

_TALLY_SIZE = ffi.sizeof("pr_game_tally") // ffi.sizeof("double")


class Pile(NamedTuple):
    """A hole or a board."""

    size: int
    known: Sequence[int]
    is_range: bool = False


class PlayerMeans(NamedTuple):
    """What one player has on average over the deals. The lists are averaged over boards too."""

    share: float  # of the pot
    squared_share: float
    scoops: float
    splits: float
    by_rule: list[float]
    categories: list[float]


class GameScenario:
    """The hand rules, the holes and boards so far, and the live cards that fill them.

    ``ranges`` has those of the holes that are ranges, and must be possible to deal.
    """

    def __init__(
        self,
        rules: Sequence[NativeRule],
        holes: Sequence[Pile],
        boards: Sequence[Pile],
        live: Sequence[int],
        ranges: Ranges | None,
        categories: bool,
    ) -> None:
        piles = [*holes, *boards]
        cards = [*live, *(card for pile in piles for card in pile.known)]
        ranged = [pile for pile in piles if pile.is_range]
        if not (
            2 <= len(holes) <= MAX_PLAYERS
            and 1 <= len(boards) <= lib.PR_GAME_MOST_BOARDS
            and 1 <= len(rules) <= lib.PR_GAME_MOST_RULES
            and len({hole.size for hole in holes}) == len({board.size for board in boards}) == 1
            and all(rule.fits(holes[0].size, boards[0].size) for rule in rules)
            and all(len(pile.known) <= pile.size for pile in piles)
            and len(set(cards)) == len(cards) >= sum(pile.size for pile in piles)
            and 0 <= min(cards) <= max(cards) < 52
            and all(min(cards) // 4 >= lowest_face(rule.ranking) for rule in rules)
            and any(rule.lowest_rank <= 1 for rule in rules)
            and ranged == [Pile(2, (), True)] * (0 if ranges is None else ranges.players)
            and not any(board.is_range for board in boards)
        ):
            raise ValueError("these rules and cards do not make a scenario")
        self._ranges = ranges  # the C scenario points into it
        prepared = [rule.prepared() for rule in rules]
        fields = {
            "players": len(holes),
            "boards": len(boards),
            "rule_count": len(rules),
            "rules": [rule[0] for rule in prepared],
            "piles": [(size, len(known), is_range, list(known)) for size, known, is_range in piles],
            "live_count": len(live),
            "live": sorted(live),
            "ranges": ffi.NULL if ranges is None else ranges.pointer,
            "categories": categories,
        }
        self.pointer = ffi.new("pr_game_scenario *", fields)


class GameEnumeration:
    """Counts every deal of a scenario."""

    seconds: float
    """The estimated time on one thread."""

    def __init__(self, scenario: GameScenario) -> None:
        self._scenario = scenario
        self.seconds = lib.pr_game_deals_seconds(scenario.pointer)

    def run(self, threads: int, progress: Progress | None) -> list[PlayerMeans]:
        pointer = self._scenario.pointer
        slices = lib.pr_game_deals_slices(pointer, SLICE_SECONDS)

        # Each slice has its own tally, so that sums are rounded the same on any number of threads.
        def work(number: int) -> list[float]:
            tally = ffi.new("pr_game_tally *")
            lib.pr_game_deals_run(pointer, number, slices, tally)
            return _counts(tally)

        tallies = map_chunks(work, range(slices), threads=threads, progress=progress)
        return _means(pointer, [fsum(counts) for counts in zip(*tallies, strict=True)])


class GameSampler:
    """Random deals of a scenario, all fixed by two 64-bit keys."""

    def __init__(self, scenario: GameScenario, key_a: int, key_b: int) -> None:
        self._scenario = scenario  # the C sampler points into it
        self._sampler = owned(
            lib.pr_game_sampler_new(scenario.pointer, key_a, key_b), lib.pr_game_sampler_free
        )
        self._trial_seconds: float = lib.pr_game_sampler_seconds(self._sampler)

    def can_sample(self) -> bool:
        """False if the ranges collide too often for `run` ever to end."""
        return isfinite(self._trial_seconds)

    def run(self, trials: int, threads: int, progress: Progress | None) -> list[PlayerMeans]:
        block: int = lib.pr_game_sampler_block(self._sampler)
        step = block * ceil(SLICE_SECONDS / (block * self._trial_seconds))

        # A slice's counts are whole numbers that a double holds exactly. Their totals may not be,
        # so they are kept as integers, and then it does not matter which thread adds which.
        def work(first: int, totals: list[int]) -> None:
            tally = ffi.new("pr_game_tally *")
            lib.pr_game_sampler_run(self._sampler, first, min(first + step, trials), tally)
            totals[:] = map(int.__add__, totals, map(int, _counts(tally)))

        tallies = accumulate_chunks(
            work,
            range(0, trials, step),
            lambda: [0] * _TALLY_SIZE,
            threads=threads,
            progress=progress,
        )
        totals = [float(sum(counts)) for counts in zip(*tallies, strict=True)]
        return _means(self._scenario.pointer, totals)


def _counts(tally: Any) -> list[float]:
    """A tally holds nothing but doubles, so tallies can be added up as plain lists."""
    return cast("list[float]", ffi.unpack(ffi.cast("double *", tally), _TALLY_SIZE))


def _means(scenario: Any, counts: list[float]) -> list[PlayerMeans]:
    doubles = ffi.new("double[]", counts)
    tally: Any = ffi.cast("pr_game_tally *", doubles)
    deals, boards = tally.deals, scenario.boards
    pot = lib.PR_BOARD_UNITS * boards

    def mean(count: float, most: int = 1) -> float:
        return min(count / (float(deals) * most), 1.0)  # rounding may have pushed it over

    return [
        PlayerMeans(
            share=mean(player.units, pot),
            squared_share=mean(player.squared_units, pot**2),
            scoops=mean(player.scoops),
            splits=mean(player.splits),
            by_rule=[mean(count, boards) for count in player.by_rule[0 : scenario.rule_count]],
            categories=[mean(count, boards) for count in player.categories],
        )
        for player in tally.players[0 : scenario.players]
    ]
