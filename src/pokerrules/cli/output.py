"""Plain output, which needs no terminal library."""

from __future__ import annotations

import json
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from pokerrules.core.errors import is_printable

if TYPE_CHECKING:
    from fractions import Fraction

_VERSION = 1
_LARGEST_SAFE = 2**53 - 1  # JavaScript reads numbers as doubles, and so rounds larger ones


def printable(text: str) -> str:
    """The text on one line, with no character that a terminal would act on."""
    return "".join(char if is_printable(char) else ascii(char)[1:-1] for char in text)


def print_json(kind: str, **fields: object) -> None:
    """Print one JSON document.

    If a field such as ``seed`` holds a number that JavaScript would round, a second field,
    ``seed_text``, repeats it as a string.
    """
    unsafe = {f"{name}_text": value for name, value in fields.items() if _unsafe(value)}
    twins = json.loads(json.dumps(unsafe), parse_int=str)
    document = {"kind": kind, "version": _VERSION, **fields, **twins}
    print(json.dumps(document, separators=(",", ":")))


def _unsafe(value: object) -> bool:
    if isinstance(value, dict):
        return any(map(_unsafe, value.values()))
    if isinstance(value, list | tuple):
        return any(map(_unsafe, value))
    return isinstance(value, int) and abs(value) > _LARGEST_SAFE


def percent(share: Fraction | float) -> str:
    return f"{float(share):.4%}"


def spaced(items: Sequence[object]) -> str:
    return " ".join(map(str, items))


@contextmanager
def progress(task: str, *, at_once: bool = False) -> Iterator[Callable[[int, int], object] | None]:
    """A ``progress=`` callback that shows a bar, or None if nobody is watching.

    :param at_once: show the bar now, for work that may take long to make its first call.
    """
    if not sys.stderr.isatty():
        yield None
        return
    from pokerrules.cli.terminal import progress_bar

    with progress_bar(task, at_once) as update:
        yield update
