"""The plainest search of a house game: it plays one ``Round`` for every deal and every choice.

It knows nothing of hands or payouts, and so can only search tiny decks.
"""

from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations
from typing import NamedTuple

import pokerrules as pr


class Cards(NamedTuple):
    hole: tuple  # as dealt, and then those drawn
    dealer: tuple = ()
    board: tuple = ()
    extra: tuple = ()


def mean(parts):
    total, count = Counter(), 0
    for count, part in enumerate(parts, 1):  # noqa: B007
        total.update(part)
    return {name: Fraction(value) / count for name, value in total.items()}


class RoundSearch:
    """Each search gives the means of some figures, in money. ``"all"`` is the whole net."""

    def __init__(self, game, stakes, meters=None, bankroll=None, dead=()):
        self.dead = dead
        self.game, self.stakes, self.meters, self.bankroll = game, stakes, meters, bankroll
        self.dealer_cards = game.hole_cards if game.dealer_cards is None else game.dealer_cards
        staked = [bet for bet in game.side_bets if bet.name in stakes]
        self.extra_cards = max((bet.extra_cards for bet in staked), default=0)
        self.uncapped = {bet.name for bet in staked if not bet.capped}

    def whole_game(self):
        def shape(hole):
            return tuple(sorted(tuple(c.rank for c in hole if c.suit == s) for s in range(4)))

        holes, solved = list(combinations(self.game.deck, self.game.hole_cards)), {}
        for hole in holes:
            if shape(hole) not in solved:
                solved[shape(hole)] = self.best(Cards(hole), ())
        return mean(solved[shape(hole)] for hole in holes)

    def values(self, cards, actions):
        """Each choice's expected net in Antes."""
        ante = Fraction(self.stakes[self.game.wagers[0].name])
        choices = self.play(cards, actions).legal_actions()
        return {each: self.best(cards, (*actions, each))["all"] / ante for each in choices}

    def play(self, cards, actions):
        pins = {**cards._asdict(), "hole": [cards.hole]}
        round_ = self.game.deal(
            self.stakes, bankrolls=[self.bankroll], meters=self.meters, seed=0, **pins
        )
        for action in actions:
            round_.act(action)
        return round_

    def best(self, cards, actions):
        game = self.game
        drawn = sum(len(action.places) for action in actions if isinstance(action, pr.Discard))
        if more := game.hole_cards + drawn - len(cards.hole):
            return self.deal(cards, actions, "hole", more)
        if len(cards.dealer) < game.dealer_up:
            return self.deal(cards, actions, "dealer", game.dealer_up)
        round_, size = self.play(cards, actions), 0
        for street in game.streets:
            size += street.board
            if len(cards.board) < size <= len(round_.board):
                return self.deal(cards, actions, "board", street.board)
        if not round_.is_over:
            choices = self.choices(round_, actions)
            return max((self.best(cards, (*actions, c)) for c in choices), key=lambda m: m["all"])
        if more := self.dealer_cards - len(cards.dealer):
            return self.deal(cards, actions, "dealer", more)
        if len(cards.extra) < self.extra_cards:
            return self.deal(cards, actions, "extra", self.extra_cards, permutations)
        return self.figures(round_, actions)

    def choices(self, round_, actions):
        """Those to try. Of equals, the first is taken."""
        return sorted(
            round_.legal_actions(), key=lambda c: (getattr(c, "times", 0), c == pr.Fold())
        )

    def deal(self, cards, actions, pile, count, ways=combinations):
        unseen = [card for card in self.game.deck if card not in sum(cards, self.dead)]
        piles = (getattr(cards, pile) + more for more in ways(unseen, count))
        return mean(self.best(cards._replace(**{pile: each}), actions) for each in piles)

    def figures(self, round_, actions):
        lines = dict(round_.settlement(0))
        taken = -Fraction(lines.pop("cap").net) if "cap" in lines else 0
        nets = {name: Fraction(line.net) for name, line in lines.items()}
        wins = {name: won for name, won in nets.items() if won > 0 and name not in self.uncapped}
        nets |= {
            name: won - taken * won / sum(wins.values()) for name, won in wins.items() if taken
        }
        side_bets = {bet.name: nets.pop(bet.name, 0) for bet in self.game.side_bets}
        main = sum(nets.values())
        return side_bets | {
            "all": Fraction(round_.payoffs[0]),
            "main": main,
            "squared": main**2,
            "hits": main > 0,
            "folds": pr.Fold() in actions,
            "staked": Fraction(sum(lines[name].stake for name in nets)),
        }
