"""A batch of poker hands, as users see it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, NoReturn

import numpy as np

from pokerrules._native.engine import CALL, FOLD, NativeBatch, Refusal, RowRecord
from pokerrules.batch.arguments import (
    MOST_HISTORY,
    check_out,
    read_actions,
    read_fractions,
    read_stacks,
)
from pokerrules.batch.rules import native_rules
from pokerrules.core.actions import Call, Check, Fold, RaiseTo
from pokerrules.core.checks import instance, integer, whole
from pokerrules.core.errors import IllegalAction, RulesError, quoted
from pokerrules.core.exports import exported
from pokerrules.core.legal import refusal
from pokerrules.core.shuffle import Stream
from pokerrules.core.threads import count_threads
from pokerrules.poker.game import PokerGame
from pokerrules.poker.hand import Hand

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

_MOST_ROWS = 2_000_000


@exported
class HandBatch:
    """Many hands of one game, which C plays one action at a time. It is not for real money.

    Each *row* is a table. Its first hand has the button at seat 0. When a hand ends, the row is
    dealt afresh from its starting stacks, with the button one seat to the left.

    The attributes are read-only arrays, with an entry for each row. A later step does not change
    an array that you have already read.

    :param size: the number of rows.
    :param stacks: each seat's chips, or a ``(size, seats)`` array of them for each row.
    :param seed: repeats the cards. A row's cards depend on neither the actions, nor ``size``, nor
        ``threads``. Without one, a forked process gets its own cards, in the hands in play too.
    :param threads: how many threads may share the rows; ``None`` for every core.
    :param history: how many of a hand's latest actions an observation lists.
    :raises RulesError: for a game that a batch cannot play.
    """

    __slots__ = ("_game", "_native")

    def __init__(
        self,
        game: PokerGame,
        size: int,
        *,
        stacks: ArrayLike,
        seed: int | None = None,
        threads: int | None = 1,
        history: int = 32,
    ) -> None:
        self._game = instance("game", game, PokerGame)
        history = whole("history", history, 0, MOST_HISTORY)
        chips = read_stacks(stacks, whole("size", size, 1, _MOST_ROWS))
        rules = native_rules(game, seats=chips.shape[1])
        keys = None if seed is None else divmod(Stream(seed).below(2**128), 2**64)
        self._native = NativeBatch(rules, chips, keys, history, count_threads(threads))

    @property
    def game(self) -> PokerGame:
        """The rules in force."""
        return self._game

    @property
    def to_act(self) -> NDArray[np.int64]:
        """The seat whose turn it is.

        It is -1 where the forced bets left nobody a decision. Such a row takes the action 0 or -1,
        and that step reports its hand as done.
        """
        return self._native.array("to_act")

    @property
    def to_call(self) -> NDArray[np.int64]:
        """What the seat to act must add to stay in, which is at most its stack."""
        return self._native.array("to_call")

    @property
    def min_raise_to(self) -> NDArray[np.int64]:
        """The smallest total that the seat may bet or raise to, or 0 if it cannot raise."""
        return self._native.array("min_raise_to")

    @property
    def max_raise_to(self) -> NDArray[np.int64]:
        """The largest total that the seat may bet or raise to, or 0 if it cannot raise."""
        return self._native.array("max_raise_to")

    @property
    def done(self) -> NDArray[np.bool_]:
        """Whether the last step ended the row's hand. The row then already holds the next one."""
        return self._native.array("done")

    @property
    def payoffs(self) -> NDArray[np.int64]:
        """By row and seat, the net results of the hands that are ``done``. Other rows hold 0."""
        return self._native.array("payoffs")

    @property
    def layout(self) -> Mapping[str, slice]:
        """The columns of each part of an :ref:`observation <observations>`, by its name."""
        return MappingProxyType(self._native.layout)

    def step(self, actions: ArrayLike) -> None:
        """Take one turn in every row.

        :param actions: an integer for each row. -1 folds, 0 checks or calls, and any larger number
            is the total to bet or raise to.
        :raises IllegalAction: for the first row whose action is not allowed. No row changes.
        """
        refused = self._native.step(read_actions(actions, len(self)))
        if refused is not None:
            raise _explain(self._game, refused)

    def observe(self, out: NDArray[np.float32] | None = None) -> NDArray[np.float32]:
        """For each row, what the seat to act may know, in the columns that :attr:`layout` names.

        :param out: an array to fill and return, such as the last call's. That is faster than
            making a new one.
        """
        shape = len(self), self._native.width
        if out is None:
            out = np.empty(shape, np.float32)
        check_out(out, shape)
        self._native.observe(out)
        return out

    def menu(
        self, raises: Iterable[float] = (0.5, 1)
    ) -> tuple[NDArray[np.int64], NDArray[np.bool_]]:
        """A fixed number of actions for each row, and a mask of those that are on offer.

        The columns are fold, check or call, and then one for each of ``raises``. Every entry is a
        legal action for :meth:`step`. The mask leaves out a fold with nothing to call, a raise
        where none is legal, and a raise that repeats an earlier column.

        :param raises: what each raise adds to the current bet, as a fraction of the pot after
            calling. It is rounded to the nearest chip, a half upward, and then brought within the
            legal range. So 0 gives the smallest raise, and ``math.inf`` the largest.
        """
        return self._native.menu(read_fractions(raises))

    def hand(self, row: int) -> Hand:
        """The hand in play in one row, with the same cards to come. It is an independent copy."""
        row = integer("row", row)
        if not -len(self) <= row < len(self):
            raise RulesError(f"row must be from 0 to {len(self) - 1}, not {quoted(row)}")
        return _replay(self._game, self._native.record(row % len(self)))

    def __len__(self) -> int:
        return self._native.rows

    def __reduce__(self) -> NoReturn:
        raise TypeError("a HandBatch cannot be copied or pickled; make another with the same seed")

    def __repr__(self) -> str:
        seats = self._native.rules.seats
        return f"<HandBatch: {len(self):,} rows of {self._game.name}, {seats} seats each>"


def _replay(game: PokerGame, record: RowRecord) -> Hand:
    hand = game.deal(record.stacks, button=record.button, hole=record.holes, board=record.board)
    for move in record.moves:
        if move == FOLD:
            hand.act(Fold())
        elif move == CALL:
            hand.act(Call() if hand.legal_actions().to_call else Check())
        else:
            assert hand.to_act is not None
            hand.act(RaiseTo(hand.bets[hand.to_act] + move))
    return hand


def _explain(game: PokerGame, refused: Refusal) -> IllegalAction:
    """C knows only that an action is illegal. A ``Hand`` can say why."""
    hand = _replay(game, refused.record)
    if refused.action < FOLD:
        reason = f"an action must be -1, 0 or a total to raise to, not {refused.action}"
        return refusal(f"row {refused.row}: {reason}", hand.legal_actions())
    try:
        hand.act(RaiseTo(refused.action))
    except IllegalAction as error:
        return IllegalAction(f"row {refused.row}: {error}", error.legal)
    raise AssertionError(f"row {refused.row}: a legal raise to {refused.action} was refused")
