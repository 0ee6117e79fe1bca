"""``pokerrules analyze``."""

from __future__ import annotations

import csv
import errno
import io
import os
from argparse import Namespace
from pathlib import Path

from pokerrules.analysis.edge import analyze
from pokerrules.analysis.report import Report
from pokerrules.cli.options import stakes_of
from pokerrules.cli.output import progress
from pokerrules.core.errors import RulesError
from pokerrules.files.atomic import write_text
from pokerrules.files.games import load_game
from pokerrules.house import HouseGame


def run(args: Namespace) -> None:
    game = load_game(args.game, kind=HouseGame)
    paths = [os.path.realpath(path) for path in (args.game, args.html, args.csv) if path]
    if len(set(paths)) < len(paths):
        raise RulesError("the game, --html and --csv must be different files")
    for path in filter(None, (args.html, args.csv)):
        if not Path(path).parent.is_dir():  # now, and not after a long solve
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), path)
    with progress("Solving") as update:
        report = analyze(game, stakes=stakes_of(args, game), threads=args.threads, progress=update)
    # The files come first, so that a reader who closes the pipe early still gets them.
    if args.html:
        from pokerrules.cli.par_sheet import par_sheet

        write_text(Path(args.html), par_sheet(report))
    if args.csv:
        write_text(Path(args.csv), _return_table(report))
    print(report.to_json() if args.json else report)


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
