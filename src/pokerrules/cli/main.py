"""The entry point: runs one command, and turns whatever stops it into an exit status."""

from __future__ import annotations

import errno
import io
import os
import re
import sys
import warnings
from collections.abc import Sequence
from importlib import import_module

from pokerrules.cli.output import check_outputs, printable
from pokerrules.cli.parser import arrange, build_parser
from pokerrules.errors import PokerError, RulesWarning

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


def main(argv: Sequence[str] | None = None) -> int:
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
        args = parser.parse_args(arrange(sys.argv[1:] if argv is None else argv))
    except SystemExit as stop:  # help, the version or a usage error, already written
        return int(stop.code or 0)
    if args.command is None:
        parser.print_help()
    else:
        check_outputs(args)
        import_module(f"pokerrules.cli.commands.{args.command}").run(args)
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
