"""The guide's examples, errors, files that exist, Ctrl-C, closed pipes and poor terminals."""

import doctest
import json
import os
import re
import select
import shlex
import signal
import subprocess
import sys
import textwrap
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

import pokerrules as pr
from tests.histories.site_texts import PLAIN

GUIDE = Path(__file__).parents[2] / "docs/guides/command-line.rst"


def test_every_example_in_the_guide(run):
    blocks = re.findall(r"code-block:: console\n\n((?:   .*\n)+)", GUIDE.read_text())
    examples = "".join(map(textwrap.dedent, blocks)).split("$ pokerrules ")[1:]
    assert len(examples) == GUIDE.read_text().count("$ pokerrules ") > 0
    for example in examples:
        line, _, expected = example.partition("\n")
        command, _, target = line.partition(" > ")
        result = run(*shlex.split(command), typed=re.findall(r"> ?(.*)", expected))
        assert (result.status, result.err) == (0, ""), line
        if target:
            Path(target).write_text(result.out)
        else:
            shown = result.out.replace("> \n", ">\n")
            assert doctest.OutputChecker().check_output(expected, shown, doctest.ELLIPSIS), shown


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("eval As Kd Qh Jc --board 2c7d9h", "put vs between players, or add --game omaha"),
        ("eval AsKdQhJc --board 2c7d9h", "put vs between players, or add --game omaha"),
        ("eval AsKd QhJc 2c7d9h", "may be two players; put --board"),
        ("eval AsKd AsJc --board 2c7d9h", "As appears twice"),
        ("eval Ah6d7c8s9h --deck 6789TJQKA", "add --ranking short-deck"),
        ("equity AsKs QdQh --deck 6789TJQKA", "not Short Deck"),
        ("equity AsKs QdQh --deck 52", "could be a number of cards"),
        ("analyze casino-holdem --stake 1.000", "write 1000 or 1"),
    ],
)
def test_a_line_with_two_readings_is_refused(run, line, advice):
    status, out, err = run(*line.split())
    assert (status, out) == (1, "")
    assert advice in err


def test_json_repeats_as_text_the_numbers_that_a_double_would_round(run):
    def simulate(number):
        flags = "--policy", "call", "--policy", "call", "--seed", number, "--stack", number
        return run("simulate", "royal-holdem", "--rounds", "2", *flags, "--json").json

    large = simulate("9007199254740993")  # 2**53 + 1
    assert large["seed"] == large["stack"] == 2**53 + 1
    assert large["seed_text"] == large["stack_text"] == "9007199254740993"
    assert large.keys() - simulate("9007199254740991").keys() == {"seed_text", "stack_text"}


@pytest.mark.parametrize(
    ("command", "golden"),
    [
        ("games", "games"),
        ("eval As Ks Qs Js Ts", "evaluation"),
        ("equity --board 2c 7d 9h Ts 3d AsKs QQ", "equity"),
        ("advise ultimate-holdem Ah7c --board 7dKs2c", "advice"),
        ("simulate casino-holdem --policy call --stake 10 --rounds 10 --seed 1", "simulation"),
        ("replay hands.phhs --hand 1", "replay"),
    ],
)
def test_version_1_json_stays_as_it_is(run, command, golden):
    def read(text):
        return json.loads(text, parse_float=lambda number: round(float(number), 9))

    expected = read((Path(__file__).parent / f"golden/v1-{golden}.json").read_text())
    printed = read(run(*command.split(), "--json").out)
    if golden == "games":  # later releases list more of them
        printed["games"] = [game for game in printed["games"] if game in expected["games"]]
    assert printed == expected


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


COMMANDS = [
    "replay site.txt --to-phh",
    "analyze small.toml --csv",
    "analyze small.toml --card-lines 0 --html",
    "fit small.toml trips --edge 5% --results 1 --save",
]


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("name", ["hands.phhs", "game.toml", "game.json", "history.txt"])
def test_a_file_that_exists_is_kept(run, command, name):
    Path("site.txt").write_text(PLAIN)
    Path(name).write_text("the only copy")
    status, _, err = run(*command.split(), name)
    assert (status, Path(name).read_text()) == (1, "the only copy")
    assert "add --force" in err


def test_force_replaces_it(run):
    Path("site.txt").write_text(PLAIN)
    assert run("replay", "site.txt", "--to-phh", "hands.phhs", "--force").status == 0
    assert run("replay", "hands.phhs", "--json").json["statuses"] == {"finished": 1}


def test_a_table_replaces_an_earlier_table(run):
    Path("returns.csv").write_text("earlier")
    assert run("analyze", "small.toml", "--csv", "returns.csv").status == 0
    assert Path("returns.csv").read_text().startswith("play,result")
