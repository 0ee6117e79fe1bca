"""The ``eval`` and ``equity`` commands.

Whatever ``eval`` does not need for a plain hand is imported where it is used, so that it starts
quickly.
"""

from __future__ import annotations

import re
from argparse import Namespace
from collections.abc import Sequence
from typing import TYPE_CHECKING

from pokerrules.cards.cards import parse_cards
from pokerrules.cards.decks import STANDARD_DECK, Deck, check_in_deck, read_deck, refuse_short_deck
from pokerrules.cards.evaluation import best_five, evaluate
from pokerrules.cards.ranks import HAND_RANKS, HandRank, Ranking
from pokerrules.cli.main import CARD
from pokerrules.cli.output import print_json, printable, progress
from pokerrules.errors import CardError, FormatError, RulesError, quoted
from pokerrules.reports.words import counted, percent, spaced

if TYPE_CHECKING:
    from pokerrules.analysis.equity.equities import Equity
    from pokerrules.cards.hand_rules import HandRule
    from pokerrules.cards.shuffle import Cards
    from pokerrules.poker import PokerGame


def run_eval(args: Namespace) -> None:
    deck, board = read_deck(args.deck), parse_cards(args.board)
    if args.game is not None:
        rules, deck, hole_size = _read_game(args.game, deck)
        holes = _read_holes(args.cards, board, hole_size)
        if len(holes) == 1 and not board:
            holes, board = [holes[0][:hole_size]], holes[0][hole_size:]
        if (most := max(map(len, holes))) > hole_size:
            raise CardError(f"a hole in this game has {hole_size} cards, not {most}")
    else:
        holes = _read_holes(args.cards, board, 2)
        if board and (most := max(map(len, holes))) > 3:
            raise CardError(
                f"{most} cards before --board may be two players or an Omaha hand; "
                "put vs between players, or add --game omaha"
            )
        if args.ranking is None:
            refuse_short_deck(deck, "add --ranking short-deck, or --ranking high")
        if args.ranking is None and len(holes) == 1:
            _report_high(holes[0] + board, deck, args.json)
            return
        from pokerrules.cards.hand_rules import HandRule

        rules = [HandRule(_read_ranking(args.ranking or "high"))]
    check_in_deck(deck, parse_cards([card for cards in (*holes, board) for card in cards]))
    if len(holes) == 1:
        _report(rules, holes[0], board, args.json)
    else:
        _report_players(rules, holes, board, args.json)


def _read_game(name: str, deck: Deck) -> tuple[Sequence[HandRule], Deck, int]:
    """A game's hand rules, its deck and the size of its holes."""
    from pokerrules.poker import PokerGame
    from pokerrules.poker.game import layout_of
    from pokerrules.storage.games import load_game

    game = load_game(name)
    if deck not in (STANDARD_DECK, game.deck):
        raise RulesError(f"{game.name} has a deck of its own, so it takes no --deck")
    if isinstance(game, PokerGame):
        return game.hands, game.deck, layout_of(game).held[-1]
    return (game.hand,), game.deck, game.hole_cards


def _read_holes(words: list[str], board: Cards, hole_size: int) -> list[Cards]:
    """Each player's cards. "vs" parts players, and so does giving a whole hole in each word."""
    sides = re.split(r"(?i)\bvs\b\.?", spaced(words))
    if len(sides) > 1:
        return list(map(parse_cards, sides))
    groups = list(map(parse_cards, words))
    sizes = list(map(len, groups))
    if board and hole_size > 1 and set(sizes) == {hole_size}:
        return groups
    # After one hole comes a flop, so a second group of two cards is more likely another player.
    if hole_size == 2 and sizes[:2] == [2, 2] and sum(sizes) == 7 and sizes[2] != 2:
        raise CardError(
            f"{quoted(words[0])} and {quoted(words[1])} may be two players; put --board before "
            "the board, or write one hand's cards as one word"
        )
    return [parse_cards(sides[0])]


def _read_ranking(name: str) -> Ranking:
    names = {ranking.value.replace(" ", "-"): ranking for ranking in Ranking}
    ranking = names.get(name.strip().lower().replace(" ", "-").replace("_", "-"))
    if ranking is None:
        raise FormatError(f"{quoted(name)} is not one of the rankings: {', '.join(names)}")
    return ranking


def _report_high(cards: Cards, deck: Deck, as_json: bool) -> None:
    five = best_five(cards, deck=deck)
    rank = evaluate(five)
    if as_json:
        print_json("evaluation", **_fields(rank), best_five=list(map(str, five)))
    else:
        _print_hand(rank, five, len(HAND_RANKS))


def _report(rules: Sequence[HandRule], hole: Cards, board: Cards, as_json: bool) -> None:
    from pokerrules.cards.hand_rules import hand_order
    from pokerrules.cards.rankings import rank_count

    if as_json:
        print_json("evaluation", **_document(rules, hole, board))
        return
    for rule, rank in [(rule, rule.rank(hole, board)) for rule in rules]:
        if len(rules) > 1:
            print(f"{str(rule.ranking).capitalize()}: ", end="")
        if rank is None:
            print(f"does not qualify, which takes {rule.qualifier} or better")
        else:
            _print_hand(rank, rule.best(hole, board), rank_count(hand_order(rule)))


def _report_players(
    rules: Sequence[HandRule], holes: list[Cards], board: Cards, as_json: bool
) -> None:
    winners = []
    for rule in rules:
        ranks = [rule.rank(hole, board) or 0 for hole in holes]
        winners.append([player for player, rank in enumerate(ranks) if 0 < rank == max(ranks)])
    if as_json:
        players = [
            {"hole": list(map(str, hole)), **_document(rules, hole, board)} for hole in holes
        ]
        print_json("showdown", players=players, winners=winners)
        return
    for hole in holes:
        print(f"Player {spaced(hole)}")
        _report(rules, hole, board, as_json=False)
    for rule, best in zip(rules, winners, strict=True):
        which = f" ({rule.ranking})" if len(rules) > 1 else ""
        names = " and ".join(spaced(holes[player]) for player in best)
        print(f"{'Tie' if len(best) > 1 else 'Winner'}{which}: {names or 'nobody'}")


def _document(rules: Sequence[HandRule], hole: Cards, board: Cards) -> dict[str, object]:
    hands = [
        {
            "ranking": str(rule.ranking),
            **_fields(rule.rank(hole, board)),
            "cards": list(map(str, rule.best(hole, board))),
        }
        for rule in rules
    ]
    return {**_fields(rules[0].rank(hole, board)), "hands": hands}


def _fields(rank: HandRank | None) -> dict[str, object]:
    if rank is None:
        return {"rank": None, "category": None, "description": None}
    return {"rank": int(rank), "category": str(rank.category), "description": rank.describe()}


def _print_hand(rank: HandRank, cards: Cards, ranks: int) -> None:
    print(rank.describe())
    print(f"{spaced(cards)}: rank {int(rank)} of {ranks}, higher wins")


def run_equity(args: Namespace) -> None:
    from pokerrules.analysis.equity.equities import equity

    game, hole_cards = (None, 2) if args.game is None else _read_poker_game(args.game)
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
        _print_equity_json(hands, result)
        return
    _print_equity_table(hands, result, game)
    method = "Exact" if result.trials is None else f"From {counted(result.trials, 'sampled deal')}"
    shown = " / ".join(map(spaced, boards))
    print(f"{method}, on {shown}." if any(boards) else f"{method}.")


def _read_poker_game(name: str) -> tuple[PokerGame, int]:
    """A game and the size of its holes. Hold'em does without these imports, and starts sooner."""
    from pokerrules.analysis.equity.games import hole_size
    from pokerrules.poker import PokerGame
    from pokerrules.storage.games import load_game

    game = load_game(name, kind=PokerGame)
    return game, hole_size(game)


def _print_equity_json(hands: list[str], result: Equity) -> None:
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


def _print_equity_table(hands: list[str], result: Equity, game: PokerGame | None) -> None:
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
