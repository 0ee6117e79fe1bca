"""Each player's share of the pot at showdown, exact or sampled."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import fsum, sqrt
from operator import truediv
from types import MappingProxyType
from typing import TYPE_CHECKING, final

from pokerrules._native.equity import (
    MAX_PLAYERS,
    Enumeration,
    GameEnumeration,
    GameSampler,
    GameScenario,
    PlayerMeans,
    Sampler,
    Tally,
    count_known_hands,
    count_outcomes,
)
from pokerrules.analysis.equity.players import (
    RANDOM,
    Held,
    as_holdem_player,
    holdem_scenario,
    read_players,
)
from pokerrules.cards.cards import CardsLike, parse_cards
from pokerrules.cards.decks import STANDARD_DECK, Deck, as_deck, rank_mask, refuse_short_deck
from pokerrules.cards.ranges import Range
from pokerrules.cards.ranks import Category
from pokerrules.cards.shuffle import Cards, Stream, pin
from pokerrules.checks import check_progress, count_threads, instance, ordered, whole
from pokerrules.errors import CardError, LimitError, RulesError

if TYPE_CHECKING:
    from pokerrules.poker.game import PokerGame


MAX_TRIALS = 10**12
MAX_EXACT_SECONDS = 30
_WAYS_TO_SPLIT = range(1, MAX_PLAYERS + 1)


@final
@dataclass(frozen=True, kw_only=True)
class Equity:
    """What :func:`~pokerrules.equity` found. Each tuple has an entry for each player, in order.

    :ivar equities: the share of the pot that a player can expect. These add up to 1.
    :ivar wins: the chance of winning the whole pot.
    :ivar ties: the chance of winning some of the pot, but not all.
    :ivar standard_errors: the standard error of each equity, estimated from the sample; 0 if the
        result is exact.
    :ivar trials: the number of deals that were sampled, or None if the result is exact.
    """

    equities: tuple[float, ...]
    wins: tuple[float, ...]
    ties: tuple[float, ...]
    standard_errors: tuple[float, ...]
    trials: int | None
    _categories: tuple[tuple[float, ...], ...] = field(default=(), repr=False)
    # For each hand rule of a split game, whether it is a low, and the players' chances.
    _by_rule: tuple[tuple[bool, tuple[float, ...]], ...] = field(default=(), repr=False)

    @property
    def scoops(self) -> tuple[float, ...]:
        """The same as :attr:`wins`, by the name that it has in a split game."""
        return self.wins

    @property
    def highs(self) -> tuple[float, ...]:
        """In a split game, the chance of winning or tying for the high. Otherwise it is empty."""
        return next((chances for is_low, chances in self._by_rule if not is_low), ())

    @property
    def lows(self) -> tuple[float, ...]:
        """In a split game, the chance of winning or tying for the low. Otherwise it is empty."""
        return next((chances for is_low, chances in self._by_rule if is_low), ())

    @property
    def by_rule(self) -> tuple[tuple[float, ...], ...]:
        """For each hand rule of a split game, the players' chances of winning or tying under it.

        If a game has several highs or several lows, :attr:`highs` and :attr:`lows` give the first.
        """
        return tuple(chances for _, chances in self._by_rule)

    @property
    def categories(self) -> tuple[Mapping[Category, float], ...]:
        """The chance of ending with each category. Empty unless ``categories=True`` was passed."""
        return tuple(  # hold'em's counts stop short of five of a kind
            MappingProxyType(dict(zip(Category, (*chances, 0.0), strict=False)))
            for chances in self._categories
        )


def equity(
    players: Iterable[Range | CardsLike],
    *,
    game: PokerGame | None = None,
    board: CardsLike = "",
    boards: Iterable[CardsLike] | None = None,
    dead: CardsLike = "",
    deck: Deck | str = STANDARD_DECK,
    categories: bool = False,
    trials: int | None = None,
    seed: int | None = None,
    threads: int | None = 1,
    progress: Callable[[int, int], object] | None = None,
) -> Equity:
    """Each player's chances if the rest of the cards are dealt and all show down.

    A deal counts in proportion to the product of its hands' weights. The result is the same on any
    number of threads. Long work releases the GIL and stops at Ctrl-C.

    :param players: two to ten, each a :class:`Range`, its text, or two cards in any form that
        :func:`parse_cards` takes; or an array with a row of two cards for each. A range means
        those of its hands that the deck can still deal. With ``game=``, a player is the cards
        dealt so far or ``"random"``, and may be a range only if the game deals two hole cards.
    :param game: any poker game without a draw or a discard. The default is hold'em.
    :param board: the board so far.
    :param boards: each board so far, in a game that has several.
    :param dead: cards that cannot be dealt.
    :param deck: hold'em's deck, such as ``"royal"``. It changes no ranking, so the 36-card deck is
        refused: pass ``game=variants.SHORT_DECK_HOLDEM``. A ``game`` brings its own deck.
    :param categories: whether to find each player's chance of ending with each category.
    :param trials: sample this many deals. Without it, the result is exact.
    :param seed: fixes the sample, on every platform and in every release. Without it, the
        operating system supplies one.
    :param threads: how many to use; None for every core.
    :param progress: called as ``progress(done, total)`` on the calling thread.
    :raises CardError: if cards or a range cannot be read, or cannot all be dealt together.
    :raises RulesError: if the game has a draw or a discard.
    :raises LimitError: at once, if an exact result would take more than about half a minute on one
        thread; heads-up hold'em never does. Pass ``trials=`` then. Also if weights are so extreme
        that a fair sample cannot be taken in a reasonable time.

    >>> [round(share, 4) for share in equity(["AsKs", "QdQh"]).equities]
    [0.4621, 0.5379]
    """
    deck = as_deck(deck)
    instance("categories", categories, bool)
    trials = None if trials is None else whole("trials", trials, 1, MAX_TRIALS)
    stream, workers = Stream(seed), count_threads(threads)
    check_progress(progress)
    if game is None:
        refuse_short_deck(deck, "pass game= to name Short Deck Hold'em or a game of your own")
        held, shown = read_players(players, None, deck), _read_boards(board, boards, 1)
        gone = pin("dead", dead, len(deck))
    else:
        # Without a game, nothing of the poker package is needed, so it is not imported sooner.
        from pokerrules.analysis.equity import games

        games.check_game(game, deck)
        deck, held = game.deck, read_players(players, games.hole_size(game), game.deck)
        shown, gone = _read_boards(board, boards, game.boards), pin("dead", dead, len(deck))
        if not games.is_holdem(game):
            general = games.game_scenario(game, held, shown, gone, categories)
            means = _run_game(general, trials, stream, workers, progress)
            return _summarize_game(means, game, trials, categories)
        held = [as_holdem_player(each) for each in held]
    if len(shown[0]) > 5:
        raise CardError(f"the board takes at most 5 cards, not {len(shown[0])}")
    is_plain = trials is None and progress is None and not categories
    if is_plain and (quick := _tally_quickly(held, shown[0], gone, deck)):
        return _summarize(quick, trials, categories)
    scenario = holdem_scenario(held, shown[0], gone, deck, categories)
    if trials is None:
        enumeration = Enumeration(scenario)
        if len(held) > 2:
            _check_exact_work(enumeration.seconds)
        tally = enumeration.run(workers, progress)
    else:
        sampler = Sampler(scenario, *_keys(stream))
        _check_can_sample(sampler)
        tally = sampler.run(trials, workers, progress)
    return _summarize(tally, trials, categories)


def _read_boards(board: CardsLike, boards: Iterable[CardsLike] | None, count: int) -> list[Cards]:
    shown = parse_cards(board)
    if boards is None:
        if shown and count > 1:
            raise RulesError(f"this game has {count} boards: give the cards of each in boards=")
        return [shown] * count
    if shown:
        raise RulesError("give board= or boards=, not both")
    each = [parse_cards(cards) for cards in ordered("boards", boards, 52)]
    if len(each) != count:
        noun = "board" if count == 1 else "boards"
        raise RulesError(f"this game has {count} {noun}, not {len(each)}")
    return each


def _tally_quickly(held: Sequence[Held], board: Cards, dead: Cards, deck: Deck) -> Tally | None:
    """The exact tally of Hold'em, without categories.

    This is a short cut for the commonest small questions after the flop: known hands, and one hand
    against a random one. It gives None for any other, and for a faulty one, whose error the general
    method gives.
    """
    if len(board) < 3:
        return None
    holes = [each for each in held if not isinstance(each, Range)]
    if len(holes) == len(held):
        return count_known_hands(holes, board, dead, rank_mask(deck))
    if len(held) != 2 or RANDOM not in held or deck != STANDARD_DECK:
        return None
    seat = 0 if held[1] == RANDOM else 1
    hole = held[seat]
    if isinstance(hole, Range) or len(hole) != 2:
        return None
    known = {*hole, *board, *dead}
    if len(known) != 2 + len(board) + len(dead) or max(known) >= 52 or len(dead) > 52 - 9:
        return None
    wins, ties, losses = count_outcomes(hole, board, dead)
    splits: list[list[float]] = [[wins, ties], [losses, ties]]
    return Tally(wins + ties + losses, splits[::-1] if seat else splits, [])


def _run_game(
    scenario: GameScenario,
    trials: int | None,
    stream: Stream,
    workers: int,
    progress: Callable[[int, int], object] | None,
) -> list[PlayerMeans]:
    if trials is not None:
        sampler = GameSampler(scenario, *_keys(stream))
        _check_can_sample(sampler)
        return sampler.run(trials, workers, progress)
    enumeration = GameEnumeration(scenario)
    _check_exact_work(enumeration.seconds)
    return enumeration.run(workers, progress)


def _check_exact_work(seconds: float) -> None:
    if seconds > MAX_EXACT_SECONDS:
        raise LimitError(
            f"an exact result would take {_duration(seconds)}: "
            "pass trials= to sample it, such as trials=1_000_000"
        )


def _duration(seconds: float) -> str:
    if seconds > 1e7:
        return "months or more"
    for name, size in (("days", 86_400), ("hours", 3_600), ("minutes", 60)):
        if seconds >= 2 * size:
            return f"about {seconds / size:.0f} {name}"
    return f"about {seconds:.0f} seconds"


def _keys(stream: Stream) -> tuple[int, int]:
    return stream.below(2**64), stream.below(2**64)


def _check_can_sample(sampler: Sampler | GameSampler) -> None:
    if not sampler.can_sample():
        raise LimitError(
            "these ranges need the same cards so often that no fair deal can be drawn in a "
            "reasonable time: widen them, or make their weights less extreme"
        )


def _summarize(tally: Tally, trials: int | None, categories: bool) -> Equity:
    def chances(counts: list[float]) -> tuple[float, ...]:
        # Rounding may have pushed a count over the number of deals.
        return tuple([count / deals if count < deals else 1.0 for count in counts])

    deals = tally.deals
    equities, wins, ties, errors = [], [], [], []
    for splits in map(chances, tally.splits):
        mean = fsum(map(truediv, splits, _WAYS_TO_SPLIT))
        equities.append(mean)
        wins.append(splits[0])
        ties.append(min(fsum(splits[1:]), 1.0))
        errors.append(_standard_error(_variance(splits, mean), trials) if trials else 0.0)
    return Equity(
        equities=tuple(equities),
        wins=tuple(wins),
        ties=tuple(ties),
        standard_errors=tuple(errors),
        trials=trials,
        _categories=tuple(map(chances, tally.categories)) if categories else (),
    )


def _summarize_game(
    means: list[PlayerMeans], game: PokerGame, trials: int | None, categories: bool
) -> Equity:
    by_rule = tuple(zip(*(player.by_rule for player in means), strict=True))
    is_low = tuple(rule.ranking.lowest_wins for rule in game.hands)
    return Equity(
        equities=tuple(player.share for player in means),
        wins=tuple(player.scoops for player in means),
        ties=tuple(player.splits for player in means),
        standard_errors=tuple(
            _standard_error(max(player.squared_share - player.share**2, 0.0), trials)
            for player in means
        ),
        trials=trials,
        _categories=tuple(tuple(player.categories) for player in means) if categories else (),
        _by_rule=tuple(zip(is_low, by_rule, strict=True)) if len(by_rule) > 1 else (),
    )


def _variance(splits: tuple[float, ...], mean: float) -> float:
    spread = fsum(p * (1 / ways - mean) ** 2 for ways, p in enumerate(splits, 1))
    losing = max(1 - fsum(splits), 0.0)
    return spread + losing * mean**2


def _standard_error(variance: float, trials: int | None) -> float:
    if trials is None:
        return 0.0
    if trials == 1:
        return 0.5  # one deal gives no estimate, so report the largest error that is possible
    return sqrt(variance / (trials - 1))
