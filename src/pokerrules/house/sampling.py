"""Dealing afresh the cards that a view has not seen, so that they fit all that it has seen."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from pokerrules.cards.shuffle import Cards, Stream
from pokerrules.errors import LimitError
from pokerrules.house.dealing import holes_held, shuffle
from pokerrules.house.engine import RoundEngine
from pokerrules.house.events import DrawsShown
from pokerrules.house.flow import after, needs_at, opening
from pokerrules.house.layout import board_at, rank_hand
from pokerrules.house.public import PublicRound
from pokerrules.play.actions import Action, Discard
from pokerrules.play.engine import Known
from pokerrules.play.events import Acted, Discarded, Shown

MAX_TRIES = 200_000


def sample(public: PublicRound, viewer: int | None, known: Known, stream: Stream) -> RoundEngine:
    """A round that has come to this point, played again from the start with other hidden cards."""
    shown = {event.seat: event.cards for event in public.log if type(event) is Shown}
    seen = {e.seat: [*e.holes, shown[e.seat]] for e in public.log if type(e) is DrawsShown}
    if viewer is not None:
        seen[viewer] = holes_held(known.events)
    piles = shown | {seat: _pile(holes) for seat, holes in seen.items()}
    for seat in public.seats:
        if seat not in seen:
            piles[seat] = _invent_pile(public, seat, piles, stream)
    cards = shuffle(public, stream, piles, public.dealer, public.board, public.extra)
    engine = RoundEngine.begin(public.before_the_deal(), cards)
    engine.replay(_moves(public, seen))
    return engine


def _pile(holes: list[Cards]) -> Cards:
    return tuple(dict.fromkeys(card for hole in holes for card in hole))


def _moves(public: PublicRound, seen: dict[int, list[Cards]]) -> Iterator[Action]:
    """A seat whose discards are not known is taken to throw its first cards."""
    draws = {seat: pairwise(holes) for seat, holes in seen.items()}
    for event in public.log:
        if type(event) is Acted:
            yield event.action
        elif type(event) is Discarded and event.seat in draws:
            before, kept = next(draws[event.seat])
            yield Discard(*(place for place, card in enumerate(before) if card not in kept))
        elif type(event) is Discarded:
            yield Discard(*range(event.count))


def _invent_pile(public: PublicRound, seat: int, piles: dict[int, Cards], stream: Stream) -> Cards:
    """Invents as many of a seat's cards as its play restricts.

    They end in any hand that the seat showed, and give it each hand that its choices needed.
    """
    game, shown, needs = public.game, piles.get(seat, ()), list(_needs_met(public, seat))
    unknown = game.hole_cards + public.drawn[seat] - len(shown)
    if not unknown or not (shown or needs):
        return shown
    taken = {*public.dealer, *public.board, *public.extra}.union(*piles.values())
    pool = [card for card in game.deck.cards if card not in taken]
    for _ in range(MAX_TRIES):
        # Shown cards are sorted, so any of them may be the ones that were drawn.
        pile = (*stream.pick(pool, unknown), *stream.pick(shown, len(shown)))
        if all(
            rank_hand(game.hand, pile[drawn : drawn + game.hole_cards], board) >= lowest
            for drawn, board, lowest in needs
        ):
            return pile
    raise LimitError(f"seat {seat}'s bet needs a hand that {MAX_TRIES:,} deals did not give it")


def _needs_met(public: PublicRound, seat: int) -> Iterator[tuple[int, Cards, int]]:
    """For each choice that needed a hand: the cards drawn by then, the board, and the rank."""
    game = public.game
    position, drawn = opening(game), 0
    for event in public.log:
        if type(event) is Discarded and event.seat == seat:
            position, drawn = after(game, position, Discard()), drawn + event.count
        elif type(event) is Acted and event.seat == seat:
            if lowest := needs_at(game, position.street).get(event.action):
                size = board_at(game, game.streets[position.street].name)
                yield drawn, public.board[:size], lowest
            position = after(game, position, event.action)
