"""The entry point: reads the arguments, runs one command, and ends with an exit status.

This imports little, so that help and typing mistakes answer at once. A command's own module is
imported only when it is asked for.
"""

from __future__ import annotations

import atexit
import errno
import gc
import io
import os
import re
import sys
import warnings
from argparse import Action, ArgumentParser, ArgumentTypeError, Namespace, _ActionsContainer
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Any, NamedTuple, NoReturn

import pokerrules
from pokerrules.cards.cards import CARD_PATTERN
from pokerrules.cli.output import check_outputs, printable
from pokerrules.errors import PokerError, RulesWarning, plain_spaces, quoted

# What a shell reports for a program that these signals end.
_INTERRUPTED, _PIPE_CLOSED = 130, 141
# Where the library's advice names an argument, a user of the command needs its flag.
_FLAGS = {
    "trials": "--trials",
    "actions": "--actions",
    "stakes": "--stake",
    "meters": "--meter",
    "game": "--game",
}
_ARGUMENT = re.compile(rf"(pass|give|such as) ({'|'.join(_FLAGS)})=([\d_]*)")

_POLICIES = ("best", "simple", "call", "random")
CARD = re.compile(rf"\[?{CARD_PATTERN}\]?,?", re.IGNORECASE)


def main(argv: Sequence[str] | None = None) -> int:
    if argv is None:  # the process is ours, and collecting garbage as it ends is a tenth of a run
        atexit.register(gc.freeze)
    _prepare_streams()
    try:
        with warnings.catch_warnings():
            warnings.showwarning = _show_warning
            status = _run(argv)
        sys.stdout.flush()
    except KeyboardInterrupt:
        if sys.stderr.isatty():
            print(file=sys.stderr)  # past the echoed ^C
        return _INTERRUPTED
    except OSError as error:
        if _is_closed_pipe(error):
            _drop_unwritable_output()
            return _PIPE_CLOSED
        place = f"{error.filename}: " if error.filename else ""
        return _fail(f"{place}{error.strerror or error}")
    except (PokerError, RulesWarning) as error:  # PYTHONWARNINGS=error raises a warning
        message = _ARGUMENT.sub(lambda m: f"{m[1]} {_FLAGS[m[2]]} {m[3]}".rstrip(), str(error))
        return _fail(message)
    return status


def build_parser() -> ArgumentParser:
    # No abbreviations: a flag added later would break a script that relied on one.
    parser = _Parser(
        prog="pokerrules",
        description="Rank hands, find equities, solve casino poker games exactly, and play them.",
        epilog="Try: pokerrules analyze ultimate-holdem",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {pokerrules.__version__}")
    commands = parser.add_subparsers(dest="command", title="commands", metavar="COMMAND")
    for name, (_, summary, add_arguments) in _COMMANDS.items():
        description = f"{summary[0].upper()}{summary[1:]}."
        add_arguments(
            commands.add_parser(name, help=summary, description=description, allow_abbrev=False)
        )
    return parser


def _prepare_streams() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name)
        if stream is None:  # the caller closed it
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def _run(argv: Sequence[str] | None) -> int:
    parser = build_parser()
    try:
        args = parser.parse_args(_arrange(sys.argv[1:] if argv is None else argv))
    except SystemExit as stop:  # help, the version or a usage error, already written
        return int(stop.code or 0)
    if args.command is None:
        parser.print_help()
    else:
        check_outputs(args)
        module = import_module(f"pokerrules.cli.{_COMMANDS[args.command].module}")
        getattr(module, f"run_{args.command}")(args)
    return 0


def _is_closed_pipe(error: OSError) -> bool:
    # Windows reports a write to a closed pipe as an invalid argument.
    if sys.platform == "win32" and error.errno == errno.EINVAL:
        return error.filename is None
    return isinstance(error, BrokenPipeError)


def _show_warning(message: Warning | str, *_: object, **__: object) -> None:
    print(f"pokerrules: warning: {printable(str(message))}", file=sys.stderr)


def _fail(message: str) -> int:
    _drop_unwritable_output()
    print(f"pokerrules: error: {printable(message)}", file=sys.stderr)
    return 1


def _drop_unwritable_output() -> None:
    """Discard output that cannot be written, or Python would retry it at exit and complain."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


class _Cards(Action):
    """A repeated flag adds its cards, where argparse would drop the earlier ones."""

    def __call__(self, _: object, args: Namespace, cards: object, flag: object = None) -> None:
        setattr(args, self.dest, f"{getattr(args, self.dest)} {cards}".strip())


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: error: {printable(message[:300])} (see --help)\n")


def _arrange(words: Sequence[str]) -> list[str]:
    """Rewrite what people often type, such as ``help eval``, into what argparse accepts."""
    if words and words[0] == "help":
        return [*words[1:2], "--help"]
    place = next((place for place, word in enumerate(words) if word in _COMMANDS), 0)
    if place and words[0].startswith("--") and words[0] != "--version":
        words = [words[place], *words[:place], *words[place + 1 :]]
    return _join_values(words)


def _join_values(words: Sequence[str]) -> list[str]:
    """Lets ``--board 7d Ks 2c`` go without quotes, and ``--edge -2%`` without an equals sign.

    With ``nargs``, a board would swallow a player after it. And argparse takes -2% for a flag.
    """
    joined: list[str] = []
    for word in words:
        if len(joined) > 1 and joined[-2] in ("--board", "--dead", "--dealer") and _is_card(word):
            joined[-1] += f" {word}"
        elif joined[-1:] == ["--edge"] and re.match(r"-[\d.]", word):
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined


def _is_card(word: str) -> bool:
    """A slash counts as one, since it stands between two boards."""
    return word == "/" or bool(CARD.fullmatch(word))


def _games_arguments(parser: ArgumentParser) -> None:
    _add_game(parser, nargs="?")
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--rules", action="store_true", help="print the game's rules in words")
    form.add_argument("--json", action="store_true", help="print JSON")


def _eval_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("cards", nargs="+", metavar="CARDS", help="such as: As Ks Qs Js 10s")
    _add_shared(parser, "--board")
    rules = parser.add_mutually_exclusive_group()
    _add_game_flag(rules, "rank by its hand rules; the hole cards come first")
    rules.add_argument("--ranking", metavar="NAME", help="such as short-deck or badugi")
    _add_shared(parser, "--deck", "--json")


def _equity_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "players", nargs="+", metavar="PLAYER", help="a hand or range, such as AsKs or QQ+,AKo"
    )
    _add_game_flag(parser, "hold'em by default; put / between two boards")
    _add_shared(parser, "--board")
    parser.add_argument("--dead", **_CARDS, help="cards that cannot be dealt")
    parser.add_argument(
        "--trials", type=_count, metavar="N", help="sample N deals (default: exact)"
    )
    _add_shared(parser, "--deck", "--seed", "--threads", "--json")


def _analyze_arguments(parser: ArgumentParser) -> None:
    _add_game(parser)
    parser.add_argument("--html", type=_file, metavar="FILE", help="write a printable PAR sheet")
    for flag in ("author", "date", "revision"):
        parser.add_argument(f"--{flag}", metavar="TEXT", help=f"the {flag} to put on the sheet")
    parser.add_argument(
        "--card-lines",
        type=_count,
        metavar="N",
        help="the lines of the sheet's strategy card; 0 for none, which is quicker",
    )
    parser.add_argument(
        "--simulate", type=_count, metavar="N", help="check the sheet by dealing so many rounds"
    )
    parser.add_argument("--csv", type=_file, metavar="FILE", help="write the return table")
    _add_shared(parser, "--strategy")
    parser.add_argument(
        "--ties",
        choices=("smaller", "larger"),
        default="smaller",
        help="which of two bets of equal value best play takes (default: smaller)",
    )
    _add_shared(parser, "--stake", "--meter", "--seed", "--force", "--threads", "--json")


def _advise_arguments(parser: ArgumentParser) -> None:
    _add_game(parser)
    parser.add_argument("hole", nargs="+", metavar="HOLE", help="the seat's cards, such as Ah7c")
    _add_shared(parser, "--board")
    parser.add_argument(
        "--dealer", **_CARDS, help="the dealer's cards that are face up, or have been seen"
    )
    parser.add_argument("--dead", **_CARDS, help="cards that are known to be out of the deck")
    parser.add_argument(
        "--actions",
        metavar="LIST",
        help="the seat's earlier choices, such as 'bet 2x, check' (default: checks where it could)",
    )
    _add_shared(parser, "--stake", "--meter", "--json")


def _card_arguments(parser: ArgumentParser) -> None:
    _add_game(parser)
    parser.add_argument(
        "--lines", type=_count, metavar="N", help="on all streets (default: 12, or 40 with a draw)"
    )
    _add_shared(parser, "--stake", "--meter", "--threads", "--json")


def _fit_arguments(parser: ArgumentParser) -> None:
    _add_game(parser)
    parser.add_argument("wager", metavar="WAGER", help="a side bet, main wager or bonus")
    parser.add_argument(
        "--edge", required=True, metavar="PERCENT", help="the house edge wanted, such as 5%%"
    )
    parser.add_argument(
        "--line",
        action="append",
        metavar="HAND=ODDS",
        help="fixes a line, as in flush=7, or bounds it, as in quads=20..40 or royal=..100",
    )
    parser.add_argument(
        "--on",
        choices=("win", "loss", "tie", "fold"),
        help="which of a main wager's tables (default: the first that it has)",
    )
    parser.add_argument("--results", type=_count, default=5, metavar="N", help="default: 5")
    parser.add_argument("--save", type=_file, metavar="FILE", help="write the nearest as a game")
    _add_shared(parser, "--stake", "--meter", "--force", "--threads", "--json")


def _risk_arguments(parser: ArgumentParser) -> None:
    _add_game(parser)
    parser.add_argument("--rounds", type=_count, default=10_000, metavar="N", help="default: 10000")
    parser.add_argument("--seats", type=_count, default=1, metavar="N", help="default: 1")
    parser.add_argument("--bankroll", metavar="AMOUNT", help="a seat's, for its chance of ruin")
    parser.add_argument("--house-bankroll", metavar="AMOUNT", help="for the house's chance of ruin")
    parser.add_argument(
        "--samples",
        type=_count,
        default=50_000,
        metavar="N",
        help="rounds to play for the correlation of several seats (default: 50000)",
    )
    _add_shared(parser, "--stake", "--meter", "--seed", "--threads", "--json")


def _simulate_arguments(parser: ArgumentParser) -> None:
    _add_game(parser)
    parser.add_argument(
        "--policy",
        action="append",
        choices=_POLICIES,
        help="adds a seat that plays so, one round at a time (in poker, default: simple and call)",
    )
    parser.add_argument(
        "--seats", type=_count, metavar="N", help="in a house game with no --policy (default: 1)"
    )
    _add_shared(parser, "--strategy")
    parser.add_argument(
        "--card-lines", type=_count, metavar="N", help="follow a strategy card of so many lines"
    )
    parser.add_argument("--rounds", type=_count, default=10_000, metavar="N", help="default: 10000")
    parser.add_argument(
        "--duplicate", action="store_true", help="play each deal from every seat, to cancel luck"
    )
    _add_shared(parser, "--stake", "--meter", "--stack", "--seed", "--threads", "--json")


def _play_arguments(parser: ArgumentParser) -> None:
    _add_game(parser)
    parser.add_argument("--bankroll", metavar="AMOUNT", help="in a house game (default: 1000)")
    _add_shared(parser, "--meter")
    parser.add_argument(
        "--bots", type=_count, metavar="N", help="opponents in a poker game (default: up to 3)"
    )
    _add_shared(parser, "--stack", "--seed")


def _replay_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=_file, metavar="FILE", help="PHH, PokerStars or GGPoker text")
    parser.add_argument("--hand", metavar="NAME", help="show the hand of this name, such as 17")
    parser.add_argument(
        "--unit", metavar="AMOUNT", help="the smallest chip, such as 0.01 (default: hand by hand)"
    )
    parser.add_argument(
        "--to-phh", type=_file, metavar="FILE", help="write a site's finished hands as PHH"
    )
    _add_shared(parser, "--force", "--json")


def _add_game(parser: ArgumentParser, nargs: str | None = None) -> None:
    parser.add_argument("game", nargs=nargs, metavar="GAME", help="a built-in's name, or a file")


def _add_game_flag(parser: _ActionsContainer, remark: str) -> None:
    parser.add_argument("--game", metavar="GAME", help=f"a built-in's name, or a file: {remark}")


def _add_shared(parser: ArgumentParser, *flags: str) -> None:
    for flag in flags:
        parser.add_argument(flag, **_SHARED[flag])


def _count(text: str) -> int:
    text = plain_spaces(text)
    if not re.fullmatch(r"\d{1,200}|\d{1,3}([,_]\d{3}){1,6}", text.strip(), re.ASCII):
        raise ArgumentTypeError(f"{quoted(text)} is not a whole number")
    return int(text.replace(",", ""))


def _file(text: str) -> str:
    if not text:
        raise ArgumentTypeError("a file's name cannot be empty")
    return text


class _Command(NamedTuple):
    module: str  # in this package, with a function such as run_eval
    summary: str
    add_arguments: Callable[[ArgumentParser], None]


_COMMANDS = {
    "games": _Command("games", "list the built-in games, or print one as a file", _games_arguments),
    "eval": _Command("hands", "rank a hand, in any game or ranking", _eval_arguments),
    "equity": _Command("hands", "find each hand's or range's share of the pot", _equity_arguments),
    "analyze": _Command(
        "pricing",
        "solve a house game: its exact edge, return table and best play",
        _analyze_arguments,
    ),
    "advise": _Command(
        "pricing", "value each choice at one decision of a house game", _advise_arguments
    ),
    "card": _Command(
        "pricing", "find a few rules for playing a house game, and what they cost", _card_arguments
    ),
    "fit": _Command(
        "pricing", "find paytables with round odds that give a wanted house edge", _fit_arguments
    ),
    "risk": _Command(
        "pricing", "find the chances of ruin, and of the house being behind", _risk_arguments
    ),
    "simulate": _Command(
        "simulate", "play many rounds, and report each seat's mean result", _simulate_arguments
    ),
    "play": _Command("play", "play a game in the terminal", _play_arguments),
    "replay": _Command(
        "replay", "check a hand history, convert it, or show one of its hands", _replay_arguments
    ),
}
_CARDS: dict[str, Any] = {"action": _Cards, "default": "", "metavar": "CARDS"}
_SHARED: dict[str, dict[str, Any]] = {
    "--board": {**_CARDS, "help": "the board so far, such as 7d Ks 2c"},
    "--deck": {
        "default": "standard",
        "help": "standard (the default), royal, or the ranks, such as 9TJQKA",
    },
    "--force": {"action": "store_true", "help": "replace a history or game file that exists"},
    "--json": {"action": "store_true", "help": "print JSON"},
    "--seed": {"type": _count, "metavar": "N", "help": "repeats a run"},
    "--stack": {
        "type": _count,
        "metavar": "CHIPS",
        "help": "each seat's chips in a poker game (default: 100 big blinds)",
    },
    "--strategy": {
        "action": "append",
        "metavar": "STREET=CHOICE[:RANGE]",
        "help": "plays a street this way, as in 'preflop=bet 4x:22+,A2+' (default: best play)",
    },
    "--meter": {
        "action": "append",
        "metavar": "BET=AMOUNT",
        "help": "such as progressive=100000, once for each side bet that pays a jackpot",
    },
    "--stake": {
        "action": "append",
        "metavar": "WAGER=AMOUNT",
        "help": "such as ante=10, once for each wager of a house game "
        "(default: the least unrounded stakes, from the minimum or else from 1)",
    },
    "--threads": {"type": _count, "metavar": "N", "help": "how many cores to use (default: all)"},
}
