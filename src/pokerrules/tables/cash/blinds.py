"""Who is dealt in at a cash table, and who must first wait or post for a missed blind."""

from __future__ import annotations

from collections.abc import Mapping

from pokerrules.tables.button import Positions, is_between
from pokerrules.tables.events import Status
from pokerrules.tables.poker_seating import PokerSeating
from pokerrules.tables.seating import Occupant


def willing_players(seating: PokerSeating) -> dict[int, Occupant]:
    return {
        seat: each
        for seat, each in seating.seated()
        if each.chips and not each.sitting_out and each.taken is None
    }


def status(seating: PokerSeating, seat: int) -> Status:
    occupant = seating.at(seat)
    if occupant.taken is not None:
        return "leaving"
    if occupant.sitting_out or not occupant.chips:
        return "sitting out"
    return "waiting" if _is_waiting(seating, seat) else "playing"


def _is_waiting(seating: PokerSeating, seat: int) -> bool:
    """Whether a seat's player must wait for the big blind, or for the button to pass them."""
    if _waits_for_big_blind(seating.at(seat)):
        return True
    last = seating.positions
    if last is None or seating.is_playing(seat):
        return False
    if seating.in_play and len(last.seats) > 2 and is_between(last.button, seat, last.big):
        return True
    willing = willing_players(seating)
    return len(willing) > 1 and seat not in arrange(seating, willing).seats


def arrange(seating: PokerSeating, willing: Mapping[int, Occupant]) -> Positions:
    """The next hand's positions, arranged so that nobody is the big blind twice running."""
    ready = [seat for seat, each in willing.items() if not _waits_for_big_blind(each)]
    if len(ready) < 2:  # no big blind would ever come round, so nobody waits for it
        ready = list(willing)
    positions = _without_dodging(seating, willing, ready)
    if (
        seating.positions is None
        or willing[positions.big].player != seating.dealt_in[seating.positions.big]
    ):
        return positions
    # The player who just had the big blind has changed seats, and would get it again.
    if len(willing) == 2:
        return Positions(positions.big, positions.big, positions.small, positions.seats)
    return arrange(seating, {seat: willing[seat] for seat in willing if seat != positions.big})


def _without_dodging(
    seating: PokerSeating, willing: Mapping[int, Occupant], ready: list[int]
) -> Positions:
    """A player who owes a post cannot return as the small blind, unless the hand needs them."""
    positions = seating.coming_positions(ready, [seat for seat in willing if seat not in ready])
    if len(ready) > 2 and positions.small in ready and willing[positions.small].will_post:
        return _without_dodging(seating, willing, [s for s in ready if s != positions.small])
    return positions


def mark_missed(seating: PokerSeating, last: Positions | None, positions: Positions) -> None:
    for seat, occupant in seating.seated():
        if seat in positions.seats:
            occupant.missed_blinds = occupant.missed_small_only = occupant.will_post = False
            occupant.is_new = False
        elif last is not None and (occupant.sitting_out or not occupant.chips):
            if is_between(last.big, seat, positions.big):
                # They miss the small blind too, since nobody may come back in its place.
                occupant.missed_blinds, occupant.missed_small_only = True, False
            elif seat == last.big and not occupant.missed_blinds:
                occupant.missed_blinds = occupant.missed_small_only = True


def _waits_for_big_blind(occupant: Occupant) -> bool:
    return occupant.missed_blinds and not occupant.will_post
