"""The commands that price a house game: ``analyze``, ``advise``, ``card``, ``fit`` and ``risk``.

Each imports its own part of the library when it runs, so that none waits for the others' imports.
"""

from __future__ import annotations

import errno
import json
import os
import sys
from argparse import Namespace
from collections.abc import Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING

from pokerrules._native.sharing import sharing_counts
from pokerrules.analysis.pricing.report import Report, fraction_json
from pokerrules.analysis.solver.strategies import Rule
from pokerrules.cards.cards import Card, parse_cards
from pokerrules.cards.ranges import Range
from pokerrules.checks import label
from pokerrules.cli.games import meters_of, stakes_of
from pokerrules.cli.output import is_standard_output, print_json, progress
from pokerrules.errors import RulesError, quoted
from pokerrules.house import HouseGame, SideBet
from pokerrules.house.game import board_size, draw_size, staked_on
from pokerrules.house.prizes import prize_text
from pokerrules.house.streets import parse_choice
from pokerrules.play.actions import Action, Discard
from pokerrules.reports.words import percent, spaced
from pokerrules.storage.disk import as_path, write_text
from pokerrules.storage.games import load_game, save_game

if TYPE_CHECKING:
    from pokerrules.analysis.pricing.risk import Risk
    from pokerrules.analysis.pricing.round_odds import Bounds
    from pokerrules.analysis.pricing.strategy_card import StrategyCard

_EVERY_HOLE = "random"
_BYLINE = ("author", "date", "revision")

# Each figure's attribute, its words and its format.
_RISK_FIGURES = (
    ("mean", "The house's expected result", "+,.2f"),
    ("standard_deviation", "Its standard deviation", ",.2f"),
    ("house_behind", "Chance that the house is behind", ".2%"),
    ("house_ruin", "Chance that the house is ruined", ".2%"),
    ("ruin", "Chance that a given seat is ruined", ".2%"),
    ("correlation", "Correlation of two seats", ".3f"),
)


def run_analyze(args: Namespace) -> None:
    from pokerrules.analysis.pricing.edge import analyze, report_at_limit

    game = load_game(args.game, kind=HouseGame)
    outputs = [as_path("a file", path) for path in (args.html, args.csv) if path]
    paths = [os.path.realpath(path) for path in (args.game, *outputs)]
    if len(set(paths)) < len(paths):
        raise RulesError("the game, --html and --csv must be different files")
    for path in outputs:
        _check_writable(path)  # now, and not after a long solve
    byline = _byline(args)
    stakes, meters = stakes_of(args, game), meters_of(args, game)
    if (strategy := strategy_of(args)) and args.html:
        raise RulesError("a PAR sheet describes best play, so --html takes no --strategy")
    if args.ties == "larger" and args.html:
        raise RulesError("a PAR sheet gives ties to the smaller bet, so --html takes no --ties")
    if args.simulate is not None and not args.html:
        raise RulesError("--simulate is for the PAR sheet, so it needs --html")
    if args.seed is not None and args.simulate is None:
        raise RulesError("--seed repeats the sheet's simulation, so it needs --simulate")
    with sharing_counts():
        card = _sheet_card(args, game)  # first, so that a wrong number of lines is refused at once
        if card is not None:
            from pokerrules.analysis.pricing.strategy_card import best_report

            report = best_report(card)
        else:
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
        with progress("Solving at the limit") as update:
            at_limit = report_at_limit(report, strategy, args.ties, args.threads, update)
        # The files come first, so that a reader who closes the pipe early still gets them.
        if args.html:
            from pokerrules.reports.par_sheet import sheet_of_report, simulation_for_sheet

            run = None
            if args.simulate is not None:
                with progress("Simulating") as update:
                    run = simulation_for_sheet(
                        report, args.simulate, args.seed, args.threads, update
                    )
            with progress("Writing the sheet") as update:
                sheet = sheet_of_report(
                    report,
                    byline,
                    card=card,
                    simulation=run,
                    at_limit=at_limit,
                    threads=args.threads,
                    progress=update,
                )
            _write(Path(args.html), sheet)
    if args.csv:
        from pokerrules.reports.results import return_table_csv

        _write(Path(args.csv), return_table_csv(report))
    print((_as_json if args.json else _as_text)(report, at_limit))


def run_advise(args: Namespace) -> None:
    from pokerrules.analysis.pricing.advice import advise

    game = load_game(args.game, kind=HouseGame)
    hole = parse_cards(spaced(args.hole))
    if len(hole) > game.hole_cards + draw_size(game) and board_size(game) and not args.board:
        raise RulesError(f"a hole has {game.hole_cards} cards; give the others after --board")
    values = advise(
        game,
        hole=hole,
        board=args.board,
        dealer=args.dealer,
        dead=args.dead,
        stakes=stakes_of(args, game),
        meters=meters_of(args, game),
        actions=args.actions.split(",") if args.actions else None,
    )
    if len(hole) == game.hole_cards:  # after a draw, these are no longer the cards held
        values = {_by_cards(choice, hole): net for choice, net in values.items()}
    if args.json:
        choices = [{"action": str(c), "net": fraction_json(net)} for c, net in values.items()]
        print_json("advice", choices=choices)
    else:
        print_advice(values)


def run_card(args: Namespace) -> None:
    from pokerrules.analysis.pricing.strategy_card import strategy_card

    game = load_game(args.game, kind=HouseGame)
    stakes, meters = stakes_of(args, game), meters_of(args, game)
    with progress("Finding a card") as update:
        card = strategy_card(
            game,
            lines=args.lines,
            stakes=stakes,
            meters=meters,
            threads=args.threads,
            progress=update,
        )
    print(card.to_json() if args.json else card)


def run_fit(args: Namespace) -> None:
    from pokerrules.analysis.pricing.fitting import fit
    from pokerrules.cli.terminal import print_table, say
    from pokerrules.house.paytables import written_names
    from pokerrules.reports.house_rules import odds_words

    game = load_game(args.game, kind=HouseGame)
    with progress("Fitting") as update:
        fits = fit(
            game,
            args.wager,
            edge=args.edge,
            lines=_bounds(args.line or ()),
            on=args.on,
            results=args.results,
            stakes=stakes_of(args, game),
            meters=meters_of(args, game),
            threads=args.threads,
            progress=update,
        )
    if args.save:
        save_game(fits[0].game, args.save)
    names = written_names(fits[0].paytable)
    tables = [{names[hand]: prize for hand, prize in each.lines} for each in fits]
    if args.json:
        documents = [
            {
                "house_edge": fraction_json(each.house_edge),
                "lines": {hand: prize_text(prize) for hand, prize in lines.items()},
                "game": json.loads(each.game.to_json()),
            }
            for each, lines in zip(fits, tables, strict=True)
        ]
        print_json("fits", wager=args.wager, fits=documents)
        return
    whose = "its own" if isinstance(staked_on(game)[args.wager], SideBet) else "the main wagers'"
    say(f"{game.name}: tables for {args.wager}, with {whose} edge nearest to {args.edge.strip()}")
    pays = fits[0].paytable.pays
    rows = [(hand, *(odds_words(lines[hand], pays) for lines in tables)) for hand in tables[0]]
    print_table(
        ("House edge", *(percent(each.house_edge) for each in fits)), rows, "<" + ">" * len(fits)
    )


def run_risk(args: Namespace) -> None:
    from pokerrules.analysis.pricing.risk import risk
    from pokerrules.cli.terminal import print_table, say

    game = load_game(args.game, kind=HouseGame)
    with progress("Working") as update:
        found = risk(
            game,
            rounds=args.rounds,
            stakes=stakes_of(args, game),
            meters=meters_of(args, game),
            bankroll=args.bankroll,
            house_bankroll=args.house_bankroll,
            seats=args.seats,
            samples=args.samples,
            seed=args.seed,
            threads=args.threads,
            progress=update,
        )
    stakes = {name: f"{amount:f}" for name, amount in found.stakes.items()}
    if args.json:
        print_json(
            "risk",
            stakes=stakes,
            rounds=found.rounds,
            seats=found.seats,
            seed=found.seed,
            **{name: getattr(found, name) for name, _, _ in _RISK_FIGURES},
            max_liability=f"{found.max_liability:f}",
            quantiles=[{"chance": p, "result": won} for p, won in found.quantiles.items()],
            intervals=dict(found.intervals),
        )
        return
    seats = "one seat" if found.seats == 1 else f"{found.seats} seats, seed {found.seed}"
    terms = ", ".join(map(" ".join, stakes.items()))
    say(f"{game.name}: {found.rounds:,} rounds, {terms}, {seats}")
    print_table((), _risk_rows(found), "<><")
    say()
    results = [(f"{chance:.0%}", f"{won:+,.2f}") for chance, won in found.quantiles.items()]
    print_table(("Chance", "The house's result is this or worse"), results, ">>")


def print_advice(values: Mapping[Action, Fraction], *, indent: int = 0) -> None:
    from pokerrules.cli.terminal import print_table

    best = max(values.values())
    rows = [
        (str(choice), f"{float(value):+.6f}", "best" if value == best else "")
        for choice, value in values.items()
    ]
    print_table(("Choice", "Net in Antes", ""), rows, "<><", indent=indent)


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


def _sheet_card(args: Namespace, game: HouseGame) -> StrategyCard | None:
    if args.card_lines is not None and not args.html:
        raise RulesError("--card-lines is for the PAR sheet, so it needs --html")
    if not args.html:
        return None
    from pokerrules.reports.par_sheet import card_for_sheet

    stakes, meters = stakes_of(args, game), meters_of(args, game)
    with progress("Finding a card") as update:
        return card_for_sheet(
            game,
            args.card_lines,
            stakes=stakes,
            meters=meters,
            threads=args.threads,
            progress=update,
        )


def _byline(args: Namespace) -> dict[str, str]:
    given = {flag: text for flag in _BYLINE if (text := getattr(args, flag)) is not None}
    if given and not args.html:
        raise RulesError(f"--{next(iter(given))} goes on the PAR sheet, so it needs --html")
    return {flag.title(): label(f"--{flag}", text) for flag, text in given.items()}


def strategy_of(args: Namespace) -> dict[str, Rule]:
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


def _by_cards(choice: Action, hole: tuple[Card, ...]) -> Action:
    """A discard with its cards named, which reads better than their places."""
    if isinstance(choice, Discard):
        return Discard(*(str(hole[place]) for place in choice.places))
    return choice


def _bounds(flags: Sequence[str]) -> dict[str, Bounds]:
    bounds: dict[str, Bounds] = {}
    for text in flags:
        hand, _, odds = text.rpartition("=")
        if not hand:
            raise RulesError(f"--line takes such as flush=7 or quads=20..40, not {quoted(text)}")
        if hand in bounds:
            raise RulesError(f"the {quoted(hand)} line is given twice")
        least, dots, most = odds.partition("..")
        bounds[hand] = (least or None, most or None) if dots else odds
    return bounds


def _risk_rows(found: Risk) -> list[tuple[str, str, str]]:
    rows = []
    for name, words, spec in _RISK_FIGURES:
        if (figure := getattr(found, name)) is not None:
            ends = " to ".join(format(end, spec) for end in found.intervals.get(name, ()))
            rows.append((words, format(figure, spec), ends and f"95% interval: {ends}"))
    bound = "" if found.seats == 1 else "at most"
    return [*rows, ("Largest liability in one round", f"{found.max_liability:,f}", bound)]
