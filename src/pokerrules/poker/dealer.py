"""The deck of a game in which play decides who gets which card, such as stud or a draw game.

Any other game has such a dealer too, when it is dealt live or from a deck in a given order.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from hashlib import shake_256
from itertools import filterfalse
from operator import itemgetter
from typing import Any, NamedTuple, Self, TypeAlias

from pokerrules.cards.cards import Card
from pokerrules.cards.decks import Deck
from pokerrules.cards.shuffle import Cards, Stream
from pokerrules.errors import CardError
from pokerrules.play.card_sources import BOARD, CardSource, Pile, Waiting, known_cards
from pokerrules.play.engine import Mutable, quick_to_change

BURN = None  # stands for a burnt card among the owners of a round of cards
SEED_BITS = 256

Places: TypeAlias = tuple[int, ...]
Slot: TypeAlias = tuple[int, int]  # one dealt card: its owner, and its place in the owner's pile
_Picker: TypeAlias = Callable[[Pile], Any]


class Shuffle(NamedTuple):
    """How things stood when the deck was shuffled."""

    dealt: tuple[int, ...]  # by owner, how many cards had been dealt
    discarded: tuple[int, ...]  # and how many discarded
    kept_out: tuple[Slot, ...]  # the cards that were not shuffled in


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
    discarded: list[Places]
    shuffles: tuple[Shuffle, ...]
    progress: int = 0  # how far a round of cards had come when the source made it wait
    # That round's owners, and then `left` and `shuffles` as they were before its first card.
    round: tuple[Sequence[int | None], int, tuple[Shuffle, ...]] = ((), 0, ())
    stock: list[Card] | None = None  # the top card is last. Without one, the dealer waits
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
            discarded=[()] * owners,
            shuffles=(Shuffle(nothing, nothing, ()),),
        )

    def copy(self) -> Self:
        twin = self.__copy__()
        twin.dealt = self.dealt.copy()
        twin.kept = self.kept.copy()
        twin.discarded = self.discarded.copy()
        twin.stock = None if self.stock is None else self.stock.copy()
        return twin

    def held(self, owner: int) -> list[int]:
        """The cards that an owner kept, and then those that it has been dealt since."""
        return _held(self.kept[owner], self.discarded[owner], self.dealt[owner])

    def hole(self, source: CardSource, seat: int) -> Pile:
        return tuple(map(source.piles[seat].__getitem__, self.held(seat)))

    def discard(self, source: CardSource, seat: int, places: Places) -> tuple[Cards, Cards]:
        """Take the cards at these places of a seat's hole. Returns those kept and those gone.

        A card that is unknown in the pile is None in the answer too.
        """
        self.kept[seat], self.discarded[seat], kept, gone = _after_discard(
            self.kept[seat], self.discarded[seat], self.dealt[seat], places
        )
        return kept(source.piles[seat]), gone(source.piles[seat])

    def deal(
        self, source: CardSource, owners: Sequence[int | None], live: Sequence[int]
    ) -> CardSource:
        """Give one card to each owner in turn, and return the source with those cards in it.

        :raises Waiting: if there is no stock and a pile lacks its card. Call it again later.
        :raises CardError: if there is no stock and a pile's card cannot be in the deck.
        """
        piles, stock, dealt = list(source.piles), self.stock, self.dealt
        if self.progress:
            owners = owners[self.progress :]
        if (
            stock is not None
            and len(owners) <= self.left
            and len(self.shuffles) == 1
            and dealt == [*map(len, piles)]
        ):  # no card is lacking, a player's own discard or pinned, so each comes from the top
            for owner in owners:
                if owner is BURN:
                    stock.pop()
                else:
                    piles[owner] += (stock.pop(),)
            dealt[:] = map(len, piles)
            self.left -= len(owners)
        else:
            if not self.progress:
                self.round = owners, self.left, self.shuffles
            for owner in owners:
                self._deal_one(piles, owner, live)
                self.progress += 1
        self.progress = 0
        return CardSource(tuple(piles))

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
        return [_slots(shuffle, end) for shuffle, end in zip(self.shuffles, ends, strict=True)]

    def cards_out(self, piles: Sequence[Pile]) -> set[Card]:
        """The known cards that cannot come next."""
        slots = _slots(self.shuffles[-1], self.dealt)
        return set(known_cards([piles[owner][place] for owner, place in slots]))

    def cards_pinned(self, piles: Sequence[Pile]) -> list[Card | None]:
        """The cards that the piles hold for later."""
        return [card for pile, end in zip(piles, self.dealt, strict=True) for card in pile[end:]]

    def restock(self, piles: Sequence[Pile], stream: Stream) -> None:
        """Shuffle a stock from the cards that are neither out nor pinned."""
        pool: Sequence[Card] = self.deck.cards
        if any(piles):
            taken = {*self.cards_out(piles), *self.cards_pinned(piles)}
            pool = list(filterfalse(taken.__contains__, pool))
        self.stock = stream.pick(pool, min(len(pool), self.left))[::-1]
        self.seed = stream.bits(SEED_BITS)

    def stack(self, order: Sequence[Card]) -> None:
        """Take a whole deck, top card first. It decides any reshuffle too."""
        self.stock = list(reversed(order))
        # The prefix keeps the seed apart from a hash of the deck that is published as a commitment.
        text = "pokerrules/reshuffle/" + " ".join(map(str, order))
        self.seed = int.from_bytes(shake_256(text.encode()).digest(SEED_BITS // 8), "big")

    def has_just_reshuffled(self) -> bool:
        return len(self.shuffles) > 1 and self.shuffles[-1].dealt == tuple(self.dealt)

    def _deal_one(self, piles: list[Pile], owner: int | None, live: Sequence[int]) -> None:
        if owner is BURN:
            if self.left:
                self.left -= 1
                if self.stock:
                    self.stock.pop()
            return
        # The last few cards could all be this player's own discards, so they do not count.
        if self.left <= self.shuffles[-1].discarded[owner]:
            self._reshuffle(piles, live)
        if self.stock is None:
            self._check_next(piles, owner)
        elif self.dealt[owner] == len(piles[owner]):
            card = self._from_stock(self.stock, piles, owner)
            piles[owner] += (card,)
        self.dealt[owner] += 1
        self.left -= 1

    def _reshuffle(self, piles: Sequence[Pile], live: Iterable[int]) -> None:
        if self.recycles:
            owners = (*live, range(len(piles))[BOARD])
            kept_out = [(owner, place) for owner in owners for place in self.held(owner)]
        else:
            kept_out = _slots(self.shuffles[0], self.dealt)
        discarded = tuple(map(len, self.discarded))
        self.shuffles += (Shuffle(tuple(self.dealt), discarded, tuple(kept_out)),)
        self.left = len(self.deck) - len(kept_out)
        if self.stock is not None:
            self.restock(piles, Stream(self.seed))

    def _check_next(self, piles: Sequence[Pile], owner: int) -> None:
        if self.dealt[owner] == len(piles[owner]):
            raise Waiting(owner)
        card = piles[owner][self.dealt[owner]]
        if card in self.cards_out(piles):
            raise CardError(f"{card} is used twice")

    def _from_stock(self, stock: list[Card], piles: list[Pile], owner: int) -> Card:
        if not stock:  # only cards that are pinned for later are left, so the pins give way
            stock += known_cards(self.cards_pinned(piles))
            piles[:] = [pile[:end] for pile, end in zip(piles, self.dealt, strict=True)]
        if self.shuffles[-1].discarded[owner]:
            own = {piles[owner][place] for place in self.discarded[owner]}
            for place in reversed(range(len(stock))):
                if stock[place] not in own:
                    return stock.pop(place)
        return stock.pop()


def _held(kept: Places, discarded: Places, dealt: int) -> list[int]:
    return [*kept, *range(len(kept) + len(discarded), dealt)]


@lru_cache(maxsize=2048)  # at most a few megabytes
def _after_discard(
    kept: Places, discarded: Places, dealt: int, places: Places
) -> tuple[Places, Places, _Picker, _Picker]:
    """A seat's new ``kept`` and ``discarded``, and what picks the kept and gone from its pile."""
    held = _held(kept, discarded, dealt)
    gone = [held.pop(place) for place in reversed(places)]
    return tuple(held), (*discarded, *gone), _picker(held), _picker(gone[::-1])


def _picker(places: Sequence[int]) -> _Picker:
    if len(places) > 1:
        return itemgetter(*places)
    return itemgetter(slice(places[0], places[0] + 1) if places else slice(0))  # to get a tuple


def _slots(shuffle: Shuffle, dealt: Sequence[int]) -> list[Slot]:
    spans = enumerate(map(range, shuffle.dealt, dealt))
    return [*shuffle.kept_out, *[(owner, place) for owner, span in spans for place in span]]
