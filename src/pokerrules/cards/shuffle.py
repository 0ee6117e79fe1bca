"""Randomness, secure or seeded, and dealing with it.

A saved seed must deal the same cards in every release, so the way in which this module turns
random numbers into cards can never change.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from hashlib import shake_256
from itertools import filterfalse
from math import perm
from operator import add
from os import urandom
from typing import TypeAlias, TypeVar

from pokerrules._native.dealing import draw
from pokerrules.cards.cards import Card, CardsLike, parse_cards
from pokerrules.cards.decks import Deck, check_in_deck
from pokerrules.checks import integer, ordered, seat_number
from pokerrules.errors import CardError, LimitError, RulesError

T = TypeVar("T")
Cards: TypeAlias = tuple[Card, ...]
HolesLike: TypeAlias = Sequence[CardsLike | None] | Mapping[int, CardsLike]

_SEED_BITS = 512


class Stream:
    """Uniform random numbers, from the operating system or from SHAKE-256 of a seed and a counter.

    Its whole state is ``seed`` and ``draws``, the count of numbers made, so a snapshot can hold it.
    """

    __slots__ = ("draws", "seed")

    def __init__(self, seed: int | None = None, draws: int = 0) -> None:
        if seed is not None:
            seed = integer("seed", seed)
            if seed.bit_length() > _SEED_BITS:
                raise LimitError(f"a seed may have at most {_SEED_BITS} bits")
        self.seed = seed
        self.draws = draws

    def below(self, bound: int) -> int:
        return int.from_bytes(self._number(_last_fair(bound)), "big") % bound

    def bits(self, count: int) -> int:
        """The same as ``below(2**count)``, without the long division."""
        return int.from_bytes(self._number(_last_fair(1 << count)), "big") & (1 << count) - 1

    def next_seed(self) -> int | None:
        """A seed for one part of the work, such as a hand; None if this stream has none."""
        return None if self.seed is None else self.below(2**256)

    def draw(self, pool: tuple[T, ...], sizes: tuple[int, ...]) -> tuple[tuple[T, ...], ...]:
        """Piles of these sizes, filled one after another at random from a pool of up to 64 items.

        One random number picks them all. From 52 cards, its remainder by 52 picks the first, the
        quotient's remainder by 51 picks the second from those left, and so on.
        """
        return draw(pool, self._number(_last_fair_draw(len(pool), sizes)), sizes)

    def pick(self, items: Iterable[T], count: int) -> list[T]:
        """``count`` of the items in random order."""
        return list(self.draw(tuple(items), (count,))[0])

    def _number(self, last: bytes) -> bytes:
        """A number from zero to ``last``, in as many big-endian bytes."""
        while True:
            if self.seed is None:
                number = urandom(len(last))
            else:
                number = shake_256(b"pokerrules/1/%d/%d" % (self.seed, self.draws)).digest(
                    len(last)
                )
                self.draws += 1
            if number <= last:
                return number

    def __getstate__(self) -> object:
        return object.__getstate__(self)  # old pickle protocols want this spelt out for slots


@lru_cache(maxsize=256)
def _last_fair(bound: int) -> bytes:
    """The largest random number that may be divided by this bound.

    One past the last whole multiple of the bound is thrown away, which keeps the remainder exactly
    uniform. Eight spare bytes make that very rare.
    """
    size = (bound.bit_length() + 7) // 8 + 8
    return ((1 << 8 * size) // bound * bound - 1).to_bytes(size, "big")


@lru_cache(maxsize=256)
def _last_fair_draw(items: int, sizes: tuple[int, ...]) -> bytes:
    return _last_fair(perm(items, sum(sizes)))


def deal_piles(
    deck: Deck, stream: Stream, pinned: Sequence[Cards], sizes: Sequence[int]
) -> list[Cards]:
    """Fill each pile up to its size, in order, from the cards that no pile has pinned."""
    if not (taken := sum(pinned, ())):
        return list(stream.draw(deck.cards, tuple(sizes)))
    pool = tuple(filterfalse(set(taken).__contains__, deck.cards))
    if len(pool) + len(taken) != len(deck.cards):
        distinct_cards(deck, pinned)  # to name the card that is repeated or not in the deck
    lacking = tuple([size - len(cards) for cards, size in zip(pinned, sizes, strict=True)])
    return list(map(add, pinned, stream.draw(pool, lacking)))


def distinct_cards(deck: Deck, piles: Iterable[Cards]) -> set[Card]:
    """All the piles' cards. Each must be in the deck, and none may come twice."""
    seen: set[Card] = set()
    for cards in piles:
        check_in_deck(deck, cards)
        for card in cards:
            if card in seen:
                raise CardError(f"{card} is used twice")
            seen.add(card)
    return seen


def pin(what: str, cards: CardsLike | None, size: int) -> Cards:
    pinned = () if cards is None else parse_cards(cards)
    if len(pinned) > size:
        most = "1 card" if size == 1 else f"{size} cards"
        raise CardError(f"{what} takes at most {most}, not {len(pinned)}")
    return pinned


def pin_holes(holes: HolesLike | None, sizes: Sequence[int]) -> list[Cards]:
    """The pinned cards of each seat. ``sizes`` has a zero for an empty seat."""
    pinned: list[Cards] = [()] * len(sizes)
    if holes is None:
        return pinned
    by_seat = holes if isinstance(holes, Mapping) else dict(enumerate(ordered("hole", holes, 64)))
    for key, cards in by_seat.items():
        seat = seat_number("the owner of pinned hole cards", key, len(sizes))
        if not sizes[seat] and cards is not None and parse_cards(cards):
            raise RulesError(f"seat {seat} is empty, so it cannot be given hole cards")
        pinned[seat] = pin(f"seat {seat}", cards, sizes[seat])
    return pinned
