"""``pokerrules equity``."""

from __future__ import annotations

from argparse import Namespace

from pokerrules.analysis.equity.equities import equity
from pokerrules.cli.output import percent, print_json, printable, progress, spaced
from pokerrules.cli.parser import CARD
from pokerrules.core.cards import parse_cards
from pokerrules.core.decks import read_deck
from pokerrules.core.errors import FormatError
from pokerrules.describe.words import counted


def run(args: Namespace) -> None:
    hands = _players(args.players)
    with progress("Dealing") as update:
        result = equity(
            hands,
            board=args.board,
            dead=args.dead,
            deck=read_deck(args.deck),
            trials=args.trials,
            seed=args.seed,
            threads=args.threads,
            progress=update,
        )
    figures = result.equities, result.wins, result.ties, result.standard_errors
    rows = list(zip(hands, *figures, strict=True))
    if args.json:
        keys = ("range", "equity", "win", "tie", "standard_error")
        players = [dict(zip(keys, row, strict=True)) for row in rows]
        print_json("equity", trials=result.trials, players=players)
        return
    from pokerrules.cli.terminal import print_table

    columns = 4 if result.trials is None else 5
    print_table(
        ("Player", "Equity", "Wins", "Ties", "Std. error")[:columns],
        [(printable(player), *map(percent, shares))[:columns] for player, *shares in rows],
        "<>>>>"[:columns],
    )
    method = "Exact" if result.trials is None else f"From {counted(result.trials, 'sampled deal')}"
    board = spaced(parse_cards(args.board))
    print(f"{method}, on {board}." if board else f"{method}.")


def _players(words: list[str]) -> list[str]:
    """Two single cards in a row are one hand, as in ``As Ks vs Qd Qh``."""
    players: list[str] = []
    for word in words:
        if players and CARD.fullmatch(players[-1]) and CARD.fullmatch(word):
            players[-1] += f" {word}"
        elif word.lower() not in ("vs", "vs."):
            players.append(word)
    if len({player.endswith(",") for player in players[:-1]}) > 1:
        raise FormatError("a space starts another player, so put a range with spaces in quotes")
    return [player.removesuffix(",") for player in players]
