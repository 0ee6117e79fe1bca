"""Which cards each wager reads, and which hands it tells apart.

Rounds and the exact solvers ask here, so that none of them needs to know the kinds of side bet.

What follows from a house game's wagers and streets. Each answer is worked out once.
"""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING, Literal, NamedTuple, cast

from pokerrules.cards.hand_rules import HandRule, Ranker, ranker
from pokerrules.cards.phrases import threshold
from pokerrules.cards.ranks import HandRank, Ranking
from pokerrules.cards.shuffle import Cards
from pokerrules.house.paytables import (
    HoleTable,
    Lines,
    hole_lines,
    hole_rank,
    reads_dealer,
    resolved,
)
from pokerrules.house.streets import Street
from pokerrules.house.wagers import SideBet, Wager, has_jackpot, paytables_of
from pokerrules.parts import derived
from pokerrules.play.actions import FOLD
from pokerrules.play.money import to_units

if TYPE_CHECKING:
    from pokerrules.house.game import HouseGame


@derived
def all_wagers(game: HouseGame) -> dict[str, Wager | SideBet]:
    """Every wager and side bet by name, in the order of a settlement."""
    wagers = (*game.wagers, game.play, *game.side_bets)
    return {wager.name: wager for wager in wagers if wager is not None}


@derived
def staked_on(game: HouseGame) -> dict[str, Wager | SideBet]:
    """Maps each line of a settlement, except the cap, to the wager whose stake it pays on."""
    lines: dict[str, Wager | SideBet] = {}
    for name, wager in all_wagers(game).items():
        lines[name] = wager
        lines |= {line: wager for line, owner in bonuses(game).items() if owner is wager}
    return lines


@derived
def bonuses(game: HouseGame) -> dict[str, Wager]:
    """The wagers that have a bonus, by the name of its line."""
    wagers = (*game.wagers, game.play)
    return {f"{wager.name} bonus": wager for wager in wagers if wager and wager.bonus}


@derived
def capped_lines(game: HouseGame) -> frozenset[str]:
    """The lines whose wins count toward the maximum payout."""
    return frozenset(staked_on(game)) - {bet.name for bet in game.side_bets if not bet.capped}


@derived
def meter_names(game: HouseGame) -> tuple[str, ...]:
    """The side bets that pay a jackpot. Each has a meter of its own."""
    return tuple(bet.name for bet in game.side_bets if has_jackpot(bet.paytable))


@derived
def up_front(game: HouseGame) -> dict[str, Wager | SideBet]:
    """What can be staked before the deal, by name."""
    return {name: wager for name, wager in all_wagers(game).items() if wager is not game.play}


@derived
def equal_stakes(game: HouseGame) -> dict[str, list[Wager]]:
    """For each wager, all the wagers whose stakes must equal its own, itself included."""
    groups: dict[str, list[Wager]] = {}
    for wager in game.wagers:
        groups[wager.name] = [] if wager.matches is None else groups[wager.matches]
        groups[wager.name].append(wager)
    return groups


@derived
def cap_in_units(game: HouseGame) -> int | None:
    return None if game.max_payout is None else to_units("max_payout", game.max_payout, game.unit)


@derived
def may_fold(game: HouseGame) -> bool:
    return any(FOLD in street.choices for street in game.streets)


@derived
def board_size(game: HouseGame) -> int:
    return board_at(game, None)


def dealer_size(game: HouseGame) -> int:
    """How many cards the dealer gets, which is 0 in a game that has none."""
    return game.hole_cards if game.dealer_cards is None else game.dealer_cards


@derived
def extra_size(game: HouseGame) -> int:
    return max((bet.extra_cards for bet in game.side_bets), default=0)


@derived
def draw_size(game: HouseGame) -> int:
    """The most cards that one seat can draw in a round."""
    return sum(street.draw for street in game.streets)


def board_at(game: HouseGame, street: str | None) -> int:
    """How many board cards are out on a street. None stands for the last street."""
    return sum(each.board for each in _streets_through(game, street))


def draws_at(game: HouseGame, street: str | None) -> int:
    """How many draws there have been by the end of a street."""
    return sum(each.draw > 0 for each in _streets_through(game, street))


def _streets_through(game: HouseGame, street: str | None) -> tuple[Street, ...]:
    names = [each.name for each in game.streets]
    return game.streets if street is None else game.streets[: names.index(street) + 1]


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
