"""A hand's events, written as the ``actions`` of a history."""

from __future__ import annotations

from collections import Counter
from decimal import Decimal

from pokerrules.cards.shuffle import Cards
from pokerrules.phh.amounts import from_chips, written
from pokerrules.phh.steps import UNKNOWN_CARD
from pokerrules.play.actions import Call, Fold, RaiseTo
from pokerrules.play.engine import Known, events_with
from pokerrules.play.events import Acted, BoardDealt, Discarded, Event, HoleDealt, Shown
from pokerrules.play.state import engine_of, own_events_of, public_of
from pokerrules.poker.engine import PublicHand
from pokerrules.poker.events import Mucked, StreetStarted, TurnedUp, UpDealt
from pokerrules.poker.hand import Hand, HandView


def write_actions(hand: Hand | HandView, unit: Decimal) -> list[str]:
    """A view's actions are made from the public log and its own seat's knowledge alone."""
    public: PublicHand = public_of(hand)
    if isinstance(hand, HandView):
        known = [Known(hand.hole, own_events_of(hand))]
        holes = public.holes_seen(hand.seat, hand.hole)
    else:
        known = list(engine_of(hand).secrets.known)
        holes = [each.hole for each in known]
    transcript = _Transcript(public, holes, unit)
    for event in events_with(public.log, known):
        transcript.note(event)
    return transcript.finish()


class _Transcript:
    def __init__(self, public: PublicHand, holes: list[Cards], unit: Decimal) -> None:
        self.public, self.holes, self.unit = public, holes, unit
        self.names = {seat: f"p{place}" for place, seat in enumerate(public.lineup.players(), 1)}
        self.streets = {street.name: street for street in public.game.streets}
        self.street = public.game.streets[0]
        self.awaits_bring_in = public.game.blinds.bring_in > 0
        self.held: Counter[int] = Counter()  # by seat, with the unknown cards
        self.drawing: dict[int, int] = {}  # how many cards each seat is owed for its discards
        self.down: dict[int, str] = {}  # cards that share a line with the up cards that follow
        self.lines: list[str] = []
        # These are held back, since all-in hands are shown before the rest of the board.
        self.boards: list[str] = []
        self.tabled: dict[int, str] = {}

    def note(self, event: Event) -> None:
        match event:
            case Acted(seat=seat):
                self._add(f"{self.names[seat]} {self._verb(event)}")
                self.awaits_bring_in = False
            case StreetStarted(street=name):
                self.street = self.streets[name]
            case HoleDealt(seat=seat, cards=cards):
                self._deal_down(seat, self.holes[seat] if self.public.layout.is_plain else cards)
            case UpDealt(seat=seat, cards=cards):
                self._deal(seat, self.down.pop(seat, "") + _cards(cards, self.street.up))
            case Discarded(seat=seat, count=count, cards=cards):
                self._add(f"{self.names[seat]} sd {_cards(cards, count)}".rstrip())
                self.held[seat] -= count
                if count and self.street.draw:
                    self.drawing[seat] = count
            case BoardDealt(street=name, cards=cards):
                size = self.streets[name].board or 1  # stud's common card
                self.boards.append(f"d db {_cards(cards, size)}")
            case TurnedUp(seat=seat, cards=cards) if cards and not self.public.layout.is_plain:
                # Showing no cards, as after discarding them all, would read as a muck.
                self._show(seat, cards)
            case Shown(seat=seat, cards=cards):
                self._show(seat, cards)
            case Mucked(seat=seat):
                self.tabled[seat] = f"{self.names[seat]} sm"

    def finish(self) -> list[str]:
        public = self.public
        if public.is_betting_over() and public.payoffs is None:  # it needs an unknown card
            for seat in public.betting.live:
                if seat not in self.tabled and self.held[seat]:
                    self._show(seat, self.holes[seat])
        return [*self.lines, *self.tabled.values(), *self.boards]

    def _add(self, line: str) -> None:
        if self.boards or self.tabled:
            self.lines += [*self.boards, *self.tabled.values()]
            self.boards, self.tabled = [], {}
        self.lines.append(line)

    def _deal_down(self, seat: int, cards: Cards) -> None:
        if seat in self.drawing:
            # The known cards go last, since the deck may have been reshuffled after the first.
            unknown = self.drawing.pop(seat) - len(cards)
            self._deal(seat, UNKNOWN_CARD * unknown + _cards(cards, len(cards)))
        elif self.street.up:
            self.down[seat] = _cards(cards, self.street.down)
        else:
            self._deal(seat, _cards(cards, self.street.down))

    def _deal(self, seat: int, cards: str) -> None:
        self._add(f"d dh {self.names[seat]} {cards}")
        self.held[seat] += len(cards) // len(UNKNOWN_CARD)

    def _show(self, seat: int, cards: Cards) -> None:
        self.tabled.pop(seat, None)  # the showdown's order replaces that of turning up
        self.tabled[seat] = f"{self.names[seat]} sm {_cards(cards, self.held[seat])}"

    def _verb(self, event: Acted) -> str:
        if isinstance(event.action, RaiseTo):
            return f"cbr {written(from_chips(event.action.amount, self.unit))}"
        if self.awaits_bring_in and isinstance(event.action, Call):
            return "pb"
        return "f" if isinstance(event.action, Fold) else "cc"


def _cards(known: Cards, size: int) -> str:
    return "".join(map(str, known)) + UNKNOWN_CARD * (size - len(known))
