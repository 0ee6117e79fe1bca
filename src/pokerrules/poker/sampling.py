"""Making up the secrets of a poker hand, so that they fit what one seat has seen.

A game such as hold'em only needs a shuffle around the known cards. Stud and draw games are played
again from their events. In both, a seat that mucked unseen must be given cards that lose.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from math import prod
from typing import TypeAlias

from pokerrules.cards.cards import Card
from pokerrules.cards.shuffle import Cards, Stream
from pokerrules.errors import LimitError
from pokerrules.play.actions import Discard
from pokerrules.play.card_sources import BOARD, known_cards, padded
from pokerrules.play.engine import Known, events_with
from pokerrules.play.events import Acted, BoardDealt, Discarded, Event, HoleDealt, Shown
from pokerrules.poker.dealer import Dealer, Slot
from pokerrules.poker.engine import HandEngine, HandSecrets, PublicHand
from pokerrules.poker.events import StreetStarted, TurnedUp, UpDealt
from pokerrules.poker.lineup import shuffle
from pokerrules.poker.pots import Ranks, is_beaten, rank_hands

_Piles: TypeAlias = list[list[Card | None]]

_TRIES = 1000  # at a whole deal
_DRAWS = 500  # at one hand, in each of those tries


def sample_hand(public: PublicHand, seat: int | None, known: Known, stream: Stream) -> HandEngine:
    """A hand that has come to this point, with fresh cards for those that the seat has not seen."""
    game, layout, lineup = public.game, public.layout, public.lineup
    if not layout.is_plain:
        return _redeal(public, known, stream)
    holes = public.holes_seen(seat, known.hole)
    if public.tabled and not public.is_history:
        holes = _with_mucked_holes(public, holes, stream)
    dealt = [event for event in public.log if type(event) is BoardDealt]
    board = [event.cards for event in dealt]
    if not public.is_history:
        piles = shuffle(game.deck, layout, lineup, stream, holes, board, list(map(len, board)))
        twin = public.copy()
        twin.withdrawn = ()
        engine = HandEngine(twin, HandSecrets.behind(public, piles))
        if twin.wants is not None:
            engine.advance()
        return engine
    # A history may have passed an unknown card or stopped at one, so it is played again.
    sizes = {street.name: street.board for street in game.streets}
    board_sizes = [sizes[event.street] for event in dealt]
    piles = shuffle(game.deck, layout, lineup, stream, holes, board, board_sizes)
    engine = HandEngine.begin(game, lineup, piles, public.showdown_so_far())
    engine.replay(public.moves())
    return engine


def _with_mucked_holes(public: PublicHand, holes: list[Cards], stream: Stream) -> list[Cards]:
    """Gives each seat that mucked unseen a hole that loses to the hands shown before it."""
    unseen = set(public.game.deck).difference(*public.boards(), *holes)
    for _ in range(_TRIES):
        filled, left = holes.copy(), set(unseen)
        for seat, shown in _mucked_seats(public).items():
            if not holes[seat]:
                pools = [sorted(left)] * public.layout.dealt
                if (cards := _beaten_cards(public, (), pools, shown, stream)) is None:
                    break
                filled[seat] = cards
                left.difference_update(cards)
        else:
            return filled
    raise LimitError(f"no deal that fits the mucked hands came up in {_TRIES} tries")


def _redeal(public: PublicHand, known: Known, stream: Stream) -> HandEngine:
    """Samples a game such as stud or draw, in which a reshuffle may deal a card more than once.

    The hand is first played again with the unseen cards unknown. That shows which of them were out
    of the deck together, and so must differ. They are then made up, and it is played once more.
    """
    events = events_with(public.log, [known])
    piles = _piles_seen(public, events)
    blind = _play_blind(public, events, piles, stream)
    dealer = blind.dealer()
    shown = [event for event in events if isinstance(event, Shown | TurnedUp)]
    for _ in range(_TRIES):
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
    raise LimitError(f"no deal that fits the cards seen came up in {_TRIES} tries")


def _piles_seen(public: PublicHand, events: Sequence[Event]) -> _Piles:
    """The cards dealt so far, with None for each one that was not seen as it came."""
    piles: _Piles = [[] for _ in range(public.table_size() + 1)]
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
    public: PublicHand, events: Sequence[Event], piles: _Piles, stream: Stream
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

    def __init__(self, dealer: Dealer, piles: _Piles, stream: Stream) -> None:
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
        for seat, shown in _mucked_seats(public).items():
            pile, held = self.piles[seat], self.dealer.held(seat)
            slots = [(seat, place) for place in held if pile[place] is None]
            seen = known_cards(pile[place] for place in held)
            cards = _beaten_cards(public, seen, list(map(self._pool, slots)), shown, self.stream)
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


def _mucked_seats(public: PublicHand) -> dict[int, list[Ranks]]:
    """Each seat that mucked, with the hands shown before it. The hardest to fit comes first."""
    mucked = {}
    shown: list[Ranks] = []
    for seat, ranks in (public.tabled or {}).items():
        if ranks is None:
            mucked[seat] = shown.copy()
        else:
            shown.append(ranks)
    return mucked


def _beaten_cards(
    public: PublicHand,
    seen: Cards,
    pools: Sequence[Sequence[Card]],
    shown: Sequence[Ranks],
    stream: Stream,
) -> Cards | None:
    """A card from each pool to complete a hand that loses to ``shown``; None if none came up."""
    rules, boards = public.game.hands, public.boards()
    if len(pools) == 2 and pools[0] == pools[1]:  # so few holes can all be listed
        pairs = list(combinations(pools[0], 2))
        ranks = rank_hands(
            rules, {number: seen + pair for number, pair in enumerate(pairs)}, boards
        )
        fits = [pair for number, pair in enumerate(pairs) if is_beaten(ranks[number], shown)]
        return fits[stream.below(len(fits))] if fits else None
    for cards in _draws(pools, stream):
        if is_beaten(rank_hands(rules, {0: seen + cards}, boards)[0], shown):
            return cards
    return None


def _draws(pools: Sequence[Sequence[Card]], stream: Stream) -> Iterator[Cards]:
    choices = prod(map(len, pools))
    for _ in range(min(_DRAWS, 4 * choices)):
        number, cards = stream.below(choices), []
        for pool in pools:
            number, place = divmod(number, len(pool))
            cards.append(pool[place])
        if len(set(cards)) == len(cards):
            yield tuple(cards)
