"""Equity in any game by dealing every card in every way, in exact fractions."""

from collections import Counter
from fractions import Fraction
from itertools import combinations

import pokerrules as pr


def fill(piles, sizes, left):
    """Each way to complete the piles from the cards that are left, with its weight."""
    if not piles:
        yield (), 1
        return
    first = piles[0]
    if isinstance(first, pr.Range):
        ways = [(hand, Fraction(first.weight(hand))) for hand in first if set(hand) <= left]
    else:
        ways = [(first + more, 1) for more in combinations(left, sizes[0] - len(first))]
    for cards, weight in ways:
        for rest, more_weight in fill(piles[1:], sizes[1:], left - set(cards)):
            yield (cards, *rest), weight * more_weight


def winners_of(ranks):
    best = max(rank or 0 for rank in ranks)
    return tuple(player for player, rank in enumerate(ranks) if rank == best)


def naive_game_equity(rules, hole_size, board_size, players, boards, live):
    """Lists by player, named as in Equity. Players are ranges or tuples of cards."""
    count = len(players)
    sizes = [hole_size] * count + [board_size] * len(boards)
    outcomes, categories = Counter(), [Counter() for _ in players]
    for piles, weight in fill([*players, *boards], sizes, set(live)):
        ranks = [
            [[rule.rank(hole, board) for hole in piles[:count]] for rule in rules]
            for board in piles[count:]
        ]
        outcomes[tuple(tuple(map(winners_of, board)) for board in ranks)] += weight
        for board in ranks:
            for player, rank in enumerate(board[0]):
                if rank:
                    categories[player][rank.category] += weight

    total = sum(outcomes.values())
    found = {name: [0] * count for name in ("equities", "squares", "wins", "ties")}
    found["by_rule"] = [[0] * count for _ in rules]
    for outcome, weight in outcomes.items():
        chance, shares = Fraction(weight) / total, [0] * count
        for board in outcome:
            for rule, winners in enumerate(board):
                for player in winners:
                    shares[player] += Fraction(
                        1, len(boards) * sum(map(bool, board)) * len(winners)
                    )
                    found["by_rule"][rule][player] += chance / len(boards)
        for player, share in enumerate(shares):
            found["equities"][player] += chance * share
            found["squares"][player] += chance * share**2
            found["wins"][player] += chance * (share == 1)
            found["ties"][player] += chance * (0 < share < 1)
    found["categories"] = [
        [each[category] / (total * len(boards)) for category in pr.Category] for each in categories
    ]
    return found
