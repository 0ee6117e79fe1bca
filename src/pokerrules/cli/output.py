"""Plain output: JSON, safe text and the check on files to be written. None of it loads rich."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from pokerrules.errors import RulesError, is_printable

if TYPE_CHECKING:
    from argparse import Namespace

_VERSION = 1
_LARGEST_SAFE = 2**53 - 1  # JavaScript reads numbers as doubles, and so rounds larger ones
# Each flag that writes a file, and the suffixes of the files that it replaces unasked. A sheet or a
# table can be made again, but a history or a game may be the only copy.
_OUTPUTS = {"html": (".html", ".htm"), "csv": (".csv",), "save": (), "to_phh": ()}


def check_outputs(args: Namespace) -> None:
    """Refuses to write over a file without ``--force``, before any work is done."""
    for flag, suffixes in _OUTPUTS.items():
        path = getattr(args, flag, None)
        if path is None or args.force or not os.path.isfile(path) or not os.path.getsize(path):
            continue
        source = args.file if flag == "to_phh" else args.game
        if flag != "save" and os.path.realpath(path) == os.path.realpath(source):
            continue  # the command refuses to write over its input, even with --force
        is_printed = bool(suffixes) and is_standard_output(
            path
        )  # a report goes after what is there
        if not is_printed and not os.path.realpath(path).lower().endswith(suffixes):
            raise RulesError(f"{path} exists; name another file, or add --force to replace it")


def is_standard_output(path: str | os.PathLike[str]) -> bool:
    try:
        output = os.fstat(sys.stdout.fileno())
        # Windows gives every pipe and device the number 0, so they would all look the same.
        return output.st_ino != 0 and os.path.samestat(os.stat(path), output)
    except OSError:  # the file is new, or the output is not a file
        return False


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
