"""``pokerrules card``."""

from __future__ import annotations

from argparse import Namespace

from pokerrules.analysis.pricing.card.finding import strategy_card
from pokerrules.analysis.pricing.card.strategy_card import StrategyCard
from pokerrules.cli.options import meters_of, stakes_of
from pokerrules.cli.output import progress
from pokerrules.house import HouseGame
from pokerrules.storage.games import load_game


def run_card(args: Namespace) -> None:
    card = find_card(args, load_game(args.game, kind=HouseGame), args.lines)
    print(card.to_json() if args.json else card)


def find_card(args: Namespace, game: HouseGame, lines: int) -> StrategyCard:
    stakes, meters = stakes_of(args, game), meters_of(args, game)
    with progress("Finding a card") as update:
        return strategy_card(
            game, lines=lines, stakes=stakes, meters=meters, threads=args.threads, progress=update
        )
