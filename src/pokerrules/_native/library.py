"""Loads the C extension, computes its tables and picks its kernel."""

import os
from collections.abc import Callable
from typing import Any

from pokerrules._native import _c
from pokerrules._native._c import ffi, lib

__all__ = ["KERNEL", "KERNELS", "PATH", "ffi", "lib", "owned"]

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
