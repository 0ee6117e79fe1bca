"""The deck of a game in which play decides who gets which card, such as stud or a draw game.

Any other game has such a dealer too, when it is dealt live or from a deck in a given order.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from hashlib import shake_256
from itertools import filterfalse
from typing import Any, Self, TypeAlias

import msgspec

from pokerrules._native.dealing import hand_out
from pokerrules.cards.cards import Card
from pokerrules.cards.decks import Deck
from pokerrules.cards.shuffle import Cards, Stream
from pokerrules.errors import CardError
from pokerrules.play.card_sources import BOARD, CardSource, Pile, Waiting, known_cards
from pokerrules.play.engine import Known, Mutable, News, quick_to_change
from pokerrules.play.events import Discarded, HoleDealt
from pokerrules.poker.events import UpDealt

BURN = None  # stands for a burnt card among the owners of a round of cards
SEED_BITS = 256

Places: TypeAlias = tuple[int, ...]
Slot: TypeAlias = tuple[int, int]  # one dealt card: its owner, and its place in the owner's pile
Owners: TypeAlias = tuple[int | None, ...]  # of each card in a round of cards
Spans: TypeAlias = tuple[tuple[int, Sequence[int]], ...]  # owners, each with places in its pile


class Shuffle(msgspec.Struct, frozen=True, gc=False):
    """How things stood when the deck was shuffled."""

    dealt: tuple[int, ...]  # by owner, how many cards had been dealt
    discarded: tuple[int, ...]  # and how many discarded
    reserve: int  # the most that one had discarded. With more cards left, nobody reshuffles
    kept_out: Spans  # the cards that were not shuffled in


@quick_to_change
class Dealer(Mutable, kw_only=True):
    """Deals from the piles of a :class:`CardSource`, and refills them from the stock.

    So a pile always lists what its owner was dealt, and then any pinned cards still to come. The
    moment of each shuffle depends on counts alone. A hand can therefore be played again from its
    piles without a stock, even if some of the cards are unknown.

    Lists other than the stock are indexed by owner. A dealt card is known by its place in its pile.
    """

    deck: Deck
    recycles: bool  # whether folded hands and discards are shuffled in with the burnt cards
    left: int  # how many cards were neither dealt nor burnt since the last shuffle
    dealt: list[int]
    kept: list[Places]  # what each held after its last discard, in the order of view.hole
    discarded: list[int]
    shuffles: tuple[Shuffle, ...]
    progress: int = 0  # how far a round of cards had come when the source made it wait
    # That round's owners, and then `left` and `shuffles` as they were before its first card.
    round: tuple[Owners, int, tuple[Shuffle, ...]] = ((), 0, ())
    stock: Cards | None = None  # the top card is first. Without one, the dealer waits
    has_pins: bool = False  # whether the piles held cards for later when the stock was made
    seed: int = 0  # of the next shuffle

    @classmethod
    def of(cls, deck: Deck, owners: int, *, recycles: bool) -> Self:
        nothing = (0,) * owners
        return cls(
            deck=deck,
            recycles=recycles,
            left=len(deck),
            dealt=list(nothing),
            kept=[()] * owners,
            discarded=list(nothing),
            shuffles=(Shuffle(nothing, nothing, 0, ()),),
        )

    def copy(self) -> Self:
        twin = self.__copy__()
        twin.dealt = self.dealt.copy()
        twin.kept = self.kept.copy()
        twin.discarded = self.discarded.copy()
        return twin

    def dealt_anew(self, stream: Stream) -> tuple[Self, CardSource]:
        """A copy of a dealer who has dealt one round, and that round's cards from a new shuffle."""
        twin, cards = self.copy(), self.deck.cards
        (stock,) = stream.draw(cards, (len(cards),))
        twin.seed = stream.bits(SEED_BITS)
        twin.stock, piles = hand_out(stock, ((),) * len(self.dealt), self.round[0])
        return twin, CardSource(piles)

    def held(self, owner: int) -> Places:
        """The cards that an owner kept, and then those that it has been dealt since."""
        return _held(self.kept[owner], self.discarded[owner], self.dealt[owner])

    def hole(self, source: CardSource, seat: int) -> Pile:
        return tuple(map(source.piles[seat].__getitem__, self.held(seat)))

    def discard(self, seat: int, places: Places) -> tuple[Places, Places]:
        """Take the cards at these places of a seat's hole. Return those kept, and those gone."""
        split = _split(self.kept[seat], self.discarded[seat], self.dealt[seat], places)
        self.kept[seat] = split[0]
        self.discarded[seat] += len(places)
        return split

    def deal(self, source: CardSource, owners: Owners, live: Sequence[int]) -> CardSource:
        """Give one card to each owner in turn, and return the source with those cards in it.

        :raises Waiting: if there is no stock and a pile lacks its card. Call it again later.
        :raises CardError: if there is no stock and a pile's card cannot be in the deck.
        """
        piles = source.piles
        if not self.progress:
            self.round = owners, self.left, self.shuffles
        while rest := owners[self.progress :]:
            sure = self.left - self.shuffles[-1].reserve  # so many can go before any reshuffle
            if self.stock is not None and sure > 0 and not self.has_pins:
                rest = rest[:sure]
                self.stock, piles = hand_out(self.stock, piles, rest)
                self.dealt = [*map(len, piles)]
                self.left -= len(rest)
                self.progress += len(rest)
            else:
                piles = self._deal_one(piles, rest[0], live)
                self.progress += 1
        self.progress = 0
        return CardSource(piles)

    def served(self) -> list[int]:
        """The owner of each card that has been dealt in a round of cards that had to wait."""
        return [owner for owner in self.round[0][: self.progress] if owner is not BURN]

    def restart_round(self) -> None:
        """Go back to the start of a round of cards that had to wait. The piles keep its cards."""
        for owner in self.served():
            self.dealt[owner] -= 1
        _, self.left, self.shuffles = self.round
        self.progress = 0

    def slots_by_shuffle(self) -> list[list[Slot]]:
        """For each shuffle, the cards that were out of the deck together before the next one."""
        ends = [*(shuffle.dealt for shuffle in self.shuffles[1:]), self.dealt]
        return [
            [(owner, place) for owner, span in spans for place in span]
            for spans in map(_out_since, self.shuffles, ends)
        ]

    def cards_out(self, piles: Sequence[Pile]) -> set[Card]:
        """The known cards that cannot come next."""
        spans = _out_since(self.shuffles[-1], self.dealt)
        out: set[Any] = {piles[owner][place] for owner, span in spans for place in span}
        out.discard(None)
        return out

    def cards_pinned(self, piles: Sequence[Pile]) -> list[Card | None]:
        """The cards that the piles hold for later."""
        return [card for pile, end in zip(piles, self.dealt, strict=True) for card in pile[end:]]

    def restock(self, piles: Sequence[Pile], stream: Stream) -> None:
        """Shuffle a stock from the cards that are neither out nor pinned."""
        pool = self.deck.cards
        if any(piles):
            taken = self.cards_out(piles)
            self.has_pins = self.dealt != [*map(len, piles)]
            if self.has_pins:
                taken.update(known_cards(self.cards_pinned(piles)))
            pool = tuple(filterfalse(taken.__contains__, pool))
        (self.stock,) = stream.draw(pool, (min(len(pool), self.left),))
        self.seed = stream.bits(SEED_BITS)

    def stack(self, order: Cards) -> None:
        """Take a whole deck, top card first. It decides any reshuffle too."""
        self.stock = order
        # The prefix keeps the seed apart from a hash of the deck that is published as a commitment.
        text = "pokerrules/reshuffle/" + " ".join(map(str, order))
        self.seed = int.from_bytes(shake_256(text.encode()).digest(SEED_BITS // 8), "big")

    def has_just_reshuffled(self) -> bool:
        return len(self.shuffles) > 1 and self.shuffles[-1].dealt == tuple(self.dealt)

    def _deal_one(
        self, piles: tuple[Pile, ...], owner: int | None, live: Sequence[int]
    ) -> tuple[Pile, ...]:
        if owner is BURN:
            if self.left:
                self.left -= 1
                self.stock = self.stock and self.stock[1:]
            return piles
        # A player's own discard comes back only if no other card is left. The last few cards could
        # all be such discards, so they do not count.
        if self.left <= self.shuffles[-1].discarded[owner]:
            self._reshuffle(piles, live)
        if self.stock is None:
            self._check_next(piles, owner)
        elif self.dealt[owner] == len(piles[owner]):
            if (
                not self.stock
            ):  # only cards that are pinned for later are left, so the pins give way
                self.stock = known_cards(self.cards_pinned(piles))[::-1]
                piles = tuple([pile[:end] for pile, end in zip(piles, self.dealt, strict=True)])
            self.stock, piles = hand_out(self.stock, piles, (owner,))
        self.dealt[owner] += 1
        self.left -= 1
        return piles

    def _reshuffle(self, piles: Sequence[Pile], live: Iterable[int]) -> None:
        if self.recycles:
            owners = (*live, range(len(piles))[BOARD])
            kept_out: Spans = tuple([(owner, self.held(owner)) for owner in owners])
        else:
            kept_out = _out_since(self.shuffles[0], self.dealt)
        discarded = tuple(self.discarded)
        self.shuffles += (Shuffle(tuple(self.dealt), discarded, max(discarded), kept_out),)
        self.left = len(self.deck) - sum([len(span) for _, span in kept_out])
        if self.stock is not None:
            self.restock(piles, Stream(self.seed))

    def _check_next(self, piles: Sequence[Pile], owner: int) -> None:
        if self.dealt[owner] == len(piles[owner]):
            raise Waiting(owner)
        card = piles[owner][self.dealt[owner]]
        if card in self.cards_out(piles):
            raise CardError(f"{card} is used twice")


class DownCards(News, frozen=True, gc=False):
    """The cards that some seats have just been dealt face down."""

    first: int  # the number of the first seat's event
    owners: Owners  # of the round of cards
    dealt: tuple[int, ...]  # the dealer's counts after the round of cards
    up: int  # how many up cards ended that round for each seat

    def tell(self, known: list[Known], source: CardSource) -> None:
        seats = [owner for owner in dict.fromkeys(self.owners) if owner is not BURN]
        for number, seat in enumerate(seats, self.first):
            count = self.owners.count(seat) - self.up
            cards = source.take(seat, self.dealt[seat] - self.up - count, count)
            knew = known[seat]
            known[seat] = Known(knew.hole + cards, (*knew.events, HoleDealt(number, seat, cards)))


class UpCards(News, frozen=True, gc=False):
    """The cards that some seats have just been dealt face up."""

    events: Sequence[UpDealt]

    def tell(self, known: list[Known], source: CardSource) -> None:
        for event in self.events:
            knew = known[event.seat]
            known[event.seat] = Known(knew.hole + event.cards, knew.events)


class GoneCards(News, frozen=True, gc=False):
    """The cards that a seat has just discarded, and those that it kept."""

    unseen: Discarded
    split: tuple[Places, Places]

    def tell(self, known: list[Known], source: CardSource) -> None:
        seat, (kept, gone) = self.unseen.seat, self.split
        card_at = source.piles[seat].__getitem__
        event = Discarded(self.unseen.number, seat, len(gone), known_cards(map(card_at, gone)))
        known[seat] = Known(known_cards(map(card_at, kept)), (*known[seat].events, event))


@lru_cache(maxsize=2048)  # at most a megabyte
def _held(kept: Places, discarded: int, dealt: int) -> Places:
    return (*kept, *range(len(kept) + discarded, dealt))


@lru_cache(maxsize=2048)  # at most a megabyte
def _split(kept: Places, discarded: int, dealt: int, going: Places) -> tuple[Places, Places]:
    """The cards that stay, and those that go from these places of a hole."""
    held = _held(kept, discarded, dealt)
    gone = tuple([held[place] for place in going])
    return tuple([each for each in held if each not in gone]), gone


def _out_since(shuffle: Shuffle, dealt: Sequence[int]) -> Spans:
    """The cards that stayed out of a shuffle, and those that were dealt after it."""
    return (*shuffle.kept_out, *enumerate(map(range, shuffle.dealt, dealt)))
