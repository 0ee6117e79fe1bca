"""The ``simulate`` command, whose worker processes end at once, and quietly, when it does."""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import threading
from argparse import Namespace
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from decimal import Decimal
from typing import Any, TypeVar

import msgspec

from pokerrules.analysis import bots
from pokerrules.analysis.pricing.advice import BestPlay
from pokerrules.analysis.simulation import SHARD_ROUNDS, Policy, Simulation, simulate
from pokerrules.analysis.solver.stakes import in_money, stakes_or_default
from pokerrules.checks import count_threads
from pokerrules.cli.games import check_flags_fit, meters_of, stack_of, stakes_of
from pokerrules.cli.output import print_json, progress
from pokerrules.cli.terminal import print_table, say
from pokerrules.errors import RulesError
from pokerrules.house import HouseGame
from pokerrules.play.wire import Wire
from pokerrules.storage.games import Game, load_game

T = TypeVar("T")

_MOST_ON_WINDOWS = 61  # Python refuses a larger pool there


def run_simulate(args: Namespace) -> None:
    game = load_game(args.game)
    check_flags_fit(args, game)
    stakes, stack = None, None
    if isinstance(game, HouseGame):
        stakes = in_money(game, stakes_or_default(game, stakes_of(args, game)))
        names, measure, size = ["best"], "Antes", float(stakes[game.wagers[0].name])
    else:
        stack = stack_of(args, game)
        names, measure, size = ["simple", "call"], "big blinds", game.blinds.big
    names = args.policy or names
    cores = min(count_threads(args.threads), -(-args.rounds // SHARD_ROUNDS))
    with progress("Playing", at_once=True) as update, _workers(cores) as executor:
        result = simulate(
            game,
            [_policy(name, game) for name in names],
            rounds=args.rounds,
            stakes=stakes,
            stacks=stack,
            meters=meters_of(args, game) if isinstance(game, HouseGame) else None,
            duplicate=args.duplicate,
            seed=args.seed,
            executor=executor,
            progress=update,
        )
    amounts = {name: f"{amount:f}" for name, amount in stakes.items()} if stakes else None
    if args.json:
        duplicate = {"duplicate": True} if args.duplicate else {}
        _print_json(result, names, stakes=amounts, stack=stack, **duplicate)
        return
    terms = ", ".join(map(" ".join, amounts.items())) if amounts else f"stacks of {stack:,}"
    rounds = "duplicate rounds" if args.duplicate else "rounds"
    say(f"{game.name}: {result.rounds:,} {rounds}, {terms}, seed {result.seed}")
    _print_seats(result, names, measure, size)


class _SeatWire(Wire, frozen=True):
    policy: str
    total: str
    mean: float
    standard_deviation: float
    standard_error: float
    interval: tuple[float, float]


def _policy(name: str, game: Game) -> Policy:
    if name == "call":
        return bots.always_call
    if name == "random":
        return bots.at_random
    if name != ("best" if isinstance(game, HouseGame) else "simple"):
        raise RulesError(f"the policy {name} is for {'house' if name == 'best' else 'poker'} games")
    return BestPlay(game) if isinstance(game, HouseGame) else bots.simple


def _print_json(result: Simulation, names: list[str], **terms: object) -> None:
    seats = []
    for name, seat in zip(names, result.seats, strict=True):
        figures = seat.mean, seat.standard_deviation, seat.standard_error, seat.interval
        seats.append(msgspec.to_builtins(_SeatWire(name, f"{Decimal(seat.total):f}", *figures)))
    run = {"rounds": result.rounds, "seed": result.seed, "confidence": result.confidence}
    print_json("simulation", **run, **terms, seats=seats)


def _print_seats(result: Simulation, names: list[str], measure: str, size: float) -> None:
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
        ("Seat", "Policy", f"Mean net in {measure}", interval, "Std. deviation"), rows, "><>>>"
    )


class _Pool(ProcessPoolExecutor):
    def submit(self, work: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        future = super().submit(work, *args, **kwargs)
        # Python 3.11's pool prints a traceback if a worker ends while it holds cancelled work.
        future.cancel = lambda: False  # type: ignore[method-assign]
        return future


@contextmanager
def _workers(count: int) -> Iterator[Executor | None]:
    """None if this process is enough."""
    if count <= 1:
        yield None
        return
    if sys.platform == "win32":
        count = min(count, _MOST_ON_WINDOWS)
    others = set(multiprocessing.active_children())
    with _Pool(count, initializer=_follow_the_command) as pool:
        try:
            yield pool
        except BrokenExecutor:
            raise ChildProcessError("a worker process ended before its work did") from None
        except BaseException:
            for worker in set(multiprocessing.active_children()) - others:
                worker.terminate()
            raise


def _follow_the_command() -> None:
    # Ctrl-C reaches every process, and only the command should answer it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_the_command, daemon=True).start()


def _end_with_the_command() -> None:
    if command := multiprocessing.parent_process():
        command.join()
        os._exit(1)
