"""The cards of a house round: shuffling them, where each goes, and a hole through its draws."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from pokerrules.cards.cards import CardsLike
from pokerrules.cards.shuffle import Cards, HolesLike, Stream, deal_piles, pin, pin_holes
from pokerrules.house.layout import board_size, dealer_size, draw_size, extra_size
from pokerrules.house.public import PublicRound
from pokerrules.play.card_sources import BOARD, DEALER, EXTRA, Pile, Wanted
from pokerrules.play.events import Discarded, Event, HoleDealt


def shuffle(
    public: PublicRound,
    stream: Stream,
    hole: HolesLike | None,
    dealer: CardsLike | None,
    board: CardsLike | None,
    extra: CardsLike | None = None,
) -> list[Cards]:
    """The piles of each seat, the extra cards, the dealer and the board, around the pinned cards.

    A seat's pile holds its hole, and then every card that it might draw.
    """
    game = public.game
    sizes = [game.hole_cards + draw_size(game) if staked else 0 for staked in public.stakes]
    pinned = pin_holes(hole, sizes)
    pinned += (
        pinned_extra := pin("extra", extra, extra_size(game)),
        pin("the dealer", dealer, dealer_size(game)),
        pin("the board", board, board_size(game)),
    )
    last = dealer_size(game), board_size(game)
    piles = deal_piles(game.deck, stream, pinned, [*sizes, len(pinned_extra), *last])
    if len(pinned_extra) == extra_size(game):
        return piles
    # The extra cards take their own random draw, so a new side bet changes no other card.
    return deal_piles(game.deck, stream, piles, [*sizes, extra_size(game), *last])


def next_hole(public: PublicRound, piles: Sequence[Pile]) -> int:
    """Who gets the next hole card. They go round the seats one at a time, with the dealer last."""
    game = public.game
    sizes = dict.fromkeys(public.seats, game.hole_cards) | {DEALER: dealer_size(game)}
    short = [owner for owner, size in sizes.items() if len(piles[owner]) < size]
    return min(short, key=lambda owner: len(piles[owner]))


def next_card(public: PublicRound, piles: Sequence[Pile], owner: int) -> Wanted:
    """An owner's next card, as a live dealer is told of it. A house game burns no card."""
    if owner == BOARD:
        return Wanted("board", None, 0, True, False, False)
    if owner == EXTRA:
        return Wanted("extra", None, None, True, False, False)
    if owner == DEALER:
        face_up = len(piles[DEALER]) < public.game.dealer_up
        return Wanted("dealer", None, None, face_up, False, False)
    return Wanted("seat", owner, None, False, False, False)


def holes_held(own_events: Iterable[Event]) -> list[Cards]:
    """A seat's hole as it was dealt, and after each of its draws."""
    holes: list[Cards] = [()]
    for event in own_events:
        if type(event) is HoleDealt:
            holes[-1] += event.cards
        elif type(event) is Discarded:
            holes.append(tuple(card for card in holes[-1] if card not in event.cards))
    return holes
