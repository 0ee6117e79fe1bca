"""The simple players that ``simulate`` and ``play`` seat. Each is ``policy(view, rng)``."""

from __future__ import annotations

from itertools import takewhile
from random import Random

from pokerrules.cli.chances import choose_discard, showdown_share
from pokerrules.house.streets import bet_size
from pokerrules.play.actions import CALL, CHECK, FOLD, Action, RaiseTo
from pokerrules.play.events import Acted, BoardDealt
from pokerrules.play.state import View
from pokerrules.poker import HandView, StreetStarted

_TRIALS = 200
_BLUFFS = 0.06  # how often it bets a poor hand that it could check
_STRONG = 0.56  # it bets or raises with a chance above this
_LOOSENESS = 0.75  # it calls if its chance is at least this share of what the pot odds require


def at_random(view: View, rng: Random) -> Action:
    """Any choice on the menu."""
    return rng.choice(view.legal_actions())


def always_call(view: View, rng: Random) -> Action:
    """The cheapest way to stay in."""
    staying = [choice for choice in view.legal_actions() if choice != FOLD]
    return min(staying, key=bet_size)


def simple(view: HandView, rng: Random) -> Action:
    """Bets a strong hand, calls when the pot's odds allow, and now and then bluffs."""
    legal = view.legal_actions()
    if legal.discards:
        return choose_discard(view, rng.getrandbits(64))
    pot = view.pot + legal.to_call
    # A rough chance to win: it falls with a crowd, and with each bet made on this street.
    doubts = min(opponents(view), 4) ** 0.5 + 0.7 * _bets_made(view)
    chance = showdown_share(view, 1, _TRIALS, rng.getrandbits(64)) ** doubts
    least, most = legal.min_raise_to, legal.max_raise_to
    if least and most and (chance > _STRONG or (not legal.to_call and rng.random() < _BLUFFS)):
        wanted = max(view.bets) + pot * rng.choice((2, 3, 4)) // 4
        return RaiseTo(min(max(wanted, least), most))
    if not legal.to_call:
        return CHECK
    if FOLD not in legal:  # the bring-in
        return CALL
    return CALL if chance >= _LOOSENESS * legal.to_call / pot else FOLD


def opponents(view: HandView) -> int:
    return len(view.seats) - len(view.folded) - 1


def _bets_made(view: HandView) -> int:
    starts = BoardDealt, StreetStarted
    street = takewhile(lambda event: not isinstance(event, starts), reversed(view.events))
    return sum(isinstance(event, Acted) and isinstance(event.action, RaiseTo) for event in street)
