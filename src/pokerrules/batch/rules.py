"""Turns a game into the plain numbers that the C engine plays by, or says why it cannot."""

from __future__ import annotations

from pokerrules._native.engine import (
    MOST_CHIPS,
    MOST_RAKE_DIVISOR,
    POST_KINDS,
    STRUCTURES,
    NativePokerRules,
)
from pokerrules.cards.decks import rank_mask
from pokerrules.cards.hand_rules import native_rule
from pokerrules.checks import whole
from pokerrules.errors import LimitError, RulesError
from pokerrules.play.state import public_of
from pokerrules.poker.betting import BUILT_IN, FixedLimit, SpreadLimit
from pokerrules.poker.betting_round import MAX_RAISES
from pokerrules.poker.game import PokerGame
from pokerrules.poker.layout import layout_of
from pokerrules.poker.pots import Pot, Rake, rake_by_pot


def native_rules(game: PokerGame, seats: int) -> NativePokerRules:
    if reason := _unsupported(game):
        raise RulesError(f"a batch cannot play {game.name}, because {reason}")
    betting, layout = game.betting, layout_of(game)
    # The forced bets and the first turn are read from real hands, so that their rules stay in one
    # place. With the button on the last seat, each seat's number is its position. No forced bet
    # that passes the checks below can put these stacks all in.
    deep = [10 * MOST_CHIPS] * seats
    usual = game.deal(deep, button=seats - 1, seed=0)
    unstraddled = game.deal(deep, button=seats - 1, seed=0, straddle=False)
    posts = [
        (post.seat, POST_KINDS[post.kind], _chips(f"the {post.kind}", post.amount))
        for post in public_of(usual).lineup.posts
    ]
    assert usual.to_act is not None
    assert unstraddled.to_act is not None
    cap = heads_up_cap = MAX_RAISES
    if isinstance(betting, FixedLimit) and betting.max_raises is not None:
        cap = min(betting.max_raises, MAX_RAISES)
        heads_up_cap = MAX_RAISES if betting.uncapped_heads_up else cap
    spread_maximum = min(betting.maximum, MOST_CHIPS) if isinstance(betting, SpreadLimit) else 0
    rake_multiplier, rake_divisor, rake_cap = _rake(game.rake, seats)
    return NativePokerRules(
        seats=seats,
        hole_size=layout.dealt,
        deck_faces=rank_mask(game.deck),
        big_blind=game.blinds.big,
        posts=posts,
        opener=unstraddled.to_act,
        straddled_opener=usual.to_act,
        streets=[
            (board_size, street.betting, _smallest_bet(game, street.big_bet))
            for street, board_size in zip(game.streets, layout.board, strict=True)
        ],
        structure=STRUCTURES[BUILT_IN[type(betting)]],
        spread_maximum=spread_maximum,
        cap=cap,
        heads_up_cap=heads_up_cap,
        most_raises=MAX_RAISES,
        hand_rules=[native_rule(rule) for rule in game.hands],
        rake_multiplier=rake_multiplier,
        rake_divisor=rake_divisor,
        rake_cap=rake_cap,
    )


def _unsupported(game: PokerGame) -> str | None:
    if type(game.betting) not in BUILT_IN:
        return f"its betting structure, {type(game.betting).__name__}, is not a built-in one"
    if any(street.up for street in game.streets):
        return "it has up cards"
    if any(street.draw or street.discard for street in game.streets):
        return "its players discard"
    if not layout_of(game).is_plain:
        return "it deals hole cards after the first street"
    if not game.streets[0].betting:
        return "its first street has no betting"
    if game.boards > 1:
        return f"it has {game.boards} boards"
    return None


def _smallest_bet(game: PokerGame, is_big_bet: bool) -> int:
    betting, size = game.betting, game.blinds.big
    if isinstance(betting, FixedLimit):
        size = betting.big if is_big_bet else betting.small
    elif isinstance(betting, SpreadLimit):
        size = betting.minimum
    return _chips("the smallest bet", size)


def _rake(rake: Rake | None, seats: int) -> tuple[int, int, int]:
    """The rake's share of a pot as a multiplier and a divisor, and then its cap."""
    if rake is None:
        return 0, 1, 0
    multiplier, divisor = rake.percent.as_integer_ratio()
    if MOST_RAKE_DIVISOR % (100 * divisor):
        raise LimitError("in a batch, the rake's percent may have at most 7 digits after the point")
    [cap] = rake_by_pot(rake, [Pot(MOST_CHIPS, ())], seats)  # the rake of the largest possible pot
    return multiplier, 100 * divisor, cap


def _chips(what: str, amount: int) -> int:
    return whole(f"in a batch, {what}", amount, 1, MOST_CHIPS)
