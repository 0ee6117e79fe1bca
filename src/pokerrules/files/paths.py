"""Checking a path that a caller gives."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path

from pokerrules.core.checks import wrong_type
from pokerrules.core.errors import FormatError, quoted


def as_path(what: str, path: str | os.PathLike[str]) -> Path:
    name = os.fspath(path) if isinstance(path, os.PathLike) else path
    if not isinstance(name, str):
        raise wrong_type(what, "a str or a path", name)
    with suppress(UnicodeEncodeError):
        if b"\0" not in os.fsencode(name):
            return Path(name)
    raise FormatError(f"{quoted(name)} cannot be a file's name")
