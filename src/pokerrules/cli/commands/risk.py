"""``pokerrules risk``."""

from __future__ import annotations

from argparse import Namespace

from pokerrules.analysis.pricing.risks import Risk, risk
from pokerrules.cli.options import meters_of, stakes_of
from pokerrules.cli.output import print_json, progress
from pokerrules.cli.terminal import print_table, say
from pokerrules.house import HouseGame
from pokerrules.storage.games import load_game

# Each figure's attribute, its words and its format.
_FIGURES = (
    ("mean", "The house's expected result", "+,.2f"),
    ("standard_deviation", "Its standard deviation", ",.2f"),
    ("house_behind", "Chance that the house is behind", ".2%"),
    ("house_ruin", "Chance that the house is ruined", ".2%"),
    ("ruin", "Chance that a given seat is ruined", ".2%"),
    ("correlation", "Correlation of two seats", ".3f"),
)


def run_risk(args: Namespace) -> None:
    game = load_game(args.game, kind=HouseGame)
    with progress("Working") as update:
        found = risk(
            game,
            rounds=args.rounds,
            stakes=stakes_of(args, game),
            meters=meters_of(args, game),
            bankroll=args.bankroll,
            house_bankroll=args.house_bankroll,
            seats=args.seats,
            samples=args.samples,
            seed=args.seed,
            threads=args.threads,
            progress=update,
        )
    stakes = {name: f"{amount:f}" for name, amount in found.stakes.items()}
    if args.json:
        print_json(
            "risk",
            stakes=stakes,
            rounds=found.rounds,
            seats=found.seats,
            seed=found.seed,
            **{name: getattr(found, name) for name, _, _ in _FIGURES},
            max_liability=f"{found.max_liability:f}",
            quantiles=[{"chance": p, "result": won} for p, won in found.quantiles.items()],
            intervals=dict(found.intervals),
        )
        return
    seats = "one seat" if found.seats == 1 else f"{found.seats} seats, seed {found.seed}"
    terms = ", ".join(map(" ".join, stakes.items()))
    say(f"{game.name}: {found.rounds:,} rounds, {terms}, {seats}")
    print_table((), _rows(found), "<><")
    say()
    results = [(f"{chance:.0%}", f"{won:+,.2f}") for chance, won in found.quantiles.items()]
    print_table(("Chance", "The house's result is this or worse"), results, ">>")


def _rows(found: Risk) -> list[tuple[str, str, str]]:
    rows = []
    for name, words, spec in _FIGURES:
        if (figure := getattr(found, name)) is not None:
            ends = " to ".join(format(end, spec) for end in found.intervals.get(name, ()))
            rows.append((words, format(figure, spec), ends and f"95% interval: {ends}"))
    bound = "" if found.seats == 1 else "at most"
    return [*rows, ("Largest liability in one round", f"{found.max_liability:,f}", bound)]
