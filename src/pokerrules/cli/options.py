"""The flags that several commands share, whose meaning depends on the game."""

from __future__ import annotations

from argparse import Namespace

from pokerrules.errors import RulesError, quoted
from pokerrules.house import HouseGame
from pokerrules.house.layout import all_wagers, meter_names
from pokerrules.poker import PokerGame
from pokerrules.poker.lineup import usual_stack

_HOUSE_FLAGS = ("stake", "bankroll", "meter")
_POKER_FLAGS = ("stack", "bots")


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
