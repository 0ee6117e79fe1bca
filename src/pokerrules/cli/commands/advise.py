"""``pokerrules advise``."""

from __future__ import annotations

from argparse import Namespace

from pokerrules.analysis.pricing.advice import advise
from pokerrules.analysis.pricing.wire import fraction_json
from pokerrules.cards.cards import Card, parse_cards
from pokerrules.cli.displays import print_advice
from pokerrules.cli.options import meters_of, stakes_of
from pokerrules.cli.output import print_json, spaced
from pokerrules.errors import RulesError
from pokerrules.house import HouseGame
from pokerrules.house.layout import board_size, draw_size
from pokerrules.play.actions import Action, Discard
from pokerrules.storage.games import load_game


def run_advise(args: Namespace) -> None:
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


def _by_cards(choice: Action, hole: tuple[Card, ...]) -> Action:
    """A discard with its cards named, which reads better than their places."""
    if isinstance(choice, Discard):
        return Discard(*(str(hole[place]) for place in choice.places))
    return choice
