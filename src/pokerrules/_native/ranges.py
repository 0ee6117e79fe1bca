"""Combines two ranges in C, hand by hand."""

from __future__ import annotations

from typing import Protocol, TypeVar

from pokerrules._native.library import load_module

T = TypeVar("T")


class _Combine(Protocol):
    """Takes the bytes of two ranges' 1,326 weights, and makes a ``kind`` with ``_packed`` set."""

    def __call__(self, kind: type[T], first: bytes, second: bytes, /) -> T: ...


_module = load_module("_ranges")

union: _Combine = _module.union
"""The larger of each two weights."""

intersection: _Combine = _module.intersection
"""The smaller of each two weights."""

difference: _Combine = _module.difference
"""The first weight less the second, or 0."""
