"""Equity by dealing every hand and every board, with no shortcuts."""

from collections import Counter
from itertools import combinations

import pokerrules as pr


def deals(ranges, live):
    """Every way to give each range a hand from the live cards, with its weight."""
    if not ranges:
        yield (), 1.0
        return
    for hand in ranges[0]:
        if live.issuperset(hand):
            weight = ranges[0].weight(hand)
            for others, others_weight in deals(ranges[1:], live.difference(hand)):
                yield (hand, *others), weight * others_weight


def naive_equity(players, *, board=(), dead=(), deck=pr.STANDARD_DECK):
    """Each player's chances, by the keys "equity", "win", "tie" and each Category."""
    board = pr.parse_cards(board)
    live = set(deck) - set(board) - set(pr.parse_cards(dead))
    totals, everything = [Counter() for _ in players], 0
    for hands, weight in deals([pr.Range(player) for player in players], live):
        for rest in combinations(live.difference(*hands), 5 - len(board)):
            ranks = [pr.evaluate(hand + board + rest) for hand in hands]
            winners = ranks.count(max(ranks))
            everything += weight
            for total, rank in zip(totals, ranks, strict=True):
                total[rank.category] += weight
                if rank == max(ranks):
                    total["equity"] += weight / winners
                    total["win" if winners == 1 else "tie"] += weight
    if not everything:
        return None
    keys = ("equity", "win", "tie", *pr.Category)
    return [{key: total[key] / everything for key in keys} for total in totals]


def as_chances(result):
    """A result with categories, in the form that `naive_equity` gives."""
    columns = zip(result.equities, result.wins, result.ties, result.categories, strict=True)
    return [{"equity": share, "win": win, "tie": tie, **rest} for share, win, tie, rest in columns]
