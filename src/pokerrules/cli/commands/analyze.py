"""``pokerrules analyze``."""

from __future__ import annotations

import csv
import errno
import io
import os
import sys
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from pokerrules.analysis.pricing.edge import analyze
from pokerrules.analysis.pricing.report import Report
from pokerrules.analysis.pricing.strategies import Rule
from pokerrules.cli.options import meters_of, stakes_of
from pokerrules.cli.output import progress
from pokerrules.core.actions import Action
from pokerrules.core.checks import label
from pokerrules.core.errors import RulesError, quoted
from pokerrules.core.ranges import Range
from pokerrules.files.disk import as_path, write_text
from pokerrules.files.games import load_game
from pokerrules.house import HouseGame
from pokerrules.house.streets import parse_choice

if TYPE_CHECKING:
    from pokerrules.analysis.pricing.card.strategy_card import StrategyCard

_EVERY_HOLE = "random"
_BYLINE = ("author", "date", "revision")


def run(args: Namespace) -> None:
    game = load_game(args.game, kind=HouseGame)
    outputs = [as_path("a file", path) for path in (args.html, args.csv) if path]
    paths = [os.path.realpath(path) for path in (args.game, *outputs)]
    if len(set(paths)) < len(paths):
        raise RulesError("the game, --html and --csv must be different files")
    for path in outputs:
        _check_writable(path)  # now, and not after a long solve
    byline = _byline(args)
    stakes, meters = stakes_of(args, game), meters_of(args, game)
    if (strategy := _strategy_of(args)) and args.html:
        raise RulesError("a PAR sheet describes best play, so --html takes no --strategy")
    if args.ties == "larger" and args.html:
        raise RulesError("a PAR sheet gives ties to the smaller bet, so --html takes no --ties")
    card = _card(args, game)  # first, so that a wrong number of lines is refused at once
    with progress("Solving") as update:
        report = analyze(
            game,
            stakes=stakes,
            meters=meters,
            strategy=strategy,
            ties=args.ties,
            threads=args.threads,
            progress=update,
        )
    # The files come first, so that a reader who closes the pipe early still gets them.
    if args.html:
        from pokerrules.cli.par_sheet import par_sheet

        with progress("Writing the sheet") as update:
            sheet = par_sheet(report, byline, card=card, threads=args.threads, progress=update)
        _write(Path(args.html), sheet)
    if args.csv:
        _write(Path(args.csv), _return_table(report))
    print(report.to_json() if args.json else report)


def _card(args: Namespace, game: HouseGame) -> StrategyCard | None:
    if args.card_lines is not None and not args.html:
        raise RulesError("--card-lines is for the PAR sheet, so it needs --html")
    if not args.html or args.card_lines == 0:
        return None
    from pokerrules.cli.commands.card import find_card

    return find_card(args, game, args.card_lines or max(12, len(game.streets)))


def _byline(args: Namespace) -> dict[str, str]:
    given = {flag: text for flag in _BYLINE if (text := getattr(args, flag)) is not None}
    if given and not args.html:
        raise RulesError(f"--{next(iter(given))} goes on the PAR sheet, so it needs --html")
    return {flag.title(): label(f"--{flag}", text) for flag, text in given.items()}


def _strategy_of(args: Namespace) -> dict[str, Rule]:
    """The ``--strategy`` flags by street. A choice with no range is for all remaining holes."""
    streets: dict[str, dict[Action | str, Range | str]] = {}
    for text in args.strategy or ():
        street, _, rule = text.rpartition("=")
        choice, colon, holes = rule.partition(":")
        if not street:
            raise RulesError(f"{quoted(text)} names no street; write it as in 'preflop=bet 4x'")
        ranges = streets.setdefault(street, {})
        if (action := parse_choice(choice)) in ranges:
            raise RulesError(f"{action} is given twice for {quoted(street)}")
        if _EVERY_HOLE in ranges.values():
            raise RulesError(f"{quoted(text)} comes after a choice for every hole on its street")
        ranges[action] = holes if colon else _EVERY_HOLE
    return {
        street: next(iter(ranges)) if list(ranges.values()) == [_EVERY_HOLE] else ranges
        for street, ranges in streets.items()
    }


def _check_writable(path: Path) -> None:
    if not path.parent.is_dir():
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), str(path))
    if path.is_file() or path.is_dir():  # opening a pipe would wait for its reader
        os.close(os.open(path, os.O_WRONLY))


def _write(path: Path, text: str) -> None:
    if _is_standard_output(path):
        # Opened a second time, the file would have two writers that overwrite each other.
        sys.stdout.buffer.write(text.encode())
    else:
        write_text(path, text)


def _is_standard_output(path: Path) -> bool:
    try:
        output = os.fstat(sys.stdout.fileno())
        # Windows gives every pipe and device the number 0, so they would all look the same.
        return output.st_ino != 0 and os.path.samestat(path.stat(), output)
    except OSError:  # the file is new, or the output is not a file
        return False


def _return_table(report: Report) -> str:
    """No cell holds a name from the game, so none can be a spreadsheet formula."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(
        ("play", "result", "hand", "qualifies", "deals", "probability", "net", "contribution")
    )
    for row in report.return_table:
        qualifies = {True: "yes", False: "no", None: "any"}[row.qualifies]
        figures = map(float, (row.probability, row.net, row.probability * row.net))
        writer.writerow((row.play, row.result, row.hand, qualifies, row.deals, *figures))
    return text.getvalue()
