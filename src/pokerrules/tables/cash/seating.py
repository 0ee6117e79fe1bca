"""The seats of a cash table: who is dealt in, and who must wait or post for a missed blind."""

from __future__ import annotations

from collections.abc import Mapping

from pokerrules.core.state import public_of
from pokerrules.poker import Blinds
from pokerrules.tables.button import Positions, after, is_between
from pokerrules.tables.events import Status
from pokerrules.tables.poker_seating import PokerSeating
from pokerrules.tables.seating import Occupant


class CashSeating(PokerSeating):
    """Absent players are dealt out here, and owe the blinds that pass them."""

    def willing_players(self) -> dict[int, Occupant]:
        return {
            seat: each
            for seat, each in self.seated()
            if each.chips and not each.sitting_out and each.taken is None
        }

    def status(self, seat: int) -> Status:
        occupant = self.at(seat)
        if occupant.taken is not None:
            return "leaving"
        if occupant.sitting_out or not occupant.chips:
            return "sitting out"
        return "waiting" if self._is_waiting(seat) else "playing"

    def _is_waiting(self, seat: int) -> bool:
        """Whether a seat's player must wait for the big blind, or for the button to pass them."""
        last, hand, blinds = self.positions, self.in_play, self.next_game.blinds
        if last is None or blinds.bring_in or self.is_playing(seat):
            return False
        if _waits_for_big_blind(self.at(seat)):
            return True
        is_moving = hand is not None and hand.big_blind_seat is not None and not blinds.button_blind
        if is_moving and len(last.seats) > 2 and is_between(last.button, seat, last.big):
            return True
        coming = self.forecast()
        return coming is not None and seat not in coming.seats

    def forecast(self) -> Positions | None:
        willing = self.willing_players()
        return self.arrange(willing) if len(willing) > 1 and self.button is not None else None

    def arrange(self, willing: Mapping[int, Occupant]) -> Positions:
        """The next hand's positions, arranged so that nobody is the big blind twice running."""
        ready = [seat for seat, each in willing.items() if not _waits_for_big_blind(each)]
        if len(ready) < 2:  # no big blind would ever come round, so nobody waits for it
            ready = list(willing)
        blinds, last = self.next_game.blinds, self.positions
        if blinds.bring_in or blinds.button_blind:
            return self._coming(willing, ready)
        positions = self._without_dodging(willing, ready)
        if last is None or willing[positions.big].player != self.dealt_in[last.big]:
            return positions
        # The player who just had the big blind has changed seats, and would get it again.
        if len(willing) == 2:
            return Positions(positions.big, positions.big, positions.small, positions.seats)
        return self.arrange({seat: willing[seat] for seat in willing if seat != positions.big})

    def _coming(self, willing: Mapping[int, Occupant], ready: list[int]) -> Positions:
        waiting = [seat for seat in willing if seat not in ready]
        return self.coming_positions(self.next_game.blinds, ready, waiting)

    def _without_dodging(self, willing: Mapping[int, Occupant], ready: list[int]) -> Positions:
        """A player who owes a post cannot return as the small blind, unless the hand needs them."""
        positions = self._coming(willing, ready)
        if len(ready) > 2 and positions.small in ready and willing[positions.small].will_post:
            return self._without_dodging(willing, [s for s in ready if s != positions.small])
        return positions

    def for_bomb_pot(self, coming: Positions) -> Positions:
        """A bomb pot borrows the coming hand's button, which moves on if another follows it."""
        latest = self.latest
        is_repeat = latest is not None and public_of(latest).lineup.bomb_pot
        if latest is None or not is_repeat or self.next_game.blinds.bring_in:
            return coming
        return coming._replace(button=after(coming.seats, latest.button))

    def posts(self, blinds: Blinds, positions: Positions) -> tuple[dict[int, int], dict[int, int]]:
        """The live and the dead posts, by seat, of the players who chose not to wait."""
        in_blinds = positions.blind_seats(blinds)
        posters = [s for s in positions.seats if self.at(s).will_post and s not in in_blinds]
        live = {s: blinds.big for s in posters if self.at(s).owes != "small blind"}
        return live, {s: blinds.small for s in posters if self.at(s).owes != "big blind"}

    def mark_missed(self, blinds: Blinds, last: Positions | None, positions: Positions) -> None:
        for seat, occupant in self.seated():
            if seat in positions.seats:
                occupant.owes, occupant.will_post = "nothing", False
            elif occupant.owes == "big blind":
                continue  # a newcomer has had no hand, and so owes no more for staying out
            elif last is not None and (occupant.sitting_out or not occupant.chips):
                if blinds.button_blind:
                    if is_between(last.button, seat, positions.button):
                        occupant.owes = "both blinds"
                elif is_between(last.big, seat, positions.big):
                    # They miss the small blind too, since nobody may come back in its place.
                    occupant.owes = "both blinds"
                elif seat == last.big and occupant.owes == "nothing":
                    occupant.owes = "small blind"


def _waits_for_big_blind(occupant: Occupant) -> bool:
    return occupant.owes != "nothing" and not occupant.will_post
