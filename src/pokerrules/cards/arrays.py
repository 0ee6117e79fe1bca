"""Ranking many hands in one call, as high hands or by a hand rule. Importing this loads NumPy."""

from __future__ import annotations

from collections.abc import Callable, Sequence, Sized
from typing import Any, NoReturn, TypeGuard

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pokerrules._native.batches import (
    rank_few_rows,
    rank_few_rows_by_rule,
    rank_rows,
    rank_rows_by_rule,
)
from pokerrules._native.rankings import NativeRule
from pokerrules.cards.cards import CardLike, CardsLike
from pokerrules.cards.decks import STANDARD_DECK, Deck, as_deck, rank_mask
from pokerrules.cards.evaluation import evaluate
from pokerrules.checks import count_threads
from pokerrules.errors import CardError, PokerError

_SHAPE = "hands must have the shape (n, 5), (n, 6) or (n, 7)"
_NOT_ROWS = (str, bytes, bytearray, memoryview)


def evaluate_many(
    hands: ArrayLike | Sequence[Sequence[CardLike]],
    *,
    out: NDArray[np.uint16] | None = None,
    deck: Deck | str = STANDARD_DECK,
    threads: int | None = 1,
) -> NDArray[np.uint16]:
    """The rank of each row of cards, as :func:`evaluate` would give it.

    A large array is ranked without the GIL, and a C-contiguous one of ``uint8`` is not copied.

    :param hands: card numbers in the shape ``(n, 5)``, ``(n, 6)`` or ``(n, 7)``: an array of any
        integer type and layout, or a list of rows. A row in a list may also be text.
    :param out: a contiguous ``uint16`` array of shape ``(n,)`` to fill and return. The cards are
        checked as they are ranked, so after an error about a row it may mix new ranks with what
        it held before. Nothing is written for a bad row.
    :param deck: the cards that may appear: a :class:`Deck`, ``"standard"`` or ``"royal"``.
    :param threads: how many threads share an array; ``None`` for every core.
    :raises CardError: for a wrong shape, or for the first row that is not a hand of the deck.

    >>> evaluate_many([[51, 47, 43, 39, 35], [0, 5, 10, 15, 20]])
    array([7462,    1], dtype=uint16)
    """
    deck, workers = as_deck(deck), count_threads(threads)
    few = rank_few_rows(hands, rank_mask(deck)) if type(hands) is np.ndarray else None
    if few is not None and out is None:
        return few
    if is_listed(hands):
        ranks = _output(out, len(hands))
        ranks[:] = _rank_listed(hands, deck)
        return ranks

    cards = _as_array(hands)
    ranks = _output(out, len(cards))
    if np.may_share_memory(cards, ranks):
        raise PokerError("out must not share memory with the hands")
    if few is not None:
        ranks.view(np.ndarray)[:] = few
        return ranks
    bad_row = rank_rows(cards, ranks.view(np.ndarray), rank_mask(deck), workers)
    if bad_row is not None:
        _refuse_row(bad_row, cards[bad_row].tolist(), deck)
    return ranks


def rank_many(
    rule: NativeRule,
    rank: Callable[[Any, Any], int | None],
    holes: object,
    boards: object,
    threads: int | None,
) -> NDArray[np.uint16]:
    """``HandRule.rank_many``. ``rank`` ranks one row, or says what is wrong with it."""
    workers = count_threads(threads)
    few = rank_few_rows_by_rule(rule, holes, boards) if type(holes) is np.ndarray else None
    if few is not None:
        return few
    hole_rows = _rows("holes", holes)
    if boards is None:
        count = len(hole_rows)
        boards = [()] * count if is_listed(holes) else np.empty((count, 0), np.uint8)
    board_rows = _rows("boards", boards)
    if len(hole_rows) != len(board_rows):
        raise CardError(f"there are {len(hole_rows)} holes, but {len(board_rows)} boards")

    def rank_row(index: int) -> int:
        try:
            return rank(hole_rows[index], board_rows[index]) or 0
        except (CardError, TypeError) as error:
            raise in_row(index, error) from None

    ranks = np.empty(len(hole_rows), np.uint16)
    if isinstance(hole_rows, Sequence) or isinstance(board_rows, Sequence) or not len(ranks):
        ranks[:] = [rank_row(index) for index in range(len(ranks))]
        return ranks

    fits = rule.fits(hole_rows.shape[1], board_rows.shape[1])
    bad_row = rank_rows_by_rule(rule, hole_rows, board_rows, ranks, workers) if fits else 0
    if bad_row is not None:
        rank_row(bad_row)
        raise CardError(f"row {bad_row} changed while it was being ranked")
    return ranks


def is_listed(rows: object) -> TypeGuard[Sequence[Any]]:
    return isinstance(rows, Sequence) and not isinstance(rows, _NOT_ROWS)


def card_array(name: str, rows: object) -> NDArray[np.integer[Any]]:
    _refuse_masked(name, rows)
    cards = np.asarray(rows).view()  # a view of our own, which no other thread can reshape
    if cards.ndim == 0:
        raise TypeError(f"{name} must be an array or a list of rows, not {type(rows).__name__}")
    if cards.dtype.kind not in "iu" and cards.size:
        raise TypeError(f"{name} must hold integers, not {cards.dtype.name}")
    return cards


def in_row(index: int, error: CardError | TypeError) -> CardError | TypeError:
    """The same error, with the number of the row that caused it."""
    return (CardError if isinstance(error, CardError) else TypeError)(f"row {index}: {error}")


def _as_array(hands: object) -> NDArray[np.integer[Any]]:
    cards = card_array("hands", hands)
    if cards.shape == (0,):
        return np.empty((0, 7), np.uint8)
    if cards.ndim != 2 or not 5 <= cards.shape[1] <= 7:
        raise CardError(f"{_SHAPE}, not {cards.shape}")
    return cards


def _output(out: NDArray[np.uint16] | None, rows: int) -> NDArray[np.uint16]:
    if out is None:
        return np.empty(rows, np.uint16)
    if not isinstance(out, np.ndarray):
        raise TypeError(f"out must be a NumPy array, not {type(out).__name__}")
    _refuse_masked("out", out)
    if out.dtype != np.uint16:
        raise TypeError(f"out must hold uint16 in this machine's byte order, not {out.dtype}")
    if out.shape != (rows,):
        raise PokerError(f"out must have the shape {(rows,)}, not {out.shape}")
    if not out.flags.writeable:
        raise PokerError("out is read-only")
    if not (out.flags.c_contiguous and out.flags.aligned):
        raise PokerError("out must be contiguous and aligned")
    return out


def _refuse_masked(name: str, array: object) -> None:
    # Plain arrays fail the first test, so numpy.ma is not imported for them.
    if type(array) is not np.ndarray and isinstance(array, np.ma.MaskedArray):
        raise TypeError(f"{name} must not be a masked array: the mask would be ignored")


def _rank_listed(rows: Sequence[Any], deck: Deck) -> list[int]:
    """Ranks a list row by row. NumPy's conversion is slower, and would take True for a card."""
    ranks: list[int] = []
    for index, row in enumerate(rows):
        if isinstance(row, str):
            ranks.append(_rank_row(index, row, deck))
            continue
        if type(row) is not list and not isinstance(row, Sized):
            raise CardError(f"{_SHAPE}, but row {index} is not a list of cards")
        if not isinstance(rows[0], str) and len(row) != len(rows[0]):
            raise CardError(f"row {index} has {len(row)} cards, but row 0 has {len(rows[0])}")
        ranks.append(_rank_row(index, row, deck))  # type: ignore[arg-type]
    return ranks


def _rank_row(index: int, row: CardsLike, deck: Deck) -> int:
    try:
        return evaluate(row, deck=deck)
    except (CardError, TypeError) as error:
        raise in_row(index, error) from None


def _refuse_row(index: int, row: list[int], deck: Deck) -> NoReturn:
    _rank_row(index, row, deck)
    raise CardError(f"row {index} changed while it was being ranked")


def _rows(name: str, rows: object) -> Sequence[Any] | NDArray[np.integer[Any]]:
    if is_listed(rows):
        return rows
    cards = card_array(name, rows)
    if cards.ndim != 2 and cards.shape != (0,):
        raise CardError(f"{name} must have the shape (n, cards), not {cards.shape}")
    return cards
