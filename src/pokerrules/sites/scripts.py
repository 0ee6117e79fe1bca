"""One hand of a site's history: playing it, and comparing what the site paid with what we pay."""

from __future__ import annotations

from collections.abc import Iterable
from decimal import Decimal

from msgspec.structs import replace

from pokerrules.core.errors import FormatError, RulesError, quoted
from pokerrules.phh.amounts import from_chips, to_chips, unit_of
from pokerrules.phh.records import Unfinished
from pokerrules.phh.replay import replay
from pokerrules.phh.seating import reseat
from pokerrules.poker.events import Won
from pokerrules.poker.hand import Hand
from pokerrules.poker.lineup import Lineup
from pokerrules.sites.headers import Header
from pokerrules.sites.money import CENT
from pokerrules.sites.openings import read_opening
from pokerrules.sites.rake import rake_by_pot
from pokerrules.sites.steps import Play
from pokerrules.sites.transcripts import Transcript


class SiteScript:
    """Its lists are in the order of the players, and its amounts are chips."""

    def __init__(self, header: Header, text: Transcript, unit: Decimal | None) -> None:
        if text.is_cancelled:
            raise Unfinished("the site cancelled it")
        if not text.is_dealt and text.total is None:
            raise Unfinished("it stops before the cards are dealt")
        if text.has_house_money:
            raise RulesError("a pot that the site adds money to is not supported")
        if not text.button:
            raise FormatError("no line says which seat is the button")
        self.header, self.text = header, text
        self.seats = text.players(header.tournament is not None)
        if len(self.seats) < 2:
            raise FormatError("it lists fewer than two players")
        self.unit = unit or unit_of(
            [*text.amounts(), *header.stakes, *[CENT] * bool(header.currency)]
        )
        try:
            self.game, lineup = read_opening(header, text, self.seats, self.unit)
        except RulesError as error:
            raise FormatError(f"it describes an impossible hand: {error}") from None
        play = Play(text, self.seats, self.game, lineup, self.unit)
        runs = len(play.boards)
        self.lineup = replace(lineup, runs=(runs,) * len(self.seats)) if runs > 1 else lineup
        self.steps = play.steps
        self.fees = self._chips(text.fees.values())
        # PokerStars keeps the share of a player who cashed out, and names it only in the summary.
        collected, self.cashed_out = text.by_seat("collected"), text.by_seat("cashed out")
        self.won = [
            self._chips((seat in self.cashed_out and text.won(seat)) or collected[seat])
            for seat in self.seats
        ]
        self.finishing = [left + won for left, won in zip(play.left, self.won, strict=True)]

    def _chips(self, amounts: Iterable[Decimal]) -> int:
        return sum([to_chips(amount, self.unit) for amount in amounts])

    def cash_outs(self) -> list[int]:
        """What each player gained or lost by cashing out, on top of any share of the pot."""
        text, chips = self.text, self._chips
        received, paid, collected = map(text.by_seat, ("Receives", "Pays", "collected"))
        return [
            chips(received[seat] + collected[seat] + self.cashed_out.get(seat, []))
            - chips(paid[seat])
            - won
            for seat, won in zip(self.seats, self.won, strict=True)
        ]

    def play(self, original_seats: bool) -> Hand:
        rake = [self.fees] if self.fees else []
        hand = self._replay(self.lineup, rake)
        if self.fees and hand.is_over and len(hand.pots) > 1:
            listed = [to_chips(pot, self.unit) for pot in self.text.pots]
            rake = rake_by_pot(hand, self.fees, listed, self.won)
        elif not original_seats:
            return hand
        return self._replay(self._at_the_table() if original_seats else self.lineup, rake)

    def _replay(self, lineup: Lineup, rake: list[int]) -> Hand:
        return replay(self.game, lineup, self.steps, self.unit, rake)

    def _at_the_table(self) -> Lineup:
        button = self.text.button or 0
        moves = {player: seat - 1 for player, seat in enumerate(self.seats)}
        size = max(self.text.seat_count, button, *self.seats)
        return reseat(self.lineup, moves, size, button - 1)

    def faults(self, hand: Hand) -> list[str]:
        text = self.text
        if text.total is None or self._stops_in_the_summary(text.total):
            raise Unfinished("it stops before its result is complete")
        gaps = [
            (ours or 0) - theirs for ours, theirs in zip(hand.stacks, self.finishing, strict=True)
        ]
        faults = [
            f"{quoted(text.seats[seat].name)} ends with {self._money(theirs + gap)}, "
            f"but with {self._money(theirs)} at the site"
            for seat, theirs, gap in zip(self.seats, self.finishing, gaps, strict=True)
            if gap
        ]
        if faults and not sum(gaps):
            shares = sum(type(event) is Won for event in hand.events)
            faults += ["this may be an odd chip"] * (max(gaps) < shares)
        if hand.pot != self._chips([text.total]):
            faults.append(f"the pot is {self._money(hand.pot)}, but {text.total:f} at the site")
        return faults

    def _stops_in_the_summary(self, total: Decimal) -> bool:
        """Whether the result does not add up, and the text was cut where the rest would be."""
        text = self.text
        may_be_cut = text.stops_at_total or any(not text.outcomes.get(s) for s in self.cashed_out)
        return may_be_cut and sum(self.won) + self.fees != self._chips([total])

    def _money(self, chips: int) -> str:
        return f"{from_chips(chips, self.unit):f}"
