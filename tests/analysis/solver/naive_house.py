"""A plain search of a house game, to judge the solver by.

It deals real cards and merges no boards. Menus and payoffs come from ``Round``, which is asked once
for each combination of actions, hand, side-bet lines and result.
"""

from bisect import bisect
from fractions import Fraction
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

import pokerrules as pr
from pokerrules.cards.hand_rules import misfit
from pokerrules.house import HoleTable
from pokerrules.house.game import bands_of, finished_hand, qualifying, reading_of
from pokerrules.house.paytables import hole_rank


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
def hidden_deals(unseen, piles):
    """Every way to deal piles of these sizes from the places 0 to ``unseen`` - 1, one to a row."""
    deals = [()]
    for size in piles:
        deals = [
            dealt + pile
            for dealt in deals
            for pile in combinations([n for n in range(unseen) if n not in dealt], size)
        ]
    return np.array(deals, dtype=int)


def repeated(cards, rows):
    return np.frombuffer(bytes(cards) * rows, dtype=np.uint8).reshape(rows, len(cards))


class Search:
    def __init__(self, game, stakes, bankroll=None, meters=None):
        self.game, self.stakes, self.bankroll, self.meters = game, stakes, bankroll, meters
        self.ante = self.units(stakes[game.wagers[0].name])
        sizes = np.cumsum([street.board for street in game.streets]).tolist()
        self.sizes = sorted(set(sizes))
        self.size_of = dict(zip((street.name for street in game.streets), sizes, strict=True))
        staked = [bet for bet in game.side_bets if bet.name in stakes]
        self.early = [
            bet
            for bet in staked
            if bet.reads == "hand" and self.size_of.get(bet.street, sizes[-1]) < sizes[-1]
        ]
        # The hole's own rank is part of every result, and it decides a bet on the finished hand.
        self.late = [
            bet
            for bet in staked
            if bet not in self.early and reading_of(game, bet) != finished_hand(game)
        ]
        self.bands = {bet.name: bands_of(game, bet) for bet in staked}
        extras = sorted({0, *(bet.extra_cards for bet in staked)})
        self.piles = (2 - game.dealer_up, *np.diff(extras).tolist())
        self.deck = bytes(game.deck.cards)
        self.has_needs = any(street.needs for street in game.streets)
        self.menus, self.settled, self.known, self.showdowns = {}, {}, {}, {}

    def units(self, money):
        return int(Fraction(money) / Fraction(self.game.unit))

    def play(self, actions, **cards):
        round_ = self.game.deal(
            self.stakes, bankrolls=[self.bankroll], meters=self.meters, seed=0, **cards
        )
        for action in actions:
            round_.act(action)
        return round_

    def menu(self, hole, board, actions):
        """The size of the board at the next decision, and its choices in order of preference."""
        needs = self.has_needs and not misfit(self.game.hand, 2, len(board))
        key = actions, len(board), needs and self.game.hand.rank(hole, board)
        if key not in self.menus:
            round_ = self.play(actions, hole=[hole], board=board)
            choices = sorted(
                round_.legal_actions(), key=lambda c: (getattr(c, "times", 0), c == pr.Fold())
            )
            self.menus[key] = len(round_.board), [str(choice) for choice in choices]
        return self.menus[key]

    def early_lines(self, hole, board):
        """The lines that the side bets on a part of the board have met so far."""
        return tuple(
            bisect(self.bands[bet.name], (bet.hand or self.game.hand).rank(hole, board[:size]))
            for bet in self.early
            if (size := self.size_of[bet.street]) <= len(board)
        )

    def values(self, hole, board=(), actions=(), up=()):
        """Each choice's expected net in Antes, the best first."""
        seen, board, actions = (tuple(hole), tuple(up)), tuple(board), tuple(map(str, actions))
        lines = self.early_lines(hole, board)
        choices = self.menu(hole, board, actions)[1]
        sums = {c: self.best(seen, board, (*actions, c), lines) for c in choices}
        values = {c: Fraction(each.net, each.deals * self.ante) for c, each in sums.items()}
        return {pr.parse_action(c): values[c] for c in sorted(values, key=lambda c: -values[c])}

    def whole_game(self):
        def shape(hole, up):
            """The same for deals that differ only by suits."""
            return tuple(
                sorted(
                    tuple(tuple(c.rank for c in pile if c.suit == suit) for pile in (hole, up))
                    for suit in range(4)
                )
            )

        alike = {}
        for hole in combinations(self.game.deck, 2):
            unseen = [card for card in self.game.deck if card not in hole]
            for up in combinations(unseen, self.game.dealer_up):
                alike.setdefault(shape(hole, up), []).append((hole, up))
        return add_up(self.best(deals[0], (), (), ()) for deals in alike.values() for _ in deals)

    def best(self, seen, board, actions, lines):
        """``seen`` is the hole and the dealer's face-up cards."""
        key = seen, frozenset(board), actions, lines
        if key not in self.known:
            self.known[key] = self.search(seen, board, actions, lines)
        return self.known[key]

    def search(self, seen, board, actions, lines):
        hole, up = seen
        size, choices = self.menu(hole, board, actions)
        if choices and size == len(board):
            sums = (self.best(seen, board, (*actions, choice), lines) for choice in choices)
            return max(sums, key=lambda each: each.net)
        if len(board) == self.sizes[-1]:
            return self.show_down(seen, board, actions, lines)
        size = next(size for size in self.sizes if size > len(board))
        unseen = [card for card in self.game.deck if card not in hole + up + board]
        boards = [board + cards for cards in combinations(unseen, size - len(board))]
        if size < self.sizes[-1]:
            return add_up(self.best(seen, b, actions, self.early_lines(hole, b)) for b in boards)
        return add_up(self.best(seen, b, actions, lines) for b in boards)

    def show_down(self, seen, board, actions, lines):
        cards = seen, frozenset(board)
        if cards not in self.showdowns:
            self.showdowns[cards] = self.sort_hidden_deals(*seen, board)
        parts = []
        for result, count, dealer, extra in self.showdowns[cards]:
            key = actions, lines, result
            if key not in self.settled:
                deal = {"hole": [seen[0]], "dealer": dealer, "board": board, "extra": extra or None}
                self.settled[key] = self.settle(actions, **deal)
            parts.append([count * figure for figure in self.settled[key]])
        return add_up(parts)

    def sort_hidden_deals(self, hole, up, board):
        """For each result: how many deals of the hidden cards give it, and one of them."""
        game = self.game
        unseen = np.frombuffer(self.deck.translate(None, bytes(hole + up + board)), dtype=np.uint8)
        hidden = unseen[hidden_deals(len(unseen), self.piles)]
        rows, down = len(hidden), self.piles[0]
        dealers, extras = (
            np.concatenate([repeated(up, rows), hidden[:, :down]], 1),
            hidden[:, down:],
        )
        boards = repeated(board, rows)
        rank, ranks = game.hand.rank(hole, board), game.hand.rank_many(dealers, boards)
        higher = np.sign(ranks.astype(int) - int(rank))
        results = 2 * higher + qualifying(game).flags()[ranks]
        for bet in self.late:  # a table has fewer than 256 lines
            results = 256 * results + self.late_lines(bet, hole, dealers, boards, extras, higher)
        results = results.tolist()
        return [
            (
                (int(rank), result),
                results.count(result),
                dealers[row].tolist(),
                extras[row].tolist(),
            )
            for result in set(results)
            for row in [results.index(result)]
        ]

    def late_lines(self, bet, hole, dealers, boards, extras, higher):
        """A number for the line that a side bet meets in each hidden deal."""
        if isinstance(bet.paytable, HoleTable):
            return np.array([hole_rank(bet.paytable, hole, each) for each in dealers.tolist()])
        holes, extras = repeated(hole, len(dealers)), extras[:, : bet.extra_cards]
        cards = {
            "hand": (holes, boards, extras),
            "dealer": (dealers, boards, extras),
            "losing hand": (np.where(higher[:, None] > 0, holes, dealers), boards, extras),
            "hole": (holes, extras),
            "board": (boards, extras),
            "both holes": (holes, dealers, extras),
        }[bet.reads]
        rule = bet.hand or (
            pr.HandRule(self.game.hand.ranking) if "hole" in bet.reads else self.game.hand
        )
        ranks = rule.rank_many(cards[0], np.concatenate(cards[1:], 1))
        return np.searchsorted(self.bands[bet.name], ranks, side="right")

    def settle(self, actions, **cards):
        round_ = self.play(actions, **cards)
        side_bets = [bet.name for bet in self.game.side_bets]
        lines = dict(round_.settlement(0))
        taken = -self.units(lines.pop("cap").net) if "cap" in lines else 0
        nets = {name: self.units(line.net) for name, line in lines.items()}
        if taken:  # every win that the cap covers is scaled down alike
            outside = [bet.name for bet in self.game.side_bets if not bet.capped]
            wins = {name: won for name, won in nets.items() if won > 0 and name not in outside}
            kept = 1 - Fraction(taken, sum(wins.values()))
            nets |= {name: won * kept for name, won in wins.items()}
        main = [name for name in lines if name not in side_bets]
        net = sum(nets[name] for name in main)
        stake = sum(self.units(lines[name].stake) for name in main)
        side = sum(nets.get(name, 0) for name in side_bets[:1])
        total = self.units(round_.payoffs[0])
        return Sums(1, total, net, net**2, stake, net > 0, "fold" in actions, side, side**2)
