"""Text files: checking a path, decoding bytes, and replacing a file whole or not at all."""

from __future__ import annotations

import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path

from pokerrules.checks import wrong_type
from pokerrules.errors import FormatError, quoted

_ENCODINGS = ["ascii", "utf_8", "utf_16", "cp1252"]


def as_path(what: str, path: str | os.PathLike[str]) -> Path:
    name = os.fspath(path) if isinstance(path, os.PathLike) else path
    if not isinstance(name, str):
        raise wrong_type(what, "a str or a path", name)
    with suppress(UnicodeEncodeError):
        if b"\0" not in os.fsencode(name):
            return Path(name)
    raise FormatError(f"{quoted(name)} cannot be a file's name")


def decode(data: bytes) -> str:
    """The text of UTF-8, of UTF-16 with a byte order mark, or else of Windows-1252."""
    from charset_normalizer import from_bytes  # slow to import, and only files need it

    # With no sample to score, the first encoding that fits every byte is taken. Scores misread
    # short UTF-8 such as "['€5']", and so would trusting a comment such as "# coding: cp1252".
    match = from_bytes(
        data, cp_isolation=_ENCODINGS, steps=1, chunk_size=0, preemptive_behaviour=False
    ).best()
    if match is None:
        raise FormatError("the text is not UTF-8, UTF-16 or Windows-1252; save the file as UTF-8")
    return str(match)


def write_text(path: Path, text: str) -> None:
    """Replaces a file in one step, through any symbolic link. A pipe or device is just written."""
    path, data = as_path("path", path), text.encode()
    target = Path(os.path.realpath(path))
    try:
        if path.exists() and not target.is_file():
            path.write_bytes(data)
        else:
            _replace(target, data)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None  # hides the draft's name


def _replace(target: Path, data: bytes) -> None:
    draft = target.with_name(f".pokerrules-{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            if os.path.lexists(target):
                _copy_access(target, draft)  # first, so that the write updates the time
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    finally:
        if os.path.lexists(draft):
            draft.unlink()
    _sync_folder(target.parent)


def _copy_access(target: Path, draft: Path) -> None:
    """Gives the draft the old file's permissions, and its owner too if the system allows."""
    os.close(os.open(target, os.O_WRONLY))  # a rename would not notice that the file is read-only
    if sys.platform != "win32":
        old = target.stat()
        with suppress(OSError):  # only root may give a file away, but its group may be ours
            os.chown(draft, -1, old.st_gid)
            os.chown(draft, old.st_uid, -1)
    shutil.copystat(target, draft)


def _sync_folder(folder: Path) -> None:
    """Makes the rename survive a power cut, where the system allows. A failure is ignored."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
