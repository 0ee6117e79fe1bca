"""``pokerrules games``."""

from __future__ import annotations

import sys
from argparse import Namespace

from pokerrules.cli.displays import print_rules
from pokerrules.cli.output import print_json
from pokerrules.cli.terminal import print_table
from pokerrules.errors import RulesError
from pokerrules.storage.games import BUILT_IN, Game, game_text, kind_of, load_game


def run_games(args: Namespace) -> None:
    if args.game is None:
        if args.rules:
            raise RulesError("--rules needs a game, such as ultimate-holdem")
        _list(args.json)
    elif args.rules:
        print_rules(load_game(args.game))
    else:
        _print_file(load_game(args.game), args.json)


def _list(as_json: bool) -> None:
    rows = [(name, kind_of(game), game.name) for name, game in BUILT_IN.items()]
    if as_json:
        keys = ("name", "kind", "title")
        print_json("games", games=[dict(zip(keys, row, strict=True)) for row in rows])
    else:
        print_table(("Name", "Kind", "Title"), rows, "<<<")


def _print_file(game: Game, as_json: bool) -> None:
    text = game_text(game, is_json=as_json)
    if sys.stdout.isatty():
        sys.stdout.write(text)
    else:
        sys.stdout.buffer.write(text.encode())  # a game file is UTF-8 in any locale
