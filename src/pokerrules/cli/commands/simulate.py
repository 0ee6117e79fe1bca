"""``pokerrules simulate``."""

from __future__ import annotations

import dataclasses
from argparse import Namespace
from decimal import Decimal

from pokerrules.analysis.pricing.advice import BestPlay
from pokerrules.analysis.pricing.exact_stakes import smallest_exact_stakes
from pokerrules.analysis.simulation import _SHARD_ROUNDS, Policy, Simulation, simulate
from pokerrules.cli import policies
from pokerrules.cli.options import check_flags_fit, stack_of, stakes_of
from pokerrules.cli.output import print_json, progress
from pokerrules.cli.terminal import print_table, say
from pokerrules.cli.workers import workers
from pokerrules.core.errors import RulesError
from pokerrules.core.money import to_money
from pokerrules.core.threads import count_threads
from pokerrules.files.games import Game, load_game
from pokerrules.house import HouseGame
from pokerrules.house.stakes import read_stakes
from pokerrules.poker import PokerGame


def run(args: Namespace) -> None:
    game = load_game(args.game)
    check_flags_fit(args, game)
    is_house = isinstance(game, HouseGame)
    names = args.policy or (["best"] if is_house else ["simple", "call"])
    stakes = _stakes(args, game) if isinstance(game, HouseGame) else None
    stack = None if isinstance(game, HouseGame) else stack_of(args, game)
    cores = min(count_threads(args.threads), -(-args.rounds // _SHARD_ROUNDS))
    with progress("Playing", at_once=True) as update, workers(cores) as executor:
        result = simulate(
            game,
            [_policy(name, game) for name in names],
            rounds=args.rounds,
            stakes=stakes,
            stacks=stack,
            seed=args.seed,
            executor=executor,
            progress=update,
        )
    amounts = {name: f"{amount:f}" for name, amount in stakes.items()} if stakes else None
    if args.json:
        _print_json(result, names, stakes=amounts, stack=stack)
        return
    terms = ", ".join(map(" ".join, amounts.items())) if amounts else f"stacks of {stack:,}"
    say(f"{game.name}: {result.rounds:,} rounds, {terms}, seed {result.seed}")
    if isinstance(game, PokerGame):
        _print_seats(result, names, "big blinds", game.blinds.big)
    elif stakes:
        _print_seats(result, names, "Antes", float(stakes[game.wagers[0].name]))


def _stakes(args: Namespace, game: HouseGame) -> dict[str, Decimal]:
    given = stakes_of(args, game)
    units = smallest_exact_stakes(game) if given is None else read_stakes(game, given)
    return {name: to_money(stake, game.unit) for name, stake in units.items()}


def _policy(name: str, game: Game) -> Policy:
    if name == "call":
        return policies.always_call
    if name == "random":
        return policies.at_random
    if name != ("best" if isinstance(game, HouseGame) else "simple"):
        raise RulesError(f"the policy {name} is for {'house' if name == 'best' else 'poker'} games")
    return BestPlay(game) if isinstance(game, HouseGame) else policies.simple


def _print_json(result: Simulation, names: list[str], **terms: object) -> None:
    seats = [
        {"policy": name, **dataclasses.asdict(seat), "total": f"{Decimal(seat.total):f}"}
        for name, seat in zip(names, result.seats, strict=True)
    ]
    run = {"rounds": result.rounds, "seed": result.seed, "confidence": result.confidence}
    print_json("simulation", **run, **terms, seats=seats)


def _print_seats(result: Simulation, names: list[str], unit: str, size: float) -> None:
    rows = [
        (
            str(number),
            name,
            f"{seat.mean / size:+.4f}",
            " to ".join(f"{end / size:+.4f}" for end in seat.interval),
            f"{seat.standard_deviation / size:.4f}",
        )
        for number, (name, seat) in enumerate(zip(names, result.seats, strict=True))
    ]
    interval = f"{result.confidence:.0%} interval"
    print_table(
        ("Seat", "Policy", f"Mean net in {unit}", interval, "Std. deviation"), rows, "><>>>"
    )
