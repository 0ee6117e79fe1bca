"""The ``simulate`` command, whose worker processes end at once, and quietly, when it does."""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import threading
from argparse import Namespace
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import asdict
from decimal import Decimal
from typing import Any, TypeVar

import msgspec

from pokerrules.analysis import bots
from pokerrules.analysis.pricing.advice import BestPlay
from pokerrules.analysis.pricing.report import LineCount, fraction_json
from pokerrules.analysis.simulation import SHARD_ROUNDS, Policy, Simulation, form_of_means, simulate
from pokerrules.analysis.solver.stakes import in_money, stakes_or_default
from pokerrules.checks import count_threads
from pokerrules.cli.games import check_flags_fit, meters_of, stack_of, stakes_of
from pokerrules.cli.output import print_json, progress
from pokerrules.cli.pricing import strategy_of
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
        measure, size = "Antes", float(stakes[game.wagers[0].name])
    else:
        stack = stack_of(args, game)
        measure, size = "big blinds", game.blinds.big
    if isinstance(game, HouseGame) and not (args.policy or args.duplicate):
        names, result = _play_strategy(args, game, stakes)
    else:
        names, result = _play_policies(args, game, stakes, stack)
    amounts = {name: f"{amount:f}" for name, amount in stakes.items()} if stakes else None
    if args.json:
        duplicate = {"duplicate": True} if args.duplicate else {}
        _print_json(result, names, stakes=amounts, stack=stack, **duplicate)
        return
    terms = ", ".join(map(" ".join, amounts.items())) if amounts else f"stacks of {stack:,}"
    rounds = "duplicate rounds" if args.duplicate else "rounds"
    say(f"{game.name}: {result.rounds:,} {rounds}, {terms}, seed {result.seed}")
    _print_seats(result, names, measure, size)
    if result.report is not None:
        exact = format(float(result.report.ev) / size, form_of_means(result, size))
        say(f"The exact mean net of a seat alone is {exact} Antes.")
    if result.lines:
        _print_lines(result)


def _play_strategy(
    args: Namespace, game: HouseGame, stakes: Mapping[str, Decimal] | None
) -> tuple[list[str], Simulation]:
    """The result, with a word for each seat's way of playing."""
    options: dict[str, Any] = {
        "stakes": stakes,
        "meters": meters_of(args, game),
        "threads": args.threads,
    }
    strategy = strategy_of(args)
    name = "given" if strategy else "best"
    if args.card_lines is not None:
        from pokerrules.analysis.pricing.strategy_card import strategy_card

        with progress("Finding a card") as update:
            card = strategy_card(game, lines=args.card_lines, progress=update, **options)
        name, strategy = "card", {**card, **strategy}
    with progress("Playing", at_once=True) as update:
        result = simulate(
            game,
            strategy=strategy,
            rounds=args.rounds,
            seats=args.seats,
            seed=args.seed,
            progress=update,
            **options,
        )
    return [name] * len(result.seats), result


def _play_policies(
    args: Namespace, game: Game, stakes: Mapping[str, Decimal] | None, stack: int | None
) -> tuple[list[str], Simulation]:
    """The result, with the name of each seat's policy."""
    for flag in ("seats", "strategy", "card_lines"):
        if getattr(args, flag) is not None:
            raise RulesError(
                f"--{flag.replace('_', '-')} is for a house game with no --policy or --duplicate; "
                "otherwise each --policy adds a seat"
            )
    names = args.policy or (["best"] if isinstance(game, HouseGame) else ["simple", "call"])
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
    return names, result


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
    exact: dict[str, object] = {}
    if result.lines:
        exact["exact_mean"] = result.report and fraction_json(result.report.ev)
        exact["lines"] = {name: list(map(_line_json, each)) for name, each in result.lines.items()}
    print_json("simulation", **run, **terms, seats=seats, **exact)


def _line_json(line: LineCount) -> dict[str, object]:
    expected = None if line.expected is None else fraction_json(line.expected)
    return asdict(line) | {"expected": expected}


def _print_lines(result: Simulation) -> None:
    rows = [
        (
            "" if place else name,
            line.reason,
            f"{line.count:,}",
            "unknown" if line.expected is None else f"{float(line.expected):,.1f}",
        )
        for name, lines in result.lines.items()
        for place, line in enumerate(lines)
    ]
    say("")
    print_table(("Wager", "Settled as", "Count", "Expected"), rows, "<<>>")


def _print_seats(result: Simulation, names: list[str], measure: str, size: float) -> None:
    form = form_of_means(result, size)
    rows = [
        (
            str(number),
            name,
            format(seat.mean / size, form),
            " to ".join(format(end / size, form) for end in seat.interval),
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
