"""``pokerrules eval``."""

from __future__ import annotations

from argparse import Namespace
from typing import TYPE_CHECKING

from pokerrules.cli.output import print_json, spaced
from pokerrules.core.cards import parse_cards
from pokerrules.core.decks import STANDARD_DECK, check_in_deck, read_deck
from pokerrules.core.errors import CardError, FormatError, RulesError, quoted
from pokerrules.core.evaluation import best_five, evaluate
from pokerrules.core.ranks import HAND_RANKS, HandRank, Ranking

if TYPE_CHECKING:
    from collections.abc import Sequence

    from pokerrules.core.hand_rules import HandRule
    from pokerrules.core.shuffle import Cards


def run(args: Namespace) -> None:
    if args.game is not None:
        _run_game(args)
    elif args.ranking is not None:
        _run_ranking(args)
    else:
        _run_high(args)


def _run_high(args: Namespace) -> None:
    five = best_five(spaced([*args.cards, args.board]).strip(), deck=read_deck(args.deck))
    rank = evaluate(five)
    if args.json:
        print_json("evaluation", **_fields(rank), best_five=list(map(str, five)))
    else:
        _print_hand(rank, five, len(HAND_RANKS))


def _run_ranking(args: Namespace) -> None:
    from pokerrules.core.hand_rules import HandRule

    rule = HandRule(_read_ranking(args.ranking))
    hole, board = parse_cards(spaced(args.cards)), parse_cards(args.board)
    check_in_deck(read_deck(args.deck), hole + board)
    _report([rule], hole, board, args.json)


def _run_game(args: Namespace) -> None:
    from pokerrules.files.games import load_game
    from pokerrules.poker import PokerGame
    from pokerrules.poker.layout import layout_of

    game = load_game(args.game)
    if read_deck(args.deck) not in (STANDARD_DECK, game.deck):
        raise RulesError(f"{game.name} has a deck of its own, so it takes no --deck")
    if isinstance(game, PokerGame):
        rules, hole_size = game.hands, layout_of(game).held[-1]
    else:
        rules, hole_size = (game.hand,), game.hole_cards
    hole, board = parse_cards(spaced(args.cards)), parse_cards(args.board)
    if not board:
        hole, board = hole[:hole_size], hole[hole_size:]
    if len(hole) > hole_size:
        raise CardError(f"a hole in {game.name} has {hole_size} cards, not {len(hole)}")
    check_in_deck(game.deck, hole + board)
    _report(rules, hole, board, args.json)


def _read_ranking(name: str) -> Ranking:
    names = {ranking.value.replace(" ", "-"): ranking for ranking in Ranking}
    ranking = names.get(name.strip().lower().replace(" ", "-").replace("_", "-"))
    if ranking is None:
        raise FormatError(f"{quoted(name)} is not one of the rankings: {', '.join(names)}")
    return ranking


def _report(rules: Sequence[HandRule], hole: Cards, board: Cards, as_json: bool) -> None:
    from pokerrules.core.rankings import rank_count

    hands = [(rule, rule.rank(hole, board), rule.best(hole, board)) for rule in rules]
    if as_json:
        documents = [
            {"ranking": str(rule.ranking), **_fields(rank), "cards": list(map(str, cards))}
            for rule, rank, cards in hands
        ]
        print_json("evaluation", **_fields(hands[0][1]), hands=documents)
        return
    for rule, rank, cards in hands:
        if len(hands) > 1:
            print(f"{str(rule.ranking).capitalize()}: ", end="")
        if rank is None:
            print(f"does not qualify, which takes {rule.qualifier} or better")
        else:
            _print_hand(rank, cards, rank_count(rule.ranking))


def _fields(rank: HandRank | None) -> dict[str, object]:
    if rank is None:
        return {"rank": None, "category": None, "description": None}
    return {"rank": int(rank), "category": str(rank.category), "description": rank.describe()}


def _print_hand(rank: HandRank, cards: Cards, ranks: int) -> None:
    print(rank.describe())
    print(f"{spaced(cards)}: rank {int(rank)} of {ranks}, higher wins")
