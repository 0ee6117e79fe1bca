"""One hand of a site's history: playing it, and comparing what the site paid with what we pay."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from decimal import Decimal
from enum import IntEnum
from itertools import chain, islice
from math import gcd

from msgspec.structs import replace

from pokerrules.errors import FormatError, PokerError, RulesError, quoted
from pokerrules.phh.amounts import CENT, from_chips, to_chips, unit_of
from pokerrules.phh.rake import rake_by_pot
from pokerrules.phh.records import Unfinished
from pokerrules.phh.replay import replay
from pokerrules.phh.seating import reseat
from pokerrules.play.actions import CALL
from pokerrules.play.events import Acted
from pokerrules.poker.events import Won
from pokerrules.poker.game import PokerGame
from pokerrules.poker.hand import Hand
from pokerrules.poker.lineup import Lineup
from pokerrules.sites.headers import Header
from pokerrules.sites.openings import possible_openings
from pokerrules.sites.steps import Play
from pokerrules.sites.transcripts import Transcript


class _Fit(IntEnum):
    """How well a reading of a hand agrees with its text."""

    NONE = 0
    RESULT = 1  # it plays to the end, and pays what the site paid
    EVERY_CALL = 2  # and each call is for the amount that its line gives


def read_script(header: Header, text: Transcript, unit: Decimal | None) -> SiteScript:
    """Where the text can be read in several ways, this is the first of those that fit it best.

    A line that was not understood is blamed, unless the hand pays what the site paid without it.
    """
    if text.is_cancelled:
        raise Unfinished("the site cancelled it")
    if text.has_house_money:
        raise RulesError("a pot that the site adds money to is not supported")
    try:
        readings = _readings(header, text, unit)
        best, *second = islice(readings, 2)
        if not second and not text.unknown:
            return best
        best_fit = _Fit.NONE
        for script in chain([best], second, readings):
            if (fit := script.fit()) > best_fit:
                best, best_fit = script, fit
            if fit is _Fit.EVERY_CALL:
                break
        if best_fit or not text.unknown:
            return best
    except FormatError:
        if not text.unknown:
            raise
    raise FormatError(f"{text.unknown}: this line is not understood")


def _readings(header: Header, text: Transcript, unit: Decimal | None) -> Iterator[SiteScript]:
    if not text.is_dealt and text.total is None:
        raise Unfinished("it stops before the cards are dealt")
    if not text.button:
        raise FormatError("no line says which seat is the button")
    seats = text.players(header.tournament is not None)
    if len(seats) < 2:
        raise FormatError("it lists fewer than two players")
    try:
        for chip in [unit] if unit else _possible_units(header, text):
            for game, lineup in possible_openings(header, text, seats, chip):
                yield SiteScript(text, seats, chip, game, lineup)
    except RulesError as error:
        raise FormatError(f"it describes an impossible hand: {error}") from None


def _possible_units(header: Header, text: Transcript) -> list[Decimal]:
    """A cent or one chip. A split pot may show that the table had only larger chips, such as $5."""
    amounts = [*text.amounts(), *header.stakes, header.cap or Decimal(0)]
    usual = unit_of([*amounts, *[CENT] * bool(header.currency)])
    if sum(entry.verb == "collected" for entry in text.play) < 2:
        return [usual]
    largest = gcd(*(to_chips(amount, usual) for amount in amounts))
    return [usual, from_chips(largest, usual)] if largest > 1 else [usual]


class SiteScript:
    """Its lists are in the order of the players, and its amounts are chips."""

    def __init__(
        self, text: Transcript, seats: list[int], unit: Decimal, game: PokerGame, lineup: Lineup
    ) -> None:
        self.text, self.seats, self.unit, self.game = text, seats, unit, game
        play = Play(text, seats, game, lineup, unit)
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
        self.pot = self._chips([text.total or Decimal(0)])
        if not text.by_seat("returned"):
            self._return_uncalled(
                play.uncalled(), sum(filter(None, lineup.stacks)) - sum(play.left)
            )

    def _return_uncalled(self, uncalled: list[int], staked: int) -> None:
        """PokerStars had no line for an uncalled bet before 2008. Some logs leave it in the pot."""
        for player, chips in enumerate(uncalled):
            if self.pot == staked and self.won[player] >= chips:
                self.won[player] -= chips
                self.pot -= chips
            else:
                self.finishing[player] += chips

    def fit(self) -> _Fit:
        try:
            hand = self.play(original_seats=False)
            if not hand.is_over or self.faults(hand):
                return _Fit.NONE
        except PokerError:
            return _Fit.NONE
        ours = [each.amount for each in hand.events if type(each) is Acted and each.action == CALL]
        theirs = [self._chips([each.amount]) for each in self.text.play if each.verb == "calls"]
        return _Fit.EVERY_CALL if ours == theirs else _Fit.RESULT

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
        if text.total is None or self._stops_in_the_summary():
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
        if hand.pot != self.pot:
            faults.append(f"the pot is {self._money(hand.pot)}, but {text.total:f} at the site")
        return faults

    def _stops_in_the_summary(self) -> bool:
        """Whether the result does not add up, and the text was cut where the rest would be."""
        text = self.text
        may_be_cut = text.stops_at_total or any(not text.outcomes.get(s) for s in self.cashed_out)
        return may_be_cut and sum(self.won) + self.fees != self.pot

    def _money(self, chips: int) -> str:
        return f"{from_chips(chips, self.unit):f}"
