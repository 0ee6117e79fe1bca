"""A plain search of a house game, to judge the solver by.

It deals real cards and merges no boards. Menus and payoffs come from ``Round``, which is asked once
for each combination of actions, hand, side-bet odds and result.
"""

from fractions import Fraction
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

import pokerrules as pr


class Sums(NamedTuple):
    """Over some equally likely deals. Money is in the game's units."""

    deals: int
    net: int
    main_net: Fraction
    main_net_squared: Fraction
    main_stake: int
    hits: int
    folds: int
    first_side_net: Fraction
    first_side_net_squared: Fraction


def add_up(parts):
    return Sums(*map(sum, zip(*parts, strict=True)))


@cache
def dealers_by_result(deck, qualifier_rank, hole, board):
    """The hole's rank, and for each result how many dealers' holes give it, with one of them."""
    unseen = np.array([card for card in deck if card not in hole + board], dtype=np.uint8)
    dealers = unseen[pairs_of(len(unseen))]
    hands = np.empty((len(dealers), 2 + len(board)), dtype=np.uint8)
    hands[:, :2], hands[:, 2:] = dealers, board
    ranks, rank = pr.evaluate_many(hands).astype(int), int(pr.evaluate(hole + board))
    results = (2 * (np.sign(ranks - rank) + 1) + (ranks >= qualifier_rank)).tolist()
    return rank, [
        (result, results.count(result), dealers[results.index(result)].tolist())
        for result in set(results)
    ]


@cache
def pairs_of(count):
    return np.array(list(combinations(range(count), 2)))


class Search:
    def __init__(self, game, stakes, bankroll=None):
        self.game, self.stakes, self.bankroll = game, stakes, bankroll
        self.ante = self.units(stakes[game.wagers[0].name])
        met = (rank for rank in range(1, 7463) if not game.qualifier or game.qualifier.is_met(rank))
        self.qualifier_rank = next(met)
        sizes = np.cumsum([street.board for street in game.streets]).tolist()
        self.sizes = sorted(set(sizes))
        size_of = dict(zip((street.name for street in game.streets), sizes, strict=True))
        self.side_bets = [
            (bet.paytable, size_of.get(bet.street, sizes[-1]))
            for bet in game.side_bets
            if bet.name in stakes
        ]
        self.menus, self.settled, self.known = {}, {}, {}
        dealers_by_result.cache_clear()

    def units(self, money):
        return int(Fraction(money) / Fraction(self.game.unit))

    def play(self, actions, **cards):
        round_ = self.game.deal(self.stakes, bankrolls=[self.bankroll], seed=0, **cards)
        for action in actions:
            round_.act(action)
        return round_

    def menu(self, actions):
        """The size of the board at the next decision, and its choices in order of preference."""
        if actions not in self.menus:
            round_ = self.play(actions)
            choices = sorted(
                round_.legal_actions(), key=lambda c: (getattr(c, "times", 0), c == pr.Fold())
            )
            self.menus[actions] = len(round_.board), [str(choice) for choice in choices]
        return self.menus[actions]

    def side_odds(self, hole, board):
        return tuple(
            str(table.odds(pr.evaluate(hole + board[:size])))
            for table, size in self.side_bets
            if size <= len(board) and size < self.sizes[-1]
        )

    def values(self, hole, board=(), actions=()):
        """Each choice's expected net in Antes, the best first."""
        hole, board, actions = tuple(hole), tuple(board), tuple(map(str, actions))
        odds = self.side_odds(hole, board)
        sums = {c: self.best(hole, board, (*actions, c), odds) for c in self.menu(actions)[1]}
        values = {c: Fraction(each.net, each.deals * self.ante) for c, each in sums.items()}
        return {pr.parse_action(c): values[c] for c in sorted(values, key=lambda c: -values[c])}

    def whole_game(self):
        alike = {}
        for low, high in combinations(self.game.deck, 2):
            alike.setdefault((low.rank, high.rank, low.suit == high.suit), []).append((low, high))
        return add_up(
            self.best(holes[0], (), (), ()) for holes in alike.values() for _ in range(len(holes))
        )

    def best(self, hole, board, actions, odds):
        key = hole, frozenset(board), actions, odds
        if key not in self.known:
            self.known[key] = self.search(hole, board, actions, odds)
        return self.known[key]

    def search(self, hole, board, actions, odds):
        size, choices = self.menu(actions)
        if choices and size == len(board):
            sums = (self.best(hole, board, (*actions, choice), odds) for choice in choices)
            return max(sums, key=lambda each: each.net)
        if len(board) == self.sizes[-1]:
            return self.show_down(hole, board, actions, odds)
        size = next(size for size in self.sizes if size > len(board))
        unseen = [card for card in self.game.deck if card not in hole + board]
        boards = [board + cards for cards in combinations(unseen, size - len(board))]
        if size < self.sizes[-1]:
            return add_up(self.best(hole, b, actions, self.side_odds(hole, b)) for b in boards)
        return add_up(self.best(hole, b, actions, odds) for b in boards)

    def show_down(self, hole, board, actions, odds):
        deck = self.game.deck
        rank, results = dealers_by_result(deck, self.qualifier_rank, hole, tuple(sorted(board)))
        parts = []
        for result, count, dealer in results:
            key = actions, odds, rank, result
            if key not in self.settled:
                self.settled[key] = self.settle(actions, hole=[hole], dealer=dealer, board=board)
            parts.append([count * figure for figure in self.settled[key]])
        return add_up(parts)

    def settle(self, actions, **cards):
        round_ = self.play(actions, **cards)
        side_bets = [bet.name for bet in self.game.side_bets]
        lines = dict(round_.settlement(0))
        taken = -self.units(lines.pop("cap").net) if "cap" in lines else 0
        nets = {name: self.units(line.net) for name, line in lines.items()}
        if taken:  # every win is scaled down alike
            kept = 1 - Fraction(taken, sum(won for won in nets.values() if won > 0))
            nets = {name: won * kept if won > 0 else won for name, won in nets.items()}
        main = [name for name in lines if name not in side_bets]
        net = sum(nets[name] for name in main)
        stake = sum(self.units(lines[name].stake) for name in main)
        side = sum(nets.get(name, 0) for name in side_bets[:1])
        total = self.units(round_.payoffs[0])
        return Sums(1, total, net, net**2, stake, net > 0, "fold" in actions, side, side**2)
