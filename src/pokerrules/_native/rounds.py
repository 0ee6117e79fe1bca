"""Deals many rounds at once, and finds a solver's choices for them. See csrc/api/rounds.h.

The cards of many rounds are an array of sets, with a row for each pile and a column for each round.
"""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

import numpy as np

from pokerrules._native.decisions import Sets
from pokerrules._native.library import ffi, lib
from pokerrules._native.rankings import card_set
from pokerrules._native.sweep import BoardGraph, Start, TreeShape, tree_shape, trees_of
from pokerrules._native.walk import NONE

_MOST_AT_ONCE = 4_000_000  # choices that are logged for one chunk of holes
_BYTES_TO_SORT_ONE = 40


def deal_rounds(
    deck: Sequence[int], sizes: Sequence[int], key: Sequence[int], batch: int, rounds: int
) -> Sets:
    """Piles of these sizes. ``key`` is two numbers of 64 bits."""
    if sum(sizes) > len(deck):
        raise ValueError("the deck is too small")
    piles = np.empty((len(sizes), rounds), np.uint64)
    lib.pr_deal_rounds(deck, len(deck), sizes, len(sizes), key, batch, rounds, _words(piles))
    return piles


class NoRoomForChoicesError(Exception):
    """A solver's choices would take more memory than they may."""


class ChoiceNames:
    """A ``pr_choice_names``, from each node's street and the choice that each child stands for."""

    def __init__(self, streets: Sequence[int], choices: Sequence[int]) -> None:
        self.fields = ffi.new("int32_t[]", streets), ffi.new("uint16_t[]", choices)


class WalkedChoices:
    """The choices that walkers have followed, on any number of threads."""

    def __init__(self, most_bytes: int) -> None:
        self._most_bytes = most_bytes
        self._keys, self._choices = [np.empty(0, np.uint64)], [np.empty(0, np.uint16)]
        self._count, self._lock = 0, threading.Lock()

    @contextmanager
    def logging(self, walker: Any, names: ChoiceNames) -> Iterator[None]:
        """Adds the choices that a walker follows within this context."""
        # Only the part of these that is written takes up memory.
        keys, choices = np.empty(_MOST_AT_ONCE, np.uint64), np.empty(_MOST_AT_ONCE, np.uint16)
        pointers = _words(keys), ffi.from_buffer("uint16_t[]", choices.data)
        log: Any = ffi.new("pr_choice_log *", [names.fields, *pointers, 0, _MOST_AT_ONCE])
        lib.pr_walker_log(walker, log)
        try:
            yield
        finally:
            lib.pr_walker_log(walker, ffi.NULL)
        with self._lock:
            self._count += log.count
            if log.count > _MOST_AT_ONCE or self._count * _BYTES_TO_SORT_ONE > self._most_bytes:
                raise NoRoomForChoicesError
            self._keys.append(keys[: log.count].copy())
            self._choices.append(choices[: log.count].copy())

    def finish(self) -> None:
        """Makes the choices ready to be looked up."""
        keys = np.concatenate(self._keys)
        order = keys.argsort()
        self._keys, self._choices = [keys[order]], [np.concatenate(self._choices)[order]]

    def on_street(self, street: int, seen: Sets, draws_from: int) -> Sets:
        """As ``pr_logged_choices``."""
        (keys,), (kept,) = self._keys, self._choices
        fields = {"keys": _words(keys), "choices": ffi.from_buffer("uint16_t[]", kept.data)}
        log = ffi.new("pr_choice_log *", fields | {"count": len(keys)})
        return _look_up(partial(lib.pr_logged_choices, log, street, draws_from), seen)


class SweptChoices:
    """The choices that sweepers have found for each start, on any number of threads."""

    def __init__(self, most_bytes: int) -> None:
        self._most_bytes = most_bytes
        # By the key of a start's cards. To keep the start and its player would make a cycle.
        self._swept: dict[int, tuple[BoardGraph, TreeShape, ChoiceNames, Any]] = {}
        self._kept: dict[tuple[int, int], Any] = {}  # by that key and a node
        self._bytes, self._lock = 0, threading.Lock()

    def begin(self, start: Start, names: ChoiceNames) -> None:
        """Adds a start, in place of any earlier one that had its cards."""
        kept = ffi.new("uint8_t *[]", len(start.graph.nodes))
        self._swept[_key_of(start)] = start.graph, tree_shape(start), names, kept

    def keep(self, start: Start, sweeper: Any, node: int) -> None:
        """Keeps the child that a choice takes on each board, just after it has been valued."""
        key, kept = (
            _key_of(start),
            ffi.new("uint8_t[]", lib.pr_sweeper_keep(sweeper, node, ffi.NULL)),
        )
        lib.pr_sweeper_keep(sweeper, node, kept)
        with self._lock:
            self._bytes += len(kept) - len(self._kept.get((key, node), ()))
            if self._bytes > self._most_bytes:
                raise NoRoomForChoicesError
            self._swept[key][-1][node] = self._kept[key, node] = kept

    def finish(self) -> None:
        """Makes the choices ready to be looked up."""
        keys = sorted(self._swept)
        swept = [self._swept[key] for key in keys]
        self._trees = trees_of([shape for _, shape, *_ in swept])  # the structs only point at them
        rows = [
            (graph.pointer, tree, names.fields, kept)
            for (graph, _, names, kept), tree in zip(swept, self._trees, strict=True)
        ]
        self._starts = ffi.new("pr_swept_start[]", rows), ffi.new("uint64_t[]", keys), len(keys)

    def on_street(self, street: int, seen: Sets, draws_from: int) -> Sets:
        """As ``pr_swept_choices``."""
        assert draws_from == NONE  # the sweep takes no game with a draw
        return _look_up(partial(lib.pr_swept_choices, *self._starts, street), seen)


def suit_exchanges(holes: Sets, dealer_up: Sets | None) -> Sets:
    """As ``pr_suit_exchanges``."""
    exchanges, up = np.empty_like(holes), ffi.NULL if dealer_up is None else _words(dealer_up)
    lib.pr_suit_exchanges(_words(holes), up, len(holes), _words(exchanges))
    return exchanges


def _look_up(function: Callable[..., bool], seen: Sets) -> Sets:
    seen, choices = np.ascontiguousarray(seen), np.empty(seen.shape[1], np.uint64)
    if not function(_words(seen), *seen.shape, _words(choices)):
        raise ValueError("the solver made no choice for these cards")
    return choices


def _key_of(start: Start) -> int:
    return int(lib.pr_decision_key([card_set(start.cards[:2]), card_set(start.cards[2:])], 2, 0))


def _words(array: Sets) -> Any:
    return ffi.from_buffer("uint64_t[]", array.data)
