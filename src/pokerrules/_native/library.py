"""Loads the C extension, computes its tables and picks its kernel.

``lib`` has the functions that csrc/api/ declares. The entry points in csrc/python/ bypass cffi, but
live in the same shared library, and are loaded here too.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from importlib.machinery import ExtensionFileLoader, ModuleSpec
from types import ModuleType
from typing import Any, TypeVar, cast

from pokerrules._native import _c
from pokerrules._native._c import ffi, lib

__all__ = ["KERNEL", "KERNELS", "PATH", "direct", "ffi", "lib", "owned"]

PATH = _c.__file__

KERNELS: tuple[str, ...] = ("portable", "avx2", "avx512")[: lib.pr_best_kernel() + 1]
"""The kernels that this machine can run, the fastest last."""


def owned(pointer: Any, free: Callable[[Any], object]) -> Any:
    """Wraps the pointer from a C constructor, so that ``free`` is called when it is collected."""
    if pointer == ffi.NULL:
        raise MemoryError("there is not enough memory for this work")
    return ffi.gc(pointer, free)


def _start() -> str:
    wanted = os.environ.get("POKERRULES_KERNEL", "").strip().lower() or KERNELS[-1]
    if wanted not in KERNELS:
        raise ImportError(
            f"POKERRULES_KERNEL is {wanted[:40]!r}, but this machine runs only {', '.join(KERNELS)}"
        )
    if not lib.pr_start(KERNELS.index(wanted)):
        raise ImportError("the C extension is faulty: its tables have the wrong sizes")
    return KERNELS[int(lib.pr_kernel_in_force())]


KERNEL = _start()
"""The kernel in use: the fastest, unless ``POKERRULES_KERNEL`` names another."""


AnyCard = TypeVar("AnyCard", bound=int)
Function = TypeVar("Function", bound=Callable[..., object])

# Python reads a built-in's signature from its docstring, where a default must be a literal.
_SIGNATURE = "evaluate(cards, *more, deck=...)\n--\n\n"


def load_module(name: str) -> ModuleType:
    """One of the modules in csrc/python/."""
    loader = ExtensionFileLoader(f"{__package__}.{name}", PATH)
    module = loader.create_module(ModuleSpec(loader.name, loader, origin=PATH))
    loader.exec_module(module)
    return module


direct = load_module("_direct")


def card_reader(cards: tuple[AnyCard, ...]) -> Callable[[object], tuple[AnyCard, ...] | None]:
    """Gives C every card, and returns a built-in that reads distinct cards in the usual forms.

    The built-in returns None for anything else.
    """
    direct.learn(cards)
    return cast("Callable[[object], tuple[AnyCard, ...] | None]", direct.read_cards)


def direct_entry(
    deck_type: type, deck_mask_name: str, hand_ranks: tuple[int, ...]
) -> Callable[[Function], Function]:
    """A decorator that replaces ``evaluate`` with the built-in.

    The built-in passes any call that it cannot answer to the decorated function.
    """

    def decorate(fallback: Function) -> Function:
        docstring = _SIGNATURE + (fallback.__doc__ or "")
        if sys.version_info < (3, 13):  # later Pythons remove a docstring's indent themselves
            docstring = docstring.replace("\n    ", "\n")
        entry = direct.bind(fallback, docstring, deck_type, deck_mask_name, hand_ranks)
        return cast(Function, entry)

    return decorate
