"""Errors, Ctrl-C, closed pipes and poor terminals."""

import json
import os
import select
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

import pokerrules as pr

COMMAND = [sys.executable, "-m", "pokerrules"]
# Windows allows no control character in a file's name.
NO_SUCH_NAME = "Invalid argument" if sys.platform == "win32" else "No such file"

REFUSALS = [
    ("eval As As Ks Qs Js", 1, "As appears twice"),
    ("eval 2c As Ks Qs Js --deck royal", 1, "2c is not in the deck"),
    ("equity random random random random", 1, "pass --trials to sample it"),
    ("equity AsKs QdQh --trials 1e6", 2, "'1e6' is not a whole number"),
    ("equity AsKs QdQh --tri 5", 2, "unrecognized arguments"),
    ("equity QQ+, AKo JJ", 1, "put a range with spaces in quotes"),
    ("advise ultimate-holdem Ah 7c 7d Ks 2c", 1, "give the others after --board"),
    ("analyze ultimate", 1, "did you mean 'ultimate-holdem'?"),
    ("analyze royal-holdem", 1, "is not a house game"),
    ("analyze missing\x1b.toml", 1, f"missing\\x1b.toml: {NO_SUCH_NAME}"),
    ("analyze hands.phhs", 1, "hands.phhs: 1: unknown key"),
    ("analyze small.toml --html small.toml", 1, "must be different files"),
    ("analyze small.toml --csv nowhere/out.csv", 1, f"{Path('nowhere/out.csv')}: No such file"),
    ("analyze small.toml --stake 5 --stake ante=5", 1, "'ante' is staked twice"),
    ("analyze small.toml --stake ante=5,trips=5", 1, "give each its own --stake"),
    ("analyze small.toml --stake 501", 1, "above ante's limit"),
    ("analyze small.toml --threads 0", 1, "threads must be"),
    ("advise ultimate-holdem AsKs --board 2c", 1, "no decision on a board of 1"),
    ("simulate royal-holdem --policy best --rounds 2", 1, "best is for house games"),
    ("simulate royal-holdem --stake 5", 1, "takes no --stake"),
    ("play royal-holdem --bots 6", 1, "seats 1 to 5 bots"),
    ("play ultimate-holdem --bankroll 14", 1, "need a bankroll of 15.00"),
    ("replay hands.phhs --hand 3", 1, "no hand is named '3'"),
    ("replay small.toml", 1, "small.toml: hand 1"),
    ("games --rules", 1, "--rules needs a game"),
    ("shuffle\x1b", 2, "invalid choice"),
]


@pytest.mark.parametrize(("command", "status", "cause"), REFUSALS, ids=[r[2] for r in REFUSALS])
def test_an_error_is_one_line_and_a_status(run, command, status, cause):
    result = run(*command.split(" "))
    assert (result.status, result.out) == (status, "")
    assert cause in result.err
    assert result.err.removesuffix("\n").isprintable()


def test_version_and_help(run):
    assert run("--version") == (0, f"pokerrules {pr.__version__}\n", "")
    assert run().out == run("--help").out
    assert "--bankroll" in run("play", "--help").out
    assert run("help") == run("--help")
    assert run("help", "play") == run("--help", "play") == run("play", "--help")


def test_a_redirected_json_report_is_utf_8_in_any_locale(tmp_path):
    game = tmp_path / "game.toml"
    game.write_text('base = "casino-holdem"\ndeck = "royal"\nname = "Café ♠"', "utf-8")
    western = os.environ | {"PYTHONIOENCODING": "cp1252"}
    output = subprocess.check_output([*COMMAND, "analyze", game, "--json"], env=western)
    assert json.loads(output.decode())["game"]["name"] == "Café ♠"


def test_eval_loads_no_heavy_library():
    program = (
        "import sys; from pokerrules.cli.main import main; main(['eval', 'AsKsQsJsTs']); "
        "print({'rich', 'jinja2', 'numpy', 'msgspec'} & set(sys.modules))"
    )
    output = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert output.endswith("\nset()\n")


@pytest.mark.parametrize("arguments", [["games"], ["eval", "AsKsQsJsTs"]])
def test_a_closed_pipe_ends_quietly(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    ended = subprocess.run([*COMMAND, *arguments], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (ended.returncode, ended.stderr) == (141, b"")


@pytest.mark.skipif(sys.platform == "win32", reason="it needs sh to close the streams")
def test_closed_streams_end_quietly():
    closed = ["sh", "-c", '"$@" <&- >&-', "sh", *COMMAND, "play", "royal-holdem"]
    ended = subprocess.run(closed, stderr=subprocess.PIPE)
    assert (ended.returncode, ended.stderr) == (0, b"")


@contextmanager
def on_a_terminal(*arguments, encoding="utf-8"):
    """The process, and a function that reads its terminal up to some text or to the end."""
    if sys.platform == "win32":
        pytest.skip("Windows has no pseudo-terminals of this kind")
    ours, theirs = os.openpty()
    process = subprocess.Popen(
        [*COMMAND, *arguments],
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
        env=os.environ | {"PYTHONIOENCODING": encoding, "TERM": "xterm"},
        start_new_session=True,
        # A shell starts background jobs with Ctrl-C ignored, and children inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    os.close(theirs)

    def read(until=None, typing=b""):
        os.write(ours, typing)
        seen = b""
        with suppress(OSError):  # how Linux reports the end
            while until is None or until not in seen:
                assert select.select([ours], [], [], 60)[0], seen
                if not (more := os.read(ours, 4096)):
                    break
                seen += more
        return seen.decode(encoding, "replace")

    try:
        yield process, read
    finally:
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        os.close(ours)


ENDLESS = "simulate royal-holdem --policy call --policy call --rounds 1000000000 --threads 2"


def test_no_worker_outlives_a_command_that_is_killed():
    with on_a_terminal(*ENDLESS.split()) as (process, read):
        read(until=b"Playing")
        read(until=b"Playing")  # drawn again, so a worker has answered
        process.kill()
        assert "Traceback" not in read()  # which ends only when every worker has


def test_long_work_shows_progress_and_ctrl_c_ends_it_quietly():
    with on_a_terminal(*ENDLESS.split()) as (process, read):
        assert "Playing" in read(until=b"Playing")
        read(until=b"Playing")  # drawn again, so a worker has answered
        os.killpg(process.pid, signal.SIGINT)
        rest = read()
        assert process.wait(60) == 130
    assert "Traceback" not in rest
    assert "\x1b[?25h" in rest  # the cursor is shown again


@pytest.mark.parametrize(("encoding", "ace"), [("utf-8", "A♥"), ("ascii", "Ah")])
def test_suit_symbols_appear_only_where_they_can(tmp_path, encoding, ace):
    game = Path(tmp_path, "game.toml")
    game.write_text('base = "ultimate-holdem"\nname = "Caf\\u00e9 \\u2660"')
    with on_a_terminal("play", game, "--seed", "3", encoding=encoding) as (process, read):
        read(until=b"trips 0> ")
        assert ace in read(until=b"hint> ", typing=b"5\n\xff\n\n")
        assert "You leave with" in read(typing=b"\x04")
        assert process.wait(60) == 0
