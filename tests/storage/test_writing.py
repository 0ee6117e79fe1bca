"""Saving replaces a file in one step, and a failure leaves the old one whole."""

import os
import stat
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

import pokerrules as pr
from pokerrules import phh, variants
from pokerrules.cli.main import main

GAME = variants.ROYAL_HOLDEM
NOBODY = 65534
IS_WINDOWS = sys.platform == "win32"
IS_ROOT = not IS_WINDOWS and os.geteuid() == 0
needs_dev = pytest.mark.skipif(IS_WINDOWS, reason="Windows has no /dev")
needs_root = pytest.mark.skipif(not IS_ROOT, reason="only root can give a file to another user")


@pytest.fixture
def path():
    """An old file, in a folder that any user may write in."""
    with TemporaryDirectory() as folder:
        os.chmod(folder, 0o777)
        path = Path(folder, "game.toml")
        pr.save_game(variants.TEXAS_HOLDEM, path)
        yield path


@contextmanager
def ordinary_user():
    """Permissions do not bind root."""
    if not IS_ROOT:
        yield
        return
    os.seteuid(NOBODY)
    try:
        yield
    finally:
        os.seteuid(0)


def test_a_read_only_file_is_refused(path):
    path.chmod(0o444)
    if IS_WINDOWS:
        with suppress(PermissionError), path.open("ab"):
            pytest.skip("Wine lets root write to a read-only file")
    with ordinary_user(), pytest.raises(PermissionError, match=r"game\.toml"):
        pr.save_game(GAME, path)
    assert pr.load_game(path) == variants.TEXAS_HOLDEM


@pytest.mark.skipif(IS_WINDOWS, reason="a read-only folder takes new files on Windows")
def test_a_file_in_a_read_only_folder_is_refused_and_kept(path):
    path.chmod(0o666)
    path.parent.chmod(0o555)
    with ordinary_user(), pytest.raises(PermissionError, match=r"game\.toml"):
        pr.save_game(GAME, path)
    assert pr.load_game(path) == variants.TEXAS_HOLDEM


@needs_root
def test_root_leaves_a_file_with_its_owner(path):
    os.chown(path, NOBODY, NOBODY)
    pr.save_game(GAME, path)
    assert (path.stat().st_uid, path.stat().st_gid) == (NOBODY, NOBODY)


@needs_root
def test_a_shared_file_stays_shared(path):
    path.chmod(0o666)
    with ordinary_user():
        pr.save_game(GAME, path)
    assert (stat.S_IMODE(path.stat().st_mode), pr.load_game(path)) == (0o666, GAME)
    assert list(path.parent.iterdir()) == [path]


def test_saving_sets_the_time_of_change(path):
    os.utime(path, (0, 0))
    pr.save_game(GAME, path)
    assert path.stat().st_mtime > 0


def test_a_failed_write_leaves_a_hard_linked_file_whole(path, monkeypatch):
    link = path.with_name("link.toml")
    link.hardlink_to(path)

    def disk_full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(OSError, match="No space left"):
        pr.save_game(GAME, path)
    assert pr.load_game(path) == pr.load_game(link) == variants.TEXAS_HOLDEM


@needs_dev
def test_a_pipe_gets_the_text():
    reader, writer = os.pipe()
    with open(reader, "rb") as source:
        with open(writer, "wb"):
            pr.save_game(GAME, f"/dev/fd/{writer}")
        assert b"Royal Hold'em" in source.read()


def test_the_file_is_synced_and_then_its_folder(path, monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda fd: synced.append(stat.S_IFMT(os.fstat(fd).st_mode)))
    pr.save_game(GAME, path)
    # Python cannot open a folder on Windows.
    assert synced == ([stat.S_IFREG] if IS_WINDOWS else [stat.S_IFREG, stat.S_IFDIR])


@needs_dev
def test_a_table_sent_to_redirected_output_comes_before_the_report(path, capsys):
    path.write_text('base = "casino-holdem"\ndeck = "royal"')
    table, out = path.with_name("table.csv"), path.with_name("out")
    assert main(["analyze", str(path), "--csv", str(table)]) == 0
    out.write_text("earlier\n")
    with out.open("ab") as file:
        command = [sys.executable, "-m", "pokerrules", "analyze", path, "--csv", "/dev/stdout"]
        subprocess.run(command, stdout=file, check=True)
    assert out.read_text() == "earlier\n" + table.read_text() + capsys.readouterr().out


HALF_A_CHARACTER = pytest.param(
    "\ud800.toml", marks=pytest.mark.skipif(IS_WINDOWS, reason="Windows allows this name")
)


class Named:
    def __init__(self, name):
        self.name = name

    def __fspath__(self):
        return self.name


@pytest.mark.parametrize(
    "name", ["a\0.toml", Path("a\0/b"), Named("a\0"), HALF_A_CHARACTER], ids=lambda _: ""
)
@pytest.mark.parametrize(
    "use", [pr.load_game, lambda name: pr.save_game(GAME, name), lambda name: phh.dump([], name)]
)
def test_a_name_that_no_file_can_have_is_a_format_error(use, name):
    with pytest.raises(pr.FormatError, match="cannot be a file's name"):
        use(name)


def test_the_command_refuses_a_name_that_no_file_can_have(capsys):
    assert main(["analyze", "casino-holdem", "--csv", "a\0"]) == 1
    assert "cannot be a file's name" in capsys.readouterr().err
