"""``pokerrules card``."""

from __future__ import annotations

from argparse import Namespace

from pokerrules.analysis.pricing.card.finding import strategy_card
from pokerrules.cli.options import meters_of, stakes_of
from pokerrules.cli.output import progress
from pokerrules.files.games import load_game
from pokerrules.house import HouseGame


def run(args: Namespace) -> None:
    game = load_game(args.game, kind=HouseGame)
    stakes, meters = stakes_of(args, game), meters_of(args, game)
    with progress("Searching") as update:
        card = strategy_card(
            game,
            lines=args.lines,
            stakes=stakes,
            meters=meters,
            threads=args.threads,
            progress=update,
        )
    print(card.to_json() if args.json else card)
