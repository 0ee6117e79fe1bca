"""Making up the secrets of a poker hand, so that they fit what one seat has seen."""

from __future__ import annotations

from pokerrules.core.engine import Known
from pokerrules.core.errors import LimitError
from pokerrules.core.events import BoardDealt
from pokerrules.core.shuffle import Cards, Stream
from pokerrules.poker.dealing import shuffle
from pokerrules.poker.engine import HandEngine, HandSecrets
from pokerrules.poker.mucks import TRIES, beaten_cards, mucked_seats
from pokerrules.poker.public import PublicHand
from pokerrules.poker.redealing import redeal


def sample_hand(public: PublicHand, seat: int | None, known: Known, stream: Stream) -> HandEngine:
    """A hand that has come to this point, with fresh cards for those that the seat has not seen."""
    game, layout, lineup = public.game, public.layout, public.lineup
    if not layout.is_plain:
        return redeal(public, known, stream)
    holes = public.holes_seen(seat, known.hole)
    if public.tabled and not public.is_history:
        holes = _with_mucked_holes(public, holes, stream)
    dealt = [event for event in public.log if type(event) is BoardDealt]
    board = [event.cards for event in dealt]
    if not public.is_history:
        piles = shuffle(game.deck, layout, lineup, stream, holes, board, list(map(len, board)))
        twin = public.copy()
        twin.withdrawn = ()
        engine = HandEngine(twin, HandSecrets.behind(public, piles))
        if twin.wants is not None:
            engine.advance()
        return engine
    # A history may have passed an unknown card or stopped at one, so it is played again.
    sizes = {street.name: street.board for street in game.streets}
    board_sizes = [sizes[event.street] for event in dealt]
    piles = shuffle(game.deck, layout, lineup, stream, holes, board, board_sizes)
    engine = HandEngine.begin(game, lineup, piles, public.showdown_so_far())
    engine.replay(public.moves())
    return engine


def _with_mucked_holes(public: PublicHand, holes: list[Cards], stream: Stream) -> list[Cards]:
    """Gives each seat that mucked unseen a hole that loses to the hands shown before it."""
    unseen = set(public.game.deck).difference(*public.boards(), *holes)
    for _ in range(TRIES):
        filled, left = holes.copy(), set(unseen)
        for seat, shown in mucked_seats(public).items():
            if not holes[seat]:
                pools = [sorted(left)] * public.layout.dealt
                if (cards := beaten_cards(public, (), pools, shown, stream)) is None:
                    break
                filled[seat] = cards
                left.difference_update(cards)
        else:
            return filled
    raise LimitError(f"no deal that fits the mucked hands came up in {TRIES} tries")
