"""A batch of poker hands in C. Its methods take a lock, so threads may share one."""

from __future__ import annotations

import os
import secrets
import threading
from collections.abc import Callable, Mapping
from functools import partial
from itertools import pairwise
from math import prod
from typing import Any, NamedTuple

import numpy as np
from numpy import frombuffer
from numpy.typing import NDArray

from pokerrules._native.library import ffi, lib, load_module, owned
from pokerrules._native.rankings import NativeRule
from pokerrules._native.threads import map_chunks

MOST_SEATS: int = lib.PR_MOST_SEATS
MOST_CHIPS: int = lib.PR_MOST_CHIPS
MOST_RAKE_DIVISOR: int = lib.PR_MOST_RAKE_DIVISOR
FOLD: int = lib.PR_FOLD
CALL: int = lib.PR_CALL

STRUCTURES: Mapping[str, int] = {
    "no-limit": lib.PR_NO_LIMIT,
    "pot-limit": lib.PR_POT_LIMIT,
    "spread-limit": lib.PR_SPREAD_LIMIT,
    "fixed-limit": lib.PR_FIXED_LIMIT,
}
POST_KINDS: Mapping[str, int] = {
    "ante": lib.PR_ANTE,
    "small blind": lib.PR_BLIND,
    "big blind": lib.PR_BLIND,
    "straddle": lib.PR_STRADDLE,
    "dead ante": lib.PR_DEAD_ANTE,
}

# Starting a thread takes about as long as stepping this many rows.
_FEWEST_ROWS_FOR_A_THREAD = 4096

_step_few: Callable[[int, int, object], bool] = load_module("_batches").step_few

_INT64, _FLOAT32, _BOOL = np.dtype(np.int64), np.dtype(np.float32), np.dtype(np.bool_)
_C_TYPES: Mapping[np.dtype[Any], Any] = {
    _INT64: ffi.typeof("int64_t[]"),
    _FLOAT32: ffi.typeof("float[]"),
    _BOOL: ffi.typeof("bool[]"),
}


class NativePokerRules(NamedTuple):
    """The fields of a ``pr_poker_rules``, less the lengths of its lists."""

    seats: int
    hole_size: int
    deck_faces: int
    big_blind: int
    posts: list[tuple[int, int, int]]  # position, kind and amount
    opener: int
    straddled_opener: int
    streets: list[tuple[int, bool, int]]  # the fields of each pr_street
    structure: int
    spread_maximum: int
    cap: int
    heads_up_cap: int
    most_raises: int
    hand_rules: list[NativeRule]
    rake_multiplier: int
    rake_divisor: int
    rake_cap: int

    def prepared(self) -> Any:
        """A ``pr_poker_rules *`` whose hand rules have their tables."""
        board_size = self.streets[-1][0]
        cards = self.seats * self.hole_size + board_size
        if not (
            2 <= self.seats <= MOST_SEATS
            and cards <= 4 * self.deck_faces.bit_count()
            and all(rule.fits(self.hole_size, board_size) for rule in self.hand_rules)
        ):
            raise ValueError("the rules do not fit each other")
        for rule in self.hand_rules:
            rule.prepared()
        lengths = {
            "post_count": len(self.posts),
            "street_count": len(self.streets),
            "hand_rule_count": len(self.hand_rules),
        }
        return ffi.new("pr_poker_rules *", self._asdict() | lengths)


class RowRecord(NamedTuple):
    """All that is needed to replay the hand in one row."""

    stacks: list[int]
    button: int
    holes: list[list[int]]  # by seat
    board: list[int]  # with the cards to come
    moves: list[int]  # FOLD, CALL, or the chips that a raise added


class Refusal(NamedTuple):
    """The first illegal action of a step."""

    row: int
    action: int
    record: RowRecord


class NativeBatch:
    """Owns a ``pr_hand_batch``. No memory of C's is ever handed out.

    :param keys: seed the cards. With None, each process that uses the batch draws its own.
    """

    def __init__(
        self,
        rules: NativePokerRules,
        stacks: NDArray[np.int64],
        keys: tuple[int, int] | None,
        history: int,
        threads: int,
    ) -> None:
        self.rules = rules
        self.rows = rows = len(stacks)
        chips = _buffer(stacks, _INT64, (rows, rules.seats))
        pointer = lib.pr_batch_new(rules.prepared(), rows, chips, *(keys or _new_keys()), history)
        self._keyed_by = None if keys else os.getpid()
        self._batch = owned(pointer, lib.pr_batch_free)
        self._address = int(ffi.cast("uintptr_t", self._batch))
        layout = lib.pr_batch_layout(self._batch)
        parts: Any = ffi.typeof("pr_layout").fields
        starts = [(name, getattr(layout, name)) for name, _ in parts]
        self.layout = {name: slice(start, end) for (name, start), (_, end) in pairwise(starts)}
        if not rules.streets[-1][0]:  # a game with no board has no columns for one
            del self.layout["board"], self.layout["board_order"]
        self.width: int = layout.end
        count = max(1, min(threads, rows // _FEWEST_ROWS_FOR_A_THREAD))
        self._chunks = list(pairwise([rows * part // count for part in range(count + 1)]))
        self._lock = threading.Lock()
        self._copies: dict[str, NDArray[Any]] = {}
        self._is_in_step = False
        arrays = lib.pr_batch_arrays_of(self._batch)
        row_types: dict[str, np.dtype[Any]] = {
            **dict.fromkeys(("to_act", "to_call", "min_raise_to", "max_raise_to"), _INT64),
            "payoffs": np.dtype((_INT64, rules.seats)),
            "done": _BOOL,
        }
        self._arrays = {
            name: (ffi.buffer(getattr(arrays, name), rows * row_type.itemsize), row_type)
            for name, row_type in row_types.items()
        }

    def array(self, name: str) -> NDArray[Any]:
        """A read-only copy of one of the ``pr_batch_arrays``. It is made once for each step."""
        if (copy := self._copies.get(name)) is not None:  # a step drops them before it plays
            return copy
        with self._lock:
            if self._is_in_step:  # new cards after a fork would change none of these arrays
                self._finish_step()
            memory, dtype = self._arrays[name]
            copy = self._copies[name] = frombuffer(memory[:], dtype)
            return copy

    def step_quickly(self, actions: object) -> bool:
        """Plays legal actions in a small batch, if they are a list of ints or an array of int64.

        In any other case it changes nothing, and returns False.
        """
        with self._lock:
            self._catch_up()
            self._copies.clear()
            if is_played := _step_few(self._address, self.rows, actions):
                # Nearly every caller reads this next, and need not then take the lock again.
                self._copies["done"] = frombuffer(self._arrays["done"][0][:], _BOOL)
            return is_played

    def step(self, actions: NDArray[np.int64]) -> Refusal | None:
        """Plays an action in each row, or none if one of them is illegal."""
        given = _buffer(actions, _INT64, (self.rows,))
        with self._lock:
            self._catch_up()
            self._copies = {}
            self._is_in_step = True
            answer = lib.pr_batch_accept(self._batch, given)
            self._finish_step()
            if answer.verdict == lib.PR_ACCEPTED:
                return None
            if answer.verdict == lib.PR_NO_MEMORY:
                raise MemoryError("there is not enough memory to record these hands")
            return Refusal(answer.row, answer.action, self._record(answer.row))

    def observe(self, out: NDArray[np.float32]) -> None:
        if not out.flags.writeable:
            raise ValueError("the buffer is read-only")
        target = _buffer(out, _FLOAT32, (self.rows, self.width))
        with self._lock:
            self._catch_up()
            self._run(lib.pr_batch_observe, target)

    def menu(self, fractions: list[float]) -> tuple[NDArray[np.int64], NDArray[np.bool_]]:
        if not all(fraction >= 0 for fraction in fractions):
            raise ValueError("a fraction is negative or not a number")
        shape = self.rows, 2 + len(fractions)
        actions, mask = np.empty(shape, np.int64), np.empty(shape, np.bool_)
        targets = _buffer(actions, _INT64, shape), _buffer(mask, _BOOL, shape)
        with self._lock:
            self._catch_up()
            self._run(lib.pr_batch_menu, ffi.new("double[]", fractions), len(fractions), *targets)
        return actions, mask

    def record(self, row: int) -> RowRecord:
        if not 0 <= row < self.rows:
            raise IndexError("the batch has no such row")
        with self._lock:
            self._catch_up()
            return self._record(row)

    def _record(self, row: int) -> RowRecord:
        seats, size = self.rules.seats, self.rules.hole_size
        deal = lib.pr_batch_deal_of(self._batch, row)
        moves = ffi.new("int64_t[]", deal.move_count)
        lib.pr_batch_moves_of(self._batch, row, moves)
        cards = list(deal.cards)
        starts = [(seat - deal.button - 1) % seats * size for seat in range(seats)]
        holes = [cards[start : start + size] for start in starts]
        board = cards[seats * size :][: self.rules.streets[-1][0]]
        return RowRecord(list(deal.stacks)[:seats], deal.button, holes, board, list(moves))

    def _catch_up(self) -> None:
        """Plays the accepted actions. If Ctrl-C cuts that short, the next call plays the rest.

        A forked child then gets cards of its own, or it would deal the same ones as its siblings.
        """
        if self._is_in_step:
            self._finish_step()
        if self._keyed_by is not None and self._keyed_by != os.getpid():
            lib.pr_batch_reshuffle(self._batch, *_new_keys())
            self._keyed_by = os.getpid()

    def _finish_step(self) -> None:
        self._run(lib.pr_batch_play)
        self._is_in_step = False

    def _run(self, function: Callable[..., None], *arguments: object) -> None:
        """Calls a C function that takes a range of rows, on all of them."""
        batch, chunks = self._batch, self._chunks
        if len(chunks) == 1:
            function(batch, 0, self.rows, *arguments)
        else:
            on_batch = partial(function, batch)
            map_chunks(lambda rows: on_batch(*rows, *arguments), chunks, threads=len(chunks))


def _new_keys() -> tuple[int, int]:
    return secrets.randbits(64), secrets.randbits(64)


def _buffer(array: NDArray[Any], dtype: np.dtype[Any], shape: tuple[int, ...]) -> Any:
    buffer = ffi.from_buffer(_C_TYPES[dtype], array.data)
    # The length is checked on the buffer itself, since another thread could resize the array.
    fits = array.shape == shape and len(buffer) == prod(shape)
    if not (fits and array.dtype == dtype and array.flags.aligned):
        raise ValueError("the buffer does not fit the batch")
    return buffer
