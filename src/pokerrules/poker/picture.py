"""What a notebook shows of a poker hand."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from typing import TYPE_CHECKING

from pokerrules.core.deal_picture import Cell, Holding, draw_deal, signed, title_of
from pokerrules.core.events import Discarded, HoleDealt, Shown
from pokerrules.core.shuffle import Cards
from pokerrules.core.state import public_of
from pokerrules.poker.events import Mucked, StreetStarted, TurnedUp
from pokerrules.poker.public import PublicHand

if TYPE_CHECKING:
    from pokerrules.poker.hand import _SeenHand


def draw_hand(hand: _SeenHand, holes: Mapping[int, Cards], viewer: str | None) -> str:
    """The public cards are drawn, and of the others only ``holes``."""
    public: PublicHand = public_of(hand)
    shared: dict[str, Cell] = {
        f"Board {place + 1}" if public.other_boards else "Board": Holding(board)
        for place, board in enumerate(hand.boards)
    }
    shared["Pot"] = f"{hand.pot:,}"
    if to_call := public.legal_actions(hand.to_act).to_call:
        shared["To call"] = f"{to_call:,} (pot odds {hand.pot_odds:.0%})"
    shown = {event.seat: event.cards for event in public.log if isinstance(event, Shown | TurnedUp)}
    down_counts = _count_down_cards(public)
    seats: dict[int, dict[str, Cell]] = {}
    for seat in hand.seats:
        up, stack = hand.up_cards[seat], hand.stacks[seat]
        down = [card for card in holes.get(seat) or shown.get(seat, ()) if card not in up]
        seats[seat] = {
            "Cards": Holding(down, 0 if seat in hand.folded else down_counts[seat] - len(down), up),
            "Stack": "unknown" if stack is None else f"{stack:,}",
            "Bet": f"{hand.bets[seat]:,}" if hand.bets[seat] else "",
            "Net": signed(hand.payoffs[seat]) if hand.is_over else "",
            "": _remarks(hand, seat),
        }
    title = title_of(hand.game.name, "over" if hand.is_over else hand.street, viewer)
    return draw_deal(title, shared, seats, hand.to_act)


def _count_down_cards(public: PublicHand) -> Counter[int]:
    """How many cards each seat holds face down. The log does not say how many were dealt."""
    streets = {street.name: street for street in public.game.streets}
    street = public.game.streets[0]
    counts: Counter[int] = Counter()
    to_draw: dict[int, int] = {}
    for event in public.log:
        if type(event) is StreetStarted:
            street = streets[event.street]
        elif type(event) is Discarded:
            counts[event.seat] -= event.count
            to_draw[event.seat] = event.count if street.draw else 0
        elif type(event) is HoleDealt:
            counts[event.seat] += to_draw.pop(event.seat, 0) or street.down
    return counts


def _remarks(hand: _SeenHand, seat: int) -> str:
    remarks = {
        "button": seat == hand.button and not hand.game.blinds.bring_in,
        "folded": seat in hand.folded,
        "all in": hand.stacks[seat] == 0 and not hand.is_over,
        "to act": seat == hand.to_act,
    }
    for event in public_of(hand).log:
        if type(event) is Mucked and event.seat == seat:
            remarks["mucked"] = True
        elif type(event) is Shown and event.seat == seat:
            ranks = filter(None, event.ranks or [event.rank])
            remarks["; ".join(rank.describe() for rank in ranks)] = True
    return ", ".join(remark for remark, applies in remarks.items() if applies)
