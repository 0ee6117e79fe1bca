"""A person with a deck, who deals as ``wants`` asks and reshuffles as the manual says."""

from hashlib import shake_256

import pokerrules as pr
from pokerrules.cards.shuffle import Stream


def shuffled(game, rng):
    return rng.sample(game.deck.cards, len(game.deck))


class Croupier:
    def __init__(self, order):
        self.deck = list(order)
        text = "pokerrules/reshuffle/" + " ".join(map(str, order))
        self.seed = int.from_bytes(shake_256(text.encode()).digest(32), "big")
        self.dealt = []  # each card, with where it went
        self.reshuffles = 0
        self._group, self._events = [], 0

    def next_card(self, state):
        wants, events = state.wants, state.secret_events
        if len(events) > self._events:
            self._group, self._events = [], len(events)
        if wants.burn:
            del self.deck[:1]
        if wants.reshuffle:
            self._reshuffle(state)
        discards = [e for e in events if isinstance(e, pr.Discarded) and e.seat == wants.seat]
        own = {card for event in discards for card in event.cards}
        card = next((card for card in self.deck if card not in own), self.deck[0])
        self.deck.remove(card)
        self.dealt.append((card, wants))
        self._group.append(card)
        return card

    def pile(self, to, seat=None):
        return [card for card, wants in self.dealt if (wants.to, wants.seat) == (to, seat)]

    def _reshuffle(self, hand):
        out = {card for card, _ in self.dealt}
        if any(street.draw for street in hand.game.streets):
            holes = [hand.view(seat).hole for seat in hand.seats if seat not in hand.folded]
            out = set(self._group).union(*holes, *hand.boards)
        stream, pool = Stream(self.seed), sorted(set(hand.game.deck) - out)
        self.deck, self.seed = stream.pick(pool, len(pool)), stream.below(2**256)
        self.reshuffles += 1
