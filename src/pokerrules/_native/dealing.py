"""Moving cards between tuples. These built-in functions check their own arguments."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeAlias

from pokerrules._native.library import load_module

_Cards: TypeAlias = tuple[Any, ...]
_Piles: TypeAlias = tuple[_Cards, ...]

_module = load_module("_dealing")

draw: Callable[[_Cards, bytes, tuple[int, ...]], _Piles] = _module.draw
"""Takes a pool, a big-endian number and sizes, and returns piles as ``Stream.draw`` describes."""

hand_out: Callable[[_Cards, _Piles, tuple[int | None, ...]], tuple[_Cards, _Piles]] = (
    _module.hand_out
)
"""Takes a stock, piles and the owner of each card to deal, and returns the new stock and piles.

An owner gets the first card that its pile did not have before, or the very first if there is no
such card. An owner of None burns the first card.
"""
