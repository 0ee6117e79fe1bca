"""Sets up an equity question in C, and enumerates or samples its deals a slice at a time.

A scenario is the question: who holds what, and which cards are live. C has two engines. Hold'em's
is the quicker, and the one whose classes begin with ``Game`` takes any game without a draw.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import ceil, comb, fsum, isfinite
from typing import Any, NamedTuple, cast

from pokerrules._native.library import ffi, lib, owned
from pokerrules._native.rankings import NativeRule, card_set, lowest_face
from pokerrules._native.threads import Progress, accumulate_chunks, map_chunks

MAX_PLAYERS: int = lib.PR_MOST_PLAYERS
# Slices are kept short, because some take much longer than others and Ctrl-C must wait for them.
SLICE_SECONDS = 0.01
_WEIGHT_BYTES = comb(52, 2) * 8
_DEUCES = card_set(range(4))  # times a mask of ranks, it gives the set of their cards


_TALLY_SIZE = ffi.sizeof("pr_game_tally") // ffi.sizeof("double")


class Tally(NamedTuple):
    """Weighted counts of deals."""

    deals: float
    splits: list[list[float]]  # by player, then by how many others share the pot
    categories: list[list[float]]  # by player, then by category


def count_outcomes(
    hole: Sequence[int], board: Sequence[int], dead: Sequence[int]
) -> tuple[int, int, int]:
    """How many deals from the standard deck the hole wins, ties and loses against a random hand.

    It needs no scenario, which takes longer to set up than this takes to count.
    """
    row = bytes((*hole, *board))
    if not (len(hole) == 2 and 3 <= len(board) <= 5 and lib.pr_first_bad_row(row, 1, len(row))):
        raise ValueError("these cards are not a hole and a board")
    outcomes = lib.pr_against_random(row, len(row), card_set(dead))
    return outcomes.wins, outcomes.ties, outcomes.deals - outcomes.wins - outcomes.ties


def count_known_hands(
    holes: Sequence[Sequence[int]], board: Sequence[int], dead: Sequence[int], deck_mask: int
) -> Tally | None:
    """Plays known hands on every way to finish a board of three or more cards, with no scenario.

    It returns None unless the cards are distinct cards of the deck, and enough are left.
    """
    held, players = b"".join(map(bytes, holes)), len(holes)
    known = {*held, *board, *dead}
    if not (len(held) == 2 * players <= 2 * MAX_PLAYERS and 3 <= len(board) <= 5):
        raise ValueError("these cards are not holes and a board")
    if len(known) < len(held) + len(board) + len(dead) or max(known) >= 52:
        return None
    deck, gone = deck_mask * _DEUCES, card_set(known)
    if gone & ~deck:
        return None
    tally = _new_tally()
    lib.pr_known_run(held, players, card_set(board), deck - gone, tally)
    splits = [ffi.unpack(tally.splits[player], players) for player in range(players)]
    return Tally(tally.deals, cast("list[list[float]]", splits), []) if tally.deals else None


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


class _Sampling:
    """Random deals of a scenario, all fixed by two 64-bit keys.

    :param block: how many trials C draws together. A slice is a whole number of blocks.
    """

    def __init__(self, block: int, trial_seconds: float) -> None:
        self._block, self._trial_seconds = block, trial_seconds

    def can_sample(self) -> bool:
        """False if the ranges collide too often for `run` ever to end."""
        return isfinite(self._trial_seconds)

    def _slice_size(self) -> int:
        return self._block * ceil(SLICE_SECONDS / (self._block * self._trial_seconds))


class Sampler(_Sampling):
    """Random deals of hold'em."""

    def __init__(self, scenario: Scenario, key_a: int, key_b: int) -> None:
        self._scenario = scenario  # the C sampler points into it
        sampler = lib.pr_sampler_new(scenario.pointer, key_a, key_b)
        self._sampler = owned(sampler, lib.pr_sampler_free)
        super().__init__(lib.pr_sampler_block(sampler), lib.pr_sampler_seconds(sampler))

    def run(self, trials: int, threads: int, progress: Progress | None) -> Tally:
        step = self._slice_size()

        # These counts are whole numbers, so it does not matter which thread adds which.
        def work(first: int, tally: Any) -> None:
            lib.pr_sampler_run(self._sampler, first, min(first + step, trials), tally)

        firsts = range(0, trials, step)
        tallies = accumulate_chunks(work, firsts, _new_tally, threads=threads, progress=progress)
        return _add_up(tallies, self._scenario.players)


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
            and 0 <= min(cards) <= max(cards) < 52 + all(rule.table for rule in rules)
            and all(min(cards) // 4 >= lowest_face(rule.ranking) for rule in rules)
            and any(rule.lowest_rank <= 1 for rule in rules)
            and ranged == [Pile(2, (), True)] * (0 if ranges is None else ranges.players)
            and not any(board.is_range for board in boards)
        ):
            raise ValueError("these rules and cards do not make a scenario")
        self._kept = ranges, tuple(rules)  # the C scenario points into them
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


class GameSampler(_Sampling):
    """Random deals of any game."""

    def __init__(self, scenario: GameScenario, key_a: int, key_b: int) -> None:
        self._scenario = scenario  # the C sampler points into it
        sampler = lib.pr_game_sampler_new(scenario.pointer, key_a, key_b)
        self._sampler = owned(sampler, lib.pr_game_sampler_free)
        super().__init__(lib.pr_game_sampler_block(sampler), lib.pr_game_sampler_seconds(sampler))

    def run(self, trials: int, threads: int, progress: Progress | None) -> list[PlayerMeans]:
        step = self._slice_size()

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
