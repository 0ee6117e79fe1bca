"""A slow second reading of the rules, which knows a hand only by its events."""

from collections import Counter
from fractions import Fraction
from itertools import pairwise

import pokerrules as pr
from pokerrules.poker import (
    FixedLimit,
    HandStarted,
    Posted,
    PotLimit,
    Raked,
    Returned,
    SpreadLimit,
    Won,
)


class Referee:
    def __init__(self, game, events):
        self.game = game
        self.board, self.holes, self.folded = (), {}, set()
        self.paid, self.won, self.posts = Counter(), Counter(), []
        self.returned, self.dead, self.raked = Counter(), 0, 0
        self.street, self.bets, self.moves = 0, Counter(), []
        for event in events:
            self.note(event)

    def note(self, event):
        match event:
            case HandStarted():
                self.start, self.stacks = event, list(event.stacks)
            case Posted(seat=seat, kind=kind, amount=amount):
                self.posts.append(event)
                self.stacks[seat] -= amount
                if kind.startswith("dead"):
                    self.dead += amount
                else:
                    self.paid[seat] += amount
                    self.bets[seat] += 0 if kind == "ante" else amount
            case pr.HoleDealt(seat=seat, cards=cards):
                self.holes[seat] = cards
                self.began_with = len(self.able())
            case pr.BoardDealt(cards=cards):
                self.board += cards
                self.street, self.bets, self.moves = self.street + 1, Counter(), []
                self.began_with = len(self.able())
            case pr.Acted(seat=seat, action=action, amount=amount):
                self.stacks[seat] -= amount
                self.paid[seat] += amount
                self.bets[seat] += amount
                self.moves.append((seat, getattr(action, "amount", self.price())))
                self.folded |= {seat} if action == pr.Fold() else set()
            case Returned(seat=seat, amount=amount):
                self.returned[seat] += amount
                self.stacks[seat] += amount
            case Won(seat=seat, amount=amount):
                self.won[seat] += amount
                self.stacks[seat] += amount
            case Raked(amount=amount):
                self.raked += amount

    def left_of(self, place):
        return sorted(self.start.seats, key=lambda seat: (seat <= place, seat))

    def live(self):
        return [seat for seat in self.left_of(self.start.button) if seat not in self.folded]

    def able(self):
        return [seat for seat in self.live() if self.stacks[seat]]

    def posted(self, kind):
        return {post.seat: post.amount for post in self.posts if post.kind == kind}

    def opening(self):
        return 0 if self.street else self.game.blinds.big * (2 if self.posted("straddle") else 1)

    def price(self):
        return self.moves[-1][1] if self.moves else self.opening()

    def owed(self, seat):
        alone = self.able() == [seat]
        price = max(self.bets[other] for other in self.live()) if alone else self.price()
        return min(price - self.bets[seat], self.stacks[seat])

    def to_act(self):
        if self.moves:
            last = self.moves[-1][0]
        elif self.street:
            last = self.start.button
        else:
            last = next(iter(self.posted("straddle")), self.start.big_blind_seat)
        answered = dict(self.moves)
        for seat in self.left_of(last):
            if seat in self.able() and answered.get(seat) != self.price():
                return seat if len(self.able()) > 1 or self.owed(seat) else None
        return None

    def raise_range(self, seat):
        price, all_in = self.price(), self.bets[seat] + self.stacks[seat]
        rivals = [self.bets[s] + self.stacks[s] for s in self.live() if s != seat]
        if all_in <= price or max(rivals) <= price:
            return None
        totals = sorted({self.opening(), *(total for _, total in self.moves)})
        grown = price - dict(self.moves).get(seat, -(10**9))
        if isinstance(self.game.betting, FixedLimit):
            sizes = self.fixed_sizes(totals, grown)
        else:
            sizes = self.open_sizes(seat, totals, grown)
        return sizes and tuple(min(size, all_in) for size in sizes)

    def fixed_sizes(self, totals, grown):
        limit = self.game.betting
        size = limit.small if self.street < 2 else limit.big
        full = totals[:1]
        for total in totals:
            full += [total] if 2 * (total - full[-1]) >= size else []
        uncapped = limit.max_raises is None or (limit.uncapped_heads_up and self.began_with == 2)
        capped = not uncapped and len([total for total in full if total]) >= 1 + limit.max_raises
        return None if capped or 2 * grown < size else (full[-1] + size,) * 2

    def open_sizes(self, seat, totals, grown):
        betting, blinds, price = self.game.betting, self.game.blinds, totals[-1]
        spread = isinstance(betting, SpreadLimit)
        least = betting.minimum if spread else max(blinds.big, self.opening())
        size = max([least] + [high - low for low, high in pairwise(totals)])
        most = betting.maximum if spread else 10**9
        if isinstance(betting, PotLimit):
            most = max(size, self.nominal_pot() + price - self.bets[seat])
        return None if grown < size else (price + size, price + most)

    def nominal_pot(self):
        if self.street:
            return self.paid.total() + self.dead
        blinds = self.game.blinds
        in_blinds = sum(post.amount for post in self.posts if post.kind.endswith("blind"))
        dead_posts = sum(self.posted("dead post").values())
        return self.bets.total() - in_blinds + blinds.small + blinds.big + dead_posts

    def fair_shares(self):
        """Each layer of one chip goes, in exact fractions, to the best hands that reach it."""
        live = self.live()
        ranks = {s: pr.evaluate(self.holes[s] + self.board) if live[1:] else 1 for s in live}
        shares, back = Counter(), Counter()
        for level in range(max(self.paid.values(), default=0) + 1):
            payers = [seat for seat in self.start.seats if self.paid[seat] >= level]
            claims = [seat for seat in payers if seat in live]
            if level and (len(payers) == 1 or not claims):
                back.update(payers)
                continue
            best = [seat for seat in claims if ranks[seat] == max(ranks[s] for s in claims)]
            for seat in best:
                shares[seat] += Fraction(len(payers) if level else self.dead, len(best))
        return shares, back

    def deal_again(self):
        return self.game.deal(
            self.start.stacks,
            button=self.start.button,
            hole=self.holes,
            board=self.board,
            small_blind=self.start.small_blind_seat is not None,
            straddle=bool(self.posted("straddle")),
            live_posts=self.posted("live post"),
            dead_posts=self.posted("dead post"),
        )
