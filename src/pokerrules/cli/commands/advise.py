"""``pokerrules advise``."""

from __future__ import annotations

from argparse import Namespace

from pokerrules.analysis.pricing.advice import advise
from pokerrules.analysis.pricing.wire import fraction_json
from pokerrules.cli.displays import print_advice
from pokerrules.cli.options import stakes_of
from pokerrules.cli.output import print_json, spaced
from pokerrules.core.cards import parse_cards
from pokerrules.core.errors import RulesError
from pokerrules.files.games import load_game
from pokerrules.house import HouseGame


def run(args: Namespace) -> None:
    game = load_game(args.game, kind=HouseGame)
    hole = parse_cards(spaced(args.hole))
    if len(hole) > game.hole_cards and not args.board:
        raise RulesError(f"a hole has {game.hole_cards} cards; give the others after --board")
    values = advise(
        game,
        hole=hole,
        board=args.board,
        stakes=stakes_of(args, game),
        actions=args.actions.split(",") if args.actions else None,
    )
    if args.json:
        choices = [{"action": str(c), "net": fraction_json(net)} for c, net in values.items()]
        print_json("advice", choices=choices)
    else:
        print_advice(values)
