"""``pokerrules play``."""

from __future__ import annotations

from argparse import Namespace
from contextlib import suppress

from pokerrules.cli.options import check_flags_fit, meters_of, stack_of
from pokerrules.cli.play.house import HousePlay
from pokerrules.cli.play.poker import PokerPlay
from pokerrules.cli.play.prompts import Quit
from pokerrules.house import HouseGame
from pokerrules.storage.games import load_game


def run_play(args: Namespace) -> None:
    game = load_game(args.game)
    check_flags_fit(args, game)
    sitting = (
        HousePlay(game, args.bankroll, args.seed, meters_of(args, game))
        if isinstance(game, HouseGame)
        else PokerPlay(game, stack_of(args, game), args.bots, args.seed)
    )
    with suppress(Quit):
        sitting.play()
    sitting.leave()
