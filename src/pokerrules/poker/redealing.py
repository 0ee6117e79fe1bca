"""Sampling a hand that has a :class:`Dealer`, in which a card may be dealt more than once.

The hand is first played again with the unseen cards unknown. That shows which of them were out of
the deck together, and so must differ. They are then made up, and it is played once more.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import TypeAlias

from pokerrules.core.actions import Discard
from pokerrules.core.cards import Card
from pokerrules.core.engine import Known, events_with
from pokerrules.core.errors import LimitError
from pokerrules.core.events import Acted, BoardDealt, Discarded, Event, HoleDealt, Shown
from pokerrules.core.shuffle import Stream
from pokerrules.core.source import BOARD, known_cards, padded
from pokerrules.poker.dealer import Dealer, Slot
from pokerrules.poker.engine import HandEngine
from pokerrules.poker.events import StreetStarted, TurnedUp, UpDealt
from pokerrules.poker.mucks import TRIES, beaten_cards, mucked_seats
from pokerrules.poker.public import PublicHand

Piles: TypeAlias = list[list[Card | None]]


def redeal(public: PublicHand, known: Known, stream: Stream) -> HandEngine:
    events = events_with(public.log, [known])
    piles = _piles_seen(public, events)
    blind = _play_blind(public, events, piles, stream)
    dealer = blind.dealer()
    shown = [event for event in events if isinstance(event, Shown | TurnedUp)]
    for _ in range(TRIES):
        filling = _Filling(dealer, piles, stream)
        if not all(map(filling.fill_shown, shown)):
            continue
        if (public.is_history or filling.fill_mucked(public)) and filling.fill_the_rest():
            recorded = blind.secrets.recorded if public.is_history else None
            full = list(map(tuple, filling.piles))
            engine = HandEngine.begin(public.game, public.lineup, full, recorded)
            engine.replay(blind.secrets.moves)
            engine.dealer().restock(full, stream)
            if engine.public.waiting_for is not None:
                engine.advance()
            return engine
    raise LimitError(f"no deal that fits the cards seen came up in {TRIES} tries")


def _piles_seen(public: PublicHand, events: Sequence[Event]) -> Piles:
    """The cards dealt so far, with None for each one that was not seen as it came."""
    piles: Piles = [[] for _ in range(public.table_size() + 1)]
    streets = {street.name: street for street in public.game.streets}
    street = public.game.streets[0]
    drawing: dict[int, int] = {}
    for event in events:
        match event:
            case StreetStarted():
                street = streets[event.street]
            case Discarded() if street.draw:
                drawing[event.seat] = event.count
            case HoleDealt():
                piles[event.seat] += padded(event.cards, drawing.pop(event.seat, 0) or street.down)
            case UpDealt():
                piles[event.seat] += padded(event.cards, street.up)
            case BoardDealt():  # a street with no board cards has dealt stud's common card
                piles[BOARD] += padded(event.cards, streets[event.street].board or 1)
    return piles


def _play_blind(
    public: PublicHand, events: Sequence[Event], piles: Piles, stream: Stream
) -> HandEngine:
    """Plays the events again. An unseen discard takes any of the seat's unseen down cards."""
    recorded = public.showdown_so_far()
    shown = {event.seat for event in events if isinstance(event, Shown | TurnedUp)}
    engine = HandEngine.begin(public.game, public.lineup, list(map(tuple, piles)), recorded)
    for event in events:
        if type(event) is Acted:
            engine.name_opener(event.seat)
            engine.play(event.seat, event.action)
        elif type(event) is Discarded:
            hole = engine.dealer().hole(engine.secrets.source, event.seat)
            first_down = public.layout.face_up[engine.public.betting.street - 1]
            unseen = [place for place in range(first_down, len(hole)) if hole[place] is None]
            count = event.count - len(event.cards)
            # A card that was shown may have come only after a shuffle, so the oldest cards go.
            chosen = unseen[:count] if event.seat in shown else stream.pick(unseen, count)
            engine.play(event.seat, Discard(*map(hole.index, event.cards), *chosen))
    if public.to_act is not None:
        engine.name_opener(public.to_act)
    return engine


class _Filling:
    """One try at making up the unknown cards of some piles."""

    def __init__(self, dealer: Dealer, piles: Piles, stream: Stream) -> None:
        self.dealer = dealer
        self.stream = stream
        self.piles = [pile.copy() for pile in piles]
        # For each slot, the cards that were out with it: one set for each shuffle that it spans.
        self.beside: dict[Slot, list[set[Card | None]]] = defaultdict(list)
        for slots in dealer.slots_by_shuffle():
            out = {piles[owner][place] for owner, place in slots}
            for slot in slots:
                self.beside[slot].append(out)

    def fill_shown(self, event: Shown | TurnedUp) -> bool:
        """Shown cards are sorted, so this makes up when each of the unseen ones came."""
        seat, pile = event.seat, self.piles[event.seat]
        held = self.dealer.held(seat)[: len(event.cards)]
        seen = {pile[place] for place in held}
        cards = [card for card in event.cards if card not in seen]
        # The oldest places go first. They were out through the most shuffles, so fewer cards fit.
        for slot in [(seat, place) for place in sorted(held) if pile[place] is None]:
            taken = self._taken(slot)
            if not (fits := [card for card in cards if card not in taken]):
                return False
            card = fits[self.stream.below(len(fits))]
            cards.remove(card)
            self._put(slot, card)
        return True

    def fill_mucked(self, public: PublicHand) -> bool:
        for seat, shown in mucked_seats(public).items():
            pile, held = self.piles[seat], self.dealer.held(seat)
            slots = [(seat, place) for place in held if pile[place] is None]
            seen = known_cards(pile[place] for place in held)
            cards = beaten_cards(public, seen, list(map(self._pool, slots)), shown, self.stream)
            if cards is None:
                return False
            for slot, card in zip(slots, cards, strict=True):
                self._put(slot, card)
        return True

    def fill_the_rest(self) -> bool:
        # The cards with the fewest choices go first: those that stayed out through many shuffles,
        # and among them, those that were out with the most cards that are already settled.
        def constraints(slot: Slot) -> tuple[int, int]:
            return len(self.beside[slot]), len(self._taken(slot))

        for slot in sorted(self.beside, key=constraints, reverse=True):
            pile = self.piles[slot[0]]
            if pile[slot[1]] is None:
                if not (pool := self._pool(slot)):
                    return False
                # A player does not get back their own discard while another card could come.
                pool = [card for card in pool if card not in pile] or pool
                self._put(slot, pool[self.stream.below(len(pool))])
        return True

    def _taken(self, slot: Slot) -> set[Card | None]:
        return set().union(*self.beside[slot])

    def _pool(self, slot: Slot) -> list[Card]:
        taken = self._taken(slot)
        return [card for card in self.dealer.deck.cards if card not in taken]

    def _put(self, slot: Slot, card: Card) -> None:
        self.piles[slot[0]][slot[1]] = card
        for out in self.beside[slot]:
            out.add(card)
