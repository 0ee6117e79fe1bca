"""Heads-up Hold'em equity and canonical indexes, as arrays. Importing this module loads NumPy."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pokerrules._native.equity_arrays import MAX_BINS, Opponent, Rows, index_rows
from pokerrules.cards.arrays import card_array, in_row, is_listed
from pokerrules.cards.cards import CardsLike, parse_cards
from pokerrules.cards.decks import STANDARD_DECK, Deck, as_deck, as_holdem_deck, check_in_deck
from pokerrules.cards.range_notation import FULL_WEIGHT
from pokerrules.cards.ranges import Range, refuse_standard_share
from pokerrules.cards.shuffle import distinct_cards, pin
from pokerrules.checks import count_threads, whole
from pokerrules.errors import CardError


def equity_by_hand(
    against: Range | str,
    *,
    board: CardsLike = "",
    dead: CardsLike = "",
    deck: Deck | str = STANDARD_DECK,
    threads: int | None = 1,
) -> NDArray[np.float64]:
    """The exact equity of each of the 1,326 hands against one opponent.

    The hands are in the order of :attr:`Range.weights`. A hand's equity is NaN if it cannot be
    dealt: it holds a known card or one that the deck lacks, or it leaves the opponent no hand.

    :param against: the opponent's :class:`Range`, or its text.
    :param board: up to five cards.
    :param dead: cards that cannot be dealt.
    :param deck: the deck that is dealt from, such as ``"royal"``.
    :param threads: how many to use; None for every core. They help mainly before the flop.

    >>> equity_by_hand("QQ+,AK", board="2c 7d 9h")[[0, 51, -1]].round(4)
    array([   nan, 0.9488, 0.9228])
    """
    deck = as_holdem_deck(deck)
    opponent, workers = _read_opponent(against, 0, deck), count_threads(threads)
    shown, gone = pin("the board", board, 5), pin("dead", dead, len(STANDARD_DECK))
    distinct_cards(deck, [shown, gone])
    return opponent.meet_every_hole(shown, gone + _lacking(deck), workers)[:, 0].copy()


def equity_many(
    holes: ArrayLike | Sequence[CardsLike],
    boards: ArrayLike | Sequence[CardsLike] | None = None,
    *,
    against: Range | str = "random",
    bins: int | None = None,
    deck: Deck | str = STANDARD_DECK,
    threads: int | None = 1,
) -> NDArray[np.float64]:
    """The exact equity of each hole on its own board, against one opponent.

    A row that leaves the opponent no hand gets NaN. The result is the same on any number of
    threads. Long work releases the GIL and stops at Ctrl-C.

    :param holes: an integer array of the shape ``(n, 2)``, or a list of rows in any form that
        :func:`parse_cards` takes.
    :param boards: likewise, all with three cards, or four, or five. Leave it out before the flop.
    :param against: the opponent's :class:`Range`, or its text.
    :param bins: gives a histogram for each row, in the shape ``(n, bins)``. Column ``k`` is the
        chance that the equity on the river is at least ``k / bins`` and below ``(k + 1) / bins``.
        The last column includes 1.
    :param deck: the deck that is dealt from, such as ``"royal"``.
    :param threads: how many to use; None for every core.
    :raises CardError: for a wrong shape, or for the first row that cannot be dealt.

    >>> equity_many(["As Ks", "7h 2d"], ["Qs 7s 2c", "Qs 7s 2c"]).round(4)
    array([0.7268, 0.8632])
    """
    deck = as_holdem_deck(deck)
    opponent = _read_opponent(
        against, 0 if bins is None else whole("bins", bins, 1, MAX_BINS), deck
    )
    workers = count_threads(threads)
    lines = opponent.meet_rows(_read_deals(holes, boards, deck), workers)
    return lines[:, 0].copy() if bins is None else lines


def canonical(
    holes: ArrayLike | Sequence[CardsLike],
    boards: ArrayLike | Sequence[CardsLike] | None = None,
    *,
    deck: Deck | str = STANDARD_DECK,
    threads: int | None = 1,
) -> NDArray[np.int64]:
    """An index for each hole and board, which is equal for deals that differ only by suits.

    The order of the cards within a hole or a board does not matter. Each street's indexes count
    from 0 with no gaps: there are 169 before the flop, 1,286,792 on the flop, 13,960,050 on the
    turn and 123,156,254 on the river. Any other deck has a numbering of its own, also with no gaps.
    A deal has the same index in every release.

    The arguments and errors are those of :func:`equity_many`.

    >>> canonical(["As Ks", "Kh Ah", "As Kh"])
    array([168, 168,  89])
    """
    workers = count_threads(threads)
    return index_rows(_read_deals(holes, boards, as_deck(deck)), workers)


def _read_opponent(against: Range | str, bins: int, deck: Deck) -> Opponent:
    refuse_standard_share(against, deck)
    return _opponent(Range(against), bins)


@lru_cache(maxsize=8)
def _lacking(deck: Deck) -> tuple[int, ...]:
    """The cards of the standard deck that this one does not have."""
    return tuple(card for card in STANDARD_DECK if card not in deck)


@lru_cache(maxsize=8)  # one range is often played on many boards
def _opponent(against: Range, bins: int) -> Opponent:
    return Opponent(np.rint(against.weights * FULL_WEIGHT).astype(np.uint64), bins)


def _read_deals(holes: object, boards: object, deck: Deck) -> Rows:
    hole_rows = _read_rows("holes", holes, (2,), "two cards")
    if boards is None:
        boards = np.empty((len(hole_rows), 0), np.uint8)
    board_rows = _read_rows("boards", boards, (0, 3, 4, 5), "three, four or five cards, or none")
    if len(hole_rows) != len(board_rows):
        raise CardError(f"there are {len(hole_rows)} holes, but {len(board_rows)} boards")
    rows = Rows(hole_rows, board_rows, _lacking(deck))
    if (index := rows.first_bad) is not None:
        _read_row(index, hole_rows[index].tolist() + board_rows[index].tolist(), deck)
        raise CardError(f"row {index} changed while it was being read")
    return rows


def _read_rows(
    name: str, rows: object, sizes: tuple[int, ...], wanted: str
) -> NDArray[np.integer[Any]]:
    if is_listed(rows):
        listed = [_read_row(index, row) for index, row in enumerate(rows)]
        for index, row in enumerate(listed):
            if len(row) not in sizes:
                raise CardError(f"row {index} of {name} must have {wanted}, not {len(row)}")
            if len(row) != len(listed[0]):
                raise CardError(
                    f"row {index} of {name} has {len(row)} cards, but row 0 has {len(listed[0])}"
                )
        rows = np.array(listed, np.uint8)
    cards = card_array(name, rows)
    if cards.shape == (0,):
        return np.empty((0, sizes[0]), np.uint8)
    if cards.ndim != 2 or cards.shape[1] not in sizes:
        raise CardError(f"{name} must have rows of {wanted}, not the shape {cards.shape}")
    return cards if cards.size else cards.astype(np.uint8)  # an empty array may have any type


def _read_row(index: int, row: CardsLike, deck: Deck = STANDARD_DECK) -> Sequence[int]:
    try:
        cards = parse_cards(row)
        check_in_deck(deck, cards)
    except (CardError, TypeError) as error:
        raise in_row(index, error) from None
    return cards
