"""``pokerrules fit``."""

from __future__ import annotations

import json
from argparse import Namespace
from collections.abc import Sequence

from pokerrules.analysis.pricing.fitting import fit
from pokerrules.analysis.pricing.open_tables import Bounds, terms_of
from pokerrules.analysis.pricing.wire import fraction_json
from pokerrules.cli.options import meters_of, stakes_of
from pokerrules.cli.output import percent, print_json, progress
from pokerrules.cli.terminal import print_table, say
from pokerrules.errors import RulesError, quoted
from pokerrules.house import HouseGame, SideBet
from pokerrules.house.layout import staked_on
from pokerrules.house.prizes import prize_text
from pokerrules.reports.house_rules import odds_words
from pokerrules.storage.games import load_game, save_game


def run_fit(args: Namespace) -> None:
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
    tables = [dict(each.lines) for each in fits]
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
    pays = terms_of(fits[0].paytable)
    rows = [(hand, *(odds_words(lines[hand], pays) for lines in tables)) for hand in tables[0]]
    print_table(
        ("House edge", *(percent(each.house_edge) for each in fits)), rows, "<" + ">" * len(fits)
    )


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
