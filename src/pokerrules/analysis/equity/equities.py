"""Each player's share of the pot at showdown, exact or sampled."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from math import fsum, sqrt
from types import MappingProxyType
from typing import final

from pokerrules._native.equity import MAX_PLAYERS, Enumeration, Sampler, Scenario, Tally
from pokerrules.analysis.equity.against_random import tally_against_random
from pokerrules.core.cards import CardsLike, parse_cards
from pokerrules.core.checks import instance, ordered, whole, wrong_type
from pokerrules.core.decks import STANDARD_DECK, Deck, check_deck
from pokerrules.core.errors import CardError, LimitError, RulesError, quoted
from pokerrules.core.exports import exported
from pokerrules.core.ranges import Range, packed_weights
from pokerrules.core.ranks import Category
from pokerrules.core.shuffle import Cards, Stream, distinct_cards, pin
from pokerrules.core.threads import check_progress, count_threads

MAX_TRIALS = 10**12
MAX_EXACT_SECONDS = 30


@exported
@final
@dataclass(frozen=True, kw_only=True)
class Equity:
    """What :func:`~pokerrules.equity` found. Each tuple has an entry for each player, in order."""

    equities: tuple[float, ...]
    """The share of the pot that a player can expect. These add up to 1."""
    wins: tuple[float, ...]
    """The chance of winning the whole pot."""
    ties: tuple[float, ...]
    """The chance of sharing the pot."""
    standard_errors: tuple[float, ...]
    """The standard error of each equity, estimated from the sample; 0 if the result is exact."""
    trials: int | None
    """The number of deals that were sampled, or None if the result is exact."""
    _categories: tuple[tuple[float, ...], ...] = field(default=(), repr=False)

    @property
    def categories(self) -> tuple[Mapping[Category, float], ...]:
        """The chance of ending with each category. Empty unless ``categories=True`` was passed."""
        return tuple(
            MappingProxyType(dict(zip(Category, chances, strict=True)))
            for chances in self._categories
        )


def equity(
    players: Iterable[Range | CardsLike],
    *,
    board: CardsLike = "",
    dead: CardsLike = "",
    deck: Deck = STANDARD_DECK,
    categories: bool = False,
    trials: int | None = None,
    seed: int | None = None,
    threads: int | None = 1,
    progress: Callable[[int, int], object] | None = None,
) -> Equity:
    """Each player's chances if the board is dealt out and all show down.

    A deal counts in proportion to the product of its hands' weights. The result is the same on any
    number of threads. Long work releases the GIL and stops at Ctrl-C.

    :param players: two to ten, each a :class:`Range`, its text, or two cards in any form that
        :func:`parse_cards` takes; or an array with a row of two cards for each. A range means
        those of its hands that the deck can still deal.
    :param board: up to five cards.
    :param dead: cards that cannot be dealt.
    :param categories: whether to find each player's chance of ending with each category.
    :param trials: sample this many deals. Without it, the result is exact.
    :param seed: fixes the sample, on every platform and in every release. Without it, the
        operating system supplies one.
    :param threads: how many to use; None for every core.
    :param progress: called as ``progress(done, total)`` on the calling thread.
    :raises CardError: if cards or a range cannot be read, or cannot all be dealt together.
    :raises LimitError: at once, if an exact result for three or more players would take more than
        about half a minute on one thread. Pass ``trials=`` then. Also if weights are so extreme
        that a fair sample cannot be taken in a reasonable time.

    >>> [round(share, 4) for share in equity(["AsKs", "QdQh"]).equities]
    [0.4621, 0.5379]
    """
    check_deck(deck)
    instance("categories", categories, bool)
    trials = None if trials is None else whole("trials", trials, 1, MAX_TRIALS)
    stream, workers = Stream(seed), count_threads(threads)
    check_progress(progress)
    held = _read_players(players)
    shown, gone = pin("the board", board, 5), pin("dead", dead, len(deck))
    is_plain = trials is None and progress is None and not categories and deck == STANDARD_DECK
    if is_plain and (quick := tally_against_random(held, shown, gone)):
        return _summarize(quick, trials, categories)
    scenario = _set_up(held, shown, gone, deck, categories)
    if trials is None:
        tally = _plan_enumeration(scenario, len(held)).run(workers, progress)
    else:
        tally = _plan_sample(scenario, stream).run(trials, workers, progress)
    return _summarize(tally, trials, categories)


def _read_players(players: Iterable[Range | CardsLike]) -> list[Range | Cards]:
    if isinstance(players, memoryview):  # Python cannot iterate over the rows of one
        raise wrong_type("players", "a list, a tuple or an array", players)
    if (dimensions := getattr(players, "ndim", 1)) not in (1, 2):
        raise TypeError(f"an array of players must have 1 or 2 dimensions, not {dimensions}")
    return [_read_player(player) for player in ordered("players", players, MAX_PLAYERS)]


def _read_player(player: Range | CardsLike) -> Range | Cards:
    if isinstance(player, Range):
        return player
    if not isinstance(player, Iterable):
        raise wrong_type("each player", "two cards, a Range or its text", player)
    if not isinstance(player, str):
        if (dimensions := getattr(player, "ndim", 1)) != 1:
            raise TypeError(
                f"each player must be one row of two cards, not an array of {dimensions} dimensions"
            )
        return parse_cards(player)
    # If the text is neither two cards nor a range, show the range's error: it gives the position.
    with suppress(CardError):
        if len(cards := parse_cards(player)) == 2:
            return cards
    return Range(player)


def _set_up(
    held: list[Range | Cards], board: Cards, dead: Cards, deck: Deck, categories: bool
) -> Scenario:
    if len(held) < 2:
        raise RulesError(f"equity needs at least two players, not {len(held)}")
    weights = [packed_weights(each) for each in held]
    distinct_cards(deck, [board, dead, *(each for each in held if not isinstance(each, Range))])
    needed, available = 2 * len(held) + 5, len(deck) - len(dead)
    if needed > available:
        raise CardError(
            f"{len(held)} players and the board need {needed} cards, "
            f"but only {available} can be dealt"
        )
    gone = {*board, *dead}
    live = [card for card in deck if card not in gone]
    scenario = Scenario(weights, board, live, categories)
    if (player := scenario.empty_range()) is not None:
        empty = held[player]
        range_ = empty if isinstance(empty, Range) else Range("".join(map(str, empty)))
        raise CardError(
            f"the deck and the known cards leave no hand for players[{player}], "
            f"whose range is {quoted(str(range_))}"
        )
    if not scenario.can_deal():
        raise CardError("these ranges cannot be dealt together: some card is always needed twice")
    return scenario


def _plan_enumeration(scenario: Scenario, players: int) -> Enumeration:
    enumeration = Enumeration(scenario)
    if players > 2 and enumeration.seconds > MAX_EXACT_SECONDS:
        raise LimitError(
            f"an exact result would take {_duration(enumeration.seconds)}: "
            "pass trials= to sample it, such as trials=1_000_000"
        )
    return enumeration


def _duration(seconds: float) -> str:
    if seconds > 1e7:
        return "months or more"
    for name, size in (("days", 86_400), ("hours", 3_600), ("minutes", 60)):
        if seconds >= 2 * size:
            return f"about {seconds / size:.0f} {name}"
    return f"about {seconds:.0f} seconds"


def _plan_sample(scenario: Scenario, stream: Stream) -> Sampler:
    sampler = Sampler(scenario, stream.below(2**64), stream.below(2**64))
    if not sampler.can_sample():
        raise LimitError(
            "these ranges need the same cards so often that no fair deal can be drawn in a "
            "reasonable time: widen them, or make their weights less extreme"
        )
    return sampler


def _summarize(tally: Tally, trials: int | None, categories: bool) -> Equity:
    def chances(table: list[list[float]]) -> tuple[tuple[float, ...], ...]:
        return tuple(tuple(min(count / tally.deals, 1.0) for count in row) for row in table)

    splits = chances(tally.splits)
    equities = tuple(fsum(p / ways for ways, p in enumerate(row, 1)) for row in splits)
    return Equity(
        equities=equities,
        wins=tuple(row[0] for row in splits),
        ties=tuple(min(fsum(row[1:]), 1.0) for row in splits),
        standard_errors=tuple(
            0.0 if trials is None else _standard_error(row, mean, trials)
            for row, mean in zip(splits, equities, strict=True)
        ),
        trials=trials,
        _categories=chances(tally.categories) if categories else (),
    )


def _standard_error(splits: tuple[float, ...], mean: float, trials: int) -> float:
    if trials == 1:
        return 0.5  # one deal gives no estimate, so report the largest error that is possible
    spread = fsum(p * (1 / ways - mean) ** 2 for ways, p in enumerate(splits, 1))
    losing = max(1 - fsum(splits), 0.0)
    return sqrt((spread + losing * mean**2) / (trials - 1))
