"""What a notebook shows of a house round."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from pokerrules.core.deal_picture import Cell, Holding, draw_deal, signed, title_of
from pokerrules.core.events import Shown
from pokerrules.core.shuffle import Cards
from pokerrules.core.state import public_of
from pokerrules.house.felt import dealer_size
from pokerrules.house.public import PublicRound

if TYPE_CHECKING:
    from pokerrules.house.round import _SeenRound


def draw_round(round_: _SeenRound, holes: Mapping[int, Cards], viewer: str | None) -> str:
    """Shows the public cards, and the hidden ones in ``holes``."""
    public: PublicRound = public_of(round_)
    game, dealer = round_.game, public.dealer
    shared: dict[str, Cell] = {
        "Dealer": Holding(dealer, dealer_size(game) * public.is_dealt - len(dealer)),
        "Board": Holding(round_.board),
        "Extra": Holding(round_.extra),
        "Meters": ", ".join(f"{name} {meter:,f}" for name, meter in round_.meters.items()),
    }
    shown = {event.seat: event for event in public.log if type(event) is Shown}
    seats: dict[int, dict[str, Cell]] = {}
    for seat in round_.seats:
        hole = shown[seat].cards if seat in shown else holes.get(seat, ())
        folded, left = public.positions[seat].folded, public.left(seat)
        held = game.hole_cards if public.is_dealt and not folded else len(hole)
        remark = "folded" if folded else shown[seat].rank.describe() if seat in shown else ""
        seats[seat] = {
            "Cards": Holding(hole, held - len(hole)),
            "Stakes": ", ".join(f"{name} {each:,f}" for name, each in round_.stakes[seat].items()),
            "Bankroll": "" if left is None or round_.is_over else f"{public.money(left):,f}",
            "Net": signed(round_.payoffs[seat]) if round_.is_over else "",
            "": "to act" if seat == round_.to_act else remark,
        }
    title = title_of(game.name, "over" if round_.is_over else round_.street, viewer)
    return draw_deal(title, shared, seats, round_.to_act)
