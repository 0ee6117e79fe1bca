"""Combines two ranges in C, hand by hand. Each is the bytes of its 1,326 weights."""

from __future__ import annotations

from collections.abc import Callable

from pokerrules._native.library import load_module

_module = load_module("_ranges")

union: Callable[[bytes, bytes], bytes] = _module.union
"""The larger of each two weights."""

intersection: Callable[[bytes, bytes], bytes] = _module.intersection
"""The smaller of each two weights."""

difference: Callable[[bytes, bytes], bytes] = _module.difference
"""The first weight less the second, or 0."""
