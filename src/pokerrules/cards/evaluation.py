"""Ranking one hand."""

from __future__ import annotations

from itertools import chain, combinations

from pokerrules._native.library import direct_entry
from pokerrules.cards.cards import Card, CardLike, CardsLike, parse_cards
from pokerrules.cards.decks import STANDARD_DECK, Deck, as_deck, check_in_deck
from pokerrules.cards.ranks import HAND_RANKS, HandRank, card_ranks
from pokerrules.errors import CardError, is_integer

_HOLE_SIZE = 2


def _read_group(cards: CardsLike | CardLike) -> tuple[Card, ...]:
    if isinstance(cards, Deck) or (isinstance(cards, str) and cards in ("standard", "royal")):
        raise TypeError("a deck must be passed by keyword, as in deck='royal'")
    return parse_cards([cards] if is_integer(cards) else cards)  # type: ignore[arg-type, list-item]


def _join(groups: list[tuple[Card, ...]]) -> tuple[Card, ...]:
    """The cards of several arguments, unless they may mean something other than one hand."""
    sizes = [len(group) for group in groups]
    if len(groups) == 2 and min(sizes) > _HOLE_SIZE:
        raise CardError(
            f"a hole has at most two cards here, but these groups have {sizes[0]} and {sizes[1]}: "
            "for Omaha write HandRule(from_hole=2).rank(hole, board), and to let any of the cards "
            "play write HandRule().rank(hole, board)"
        )
    if len(groups) > 2 and set(sizes) != {1}:
        raise CardError(
            f"{len(groups)} groups of cards may be more than one player's: give one group, single "
            "cards, or a hole and a board, as in evaluate(hole, board) or "
            "HandRule().rank(hole, board), and compare the players' ranks"
        )
    return parse_cards(chain.from_iterable(groups))


def _read_hand(given: tuple[CardsLike | CardLike, ...], deck: Deck) -> tuple[Card, ...]:
    """Five to seven distinct cards of the deck, or the error that says why not."""
    hand = _join([_read_group(each) for each in given])
    if not 5 <= len(hand) <= 7:
        raise CardError(
            f"a hand has 5 to 7 cards, not {len(hand)}: a HandRule ranks other hands, such as "
            "Omaha's or those of three cards, and equity() compares hands before the flop"
        )
    check_in_deck(deck, hand)
    return hand


@direct_entry(Deck, "_rank_mask", HAND_RANKS)
def evaluate(
    cards: CardsLike | CardLike, *more: CardsLike | CardLike, deck: Deck | str = STANDARD_DECK
) -> HandRank:
    """The rank of the best five-card hand among five to seven cards. The higher rank wins.

    Give the cards as one group, as a hole of at most two cards and a board, or one by one. For
    Omaha, lowball and other hands, use a :class:`HandRule`.

    :param cards: a group is anything that :func:`parse_cards` reads. Quickest are a list or tuple
        of cards or their numbers, ASCII text, and a NumPy row.
    :param deck: the cards that may appear: a :class:`Deck`, ``"royal"``, or ``"standard"``, which
        is the default. It does not change the rank.
    :raises CardError: if there are too few or too many cards, or one is unreadable, repeated or
        not in the deck. Also for three or more groups, which may be two players' cards, and for
        two groups of three or more cards each, which may be Omaha.

    >>> evaluate("Kh Kd 9c 9s Ah").describe()
    'two pair, kings and nines, ace kicker'
    >>> evaluate("As Ks", "Qs Js Ts") > evaluate("Ah", "Ad", "Qs", "Js", "Ts")
    True
    """
    # The C entry point handles the common forms of input itself, and calls this for the rest. Once
    # the deck is a Deck and the cards are a tuple, it always takes them, so this recursion ends.
    if not isinstance(deck, Deck):
        return evaluate(cards, *more, deck=as_deck(deck))
    return evaluate(_read_hand((cards, *more), as_deck(deck)))


def best_five(
    cards: CardsLike | CardLike, *more: CardsLike | CardLike, deck: Deck | str = STANDARD_DECK
) -> tuple[Card, ...]:
    """The five cards that play, most significant first.

    It takes what :func:`evaluate` takes. Among cards that serve equally, the earlier come first.

    >>> " ".join(map(str, best_five("Ah 8h Jd 7h Jc Kh Ks")))
    'Kh Ks Jd Jc Ah'
    """
    hand = _read_hand((cards, *more), as_deck(deck))
    five = max(combinations(hand, 5), key=evaluate)
    order = card_ranks(evaluate(five))
    return tuple(sorted(five, key=lambda card: order.index(card.rank)))
