"""The ``games`` command, and the flags of other commands whose meaning depends on the game."""

from __future__ import annotations

import sys
from argparse import Namespace

from pokerrules.cli.output import print_json
from pokerrules.errors import RulesError, quoted
from pokerrules.house import HouseGame
from pokerrules.house.game import all_wagers, meter_names
from pokerrules.poker import PokerGame
from pokerrules.poker.lineup import usual_stack
from pokerrules.storage.games import BUILT_IN, Game, game_text, kind_of, load_game

_HOUSE_FLAGS = ("stake", "bankroll", "meter")
_POKER_FLAGS = ("stack", "bots")


def run_games(args: Namespace) -> None:
    if args.game is None:
        if args.rules:
            raise RulesError("--rules needs a game, such as ultimate-holdem")
        _list(args.json)
    elif args.rules:
        print_rules(load_game(args.game))
    else:
        _print_file(load_game(args.game), args.json)


def print_rules(game: HouseGame | PokerGame) -> None:
    from pokerrules.cli.terminal import print_table, say, say_wrapped
    from pokerrules.reports.house_rules import paytables
    from pokerrules.reports.rules import sections

    say((game.name, "bold"))
    for title, paragraphs in sections(game):
        say("\n", (title, "bold"))
        for paragraph in paragraphs:
            say_wrapped(paragraph)
    for title, rows in paytables(game) if isinstance(game, HouseGame) else ():
        say("\n", (f"Paytable: {title}", "bold"))
        print_table((), rows, "<>", indent=2)


def stakes_of(args: Namespace, game: HouseGame) -> dict[str, str] | None:
    """The ``--stake`` flags by wager. An amount with no name goes on the first wager."""
    if args.stake is None:
        return None
    stakes: dict[str, str] = {}
    for text in args.stake:
        name, _, amount = text.rpartition("=")
        name = name or game.wagers[0].name
        if name in stakes:
            raise RulesError(f"{quoted(name)} is staked twice")
        if "=" in name and name not in all_wagers(game):
            raise RulesError(f"{quoted(text)} is more than one stake; give each its own --stake")
        stakes[name] = amount
    return stakes


def meters_of(args: Namespace, game: HouseGame) -> dict[str, str]:
    """The ``--meter`` flags by side bet. An amount with no name is for the first jackpot."""
    meters: dict[str, str] = {}
    for text in args.meter or ():
        if not meter_names(game):
            raise RulesError(f"{game.name} pays no jackpot, so it takes no --meter")
        name, _, amount = text.rpartition("=")
        if (name := name or meter_names(game)[0]) in meters:
            raise RulesError(f"{quoted(name)} is given two meters")
        meters[name] = amount
    return meters


def stack_of(args: Namespace, game: PokerGame) -> int:
    return usual_stack(game) if args.stack is None else int(args.stack)


def check_flags_fit(args: Namespace, game: HouseGame | PokerGame) -> None:
    kind, flags = (
        ("house", _POKER_FLAGS) if isinstance(game, HouseGame) else ("poker", _HOUSE_FLAGS)
    )
    for flag in flags:
        if getattr(args, flag, None) is not None:
            raise RulesError(f"{game.name} is a {kind} game, which takes no --{flag}")


def _list(as_json: bool) -> None:
    rows = [(name, kind_of(game), game.name) for name, game in BUILT_IN.items()]
    if as_json:
        keys = ("name", "kind", "title")
        print_json("games", games=[dict(zip(keys, row, strict=True)) for row in rows])
    else:
        from pokerrules.cli.terminal import print_table

        print_table(("Name", "Kind", "Title"), rows, "<<<")


def _print_file(game: Game, as_json: bool) -> None:
    text = game_text(game, is_json=as_json)
    if sys.stdout.isatty():
        sys.stdout.write(text)
    else:
        sys.stdout.buffer.write(text.encode())  # a game file is UTF-8 in any locale
