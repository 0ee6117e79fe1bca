"""A batch of poker hands: it checks a user's game and arrays, and hands them to the C engine."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from numbers import Real
from types import MappingProxyType
from typing import Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pokerrules._native.engine import (
    CALL,
    FOLD,
    MOST_CHIPS,
    MOST_RAKE_DIVISOR,
    MOST_SEATS,
    POST_KINDS,
    STRUCTURES,
    NativeBatch,
    NativePokerRules,
    Refusal,
    RowRecord,
)
from pokerrules.cards.decks import rank_mask
from pokerrules.cards.hand_rules import native_rule
from pokerrules.cards.shuffle import Stream
from pokerrules.checks import count_threads, instance, integer, ordered, whole, wrong_type
from pokerrules.errors import IllegalAction, LimitError, RulesError, is_integer, quoted
from pokerrules.play.actions import MAX_RAISE, Call, Check, Fold, RaiseTo, refusal
from pokerrules.play.state import public_of
from pokerrules.poker.betting import BUILT_IN, FixedLimit, SpreadLimit
from pokerrules.poker.betting_round import MAX_RAISES
from pokerrules.poker.game import PokerGame, check_stakes, layout_of
from pokerrules.poker.hand import Hand
from pokerrules.poker.pots import Pot, Rake, rake_by_pot

MOST_HISTORY = 1000
_MOST_ROWS = 2_000_000
_MOST_FRACTIONS = 100
_NEAR_MISS = 1000  # a range that is too long by no more is refused for its shape, like a list
_INT64 = np.iinfo(np.int64)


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
        chips = _read_stacks(stacks, whole("size", size, 1, _MOST_ROWS))
        rules = _native_rules(game, seats=chips.shape[1])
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
        if self._native.step_quickly(actions):
            return
        refused = self._native.step(_read_actions(actions, self._native.rows))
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
        _check_out(out, shape)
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


def _native_rules(game: PokerGame, seats: int) -> NativePokerRules:
    """The game as the plain numbers that the C engine plays by, unless a batch cannot play it."""
    if reason := _unsupported(game):
        raise RulesError(f"a batch cannot play {game.name}, because {reason}")
    check_stakes(game)
    betting, layout = game.betting, layout_of(game)
    # The forced bets and the first turn are read from real hands, so that their rules stay in one
    # place. With the button on the last seat, each seat's number is its position. No forced bet
    # that passes the checks below can put these stacks all in.
    deep = [10 * MOST_CHIPS] * seats
    usual = game.deal(deep, button=seats - 1, seed=0)
    unstraddled = game.deal(deep, button=seats - 1, seed=0, straddle=False)
    posts = [
        (post.seat, POST_KINDS[post.kind], _chips(f"the {post.kind}", post.amount))
        for post in public_of(usual).lineup.posts
    ]
    assert usual.to_act is not None
    assert unstraddled.to_act is not None
    cap = heads_up_cap = MAX_RAISES
    if isinstance(betting, FixedLimit) and betting.max_raises is not None:
        cap = min(betting.max_raises, MAX_RAISES)
        heads_up_cap = MAX_RAISES if betting.uncapped_heads_up else cap
    spread_maximum = min(betting.maximum, MOST_CHIPS) if isinstance(betting, SpreadLimit) else 0
    rake_multiplier, rake_divisor, rake_cap = _rake(game.rake, seats)
    return NativePokerRules(
        seats=seats,
        hole_size=layout.dealt,
        deck_faces=rank_mask(game.deck),
        big_blind=game.blinds.big,
        posts=posts,
        opener=unstraddled.to_act,
        straddled_opener=usual.to_act,
        streets=[
            (board_size, street.betting, _smallest_bet(game, street.big_bet))
            for street, board_size in zip(game.streets, layout.board, strict=True)
        ],
        structure=STRUCTURES[BUILT_IN[type(betting)]],
        spread_maximum=spread_maximum,
        cap=cap,
        heads_up_cap=heads_up_cap,
        most_raises=MAX_RAISES,
        hand_rules=[native_rule(rule) for rule in game.hands],
        rake_multiplier=rake_multiplier,
        rake_divisor=rake_divisor,
        rake_cap=rake_cap,
    )


def _unsupported(game: PokerGame) -> str | None:
    if type(game.betting) not in BUILT_IN:
        return f"its betting structure, {type(game.betting).__name__}, is not a built-in one"
    if game.deck.jokers:
        return "its deck has a joker"
    if any(street.up for street in game.streets):
        return "it has up cards"
    if any(street.draw or street.discard for street in game.streets):
        return "its players discard"
    if not layout_of(game).is_plain:
        return "it deals hole cards after the first street"
    if not game.streets[0].betting:
        return "its first street has no betting"
    if game.boards > 1:
        return f"it has {game.boards} boards"
    return None


def _smallest_bet(game: PokerGame, is_big_bet: bool) -> int:
    betting, size = game.betting, game.blinds.big
    if isinstance(betting, FixedLimit):
        size = betting.big if is_big_bet else betting.small
    elif isinstance(betting, SpreadLimit):
        size = betting.minimum
    return _chips("the smallest bet", size)


def _rake(rake: Rake | None, seats: int) -> tuple[int, int, int]:
    """The rake's share of a pot as a multiplier and a divisor, and then its cap."""
    if rake is None:
        return 0, 1, 0
    multiplier, divisor = rake.percent.as_integer_ratio()
    if MOST_RAKE_DIVISOR % (100 * divisor):
        raise LimitError("in a batch, the rake's percent may have at most 7 digits after the point")
    [cap] = rake_by_pot(rake, [Pot(MOST_CHIPS, ())], seats)  # the rake of the largest possible pot
    return multiplier, 100 * divisor, cap


def _chips(what: str, amount: int) -> int:
    return whole(f"in a batch, {what}", amount, 1, MOST_CHIPS)


def read_fractions(raises: Iterable[float]) -> list[float]:
    fractions: list[float] = []
    for fraction in ordered("raises", raises, _MOST_FRACTIONS):
        if isinstance(fraction, bool) or not isinstance(fraction, Real):
            raise wrong_type("a fraction of the pot", "a number", fraction)
        if not fraction >= 0:
            raise RulesError(f"a fraction of the pot must be at least 0, not {quoted(fraction)}")
        fractions.append(float(min(fraction, MAX_RAISE)))
    return fractions


def _read_stacks(stacks: ArrayLike, rows: int) -> NDArray[np.int64]:
    """A row of stacks for each hand. It is a copy, so the caller cannot change it once checked."""
    chips = _integers("stacks", stacks, max(rows, MOST_SEATS))
    if chips.ndim == 0 or chips.shape[:-1] not in ((), (rows,)):
        raise RulesError(
            f"stacks must have the shape (seats,) or ({rows}, seats), not {chips.shape}"
        )
    seats = chips.shape[-1]
    if seats < 2:
        raise RulesError(f"a hand needs at least two players, not {seats}")
    if seats > MOST_SEATS:
        raise LimitError(f"a batch may have at most {MOST_SEATS} seats, not {seats:,}")
    table = np.array(np.broadcast_to(_as_int64(chips), (rows, seats)), order="C")
    if table.min() < 1:
        row, seat = np.argwhere(table < 1)[0]
        raise RulesError(
            f"a stack must be at least 1, not {table[row, seat]} (row {row}, seat {seat})"
        )
    if table.max() > MOST_CHIPS or table.sum(axis=1).max() > MOST_CHIPS:
        raise LimitError(f"a hand in a batch may have at most {MOST_CHIPS:,} chips in all")
    return table


def _read_actions(actions: ArrayLike, rows: int) -> NDArray[np.int64]:
    given = _integers("actions", actions, rows)
    if given.shape != (rows,):
        raise RulesError(f"actions must have the shape ({rows},), not {given.shape}")
    return _as_int64(given)


def _check_out(out: NDArray[np.float32], shape: tuple[int, int]) -> None:
    if instance("out", out, np.ndarray).dtype != np.float32:
        raise TypeError(f"out must be an array of float32, not of {out.dtype}")
    if out.shape != shape:
        raise RulesError(f"out must have the shape {shape}, not {out.shape}")
    if not out.flags.carray:
        raise RulesError("out must be writable, aligned and C-contiguous")


def _check_ranges(what: str, values: object, most: int) -> None:
    """NumPy lists a whole range before its length can be checked, however long it is."""
    if isinstance(values, range) and values[most + _NEAR_MISS :]:
        raise LimitError(f"{what} holds a range of far more numbers than the batch has room for")
    if isinstance(values, list | tuple):
        for each in values:
            if isinstance(each, range):
                _check_ranges(what, each, most)


def _integers(what: str, values: ArrayLike, most: int) -> NDArray[Any]:
    _check_ranges(what, values, most)
    try:
        array = np.asarray(values)
    except ValueError:
        raise RulesError(f"{what} must have rows of equal length") from None
    if array.dtype.kind == "O":  # which is how NumPy holds None, and ints beyond 64 bits
        for value in array.flat:
            if not is_integer(value):
                raise wrong_type(what, "integers", value)
    elif array.dtype.kind not in "iu" and array.size:
        raise TypeError(f"{what} must be integers, not {array.dtype}")
    return array


def _as_int64(array: NDArray[Any]) -> NDArray[np.int64]:
    """A number that does not fit stays too large. It must not wrap around to a legal one."""
    if array.dtype.kind != "i" and not np.can_cast(array.dtype, np.int64):
        array = np.clip(array.astype(object), _INT64.min, _INT64.max)
    return array if array.dtype == np.int64 and array.flags.carray else array.astype(np.int64, "C")
