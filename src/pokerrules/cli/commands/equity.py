"""``pokerrules equity``."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Sequence
from typing import TYPE_CHECKING

from pokerrules.analysis.equity.equities import Equity, equity
from pokerrules.cards.cards import parse_cards
from pokerrules.cards.decks import read_deck
from pokerrules.cli.output import percent, print_json, printable, progress, spaced
from pokerrules.cli.parser import CARD
from pokerrules.errors import FormatError
from pokerrules.reports.words import counted

if TYPE_CHECKING:
    from pokerrules.poker import PokerGame


def run_equity(args: Namespace) -> None:
    game, hole_cards = (None, 2) if args.game is None else _load(args.game)
    hands = _players(args.players, hole_cards)
    boards = [parse_cards(board) for board in args.board.split("/")]
    with progress("Dealing") as update:
        result = equity(
            hands,
            game=game,
            boards=boards if args.board else None,
            dead=args.dead,
            deck=read_deck(args.deck),
            trials=args.trials,
            seed=args.seed,
            threads=args.threads,
            progress=update,
        )
    if args.json:
        _print_json(hands, result)
        return
    _print_table(hands, result, game)
    method = "Exact" if result.trials is None else f"From {counted(result.trials, 'sampled deal')}"
    shown = " / ".join(map(spaced, boards))
    print(f"{method}, on {shown}." if any(boards) else f"{method}.")


def _load(name: str) -> tuple[PokerGame, int]:
    """A game and the size of its holes. Hold'em does without these imports, and starts sooner."""
    from pokerrules.analysis.equity.games import hole_size
    from pokerrules.poker import PokerGame
    from pokerrules.storage.games import load_game

    game = load_game(name, kind=PokerGame)
    return game, hole_size(game)


def _print_json(hands: list[str], result: Equity) -> None:
    columns: dict[str, Sequence[object]] = {
        "range": hands,
        "equity": result.equities,
        "win": result.wins,
        "tie": result.ties,
        "standard_error": result.standard_errors,
    }
    if result.by_rule:
        columns |= {"scoop": result.scoops, "high": result.highs, "low": result.lows}
        columns["by_rule"] = list(zip(*result.by_rule, strict=True))
    players = [
        {key: column[player] for key, column in columns.items() if column}
        for player in range(len(hands))
    ]
    print_json("equity", trials=result.trials, players=players)


def _print_table(hands: list[str], result: Equity, game: PokerGame | None) -> None:
    from pokerrules.cli.terminal import print_table

    columns = [("Equity", result.equities)]
    if game is None or not result.by_rule:
        columns += [("Wins", result.wins), ("Ties", result.ties)]
    elif len(result.by_rule) == 2 and result.highs and result.lows:
        columns += [("Scoops", result.scoops), ("Highs", result.highs), ("Lows", result.lows)]
    else:
        names = (str(rule.ranking).capitalize() for rule in game.hands)
        columns += [("Scoops", result.scoops), *zip(names, result.by_rule, strict=True)]
    if result.trials is not None:
        columns.append(("Std. error", result.standard_errors))
    headings, figures = zip(*columns, strict=True)
    rows = zip(hands, *figures, strict=True)
    print_table(
        ("Player", *headings),
        [(printable(player), *map(percent, shares)) for player, *shares in rows],
        "<" + ">" * len(headings),
    )


def _players(words: list[str], hole_cards: int) -> list[str]:
    """Single cards in a row are one hand until it is full or "vs" ends it: ``As Ks vs Qd Qh``."""
    players: list[str] = []
    singles = 0  # how many single cards make up the last player, if more may follow
    for word in words:
        if word.lower() in ("vs", "vs."):
            singles = 0
        elif CARD.fullmatch(word) and 0 < singles < hole_cards:
            players[-1] += f" {word}"
            singles += 1
        else:
            players.append(word)
            singles = 1 if CARD.fullmatch(word) else 0
    if len({player.endswith(",") for player in players[:-1]}) > 1:
        raise FormatError("a space starts another player, so put a range with spaces in quotes")
    return [player.removesuffix(",") for player in players]
