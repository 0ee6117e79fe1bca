"""The checks that a house game's parts fit together. Each refusal gives its reason."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from pokerrules.cards.hand_rules import HandRule, misfit
from pokerrules.cards.rankings import hand_size, lowest_card_rank
from pokerrules.checks import is_newly_defined, one_of
from pokerrules.errors import RulesError, quoted
from pokerrules.house.flow import needs_at
from pokerrules.house.layout import (
    all_wagers,
    board_at,
    board_size,
    bonuses,
    capped_lines,
    dealer_size,
    equal_stakes,
    qualifying_rank,
    reading_of,
)
from pokerrules.house.paytables import Paytable, leaves_out, warn_of_disorder
from pokerrules.house.settlement import CAP
from pokerrules.house.wagers import SideBet, Wager, pays_on, paytables_of
from pokerrules.play.actions import Bet
from pokerrules.play.money import to_units

if TYPE_CHECKING:
    from pokerrules.house.game import HouseGame


def check_game(game: HouseGame) -> None:
    _check_distinct("street", [street.name for street in game.streets])
    if not game.streets:
        raise RulesError("a game needs at least one street")
    _check_cards(game)
    _check_streets(game)
    _check_wagers(game)
    for bet in game.side_bets:
        if bet.street is not None:
            one_of(f"{bet.name}'s street", bet.street, *(each.name for each in game.streets))
    for bet in game.side_bets:
        _check_side_bet(game, bet)
    _check_phrases(game)
    _check_amounts(game)
    if is_newly_defined():
        _check_cap(game)


def _check_cards(game: HouseGame) -> None:
    board, dealer = board_size(game), dealer_size(game)
    _check_rule(game, "the game's hand", game.hand)
    if game.hand == HandRule() and not 5 <= game.hole_cards + board <= 7:
        raise RulesError(
            f"a hand needs five to seven cards, and {game.hole_cards} hole cards "
            f"with {board} on the board make {game.hole_cards + board}"
        )
    _check_fit("a seat's hand", game.hand, game.hole_cards, board)
    if dealer:
        _check_fit("the dealer's hand", game.hand, dealer, board)
    elif game.qualifier is not None:
        raise RulesError(
            "dealer_cards is 0, so there is no hand for the qualifier to read; "
            "set the qualifier to None as well"
        )
    if game.dealer_up > dealer:
        raise RulesError(f"dealer_up is {game.dealer_up}, which is more than the {dealer} dealt")
    if game.capacity < 1:
        whom = "a seat and the dealer" if dealer else "a seat"
        raise RulesError(f"a deck of {len(game.deck)} cards cannot deal {whom}")


def _check_rule(game: HouseGame, what: str, rule: HandRule) -> None:
    if rule.qualifier is not None:
        raise RulesError(
            f"{what} has a qualifier of its own, but every hand in a house game needs a rank; "
            "use the game's qualifier, or the lowest line of a paytable"
        )
    if min(game.deck.cards).rank < lowest_card_rank(rule.ranking):
        raise RulesError(f"the {rule.ranking} ranking needs a deck with no card below a six")


def _check_fit(what: str, rule: HandRule, hole: int, board: int) -> None:
    # The bounds keep a wild size away from C, which refuses far smaller ones.
    if reason := misfit(rule, min(hole, 99), min(board, 99)):
        raise RulesError(f"{what} cannot be ranked: {reason}")


def _check_streets(game: HouseGame) -> None:
    for street in game.streets:
        if game.play is None and any(isinstance(choice, Bet) for choice in street.choices):
            raise RulesError(f"{street.name} offers a bet, so the game needs a play wager")
        if street.draw > game.hole_cards:
            raise RulesError(
                f"{street.name} draws up to {street.draw} cards, and a seat has {game.hole_cards}"
            )
        if street.needs:
            what = f"the hand that a choice on {street.name} needs"
            _check_fit(what, game.hand, game.hole_cards, board_at(game, street.name))


def _check_wagers(game: HouseGame) -> None:
    if not game.wagers:
        raise RulesError("a game needs at least one wager")
    wagers = (*game.wagers, game.play, *game.side_bets)
    _check_distinct("wager", [wager.name for wager in wagers if wager is not None])
    if CAP in all_wagers(game):
        raise RulesError(f"no wager may be named {CAP!r}: settlements use it for the cap")
    for name in bonuses(game):
        if name in all_wagers(game):
            raise RulesError(f"no wager may be named {name!r}: settlements use it for a bonus")
    earlier: list[str | None] = [None]
    for wager in game.wagers:
        if wager.matches not in earlier:
            raise RulesError(
                f"{wager.name} matches {quoted(wager.matches)}, which is not an earlier wager"
            )
        earlier.append(wager.name)
    play = game.play
    if play is not None and (play.matches or play.minimum or play.limit):
        raise RulesError(f"bets size {play.name}, so it takes no matches, minimum or limit")
    if dealer_size(game) and is_newly_defined():
        for wager in filter(None, (*game.wagers, play)):
            _check_otherwise_is_stated(wager)


def _check_otherwise_is_stated(wager: Wager) -> None:
    """By a table's own default, a hand that beat or tied the dealer would lose."""
    for result in ("win", "tie"):
        table = pays_on(wager, result)
        if isinstance(table, Paytable) and leaves_out(table, "otherwise"):
            raise RulesError(
                f"{wager.name}'s on_{result} table must say what a {result} below its lowest line "
                'gets; give it otherwise=1, otherwise="push" or otherwise="lose"'
            )


def _check_side_bet(game: HouseGame, bet: SideBet) -> None:
    whose, _, board, extra, rule = reading_of(game, bet)
    seat, dealer = game.hole_cards, dealer_size(game)
    if whose != "seat" and not dealer:
        raise RulesError(f"{bet.name} reads a second hand, but dealer_cards is 0")
    if rule is None:
        if seat != 2 or (whose == "both" and dealer != 2):
            raise RulesError(f"{bet.name} pays by a hole table, which reads holes of two cards")
        return
    _check_rule(game, f"{bet.name}'s hand", rule)
    shared = board + extra + (dealer if whose == "both" else 0)
    if bet.street is not None and whose == "seat" and seat + shared < 5 == hand_size(rule.ranking):
        raise RulesError(
            f"{bet.name} would read {seat + shared} cards on {bet.street}, and a hand needs five"
        )
    for hole in {"dealer": [dealer], "loser": [seat, dealer]}.get(whose, [seat]):
        _check_fit(f"the cards that {bet.name} reads", rule, hole, shared)


def _check_phrases(game: HouseGame) -> None:
    with _blamed("the qualifier"):
        qualifying_rank(game)
    for number, street in enumerate(game.streets):
        with _blamed(f"{street.name}'s needs"):
            needs_at(game, number)
    for name, wager in all_wagers(game).items():
        for table in paytables_of(wager):
            with _blamed(f"{name}'s paytable"):
                warn_of_disorder(table, (reading_of(game, wager).rule or game.hand).ranking)


@contextmanager
def _blamed(what: str) -> Iterator[None]:
    try:
        yield
    except RulesError as error:
        raise RulesError(f"{what}: {error}") from None


def _check_amounts(game: HouseGame) -> None:
    amounts = {"the unit": game.unit, "max_payout": game.max_payout}
    for name, each in all_wagers(game).items():
        amounts |= {f"{name}'s minimum": each.minimum, f"{name}'s limit": each.limit}
    for what, amount in amounts.items():
        if amount is not None:
            to_units(what, amount, game.unit)
    for wager in game.wagers:
        equals = equal_stakes(game)[wager.name]
        group = equals[: equals.index(wager) + 1]  # so that the first to clash is named
        least = max(each.minimum or game.unit for each in group)
        if any(each.limit is not None and each.limit < least for each in group):
            raise RulesError(f"no stake fits both {wager.name} and the wager that it matches")


def _check_cap(game: HouseGame) -> None:
    """Refuses a cap that would cut even a win of 1 to 1, as when only a limit has been raised."""
    if (cap := game.max_payout) is None:
        return
    for name, wager in all_wagers(game).items():
        equals = [wager, *equal_stakes(game).get(name, ())]
        limits = [each.limit for each in equals if each.limit is not None]
        what, stake = ("limit", min(limits)) if limits else ("minimum", wager.minimum or 0)
        if name in capped_lines(game) and stake > cap:
            raise RulesError(
                f"max_payout is {cap:f}, which is less than an even-money win at {name}'s {what} "
                f"of {stake:f}; raise max_payout or set it to None, or lower the {what}"
            )


def _check_distinct(what: str, names: list[str]) -> None:
    for name in names:
        if names.count(name) > 1:
            raise RulesError(f"more than one {what} is named {name!r}")
