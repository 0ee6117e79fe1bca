"""Loads the built-in ``evaluate``, which lives beside cffi's module in the same shared library."""

from __future__ import annotations

import sys
from collections.abc import Callable
from importlib.machinery import ExtensionFileLoader, ModuleSpec
from types import ModuleType
from typing import TypeVar, cast

from pokerrules._native.library import PATH

Function = TypeVar("Function", bound=Callable[..., object])

# Python reads a built-in's signature from its docstring, where a default must be a literal.
_SIGNATURE = "evaluate(cards, *, deck=...)\n--\n\n"


def load_module(name: str) -> ModuleType:
    """One of the modules in csrc/python/."""
    loader = ExtensionFileLoader(f"{__package__}.{name}", PATH)
    module = loader.create_module(ModuleSpec(loader.name, loader, origin=PATH))
    loader.exec_module(module)
    return module


def direct_entry(
    cards: tuple[int, ...], deck_type: type, deck_mask_name: str, hand_ranks: tuple[int, ...]
) -> Callable[[Function], Function]:
    """A decorator that replaces ``evaluate`` with the built-in.

    The built-in passes any call that it cannot answer to the decorated function.
    """

    def decorate(fallback: Function) -> Function:
        module = load_module("_direct")
        docstring = _SIGNATURE + (fallback.__doc__ or "")
        if sys.version_info < (3, 13):  # later Pythons remove a docstring's indent themselves
            docstring = docstring.replace("\n    ", "\n")
        entry = module.bind(fallback, docstring, cards, deck_type, deck_mask_name, hand_ranks)
        return cast(Function, entry)

    return decorate
