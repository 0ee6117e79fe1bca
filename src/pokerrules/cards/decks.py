"""Decks: all four suits of some chosen ranks, and perhaps a joker."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import final

from pokerrules.cards.cards import CARDS_AND_JOKER, JOKER, RANK_SPELLINGS, RANKS, Card, CardLike
from pokerrules.errors import CardError, RulesError, is_integer, lookalike, plain_spaces, quoted


@final
class Deck:
    """The cards that a game is dealt from, in order. Hands rank the same on every deck.

    A deck is immutable, and equal to any other of the same cards. It has a length, iterates over
    its cards, and answers ``card in deck``. ``Deck(ranks)`` is :meth:`from_ranks`, except that it
    refuses a number such as ``"52"``, which looks like a count of cards, and takes the names
    ``"standard"`` and ``"royal"``. ``Deck()`` is the standard deck.

    >>> len(Deck(jokers=1))
    53
    """

    # This is not a dataclass, because importing that module would delay a first evaluation.
    __slots__ = ("_cards", "_rank_mask")
    _cards: tuple[Card, ...]
    _rank_mask: int  # the evaluator's direct entry reads this from C

    def __init_subclass__(cls) -> None:
        raise TypeError(
            "Deck cannot be subclassed, since games read its ranks and would ignore your methods; "
            "choose the ranks with Deck(ranks)"
        )

    def __new__(cls, ranks: str = RANKS, *, jokers: int = 0) -> Deck:
        if isinstance(ranks, str) and is_deck_size(ranks):
            raise CardError(
                f"{quoted(ranks)} could be a number of cards or a list of ranks; write the ranks, "
                f"such as {RANKS} for 52 cards or 6789TJQKA for 36, or put a space between them"
            )
        named = isinstance(ranks, str) and _named(ranks)
        return cls.from_ranks(named.ranks if named else ranks, jokers=jokers)

    @classmethod
    def from_ranks(cls, ranks: str, *, jokers: int = 0) -> Deck:
        """The deck that has four suits of each of these ranks, given in any order and case.

        :param jokers: 1 to add the joker, which a game's :class:`HandRule` must then make wild.
        :raises CardError: if a rank is unknown or repeated, or there are fewer than two.

        >>> len(Deck.from_ranks("9TJQKA"))
        24
        """
        if not is_integer(jokers):
            raise TypeError(f"jokers must be 0 or 1, not {type(jokers).__name__}")
        if jokers not in (0, 1):
            raise CardError(f"a deck may have one joker or none, not {quoted(jokers)}")
        mask = _read_ranks(ranks) | int(jokers) << JOKER.rank
        cards = tuple(card for card in CARDS_AND_JOKER if mask >> card.rank & 1)
        deck = object.__new__(cls)
        object.__setattr__(deck, "_rank_mask", mask)
        object.__setattr__(deck, "_cards", cards)
        return deck

    @property
    def ranks(self) -> str:
        """The ranks from lowest to highest, such as ``"TJQKA"``."""
        return "".join(RANKS[card.rank] for card in self._cards[3::4])

    @property
    def jokers(self) -> int:
        """How many jokers it has, which is 0 or 1."""
        return self._rank_mask >> JOKER.rank

    @property
    def cards(self) -> tuple[Card, ...]:
        """Every card, from lowest to highest, and then any joker."""
        return self._cards

    def shuffled(self, seed: int | None = None) -> list[Card]:
        """A new list of the deck's cards in random order. The deck itself does not change.

        :param seed: gives the same order in every release. Without it the shuffle is secure, since
            the operating system supplies its randomness.

        >>> cards = Deck().shuffled()
        >>> hole, board = cards[:2], cards[2:7]
        """
        # Importing this with the decks would delay a first evaluation.
        from pokerrules.cards.shuffle import Stream

        return Stream(seed).pick(self._cards, len(self._cards))

    def __len__(self) -> int:
        return len(self._cards)

    def __iter__(self) -> Iterator[Card]:
        return iter(self._cards)

    def __contains__(self, card: CardLike) -> bool:
        try:
            return bool(self._rank_mask >> Card(card).rank & 1)
        except CardError:
            return False

    def __eq__(self, other: object) -> bool:
        return self._rank_mask == other._rank_mask if isinstance(other, Deck) else NotImplemented

    def __hash__(self) -> int:
        return self._rank_mask

    def __repr__(self) -> str:
        return f"Deck.from_ranks({self.ranks!r}{', jokers=1' * self.jokers})"

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return parse_deck, (spell_deck(self),)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a Deck cannot be changed")

    def __delattr__(self, name: str) -> None:
        raise AttributeError("a Deck cannot be changed")


def rank_mask(deck: Deck) -> int:
    """The deck as C takes it: bit 0 for deuces, and so on to 12 for aces and 13 for a joker."""
    return deck._rank_mask  # noqa: SLF001 (users have no need of it)


def check_in_deck(deck: Deck, cards: Iterable[Card]) -> None:
    mask = rank_mask(deck)
    for card in cards:
        if not mask >> (card >> 2) & 1:
            if card == JOKER:
                raise CardError("52 is not a card of this deck: it is Jk, the joker")
            raise CardError(f"{card} is not in the deck, whose ranks are {deck.ranks}")


def deck_or_name(what: str, deck: object) -> Deck:
    """A ``deck=`` argument, which is a deck or the name of one."""
    if isinstance(deck, Deck):
        return deck
    if isinstance(deck, str) and (named := _named(deck)):
        return named
    # checks.wrong_type would do, but importing it loads decimal and delays a first evaluation.
    given = quoted(deck) if isinstance(deck, str) else type(deck).__name__
    raise TypeError(
        f"{what} must be a Deck, such as Deck('9TJQKA'), or 'standard' or 'royal', not {given}"
    )


def as_deck(deck: Deck | str) -> Deck:
    """The ``deck=`` of a call that has no hand rule, and so nothing to make a joker wild."""
    if deck is STANDARD_DECK:
        return STANDARD_DECK
    deck = deck_or_name("deck", deck)
    if deck.jokers:
        raise CardError("this call takes no deck with a joker; only HandRule(wild=) can rank one")
    return deck


def as_holdem_deck(deck: Deck | str) -> Deck:
    """The ``deck=`` of a call about heads-up Hold'em with the usual ranking."""
    deck = as_deck(deck)
    refuse_short_deck(deck, "use equity(game=variants.SHORT_DECK_HOLDEM) for that game")
    if len(deck) < 9:
        raise CardError(f"two players and the board need 9 cards, but the deck has {len(deck)}")
    return deck


def is_deck_size(text: str) -> bool:
    """Whether ranks look like a number of cards, as "52", "36" and "104" do."""
    return bool(re.fullmatch(r"[2-9]{2}|10[2-9]", plain_spaces(text).strip()))


def _read_ranks(text: str) -> int:
    if not isinstance(text, str):
        raise TypeError(f"ranks must be text such as 'TJQKA', not {type(text).__name__}")
    mask = 0
    for name in "".join(plain_spaces(text).replace("10", "T").replace(",", " ").split()):
        if name not in RANK_SPELLINGS:
            raise CardError(
                f"{quoted(name)} in {quoted(text)} is not one of the ranks {RANKS}{lookalike(name)}"
            )
        bit = 1 << RANK_SPELLINGS[name]
        if mask & bit:
            raise CardError(f"the rank {name.upper()} appears twice in {quoted(text)}")
        mask |= bit
    if mask.bit_count() < 2:
        raise CardError(f"a deck needs at least two ranks to make a hand, not {quoted(text)}")
    return mask


STANDARD_DECK = Deck.from_ranks(RANKS)
"""All 52 cards."""

ROYAL_DECK = Deck.from_ranks("TJQKA")
"""The 20 cards from ten to ace."""


def _named(text: str) -> Deck | None:
    return {"standard": STANDARD_DECK, "royal": ROYAL_DECK}.get(plain_spaces(text).strip().lower())


def read_deck(text: str) -> Deck:
    """A deck as a game file or the command line gives it: "standard", "royal" or its ranks.

    "with joker", "+ joker" or "joker" may follow.
    """
    ranks, jokers = _without_joker(text)
    return Deck(ranks, jokers=jokers)


def spell_deck(deck: Deck) -> str:
    """The stored form of a deck, which :func:`parse_deck` reads."""
    return deck.ranks + " with joker" * deck.jokers


def parse_deck(text: str) -> Deck:
    """Pickles name this function, so it must stay where it is."""
    ranks, jokers = _without_joker(text)
    return Deck.from_ranks(ranks, jokers=jokers)


def _without_joker(text: str) -> tuple[str, int]:
    """The text before any mention of a joker, and the number of jokers."""
    words = plain_spaces(text).replace("+", " ").replace(",", " ").split()
    if not words or words.pop().lower() != "joker":
        return text, 0
    return re.sub(r"(?i) (with|and)( a| one)?$", "", " ".join(words)) or RANKS, 1


_SHORT_DECK_RANKS = _read_ranks("6789TJQKA")


def refuse_short_deck(deck: Deck, advice: str) -> None:
    """Refuses the 36-card deck where it would be ranked high, since it is rarely played so."""
    if rank_mask(deck) & rank_mask(STANDARD_DECK) == _SHORT_DECK_RANKS:
        raise RulesError(
            "a 36-card deck alone is not Short Deck, in which a flush beats a full house and "
            f"A-6-7-8-9 is a straight; {advice}"
        )
