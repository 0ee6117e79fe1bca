"""Making up the secrets of a poker hand, so that they fit what one seat has seen."""

from __future__ import annotations

from itertools import combinations

from pokerrules.core.errors import LimitError
from pokerrules.core.evaluation import evaluate
from pokerrules.core.events import BoardDealt
from pokerrules.core.shuffle import Cards, Stream
from pokerrules.poker.dealing import HOLE_CARDS, shuffle
from pokerrules.poker.engine import HandEngine, HandSecrets
from pokerrules.poker.public import PublicHand
from pokerrules.poker.showdown import RecordedShowdown

_MUCK_TRIES = 1000


def sample_hand(public: PublicHand, holes: list[Cards], stream: Stream) -> HandEngine:
    """A hand that has come to this point with these holes, and with fresh cards for the rest."""
    game, lineup, tabled = public.game, public.lineup, public.tabled or {}
    if tabled and not public.is_history:
        holes = _with_mucked_holes(public, holes, stream)
    streets = [event.cards for event in public.log if type(event) is BoardDealt]
    piles = shuffle(game.deck, lineup, stream, holes, streets)
    if not public.is_history:
        twin = public.copy()
        twin.withdrawn = ()
        return HandEngine(twin, HandSecrets.behind(public, piles))
    # A history may have passed an unknown card or stopped at one, so it is played again.
    mucked = tuple(seat for seat, rank in tabled.items() if rank is None)
    engine = HandEngine.begin(game, lineup, piles, RecordedShowdown(tuple(tabled), mucked))
    engine.replay(public.moves())
    return engine


def _with_mucked_holes(public: PublicHand, holes: list[Cards], stream: Stream) -> list[Cards]:
    """Gives each seat that mucked unseen a hole that loses to a hand shown before it."""
    beaten_by: dict[int, int] = {}  # the tightest bound comes first
    best = 0
    for seat, rank in (public.tabled or {}).items():
        if rank is not None:
            best = max(best, rank)
        elif not holes[seat]:
            beaten_by[seat] = best
    if not beaten_by:
        return holes
    unseen = set(public.game.deck).difference(public.board, *holes)
    ranks = {
        pair: evaluate(pair + public.board) for pair in combinations(sorted(unseen), HOLE_CARDS)
    }
    for _ in range(_MUCK_TRIES):
        filled, left = holes.copy(), set(unseen)
        for seat, bound in beaten_by.items():
            fits = [pair for pair in ranks if ranks[pair] < bound and left.issuperset(pair)]
            if not fits:
                break
            filled[seat] = fits[stream.below(len(fits))]
            left.difference_update(filled[seat])
        else:
            return filled
    raise LimitError(f"no deal that fits the mucked hands came up in {_MUCK_TRIES} tries")
