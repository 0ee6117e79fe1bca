"""``pokerrules eval``."""

from __future__ import annotations

from argparse import Namespace

from pokerrules.cli.output import print_json, spaced
from pokerrules.core.decks import read_deck
from pokerrules.core.evaluation import best_five, evaluate
from pokerrules.core.ranks import HAND_RANKS


def run(args: Namespace) -> None:
    five = best_five(spaced(args.cards), deck=read_deck(args.deck))
    rank = evaluate(five)
    if args.json:
        print_json(
            "evaluation",
            rank=int(rank),
            category=str(rank.category),
            description=rank.describe(),
            best_five=list(map(str, five)),
        )
    else:
        print(rank.describe())
        print(f"{spaced(five)}: rank {rank} of {len(HAND_RANKS)}, higher wins")
