"""``pokerrules analyze``."""

from __future__ import annotations

import csv
import errno
import io
import json
import os
import sys
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from pokerrules.analysis.pricing.edge import analyze
from pokerrules.analysis.pricing.report import Report
from pokerrules.analysis.pricing.wire import fraction_json
from pokerrules.analysis.solver.stakes import ante_limit, in_money, stakes_near
from pokerrules.analysis.solver.strategies import Rule
from pokerrules.cards.ranges import Range
from pokerrules.checks import already_accepted, label
from pokerrules.cli.options import meters_of, stakes_of
from pokerrules.cli.output import is_standard_output, percent, progress
from pokerrules.errors import LimitError, RulesError, quoted
from pokerrules.house import HouseGame
from pokerrules.house.streets import parse_choice
from pokerrules.play.actions import Action
from pokerrules.storage.disk import as_path, write_text
from pokerrules.storage.games import load_game

if TYPE_CHECKING:
    from pokerrules.analysis.pricing.card.strategy_card import StrategyCard

_EVERY_HOLE = "random"
_BYLINE = ("author", "date", "revision")


def run_analyze(args: Namespace) -> None:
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
    at_limit = _report_at_limit(args, report, strategy)
    # The files come first, so that a reader who closes the pipe early still gets them.
    if args.html:
        from pokerrules.cli.par_sheet import par_sheet

        with progress("Writing the sheet") as update:
            sheet = par_sheet(
                report, byline, card=card, at_limit=at_limit, threads=args.threads, progress=update
            )
        _write(Path(args.html), sheet)
    if args.csv:
        _write(Path(args.csv), _return_table(report))
    print((_as_json if args.json else _as_text)(report, at_limit))


def _report_at_limit(args: Namespace, report: Report, strategy: dict[str, Rule]) -> Report | None:
    """The main wagers at their limits, unless there is no limit or the report holds for it."""
    game = report.game
    if (limit := ante_limit(game)) is None:
        return None
    stakes = in_money(game, stakes_near(game, limit))
    if report.largest_stake == stakes[game.wagers[0].name]:
        return None
    with already_accepted():
        plain = game.replace(side_bets=())
    try:
        with progress("Solving at the limit") as update:
            return analyze(
                plain,
                stakes=stakes,
                strategy=strategy,
                ties=args.ties,
                threads=args.threads,
                progress=update,
            )
    except LimitError:  # a limit too vast to solve must not cost the user the report
        return None


def _as_text(report: Report, at_limit: Report | None) -> str:
    if at_limit is None:
        return str(report)
    ante = at_limit.stakes[report.game.wagers[0].name]
    return (
        f"{report}\n\nAt the limit of {ante:f}, the house edge is {percent(at_limit.house_edge)}."
    )


def _as_json(report: Report, at_limit: Report | None) -> str:
    if at_limit is None:
        return report.to_json()
    figures = {
        "stakes": {name: f"{stake:f}" for name, stake in at_limit.stakes.items()},
        "house_edge": fraction_json(at_limit.house_edge),
    }
    return json.dumps(json.loads(report.to_json()) | {"at_limit": figures}, separators=(",", ":"))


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
    if is_standard_output(path):
        # Opened a second time, the file would have two writers that overwrite each other.
        sys.stdout.buffer.write(text.encode())
    else:
        write_text(path, text)


def _return_table(report: Report) -> str:
    """No cell holds a name from the game, so none can be a spreadsheet formula."""
    text = io.StringIO()
    writer = csv.writer(text)
    columns = "play", "result", "hand", "qualifies", "deals", "probability", "net", "contribution"
    writer.writerow((*columns, "largest_stake"))
    largest = "any" if report.largest_stake is None else f"{report.largest_stake:f}"
    for row in report.return_table:
        qualifies = {True: "yes", False: "no", None: "any"}[row.qualifies]
        figures = map(float, (row.probability, row.net, row.probability * row.net))
        writer.writerow((row.play, row.result, row.hand, qualifies, row.deals, *figures, largest))
    return text.getvalue()
