"""Reads arrays of decisions in C. csrc/api/features.h explains the terms."""

from __future__ import annotations

from enum import IntEnum
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pokerrules._native.library import ffi, lib
from pokerrules._native.rankings import NativeRule

Sets: TypeAlias = NDArray[np.uint64]


class Feature(IntEnum):
    HAND = lib.PR_FEATURE_HAND
    REPEATS = lib.PR_FEATURE_REPEATS
    PAIR = lib.PR_FEATURE_PAIR
    SUITED = lib.PR_FEATURE_SUITED
    FLUSH_CARD = lib.PR_FEATURE_FLUSH_CARD
    CONNECTED = lib.PR_FEATURE_CONNECTED
    FILLERS = lib.PR_FEATURE_FILLERS
    OUTS = lib.PR_FEATURE_OUTS


class Piles(NamedTuple):
    """What the seat sees at each of some decisions. The sets of one array have the same size."""

    holes: Sets
    boards: Sets
    dealers: Sets


def read_feature(
    feature: Feature, piles: Piles, rule: NativeRule, deck: int, to_come: int
) -> NDArray[np.int16]:
    answers = np.empty(len(piles.holes), np.int16)
    arrays = [ffi.from_buffer("uint64_t[]", np.ascontiguousarray(each).data) for each in piles]
    rule.prepared()
    spots = ffi.new("pr_spots *", [rule, deck, to_come, len(answers), *arrays])
    lib.pr_spots_feature(spots, feature, ffi.from_buffer("int16_t[]", answers.data))
    return answers


def list_sets(sets: Sets, size: int) -> NDArray[np.uint8]:
    """A row of cards for each set, the highest card first."""
    cards = np.empty((len(sets), size), np.uint8)
    given = ffi.from_buffer("uint64_t[]", np.ascontiguousarray(sets).data)
    lib.pr_list_sets(given, len(sets), size, ffi.from_buffer("uint8_t[]", cards.data))
    return cards
