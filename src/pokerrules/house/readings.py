"""Which cards each wager reads, and which hands it tells apart.

Rounds and the exact solvers ask here, so that none of them needs to know the kinds of side bet.
"""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING, Literal, NamedTuple, cast

from pokerrules.core.hand_rules import HandRule, Ranker, ranker
from pokerrules.core.parts import derived
from pokerrules.core.phrases import threshold
from pokerrules.core.ranks import HandRank, Ranking
from pokerrules.core.shuffle import Cards
from pokerrules.house.felt import board_at, board_size, draws_at
from pokerrules.house.hole_tables import HoleTable, hole_lines, hole_rank, reads_dealer
from pokerrules.house.paytables import Lines, resolved
from pokerrules.house.wagers import SideBet, Wager, paytables_of

if TYPE_CHECKING:
    from pokerrules.house.game import HouseGame

NO_LOSER = 0  # what a bet on the losing hand reads in a tie


class Reading(NamedTuple):
    """The cards that decide a wager."""

    whose: Literal["seat", "dealer", "both", "loser"]  # hole cards
    draws: int  # the seat's hole is read after this many draws
    board: int  # how many of the board's cards, from the first
    extra: int  # how many of the extra cards, from the first
    rule: HandRule | None  # None for a hole table


@derived
def finished_hand(game: HouseGame) -> Reading:
    """What every main wager and bonus reads."""
    return Reading("seat", draws_at(game, None), board_size(game), 0, game.hand)


def reading_of(game: HouseGame, wager: Wager | SideBet) -> Reading:
    return finished_hand(game) if isinstance(wager, Wager) else _side_readings(game)[wager.name]


@derived
def _side_readings(game: HouseGame) -> dict[str, Reading]:
    return {bet.name: _side_reading(game, bet) for bet in game.side_bets}


def _side_reading(game: HouseGame, bet: SideBet) -> Reading:
    if isinstance(bet.paytable, HoleTable):
        return Reading("both" if reads_dealer(bet.paytable) else "seat", 0, 0, 0, None)
    if bet.reads in ("hole", "both holes"):
        rule = bet.hand or HandRule(game.hand.ranking)  # with no board, from_hole has no meaning
        return Reading("seat" if bet.reads == "hole" else "both", 0, 0, bet.extra_cards, rule)
    cards = board_at(game, bet.street), bet.extra_cards, bet.hand or game.hand
    if bet.reads == "dealer":
        return Reading("dealer", 0, *cards)
    return Reading("seat" if bet.reads == "hand" else "loser", draws_at(game, bet.street), *cards)


def read(
    game: HouseGame, bet: SideBet, hole: Cards, dealer: Cards, board: Cards, extra: Cards
) -> int:
    """The rank that a side bet's table is asked about. ``hole`` is as of the reading's draws."""
    whose, _, board_cards, extra_cards, rule = reading_of(game, bet)
    if rule is None:
        return hole_rank(cast("HoleTable", bet.paytable), hole, dealer)
    shared = board[:board_cards] + extra[:extra_cards]
    if whose == "loser":
        ours, theirs = rank_hand(game.hand, hole, board), rank_hand(game.hand, dealer, board)
        if ours == theirs:
            return NO_LOSER
        whose = "seat" if ours < theirs else "dealer"
    if whose == "both":
        shared = dealer + shared
    return rank_hand(rule, dealer if whose == "dealer" else hole, shared)


def rank_hand(rule: HandRule, hole: Cards, board: Cards) -> HandRank:
    """A house game's hand rules have no qualifier, so every hand has a rank."""
    return cast("HandRank", _ranker(rule.ranking, rule.from_hole)(hole, board))


@cache
def _ranker(ranking: Ranking, from_hole: int | None) -> Ranker:
    """Cached here and not on the game, since it refers to all 52 cards and views hold the game."""
    return ranker(HandRule(ranking, from_hole=from_hole))


def tables_of(game: HouseGame, wager: Wager | SideBet) -> list[Lines]:
    """A wager's tables, with its bonus last, as its hand rule reads them."""
    if isinstance(wager, SideBet) and isinstance(wager.paytable, HoleTable):
        return [hole_lines(wager.paytable)]
    ranking = (reading_of(game, wager).rule or game.hand).ranking
    return [resolved(table, ranking) for table in paytables_of(wager)]


def cuts(game: HouseGame, wager: Wager | SideBet) -> tuple[int, ...]:
    """The lowest rank of each run of ranks that a wager pays alike, in order."""
    return tuple(sorted({1, *(rank for table in tables_of(game, wager) for rank in table.lowest)}))


@derived
def qualifying_rank(game: HouseGame) -> int:
    if game.qualifier is None:
        return 1
    return threshold(game.hand.ranking, game.qualifier.hand).rank
