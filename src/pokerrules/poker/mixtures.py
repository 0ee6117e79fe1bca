"""Refusing a poker game whose parts cannot work together, with the reason."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pokerrules.core.checks import is_newly_defined
from pokerrules.core.errors import RulesError
from pokerrules.core.hand_rules import misfit
from pokerrules.core.rankings import lowest_card_rank
from pokerrules.poker.betting import FixedLimit, SpreadLimit
from pokerrules.poker.layout import Layout, layout_of, seats_supplied
from pokerrules.poker.streets import MOST_HELD

if TYPE_CHECKING:
    from pokerrules.poker.game import PokerGame


def check_mixture(game: PokerGame) -> None:
    if not game.streets or not game.hands:
        raise RulesError("a game needs at least one street and one hand rule")
    layout = layout_of(game)
    _check_streets(game, layout)
    _check_bring_in(game, layout)
    _check_hands(game, layout)
    if seats_supplied(game) < 2:
        raise RulesError(
            f"{len(game.deck)} cards are too few for two players, the board and the burnt cards"
        )


def check_stakes(game: PokerGame) -> None:
    """Refuses blinds that have outgrown a limit game's bets, at a new table or in a new file.

    A game does not check this itself, since its blinds and limits may be replaced one at a time.
    """
    betting, big = game.betting, game.blinds.big
    if isinstance(betting, FixedLimit):
        most = betting.big if game.streets[layout_of(game).first_bet].big_bet else betting.small
        example = f"FixedLimit({big}, {2 * big})"
    elif isinstance(betting, SpreadLimit):
        most, example = betting.maximum, f"SpreadLimit({big}, {5 * big})"
    else:
        return
    if big > most and is_newly_defined():
        what = "complete bet" if game.blinds.bring_in else "big blind"
        raise RulesError(
            f"{game.name} has a {what} of {big}, and its limit allows a raise of only {most}; "
            f"set its betting too, such as {example}"
        )


def _check_streets(game: PokerGame, layout: Layout) -> None:
    first = game.streets[0]
    if not first.down and not first.up:
        raise RulesError(f"the first street, {first.name!r}, must deal cards to the players")
    if not any(street.betting for street in game.streets):
        raise RulesError("a game needs a street with betting")
    if game.boards > 1 and not layout.board[-1]:
        raise RulesError(f"there cannot be {game.boards} boards, since no street has board cards")
    names = [street.name for street in game.streets]
    down = 0
    for street, held, face_up in zip(game.streets, layout.held, layout.face_up, strict=True):
        name = repr(street.name)
        if names.count(street.name) > 1:
            raise RulesError(f"two streets are named {name}")
        if (going := street.discard or street.draw) > down:
            raise RulesError(
                f"{name} discards {going} of a player's cards, but only {down} are face down"
            )
        if not held:
            raise RulesError(f"{name} leaves the players with no cards")
        if held > MOST_HELD:
            raise RulesError(f"a player may hold {MOST_HELD} cards, but has {held} on {name}")
        if street.opener != "position" and not face_up:
            raise RulesError(f"the {street.opener} opens {name}, but no card is face up by then")
        down = held - face_up


def _check_bring_in(game: PokerGame, layout: Layout) -> None:
    street, bring_in = game.streets[layout.first_bet], game.blinds.bring_in
    if bring_in and street.opener == "position":
        raise RulesError(
            f"a bring-in needs up cards to say who posts it; give {street.name!r} an opener "
            "such as 'low card', or use blinds"
        )
    if not bring_in and street.opener != "position":
        raise RulesError(
            f"the {street.opener} opens {street.name!r}, so the game needs a bring-in and not "
            "blinds; use Blinds.stud"
        )
    match game.betting:
        case FixedLimit(small=most) | SpreadLimit(maximum=most) if most <= bring_in:
            raise RulesError(f"the bring-in, {bring_in}, must be below the limit of {most}")


def _check_hands(game: PokerGame, layout: Layout) -> None:
    for rule in game.hands:
        if reason := misfit(rule, layout.held[-1], layout.board[-1]):
            raise RulesError(f"the streets do not suit a hand rule: {reason}")
        if game.deck.cards[0].rank < lowest_card_rank(rule.ranking):
            raise RulesError(
                f"the {rule.ranking} ranking has no card below a six; use Deck('6789TJQKA')"
            )
    if all(rule.qualifier for rule in game.hands):
        raise RulesError("one hand rule must have no qualifier, or a pot might have no winner")
