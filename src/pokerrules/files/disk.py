"""Checking a path, and writing a file so that it holds all of the old text or all of the new."""

from __future__ import annotations

import errno
import os
import shutil
import stat
import sys
from contextlib import suppress
from pathlib import Path

from pokerrules.core.checks import wrong_type
from pokerrules.core.errors import FormatError, quoted

# Why a new file may be unable to replace an old one: the folder is closed to us, we may not give
# the new file the old one's owner, or the old one is a mount point.
_CANNOT_REPLACE = (errno.EACCES, errno.EPERM, errno.EROFS, errno.EINVAL, errno.EBUSY)


def as_path(what: str, path: str | os.PathLike[str]) -> Path:
    name = os.fspath(path) if isinstance(path, os.PathLike) else path
    if not isinstance(name, str):
        raise wrong_type(what, "a str or a path", name)
    with suppress(UnicodeEncodeError):
        if b"\0" not in os.fsencode(name):
            return Path(name)
    raise FormatError(f"{quoted(name)} cannot be a file's name")


def write_text(path: Path, text: str) -> None:
    """Has the effect of ``open(path, "w")``, in one step wherever a new file can take its place."""
    path, data = as_path("path", path), text.encode()
    try:
        if not _replaced(path, data):
            path.write_bytes(data)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None  # hides the draft's name


def _replaced(path: Path, data: bytes) -> bool:
    """Tries to put a new file in the path's place. False means that it must be written in place."""
    try:
        old = path.stat()
    except FileNotFoundError:
        _replace(path, data, None)
        return True
    # Whoever holds a pipe, a hard link or a descriptor would be left with the old file.
    if not stat.S_ISREG(old.st_mode) or old.st_nlink > 1 or _names_a_descriptor(path):
        return False
    os.close(os.open(path, os.O_WRONLY))  # a rename would not notice that the file is read-only
    try:
        _replace(path, data, old)
    except OSError as error:
        if error.errno in _CANNOT_REPLACE:
            return False
        raise
    return True


def _names_a_descriptor(path: Path) -> bool:
    """Whether the path stands for a file that is already open, as ``/dev/stdout`` does."""
    folder = Path(os.path.realpath(path.parent))
    if folder.name == "fd" and folder.parts[1] in ("dev", "proc"):
        return True
    return path.is_symlink() and _names_a_descriptor(folder / path.readlink())


def _replace(path: Path, data: bytes, old: os.stat_result | None) -> None:
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".pokerrules-{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            if old is not None:
                if sys.platform != "win32":
                    os.fchown(file.fileno(), old.st_uid, old.st_gid)
                shutil.copystat(target, draft)  # first, so that the write updates the time
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    finally:
        if os.path.lexists(draft):
            draft.unlink()
    _sync_folder(target.parent)


def _sync_folder(folder: Path) -> None:
    """Makes the rename survive a power cut, where the system allows. A failure is ignored."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
